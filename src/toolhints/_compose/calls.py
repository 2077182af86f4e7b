"""Build suggested calls. Every call passes through `checked`, wherever it came from."""

from collections.abc import Iterable, Mapping
from typing import Any, Final

from toolhints._catalog.problems import unknown
from toolhints._compile.drafts import CallDraft
from toolhints._compile.signatures import Signature
from toolhints._compile.values import ENCODING_ERRORS, FrozenDict, encode, freeze, reveals
from toolhints._compose.advice import Call
from toolhints._compose.facts import Facts

MAX_ARGUMENT: Final = 4_096  # The agent still has a longer one, and repeating it costs too much.

Withheld = str
"""Why a call cannot be suggested."""


def checked(
    facts: Facts, tool: str, args: Mapping[str, Any], fill: Iterable[str] = ()
) -> Call | Withheld:
    """The call with exact arguments that fit its tool. What cannot be repeated moves to `fill`."""
    program = facts.engine.program
    if tool not in program.catalog.tools:
        return unknown("tool", tool, program.catalog.tools)
    signature = program.signature(tool)
    exact, pending = {}, dict.fromkeys(fill)
    for name, value in args.items():
        if name in pending or (value is None and signature.rejects(name, None)):
            continue
        if signature.is_secret(name) or not _repeatable(value, facts):
            pending[name] = None
        else:
            exact[name] = freeze(value) if isinstance(value, (dict, list)) else value
    for fault in signature.faults(exact, pending):
        return str(fault)
    return Call(signature.tool, FrozenDict(exact), tuple(pending))


def _repeatable(value: object, facts: Facts) -> bool:
    if facts.secrets and reveals(value, facts.secrets):
        return False
    if type(value) in (int, bool):
        return True
    if isinstance(value, str) and value.isascii():
        return len(value) <= MAX_ARGUMENT
    try:
        encoded = encode(value)
    except ENCODING_ERRORS:
        return False
    return len(value if isinstance(value, str) else encoded.decode()) <= MAX_ARGUMENT


def carried_over(
    facts: Facts,
    target: Signature,
    changes: Mapping[str, Any],
    drop: Iterable[str] = (),
    fill: Iterable[str] = (),
) -> Call | Withheld:
    """The current call's arguments that `target` takes, less `drop`, with `changes`."""
    if facts.args is None:
        return "the current call's arguments are not known"
    kept = {n: value for n, value in facts.args.items() if n not in drop and target.takes(n)}
    hidden = [n for n in facts.hidden if n not in drop and n not in changes and target.takes(n)]
    return checked(facts, target.tool, kept | dict(changes), (*fill, *hidden))


def drafted(draft: CallDraft, facts: Facts) -> Call | Withheld:
    args = dict(draft.args)
    for name, expression in draft.bind.items():
        args[name] = expression.evaluate(facts.scope)
        if args[name] is None:
            return f"`{expression.source}` is absent"
    if not draft.keep:
        return checked(facts, draft.target.tool, args, draft.fill)
    target = facts.engine.program.signature(draft.target.tool)
    call = carried_over(facts, target, args, draft.drop, draft.fill)
    # A bare `keep` means a repeat. Anything else was meant to change the call.
    if (args or draft.drop) and isinstance(call, Call) and repeats(call, facts):
        return "it would be the same call again"
    return call


def repeats(call: Call, facts: Facts) -> bool:
    same_args = call.args == facts.args and set(call.fill) == set(facts.hidden)
    return call.tool == facts.plan.tool and same_args
