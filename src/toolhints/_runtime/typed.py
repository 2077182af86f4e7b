"""What typed code hands in: generated contexts and calls, and hints made in Python."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from msgspec import Struct

from toolhints._catalog.model import Level
from toolhints._runtime.advice import Call


class ToolCall(Struct, frozen=True, omit_defaults=True):
    """The base of the generated `…Call` classes."""

    __tool__: ClassVar[str]


T = TypeVar("T")
KeyT = TypeVar("KeyT", bound=str)
CallT = TypeVar("CallT", bound=ToolCall)


class Context(Struct, Generic[KeyT, CallT], frozen=True, omit_defaults=True):
    """The base of the generated `…Context` classes. It ties each to its tool's keys and call."""

    __tool__: ClassVar[str]


class Suggest(Struct, frozen=True):
    """A hint written in code, with a call or a level of its own."""

    text: str
    call: ToolCall | Call | None = None
    level: Level | None = None


class Use(Struct, Generic[KeyT], frozen=True):
    """A Python rule's request for the hints under `key`, with more fields from `context`."""

    key: KeyT
    context: Context[KeyT, Any] | None = None


Next: TypeAlias = ToolCall | Call | Suggest
Offer: TypeAlias = str | Next | Use[Any]
Offers: TypeAlias = Offer | Iterable[Offer | None] | None


class PythonRule(Struct, Generic[T], frozen=True):
    """A function over a tool's context: an instance of `takes`, or a mapping if that is None."""

    key: str
    function: Callable[[Any], T]
    takes: type[Context[Any, Any]] | None


def several(given: object) -> Iterable[Any]:
    """Code may give one item in place of a list of them. A string is one item."""
    if type(given) is tuple or (isinstance(given, Iterable) and not isinstance(given, str)):
        return given
    return (given,)
