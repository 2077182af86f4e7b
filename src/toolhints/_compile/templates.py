"""Hint texts: `{field}` shows a value, `{@tool}` and `{@tool:action}` name a target."""

import re
from collections.abc import Collection, Mapping
from typing import Final, NamedTuple, TypeAlias

from msgspec import Struct

from toolhints._catalog.model import Text, ToolSpec, as_list
from toolhints._catalog.problems import Place
from toolhints._compile.values import Secrets, show

_PLAIN_NUMBER: Final = 2**63  # `show` has nothing to do to a smaller one.
_TOKEN: Final = r"\{\{|\}\}|\{([^\W\d]\w*)\}|\{@([^\s{}]+)\}"


class Target(NamedTuple):
    """A tool, or one action of a tool."""

    tool: str
    action: str | None = None

    def spelled(self, names: Mapping[str, str]) -> str:
        """The target for a reader who knows the tools by these `names`."""
        name = names.get(self.tool, self.tool)
        return name if self.action is None else f"{name} (action {self.action})"


Pieces: TypeAlias = tuple[str | Target, ...]
"""A text with its values filled in and its tools still to be named."""


def spell(pieces: Pieces, names: Mapping[str, str]) -> str:
    if len(pieces) == 1 and isinstance(text := pieces[0], str):
        return text
    return "".join([piece if isinstance(piece, str) else piece.spelled(names) for piece in pieces])


class Template(Struct, frozen=True):
    """One text: `steps` of a literal and then a field's name or a target, and a literal `tail`."""

    steps: tuple[tuple[str, str | Target], ...]
    tail: str
    fields: tuple[str, ...]
    targets: tuple[Target, ...]

    def could_give(self, text: str) -> bool:
        """Whether some values, and some names for the tools, would give this text."""
        first, *inner = *(literal for literal, _ in self.steps), self.tail
        if not inner or not text.startswith(first):
            return text == first and not inner
        at = len(first)
        for literal in inner[:-1]:
            if (at := text.find(literal, at)) < 0:
                return False
            at += len(literal)
        return text.endswith(self.tail, at)


def fill_first(
    templates: tuple[Template, ...], values: Mapping[str, object], secrets: Secrets = ()
) -> Pieces | None:
    """The first alternative whose values are all present. A `Target` among them stays one."""
    for template in templates:
        pieces: Pieces = ()
        text = ""
        for literal, slot in template.steps:
            value = values.get(slot) if type(slot) is str else slot
            if type(value) is int and not secrets and abs(value) < _PLAIN_NUMBER:
                text = f"{text}{literal}{value}"
            elif type(value) is Target:
                pieces, text = (*pieces, text + literal, value), ""
            elif value is not None and (shown := show(value, secrets)) is not None:
                text = f"{text}{literal}{shown}"
            else:
                break
        else:
            return (*pieces, text + template.tail)
    return None


def compile_text(
    text: Text, fields: Collection[str] | None, tools: Mapping[str, ToolSpec], at: Place
) -> tuple[Template, ...]:
    """The alternatives of a text, less blank ones. With `fields` None, any name may be shown."""
    return tuple(
        _compile(source.strip(), fields, tools, at if isinstance(text, str) else at / index)
        for index, source in enumerate(as_list(text))
        if source.strip()
    )


def find_target(
    reference: str, tools: Mapping[str, ToolSpec], at: Place | None = None
) -> Target | str:
    """The target that `tool` or `tool:action` names, or why there is none."""
    if reference in tools:
        return Target(reference)
    tool, _, action = reference.rpartition(":")
    at = at or Place([])
    if tool not in tools:
        return at.unknown("tool", tool or reference, tools)
    actions = tools[tool].actions
    return Target(tool, action) if action in actions else at.unknown("action", action, actions)


def _compile(
    source: str, fields: Collection[str] | None, tools: Mapping[str, ToolSpec], at: Place
) -> Template:
    steps: list[tuple[str, str | Target]] = []
    literal, position = "", 0
    for token in re.finditer(_TOKEN, source):
        literal += source[position : token.start()]
        position = token.end()
        name, reference = token.groups()
        if not (name or reference):
            literal += token[0][0]
        elif name and fields is not None and name not in fields:
            at.report(at.unknown("field", name, fields), source, token.span())
        elif reference and isinstance(fault := find_target(reference, tools, at), str):
            at.report(fault, source, token.span())
        else:
            steps.append((literal, name or find_target(reference, tools)))
            literal = ""
    return Template(
        tuple(steps),
        literal + source[position:],
        tuple(slot for _, slot in steps if isinstance(slot, str)),
        tuple(slot for _, slot in steps if isinstance(slot, Target)),
    )
