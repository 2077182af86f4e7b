"""The installed version of the official MCP SDK, under the names that mcp 2 has."""

from typing import TYPE_CHECKING, Any, Final, TypeAlias

from toolhints._extras import needs_extra
from toolhints.integrations._frameworks import require

with needs_extra("mcp"):
    from mcp.server import Server
    from mcp.types import CallToolResult, ToolAnnotations

# Before 1.19 a tool cannot return a `CallToolResult`.
IS_1: Final = require("mcp", ("1.19", "2"), ("2.1", "3")) < (2,)

if TYPE_CHECKING or not IS_1:
    from mcp.server.context import ServerRequestContext
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.tools import Tool
    from mcp.server.mcpserver.utilities.func_metadata import FuncMetadata
    from mcp.types import InputRequiredResult

    MESSAGES: tuple[type, ...] = (CallToolResult, InputRequiredResult)
    """What a tool may return that is a message already."""
else:
    from mcp.server.fastmcp import FastMCP as MCPServer
    from mcp.server.fastmcp.tools import Tool
    from mcp.server.fastmcp.utilities.func_metadata import FuncMetadata
    from mcp.shared.context import RequestContext as ServerRequestContext

    MESSAGES = (CallToolResult,)

__all__ = [
    "IS_1",
    "MESSAGES",
    "CallToolResult",
    "FuncMetadata",
    "MCPServer",
    "Request",
    "Server",
    "ServerRequestContext",
    "Tool",
    "ToolAnnotations",
]

if TYPE_CHECKING:
    Request: TypeAlias = ServerRequestContext[Any, Any]
else:
    Request = ServerRequestContext
