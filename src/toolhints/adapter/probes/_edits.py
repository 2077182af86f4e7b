"""An edit whose text was not found, and the line in which the file differs from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Final

from toolhints._catalog.names import listed, snake
from toolhints._runtime.advice import Hint
from toolhints.adapter.probes._answers import MAX_ITEMS, text_in
from toolhints.adapter.probes._inquiry import Inquiry
from toolhints.adapter.probes._recoveries import Recovery
from toolhints.spelling._known import MAX_PATH
from toolhints.spelling._paths import is_path

_OLD_TEXTS: Final = listed("old_text old_string old_str")
_MAX_LINES: Final = 100  # Of the text to replace, which is placed by its start.
_ALIKE: Final = 0.8
_SHIFTS: Final = (0, -1, 1, -2, 2, -3, 3)


def why_no_text(inquiry: Inquiry, tried: Sequence[Recovery]) -> list[Hint]:
    """It needs a catalog's call for the error that reads the same path, and no more than that."""
    args = inquiry.facts.args or {}
    paths = {name: value for name, value in args.items() if is_path(name)}
    texts = [
        text_in(answer.data)
        for hint, answer in tried
        if answer and hint.call and paths and hint.call.args == paths
    ]
    olds = [*_old_texts(args)]
    failed = [old for old in olds if old.strip()[:200] in inquiry.answer.complaint]
    if not texts or len(failed) != 1 or failed[0] in texts[0]:
        return []
    lines = [line.strip() for line in texts[0].split("\n")[:MAX_ITEMS]]
    given = [line.strip() for line in failed[0].strip().split("\n")[:_MAX_LINES]]
    if (start := _start(given, lines)) is None:
        return []
    earlier = [line.strip() for old in olds[: olds.index(failed[0])] for line in old.split("\n")]
    for at, (line, real) in enumerate(zip(given, lines[start:], strict=False)):
        starts_inside = at == 0 and real.endswith(line)
        ends_inside = at == len(given) - 1 and real.startswith(line)
        if not (line == real or starts_inside or ends_inside):
            if any(part and part in real for part in earlier):
                return []  # The edits before it would have changed this line.
            shown = {"real": [real], "given": [line]}
            values = {name: inquiry.quoted(text, limit=MAX_PATH) for name, text in shown.items()}
            return inquiry.hint("probe.differs", {"line": start + at + 1, **values})
    return []


def _old_texts(value: object) -> Iterator[str]:
    if isinstance(value, list):
        yield from (old for item in value for old in _old_texts(item))
    for name, member in value.items() if isinstance(value, dict) else ():
        is_old = isinstance(member, str) and snake(name) in _OLD_TEXTS
        yield from [member] if is_old else _old_texts(member)


def _start(given: Sequence[str], lines: Sequence[str]) -> int | None:
    """The one place at which the most characters of whole lines agree, or else of a like line."""
    longest = max(given, key=len)
    short = (line for line in dict.fromkeys(lines) if len(line) <= 2 * MAX_PATH)
    like = [] if longest in lines else get_close_matches(longest, [*short], 1, _ALIKE)
    agreeing: Counter[int] = Counter()
    for at, line in enumerate(given):
        wanted = like[0] if like and line == longest else line
        agreeing.update({n: len(line) for n, real in enumerate(lines[at:]) if real == wanted})
    (start, best), (_, second) = [*agreeing.most_common(2), (0, 0), (0, 0)][:2]
    if best == second or 3 * best < sum(map(len, given)):
        return None
    # A line that was left out or added shifts those after it.
    near = [start + by for by in _SHIFTS if 0 <= start + by < len(lines)]
    firsts = [n for n in near if lines[n].endswith(given[0])]
    alike = get_close_matches(given[0], [lines[n] for n in near], 1, _ALIKE)
    return next(iter(firsts or [n for n in near if lines[n] in alike]), None)
