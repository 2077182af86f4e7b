"""Serve a tool from the catalog, so that its arguments are not spelled out a second time."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any, Never

import msgspec

from toolhints._compile.values import to_data
from toolhints._compose.typed import CallT, Context, ToolCall
from toolhints._deliver.results import Result
from toolhints._hints import Hints
from toolhints.integrations._readers import Reader
from toolhints.integrations._turns import Turn


def parse(hints: Hints, call: type[CallT], args: Mapping[str, object]) -> CallT | Result[Never]:
    """Arguments from a model as a generated `…Call`, or the failure that says how to mend them."""
    signature = hints._engine.program.signature(call.__tool__)
    # Models send null for an argument that they mean to leave out.
    given = {n: v for n, v in args.items() if v is not None or not signature.rejects(n, None)}
    turn = Turn(hints, call.__tool__, given, signature)
    if fault := next(signature.faults(given), None):
        return turn.rejected(str(fault))
    try:
        return msgspec.convert(given, call, strict=False)
    except msgspec.ValidationError as error:
        return turn.rejected(str(error))


def input_schema(hints: Hints, tool: str) -> dict[str, Any]:
    """A tool's arguments as one JSON Schema, with its `schema` and its `actions` worked in."""
    program = hints._engine.program
    signature = program.signature(tool)
    schema = {**(program.plan(tool).spec.input_schema or {}), **signature.type}
    if signature.required:
        schema["required"] = signature.required
    copy: dict[str, Any] = to_data(schema)
    return copy


def call_parameter(signature: inspect.Signature) -> inspect.Parameter | None:
    """The parameter that takes all of a tool's arguments as its generated `…Call`, if any."""
    for parameter in signature.parameters.values():
        if isinstance(parameter.annotation, type) and issubclass(parameter.annotation, ToolCall):
            return parameter
    return None


def description(
    reader: Reader, tool: str, own: str | None, states: Iterable[Context[Any, Any]]
) -> str | None:
    """The catalog's description for this reader, if the tool has a state or no text of its own."""
    hints = reader.hints
    for state in states:
        if state.__tool__ == tool:
            return hints.about(state).describe(reader.audience) or own
    if own or tool not in hints._engine.program.catalog.tools:
        return own
    return hints.about_tool(tool).describe(reader.audience) or own
