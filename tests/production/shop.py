"""The catalog that these tests deploy, and ways to look at a running copy."""

import copy
import time

import toolhints

CATALOG = {
    "context": {"topPath": {"type": "string"}, "matchCount": {"type": "integer"}},
    "baseHints": {"empty": ["Drop a filter."]},
    "roles": {"guest": {}, "admin": {}},
    "tools": {
        "search": {
            "inputSchema": {
                "type": "object",
                "required": ["pattern"],
                "properties": {
                    "pattern": {"type": "string"},
                    "token": {"type": "string", "writeOnly": True},
                },
            },
            "hints": {
                "hasResults": ["Paths are relative."],
                "dynamic": {
                    "readTop": [
                        {
                            "text": "Read {topPath}.",
                            "call": {"tool": "read", "bind": {"path": "topPath"}},
                        }
                    ],
                    "survey": [{"text": "List the folder.", "call": {"tool": "tree"}}],
                },
            },
            "rules": [
                {"status": "hasResults", "when": "topPath", "use": "readTop"},
                {"status": "hasResults", "when": "matchCount > 1", "use": "survey"},
            ],
        },
        "read": {"inputSchema": {"type": "object", "properties": {"path": {"type": "string"}}}},
        "tree": {"roles": ["admin"]},
    },
}
EMBEDDED = ("Paths are relative.", "Read a.py.")


def build():
    return toolhints.load(CATALOG)


def draft():
    return copy.deepcopy(CATALOG)


def saying(text, version=None):
    """A document with only one text."""
    return {"version": version, "tools": {"search": {"hints": {"hasResults": [text]}}}}


def said(hints, **context):
    return hints.compose("search", "hasResults", {"topPath": "a.py", **context}).texts


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return value
