"""Serve a tool from the catalog, so that its arguments are not spelled out a second time."""

import inspect
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import astuple

from toolhints._compat import Never
from toolhints._compile.values import show
from toolhints._hints import Hints
from toolhints._runtime.audience import EVERYONE
from toolhints._runtime.results import Result
from toolhints._runtime.typed import CallT, Context, ToolCall
from toolhints.adapter._mcp_messages import Message
from toolhints.adapter._readers import Reader
from toolhints.adapter._turns import Turn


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
        parsed = msgspec.convert(turn.args, call, strict=False)
    except msgspec.ValidationError as error:
        return turn.rejected(str(error))
    # A schema may allow members that it does not list, and a Struct would drop them unseen.
    if lost := _lost(turn.args, parsed):
        return turn.rejected(f"there is no argument {show('.'.join(lost))}")
    return parsed


def _lost(given: object, parsed: object) -> list[str]:
    """The path to a member of `given` that has no place in what it was `parsed` as."""
    if isinstance(parsed, msgspec.Struct):
        parsed = dict(zip(parsed.__struct_encode_fields__, astuple(parsed), strict=True))
    elif not isinstance(parsed, (dict, list)) or parsed is given:
        return []
    if isinstance(given, list) and isinstance(parsed, list):
        return next(filter(None, map(_lost, given, parsed)), [])
    for name, value in given.items() if isinstance(given, dict) else ():
        if name not in parsed and value is not None:
            return [name]
        if name in parsed and (inner := _lost(value, parsed[name])):
            return [name, *inner]
    return []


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
    audience = EVERYONE if reader.stranger else reader.audience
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
