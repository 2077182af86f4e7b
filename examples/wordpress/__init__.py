"""An MCP server for a WordPress site, on the bundled `wordpress` catalog."""
