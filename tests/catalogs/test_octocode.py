import itertools
import json
import re

import pytest
import yaml

from tests.support.paths import ROOT
from toolhints import Conversation, NumberedPage
from toolhints.catalogs import octocode

HINTS = octocode.hints.copy(strict=True)
CATALOG = yaml.safe_load((ROOT / "metadata/octocode.yaml").read_text(encoding="utf-8"))


def records(name):
    return [json.loads(line) for line in (ROOT / "tests/data" / name).read_text().splitlines()]


def test_all_402_cases_fire_their_keys_in_order():
    cases = records("octocode-cases.jsonl")
    assert len(cases) == 402
    for case in cases:
        advice = HINTS.compose(case["tool"], case["status"], case["context"])
        keys = [key for key, _ in itertools.groupby(h.id.partition(".")[2] for h in advice.hints)]
        assert [key for key in keys if key != case["status"]] == case["keys"], case
        assert not re.search(r"None|null|\{\w\w|  | [.,]", " ".join(advice.texts)), case


def test_all_62_rules_are_data_and_show_their_values():
    rules = records("octocode-rules.jsonl")
    assert (len(rules), len(HINTS.tools)) == (62, 13)
    for rule in rules:
        tool = CATALOG["tools"][rule["tool"]]
        assert {"status": rule["status"], "when": rule["when"], "use": rule["key"]} in tool["rules"]
        hints = str(tool["hints"]["dynamic"][rule["key"]])
        assert all(f"{{{field}}}" in hints for field in rule["shows"]), rule
        assert HINTS.about_tool(rule["tool"]).texts(rule["key"]), rule


@pytest.mark.parametrize(("size", "thousands"), [(60, 15), (61.9, 15), (62, 16), (2, 1)])
def test_a_files_tokens_are_a_quarter_of_its_size_with_halves_rounded_up(size, thousands):
    about = HINTS.about(octocode.LocalGetFileContentContext(file_size=size))
    assert f"about {thousands}K tokens" in about.texts("fileTokens")[0]


@pytest.mark.parametrize(
    ("tool", "context", "following"),
    [
        ("localSearchCode", {"topPath": "a.py", "topMatch": "x"}, "localGetFileContent"),
        (
            "lspGotoDefinition",
            {"topPath": "a.py", "topLine": 3, "symbolName": "x"},
            "lspFindReferences",
        ),
        ("packageSearch", {"topOwner": "o", "topRepo": "r"}, "githubViewRepoStructure"),
    ],
)
def test_a_result_leads_to_its_next_step(tool, context, following):
    assert [call.tool for call in HINTS.compose(tool, "hasResults", context).calls] == [following]


def research(n):
    """One call of a session that searches, reads, pages, misses and fails."""
    path = f"src/module_{n}.py"
    if n % 10 == 3:
        return HINTS.compose("localSearchCode", "empty", args={"pattern": f"name{n}", "type": "go"})
    if n % 10 == 7:
        context = {"errorType": "size_limit", "isLarge": True, "fileSize": 100 + n}
        return HINTS.compose("localGetFileContent", "error", context, args={"path": path})
    if n % 2:
        return HINTS.compose("localGetFileContent", "hasResults", args={"path": path})
    context = {"fileCount": 13, "matchCount": 40 + n, "topPath": path, "topMatch": f"name{n}"}
    page = NumberedPage(number=1, size=5, total=13)
    return HINTS.compose(
        "localSearchCode", "hasResults", context, args={"pattern": f"name{n}"}, page=page
    )


def test_a_conversation_pays_a_quarter_and_keeps_every_call():
    conversation = Conversation()
    always = [research(n) for n in range(50)]
    tailored = [HINTS.tailor(advice, conversation=conversation) for advice in always]
    sizes = [
        sum(len(text) for advice in side for text in advice.texts) for side in (always, tailored)
    ]
    assert sizes[1] <= sizes[0] / 4, sizes
    assert [advice.calls for advice in tailored] == [advice.calls for advice in always]
