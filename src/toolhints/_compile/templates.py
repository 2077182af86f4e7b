"""Hint texts: `{field}` shows a value, `{@tool}` and `{@tool:action}` name a target."""

import re
from collections.abc import Collection, Mapping
from typing import Final, NamedTuple, TypeAlias

from msgspec import Struct

from toolhints._catalog.model import Text, ToolSpec, as_list
from toolhints._catalog.problems import Place, unknown
from toolhints._compile.values import Secrets, show

_TOKEN: Final = r"\{\{|\}\}|\{([^\W\d]\w*)\}|\{@([^\s{}]+)\}"


class Target(NamedTuple):
    """A tool, or one action of a tool."""

    tool: str
    action: str | None = None

    def spelled(self, names: Mapping[str, str]) -> str:
        """The target for a reader who knows the tools by these `names`."""
        name = names.get(self.tool, self.tool)
        return name if self.action is None else f"{name} (action {self.action})"


class Field(Struct, frozen=True):
    name: str


Pieces: TypeAlias = tuple[str | Target, ...]
"""A text with its values filled in and its tools still to be named."""


def spell(pieces: Pieces, names: Mapping[str, str]) -> str:
    return "".join([piece if isinstance(piece, str) else piece.spelled(names) for piece in pieces])


class Template(Struct, frozen=True):
    """One text, split into its literal parts, its fields and its targets."""

    parts: tuple[str | Field | Target, ...]
    fields: tuple[str, ...]
    targets: tuple[Target, ...]

    def fill(self, values: Mapping[str, object], secrets: Secrets) -> Pieces | None:
        """None if a value is absent. A `Target` among the values stays one."""
        pieces: list[str | Target] = []
        for part in self.parts:
            if not isinstance(part, Field):
                pieces.append(part)
            elif isinstance(value := values.get(part.name), Target):
                pieces.append(value)
            elif (shown := show(value, secrets)) is not None:
                pieces.append(shown)
            else:
                return None
        return tuple(pieces)


def fill_first(
    templates: tuple[Template, ...], values: Mapping[str, object], secrets: Secrets = ()
) -> Pieces | None:
    """The first of the alternatives whose values are all present."""
    for template in templates:
        if (pieces := template.fill(values, secrets)) is not None:
            return pieces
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


def find_target(reference: str, tools: Mapping[str, ToolSpec]) -> Target | str:
    """The target that `tool` or `tool:action` names, or why there is none."""
    if reference in tools:
        return Target(reference)
    tool, _, action = reference.rpartition(":")
    if tool not in tools:
        return unknown("tool", tool or reference, tools)
    actions = tools[tool].actions
    return Target(tool, action) if action in actions else unknown("action", action, actions)


def _compile(
    source: str, fields: Collection[str] | None, tools: Mapping[str, ToolSpec], at: Place
) -> Template:
    parts: list[str | Field | Target] = []
    literal, position = "", 0
    for token in re.finditer(_TOKEN, source):
        literal += source[position : token.start()]
        position = token.end()
        name, reference = token.groups()
        part: str | Field | Target
        if reference:
            part = find_target(reference, tools)
        elif name:
            part = (
                Field(name) if fields is None or name in fields else unknown("field", name, fields)
            )
        else:
            literal += token[0][0]
            continue
        if isinstance(part, str):
            at.report(part, source, token.span())
        else:
            parts += [literal, part]
            literal = ""
    parts.append(literal + source[position:])
    return Template(
        tuple(part for part in parts if part != ""),
        tuple(part.name for part in parts if isinstance(part, Field)),
        tuple(part for part in parts if isinstance(part, Target)),
    )
