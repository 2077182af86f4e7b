"""Every rule fires from a real result, and the site accepts every call that it suggests."""

import random
import socket
from contextlib import contextmanager

import pytest
import yaml

from tests.examples.wordpress.agents import connected, suggestions
from tests.examples.wordpress.scenes import SCENES, WRITERS
from tests.support.paths import ROOT
from toolhints.catalogs.wordpress import hints

TOOLS = yaml.safe_load((ROOT / "metadata" / "wordpress.yaml").read_text(encoding="utf-8"))["tools"]
CALLS_TO_THE_SITE = {"content": "read", "publishing": "submit"}
OUTAGES = ("unauthorized", "unreachable")
NEW_DRAFT = {"tool": "content", "args": {"action": "draft"}, "fill": ["title"]}
READ_ONLY = {"find", "read", "comments", "list"}


@contextmanager
def observed():
    """The ids of the hints that are shown inside the block."""
    ids = set()
    stop = hints.observe(lambda event: ids.add(event.id) if event.kind == "shown" else None)
    try:
        yield ids
    finally:
        stop()


def test_each_rule_has_a_key_of_its_own():
    """So a hint's id proves which rule fired."""
    for tool in TOOLS.values():
        keys = [rule["use"] for rule in tool["rules"]]
        assert len(set(keys)) == len(keys)


def test_the_live_tests_cover_every_key_of_the_catalog():
    keys = {f"{name}.{key}" for name, tool in TOOLS.items() for key in tool["hints"]["dynamic"]}
    outages = {f"{tool}.{key}" for tool in CALLS_TO_THE_SITE for key in OUTAGES}
    assert outages.union(*(scene.fires for scene in SCENES)) == keys


@pytest.mark.live
@pytest.mark.anyio
@pytest.mark.parametrize(
    ("scene", "role"),
    [pytest.param(s, role, id=f"{s.play.__name__}-{role}") for s in SCENES for role in s.roles],
)
async def test_the_rules_fire_and_no_suggested_call_is_refused(wordpress, scene, role):
    async with connected(wordpress, role) as agent:
        with observed() as shown:
            calls = suggestions(await scene.play(agent))
        assert scene.fires <= shown
        changes = [n for n, call in enumerate(calls) if call["args"]["action"] not in READ_ONLY]
        for number in sorted({*range(len(calls))} - {*changes}) + changes[:1]:
            await agent.follow(calls[number])
    # The suggestions are alternatives, so each further change starts from the scene played anew.
    for number in changes[1:]:
        async with connected(wordpress, role) as agent:
            await agent.follow(suggestions(await scene.play(agent))[number])


@pytest.mark.live
@pytest.mark.anyio
@pytest.mark.parametrize("tool", CALLS_TO_THE_SITE)
async def test_a_wrong_password_is_not_answered_with_a_call(wordpress, tool):
    async with connected(wordpress, "editor", password="not-the-one") as agent:
        with observed() as shown:
            response = await agent.call(tool, CALLS_TO_THE_SITE[tool], id=1)
    assert shown == {f"{tool}.unauthorized"}
    assert "not-the-one" not in str(response)
    assert not suggestions(response)


@pytest.mark.anyio
@pytest.mark.parametrize("tool", CALLS_TO_THE_SITE)
async def test_the_server_starts_and_answers_while_the_site_is_down(tool):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        async with connected(None, "editor", url=url, password="any") as agent:
            assert (await agent.client.list_tools()).tools
            with observed() as shown:
                response = await agent.call(tool, CALLS_TO_THE_SITE[tool], id=1)
    assert shown == {f"{tool}.unreachable"}
    assert response["error"]["code"] == "unreachable"


@pytest.mark.live
@pytest.mark.anyio
@pytest.mark.parametrize("role", WRITERS)
async def test_a_random_walk_along_the_suggestions_is_never_refused(wordpress, role):
    choose = random.Random(role).choice
    async with connected(wordpress, role) as agent:
        calls, taken = [], set()
        for _ in range(60):
            call = choose(calls or [NEW_DRAFT])
            calls = suggestions(await agent.follow(call))
            taken.add(call["tool"])
    assert taken == set(TOOLS)
