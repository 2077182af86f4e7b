"""Gather what is known about one result into the scope that rules and texts read."""

from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from typing import Any, Final

import msgspec
from msgspec import Struct

from toolhints._catalog.model import Status
from toolhints._catalog.problems import unknown
from toolhints._compile.expressions import Scope
from toolhints._compile.plans import Plan
from toolhints._compile.program import Program
from toolhints._compile.values import (
    ENCODING_ERRORS,
    Secrets,
    mask,
    members_of,
    reveals,
    show,
    to_data,
    whole,
)
from toolhints._compose.typed import Context, Offers, PythonRule, ToolCall

CURRENT_CALL: Final[ContextVar[tuple[str, Mapping[str, object]] | None]] = ContextVar(
    "toolhints.current_call", default=None
)
"""The tool and arguments of the call being answered. Integrations set it around a tool."""


class UsageError(ValueError):
    """Code gave a strict `Hints` a name or a value that its catalog does not allow."""


class Engine(Struct, frozen=True):
    """All that a `Hints` composes with. It is replaced whole, so a result never sees a mix."""

    program: Program
    rules: Mapping[str, Mapping[Status, tuple[PythonRule[Offers], ...]]] = {}
    statuses: Mapping[str, PythonRule[Status | None]] = {}
    strict: bool = False
    shortcuts: dict[type, Any] = {}

    def changed(self, **changes: object) -> "Engine":
        return msgspec.structs.replace(self, shortcuts={}, **changes)

    def misuse(self, message: str, secrets: Secrets = ()) -> None:
        """Report a fault in the calling code, which a hint must never turn into a failed call."""
        message = show(message, secrets, 1_000) or ""
        if self.strict:
            raise UsageError(message)
        warn(message)


class Facts(Struct):
    """One result. `args` lack the `hidden` arguments, whose values are the `secrets`."""

    engine: Engine
    plan: Plan
    scope: Scope
    args: dict[str, Any] | None = None
    hidden: tuple[str, ...] = ()
    secrets: Secrets = ()

    def misuse(self, message: str) -> None:
        self.engine.misuse(f"{self.plan.tool}: {message}", self.secrets)

    def including(self, values: Scope) -> "Facts":
        return msgspec.structs.replace(self, scope=self.scope | values)


def warn(message: str) -> None:
    import logging  # A quarter of the import time, and needed only when something is wrong.

    logging.getLogger("toolhints").warning("%s", message)


def typed_facts(engine: Engine, context: Context[Any, Any], call: ToolCall | None) -> Facts:
    """The facts from a context whose types a type checker has vouched for."""
    try:
        scope = msgspec.to_builtins(context)
    except ENCODING_ERRORS:
        scope = members_of(context)
    facts = Facts(engine, engine.program.plan(context.__tool__), scope)
    if call is not None:
        add_arguments(facts, call)
    return facts


def gather(engine: Engine, tool: str, context: object, args: object) -> Facts:
    """The facts from a context and arguments that nothing has checked."""
    catalog = engine.program.catalog
    facts = Facts(engine, engine.program.plan(tool), {})
    if tool not in catalog.tools:
        engine.misuse(unknown("tool", tool, catalog.tools))
    add_arguments(facts, args)
    for name, value in (_members(facts, "context", context or {}) or {}).items():
        if name not in catalog.context:
            facts.misuse(unknown("field", str(name), facts.plan.fields))
        elif name in facts.plan.fields and value is not None:
            if fault := facts.plan.fields[name].validate(value):
                facts.misuse(f"the field {name!r} {fault}")
            else:
                facts.scope[name] = whole(value)
    return facts


def add_arguments(facts: Facts, given: object) -> None:
    """With none given, those of the current call, if that is a call to this tool."""
    if given is None:
        tool, given = CURRENT_CALL.get() or (None, None)
        if tool != facts.plan.tool:
            return
    if (args := _members(facts, "arguments", given)) is None:
        return
    signature = facts.plan.signature
    if signature.has_secrets:
        facts.secrets = signature.secrets_of(args)
        facts.hidden = tuple(
            name
            for name, value in args.items()
            if value is not None and (signature.is_secret(name) or reveals(value, facts.secrets))
        )
        args = {name: value for name, value in args.items() if name not in facts.hidden}
    facts.args = facts.scope["args"] = args


def _members(facts: Facts, what: str, value: object) -> dict[str, Any] | None:
    if isinstance(value, (Struct, dict, Mapping)):
        return members_of(value)
    if isinstance(data := to_data(value), dict):  # A dataclass or a pydantic model.
        return data
    facts.misuse(f"the {what} must be a mapping, not a {type(value).__name__}")
    return None


def with_result(facts: Facts, result: object) -> Facts:
    """Rules read a result that is JSON text as the data it holds."""
    if "result" not in facts.plan.reads:
        return facts
    if isinstance(result, str) and result.lstrip().startswith(("{", "[")):
        import json  # Unlike msgspec, it reads the NaN that Python tools write.

        try:
            return facts.including({"result": json.loads(result)})
        except (ValueError, RecursionError):
            pass
    return facts.including({"result": to_data(result)})


def with_error(facts: Facts, error: BaseException | str) -> Facts:
    """The error's text, and the context that its class implies where the caller gave none."""
    implied: Scope = {}
    if isinstance(error, BaseException):
        for name in class_names(error):
            implied |= facts.engine.program.catalog.errors.get(name, {})
    absent = {k: v for k, v in implied.items() if k in facts.plan.fields and k not in facts.scope}
    return facts.including(absent | {"error": error_text(error, facts.secrets)})


def class_names(error: BaseException) -> Iterator[str]:
    """The names under which a catalog's `errors` may know an exception, the most general first."""
    for cls in reversed(type(error).__mro__):
        yield cls.__name__
        yield f"{cls.__module__}.{cls.__qualname__}"


def error_text(error: BaseException | str, secrets: Secrets) -> str:
    try:
        text = str(error) or ("error" if isinstance(error, str) else type(error).__name__)
    except Exception:
        text = type(error).__name__
    return mask(text, secrets).encode(errors="replace").decode()


def with_derived(facts: Facts) -> Facts:
    if not facts.plan.derived:
        return facts
    facts = facts.including({})
    for field in facts.plan.derived:
        if facts.scope.get(field.name) is None:
            value = field.expression.evaluate(facts.scope)
            if value is not None and field.validate(value) is None:
                facts.scope[field.name] = whole(value)
    return facts
