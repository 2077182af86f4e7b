"""Put any text into GitHub's Markdown so that it stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from toolhints._compile.values import one_line


def plain(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text))


def code(text: str, *, in_table: bool = False) -> str:
    text = one_line(text).replace("|", r"\|") if in_table else one_line(text)
    ticks = _ticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"{ticks}{text}{ticks}"


def fenced(language: str, lines: Sequence[str]) -> list[str]:
    ticks = _ticks("\n".join(lines), 3)
    return [ticks + language, *lines, ticks]


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """The cells must be Markdown already."""
    for cells in (heads, ["---"] * len(heads), *rows):
        yield f"| {' | '.join(cells)} |"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
