"""Files as people save them load, and the rest are refused with the cause."""

import json

import pytest

import toolhints
from tests.support.catalogs import problems

TEXT = "Größe prüfen: 大きい файл مرحبا 🙂"
SOURCES = {
    "json": json.dumps(
        {"tools": {"t": {"hints": {"empty": [TEXT]}}}}, ensure_ascii=False, indent=1
    ),
    "toml": f'# a comment\n[tools.t.hints]\nempty = ["{TEXT}"]\n',
    "yaml": f"---\ntools:\n  t:\n    hints:\n      empty:\n        - >\n          {TEXT}\n",
}


def saved(tmp_path, suffix, content):
    path = tmp_path / f"catalog.{suffix}"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("syntax", SOURCES)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_unicode_encoding_and_line_end(tmp_path, syntax, encoding, newline):
    path = saved(tmp_path, syntax, SOURCES[syntax].replace("\n", newline).encode(encoding))
    assert toolhints.load(path).compose("t", "empty").texts == (TEXT,)


def test_yaml_words_stay_words(tmp_path):
    source = "context: {answer: {enum: [no, on, 010, 2024-01-01]}}\n"
    source += "tools: {t: {hints: {empty: [no, '{answer}']}}}"
    hints = toolhints.load(saved(tmp_path, "YML", source)).copy(strict=True)
    assert hints.compose("t", "empty", {"answer": "010"}).texts == ("no", "010")


def test_yaml_merges_and_empty_sections(tmp_path):
    source = "tools:\n  a: &a {hints: {empty: [x]}, rules: }\n"
    source += "  b: {<<: *a, hints: {empty: [y]}}\n  c: {<<: *a}"
    hints = toolhints.load(saved(tmp_path, "yaml", source))
    assert [hints.compose(tool, "empty").texts for tool in "abc"] == [("x",), ("y",), ("x",)]


LAUGHS = "prompts:\n  a0: &a0 [x, x]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)


@pytest.mark.parametrize(
    ("suffix", "content", "cause"),
    [
        ("json", '{\n// note\n"tools": {}}', ":2: invalid JSON: JSON has no comments"),
        ("json", '{"tools": {},\n}', "trailing comma"),
        ("json", "{'tools': {}}", "straight double quotes"),
        ("json", '{"tools": {}, "tools": {}}', "duplicate key 'tools'"),
        ("json", '{"version": NaN}', "nan is not a JSON number"),
        ("json", '{"description": "\\ud800"}', "half of a surrogate pair"),
        ("json", '{"version": ' + "9" * 5000 + "}", "digits"),
        ("json", "[]", "expected a mapping, got a list"),
        ("json", " \n", "the file is empty"),
        ("json", '{\n"description": "é"}'.encode("cp1252"), ":2: byte 0xe9 is not valid UTF-8"),
        ("toml", "\nversion =\u00a01", ":2: invalid TOML: Invalid value; this line holds U+00A0"),
        ("toml", "a = [", ":1: invalid TOML"),
        ("yaml", "```yaml\ntools: {}\n```", "remove the Markdown fence"),
        ("toml", "[tools.a]\n[tools.a]", ":2: invalid TOML: duplicate key"),
        ("yaml", "tools: {}\ntools: {}", "duplicate key 'tools'"),
        ("yaml", "tools:\n\ta: {}", "indent with spaces"),
        ("yaml", "# only a comment", "expected a mapping, got nothing"),
        ("yaml", "description: \x07", "invalid YAML"),
        ("yaml", "tools: {}\n---\ntools: {}", "one YAML document"),
        ("yaml", "tools: !!python/object/apply:os.getcwd []", "has no meaning in a catalog"),
        ("yaml", "tools: &a {t: *a}", "no finished anchor"),
        ("yaml", "genericErrorHints:\n  - Note: try again", "quote it"),
        ("yaml", "genericErrorHints:\n  - {path} is gone", "quote a text"),
        (
            "yaml",
            "genericErrorHints: [{text: a, manual: yes}]",
            "true or false, got the string 'yes'",
        ),
        ("yaml", "formatVersion: 2\nfuture: 1", "formatVersion 2 is newer"),
        ("txt", "{}", "must end in one of .json"),
        ("json", "[" * 70 + "]" * 70, "deeper than 64 levels"),
        ("json", "[" * 100_000, "deeper than 64 levels"),
        ("yaml", "a: " + "[" * 100_000, "deeper than 64 levels"),
        ("toml", "a = " + "[" * 100_000, "deeper than 64 levels"),
        ("yaml", LAUGHS, "aliases expand past the limit"),
        ("json", b" " * (16 * 2**20 + 1), "larger than the limit of 16 MB"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_the_cause_is_named(tmp_path, suffix, content, cause):
    assert cause in problems(saved(tmp_path, suffix, content))


def test_a_missing_file_is_named(tmp_path):
    assert "absent.json: cannot read the file" in problems(tmp_path / "absent.json")
