"""Secrets stay out of hints, marked or not, and odd input breaks nothing."""

import asyncio
import json

import pytest

from tests.support.catalogs import strict
from toolhints import Call, Conversation, CursorPage, Suggest, bulk
from toolhints.integrations import hinted

KEY = "sk-live-123456789"


def paged(**properties):
    schema = {"properties": {"at": {}, "q": {}} | properties}
    return strict({"echo": ["q"], "tools": {"t": {"inputSchema": schema, "paging": {"arg": "at"}}}})


def next_call(hints, **args):
    return hints.about_tool("t", args=args).has_results(page=CursorPage(next="n")).calls[0]


@pytest.mark.parametrize(
    ("name", "schema", "value", "is_secret"),
    [
        ("password", {}, KEY, True),
        ("apiKey", {"type": "string"}, KEY, True),
        ("pin", {"type": "string", "format": "password"}, KEY, True),
        ("headers", {"type": "object"}, {"Authorization": KEY}, True),
        ("logins", {"type": "array"}, [{"user": "a", "client_secret": KEY}], True),
        ("pageToken", {"type": "string"}, KEY, False),
        ("token", {"type": "string", "writeOnly": False}, KEY, False),
        ("headers", {"type": "object", "writeOnly": False}, {"token": KEY}, False),
        ("token", {"enum": ["ETH"]}, "ETH", False),
        ("max_token", {"type": "integer"}, 7, False),
    ],
)
def test_an_unmarked_secret_is_known_by_its_name(name, schema, value, is_secret):
    hints = paged(**{name: schema})
    call = next_call(hints, **{name: value})
    assert (name in call.fill, name in call.args) == (is_secret, not is_secret)
    failure = hints.about_tool("t", args={name: value}).failure(f"401 for {KEY}")
    assert (KEY not in failure.to_json()) is is_secret


def test_a_paging_argument_is_no_secret_whatever_its_name():
    hints = strict({"tools": {"t": {"schema": {"token": "A cursor."}, "paging": {"arg": "token"}}}})
    assert next_call(hints, token="m") == Call("t", {"token": "n"})


def test_a_rule_may_ask_about_an_unmarked_secret_but_cannot_show_it():
    tool = {
        "schema": {"token": "A key.", "q": "A query."},
        "hints": {
            "dynamic": {
                "k": [{"text": "Sent {sent}.", "call": {"tool": "t", "bind": {"q": "sent"}}}]
            }
        },
        "rules": [{"status": "error", "when": "args.token", "use": "k"}],
    }
    hints = strict({"context": {"sent": {"from": "args.token"}}, "tools": {"t": tool}})
    [hint] = hints.compose("t", "error", args={"token": KEY}).hints
    assert (hint.text, hint.call) == ("Sent [secret].", Call("t", {}, ("q",)))


@pytest.mark.parametrize("where", ["batch", "executor"])
def test_a_calls_secret_is_masked_in_all_that_is_composed_for_it(where):
    hints = paged(key={"writeOnly": True})

    def answer(call):
        again = Suggest(f"Try {KEY}.", Call("t", {"q": f"key={KEY}"}))
        return hints.about_tool("t", args={"q": KEY}).failure(f"401 for {KEY}", next=[again])

    @hinted(hints, "t")
    async def tool(key):
        if where == "batch":
            return bulk.run_sync(hints, [Call("t")], answer)
        return await asyncio.get_running_loop().run_in_executor(None, answer, None)

    told = asyncio.run(tool(KEY))
    assert "401 for [secret]" in told.to_json()
    assert KEY not in told.to_json() + told.to_text()


def test_calls_that_differ_in_a_secret_are_not_the_same_call():
    hints, conversation = paged(password={}), Conversation()

    def fail(password):
        advice = hints.compose("t", "error", args={"password": password})
        return hints.tailor(advice, conversation=conversation).texts

    assert [fail(password) for password in "abcaa"][2:] == [
        *((), ()),
        ("This exact call has failed 3 times.",),
    ]


@pytest.mark.parametrize(
    "odd",
    [json.loads("[" * 900 + "]" * 900), "a\ud83d", {"k": ["\udc00"]}, float("nan"), 10**5_000],
    ids=["deep", "surrogate", "nested surrogate", "nan", "huge"],
)
def test_no_argument_makes_hinting_raise(odd):
    hints = paged(password={})
    for args in ({"q": odd}, {"password": odd}, {"q": odd, "password": KEY}):
        result = hints.about_tool("t", args=args).success([1], page=CursorPage(next="n"))
        told = hints.tailor(result, conversation=Conversation())
        assert "More remain" in told.to_text()
        assert told.to_dict()["next"][0]["args"]["at"] == "n"


@pytest.mark.parametrize(
    "args",
    [
        {"q": {"Authorization": f"Bearer {KEY}"}},
        {"q": f"postgres://al:{KEY}@db/main"},
        {"q": [{"password1": f"{number}!{KEY}"} for number in range(3_000)] + [{"pwd": KEY}]},
    ],
    ids=["a scheme before it", "in an address", "among thousands"],
)
def test_the_secret_part_of_a_value_is_masked_by_itself(args):
    assert paged().about_tool("t", args=args).failure(f"No {KEY}.").error.message == "No [secret]."
    assert next_call(paged(), **args).fill == ("q",)
