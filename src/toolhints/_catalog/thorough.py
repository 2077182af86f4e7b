"""Hand what our own validators cannot judge to `jsonschema`, where that is installed."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any, Final, TypeAlias

from toolhints._catalog.model import Schema

Judge: TypeAlias = Callable[[Mapping[str, Any]], list[tuple[str, str]]]
"""Gives each fault of a call with the argument that has it, or "" for the call as a whole."""

_BEYOND_US: Final = frozenset(
    {"$ref", "$dynamicRef", "allOf", "oneOf", "not", "if", "pattern", "multipleOf", "uniqueItems"}
    | {"prefixItems", "additionalItems", "unevaluatedItems", "contains", "patternProperties"}
    | {"propertyNames", "unevaluatedProperties", "dependencies", "dependentRequired"}
    | {"dependentSchemas"}
)
_BEYOND_US_AT_THE_TOP: Final = ("const", "enum", "minProperties", "maxProperties")
_MAX_DEPTH: Final = 16
# A repeated group that repeats or branches inside can take `re` exponential time.
_MAY_HANG: Final = r"[*+?|}][^(]*\)[*+{]|\)\)[*+{]"


def judge_for(schema: Schema) -> Judge | None:
    """None if our own check is enough for a tool's schema, or if there is no better one."""
    if _is_plain(schema, 0) and schema.keys().isdisjoint(_BEYOND_US_AT_THE_TOP):
        return None
    try:
        validator = _validator(schema)
    except ImportError:
        return None

    def judge(args: Mapping[str, Any]) -> list[tuple[str, str]]:
        faults = []
        with suppress(Exception):  # Such as a `$ref` without end. What was found until then holds.
            for error in validator.iter_errors(args):
                faults.append((str(error.path[0]) if error.path else "", error.message))
        return faults

    return None if validator is None else judge


def _is_plain(schema: object, depth: int) -> bool:
    if not isinstance(schema, dict) or depth > _MAX_DEPTH or not _BEYOND_US.isdisjoint(schema):
        return False
    flags = (schema.get(key) is True for key in ("exclusiveMinimum", "exclusiveMaximum"))
    listed = (schema.get("const"), *schema.get("enum", ()))
    if any(flags) or {"const", "enum"} <= schema.keys() or {dict, list} & {*map(type, listed)}:
        return False
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    inner += [schema["items"]] if "items" in schema else []
    if isinstance(others := schema.get("additionalProperties"), dict):
        inner.append(others)
    return all(_is_plain(part, depth + 1) for part in inner)


def _validator(schema: Schema) -> Any:
    # Imported by name, since the core must not depend on them. An empty registry fetches nothing.
    drafts, registry = import_module("jsonschema.validators"), import_module("referencing").Registry
    named = drafts.validator_for(schema, drafts.Draft202012Validator)
    # Servers often name no draft, or not the one they write in.
    for draft in (named, drafts.Draft7Validator, drafts.Draft4Validator):
        if draft(draft.META_SCHEMA, registry=registry()).is_valid(schema):
            return drafts.extend(draft, _keywords(draft.VALIDATORS))(schema, registry=registry())
    return None


def _keywords(standard: Mapping[str, Callable[..., Any]]) -> dict[str, Callable[..., Any]]:
    def type_(validator: object, types: object, value: object, schema: Schema) -> Iterator[object]:
        if not (value is None and schema.get("nullable") is True):  # OpenAPI's spelling.
            yield from standard["type"](validator, types, value, schema)

    def pattern(validator: object, regex: str, value: object, schema: Schema) -> Iterator[object]:
        if not re.search(_MAY_HANG, regex):
            with suppress(re.error):  # It is in another language's dialect.
                yield from standard["pattern"](validator, regex, value, schema)

    return {"type": type_, "pattern": pattern}
