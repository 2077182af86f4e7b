"""A quicker way to the same advice, for a generated context with nothing else to consider.

It reads the context's attributes in place, so it builds no scope. It applies where every rule is
a conjunction of simple tests and no hint needs more than one value; elsewhere `compose` runs.
"""

from collections.abc import Callable
from typing import Any, Final, NamedTuple, TypeAlias

from toolhints._catalog.model import STATUSES, Level, Status
from toolhints._compile.drafts import Draft
from toolhints._compile.values import show
from toolhints._compose.advice import Advice, Hint, Origin
from toolhints._compose.composing import MAX_RECIPES, recipe_for
from toolhints._compose.facts import Engine, Facts
from toolhints._compose.rendering import default_level
from toolhints._compose.typed import Context

_SCALARS: Final = (int, str, float)


class _Gap(NamedTuple):
    """The one hint of a recipe that shows a value: its place, and the hints around it."""

    attribute: str
    before: str
    after: str
    draft: Draft
    level: Level
    earlier: tuple[Hint, ...]
    later: tuple[Hint, ...]
    texts: frozenset[str]


class Shortcut:
    """For one context class and one status. With `tests` None it never applies."""

    __slots__ = ("answers", "attributes", "every", "facts", "status", "tests")

    def __init__(self, engine: Engine, context: type[Context[Any, Any]], status: Status) -> None:
        plan = engine.program.plan(context.__tool__)
        names = zip(context.__struct_encode_fields__, context.__struct_fields__, strict=True)
        derived = {field.name for field in plan.derived}
        self.attributes = given = {name: attr for name, attr in names if name not in derived}
        self.facts, self.status = Facts(engine, plan, {}), status
        self.answers: dict[int, Advice | _Gap | None] = {}
        rules = plan.stages[status].rules
        self.every = (1 << len(rules)) - 1
        self.tests: list[tuple[int, str, Callable[[Any], object], bool]] | None = None
        if not plan.plain or plan.page_from or engine.rules.get(plan.tool, {}).get(status):
            return
        tests = []
        for bit, rule in enumerate(rules):
            simple = rule.when.simple if rule.when else ()
            if rule.actions or simple is None or any(test.name not in given for test in simple):
                return
            tests += [(~(1 << bit), given[t.name], t.holds, t.if_absent) for t in simple]
        self.tests = tests

    def advise(self, context: Context[Any, Any]) -> Advice | None:
        """None where the shortcut does not lead."""
        if self.tests is None:
            return None
        fired = self.every
        try:
            for others, attribute, holds, if_absent in self.tests:
                value = getattr(context, attribute)
                if not (if_absent if value is None else holds(value)):
                    fired &= others
            answer = self.answers[fired]
        except TypeError:  # A Struct's constructor accepts values of any type.
            return None
        except KeyError:
            answer = self._learn(fired)
        if not isinstance(answer, _Gap):
            return answer
        attribute, before, after, draft, level, earlier, later, texts = answer
        value = getattr(context, attribute)
        shown = show(value) if type(value) in _SCALARS else None
        if shown is None or (text := f"{before}{shown}{after}") in texts:
            return None
        hint = Hint(draft.id, text, level)
        hint.__dict__["_origin"] = Origin((text,), None, draft.variant)
        return Advice(self.facts.plan.tool, self.status, (*earlier, hint, *later))

    def _learn(self, fired: int) -> Advice | _Gap | None:
        recipe = recipe_for(self.facts, self.status, fired)
        answer = recipe.advice or self._gap(recipe.items)
        if len(self.answers) < MAX_RECIPES:
            self.answers[fired] = answer
        return answer

    def _gap(self, items: tuple[Hint | Draft, ...]) -> _Gap | None:
        hints = tuple(item for item in items if isinstance(item, Hint))
        texts = frozenset(hint.text for hint in hints)
        drafts = [(index, item) for index, item in enumerate(items) if isinstance(item, Draft)]
        if len(drafts) != 1 or len(texts) < len(hints) or self.facts.engine.program.muted:
            return None
        [(index, draft)] = drafts
        template = draft.templates[0]
        if draft.call or draft.roles is not None or len(template.steps) != 1:
            return None
        [(before, name)] = template.steps
        if not isinstance(name, str) or name not in self.attributes:
            return None
        level, around = draft.level or default_level(self.status), (hints[:index], hints[index:])
        return _Gap(self.attributes[name], before, template.tail, draft, level, *around, texts)


Shortcuts: TypeAlias = dict[Status, Shortcut]


def find_shortcuts(engine: Engine, context: type[Context[Any, Any]]) -> Shortcuts:
    return {status: Shortcut(engine, context, status) for status in STATUSES}
