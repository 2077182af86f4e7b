"""Fit the advice of one response to its reader."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Final, Literal

import msgspec
from msgspec.structs import replace

from toolhints._catalog.model import Status
from toolhints._compile.program import Program
from toolhints._compile.templates import Target, spell
from toolhints._compile.values import encode
from toolhints._runtime.advice import (
    Advice,
    Ahead,
    Call,
    Concept,
    Hint,
    Progress,
    make_advice,
    with_origin,
)
from toolhints._runtime.audience import RANKS, Audience, out_of_reach, verbosity_of
from toolhints._runtime.events import Event
from toolhints._runtime.facts import Engine, Facts
from toolhints._runtime.rendering import builtin, render_all
from toolhints._runtime.semantics import make_progress

if TYPE_CHECKING:
    from toolhints._runtime.conversation import Memory

# How often a call must end alike before a hint says so. Equal answers are more often meant.
_LOOPS: Final[dict[Status, tuple[int, str]]] = {
    "error": (3, "base.failing"),
    "empty": (3, "base.stillEmpty"),
    "hasResults": (5, "base.unchanged"),
}


class _Parts(msgspec.Struct):
    """One advice while it is being tailored."""

    advice: Advice
    hints: list[Hint]
    concept: Concept | None
    progress: Progress | None


class Tailor:
    """Tailors one response, which holds one advice or, in bulk, several.

    Afterwards `dropped` holds each hint that went, with the reason, and `events` what to count.
    """

    def __init__(
        self,
        program: Program,
        audience: Audience,
        memory: "Memory | None",
        *,
        counting: bool = False,
    ) -> None:
        self.program, self.audience = program, audience
        self.memory, self.counting = memory, counting
        self.verbosity = verbosity_of(audience)
        self.pressed = (audience.context_used or 0) > audience.pressure_above
        self.restricted = audience.tools is not None or audience.role is not None
        self.dropped: list[tuple[Hint, str]] = []
        self.events: list[Event] = []

    def tailor(self, advices: Sequence[Advice]) -> list[Advice]:
        if self.memory is not None:
            self.memory.calls += 1
        response = [self.select(advice) for advice in advices]
        if self.pressed and response and self.verbosity != "off":
            percent = round(100 * min(self.audience.context_used or 0, 1))
            response[-1].hints += builtin(self.program, "base.pressure", {"percent": percent})
        if self.audience.max_tokens is not None:
            self.fit(response, self.audience.max_tokens)
        if self.memory is not None or self.counting:
            self.record(response)
        return [self.finish(parts) for parts in response]

    def select(self, advice: Advice) -> _Parts:
        hints = list(advice.hints)
        if self.restricted:
            objection = partial(out_of_reach, self.program, self.audience)
            hints = [self.brief(h) if h._origin.vital and objection(h) else h for h in hints]
            hints = self.without(hints, objection)
            if _is_partial(advice.hints) and not _is_partial(hints):
                hints += builtin(self.program, "base.partial", {}, vital=True)
            if advice.status == "error" and advice.hints and not hints:
                hints = [hint for hint in self.generic(advice.tool) if not objection(hint)]
        if self.memory is not None:
            hints = self.remember_call(self.memory, advice, hints) + hints
        if self.verbosity != "detail" or self.pressed:
            hints = self.without(hints, self.too_much)
        if self.memory is not None:
            hints = self.without(hints, lambda hint: self.already_told(hint, advice))
        if RANKS[self.verbosity] < RANKS["normal"]:
            return _Parts(advice, hints, None, None)
        concept = advice.concept
        if concept and self.memory is not None and self.memory.has_told(concept):
            concept = Concept(concept.type)
        return _Parts(advice, hints, concept, advice.progress and self.guide(advice.progress))

    def brief(self, hint: Hint) -> Hint:
        """A vital hint without its call."""
        origin = hint._origin
        if origin.brief is not None:
            for spelled_out in builtin(self.program, hint.id, origin.brief, vital=True):
                return spelled_out
        return with_origin(Hint(hint.id, hint.text, hint.level), replace(origin, target=None))

    def generic(self, tool: str) -> list[Hint]:
        """For an error whose own hints were all out of this reader's reach."""
        plan = self.program.plan(tool)
        return render_all(plan.generic, Facts(Engine(self.program), plan, {}), "essential")

    def without(self, hints: list[Hint], objection: Callable[[Hint], str | None]) -> list[Hint]:
        kept = []
        for hint in hints:
            if reason := objection(hint):
                self.dropped.append((hint, reason))
            else:
                kept.append(hint)
        return kept

    def too_much(self, hint: Hint) -> str | None:
        if RANKS[hint.level] > RANKS[self.verbosity]:
            return f"its level is {hint.level} and the verbosity is {self.verbosity}"
        return "the context is nearly full" if self.pressed and hint.level == "detail" else None

    def already_told(self, hint: Hint, advice: Advice) -> str | None:
        if self.memory is None or not _suppressible(hint, advice) or not self.memory.has_told(hint):
            return None
        self.count("suppressed", hint)
        return "it was given earlier in this conversation"

    def remember_call(self, memory: "Memory", advice: Advice, hints: list[Hint]) -> list[Hint]:
        """Note the call that was made. Gives a hint if it keeps ending the same way."""
        if (made := advice._exchange) is None:
            return []
        succeeded = advice.status == "hasResults"
        if memory.open_calls:
            self.events += [
                Event("followed", call.id, call.variant, call.level, 0, call.tool, succeeded)
                for call in memory.close_calls(advice.tool, made.args)
            ]
        threshold, id_ = _LOOPS[advice.status]
        if (count := memory.count_repeats(advice, made)) < threshold:
            return []
        # That another call is the way out is our guess, so it has to be harmless.
        others = [
            call
            for call in (hint.call for hint in hints if not succeeded)
            if call is not None
            and (call.tool, call.args) != (advice.tool, made.args)
            and self.program.signature(call.tool).effect(call.args, call.fill).harmless
        ]
        way = min(others, key=lambda other: len(other.fill), default=None)
        return builtin(self.program, id_, {"count": count, "tool": way and Target(way.tool)}, way)

    def guide(self, progress: Progress) -> Progress:
        """The progress with this reader's next step, or with the roles to hand over to."""
        if not self.restricted or not progress._ahead:
            return progress
        held = self.program.held_by(self.audience.role or "")
        ahead = tuple(step for step in progress._ahead if held.isdisjoint(step.skip_for))
        if not ahead or not (reason := out_of_reach(self.program, self.audience, ahead[0].hint)):
            return make_progress(progress, ahead)
        self.dropped.append((ahead[0].hint, reason))
        at = progress.workflow, progress.step, progress.position, progress.steps
        return Progress(*at, hand_over=self.able_to(ahead[0]))

    def able_to(self, step: Ahead) -> tuple[str, ...]:
        return tuple(step.hand_over) or tuple(
            role
            for role in self.program.catalog.roles
            if role != self.audience.role
            and not out_of_reach(self.program, Audience(role=role), step.hint)
        )

    def cost(self, part: Hint | Concept | Progress) -> int:
        if not isinstance(part, Hint):
            return self.audience.count_tokens(encode(part).decode())
        hint = self.rename(part)
        call = f" {encode(hint.call).decode()}" if hint.call else ""
        return self.audience.count_tokens(hint.text + call)

    def fit(self, response: list[_Parts], budget: int) -> None:
        """Drop whole hints until the rest fit: the lowest level first, and in it the last.

        A vital hint stays even so, and at most gives up a call that its text can spell out.
        """
        # A constant hint is sent once for all results of a status, so it goes from all or none.
        holders: dict[object, list[tuple[_Parts, Hint | Concept | Progress]]] = {}
        for parts in response:
            for part in filter(None, (*parts.hints, parts.progress, parts.concept)):
                key: object = id(parts), id(part)
                if isinstance(part, Hint) and part._origin.constant:
                    key = parts.advice.status, part.text
                holders.setdefault(key, []).append((parts, part))
        costs = [(self.cost(held[0][1]), held) for held in reversed(holders.values())]
        excess = sum(cost for cost, _ in costs) - budget
        for cost, held in sorted(costs, key=lambda entry: -_dispensability(entry[1][0][1])):
            if excess <= 0:
                break
            excess -= cost
            for parts, part in held:
                if isinstance(part, Hint) and part._origin.vital:
                    short = self.brief(part) if "next" in (part._origin.brief or ()) else part
                    short = min(part, short, key=self.cost)
                    parts.hints = [short if hint is part else hint for hint in parts.hints]
                    excess += self.cost(short)
                elif isinstance(part, Hint):
                    parts.hints = [hint for hint in parts.hints if hint is not part]
                    self.dropped.append((part, f"it does not fit the budget of {budget} tokens"))
                elif isinstance(part, Concept):
                    parts.concept = None
                else:
                    parts.progress = None

    def record(self, response: list[_Parts]) -> None:
        shared = set()
        for parts in response:
            if self.memory is not None and parts.concept and parts.concept.description:
                self.memory.tell(parts.concept)
            step = parts.progress and parts.progress.next
            for hint in (*parts.hints, step) if step else parts.hints:
                if hint._origin.constant:
                    if (parts.advice.status, hint.text) in shared:
                        continue
                    shared.add((parts.advice.status, hint.text))
                self.count("shown", hint)
                if self.memory is not None:
                    self.memory.suggest(hint, parts.advice)
                    if hint is not step and _suppressible(hint, parts.advice):
                        self.memory.tell(hint)

    def count(self, kind: Literal["shown", "suppressed"], hint: Hint) -> None:
        if self.counting:
            tool = hint.call.tool if hint.call else None
            variant, tracked = hint._origin.variant, self.memory is not None and tool is not None
            self.events.append(
                Event(kind, hint.id, variant, hint.level, self.cost(hint), tool, tracked=tracked)
            )

    def rename(self, hint: Hint) -> Hint:
        names, origin, call = self.audience.names, hint._origin, hint.call
        if not names:
            return hint
        if call is not None and origin.target is not None:
            call = Call(names.get(origin.target.tool, origin.target.tool), call.args, call.fill)
        text = spell(origin.pieces, names) if origin.pieces else hint.text
        return with_origin(Hint(hint.id, text, hint.level, call), origin)

    def finish(self, parts: _Parts) -> Advice:
        advice, hints, progress = parts.advice, tuple(parts.hints), parts.progress
        if self.audience.names:
            hints = tuple(map(self.rename, hints))
            if progress is not None and progress._ahead:
                ahead = (replace(step, hint=self.rename(step.hint)) for step in progress._ahead)
                progress = make_progress(progress, tuple(ahead))
        elif (hints, parts.concept, progress) == (advice.hints, advice.concept, advice.progress):
            return advice
        return make_advice(
            advice.tool, advice.status, hints, parts.concept, progress, advice._exchange
        )


def _is_partial(hints: Iterable[Hint]) -> bool:
    return any(hint._origin.vital and hint.id != "base.fence" for hint in hints)


def _suppressible(hint: Hint, advice: Advice) -> bool:
    """Only general advice is. A call that leads out of an empty result or an error never is."""
    return hint.level == "detail" and (hint.call is None or advice.status == "hasResults")


def _dispensability(part: Hint | Concept | Progress) -> float:
    if isinstance(part, Hint):
        if part._origin.vital:
            return -1
        # Among equals a bare text goes first: a call is what the agent cannot work out itself.
        return RANKS[part.level] + (0.25 if part.call is None else 0)
    return RANKS["normal"] + (0.5 if isinstance(part, Concept) else 0)
