"""What Python 3.10 lacks, and what earlier releases had."""

import sys
from importlib import import_module

if sys.version_info >= (3, 11):
    from enum import StrEnum
    from typing import Never, Self, TypedDict, Unpack
else:
    from enum import Enum

    from typing_extensions import Never, Self, TypedDict, Unpack

    class StrEnum(str, Enum):
        """A member is shown and formatted as its value."""

        __str__ = str.__str__


__all__ = ["Never", "Self", "StrEnum", "TypedDict", "Unpack", "moved"]


def moved(package: str, *modules: str) -> None:
    """Let modules of the runtime be imported from the package that once held them."""
    for module in modules:
        sys.modules[f"{package}.{module}"] = import_module(f"toolhints._runtime.{module}")
