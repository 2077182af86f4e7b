"""Typed hints, written by `toolhints generate`. Change the catalog and generate again."""

# fmt: off
# ruff: noqa: E501, RUF001, RUF002, RUF022, RUF036, RUF100

from __future__ import annotations

from typing import Any, Final, Literal, TypeAlias

from msgspec import field

from toolhints import v1

__all__ = [
    "HintContext",
    "SearchCall",
    "SearchContext",
    "SearchKey",
    "ToolName",
    "hints",
]


class ToolName(v1.StrEnum):
    """Every tool of the catalog."""

    SEARCH = "search"


SearchKey: TypeAlias = Literal["widen"]


class SearchCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to search."""

    pattern: str
    """A part of the name."""
    glob: str | None = None
    """A glob that the whole name must match."""
    offset: int | None = None

    __tool__ = "search"


class SearchContext(v1.Context[SearchKey, SearchCall, ToolName], frozen=True, kw_only=True):
    """The facts about a result of search."""

    match_count: int | None = field(name="matchCount", default=None)
    """Matches across all pages."""

    __tool__ = "search"


HintContext: TypeAlias = SearchContext

hints: Final[v1.Hints[ToolName | Any]] = v1.embedded(r'''{
  "context": {"matchCount": {"type": "integer", "description": "Matches across all pages."}},

  "tools": {
    "search": {
      "description": "Find modules of Python's standard library by name.",
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["pattern"],
        "properties": {
          "pattern": {"type": "string", "description": "A part of the name."},

          "glob": {"type": "string", "description": "A glob that the whole name must match."},
          "offset": {"type": "integer", "minimum": 0}
        }
      },
      "paging": {"arg": "offset", "unit": "modules"},
      "hints": {
        "hasResults": ["Names that start with an underscore are private and are left out."],

        "dynamic": {
          "widen": [
            {
              "text": "The pattern has {matchCount} matches, but none under that glob.",
              "call": {"tool": "search", "keep": true, "drop": ["glob"]}
            }
          ]
        }
      },

      "rules": [{"status": "empty", "use": "widen", "when": "args.glob and matchCount > 0"}]
    }
  }
}''')
