"""Run a real Hermes agent against the model at argv[1], with the toolsets in argv[2].

This runs in Hermes's environment. The search service and the browser are stand-ins, and nothing
can reach a host but the model's.
"""

import sys
from urllib.parse import urlsplit

MODEL = urlsplit(sys.argv[1])


def keep_to_the_model(event, args):
    if event == "socket.getaddrinfo" and args[0] != MODEL.hostname:
        raise OSError(f"this test does not look up {args[0]}")
    if event == "socket.connect" and args[1] != (MODEL.hostname, MODEL.port):
        raise OSError(f"this test does not connect to {args[1]}")


def main():
    from agent.web_search_provider import WebSearchProvider
    from agent.web_search_registry import register_provider
    from run_agent import AIAgent
    from tools import browser_tool
    from tools.registry import registry

    class Library(WebSearchProvider):
        name = "library"

        def is_available(self):
            return True

        def supports_extract(self):
            return True

        def search(self, query, limit=5):
            hit = {"title": "Manual", "url": f"{sys.argv[1]}/manual", "description": "All of it."}
            return {"success": True, "data": {"web": [hit] if query == "manual" else []}}

        def extract(self, urls, **_):
            return [{"url": url, "title": "Manual", "content": "A line.\n" * 5000} for url in urls]

    register_provider(Library())
    page = {"success": True, "data": {"snapshot": "- link 'More' [ref=e1]\n" * 2000}}
    browser_tool._run_browser_command = lambda *_, **__: page
    for tool in ("browser_navigate", "browser_scroll", "browser_snapshot", "browser_vision"):
        registry.get_entry(tool).check_fn = None
    registry.get_entry("vision_analyze").check_fn = None

    agent = AIAgent(
        base_url=sys.argv[1],
        api_key="unused",
        model="scripted",
        enabled_toolsets=sys.argv[2].split(","),
        max_iterations=500,
        tool_delay=0,
        quiet_mode=True,
        skip_context_files=True,
        skip_memory=True,
    )
    agent.run_conversation("Do as you like.")


if __name__ == "__main__":
    sys.addaudithook(keep_to_the_model)
    main()
