"""Get a class's members past datamodel-code-generator under the names that they are to have."""

import ast
import re
from collections.abc import Iterable
from typing import Final

from toolhints._catalog.model import Schema
from toolhints_codegen.generator.names import field_name

# The generator refuses an attribute `field`, which hides msgspec's function from later members.
_STAND_IN: Final = "FIELD"
UNHIDDEN_FIELD: Final = "field as _field"


def renames(shapes: Iterable[Schema]) -> dict[str, str]:
    """The attribute for each member whose name on the wire will not do."""
    names = {key: field_name(key) for shape in shapes for key in shape["properties"]}
    return {
        key: _STAND_IN if name == "field" else name
        for key, name in sorted(names.items())
        if name != key
    }


def in_writable_order(shape: Schema) -> Schema:
    """The generator spells some names its own way, as `field` is `field_`, and numbers one that
    is taken. It sees only the members before, so such a name must follow the one that takes it.
    """
    members = shape["properties"]
    renamed = renames([shape])
    takers = {renamed[key]: index for index, key in enumerate(members) if key in renamed}
    early = {
        key
        for index, key in enumerate(members)
        if key not in renamed
        and takers.get("field_" if key == "field" else re.sub(r"\W", "_", key), index) > index
    }
    return shape | {
        "properties": {key: members[key] for key in sorted(members, key=early.__contains__)}
    }


def restore_field(node: ast.ClassDef, lines: list[str]) -> bool:
    """Put `field` for its stand-in. Says whether the class now needs `UNHIDDEN_FIELD`."""
    hidden = needed = False
    for member in node.body:
        match member:
            case ast.AnnAssign(target=ast.Name(id=name) as target) if name == _STAND_IN:
                _overwrite(lines, target, "field")
                hidden = True
            case ast.AnnAssign(value=ast.Call(func=function)) if hidden:
                _overwrite(lines, function, "_field")
                needed = True
    return needed


def _overwrite(lines: list[str], name: ast.expr, text: str) -> None:
    line = lines[name.lineno - 1].encode()  # Columns count bytes.
    before, after = line[: name.col_offset], line[name.end_col_offset :]
    lines[name.lineno - 1] = f"{before.decode()}{text}{after.decode()}"
