import json
import os

import pytest

from tests.support.catalogs import SEARCH
from tests.support.cli import invoke


def test_check_reports_drift_and_writes_nothing(tmp_path):
    out = tmp_path / "new" / "hints.py"
    assert (invoke("generate", SEARCH, "-o", out, "--check").exit_code, out.exists()) == (1, False)
    invoke("generate", SEARCH, "-o", out)
    out.write_bytes(out.read_bytes().replace(b"\n", b"\r\n"))
    assert invoke("generate", SEARCH, "-o", out, "--check").exit_code == 0
    out.write_text("old")
    done = invoke("generate", SEARCH, "-o", out, "--check")
    assert (done.exit_code, out.read_text()) == (1, "old")
    assert "out of date" in done.stderr


def test_a_failed_run_leaves_the_old_file(tmp_path, monkeypatch):
    out, bad = tmp_path / "hints.py", tmp_path / "bad.json"
    out.write_text("old")
    bad.write_text('{"tols": 1}')
    assert invoke("generate", bad, "-o", out).exit_code == 2

    def full_disk(*args):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full_disk)
    assert "No space left" in invoke("generate", SEARCH, "-o", out).stderr
    assert (out.read_text(), sorted(tmp_path.iterdir())) == ("old", [bad, out])


def test_a_link_and_its_permissions_survive(tmp_path):
    real, link = tmp_path / "real.py", tmp_path / "link.py"
    real.touch(0o640)
    link.symlink_to(real)
    invoke("generate", SEARCH, "-o", link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert "class SearchCall" in real.read_text()


def test_explain_says_why():
    done = invoke("explain", SEARCH, "search", "hasResults", "--context", '{"matchCount": 2}')
    assert done.output == (
        "Hints for search, hasResults:\n"
        "  search.hasResults (detail): Paths are relative to the workspace.\n\n"
        "Rules:\n"
        "  fired      readTop: `matchCount > 0` is true (matchCount = 2)\n"
        "             a hint was dropped: its text needs topPath\n"
    )


def test_explain_shows_what_a_reader_loses():
    context = '{"matchCount": 2, "topPath": "a"}'
    options = ["--context", context, "--tools", "search", "--verbosity", "normal", "--json"]
    report = json.loads(invoke("explain", SEARCH, "search", "hasResults", *options).output)
    assert (report["hints"], report["rules"][0]["fired"]) == ([], True)
    assert [(entry["hint"]["id"], entry["reason"]) for entry in report["dropped"]] == [
        ("search.readTop", "the reader may not use read"),
        ("search.hasResults", "its level is detail and the verbosity is normal"),
    ]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["generate", SEARCH, "-o", SEARCH], "the catalog itself"),
        (["generate", SEARCH, "-o", SEARCH.parent], "not a regular file"),
        (["explain", "octocod", "t", "empty"], "did you mean 'octocode'?"),
        (["explain", SEARCH.parent, "t", "empty"], "cannot read the file"),
        (["explain", SEARCH, "serch", "empty"], "did you mean 'search'?"),
        (["explain", SEARCH, "search", "emty"], "did you mean 'empty'?"),
        (["explain", SEARCH, "search", "empty", "--context", "[1]"], "takes a JSON object"),
        (
            ["explain", SEARCH, "search", "empty", "--context", '{"matchCount": "x"}'],
            "of type integer",
        ),
        (["explain", SEARCH, "search", "empty", "--role", "boss"], "unknown role"),
        (["explain", SEARCH, "search", "empty", "--tools", "reed"], "did you mean 'read'?"),
    ],
)
def test_unusable_input_exits_2_with_the_cause(args, message):
    done = invoke(*args)
    assert done.exit_code == 2
    assert message in done.stderr
