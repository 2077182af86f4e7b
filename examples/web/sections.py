"""The outline of a long text, so that a reader need not page through it."""

import re
from itertools import takewhile
from typing import Final, NamedTuple

from examples.web.text import PAGE_SIZE
from toolhints.catalogs.web import FetchUrlContext, hints

_MAX_TITLE: Final = 40
_MAX_LINE: Final = 195  # A hint shows 200 characters of a value.
_MAX_LINES: Final = 4
_TERM_LEVEL: Final = 7
_ASIDES: Final = ("note", "tip", "caution", "warning", "important")
_HEADING: Final = re.compile(
    r"""
      ^(?P<fence>```+|~~~+(?=\w))(?s:.*?)(?:^(?P=fence)|\Z)  # Code is only passed over.
    | (?<=\n\n)~~~\n(?s:.*?)(?:^~~~|\Z)
    | ^(?P<marks>\#{1,6}|={2,6})[ ]+(?P<marked>.+)  # Markdown and MediaWiki
    | (?<=\n\n)(?P<underlined>\w.*)\n(?P<line>[-=~^])(?P=line){3,}$
    | ^(?P<term>\S.*)\n:[ ]{3}  # A term of a definition list
    """,
    re.MULTILINE | re.VERBOSE,
)
_DECLARATION: Final = re.compile(
    r"^(?P<indent>\t| {0,4})(?:(?:export|default|pub|async) )*(?:class|def|function|func|fn) (\w+)",
    re.MULTILINE,
)
_PROSE: Final = (".md", ".mdx", ".markdown", ".rst")
_CODE: Final = (".py", ".js", ".mjs", ".ts", ".go", ".rs")


class _Heading(NamedTuple):
    level: int
    title: str
    offset: int


def outline(text: str, offset: int | None, file: str | None = None) -> list[str]:
    """The headings after a part, with their offsets, to as deep a level as fits.

    A first part gets those of the whole text, and one that starts a section gets those inside it.
    """
    found, start = _headings(text, (file or ".md").lower()), offset or 0
    if start:
        own = next((each.level for each in found if each.offset == start), _TERM_LEVEL)
        later = (each for each in found if each.offset > start)
        found = [*takewhile(lambda each: each.level > own, later)]
    found = [each for each in found if each.offset >= start + PAGE_SIZE]
    if len(found) < 2 or len(text) - start <= 2 * PAGE_SIZE:
        return []
    lines: list[str] = []
    for deepest in sorted({each.level for each in found}):
        deeper = _packed([f'"{title}" {at}' for level, title, at in found if level <= deepest])
        if len(lines) > 1 and len(deeper) > _MAX_LINES:
            break
        lines = deeper
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES - 1 :] = [f"{lines[_MAX_LINES - 1]}, …"]
    abouts = (hints.about(FetchUrlContext(sections=line)) for line in lines)
    return [hint for about in abouts for hint in about.texts("sections")]


def _headings(text: str, file: str) -> list[_Heading]:
    if file.endswith(_CODE):
        declared = _DECLARATION.finditer(text)
        return [_Heading(len(each["indent"]), each[2], each.start()) for each in declared]
    titled = ((_title(each), each) for each in _HEADING.finditer(text) if file.endswith(_PROSE))
    return [
        _Heading(_level(each), title, each.start())
        for title, each in titled
        if title and title.lower() not in _ASIDES
    ]


def _level(heading: re.Match[str]) -> int:
    if heading["line"]:
        return "=-~^".index(heading["line"]) + 1
    return len(heading["marks"] or "") or _TERM_LEVEL


def _title(heading: re.Match[str]) -> str:
    term = re.sub(r"(?<=\w)\(.*", "", heading["term"] or "")  # A function's name is enough.
    title = heading["marked"] or heading["underlined"] or term
    title = re.sub(r"[`*]", "", title).replace('"', "'").strip(" =#")
    return title if len(title) <= _MAX_TITLE else f"{title[: _MAX_TITLE - 1]}…"


def _packed(entries: list[str]) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        if lines and len(joined := f"{lines[-1]}, {entry}") <= _MAX_LINE:
            lines[-1] = joined
        else:
            lines.append(entry)
    return lines
