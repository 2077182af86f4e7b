"""The runtime's small validator, against the `jsonschema` package."""

import jsonschema
from hypothesis import given, settings
from hypothesis import strategies as st

from toolhints._catalog.schemas import inline
from toolhints._catalog.validators import validator

KEYS = st.sampled_from("ab")
SCALARS = (
    st.none() | st.booleans() | st.integers(-1, 3) | st.sampled_from([0.5, 2.0, "", "a", "abc"])
)
VALUES = st.recursive(
    SCALARS, lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v), max_leaves=4
)
TYPES = st.sampled_from(["null", "boolean", "integer", "number", "string", "array", "object"])
BOUNDS = (
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
)
LEAVES = st.fixed_dictionaries(
    {},
    optional={
        "type": TYPES | st.lists(TYPES, min_size=1, max_size=2, unique=True),
        "enum": st.lists(SCALARS, min_size=1, max_size=3),
    },
) | st.dictionaries(st.sampled_from(BOUNDS), st.integers(0, 2), max_size=2)
SCHEMAS = st.recursive(
    LEAVES,
    lambda s: st.fixed_dictionaries(
        {},
        optional={
            "items": s,
            "anyOf": st.lists(s, min_size=1, max_size=2),
            "properties": st.dictionaries(KEYS, s | st.booleans()),
            "required": st.lists(KEYS, unique=True),
            "additionalProperties": st.booleans() | s,
        },
    ),
    max_leaves=4,
)


@settings(max_examples=400)
@given(SCHEMAS, st.lists(VALUES, min_size=3, max_size=3))
def test_it_agrees_with_a_full_validator(schema, values):
    ours, theirs = validator(inline(schema, schema)), jsonschema.Draft202012Validator(schema)
    assert [ours(value) is None for value in values] == [theirs.is_valid(value) for value in values]


def test_references_are_followed_and_recursion_ends():
    node = {"properties": {"n": {"type": "integer"}, "child": {"$ref": "#/$defs/a~1b"}}}
    schema = {"$defs": {"a/b": node}, "allOf": [{"$ref": "#/$defs/a~1b"}, {"required": ["n"]}]}
    validate = validator(inline(schema, schema))
    assert validate({"n": 1, "child": {"child": {}}}) is None
    assert validate({"n": "1"}) == "has 'n', which must be of type integer"
    assert validate({}) == "must have the key 'n'"


def test_references_that_multiply_stay_small():
    defs = {f"d{n}": {"anyOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 9} for n in range(30)}
    schema = {"$defs": defs | {"d30": {}}, "properties": {"x": {"$ref": "#/$defs/d0"}}}
    assert len(str(inline(schema, schema)["properties"])) < 100_000
