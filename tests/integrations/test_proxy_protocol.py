"""The official client and an official server keep all their features with the proxy between."""

import asyncio
import json
import sys

import pytest
from mcp import Client, MCPError, StdioServerParameters, types

from tests.support.cli import COMMAND

pytestmark = pytest.mark.filterwarnings("ignore::mcp.MCPDeprecationWarning")

SERVER = """
import asyncio, os
from typing import Annotated
from mcp import types
from mcp.server.mcpserver import Context, ListRoots, MCPServer, Resolve, Sample

server = MCPServer("plain", instructions="Its own.")
cancelled = asyncio.Event()

def roots():
    return ListRoots()

def sample():
    text = types.TextContent(type="text", text="Hello?")
    return Sample([types.SamplingMessage(role="user", content=text)], max_tokens=5)

@server.tool()
def ask(
    found: Annotated[types.ListRootsResult, Resolve(roots)],
    reply: Annotated[types.CreateMessageResult, Resolve(sample)],
) -> str:
    return f"{found.roots[0].uri} {reply.content.text}"

@server.tool()
async def hang(ctx: Context) -> str:
    try:
        await ctx.report_progress(1, 2)
        await asyncio.sleep(600)
    finally:
        cancelled.set()

@server.tool()
async def after_cancel() -> str:
    await cancelled.wait()
    return "cancelled"

@server.tool()
def die() -> str:
    os._exit(3)

server.run()
"""
CATALOG = {"tools": {"ask": {"hints": {"hasResults": ["Thank the user."]}}}}


async def list_roots(_):
    return types.ListRootsResult(roots=[types.Root(uri="file:///project")])


async def sample(*_):
    text = types.TextContent(type="text", text="Hi.")
    return types.CreateMessageResult(role="assistant", content=text, model="scripted")


@pytest.mark.parametrize(("mode", "revision"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_roots_sampling_progress_cancellation_and_death(tmp_path, mode, revision):
    (tmp_path / "server.py").write_text(SERVER)
    (tmp_path / "hints.json").write_text(json.dumps(CATALOG))
    args = [*COMMAND[1:], "proxy", "hints.json", "--", sys.executable, "server.py"]
    server = StdioServerParameters(command=COMMAND[0], args=args, cwd=tmp_path)

    async def converse():
        callbacks = {"list_roots_callback": list_roots, "sampling_callback": sample}
        async with asyncio.timeout(120), Client(server, mode=mode, **callbacks) as client:
            assert (client.protocol_version, client.server_info.name) == (revision, "plain")
            assert client.instructions == "Its own."
            await client.list_tools()

            asked = await client.call_tool("ask")
            answer, hint = "file:///project Hi.", "Thank the user."
            assert [block.text for block in asked.content] == [answer, f"[Hint: {hint}]"]
            assert asked.structured_content == {"result": answer, "hints": [hint]}

            progress = asyncio.Queue()

            async def report(*values):
                progress.put_nowait(values)

            hanging = asyncio.create_task(client.call_tool("hang", progress_callback=report))
            assert await progress.get() == (1, 2, None)
            hanging.cancel()
            assert (await client.call_tool("after_cancel")).content[0].text == "cancelled"

            with pytest.raises(MCPError, match="Connection closed"):
                await client.call_tool("die")

    asyncio.run(converse())
