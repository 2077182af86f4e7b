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


def size_notice(program: Program, result: object) -> list[Hint]:
    try:
        is_text = isinstance(result, str)
        tokens = estimate_tokens(str(result)) if is_text else len(encode(result)) // BYTES_PER_TOKEN
    except ENCODING_ERRORS:
        return []
    for threshold, id_, level in _STEPS:
        if tokens > threshold:
            return builtin(program, id_, {"tokens": f"{round(tokens, -3):,}"}, level=level)
    return []
