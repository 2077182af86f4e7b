"""The MCP server that is timed: `plain`, `installed` (the same tool, with hints), or `typed`."""

import sys
from typing import Any

from mcp.server.mcpserver import MCPServer

from benchmarks.cost.composing import MATCHES
from toolhints import NumberedPage, Result
from toolhints.catalogs.octocode import LocalSearchCodeContext, hints
from toolhints.integrations.mcp import install


async def unaware(pattern: str) -> dict[str, Any]:
    return {} if pattern == "absent" else {"matches": MATCHES, "page": 1, "total": 90}


async def aware(pattern: str) -> Result[list[dict[str, Any]]]:
    about = hints.about(LocalSearchCodeContext(file_count=90, match_count=400))
    return about.success(MATCHES, page=NumberedPage(number=1, size=20, total=90))


if __name__ == "__main__":
    server = MCPServer("search")
    if sys.argv[1] != "plain":
        install(server, hints, conversation=lambda _: "stdio")
    server.add_tool(aware if sys.argv[1] == "typed" else unaware, name="localSearchCode")
    server.run()
