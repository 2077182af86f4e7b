"""Arguments from a model as a generated `…Call`."""

from collections.abc import Mapping
from typing import Final

import msgspec
from msgspec.structs import astuple

from toolhints._compat import Never
from toolhints._compile.values import show
from toolhints._hints import Hints
from toolhints._runtime.outcomes import fail
from toolhints._runtime.results import Result, with_advice
from toolhints._runtime.typed import CallT
from toolhints.adapter._adapter import Adapter
from toolhints.adapter._options import Request
from toolhints.adapter._turn import Turn

MAX_MESSAGE: Final = 1_000


def parse_call(
    hints: Hints, call: type[CallT], args: Mapping[str, object]
) -> CallT | Result[Never]:
    """Arguments from a model as a generated `…Call`, or the failure that says how to mend them."""
    signature = hints._engine.program.signature(call.__tool__)
    # Models send null for an argument that they mean to leave out.
    given = {n: v for n, v in args.items() if v is not None or not signature.rejects(n, None)}
    turn = Adapter[None](hints).turn(call.__tool__, given, None)
    for fault in signature.faults(turn.args):
        return rejection(turn, str(fault))
    try:
        parsed = msgspec.convert(turn.args, call, strict=False)
    except msgspec.ValidationError as error:
        return rejection(turn, str(error))
    # A schema may allow members that it does not list, and a Struct would drop them unseen.
    if lost := _lost(turn.args, parsed):
        return rejection(turn, f"there is no argument {show('.'.join(lost))}")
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


def rejection(turn: Turn[Request], fault: str) -> Result[Never]:
    """The failure for arguments that toolhints itself refuses."""
    message = f"Invalid arguments for {turn.tool}: {fault}"[:MAX_MESSAGE]
    failure = fail(turn._facts, message, code="invalid_arguments")
    return with_advice(failure, turn.failed(message, ran=False))
