"""What RFC 9110 and 9111 let a client keep of an answer, and where it may ask about it again."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from msgspec.structs import replace

from toolhints.remote._sources import Document, fingerprint

if TYPE_CHECKING:
    from httpx2 import URL, Response

_QUOTED: Final = re.compile(r'"(?:[^"\\]|\\.)*"')


def labelled(document: Document, response: Response) -> Document:
    """The document with the answer's ETag, or marked as one that is neither stored nor reused."""
    directives = _QUOTED.sub("", response.headers.get("Cache-Control", "")).lower().split(",")
    if "no-store" in map(str.strip, directives):
        return Document(document.text, document.syntax, storable=False)
    etag = response.headers.get("ETag", "")
    if etag in ("", "*") or not etag.isascii():  # A star would match every later version.
        return document
    return replace(document, etag=etag, resource=_resource(response.url))


def condition(held: Document | None, url: URL) -> dict[str, str]:
    """The header that asks whether `held` is current. Two resources may use one ETag."""
    if held and held.etag and held.resource == _resource(url):
        return {"If-None-Match": held.etag}
    return {}


def confirmed(held: Document, response: Response) -> Document | None:
    """`held` as a 304 leaves it, or None if the 304 speaks of another version."""
    etag = held.etag or ""
    if response.headers.get("ETag", etag).removeprefix("W/") != etag.removeprefix("W/"):
        return None
    return labelled(held, response)


def _resource(url: URL) -> str:
    return fingerprint(str(url.copy_with(fragment=None)))
