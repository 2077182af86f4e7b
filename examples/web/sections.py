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
_UNDERLINED: Final = r"(?<=\n\n)(?P<underlined>\w.*)\n(?P<line>[-=~^])(?P=line){3,}$"
_MARKDOWN: Final = re.compile(
    rf"""
      ^(?P<fence>```+|~~~+)(?s:.*?)(?:^[ ]{{0,3}}(?P=fence)|\Z)  # Code is only passed over.
    | ^(?P<marks>\#{{1,6}})[ ]+(?P<marked>.+)
    | ^(?P<term>\S.*)\n:[ ]{{3}}  # A term of a definition list
    | {_UNDERLINED}
    """,
    re.MULTILINE | re.VERBOSE,
)
_DECLARATION: Final = re.compile(
    r"(?m)^(?P<indent>\t| {0,4})(?:(?:export|default|pub|async) )*"
    r"(?:class|def|function|func|fn) (?!__)(?P<marked>\w+)(?= *[(:<{\[]| extends | implements )"
    r"|(?P<quotes>\"{3}|'{3})(?s:.*?)(?:(?P=quotes)|\Z)"  # A long string is only passed over.
)
# What is a heading in one syntax, such as a line after `#`, is a comment in another.
_SYNTAXES: Final = {
    (".md", ".mdx", ".markdown"): _MARKDOWN,
    (".rst",): re.compile(_UNDERLINED, re.MULTILINE),
    (".wiki",): re.compile(r"(?m)^(?P<marks>={2,6}) (?P<marked>.+) (?P=marks)$"),
    (".py", ".js", ".mjs", ".ts", ".go", ".rs"): _DECLARATION,
}


class _Heading(NamedTuple):
    level: int
    title: str
    offset: int


def outline(text: str, offset: int | None, file: str) -> list[str]:
    """The headings after a part, with their offsets, to as deep a level as fits.

    A first part gets those of the whole text, and one that starts a section gets those inside it.
    The ending of `file` tells the syntax.
    """
    start = offset or 0
    if len(text) - start <= 2 * PAGE_SIZE:
        return []
    found = _headings(text, file.lower())
    if start:
        own = next((each.level for each in found if each.offset == start), _TERM_LEVEL)
        later = (each for each in found if each.offset > start)
        found = [*takewhile(lambda each: each.level > own, later)]
    found = [each for each in found if each.offset >= start + PAGE_SIZE]
    if len(found) < 2:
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
    syntax = next((each for endings, each in _SYNTAXES.items() if file.endswith(endings)), None)
    found = [_heading(each) for each in syntax.finditer(text)] if syntax else []
    return [each for each in found if each.title and each.title.lower() not in _ASIDES]


def _heading(match: re.Match[str]) -> _Heading:
    parts = match.groupdict("")
    if line := parts.get("line"):
        level, title = "=-~^".index(line) + 1, parts["underlined"]
    elif term := parts.get("term"):
        level, title = _TERM_LEVEL, re.sub(r"(?<=\w)\(.*", "", term)  # A function's name is enough.
    else:
        level, title = len(parts.get("marks") or parts.get("indent", "")), parts.get("marked", "")
    title = re.sub(r"[`*]", "", title).replace('"', "'").strip(" #")
    short = title if len(title) <= _MAX_TITLE else f"{title[: _MAX_TITLE - 1]}…"
    return _Heading(level, short, match.start())


def _packed(entries: list[str]) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        if lines and len(joined := f"{lines[-1]}, {entry}") <= _MAX_LINE:
            lines[-1] = joined
        else:
            lines.append(entry)
    return lines
