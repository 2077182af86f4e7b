"""Find what code written against one generated module would lose with another."""

import ast
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

_WIDER: Final = {"int": {"int", "float"}, "bool": {"bool", "int"}}


class _Member(Struct, frozen=True):
    """`options` are the alternatives of its type, with each value of a Literal as one."""

    options: frozenset[str]
    is_required: bool = False


def breaking_changes(old_module: str, new_module: str) -> Iterator[str]:
    old, new = _interface(old_module), _interface(new_module)
    for name, members in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        for key, member in (members | new[name]).items():
            label = f"{name}.{key}".removesuffix(".")
            before, after = members.get(key), new[name].get(key)
            if after is None:
                yield f"{label} is gone"
            elif member.is_required and not (before and before.is_required):
                yield f"{label} is {'now' if before else 'new and'} required"
            elif before and (lost := [o for o in before.options if not _fits(o, after.options)]):
                yield f"{label} no longer takes {', '.join(sorted(lost))}"


def _interface(module: str) -> dict[str, dict[str, _Member]]:
    """The members of each class. A type alias has one, with no name."""
    found: dict[str, dict[str, _Member]] = {}
    for node in ast.parse(module).body:
        match node:
            case ast.ClassDef(name=name, body=body):
                found[name] = dict(member for line in body for member in _members(line))
            case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias"), ast.expr() as value):
                # That union only lists the classes, which are compared one by one.
                if name != "HintContext":
                    found[name] = {"": _Member(frozenset(_options(value)))}
    aliases = {name: members[""].options for name, members in found.items() if "" in members}
    return {
        name: {key: _spelled_out(member, aliases) for key, member in members.items()}
        for name, members in found.items()
    }


def _spelled_out(member: _Member, aliases: dict[str, frozenset[str]]) -> _Member:
    options = (inner for option in member.options for inner in aliases.get(option, [option]))
    return _Member(frozenset(options), member.is_required)


def _members(line: ast.stmt) -> Iterator[tuple[str, _Member]]:
    match line:
        case ast.Assign(targets=[ast.Name(name)]) if not name.startswith("__"):
            yield name, _Member(frozenset())
        case ast.AnnAssign(ast.Name(name), annotation, value):
            is_renamed_only = isinstance(value, ast.Call) and not any(
                str(keyword.arg).startswith("default") for keyword in value.keywords
            )
            yield name, _Member(frozenset(_options(annotation)), value is None or is_renamed_only)


def _options(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.BinOp(left, ast.BitOr(), right):
            yield from (*_options(left), *_options(right))
        case ast.Subscript(ast.Name("Literal" | "Union"), inner):
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            yield from (option for item in items for option in _options(item))
        case ast.Subscript(ast.Name("list"), inner):
            yield from (f"a list of {option}" for option in _options(inner))
        case ast.Name("Never" | "UnsetType"):
            pass
        case _:
            yield ast.unparse(node)


def _fits(option: str, options: frozenset[str]) -> bool:
    container, of, item = (
        option.rpartition("a list of ") if option[0] not in "'\"" else ("", "", option)
    )
    kind = "str" if item[0] in "'\"" else "int" if item.lstrip("-").isdigit() else item
    accepted = {container + of + wider for wider in (item, "Any", *_WIDER.get(kind, [kind]))}
    return not options.isdisjoint({"Any", *accepted})
