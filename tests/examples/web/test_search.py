import pytest

from tests.examples.web.loopback import Answer
from tests.examples.web.sites import redirect


def test_results_are_cut_to_the_number_asked_for(tools):
    assert len(tools("searxng_search", query="knots")["data"]["results"]) == 5
    assert len(tools("searxng_search", query="knots", max_results=2)["data"]["results"]) == 2


def test_only_results_with_a_web_address_are_kept(tools, search, site):
    results = [{"title": "None"}, {"url": "magnet:?x"}, {"url": site.url, "content": "a\n" * 400}]
    search.override = lambda request: Answer({"results": results})
    [hit] = tools("searxng_search", query="a")["data"]["results"]
    assert hit == {"title": "", "url": site.url, "snippet": "a " * 149 + "a…"}


@pytest.mark.parametrize("query", ["", " \n", "x" * 1_001], ids=len)
def test_a_bad_query_is_refused_before_any_request(tools, search, query):
    assert tools("searxng_search", query=query)["error"]["code"] == "bad_input"
    assert search.requests == []


@pytest.mark.parametrize("body", ["<html>", "[]", '{"results": 3}', b'{"results": ["\xff"]}'])
def test_a_malformed_reply_is_a_clear_error(tools, search, body):
    search.override = lambda request: Answer(body)
    error = tools("searxng_search", query="tides")["error"]
    assert error["code"] == "malformed"
    assert error["message"].startswith("127.0.0.1 did not send the expected JSON")


def test_a_search_cannot_be_redirected_to_another_server(tools, search, site):
    search.override = lambda request: redirect(site.url)
    assert tools("searxng_search", query="!!g tides")["error"]["code"] == "malformed"
    assert site.requests == []


def test_the_former_name_leads_to_the_tool(tools):
    answer = tools.portal.call(tools.client.call_tool, "web_search", {"query": "tides"})
    text = "".join(block.text for block in answer.content)
    assert "web_search is now called searxng_search" in text
    assert '{"query":"tides"}' in text
