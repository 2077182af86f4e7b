"""Guess from a tool's argument names which one pages and which hold secrets."""

from collections.abc import Iterator
from typing import Any, Final

from toolhints._catalog.model import Schema, ToolSpec
from toolhints._catalog.names import CURSORS, OFFSETS, PAGE_NUMBERS, names_secret, snake
from toolhints._catalog.problems import Path
from toolhints._catalog.schemas import kinds
from toolhints._compile.signatures import Signature

_MAPS: Final = ("properties", "$defs", "definitions")


def propose_paging(name: str, tool: ToolSpec) -> dict[str, Any] | None:
    signature = Signature(name, tool)
    proposals: list[tuple[int, str, int | None]] = []
    for argument, schema in signature.arguments.items():
        plain = snake(argument)
        is_number = bool((kinds(schema) or set()) & {"integer", "number"})
        said = str(schema.get("description")).lower()
        if argument in signature.secrets:
            continue
        if plain in CURSORS:
            proposals.append((0, argument, None))
        elif is_number and (plain in PAGE_NUMBERS or plain.endswith("_page_number")):
            proposals.append((1, argument, 0 if schema.get("minimum") == 0 else None))
        elif is_number and plain in OFFSETS:
            proposals.append((2, argument, 1 if schema.get("minimum") == 1 else None))
        elif plain == "after" and ("cursor" in said or "pagina" in said):  # It may be a date.
            proposals.append((3, argument, None))
    if not proposals:
        return None
    _, argument, start = min(proposals, key=lambda proposal: proposal[0])
    return {"arg": argument} if start is None else {"arg": argument, "start": start}


def members_in(schema: object, path: Path = ()) -> Iterator[tuple[Path, Schema]]:
    """Every subschema that a value could have to meet, as it is written."""
    if not isinstance(schema, dict):
        return
    yield path, schema
    for key, inner in schema.items():
        if key in _MAPS and isinstance(inner, dict):
            for name, member in inner.items():
                yield from members_in(member, (*path, key, name))
        elif key in ("anyOf", "oneOf", "allOf") and isinstance(inner, list):
            for index, branch in enumerate(inner):
                yield from members_in(branch, (*path, key, index))
        elif key in ("items", "additionalProperties"):
            yield from members_in(inner, (*path, key))


def looks_secret(path: Path, schema: Schema) -> bool:
    if len(path) < 2 or path[-2] != "properties" or "enum" in schema:
        return False
    if schema.get("type") in ("integer", "number", "boolean"):
        return False
    return schema.get("format") == "password" or names_secret(str(path[-1]))
