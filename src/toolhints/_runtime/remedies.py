"""What a built-in hint may tell the agent to do, since it names only remedies that the tool has."""

from typing import Final

from toolhints._catalog.names import is_filter
from toolhints._runtime.advice import Hint
from toolhints._runtime.facts import Facts
from toolhints._runtime.rendering import builtin, phrase

_UNSURE: Final = {"timeout": "base.unsure", "connection": "base.lost"}


def narrowing(facts: Facts) -> dict[str, object]:
    """The value `narrow` of a built-in text, if an argument could make this call's result less."""
    signature, args = facts.signature, facts.args or {}
    names = (signature.arguments.keys() or args.keys()) - {signature.action_arg, *facts.hidden}
    names -= {*signature.paging_path[:1], *signature.secrets}
    can = any(is_filter(name, name in signature.required) for name in map(str, names))
    if not can or signature.effect(args).writes:
        return {}
    return {"narrow": phrase(facts.engine.program, "remedy.narrow", {})}


def interruption(facts: Facts) -> str | None:
    """How a failed call was cut off before its answer, if it was."""
    return facts.interrupted or ("timeout" if facts.scope.get("errorType") == "timeout" else None)


def is_repeatable(facts: Facts) -> bool:
    return facts.signature.effect(facts.args or {}).repeatable


def unsure_notice(facts: Facts) -> list[Hint]:
    """For a call that was cut off, and that a repeat could carry out a second time."""
    id_ = _UNSURE.get(interruption(facts) or "")
    return builtin(facts.engine.program, id_, {}) if id_ and not is_repeatable(facts) else []
