"""Reduce a catalog's schemas to the few keywords that say what a Python type is.

datamodel-code-generator sees only what is built here. So no keyword of a catalog can make it
read a file or import a module, and no union comes out that msgspec could not decode.
"""

import keyword
import re
import textwrap
from collections.abc import Collection, Mapping
from typing import Final

from toolhints._catalog.model import Schema
from toolhints._catalog.schemas import branches, choices, is_closed, kind_of, kinds, properties
from toolhints._compile.values import one_line
from toolhints_codegen.generator.names import class_stem, field_name, is_spellable

_ORDER = ("string", "boolean", "integer", "number", "array", "object", "null")

_DOCSTRING_WIDTH: Final = 90  # 100 columns, less an indent and the quotes.


class Shapes:
    """Collects one definition for each class to generate. Nested classes avoid `reserved` names."""

    def __init__(self, reserved: Collection[str]) -> None:
        self.definitions: dict[str, Schema] = {}
        self.aliases: dict[str, list[str]] = {}
        self._taken = set(reserved)

    def alias(self, name: str, schema: Schema) -> Schema | None:
        """Name a choice of strings. Gives the schema to use in its place, or None if it is not."""
        values = [value for value in choices(schema) or () if value is not None]
        if not values or not all(isinstance(value, str) for value in values):
            return None
        while name in self._taken or keyword.iskeyword(name):
            name += "Value"
        self._taken.add(name)
        self.aliases[name] = list(dict.fromkeys(values))
        return {"$ref": f"#/$defs/{name}", "description": schema.get("description")}

    def add(
        self,
        name: str,
        members: Mapping[str, Schema],
        required: Collection[str] = (),
        description: str | None = None,
        *,
        null_is_absent: bool = False,
    ) -> None:
        """An optional member defaults to None, or to UNSET where null is a value of its own."""
        shapes = {}
        for key, member in members.items():
            options = self._options(member, name + class_stem(key))
            if null_is_absent:
                options = [option for option in options if option != {"type": "null"}]
            shape = _union(options) | _documented(member.get("description"))
            if key not in required and (
                null_is_absent or (options and {"type": "null"} not in options)
            ):
                shape["nullable"] = True
            shapes[key] = shape
        self.definitions[name] = _documented(description) | {
            "type": "object",
            "properties": shapes,
            "required": [key for key in members if key in required],
            "additionalProperties": False,
        }

    def _options(self, schema: Schema, name: str) -> list[Schema]:
        """One option for each JSON type that the schema allows. None at all stands for any."""
        if "$ref" in schema:  # An alias; a catalog's own references have been inlined.
            return [{"$ref": schema["$ref"]}]
        allowed = set(kinds(schema) or (["object"] if properties(schema) else ()))
        if "number" in allowed:
            allowed.discard("integer")
        return [self._option(schema, kind, name) for kind in _ORDER if kind in allowed]

    def _option(self, schema: Schema, kind: str, name: str) -> Schema:
        candidates = _leaves(schema, kind)
        if kind in ("string", "integer"):
            listed = [choices(candidate) for candidate in candidates]
            values = [v for found in listed for v in found or () if kind_of(v) == kind]
            fits = kind == "string" or all(abs(value) < 2**63 for value in values)  # For msgspec.
            if values and fits and None not in listed:
                return {"type": kind, "enum": list(dict.fromkeys(values))}
        only = candidates[0] if len(candidates) == 1 else {}
        if kind == "array":
            return {"type": kind, "items": self._inner(only.get("items"), f"{name}Item")}
        if kind == "object":
            return self._object(only, name)
        return {"type": kind}

    def _object(self, schema: Schema, name: str) -> Schema:
        members = properties(schema)
        if not members:
            values = self._inner(schema.get("additionalProperties"), f"{name}Value")
            return {"type": "object", "additionalProperties": values or True}
        nameable = len({field_name(key) for key in members if is_spellable(key)}) == len(members)
        if not (nameable and is_closed(schema)):
            return {"type": "object", "additionalProperties": True}
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        self.add(name, members, schema.get("required", ()), schema.get("description"))
        return {"$ref": f"#/$defs/{name}"}

    def _inner(self, schema: object, name: str) -> Schema:
        return _union(self._options(schema, name)) if isinstance(schema, dict) else {}


def _leaves(schema: Schema, kind: str) -> list[Schema]:
    """The alternatives of a schema that a value of this type could meet."""
    if not branches(schema) or schema.keys() & {"properties", "items", "enum", "const"}:
        return [schema]
    fitting = (branch for branch in branches(schema) if kind in (kinds(branch) or [kind]))
    return [leaf for branch in fitting for leaf in _leaves(branch, kind)]


def _union(options: list[Schema]) -> Schema:
    return {"anyOf": options} if len(options) > 1 else dict(*options)


def _documented(description: str | None) -> Schema:
    text = " ".join(one_line(description or "").split())
    if len(text) > _DOCSTRING_WIDTH:
        sentences = re.split(r"(?<=[.!?]) ", text)
        lines = (textwrap.fill(s, _DOCSTRING_WIDTH, break_on_hyphens=False) for s in sentences)
        text = "\n".join(lines)
    return {"description": text} if text else {}
