"""Whatever a catalog calls things, it gives a module that works or a refusal that says why."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.generator.modules import STRING, assert_strictly_typed, generate, module_for
from toolhints import v1

WORDS = [
    *("field", "Field", "_field", "FIELD", "field_", "field__1", "_", "x", "item", "t_key"),
    *("str", "str_aliased", "Int", "list", "dict", "UNSET", "Any", "Literal", "None", "v1"),
    *("__tool__", "__init__", "match", "type", "from", "self", "hints", "語", "ß", "İ"),
]
NAMES = [*WORDS, "", "$", "#", "1", "a-b", "a/b", "TCall.x", "नाम", "नीम", "न-म", "\u0301", "℘"]
LEAVES = [
    (STRING, "s"),
    ({"type": ["integer", "null"]}, None),
    ({"type": "array", "items": {"type": "number"}}, [1.5]),
    ({"type": "object"}, {"k": 1}),
    ({"enum": ["u"]}, "u"),
]


@st.composite
def objects(draw, names, depth=0):
    """A schema, and a value that has all of its members."""
    kinds = st.sampled_from(LEAVES) | objects(NAMES, 1) if depth == 0 else st.sampled_from(LEAVES)
    members = draw(st.dictionaries(st.sampled_from(names), kinds, min_size=1, max_size=3))
    schema = {
        "type": "object",
        "properties": {name: member for name, (member, _) in members.items()},
        "required": [name for name in members if draw(st.booleans())],
    }
    return schema, {name: value for name, (_, value) in members.items()}


def taking(*names, required=()):
    schema = {"properties": dict.fromkeys(names, STRING), "required": list(required)}
    return {"tools": {"t": {"inputSchema": schema}}}


def nested(*names):
    return {"properties": {names[0]: nested(*names[1:])}} if names else STRING


def round_trip(value, cls):
    return msgspec.to_builtins(msgspec.convert(value, cls))


def test_any_names_give_a_working_module_or_a_refusal(tmp_path_factory):
    files = []

    @settings(max_examples=60)
    @given(st.sampled_from(["t", *filter(None, NAMES)]), objects(NAMES), objects(WORDS))
    def check(tool, arguments, context):
        folder = tmp_path_factory.mktemp("names")
        catalog = {
            "context": context[0]["properties"],
            "tools": {tool: {"inputSchema": arguments[0]}},
        }
        if (done := generate(catalog, folder)).exit_code:
            assert (done.exit_code, "in Python" in done.stderr) == (2, True), done.stderr
            return
        module = module_for(catalog, folder)
        exported = [getattr(module, name) for name in module.__all__]
        [call] = [cls for cls in exported if v1.ToolCall in getattr(cls, "__bases__", ())]
        assert (call.__tool__, list(module.ToolName)) == (tool, [tool])
        assert round_trip(arguments[1], call) == arguments[1]
        given = {name: value for name, value in context[1].items() if value is not None}
        assert round_trip(given, module.HintContext) == given
        files.append(module.__file__)

    check()
    assert len(files) > 30
    assert_strictly_typed(*files)


@pytest.mark.parametrize(
    "attributes",
    [
        {"field": "field_"},
        {"$": "field_"},
        {"$": "field_", "field": "field__1"},
        {"field": "field__1", "$": "field_"},
        {"Value": "value", "Field": "field"},
        {"Field": "field", "Value": "value", "語-": "語", "$": "field_"},
        {"नाम": "न_म_1", "न-म": "न_म"},
    ],
    ids=ascii,
)
@pytest.mark.parametrize("required", [0, 1])
def test_the_attribute_of_an_argument(tmp_path, attributes, required):
    module = module_for(taking(*attributes, required=[*attributes][:required]), tmp_path)
    call = module.TCall(**{attribute: name for name, attribute in attributes.items()})
    assert msgspec.to_builtins(call) == {name: name for name in attributes}


def test_a_type_checker_sees_members_that_follow_one_called_field(tmp_path):
    module = module_for(taking("Field", "Value", required=["Field"]), tmp_path)
    (tmp_path / "use.py").write_text(f"import {module.__name__} as m\nm.TCall(field='a').value\n")
    assert_strictly_typed(module.__file__, tmp_path / "use.py")


def test_a_tool_may_start_with_an_accent(tmp_path):
    module = module_for({"tools": {"\u0301": {}}}, tmp_path)
    assert set(module.__all__) <= set(vars(module))


@pytest.mark.parametrize(
    ("catalog", "named"),
    [
        (taking("x", "TCall.x"), "TCall.x"),
        (taking("℘", "$"), "$"),
        # The two halves of a Korean syllable, which Python joins in the name of the class.
        ({"tools": {"t": {"inputSchema": nested("\u1100", "\u1161", "a")}}}, "TCall\u1100\u1161"),
    ],
)
def test_what_cannot_be_written_is_refused_by_name(tmp_path, catalog, named):
    done = generate(catalog, tmp_path)
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1)
    assert repr(named) in done.stderr
    assert not (tmp_path / "c.py").exists()
