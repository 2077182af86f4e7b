"""The hints for a page: where it stands, and the exact call for the next one."""

import math
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from toolhints._catalog.model import PagingSpec
from toolhints._catalog.schemas import branches
from toolhints._compile.values import show, whole
from toolhints._compose.advice import Call, Hint
from toolhints._compose.calls import carried_over
from toolhints._compose.facts import Facts
from toolhints._compose.pages import CursorPage, NumberedPage, OffsetPage, Page
from toolhints._compose.rendering import builtin, phrase

_UNDECLARED: Final = PagingSpec(arg="")


class Position(Struct, kw_only=True):
    """The three kinds of page in common terms.

    `values` are for the wording `position.<kind>`. `following` is the paging argument's next
    value, and `valid` its first and last one when `current` is past the end.
    """

    kind: str
    values: dict[str, object]
    current: object
    is_first: bool
    has_more: bool
    following: Any
    remaining: int = 0
    valid: tuple[int, int | None] | None = None


def locate(page: Page, facts: Facts) -> Position | None:
    """None, after a complaint, for a page that makes no sense."""
    spec = facts.plan.spec.paging or _UNDECLARED
    if spec is _UNDECLARED:
        facts.misuse("a page was given, but the catalog has no `paging` for this tool")
    try:
        if float in map(type, astuple(page)):
            page = replace(page, **{name: whole(value) for name, value in asdict(page).items()})
        if isinstance(page, OffsetPage):
            return _by_offset(page, spec.start or 0)
        if isinstance(page, NumberedPage):
            return _by_number(page, 1 if spec.start is None else spec.start)
        return _by_cursor(page, facts, spec.arg)
    except (TypeError, ValueError, AttributeError) as error:
        facts.misuse(f"the page was skipped: {error}")
        return None


def _at_least(least: int, **numbers: object) -> None:
    for name, number in numbers.items():
        if number is not None and (type(number) is not int or number < least):
            raise ValueError(f"its {name} must be an integer of {least} or more, not {number!r}")


def _has_more(page: OffsetPage | NumberedPage, through: int) -> bool:
    """What the tool says wins over its total, which a back end may have capped."""
    if page.has_more is not None:
        return bool(page.has_more)
    if page.total is None and page.returned != 0:
        raise ValueError("it needs a total or has_more, or nobody can tell whether more follows")
    return through < (page.total or 0)


def _by_offset(page: OffsetPage, start: int) -> Position:
    _at_least(start, offset=page.offset)
    _at_least(0, returned=page.returned, total=page.total)
    before, total = page.offset - start, page.total
    through = before + page.returned
    position = Position(
        kind="offset",
        values={"first": before + 1 if page.returned else None, "last": through, "total": total},
        current=page.offset,
        is_first=before == 0,
        has_more=_has_more(page, through),
        following=page.offset + page.returned,
    )
    if total is not None and page.returned:
        position.remaining = -((through - total) // page.returned)
    elif before and not page.returned and not position.has_more:
        position.valid = start, start + total - 1 if total else None
    return position


def _by_number(page: NumberedPage, start: int) -> Position:
    _at_least(start, number=page.number)
    _at_least(0, size=page.size, returned=page.returned, total=page.total)
    before, total, returned = page.number - start, page.total, page.returned
    pages = -(-total // page.size) if total is not None and page.size else None
    if returned is None and total is not None:
        returned = max(min(page.size, total - before * page.size), 0)
    has_more = _has_more(page, (before + 1) * page.size)
    position = Position(
        kind="numbered",
        values={"page": before + 1, "pages": pages, "returned": returned, "total": total},
        current=page.number,
        is_first=before == 0,
        has_more=has_more,
        following=page.number + 1 if page.size else page.number,
        remaining=pages - before - 1 if pages else 0,
    )
    if pages and before >= pages and not returned and not has_more:
        position.valid = start, start + pages - 1
    elif not total and before and returned == 0 and not has_more:
        position.valid = start, None
    return position


def _by_cursor(page: CursorPage, facts: Facts, arg: str) -> Position:
    _at_least(0, returned=page.returned, total=page.total)
    current = (facts.args or {}).get(arg)
    is_first = facts.args is not None and current in (None, "")
    return Position(
        kind="cursor",
        values={"returned": page.returned, "total": page.total},
        current=current,
        is_first=is_first,
        has_more=page.next not in (None, ""),
        following=page.next,
        remaining=(page.total - 1) // page.returned
        if is_first and page.total and page.returned
        else 0,
    )


def paging_hints(position: Position, facts: Facts) -> list[Hint]:
    program, spec = facts.engine.program, facts.plan.spec.paging or _UNDECLARED
    if position.is_first and not position.has_more:
        return []
    action = facts.plan.signature.action(facts.args or {})
    unit = (action and action.unit) or spec.unit or phrase(program, "position.unit", {})
    values = position.values | {"unit": unit, "arg": spec.arg}
    if position.valid is not None:
        first, last = position.valid
        values |= {"value": position.current, "first": first, "last": last}
        return builtin(program, "page.pastEnd", values)
    where = phrase(program, f"position.{position.kind}", values)
    if spec.count is not None:
        count = {"position": where, "count": facts.scope.get(spec.count.field)}
        where = phrase(program, "position.count", count | {"unit": spec.count.unit}) or where
    values["position"] = where
    if not position.has_more:
        return builtin(program, "page.last", values)
    if position.following == position.current:
        return builtin(program, "page.stalled", values)
    ceiling = _ceiling(spec, facts)
    if ceiling is not None and type(position.following) is int and position.following > ceiling:
        return builtin(program, "page.ceiling", values | {"max": ceiling})
    many = position.remaining > spec.many
    hints = builtin(program, "page.many", {"remaining": position.remaining}) if many else []
    call = spec.arg and carried_over(facts, facts.plan.signature, {spec.arg: position.following})
    if isinstance(call, Call) and spec.arg in call.args:
        return hints + builtin(program, "page.more", values, call)
    # With no call to give, the text spells out the next value, provided that it can be exact.
    if show(position.following, facts.secrets) == str(position.following):
        values["next"] = position.following
    return hints + builtin(program, "page.more", values)


def _ceiling(spec: PagingSpec, facts: Facts) -> float | None:
    if spec.max is not None:
        return spec.max
    schema = facts.plan.signature.arguments.get(spec.arg, {})
    for option in (schema, *branches(schema)):
        if "maximum" in option:
            return float(option["maximum"])
        if type(bound := option.get("exclusiveMaximum")) in (int, float):
            return math.ceil(bound or 0) - 1
    return None


def page_in_result(facts: Facts) -> Page | None:
    """The page that the catalog's `paging.from` finds in a result, if the result says enough."""
    spec = facts.plan.spec.paging
    if spec is None or spec.source is None:
        return None
    found = {name: part.evaluate(facts.scope) for name, part in facts.plan.page_from.items()}
    returned, total, size = (_count(found.get(name)) for name in ("returned", "total", "size"))
    # Many servers leave out a flag that is false.
    says = "hasMore" in found and (found["hasMore"] is not None or total is None)
    has_more = bool(found["hasMore"]) if says else None
    if spec.source.kind == "cursor":
        following = None if has_more is False else found.get("next")
        return CursorPage(next=following, returned=returned, total=total)
    if total is None and has_more is None:
        return None
    at = _count((facts.args or {}).get(spec.arg))
    if at is None:
        at = int(spec.source.kind == "numbered") if spec.start is None else spec.start
    if spec.source.kind == "offset" and returned is not None:
        return OffsetPage(offset=at, returned=returned, total=total, has_more=has_more)
    if spec.source.kind == "numbered" and size is not None:
        return NumberedPage(number=at, size=size, total=total, has_more=has_more, returned=returned)
    return None


def _count(value: object) -> int | None:
    """Servers also send 50 as 50.0 and as "50"."""
    if isinstance(value, str) and value.isdecimal() and len(value) < 20:
        return int(value)
    return number if type(number := whole(value)) is int else None
