import asyncio
import json

import pytest
from mcp.types import CallToolResult, TextContent

from toolhints import Call, UsageError, attach, load, page_items
from toolhints.testing import FollowError, afollow, follow

ITEMS = list(range(25))
INTEGER = {"type": "integer"}
HINTS = load(
    {
        "tools": {
            "numbers": {
                "inputSchema": {
                    "properties": {"offset": INTEGER, "odd": {}, "token": {"writeOnly": True}}
                },
                "paging": {"arg": "offset"},
            },
            "read": {
                "inputSchema": {
                    "required": ["id"],
                    "properties": {"id": {"type": "string", "pattern": "^[0-9]+$"}},
                }
            },
        }
    }
)


def numbers(**args):
    items = ITEMS[1::2] if args.get("odd") else ITEMS
    data, page = page_items(items, limit=10, offset=args.get("offset"))
    return HINTS.about_tool("numbers", args=args).success(data, page=page)


def suggesting(tool, fill=(), data=(1,), **args):
    return {"data": data, "next": [{"tool": tool, "args": args, "fill": fill}]}


def as_mcp(result):
    text = TextContent(type="text", text=result.to_json())
    return CallToolResult(content=[text], structured_content=result.to_dict())


@pytest.mark.parametrize(
    "form",
    [
        lambda result: result,
        lambda result: result.advice,
        lambda result: result.to_json(),
        lambda result: result.to_text(prefix="Tip"),
        lambda result: attach({"next": "theirs"}, result.advice),
        lambda result: attach(json.dumps(result.data), result.advice),
        lambda result: HINTS.bulk([result]),
        as_mcp,
    ],
)
def test_calls_are_read_from_every_form_of_result(form):
    trail = follow(HINTS, {"numbers": lambda **args: form(numbers(**args))}, Call("numbers"))
    assert [call.args.get("offset") for call in trail.calls] == [None, 10, 20]


def test_pages_are_joined_and_secrets_are_supplied_again():
    def guarded(token, **args):
        return numbers(token=token, **args)

    first = Call("numbers", {"token": "hunter2"})
    assert (
        follow(HINTS, {"numbers": guarded}, first, items=lambda r: r.data, expect=ITEMS).items
        == ITEMS
    )


def test_async_tools_are_followed_from_either_kind_of_test():
    async def tool(**args):
        return numbers(**args)

    assert len(follow(HINTS, {"numbers": tool}, Call("numbers")).calls) == 3
    assert len(asyncio.run(afollow(HINTS, {"numbers": tool}, Call("numbers"))).calls) == 3


def stepping(stride):
    def tool(offset=0, odd=False):
        data = (ITEMS[1::2] if odd else ITEMS)[offset : offset + 10]
        return (
            suggesting("numbers", data=data, offset=offset + stride)
            if offset < 15
            else {"data": data}
        )

    return tool


@pytest.mark.parametrize(
    ("tool", "args", "fault"),
    [
        (stepping(11), {}, r"^lost items \(2\): 10, 21\n"),
        (stepping(9), {}, r"^repeated items \(2\): 9, 18\n"),
        (stepping(10), {"odd": True}, r"unexpected items \(8\): 10, 12"),
        (stepping(0), {}, "^a loop"),
        (lambda: {"status": "error"}, {}, "^a page failed"),
        (
            lambda offset=0: suggesting("numbers", offset=offset + 1),
            {},
            "not ended after 500 calls",
        ),
    ],
)
def test_bad_paging_is_reported(tool, args, fault):
    expect = ITEMS[1::2] if args else ITEMS
    with pytest.raises(FollowError, match=fault):
        follow(
            HINTS,
            {"numbers": tool},
            Call("numbers", args),
            items=lambda r: r["data"],
            expect=expect,
        )


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (suggesting("raed", id="1"), "did you mean 'read'"),
        (suggesting("read"), "'id' is required"),
        (suggesting("read", id="x"), "does not match"),
        (suggesting("read", id="1"), "raised TypeError"),
    ],
)
def test_an_invalid_call_is_reported_with_the_way_to_it(answer, fault):
    tools = {"numbers": lambda token: answer, "read": lambda note_id: None}
    with pytest.raises(FollowError, match=fault) as raised:
        follow(HINTS, tools, Call("numbers", {"token": "hunter2"}))
    assert '\n  → numbers({"token":"[secret]"})\n  → r' in str(raised.value)


def test_tools_that_send_the_agent_to_each_other_are_a_loop():
    tools = {
        "numbers": lambda: suggesting("read", id="1"),
        "read": lambda id: suggesting("numbers"),
    }
    with pytest.raises(FollowError, match="a loop"):
        follow(HINTS, tools, Call("numbers"))


def test_a_retry_or_a_return_after_a_change_is_not_a_loop():
    failing = {"numbers": lambda: suggesting("numbers") | {"status": "error"}}
    assert len(follow(HINTS, failing, Call("numbers")).calls) == 1
    answers = iter([suggesting("read", id="1"), {"data": [1]}])
    tools = {"numbers": lambda: next(answers), "read": lambda id: suggesting("numbers")}
    assert len(follow(HINTS, tools, Call("numbers")).calls) == 3


def test_a_call_is_made_only_with_a_function_and_all_its_values():
    tools = {"numbers": lambda: suggesting("read", ["id"]), "read": lambda id: f"note {id}"}
    first, fill = Call("numbers"), {"id": "7"}
    assert follow(HINTS, tools, first, fill=fill).results[1:] == ["note 7"]
    assert follow(HINTS, tools, first).results[1:] == []
    assert follow(HINTS, tools, first, fill=fill, pages_only=True).results[1:] == []
    assert follow(HINTS, {"numbers": tools["numbers"]}, first, fill=fill).results[1:] == []


def test_options_that_would_check_nothing_are_refused():
    with pytest.raises(UsageError, match="needs `items`"):
        follow(HINTS, {"numbers": numbers}, Call("numbers"), expect=ITEMS)
    with pytest.raises(TypeError, match="'expected'"):
        follow(HINTS, {"numbers": numbers}, Call("numbers"), expected=ITEMS)


def test_a_misspelt_tool_is_refused_instead_of_never_being_called():
    with pytest.raises(UsageError, match="unknown tool 'reed'; did you mean 'read'"):
        follow(HINTS, {"numbers": numbers, "reed": str}, Call("numbers"))


def test_an_async_test_is_pointed_to_afollow():
    async def later(**args):
        return numbers(**args)

    async def test():
        assert len(follow(HINTS, {"numbers": numbers}, Call("numbers")).calls) == 3
        with pytest.raises(UsageError, match="afollow"):
            follow(HINTS, {"numbers": later}, Call("numbers"))

    asyncio.run(test())
