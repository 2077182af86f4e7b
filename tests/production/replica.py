"""An MCP server for the shop catalog. As a program: `replica REDIS_URL LISTENING_SOCKET`."""

import socket
import sys

from mcp.server.mcpserver import MCPServer

from tests.production.shop import build
from toolhints import Result
from toolhints.integrations.mcp import install


def make_server(hints, **options):
    server = MCPServer("shop", log_level="WARNING")
    install(server, hints, **options)

    @server.tool()
    def search(pattern: str, token: str = "") -> Result[list[str]]:
        context = {"topPath": "a.py", "matchCount": 2}
        return hints.about_tool("search", context).success(["a.py", "b.py"])

    @server.tool()
    def read(path: str = "") -> str:
        return "text"

    @server.tool()
    def tree() -> str:
        return "a.py b.py"

    return server


if __name__ == "__main__":
    import uvicorn

    from toolhints.integrations.redis import RedisStore

    server = make_server(
        build(),
        store=RedisStore(sys.argv[1], timeout=5),
        conversation=lambda request: request.request.headers.get("x-conversation"),
    )
    app = server.streamable_http_app(stateless_http=True)
    listening = socket.socket(fileno=int(sys.argv[2]))
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listening])
