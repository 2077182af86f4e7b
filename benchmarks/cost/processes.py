"""Whole processes: starting one, and calling an MCP server in one."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client

from benchmarks.cost.measuring import Row, compare

CALLS = 20
SERVER = [sys.executable, "-m", "benchmarks.cost.server"]
PROXY = [sys.executable, "-m", "toolhints_codegen", "proxy", "octocode", "--"]


def importing(module: str) -> Callable[[], object]:
    # Installed packages have their bytecode, so the first run must be allowed to write it.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    return lambda: subprocess.run(
        [sys.executable, "-c", f"import {module}"], env=environment, check=True
    )


@contextmanager
def _calling(
    portal: BlockingPortal, command: list[str], *, hinted: bool
) -> Iterator[Callable[[], object]]:
    """A function that makes `CALLS` calls, one after another, through the official client."""
    server = StdioServerParameters(command=command[0], args=command[1:], cwd=os.getcwd())
    # The server has one of the catalog's 13 tools, and the warning about that is of no interest.
    with (
        open(os.devnull, "w") as log,
        portal.wrap_async_context_manager(Client(stdio_client(server, errlog=log))) as client,
    ):
        portal.call(client.list_tools)
        first = portal.call(client.call_tool, "localSearchCode", {"pattern": "x"})
        assert ("hints" in (first.structured_content or {})) == hinted, first

        async def calls() -> None:
            for _ in range(CALLS):
                await client.call_tool("localSearchCode", {"pattern": "x"})

        yield lambda: portal.call(calls)


def rows() -> Iterator[Row]:
    ours, baseline = importing("toolhints.catalogs.octocode"), importing("msgspec")
    yield compare("Importing a generated 13-tool module", ours, baseline, 1.5, number=1)
    with start_blocking_portal() as portal, ExitStack() as stack:
        plain = stack.enter_context(_calling(portal, [*SERVER, "plain"], hinted=False))
        for name, command, target in (
            ("MCP call, a second plain server (noise)", [*SERVER, "plain"], None),
            ("MCP call, the same tool with the integration", [*SERVER, "installed"], 1.05),
            ("MCP call, a tool that returns a paged Result", [*SERVER, "typed"], 1.05),
            ("MCP call through the proxy", [*PROXY, *SERVER, "plain"], 1.25),
        ):
            with _calling(portal, command, hinted=target is not None) as calls:
                yield compare(name, calls, plain, target, number=1, rounds=101, each=CALLS)
