"""Exact arithmetic over a syntax tree. Nothing is compiled or run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Final, TypeAlias

from examples.web.errors import ToolError

Number: TypeAlias = Fraction | float

MAX_LENGTH: Final = 300  # It also bounds the number of steps, and the depth of the tree.
MAX_DIGITS: Final = 1_000
_LIMIT: Final = 10**MAX_DIGITS

_SPELLINGS: Final = {
    r"(?<=\d),(?=\d{3}\b)": "",
    r"(?<![\w.])0+(?=\d)": "",
    r"%\s*of\b": "/100*",
    r"\^": "**",
    r"\N{MULTIPLICATION SIGN}|(?<=[\d)])\s*x\s*(?=[\d(])": "*",
    r"\N{DIVISION SIGN}": "/",
    r"\N{MINUS SIGN}": "-",
}
# `20%+5` would be read as a remainder, `0x10` as a product, and `1.000,500` as 1.0005.
_AMBIGUOUS: Final = re.compile(r"[\d)]%\s*[-+]|(?<![\d.])0x\d|\.\d+,")
_CONSTANTS: Final = {"pi": math.pi, "e": math.e}


def _power(base: Number, exponent: Number) -> Number:
    if not (isinstance(base, Fraction) and exponent == int(exponent)):
        return math.pow(base, exponent)
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(int(exponent)) <= _LIMIT.bit_length():
        return base ** int(exponent)
    return _unless_lost(math.pow(base, exponent))


def _unless_lost(approximation: float) -> float:
    """Of a number that is not zero, but may be too small for a float."""
    if approximation == 0:
        raise OverflowError
    return approximation


def _root(value: Number) -> Number:
    if isinstance(value, Fraction):
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if root * root == value:
            return root
    return math.sqrt(value)


def _round(value: Number) -> int:
    """Halves go away from zero, as at school. Python's go to the even neighbour."""
    size = math.floor(abs(Fraction(value)) + Fraction(1, 2))
    return size if value >= 0 else -size


_OPERATORS: Final[dict[type[ast.operator], Callable[[Number, Number], Number]]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
_FUNCTIONS: Final[dict[str, Callable[[Number], Number]]] = {
    "abs": lambda value: -value if value < 0 else value,
    "ceil": math.ceil,
    "floor": math.floor,
    "round": _round,
    "sqrt": _root,
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
}
_VOCABULARY: Final = re.compile(rf"(?:[0-9 .+*/%()-]|{'|'.join([*_FUNCTIONS, *_CONSTANTS])})+")


def evaluate(expression: str) -> Number:
    """The value: a `Fraction` as long as it is exact, and else a `float`."""
    if len(expression) > MAX_LENGTH:
        raise ToolError("too_large", f"The expression is longer than {MAX_LENGTH} characters.")
    source = " ".join(expression.lower().split())
    if _AMBIGUOUS.search(source):
        raise ToolError("bad_input", "That can be read in more than one way.")
    for pattern, replacement in _SPELLINGS.items():
        source = re.sub(pattern, replacement, source)
    try:
        if not _VOCABULARY.fullmatch(source):
            raise SyntaxError
        return _value(ast.parse(source, mode="eval").body, source)
    except SyntaxError:
        raise ToolError("bad_input", "That is not an arithmetic expression.") from None
    except ZeroDivisionError:
        raise ToolError("undefined", "The expression divides by zero.") from None
    except ValueError:
        raise ToolError("undefined", "A function or power is outside its domain.") from None
    except ArithmeticError:
        raise ToolError("too_large", "A number is too large or too small to work with.") from None


def is_arithmetic(text: str) -> bool:
    """Whether a text is a calculation, even one that has no value. A bare number is not."""
    if len(text) > MAX_LENGTH or not re.search(r"\d", text):
        return False
    try:
        evaluate(text)
    except ToolError as error:
        return error.kind != "bad_input"
    return not re.fullmatch(r"-?[\d\s.,]+", text)


def _value(node: ast.expr, source: str) -> Number:
    match node:
        case ast.Constant(value=int() | float()):
            # From the digits, since Python's float for 0.1 is not a tenth.
            digits = source[node.col_offset : node.end_col_offset]
            if abs(Decimal(digits).adjusted()) > MAX_DIGITS:
                raise OverflowError
            return _bounded(Fraction(digits))
        case ast.Name(id=name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(op=ast.UAdd()):
            return _value(node.operand, source)
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand, source)
        case ast.BinOp(op=op) if type(op) in _OPERATORS:
            left, right = _value(node.left, source), _value(node.right, source)
            return _bounded(_OPERATORS[type(op)](left, right))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in _FUNCTIONS:
            return _bounded(_FUNCTIONS[name](_value(argument, source)))
    raise SyntaxError


def _bounded(value: Number) -> Number:
    if isinstance(value, float):
        if not math.isfinite(value):
            raise OverflowError
        return value
    exact = Fraction(value)
    if max(abs(exact.numerator), exact.denominator) < _LIMIT:
        return exact
    return _unless_lost(float(exact))
