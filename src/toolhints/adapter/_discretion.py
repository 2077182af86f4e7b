"""Take a call's secrets out of a response that was composed without knowing them."""

from typing import TypeVar

from msgspec.structs import replace

from toolhints._compile.values import FrozenDict, Secrets, mask, reveals
from toolhints._runtime.advice import Call, Hint, each_hint, with_origin
from toolhints._runtime.results import Result, make_result

T = TypeVar("T")


def discreet(result: Result[T], secrets: Secrets) -> Result[T]:
    """An executor's thread, for one, does not know the call that it works for."""
    if not secrets:
        return result
    error = result.error and replace(result.error, message=mask(result.error.message, secrets))
    query = {name: value for name, value in result.query.items() if not reveals(value, secrets)}
    advice = each_hint(result.advice, lambda hint: _masked(hint, secrets))
    return make_result(advice, result.data, error, query, _is_measured=result._is_measured)


def _masked(hint: Hint, secrets: Secrets) -> Hint:
    call, origin = hint.call, hint._origin
    if call is not None:
        shown = {name: value for name, value in call.args.items() if not reveals(value, secrets)}
        fill = (*call.fill, *(name for name in call.args if name not in shown))
        call = Call(call.tool, FrozenDict(shown), fill)
    masked = Hint(hint.id, mask(hint.text, secrets), hint.level, call)
    if masked == hint:
        return hint
    pieces = tuple(mask(p, secrets) if isinstance(p, str) else p for p in origin.pieces)
    return with_origin(masked, replace(origin, pieces=pieces, brief=None))
