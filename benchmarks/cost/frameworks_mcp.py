"""An MCP call in memory, with the integration and without."""

import itertools
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client
from mcp.server.mcpserver import MCPServer

from benchmarks.cost.measuring import Row, compare
from benchmarks.cost.server import aware, create, unaware

CALLS = 20


@contextmanager
def _calling(portal: BlockingPortal, server: MCPServer[None]) -> Iterator[Callable[[], object]]:
    """A function that makes `CALLS` searches, each for a new pattern."""
    patterns = map(str, itertools.count())
    with portal.wrap_async_context_manager(Client(server)) as client:
        portal.call(client.list_tools)

        async def calls() -> None:
            for _ in range(CALLS):
                result = await client.call_tool("localSearchCode", {"pattern": next(patterns)})
                assert not result.is_error

        yield partial(portal.call, calls)


def rows() -> Iterator[Row]:
    # The tool takes one of the catalog's arguments, and the warning about that is of no interest.
    logging.getLogger("toolhints").setLevel(logging.ERROR)
    with (
        start_blocking_portal() as portal,
        _calling(portal, create(unaware, hinted=False)) as plain,
    ):
        for name, server, target in (
            ("a second plain server (noise)", create(unaware, hinted=False), None),
            ("the same tool with the integration", create(unaware, hinted=True), 1.10),
            ("a tool that returns a paged Result", create(aware, hinted=True), None),
        ):
            with _calling(portal, server) as calls:
                title = f"In-memory MCP call, {name}"
                yield compare(title, calls, plain, target, number=1, rounds=101, each=CALLS)
