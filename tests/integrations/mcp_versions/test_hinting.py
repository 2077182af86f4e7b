"""Every ability, on the high-level and on the low-level server."""

import copy
import functools
import json
import logging
import socket
import subprocess
import sys
from typing import ClassVar

import anyio
import pytest
import uvicorn
from mcp import ClientSession, types
from pydantic import BaseModel, ConfigDict

from tests.integrations.mcp_versions import servers
from tests.integrations.mcp_versions.servers import (
    IS_1,
    LISTED,
    Context,
    MCPError,
    call_all,
    connect,
    hints,
    listing,
    low_level,
    search,
    shown,
    wire,
)
from toolhints import Call, Result, v1
from toolhints.integrations import _frameworks
from toolhints.integrations.mcp import install

TEA = ("search", {"text": "tea"})

on_2 = pytest.mark.skipif(IS_1, reason="only mcp 2 has this")


class Stock(BaseModel):
    model_config = ConfigDict(extra="forbid")

    items: int


class SearchCall(v1.ToolCall, frozen=True, kw_only=True):
    text: str
    offset: int = 0

    __tool__: ClassVar[str] = "search"


def stock() -> Stock:
    return Stock(items=3)


high_level = functools.partial(servers.high_level, search, stock)


@pytest.fixture(params=["high-before", "high-after", "low-before", "low-after"])
def build(request):
    level, order = request.param.split("-")
    return functools.partial(high_level if level == "high" else low_level, first=order == "before")


def test_a_result_pages_with_the_arguments_of_its_call(build):
    [found] = call_all(build(), ("search", {"text": "tea", "offset": 2}))
    data = found["structuredContent"]
    assert data == json.loads(shown(found))
    assert data["data"] == ["tea 2", "tea 3"]
    assert "Prices are in cents." in data["hints"]
    assert [call["args"] for call in data["next"]] == [{"text": "tea", "offset": 4}]


def test_a_closed_output_schema_admits_the_hints(build):
    assert "hints" in listing(build())["stock"]["outputSchema"]["properties"]
    [counted] = call_all(build(), ("stock", {}))
    expected = {"items": 3, "hints": ["Counted nightly."]}
    assert counted["structuredContent"] == json.loads(shown(counted)) == expected


def test_a_misspelt_argument_is_mended(build):
    [refused] = call_all(build(), ("search", {"txt": "tea"}))
    assert refused["isError"]
    assert '→ search({"text":"tea"})' in shown(refused)


def test_a_misspelt_tool_is_mended(build):
    [refused] = call_all(build(), ("serch", {"text": "tea"}))
    assert refused["isError"]
    assert 'The closest is search. → search({"text":"tea"})' in shown(refused)


def test_a_connection_is_a_conversation(build):
    async def talk():
        server = build()
        async with connect(server) as one, connect(server) as other:
            return [wire(await client.call_tool(*TEA)) for client in (one, other, one)]

    assert ["Prices" in shown(found) for found in anyio.run(talk)] == [True, True, False]


@on_2
def test_the_stateless_revision_has_no_conversation(build):
    *found, refused = call_all(build(), TEA, TEA, ("serch", {"text": "tea"}), mode="auto")
    assert ["Prices" in shown(each) for each in found] == [True, True]
    assert "The closest is search." in shown(refused)


@pytest.mark.parametrize("role", ["clerk", "guest"])
def test_a_callback_gets_the_request_and_gives_the_role(build, role):
    [found] = call_all(build(role=lambda request: request.session and role), TEA)
    assert ("Restock" in shown(found)) == (role == "clerk")


def test_a_tool_without_a_description_gets_the_catalogs(build):
    assert listing(build())["search"]["description"] == "Find goods."


def test_states_are_announced_as_changes(build):
    async def capabilities():
        async with connect(build(states=lambda request: [])) as client:
            return (await client.initialize()).capabilities if IS_1 else client.server_capabilities

    assert wire(anyio.run(capabilities))["tools"] == {"listChanged": True}


def test_hints_are_installed_once(build):
    with pytest.raises(ValueError, match="has hints already"):
        install(build(), hints)


def test_a_function_may_take_its_call():
    def find(call: SearchCall, ctx: Context) -> Result[list[str]]:
        assert ctx.request_id
        return search(call.text, call.offset)

    server = servers.high_level(find)
    assert listing(server)["search"]["inputSchema"] == servers.SEARCH
    found, refused = call_all(server, TEA, ("search", {"txt": "tea"}))
    assert found["structuredContent"]["data"] == ["tea 0", "tea 1"]
    assert refused["structuredContent"]["next"][0]["args"] == {"text": "tea"}


def test_a_failed_result_is_not_held_to_the_authors_schema():
    def stock() -> Stock:
        return hints.about_tool("stock").failure("Closed.")

    for server in (servers.high_level(stock), low_level(lambda name, args: stock())):
        [failed] = call_all(server, ("stock", {}))
        assert failed["isError"]
        assert "structuredContent" not in failed
        assert json.loads(shown(failed))["error"]["message"] == "Closed."


def test_a_tool_on_a_later_page_is_suggested():
    [refused] = call_all(low_level(pages=[LISTED[1:], LISTED[:1]]), ("serch", {"text": "tea"}))
    assert "The closest is search." in shown(refused)


def test_the_tools_are_listed_once_for_many_calls():
    class Pages(list):
        reads = 0

        def __getitem__(self, number):
            self.reads += 1
            return super().__getitem__(number)

    reads = []
    for calls in (1, 5):
        call_all(low_level(pages=(pages := Pages([LISTED]))), *[TEA] * calls)
        reads.append(pages.reads)
    assert reads[0] == reads[1]


def test_a_tool_that_is_no_longer_listed_is_not_suggested():
    pages = [LISTED]
    server = low_level(pages=pages)
    call_all(server, TEA)
    pages[0] = LISTED[1:]
    assert "search" not in shown(*call_all(server, ("serch", {"text": "tea"})))


def test_a_server_that_lists_nothing_still_gets_hints():
    [refused] = call_all(low_level(pages=()), ("search", {"txt": "tea"}))
    assert '→ search({"text":"tea"})' in shown(refused)


def test_the_authors_definitions_are_not_changed():
    before = copy.deepcopy(LISTED)
    listing(low_level())
    assert before == LISTED


@on_2
def test_a_refusal_by_protocol_error_stays_one_and_is_mended():
    def refuse(name, args):
        raise MCPError(types.INVALID_PARAMS, f"Unknown tool: {name}", {"tool": name})

    async def talk():
        async with connect(low_level(refuse)) as client:
            with pytest.raises(MCPError) as caught:
                await client.call_tool("serch", {"text": "tea"})
        return caught.value

    error = anyio.run(talk)
    assert (error.code, error.data) == (types.INVALID_PARAMS, {"tool": "serch"})
    assert error.message.startswith("Unknown tool: serch\n\n[Hint: There is no tool serch.")


@pytest.fixture
def without(monkeypatch, caplog):
    """Installs twice while a private name is hidden. Gives a server and the warnings."""

    def installed(name):
        _frameworks._warn_once.cache_clear()
        for _ in range(2):
            server = high_level(first=None)
            with monkeypatch.context() as hidden, caplog.at_level(logging.WARNING, "toolhints"):
                hidden.delattr(server._tool_manager if name == "_tools" else server, name)
                if name == "_lowlevel_server":  # The public list is found through it.
                    hidden.setattr(type(server), "middleware", middleware := [])
                install(server, hints)
            if name == "_lowlevel_server":
                server.middleware.extend(middleware)
        return server, [message for message in caplog.messages if name in message]

    return installed


@pytest.mark.parametrize("name", ["_tool_manager", "_tools"])
def test_without_the_functions_messages_still_get_hints(without, name):
    server, warnings = without(name)
    assert len(warnings) == 1
    counted, refused = call_all(server, ("stock", {}), ("search", {"txt": "tea"}))
    assert counted["structuredContent"]["hints"] == ["Counted nightly."]
    assert '→ search({"text":"tea"})' in shown(refused)


def test_without_the_inner_server_calls_are_still_answered(without):
    server, warnings = without("_mcp_server" if IS_1 else "_lowlevel_server")
    assert len(warnings) == 1
    [counted] = call_all(server, ("stock", {}))
    assert counted["structuredContent"]["items"] == 3
    assert ("hints" in counted["structuredContent"]) == (not IS_1)


@pytest.mark.skipif(not IS_1, reason="only mcp 1 hides the handler")
def test_without_the_authors_function_messages_still_get_hints(caplog):
    async def handler(request):
        return types.ServerResult(servers.answer("stock", {}))

    _frameworks._warn_once.cache_clear()
    handler.__module__ = servers.Server.__module__
    server = low_level()
    server.request_handlers[types.CallToolRequest] = handler
    assert "Counted nightly." in shown(*call_all(server, ("stock", {})))
    assert sum("has no func" in message for message in caplog.messages) == 1


@pytest.mark.parametrize("version", ["1.18.0", "2.0.1", "3.0.0"])
def test_an_unsupported_version_is_named_with_the_range(version):
    program = (
        "import importlib.metadata, mcp\n"
        f"importlib.metadata.version = lambda name: {version!r}\n"
        "import toolhints.integrations.mcp"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert f"supports mcp >=1.19,<2 or >=2.1,<3, and {version} is installed" in ended.stderr


def test_the_testing_kit_follows_a_clients_results():
    testing = pytest.importorskip("toolhints.testing", exc_type=ImportError)

    async def talk():
        async with connect(high_level()) as client:

            async def call(**args):
                answers.append(await client.call_tool("search", args))
                return answers[-1]

            await testing.afollow(hints, {"search": call}, Call(*TEA))

    answers = []
    anyio.run(talk)
    assert [len(wire(each)["structuredContent"]["data"]) for each in answers] == [2, 2, 1]


@pytest.mark.skipif(not IS_1, reason="test_mcp_servers.py has this for mcp 2")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("stateless", [False, True])
def test_over_http_only_a_session_is_a_conversation(stateless):
    from mcp.client.streamable_http import streamablehttp_client

    server = high_level()
    server.settings.stateless_http = stateless
    http = uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_config=None, ws="none"))

    async def told(url):
        async with streamablehttp_client(url) as streams, ClientSession(*streams[:2]) as client:
            await client.initialize()
            return ["Prices" in shown(wire(await client.call_tool(*TEA))) for _ in range(2)]

    async def talk():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(http.serve, [listener])
                answers = [await told(url), await told(url)]
                http.should_exit = True
        return answers

    assert anyio.run(talk) == [[True, stateless]] * 2


def test_a_low_level_reader_is_told_only_of_the_tools_in_its_own_list(monkeypatch):
    audit = {
        "text": "Audit it.",
        "level": "essential",
        "call": {"tool": "search", "fill": ["text"]},
    }
    catalog = {"tools": {"search": {}, "stock": {"hints": {"hasResults": [audit]}}}}
    monkeypatch.setattr(servers, "hints", servers.load(catalog))
    pages = [LISTED]
    server = servers.low_level(pages=pages)
    for listed_by_another, own, is_told in (
        (LISTED, LISTED[1:], False),
        (LISTED[1:], LISTED, True),
    ):
        pages[0] = listed_by_another
        servers.listing(server)
        pages[0] = own
        [result] = servers.call_all(server, ("stock", {}))
        assert ("Audit it." in servers.shown(result)) is is_told


def test_an_unknown_tool_gets_its_hint_from_a_server_that_marks_no_error():
    def handle(name, args):
        return servers.result(content=[servers.text(f"Error: Unknown tool: {name}")])

    [result] = servers.call_all(servers.low_level(handle), ("serch", {"text": "tea"}))
    assert '→ search({"text":"tea"})' in servers.shown(result)
