"""Conversations between calls."""

import asyncio
import gc

import pytest

from tests.integrations import shop
from toolhints import Conversation
from toolhints.integrations import MemoryStore, hinted

NIGHTLY = "Stock is counted nightly."


def test_the_conversation_unused_for_longest_is_forgotten():
    store = MemoryStore(capacity=2)
    first = {key: store.update(key, lambda conversation: conversation) for key in "abac"}
    assert len(store) == 2
    assert store.update("a", lambda conversation: conversation) is first["a"]
    assert store.update("b", lambda conversation: conversation) is not first["b"]


def test_nothing_else_holds_on_to_a_conversation():
    def alive():
        gc.collect()
        return sum(type(thing) is Conversation for thing in gc.get_objects())

    keys, before = iter(range(500)), alive()
    stock = hinted(shop.hints, conversation=lambda _: next(keys), store=MemoryStore(10))(shop.stock)
    for _ in range(500):
        stock("tea")
    assert alive() - before == 10


def test_a_long_key_is_stored_short_and_stays_distinct():
    keys = []

    class Store:
        def update(self, key, change):
            keys.append(key)
            return change(None)

    for end in "ab":
        key = "\ud800" * 10_000 + end
        hinted(shop.hints, conversation=lambda _, key=key: key, store=Store())(shop.stock)("tea")
    assert len(set(keys)) == 2
    assert max(map(len, keys)) <= 128


@pytest.mark.parametrize("loads", [False, True], ids=["on loading", "on saving"])
def test_a_store_that_fails_costs_no_hint_and_counts_none_twice(loads, caplog):
    class Store:
        def update(self, key, change):
            if loads:
                change(Conversation())
            raise ConnectionError("down")

        async def aupdate(self, key, change):
            return self.update(key, change)

    async def stock(shelf):
        return shop.stock(shelf)

    hints, events = shop.hints.copy(), []
    hints.observe(events.append)
    decorate = hinted(hints, conversation=lambda _: "k", store=Store())
    assert NIGHTLY in decorate(shop.stock)("text")
    assert NIGHTLY in asyncio.run(decorate(stock)("text"))
    assert [event.id for event in events] == ["stock.hasResults"] * 2
    assert caplog.text.count("the conversation store failed") == 2


@pytest.mark.parametrize("setting", ["capacity", "repeat_after"])
def test_a_store_without_room_is_refused(setting):
    with pytest.raises(ValueError, match=f"{setting} must be 1 or more"):
        MemoryStore(**{setting: 0})
