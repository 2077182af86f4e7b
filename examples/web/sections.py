"""The outline of a long text, so that a reader need not page through it."""

import re
from typing import Final

from examples.web.text import PAGE_SIZE
from toolhints.catalogs.web import FetchUrlContext, hints

_MAX_TITLE: Final = 40
_MAX_LINE: Final = 195  # A hint shows 200 characters of a value.
_MAX_LINES: Final = 4
_TERM_LEVEL: Final = 7
_ASIDES: Final = ("note", "tip", "caution", "warning", "important")
_HEADING: Final = re.compile(
    r"""
      ^```(?s:.*?)(?:^```|\Z)  # Fenced code is matched only to be passed over.
    | ^(?P<marks>\#{1,6}|={2,6})[ ]+(?P<marked>.+)  # Markdown and MediaWiki
    | (?<=\n\n)(?P<underlined>\w.*)\n(?P<line>[-=~^])(?P=line){3,}$
    | ^(?P<term>\S.*)\n:[ ]{3}  # A term of a definition list
    """,
    re.MULTILINE | re.VERBOSE,
)


def is_prose_file(path: str) -> bool:
    """In any other file, `#` may start a comment."""
    return path.lower().endswith((".md", ".mdx", ".markdown", ".rst"))


def outline(text: str, offset: int | None) -> list[str]:
    """For a first part, the later headings with their offsets, to as deep a level as fits."""
    if offset or len(text) <= 2 * PAGE_SIZE:
        return []
    found = [
        (_level(each), f'"{title}" {each.start()}')
        for each in _HEADING.finditer(text)
        if each.start() >= PAGE_SIZE and (title := _title(each)) and title.lower() not in _ASIDES
    ]
    lines: list[str] = []
    for deepest in sorted({level for level, _ in found}):
        deeper = _packed([entry for level, entry in found if level <= deepest])
        if len(lines) > 1 and len(deeper) > _MAX_LINES:
            break
        lines = deeper
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES - 1 :] = [f"{lines[_MAX_LINES - 1]}, …"]
    abouts = (hints.about(FetchUrlContext(sections=line)) for line in lines if len(found) > 1)
    return [hint for about in abouts for hint in about.texts("sections")]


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
