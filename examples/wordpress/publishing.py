"""The `publishing` tool: change the status of one post, or of several."""

from collections.abc import Mapping, Sequence
from typing import Final

from examples.wordpress.desk import Desk, Saved
from examples.wordpress.leads import linking_to
from examples.wordpress.refusals import Refusal
from examples.wordpress.site import Post
from examples.wordpress.views import PostView
from toolhints import BulkResult, Result
from toolhints.catalogs.wordpress import (
    PostStatus,
    PublishingAction,
    PublishingCall,
    PublishingContext,
    hints,
)

# The site would accept any change, so that a stray `submit` took a public post down.
_STARTS_FROM: Final[Mapping[PublishingAction, Sequence[PostStatus]]] = {
    "submit": ("draft", "pending"),
    "publish": ("draft", "pending"),
    "trash": ("draft", "pending", "publish", "future", "private"),
    "restore": ("trash",),
}


async def answer(desk: Desk, call: PublishingCall) -> Result[PostView] | BulkResult[PostView]:
    if isinstance(call.id, int):
        return await _one(desk, call.action, call.id)
    ids = [*dict.fromkeys(call.id)]
    return hints.bulk([await _one(desk, call.action, id_, ids) for id_ in ids])


async def _one(
    desk: Desk, action: PublishingAction, post_id: int, batch: Sequence[int] = ()
) -> Result[PostView]:
    post, in_batch = None, bool(batch)
    try:
        await desk.site.user()
        post = await desk.fetch(post_id)
        saved = await _change(desk, action, post)
    except Refusal as refusal:
        facts = desk.facts(post) or {"post_id": post_id}
        context = PublishingContext(
            **facts, in_batch=in_batch, error_type=refusal.kind, is_unchanged=refusal.is_unchanged
        )
        error = Refusal(f"Id {post_id}: {refusal}") if in_batch else refusal
        return hints.about(context).failure(error)
    desk.no_longer_new(post)
    was_taken_down = post.status == "publish" and action == "trash"
    linked_from = await linking_to(desk.site, post, batch) if was_taken_down else None
    if in_batch:  # With no status in the context, only the failures of a batch get next calls.
        context = PublishingContext(was_filtered=saved.was_filtered, linked_from=linked_from)
    else:
        context = PublishingContext(
            **desk.facts(saved.post),
            previous_status=desk.site.stage(post),
            linked_from=linked_from,
            was_filtered=saved.was_filtered,
        )
    return hints.about(context).success(PostView.of(saved.post))


async def _change(desk: Desk, action: PublishingAction, post: Post) -> Saved:
    if post.can_edit and desk.site.stage(post) not in _STARTS_FROM[action]:
        allowed = " or ".join(_STARTS_FROM[action])
        message = f"The {post.type} has the status {post.status}, and {action} needs {allowed}."
        raise Refusal(message, "wrong_status")
    match action:
        case "submit":
            return await desk.save(post, "pending")
        case "publish":
            return await desk.save(post, "publish")
        case "trash":
            return await desk.trash(post)
        case "restore":
            return await desk.restore(post)
