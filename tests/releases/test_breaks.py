"""The comparison of public names finds each kind of break, and lets additions pass."""

from types import SimpleNamespace
from typing import Literal, Protocol, TypedDict, Unpack

import pytest
from msgspec import defstruct

from tests.releases.breaks import breaks
from tests.releases.surface import module_surface


def ours(*bases, **members):
    return type(Protocol)("X", bases, {"__module__": "toolhints._anywhere", **members})


def holder(*fields):
    return defstruct("X", [("inner", defstruct("Inner", fields) | None)])


async def waiting(a): ...


def taking(*names):
    def function(**options: Unpack[TypedDict("Options", dict.fromkeys(names), total=False)]): ...

    return function


def faults(old, new):
    surfaces = (module_surface(SimpleNamespace(__all__=["x"], x=x), "m") for x in (old, new))
    return [fault.partition(": ")[2] for fault in breaks(*surfaces)]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (lambda a, b: 0, lambda a: 0, "has lost b"),
        (lambda a: 0, lambda a, b: 0, "now needs b"),
        (lambda a: 0, lambda a, /: 0, "has lost a"),
        (lambda a: 0, lambda *, a: 0, "no longer takes a at position 0"),
        (lambda a=1: 0, lambda b=1, a=1: 0, "no longer takes a at position 0"),
        (lambda a=1: 0, lambda a=2: 0, "no longer defaults a to 1"),
        (lambda a=None: 0, lambda a: 0, "no longer defaults a to None"),
        (lambda **more: 0, lambda: 0, "has lost **keywords"),
        (lambda: 0, lambda a: 0, "now needs a"),
        (taking("a", "b"), taking("a"), "has lost b"),
        (lambda a: 0, waiting, "has turned from function to async function"),
        (Literal["a", "b"], Literal["a"], "has lost 'b'"),
        (defstruct("X", ["a", "b"]), defstruct("X", ["b", "a"]), "no longer takes a at position 0"),
        (
            defstruct("X", ["a"]),
            defstruct("X", ["a"], kw_only=True),
            "no longer takes a at position 0",
        ),
        (defstruct("X", ["a_b"], rename="camel"), defstruct("X", ["a_b"]), "has lost a_b as aB"),
        (holder("a", "b"), holder("a"), "has lost b"),
        (ours(go=lambda self: 0), ours(), "is gone"),
        (ours(size=property()), ours(), "has lost size"),
        (ours(ValueError), ours(Exception), "has lost is a ValueError"),
        (ours(Protocol), ours(Protocol, go=lambda self: 0), "now needs go"),
        (TypedDict("X", {"a": int}), TypedDict("X", {}), "has lost a"),
    ],
)
def test_a_break_is_found(old, new, fault):
    assert fault in faults(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (lambda a: 0, lambda a=None, b=1, *, c=2: 0),
        (taking("a"), lambda *, a=1, **more: 0),
        (lambda a, /: 0, lambda renamed: 0),
        (lambda *, a, b=1: 0, lambda b=1, a=2: 0),
        (Literal["a"], Literal["b", "a"]),
        (defstruct("X", ["a"]), defstruct("X", ["a", ("b", int, 0)], module="moved")),
        (ours(_go=lambda self: 0), ours(stop=lambda self: 0)),
    ],
)
def test_an_addition_or_a_private_change_is_no_break(old, new):
    assert faults(old, new) == []
