"""What `freeze` does with a release, and the tests then carry on from."""

import pkgutil

FOUND = {
    "tool": "search",
    "status": "hasResults",
    "context": {"topPath": "a.py"},
    "args": {"pattern": "x", "token": "hunter2"},
}
OPENED = {"tool": "read", "status": "hasResults", "args": {"path": "a.py", "limit": 200}}
FAILING = {"tool": "read", "error": FileNotFoundError("z.py"), "args": {"path": "z.py"}}
REMOTE = {"version": "remote-2", "tools": {"search": {"hints": {"hasResults": ["From afar."]}}}}


def released_module(folder):
    return pkgutil.resolve_name(f"tests.releases.{folder.name}.shop_hints")
