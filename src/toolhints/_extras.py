"""Say which extra to install when a package is missing."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NOT_FOR_3_10 = ("langchain", "pydantic-ai", "remote")  # Their packages have left it.


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Surrounds the imports that an extra provides."""
    if sys.version_info < (3, 11) and extra in _NOT_FOR_3_10:
        raise ImportError(f"the `{extra}` extra of toolhints needs Python 3.11 or later")
    try:
        yield
    except ImportError as error:
        message = f"{error}: install toolhints with its `{extra}` extra"
        raise type(error)(message, name=error.name) from error
