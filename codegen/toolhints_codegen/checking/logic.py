"""Find the parts of a catalog that do nothing, or do it twice."""

import ast
from collections.abc import Iterator
from itertools import product

from msgspec import to_builtins

from toolhints._catalog.model import STATUSES, Catalog, Status, as_list
from toolhints._catalog.problems import Path, Place
from toolhints._compile.plans import Plan
from toolhints._compile.program import Program
from toolhints._compile.templates import Target, Template, compile_text
from toolhints._runtime.audience import Audience, may_use
from toolhints.testing._proofs import never_fires
from toolhints.testing._solver import parse
from toolhints.testing._spelling import spelled_condition, spelled_target
from toolhints_codegen.checking.findings import Finding
from toolhints_codegen.checking.sites import Site, hint_lists, listed, sites

_READ_BY_THE_RUNTIME = {"errorType"}  # It is a failure's `code`.


def check_logic(program: Program) -> Iterator[Finding]:
    for tool in program.catalog.tools:
        plan = program.plan(tool)
        yield from _dead_rules(plan)
        yield from _duplicate_rules(plan)
        yield from _unused_keys(plan)
    yield from _unused_fields(program)
    yield from _dead_texts(program)
    yield from _duplicate_hints(program.catalog)
    yield from _unreachable_steps(program)


def _dead_rules(plan: Plan) -> Iterator[Finding]:
    for index, spec in enumerate(plan.spec.rules):
        path = ("tools", plan.tool, "rules", index)
        if not (spec.status and spec.use):
            yield Finding("dead-rule", path, "it has no status or no key", "Give it both.")
    for status in STATUSES:
        for rule in plan.stages[status].rules:
            if never_fires(plan, rule, status):
                yield Finding(
                    "dead-rule",
                    ("tools", plan.tool, "rules", rule.index, "when"),
                    f"no {status} result can meet `{spelled_condition(rule)}`",
                    "Correct the condition or the status, or remove the rule.",
                )


def _duplicate_rules(plan: Plan) -> Iterator[Finding]:
    seen: dict[object, int] = {}
    for status in STATUSES:
        for rule in plan.stages[status].rules:
            when = rule.when and ast.dump(parse(rule.when.source))
            for key in rule.keys:
                first = seen.setdefault((status, key, frozenset(rule.actions), when), rule.index)
                if first != rule.index:
                    at = ("tools", plan.tool, "rules")
                    message = f"another rule gives {key!r} under the same condition"
                    fix = "Remove one of them."
                    yield Finding(
                        "duplicate-rule", (*at, rule.index), message, fix, first=(*at, first)
                    )


def _unused_keys(plan: Plan) -> Iterator[Finding]:
    used = {key for rule in plan.spec.rules for key in as_list(rule.use)}
    for key, specs in plan.spec.hints.dynamic.items():
        if key not in used and not any(site.hint.manual for site in listed(specs, ())):
            yield Finding(
                "unused-key",
                ("tools", plan.tool, "hints", "dynamic", key),
                f"no rule uses {key!r}",
                "Add a rule, or `manual: true` to its hint if code asks for it.",
            )


def _templates(catalog: Catalog, text: str | list[str]) -> tuple[Template, ...]:
    return compile_text(text, None, catalog.tools, Place([]))


def _unused_fields(program: Program) -> Iterator[Finding]:
    catalog = program.catalog
    used = set(_READ_BY_THE_RUNTIME)
    for tool, spec in catalog.tools.items():
        used |= program.plan(tool).reads
        used |= {spec.paging.count.field} if spec.paging and spec.paging.count else set()
    for site in sites(catalog):
        if site.path[0] != "wording":
            used.update(name for t in _templates(catalog, site.hint.text) for name in t.fields)
    for name, schema in catalog.context.items():
        if name not in used and schema.get("x-manual") is not True:
            yield Finding(
                "unused-field",
                ("context", name),
                f"no rule, text or call reads {name!r}",
                "Remove it, or add `x-manual: true` to it if a Python rule reads it.",
            )


def _dead_texts(program: Program) -> Iterator[Finding]:
    catalog = program.catalog
    for site in sites(catalog):
        earlier: list[set[str]] = []
        for path, text in site.texts():
            for template in _templates(catalog, text):
                if any(fields <= set(template.fields) for fields in earlier):
                    message = "an earlier alternative always wins over this one"
                    yield Finding("dead-text", path, message, "Put the one with more values first.")
                earlier.append(set(template.fields))
        if site.hint.roles is not None and not _able_roles(program, site, site.hint.roles):
            yield Finding(
                "dead-text",
                (*site.path, "roles"),
                "none of these roles may use the tools that this hint is about",
                "Change its roles, or those of the tools.",
            )


def _able_roles(program: Program, site: Site, roles: list[str]) -> list[str]:
    templates = _templates(program.catalog, site.hint.text)
    targets = list(templates[-1].targets) if templates else []
    if call := site.hint.call:
        chosen = program.signature(call.tool).target(call.args).action
        targets.append(Target(call.tool, call.action or chosen))
    return [r for r in roles if all(may_use(program, Audience(role=r), t) for t in targets)]


def _unreachable_steps(program: Program) -> Iterator[Finding]:
    catalog = program.catalog
    for site in sites(catalog) if catalog.roles else ():
        if site.path[0] != "workflows":
            continue
        step = catalog.workflows[str(site.path[1])].steps[int(site.path[3])]
        able = _able_roles(program, site, list(catalog.roles))
        if not any(program.held_by(role).isdisjoint(step.skip_for) for role in able):
            target = spelled_target(Target(step.call.tool, step.call.action))
            why = f"every role that may use {target} skips it" if able else "none may use its tools"
            yield Finding(
                "unreachable-step",
                site.path,
                f"no role can take the step {step.name!r}: {why}",
                "Give a role the tool or the action, or change `skipFor`.",
            )


def _duplicate_hints(catalog: Catalog) -> Iterator[Finding]:
    """Twins in one list, or in lists that always go out together."""
    together = list(hint_lists(catalog))
    for (name, tool), status in product(catalog.tools.items(), STATUSES):
        at: Path = ("tools", name, "hints")
        static = [
            *_base(catalog, tool.group, status),
            *listed(tool.hints.of(status), (*at, status)),
        ]
        keys = {k: None for r in tool.rules if status in as_list(r.status) for k in as_list(r.use)}
        together.append(static)
        for key in keys:
            # Another status, or code, may ask for the key where the static hint is not given.
            elsewhere = (r for r in tool.rules if as_list(r.status) != [status])
            if not any(key in as_list(rule.use) for rule in elsewhere):
                together.append(static + listed(tool.hints.dynamic[key], (*at, "dynamic", key)))
    for hints in together:
        seen: dict[str, Path] = {}
        for site in hints:
            hint = site.hint
            wording = [" ".join(text.lower().split()).rstrip(".") for text in as_list(hint.text)]
            first = seen.setdefault(repr((wording, to_builtins(hint.call), hint.roles)), site.path)
            if first != site.path and any(wording):
                message, fix = "the same result gets this hint twice", "Remove one of them."
                yield Finding("duplicate-hint", site.path, message, fix, first=first)


def _base(catalog: Catalog, group: str | None, status: Status) -> list[Site]:
    if group is not None and (hints := catalog.groups[group].base_hints):
        return listed(hints.of(status), ("groups", group, "baseHints", status))
    return listed(catalog.base_hints.of(status), ("baseHints", status))
