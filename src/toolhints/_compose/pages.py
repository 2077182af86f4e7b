"""Which part of a longer answer a result holds, and functions that cut such parts."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Final, Literal, TypeAlias, TypeVar

from msgspec import Struct

from toolhints._compile.values import encode_data

T = TypeVar("T")

HINT_ROOM: Final = 1_000  # Bytes; a paging hint with its call takes about 250.
_LONGEST_CHARACTER: Final = 4
_LONGEST_ESCAPE: Final = 7


class OffsetPage(Struct, frozen=True, kw_only=True):
    """`returned` items from `offset`, counted as the tool's paging argument counts.

    Give `has_more` when the `total` number of items is not known.
    """

    offset: int
    returned: int
    total: int | None = None
    has_more: bool | None = None


class NumberedPage(Struct, frozen=True, kw_only=True):
    """Page `number` of pages that hold `size` items each, out of `total` items.

    Give `has_more` when the total is not known, and `returned` when a page can come up short.
    """

    number: int
    size: int
    total: int | None = None
    has_more: bool | None = None
    returned: int | None = None


class CursorPage(Struct, frozen=True, kw_only=True):
    """A page whose successor has the cursor `next`. The last page has None."""

    next: str | int | None
    returned: int | None = None
    total: int | None = None


Page: TypeAlias = OffsetPage | NumberedPage | CursorPage


def page_items(
    items: Sequence[T], *, limit: int, offset: int | None = None, start: int = 0
) -> tuple[list[T], OffsetPage]:
    """Up to `limit` items from `offset`, where the first item has the offset `start`."""
    index = _index("offset", offset, start, limit)
    taken = list(items[index : index + limit])
    return taken, OffsetPage(offset=index + start, returned=len(taken), total=len(items))


def page_number(
    items: Sequence[T], *, size: int, number: int | None = None, start: int = 1
) -> tuple[list[T], NumberedPage]:
    """Page `number` of the items, where the first page has the number `start`."""
    index = _index("number", number, start, size)
    taken = list(items[index * size : (index + 1) * size])
    return taken, NumberedPage(number=index + start, size=size, total=len(items))


def page_text(
    text: str,
    *,
    unit: Literal["chars", "lines", "bytes"] = "chars",
    offset: int | None = None,
    limit: int | None = None,
    cap: int | None = None,
    reserve: int = HINT_ROOM,
    start: int = 0,
) -> tuple[str, OffsetPage]:
    """Up to `limit` units of text from `offset`, in at most `cap` less `reserve` UTF-8 bytes.

    Bytes are counted as JSON spells them, so a quote or a line end takes two. No character is ever
    split. A line too long for the cap counts as several lines.
    """
    index = _index("offset", offset, start, limit or 0)
    room = None if cap is None else cap - reserve
    if room is not None and room < _LONGEST_ESCAPE:
        raise ValueError(
            f"a cap of {cap} bytes leaves no room once {reserve} are reserved for hints"
        )
    if unit == "chars":
        part, total = (
            _fitting(text[index : None if limit is None else index + limit], room),
            len(text),
        )
        returned = len(part)
    elif unit == "lines":
        lines = list(_lines(text, room))
        taken = list(_while_room(lines[index : None if limit is None else index + limit], room))
        part, returned, total = "".join(taken), len(taken), len(lines)
    elif unit == "bytes":
        data = _encode(text)
        index = _boundary(data, index)
        size = min(bound for bound in (limit, room, len(data)) if bound is not None)
        end = _boundary(data, index + size)
        if end == index and size:  # A limit smaller than one character must still advance.
            end = _boundary(data, index + _LONGEST_CHARACTER)
        part = _fitting(_decode(data[index:end]), room)
        returned, total = len(_encode(part)), len(data)
    else:
        raise ValueError(f"unit must be 'chars', 'lines' or 'bytes', not {unit!r}")
    return part, OffsetPage(offset=index + start, returned=returned, total=total)


def _index(name: str, position: int | None, start: int, size: int) -> int:
    if position is not None and position < start:
        raise ValueError(f"{name} must be {start} or more, not {position}")
    if size < 0:
        raise ValueError(f"a page size must be 0 or more, not {size}")
    return 0 if position is None else position - start


def _lines(text: str, room: int | None) -> Iterator[str]:
    *whole, rest = text.split("\n")
    for line in (*(f"{line}\n" for line in whole), rest):
        done = 0
        while done < len(line):
            piece = line if room is None else _fitting(line[done : done + room], room)
            done += len(piece)
            yield piece


def _while_room(lines: list[str], room: int | None) -> Iterator[str]:
    used = 0
    for line in lines:
        if room is not None and (used := used + _size(line)) > room:
            return
        yield line


def _fitting(text: str, room: int | None) -> str:
    if room is None or (len(text) <= room and _size(text) <= room):
        return text
    lengths = range(1, min(len(text), room) + 1)
    return text[: bisect_right(lengths, room, key=lambda length: _size(text[:length]))]


def _size(text: str) -> int:
    return len(encode_data(text)) - len('""')


def _boundary(data: bytes, index: int) -> int:
    """The start of the character that holds `data[index]`."""
    while 0 < index < len(data) and data[index] & 0xC0 == 0x80:
        index -= 1
    return index


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _decode(data: bytes) -> str:
    return data.decode(errors="surrogatepass")
