"""Advice in raw MCP messages."""

import copy

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolhints import Advice, Call, Hint
from toolhints.adapter.mcp import declare, place

ADVICE = Advice("t", "hasResults", (Hint("a", "Note."), Hint("b", "Go on.", call=Call("t"))))
LINES = "[Hint: Note.]\n[Hint: Go on. → t({})]"
NUMBER = {"type": "integer"}
CLOSED = {"type": "object", "properties": {"a": NUMBER}, "additionalProperties": False}

ROOMY = [
    {"type": "object"},
    CLOSED,
    CLOSED | {"properties": {"a": NUMBER, "hints": NUMBER}},
    CLOSED | {"properties": {"next": NUMBER, "_hints": NUMBER}},
    {"type": "object", "additionalProperties": NUMBER, "propertyNames": {"type": "string"}},
    {"type": "object", "properties": {"a": NUMBER}, "unevaluatedProperties": False},
    {"$ref": "#/$defs/it", "$defs": {"it": CLOSED}},
    {"allOf": [CLOSED, {"properties": {"a": {"minimum": 0}}}]},
    {"oneOf": [CLOSED | {"required": ["a"]}, CLOSED | {"properties": {"hints": NUMBER}}]},
]
RIGID = [
    {"type": "object", "maxProperties": 1},
    {"type": "object", "propertyNames": {"maxLength": 1}},
    {"type": "object", "patternProperties": {"": NUMBER}},
    {"anyOf": [CLOSED, {"const": {}}]},
]


def text(value):
    return {"type": "text", "text": value}


@given(
    st.sampled_from(ROOMY + RIGID),
    st.dictionaries(st.sampled_from(["a", "hints", "next", "_hints"]), st.integers(0, 1)),
)
def test_a_valid_result_stays_valid_and_whole(schema, structured):
    result = {"content": [text("x")], "structuredContent": structured}
    before = copy.deepcopy((schema, result))
    published = declare({"outputSchema": schema})["outputSchema"]
    placed = place(result, ADVICE, schema)
    assert (schema, result) == before
    assert placed["content"] == [text("x"), text(LINES)]
    assert placed["structuredContent"].items() >= structured.items()
    if jsonschema.Draft202012Validator(schema).is_valid(structured):
        jsonschema.Draft202012Validator(published).validate(placed["structuredContent"])


@pytest.mark.parametrize("schema", ROOMY)
def test_structured_content_gets_the_hints_where_there_is_room(schema):
    placed = place({"content": [], "structuredContent": {}}, ADVICE, schema)["structuredContent"]
    assert "Note." in str(placed)
    jsonschema.validate(placed, declare({"outputSchema": schema})["outputSchema"])


@pytest.mark.parametrize(
    "schema",
    [*RIGID, {"type": "array"}, {"$ref": "#"}, {"$ref": 3}, {"anyOf": 3}, {"properties": []}, 3],
)
def test_a_schema_without_room_or_sense_is_left_alone(schema):
    assert declare({"outputSchema": schema}) == {"outputSchema": schema}


def test_structured_content_is_never_created_or_wrapped():
    assert place({"content": []}, ADVICE) == {"content": [text(LINES)]}
    assert place({"content": [], "structuredContent": [1]}, ADVICE)["structuredContent"] == [1]


def test_an_error_stays_one_block():
    placed = place({"content": [text("No.")], "isError": True}, ADVICE)
    assert placed == {"content": [text(f"No.\n\n{LINES}")], "isError": True}


def test_without_advice_the_result_is_the_same_object():
    result = {"content": [text("{}")], "structuredContent": {}}
    assert place(result, Advice("t", "empty")) is result
