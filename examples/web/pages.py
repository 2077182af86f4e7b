"""A web page as Markdown. All of its main part is kept, since nobody would see what was missing."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Final
from urllib.parse import urldefrag, urljoin

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from markdownify import markdownify

from examples.web.reading import Reading

_MAX_TAGS: Final = 100_000  # Markdown takes seconds for so many.
_MAX_ITEMS: Final = 2_000  # To number an item, it counts all those before.
_MAX_ANCHORS: Final = 5_000  # Each is looked for among its siblings.
_UNSEEN: Final = "title, script, style, noscript, template, svg, a.headerlink"
_AROUND: Final = "nav, header, footer, [role=navigation], [role=banner], [role=contentinfo]"
# All that an application's empty shell says. A short page that says anything else is whole.
_PLACEHOLDER: Final = re.compile(
    r"(?i)((loading|please wait)\W*)*|.{0,60}(enable|requires?|turn on) javascript.{0,60}"
)
_FEW_LINKS: Final = 3
_NEAR: Final = 200  # An anchor this near the start of its line stands for that line.
_MARK: Final = "\ufdd0"  # Unicode keeps it for a program's own use.


@lru_cache(maxsize=4)  # Each part of a long page would take the seconds of the whole again.
def read_page(html: str, url: str) -> Reading:
    # Without the doctype, Beautiful Soup warns of a page that looks like XML or a file name.
    page = BeautifulSoup(f"<!doctype html>{html.replace(_MARK, '')}", "lxml")
    has_code = any("json" not in str(script.get("type")) for script in page("script"))
    anchors: dict[str, int | None] = {name: None for tag in page(True) for name in _names(tag)}
    for tag in page.select(_UNSEEN):
        tag.clear()  # To take the tag out, Beautiful Soup would search all its siblings.
    shown, links = " ".join(page.get_text().split()), _links(page, url)
    main = _main(page)
    is_large = html.count("<") > _MAX_TAGS or any(len(ol) > _MAX_ITEMS for ol in main("ol"))
    text, offsets = (_plain(main), {}) if is_large else _converted(main)
    return Reading(
        text,
        links,
        anchors | offsets,
        is_mostly_links=len(links) >= _FEW_LINKS and 2 * sum(map(len, links.values())) > len(shown),
        needs_scripts=bool(has_code and _PLACEHOLDER.fullmatch(shown)),
    )


def _names(tag: Tag) -> list[str]:
    return [str(name) for name in (tag.get("id"), tag.name == "a" and tag.get("name")) if name]


def _links(page: BeautifulSoup, url: str) -> dict[str, str]:
    base, links = page.select_one("base[href]"), dict[str, str]()
    for anchor in page.select("a[href]"):
        with suppress(ValueError):
            start = urljoin(url, str(base["href"])) if base else url
            target = urldefrag(urljoin(start, str(anchor["href"]).strip())).url
            if target != url and target.startswith(("http://", "https://")):
                links[target] = links.get(target) or " ".join(anchor.get_text().split())
    return links


def _main(page: BeautifulSoup) -> Tag:
    """What the page marks as its main part, or else all that it does not mark as surroundings."""
    for main in page.select(":is(main, [role=main]):not([hidden])"):
        if main.get_text(strip=True):
            return main
    half = len(page.get_text()) // 2
    for tag in page.select(_AROUND):
        holds_all = tag.name == "header" and len(tag.get_text()) > half  # It was never closed.
        if not (holds_all or tag.find_parent(("article", "section"))):
            tag.clear()
    return page


def _converted(main: Tag) -> tuple[str, dict[str, int]]:
    """The text, and where the line of each anchor starts. A numbered mark carries it through."""
    marked: list[list[str]] = [[]]
    for node in [*main.descendants]:
        if isinstance(node, Tag):
            marked[-1] += _names(node)
        elif marked[-1] and type(node) is NavigableString and node.strip():
            node.replace_with(re.sub(r"(?=\S)", f"{_MARK}{len(marked) - 1}{_MARK}", node, count=1))
            marked.append([])
        if len(marked) > _MAX_ANCHORS:
            break
    try:
        text, *rest = _markdown(main).split(_MARK)
    except (RecursionError, ValueError):  # For tags that are never closed, and odd numbers.
        text, *rest = _plain(main).split(_MARK)
    offsets: dict[str, int] = {}
    for number, after in zip(rest[::2], rest[1::2], strict=False):
        line = text.rfind("\n") + 1
        for name in marked[int(number)]:
            offsets.setdefault(name, line if len(text) - line < _NEAR else len(text))
        text += after
    return text, offsets


def _plain(main: Tag) -> str:
    return main.get_text("\n", strip=True)


def _markdown(main: Tag) -> str:
    return markdownify(
        str(main),
        heading_style="atx",
        strip=["a", "img"],
        escape_asterisks=False,
        escape_underscores=False,
        sub_symbol="<sub>",
        sup_symbol="<sup>",
    )
