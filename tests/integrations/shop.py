"""A small catalog, and tools for it that any framework can register."""

from typing import Literal

import msgspec

import toolhints
from toolhints import BulkResult, OffsetPage, Result

CATALOG = {
    "context": {
        "count": {"type": "integer", "from": "len(result.items)"},
        "errorType": {"enum": ["timeout"]},
        "detail": {"type": "string", "from": "error"},
        "open": {"type": "string"},
    },
    "errors": {"TimeoutError": {"errorType": "timeout"}},
    "genericErrorHints": ["Check the call."],
    "roles": {"clerk": {}, "owner": {"includes": ["clerk"]}},
    "tools": {
        "search": {
            "description": "Find goods.",
            "formerNames": ["lookup"],
            "annotations": {"readOnlyHint": True},
            "states": [{"when": "open", "text": "Aisle {open} is open."}],
            "inputSchema": {
                "type": "object",
                "required": ["text"],
                "properties": {
                    "text": {"type": "string"},
                    "order": {"enum": ["price", "name"]},
                    "offset": {"type": "integer", "minimum": 0},
                    "token": {"type": "string", "writeOnly": True},
                },
            },
            "paging": {"arg": "offset"},
            "hints": {
                "hasResults": ["Prices are in cents.", "Use {@discard} on spoilt goods."],
                "empty": ["Try fewer words."],
            },
        },
        "stock": {
            "annotations": {"readOnlyHint": True},
            "inputSchema": {
                "type": "object",
                "required": ["shelf"],
                "properties": {"shelf": {"type": "string"}},
            },
            "status": {"empty": "len(result.items) == 0", "error": "result.problem"},
            "hints": {
                "hasResults": ["Stock is counted nightly."],
                "empty": ["That shelf is bare."],
                "dynamic": {
                    "counted": [
                        {
                            "text": "There are {count} kinds.",
                            "call": {"tool": "search", "bind": {"text": "args.shelf"}},
                        }
                    ],
                    "slow": ["The stockroom is slow."],
                    "echo": ["It said: {detail}"],
                },
            },
            "rules": [
                {"status": "hasResults", "when": "count > 0", "use": "counted"},
                {"status": "error", "when": "errorType == 'timeout'", "use": "slow"},
                {"status": "error", "use": "echo"},
            ],
        },
        "discard": {
            "roles": ["owner"],
            "inputSchema": {
                "type": "object",
                "required": ["names"],
                "properties": {"names": {"type": "array", "items": {"type": "string"}}},
            },
            "hints": {"hasResults": ["Discarding is final."]},
        },
    },
}

hints = toolhints.load(CATALOG).copy(strict=True)


class Good(msgspec.Struct, rename="camel"):
    name: str
    in_cents: int


GOODS = [Good(f"tea {number}", 100 + number) for number in range(5)]


def search(
    text: str, order: Literal["price", "name"] = "name", offset: int = 0, token: str = ""
) -> Result[list[Good]]:
    """Find goods by name."""
    about = hints.about_tool("search")
    if text == "closed":
        return about.failure("The shop is closed.", code="closed")
    found = [good for good in GOODS if text in good.name]
    page = found[offset : offset + 2]
    return about.success(page, page=OffsetPage(offset=offset, returned=len(page), total=len(found)))


def stock(shelf: str):
    """List a shelf. This tool knows nothing of hints."""
    if shelf == "slow":
        raise TimeoutError("no answer from db:hunter2")
    if shelf == "attached":
        return toolhints.attach({"items": ["x"]}, hints.compose("stock", result={"items": ["x"]}))
    return {
        "tea": {"items": ["green", "black"]},
        "bare": {"items": []},
        "own": {"items": ["x"], "hints": 3},
        "locked": {"problem": "locked"},
        "struct": GOODS[0],
        "structs": {"items": GOODS[:1]},
        "text": "green\nblack",
    }[shelf]


async def discard(names: list[str]) -> BulkResult[str]:
    """Throw goods away."""
    about = hints.about_tool("discard")
    return hints.bulk(about.success(n) if n else about.failure("No name.") for n in names)


TOOLS = (search, stock, discard)
