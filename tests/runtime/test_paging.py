import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.catalogs import ids, strict
from toolhints import (
    Call,
    CursorPage,
    NumberedPage,
    OffsetPage,
    UsageError,
    attach,
    page_items,
    page_number,
    page_text,
)


def catalog(wording=None, **paging):
    tool = {"paging": {"arg": "at", **paging}, "hints": {"empty": ["Broaden the query."]}}
    return strict({"context": {"n": {}}, "tools": {"t": tool}, "wording": wording or {}})


def follow(tool):
    """The data of each page that blindly following the suggested calls gives."""
    pages, args = [], {"owner": "a", "limit": 20}
    for _ in range(500):
        result = tool(args)
        pages.append(result.data)
        if not result.next:
            return pages
        [call] = result.next
        assert call.args.items() >= {"owner": "a", "limit": 20}.items()
        args = call.args
    pytest.fail("following did not end")


@settings(max_examples=300)
@given(
    st.integers(0, 40),
    st.integers(1, 12),
    st.integers(0, 1),
    st.booleans(),
    st.sampled_from(["offset", "number", "cursor"]),
)
def test_following_yields_every_item_once(count, size, start, total_known, kind):
    items, hints = list(range(count)), catalog(start=start)

    def tool(args):
        if kind == "cursor":
            at = int(args.get("at", 0))
            part, page = (
                items[at : at + size],
                CursorPage(next=str(at + size) if at + size < count else None),
            )
        elif kind == "offset":
            part, page = page_items(items, limit=size, offset=args.get("at"), start=start)
            if not total_known:
                page = OffsetPage(
                    offset=page.offset, returned=len(part), has_more=len(part) == size
                )
        else:
            part, page = page_number(items, size=size, number=args.get("at"), start=start)
            if not total_known:
                page = NumberedPage(number=page.number, size=size, has_more=len(part) == size)
        return hints.about_tool("t", args=args).success(part, page=page)

    assert [item for page in follow(tool) for item in page] == items


@settings(max_examples=300)
@given(
    st.text("aé€🙂\n\r\u2028", max_size=60) | st.text(max_size=30) | st.just("€" * 100),
    st.sampled_from(["chars", "lines", "bytes"]),
    st.none() | st.integers(1, 9),
    st.none() | st.integers(7, 30),
    st.integers(0, 1),
)
def test_following_yields_the_text_once(text, unit, limit, cap, start):
    hints = catalog(start=start)

    def tool(args):
        part, page = page_text(
            text, unit=unit, offset=args.get("at"), limit=limit, cap=cap, reserve=0, start=start
        )
        assert cap is None or len(part.encode()) <= cap
        return hints.about_tool("t", args=args).success(part, page=page)

    assert "".join(follow(tool)) == text


@pytest.mark.parametrize("unit", ["chars", "lines", "bytes"])
@pytest.mark.parametrize("size", [20_000, 23_000])
def test_the_cap_leaves_room_for_the_hints(unit, size):
    part, page = page_text("x" * size, unit=unit, cap=20_000)
    sent = attach(part, catalog().compose("t", "hasResults", args={}, page=page))
    assert len(sent.encode()) <= 20_000
    assert f"1 to {1 if unit == 'lines' else len(part)} of" in sent


@pytest.mark.parametrize(
    ("page", "outcomes"),
    [
        (OffsetPage(offset=0, returned=5, total=5), []),
        (OffsetPage(offset=3, returned=2, total=5), ["last"]),
        (OffsetPage(offset=0, returned=0, total=5), ["stalled"]),
        (OffsetPage(offset=990, returned=20, total=5000), ["ceiling"]),
        (NumberedPage(number=1, size=0, total=5), ["stalled"]),
        (NumberedPage(number=1, size=10, total=4000), ["many", "more"]),
        (CursorPage(next="same"), ["stalled"]),
        (CursorPage(next=""), ["last"]),
    ],
)
def test_outcome(page, outcomes):
    advice = catalog(max=1000).compose("t", "hasResults", args={"at": "same"}, page=page)
    assert ids(advice) == [f"page.{outcome}" for outcome in outcomes]
    assert len(advice.calls) == ("more" in outcomes)


def test_past_the_end_is_not_an_empty_query():
    part, page = page_text("1\n2\n3\n4\n5\n", unit="lines", offset=100, start=1)
    result = (
        catalog(start=1, unit="lines")
        .about_tool("t", args={"at": 100})
        .success(part, page=page, extra=["More."])
    )
    assert result.to_dict() == {
        "status": "empty",
        "data": "",
        "hints": ["at 100 is past the end. There are 5 lines; at runs from 1 to 5."],
    }


def test_nothing_at_all_is_an_empty_query():
    advice = catalog().compose("t", "empty", page=OffsetPage(offset=0, returned=0, total=0))
    assert advice.texts == ("Broaden the query.",)


def test_position_with_a_second_count():
    hints = catalog(unit="files", count={"field": "n", "unit": "matches"})
    advice = hints.compose(
        "t", "hasResults", {"n": 40}, args={}, page=NumberedPage(number=1, size=3, total=13)
    )
    assert advice.texts == ("Page 1 of 5, 3 of 13 files (40 matches). More remain.",)


def test_without_the_current_call_no_filters_are_lost():
    advice = catalog().compose("t", "hasResults", page=OffsetPage(offset=0, returned=2, total=5))
    assert advice.calls == ()
    assert advice.texts[0].endswith("repeat the call with at set to 2.")


def test_the_wording_can_be_translated():
    hints = catalog(
        {
            "position.numbered": "Seite {page} von {pages}",
            "page.more": "{position}.",
            "page.many": "",
        }
    )
    advice = hints.compose(
        "t", "hasResults", args={}, page=NumberedPage(number=2, size=1, total=400)
    )
    assert advice.texts == ("Seite 2 von 400.",)


@pytest.mark.parametrize(
    ("source", "following"),
    [
        ({"kind": "offset", "returned": "len(result.items)", "total": "result.total"}, 2),
        ({"kind": "numbered", "size": "2", "hasMore": "result.after"}, 2),
        ({"kind": "cursor", "next": "result.after"}, "abc"),
    ],
)
def test_the_catalog_finds_the_page_of_a_foreign_result(source, following):
    advice = catalog(**{"from": source}).compose(
        "t", args={}, result={"items": [1, 2], "total": 9, "after": "abc"}
    )
    assert advice.calls[0].args == {"at": following}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"offset": -1}, "offset must be 0"),
        ({"limit": -1}, "page size"),
        ({"cap": 500}, "no room"),
        ({"unit": "words"}, "unit must"),
    ],
)
def test_a_senseless_cut_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        page_text("text", **options)


def test_a_cursor_on_the_last_page_leads_nowhere():
    hints = catalog(**{"from": {"kind": "cursor", "next": "result.end", "hasMore": "result.more"}})
    assert ids(hints.compose("t", args={"at": "a"}, result={"end": "b", "more": False})) == [
        "page.last"
    ]


@pytest.mark.parametrize("total", [50, 50.0, "50"])
def test_a_number_counts_however_it_is_spelled(total):
    hints = catalog(**{"from": {"kind": "offset", "returned": "result.n", "total": "result.total"}})
    assert hints.compose("t", args={"at": 20.0}, result={"n": 1, "total": total}).calls[0].args == {
        "at": 21
    }
    assert hints.compose("t", args={"at": 20}, result={"n": 1}).hints == ()
    assert hints.compose(
        "t", "hasResults", args={}, page=OffsetPage(offset=20.0, returned=1, total=50)
    ).calls


def test_no_end_is_claimed_that_is_not_known():
    capped = OffsetPage(offset=990, returned=10, total=1000, has_more=True)
    assert ids(catalog().compose("t", "hasResults", args={}, page=capped)) == ["page.more"]
    with pytest.raises(UsageError, match="needs a total or has_more"):
        catalog().compose("t", "hasResults", page=OffsetPage(offset=20, returned=20))


@pytest.mark.parametrize("bound", [{"maximum": 1000}, {"exclusiveMaximum": 1001}])
def test_the_schema_sets_the_ceiling(bound):
    schema = {"properties": {"at": {"anyOf": [{"type": "integer", **bound}, {"type": "null"}]}}}
    hints = strict({"tools": {"t": {"inputSchema": schema, "paging": {"arg": "at"}}}})
    advice = hints.compose(
        "t", "hasResults", args={}, page=OffsetPage(offset=1000, returned=20, total=5000)
    )
    assert "cannot go above 1000." in advice.texts[0]


@pytest.mark.parametrize("unit", ["chars", "lines", "bytes"])
def test_the_cap_holds_for_text_that_json_must_escape(unit):
    part, page = page_text('"\t\0"\n' * 9_000, unit=unit, cap=20_000)
    assert (
        18_000
        < len(catalog().about_tool("t", args={}).success(part, page=page).to_json())
        <= 20_000
    )


def test_the_last_permitted_page_is_offered():
    def after(number):
        page = NumberedPage(number=number, size=10, total=100)
        return catalog(max=5).compose("t", "hasResults", args={"at": number}, page=page)

    assert after(4).calls == (Call("t", {"at": 5}),)
    assert (ids(after(5)), after(5).calls) == (["page.ceiling"], ())


@pytest.mark.parametrize(
    "first_page",
    [
        lambda total: OffsetPage(offset=0, returned=10, total=total),
        lambda total: NumberedPage(number=1, size=10, total=total),
        lambda total: CursorPage(next="n", returned=10, total=total),
    ],
    ids=["offset", "numbered", "cursor"],
)
def test_many_pages_are_more_than_the_catalog_says(first_page):
    def advice(total):
        return catalog(many=3).compose("t", "hasResults", args={}, page=first_page(total))

    assert ids(advice(40)) == ["page.more"]
    assert advice(41).texts[0] == "About 4 more pages follow."


@pytest.mark.parametrize(
    "page",
    [
        NumberedPage(number=1, size=10, has_more=True),
        CursorPage(next="n", total=500),
        CursorPage(next="n", returned=0, total=500),
    ],
)
def test_pages_that_cannot_be_counted_are_not_many(page):
    assert ids(catalog(many=0).compose("t", "hasResults", args={}, page=page)) == ["page.more"]


@pytest.mark.parametrize(
    ("number", "total", "said"),
    [
        (1, 10, ()),
        (2, 20, ("Page 2 of 2, 10 of 20 items. This is the last page.",)),
        (3, 20, ("at 3 is past the end. There are 20 items; at runs from 1 to 2.",)),
    ],
)
def test_numbered_pages_end_exactly(number, total, said):
    page = NumberedPage(number=number, size=10, total=total)
    assert catalog().compose("t", "hasResults", args={"at": number}, page=page).texts == said


def test_a_next_offset_means_more_unless_a_total_or_a_flag_denies_it():
    def calls(**known):
        page = OffsetPage(offset=0, returned=2, next=5, **known)
        return catalog().compose("t", "hasResults", args={}, page=page).calls

    assert calls() == (Call("t", {"at": 5}),)
    assert calls(total=5) == calls(has_more=False) == ()


@pytest.mark.parametrize(
    ("result", "outcome"),
    [
        ({"size": 2}, ["page.last"]),
        ({"size": 2, "total": 9}, ["page.more"]),
        ({"size": 2, "total": 9, "more": False}, ["page.last"]),
        ({"total": 9, "more": True}, []),
    ],
)
def test_a_foreign_result_may_leave_out_parts_of_its_page(result, outcome):
    source = {"size": "result.size", "total": "result.total", "hasMore": "result.more"}
    hints = catalog(**{"from": {"kind": "numbered", **source}})
    assert ids(hints.compose("t", args={"at": 2}, result=result)) == outcome
