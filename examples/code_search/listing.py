"""`localViewStructure` and `localFindFiles`: two views of one walk."""

from typing import Final

from msgspec import Struct, json
from msgspec.structs import replace

from examples.code_search.workspace import Entry, Kind, Workspace, fits_glob, reworded
from toolhints import Result, estimate_tokens, page_number
from toolhints.catalogs.octocode import (
    LocalFindFilesCall,
    LocalFindFilesContext,
    LocalViewStructureCall,
    LocalViewStructureContext,
    hints,
)

ENTRIES_PER_PAGE: Final = 50
MAX_ENTRIES_PER_PAGE: Final = 500
MAX_TREE: Final = 1_000  # Entries of several levels. A single level can always be paged.

_CONFIGURATION: Final = (".toml", ".ini", ".cfg", ".yaml", ".yml", "package.json", "Makefile")


class Listing(Struct, frozen=True, rename="camel"):
    entries: list[Entry]
    total_entries: int


def view_structure(workspace: Workspace, call: LocalViewStructureCall) -> Result[Listing]:
    context, depth = LocalViewStructureContext(path=call.path), call.depth or 1
    try:
        entries = sorted(workspace.walk(workspace.folder(call.path), depth), key=_tree_order)
    except (OSError, ValueError) as error:
        context = replace(
            context,
            closest_path=workspace.closest(error, call.path, "directory"),
            is_file=isinstance(error, NotADirectoryError),
        )
        return hints.about(context, call=call).failure(reworded(error))

    context = replace(context, entry_count=len(entries))
    if depth > 1 and len(entries) > MAX_TREE:
        tokens = estimate_tokens(json.encode(entries).decode())
        context = replace(context, error_type="size_limit", token_estimate=tokens)
        return hints.about(context, call=call).failure(
            f"the tree has {len(entries)} entries; the limit for a depth above 1 is {MAX_TREE}"
        )

    size = min(call.entries_per_page or ENTRIES_PER_PAGE, MAX_ENTRIES_PER_PAGE)
    shown, page = page_number(entries, size=size, number=call.entry_page_number)
    context = replace(context, top_folder=_first(shown, "directory"))
    return hints.about(context, call=call).success(
        Listing(shown, len(entries)), status="hasResults" if shown else "empty", page=page
    )


def find_files(workspace: Workspace, call: LocalFindFilesCall) -> Result[Listing]:
    try:
        entries = [
            entry
            for entry in workspace.walk(workspace.folder(call.path), call.max_depth)
            if call.type in (None, entry.type) and fits_glob(entry.path, call.name or "*")
        ]
    except (OSError, ValueError) as error:
        context = LocalFindFilesContext(
            path=call.path,
            closest_path=workspace.closest(error, call.path, "directory"),
            is_file=isinstance(error, NotADirectoryError),
        )
        return hints.about(context, call=call).failure(reworded(error))

    size = min(call.files_per_page or ENTRIES_PER_PAGE, MAX_ENTRIES_PER_PAGE)
    shown, page = page_number(entries, size=size, number=call.file_page_number)
    context = LocalFindFilesContext(
        path=call.path,
        file_count=len(entries),
        has_config_files=any(entry.path.endswith(_CONFIGURATION) for entry in shown),
        top_path=_first(shown, "file"),
    )
    return hints.about(context, call=call).success(
        Listing(shown, len(entries)), status="hasResults" if shown else "empty", page=page
    )


def _name(entry: Entry) -> str:
    return entry.path.rpartition("/")[2]


def _tree_order(entry: Entry) -> list[str]:
    return entry.path.split("/")


def _first(entries: list[Entry], kind: Kind) -> str | None:
    """The first entry of a kind, and a hidden one only if there is no other."""
    of_kind = (entry for entry in entries if entry.type == kind)
    first = min(of_kind, key=lambda entry: _name(entry).startswith("."), default=None)
    return first.path if first else None
