"""The `octocode` catalog's hints, from real results and through a real MCP client."""

import asyncio
import json
import os
import sys

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from mcp import Client, StdioServerParameters

from examples.code_search.server import BATCH, MAX_BATCH, create_server
from examples.code_search.tools import TOOLS, Tools
from examples.code_search.workspace import Workspace
from tests.support.paths import ROOT
from toolhints import Call
from toolhints.catalogs.octocode import hints

SEARCH, READ, VIEW, FIND = map(str, TOOLS)
CATALOG = yaml.safe_load((ROOT / "metadata/octocode.yaml").read_text(encoding="utf-8"))
# These need facts that the server has no cause to report, or checks before it suggests a call.
UNUSED = {"readMatch", "plainText", "moreContent", "openFolder", "configFiles", "readFirst"}
RULES = {
    f"{name}.{key}": rule.get("call")
    for name, tool in CATALOG["tools"].items()
    if name.startswith("local")
    for rule in tool["rules"]
    if (key := rule.get("name") or rule["use"]) not in UNUSED
}
FILES = {
    "pyproject.toml": "[project]\n",
    "src/parser.py": "def parse(text):\n" + "    text = text.strip()\n" * 500,
    "src/short.py": "def short():\n" + "    step()\n" * 5 + "    return\n",
    "src/table.py": "row = 1\n" * 6_000 + "class ParseError(Exception): ...\n",
    "node_modules/pad/index.js": "pad()\n" * 400,
    **{f"src/uses/{n}.py": "parse(text)\n" for n in range(22)},
    **{f"data/{n // 350}/{n}": "" for n in range(1_001)},
}
CALLS = [
    (SEARCH, {"pattern": "parse"}),
    (SEARCH, {"pattern": "parse", "type": "js", "path": "data"}),
    (SEARCH, {"pattern": "table"}),
    (SEARCH, {"pattern": "pad", "path": "node_modules"}),
    (SEARCH, {"pattern": "parse", "path": "srcs"}),
    (SEARCH, {"pattern": "parse("}),
    (READ, {"path": "src/table.py"}),
    (READ, {"path": "src/table.py", "fullContent": True}),
    (READ, {"path": "src/table.py", "matchString": "row"}),
    (READ, {"path": "src/parser.py", "matchString": "absent"}),
    (READ, {"path": "src/parsr.py"}),
    (READ, {"path": "nothing/like/it"}),
    (READ, {"path": "src"}),
    (VIEW, {"path": "src", "depth": 2}),
    (VIEW, {"depth": 3, "entryPageNumber": 2}),
    (VIEW, {"path": "srcs"}),
    (VIEW, {"path": "pyproject.toml"}),
    (FIND, {"name": "*.*"}),
    (FIND, {"name": "parser.py", "maxDepth": 1}),
    (FIND, {"path": "srcs"}),
    (FIND, {"path": "pyproject.toml"}),
    (SEARCH, {"pattern": "parse", "filesOnly": True}),
    (SEARCH, {"pattern": r"row = \d"}),
    (READ, {"path": "src/parser.py", "matchString": "def parse"}),
    (READ, {"path": "src/parser.py", "matchString": "Parse"}),
    (READ, {"path": "src/short.py", "matchString": "return"}),
]
ENGINES = ["grep", pytest.param("rg", marks=pytest.mark.live)]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project").resolve()
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "src/up").symlink_to("..")
    return folder


def converse(server, calls):
    async def talk():
        async with Client(server, mode="legacy") as client:
            return [await call(client, tool, args) for tool, args in calls]

    return asyncio.run(talk())


async def call(client, tool, args):
    result = await client.call_tool(tool, args)
    answer = json.loads(result.content[0].text)
    assert result.is_error == (answer["status"] == "error")
    assert result.structured_content in (answer, None)
    return answer


@pytest.fixture(scope="module")
def shown(root):
    events = []
    stop = hints.observe(events.append)
    try:
        converse(create_server(root, "grep", advice=True), CALLS)
        converse(create_server(root, "grep", timeout=0), CALLS[:1])
    finally:
        stop()
    return [event for event in events if event.kind == "shown"]


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_fires_with_its_calls(shown, rule):
    suggested = {event.suggests for event in shown if event.id == rule}
    assert suggested
    assert not RULES[rule] or RULES[rule]["tool"] in suggested


def follow(tools, made, trail, finished):
    """Make a call, and then each complete call that it suggests, and so on."""
    key = made.tool, json.dumps(dict(made.args), sort_keys=True, default=list)
    assert key not in trail, f"the suggestions go round in a circle: {trail}"
    if key not in finished:
        result = tools.answer(made)
        assert not result.error or result.error.code not in ("invalid_arguments", "unknown_tool")
        for suggested in result.advice.calls:
            if not suggested.fill:
                follow(tools, suggested, [*trail, key], finished)
        finished.add(key)


@pytest.mark.parametrize("engine", ENGINES)
def test_following_suggestions_ends(root, engine):
    tools, finished = Tools(Workspace(root), engine), set()
    for tool, args in CALLS:
        follow(tools, Call(tool, args), [], finished)
    assert len(finished) > 2 * len(CALLS)


PATH = st.sampled_from([".", "", "src", "srcs", "src/up/src", "src/parsr.py", "src/table.py", ".."])
TEXT = st.sampled_from(["def parse", "row", "parser", "(", "*", "absent"])
NUMBER, FLAG = st.sampled_from([2, 10**6]), st.booleans()
LISTED = {"path": PATH, "filePageNumber": NUMBER}
ARGUMENTS = {
    SEARCH: st.fixed_dictionaries(
        {"pattern": TEXT},
        optional=LISTED | {"type": st.just("js"), "filesOnly": FLAG, "fixedString": FLAG},
    ),
    READ: st.fixed_dictionaries(
        {"path": PATH.filter(bool)},
        optional={"matchString": TEXT, "fullContent": FLAG, "charOffset": NUMBER},
    ),
    VIEW: st.fixed_dictionaries(
        {}, optional={"path": PATH, "depth": NUMBER, "entryPageNumber": NUMBER}
    ),
    FIND: st.fixed_dictionaries({"name": TEXT}, optional=LISTED | {"maxDepth": NUMBER}),
}


@pytest.fixture(scope="module")
def explored():
    return set()


@pytest.mark.parametrize("tool", ARGUMENTS)
@settings(max_examples=25)
@given(data=st.data())
def test_following_suggestions_ends_from_any_call(root, explored, tool, data):
    follow(Tools(Workspace(root), "grep"), Call(tool, data.draw(ARGUMENTS[tool])), [], explored)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_call_suggested_in_a_batch_can_be_made_alone_or_in_a_batch(root, engine):
    asked = [{"tool": tool, "args": args} for tool, args in CALLS[:MAX_BATCH]]
    (first,) = converse(create_server(root, engine), [(BATCH, {"calls": asked})])
    suggested = [c for item in first["results"] for c in item.get("next", ()) if "fill" not in c]
    suggested = suggested[:MAX_BATCH]
    assert {c["tool"] for c in suggested} == set(TOOLS)
    calls = [(BATCH, {"calls": suggested}), *((c["tool"], c["args"]) for c in suggested)]
    together, *alone = converse(create_server(root, engine), calls)
    assert [item["data"] for item in together["results"]] == [result["data"] for result in alone]


def test_a_bad_query_fails_alone_and_says_how_to_mend_it(root):
    calls = [
        {"tool": READ, "args": {"path": "pyproject.toml", "researchGoal": "the name"}},
        {"tool": SEARCH, "args": {"patern": "parse"}},
        {"tool": VIEW, "args": {"depth": 0}},
        {"tool": "githubSearchCode"},
    ]
    (answer,) = converse(create_server(root, "grep"), [(BATCH, {"calls": calls})])
    good, misspelt, too_low, unknown = answer["results"]
    assert (good["data"]["content"], good["query"]) == ("[project]\n", {"researchGoal": "the name"})
    assert misspelt["next"][0]["args"] == {"pattern": "parse"}
    assert too_low["next"][0]["fill"] == ["depth"]
    assert READ in unknown["error"]["message"]
    assert "ids 2, 3, 4" in answer["summary"]


def test_general_advice_comes_only_on_request_and_then_once(root):
    calls = [(READ, {"path": "src/parser.py"})] * 2
    first, second = converse(create_server(root, "grep", advice=True), calls)
    plain, _ = converse(create_server(root, "grep"), calls)
    assert first["hints"]
    assert "hints" not in second
    assert plain == second
    assert first["next"] == second["next"]


def test_the_server_and_the_catalog_agree(root, caplog):
    async def listed():
        async with Client(create_server(root, "grep")) as client:
            return {tool.name: tool for tool in (await client.list_tools()).tools}

    tools = asyncio.run(listed())
    assert list(tools) == [*TOOLS, BATCH]
    assert tools[READ].description == CATALOG["tools"][READ]["description"]
    assert all(tool.annotations.read_only_hint for tool in tools.values())
    assert "disagree" not in caplog.text


@pytest.mark.live
@pytest.mark.parametrize("engine", ["rg", "grep"])
def test_hints_lead_through_this_repository(engine):
    arguments = ["-m", "examples.code_search", ".", *(["--engine", "grep"] * (engine == "grep"))]
    server = StdioServerParameters(
        command=sys.executable, args=arguments, cwd=ROOT, env=dict(os.environ)
    )

    async def talk():
        async with Client(server) as client:
            results = [await call(client, SEARCH, {"pattern": "def pageText", "path": "srcs"})]
            for _ in range(2):
                suggested = results[-1]["next"][0]
                results.append(await call(client, suggested["tool"], suggested["args"]))
            page = await call(client, READ, {"path": "metadata/octocode.yaml"})
            text = page["data"]["content"]
            while "next" in page:
                page = await call(client, READ, page["next"][0]["args"])
                text += page["data"]["content"]
            everywhere = {"tool": SEARCH, "args": {"pattern": "^def page_text", "type": "py"}}
            return *results, text, await call(client, BATCH, {"calls": [everywhere]})

    missing, empty, found, text, batch = asyncio.run(talk())
    assert missing["error"]["code"] == "file_not_found"
    assert (empty["status"], list(found)) == ("empty", ["status", "data"])
    assert text == (ROOT / "metadata/octocode.yaml").read_text(encoding="utf-8")
    assert found["data"]["files"][0] in batch["results"][0]["data"]["files"]
