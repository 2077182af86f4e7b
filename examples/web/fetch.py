"""The tool `fetch_url`."""

import asyncio
import re
from typing import Final

import httpx
from msgspec import Struct

from examples.web.download import Reply, get_public
from examples.web.errors import ToolError
from examples.web.guard import parse_url
from examples.web.links import repository_at
from examples.web.settings import Settings
from examples.web.text import PAGE_SIZE, decode
from toolhints import Result, page_text
from toolhints.catalogs.web import FetchUrlCall, FetchUrlContext, hints

_HTML: Final = ("text/html", "application/xhtml+xml")
_TEXT: Final = re.compile(r"text/.*|application/(.*\+)?(json|xml|yaml|toml|javascript)")
_META_CHARSET: Final = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
_MAX_ANALYSED: Final = 1_000_000  # Finding the article takes seconds for each million characters.
_SHELL_TEXT: Final = 100  # An application's empty shell says little more than "enable JavaScript".


class Document(Struct, rename="camel"):
    url: str
    content: str
    content_type: str


async def fetch_url(settings: Settings, call: FetchUrlCall) -> Result[Document]:
    url, repo = None, None
    try:
        url = parse_url(call.url)
        repo = repository_at(str(url), settings.github_url)
        reply = await get_public(url, allowed=settings.allowed, timeout=settings.fetch_timeout)
        reply.raise_for_status()
        media_type = _media_type(reply)
        text = await asyncio.to_thread(_readable, reply, media_type)
    except ToolError as error:
        context = FetchUrlContext(
            error_type=error.kind,
            host=url.host if url else None,
            repo=repo,
            parent_url=_parent(url) if url else None,
        )
        return hints.about(context, call=call).failure(error, retry_after=error.retry_after)
    final = reply.response.url
    has_scripts = media_type in _HTML and b"<script" in reply.body.lower()
    context = FetchUrlContext(
        host=url.host,
        repo=repo,
        moved_to=final.host if final.host != url.host else None,
        needs_scripts=has_scripts and len(text) < _SHELL_TEXT,
    )
    content, page = page_text(text, offset=call.offset, limit=PAGE_SIZE)
    return hints.about(context, call=call).success(
        Document(str(final), content, media_type),
        status="hasResults" if text.strip() else "empty",
        page=page,
    )


def _media_type(reply: Reply) -> str:
    declared: str = reply.response.headers.get("Content-Type", "")
    if media_type := declared.partition(";")[0].strip().lower():
        return media_type
    return "text/html" if b"<html" in reply.body[:1_024].lower() else "text/plain"


def _readable(reply: Reply, media_type: str) -> str:
    charset = reply.response.charset_encoding
    if media_type in _HTML:
        import trafilatura  # It takes a second, which a server should not spend on starting.

        meta = _META_CHARSET.search(reply.body[:2_048])
        html = decode(reply.body, charset or (meta[1].decode() if meta else None))
        article = len(html) <= _MAX_ANALYSED and trafilatura.extract(
            html, output_format="markdown", include_comments=False
        )
        return article or trafilatura.html2txt(html)
    if _TEXT.fullmatch(media_type):
        return decode(reply.body, charset)
    raise ToolError("not_text", f"The document is {media_type[:80]}, not HTML, text or JSON.")


def _parent(url: httpx.URL) -> str | None:
    path = url.raw_path.partition(b"?")[0].rstrip(b"/")
    return str(url.copy_with(raw_path=path.rpartition(b"/")[0] + b"/")) if path else None
