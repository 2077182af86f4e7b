"""The `filesystem` catalog, on the texts that the server gives."""

import pytest

from toolhints.catalogs import filesystem

HINTS = filesystem.hints.copy(strict=True)
OUTSIDE = "Access denied - path outside allowed directories: /a not in /b"
MISSING = "ENOENT: no such file or directory, open '/b/a'"
ARGS = {"path": "a", "pattern": "*", "content": "", "edits": [], "source": "a", "destination": "b"}


def calls(tool, args, **outcome):
    advice = HINTS.compose(tool, args=args, **outcome)
    return [(hint.call.tool, dict(hint.call.args)) for hint in advice.hints]


@pytest.mark.parametrize(
    "tool", sorted(set(HINTS.tools) - {"list_allowed_directories", "read_multiple_files"})
)
def test_every_tool_leads_from_outside_to_the_allowed_folders(tool):
    assert calls(tool, ARGS, error=OUTSIDE) == [("list_allowed_directories", {})]


@pytest.mark.parametrize(
    ("tool", "error", "following"),
    [
        ("read_text_file", MISSING, "search_files"),
        ("list_directory", "Parent directory does not exist: /b/c", "search_files"),
        ("write_file", MISSING, "create_directory"),
        ("move_file", MISSING, "get_file_info"),
        ("edit_file", f"Could not find exact match for edit:\n{MISSING}", "read_text_file"),
    ],
)
def test_errors(tool, error, following):
    assert [name for name, _ in calls(tool, ARGS, error=error)] == [following]


def test_a_failure_among_several_files():
    result = {"content": f"a:\ntext\n\n---\n/a: Error - {OUTSIDE}"}
    assert calls("read_multiple_files", {"paths": ["a", "/a"]}, result=result) == [
        ("list_allowed_directories", {})
    ]


@pytest.mark.parametrize("result", [{"content": "No matches found"}, "No matches found"])
@pytest.mark.parametrize(
    ("args", "following"),
    [
        ({"pattern": "a"}, ("search_files", {"pattern": "**/*a*"})),
        ({"pattern": "*.py"}, ("search_files", {"pattern": "**/*.py"})),
        ({"pattern": "**/a", "excludePatterns": ["b"]}, ("search_files", {"pattern": "**/a"})),
        ({"pattern": "**/a"}, ("list_directory", {})),
    ],
)
def test_empty_searches(args, following, result):
    tool, expected = following
    assert calls("search_files", {"path": "."} | args, result=result) == [
        (tool, {"path": "."} | expected)
    ]


@pytest.mark.parametrize(
    ("args", "size", "expected"),
    [({}, 60_000, False), ({}, 60_001, True), ({"tail": 900}, 60_001, False)],
)
def test_a_large_read(args, size, expected):
    advice = HINTS.compose("read_file", args={"path": "a"} | args, result={"content": "x" * size})
    assert ("read_file.large" in [hint.id for hint in advice.hints]) == expected
