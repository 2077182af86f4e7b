"""A generated context may skip the scope. It must get what the untyped door gives."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from toolhints.catalogs import octocode

CONTEXTS = [
    value
    for name, value in vars(octocode).items()
    if name.endswith("Context") and name != "HintContext"
]
CANDIDATES = [
    0,
    1,
    2,
    6,
    60,
    True,
    False,
    "",
    "a\nb",
    "node_modules",
    "grep",
    "path",
    "incoming",
    "size_limit",
    "timeout",
    "file_not_found",
]
HINTS = octocode.hints.copy()


def fitting(field):
    def fits(value):
        try:
            msgspec.convert(value, field.type)
        except msgspec.ValidationError:
            return False
        return True

    return [value for value in CANDIDATES if fits(value)]


VALUES = {
    cls: {field.name: fitting(field) for field in msgspec.structs.fields(cls)} for cls in CONTEXTS
}


@settings(max_examples=200)
@given(st.randoms(use_true_random=True))
def test_both_doors_agree_on_any_context(random):
    for cls, fields in VALUES.items():
        context = cls(
            **{
                name: random.choice(values)
                for name, values in fields.items()
                if random.random() < 0.3
            }
        )
        about = HINTS.about(context)
        for typed in (about.has_results(), about.empty(), about.error()):
            untyped = HINTS.compose(cls.__tool__, typed.status, msgspec.to_builtins(context))
            assert typed == untyped
            assert [hint._origin for hint in typed.hints] == [
                hint._origin for hint in untyped.hints
            ]


def test_a_wrong_type_and_a_later_rule_leave_the_shortcut():
    hints, cls = octocode.hints.copy(), octocode.LocalSearchCodeContext
    plain = hints.about(cls()).has_results()
    assert hints.about(cls(file_count="many")).has_results() == plain
    hints.rule(cls, "hasResults")(lambda context: "New.")
    assert [hints.about(cls()).has_results().texts[-1] for _ in range(2)] == ["New.", "New."]
