"""What a catalog tells agents, as text for a reviewer to read."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from toolhints._catalog.model import STATUSES, Status, as_list
from toolhints._compile.drafts import Draft
from toolhints._compile.templates import Target
from toolhints._compile.values import encode, one_line, show
from toolhints._runtime.advice import Advice, Hint
from toolhints._runtime.audience import Audience, may_use
from toolhints._runtime.descriptions import describe
from toolhints._runtime.facts import Engine, Facts
from toolhints._runtime.lines import PREFIX, advice_lines, spelled_call
from toolhints._runtime.python_rules import run_rule
from toolhints._runtime.tailoring import tailor
from toolhints.testing import _scenes as scenes
from toolhints.testing._cases import Case, advice_for, facts_of, is_past_end
from toolhints.testing._finder import Finder
from toolhints.testing._spelling import spelled_condition, spelled_draft, spelled_template


class Transcript:
    """One tool's snapshot as `text`.

    `unfired` has the id and the condition of each rule that no case fired.
    """

    def __init__(self, engine: Engine, tool: str, given: Sequence[Case] = ()) -> None:
        self.engine, self.program = engine, engine.program
        self.finder = Finder(engine.program, tool)
        self.plan = self.finder.plan
        self._fired: set[tuple[Status, int | str]] = set()
        self._shown: set[tuple[str, str]] = set()
        self._general: set[tuple[str, str]] = set()
        self._drafts = {(draft.id, draft.variant): draft for draft in self._all_drafts()}
        lines = [f"# {tool}", *self._descriptions(), *self._results(given)]
        self.unfired = list(self._unfired())
        lines += _section("Rules that no case fires", [f"  {i}: {why}" for i, why in self.unfired])
        lines += _section("Hints that no case shows", list(self._unshown()))
        self.text = "\n".join(lines) + "\n"

    def _all_drafts(self) -> Iterator[Draft]:
        yield from (draft for stage in self.plan.stages.values() for draft in stage.static)
        yield from (draft for drafts in self.plan.keys.values() for draft in drafts)
        yield from self.plan.generic

    def _results(self, given: Sequence[Case]) -> Iterator[str]:
        finder = self.finder
        for status in STATUSES:
            plain = scenes.plain_case(finder, status)
            yield from ("", f"## {status}", *self._body(self.engine, plain))
            general = {(d.id, d.variant) for d in self.plan.stages[status].static}
            told = advice_for(self.engine, plain).hints
            self._general |= {(h.id, h.text) for h in told if (h.id, h._origin.variant) in general}
            yield from self._invented(scenes.rule_cases(finder, status))
        yield from self._invented(scenes.exception_cases(finder))
        yield from _section("Keys that code asks for", self._invented(scenes.key_cases(finder)))
        yield from _section("Paging", self._invented(scenes.page_cases(finder), only="page."))
        yield from _section("Actions and meaning", self._invented(scenes.meaning_cases(finder)))
        yield from _section("Given cases", [line for case in given for line in self._given(case)])

    def _invented(self, cases: Iterable[Case], only: str = "") -> list[str]:
        """Python rules sit these out: they may look at real things, and these values are not."""
        engine = self.finder.engine
        return [
            line
            for case in cases
            for line in ("", f"### {one_line(case.name)}", *self._body(engine, case, only))
        ]

    def _given(self, case: Case) -> list[str]:
        advice = advice_for(self.engine, case)
        name = ": ".join(filter(None, (advice.status, one_line(case.name))))
        return ["", f"### {name}", *self._body(self.engine, case)]

    def _body(self, engine: Engine, case: Case, only: str = "") -> list[str]:
        advice, facts = advice_for(engine, case), facts_of(engine, case)
        if not is_past_end(advice):
            self._note_fired(facts, advice.status)
        if only:
            hints = tuple(hint for hint in advice.hints if hint.id.startswith(only))
            advice = Advice(advice.tool, advice.status, hints)
        target = self.plan.signature.target(facts.args or {})
        # A hint may be for just the role that is refused this call.
        addressed = {role for hint in advice.hints for role in hint._origin.roles or ()}
        views = {
            role: self._told(tailor(self.program, reader, [advice])[0])
            for role, reader in self._readers(target, addressed).items()
        }
        shown = {
            "context": case.context,
            "args": facts.args and facts.args | dict.fromkeys(facts.hidden, "[secret]"),
            "result": case.result,
            "error": None if case.error is None else facts.scope["error"],
        }
        given = [
            f"  given {name} {show(encode(value).decode(), facts.secrets, 300)}"
            for name, value in shown.items()
            if value not in (None, {})
        ]
        return given + _by_role(views)

    def _note_fired(self, facts: Facts, status: Status) -> None:
        for rule in self.plan.stages[status].rules:
            if rule.test(facts.scope):
                self._fired.add((status, rule.index))
        for function in facts.engine.rules.get(self.plan.tool, {}).get(status, ()):
            if run_rule(function, facts, "normal"):
                self._fired.add((status, function.key))

    def _readers(self, target: Target, also: Collection[str] = ()) -> dict[str, Audience]:
        readers = {r: Audience(role=r, verbosity="detail") for r in self.program.catalog.roles}
        able = {r: a for r, a in readers.items() if r in also or may_use(self.program, a, target)}
        return able or {"": Audience(verbosity="detail")}

    def _told(self, advice: Advice) -> list[str]:
        """What the status has shown already is not repeated."""
        new = [hint for hint in advice.hints if (hint.id, hint.text) not in self._general]
        meaning = Advice(advice.tool, advice.status, (), advice.concept, advice.progress)
        lines = [line for hint in new for line in self._hint(hint)] + advice_lines(meaning, PREFIX)
        return lines or ["nothing more" if advice.hints else "nothing"]

    def _hint(self, hint: Hint) -> Iterator[str]:
        is_marked = hint._origin.vital and hint._origin.variant  # By its author, not built in.
        yield f"{hint.id} ({'partial' if is_marked else hint.level}): {one_line(hint.text)}"
        self._shown.add((hint.id, hint._origin.variant))
        draft = self._drafts.get((hint.id, hint._origin.variant))
        if draft and len(draft.templates) > 1:
            yield from (f"  wording: {spelled_template(text)}" for text in draft.templates)
        if hint.call:
            yield f"  → {spelled_call(hint.call, PREFIX)}"
        elif draft and draft.call:
            yield f"  withheld: {spelled_draft(draft.call)}"

    def _descriptions(self) -> list[str]:
        lines = []
        for case in scenes.state_cases(self.finder):
            facts = facts_of(self.finder.engine, case)
            readers = self._readers(Target(case.tool))
            views = {role: [one_line(describe(facts, reader))] for role, reader in readers.items()}
            if any(text for [text] in views.values()):
                lines += [*(["", f"### {case.name}"] if case.name else []), *_by_role(views)]
        return _section("Description", lines)

    def _unshown(self) -> Iterator[str]:
        """Muted, say, or needing a value that no case could have. They are guarded all the same."""
        for key, draft in self._drafts.items():
            if key not in self._shown and draft not in self.plan.generic:
                yield from (f"  {draft.id}: {spelled_template(text)}" for text in draft.templates)
                yield from [f"    → {spelled_draft(draft.call)}"] if draft.call else ()

    def _unfired(self) -> Iterator[tuple[str, str]]:
        tool = self.plan.tool
        for status in STATUSES:
            for rule in self.plan.stages[status].rules:
                if (status, rule.index) not in self._fired:
                    why = f"{status}, {spelled_condition(rule)}"
                    yield from ((f"{tool}.{key}", why) for key in rule.keys)
            for function in self.engine.rules.get(tool, {}).get(status, ()):
                if (status, function.key) not in self._fired:
                    yield f"{tool}.{function.key}", f"{status}, a Python rule"


def _section(title: str, lines: list[str]) -> list[str]:
    return ["", f"## {title}", *lines] if lines else []


def _by_role(views: Mapping[str, list[str]]) -> list[str]:
    """Roles that are told the same are listed together."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for role, lines in views.items():
        groups.setdefault(tuple(lines), []).append(role)
    if "" in views:
        return [f"  {line}" for line in views[""]]
    return [
        line
        for lines, roles in groups.items()
        for line in (f"  for {', '.join(roles)}:", *(f"    {line}" for line in lines))
    ]


def shared_text(engine: Engine) -> str:
    """The snapshot of what belongs to no single tool."""
    catalog = engine.program.catalog
    lines = ["# The catalog", *_section("Tools", [f"  {tool}" for tool in sorted(catalog.tools)])]
    concepts = [f"  {n}: {c.description} {c.usage or ''}" for n, c in catalog.concepts.items()]
    lines += _section("Concepts", [one_line(line).rstrip() for line in concepts])
    for name, spec in catalog.workflows.items():
        tool = spec.steps[0].call.tool
        [workflow] = (w for w in engine.program.plan(tool).workflows if w.name == name)
        steps = []
        for step in workflow.steps:
            steps += [
                f"  {step.spec.name}: {spelled_template(text)}" for text in step.draft.templates
            ]
            steps += [f"    → {spelled_draft(step.draft.call)}"] if step.draft.call else []
        lines += _section(f"Workflow {name}", steps)
    wording = [
        f"  {key}: {text}" for key, texts in catalog.wording.items() for text in as_list(texts)
    ]
    lines += _section("Wording", [one_line(line).rstrip() for line in wording])
    return "\n".join(lines) + "\n"
