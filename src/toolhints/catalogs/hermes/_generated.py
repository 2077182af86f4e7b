"""Typed hints, written by `toolhints generate`. Change the catalog and generate again."""

# fmt: off
# ruff: noqa: E501, RUF001, RUF002, RUF022, RUF036, RUF100

from __future__ import annotations

from typing import Any, Final, Literal, TypeAlias, Union

from msgspec import field

from toolhints import v1

__all__ = [
    "BrowserNavigateCall",
    "BrowserNavigateContext",
    "BrowserNavigateKey",
    "BrowserScrollCall",
    "BrowserScrollContext",
    "BrowserScrollKey",
    "BrowserSnapshotCall",
    "BrowserSnapshotContext",
    "BrowserSnapshotKey",
    "BrowserVisionCall",
    "BrowserVisionContext",
    "BrowserVisionKey",
    "HintContext",
    "PatchCall",
    "PatchContext",
    "PatchKey",
    "ReadFileCall",
    "ReadFileContext",
    "ReadFileKey",
    "SearchFilesCall",
    "SearchFilesContext",
    "SearchFilesKey",
    "TerminalCall",
    "TerminalContext",
    "TerminalKey",
    "ToolName",
    "VisionAnalyzeCall",
    "VisionAnalyzeContext",
    "VisionAnalyzeKey",
    "WebExtractCall",
    "WebExtractContext",
    "WebExtractKey",
    "WebSearchCall",
    "WebSearchContext",
    "WebSearchKey",
    "hints",
]


class ToolName(v1.StrEnum):
    """Every tool of the catalog."""

    READ_FILE = "read_file"
    SEARCH_FILES = "search_files"
    TERMINAL = "terminal"
    PATCH = "patch"
    WEB_SEARCH = "web_search"
    WEB_EXTRACT = "web_extract"
    BROWSER_SNAPSHOT = "browser_snapshot"
    VISION_ANALYZE = "vision_analyze"
    BROWSER_NAVIGATE = "browser_navigate"
    BROWSER_SCROLL = "browser_scroll"
    BROWSER_VISION = "browser_vision"


ReadFileKey: TypeAlias = Literal[
    "longFile",
    "moreLines",
    "pastEnd",
    "emptyFile",
    "closest",
    "findByName",
    "image",
    "binary",
]
SearchFilesKey: TypeAlias = Literal[
    "readMatch",
    "narrow",
    "timedOut",
    "dropGlob",
    "dropPath",
    "widenPattern",
    "widenName",
    "missingPath",
    "badPattern",
]
TerminalKey: TypeAlias = Literal[
    "noMatch",
    "differ",
    "isFalse",
    "unknownSource",
    "permission",
    "commandNotFound",
    "missingModule",
    "portInUse",
    "timedOut",
    "cutOutput",
    "rerunInBackground",
    "rerunToFile",
    "gitConflict",
    "gitNoUpstream",
    "gitNothingStaged",
]
PatchKey: TypeAlias = Literal["noMatch", "locate", "severalMatches", "severalHunks"]
WebSearchKey: TypeAlias = Literal["extractTop"]
WebExtractKey: TypeAlias = Literal["shortened"]
BrowserSnapshotKey: TypeAlias = Literal["cut"]
VisionAnalyzeKey: TypeAlias = v1.Never
BrowserNavigateKey: TypeAlias = v1.Never
BrowserScrollKey: TypeAlias = v1.Never
BrowserVisionKey: TypeAlias = v1.Never


class ReadFileCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to read_file."""

    path: str
    offset: int | None = None
    limit: int | None = None

    __tool__ = "read_file"


class ReadFileContext(v1.Context[ReadFileKey, ReadFileCall, ToolName], frozen=True, kw_only=True):
    """The facts about a result of read_file."""

    path: str | None = None
    """The path that was asked for."""
    failure: str | None = None
    """The error's text."""
    search_pattern: str | None = field(name="searchPattern", default=None)
    """A pattern for a search that would help."""
    content: str | None = None
    """The numbered lines."""
    first_line: int | None = field(name="firstLine", default=None)
    """The first line asked for."""
    total_lines: int | None = field(name="totalLines", default=None)
    """Line ends in the file."""
    cut_note: str | None = field(name="cutNote", default=None)
    """Hermes's note on a cut."""
    last_line: int | None = field(name="lastLine", default=None)
    """The last line that was read."""
    is_binary: bool | None = field(name="isBinary", default=None)
    """The file is not text."""
    similar_files: list[str] | None = field(name="similarFiles", default=None)
    """Files beside a missing one that Hermes found alike."""
    closest_path: str | None = field(name="closestPath", default=None)
    """The file whose name is closest."""
    closest_names: str | None = field(name="closestNames", default=None)
    """The closest names, best first."""

    __tool__ = "read_file"


class SearchFilesCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to search_files."""

    pattern: str
    target: Literal["content", "files"] | None = None
    path: str | None = None
    file_glob: str | None = None
    limit: int | None = None
    offset: int | None = None
    output_mode: Literal["content", "files_only", "count"] | None = None
    context: int | None = None

    __tool__ = "search_files"


class SearchFilesContext(
    v1.Context[SearchFilesKey, SearchFilesCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of search_files."""

    path: str | None = None
    """The path that was asked for."""
    limit: int | None = None
    """The most results that a search gives."""
    remaining: int | None = None
    """Results that the search collected from its offset on."""
    returned: int | None = None
    """Results on this page."""
    match_path: str | None = field(name="matchPath", default=None)
    """The first match's file."""
    match_line: int | None = field(name="matchLine", default=None)
    """The first match's line."""
    matches_text: str | None = field(name="matchesText", default=None)
    """Matches by file."""

    __tool__ = "search_files"


class TerminalCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to terminal."""

    command: str
    background: bool | None = None
    timeout: int | None = None
    workdir: str | None = None
    pty: bool | None = None
    notify_on_complete: bool | None = None
    watch_patterns: list[str] | None = None

    __tool__ = "terminal"


class TerminalContext(v1.Context[TerminalKey, TerminalCall, ToolName], frozen=True, kw_only=True):
    """The facts about a result of terminal."""

    command: str | None = None
    """The shell command that ran."""
    output: str | None = None
    """What it printed."""
    exit_code: int | None = field(name="exitCode", default=None)
    """Its exit status."""
    program: str | None = None
    """The program that the hint is about."""
    subject: str | None = None
    """The path, module, port or branch that the output names."""
    next_command: str | None = field(name="nextCommand", default=None)
    """A shell command that would help."""
    search_pattern: str | None = field(name="searchPattern", default=None)
    """A pattern for a search that would help."""
    is_timed_out: bool | None = field(name="isTimedOut", default=None)
    """It was stopped at its time limit."""
    is_cut: bool | None = field(name="isCut", default=None)
    """The middle of its output is missing."""

    __tool__ = "terminal"


class PatchCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to patch."""

    mode: Literal["replace", "patch"]
    path: str | None = None
    old_string: str | None = None
    new_string: str | None = None
    replace_all: bool | None = None
    patch: str | None = None
    cross_profile: bool | None = None

    __tool__ = "patch"


class PatchContext(v1.Context[PatchKey, PatchCall, ToolName], frozen=True, kw_only=True):
    """The facts about a result of patch."""

    path: str | None = None
    """The path that was asked for."""
    failure: str | None = None
    """The error's text."""
    old_text: str | None = field(name="oldText", default=None)
    """The text that was to be replaced."""
    search_pattern: str | None = field(name="searchPattern", default=None)
    """A pattern for a search that would help."""

    __tool__ = "patch"


class WebSearchCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to web_search."""

    query: str
    limit: int | None = None

    __tool__ = "web_search"


class WebSearchContext(
    v1.Context[WebSearchKey, WebSearchCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of web_search."""

    top_url: str | None = field(name="topUrl", default=None)
    """The first result's address."""

    __tool__ = "web_search"


class WebExtractCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to web_extract."""

    urls: list[str]
    char_limit: int | None = None

    __tool__ = "web_extract"


class WebExtractContext(
    v1.Context[WebExtractKey, WebExtractCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of web_extract."""

    pages: list[dict[str, Any]] | None = None
    """The extracted pages, each with its url, content and error."""
    page_url: str | None = field(name="pageUrl", default=None)
    """The page that the hint is about."""

    __tool__ = "web_extract"


class BrowserSnapshotCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to browser_snapshot."""

    full: bool | None = None

    __tool__ = "browser_snapshot"


class BrowserSnapshotContext(
    v1.Context[BrowserSnapshotKey, BrowserSnapshotCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of browser_snapshot."""

    __tool__ = "browser_snapshot"


class VisionAnalyzeCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to vision_analyze."""

    image_url: str
    question: str

    __tool__ = "vision_analyze"


class VisionAnalyzeContext(
    v1.Context[VisionAnalyzeKey, VisionAnalyzeCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of vision_analyze."""

    __tool__ = "vision_analyze"


class BrowserNavigateCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to browser_navigate."""

    url: str

    __tool__ = "browser_navigate"


class BrowserNavigateContext(
    v1.Context[BrowserNavigateKey, BrowserNavigateCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of browser_navigate."""

    __tool__ = "browser_navigate"


class BrowserScrollCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to browser_scroll."""

    direction: Literal["up", "down"]

    __tool__ = "browser_scroll"


class BrowserScrollContext(
    v1.Context[BrowserScrollKey, BrowserScrollCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of browser_scroll."""

    __tool__ = "browser_scroll"


class BrowserVisionCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to browser_vision."""

    question: str
    annotate: bool | None = None

    __tool__ = "browser_vision"


class BrowserVisionContext(
    v1.Context[BrowserVisionKey, BrowserVisionCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of browser_vision."""

    __tool__ = "browser_vision"


HintContext: TypeAlias = Union[  # noqa: UP007
    ReadFileContext,
    SearchFilesContext,
    TerminalContext,
    PatchContext,
    WebSearchContext,
    WebExtractContext,
    BrowserSnapshotContext,
    VisionAnalyzeContext,
    BrowserNavigateContext,
    BrowserScrollContext,
    BrowserVisionContext,
]

hints: Final[v1.Hints] = v1.embedded(r'''{
  "description": "The file, terminal, web and browser tools of Hermes Agent 0.19.",

  "context": {
    "path": {
      "type": "string",
      "from": "args.path",

      "description": "The path that was asked for."
    },

    "failure": {
      "type": "string",
      "from": "error",
      "x-manual": true,
      "description": "The error's text."
    },

    "searchPattern": {"type": "string", "description": "A pattern for a search that would help."},

    "content": {
      "type": "string",
      "from": "result.content",
      "x-manual": true,
      "description": "The numbered lines."
    },

    "firstLine": {
      "type": "integer",
      "from": "args.offset or 1",

      "description": "The first line asked for."
    },

    "totalLines": {
      "type": "integer",
      "from": "result.total_lines",

      "description": "Line ends in the file."
    },

    "cutNote": {
      "type": "string",
      "from": "result.hint",
      "x-manual": true,
      "description": "Hermes's note on a cut."
    },

    "lastLine": {"type": "integer", "description": "The last line that was read."},

    "isBinary": {
      "type": "boolean",
      "from": "result.is_binary or 'Cannot read binary file' in error",
      "x-manual": true,
      "description": "The file is not text."
    },

    "similarFiles": {
      "type": "array",
      "items": {"type": "string"},
      "from": "result.similar_files",
      "x-manual": true,
      "description": "Files beside a missing one that Hermes found alike."
    },

    "closestPath": {"type": "string", "description": "The file whose name is closest."},

    "closestNames": {"type": "string", "description": "The closest names, best first."},

    "limit": {
      "type": "integer",
      "from": "args.limit or 50",

      "description": "The most results that a search gives."
    },

    "remaining": {
      "type": "integer",
      "from": "result.total_count - (args.offset or 0)",

      "description": "Results that the search collected from its offset on."
    },

    "returned": {
      "type": "integer",
      "from": "len(result.matches) or len(result.files) or len(result.counts) or \
        (result.matches_text and ((remaining > limit and limit) or remaining)) or 0",

      "description": "Results on this page."
    },

    "matchPath": {
      "type": "string",
      "from": "result.matches[0].path",

      "description": "The first match's file."
    },

    "matchLine": {
      "type": "integer",
      "from": "result.matches[0].line",

      "description": "The first match's line."
    },

    "matchesText": {
      "type": "string",
      "from": "result.matches_text",
      "x-manual": true,
      "description": "Matches by file."
    },

    "command": {
      "type": "string",
      "from": "args.command",

      "description": "The shell command that ran."
    },

    "output": {
      "type": "string",
      "from": "result.output",

      "description": "What it printed."
    },

    "exitCode": {
      "type": "integer",
      "from": "result.exit_code",

      "description": "Its exit status."
    },

    "isTimedOut": {
      "type": "boolean",
      "from": "exitCode == 124 and ('Command timed out' in output or 'Command timed out' in error)",

      "description": "It was stopped at its time limit."
    },

    "isCut": {
      "type": "boolean",
      "from": "'... [OUTPUT TRUNCATED - ' in output",

      "description": "The middle of its output is missing."
    },

    "program": {"type": "string", "description": "The program that the hint is about."},

    "subject": {
      "type": "string",
      "description": "The path, module, port or branch that the output names."
    },

    "nextCommand": {"type": "string", "description": "A shell command that would help."},

    "oldText": {
      "type": "string",
      "from": "args.old_string",

      "description": "The text that was to be replaced."
    },

    "topUrl": {
      "type": "string",
      "from": "result.data.web[0].url",

      "description": "The first result's address."
    },

    "pages": {
      "type": "array",
      "items": {"type": "object"},
      "from": "result.results",
      "x-manual": true,
      "description": "The extracted pages, each with its url, content and error."
    },

    "pageUrl": {"type": "string", "description": "The page that the hint is about."}
  },

  "tools": {
    "read_file": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {
          "path": {"type": "string"},
          "offset": {"type": "integer", "minimum": 1},
          "limit": {"type": "integer", "maximum": 2000}
        }
      },
      "context": [
        "path",
        "failure",
        "searchPattern",
        "content",
        "firstLine",
        "totalLines",
        "cutNote",
        "lastLine",
        "isBinary",
        "similarFiles",
        "closestPath",
        "closestNames"
      ],
      "status": {
        "error": "result.error",

        "empty": "result.file_size == 0 or args.offset > result.total_lines + 1"
      },

      "hints": {
        "dynamic": {
          "longFile": [
            {
              "text": "Searching a long file costs less than reading it all.",
              "call": {"tool": "search_files", "bind": {"path": "path"}, "fill": ["pattern"]},
              "level": "detail"
            }
          ],

          "moreLines": [
            {
              "text": "Showing lines {firstLine} to {lastLine} of {totalLines}. More remain.",

              "call": {"tool": "read_file", "bind": {"offset": "lastLine + 1"}, "keep": true},
              "manual": true,
              "partial": true
            }
          ],

          "pastEnd": [
            {
              "text": "Line {firstLine} is past the end. The file has {totalLines} lines.",
              "level": "essential",
              "manual": true
            }
          ],

          "emptyFile": ["The file exists and is empty."],

          "closest": [
            {
              "text": "There is no such file. Closest by name: {closestNames}.",
              "call": {"tool": "read_file", "bind": {"path": "closestPath"}, "keep": true},
              "manual": true
            }
          ],

          "findByName": [
            {
              "text": "No file in that folder has a similar name. Look for it in the others.",
              "call": {
                "tool": "search_files",
                "args": {"target": "files"},
                "bind": {"pattern": "searchPattern"}
              },
              "manual": true
            }
          ],

          "image": [
            {
              "text": "This is an image, which {@vision_analyze} can look at.",
              "call": {
                "tool": "vision_analyze",
                "bind": {"image_url": "path"},
                "fill": ["question"]
              },
              "manual": true
            }
          ],

          "binary": [
            {
              "text": "This file is neither text nor an image. Find out its format first.",
              "call": {"tool": "terminal", "fill": ["command"]},
              "manual": true
            }
          ]
        }
      },

      "rules": [
        {
          "status": "hasResults",
          "use": "longFile",
          "when": "totalLines >= 1000 and result.truncated"
        },

        {"status": "empty", "use": "emptyFile", "when": "result.file_size == 0"}
      ]
    },

    "search_files": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["pattern"],
        "properties": {
          "pattern": {"type": "string"},
          "target": {"type": "string", "enum": ["content", "files"]},
          "path": {"type": "string"},
          "file_glob": {"type": "string"},
          "limit": {"type": "integer"},
          "offset": {"type": "integer"},
          "output_mode": {"type": "string", "enum": ["content", "files_only", "count"]},
          "context": {"type": "integer"}
        }
      },
      "context": [
        "path",
        "limit",
        "remaining",
        "returned",
        "matchPath",
        "matchLine",
        "matchesText"
      ],
      "status": {
        "error": "result.error",

        "empty": "not (result.matches or result.matches_text or result.files or result.counts)"
      },

      "paging": {
        "arg": "offset",
        "unit": "results",
        "from": {
          "kind": "offset",
          "returned": "returned",
          "hasMore": "(returned >= limit or (returned and result.truncated)) and not result.counts"
        }
      },

      "hints": {
        "dynamic": {
          "readMatch": [
            {
              "text": "The first match is at line {matchLine} of {matchPath}.",

              "call": {
                "tool": "read_file",
                "args": {"limit": 60},
                "bind": {"path": "matchPath", "offset": "(matchLine > 10 and matchLine - 10) or 1"}
              }
            }
          ],

          "narrow": [
            {
              "text": "The search stopped at its limit of {limit}. Narrow it before paging on.",
              "call": {"tool": "search_files", "keep": true, "drop": ["offset"], "fill": ["path"]},
              "partial": true
            }
          ],

          "timedOut": [
            {
              "text": "The search ran out of time, so matches may be missing. \
                Try a smaller folder.",
              "call": {"tool": "search_files", "keep": true, "drop": ["offset"], "fill": ["path"]},
              "partial": true
            }
          ],

          "dropGlob": [
            {
              "text": "Nothing matched in files of that glob. Search the others too.",
              "call": {"tool": "search_files", "keep": true, "drop": ["file_glob", "offset"]}
            }
          ],

          "dropPath": [
            {
              "text": "Nothing matched under {path}. Search the working directory.",
              "call": {"tool": "search_files", "keep": true, "drop": ["path", "offset"]}
            }
          ],

          "widenPattern": [
            {
              "text": "The pattern is a case-sensitive regular expression, matched line by line. \
                Try a shorter part of it.",
              "level": "detail"
            }
          ],

          "widenName": [
            {
              "text": "The pattern is a glob over whole names. Try it as a part of a name.",

              "call": {
                "tool": "search_files",
                "bind": {"pattern": "'*' + args.pattern + '*'"},
                "keep": true,
                "drop": ["offset"]
              }
            }
          ],

          "missingPath": [
            {
              "text": "The path {path} does not exist. Search the working directory.",
              "call": {"tool": "search_files", "keep": true, "drop": ["path"]}
            }
          ],

          "badPattern": [
            {
              "text": "The pattern is not a valid regular expression. Escape its brackets.",
              "call": {"tool": "search_files", "keep": true, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "readMatch", "when": "matchPath"},
        {"status": "hasResults", "use": "narrow", "when": "returned >= limit"},

        {"status": ["hasResults", "empty"], "use": "timedOut", "when": "result.limit_reason"},

        {
          "status": "empty",
          "use": "dropGlob",
          "when": "args.file_glob and not result.limit_reason"
        },

        {
          "status": "empty",
          "use": "dropPath",
          "when": "path not in ['.', './', '\u0027] and not result.limit_reason"
        },

        {
          "status": "empty",
          "use": "widenPattern",
          "when": "not (args.target == 'files' or result.limit_reason)"
        },

        {
          "status": "empty",
          "use": "widenName",
          "when": "args.target == 'files' and '*' not in args.pattern"
        },

        {"status": "error", "use": "missingPath", "when": "'Path not found' in error"},

        {"status": "error", "use": "badPattern", "when": "'regex parse error' in error"}
      ]
    },

    "terminal": {
      "annotations": {"readOnlyHint": false, "destructiveHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["command"],
        "properties": {
          "command": {"type": "string"},
          "background": {"type": "boolean"},
          "timeout": {"type": "integer", "minimum": 1},
          "workdir": {"type": "string"},
          "pty": {"type": "boolean"},
          "notify_on_complete": {"type": "boolean"},
          "watch_patterns": {"type": "array", "items": {"type": "string"}}
        }
      },
      "context": [
        "command",
        "output",
        "exitCode",
        "program",
        "subject",
        "nextCommand",
        "searchPattern",
        "isTimedOut",
        "isCut"
      ],
      "status": {"error": "result.error or result.exit_code != 0"},

      "hints": {
        "dynamic": {
          "noMatch": [
            {
              "text": "Exit status 1 from {program} means that nothing matched. \
                The command worked.",
              "manual": true
            }
          ],

          "differ": [
            {
              "text": "Exit status 1 from {program} means that there are differences. \
                The command worked.",
              "manual": true
            }
          ],

          "isFalse": [
            {
              "text": "Exit status 1 from {program} means that the condition is false. \
                The command worked.",
              "manual": true
            }
          ],

          "unknownSource": [
            {
              "text": "Exit status 1 may have come from something other than {program}. \
                Run {program} on its own to tell.",
              "manual": true
            }
          ],

          "permission": [
            {
              "text": [
                "Permission was denied for {subject}. Check its owner and mode.",

                "Permission was denied. Check the owner and mode of the paths involved."
              ],
              "call": {
                "tool": "terminal",
                "bind": {"command": "nextCommand"},
                "keep": true,
                "drop": ["background", "timeout", "pty", "notify_on_complete", "watch_patterns"],
                "intended": true
              },
              "manual": true
            }
          ],

          "commandNotFound": [
            {
              "text": "The shell found no {program}. \
                Look for it under a similar name, or install it.",
              "call": {
                "tool": "terminal",
                "bind": {"command": "nextCommand"},
                "keep": true,
                "drop": ["background", "timeout", "pty", "notify_on_complete", "watch_patterns"],
                "intended": true
              },
              "manual": true
            }
          ],

          "missingModule": [
            {
              "text": "The module {subject} is not installed here. \
                If the project declares it, install the project's dependencies or activate its \
                environment.",

              "call": {
                "tool": "search_files",
                "args": {"file_glob": "{pyproject.toml,requirements*.txt,package.json}"},

                "bind": {"pattern": "searchPattern", "path": "args.workdir or '.'"}
              },
              "manual": true
            }
          ],

          "portInUse": [
            {
              "text": [
                "Port {subject} is in use. See what holds it, or choose another.",

                "The port is in use. See what holds it, or choose another."
              ],
              "call": {
                "tool": "terminal",
                "bind": {"command": "nextCommand"},
                "keep": true,
                "drop": ["background", "timeout", "pty", "notify_on_complete", "watch_patterns"],
                "intended": true
              },
              "manual": true
            }
          ],

          "timedOut": [
            "The command was stopped at its time limit, and may have taken effect in part. \
              Once a repeat is known to be safe, run it in the background."
          ],

          "cutOutput": [
            {
              "text": "The middle of the output was cut. \
                The command has run; if a repeat is safe, send its output to a file and read \
                that.",
              "partial": true
            }
          ],

          "rerunInBackground": [
            {
              "text": "This command only reads, so a repeat is safe.",
              "call": {
                "tool": "terminal",
                "args": {"background": true, "notify_on_complete": true},
                "keep": true,
                "drop": ["timeout"],
                "intended": true
              },
              "manual": true
            }
          ],

          "rerunToFile": [
            {
              "text": "This command only reads, so it can run again with its output sent to a \
                file.",

              "call": {
                "tool": "terminal",
                "bind": {
                  "command": "'log=$(mktemp); (\\n\
                    ' + command + '\\n\
                    ) >\"$log\" 2>&1; echo \"exit $?, output in $log\"'"
                },
                "keep": true,
                "intended": true
              },
              "level": "essential",
              "manual": true
            }
          ],

          "gitConflict": [
            {
              "text": "Git stopped at a conflict. \
                List the files, resolve and stage each, then continue.",
              "call": {
                "tool": "terminal",
                "bind": {"command": "nextCommand"},
                "keep": true,
                "drop": ["background", "timeout", "pty", "notify_on_complete", "watch_patterns"],
                "intended": true
              },
              "manual": true
            }
          ],

          "gitNoUpstream": [
            {
              "text": "The branch {subject} has no upstream yet. \
                Repeat the push with --set-upstream.",
              "call": {
                "tool": "terminal",
                "bind": {"command": "nextCommand"},
                "keep": true,
                "drop": ["background", "timeout", "pty", "notify_on_complete", "watch_patterns"],
                "intended": true
              },
              "manual": true
            }
          ],

          "gitNothingStaged": [
            {
              "text": "Nothing is staged. See what changed, and stage it with git add.",
              "call": {
                "tool": "terminal",
                "bind": {"command": "nextCommand"},
                "keep": true,
                "drop": ["background", "timeout", "pty", "notify_on_complete", "watch_patterns"],
                "intended": true
              },
              "manual": true
            }
          ]
        }
      },
      "rules": [
        {"status": "error", "use": "timedOut", "when": "isTimedOut"},
        {"status": ["hasResults", "error"], "use": "cutOutput", "when": "isCut"}
      ]
    },

    "patch": {
      "annotations": {"readOnlyHint": false, "destructiveHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["mode"],
        "properties": {
          "mode": {"type": "string", "enum": ["replace", "patch"]},
          "path": {"type": "string"},
          "old_string": {"type": "string"},
          "new_string": {"type": "string"},
          "replace_all": {"type": "boolean"},
          "patch": {"type": "string"},
          "cross_profile": {"type": "boolean"}
        }
      },
      "context": ["path", "failure", "oldText", "searchPattern"],
      "status": {"error": "result.error"},

      "hints": {
        "dynamic": {
          "noMatch": [
            {
              "text": "The text to replace is not in the file. \
                Read it as it is now, and copy from that.",
              "call": {"tool": "read_file", "bind": {"path": "path"}}
            }
          ],

          "locate": [
            {
              "text": "Or search for the longest line of that text, in case it is in another file.",
              "call": {"tool": "search_files", "bind": {"pattern": "searchPattern"}},
              "manual": true
            }
          ],

          "severalMatches": [
            {
              "text": "The text occurs more than once. Add the lines around it to both strings.",
              "call": {
                "tool": "patch",
                "args": {"mode": "replace"},
                "keep": true,
                "fill": ["old_string", "new_string"],
                "intended": true
              }
            },

            "Set replace_all only if every occurrence is to change."
          ],

          "severalHunks": ["A hunk fits in more than one place. Add lines of context to it."]
        }
      },

      "rules": [
        {"status": "error", "use": "noMatch", "when": "'Could not find' in error"},

        {
          "status": "error",
          "use": "severalMatches",
          "when": "oldText and 'matches for old_string' in error"
        },

        {
          "status": "error",
          "use": "severalHunks",
          "when": "not oldText and 'matches for old_string' in error"
        }
      ]
    },

    "web_search": {
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["query"],
        "properties": {
          "query": {"type": "string"},
          "limit": {"type": "integer", "minimum": 1, "maximum": 100}
        }
      },
      "context": ["topUrl"],
      "status": {
        "error": "result.error",

        "empty": "not result.data.web"
      },

      "hints": {
        "empty": ["Use fewer words, and leave out any quotes and operators."],

        "dynamic": {
          "extractTop": [
            {
              "text": "These are snippets. Read the top page before relying on it.",

              "call": {"tool": "web_extract", "bind": {"urls": "topUrl and [topUrl]"}}
            }
          ]
        }
      },
      "rules": [{"status": "hasResults", "use": "extractTop", "when": "topUrl"}]
    },

    "web_extract": {
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["urls"],
        "properties": {
          "urls": {"type": "array", "items": {"type": "string"}, "maxItems": 5},
          "char_limit": {"type": "integer", "minimum": 2000}
        }
      },
      "context": ["pages", "pageUrl"],
      "status": {"error": "result.error or (len(result.results) == 1 and result.results[0].error)"},

      "hints": {
        "dynamic": {
          "shortened": [
            {"text": "{pageUrl} was shortened.", "manual": true, "partial": true},

            {
              "text": "The browser can show more of it, in place of the page that it has open.",
              "call": {"tool": "browser_navigate", "bind": {"url": "pageUrl"}},
              "manual": true
            },

            {
              "text": "A sub-page on just your topic is more likely to come back whole.",
              "call": {"tool": "web_extract", "fill": ["urls"]},
              "level": "detail",
              "manual": true
            }
          ]
        }
      }
    },

    "browser_snapshot": {
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {"type": "object", "properties": {"full": {"type": "boolean"}}},
      "context": [],
      "status": {"error": "result.error"},

      "hints": {
        "dynamic": {
          "cut": [
            {"text": "The snapshot leaves out part of the page.", "partial": true},

            {
              "text": "Scroll to bring more into view.",
              "call": {"tool": "browser_scroll", "args": {"direction": "down"}}
            },

            {
              "text": "A screenshot can answer a question about what the snapshot left out.",
              "call": {"tool": "browser_vision", "fill": ["question"]},
              "level": "detail"
            }
          ]
        }
      },

      "rules": [
        {
          "status": "hasResults",
          "use": "cut",
          "when": "' more lines truncated' in result.snapshot or '[Summarized from a ' in \
            result.snapshot"
        }
      ]
    },

    "vision_analyze": {
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["image_url", "question"],
        "properties": {"image_url": {"type": "string"}, "question": {"type": "string"}}
      },
      "context": [],
      "status": {"error": "result.error"}
    },

    "browser_navigate": {
      "annotations": {"readOnlyHint": false, "destructiveHint": false, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["url"],
        "properties": {"url": {"type": "string"}}
      },
      "context": [],
      "status": {"error": "result.error"}
    },

    "browser_scroll": {
      "annotations": {"readOnlyHint": false, "destructiveHint": false, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["direction"],
        "properties": {"direction": {"type": "string", "enum": ["up", "down"]}}
      },
      "context": [],
      "status": {"error": "result.error"}
    },

    "browser_vision": {
      "annotations": {"readOnlyHint": true, "openWorldHint": true},
      "inputSchema": {
        "type": "object",
        "required": ["question"],
        "properties": {"question": {"type": "string"}, "annotate": {"type": "boolean"}}
      },
      "context": [],
      "status": {"error": "result.error"}
    }
  },

  "wording": {"page.more": "{position}. More may follow."}
}''')
