"""Say which extra to install when a package is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Surrounds the imports that an extra provides."""
    try:
        yield
    except ImportError as error:
        message = f"{error}: install toolhints with its `{extra}` extra"
        raise type(error)(message, name=error.name) from error
