"""What typed code hands in: generated contexts and calls, and hints made in Python."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

from msgspec import Struct

from toolhints import _compat
from toolhints._catalog.model import Level
from toolhints._runtime.advice import Call


class ToolCall(Struct, frozen=True, omit_defaults=True):
    """The base of the generated `…Call` classes."""

    __tool__: ClassVar[str]


T = TypeVar("T")
KeyT = TypeVar("KeyT", bound=str)
CallT = TypeVar("CallT", bound=ToolCall)
AnyKeyT = _compat.TypeVar("AnyKeyT", bound=str, default=Any)
# A generated module's `ToolName` stands for its catalog. Its `hints` are `Hints[ToolName | Any]`:
# those of two catalogs then fit one variable, and yet, as a context is contravariant in its
# catalog, neither takes the other's contexts.
CatalogT = _compat.TypeVar("CatalogT", default=Any)
CatalogT_contra = _compat.TypeVar("CatalogT_contra", contravariant=True, default=Any)


class Context(Struct, Generic[KeyT, CallT, CatalogT_contra], frozen=True, omit_defaults=True):
    """The base of the generated `…Context` classes. It ties each to its tool's keys and call."""

    __tool__: ClassVar[str]

    if not TYPE_CHECKING:

        def __class_getitem__(cls, given):
            """The catalog may be left out, as in modules of the first release."""
            short = cls is Context and len(given) == 2
            return super().__class_getitem__((*given, Any) if short else given)


class Suggest(Struct, frozen=True):
    """A hint written in code, with a call or a level of its own."""

    text: str
    call: ToolCall | Call | None = None
    level: Level | None = None


class Use(Struct, Generic[AnyKeyT], frozen=True):
    """A Python rule's request for the hints under `key`, with more fields from `context`."""

    key: AnyKeyT
    context: Context[AnyKeyT, Any] | None = None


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
