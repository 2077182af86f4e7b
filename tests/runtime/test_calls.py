import json
import shlex
from urllib.parse import quote

import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st

import toolhints
from tests.support.catalogs import SEARCH, strict
from toolhints import Call, OffsetPage, Suggest

PAGE = OffsetPage(offset=0, returned=2, total=9)


def retries(args):
    about = strict({"tools": {"t": {}}}).about_tool("t", args=args)
    return about.failure("Busy.", retry_after=1).advice.calls


def test_keep_drop_and_fill(hints):
    args = {"pattern": "x", "glob": "*.py", "limit": 5}
    assert hints.compose("search", "empty", args=args).calls == (
        Call("search", {"pattern": "x", "limit": 5}),
    )
    assert hints.compose("search", "error", {"errorType": "size_limit"}, args=args).calls == (
        Call("search", {"pattern": "x", "limit": 5}, ("glob",)),
    )


@pytest.mark.parametrize("args", [None, {"glob": "y"}, {"pattern": 5}])
def test_a_call_that_cannot_be_right_is_withheld_and_its_text_stays(hints, args):
    advice = hints.compose("search", "error", {"errorType": "size_limit"}, args=args)
    assert (advice.texts, advice.calls) == (("Too many matches to return.",), ())


def test_nulls_and_misspelt_arguments_are_not_carried_over(hints):
    advice = hints.compose(
        "search", "hasResults", args={"pattern": "x", "glob": None, "glb": 1}, page=PAGE
    )
    assert advice.calls == (Call("search", {"pattern": "x", "offset": 2}),)


def test_a_change_that_changes_nothing_is_withheld():
    call = {"tool": "t", "keep": True, "drop": ["glob"]}
    hints = strict({"tools": {"t": {"hints": {"empty": [{"text": "Widen.", "call": call}]}}}})
    assert hints.compose("t", "empty", args={"q": 1}).calls == ()


@pytest.mark.parametrize(
    ("pattern", "kept"),
    [("é" * 4096, True), ("x" * 4097, False), ("\udcff", False)],
    ids=["long", "too long", "not Unicode"],
)
def test_an_argument_is_exact_or_left_to_fill(hints, pattern, kept):
    [call] = hints.compose("search", "hasResults", args={"pattern": pattern}, page=PAGE).calls
    assert (call.args.get("pattern"), call.fill) == (
        (pattern, ()) if kept else (None, ("pattern",))
    )


def test_a_bound_value_is_not_cut_as_the_text_is(hints):
    path = "a\n" * 300
    [call] = hints.compose("search", "hasResults", {"matchCount": 1, "topPath": path}).calls
    assert call.args["path"] == path


def test_a_secret_is_listed_under_fill(hints):
    advice = hints.compose(
        "search", "hasResults", args={"pattern": "test", "token": "t"}, page=PAGE
    )
    assert advice.calls == (Call("search", {"pattern": "test", "offset": 2}, ("token",)),)


def test_a_nested_secret_hides_its_whole_argument():
    auth = {"properties": {"user": {}, "password": {"$ref": "#/$defs/secret"}}}
    schema = {"$defs": {"secret": {"writeOnly": True}}, "properties": {"auth": auth}}
    about = strict({"tools": {"t": {"inputSchema": schema}}}).about_tool(
        "t", args={"auth": {"user": "ann", "password": "hunter2"}}
    )
    result = about.failure("ann:hunter2 was refused", retry_after=1)
    assert result.error.message == "ann:[secret] was refused"
    assert result.advice.calls == (Call("t", {}, ("auth",)),)


@given(st.text(max_size=8).map(lambda text: f"KEY9{text}9YEK"), st.integers(0, 220))
def test_a_secret_is_in_no_text_call_state_or_log(secret, padding):
    hints, logged = toolhints.load(SEARCH), []

    @hints.rule("search", "error")
    def careless(context):
        raise ValueError(secret)

    leak = "x" * padding + f" {secret} {secret!r} {quote(secret)} {json.dumps(secret)}"
    args = {"pattern": "x", "token": secret, "goal": leak}
    about = hints.about_tool("search", {"matchCount": 1, "topPath": leak}, args=args)
    conversation = toolhints.Conversation()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "logging.Logger.handle", lambda self, record: logged.append(record.getMessage())
        )
        results = [
            about.success(
                [1], page=PAGE, extra=[leak], next=[Suggest(leak, Call("read", {"path": leak}))]
            ),
            about.failure(OSError(leak), retry_after=1),
        ]
    seen = [hints.tailor(r, conversation=conversation).to_json() for r in results]
    seen += [repr((r.advice, vars(r.advice), [vars(h) for h in r.advice.hints])) for r in results]
    assert len(logged) == 1
    assert "KEY9" not in "".join([*seen, *logged, conversation.to_json()])


SECRET = {"$ref": "#/$defs/secret"}


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"properties": {"auth": {"prefixItems": [{}, SECRET]}}}, ["ann", "hunter2"]),
        ({"properties": {"auth": {"patternProperties": {"^x": SECRET}}}}, {"x": "hunter2"}),
        (
            {"properties": {"auth": {}}, "if": {}, "then": {"properties": {"auth": SECRET}}},
            "hunter2",
        ),
        ({"additionalProperties": SECRET}, "hunter2"),
        ({"properties": {"auth": SECRET}}, pydantic.SecretStr("hunter2")),
    ],
)
def test_a_secret_is_found_under_any_keyword(schema, value):
    hints = strict(
        {"tools": {"t": {"inputSchema": schema | {"$defs": {"secret": {"writeOnly": True}}}}}}
    )
    result = hints.about_tool("t", args={"auth": value}).failure("bad hunter2", retry_after=1)
    assert (result.error.message, result.advice.calls) == (
        "bad [secret]",
        (Call("t", {}, ("auth",)),),
    )


def test_arguments_may_be_a_model_and_unusable_ones_give_no_call(lenient):
    class Arguments(pydantic.BaseModel):
        pattern: str

    def calls(args):
        return lenient.compose("search", "hasResults", args=args, page=PAGE).calls

    assert calls(Arguments(pattern="x")) == (Call("search", {"pattern": "x", "offset": 2}),)
    assert calls('{"pattern": "x"}') == ()


@pytest.mark.parametrize(
    ("schema", "bad", "good"),
    [
        ({"allOf": [{"maximum": 100}, {"maximum": 10}]}, 50, 5),
        ({"$ref": "#/$defs/small", "maximum": 100}, 50, 5),
        ({"oneOf": [{"minimum": 1}, {"maximum": 10}]}, 5, 50),
        ({"propertyNames": {"enum": ["a"]}}, {"z": 1}, {"a": 1}),
        ({"items": False}, [1], []),
        ({"const": [True]}, [1], [True]),
        ({"uniqueItems": True}, [1, 1.0], [1, 2]),
        ({"pattern": "^[a-z]+$"}, "A B", "ab"),
        ({"pattern": "^(a+)+$", "maxLength": 60}, "a" * 61, "a" * 50 + "!"),
        (
            {"type": "array", "items": {"type": "string", "nullable": True, "pattern": "a"}},
            ["b"],
            [None],
        ),
    ],
)
def test_what_the_light_check_cannot_judge_goes_to_a_full_validator(schema, bad, good):
    whole = {"$defs": {"small": {"maximum": 10}}, "properties": {"x": schema}}
    hint = {"text": "Go.", "call": {"tool": "t", "bind": {"x": "result.x"}}}
    hints = strict({"tools": {"t": {"inputSchema": whole, "hints": {"hasResults": [hint]}}}})
    assert hints.compose("t", result={"x": bad}).calls == ()
    assert hints.compose("t", result={"x": good}).calls == (Call("t", {"x": good}),)


@pytest.mark.parametrize("path", ["my $HOME notes.txt", "it's; rm -r .", "", "a\nb", 7])
def test_quote_makes_one_shell_word(path):
    hint = {"text": "Go.", "call": {"tool": "t", "bind": {"command": "'ls ' + quote(result.path)"}}}
    hints = strict({"tools": {"t": {"hints": {"hasResults": [hint]}}}})
    [call] = hints.compose("t", result={"path": path}).calls
    assert shlex.split(call.args["command"]) == ["ls", str(path)]
    assert hints.compose("t", result={"path": [path]}).calls == ()


@pytest.mark.parametrize(
    ("longest", "more"),
    [("x" * 4096, "x"), ("é" * 4096, "é"), (["x" * 4092], [1])],
    ids=["ASCII", "Unicode", "list"],
)
def test_an_argument_is_repeated_up_to_4096_characters(longest, more):
    assert retries({"q": longest}) == (Call("t", {"q": longest}),)
    assert retries({"q": longest + more}) == (Call("t", {}, ("q",)),)


def test_a_bound_value_that_is_nested_too_deeply_is_left_to_fill():
    deep = json.loads("[" * 200 + "]" * 200)
    hint = {"text": "Go.", "call": {"tool": "t", "bind": {"x": "result.x"}}}
    hints = strict({"tools": {"t": {"hints": {"hasResults": [hint]}}}})
    assert hints.compose("t", result={"x": deep}).calls == (Call("t", {}, ("x",)),)


@pytest.mark.parametrize("name", ["two\nlines", "x" * 201, "for hunter2"], ids=lambda n: n[:3])
def test_a_name_that_cannot_be_shown_withholds_the_call(name):
    assert retries({"x" * 200: 1, "password": "hunter2"})
    assert retries({name: 1, "password": "hunter2"}) == ()


def test_one_calls_secret_does_not_shape_the_hints_of_the_next():
    hint = {"text": "Try staging.", "call": {"tool": "get_x", "args": {"host": "staging"}}}
    hints = strict({"tools": {"t": {"hints": {"empty": [hint]}}, "get_x": {}}})
    hints.compose("t", "empty", args={"password": "staging"})
    advice = hints.compose("t", "empty", args={})
    assert (advice.texts, advice.calls) == (
        ("Try staging.",),
        (Call("get_x", {"host": "staging"}),),
    )
