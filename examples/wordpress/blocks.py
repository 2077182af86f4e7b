"""The `blocks` tool. It works on the open document, and never calls the site."""

from collections.abc import Sequence

from examples.wordpress import writing
from examples.wordpress.desk import Desk, Document
from examples.wordpress.markup import Block
from examples.wordpress.refusals import Refusal
from examples.wordpress.validation import problems
from examples.wordpress.views import BlockView, DocumentView
from toolhints import Result
from toolhints.catalogs.wordpress import BlocksCall, BlocksContext, hints


def answer(desk: Desk, call: BlocksCall) -> Result[DocumentView]:
    try:
        document = desk.document()
        touched = _apply(document.blocks, call)
    except Refusal as refusal:
        return hints.about(BlocksContext(error_type=refusal.kind)).failure(refusal)
    blocks, whole = document.blocks, call.action == "read"
    view = DocumentView(
        id=document.post.id,
        block_count=len(blocks),
        synced=not document.has_edits,
        blocks=[BlockView.of(at + 1, blocks[at], whole=whole) for at in touched] or None,
        problems=list(problems(blocks)) if call.action == "validate" else None,
    )
    return hints.about(context_of(document)).success(
        view, status="hasResults" if blocks else "empty"
    )


def context_of(document: Document | None) -> BlocksContext:
    if document is None:
        return BlocksContext()
    post, blocks = document.post, document.blocks
    first = {problem.kind: problem for problem in reversed(list(problems(blocks)))}
    index = {kind: problem.index for kind, problem in first.items()}
    skipped = first.get("skipped_heading_level")
    return BlocksContext(
        post_id=post.id,
        post_type=post.type,
        post_status=post.status,
        title=post.name,
        block_count=len(blocks),
        has_edits=document.has_edits,
        has_conflict=document.has_conflict,
        block_types=[block.type for block in blocks],
        last_text=blocks[-1].text if blocks else None,
        skipped_heading=index.get("skipped_heading_level"),
        expected_level=skipped.expected_level if skipped else None,
        image_without_alt=index.get("image_without_alt"),
        unordered_steps=index.get("steps_in_unordered_list"),
    )


def _apply(blocks: list[Block], call: BlocksCall) -> Sequence[int]:
    """Carry out the call, wholly or not at all. Gives the positions of the blocks to show."""
    match call.action:
        case "list":
            return range(len(blocks))
        case "validate":
            return []
        case "read":
            return [_position(call.index, len(blocks))]
        case "edit":
            at = _position(call.index, len(blocks))
            blocks[at] = writing.edited(blocks[at], call)
            return [at]
        case "delete":
            del blocks[_position(call.index, len(blocks))]
            return []
        case "reorder":
            at, to = _position(call.index, len(blocks)), _position(call.to, len(blocks))
            blocks.insert(to, blocks.pop(at))
            return [to]
        case _:
            at = len(blocks) if call.index is None else _position(call.index, len(blocks) + 1)
            blocks[at:at] = new = _new_blocks(call, blocks[:at])
            return range(at, at + len(new))


def _position(index: int | None, places: int) -> int:
    if index is None or not 1 <= index <= places:
        valid = f"it runs from 1 to {places}" if places else "the document is empty"
        raise Refusal(f"There is no index {index}: {valid}.", "bad_index")
    return index - 1


def _new_blocks(call: BlocksCall, before: Sequence[Block]) -> list[Block]:
    levels = [block.level for block in before if block.level is not None]
    section_level = 2 if levels else 1
    match call.type if call.action == "insert" else call.action.removeprefix("add-"):
        case "section":
            return _section(call, section_level)
        case "subsection":
            return _section(call, min(max(levels, default=0), 2) + 1)
        case "heading":
            return [writing.heading(call.text or call.heading, call.level or section_level)]
        case "paragraph":
            return [writing.paragraph(call.text)]
        case "list":
            return [writing.listing(call.items, bool(call.ordered))]
        case "quote":
            return [writing.quote(call.text, call.citation)]
        case "code":
            return [writing.code(call.text)]
        case "separator":
            return [writing.separator()]
        case "image":
            return [writing.image(call.url, call.alt)]
        case _:
            return list(writing.prose(call.text))


def _section(call: BlocksCall, level: int) -> list[Block]:
    body = writing.prose(call.text) if call.text else ()
    return [writing.heading(call.heading, call.level or level), *body]
