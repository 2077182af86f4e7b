"""Context fields: their types, and the order in which `from` fields are computed."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from toolhints._catalog.keywords import context_root
from toolhints._catalog.model import Catalog, Schema
from toolhints._catalog.problems import Place
from toolhints._catalog.schemas import inline
from toolhints._catalog.validators import Validator, validator
from toolhints._compile.drafts import Drafter
from toolhints._compile.expressions import Expression


class ContextField(Struct, frozen=True):
    type: Schema
    validate: Validator


class Derived(Struct, frozen=True):
    """A field that is computed when the caller does not give it."""

    name: str
    expression: Expression
    validate: Validator


def compile_fields(catalog: Catalog) -> dict[str, ContextField]:
    root = context_root(catalog)
    types = {name: inline(schema, root) for name, schema in catalog.context.items()}
    return {name: ContextField(type_, validator(type_)) for name, type_ in types.items()}


def compile_derived(
    fields: Mapping[str, ContextField], drafter: Drafter, at: Place
) -> tuple[Derived, ...]:
    """The `from` fields among `fields`, each after those it reads. `at` is the document."""
    sources: Mapping[str, Any] = drafter.catalog.context
    waiting = {
        name: drafter.expression(sources[name]["from"], at / "context" / name / "from", field.type)
        for name, field in fields.items()
        if "from" in sources[name]
    }
    ordered: list[Derived] = []
    while ready := [name for name, source in waiting.items() if _none_in(source.reads, waiting)]:
        ordered += [Derived(name, waiting.pop(name), fields[name].validate) for name in ready]
    for name in waiting:
        (at / "context" / name / "from").report("this depends on a field computed from itself")
    return tuple(ordered)


def _none_in(names: Iterable[str], waiting: Mapping[str, object]) -> bool:
    return not any(name in waiting for name in names)
