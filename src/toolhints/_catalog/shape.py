"""Turn plain data into a `Catalog`, reporting every misfit where msgspec stops at the first."""

from typing import Any, Final, cast

import msgspec
from msgspec import inspect as types

from toolhints._catalog.model import FORMAT_VERSION, Catalog
from toolhints._catalog.problems import CatalogError, Place, Problem, unknown
from toolhints._catalog.schemas import described

# What each of the model's types takes, and what to call it.
_FORMS: Final[dict[type, tuple[type, str]]] = {
    types.StructType: (dict, "a mapping"),
    types.DictType: (dict, "a mapping"),
    types.ListType: (list, "a list"),
    types.StrType: (str, "a string"),
    types.LiteralType: (str, "a string"),
    types.IntType: (int, "an integer"),
    types.BoolType: (bool, "true or false"),
}


def to_catalog(document: object, at: Place) -> Catalog:
    """The catalog in `document`. A reported part is left blank, so the rest can be checked."""
    version = document.get("formatVersion") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        message = (
            f"formatVersion {version} is newer than this toolhints reads ({FORMAT_VERSION}); "
            "upgrade toolhints"
        )
        raise CatalogError([Problem(("formatVersion",), message)])
    try:
        return msgspec.convert(document, Catalog)
    except msgspec.ValidationError:
        return cast("Catalog", _fit(document, types.type_info(Catalog), at))


def _fit(value: Any, expected: types.Type, at: Place) -> object:
    if isinstance(expected, types.AnyType):
        return value
    options = _options(expected)
    match next((option for option in options if type(value) is _FORMS[type(option)][0]), None):
        case None:
            wanted = " or ".join(dict.fromkeys(_FORMS[type(option)][1] for option in options))
            at.report(f"expected {wanted}, got {described(value)}{_advice(value, wanted)}")
            return _blank(options[0])
        case types.StructType() as struct:
            return _fit_struct(value, struct, at)
        case types.DictType(value_type=item):
            return {key: _fit(entry, item, at / key) for key, entry in value.items()}
        case types.ListType(item_type=item):
            return [_fit(entry, item, at / index) for index, entry in enumerate(value)]
        case types.LiteralType(values=words) if value not in words:
            at.report(unknown("value", value, map(str, words)))
            return words[0]
        case types.IntType(ge=least) if least is not None and value < least:
            at.report(f"expected {least} or more, got {value}")
            return least
    return value


def _fit_struct(value: dict[str, object], struct: types.StructType, at: Place) -> object:
    fields = {field.encode_name: field for field in struct.fields}
    if "text" in fields and len(value) == 1 and not value.keys() & fields.keys():
        at.report(
            f"{unknown('key', next(iter(value)), fields)} (YAML reads a text that holds ': ' or "
            "stands in braces as a mapping: quote it)"
        )
        return _blank(struct)
    for key in value:
        (at / key).knows("key", key, fields)
    given = {}
    for key, field in fields.items():
        if value.get(key) is not None:
            given[field.name] = _fit(value[key], field.type, at / key)
        elif field.required:
            (at / key).report(f"the key {key!r} is required")
            given[field.name] = _blank(field.type)
    return struct.cls(**given)


def _options(expected: types.Type) -> list[types.Type]:
    options = expected.types if isinstance(expected, types.UnionType) else (expected,)
    return [option for option in options if not isinstance(option, types.NoneType)]


def _blank(expected: types.Type) -> object:
    match _options(expected)[0]:
        case types.StructType(cls=cls, fields=fields):
            return cls(**{field.name: _blank(field.type) for field in fields if field.required})
        case types.LiteralType(values=words):
            return words[0]
        case other:
            return _FORMS[type(other)][0]()


def _advice(value: object, wanted: str) -> str:
    if "a string" in wanted and isinstance(value, int | float):
        return "; quote it if it is meant as text"
    return "; put it in [ ]" if wanted == "a list" and isinstance(value, str) else ""
