"""Turn drafts, built-in wording and what code offers into hints."""

from collections.abc import Iterable, Mapping
from typing import Final

import msgspec

from toolhints._catalog.model import Level, Status
from toolhints._catalog.problems import unknown
from toolhints._compile.drafts import Draft
from toolhints._compile.program import Program
from toolhints._compile.templates import fill_first, spell
from toolhints._compile.values import Secrets, members_of, show
from toolhints._compose.advice import NO_ARGS, Call, Hint, Origin, make_hint
from toolhints._compose.calls import checked, drafted
from toolhints._compose.facts import Facts
from toolhints._compose.typed import Offer, Suggest, ToolCall, Use

MAX_TEXT: Final = 1_000  # A text built in code may well have outside text in it.


def default_level(status: Status) -> Level:
    return "essential" if status == "error" else "normal"


def render(draft: Draft, facts: Facts, level: Level) -> Hint | None:
    """None if no alternative of the text has all its values."""
    pieces = fill_first(draft.templates, facts.scope, facts.secrets)
    if pieces is None:
        return None
    if draft.call is None:
        origin = Origin(pieces, None, draft.variant, draft.roles, draft.constant)
        return make_hint(draft.id, draft.level or level, None, origin)
    call, target = drafted(draft.call, facts), draft.call.target
    if isinstance(call, Call):
        target = facts.engine.program.signature(call.tool).target(call.args)
    origin = Origin(pieces, target, draft.variant, draft.roles)
    return make_hint(
        draft.id, draft.level or level, call if isinstance(call, Call) else None, origin
    )


def render_all(drafts: Iterable[Draft], facts: Facts, level: Level) -> list[Hint]:
    return [hint for draft in drafts if (hint := render(draft, facts, level))]


def keyed(key: str, facts: Facts, level: Level) -> list[Hint]:
    if key not in facts.plan.keys:
        facts.misuse(unknown("key", str(key), facts.plan.keys))
    return render_all(facts.plan.keys.get(key, ()), facts, level)


def builtin(
    program: Program,
    id_: str,
    values: Mapping[str, object],
    call: Call | None = None,
    level: Level = "essential",
    secrets: Secrets = (),
) -> list[Hint]:
    """The hint of this id in the catalog's wording, or none if that wording is blank."""
    pieces = program.words(id_, values, secrets)
    if pieces is None:
        return []
    target = program.signature(call.tool).target(call.args) if call else None
    return [make_hint(id_, level, call, Origin(pieces, target))]


def phrase(program: Program, key: str, values: Mapping[str, object]) -> str:
    """A built-in text that is not a hint of its own."""
    return spell(program.words(key, values) or (), NO_ARGS)


def offered(offer: Offer | None, id_: str, facts: Facts, level: Level) -> list[Hint]:
    """The hints for one thing that code offers. Its text is never read as a template."""
    match offer:
        case None:
            return []
        case str():
            return _suggested(Suggest(offer), id_, facts, level)
        case Call() | ToolCall():
            return _suggested(Suggest("", offer), id_, facts, level)
        case Suggest():
            return _suggested(offer, id_, facts, level)
        case Use():
            return keyed(offer.key, facts.including(members_of(offer.context or {})), level)
    facts.misuse(f"{id_} got a {type(offer).__name__}, which is neither a text nor a call")
    return []


def _suggested(offer: Suggest, id_: str, facts: Facts, level: Level) -> list[Hint]:
    text, level = show(offer.text, facts.secrets, MAX_TEXT), offer.level or level
    if offer.call is None:
        return [make_hint(id_, level, None, Origin((text,)))] if text else []
    given = as_call(offer.call)
    call = checked(facts, given.tool, given.args, given.fill)
    if not isinstance(call, Call):
        facts.misuse(f"{id_} suggests a call to {given.tool} that is withheld: {call}")
    program = facts.engine.program
    target = program.signature(given.tool).target(given.args)
    origin = Origin((text or "",), target, target.spelled(NO_ARGS))
    if text is None:
        pieces = program.words("code.next", {"tool": target})
        if pieces is None or not isinstance(call, Call):
            return []
        origin = msgspec.structs.replace(origin, pieces=pieces)
    return [make_hint(id_, level, call if isinstance(call, Call) else None, origin)]


def as_call(call: ToolCall | Call) -> Call:
    """The call with its arguments as JSON data, under their names in the catalog."""
    if isinstance(call, Call):
        return Call(call.tool, members_of(call.args), call.fill)
    return Call(call.__tool__, members_of(call))


def __getattr__(name: str) -> object:
    if name == "run_rule":
        from toolhints._compose.python_rules import run_rule

        return run_rule
    raise AttributeError(name)
