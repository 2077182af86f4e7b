"""Estimate tokens without a tokenizer, and warn about large responses."""

from typing import Final

from toolhints._catalog.model import Level
from toolhints._compile.program import Program
from toolhints._compile.values import ENCODING_ERRORS, encode
from toolhints._compose.advice import Hint
from toolhints._compose.rendering import builtin

BYTES_PER_TOKEN: Final = 4  # Bytes, not characters: other scripts take more tokens a character.

_STEPS: Final[tuple[tuple[int, str, Level], ...]] = (
    (50_000, "base.huge", "essential"),
    (30_000, "base.veryLarge", "essential"),
    (15_000, "base.large", "normal"),
)


def estimate_tokens(text: str) -> int:
    """A rough token count: one for every four bytes of UTF-8."""
    size = len(text) if text.isascii() else len(text.encode(errors="replace"))
    return -(-size // BYTES_PER_TOKEN)


def tokens_in(data: object) -> int:
    """The estimate for a result's data. What is not JSON counts for nothing."""
    if isinstance(data, str):
        return estimate_tokens(data)
    try:
        return len(encode(data)) // BYTES_PER_TOKEN
    except ENCODING_ERRORS:
        return 0


def size_notice(program: Program, tokens: int) -> list[Hint]:
    for threshold, id_, level in _STEPS:
        if tokens > threshold:
            return builtin(program, id_, {"tokens": f"{round(tokens, -3):,}"}, level=level)
    return []
