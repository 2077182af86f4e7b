"""A stdio MCP server that lists one tool a page. Its argument makes it misbehave."""

import json
import sys

MODE = sys.argv[1] if sys.argv[1:] else "paged"
TOOLS = [
    {"name": name, "inputSchema": {"type": "object", "properties": {"cursor": {"type": "string"}}}}
    for name in ("list_a", "list_b", "list_c")
]

if MODE == "dies":
    sys.exit("DATABASE_URL is not set")
print("Starting up, and saying so on the wrong stream.", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    if "id" not in request or MODE == "silent":
        continue
    reply = {"error": {"code": -32601, "message": "Method not found"}}
    if request["method"] == "initialize":
        info = {"name": "paged", "version": "1"}
        able = {"capabilities": {"tools": {}}, "serverInfo": info}
        reply = {"result": {"protocolVersion": "2025-06-18", **able}}
    elif request["method"] == "tools/list":
        index = int(request.get("params", {}).get("cursor") or 0)
        following = 1 if MODE == "endless" else index + 1
        more = {"nextCursor": str(following)} if following < len(TOOLS) else {}
        reply = {"result": {"tools": [TOOLS[index]], **more}}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
