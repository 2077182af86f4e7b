"""Read the suggested calls out of whatever a tool returned."""

import json
import re
from collections.abc import Iterator
from typing import Any, Final

from toolhints._compile.values import to_data
from toolhints._runtime.advice import Advice, Call
from toolhints._runtime.lines import FENCE
from toolhints._runtime.wire import is_spare

_CALL_LINE: Final = re.compile(
    r"^\[[^\n]*? → (\S+?)\((\{.*\})\)(?: \+ fill: (.*))?\]$", re.MULTILINE
)


def suggested_calls(answer: object) -> list[Call]:
    """In a `Result`, an `Advice`, an MCP result, or data or text with advice attached."""
    if isinstance(answer, Advice):
        step = answer.progress and answer.progress.next
        return [*answer.calls, *([step.call] if step and step.call else [])]
    calls: list[Call] = []
    for call in _calls(to_data(answer)):
        if call not in calls:  # An MCP result says everything twice: as text and as data.
            calls.append(call)
    return calls


def is_failure(answer: object) -> bool:
    data = _parsed(to_data(answer))
    return isinstance(data, dict) and bool(
        data.get("status") == "error" or data.get("isError") or data.get("error")
    )


def _parsed(data: Any) -> Any:
    try:
        return json.loads(data) if isinstance(data, str) else data
    except ValueError:
        return data


def _calls(data: Any) -> Iterator[Call]:
    data = _parsed(data)
    if isinstance(data, str):
        for tool, args, fill in _CALL_LINE.findall(data.rpartition(FENCE.text)[2]):
            if isinstance(parsed := _parsed(args), dict):
                yield Call(tool, parsed, tuple(fill.split(", ")) if fill else ())
    elif isinstance(data, dict):
        if spare := max(filter(is_spare, data), key=len, default=None):
            yield from _calls(data[spare])  # Whatever else looks like advice is data.
            return
        entries = data.get("next")
        for entry in entries if isinstance(entries, list) else [entries]:
            if isinstance(entry, dict) and entry.keys() >= {"tool", "args"}:
                yield Call(entry["tool"], entry["args"], tuple(entry.get("fill", ())))
        for key, inner in data.items():
            if key in ("workflowGuidance", "structuredContent"):
                yield from _calls(inner)
            elif key == "results" and isinstance(inner, list):
                yield from (c for item in inner if isinstance(item, dict) for c in _calls(item))
            elif key == "content" and isinstance(inner, list):
                blocks = (block for block in inner if isinstance(block, dict))
                texts = [block.get("text") for block in blocks]
                fenced = [text for text in texts if isinstance(text, str) and FENCE.text in text]
                yield from (call for text in fenced[-1:] or texts for call in _calls(text))
