"""Read a conversion such as `6ft to cm`, and carry it out with Pint."""

import difflib
import math
import re
from functools import cache
from typing import TYPE_CHECKING, Final, NamedTuple

from examples.web.errors import ToolError

if TYPE_CHECKING:
    import pint

MAX_LENGTH: Final = 120

_NUMBER: Final = r"[-+]?(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+/\d+|\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
# Pint reads a unit as an expression, and would set about `m**9**9**9`. Only these forms reach it.
_WORD: Final = r"(?:°?[A-Za-z_µμΩ]++(?:\^-?\d|[²³])?|['\"])"
_UNIT: Final = rf"{_WORD}(?:(?: ?[/*] ?| ){_WORD})*"
_POWER_WORD: Final = re.compile(r"square|cube|cubic|sq ", re.IGNORECASE)
_MEASURE: Final = re.compile(rf"({_NUMBER}) ?({_UNIT})")
_CONVERSION: Final = re.compile(
    rf"(?P<source>{_NUMBER} ?{_UNIT}(?: ?{_NUMBER} ?{_UNIT})?)"
    rf" (?i:to|into|in|as) (?P<target>{_UNIT})"
)
# What people mean, where Pint would read farads, coulombs, millibarns or nothing.
_EVERYDAY: Final = {
    "f": "degF",
    "c": "degC",
    "F": "degF",
    "C": "degC",
    "k": "kelvin",
    "'": "foot",
    '"': "inch",
    "fl oz": "fluid_ounce",
    "fluid ounce": "fluid_ounce",
    "fluid ounces": "fluid_ounce",
    "kmh": "km/h",
    "imperial_ton": "long_ton",
    "tb": "TB",
    "gb": "GB",
    "mb": "MB",
    "kb": "kB",
    "Gb": "gigabit",
    "Mb": "megabit",
    "Kb": "kilobit",
    "mbit": "megabit",
    "mbps": "Mbps",
    "gbps": "Gbps",
    "M": "meter",
    "MM": "millimeter",
    "MG": "milligram",
    "ML": "milliliter",
    "st": "stone",
    "mpg": "mile/gallon",
}
_US_UNITS: Final = ("gallon", "quart", "pint", "cup", "fluid_ounce", "ton")


class Conversion(NamedTuple):
    """The sum of `measures`, each a number and a unit, is wanted in the unit `target`."""

    measures: list[tuple[str, str]]
    target: str

    @property
    def units(self) -> list[str]:
        return [*(unit for _, unit in self.measures), self.target]


def parse(text: str) -> Conversion | None:
    match = _CONVERSION.fullmatch(" ".join(text.split())) if len(text) <= MAX_LENGTH else None
    return match and Conversion(_MEASURE.findall(match["source"]), match["target"])


def is_conversion(text: str) -> bool:
    """Whether a text converts between known units, as "3 days in Paris" does not."""
    conversion = parse(text)
    return conversion is not None and all(_find(unit) is not None for unit in conversion.units)


def convert(conversion: Conversion) -> tuple[float, str]:
    """The value, and the full name of its unit."""
    import pint

    *sources, target = map(_require, conversion.units)
    try:
        is_temperature = target.dimensionality == _registry().kelvin.dimensionality
        if is_temperature and len(sources) > 1:  # Each would bring its scale's offset.
            raise ToolError("bad_input", "Temperatures cannot be added.")
        numbers = [_number(number) for number, _ in conversion.measures]
        # The sign of "-5 ft 6 in" holds for both parts.
        numbers[1:] = [math.copysign(number, numbers[0]) for number in numbers[1:]]
        value: float = sum(
            _registry().Quantity(number, unit).m_as(target)
            for number, unit in zip(numbers, sources, strict=True)
        )
    except (pint.PintError, AssertionError):  # It asserts on products of logarithmic units.
        names = " and ".join(map(str, sources))
        raise ToolError("incompatible_units", f"{names} cannot be given in {target}.") from None
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise ToolError("bad_input", "The measure has no finite value in that unit.")
    # Temperatures pass through kelvins, which leaves 32 F a hair above 0 C.
    return round(value, 10) + 0.0 if is_temperature else float(f"{value:.12g}"), str(target)


def us_unit(conversion: Conversion) -> str | None:
    """The first unit whose British namesake has another size."""
    names = [name for unit in conversion.units for name in str(_find(unit)).split()]
    return next((name for name in names if name in _US_UNITS), None)


def corrected(conversion: Conversion) -> str | None:
    """The conversion with each unknown unit replaced by a close one, if that makes it work."""
    *sources, target = map(_closest, conversion.units)
    measures = [(n, unit) for (n, _), unit in zip(conversion.measures, sources, strict=True)]
    try:
        convert(Conversion(measures, target))
    except ToolError:
        return None
    return f"{' '.join(f'{number} {unit}' for number, unit in measures)} to {target}"


def _number(text: str) -> float:
    above, _, below = text.replace(",", "").partition("/")
    return float(above) / float(below or 1)


def _find(name: str) -> "pint.Unit | None":
    import pint

    words = len(_POWER_WORD.findall(name))
    if words and words + len(re.findall(r"[\^²³]", name)) > 1:
        return None  # Pint would stack them into a tower of exponents.
    name = re.sub(r"(?i)^(?:deg(?:rees?)? |°(?=[cfk]$))", "", name)
    for spelling in (_EVERYDAY.get(name, name), _EVERYDAY.get(name.lower(), name.lower())):
        try:
            return _registry().Unit(spelling)
        except (pint.PintError, ValueError, TypeError, AssertionError, KeyError):
            continue
    return None


def _require(name: str) -> "pint.Unit":
    if (unit := _find(name)) is None:
        raise ToolError("unknown_unit", f"There is no unit {name!r}.")
    return unit


def _closest(name: str) -> str:
    if _find(name) is not None:
        return name
    known = [*_registry(), "feet", "centimeter", "millimeter", "kilometer", "kilogram"]
    return next(iter(difflib.get_close_matches(name.lower(), known, 1, 0.75)), name)


@cache
def _registry() -> "pint.UnitRegistry[float]":
    import pint  # With its definitions it takes a second, which most requests need not spend.

    return pint.UnitRegistry()
