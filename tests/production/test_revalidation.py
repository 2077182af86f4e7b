"""Whose an ETag is, and what may be kept on disk."""

import json

import pytest

from tests.production.shop import EMBEDDED, build, said, saying


class Site:
    """Every file has the same ETag, and `/hints` redirects to `latest` if that is set."""

    def __init__(self, host):
        self.latest, self.headers, self.asked = None, {"ETag": '"same"'}, []
        self.server = host(self.answer)

    def answer(self, handler):
        self.asked.append((handler.path, etag := handler.headers["If-None-Match"]))
        if self.latest and handler.path == "/hints":
            handler.send(302, Location=self.latest)
        elif etag:
            handler.send(304, **self.headers)
        else:
            name = handler.path.partition("?")[0]
            handler.send(200, json.dumps(saying(name, name)).encode(), **self.headers)

    def start(self, cache):
        """What a new process says after one refresh."""
        hints = build()
        with hints.follow(self.server.url, cache=cache) as follower:
            follower.refresh()
        return said(hints)[0]

    def fail(self, status=404, **headers):
        self.server.script = [lambda handler: handler.send(status, **headers)]


@pytest.fixture
def site(host):
    return Site(host)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "kept"


@pytest.mark.parametrize(
    ("first", "second"), [("/v1", "/v2"), (None, "/v2"), ("/v1", None), ("/v?1", "/v?2")]
)
def test_an_etag_goes_only_to_the_resource_that_gave_it(site, follow, first, second):
    site.latest = first
    follower = follow(site.server.url)
    site.latest = second
    follower.refresh()
    follower.refresh()
    old, new = first or "/hints", second or "/hints"
    assert (follower.version, follower.error) == (new.partition("?")[0], None)
    # The address that gave the first ETag is asked about it once, even if it now redirects.
    assert [path for path, etag in site.asked if etag] == ([new] if first else [old, new])


def test_the_cache_knows_the_resource_but_not_its_credential(site, cache):
    site.latest = "/v1?signature=hunter2#part"
    assert site.start(cache) == "/v1"
    assert "hunter2" not in "".join(path.name + path.read_text() for path in cache.iterdir())
    site.asked.clear()
    assert site.start(cache) == "/v1"
    assert site.asked[:2] == [("/hints", None), ("/v1?signature=hunter2", '"same"')]
    site.latest = "/v2"
    assert site.start(cache) == "/v2"


def test_an_etag_of_unknown_origin_is_not_sent(site, cache):
    site.start(cache)
    [path] = cache.iterdir()
    entry = json.loads(path.read_text())
    del entry["resource"]
    path.write_text(json.dumps(entry))
    site.fail()
    assert site.start(cache) == "/hints"
    assert site.server.requests[-1]["If-None-Match"] is None


@pytest.mark.parametrize("etag", [None, "*"])
def test_a_304_that_was_not_asked_for_is_an_error(site, follow, etag):
    site.headers = {"ETag": etag}
    follower = follow(site.server.url)
    site.fail(304)
    follower.refresh()
    assert (follower.version, follower.error) == ("/hints", "HTTP 304 Not Modified")


@pytest.mark.parametrize(("etag", "downloads"), [(None, 0), ('W/"same"', 0), ('"other"', 1)])
def test_a_304_about_another_version_leads_to_a_download(site, follow, etag, downloads):
    follower = follow(site.server.url)
    site.headers = {"ETag": etag}
    follower.refresh()
    assert [sent for _, sent in site.asked] == [None, '"same"', *[None] * downloads]
    assert follower.error is None


@pytest.mark.parametrize(
    ("control", "stored"),
    [
        ("no-store", False),
        ('private="a", No-Store , max-age=0', False),
        ("no-cache, private", True),
        ('private="a, no-store, b", x-no-store', True),
    ],
)
def test_no_store_is_used_but_neither_written_nor_revalidated(site, cache, control, stored):
    site.headers["Cache_Control"] = control
    assert site.start(cache) == "/hints"
    assert site.start(cache) == "/hints"
    assert (cache.exists(), any(etag for _, etag in site.asked)) == (stored, stored)


@pytest.mark.parametrize("latest", [None, "/v2"], ids=["on a 304", "on a 200"])
def test_no_store_takes_the_older_copy_away(site, cache, latest):
    site.start(cache)
    site.latest, site.headers["Cache_Control"] = latest, "no-store"
    assert site.start(cache) == (latest or "/hints")
    assert list(cache.iterdir()) == []
    site.fail()
    assert site.start(cache) == EMBEDDED[0]


def test_the_copy_comes_back_when_no_store_is_lifted(site, follow, cache):
    site.headers["Cache_Control"] = "no-store"
    follower = follow(site.server.url, cache=cache)
    del site.headers["Cache_Control"]
    follower.refresh()
    site.fail(Cache_Control="no-store")  # That of an error page says nothing about the catalog.
    assert [site.start(cache), site.start(cache)] == ["/hints", "/hints"]
