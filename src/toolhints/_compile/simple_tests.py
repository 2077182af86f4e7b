"""Recognise conditions that are a conjunction of one-field tests, as most are."""

import ast
import operator
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from msgspec import Struct

# The literal comes first in a `partial`, so each comparison is turned round.
_TURNED: Final[dict[type, Callable[[Any, Any], object]]] = {
    ast.Gt: operator.lt,
    ast.GtE: operator.le,
    ast.Lt: operator.gt,
    ast.LtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


class SimpleTest(Struct, frozen=True):
    """`holds` takes a present value of the field's type, and runs no Python code."""

    name: str
    holds: Callable[[Any], object]
    negated: bool = False


def simple_tests(node: ast.expr) -> tuple[SimpleTest, ...] | None:
    match node:
        case ast.Name(id=name):
            return (SimpleTest(name, operator.truth),)
        case ast.UnaryOp(op=ast.Not(), operand=ast.Name(id=name)):
            return (SimpleTest(name, operator.truth, negated=True),)
        case ast.Compare(
            left=ast.Name(id=name), ops=[op], comparators=[ast.Constant(value=literal)]
        ) if type(op) in _TURNED and type(literal) in (int, float, str):
            return (SimpleTest(name, partial(_TURNED[type(op)], literal)),)
        case ast.BoolOp(op=ast.And(), values=values):
            parts = [simple_tests(value) for value in values]
            return None if None in parts else tuple(test for part in parts for test in part or ())
    return None
