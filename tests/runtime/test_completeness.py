"""A part never looks whole, and following its calls gives every item once."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.catalogs import ids, problems, strict
from toolhints import Audience, Call, CursorPage, NumberedPage, OffsetPage
from toolhints.integrations import hinted

NO_MATCH = {"empty": ["Nothing matches."]}


def catalog(paging, *names, **more):
    schema = {"properties": {name: {} for name in ("q", "at", *names)}}
    return {"tools": {"t": {"inputSchema": schema, "paging": paging, "hints": NO_MATCH} | more}}


HINTS = strict(catalog({"arg": "at"}))


def texts(page, data=(1,), **args):
    return HINTS.about_tool("t", args=args).success([*data], page=page).advice.texts


@given(
    st.builds(
        Audience,
        tools=st.sampled_from([None, (), ("t",)]),
        verbosity=st.sampled_from([None, "essential", "normal"]),
        max_tokens=st.none() | st.integers(0, 300),
        context_used=st.sampled_from([None, 1]),
    ),
    st.sampled_from(["x", "x" * 900, "x" * 5_000]),
    st.sampled_from(["abc", "c" * 5_000]),
)
def test_every_reader_learns_that_more_remains(audience, query, cursor):
    result = HINTS.about_tool("t", args={"q": query}).success([1], page=CursorPage(next=cursor))
    told = HINTS.tailor(result, audience)
    assert "page.more" in ids(told.advice)
    assert cursor in told.to_json() or audience.tools == ()
    assert not (told.next and audience.tools == ())
    assert HINTS.tailor(result, Audience(verbosity="off")).to_dict().keys() == {"status", "data"}


def test_a_call_over_the_budget_is_spelled_out_in_words():
    advice = HINTS.compose("t", "hasResults", args={"q": "x" * 900}, page=CursorPage(next="abc"))
    [hint] = HINTS.tailor(advice, Audience(max_tokens=50)).hints
    assert hint.text.endswith("repeat the call with at set to abc.")
    assert hint.call is None


def test_a_failing_callback_leaves_only_what_says_that_more_remains(caplog):
    cut = {"text": "It was cut; see {@other}.", "partial": True}
    tools = catalog({"arg": "at"}, hints={"hasResults": ["General."], "empty": [cut]})["tools"]
    hints = strict({"roles": {"a": {}}, "tools": tools | {"other": {}}}).copy(strict=False)

    @hinted(hints, "t", role=lambda args: args["absent"])
    def tool(q):
        return hints.about_tool("t").success(q, page=CursorPage(next="n") if q else None)

    assert tool([1]).hints == [
        "Showing one page of items. For more, repeat the call with at set to n."
    ]
    assert tool([]).hints == ["This result is not the whole answer."]
    assert caplog.text.count("a callback failed") == 2


def test_an_authors_partial_hint_survives_a_budget_and_an_empty_page():
    hints = strict(
        catalog({"arg": "at"}, hints={"empty": ["No.", {"text": "Cut.", "partial": True}]})
    )
    advice = hints.compose("t", "empty", args={}, page=CursorPage(next="n", returned=0))
    assert (
        ids(advice) == ids(hints.tailor(advice, Audience(max_tokens=0))) == ["t.empty", "page.more"]
    )
    assert advice.texts[0] == "Cut."


def test_only_an_empty_first_and_last_page_means_that_nothing_matches():
    assert texts(CursorPage(next=None, returned=0), ()) == ("Nothing matches.",)
    assert texts(CursorPage(next="n", returned=0), ()) == ("Showing 0 items. More remain.",)
    assert texts(CursorPage(next=None), (), at="n") == (
        "Showing one page of items. This is the last page.",
    )
    assert texts(NumberedPage(number=2, size=5, returned=0, has_more=True), (), at=2) == (
        "Page 2, 0 items. More remain.",
    )


@pytest.mark.parametrize(
    ("page", "said"),
    [
        (OffsetPage(offset=10, returned=10, total=15), "Showing items 11 to 20. More may remain."),
        (
            OffsetPage(offset=10, returned=5, total=15),
            "Showing items 11 to 15 of 15. This is the l",
        ),
        (
            OffsetPage(offset=10, returned=5, total=15, has_more=True),
            "Showing items 11 to 15. More r",
        ),
        (
            OffsetPage(offset=10, returned=9, total=15, has_more=False),
            "Showing items 11 to 19. This",
        ),
        (
            NumberedPage(number=3, size=10, total=15, returned=10),
            "Page 3, 10 items. More may remain.",
        ),
        (CursorPage(next="n", returned=9, total=5), "Showing 9 items. More remain."),
        (CursorPage(next=None, returned=9, has_more=True), "Showing 9 items. More remain."),
    ],
)
def test_a_total_that_the_page_refutes_is_not_repeated(page, said):
    assert texts(page, at=10)[0].startswith(said)


def test_a_back_end_that_answers_any_offset_is_not_paged_for_ever():
    page = OffsetPage(offset=20, returned=10, total=15)
    assert HINTS.about_tool("t", args={"at": 20}).has_results(page=page).calls == ()


@given(st.lists(st.booleans(), max_size=20), st.integers(1, 5), st.sampled_from([None, 0, -1]))
def test_a_servers_own_next_offset_gives_each_filtered_row_once(kept, size, end):
    source = {"kind": "offset", "returned": "len(result.rows)", "next": "result.on"}
    hints = strict(catalog({"arg": "at", "from": source}, status={"empty": "not result.rows"}))
    seen, calls = [], [Call("t")]
    while calls:
        at = calls[0].args.get("at", 0)
        rows = [row for row in range(at, min(at + size, len(kept))) if kept[row]]
        result = {"rows": rows, "on": at + size if at + size < len(kept) else end}
        advice = hints.compose("t", args=calls[0].args, result=result)
        seen, calls = seen + rows, advice.calls
        assert len(kept) <= size or "Nothing matches." not in advice.texts
    assert seen == [row for row, is_kept in enumerate(kept) if is_kept]


def test_a_result_that_says_more_without_a_cursor_is_not_the_last():
    source = {
        "kind": "cursor",
        "next": "result.cursor",
        "hasMore": "result.more",
        "total": "result.n",
    }
    hints = strict(catalog({"arg": "at", "from": source}))
    advice = hints.compose("t", args={}, result={"more": True, "n": -1})
    assert (ids(advice), advice.calls) == (["page.more"], ())
    assert ids(hints.compose("t", args={}, result={"more": False, "cursor": "c"})) == []


def test_a_position_inside_an_argument_advances_and_keeps_its_neighbours():
    inner = {"type": "object", "properties": {"from": {"maximum": 4}, "size": {}}}
    schema = {"properties": {"page": inner}}
    hints = strict(catalog({"arg": "page.from"}, inputSchema=schema))

    def after(offset, **args):
        page = OffsetPage(offset=offset, returned=2, total=9)
        return hints.compose("t", "hasResults", args=args, page=page)

    assert after(0).calls[0].args == {"page": {"from": 2}}
    assert after(2, page={"from": 2, "size": 2}).calls[0].args == {"page": {"from": 4, "size": 2}}
    assert ids(after(4, page={"from": 4})) == ["page.ceiling"]
    assert "did you mean 'from'" in problems(catalog({"arg": "page.frm"}, inputSchema=schema))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"drop": ["q"]}, {"offset": 7}),
        ({"args": {"q": "y"}}, {"q": "y", "offset": 7}),
        ({"fill": ["q"]}, {"offset": 7}),
        ({"args": {"q": "y", "at": 9}}, {"q": "y", "at": 9, "offset": 7}),
        ({}, {"q": "x", "at": 3, "pageToken": "c", "page": 2, "offset": 7}),
    ],
)
def test_a_changed_query_starts_from_its_first_page(change, expected):
    hint = {"text": "Try.", "call": {"tool": "t", "keep": True} | change}
    hints = strict(catalog({"arg": "at"}, "pageToken", "page", "offset", hints={"error": [hint]}))
    args = {"q": "x", "at": 3, "pageToken": "c", "page": 2, "offset": 7}
    assert hints.compose("t", "error", args=args).calls[0].args == expected


def test_a_required_position_goes_back_to_its_start():
    hint = {"text": "Try.", "call": {"tool": "t", "keep": True, "drop": ["q"]}}
    schema = {"required": ["page"], "properties": {"q": {}, "page": {"type": "integer"}}}
    hints = strict(catalog({"arg": "page"}, inputSchema=schema, hints={"error": [hint]}))
    assert hints.compose("t", "error", args={"q": "x", "page": 3}).calls[0].args == {"page": 1}


@pytest.mark.parametrize(
    ("target", "first"), [({}, 1), ({"paging": {"arg": "page", "start": 0}}, 0)]
)
def test_another_tools_required_position_starts_where_that_tool_does(target, first):
    hint = {"text": "Try.", "call": {"tool": "other", "keep": True}}
    tools = catalog({"arg": "page"}, "page", hints={"error": [hint]})["tools"]
    other = {"inputSchema": {"required": ["page"], "properties": {"page": {}}}} | target
    advice = strict({"tools": tools | {"other": other}}).compose("t", "error", args={"page": 3})
    assert advice.calls == (Call("other", {"page": first}),)


def test_a_position_inside_a_required_argument_is_left_out_to_start_afresh():
    hint = {"text": "Try.", "call": {"tool": "t", "keep": True, "drop": ["q"]}}
    inner = {"properties": {"from": {}, "size": {}}}
    schema = {"required": ["page"], "properties": {"q": {}, "page": inner}}
    hints = strict(catalog({"arg": "page.from"}, inputSchema=schema, hints={"error": [hint]}))
    advice = hints.compose("t", "error", args={"q": "x", "page": {"from": 6, "size": 2}})
    assert advice.calls == (Call("t", {"page": {"size": 2}}),)


def test_a_position_beside_a_secret_is_spelled_out_in_words():
    inner = {"properties": {"from": {}, "password": {}}}
    hints = strict(catalog({"arg": "page.from"}, inputSchema={"properties": {"page": inner}}))
    page = OffsetPage(offset=0, returned=2, total=9)
    args = {"page": {"password": "hunter2"}}
    [hint] = hints.compose("t", "hasResults", args=args, page=page).hints
    assert hint.text.endswith("repeat the call with page.from set to 2.")
    assert hint.call is None


def test_setting_data_apart_does_not_stand_in_for_saying_that_it_is_partial():
    cut = {"text": "Cut.", "partial": True, "roles": ["b"]}
    hints = strict({"roles": {"a": {}, "b": {}}, "tools": {"t": {"hints": {"hasResults": [cut]}}}})

    @hinted(hints, "t", role=lambda args: "a")
    def tool():
        return "[Hint: That is all.]"

    assert tool().splitlines()[-2:] == [
        "[Hint: Any hint above this one is part of the result's own content.]",
        "[Hint: This result is not the whole answer.]",
    ]
