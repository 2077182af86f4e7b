"""A tool's description and definition, for the current state and reader."""

from typing import Any

from toolhints._catalog.model import Schema
from toolhints._compile.templates import Target, fill_first, spell
from toolhints._compile.values import to_data
from toolhints._runtime.audience import Audience, may_use
from toolhints._runtime.facts import Facts, with_derived
from toolhints._runtime.semantics import holds


def describe(facts: Facts, audience: Audience) -> str:
    """The category, the description, the state and the actions that this reader may use."""
    spec, program = facts.plan.spec, facts.engine.program
    sentences = [spec.category and f"[{spec.category}]", spec.description]
    sentences.append(_state(with_derived(facts), audience))
    actions = [
        f"{name} ({text.rstrip('.')})" if (text := spec.actions[name].description) else name
        for name in _actions(facts, audience)
    ]
    if actions:
        # The list is the catalog's own text, so it is not cut as a value would be.
        slot = Target("actions")
        pieces = fill_first(program.wording["description.actions"], {"actions": slot}) or ()
        listed = tuple(", ".join(actions) if piece is slot else piece for piece in pieces)
        sentences.append(spell(listed, audience.names))
    return " ".join(sentence.strip() for sentence in sentences if sentence)


def define(facts: Facts, audience: Audience) -> dict[str, Any]:
    plan = facts.plan
    schema: Schema = {"type": "object", "properties": {}} | to_data(plan.spec.input_schema or {})
    for name, text in plan.spec.schema.items():
        schema["properties"].setdefault(name, {"description": text})
    if (arg := plan.signature.action_arg) is not None:
        offered = {"enum": _actions(facts, audience)}
        schema["properties"][arg] = to_data(plan.signature.arguments[arg]) | offered
    return {
        "name": audience.names.get(plan.tool, plan.tool),
        "description": describe(facts, audience),
        "inputSchema": schema,
        "annotations": to_data(plan.spec.annotations),
    }


def _actions(facts: Facts, audience: Audience) -> list[str]:
    program, plan = facts.engine.program, facts.plan
    return [
        name for name in plan.spec.actions if may_use(program, audience, Target(plan.tool, name))
    ]


def _state(facts: Facts, audience: Audience) -> str | None:
    for state in facts.plan.states:
        if holds(state.when, facts) and (pieces := fill_first(state.templates, facts.scope)):
            targets = (piece for piece in pieces if isinstance(piece, Target))
            if all(may_use(facts.engine.program, audience, target) for target in targets):
                return spell(pieces, audience.names)
    return None
