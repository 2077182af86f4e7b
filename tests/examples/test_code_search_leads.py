"""What the code search server says by default, and where following it blindly leads."""

import ast
import json
import re
import shutil
from pathlib import Path

import httpx
import pytest

from examples.code_search.server import create_server
from examples.code_search.tools import Tools
from examples.code_search.workspace import Workspace
from tests.examples.test_code_search import project
from tests.examples.test_code_search_hints import ENGINES, FIND, READ, SEARCH, VIEW, converse
from toolhints import Audience, Call
from toolhints.catalogs.octocode import hints

pytestmark = pytest.mark.parametrize("engine", ENGINES)


@pytest.fixture(scope="module")
def code_base(tmp_path_factory):
    """The installed httpx, beside a package with a namesake of one of its files."""
    root = tmp_path_factory.mktemp("site").resolve()
    shutil.copytree(Path(httpx.__file__).parent, root / "httpx")
    project(root, {"redis/client.py": "class Redis:\n", ".github/ci.yml": "runs-on: linux\n"})
    return root


def asking(root, engine):
    tools, audience = Tools(Workspace(root), engine), Audience(verbosity="normal")
    return lambda tool, args: hints.tailor(tools.answer(Call(tool, args)), audience).to_dict()


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


STARTS = [
    (READ, {"path": "httpx/client.py", "matchString": "class Client("}, "class Client("),
    (READ, {"path": "httpx/client.py", "matchString": "class Timeout:"}, "httpx/_config.py"),
    (READ, {"path": "httpx/transports/defualt.py"}, "httpx/_transports/default.py"),
    (READ, {"path": "src/httpx/_auth.py"}, "class BasicAuth"),
    (SEARCH, {"pattern": "def send_handling_auth"}, "def _send_handling_auth"),
    (READ, {"path": "httpx/_auth.py", "matchString": "def parse_chal("}, "def _parse_challenge("),
    (READ, {"path": "httpx/_transports.py"}, "httpx/_transports/wsgi.py"),
    (READ, {"path": "httpx/asgi.py"}, "class ASGITransport"),
    (READ, {"path": "httpx/_transports/rpc/grpc.py"}, "httpx/_transports/wsgi.py"),
    (READ, {"path": "httpx/_config.py", "matchString": "class limits"}, "def __repr__"),
    (READ, {"path": "httpx/_client.py", "matchString": "class Timeout:"}, "httpx/_config.py"),
    (READ, {"path": "httpx/_client.py", "fullContent": True}, "import"),
    (SEARCH, {"pattern": "maxRedirects"}, "max_redirects"),
    (SEARCH, {"pattern": "too_many_redirects"}, "class TooManyRedirects"),
    (SEARCH, {"pattern": r"class\s+asyncclient\b"}, "class AsyncClient"),
    (SEARCH, {"pattern": "def AsyncClient"}, "class AsyncClient"),
    (READ, {"path": "httpx/_utils.py", "matchString": "def same_origin"}, "def _same_origin("),
    (SEARCH, {"pattern": "Timeout(timeout)"}, "Timeout(timeout)"),
    (SEARCH, {"pattern": "def .*_headers", "fixedString": True}, "def _redirect_headers("),
    (SEARCH, {"pattern": "class Limits", "type": "js"}, "httpx/_config.py"),
    (SEARCH, {"pattern": "class limits", "path": "redis", "type": "js"}, "httpx/_config.py"),
    (SEARCH, {"pattern": "self", "include": ["*.rs"]}, "httpx/_client.py"),
    (SEARCH, {"pattern": "runs-on"}, "runs-on: linux"),
    (SEARCH, {"pattern": "py.typed"}, "httpx/py.typed"),
    (SEARCH, {"pattern": "Request", "filesOnly": True}, "class Request:"),
    (SEARCH, {"pattern": "WSGITransport", "path": "httpx/transports"}, "class WSGITransport"),
    (FIND, {"name": "client.py", "path": "httpx"}, "httpx/_client.py"),
    (FIND, {"name": "StatusCodes"}, "httpx/_status_codes.py"),
    (FIND, {"name": "wsgi.py", "maxDepth": 1}, "httpx/_transports/wsgi.py"),
    (FIND, {"name": "_transports/*.py"}, "httpx/_transports/wsgi.py"),
    (FIND, {"name": "_auth.py", "path": "redis"}, "httpx/_auth.py"),
    (VIEW, {"path": "htpx"}, "httpx/_client.py"),
    (VIEW, {"path": "httpx/_auth.py"}, "class BasicAuth"),
]


@pytest.mark.parametrize(("tool", "args", "goal"), STARTS, ids=str)
def test_the_first_suggestion_leads_to_what_was_meant(code_base, engine, tool, args, goal):
    ask, before = asking(code_base, engine), contents(code_base)
    result = ask(tool, args)
    for _ in range(2):
        suggested = result["next"][0]
        result = ask(suggested["tool"], suggested["args"])
        assert result["status"] == "hasResults"
        if goal in json.dumps(result["data"]):
            break
    else:
        pytest.fail(f"{suggested} did not lead to {goal}")
    assert contents(code_base) == before


def test_a_path_that_starts_with_the_name_of_the_root_is_mended(code_base, engine):
    result = asking(code_base / "httpx", engine)(READ, {"path": "httpx/_auth.py"})
    assert result["next"][0]["args"] == {"path": "_auth.py"}


@pytest.mark.parametrize(
    ("tool", "path"), [(READ, "zebra/okapi.rs"), (READ, "zebra/__init__.py"), (VIEW, "zebra")]
)
def test_a_path_of_which_nothing_exists_is_told_the_folders_that_do(code_base, engine, tool, path):
    result = asking(code_base, engine)(tool, {"path": path})
    assert result["hints"] == ["Hidden ones aside, the only top-level folders are httpx, redis."]
    assert "next" not in result


def test_a_first_page_names_what_is_declared_after_it(code_base, engine):
    ask, path = asking(code_base, engine), "httpx/_client.py"
    first = ask(READ, {"path": path})
    names = first["hints"][0].partition(": ")[2].partition(" and ")[0].split(", ")
    assert names[:2] == ["Client", "AsyncClient"]
    assert all(ask(READ, {"path": path, "matchString": f" {n}("})["data"]["content"] for n in names)
    assert "hints" not in ask(READ, first["next"][0]["args"])


def test_hints_add_at_most_15_percent_to_successful_searches(code_base, engine):
    trees = [ast.parse(file.read_bytes()) for file in sorted(code_base.glob("httpx/*.py"))]
    defined = [node for tree in trees for node in tree.body if hasattr(node, "name")]
    names = [node.name for node in defined][::3]
    words = sorted({word.lower() for word in re.findall("[A-Za-z][a-z]{3,}", " ".join(names))})
    forms = {
        "a word": [{"pattern": word} for word in words],
        "a name": [{"pattern": name} for name in names],
        "a declaration": [{"pattern": f"(def|class) {name}"} for name in names],
        "filesOnly": [{"pattern": name, "filesOnly": True} for name in names],
    }
    for form, searches in forms.items():
        results = converse(create_server(code_base, engine), [(SEARCH, args) for args in searches])
        results = [result for result in results if result["status"] == "hasResults"]
        bare = [{"status": result["status"], "data": result["data"]} for result in results]
        added = len(json.dumps(results)) / len(json.dumps(bare)) - 1
        print(f"{form}: {added:.1%} over {len(results)} searches")
        assert len(results) > 30
        assert added <= 0.15, form


FILES = {
    "app/fuel.go": "const MaxLoopFuel = 9\n// autodoc\n",
    "app/test_login.py": "import Widget\n",
    "app/http11.py": "",
    "app/routing.py": "",
    "app/fuzzy_completer.py": "",
    "app/native.so": b"\0",
    "app/__pycache__/fuel.pyc": b"\0",
    "lib/client.py": "",
    "lib/one.py": "def twice():\n",
    "lib/two.py": "def twice():\n",
    **{f"uses/{n}.py": "from widgets import Widget\ntwice()\n" for n in range(6)},
    "widgets.py": "import os\r\n\r\nclass Widget(\r\n    Base,\r\n):\r\n    é = 1\r\n\r\nx = 2\r\n",
}


@pytest.fixture
def ask(tmp_path, engine):
    project(tmp_path, FILES)
    return asking(tmp_path.resolve(), engine)


def test_an_empty_search_says_what_does_match(ask):
    assert ask(SEARCH, {"pattern": "max_loop_fuel", "path": "app"})["next"] == [
        {
            "tool": SEARCH,
            "args": {"pattern": "MaxLoopFuel", "path": "app"},
            "why": 'It occurs spelt "MaxLoopFuel". Matching lines: 1, first in app/fuel.go.',
        }
    ]


def test_a_text_that_no_file_has_is_told_as_such(ask):
    result = ask(READ, {"path": "widgets.py", "matchString": "absent"})
    assert "next" not in result
    assert result["hints"][0].startswith("No text file in the workspace")
    hints = ask(READ, {"path": "widgets.py", "matchString": "TODO"})["hints"]
    assert hints[0].startswith("No other file")


def test_only_the_filters_that_were_given_are_blamed(ask):
    (suggested,) = ask(FIND, {"name": "one.py", "maxDepth": 1})["next"]
    assert suggested["why"] == "Names that match without maxDepth: 1."


def test_a_name_that_is_not_declared_that_way_is_traced(ask, tmp_path):
    (suggested,) = ask(SEARCH, {"pattern": "def Widget"})["next"]
    assert suggested["args"] == {"path": "widgets.py", "matchString": "class Widget("}
    (tmp_path / "app" / "io.py").write_text("from gears import Cog\n")
    assert ask(SEARCH, {"pattern": "class Cog"})["hints"] == [
        'No declaration was found. app/io.py has "from gears import Cog".'
    ]


def test_the_one_other_file_with_a_text_is_read(ask):
    (suggested,) = ask(READ, {"path": "lib/one.py", "matchString": "autodoc"})["next"]
    assert suggested["args"] == {"path": "app/fuel.go", "matchString": "autodoc"}


def test_namesakes_are_named(ask):
    (suggested,) = ask(READ, {"path": "app/client.py"})["next"]
    assert suggested["why"] == "That name is only at lib/client.py."


def test_a_question_about_one_folder_is_not_led_out_of_it(ask):
    assert "next" not in ask(FIND, {"name": "*.go", "path": "lib"})
    assert "next" not in ask(SEARCH, {"pattern": r"import \w+", "path": "lib"})


def test_a_true_zero_is_told_as_one_and_suggests_nothing(ask):
    result = ask(SEARCH, {"pattern": "absent", "path": "app", "type": "py"})
    assert result["hints"][0].startswith("No text file in the workspace matches")
    assert "next" not in result


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        (SEARCH, {"pattern": "TODO"}),  # Not `autodoc`, and no true zero either.
        (SEARCH, {"pattern": "absent("}),
        (SEARCH, {"pattern": "Widget"}),
        (SEARCH, {"pattern": "twice", "filesOnly": True}),
        (READ, {"path": "widgets.py", "matchString": "class Widget"}),
        (FIND, {"name": "native*"}),
        (FIND, {"name": "*.g"}),
        (VIEW, {"path": "app"}),
        (VIEW, {"path": "app/native.so"}),
    ],
    ids=str,
)
def test_with_no_fact_to_add_nothing_is_suggested(ask, tool, args):
    result = ask(tool, args)
    assert "next" not in result
    assert result["status"] == "error" or "hints" not in result


def test_the_definition_is_not_an_import(ask):
    (suggested,) = ask(SEARCH, {"pattern": "Widget", "filesOnly": True})["next"]
    assert suggested["args"] == {"path": "widgets.py", "matchString": "class Widget("}
    assert (
        "class Widget(\n    Base,\n):\n    é = 1" in ask(READ, suggested["args"])["data"]["content"]
    )


@pytest.mark.parametrize(
    ("around", "name", "is_told"),
    [
        ("class Page:", "auto_escape", True),
        ("class Page:", "path", False),
        ("def choose(\n    a,\n):", "auto_escape", False),
    ],
)
def test_what_other_matches_cannot_mean_is_no_definition(tmp_path, engine, around, name, is_told):
    (tmp_path / "a.py").write_text(f"{around}\n    if a:\n\n        def {name}(): ...\n")
    for number in range(6):
        (tmp_path / f"use{number}.py").write_text(f"print(page.{name})\n")
    result = asking(tmp_path, engine)(SEARCH, {"pattern": name, "filesOnly": True})
    assert ("next" in result) == is_told


def test_a_long_definition_goes_on_where_its_excerpt_ends(code_base, engine):
    ask = asking(code_base, engine)
    first = ask(READ, {"path": "httpx/_client.py", "matchString": "class Client("})
    (suggested,) = first["next"]
    joined = first["data"]["content"] + ask(READ, suggested["args"])["data"]["content"]
    assert joined.partition("\n")[2] in (code_base / "httpx/_client.py").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("path", "tool", "args"),
    [
        ("app/client.py", FIND, {"name": "client.py"}),
        ("app/gone/away.py", VIEW, {"path": "app"}),
        ("_uses.py", VIEW, {"path": "uses"}),
        ("app/fuel.py", READ, {"path": "app/fuel.go"}),
        ("client.py", READ, {"path": "lib/client.py"}),
        ("app/router.py", READ, {"path": "app/routing.py"}),
        ("app/fuzzy.py", READ, {"path": "app/fuzzy_completer.py"}),
    ],
)
def test_only_a_likely_slip_leads_to_reading_another_file(ask, path, tool, args):
    (suggested,) = ask(READ, {"path": path})["next"]
    assert (suggested["tool"], suggested["args"]) == (tool, args)


@pytest.mark.parametrize("path", ["app/test_logs.py", "app/http2.py", "app/native.py"])
def test_a_missing_file_with_nothing_like_it_gets_no_hint(ask, path):
    assert ask(READ, {"path": path}).keys() == {"status", "error"}


def test_a_package_of_that_name_goes_before_a_file_with_further_words(ask, tmp_path):
    project(tmp_path, {"ai/agent/__init__.py": "", "ai/_agent_graph.py": ""})
    (suggested,) = ask(READ, {"path": "ai/agent.py"})["next"]
    assert (suggested["tool"], suggested["args"]) == (VIEW, {"path": "ai/agent"})


def test_a_name_that_is_assigned_inside_the_path_is_not_looked_for_outside(ask, tmp_path):
    project(tmp_path, {"tz/tz.py": "gettz = _make()\n", "zones/old.py": "def gettz(name):\n"})
    (suggested,) = ask(SEARCH, {"pattern": "def gettz", "path": "tz"})["next"]
    assert suggested["args"] == {"path": "tz/tz.py", "matchString": "gettz = _make()"}


SCRIPT = """\
res.send = function send(body) {
  one()
  if (body) {
    two()
  }
  return last()
};

getter(req, 'fresh', function(){
  one()
  two()
  three()
  return last()
});

class Pool {
  async dispatch (options) {
    one()
    two()
    three()
    return last()
  }
}
exports.compileETag = function (value) {}
const etag = 1
"""


@pytest.mark.parametrize("wanted", ["res.send = function", "res.send", "'fresh'", "async dispatch"])
def test_a_function_comes_whole_however_it_is_declared(ask, tmp_path, wanted):
    project(tmp_path, {"web.js": SCRIPT})
    assert (
        "return last()" in ask(READ, {"path": "web.js", "matchString": wanted})["data"]["content"]
    )


def test_code_in_prose_is_no_outline(ask, tmp_path):
    project(tmp_path, {"web.js": SCRIPT, "guide.md": SCRIPT})
    (outline,) = ask(READ, {"path": "web.js", "charLength": 50})["hints"]
    assert outline.endswith("by matchString: Pool, exports.compileETag, dispatch.")
    assert "hints" not in ask(READ, {"path": "guide.md", "charLength": 50})


def test_a_search_for_a_word_is_told_of_declarations_in_another_case(ask, tmp_path):
    project(tmp_path, {"web.js": SCRIPT})
    assert ask(SEARCH, {"pattern": "etag"})["hints"] == [
        "Case counts, so this misses declarations such as exports.compileETag."
    ]
    assert "hints" not in ask(SEARCH, {"pattern": "dispatch"})


def test_a_broken_expression_that_occurs_as_text_is_answered(ask):
    result = ask(SEARCH, {"pattern": "def twice("})
    assert result["data"]["totalMatches"] == 2
    assert "searched for as plain text" in result["hints"][0]
    assert ask(SEARCH, {"pattern": "(twice|Widget"})["status"] == "error"


@pytest.mark.parametrize(
    ("tool", "args", "folders"),
    [
        (SEARCH, {"pattern": "twice", "filesPerPage": 1}, "uses (6), lib (1)"),
        (FIND, {"name": "*.py", "filesPerPage": 5}, "uses (6), lib (3)"),
        (VIEW, {"path": "app", "depth": 2, "entriesPerPage": 1}, "app (6), app/__pycache__ (1)"),
        (VIEW, {"path": "uses", "entriesPerPage": 1}, None),
    ],
)
def test_a_first_page_says_where_the_rest_lies(ask, tool, args, folders):
    expected = folders and [f"Those on later pages are in {folders}."]
    assert ask(tool, args).get("hints") == expected


def test_a_name_that_occurs_outside_the_path_is_not_respelt(ask, tmp_path):
    project(tmp_path, {"lib/old.py": "max_loop_fuel = 1\n"})
    (suggested,) = ask(SEARCH, {"pattern": "max_loop_fuel", "path": "app"})["next"]
    assert suggested["args"] == {"pattern": "max_loop_fuel"}
    assert suggested["why"].startswith("It occurs outside")
    (suggested,) = ask(SEARCH, {"pattern": "max_loop_fuel", "path": "uses"})["next"]
    assert suggested["why"].startswith("Nothing that was searched matches, in any letter case.")


def test_the_other_files_with_a_text_are_named(ask):
    (suggested,) = ask(READ, {"path": "widgets.py", "matchString": "def twice"})["next"]
    assert suggested["why"] == "Other files have that text: lib/one.py (1), lib/two.py (1)."


def test_a_match_deep_in_a_function_leads_to_that_function(ask, tmp_path):
    body = "        step()\n" * 5
    code = f"class A:\n    def run(\n        self,\n    ):\n{body}        if x:\n          deep()"
    project(tmp_path, {"a.py": f"{code}\n\nTABLE = [\n{body}        last()\n]\n"})
    (suggested,) = ask(READ, {"path": "a.py", "matchString": "deep()"})["next"]
    assert suggested["why"] == 'This is inside "def run(", which starts on line 2.'
    assert code.removeprefix("class A:") in ask(READ, suggested["args"])["data"]["content"]
    for wanted in ("self,", "step()", "last()"):
        assert "next" not in ask(READ, {"path": "a.py", "matchString": wanted})


def test_a_statement_with_brackets_is_no_declaration(ask, tmp_path):
    code = "<?php\n\nfunction total($rows) {\n  foreach ($rows as $row) {\n  }\n}\n"
    project(tmp_path, {"a.php": code})
    assert ask(READ, {"path": "a.php", "charLength": 3})["hints"][0].endswith(": total.")


def test_a_match_that_starts_at_a_functions_last_line_end_is_not_inside_it(ask, tmp_path):
    project(tmp_path, {"a.py": "def f():\n" + "    step()\n" * 6 + "LIMIT = 1\n"})
    assert ask(READ, {"path": "a.py", "matchString": "\nLIMIT ="}).keys() == {"status", "data"}
