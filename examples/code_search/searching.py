"""`localSearchCode`: count matches everywhere, then fetch the lines of one page of files."""

from pathlib import Path
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from examples.code_search.engines import EngineName, Line, PatternError, Search
from examples.code_search.workspace import Workspace, fits_glob, reworded
from toolhints import Result, page_number
from toolhints.catalogs.octocode import LocalSearchCodeCall, LocalSearchCodeContext, hints

MAX_MATCHES: Final = 300  # Judged over all pages, so that paging never ends in this error.
FILES_PER_PAGE: Final = 20
MAX_FILES_PER_PAGE: Final = 200

# Any other type is taken for an extension.
_EXTENSIONS: Final = {
    "c": "c h",
    "cpp": "cpp cc cxx hpp hh h",
    "js": "js jsx mjs cjs",
    "markdown": "md",
    "py": "py pyi",
    "python": "py pyi",
    "ruby": "rb",
    "rust": "rs",
    "ts": "ts tsx mts cts",
    "yaml": "yaml yml",
}


class MatchingFile(Struct, frozen=True, omit_defaults=True):
    path: str
    count: int
    lines: list[Line] = []


class Matches(Struct, frozen=True, rename="camel"):
    files: list[MatchingFile]
    total_files: int
    total_matches: int


def search_code(
    workspace: Workspace, engine: EngineName, call: LocalSearchCodeCall
) -> Result[Matches]:
    context = LocalSearchCodeContext(search_engine=engine, path=call.path)
    search = Search(engine, call.pattern, bool(call.fixed_string), workspace.timeout)
    try:
        return _answer(workspace, search, call, context)
    except (OSError, ValueError) as error:
        context = replace(
            context,
            closest_path=workspace.closest(error, call.path),
            is_bad_pattern=isinstance(error, PatternError),
        )
        return hints.about(context, call=call).failure(reworded(error))


def _answer(
    workspace: Workspace, search: Search, call: LocalSearchCodeCall, context: LocalSearchCodeContext
) -> Result[Matches]:
    target = workspace.locate(call.path)
    counts = {
        file: count
        for file, count in search.counts(target).items()
        if _passes(call, workspace.name(file))
    }
    total = sum(counts.values())
    context = replace(context, match_count=total, file_count=len(counts))
    if total > MAX_MATCHES and not call.files_only:
        return hints.about(replace(context, error_type="size_limit"), call=call).failure(
            f"{total} lines match in {len(counts)} files; the limit without filesOnly is "
            f"{MAX_MATCHES}"
        )

    ranked = sorted(counts, key=lambda file: (-counts[file], file))
    size = min(call.files_per_page or FILES_PER_PAGE, MAX_FILES_PER_PAGE)
    shown, page = page_number(ranked, size=size, number=call.file_page_number)

    def lines(file: Path) -> list[Line]:
        return [] if call.files_only else search.lines(file, counts[file])

    files = [MatchingFile(workspace.name(file), counts[file], lines(file)) for file in shown]
    if files and (best := files[0].lines or search.lines(shown[0], 1)):
        context = replace(context, top_path=files[0].path, top_match=best[0].text)
    return hints.about(context, call=call).success(
        Matches(files, len(counts), total), status="hasResults" if files else "empty", page=page
    )


def _passes(call: LocalSearchCodeCall, path: str) -> bool:
    """The filters are applied here, since the engines' own types and globs disagree."""
    name = path.rpartition("/")[2]
    if call.type:
        extensions = _EXTENSIONS.get(call.type, call.type.lstrip(".")).split()
        if not name.endswith(tuple(f".{extension}" for extension in extensions)):
            return False
    return not call.include or any(fits_glob(path, glob) for glob in call.include)
