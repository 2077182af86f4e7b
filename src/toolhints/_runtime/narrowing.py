"""Tell a type checker that a result holds data.

Checkers narrow by a field only within a union, and `Result` has to be a class.
"""

from typing import TYPE_CHECKING, Literal, TypeGuard, TypeVar, overload

from msgspec import UNSET

from toolhints._runtime.bulk import BulkItem
from toolhints._runtime.results import Result

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

if TYPE_CHECKING:

    class SucceededResult(Result[T_co], frozen=True):
        status: Literal["hasResults", "empty"]
        data: T_co

    class SucceededItem(BulkItem[T_co], frozen=True):
        status: Literal["hasResults", "empty"]
        data: T_co


@overload
def succeeded(result: Result[T]) -> "TypeGuard[SucceededResult[T]]": ...
@overload
def succeeded(result: BulkItem[T]) -> "TypeGuard[SucceededItem[T]]": ...
def succeeded(result: Result[object] | BulkItem[object]) -> bool:
    """Whether the status is not `error`, and `data` is there. If so, `data` is typed as such."""
    return result.status != "error" and result.data is not UNSET
