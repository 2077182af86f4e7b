"""Check values against an inlined JSON Schema.

What these refuse is invalid. They pass over the rarer keywords, which `thorough.py` lists.
"""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, TypeAlias

import msgspec

from toolhints._catalog.model import Schema
from toolhints._catalog.schemas import BRANCHES, KINDS, choices, kind_of, kinds

Validator: TypeAlias = Callable[[Any], str | None]
"""Gives what is wrong with a value, as the end of a sentence about it, or None. It never quotes
the value, which may be a secret."""

_NUMBERS: Final = ("integer", "number")
_BOUNDS: Final[dict[str, tuple[tuple[str, ...], Callable[[Any, Any], bool], str]]] = {
    "minimum": (_NUMBERS, operator.ge, "must be %s or more"),
    "maximum": (_NUMBERS, operator.le, "must be %s or less"),
    "exclusiveMinimum": (_NUMBERS, operator.gt, "must be more than %s"),
    "exclusiveMaximum": (_NUMBERS, operator.lt, "must be less than %s"),
    "multipleOf": (
        _NUMBERS,
        lambda v, n: type(n) is float or not n or not v % n,
        "must divide by %s",
    ),
    "minLength": (("string",), lambda v, n: len(v) >= n, "must have %s or more characters"),
    "maxLength": (("string",), lambda v, n: len(v) <= n, "must have %s or fewer characters"),
    "minItems": (("array",), lambda v, n: len(v) >= n, "must have %s or more items"),
    "maxItems": (("array",), lambda v, n: len(v) <= n, "must have %s or fewer items"),
    "minProperties": (("object",), lambda v, n: len(v) >= n, "must have %s or more keys"),
    "maxProperties": (("object",), lambda v, n: len(v) <= n, "must have %s or fewer keys"),
}


def same(left: object, right: object) -> bool:
    """Equality as JSON sees it: `true` is not 1."""
    return left == right and isinstance(left, bool) is isinstance(right, bool)


def validator(schema: Schema) -> Validator:
    allowed = kinds(schema)
    if allowed is not None and "number" in allowed:
        allowed |= {"integer"}
    wrong_kind = f"must be of type {' or '.join(sorted(kinds(schema) or ()))}"
    listed = choices(schema)
    unlisted = "must be one of " + ", ".join(msgspec.json.encode(c).decode() for c in listed or ())
    bounds = [
        (_BOUNDS[key][0], _BOUNDS[key][1], limit, _BOUNDS[key][2] % str(limit))
        for key, limit in schema.items()
        if key in _BOUNDS and not isinstance(limit, bool)
    ]
    parts = [_any_of(schema[key]) for key in BRANCHES if schema.get(key)]
    if schema.keys() & {"properties", "required", "additionalProperties"}:
        parts.append(_members(schema))
    if isinstance(schema.get("items"), dict) or schema.get("uniqueItems"):
        parts.append(_items(schema))

    if listed is not None or bounds or parts:
        free: frozenset[type] = frozenset()
    else:  # Most arguments have a type and no more.
        free = frozenset(
            cls
            for cls in (str, int, bool)
            if KINDS[cls] in (KINDS.values() if allowed is None else allowed)
        )

    def validate(value: Any) -> str | None:
        if type(value) in free:
            return None
        kind = KINDS.get(type(value)) or kind_of(value)
        if kind is None or (kind == "number" and not math.isfinite(value)):
            return "must be JSON data"
        if listed is not None and not any(same(value, choice) for choice in listed):
            return unlisted
        if kind == "number" and value.is_integer():
            kind = "integer"
        if allowed is not None and kind not in allowed:
            return wrong_kind
        for applies, holds, limit, fault in bounds:
            if kind in applies and not holds(value, limit):
                return fault
        for part in parts:
            if found := part(value):
                return found
        return None

    return validate


def _any_of(options: list[Schema]) -> Validator:
    validators = [validator(option) for option in options]

    def validate(value: object) -> str | None:
        faults = [validate_option(value) for validate_option in validators]
        return None if None in faults else ", or ".join(dict.fromkeys(filter(None, faults)))

    return validate


def _members(schema: Schema) -> Validator:
    known = {name: validator(member) for name, member in schema.get("properties", {}).items()}
    others = True if "patternProperties" in schema else schema.get("additionalProperties", True)
    validate_other = validator(others if isinstance(others, dict) else {})

    def validate(value: object) -> str | None:
        if not isinstance(value, dict):
            return None
        for name in schema.get("required", ()):
            if name not in value:
                return f"must have the key {name!r}"
        for name, member in value.items():
            if others is False and name not in known:
                return f"must have only the keys {', '.join(known)}"
            if fault := known.get(name, validate_other)(member):
                return f"has {repr(name) if name in known else 'a value'}, which {fault}"
        return None

    return validate


def _items(schema: Schema) -> Validator:
    items = schema.get("items")
    validate_item = validator(items if isinstance(items, dict) else {})

    def validate(value: object) -> str | None:
        if not isinstance(value, list):
            return None
        with suppress(RecursionError):
            if schema.get("uniqueItems") and len(set(map(repr, value))) < len(value):
                return "must not repeat an item"
        fault = next(filter(None, map(validate_item, value)), None)
        return fault and f"has an item that {fault}"

    return validate
