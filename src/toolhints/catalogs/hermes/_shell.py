"""Read a shell command far enough to tell what it runs, and what set its exit status."""

import posixpath
import re
import shlex
from typing import Final

from msgspec import Struct

_TOKEN: Final = re.compile(
    r"""
    (?P<ignored> [ \t\r]+ | \\\n | \#[^\n]* | \d?>&\d )
    | (?P<silence> [\d&]?>[ ]*/dev/null(?![^\s;&|]) )
    | (?P<operator> && | \|\| | \|&? | [;\n] )
    | (?P<redirect> [<>]+ )
    | (?P<word> (?: [^\s;&|<>()`'"\\] | \\. | '[^']*' | "(?:[^"\\]|\\.)*" )+ )
    | (?P<other> . )
    """,
    re.VERBOSE | re.DOTALL,
)
_ASSIGNMENT: Final = re.compile(r"[A-Za-z_]\w*=")
_LITERAL: Final = re.compile(r"""(?:[^$`{'"\\]|\\.|'[^']*'|"(?:[^$`"\\]|\\.)*")*""", re.DOTALL)
_SHELL_COMPLAINT: Final = re.compile(r"^(?:\S*/)?(?:ba|da|z)?sh: ", re.MULTILINE)

# After one of these, the last program of a line need not be the one that sets its status.
_CONTROL: Final = frozenset(
    {"!", ".", "{", "alias", "case", "eval", "exec", "exit", "for", "function", "if", "return"}
    | {"set", "source", "trap", "until", "while"}
)


class Step(Struct):
    """One program with its arguments, and the operator that comes before it.

    `spelled` has each of the `words` as it was typed.
    A step that is `redirected` to or from a file can fail before its program starts.
    """

    operator: str
    words: list[str] = []
    spelled: list[str] = []
    redirected: bool = False
    silenced: bool = False

    @property
    def program(self) -> str:
        return posixpath.basename(self.words[0])


class Script(Struct, frozen=True):
    """`plain` says that there is nothing but programs, joined by `;`, `&&`, `||` and pipes.

    `understood` says too that no variable, substitution or redirection changes what they do.
    """

    steps: list[Step]
    plain: bool
    understood: bool


def parse(command: str) -> Script:
    steps, plain, literal = [Step(";")], True, True
    for token in _TOKEN.finditer(command):
        step, text = steps[-1], token[0]
        match token.lastgroup:
            case "word" if step.words or not _ASSIGNMENT.match(text):
                step.words += shlex.split(text)
                step.spelled.append(text)
                literal = literal and bool(_LITERAL.fullmatch(text))
            case "word":
                literal = False
            case "silence":
                step.silenced = True
            case "redirect":
                step.redirected, plain = True, plain and "<<" not in text
            case "operator" if step.words:
                steps.append(Step(text))
            case "operator" | "other" if text != "\n":
                plain = False
    if not steps[-1].words:
        rest = steps.pop()
        plain = plain and rest.operator in ";\n" and not rest.redirected
    plain = plain and not any(step.words[0] in _CONTROL for step in steps)
    return Script(steps, plain, plain and literal and not any(step.redirected for step in steps))


def last_step_failed(script: Script, output: str) -> bool:
    """Whether a status other than zero is known to be that of the script's last program."""
    steps = script.steps
    if not (script.plain and steps) or steps[-1].redirected or _SHELL_COMPLAINT.search(output):
        return False
    first = len(steps) - 1
    while steps[first].operator in ("|", "|&"):
        first -= 1
    while steps[first].operator == "&&":
        first -= 1
        # A `cd` that fails complains, unless it is silenced. Anything else may fail in silence.
        step = steps[first]
        if step.program != "cd" or step.silenced or step.redirected:
            return False
    return True
