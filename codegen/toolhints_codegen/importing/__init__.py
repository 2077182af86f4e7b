"""Start or refresh a catalog from a server's real tools."""
