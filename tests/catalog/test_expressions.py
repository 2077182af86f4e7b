import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolhints._catalog.problems import Place
from toolhints._compile.expressions import compile_expression

NAMES = {"a": {}, "b": {}, "result": {}}
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text("ab", max_size=2)
    | st.just(10**400),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)
OPERATORS = ["+", "-", "*", "//", "<", ">=", "==", "!=", "in", "not in", "and", "or"]
EXPRESSIONS = st.recursive(
    st.sampled_from(["a", "b", "0", "2", "1e308", "'a'", "true", "[]"]),
    lambda e: st.one_of(
        st.builds("({} {} {})".format, e, st.sampled_from(OPERATORS), e),
        st.builds(
            str.format, st.sampled_from(["(not {})", "(-{})", "len({})", "({}).a", "[{}]"]), e
        ),
        st.builds("({})[{}]".format, e, e),
    ),
    max_leaves=6,
)


@pytest.mark.parametrize(
    ("source", "scope", "value"),
    [
        ("a > 1", {"a": 1.5}, True),
        ("1 < a <= 2", {"a": 3}, False),
        ("a > 0", {"a": True}, False),
        ("a > 0", {"a": "1"}, False),
        ("a == 1", {"a": True}, False),
        ("a == b", {}, False),
        ("a != 1", {}, False),
        ("a != 1", {"a": 2}, True),
        ("'x' in a", {}, False),
        ("'x' not in a", {}, False),
        ("a not in ['x']", {}, False),
        ("a not in ['x']", {"a": "y"}, True),
        ("'x' in a", {"a": {"x": 1}}, True),
        ("not a", {}, True),
        ("a or 100", {}, 100),
        ("a + 1", {}, None),
        ("a * 2", {"a": "x"}, None),
        ("a // 0", {"a": 1}, None),
        ("(a + 2) // 4", {"a": 61.9}, 15),
        ("a + '/' + b", {"a": "x", "b": "y"}, "x/y"),
        ("-a", {"a": 2}, -2),
        ("len(a)", {"a": 5}, None),
        ("result.items[-1].id", {"result": {"items": [{"id": 1}, {"id": 2}]}}, 2),
        ("result.items[5]", {"result": {"items": []}}, None),
        ("result.items", {"result": {}}, None),
        ("a.__class__", {"a": "x"}, None),
        ("a\n  and 'é' in b", {"a": 1, "b": "é"}, True),
    ],
)
def test_value(source, scope, value):
    at = Place([])
    got = compile_expression(source, NAMES, at).evaluate(scope)
    assert (got, type(got), at.problems) == (value, type(value), [])


@settings(max_examples=600)
@given(
    EXPRESSIONS | st.text(max_size=20) | st.text("ab1.[]()'\\\0 +-<=*:,é", max_size=12), JSON, JSON
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
def test_any_input_compiles_or_is_reported_and_never_raises(source, a, b):
    at = Place([])
    expression = compile_expression(source, NAMES, at)
    assert all(problem.render() for problem in at.problems)
    assert isinstance(
        expression.evaluate({"a": a, "b": b}), type(None) | int | float | str | list | dict
    )
