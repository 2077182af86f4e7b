"""Build the response for a call that succeeded or failed, or for a batch of them."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from toolhints._catalog.model import STATUSES, Status
from toolhints._catalog.problems import unknown
from toolhints._compat import Never
from toolhints._compile.values import ENCODING_ERRORS, encode_data
from toolhints._runtime.advice import Call, Hint, revised, with_origin
from toolhints._runtime.bulk import BulkResult, aggregate
from toolhints._runtime.calls import carried_over
from toolhints._runtime.composing import NOTHING, Additions, compose, measured, status_of
from toolhints._runtime.facts import Engine, Facts, with_derived, with_error, with_result
from toolhints._runtime.remedies import interruption, is_repeatable, unsure_notice
from toolhints._runtime.rendering import builtin
from toolhints._runtime.results import Failure, Result, make_result, with_advice
from toolhints._runtime.sizes import size_notice

T = TypeVar("T")


def succeed(facts: Facts, data: T, status: Status | None, additions: Additions) -> Result[T]:
    if status is not None and status not in STATUSES:
        facts.misuse(unknown("status", str(status), STATUSES))
        status = None
    facts = with_result(facts, data)
    status = status or status_of(facts, data)
    if facts.live is not None:  # The turn measures the data when it encodes it.
        advice = compose(facts, status, additions)
        return make_result(advice, data, None, _echoed(facts), _is_measured=False)
    facts, size, notices = measured(facts, data)
    advice = compose(facts, status, additions, notices)
    return make_result(advice, data, None, _echoed(facts), _tokens=size.tokens)


def fail(
    facts: Facts,
    error: BaseException | str,
    *,
    code: str | None = None,
    retryable: bool | None = None,
    retry_after: float | None = None,
    additions: Additions = NOTHING,
    notices: Sequence[Hint] = (),
) -> Result[Never]:
    facts = with_derived(with_error(facts, error))
    retry_after = None if retry_after is None else _seconds(retry_after, facts)
    if retry_after is not None:
        notices = [*notices, *repeat_hint(facts, "base.wait", seconds=math.ceil(retry_after))]
    if retryable is None:
        retryable = retry_after is not None or bool(interruption(facts) and is_repeatable(facts))
    if not retryable:
        notices = [*notices, *unsure_notice(facts)]
    code = code or str(facts.scope.get("errorType") or _code_of(error, retry_after))
    failure = Failure(facts.scope["error"], code, retryable, retry_after)
    return make_result(compose(facts, "error", additions, notices), UNSET, failure, _echoed(facts))


def gathered(engine: Engine, results: Iterable[Result[T]]) -> BulkResult[T]:
    """One response for finished results, with the hints that only the whole can have."""
    whole = [_advised(engine, result) if result.error else result for result in results]
    sizes = [result._tokens for result in whole]
    notices = size_notice(engine.program, sum(sizes), {})
    largest = sizes.index(max(sizes)) if notices else 0
    for notice in notices:
        advice = whole[largest].advice
        if all(hint.id != notice.id for hint in advice.hints):
            shared = with_origin(notice, replace(notice._origin, constant=True))
            whole[largest] = with_advice(whole[largest], revised(advice, (*advice.hints, shared)))
    return aggregate(engine.program, whole)


def _advised(engine: Engine, result: Result[T]) -> Result[T]:
    """A failure that was built by hand, and has no hint, gets the generic ones."""
    if result.advice.tool or result.advice.hints:
        return result
    return with_advice(result, compose(Facts(engine, engine.program.plan(""), {}), "error"))


def repeat_hint(facts: Facts, id_: str, **values: object) -> list[Hint]:
    """A built-in hint whose call is the current one."""
    call = carried_over(facts, facts.signature, {})
    return builtin(facts.engine.program, id_, values, call if isinstance(call, Call) else None)


def _seconds(wait: Any, facts: Facts) -> float | None:
    """A header's text will do. A reset time that has just passed gives a wait below zero."""
    try:
        seconds = wait if type(wait) is int else float(wait)
    except (TypeError, ValueError):
        seconds = math.nan
    if math.isfinite(seconds):
        return max(seconds, 0)
    facts.misuse(f"retry_after must be a number of seconds, not {wait!r}")
    return None


def _code_of(error: BaseException | str, retry_after: float | None) -> str:
    if retry_after is not None:
        return "rate_limit"
    name = "" if isinstance(error, str) else type(error).__name__.removesuffix("Error")
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower() or "error"


def _echoed(facts: Facts) -> dict[str, Any]:
    if not (args := facts.args):
        return {}
    names = facts.engine.program.catalog.echo + facts.plan.spec.echo
    return {name: args[name] for name in names if args.get(name) is not None and _fits(args[name])}


def _fits(value: object) -> bool:
    """Whether a result that repeats this value can still go on the wire."""
    try:
        return bool(encode_data(value))
    except ENCODING_ERRORS:
        return False
