"""Compose the advice for one result."""

from collections.abc import Iterable, Sequence, Sized
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from toolhints._catalog.model import STATUSES, Status
from toolhints._catalog.problems import unknown
from toolhints._compile.drafts import Draft
from toolhints._compile.plans import Stage
from toolhints._runtime.advice import Advice, Hint, distinct, make_advice
from toolhints._runtime.facts import Facts, with_derived, with_error, with_result
from toolhints._runtime.locating import locate, page_in_result
from toolhints._runtime.pages import Page
from toolhints._runtime.paging import paging_hints
from toolhints._runtime.python_rules import decided_status, run_rule
from toolhints._runtime.remedies import narrowing, unsure_notice
from toolhints._runtime.rendering import default_level, keyed, offered, render, render_all
from toolhints._runtime.semantics import concept_of, progress_of
from toolhints._runtime.sizes import LARGE, measure, size_notice
from toolhints._runtime.typed import Next, several

MAX_RECIPES: Final = 256  # A tool with n rules has 2**n recipes; real results reach a handful.


class Additions(Struct, frozen=True):
    """What the caller adds to the catalog's own hints."""

    also: Iterable[str] = ()
    next: Iterable[Next] = ()
    page: Page | None = None
    extra: Iterable[str] = ()


NOTHING: Final = Additions()


class Recipe(Struct, frozen=True):
    """The hints for one set of fired rules. The constant ones are rendered already.

    `advice` is the whole answer when all of them are.
    """

    items: tuple[Hint | Draft, ...]
    advice: Advice | None


def compose(
    facts: Facts, status: Status, additions: Additions = NOTHING, notices: Sequence[Hint] = ()
) -> Advice:
    """`notices` are built-in hints about the call as a whole, which go after the paging hints."""
    plan = facts.plan
    facts = with_derived(facts)
    page = additions.page
    if page is None and plan.page_from and status != "error":
        page = page_in_result(facts)
    position = None if page is None or status == "error" else locate(page, facts)
    paging = paging_hints(position, facts) if position else []
    if position and position.valid:
        return make_advice(plan.tool, "empty", tuple(paging), None, None, facts.exchange)

    level, recipe = default_level(status), _recipe(facts, status)
    rules = facts.engine.rules.get(plan.tool, {}).get(status, ())
    plain = plan.plain and additions is NOTHING and not (rules or paging or notices)
    if plain and recipe.advice is not None:
        if facts.args is None:
            return recipe.advice
        return make_advice(plan.tool, status, recipe.advice.hints, None, None, facts.exchange)

    hints = [
        hint
        for item in recipe.items
        if (hint := item if isinstance(item, Hint) else render(item, facts, level))
    ]
    for rule in rules:
        hints += run_rule(rule, facts, level)
    if status == "empty" and position and position.is_one_of_several:
        hints = [
            hint for hint in hints if hint._origin.vital
        ]  # It is no sign that nothing matches.
    for key in several(additions.also or ()):
        hints += keyed(key, facts, level)
    for call in several(additions.next or ()):
        hints += offered(call, "code.next", facts, level)
    hints += paging
    hints += notices
    for text in several(additions.extra or ()):
        hints += offered(text, "code.extra", facts, level)
    found = status == "hasResults" and not plan.plain
    concept, progress = (concept_of(facts), progress_of(facts)) if found else (None, None)
    return make_advice(
        plan.tool, status, _finish(hints, facts, status), concept, progress, facts.exchange
    )


def _recipe(facts: Facts, status: Status) -> Recipe:
    stage, scope, fired = facts.plan.stages[status], facts.scope, 0
    for bit, test in stage.tests:
        if test(scope):
            fired |= bit
    return recipe_for(facts, status, fired)


def recipe_for(facts: Facts, status: Status, fired: int) -> Recipe:
    """`fired` has a bit for each rule of the status."""
    stage = facts.plan.stages[status]
    recipe: Recipe | None = stage.recipes.get(fired)
    if recipe is None:
        recipe = _write_recipe(stage, fired, facts, status)
        if len(stage.recipes) < MAX_RECIPES:
            stage.recipes[fired] = recipe
    return recipe


def _write_recipe(stage: Stage, fired: int, facts: Facts, status: Status) -> Recipe:
    drafts = list(stage.static)
    for bit, rule in enumerate(stage.rules):
        if fired >> bit & 1:
            drafts += [draft for key in rule.keys for draft in facts.plan.keys[key]]
    nobody = Facts(facts.engine, facts.plan, {})  # A recipe outlives this result and its secrets.
    level = default_level(status)
    items = tuple((draft.constant and render(draft, nobody, level)) or draft for draft in drafts)
    hints = [item for item in items if isinstance(item, Hint)]
    generic = facts.plan.generic if status == "error" and not hints else ()
    if len(hints) < len(items) or not all(draft.constant for draft in generic):
        return Recipe(items, None)
    return Recipe(items, Advice(facts.plan.tool, status, _finish(hints, nobody, status)))


def _finish(hints: list[Hint], facts: Facts, status: Status) -> tuple[Hint, ...]:
    if status == "error" and not hints:
        hints = render_all(facts.plan.generic, facts, "essential")
    if muted := facts.engine.program.muted:
        hints = [
            hint
            for hint in hints
            if hint.level == "essential"
            or muted.isdisjoint(((hint.id, None), (hint.id, hint._origin.variant)))
        ]
    return tuple(distinct(hints))


def compose_outcome(
    facts: Facts,
    status: Status | None,
    result: object,
    error: BaseException | str | None,
    additions: Additions = NOTHING,
) -> Advice:
    """Compose for a result or an error. With `status` None, they and the catalog decide it."""
    if status is not None and status not in STATUSES:
        facts.misuse(unknown("status", str(status), STATUSES))
        return Advice(facts.plan.tool, "hasResults")
    facts, status = observed(facts, status, result, error)
    notices: Sequence[Hint] = ()
    if status == "hasResults" and result is not None:
        facts, _, notices = measured(facts, result)
    elif status == "error" and "error" in facts.scope:
        notices = unsure_notice(with_derived(facts))
    return compose(facts, status, additions, notices)


def measured(facts: Facts, data: object) -> tuple[Facts, int, Sequence[Hint]]:
    """The facts with the data's checksum, its estimated tokens, and the notice if they are many."""
    tokens, checksum = measure(data)
    notices = size_notice(facts.engine.program, tokens, narrowing(facts)) if tokens > LARGE else ()
    return replace(facts, checksum=checksum), tokens, notices


def observed(
    facts: Facts, status: Status | None, result: object, error: BaseException | str | None
) -> tuple[Facts, Status]:
    """The facts with the result and the error among them, and the status."""
    if result is not None:
        facts = with_result(facts, result)
    if status is None and error is None:
        status = decided_status(facts)
    test = facts.plan.status_from.get("error") if status in (None, "error") else None
    if error is None and test and (found := test.evaluate(facts.scope)):
        status, error = "error", found if isinstance(found, str) else None
    if error is not None:
        facts, status = with_error(facts, error), status or "error"
    empty_json = isinstance(result, str) and len(result) < 16 and result.strip() in ("[]", "{}")
    return facts, status or status_of(facts, () if empty_json else result)


def status_of(facts: Facts, data: object) -> Status:
    """Whether a call that did not fail found anything. Zero and false are findings."""
    if test := facts.plan.status_from.get("empty"):
        return "empty" if test.evaluate(facts.scope) else "hasResults"
    if data is not None and not (isinstance(data, Sized) and not len(data)):
        return "hasResults"
    if not facts.signature.effect(facts.args or {}).writes:
        return "empty"
    # A write has worked and has nothing to show, unless its author expects an empty list of it.
    expected = facts.plan.spec.hints.empty or facts.plan.stages["empty"].rules
    return "empty" if expected and isinstance(data, (list, tuple)) else "hasResults"
