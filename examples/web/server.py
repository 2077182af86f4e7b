"""The five tools as an MCP server. Their names, descriptions and schemas come from the catalog."""

from mcp.server.mcpserver import MCPServer

from examples.web import calculator, fetch, search
from examples.web.github import tool as github
from examples.web.github.actions import Data
from examples.web.settings import Settings
from toolhints import Result
from toolhints.catalogs.web import FetchUrlCall, GithubRepoCall, SearxngSearchCall, hints
from toolhints.integrations.mcp import install


def build_server(settings: Settings) -> MCPServer[None]:
    # At the default level, httpx would log every address and query.
    server: MCPServer[None] = MCPServer("web", instructions=hints.instructions, log_level="WARNING")
    install(server, hints)

    @server.tool()
    async def searxng_search(call: SearxngSearchCall) -> Result[search.Search]:
        return await search.searxng_search(settings, call)

    @server.tool()
    async def fetch_url(call: FetchUrlCall) -> Result[fetch.Document]:
        return await fetch.fetch_url(settings, call)

    @server.tool()
    async def github_repo(call: GithubRepoCall) -> Result[Data]:
        return await github.github_repo(settings, call)

    server.add_tool(calculator.calculate)
    server.add_tool(calculator.convert_units)
    return server
