"""One shop on either server of whichever version of the official SDK is installed.

This folder imports only mcp, what mcp depends on, pytest and toolhints.
"""

from contextlib import asynccontextmanager
from importlib.metadata import version

import anyio
import mcp
from mcp import types
from mcp.server import Server

from toolhints import Result, load, page_items
from toolhints.integrations.mcp import install

IS_1 = version("mcp").startswith("1.")
if IS_1:
    from mcp import McpError as MCPError
    from mcp.server.fastmcp import Context, Image
    from mcp.server.fastmcp import FastMCP as MCPServer
    from mcp.shared.memory import create_connected_server_and_client_session as connect
else:
    from mcp import MCPError
    from mcp.server.mcpserver import Context, Image, MCPServer

    @asynccontextmanager
    async def connect(server, mode="legacy"):
        async with mcp.Client(server, mode=mode) as client:
            yield client


__all__ = ["Context", "Image", "MCPError"]

SEARCH = {
    "type": "object",
    "required": ["text"],
    "properties": {"text": {"type": "string"}, "offset": {"type": "integer"}},
}
CATALOG = {
    "roles": {"clerk": {}, "guest": {}},
    "tools": {
        "search": {
            "description": "Find goods.",
            "inputSchema": SEARCH,
            "annotations": {"readOnlyHint": True},
            "paging": {"arg": "offset", "unit": "goods"},
            "hints": {
                "hasResults": [
                    "Prices are in cents.",
                    {"text": "Restock from the cellar.", "roles": ["clerk"], "level": "essential"},
                ]
            },
        },
        "stock": {
            "hints": {
                status: [{"text": "Counted nightly.", "level": "essential"}]
                for status in ("hasResults", "empty", "error")
            }
        },
    },
}
hints = load(CATALOG).copy(strict=True)

STOCK = {
    "type": "object",
    "properties": {"items": {"type": "integer"}},
    "additionalProperties": False,
}
LISTED = [
    {"name": "search", "inputSchema": SEARCH},
    {"name": "stock", "inputSchema": {"type": "object"}, "outputSchema": STOCK},
]


def search(text: str, offset: int = 0) -> Result[list[str]]:
    found, page = page_items([f"{text} {n}" for n in range(5)], offset=offset, limit=2)
    return hints.about_tool("search").success(found, page=page)


def text(value):
    return {"type": "text", "text": value}


def result(**members):
    return types.CallToolResult.model_validate(members)


def answer(name, args):
    if name == "stock":
        return result(content=[text('{"items": 3}')], structuredContent={"items": 3})
    if name != "search":
        return result(content=[text(f"Unknown tool: {name}")], isError=True)
    if "text" not in args:
        return result(content=[text("Invalid arguments: text is required")], isError=True)
    return search(**args)


def high_level(*tools, first=True, **options):
    """`first` says whether hints are installed before the tools. None leaves them out."""
    server = MCPServer("shop", log_level="CRITICAL")
    if first:
        install(server, hints, **options)
    for tool in tools:
        server.add_tool(tool)
    if first is False:
        install(server, hints, **options)
    return server


def low_level(handle=answer, pages=(LISTED,), *, first=True, **options):
    def page(params):
        number = int(params.cursor) if params and params.cursor else 0
        cursor = str(number + 1) if number + 1 < len(pages) else None
        return types.ListToolsResult.model_validate({"tools": pages[number], "nextCursor": cursor})

    server = Server("shop")
    if first:
        install(server, hints, **options)
    if IS_1:

        async def list_tools(request: types.ListToolsRequest):
            return page(request and request.params)

        async def call_tool(name, args):
            return handle(name, args)

        server.call_tool()(call_tool)
        if pages:
            server.list_tools()(list_tools)
    else:

        async def list_tools(ctx, params):
            return page(params)

        async def call_tool(ctx, params):
            return handle(params.name, params.arguments or {})

        server.add_request_handler("tools/call", types.CallToolRequestParams, call_tool)
        if pages:
            server.add_request_handler("tools/list", types.PaginatedRequestParams, list_tools)
    if first is False:
        install(server, hints, **options)
    return server


def wire(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


def call_all(server, *calls, **options):
    """The results, over one connection. The client holds each to its tool's `outputSchema`."""

    async def talk():
        async with connect(server, **options) as client:
            return [wire(await client.call_tool(*call)) for call in calls]

    return anyio.run(talk)


def listing(server):
    async def talk():
        async with connect(server) as client:
            return {tool["name"]: tool for tool in wire(await client.list_tools())["tools"]}

    return anyio.run(talk)


def shown(result):
    return "\n".join(block["text"] for block in result["content"] if block["type"] == "text")
