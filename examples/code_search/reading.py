"""`localGetFileContent`: a file whole, a page of it, or excerpts around a text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Final, Never

from msgspec import Struct
from msgspec.structs import replace

from examples.code_search.definitions import (
    Definition,
    definitions_of,
    function_around,
    longer_declaration,
    names_after,
)
from examples.code_search.matching import Matcher, fitting
from examples.code_search.missing import leads
from examples.code_search.retrying import retry
from examples.code_search.spelling import other_spelling
from examples.code_search.summaries import counted, listed
from examples.code_search.workspace import Workspace, reworded
from toolhints import Result, Suggest, estimate_tokens, page_text
from toolhints.catalogs.octocode import (
    LocalGetFileContentCall,
    LocalGetFileContentContext,
    LocalSearchCodeCall,
    hints,
)

PAGE_LENGTH: Final = 8_000
MAX_LENGTH: Final = 40_000  # Characters, or about 10,000 tokens.
LINES_AROUND: Final = 3
MAX_AROUND: Final = 500  # Characters on each side of a match, however long the lines are.

_PROSE: Final = (".md", ".mdx", ".rst", ".txt")  # What these declare are only examples.


class Content(Struct, frozen=True, rename="camel"):
    """With `matchString`, offsets count through the excerpts instead of the file."""

    path: str
    content: str
    char_offset: int
    char_length: int
    total_chars: int


def get_file_content(matcher: Matcher, call: LocalGetFileContentCall) -> Result[Content]:
    workspace, context = matcher.workspace, LocalGetFileContentContext(path=call.path)
    try:
        file = workspace.locate(call.path)
        text = workspace.read(file)
        size = round(file.stat().st_size / 1024, 1)
    except (OSError, ValueError) as error:
        return _failure(matcher, call, error)

    context = replace(context, file_size=size, is_large=len(text) > MAX_LENGTH)
    elsewhere: list[Suggest] = []
    if wanted := call.match_string:
        if wanted not in text:
            instead, elsewhere = _in_its_place(matcher, wanted, text)
            context = replace(context, other_text=instead)
        bodies = definitions_of(wanted, text)
        if cut := next((body for body in bodies if body.end > _reach(body)), None):
            context = replace(context, top_line=cut.line, top_offset=_reach(cut))
        around = None if bodies or file.suffix in _PROSE else function_around(wanted, text)
        text = "".join(_excerpts(text, wanted, bodies))
        if around and around[0] not in text:
            start, body = around
            fits = body.end == _reach(body)  # Or the call might end before the match.
            context = replace(
                context, function=start, top_line=body.line, top_match=start if fits else None
            )
    whole = call.char_length is None and bool(call.full_content or call.match_string)
    if whole and len(text) > MAX_LENGTH:
        context = replace(
            context,
            error_type="pattern_too_broad" if call.match_string else "size_limit",
            token_estimate=estimate_tokens(text),
        )
        return hints.about(context, call=call).failure(
            f"the limit for one call is {MAX_LENGTH} characters"
        )

    # A short rest comes with the page before it, since it would cost a call.
    is_last = not call.char_length and len(text) - (call.char_offset or 0) <= 1.25 * PAGE_LENGTH
    limit = MAX_LENGTH if whole or is_last else min(call.char_length or PAGE_LENGTH, MAX_LENGTH)
    part, page = page_text(text, offset=call.char_offset, limit=limit)
    if not (call.match_string or page.offset or file.suffix in _PROSE):
        context = replace(context, declared_names=listed(names_after(text, len(part))))
    return hints.about(context, call=call).success(
        Content(workspace.name(file), part, page.offset, len(part), len(text)),
        status="empty" if call.match_string and not text else "hasResults",
        page=page,
        next=elsewhere,
    )


def _failure(matcher: Matcher, call: LocalGetFileContentCall, error: Exception) -> Result[Never]:
    """A file of a like name is no lead if it lacks the text that was asked for."""
    found, elsewhere = leads(matcher.workspace, error, call.path, "file"), []
    wanted, closest = call.match_string, found.get("closest_path")
    if wanted and closest and not _holds(matcher.workspace, closest, wanted):
        found, elsewhere = {}, _elsewhere(matcher, wanted, _holders(matcher, wanted))
    is_folder = isinstance(error, IsADirectoryError)
    context = LocalGetFileContentContext(path=call.path, is_folder=is_folder, **found)
    return hints.about(context, call=call).failure(reworded(error), next=elsewhere)


def _holds(workspace: Workspace, path: str, wanted: str) -> bool:
    with suppress(OSError, ValueError):
        return wanted in workspace.read(workspace.locate(path))
    return False


def _in_its_place(matcher: Matcher, wanted: str, text: str) -> tuple[str | None, list[Suggest]]:
    """What this file has instead of a text, or else where to look."""
    if spelt := other_spelling(wanted, text):
        return spelt, []
    counts = _holders(matcher, wanted)
    if not counts and (longer := longer_declaration(wanted, text)):
        return longer, []
    return None, _elsewhere(matcher, wanted, counts)


def _holders(matcher: Matcher, wanted: str) -> dict[str, int] | None:
    """The files with a text, and their counts of lines. None if a search cannot tell."""
    with suppress(OSError, ValueError):  # It reads line by line, and may run out of time.
        found = matcher.hurried().counts(LocalSearchCodeCall(pattern=wanted, fixed_string=True))
        return {matcher.workspace.name(file): count for file, count in found.items()}
    return None


def _elsewhere(matcher: Matcher, wanted: str, counts: dict[str, int] | None) -> list[Suggest]:
    """The other files that have a text, or else what a search for it would have been told."""
    search = LocalSearchCodeCall(pattern=wanted, fixed_string=True)
    if counts is None:
        return []
    if not counts:
        texts = hints.about(LocalGetFileContentContext).texts("inNoFile")
        return retry(matcher, search) or [*map(Suggest, texts)]
    only, total = next(iter(counts)) if len(counts) == 1 else None, sum(counts.values())
    context = LocalGetFileContentContext(
        top_path=only, other_text=counted(counts), other_count=total
    )
    read = only and LocalGetFileContentCall(path=only, match_string=wanted)
    call = read or fitting(search, total)
    return [Suggest(text, call) for text in hints.about(context).texts("inOtherFiles")]


def _reach(body: Definition) -> int:
    return min(body.end, body.start + PAGE_LENGTH)


def _excerpts(text: str, wanted: str, bodies: Sequence[Definition] = ()) -> Iterator[str]:
    """The stretches around `wanted`. Each starts with its line number, unless it joins the last."""
    line, counted, shown = 1, 0, 0
    at = text.find(wanted)
    while at >= 0:
        end = at + len(wanted)
        before = text[max(at - MAX_AROUND, shown) : at].split("\n")[-LINES_AROUND - 1 :]
        after = text[end : end + MAX_AROUND].split("\n")[: LINES_AROUND + 1]
        start = max(at - len("\n".join(before)), shown)
        if not shown or start > shown + 1:
            line, counted = line + text.count("\n", counted, start), start
            yield ("\n" if shown else "") + f"@@ line {line}\n"
        else:
            start = shown
        inside = (_reach(body) for body in bodies if body.start <= at < _reach(body))
        shown = max(shown, end + len("\n".join(after)), *inside)
        yield text[start:shown]
        at = text.find(wanted, max(end, end + len(after[0]) - len(wanted) + 1))
