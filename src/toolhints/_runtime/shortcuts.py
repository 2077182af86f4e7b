"""A quicker way to the same advice, for a generated context with nothing else to consider.

It reads the context's attributes in place, so it builds no scope. It applies where every rule is
a conjunction of simple tests and no hint needs more than one value; elsewhere `compose` runs.
"""

from collections.abc import Callable
from typing import Any, Final, NamedTuple, TypeAlias, final

from toolhints._catalog.model import STATUSES, Level, Status
from toolhints._compile.drafts import Draft
from toolhints._compile.plans import Rule
from toolhints._compile.values import show
from toolhints._runtime.advice import Advice, Hint, Origin
from toolhints._runtime.composing import MAX_RECIPES, recipe_for
from toolhints._runtime.facts import Engine, Facts
from toolhints._runtime.rendering import default_level
from toolhints._runtime.typed import Context

_PLAIN_INTEGER: Final = 2**30  # `show` has nothing to do to one below this.


@final
class _Gap(NamedTuple):
    """The one hint of a recipe that shows a value, and the hints around it."""

    attribute: str
    before: str
    after: str
    id: str
    level: Level
    origin: Origin
    earlier: tuple[Hint, ...]
    later: tuple[Hint, ...]
    texts: frozenset[str]


class Shortcut:
    """For one context class and one status. It keeps its answers by the tests that passed."""

    __slots__ = ("answers", "attributes", "facts", "rules", "status", "tests", "tool")

    def __init__(self, engine: Engine, context: type[Context[Any, Any]], status: Status) -> None:
        plan = engine.program.plan(context.__tool__)
        self.facts, self.tool, self.status = Facts(engine, plan, {}), plan.tool, status
        names = zip(context.__struct_encode_fields__, context.__struct_fields__, strict=True)
        derived = {field.name for field in plan.derived}
        self.attributes = {name: attribute for name, attribute in names if name not in derived}
        self.tests: list[tuple[int, str, Callable[[Any], object]]] = []
        self.rules: list[list[tuple[int, bool]]] = []
        self.answers: dict[int, Advice | _Gap | None] = {}
        rules = plan.stages[status].rules
        python_rules = engine.rules.get(plan.tool, {}).get(status)
        if python_rules or plan.page_from or not (plan.plain and all(map(self._add, rules))):
            self.tests, self.answers = [], {0: None}

    def _add(self, rule: Rule) -> bool:
        simple = rule.when.simple if rule.when else ()
        if rule.actions or simple is None or any(t.name not in self.attributes for t in simple):
            return False
        self.rules.append([])
        for test in simple:
            bit = 1 << len(self.tests)
            self.tests.append((bit, self.attributes[test.name], test.holds))
            self.rules[-1].append((bit, test.negated))
        return True

    def advise(self, context: Context[Any, Any]) -> Advice | None:
        """None where the shortcut does not lead."""
        passed = 0
        try:
            for bit, attribute, holds in self.tests:
                if (value := getattr(context, attribute)) is not None and holds(value):
                    passed += bit
            answer = self.answers[passed]
        except TypeError:  # A Struct's constructor accepts values of any type.
            return None
        except KeyError:
            answer = self._learn(passed)
        if type(answer) is not _Gap:
            return answer
        attribute, before, after, id_, level, origin, earlier, later, texts = answer
        value = getattr(context, attribute)
        if type(value) is int and abs(value) < _PLAIN_INTEGER:
            shown: int | str | None = value
        else:
            shown = show(value) if isinstance(value, (str, float)) else None
        if shown is None or (text := f"{before}{shown}{after}") in texts:
            return None
        hint = Hint(id_, text, level)
        hint.__dict__["_origin"] = origin
        return Advice(self.tool, self.status, earlier + (hint,) + later)  # noqa: RUF005

    def _learn(self, passed: int) -> Advice | _Gap | None:
        fired = sum(
            1 << index
            for index, tests in enumerate(self.rules)
            if all(bool(passed & bit) != negated for bit, negated in tests)
        )
        recipe = recipe_for(self.facts, self.status, fired)
        answer = recipe.advice or self._gap(recipe.items)
        if len(self.answers) < MAX_RECIPES:
            self.answers[passed] = answer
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
        text = self.attributes[name], before, template.tail
        hint = draft.id, draft.level or default_level(self.status), Origin(variant=draft.variant)
        return _Gap(*text, *hint, hints[:index], hints[index:], texts)


Shortcuts: TypeAlias = dict[Status, Shortcut]


def find_shortcuts(engine: Engine, context: type[Context[Any, Any]]) -> Shortcuts:
    return {status: Shortcut(engine, context, status) for status in STATUSES}
