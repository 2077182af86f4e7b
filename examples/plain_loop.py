"""Hints in a function-calling loop with no framework."""

import json
from collections.abc import Callable
from typing import Any

from toolhints import Advice, Call, Result, attach, load, page_items
from toolhints.adapter import Adapter

SCHEMA = {"properties": {"text": {"type": "string"}, "offset": {"type": "integer"}}}
SEARCH = {"inputSchema": SCHEMA | {"required": ["text"]}, "paging": {"arg": "offset"}}
hints = load({"tools": {"search": SEARCH}})
adapter = Adapter[str](hints, conversation=lambda chat: chat)


def search(text: str, offset: int = 0) -> Result[list[str]]:
    found = [tea for tea in ("black tea", "green tea", "white tea") if text in tea]
    teas, page = page_items(found, offset=offset, limit=2)
    return hints.about_tool("search").success(teas, page=page)


TOOLS: dict[str, Callable[..., object]] = {"search": search}


def answer(call: Call, chat: str) -> str:
    with adapter.turn(call.tool, call.args, chat) as turn:
        if call.tool not in TOOLS:
            return attach("Unknown tool.", turn.tailor(turn.unknown("Unknown tool.")))
        try:
            value = TOOLS[call.tool](**call.args)
        except Exception as error:
            # Nothing has checked the arguments, so any that break the schema are the cause.
            return attach("It failed.", turn.tailor(turn.failed("It failed.", error, ran=False)))
    told = turn.tailor(turn.returned(value))
    if isinstance(told, Advice):  # The tool knows nothing of hints.
        return attach(json.dumps(value), told)
    return turn.encode(told).decode()


def run(model: Callable[[list[Any]], Call | str], prompt: str, chat: str) -> str:
    """A model gets the messages so far, and gives a call or its final text."""
    messages: list[Any] = [hints.instructions, prompt]
    while isinstance(reply := model(messages), Call):
        messages += [reply, answer(reply, chat)]
    return reply
