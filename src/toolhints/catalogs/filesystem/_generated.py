"""Typed hints, written by `toolhints generate`. Change the catalog and generate again."""

# fmt: off
# ruff: noqa: E501, RUF001, RUF002, RUF022, RUF036, RUF100

from __future__ import annotations

from typing import Final, Literal, TypeAlias, Union

from msgspec import Struct, field

from toolhints import v1

__all__ = [
    "CreateDirectoryCall",
    "CreateDirectoryContext",
    "CreateDirectoryKey",
    "DirectoryTreeCall",
    "DirectoryTreeContext",
    "DirectoryTreeKey",
    "EditFileCall",
    "EditFileCallEditsItem",
    "EditFileContext",
    "EditFileKey",
    "ErrorType",
    "GetFileInfoCall",
    "GetFileInfoContext",
    "GetFileInfoKey",
    "HintContext",
    "ListAllowedDirectoriesCall",
    "ListAllowedDirectoriesContext",
    "ListAllowedDirectoriesKey",
    "ListDirectoryCall",
    "ListDirectoryContext",
    "ListDirectoryKey",
    "ListDirectoryWithSizesCall",
    "ListDirectoryWithSizesContext",
    "ListDirectoryWithSizesKey",
    "MoveFileCall",
    "MoveFileContext",
    "MoveFileKey",
    "ReadFileCall",
    "ReadFileContext",
    "ReadFileKey",
    "ReadMediaFileCall",
    "ReadMediaFileContext",
    "ReadMediaFileKey",
    "ReadMultipleFilesCall",
    "ReadMultipleFilesContext",
    "ReadMultipleFilesKey",
    "ReadTextFileCall",
    "ReadTextFileContext",
    "ReadTextFileKey",
    "SearchFilesCall",
    "SearchFilesContext",
    "SearchFilesKey",
    "ToolName",
    "WriteFileCall",
    "WriteFileContext",
    "WriteFileKey",
    "hints",
]


class ToolName(v1.StrEnum):
    """Every tool of the catalog."""

    READ_TEXT_FILE = "read_text_file"
    READ_FILE = "read_file"
    READ_MEDIA_FILE = "read_media_file"
    GET_FILE_INFO = "get_file_info"
    LIST_DIRECTORY = "list_directory"
    LIST_DIRECTORY_WITH_SIZES = "list_directory_with_sizes"
    DIRECTORY_TREE = "directory_tree"
    READ_MULTIPLE_FILES = "read_multiple_files"
    SEARCH_FILES = "search_files"
    EDIT_FILE = "edit_file"
    WRITE_FILE = "write_file"
    CREATE_DIRECTORY = "create_directory"
    MOVE_FILE = "move_file"
    LIST_ALLOWED_DIRECTORIES = "list_allowed_directories"


ErrorType: TypeAlias = Literal["no_match", "outside", "missing", "is_folder"]
ReadTextFileKey: TypeAlias = Literal["isFolder", "large", "outside", "missing"]
ReadFileKey: TypeAlias = Literal["isFolder", "large", "outside", "missing"]
ReadMediaFileKey: TypeAlias = Literal["outside", "missing"]
GetFileInfoKey: TypeAlias = Literal["outside", "missing"]
ListDirectoryKey: TypeAlias = Literal["outside", "missing"]
ListDirectoryWithSizesKey: TypeAlias = Literal["outside", "missing"]
DirectoryTreeKey: TypeAlias = Literal["large", "outside", "missing"]
ReadMultipleFilesKey: TypeAlias = Literal["outside", "missing", "large"]
SearchFilesKey: TypeAlias = Literal[
    "partOfName",
    "anyDepth",
    "dropExclusions",
    "browse",
    "outside",
    "missing",
]
EditFileKey: TypeAlias = Literal["noMatch", "outside", "missing"]
WriteFileKey: TypeAlias = Literal["outside", "missing"]
CreateDirectoryKey: TypeAlias = Literal["outside"]
MoveFileKey: TypeAlias = Literal["outside", "missing"]
ListAllowedDirectoriesKey: TypeAlias = v1.Never


class ReadTextFileCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to read_text_file."""

    path: str
    head: float | None = None
    tail: float | None = None

    __tool__ = "read_text_file"


class ReadTextFileContext(
    v1.Context[ReadTextFileKey, ReadTextFileCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of read_text_file."""

    path: str | None = None
    """The path that was asked for."""
    text: str | None = None
    """The answer. Older releases give it as text only."""
    size: int | None = None
    """Characters in the answer."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "read_text_file"


class ReadFileCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to read_file."""

    path: str
    head: float | None = None
    tail: float | None = None

    __tool__ = "read_file"


class ReadFileContext(v1.Context[ReadFileKey, ReadFileCall, ToolName], frozen=True, kw_only=True):
    """The facts about a result of read_file."""

    path: str | None = None
    """The path that was asked for."""
    text: str | None = None
    """The answer. Older releases give it as text only."""
    size: int | None = None
    """Characters in the answer."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "read_file"


class ReadMediaFileCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to read_media_file."""

    path: str

    __tool__ = "read_media_file"


class ReadMediaFileContext(
    v1.Context[ReadMediaFileKey, ReadMediaFileCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of read_media_file."""

    path: str | None = None
    """The path that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "read_media_file"


class GetFileInfoCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to get_file_info."""

    path: str

    __tool__ = "get_file_info"


class GetFileInfoContext(
    v1.Context[GetFileInfoKey, GetFileInfoCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of get_file_info."""

    path: str | None = None
    """The path that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "get_file_info"


class ListDirectoryCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to list_directory."""

    path: str

    __tool__ = "list_directory"


class ListDirectoryContext(
    v1.Context[ListDirectoryKey, ListDirectoryCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of list_directory."""

    path: str | None = None
    """The path that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "list_directory"


class ListDirectoryWithSizesCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to list_directory_with_sizes."""

    path: str
    sort_by: Literal["name", "size"] | None = field(name="sortBy", default=None)

    __tool__ = "list_directory_with_sizes"


class ListDirectoryWithSizesContext(
    v1.Context[ListDirectoryWithSizesKey, ListDirectoryWithSizesCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of list_directory_with_sizes."""

    path: str | None = None
    """The path that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "list_directory_with_sizes"


class DirectoryTreeCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to directory_tree."""

    path: str
    exclude_patterns: list[str] | None = field(name="excludePatterns", default=None)

    __tool__ = "directory_tree"


class DirectoryTreeContext(
    v1.Context[DirectoryTreeKey, DirectoryTreeCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of directory_tree."""

    path: str | None = None
    """The path that was asked for."""
    text: str | None = None
    """The answer. Older releases give it as text only."""
    size: int | None = None
    """Characters in the answer."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "directory_tree"


class ReadMultipleFilesCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to read_multiple_files."""

    paths: list[str]

    __tool__ = "read_multiple_files"


class ReadMultipleFilesContext(
    v1.Context[ReadMultipleFilesKey, ReadMultipleFilesCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of read_multiple_files."""

    path: str | None = None
    """The path that was asked for."""
    text: str | None = None
    """The answer. Older releases give it as text only."""
    size: int | None = None
    """Characters in the answer."""

    __tool__ = "read_multiple_files"


class SearchFilesCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to search_files."""

    path: str
    pattern: str
    exclude_patterns: list[str] | None = field(name="excludePatterns", default=None)

    __tool__ = "search_files"


class SearchFilesContext(
    v1.Context[SearchFilesKey, SearchFilesCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of search_files."""

    path: str | None = None
    """The path that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "search_files"


class EditFileCallEditsItem(Struct, frozen=True, kw_only=True, omit_defaults=True):
    old_text: str = field(name="oldText")
    new_text: str = field(name="newText")


class EditFileCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to edit_file."""

    path: str
    edits: list[EditFileCallEditsItem]
    dry_run: bool | None = field(name="dryRun", default=None)

    __tool__ = "edit_file"


class EditFileContext(v1.Context[EditFileKey, EditFileCall, ToolName], frozen=True, kw_only=True):
    """The facts about a result of edit_file."""

    path: str | None = None
    """The path that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "edit_file"


class WriteFileCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to write_file."""

    path: str
    content: str

    __tool__ = "write_file"


class WriteFileContext(
    v1.Context[WriteFileKey, WriteFileCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of write_file."""

    path: str | None = None
    """The path that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "write_file"


class CreateDirectoryCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to create_directory."""

    path: str

    __tool__ = "create_directory"


class CreateDirectoryContext(
    v1.Context[CreateDirectoryKey, CreateDirectoryCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of create_directory."""

    path: str | None = None
    """The path that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "create_directory"


class MoveFileCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to move_file."""

    source: str
    destination: str

    __tool__ = "move_file"


class MoveFileContext(v1.Context[MoveFileKey, MoveFileCall, ToolName], frozen=True, kw_only=True):
    """The facts about a result of move_file."""

    path: str | None = None
    """The path that was asked for."""
    error_type: ErrorType | None = field(name="errorType", default=None)
    """The kind of failure. A failed edit quotes its text, so it is tested for first."""

    __tool__ = "move_file"


class ListAllowedDirectoriesCall(v1.ToolCall, frozen=True, kw_only=True):
    """A call to list_allowed_directories."""

    __tool__ = "list_allowed_directories"


class ListAllowedDirectoriesContext(
    v1.Context[ListAllowedDirectoriesKey, ListAllowedDirectoriesCall, ToolName],
    frozen=True, kw_only=True,
):
    """The facts about a result of list_allowed_directories."""

    __tool__ = "list_allowed_directories"


HintContext: TypeAlias = Union[  # noqa: UP007
    ReadTextFileContext,
    ReadFileContext,
    ReadMediaFileContext,
    GetFileInfoContext,
    ListDirectoryContext,
    ListDirectoryWithSizesContext,
    DirectoryTreeContext,
    ReadMultipleFilesContext,
    SearchFilesContext,
    EditFileContext,
    WriteFileContext,
    CreateDirectoryContext,
    MoveFileContext,
    ListAllowedDirectoriesContext,
]

hints: Final[v1.Hints] = v1.embedded(r'''{
  "description": "The npm server @modelcontextprotocol/server-filesystem, for `toolhints proxy`.",

  "context": {
    "path": {
      "type": "string",
      "from": "args.path",

      "description": "The path that was asked for."
    },

    "text": {
      "type": "string",
      "from": "result.content or result",

      "description": "The answer. Older releases give it as text only."
    },

    "size": {
      "type": "integer",
      "from": "len(text)",

      "description": "Characters in the answer."
    },

    "errorType": {
      "description": "The kind of failure. \
        A failed edit quotes its text, so it is tested for first.",
      "enum": ["no_match", "outside", "missing", "is_folder"],
      "from": "error and (('Could not find exact match' in error and 'no_match') or ('outside \
        allowed directories' in error and 'outside') or (('ENOENT' in error or 'Parent directory \
        does not exist' in error) and 'missing') or ('EISDIR' in error and 'is_folder'))"
    }
  },

  "tools": {
    "read_text_file": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {
          "path": {"type": "string"},
          "head": {"type": "number"},
          "tail": {"type": "number"}
        }
      },
      "hints": {
        "dynamic": {
          "isFolder": [
            {
              "text": "{path} is a folder. List it.",
              "call": {"tool": "list_directory", "bind": {"path": "path"}}
            }
          ],

          "large": [
            {
              "text": "The file has {size} characters. Next time, read only its head or its tail.",
              "call": {"tool": "read_text_file", "args": {"head": 200}, "keep": true}
            }
          ],

          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"},

        {"status": "error", "use": "isFolder", "when": "errorType == 'is_folder'"},

        {
          "status": "hasResults",
          "use": "large",
          "when": "size > 60000 and not (args.head or args.tail)"
        }
      ]
    },

    "read_file": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {
          "path": {"type": "string"},
          "head": {"type": "number"},
          "tail": {"type": "number"}
        }
      },
      "hints": {
        "dynamic": {
          "isFolder": [
            {
              "text": "{path} is a folder. List it.",
              "call": {"tool": "list_directory", "bind": {"path": "path"}}
            }
          ],

          "large": [
            {
              "text": "The file has {size} characters. Next time, read only its head or its tail.",
              "call": {"tool": "read_text_file", "args": {"head": 200}, "keep": true}
            }
          ],

          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"},

        {"status": "error", "use": "isFolder", "when": "errorType == 'is_folder'"},

        {
          "status": "hasResults",
          "use": "large",
          "when": "size > 60000 and not (args.head or args.tail)"
        }
      ]
    },

    "read_media_file": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {"path": {"type": "string"}}
      },
      "context": ["path", "errorType"],
      "hints": {
        "dynamic": {
          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"}
      ]
    },

    "get_file_info": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {"path": {"type": "string"}}
      },
      "context": ["path", "errorType"],
      "hints": {
        "dynamic": {
          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"}
      ]
    },

    "list_directory": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {"path": {"type": "string"}}
      },
      "context": ["path", "errorType"],
      "hints": {
        "dynamic": {
          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"}
      ]
    },

    "list_directory_with_sizes": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {
          "path": {"type": "string"},
          "sortBy": {"type": "string", "enum": ["name", "size"]}
        }
      },
      "context": ["path", "errorType"],
      "hints": {
        "dynamic": {
          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"}
      ]
    },

    "directory_tree": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {
          "path": {"type": "string"},
          "excludePatterns": {"type": "array", "items": {"type": "string"}}
        }
      },
      "hints": {
        "dynamic": {
          "large": [
            {
              "text": "The tree has {size} characters. One level of it is much smaller.",
              "call": {"tool": "list_directory", "bind": {"path": "path"}}
            }
          ],

          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"},

        {"status": "hasResults", "use": "large", "when": "size > 60000"}
      ]
    },

    "read_multiple_files": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["paths"],
        "properties": {"paths": {"type": "array", "items": {"type": "string"}, "minItems": 1}}
      },
      "context": ["path", "text", "size"],
      "hints": {
        "dynamic": {
          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"},
              "partial": true
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]},
              "partial": true
            }
          ],

          "large": [
            {
              "text": "These files have {size} characters. Next time, read the head of each.",

              "call": {
                "tool": "read_text_file",
                "args": {"head": 200},
                "bind": {"path": "args.paths[0]"}
              }
            }
          ]
        }
      },

      "rules": [
        {"status": "hasResults", "use": "outside", "when": "': Error - Access denied - ' in text"},

        {
          "status": "hasResults",
          "use": "missing",
          "when": "': Error - ENOENT: no such file or directory' in text"
        },

        {"status": "hasResults", "use": "large", "when": "size > 60000"}
      ]
    },

    "search_files": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {
        "type": "object",
        "required": ["path", "pattern"],
        "properties": {
          "path": {"type": "string"},
          "pattern": {"type": "string"},
          "excludePatterns": {"type": "array", "items": {"type": "string"}}
        }
      },
      "context": ["path", "errorType"],
      "status": {"empty": "(result.content or result) == 'No matches found'"},

      "hints": {
        "dynamic": {
          "partOfName": [
            {
              "text": "The pattern is a glob over whole paths. \
                Look for it as part of a name, at any depth.",

              "call": {
                "tool": "search_files",
                "bind": {"pattern": "'**/*' + args.pattern + '*'"},
                "keep": true
              }
            }
          ],

          "anyDepth": [
            {
              "text": "Without **/ the pattern does not look into subfolders.",

              "call": {
                "tool": "search_files",
                "bind": {"pattern": "'**/' + args.pattern"},
                "keep": true
              }
            }
          ],

          "dropExclusions": [
            {
              "text": "The exclusions may have hidden a match.",
              "call": {"tool": "search_files", "keep": true, "drop": ["excludePatterns"]}
            }
          ],

          "browse": [
            {
              "text": "Nothing matches at any depth, and case counts. See what {path} holds.",
              "call": {"tool": "list_directory", "bind": {"path": "path"}}
            }
          ],

          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"},

        {"status": "empty", "use": "partOfName", "when": "'*' not in args.pattern"},

        {
          "status": "empty",
          "use": "anyDepth",
          "when": "'*' in args.pattern and '**' not in args.pattern"
        },

        {"status": "empty", "use": "dropExclusions", "when": "args.excludePatterns"},

        {
          "status": "empty",
          "use": "browse",
          "when": "'**' in args.pattern and not args.excludePatterns"
        }
      ]
    },

    "edit_file": {
      "annotations": {
        "readOnlyHint": false,
        "destructiveHint": true,
        "idempotentHint": false,
        "openWorldHint": false
      },
      "inputSchema": {
        "type": "object",
        "required": ["path", "edits"],
        "properties": {
          "path": {"type": "string"},
          "edits": {
            "type": "array",
            "items": {
              "type": "object",
              "required": ["oldText", "newText"],
              "properties": {"oldText": {"type": "string"}, "newText": {"type": "string"}}
            }
          },
          "dryRun": {"type": "boolean"}
        }
      },
      "context": ["path", "errorType"],
      "hints": {
        "dynamic": {
          "noMatch": [
            {
              "text": "An oldText is not in the file, so no edit was made. \
                Read the file and copy from it.",
              "call": {"tool": "read_text_file", "bind": {"path": "path"}}
            }
          ],

          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": [
                "{path} does not exist. Search for its name with a pattern such as **/name.",

                "A path does not exist. Search for its name with a pattern such as **/name."
              ],

              "call": {"tool": "search_files", "args": {"path": "."}, "fill": ["pattern"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"},

        {"status": "error", "use": "noMatch", "when": "errorType == 'no_match'"}
      ]
    },

    "write_file": {
      "annotations": {
        "idempotentHint": true,
        "readOnlyHint": false,
        "destructiveHint": true,
        "openWorldHint": false
      },
      "inputSchema": {
        "type": "object",
        "required": ["path", "content"],
        "properties": {"path": {"type": "string"}, "content": {"type": "string"}}
      },
      "context": ["path", "errorType"],
      "hints": {
        "dynamic": {
          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": "The folder of {path} does not exist. Create it, then write again.",
              "call": {"tool": "create_directory", "fill": ["path"]}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"}
      ]
    },

    "create_directory": {
      "annotations": {
        "destructiveHint": false,
        "idempotentHint": true,
        "readOnlyHint": false,
        "openWorldHint": false
      },
      "inputSchema": {
        "type": "object",
        "required": ["path"],
        "properties": {"path": {"type": "string"}}
      },
      "context": ["path", "errorType"],
      "hints": {
        "dynamic": {
          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ]
        }
      },

      "rules": [{"status": "error", "use": "outside", "when": "errorType == 'outside'"}]
    },

    "move_file": {
      "annotations": {
        "readOnlyHint": false,
        "destructiveHint": true,
        "idempotentHint": false,
        "openWorldHint": false
      },
      "inputSchema": {
        "type": "object",
        "required": ["source", "destination"],
        "properties": {"source": {"type": "string"}, "destination": {"type": "string"}}
      },
      "context": ["path", "errorType"],
      "hints": {
        "dynamic": {
          "outside": [
            {
              "text": [
                "{path} is outside the folders that this server may use.",

                "A path is outside the folders that this server may use."
              ],
              "call": {"tool": "list_allowed_directories"}
            }
          ],

          "missing": [
            {
              "text": "The source, or the folder of the destination, does not exist. \
                Check the source.",

              "call": {"tool": "get_file_info", "bind": {"path": "args.source"}}
            }
          ]
        }
      },

      "rules": [
        {"status": "error", "use": "outside", "when": "errorType == 'outside'"},

        {"status": "error", "use": "missing", "when": "errorType == 'missing'"}
      ]
    },
    "list_allowed_directories": {
      "annotations": {"readOnlyHint": true, "openWorldHint": false},
      "inputSchema": {"type": "object", "properties": {}},
      "context": []
    }
  }
}''')
