"""Check a call with a full JSON Schema validator, which the runtime does without."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from jsonschema import Draft4Validator, Draft7Validator, Draft202012Validator
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from toolhints._catalog.problems import unknown
from toolhints._compile.program import Program
from toolhints._compile.values import show


def call_faults(
    program: Program, tool: str, args: Mapping[str, Any], pending: Collection[str] = ()
) -> list[str]:
    """What is wrong with a call, whatever values its `pending` arguments will get."""
    if tool not in program.catalog.tools:
        return [unknown("tool", tool, program.catalog.tools)]
    signature = program.signature(tool)
    faults = [str(fault) for fault in signature.faults(args, pending)]
    # The runtime has judged the nulls, and it also knows OpenAPI's `nullable`.
    nulls = [name for name, value in args.items() if value is None]
    given = {name: value for name, value in args.items() if value is not None}
    schema = program.catalog.tools[tool].input_schema or {}
    found = faults or _schema_faults(schema, given, whole=not (pending or nulls))
    return [show(fault, signature.secrets_of(args), 300) or "" for fault in found]


def _schema_faults(schema: dict[str, Any], args: dict[str, Any], *, whole: bool) -> Iterator[str]:
    # Servers often name no draft, or not the one they write in.
    for draft in (validator_for(schema, Draft202012Validator), Draft7Validator, Draft4Validator):
        if not draft(draft.META_SCHEMA, registry=Registry()).is_valid(schema):
            continue
        try:
            errors = list(draft(schema, registry=Registry()).iter_errors(args))
        except (re.error, Unresolvable, RecursionError):
            return  # A pattern in another language's dialect, or a `$ref` without end.
        for error in errors:
            if error.path:
                yield f"the argument {error.path[0]!r} is invalid: {error.message}"
            elif whole:
                yield error.message
        return
