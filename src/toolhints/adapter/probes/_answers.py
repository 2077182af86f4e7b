"""What a probe found, and the values that it shows."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final

import msgspec
from msgspec import Struct

from toolhints._catalog.model import STATUSES, Status
from toolhints._catalog.names import listed, snake, words
from toolhints._runtime.bulk import BulkResult
from toolhints._runtime.facts import Facts, error_text
from toolhints._runtime.results import Result
from toolhints._runtime.wire import KEYS
from toolhints.adapter._envelopes import MAX_DEPTH, envelope_of, leads_on, total_of
from toolhints.adapter._inferring import Reading, read

MAX_COMPLAINT: Final = 1_000
MAX_LITERAL: Final = 200_000
MAX_ITEMS: Final = 5_000  # To search more for values would take longer than the probes may.

_WIRE: Final = frozenset({"status", "data", "error", "query", *KEYS})
_NAMES: Final = ("name", "title", "login", "username", "slug", "key", "value", "label", "id")
_SAYS_ERROR: Final = re.compile(r"(?i)\W*(\w+ ){0,2}(error|failed|exception)\b")
_SAYS_NONE: Final = re.compile(
    r"(?i)\W*((no|0|zero) [\w -]{0,40}(found|match|results?)|found (0|no)\b|nothing (found|match))"
    r"[^\n]*\s*$"
)
_NOT_NOUNS: Final = listed("name names by filter with has is of the")


class Answer(Struct, frozen=True):
    """`complaint` is the text of a failure, even of one that the tool gave as its result.

    `count` is that of the results, of which there may be more if it is only the `least`.
    """

    status: Status
    data: Any = None
    complaint: str = ""
    items: list[Any] = []
    count: int | None = None
    least: bool = False
    reading: Reading | None = None

    @property
    def found(self) -> bool:
        return self.status == "hasResults"


def answer_of(facts: Facts, value: object) -> Answer:
    """For what a tool returned, which may be a `Result` or the wire form of one."""
    status = None
    if isinstance(value, (Result, BulkResult)):
        value = value.to_dict()
    if isinstance(value, str) and value.startswith('{"status":'):
        with suppress(ValueError, RecursionError):
            value = msgspec.json.decode(value)
    if isinstance(value, dict) and value.get("status") in STATUSES and value.keys() <= _WIRE:
        if value["status"] == "error":
            return Answer("error", complaint=str(value.get("error"))[:MAX_COMPLAINT])
        status, value = value["status"], value.get("data")
    return answer_in(read(facts, value, (), trusted=True), status)


def answer_in(reading: Reading, status: Status | None = None) -> Answer:
    facts, data = reading.facts, reading.result if reading.data is None else reading.data
    if complaint := facts.scope.get("error") or _complaint(data):
        return Answer("error", complaint=error_text(complaint, facts.secrets)[:MAX_COMPLAINT])
    args = facts.args or {}
    envelope = reading.envelope or envelope_of(data, facts.plan.tool, args)
    items, least = envelope.items if envelope else None, False
    if items is None and isinstance(data, dict):  # Of several lists, the first is counted.
        items = next((v for v in data.values() if v and isinstance(v, list)), None)
        least = items is not None
    if status is None:
        is_bare = envelope and envelope.items == [] and (envelope.plain or envelope.lists)
        is_empty = (is_bare and envelope and not leads_on(envelope, args)) or _says_none(data)
        status = "empty" if is_empty and "empty" not in facts.plan.status_from else reading.status
    total = total_of(envelope) if envelope and envelope.plain else None
    if items and total is not None and total >= len(items):
        return Answer(status, data, "", items[:MAX_ITEMS], total, False, reading)
    count, size = len(items or ()), reading.size
    if reading.position is not None:
        least |= reading.position.has_more
    elif envelope is not None:
        is_short = size is not None and count < size
        may_page = size or (reading.paging and reading.paging.pagers)
        is_round = count >= 10 and count % 5 == 0  # It may be a cap that the server does not show.
        least |= leads_on(envelope, args) or envelope.members.get("truncated") is True
        least |= is_round or bool(may_page and not is_short)
    return Answer(status, data, "", (items or [])[:MAX_ITEMS], count or None, least, reading)


def _says_none(data: object) -> bool:
    """Such as "No tickets found."."""
    return len(text := text_in(data)) < 200 and bool(_SAYS_NONE.match(text))


def text_in(data: object) -> str:
    """The text that is all of an answer, which may have been wrapped in an object."""
    if isinstance(data, dict) and len(data) == 1:
        [data] = data.values()
    return data if isinstance(data, str) else ""


def lines_of(answer: Answer) -> list[str]:
    return [line for line in text_in(answer.data).splitlines() if line.strip()]


def _complaint(data: object) -> str:
    """Many servers give a failure as a result: a short text, or an object with an `error`."""
    if isinstance(data, dict):
        error = data.get("error") or data.get("errors")
        if False in (data.get("ok"), data.get("success")) and not isinstance(error, str):
            error = error or data.get("message") or "error"
        error = error[0] if isinstance(error, list) else error
        error = error.get("message", "error") if isinstance(error, dict) else error
        has_data = any(isinstance(v, list) and v and k != "errors" for k, v in data.items())
        has_data |= data.keys() == {"errors"}  # It is what the tool lists.
        is_failure = "id" not in data and not has_data
        return error if isinstance(error, str) and is_failure else ""
    is_short = isinstance(data, str) and len(data) < MAX_COMPLAINT // 2
    return data if isinstance(data, str) and is_short and _SAYS_ERROR.match(data) else ""


def noun_of(name: str) -> str:
    """What an argument or a member is about: `label` for `labels`, `label_name` and `byLabel`."""
    nouns = [word for word in words(name) if word not in _NOT_NOUNS] or [snake(name)]
    return "_".join([*nouns[:-1], singular(nouns[-1])])


def singular(word: str) -> str:
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    if word.endswith(("ches", "shes", "sses", "xes", "uses")) and not word.endswith("ouses"):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us")) else word


def values_under(name: str, items: list[Any]) -> list[Any]:
    """The values that items have in a member named like this argument, each once."""
    noun = noun_of(name)
    found = (value for item in items for value in _members(item, noun, 3))
    return list(dict.fromkeys(found))


def _members(holder: object, noun: str, depth: int) -> Iterator[object]:
    for key, value in holder.items() if isinstance(holder, dict) and depth else ():
        if noun_of(str(key)) == noun:
            yield from _named(value, noun)
        else:
            yield from _members(value, noun, depth - 1)


def _named(value: object, noun: str, member: str | None = None) -> Iterator[Any]:
    """A value, the values of a list, or the name of an object."""
    if isinstance(value, list):
        yield from (name for item in value for name in _named(item, noun, member))
    elif isinstance(value, dict):
        plain = {snake(str(key)): inner for key, inner in value.items()}
        keys = [snake(member)] if member else (f"{noun}_name", noun, *_NAMES)
        found = next((plain[key] for key in keys if isinstance(plain.get(key), str)), None)
        yield from [found] if found else ()
    elif isinstance(value, (str, int, float)) and value != "":
        yield value


def values_listed(answer: Answer, noun: str, member: str | None) -> list[str]:
    """What a tool that lists values gave: items, a Python list as text, or one on each line."""
    items: object = answer.items
    if isinstance(text := answer.data, str) and len(text) < MAX_LITERAL:
        try:
            items = ast.literal_eval(text.strip()) if text.lstrip()[:1] == "[" else None
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            items = None
        items = items or parts_of(text)
    return list(dict.fromkeys(v for v in _named(items, noun, member) if isinstance(v, str)))


def keys_listed(answer: Answer) -> list[str]:
    """The names in a result such as `{"a.txt": 120, "b.txt": 7}`, whose values are all alike."""
    data = answer.data
    if not isinstance(data, dict) or answer.items or len({*map(type, data.values())}) != 1:
        return []
    envelope = envelope_of(data, "", {})
    return [] if envelope and envelope.plain else [*map(str, data)][:MAX_ITEMS]


def parts_of(text: str) -> list[str]:
    """The values that a text may list: between line ends, commas, bars, brackets and labels."""
    parts = re.split(r"[\n\t,;|()\[\]]|: |=", text[:MAX_LITERAL])
    return [value for part in parts if (value := part.strip(" *-\"'"))]


def texts_of(data: object, depth: int = MAX_DEPTH) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, (dict, list)) and depth:
        for part in data.values() if isinstance(data, dict) else data:
            yield from texts_of(part, depth - 1)
