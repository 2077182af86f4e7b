"""The tools `calculate` and `convert_units`."""

from decimal import Context, Decimal
from fractions import Fraction
from typing import Final

from msgspec import Struct

from examples.web import arithmetic, units
from examples.web.errors import ToolError
from toolhints import Result
from toolhints.catalogs.web import (
    CalculateCall,
    CalculateContext,
    ConvertUnitsCall,
    ConvertUnitsContext,
    hints,
)

_FLOAT_DIGITS: Final = Context(prec=15)  # All that a float holds for certain.
_SHORT_FRACTION: Final = 40


class Calculation(Struct):
    """`result` is text, since a JSON reader would round a long integer."""

    expression: str
    result: str


class Measure(Struct):
    expression: str
    value: float
    unit: str


def calculate(call: CalculateCall) -> Result[Calculation]:
    try:
        value = arithmetic.evaluate(call.expression)
    except ToolError as error:
        is_conversion = units.is_conversion(call.expression)
        context = CalculateContext(error_type=error.kind, is_conversion=is_conversion)
        return hints.about(context, call=call).failure(error)
    digits, is_exact = _digits(value), isinstance(value, Fraction)
    context = CalculateContext(
        is_rounded=not is_exact or Fraction(digits) != value,
        fraction=str(value) if is_exact and len(str(value)) <= _SHORT_FRACTION else None,
    )
    return hints.about(context, call=call).success(Calculation(call.expression, digits))


def convert_units(call: ConvertUnitsCall) -> Result[Measure]:
    conversion = units.parse(call.expression)
    try:
        if conversion is None:
            raise ToolError("bad_input", "That is not a conversion between units.")
        value, unit = units.convert(conversion)
    except ToolError as error:
        context = ConvertUnitsContext(
            error_type=error.kind,
            is_arithmetic=arithmetic.is_arithmetic(call.expression),
            corrected=units.corrected(conversion) if conversion else None,
        )
        return hints.about(context, call=call).failure(error)
    about = hints.about(ConvertUnitsContext(us_unit=units.us_unit(conversion)), call=call)
    return about.success(Measure(call.expression, value, unit))


def _digits(value: arithmetic.Number) -> str:
    above, below = value.as_integer_ratio()
    if isinstance(value, Fraction) and below == 1:
        return str(above)
    rounded = _FLOAT_DIGITS.divide(Decimal(above), Decimal(below)).normalize()
    return format(rounded, "f" if -7 < rounded.adjusted() < 15 else "e")
