"""Take a call's secrets out of a response that was composed without knowing them."""

from typing import TypeVar

from msgspec.structs import replace

from toolhints._compile.values import FrozenDict, Secrets, mask, reveals
from toolhints._runtime.advice import Call, Hint, hide, make_advice, make_progress, with_origin
from toolhints._runtime.results import Result, with_advice

T = TypeVar("T")


def discreet(result: Result[T], secrets: Secrets) -> Result[T]:
    """An executor's thread, for one, does not know the call that it works for."""
    advice, progress = result.advice, result.advice.progress
    if not secrets:
        return result
    hints = tuple(_masked(hint, secrets) for hint in advice.hints)
    if progress is not None and progress._ahead:
        ahead = (replace(step, hint=_masked(step.hint, secrets)) for step in progress._ahead)
        progress = make_progress(progress, tuple(ahead))
    error = result.error and replace(result.error, message=mask(result.error.message, secrets))
    query = {name: value for name, value in result.query.items() if not reveals(value, secrets)}
    if (hints, progress, error, query) == (
        advice.hints,
        advice.progress,
        result.error,
        result.query,
    ):
        return result
    advice = make_advice(
        advice.tool, advice.status, hints, advice.concept, progress, advice._exchange
    )
    return with_advice(hide(replace(result, error=error, query=query), **vars(result)), advice)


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
