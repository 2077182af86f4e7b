"""Hints for a call that names no real tool, or whose arguments do not fit."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Final

from toolhints._compile.effects import says_it_reads
from toolhints._compile.signatures import Fault, Signature
from toolhints._compile.templates import Target
from toolhints._runtime.advice import Call, Hint
from toolhints._runtime.audience import may_use
from toolhints._runtime.facts import Facts, facts_of
from toolhints._runtime.rendering import builtin
from toolhints.adapter._mending import Mend, mend, mended_call
from toolhints.adapter._readers import Reader
from toolhints.adapter._readings import Reading, reading, reverses

MAX_FAULTS: Final = 5  # A call with more is mended sooner by reading the schema again.
MAX_CHOICES: Final = 4  # A longer list says no more than the list of tools does.

# Only what hosts are known to put in front: `undo.delete` and `users.delete` are not `delete`.
_HOST_PREFIX: Final = re.compile(r"mcp__(?:.+?__)?|functions\.|tools\.|default_api[.:]")


def argument_hints(
    facts: Facts, faults: Iterable[Fault], mended: Mend, call: Call | None
) -> list[Hint]:
    """A hint for each fault. The last one carries the call."""
    signature, renamed = facts.signature, mended.names.values()
    shown = [f for f in faults if f.name and (f.kind != "missing" or f.name not in renamed)]
    hints = []
    for fault in (shown := shown[:MAX_FAULTS]):
        values: dict[str, object] = {"name": fault.name, "fault": fault.detail}
        meant = mended.values.get(fault.name)
        if fault.kind == "unknown":
            values |= {"closest": mended.names.get(fault.name), "known": [*signature.arguments]}
        elif isinstance(meant, str) and "one of" in fault.detail and fault.name not in facts.hidden:
            is_action = fault.name == signature.action_arg
            values["closest"] = Target(signature.tool, meant) if is_action else meant
        hints += builtin(
            facts.engine.program,
            f"base.{fault.kind}Argument",
            values,
            call if fault is shown[-1] else None,
            secrets=facts.secrets,
        )
    return hints


def unknown_tool_hints(facts: Facts, args: Mapping[str, Any], reader: Reader) -> list[Hint]:
    """Lead to the tool that was meant, or else to those that take these arguments."""
    name, program, audience = facts.plan.tool, facts.engine.program, reader.audience
    usable = [tool for tool in reader.tools if may_use(program, audience, Target(tool))]
    meant, renamed = _meant_tool(name, reader)
    values: dict[str, object] = {"name": name}
    if meant is None or meant.name not in usable:
        fitting = (tool for tool in usable if _could_serve(name, args, reader.signature(tool)))
        choices = [audience.names.get(tool, tool) for tool in fitting] if meant is None else []
        values["choices"] = choices if len(choices) <= MAX_CHOICES else None
        return builtin(program, "base.unknownTool", values, secrets=facts.secrets)
    signature = reader.signature(meant.name)
    theirs, mended = facts_of(facts.engine, signature, args), mend(signature, args)
    call = mended_call(theirs, mended, guessed=not meant.certain)
    if call and not may_use(program, audience, signature.target(call.args)):
        call = None
    id_ = "base.renamedTool" if renamed else "base.unknownTool"
    hints = builtin(
        program, id_, values | {"tool": Target(meant.name)}, call, secrets=facts.secrets
    )
    if call is None and meant.certain:
        hints += argument_hints(theirs, signature.faults(args), mended, None)
    return hints


def _meant_tool(name: str, reader: Reader) -> tuple[Reading | None, bool]:
    """The tool that `name` stands for, and whether it is one of that tool's former names.

    Tools that this reader lacks count too: to ask for one is no slip for its neighbour.
    """
    specs, hosted = reader.hints._engine.program.catalog.tools, reader.audience.names
    former = {old: tool for tool, spec in specs.items() for old in spec.former_names}
    spellings = former | {tool: tool for tool in (*specs, *reader.tools)}
    spellings |= {spelled: tool for tool, spelled in hosted.items()}
    found = reading(name, spellings)
    if (prefix := _HOST_PREFIX.match(name)) and not (found and found.certain):
        bare = reading(name[prefix.end() :], spellings)
        # Where the host's own prefix is known, any other one names another server.
        found = bare and Reading(bare.name, bare.certain and spellings[bare.name] not in hosted)
    if found is None:
        return None, False
    tool = spellings[found.name]
    if not found.certain and says_it_reads(name) and _only_writes(reader.signature(tool)):
        return None, False
    return Reading(
        tool, found.certain
    ), found.certain and found.name in former.keys() - reader.tools


def _only_writes(signature: Signature) -> bool:
    effect = signature.effect({}, [str(signature.action_arg)])
    return effect.writes or (effect.destructive and not signature.actions)


def _could_serve(name: str, args: Mapping[str, Any], signature: Signature) -> bool:
    if not (args and args.keys() <= signature.arguments.keys()) or any(signature.faults(args)):
        return False
    effect = signature.effect(args)
    if says_it_reads(name):
        return effect.harmless
    return not (effect.destructive or reverses(name, signature.tool))
