"""What Python 3.10 lacks, and what earlier releases had."""

import sys
import typing
from importlib import import_module
from typing import TYPE_CHECKING

if sys.version_info >= (3, 11):
    from enum import StrEnum
    from typing import Never, Self, TypedDict, Unpack
else:
    from enum import Enum

    from typing_extensions import Never, Self, TypedDict, Unpack

    class StrEnum(str, Enum):
        """A member is shown and formatted as its value."""

        __str__ = str.__str__


if TYPE_CHECKING:
    from typing_extensions import TypeVar
else:

    def TypeVar(name, *, default, **options):
        """Only type checkers read the default, which `typing` refuses before Python 3.13."""
        return typing.TypeVar(name, **options)


__all__ = ["Never", "Self", "StrEnum", "TypeVar", "TypedDict", "Unpack", "moved"]


def moved(package: str, *modules: str) -> None:
    """Let modules of the runtime be imported from the package that once held them."""
    for module in modules:
        sys.modules[f"{package}.{module}"] = import_module(f"toolhints._runtime.{module}")
