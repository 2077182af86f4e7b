"""The argument that says where a page starts, which may lie inside another."""

from collections.abc import Mapping
from typing import Any

from toolhints._catalog.names import CURSORS, PAGE_NUMBERS, snake
from toolhints._compile.operators import lookup
from toolhints._compile.signatures import Signature


def position_in(args: Mapping[str, Any] | None, path: tuple[str, ...]) -> Any:
    value: Any = args if path else None
    for name in path:
        value = lookup(value, name)
    return value


def with_position(args: object, path: tuple[str, ...], value: object) -> dict[str, Any]:
    """A copy of `args` at that position. None leaves the position out."""
    moved, (name, *rest) = dict(args) if isinstance(args, dict) else {}, path
    if rest:
        moved[name] = with_position(moved.get(name), tuple(rest), value)
    elif value is None:
        moved.pop(name, None)
    else:
        moved[name] = value
    return moved


def restarted(args: dict[str, Any], source: Signature, target: Signature) -> dict[str, Any]:
    """The arguments for the first page, since a position in one query means nothing in another.

    An offset counts only where it is declared: in a file, the same lines may well be wanted.
    """
    paths = {source.paging_path, target.paging_path}
    paths |= {(name,) for name, value in args.items() if _is_position(name, value, target)}
    for path in paths:
        if (position := position_in(args, path)) is not None:
            needed = path[0] in target.required and len(path) == 1 and type(position) is int
            args = with_position(args, path, _first(target, path[0]) if needed else None)
    return args


def _is_position(name: str, value: object, signature: Signature) -> bool:
    """A `page` that is required, or is a text, is the thing to get and not a place in a list."""
    plain = snake(str(name))
    is_named = plain in CURSORS or (plain in PAGE_NUMBERS and type(value) is int)
    return is_named and name not in signature.required


def _first(signature: Signature, name: str) -> int:
    paging = signature.spec.paging
    if paging is not None and paging.start is not None:
        return paging.start
    return int(signature.arguments[name].get("minimum", "page" in snake(name)))
