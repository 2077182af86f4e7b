"""Hints for a call that names no real tool, or whose arguments do not fit."""

from collections.abc import Iterable, Mapping
from typing import Any, Final

from toolhints._catalog.problems import closest
from toolhints._catalog.schemas import choices
from toolhints._compile.program import Program
from toolhints._compile.signatures import Fault, Signature
from toolhints._compile.templates import Target
from toolhints._compose.advice import Call, Hint
from toolhints._compose.calls import checked
from toolhints._compose.facts import Facts, gather
from toolhints._compose.rendering import builtin
from toolhints._tailor.audience import may_use
from toolhints.integrations._readers import Reader

MAX_FAULTS: Final = 5  # A call with more is mended sooner by reading the schema again.


def argument_hints(
    facts: Facts,
    signature: Signature,
    args: Mapping[str, Any],
    faults: Iterable[Fault],
    *,
    mend: bool = True,
) -> list[Hint]:
    """A hint for each fault. With `mend`, the last one carries the call as it was likely meant."""
    named = [fault for fault in faults if fault.name]
    meant = {_meant_name(signature, args, f.name) for f in named if f.kind == "unknown"}
    shown = [f for f in named if f.kind != "missing" or f.name not in meant][:MAX_FAULTS]
    call = mended(facts, signature, args) if mend and shown else None
    hints = []
    for fault in shown:
        values: dict[str, object] = {"name": fault.name, "fault": fault.detail}
        if fault.kind == "unknown":
            values["closest"] = _meant_name(signature, args, fault.name)
            values["known"] = [*signature.arguments]
        elif fault.kind == "invalid":
            values["closest"] = value = _meant_value(signature, fault.name, args[fault.name])
            if value and fault.name == signature.action_arg:
                values["closest"] = Target(signature.tool, value)
        hints += builtin(
            facts.engine.program,
            f"base.{fault.kind}Argument",
            values,
            call if fault is shown[-1] else None,
            secrets=facts.secrets,
        )
    return hints


def mended(facts: Facts, signature: Signature, args: Mapping[str, Any]) -> Call | None:
    """The call with slips corrected, strangers left out, and what is still wrong under `fill`."""
    kept, fill = {}, []
    for given, value in args.items():
        name = given if signature.takes(given) else _meant_name(signature, args, given)
        if name is None:
            continue
        if not signature.rejects(name, value):
            kept[name] = value
        elif meant := _meant_value(signature, name, value):
            kept[name] = meant
        elif value is not None:
            fill.append(name)
    fill += [name for name in signature.requires(kept) if name not in kept]
    # A value may turn out to be a secret only now that its name is right.
    if facts.plan.signature.has_secrets:
        facts = gather(facts.engine, facts.plan.tool, None, kept)
    call = checked(facts, facts.plan.tool, kept, fill)
    return call if isinstance(call, Call) else None


def _meant_name(signature: Signature, args: Mapping[str, Any], name: str) -> str | None:
    return closest(name, (known for known in signature.arguments if known not in args))


def _meant_value(signature: Signature, name: str, value: object) -> str | None:
    if not isinstance(value, str) or signature.is_secret(name):
        return None
    allowed = choices(signature.arguments.get(name, {})) or ()
    return closest(value, (choice for choice in allowed if isinstance(choice, str)))


def unknown_tool_hints(name: str, args: Mapping[str, Any], reader: Reader) -> list[Hint]:
    """Lead to the tool that had this name, or else the closest one that the reader may use."""
    engine = reader.hints._engine
    program = engine.program
    tool, renamed = _meant_tool(program, name, reader)
    call = None
    if tool in program.catalog.tools:
        call = mended(gather(engine, tool, None, args), program.signature(tool), args)
        if call and not may_use(
            program, reader.audience, program.signature(tool).target(call.args)
        ):
            call = None
    id_ = "base.renamedTool" if renamed else "base.unknownTool"
    return builtin(program, id_, {"name": name, "tool": tool and Target(tool)}, call)


def _meant_tool(program: Program, name: str, reader: Reader) -> tuple[str | None, bool]:
    """The tool that `name` stands for, and whether it is one of that tool's former names."""
    usable = [tool for tool in reader.tools if may_use(program, reader.audience, Target(tool))]
    specs = program.catalog.tools
    former = {old: tool for tool in usable if tool in specs for old in specs[tool].former_names}
    if name in former:
        return former[name], True
    spellings = {tool: tool for tool in usable}
    spellings |= {reader.audience.names.get(tool, tool): tool for tool in usable}
    # A real tool that this reader lacks is no slip, and its neighbour may do the opposite.
    if name not in spellings and (name in specs or name in reader.audience.names.values()):
        return None, False
    spellings = former | spellings
    return spellings.get(closest(name, spellings) or ""), False
