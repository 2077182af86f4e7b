"""From a reply to its text, by its media type."""

import io
import re
import time
from functools import lru_cache
from typing import Final

from examples.web.download import Reply
from examples.web.errors import ToolError
from examples.web.pages import read_page
from examples.web.reading import Reading
from examples.web.text import cleaned, decode, is_text_type

_HTML: Final = ("text/html", "application/xhtml+xml")
_META_CHARSET: Final = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
_PDF_SECONDS: Final = 15


def read(reply: Reply) -> Reading:
    media_type, charset = media_type_of(reply), reply.response.charset_encoding
    if media_type in _HTML:
        meta = _META_CHARSET.search(reply.body[:2_048])
        html = decode(reply.body, charset or (meta[1].decode() if meta else None))
        return read_page(html, str(reply.response.url))
    if media_type == "application/pdf":
        return _pdf(reply.body)
    if is_text_type(media_type):
        return Reading(decode(reply.body, charset))
    raise ToolError("not_text", f"The document is {media_type[:80]}, not HTML, PDF, text or JSON.")


def media_type_of(reply: Reply) -> str:
    if reply.body.startswith(b"%PDF-"):  # Downloads are often sent as application/octet-stream.
        return "application/pdf"
    declared: str = reply.response.headers.get("Content-Type", "")
    if media_type := declared.partition(";")[0].strip().lower():
        return media_type
    return "text/html" if b"<html" in reply.body[:1_024].lower() else "text/plain"


@lru_cache(maxsize=4)  # Each part of a long PDF would take the seconds of the whole again.
def _pdf(body: bytes) -> Reading:
    import pypdf

    pages, deadline = [], time.monotonic() + _PDF_SECONDS
    try:
        for page in (sheets := pypdf.PdfReader(io.BytesIO(body)).pages):
            pages.append(page.extract_text().strip())
            if time.monotonic() > deadline:
                break
    except pypdf.errors.FileNotDecryptedError:
        raise ToolError("not_text", "The PDF needs a password.") from None
    except Exception as error:  # On a damaged file pypdf raises built-in errors of every kind.
        raise ToolError("malformed", f"The PDF cannot be read: {error}") from None
    numbered = list(enumerate(pages, 1))
    text = "\n\n".join(f"[Page {number}]\n{page}" for number, page in numbered if page)
    blank = tuple(number for number, page in numbered if not page)
    return Reading(cleaned(text), blank_pages=blank, unread_pages=len(sheets) - len(pages))
