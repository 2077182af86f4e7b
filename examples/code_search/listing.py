"""`localViewStructure` and `localFindFiles`: two views of one walk."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Final

from msgspec import Struct, json
from msgspec.structs import replace

from examples.code_search.missing import leads
from examples.code_search.spelling import other_spelling
from examples.code_search.summaries import by_folder
from examples.code_search.workspace import Entry, Workspace, fits_glob, reworded
from toolhints import Result, Suggest, estimate_tokens, page_number
from toolhints.catalogs.octocode import (
    LocalFindFilesCall,
    LocalFindFilesContext,
    LocalFindFilesKey,
    LocalViewStructureCall,
    LocalViewStructureContext,
    hints,
)

ENTRIES_PER_PAGE: Final = 50
MAX_ENTRIES_PER_PAGE: Final = 500
MAX_TREE: Final = 1_000  # Entries of several levels. A single level can always be paged.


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
            is_file=isinstance(error, NotADirectoryError) and workspace.is_text(call.path),
            **leads(workspace, error, call.path, "directory"),
        )
        return hints.about(context, call=call).failure(reworded(error))

    context = replace(context, entry_count=len(entries))
    if depth > 1 and len(entries) > MAX_TREE:
        tokens = estimate_tokens(json.encode(entries).decode())
        context = replace(
            context, error_type="size_limit", token_estimate=tokens, depth=_fitting_depth(entries)
        )
        return hints.about(context, call=call).failure(
            f"the limit for a depth above 1 is {MAX_TREE} entries"
        )

    size = min(call.entries_per_page or ENTRIES_PER_PAGE, MAX_ENTRIES_PER_PAGE)
    shown, page = page_number(entries, size=size, number=call.entry_page_number)
    if page.number == 1:
        context = replace(context, later_folders=_folders(workspace, call.path, entries[size:]))
    return hints.about(context, call=call).success(
        Listing(shown, len(entries)), status="hasResults" if shown else "empty", page=page
    )


def find_files(workspace: Workspace, call: LocalFindFilesCall) -> Result[Listing]:
    try:
        entries = _found(workspace, call)
    except (OSError, ValueError) as error:
        context = LocalFindFilesContext(
            path=call.path,
            is_file=isinstance(error, NotADirectoryError) and workspace.is_text(call.path),
            **leads(workspace, error, call.path, "directory"),
        )
        return hints.about(context, call=call).failure(reworded(error))

    size = min(call.files_per_page or ENTRIES_PER_PAGE, MAX_ENTRIES_PER_PAGE)
    shown, page = page_number(entries, size=size, number=call.file_page_number)
    context = LocalFindFilesContext(path=call.path, file_count=len(entries))
    if page.number == 1:
        context = replace(context, later_folders=_folders(workspace, call.path, entries[size:]))
    return hints.about(context, call=call).success(
        Listing(shown, len(entries)),
        status="hasResults" if shown else "empty",
        page=page,
        next=[] if entries else _retry(workspace.hurried(), call),
    )


def _folders(workspace: Workspace, path: str | None, entries: list[Entry]) -> str | None:
    return by_folder((entry.path for entry in entries), workspace.name(workspace.locate(path)))


def _found(workspace: Workspace, call: LocalFindFilesCall) -> list[Entry]:
    return [
        entry
        for entry in workspace.walk(workspace.folder(call.path), call.max_depth)
        if call.type in (None, entry.type) and fits_glob(entry.path, call.name or "*")
    ]


def _retry(workspace: Workspace, asked: LocalFindFilesCall) -> list[Suggest]:
    """The nearest call that does find something."""
    with suppress(OSError, ValueError):
        for call, key in _changes(workspace, replace(asked, file_page_number=None)):
            if count := len(_found(workspace, call)):
                filters = {"type": asked.type, "maxDepth": asked.max_depth}
                dropped = " and ".join(name for name, value in filters.items() if value)
                other = dropped if key == "outsideFilters" else call.name
                about = hints.about(LocalFindFilesContext(other_text=other, other_count=count))
                return [Suggest(text, call) for text in about.texts(key)]
    return []


def _changes(
    workspace: Workspace, call: LocalFindFilesCall
) -> Iterator[tuple[LocalFindFilesCall, LocalFindFilesKey]]:
    if not (call.name and (part := call.name.strip("*"))):
        return
    if call.type or call.max_depth:
        yield replace(call, type=None, max_depth=None), "outsideFilters"
    if "/" in part:
        yield replace(call, name=f"**/{call.name}"), "respelt"
    elif not re.search(r"[*?\[{]", part):
        # `*.c` does not mean `*.c*`: an extension ends the name.
        around = "*{}" if "." in part and not call.name.endswith("*") else "*{}*"
        yield replace(call, name=around.format(part)), "respelt"
        entries = _found(workspace, replace(call, name=None))
        names = "\n".join(entry.path.rpartition("/")[2] for entry in entries)
        if spelt := other_spelling(part, names):
            yield replace(call, name=around.format(spelt)), "respelt"
    # A wildcard asks what this folder has, and a name asks where the file is.
    if call.path not in (None, "", ".") and "*" not in call.name:
        yield replace(call, path=None), "outsidePath"


def _tree_order(entry: Entry) -> list[str]:
    return entry.path.split("/")


def _fitting_depth(entries: list[Entry]) -> int:
    levels = Counter(entry.path.count("/") for entry in entries)
    totals = accumulate(levels[level] for level in sorted(levels))
    return max(sum(total <= MAX_TREE for total in totals), 1)
