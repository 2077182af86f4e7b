"""Ask a stdio MCP server for its tools."""

import logging
import os
import shutil
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, Final, TextIO

import anyio
import mcp
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from toolhints._compile.values import one_line, show
from toolhints_codegen.inputs import InputError

TIMEOUT = 120.0  # Seconds. `npx` and `uvx` may have to download the server first.
MAX_PAGES: Final = 10_000


def served_tools(command: Sequence[str]) -> list[dict[str, Any]]:
    # The client logs a traceback for each line of a server's output that is not a message.
    logging.getLogger("mcp").addHandler(logging.NullHandler())
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        try:
            return anyio.run(_list, command, log)
        except Exception as error:
            log.seek(0)
            last = [f"    {one_line(line)[:300]}" for line in log.read().splitlines()[-10:]]
            said = ["It printed:", *last] if last else []
            raise InputError(
                "\n".join([f"{command[0]}: {_cause(error, command[0])}", *said])
            ) from None


async def _list(command: Sequence[str], log: TextIO) -> list[dict[str, Any]]:
    server = StdioServerParameters(command=command[0], args=[*command[1:]], env=dict(os.environ))
    tools: list[dict[str, Any]] = []
    cursors: set[str] = set()
    cursor = None
    with anyio.fail_after(TIMEOUT):
        async with _connected(server, log) as client:
            while len(cursors) < MAX_PAGES:
                listed = await client.list_tools(cursor=cursor)
                page = listed.model_dump(by_alias=True, exclude_unset=True)
                tools += page["tools"]
                if not (cursor := page.get("nextCursor")):
                    return tools
                if cursor in cursors:
                    break
                cursors.add(cursor)
    raise InputError("its list of tools does not end")


@asynccontextmanager
async def _connected(server: StdioServerParameters, log: TextIO) -> AsyncIterator[Any]:
    transport = stdio_client(server, errlog=log)
    if hasattr(mcp, "Client"):
        async with mcp.Client(transport) as client:
            yield client
    else:  # mcp 1
        async with transport as streams, ClientSession(*streams) as session:
            await session.initialize()
            yield session


def _cause(error: BaseException, program: str) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, TimeoutError):
        return f"no list of tools came within {TIMEOUT:g} seconds"
    if isinstance(error, OSError) and os.path.isfile(program) and not shutil.which(program):
        return (
            "this file is not a program. Give a tool list with --from or --against, and a script "
            "with its interpreter, as in `-- python server.py`"
        )
    if isinstance(error, OSError):
        return f"cannot start it: {error.strerror}"
    return f"it did not list its tools: {show(str(error)) or type(error).__name__}"
