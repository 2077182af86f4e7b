"""The cases that together show all that a catalog says about one tool."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from toolhints._catalog.model import STATUSES, PagingSpec, Status
from toolhints._catalog.schemas import choices, kinds
from toolhints._compile.expressions import Expression
from toolhints._compile.plans import Step, Workflow
from toolhints._compile.templates import Target
from toolhints._runtime.pages import CursorPage, NumberedPage, OffsetPage, Page
from toolhints.testing._cases import Case
from toolhints.testing._finder import Finder, Wish, argument
from toolhints.testing._spelling import spelled_condition

_SIZE = 10


def _named(name: str, case: Case | None) -> list[Case]:
    return [replace(case, name=name)] if case else []


def _holding(conditions: Iterable[Expression | None]) -> list[str]:
    return [condition.source for condition in conditions if condition]


def _failing(conditions: Iterable[Expression | None]) -> list[str]:
    return [f"not ({condition.source})" if condition else "false" for condition in conditions]


def plain_case(finder: Finder, status: Status) -> Case:
    """A result with only what the static hints need."""
    plan = finder.plan
    drafts = [*plan.stages[status].static, *(plan.generic if status == "error" else ())]
    return finder.find(status, (), finder.showing(drafts)) or Case(plan.tool, status)


def rule_cases(finder: Finder, status: Status) -> Iterator[Case]:
    for rule in finder.plan.stages[status].rules:
        name = f"{', '.join(rule.keys)}: {spelled_condition(rule)}"
        yield from _named(name, finder.firing(rule, status))


def exception_cases(finder: Finder) -> Iterator[Case]:
    for name, implied in finder.engine.program.catalog.errors.items():
        if not implied.keys().isdisjoint(finder.plan.fields):
            module, _, bare = name.rpartition(".")
            error = type(bare, (Exception,), {"__module__": module})()
            yield replace(plain_case(finder, "error"), error=error, name=f"raising {name}")


def key_cases(finder: Finder) -> Iterator[Case]:
    """The keys that only code can ask for."""
    plan = finder.plan
    used = {key for status in STATUSES for rule in plan.stages[status].rules for key in rule.keys}
    for key, drafts in plan.keys.items():
        if key not in used and (case := finder.find("hasResults", (), finder.showing(drafts))):
            yield replace(case, also=[key], name=key)


def meaning_cases(finder: Finder) -> Iterator[Case]:
    """Each action, each concept, and each way on from each workflow step."""
    plan = finder.plan
    for action in plan.spec.actions or [None]:
        acting = [f"{argument(plan.spec.action_arg)} == {action!r}"] if action else []
        label = f"action {action}" if action else "a result"
        steps = list(_workflow_cases(finder, Target(plan.tool, action), acting, label))
        yield from steps or (_named(label, finder.find("hasResults", acting)) if action else ())
    if plan.concept:
        for name in choices(plan.concept.type) or finder.engine.program.catalog.concepts:
            condition = f"({plan.concept.source}) == {name!r}"
            yield from _named(f"concept {name}", finder.find("hasResults", [condition]))


def _workflow_cases(finder: Finder, here: Target, acting: list[str], label: str) -> Iterator[Case]:
    earlier: list[Workflow] = []
    for workflow in finder.plan.workflows:
        at = [i for i, s in enumerate(workflow.steps) if s.targets & {here, Target(here.tool)}]
        if not at:
            continue
        within = [*acting, *_failing(w.when for w in earlier), *_holding([workflow.when])]
        earlier.append(workflow)
        ahead = workflow.steps[at[0] + 1 :]
        for skipped in range(len(ahead) + 1):
            passed, coming = ahead[:skipped], ahead[skipped:]
            conditions = [*within, *_failing(step.when for step in passed)]
            conditions += _holding(step.when for step in coming[:1])
            past = f", past {', '.join(step.spec.name for step in passed)}" if passed else ""
            case = finder.find("hasResults", conditions, _step_wishes(finder, coming))
            yield from _named(f"{label} in {workflow.name}{past}", case)


def _step_wishes(finder: Finder, steps: Sequence[Step]) -> list[Wish]:
    wishes: list[Wish] = [(source, True) for source in _holding(step.when for step in steps)]
    return [*wishes, *finder.showing(step.draft for step in steps)]


def state_cases(finder: Finder) -> Iterator[Case]:
    """A case for each sentence that the tool's description can have."""
    states = finder.plan.states
    for index, state in enumerate(states):
        ruled_out = _failing(earlier.when for earlier in states[:index] if earlier.when)
        wishes = finder.having(name for text in state.templates[:1] for name in text.fields)
        case = finder.find("hasResults", [*ruled_out, *_holding([state.when])], wishes)
        yield from _named(state.when.source if state.when else "otherwise", case)
    if not states:
        yield Case(finder.plan.tool)


def page_cases(finder: Finder) -> Iterator[Case]:
    plan = finder.plan
    if (spec := plan.spec.paging) is None:
        return
    wishes = list(finder.having([spec.count.field] if spec.count else []))
    first = finder.find("hasResults", (), wishes) or Case(plan.tool, "hasResults")
    schema = plan.signature.arguments.get(spec.arg, {})
    for name, position, page in _pages(spec, _kind(spec, kinds(schema)), schema.get("maximum")):
        args = dict(first.args) if isinstance(first.args, dict) else {}
        args |= {} if position is None else {spec.arg: position}
        yield replace(first, args=args, page=page, name=name)
    if plan.page_from:
        sizes = {"returned": 2, "size": 2, "total": 5}
        wishes += [
            (f"({part.source}) == {sizes[name]}" if name in sizes else part.source, True)
            for name, part in plan.page_from.items()
        ]
        yield from _named("a page read from the result", finder.find("hasResults", (), wishes))


def _kind(spec: PagingSpec, allowed: frozenset[str] | None) -> str:
    """Code chooses the kind of page, so without `from` the argument is all there is to go by."""
    if spec.source:
        return spec.source.kind
    name = spec.arg.lower()
    if "string" in (allowed or ()) or "cursor" in name or "token" in name:
        return "cursor"
    return "numbered" if "page" in name and "offset" not in name else "offset"


def _pages(spec: PagingSpec, kind: str, maximum: float | None) -> list[tuple[str, object, Page]]:
    many = _SIZE * (spec.many + 2)
    if kind == "cursor":
        return [
            ("the first page", None, CursorPage(next="<next>", returned=_SIZE)),
            ("the last page", "<cursor>", CursorPage(next=None, returned=5)),
            ("very many pages", None, CursorPage(next="<next>", returned=_SIZE, total=many)),
            ("no advance", "<cursor>", CursorPage(next="<cursor>", returned=0)),
        ]
    numbered = kind == "numbered"
    start = int(numbered) if spec.start is None else spec.start
    stride = 1 if numbered else _SIZE

    def at(name: str, position: int, total: int, size: int = _SIZE) -> tuple[str, object, Page]:
        returned = max(min(size, total - (position - start)), 0)
        page: Page = OffsetPage(offset=position, returned=returned, total=total)
        if numbered:
            page = NumberedPage(number=position, size=size, total=total)
        return name, None if position == start else position, page

    pages = [
        at("the first page", start, 25),
        at("the last page", start + 2 * stride, 25),
        at("past the end", start + 5 * stride, 25),
        at("very many pages", start, many),
        at("no advance", start, 25, 0),
    ]
    ceiling = maximum if spec.max is None else spec.max
    if ceiling is not None and start <= ceiling < 10**9:  # Above that, it is only a type's range.
        pages.append(at("at the ceiling", int(ceiling), (int(ceiling) + 2) * _SIZE))
    return pages
