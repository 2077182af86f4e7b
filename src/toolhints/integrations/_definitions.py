"""Serve a tool from the catalog, so that its arguments are not spelled out a second time."""

import inspect
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Never

import msgspec

from toolhints._compose.typed import CallT, Context, ToolCall
from toolhints._deliver.results import Result
from toolhints._hints import Hints
from toolhints._tailor.audience import EVERYONE
from toolhints.integrations._mcp_messages import Message
from toolhints.integrations._readers import NOBODY, Reader
from toolhints.integrations._turns import Turn


def parse_call(
    hints: Hints, call: type[CallT], args: Mapping[str, object]
) -> CallT | Result[Never]:
    """Arguments from a model as a generated `…Call`, or the failure that says how to mend them."""
    signature = hints._engine.program.signature(call.__tool__)
    # Models send null for an argument that they mean to leave out.
    given = {n: v for n, v in args.items() if v is not None or not signature.rejects(n, None)}
    turn = Turn(hints, call.__tool__, given, signature)
    if fault := next(signature.faults(turn.args), None):
        return turn.rejected(str(fault))
    try:
        return msgspec.convert(turn.args, call, strict=False)
    except msgspec.ValidationError as error:
        return turn.rejected(str(error))


def call_parameter(signature: inspect.Signature) -> inspect.Parameter | None:
    """The parameter that takes all of a tool's arguments as its generated `…Call`, if any."""
    for parameter in signature.parameters.values():
        if isinstance(parameter.annotation, type) and issubclass(parameter.annotation, ToolCall):
            return parameter
    return None


def definition(reader: Reader, tool: str, states: Iterable[Context[Any, Any]]) -> Message | None:
    """What the catalog says of a tool to this reader now. None if they may not use it."""
    hints = reader.hints
    # A failed callback costs a result its hints, but must not take the tools away.
    audience = EVERYONE if reader.audience is NOBODY else reader.audience
    if not hints.permits(audience, tool):
        return None
    state = next((state for state in states if state.__tool__ == tool), None)
    return (hints.about_tool(tool) if state is None else hints.about(state)).definition(audience)


def description(
    reader: Reader, tool: str, own: str | None, states: Collection[Context[Any, Any]]
) -> str | None:
    """The catalog's description, if the tool has a state or no text of its own."""
    if own and all(state.__tool__ != tool for state in states):
        return own
    return (definition(reader, tool, states) or {}).get("description") or own
