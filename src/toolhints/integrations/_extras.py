"""Say which extra to install when a framework is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Surrounds the imports of a framework."""
    try:
        yield
    except ImportError as error:
        message = f"{error}: install toolhints with its `{extra}` extra"
        raise type(error)(message, name=error.name) from error
