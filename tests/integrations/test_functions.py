"""The decorator for plain functions."""

import functools
import inspect
import subprocess
import sys

import pytest

from tests.integrations import shop
from toolhints import OffsetPage, Result, load
from toolhints.integrations import hinted


@pytest.mark.parametrize("function", shop.TOOLS)
def test_the_signature_is_kept(function):
    wrapped = hinted(shop.hints)(function)
    assert inspect.signature(wrapped) == inspect.signature(function)
    assert inspect.iscoroutinefunction(wrapped) == inspect.iscoroutinefunction(function)
    assert (wrapped.__name__, wrapped.__doc__) == (function.__name__, function.__doc__)


def test_what_the_catalog_does_not_list_is_the_callers_own():
    class Shop:
        @hinted(shop.hints, "search")
        def find(self, database, text, *, offset=0, order=None):
            page = OffsetPage(offset=offset, returned=1, total=9)
            return shop.hints.about_tool("search").success([text], page=page)

    [call] = Shop().find(object(), "tea", offset=3, order=None).next
    assert call.args == {"text": "tea", "offset": 4}


def test_the_call_is_forgotten_afterwards():
    hinted(shop.hints)(shop.search)("tea")
    assert shop.search("tea").next == []


def test_a_failure_has_the_type_that_the_function_promises():
    def as_text(shelf) -> str:
        raise TimeoutError

    def as_result(shelf) -> Result[str]:
        raise TimeoutError

    decorate = hinted(shop.hints, "stock")
    assert decorate(as_text)("a") == decorate(as_result)("a").to_json()


def test_invalid_arguments_never_reach_the_function():
    calls = []
    failure = hinted(shop.hints, "search")(lambda text, offset=0: calls.append(text))("a", -1)
    assert failure["error"]["code"] == "invalid_arguments"
    assert calls == []


def test_a_value_that_cannot_hold_hints_is_delivered(caplog):
    value = object()
    assert hinted(shop.hints, "stock")(lambda shelf: value)("a") is value
    assert "advice cannot be attached" in caplog.text


def test_a_callback_that_fails_costs_only_the_hints(caplog):
    stock = hinted(load(shop.CATALOG), role=lambda arguments: arguments["user"])(shop.stock)
    assert stock("tea") == {"items": ["green", "black"]}
    assert "a callback failed" in caplog.text


def test_misuse_is_refused_where_it_is_written():
    with pytest.raises(TypeError, match=r"must be a toolhints\.Hints, not a function"):
        hinted(shop.stock)
    with pytest.raises(TypeError, match="rol"):
        hinted(shop.hints, rol="clerk")
    with pytest.raises(TypeError, match="generator"):
        hinted(shop.hints)(lambda: (yield))
    with pytest.raises(TypeError, match="a partial has no name"):
        hinted(shop.hints)(functools.partial(shop.stock))


WITHOUT_FRAMEWORKS = """
import importlib, sys
sys.modules.update(dict.fromkeys(["mcp", "fastmcp", "langchain", "pydantic", "agents"]))
import toolhints.integrations
for name in sys.argv[1:]:
    try:
        importlib.import_module("toolhints.integrations." + name.replace("-", "_"))
    except ImportError as error:
        print(error)
"""


def test_a_missing_framework_names_its_extra():
    extras = ["mcp", "fastmcp", "langchain", "pydantic-ai", "openai-agents"]
    printed = subprocess.check_output(
        [sys.executable, "-c", WITHOUT_FRAMEWORKS, *extras], text=True
    )
    assert [line.split("`")[1] for line in printed.splitlines()] == extras
