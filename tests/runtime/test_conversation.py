from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.catalogs import ids, strict
from toolhints import Audience, Conversation, OffsetPage

PAGE = OffsetPage(offset=0, returned=3, total=9)


@pytest.fixture
def conversation():
    return Conversation()


@pytest.fixture
def call(hints, conversation):
    def call(tool, status, args, context=None, **options):
        advice = hints.compose(tool, status, context, args=args, **options)
        return hints.tailor(advice, conversation=conversation)

    return call


def test_general_advice_comes_once_and_paging_always(call):
    told = [ids(call("search", "hasResults", {"pattern": "x"}, page=PAGE)) for _ in range(40)]
    assert told == [["search.hasResults", "page.more"]] + [["page.more"]] * 39


def test_recovery_is_never_suppressed(call):
    for _ in range(2):
        assert "search.widen" in ids(call("search", "empty", {"pattern": "x", "glob": "y"}))
        assert "base.error" in ids(call("read", "error", {"path": "x"}))


def test_advice_returns_after_enough_calls_or_a_reset(hints):
    conversation, advice = Conversation(repeat_after=3), hints.compose("read", "empty")
    assert [len(hints.tailor(advice, conversation=conversation).hints) for _ in range(5)] == [
        1,
        0,
        0,
        1,
        0,
    ]
    conversation.reset()
    assert hints.tailor(advice, conversation=conversation) == advice


def test_a_hint_that_was_not_shown_is_not_remembered(hints, conversation):
    advice = hints.compose("read", "empty")
    hints.tailor(advice, Audience(max_tokens=0), conversation=conversation)
    assert hints.tailor(advice, conversation=conversation) == advice


def test_the_third_empty_call_is_told_and_offered_another(call):
    args = {"pattern": "x", "glob": "y"}
    first, second, third = (call("search", "empty", args) for _ in range(3))
    assert "base.stillEmpty" not in ids(first) + ids(second)
    assert (
        third.texts[0]
        == "This exact call has come back empty 3 times. Try this search call instead."
    )
    assert third.hints[0].call.args == {"pattern": "x"}


def test_only_the_same_call_counts_and_success_starts_afresh(call):
    statuses = ["error", "error", "hasResults", "error", "error"]
    assert not any(
        "base.failing" in ids(call("read", status, {"path": "a"})) for status in statuses
    )
    assert "base.failing" not in ids(call("read", "error", {"path": "b"}))
    assert call("read", "error", {"path": "a"}).texts[0] == "This exact call has failed 3 times."


def test_followed_calls_are_counted_once(call, conversation):
    call("search", "empty", {"pattern": "x", "glob": "y"})
    call("search", "empty", {"pattern": "x", "glob": "y"})
    assert conversation.followed == {}
    call("search", "hasResults", {"pattern": "x"}, {"matchCount": 1, "topPath": "a"})
    call("read", "hasResults", {"path": "other", "limit": 200})
    call("read", "hasResults", {"limit": 200, "path": "a"})
    call("read", "hasResults", {"limit": 200, "path": "a"})
    assert conversation.followed == {"search.widen": 1, "search.readTop": 1}


def test_observers_hear_of_each_hint(hints, call):
    events = []
    hints.observe(lambda event: 1 / 0)
    stop = hints.observe(events.append)
    call("search", "hasResults", {"pattern": "x"}, page=PAGE)
    call("search", "hasResults", {"pattern": "x", "offset": 3})
    stop()
    call("read", "empty", {})
    assert [(event.kind, event.id, event.succeeded) for event in events] == [
        ("shown", "search.hasResults", None),
        ("shown", "page.more", None),
        ("followed", "page.more", True),
        ("suppressed", "search.hasResults", None),
    ]


def test_the_state_is_bounded_and_holds_no_values(call, conversation):
    for n in range(600):
        call(
            "search",
            "hasResults",
            {"pattern": f"needle{n}"},
            {"matchCount": 1, "topPath": f"needle{n}"},
        )
        call("search", "empty", {"pattern": f"needle{n}", "glob": "needle"})
    state = conversation.to_json()
    assert len(state) < 20_000
    assert "needle" not in state
    assert Conversation.from_json(state).to_json() == state


def test_stored_state_of_version_1_still_suppresses(hints):
    state = '{"version":1,"repeat_after":100,"calls":1,"told":{"b9f9ceeb6dd43479":1}}'
    assert (
        hints.tailor(
            hints.compose("read", "empty"), conversation=Conversation.from_json(state)
        ).hints
        == ()
    )


@pytest.mark.parametrize(
    ("state", "cause"), [("{", "not a conversation"), ('{"version": 2}', "newer toolhints")]
)
def test_other_state_is_refused(state, cause):
    with pytest.raises(ValueError, match=cause):
        Conversation.from_json(state)


def test_concurrent_calls_give_advice_once(hints):
    conversation, advice = Conversation(repeat_after=10_000), hints.compose("read", "empty")
    with ThreadPoolExecutor(8) as pool:
        told = pool.map(
            lambda _: len(hints.tailor(advice, conversation=conversation).hints), range(2000)
        )
    assert (sum(told), conversation.calls) == (1, 2000)


def test_only_general_advice_is_held_back():
    levels = [{"text": level, "level": level} for level in ("essential", "normal", "detail")]
    hints, conversation = strict({"tools": {"t": {"hints": {"empty": levels}}}}), Conversation()
    told = [hints.tailor(hints.compose("t", "empty"), conversation=conversation) for _ in range(2)]
    assert told[1].texts == told[0].texts[:2] == ("essential", "normal")


@pytest.mark.parametrize(
    ("answers", "between", "counts"),
    [
        ("aaaaaa", 0, [5, 6]),
        ("aaaaa", 3, [5]),
        ("aaaaa", 4, []),
        ("aaaabaaaa", 0, []),
    ],
)
def test_equal_answers_are_counted_while_the_call_keeps_coming_round(answers, between, counts):
    hints, conversation, said = strict({"tools": {"t": {}}}), Conversation(), []
    for number, answer in enumerate(answers):
        for args in ({}, *({"other": (number, n)} for n in range(between))):
            advice = hints.compose("t", args=args, result=answer)
            said += hints.tailor(advice, conversation=conversation).texts
        conversation = Conversation.from_json(conversation.to_json())
    assert said == [f"This exact call has given the same answer {n} times." for n in counts]


def test_a_call_with_other_values_follows_nothing(call, conversation):
    call("search", "hasResults", {"pattern": "x"}, {"matchCount": 1, "topPath": "a"})
    call("read", "hasResults", {"path": "other", "limit": 200})
    assert conversation.followed == {}


def test_a_suggested_repeat_is_followed_by_repeating(hints, call, conversation):
    busy = hints.about_tool("read", args={"path": "a"}).failure("Busy.", retry_after=1)
    hints.tailor(busy, conversation=conversation)
    call("read", "hasResults", {"path": "a"})
    assert list(conversation.followed.values()) == [1]


def test_only_a_call_within_a_conversation_is_tracked(hints, call):
    events = []
    hints.observe(events.append)
    hints.tailor(hints.compose("search", "hasResults", args={"pattern": "x"}, page=PAGE))
    call("search", "hasResults", {"pattern": "x"}, page=PAGE)
    assert [(event.suggests, event.tracked) for event in events] == [
        (None, False),
        ("search", False),
        (None, False),
        ("search", True),
    ]


def test_advice_may_be_repeated_at_every_call(hints):
    conversation, advice = Conversation(repeat_after=1), hints.compose("read", "empty")
    assert [hints.tailor(advice, conversation=conversation) for _ in range(2)] == [advice] * 2
    with pytest.raises(ValueError, match="1 or more"):
        Conversation(repeat_after=0)


def test_facts_do_not_crowd_general_advice_out_of_the_memory(call):
    assert call("read", "empty", {}).hints
    call("search", "hasResults", {"pattern": "x"}, extra=[f"Fact {n}." for n in range(300)])
    assert call("read", "empty", {}).hints == ()
