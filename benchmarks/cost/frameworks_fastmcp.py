"""A FastMCP call in memory, with the integration and without, as the number of tools grows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from anyio.from_thread import BlockingPortal, start_blocking_portal
from fastmcp import Client, FastMCP
from fastmcp.tools import Tool

from benchmarks.cost.composing import MATCHES
from benchmarks.cost.measuring import Row, compare
from toolhints import load
from toolhints.integrations.fastmcp import install

CALLS = 10
_READ = {"text": "Read the first match.", "call": {"tool": "tool_1", "args": {"pattern": "parse"}}}


async def _search(pattern: str) -> dict[str, Any]:
    return {"matches": MATCHES}


@contextmanager
def _calling(portal: BlockingPortal, size: int, hint: object) -> Iterator[Callable[[], object]]:
    """A function that makes `CALLS` calls to a server with `size` tools, and perhaps a `hint`."""
    tool, names = Tool.from_function(_search), [f"tool_{number}" for number in range(size)]
    server = FastMCP(tools=[tool.model_copy(update={"name": name}) for name in names])
    if hint:
        tools: dict[str, Any] = {name: {"inputSchema": tool.parameters} for name in names}
        tools["tool_0"]["hints"] = {"hasResults": [hint]}
        install(server, load({"tools": tools}))
    with portal.wrap_async_context_manager(Client(server)) as client:
        portal.call(client.list_tools)

        async def search() -> None:
            for number in range(CALLS):
                result = await client.call_tool("tool_0", {"pattern": str(number)})
                assert len(result.structured_content or ()) == (2 if hint else 1)

        yield partial(portal.call, search)


def rows() -> Iterator[Row]:
    for size, hint in ((3, _READ), (300, _READ), (1_000, _READ), (300, _READ["text"])):
        with (
            start_blocking_portal() as portal,
            _calling(portal, size, None) as plain,
            _calling(portal, size, hint) as hinted,
        ):
            kind = "suggests another" if hint is _READ else "names none"
            title = f"In-memory FastMCP call, {size:,} tools, a hint that {kind}"
            yield compare(title, hinted, plain, 1.15, number=1, rounds=61, each=CALLS)
