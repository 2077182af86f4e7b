"""`localSearchCode`: count matches everywhere, then fetch the lines of one page of files."""

from contextlib import suppress
from pathlib import Path
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from examples.code_search.definitions import find_definition, in_other_case
from examples.code_search.engines import Line, PatternError
from examples.code_search.matching import MAX_MATCHES, Matcher
from examples.code_search.missing import leads
from examples.code_search.retrying import retry
from examples.code_search.summaries import by_folder, listed
from examples.code_search.workspace import reworded
from toolhints import Result, page_number
from toolhints.catalogs.octocode import LocalSearchCodeCall, LocalSearchCodeContext, hints

FILES_PER_PAGE: Final = 20
MAX_FILES_PER_PAGE: Final = 200
FEW_FILES: Final = 5  # Among so few, a pointer to the definition costs more than it saves.


class MatchingFile(Struct, frozen=True, omit_defaults=True):
    path: str
    count: int
    lines: list[Line] = []


class Matches(Struct, frozen=True, rename="camel"):
    files: list[MatchingFile]
    total_files: int
    total_matches: int


def search_code(matcher: Matcher, call: LocalSearchCodeCall) -> Result[Matches]:
    context = LocalSearchCodeContext(search_engine=matcher.engine, path=call.path)
    try:
        return _answer(matcher, call, context)
    except PatternError as error:
        with suppress(OSError, ValueError):
            # What is no regular expression and occurs as it was typed has only one reading.
            as_text = replace(call, fixed_string=True)
            if matcher.counts(as_text):
                return _answer(matcher, as_text, replace(context, is_bad_pattern=True))
        return hints.about(context, call=call).failure(error, next=retry(matcher, call))
    except (OSError, ValueError) as error:
        context = replace(context, **leads(matcher.workspace, error, call.path, None))
        return hints.about(context, call=call).failure(reworded(error))


def _answer(
    matcher: Matcher, call: LocalSearchCodeCall, context: LocalSearchCodeContext
) -> Result[Matches]:
    counts = matcher.counts(call)
    total = sum(counts.values())
    context = replace(context, match_count=total, file_count=len(counts))
    if total > MAX_MATCHES and not call.files_only:
        context = replace(_with_definition(context, matcher, call, []), error_type="size_limit")
        return hints.about(context, call=call).failure(
            f"the limit without filesOnly is {MAX_MATCHES} matching lines"
        )

    size = min(call.files_per_page or FILES_PER_PAGE, MAX_FILES_PER_PAGE)
    shown, page = page_number(list(counts), size=size, number=call.file_page_number)

    def lines(file: Path) -> list[Line]:
        return [] if call.files_only else matcher.search(call).lines(file, counts[file])

    files = [MatchingFile(matcher.workspace.name(f), counts[f], lines(f)) for f in shown]
    in_sight = [file.path for file in files if file.lines]
    if page.number == 1 and len(counts) > max(len(in_sight), FEW_FILES):
        context = _with_definition(context, matcher, call, in_sight)
    if page.number == 1 and files:
        workspace, names = matcher.workspace, in_other_case(matcher, call)
        later = map(workspace.name, [*counts][size:])
        folders = by_folder(later, workspace.name(workspace.locate(call.path)))
        context = replace(context, later_folders=folders, declared_names=listed(names))
    return hints.about(context, call=call).success(
        Matches(files, len(counts), total),
        status="hasResults" if files else "empty",
        page=page,
        next=[] if counts else retry(matcher, call),
    )


def _with_definition(
    context: LocalSearchCodeContext,
    matcher: Matcher,
    call: LocalSearchCodeCall,
    in_sight: list[str],
) -> LocalSearchCodeContext:
    """A definition among the lines returned needs no hint."""
    found = find_definition(matcher, call)
    if not found or found[0] in in_sight:
        return context
    path, line = found
    return replace(context, top_path=path, top_line=line.line, top_match=line.text)
