"""Run the checks on one catalog, and print what they found."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from toolhints import CatalogError, Hints
from toolhints._catalog.documents import read_text, syntax_of
from toolhints._catalog.model import CheckSpec, ToolSpec
from toolhints._catalog.problems import Problem, dotted
from toolhints._compile.loading import examine_text
from toolhints._runtime.facts import Engine
from toolhints_codegen.checking.budget import DEFAULT_BUDGET, check_budget
from toolhints_codegen.checking.calls import check_calls
from toolhints_codegen.checking.drift import check_drift
from toolhints_codegen.checking.findings import DRIFT, Finding, idle_ignores, silences
from toolhints_codegen.checking.harm import check_harm
from toolhints_codegen.checking.logic import check_logic
from toolhints_codegen.checking.mentions import check_mentions
from toolhints_codegen.checking.phrasing import check_phrasing
from toolhints_codegen.checking.shells import check_quoting
from toolhints_codegen.checking.spelling import check_spelling
from toolhints_codegen.generator.names import collisions
from toolhints_codegen.inputs import OpenCatalog, open_catalog


class Report(Struct, frozen=True):
    file: str
    findings: list[Finding]
    silenced: int


def check(name: str, served: Mapping[str, ToolSpec] | None, budget: int | None) -> Report:
    opened, problems = _open_as_it_is(name)
    program, settings = opened.program, opened.catalog.check or CheckSpec()
    found = [_as_finding(problem) for problem in problems]
    found += [*check_mentions(program), *check_phrasing(program)]
    found += check_drift(program.catalog, served) if served is not None else ()
    if not problems:  # The other checks would report the holes that a fault leaves.
        budget = next(n for n in (budget, settings.max_tokens, DEFAULT_BUDGET) if n is not None)
        found += [*check_logic(program), *check_calls(program), *check_budget(program, budget)]
        found += [*check_harm(program), *check_quoting(program), *check_spelling(program.catalog)]
        found += idle_ignores(settings.ignore, found.copy(), DRIFT if served is None else ())
    found = list(dict.fromkeys(found))
    shown = [f for f in found if not any(silences(ignore, f) for ignore in settings.ignore)]
    located = sorted((_located(opened, finding) for finding in shown), key=lambda f: f.line or 0)
    return Report(name, located, len(found) - len(shown))


def _open_as_it_is(name: str) -> tuple[OpenCatalog, Sequence[Problem]]:
    """A catalog that parses can be checked, and its faults are findings like any other."""
    try:
        return open_catalog(name, also=collisions), ()
    except CatalogError as error:
        if not all(problem.path for problem in error.problems):
            raise
        text, syntax = read_text(name), syntax_of(name)
        hints = Hints(Engine(examine_text(text, syntax)[0]))
        return OpenCatalog(name, hints, text, syntax), error.problems


def _as_finding(problem: Problem) -> Finding:
    message, asks, guess = problem.message.partition("; did you mean ")
    fix = f"Did you mean {guess}" if asks else "Correct it; the catalog does not load until then."
    return Finding(
        "invalid", problem.path, message, fix, problem.source, problem.span, line=problem.line
    )


def _located(opened: OpenCatalog, finding: Finding) -> Finding:
    message = finding.message
    if finding.first is not None:
        line = opened.line_of(finding.first)
        message += f" (first on line {line})" if line else f" (first at {dotted(finding.first)})"
    return replace(finding, message=message, line=finding.line or opened.line_of(finding.path))


def for_people(report: Report) -> Iterator[str]:
    for f in report.findings:
        message = f"{f.severity} [{f.code}] {f.message}"
        yield Problem(f.path, message, f.source, f.span, f.line).render(report.file)
        yield f"    {Problem((), f'fix: {f.fix}').render()}"
    yield _summary(report)


def for_github(report: Report) -> Iterator[str]:
    """Workflow commands, which GitHub Actions shows beside the lines of a pull request."""
    for f in report.findings:
        where = {"file": report.file, "line": f.line or 1, "title": f"toolhints {f.code}"}
        properties = ",".join(f"{k}={_escaped(str(v), ':,')}" for k, v in where.items())
        message = f"{dotted(f.path)}: {f.message}\n{f.fix}"
        yield f"::{f.severity} {properties}::{_escaped(message)}"
    yield _summary(report)


def _escaped(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%\r\n{also}" else c for c in text)


def as_data(reports: Sequence[Report]) -> dict[str, Any]:
    findings = [
        {"code": f.code, "severity": f.severity, "file": report.file, "line": f.line}
        | {"path": dotted(f.path), "message": f.message, "fix": f.fix}
        for report in reports
        for f in report.findings
    ]
    return {"version": 1, "findings": findings, "silenced": sum(r.silenced for r in reports)}


def _summary(report: Report) -> str:
    severities = [finding.severity for finding in report.findings]
    counts = [(severities.count(kind), kind) for kind in ("error", "warning")]
    said = ", ".join(f"{n} {kind}{'s' * (n > 1)}" for n, kind in counts if n) or "no findings"
    return f"{report.file}: {said}" + (f" ({report.silenced} silenced)" if report.silenced else "")
