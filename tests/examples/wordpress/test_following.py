"""An agent that copies every suggested call gets somewhere useful, and changes nothing unasked."""

import json
from contextlib import aclosing

import pytest

from examples.wordpress.site import MOST, Site
from tests.examples.wordpress.agents import connected, paragraph, suggestions

pytestmark = [pytest.mark.live, pytest.mark.anyio]

LOOKS = {"find", "read", "comments", "open", "list"}
IMAGE = '<!-- wp:image -->\n<figure><img src="http://a/b" alt=""/></figure>\n<!-- /wp:image -->'


@pytest.fixture(params=["", "detail"], ids=["default", "detail"])
def verbosity(request, monkeypatch):
    monkeypatch.setenv("TOOLHINTS_VERBOSITY", request.param)
    return request.param


async def everything_from(agent, response):
    """Make each call that can be reached from a response. Gives the calls and their responses."""
    waiting, made = suggestions(response), {}
    while waiting:
        call = waiting.pop(0)
        if (key := json.dumps([call["tool"], call["args"]])) not in made:
            made[key] = call, await agent.follow(call)
            waiting += suggestions(made[key][1])
            assert len(made) < 40
    return [*made.values()]


def ids_in(response):
    data = response["data"]
    return [post["id"] for post in data] if isinstance(data, list) else [data["id"]]


@pytest.mark.usefixtures("verbosity")
@pytest.mark.parametrize(
    ("seeded", "extra", "search"),
    [
        ({"status": "publish", "route": "pages"}, "", {"intent": "edit"}),
        ({"status": "draft", "route": "pages"}, "", {}),
        ({"status": "draft"}, "", {}),
        ({"status": "draft", "content": ""}, "", {"intent": "review"}),
        ({"status": "draft", "content": IMAGE}, " zebra", {"intent": "publish"}),
        ({"status": "pending"}, " zebra okapi", {"intent": "edit"}),
        ({"status": "publish"}, "", {"intent": "publish"}),
        ({"status": "pitch"}, "", {"intent": "comment"}),
        ({"status": "trash"}, "", {"intent": "edit"}),
    ],
)
async def test_a_miss_leads_to_the_match_and_to_no_write(wordpress, seeded, extra, search):
    async with connected(wordpress, "editor") as agent:
        post_id = agent.seed(**seeded)
        route = f"{seeded.get('route', 'posts')}/{post_id}"
        before = wordpress.request("GET", route)
        missed = await agent.ok("content", "find", query=agent.word + extra, **search)
        made = await everything_from(agent, missed)
    assert missed["status"] == "empty"
    assert (
        f'"On {agent.word}" (id {post_id}, status {seeded["status"]})' in missed["next"][0]["why"]
    )
    assert ids_in(made[0][1]) == [post_id]
    assert {call["args"]["action"] for call, _ in made} <= LOOKS
    assert wordpress.request("GET", route) == before


@pytest.mark.parametrize("role", ["contributor", "editor"])
@pytest.mark.parametrize("intent", ["edit", "publish"])
@pytest.mark.parametrize("origin", ["seeded", "pending", "empty", "begun"])
async def test_a_hit_leads_to_no_write(wordpress, verbosity, role, intent, origin):
    async with connected(wordpress, role) as agent:
        if origin == "begun":
            post_id = (await agent.ok("content", "draft", title=agent.word))["data"]["id"]
        else:
            content = "" if origin == "empty" else IMAGE
            post_id = agent.seed("pending" if origin == "pending" else "draft", content=content)
        before = wordpress.request("GET", f"posts/{post_id}")
        found = await agent.ok("content", "find", query=agent.word, intent=intent)
        made = await everything_from(agent, found)
        made += await everything_from(agent, await agent.ok("content", "read", id=post_id))
    reached = {call["args"]["action"] for call, _ in made}
    assert reached <= LOOKS
    assert "open" in reached or not verbosity
    assert wordpress.request("GET", f"posts/{post_id}") == before


@pytest.mark.usefixtures("verbosity")
@pytest.mark.parametrize(
    ("status", "action", "after"),
    [
        ("publish", "trash", "trash"),
        ("trash", "restore", "draft"),
        ("draft", "submit", "pending"),
        ("pending", "publish", "publish"),
    ],
)
async def test_a_change_of_status_is_neither_undone_nor_taken_further(
    wordpress, status, action, after
):
    async with connected(wordpress, "editor") as agent:
        post_id = agent.seed(status)
        await everything_from(agent, await agent.ok("publishing", action, id=post_id))
    assert wordpress.status(post_id) == after
    assert wordpress.content(post_id) == paragraph("Seeded.")


async def test_a_true_zero_is_stated_and_leads_nowhere(wordpress):
    async with connected(wordpress, "contributor") as agent:
        agent.seed(by="editor")
        missed = await agent.ok("content", "find", query=agent.word, intent="edit")
    told = f'No post or page that you can search has "{agent.word}", in any status.'
    assert (missed["hints"], suggestions(missed)) == ([told], [])


async def test_a_page_with_the_title_comes_before_a_post_that_mentions_it(wordpress):
    async with connected(wordpress, "editor") as agent:
        page_id = agent.seed("publish", route="pages")
        agent.seed("publish", title="News", content=paragraph(agent.word))
        found = await agent.ok("content", "find", query=agent.word, intent="edit")
        (call,) = found["next"]
        assert ids_in(await agent.follow(call)) == [page_id]


async def test_a_longer_number_in_a_title_is_not_the_one_asked_for(wordpress):
    async with connected(wordpress, "editor") as agent:
        draft_id = agent.seed(title=f"{agent.word} 700001")
        agent.seed("publish", title=f"{agent.word} 1700001")
        found = await agent.ok("content", "find", query=f"{agent.word} 700001")
        assert ids_in(await agent.follow(*found["next"])) == [draft_id]


async def test_validate_gives_a_fix_for_each_problem_every_time(wordpress):
    async with connected(wordpress, "author") as agent:
        await agent.opened(content="\n\n".join([IMAGE] * 3))
        assert not suggestions(await agent.ok("blocks", "list"))
        first, second = [await agent.ok("blocks", "validate") for _ in range(2)]
        assert first == second
        for call in second["next"]:
            await agent.follow(call)
        assert (await agent.ok("blocks", "validate"))["data"]["problems"] == []


async def test_an_edit_is_told_the_fault_it_brought_unless_it_asked_for_that(wordpress):
    async with connected(wordpress, "author") as agent:
        await agent.opened(content=IMAGE)
        for level in (2, 3, 6):
            added = await agent.ok("blocks", "add-section", heading="Deep", level=level)
            assert not suggestions(added)
        assert not suggestions(await agent.ok("blocks", "add-list", items=["First, a", "Then b"]))
        (fix,) = suggestions(await agent.ok("blocks", "delete", index=2))
    assert fix["args"] == {"action": "edit", "index": 2, "level": 2}


async def test_an_edit_is_not_told_a_fault_that_the_block_had_before(wordpress):
    async with connected(wordpress, "author") as agent:
        await agent.edited()
        await agent.ok("blocks", "add-section", heading="Top")
        await agent.ok("blocks", "add-section", heading="Deep", level=5)
        assert not suggestions(await agent.ok("blocks", "edit", index=4, text="Deeper"))


async def test_a_run_of_edits_gets_no_general_advice(wordpress):
    async with connected(wordpress, "author") as agent:
        drafted = await agent.ok("content", "draft", title="Rye")
        opened = await agent.ok("content", "open", id=drafted["data"]["id"])
        added = [await agent.ok("blocks", "add-paragraph", text="A.") for _ in range(14)]
        synced = await agent.ok("content", "sync")
    for response in (drafted, opened, *added, synced):
        assert response.keys() <= {"status", "data", "semanticContext"}


@pytest.mark.usefixtures("in_detail")
async def test_a_run_of_edits_is_guided_once(wordpress):
    async with connected(wordpress, "author") as agent:
        await agent.follow(*suggestions(await agent.ok("content", "draft", title="Rye")))
        first, *later = [await agent.ok("blocks", "add-paragraph", text="A.") for _ in range(14)]
    assert first["workflowGuidance"]["nextStep"] == "publish"
    assert not any("workflowGuidance" in response for response in later)


@pytest.mark.parametrize("status", ["publish", "private"])
async def test_the_post_that_a_lead_names_is_on_the_first_page_of_its_search(wordpress, status):
    async with connected(wordpress, "editor") as agent:
        meant = agent.seed(status, title=f"Winter choir {agent.word}")
        for _ in range(12):
            agent.seed("publish", title="Newsletter", content=agent.word)
        missed = await agent.ok("content", "find", query=f"Yuletide {agent.word}")
        found = await agent.follow(*suggestions(missed))
    assert [post["id"] for post in found["data"]] == [meant]


async def test_a_listing_tells_of_a_password_and_has_no_text_unless_asked(wordpress):
    async with connected(wordpress, "editor") as agent:
        agent.seed("publish")
        agent.seed("publish", password="x")
    async with aclosing(Site(wordpress.url, "editor", wordpress.passwords["editor"], 60)) as site:
        posts, _ = await site.find("post", ["publish"], agent.word, MOST)
    assert [(p.content.protected, p.content.markup) for p in posts] == [(True, ""), (False, "")]


async def test_too_many_held_comments_to_count_are_not_taken_for_none(wordpress, monkeypatch):
    monkeypatch.setattr("examples.wordpress.site.MOST", MOST._replace(limit=1))
    async with connected(wordpress, "editor") as agent:
        for _ in range(2):
            agent.comment(agent.seed("publish"), "hold")
        found = await agent.ok("content", "find", query=agent.word, intent="comment")
    assert (len(found["data"]), found.get("hints")) == (2, None)
