"""What is particular to MCP servers, on the official SDK and on FastMCP."""

import asyncio
import socket
import sys
from pathlib import Path
from typing import ClassVar

import msgspec
import pytest
import uvicorn
from pydantic import BaseModel, ConfigDict

from tests.integrations import shop
from tests.integrations.frameworks import (
    MCPServer,
    RetryMiddleware,
    call_all,
    connect,
    fastmcp,
    fastmcp_server,
    for_fastmcp,
    for_mcp,
    mcp,
    mcp_server,
    seen,
)
from tests.support.paths import ROOT
from toolhints import Audience, BulkResult, Result, load, v1
from toolhints.integrations import parse_call

TEA = ("search", {"text": "tea"})

on_both = pytest.mark.parametrize("build", [mcp_server, fastmcp_server], ids=["mcp", "fastmcp"])


class SearchCall(v1.ToolCall, frozen=True, kw_only=True):
    text: str
    order: str | None = None
    offset: int | None = None
    token: str | None = None

    __tool__: ClassVar[str] = "search"


class SearchContext(v1.Context, frozen=True, kw_only=True):
    open: str | None = None

    __tool__: ClassVar[str] = "search"


class Shelf(BaseModel):
    model_config = ConfigDict(extra="forbid")

    items: list[str]


def listing(server):
    async def talk():
        async with connect(server) as client:
            return {tool.name: tool for tool in (await client.list_tools()).tools}

    return asyncio.run(talk())


def stock_giving(value, annotation):
    def stock(shelf: str):
        """List a shelf."""
        return value

    stock.__annotations__["return"] = annotation
    return stock


@on_both
def test_a_result_is_published_and_sent_as_text_and_as_structured_content(build):
    server = build()
    data = listing(server)["search"].output_schema["properties"]["data"]
    assert data["items"]["required"] == ["name", "inCents"]
    for result in call_all(server, [TEA, ("search", {"text": "closed"})]):
        assert result.structured_content == seen(result).json


@on_both
def test_a_closed_output_schema_makes_room_for_hints(build):
    server = build([stock_giving(Shelf(items=["x"]), Shelf)])
    assert listing(server)["stock"].output_schema["additionalProperties"] is False
    [result] = call_all(server, [("stock", {"shelf": "a"})])
    assert result.structured_content["hints"] == ["Stock is counted nightly."]
    assert result.structured_content == seen(result).json


class Tree(msgspec.Struct):
    children: "list[Tree]"


GOOD = {"name": "tea 0", "inCents": 100}


@on_both
@pytest.mark.parametrize(
    ("annotation", "value", "expected"),
    [
        (shop.Good, shop.GOODS[0], GOOD),
        (list[shop.Good], shop.GOODS[:1], {"result": [GOOD]}),
        (shop.Good | None, None, {"result": None}),
        (Tree, Tree([Tree([])]), {"children": [{"children": []}]}),
        (dict[str, int], {"hints": 1}, {"hints": 1}),
        (Result[Shelf], Result("hasResults", Shelf(items=[])), {"data": {"items": []}}),
        (Result[Path], Result("hasResults", Path("a")), {"data": "a"}),
        (Result[shop.Good | Tree], Result("hasResults", shop.GOODS[0]), {"data": GOOD}),
        (Result[str] | BulkResult[str], shop.hints.bulk([]), {"results": []}),
    ],
    ids=lambda case: str(case)[:30],
)
def test_every_kind_of_return_type_fits_its_published_schema(build, annotation, value, expected):
    server = build([stock_giving(value, annotation)])
    assert listing(server)["stock"].output_schema["type"] == "object"
    [result] = call_all(server, [("stock", {"shelf": "a"})])
    assert not result.is_error
    assert result.structured_content.items() >= expected.items()


@on_both
def test_a_json_file_that_was_read_stays_as_it_is(build):
    text = '{\n  "name": "package"\n}\n'
    [result] = call_all(build([stock_giving(text, str)]), [("stock", {"shelf": "a"})])
    assert [block.text for block in result.content] == [text, "[Hint: Stock is counted nightly.]"]
    assert result.structured_content == {"result": text, "hints": ["Stock is counted nightly."]}


@on_both
def test_an_error_gets_no_structured_content(build):
    server = build([stock_giving(Shelf(items=[]), Shelf)])
    [result] = call_all(server, [("stock", {})])
    assert result.is_error
    assert result.structured_content is None


@on_both
def test_descriptions_follow_the_state(build):
    aisles = [None]
    server = build(states=lambda request: [SearchContext(open=aisles[0])])
    assert listing(server)["search"].description == "Find goods."
    aisles[0] = "4"
    tools = listing(server)
    assert tools["search"].description == "Find goods. Aisle 4 is open."
    assert tools["discard"].description == "Throw goods away."


@on_both
def test_concurrent_calls_keep_their_own_arguments(build):
    async def talk():
        async with connect(build()) as client:
            texts = ["t", "te", "tea", "ea"] * 5
            calls = (client.call_tool("search", {"text": text}) for text in texts)
            return texts, await asyncio.gather(*calls)

    texts, results = asyncio.run(talk())
    assert [result.structured_content["next"][0]["args"]["text"] for result in results] == texts


@on_both
def test_a_tool_that_calls_another_uses_up_none_of_its_hints(build):
    async def stock(shelf: str):
        """List a shelf."""
        await server.call_tool(*TEA)
        return {"items": ["x"]}

    server = build([shop.search, stock])
    outer, direct = call_all(server, [("stock", {"shelf": "a"}), TEA])
    assert "Stock is counted nightly." in seen(outer).text
    assert "Prices are in cents." in seen(direct).text


@on_both
def test_two_clients_at_once_share_no_conversation(build):
    async def talk():
        server = build()
        async with connect(server) as one, connect(server) as other:
            return [await client.call_tool(*TEA) for client in (one, other, one)]

    assert ["Prices" in seen(result).text for result in asyncio.run(talk())] == [True, True, False]


@on_both
def test_over_http_a_session_is_a_conversation_and_without_one_nothing_is_suppressed(build):
    server = build()
    app = server.streamable_http_app() if isinstance(server, MCPServer) else server.http_app()
    http = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))

    async def told(url, mode):
        async with mcp.Client(url, mode=mode) as client:
            return ["Prices" in seen(await client.call_tool(*TEA)).text for _ in range(2)]

    async def talk():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
            serving = asyncio.create_task(http.serve([listener]))
            try:
                return [await told(url, mode) for mode in ("legacy", "legacy", "auto")]
            finally:
                http.should_exit = True
                await serving

    assert asyncio.run(talk()) == [[True, False], [True, False], [True, True]]


@pytest.mark.parametrize(
    ("new", "install"),
    [(lambda: MCPServer(log_level=None), for_mcp.install), (fastmcp.FastMCP, for_fastmcp.install)],
    ids=["mcp", "fastmcp"],
)
def test_hints_can_be_installed_after_the_tools_but_only_once(new, install):
    server = new()
    server.add_tool(shop.search)
    server.add_tool(stock_giving(shop.GOODS[0], shop.Good))
    install(server, shop.hints)
    found, good = call_all(server, [TEA, ("stock", {"shelf": "a"})])
    assert found.structured_content["hints"] == ["Prices are in cents."]
    assert good.structured_content.items() >= GOOD.items()
    with pytest.raises(ValueError, match="has hints already"):
        install(server, shop.hints)


FASTMCP_OVER_STDIO = """
from fastmcp import FastMCP
from tests.integrations import shop
from toolhints.integrations.fastmcp import install
server = FastMCP(tools=[shop.search])
install(server, shop.hints)
server.run(show_banner=False)
"""


@pytest.mark.parametrize(("mode", "again"), [("legacy", False), ("auto", True)])
def test_a_stdio_process_is_a_conversation_only_before_the_stateless_revision(mode, again):
    server = mcp.StdioServerParameters(
        command=sys.executable,
        args=["-c", FASTMCP_OVER_STDIO],
        env={"FASTMCP_CHECK_FOR_UPDATES": "off"},
        cwd=ROOT,
    )

    async def talk():
        async with mcp.Client(server, mode=mode) as client:
            return [await client.call_tool(*TEA) for _ in range(2)]

    assert ["Prices" in seen(result).text for result in asyncio.run(talk())] == [True, again]


@pytest.mark.parametrize("make", [mcp_server, fastmcp_server])
@pytest.mark.parametrize(("options", "again"), [({}, True), ({"conversation": bool}, False)])
def test_on_the_stateless_revision_only_a_key_makes_a_conversation(make, options, again):
    results = call_all(make(**options), [TEA, TEA], "auto")
    assert ["Prices" in seen(result).text for result in results] == [True, again]


@pytest.mark.parametrize("child_has_hints", [False, True])
def test_a_mounted_fastmcp_server_gets_each_hint_once(child_has_hints):
    child = fastmcp_server() if child_has_hints else fastmcp.FastMCP(tools=list(shop.TOOLS))
    parent = fastmcp_server([], names={name: f"shop_{name}" for name in shop.hints.tools})
    parent.mount(child, namespace="shop")
    calls = [("shop_search", {"text": "tea"}), ("shop_stock", {"shelf": "tea"})]
    found, stocked, slow = map(seen, call_all(parent, [*calls, ("shop_stock", {"shelf": "slow"})]))
    assert found.json["data"][0] == GOOD
    assert found.json["next"][0]["tool"] == "shop_search"
    assert stocked.json["hints"] == ["Stock is counted nightly."]
    assert stocked.json["next"][0]["tool"] == "shop_search"
    assert slow.text.count("The stockroom is slow.") == 1


def find(call: SearchCall, ctx: mcp.server.mcpserver.Context) -> Result[list[shop.Good]]:
    assert ctx.request_id
    return shop.search(call.text, offset=call.offset or 0)


def test_a_function_that_takes_a_call_is_the_catalogs_tool():
    server = mcp_server([find])
    [tool] = listing(server).values()
    assert (tool.name, tool.description) == ("search", "Find goods.")
    assert tool.input_schema == shop.CATALOG["tools"]["search"]["inputSchema"]
    assert tool.annotations.read_only_hint
    calls = [("search", {"text": "tea", "order": None}), ("search", {"text": "tea", "offset": -1})]
    found, refused = call_all(server, calls)
    assert found.structured_content["next"][0]["args"] == {"text": "tea", "offset": 2}
    assert refused.is_error
    assert refused.structured_content["next"] == [
        {
            "tool": "search",
            "args": {"text": "tea"},
            "fill": ["offset"],
            "why": "The argument offset must be 0 or more.",
        }
    ]


def test_such_a_tool_is_listed_as_the_role_may_use_it():
    class PostsCall(v1.ToolCall, frozen=True):
        action: str
        __tool__: ClassVar[str] = "posts"

    def posts(call: PostsCall) -> str:
        return call.action

    actions = {"draft": {"roles": ["writer", "editor"]}, "publish": {"roles": ["editor"]}}
    roles = {"reader": {}, "writer": {}, "editor": {}}
    hints = load({"roles": roles, "tools": {"posts": {"actions": actions}}})

    def serve(role):
        server = MCPServer(log_level=None)
        for_mcp.install(server, hints, role=role)
        server.add_tool(posts)
        return server

    def offered(role):
        tools = listing(serve(role)).values()
        return [tool.input_schema["properties"]["action"]["enum"] for tool in tools]

    assert offered("reader") == []
    assert offered("writer") == [["draft"]]
    assert offered("editor") == offered(lambda request: 1 / 0) == [["draft", "publish"]]
    assert seen(*call_all(serve("reader"), [("posts", {"action": "draft"})])).text == "draft"


def test_parse_gives_the_call_or_the_way_to_mend_it():
    assert parse_call(shop.hints, SearchCall, {"text": "a", "offset": 2.0}) == SearchCall(
        text="a", offset=2
    )
    failure = parse_call(shop.hints, SearchCall, {"txt": "a", "token": "s3cret-value"})
    assert failure.error.code == "invalid_arguments"
    assert [(call.args, call.fill) for call in failure.next] == [({"text": "a"}, ["token"])]
    assert "s3cret" not in failure.to_json()


def test_an_audience_callback_cannot_offer_a_tool_that_is_not_registered():
    server = mcp_server([shop.search], audience=lambda request: Audience(tools=shop.hints.tools))
    assert call_all(server, [TEA])[0].structured_content["hints"] == ["Prices are in cents."]


@on_both
def test_an_older_client_is_told_that_descriptions_may_change(build):
    async def capability():
        async with connect(build(states=lambda request: [])) as client:
            return client.server_capabilities.tools.list_changed

    assert asyncio.run(capability())


def test_the_other_frameworks_server_is_refused():
    with pytest.raises(TypeError, match=r"not a FastMCP.*integrations\.fastmcp"):
        for_mcp.install(fastmcp.FastMCP("shop"), shop.hints)
    with pytest.raises(TypeError, match=r"not a MCPServer.*integrations\.mcp"):
        for_fastmcp.install(MCPServer("shop", log_level=None), shop.hints)


@on_both
def test_an_image_beside_a_struct_stays_an_image(build):
    def stock(shelf: str):
        return [shop.GOODS[0], mcp.types.ImageContent(data="AA==", mime_type="image/png")]

    [result] = call_all(build([stock]), [("stock", {"shelf": "a"})])
    assert [block.type for block in result.content] == ["text", "image", "text"]
    assert "inCents" in result.content[0].text


def test_a_call_that_middleware_retries_is_tailored_for_its_reader():
    failures = [ConnectionError()]

    def search(text: str, offset: int = 0):
        if failures:
            raise failures.pop()
        return shop.search(text)

    server = fastmcp_server([search, shop.discard], role="clerk")
    server.add_middleware(RetryMiddleware(base_delay=0))
    [result] = call_all(server, [TEA])
    assert seen(result).json["hints"] == ["Prices are in cents."]
