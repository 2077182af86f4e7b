"""An MCP server for the four local tools of the bundled `octocode` catalog."""
