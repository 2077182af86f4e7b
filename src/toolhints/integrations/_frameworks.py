"""What the integrations share that is about frameworks, and not about hints."""

import inspect
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Final, TypeAlias, TypeVar, cast

from toolhints import Advice, attach
from toolhints.adapter import Turn
from toolhints.adapter.structs import without_structs

T = TypeVar("T")
Catch: TypeAlias = type[Exception] | tuple[type[Exception], ...]

log: Final = logging.getLogger("toolhints")


def checked_catch(catch: Catch | None) -> Catch | None:
    """A wrong `catch` would otherwise show only once a tool raises, and hide that exception."""
    classes = () if catch is None else catch if isinstance(catch, tuple) else (catch,)
    if not all(isinstance(cls, type) and issubclass(cls, Exception) for cls in classes):
        raise TypeError(f"catch must be a class of Exception or a tuple of them, not {catch!r}")
    return catch


def catches(turn: Turn[T], error: Exception, catch: Catch | None) -> bool:
    """Whether an exception is an answer for the model. By default, if the catalog names it."""
    return turn.catches(error) if catch is None else isinstance(error, catch)


def is_async(function: Callable[..., object]) -> bool:
    return any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))


async def awaited(answer: T | Awaitable[T]) -> T:
    """What a callback gives, whether or not it is async."""
    return cast("T", await answer if inspect.isawaitable(answer) else answer)


def carrying(value: object, advice: Advice) -> object:
    """A tool's value with the advice attached, and free of Structs."""
    value = without_structs(value)
    if not (advice.hints or advice.concept or advice.progress):
        return value
    try:
        return attach(cast("Any", value), advice)
    except TypeError as error:
        log.warning("%s: %s", advice.tool, error)
        return value
