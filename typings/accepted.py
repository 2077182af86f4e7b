"""The API as users call it."""

from typing import assert_type

from toolhints import (
    About,
    Advice,
    Audience,
    BulkResult,
    Conversation,
    NumberedPage,
    Result,
    Suggest,
    Use,
    attach,
    bulk,
    load,
    page_items,
)
from toolhints.catalogs.octocode import (
    HintContext,
    LocalGetFileContentCall,
    LocalSearchCodeCall,
    LocalSearchCodeContext,
    LocalSearchCodeKey,
    ToolName,
    hints,
)


def search(call: LocalSearchCodeCall) -> Result[list[str]]:
    about = hints.about(LocalSearchCodeContext(file_count=2, search_engine="rg"), call=call)
    assert_type(about, About[LocalSearchCodeKey])
    if not call.pattern:
        return about.failure(ValueError("no pattern"), also=["largeResult"])
    found, page = page_items(["a.py"], limit=10)
    return about.success(found, page=page, next=[LocalGetFileContentCall(path="a.py")])


@hints.rule(LocalSearchCodeContext, "hasResults")
def crowded(context: LocalSearchCodeContext) -> list[str | Suggest]:
    return ["Many."] if (context.file_count or 0) > 9 else [Suggest("Few.", level="detail")]


@hints.rule(LocalSearchCodeContext, "error")
def nearest(context: LocalSearchCodeContext) -> Use[LocalSearchCodeKey]:
    return Use("closestPath", LocalSearchCodeContext(closest_path=context.path))


def tool_of(context: HintContext) -> bool:
    return isinstance(context, LocalSearchCodeContext)


query = LocalSearchCodeCall(pattern="x", path=None)
advice = hints.about(LocalSearchCodeContext).has_results(page=NumberedPage(number=1, size=5))
assert_type(hints.about(LocalSearchCodeContext).texts("largeResult"), tuple[str, ...])
assert_type(hints.compose(ToolName.LOCAL_RIPGREP, "empty", {"fileCount": 0}), Advice)
assert_type(hints.tailor(advice, Audience(tools=set(ToolName))), Advice)
assert_type(hints.tailor(search(query), conversation=Conversation()), Result[list[str]])
assert_type(hints.tailor(bulk.run_sync(hints, [query], search)), BulkResult[list[str]])
assert_type(nearest(LocalSearchCodeContext()), Use[LocalSearchCodeKey])
assert_type(attach("text", advice), str)
assert_type(attach(search(query), advice), Result[list[str]])
assert_type(load("hints.yaml").about_tool("any").success(1, also=["any"]), Result[int])
