"""What arguments a tool takes."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from toolhints._catalog.model import ActionSpec, Schema, ToolSpec
from toolhints._catalog.schemas import (
    BRANCHES,
    holds_secret,
    inline,
    is_closed,
    properties,
    secrets_in,
)
from toolhints._catalog.validators import validator
from toolhints._compile.effects import Effect, effect_of
from toolhints._compile.templates import Target
from toolhints._compile.values import Secrets, spellings


class Fault(NamedTuple):
    """Why a call does not fit its tool."""

    kind: Literal["unknown", "missing", "invalid"]
    name: str
    detail: str

    def __str__(self) -> str:
        return f"the argument {self.name!r} {self.detail}" if self.name else f"it {self.detail}"


class Signature:
    """A tool's arguments, from its `inputSchema`, its `schema` and its `actions`."""

    def __init__(self, tool: str, spec: ToolSpec) -> None:
        source = spec.input_schema or {}
        schema = inline(source, source)
        described = {name: {"description": text} for name, text in spec.schema.items()}
        self.tool = tool
        self.arguments: dict[str, Schema] = described | properties(schema)
        self.required: tuple[str, ...] = tuple(schema.get("required", ()))
        self.closed = is_closed(schema | {"properties": self.arguments})
        for name in self.required:
            self.arguments.setdefault(name, {})
        self.actions = spec.actions
        self.action_arg = spec.action_arg if spec.actions else None
        if self.action_arg is not None:
            declared = self.arguments.get(self.action_arg, {})
            self.arguments[self.action_arg] = {"type": "string", "enum": [*spec.actions]} | declared
        self.annotations = spec.annotations
        self._effects = {None: effect_of(tool, spec.annotations)} | {
            name: effect_of(tool, spec.annotations, name, action.annotations)
            for name, action in spec.actions.items()
        }
        self.secrets = frozenset(name for name, s in self.arguments.items() if holds_secret(s))
        self.type: Schema = {
            "type": "object",
            "properties": self.arguments,
            "additionalProperties": not self.closed,
        }
        self._validators = {name: validator(member) for name, member in self.arguments.items()}
        others = schema.get("additionalProperties")
        self._other: Schema = others if isinstance(others, dict) else {}
        self._others_are_secret = holds_secret(self._other)
        self._validate_other = validator(self._other)
        whole: Schema = {key: schema[key] for key in BRANCHES if key in schema}
        self._validate_whole = validator(whole) if whole else None

    def takes(self, name: str) -> bool:
        return name in self.arguments or not self.closed

    @property
    def has_secrets(self) -> bool:
        return bool(self.secrets) or self._others_are_secret

    def is_secret(self, name: str) -> bool:
        if self._others_are_secret and name not in self.arguments:
            return True
        return name in self.secrets

    def target(self, args: Mapping[str, object]) -> Target:
        if self.action_arg is None:
            return Target(self.tool)
        action = args.get(self.action_arg) or self.arguments[self.action_arg].get("default")
        declared = isinstance(action, str) and action in self.actions
        return Target(self.tool, str(action) if declared else None)

    def action(self, args: Mapping[str, object]) -> ActionSpec | None:
        return self.actions.get(self.target(args).action or "") if self.actions else None

    def effect(self, args: Mapping[str, object]) -> Effect:
        """What a call may do. With no action chosen, that is what any action may do."""
        action = self.target(args).action
        if action is not None or not self.actions:
            return self._effects[action]
        each = [self._effects[name] for name in self.actions]
        return Effect(
            harmless=all(effect.harmless for effect in each),
            writes=all(effect.writes for effect in each),
            destructive=any(effect.destructive for effect in each),
            idempotent=all(effect.repeatable for effect in each),
        )

    def requires(self, args: Mapping[str, object]) -> tuple[str, ...]:
        """The arguments that the tool, and the action that `args` choose, cannot do without."""
        action = self.action(args)
        return (*self.required, *action.required) if action else self.required

    def rejects(self, name: str, value: object) -> str | None:
        fault = self._validators.get(name, self._validate_other)(value)
        if fault and name == self.action_arg and any(a.roles for a in self.actions.values()):
            return "must be one of this tool's actions"  # A list could hold some the reader lacks.
        return fault

    def faults(self, args: Mapping[str, object], pending: Collection[str] = ()) -> Iterator[Fault]:
        """What is wrong with `args`, given that the `pending` arguments will be supplied."""
        for name in (*args, *pending):
            if not self.takes(name):
                yield Fault("unknown", name, "does not exist")
            elif name in args and (detail := self.rejects(name, args[name])):
                yield Fault("invalid", name, detail)
        for name in self.requires(args):
            if name not in args and name not in pending:
                yield Fault("missing", name, "is required")
        if self._validate_whole and not pending and (detail := self._validate_whole(args)):
            yield Fault("invalid", "", detail)

    def secrets_of(self, args: Mapping[str, object]) -> Secrets:
        found = {
            spelling
            for name in filter(self.is_secret, args)
            for secret in secrets_in(args[name], self.arguments.get(name, self._other))
            for spelling in spellings(secret)
        }
        return tuple(sorted(found))
