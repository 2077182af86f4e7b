"""From bytes to text."""

import codecs
import re
from contextlib import suppress
from typing import Final

from charset_normalizer import from_bytes

from examples.web.errors import ToolError
from toolhints import OffsetPage, page_text

PAGE_SIZE: Final = 4_000
"""The characters in one page of a long text."""

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS: Final = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8-sig": (codecs.BOM_UTF8,),
}


def paged(text: str, offset: int | None) -> tuple[str, OffsetPage]:
    """A short rest comes with the page before it, since it would cost a call."""
    is_last = len(text) - (offset or 0) <= 1.25 * PAGE_SIZE
    return page_text(text, offset=offset, limit=2 * PAGE_SIZE if is_last else PAGE_SIZE)


def is_text_type(media_type: str) -> bool:
    return bool(
        re.fullmatch(r"text/.*|application/(.*\+)?(json|xml|yaml|toml|javascript)", media_type)
    )


def decode(data: bytes, declared: str | None = None) -> str:
    """The text by its byte order mark, or its declared encoding, or as UTF-8, or by a guess."""
    marked = next((name for name, marks in _MARKS.items() if data.startswith(marks)), None)
    text = None
    for encoding in filter(None, (marked, declared, "utf-8")):
        with suppress(LookupError, ValueError):
            text = data.decode(encoding)
            break
    if text is None and b"\0" not in data:
        text = str(from_bytes(data).best() or data.decode(errors="replace"))
    if text is None or "\0" in text:
        raise ToolError("not_text", "The content is binary, not text.")
    return cleaned(text)


def cleaned(text: str) -> str:
    # Some codecs and fonts let a lone surrogate through, which JSON cannot carry.
    return text.replace("\r\n", "\n").encode(errors="replace").decode()
