"""Following a file: starting, stopping, threads and forks."""

import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.production.shop import EMBEDDED, eventually, said, saying
from tests.support.cli import run
from tests.support.paths import ROOT


def publish(path, document):
    path.with_suffix(".new").write_text(json.dumps(document))
    path.with_suffix(".new").replace(path)
    return path


def test_edits_arrive_and_a_broken_one_changes_nothing(hints, follow, tmp_path, caplog):
    path = tmp_path / "hints.json"
    follower = follow(path, every=0.01)
    assert (follower.version, said(hints)) == (None, EMBEDDED)
    assert "No such file" in follower.error

    publish(path, saying("One.", 1))
    eventually(lambda: follower.version == "1" and not follower.error)
    publish(path, {"tols": {}})
    assert "did you mean 'tools'" in eventually(lambda: follower.error)
    follower.refresh()
    assert (follower.version, said(hints)[0]) == ("1", "One.")
    assert caplog.text.count("did you mean") == 1

    publish(path, saying("One.", 1))
    eventually(lambda: not follower.error)
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(hints, follow, tmp_path, encoding):
    text = "tools:\r\n  search:\r\n    hints:\r\n      hasResults: [Größer.]\r\n"
    (tmp_path / "hints.yml").write_bytes(text.encode(encoding))
    follow(str(tmp_path / "hints.yml"))
    assert said(hints)[0] == "Größer."


def test_stopping_keeps_the_catalog_and_ends_the_thread(hints, follow, tmp_path):
    threads = set(threading.enumerate())
    follower = follow(publish(tmp_path / "hints.json", saying("One.")), every=0.01)
    follower.stop()
    publish(tmp_path / "hints.json", saying("Two."))
    follower.refresh()
    follower.stop()
    assert said(hints)[0] == "One."
    assert set(threading.enumerate()) <= threads


def test_a_second_follow_replaces_the_first(hints, follow, tmp_path):
    first = follow(publish(tmp_path / "a.json", saying("A.")))
    follow(publish(tmp_path / "b.json", {"mute": [{"id": "search.readTop"}]}))
    publish(tmp_path / "a.json", saying("A again."))
    first.refresh()
    assert said(hints) == ("Paths are relative.",)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("hints.txt", {}, "cannot tell the format"),
        ("hints.json", {"every": 0}, "every must be"),
        ("hints.json", {"every": float("nan")}, "every must be"),
        ("hints.json", {"timeout": -1}, "timeout must be"),
        ("hints.json", {"headers": {"A": "b"}}, "this is a path"),
    ],
)
def test_a_wrong_setting_is_refused_at_once(hints, source, options, message):
    with pytest.raises(ValueError, match=message):
        hints.follow(source, **options)


def test_eight_threads_never_see_a_mixed_catalog(hints, follow, tmp_path):
    def edition(n):
        keys = {"hasResults": [f"{n} static"], "dynamic": {"readTop": [f"{n} ruled"]}}
        return {"baseHints": {"hasResults": [f"{n} base"]}, "tools": {"search": {"hints": keys}}}

    follower = follow(publish(tmp_path / "hints.json", edition(0)))
    done = threading.Event()

    def read():
        seen = set()
        while not done.wait(0.005):
            seen.update(said(hints) for _ in range(3))
        return seen

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    with ThreadPoolExecutor(8) as pool:
        readers = [pool.submit(read) for _ in range(8)]
        try:
            for n in range(1, 1001):
                publish(tmp_path / "hints.json", edition(n))
                follower.refresh()
                assert said(hints)[0] == f"{n} base"
        finally:
            done.set()
            sys.setswitchinterval(interval)
    seen = set().union(*(reader.result() for reader in readers))
    assert len(seen) > 10
    assert seen <= {(f"{n} base", f"{n} static", f"{n} ruled") for n in range(1001)}


FORKING = """
import faulthandler, os, signal, sys
from tests.production.shop import build, eventually, said

hints = build()
follower = hints.follow(sys.argv[1], every=0.01)
children = []
for _ in range(3):  # The first forks meet a refresh that is still importing its modules.
    if not (pid := os.fork()):
        break
    children.append(pid)
faulthandler.register(signal.SIGALRM, chain=True)  # A deadlock fails, and shows where.
signal.alarm(120)
seen = eventually(lambda: follower.version)
eventually(lambda: follower.version != seen)
assert said(hints)[0].startswith("Edition")
assert [os.waitpid(child, 0)[1] for child in children if pid] in ([], [0, 0, 0])
os.write(1, b"followed\\n")
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this platform cannot fork")
@pytest.mark.skipif(sys.version_info < (3, 11), reason="it needs the `remote` extra")
def test_following_survives_a_fork(host):
    server = host(lambda h: h.send_catalog(saying(f"Edition {len(h.server.requests)}.")))
    printed = run(sys.executable, "-W", "ignore", "-c", FORKING, server.url, cwd=ROOT)
    assert printed == "followed\n" * 4


WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys(["httpx2", "tenacity", "yaml", "redis", "opentelemetry"]))
from tests.production.shop import build, said

hints = build()
hints.follow(sys.argv[1]).refresh()
print(said(hints)[0])
for attempt in (
    lambda: hints.follow(sys.argv[2]),
    lambda: __import__("toolhints.integrations.redis"),
    lambda: __import__("toolhints.telemetry.otel"),
):
    try:
        attempt()
    except ImportError as error:
        print(str(error).split("`")[1])
"""


def test_a_file_needs_no_extra_and_the_rest_names_its_own(host, tmp_path):
    path = publish(tmp_path / "hints.json", saying("Local."))
    printed = run(sys.executable, "-c", WITHOUT_EXTRAS, path, host().url, cwd=ROOT)
    assert printed.split() == ["Local.", "remote", "redis", "otel"]
