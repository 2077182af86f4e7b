"""Where a followed catalog comes from."""

import os
from collections.abc import Mapping
from hashlib import blake2b
from typing import Protocol

import msgspec
from msgspec import Struct

from toolhints._catalog.documents import Syntax, read_text, syntax_of


class Document(Struct, frozen=True):
    """A catalog as it was read, not yet checked.

    `resource` digests the address that gave the `etag`, whose query may hold a credential.
    """

    text: str
    syntax: Syntax
    etag: str | None = None
    resource: str | None = None
    storable: bool = True


def fingerprint(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()


class SourceError(Exception):
    """The source gave no document. The message is safe to log."""


class Source(Protocol):
    name: str
    """What to call it in a log."""

    async def read(self, held: Document | None) -> Document:
        """The current document, which may be the one already `held`."""


class File:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = os.path.abspath(path)  # A daemon changes its directory.
        self._syntax = syntax_of(path)

    async def read(self, held: Document | None) -> Document:
        if os.path.exists(self.name) and not os.path.isfile(self.name):
            raise SourceError("it is not a regular file")
        return Document(read_text(self.name), self._syntax)


def open_source(
    source: str | os.PathLike[str], headers: Mapping[str, str] | None, timeout: float
) -> Source:
    if isinstance(source, str) and "://" in source:
        from toolhints.remote._http import Address  # A file needs no extra.

        return Address(source, headers or {}, timeout)
    if headers:
        raise ValueError("headers need an address that starts with https://, and this is a path")
    return File(source)
