"""Estimate tokens without a tokenizer, and warn about large responses."""

from binascii import crc32
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Final

import msgspec

from toolhints._catalog.model import Level
from toolhints._compile.program import Program
from toolhints._compile.values import ENCODING_ERRORS, encode
from toolhints._runtime.advice import Hint
from toolhints._runtime.rendering import builtin

BYTES_PER_TOKEN: Final = 4  # Bytes, not characters: other scripts take more tokens a character.
LARGE: Final = 15_000

_STEPS: Final[tuple[tuple[int, str, Level], ...]] = (
    (50_000, "base.huge", "essential"),
    (30_000, "base.veryLarge", "essential"),
    (LARGE, "base.large", "normal"),
)
# What marks a block of media in MCP and the agent frameworks, and where they put its bytes.
_MEDIA_TYPES: Final = ("image", "audio", "video", "file", "base64")
_MEDIA_KEYS: Final = frozenset({"mimeType", "mime_type", "media_type", "mediaType"})
_PAYLOADS: Final = ("data", "blob", "base64", "file_data")


class Measure(msgspec.Struct, frozen=True):
    """A result's estimated `tokens`, and a `checksum` that tells it from another result.

    `encoded` is its JSON, where measuring took that.
    """

    tokens: int = 0
    checksum: int | None = None
    encoded: bytes | None = None


def estimate_tokens(text: str) -> int:
    """A rough token count: one for every four bytes of UTF-8."""
    size = len(text) if text.isascii() else len(text.encode(errors="replace"))
    return -(-size // BYTES_PER_TOKEN)


def measure(data: object, beside: Sequence[object] = ()) -> Measure:
    """What is not JSON counts for nothing, and neither do media, which no model reads as text.

    What comes `beside` the data, such as the image under a caption, enters only the checksum.
    """
    try:
        raw = data.encode(errors="replace") if isinstance(data, str) else encode(data)
    except ENCODING_ERRORS:
        return Measure()
    size = 0 if isinstance(data, bytes) else len(raw)
    if size > LARGE * BYTES_PER_TOKEN and not isinstance(data, str):
        with suppress(RecursionError):
            size -= _media_size(msgspec.json.decode(raw))
    encoded = None if isinstance(data, str) else raw
    return Measure(size // BYTES_PER_TOKEN, _checksum(raw, beside) if raw else None, encoded)


def _checksum(raw: bytes, beside: Sequence[object]) -> int | None:
    try:
        rest = encode(beside) if beside else b""
    except ENCODING_ERRORS:
        return None
    return (len(raw) + len(rest)) << 32 | crc32(rest, crc32(raw))


def _media_size(value: object) -> int:
    if isinstance(value, str):
        return len(value) if value.startswith("data:") and ";base64," in value[:100] else 0
    if isinstance(value, dict):
        if value.get("type") in _MEDIA_TYPES or not _MEDIA_KEYS.isdisjoint(value):
            payloads = [value[key] for key in _PAYLOADS if isinstance(value.get(key), str)]
            if payloads:
                return sum(map(len, payloads))
        value = list(value.values())
    return sum(map(_media_size, value)) if isinstance(value, list) else 0


def size_notice(program: Program, tokens: int, remedy: Mapping[str, object]) -> list[Hint]:
    for threshold, id_, level in _STEPS:
        if tokens > threshold:
            values = {"tokens": f"{round(tokens, -3):,}", **remedy}
            return builtin(program, id_, values, level=level)
    return []
