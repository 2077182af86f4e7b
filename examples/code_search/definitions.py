"""Where a name is defined, as far as the look of a line can tell."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Final, NamedTuple

from msgspec.structs import replace

from examples.code_search.engines import MAX_LINE, Line
from examples.code_search.matching import SAMPLED_FILES, Matcher
from toolhints.catalogs.octocode import LocalSearchCodeCall

_FUNCTIONS: Final = "def|function|fn|func|fun"
KEYWORDS: Final = f"{_FUNCTIONS}|class|struct|enum|interface|trait|type"

MAX_DEFINITIONS: Final = 3  # Any more, and the text is too common to mean one of them.
MAX_EXAMPLES: Final = 5

_MODIFIERS: Final = "[ \t]*((export|default|pub|public|abstract|async) +)*"
_STATEMENTS: Final = (
    "if|elseif|elsif|unless|for|foreach|while|until|switch|match|when|try|catch|with|using|lock"
    "|fixed|synchronized|function"
)
_FUNCTION: Final = re.compile(f"{_MODIFIERS}({_FUNCTIONS}) ")
_NAME: Final = re.compile(r"(?:\\b)?(\w+)(?:\\b)?", re.ASCII)
# A declaration, a function that is assigned, or a method in a language with braces.
_DECLARES: Final = re.compile(
    rf"{_MODIFIERS}(?:(?:{KEYWORDS}) +(?P<declared>\w+)(?= *[(:<{{=\[]| (?:extends|implements) )"
    r"|(?:(?:const|let|var) )?(?P<assigned>[\w.]+) *= *(?:async )?(?:function\b|.*=> *\{$)"
    rf"|(?:(?:static|get|set) )*(?!(?:{_STATEMENTS})\b)"
    r"(?P<method>\w+) ?\([^()]*\) *\{$)"
)
_PASSES_A_FUNCTION: Final = re.compile(r"(?:\bfunction\b[^{]*|=> *)\{$")


class Definition(NamedTuple):
    """`start` and `end` are offsets in the file."""

    line: int
    start: int
    end: int


def find_definition(matcher: Matcher, call: LocalSearchCodeCall) -> tuple[str, Line] | None:
    """If the call searches for a name, the only file and line in its scope that define it."""
    if not (name := _NAME.fullmatch(call.pattern)):
        return None
    matcher = matcher.hurried()
    call = replace(call, pattern=defining(name[1]), fixed_string=None)
    with suppress(OSError, ValueError):  # Unpacking fails where there is none, or several.
        ((file, count),) = matcher.counts(call).items()
        (found,) = matcher.search(call).lines(file, count)
        lines = matcher.workspace.read(file).split("\n")[: found.line]
        # A method named by one plain word, such as `path`, is seldom what the other matches mean.
        is_common = _indent(lines[-1]) and name[1].isalpha() and name[1].islower()
        if not (is_common or _is_local(lines)):
            return matcher.workspace.name(file), found
    return None


def _is_local(lines: list[str]) -> bool:
    """Whether the last line is inside a function, so that other code cannot mean it."""
    return any(_FUNCTION.match(line) for _, line in _enclosing(lines, len(lines)))


def _enclosing(lines: list[str], number: int) -> Iterator[tuple[int, str]]:
    """The lines that open the blocks around a line, with their numbers, from the innermost."""
    depth = _indent(lines[number - 1])
    for above in range(number - 1, 0, -1):
        line = lines[above - 1]
        if line.strip() and line.lstrip()[0] not in ")]}" and _indent(line) < depth:
            yield above, line
            depth = _indent(line)


def definitions_of(wanted: str, text: str) -> list[Definition]:
    """The few definitions whose first line holds `wanted`. Those that it names go first."""
    if not (words := re.findall(r"\w+", wanted)):
        return []
    defines, lines = re.compile(defining(f"({'|'.join(words)})")).match, text.split("\n")
    holding = {n: line for n, line in enumerate(lines, 1) if wanted in line}
    found = [n for n, line in holding.items() if defines(line)]
    found = found or [n for n, line in holding.items() if _opens_a_body(line)]
    return [_definition(lines, n) for n in found] if len(found) <= MAX_DEFINITIONS else []


def function_around(wanted: str, text: str) -> tuple[str, Definition] | None:
    """If a text occurs once, the start of the innermost function's first line, and its extent."""
    if text.count(wanted) != 1:
        return None
    at = text.find(wanted) + len(wanted) - len(wanted.lstrip())  # It may start with a line end.
    lines, number = text.split("\n"), text.count("\n", 0, at) + 1
    for above, line in _enclosing(lines, number):
        if declared_name(line) and "(" in line and "class " not in line:
            start = line[: line.index("(") + 1].strip()
            return (start, _definition(lines, above)) if text.count(start) == 1 else None
    return None


def _opens_a_body(line: str) -> bool:
    return bool(declared_name(line) or _PASSES_A_FUNCTION.search(line[-MAX_LINE:]))


def declared_name(line: str) -> str | None:
    found = len(line) <= MAX_LINE and _DECLARES.match(line)
    return found["declared"] or found["assigned"] or found["method"] if found else None


def names_after(text: str, offset: int) -> list[str]:
    """What is declared from `offset` on: at the outermost level, and the next if that has few."""
    lines, first = text.split("\n"), text.count("\n", 0, offset) + 1
    found = [(_indent(line), name) for line in lines[first:] if (name := declared_name(line))]
    levels = sorted({depth for depth, _ in found})
    is_few = sum(depth in levels[:1] for depth, _ in found) <= MAX_DEFINITIONS
    names = (name for level in levels[: 1 + is_few] for depth, name in found if depth == level)
    return [*dict.fromkeys(names)]


def in_other_case(matcher: Matcher, call: LocalSearchCodeCall) -> list[str]:
    """Some declared names that a search for a plain word misses, as `compileETag` for `etag`."""
    if not re.fullmatch("[a-z]{4,}", word := call.pattern):
        return []
    matcher, names = matcher.hurried(), []
    starts = f"(\\w*{word.capitalize()}|\\w*{word[:2].upper()}{word[2:]}|\\w*{word.upper()})\\w*"
    call = replace(call, pattern=defining(starts), fixed_string=None)
    with suppress(OSError, ValueError):
        for file, count in islice(matcher.counts(call).items(), SAMPLED_FILES):
            lines = matcher.search(call).lines(file, count)
            names += [declared_name(line.text) for line in lines if word not in line.text]
    return [*dict.fromkeys(filter(None, names))][:MAX_EXAMPLES]


def longer_declaration(wanted: str, text: str) -> str | None:
    """For `def name`, the start of the one declaration whose name holds that name."""
    if not (asked := re.fullmatch(rf"(?:async )?({KEYWORDS}) (\w{{3,}})\W*", wanted)):
        return None
    found = {*re.findall(rf"(?m)^{_MODIFIERS}({asked[1]} \w*{asked[2]}\w*)", text)}
    names = {groups[-1] for groups in found}
    return names.pop() if len(names) == 1 else None


def _definition(lines: list[str], number: int) -> Definition:
    """It ends before the next line that is indented no further, and is no closing bracket."""
    last, depth = number, _indent(lines[number - 1])
    for below, line in enumerate(lines[number:], number + 1):
        if line.strip():
            if _indent(line) <= depth and line.lstrip()[0] not in ")]}":
                break
            last = below
    return Definition(number, _length(lines[: number - 1]), _length(lines[:last]) - 1)


def defining(name: str) -> str:
    """In syntax that ripgrep, grep and `re` share."""
    declared = f"{_MODIFIERS}({KEYWORDS}) +{name}"
    assigned = f"((export )?const )?{name} *(:[^=]*)?=[^=]"
    member = rf"(\w+\.)+{name} *= *(async )?function"
    opening = r" *([(:<{=]|\[| extends | implements | struct | interface )"
    return f"^({declared}{opening}|{assigned}|{member})"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _length(lines: list[str]) -> int:
    return sum(len(line) + 1 for line in lines)
