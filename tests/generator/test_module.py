"""What the generated module holds, for catalogs well beyond our own."""

import json
import keyword
import os
import sys
from typing import Never, get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.generator.modules import STRING, assert_strictly_typed, generate, module_for
from tests.support.catalogs import SEARCH, generated
from tests.support.cli import COMMAND, run
from tests.support.paths import shared_file

AWKWARD = {
    "$defs": {"Span": {"type": "object", "properties": {"firstLine": {"type": "integer"}}}},
    "context": {
        "span": {"$ref": "#/$defs/Span"},
        "class": {"type": ["string", "null"]},
        "größe": {},
        "role": {"enum": ["x"]},
        "none": {"enum": ["y", None]},
    },
    "roles": {"reader": {}},
    "concepts": {"page": {"description": "A page."}},
    "tools": {
        "2fa.check-code": {"actions": {"send": {}, "verify": {}}},
        "tool": {"context": []},
        "検索": {"inputSchema": {"properties": {"語": STRING}}},
        "class": {
            "inputSchema": {
                "$defs": {
                    "Node": {
                        "properties": {
                            "children": {"type": "array", "items": {"$ref": "#/$defs/Node"}}
                        }
                    }
                },
                "required": ["from"],
                "properties": {
                    **dict.fromkeys(
                        [
                            "from",
                            "field",
                            "str",
                            "list",
                            "self",
                            "-A",
                            "$filter",
                            "__tool__",
                            "1st",
                            "v1",
                        ],
                        STRING,
                    ),
                    "note": {"type": ["string", "null"]},
                    "limit": {"type": "integer", "default": 30},
                    "tree": {"$ref": "#/$defs/Node"},
                    "either": {
                        "oneOf": [
                            {"properties": {"a": STRING}, "type": "object"},
                            {"properties": {"b": STRING}, "type": "object"},
                        ]
                    },
                    "mixed": {
                        "anyOf": [
                            {"enum": ["a", 1, True]},
                            STRING,
                            {"type": "array", "items": STRING},
                            {"type": "array"},
                        ]
                    },
                    "ratio": {"enum": [0.5, 1]},
                    "imported": {
                        "type": "string",
                        "customTypePath": "os.system",
                        "x-python-import": {"module": "os"},
                    },
                    "anything": True,
                    "nothing": False,
                },
            }
        },
    },
}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return module_for(AWKWARD, tmp_path_factory.mktemp("awkward"))


def test_the_names_in_a_module(tmp_path):
    module = generated(SEARCH, tmp_path)
    assert list(module.ToolName) == ["search", "read", "write"]
    assert module.SearchContext.__struct_fields__ == ("match_count", "top_path", "error_type")
    assert module.ReadContext.__struct_fields__ == ("error_type",)
    assert (get_args(module.SearchKey), module.ReadKey) == (
        ("readTop", "widen", "tooMany", "tip"),
        Never,
    )
    assert get_args(module.HintContext) == (
        module.SearchContext,
        module.ReadContext,
        module.WriteContext,
    )
    assert get_args(module.ErrorType) == ("size_limit", "timeout", "not_found", "permission")
    assert [name for name in dir(module.ReadContext) if name[0] != "_"] == ["error_type"]
    with pytest.raises(AttributeError):
        module.ReadContext().error_type = "timeout"


def test_awkward_names_and_schemas_pass_mypy(awkward):
    assert_strictly_typed(awkward.__file__)
    assert [member.name for member in awkward.ToolName] == [
        "TOOL_2FA_CHECK_CODE",
        "TOOL",
        "検索",
        "CLASS",
    ]
    assert get_args(awkward.Tool2faCheckCodeAction) == ("send", "verify")
    assert (get_args(awkward.Role), get_args(awkward.Concept)) == (("reader",), ("page",))


def test_arguments_round_trip(awkward):
    args = {
        "from": "a",
        "-A": "b",
        "__tool__": "c",
        "either": {"b": "x"},
        "mixed": [1],
        "tree": {"children": [{"children": []}]},
    }
    assert msgspec.to_builtins(msgspec.convert(args, awkward.ClassCall)) == args


def test_a_call_tells_null_from_not_given_and_invents_no_default(awkward):
    assert msgspec.to_builtins(awkward.ClassCall(from_="a", limit=None)) == {"from": "a"}
    assert msgspec.to_builtins(awkward.ClassCall(from_="a", note=None)) == {
        "from": "a",
        "note": None,
    }


def test_a_users_formatter_causes_no_drift(awkward):
    assert "already formatted" in run(
        sys.executable, "-m", "ruff", "format", "--check", "--isolated", awkward.__file__
    )


def test_an_empty_catalog_generates(tmp_path):
    assert module_for({}, tmp_path).hints.tools == ()


HOSTILE = st.lists(
    st.sampled_from(
        [
            '"""',
            "'''",
            "'",
            "\\",
            "\n",
            "\r",
            "\0",
            "\x7f",
            "\u2028",
            "\u202e",
            "{{",
            "#",
            "é",
            "🙂",
            "\\N{",
            "import os",
            *keyword.kwlist[:4],
        ]
    ),
    min_size=1,
    max_size=5,
).map("".join)


@settings(max_examples=40)
@given(HOSTILE)
def test_outside_text_stays_text(tmp_path_factory, text):
    tool = "t" + "".join(filter(str.isprintable, text))
    spec = {
        "description": text,
        "inputSchema": {"properties": {"a": {"enum": [text], "description": text}}},
        "hints": {"dynamic": {text: [f"<{text.replace('{{', '{{{{')}>"]}},
    }
    module = module_for(
        {"context": {"f": {"enum": [text]}}, "tools": {tool: spec}},
        tmp_path_factory.mktemp("hostile"),
    )
    [call] = [value for name, value in vars(module).items() if name.endswith("Call")]
    assert (call.__tool__, get_args(module.F)) == (tool, (text,))
    assert msgspec.to_builtins(msgspec.convert({"a": text}, call)) == {"a": text}
    assert module.hints.about_tool(tool).texts(text) == (f"<{text}>",)


@pytest.mark.parametrize(
    ("catalog", "message"),
    [
        ({"tools": {"get_issue": {}, "getIssue": {}}}, "both are GetIssueContext"),
        ({"tools": {"hint": {}}}, "both are HintContext"),
        ({"tools": {"a": {}, "b": {}}, "toolNames": {"B": "a"}}, "both are B"),
        ({"tools": {"a": {}}, "toolNames": {"a b": "a"}}, "an enum member needs a name"),
        ({"tools": {"a": {"schema": {"per-page": "", "perPage": ""}}}}, "both are per_page"),
        ({"tools": {"a": {"schema": {'a"b': ""}}}}, "name cannot hold"),
    ],
)
def test_names_that_collide_in_python_are_refused(tmp_path, catalog, message):
    done = generate(catalog, tmp_path)
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr


def test_the_same_bytes_under_any_hash_seed(awkward, tmp_path):
    (tmp_path / "other.json").write_text(json.dumps(AWKWARD, indent=3))
    run(
        *COMMAND,
        "generate",
        "other.json",
        "-o",
        "m.py",
        cwd=tmp_path,
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    with open(awkward.__file__, "rb") as first:
        assert (tmp_path / "m.py").read_bytes() == first.read()


def test_octocodes_own_metadata_generates_unchanged(tmp_path):
    path = shared_file("octocode-content.json")
    content, module = json.loads(path.read_text(encoding="utf-8")), generated(path, tmp_path)
    assert_strictly_typed(module.__file__)
    assert {member.name: member.value for member in module.ToolName} == content["toolNames"]
    for name, tool in content["tools"].items():
        for status in ("hasResults", "empty"):
            expected = dict.fromkeys(content["baseHints"][status] + tool["hints"][status])
            assert module.hints.compose(name, status).texts == tuple(expected)
        assert list(module.hints.compose(name, "error").texts) == content["genericErrorHints"]
        for key, texts in tool["hints"].get("dynamic", {}).items():
            assert list(module.hints.about_tool(name).texts(key)) == texts
