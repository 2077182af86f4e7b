"""`destructive-call` and `unquoted-value`."""

import pytest

STRING, FLAG = {"type": "string"}, {"type": "boolean"}
CONTEXT = {
    "top": STRING,
    "asked": STRING | {"from": "args.path"},
    "count": {"type": "integer"},
    "kind": {"enum": ["py", "js"]},
    "phrase": {"enum": ["a b", "c"]},
    "listing": STRING | {"from": "'ls ' + top"},
    "word": STRING | {"from": "quote(top)"},
}
FILES = {"path": STRING, "status": STRING, "dryRun": FLAG, "force": FLAG}
READS = {"annotations": {"readOnlyHint": True}}


@pytest.fixture
def found(findings):
    """The findings of one code, for a hint of the tool `source` that has this call."""

    def found(code, tools, source, call, **rule):
        hints = {"dynamic": {"k": [{"text": "Go on.", "call": call}]}}
        own = tools[source] | {"hints": hints, "rules": [{"status": "error", "use": "k", **rule}]}
        every = findings({"context": CONTEXT, "tools": tools | {source: own}})
        assert "invalid" not in [finding["code"] for finding in every], every
        return [finding["message"] for finding in every if finding["code"] == code]

    return found


def takes(properties, **more):
    return {"inputSchema": {"properties": properties}, **more}


TOOLS = {
    "delete_files": takes(FILES),
    "tidy": takes(FILES, annotations={"readOnlyHint": False}),
    "append": takes(FILES, annotations={"readOnlyHint": False, "destructiveHint": False}),
    "list_files": takes({"path": STRING, "status": STRING}, **READS),
    "files": takes(FILES | {"action": {"default": "list"}}, actions={"list": READS, "purge": {}}),
}


@pytest.mark.parametrize(
    ("source", "call", "fault"),
    [
        ("tidy", {"keep": True, "args": {"force": True}}, "sets 'force'"),
        ("tidy", {"keep": True, "args": {"dryRun": False}}, "sets 'dryRun'"),
        ("tidy", {"keep": True, "bind": {"path": "top"}}, "sets 'path'"),
        ("tidy", {"keep": True, "bind": {"path": "args.path or '.'"}}, "sets 'path'"),
        ("tidy", {"keep": True, "bind": {"path": "asked + '*'"}}, "sets 'path'"),
        ("tidy", {"keep": True, "drop": ["status"]}, "drops 'status'"),
        ("tidy", {"fill": ["path"]}, "drops 'status' and drops 'dryRun'"),
        ("list_files", {"tool": "delete_files"}, "drops 'path'"),
        (
            "list_files",
            {"tool": "files", "action": "purge", "bind": {"path": "top"}},
            "sets 'path'",
        ),
        ("files", {"keep": True, "drop": ["path"]}, "drops 'path'"),
        ("tidy", {"keep": True}, None),
        ("tidy", {"keep": True, "drop": ["force"], "args": {"dryRun": True}}, None),
        ("tidy", {"keep": True, "drop": ["path"], "fill": ["path"]}, None),
        ("tidy", {"keep": True, "args": {"force": True}, "intended": True}, None),
        ("list_files", {"tool": "delete_files", "bind": {"path": " asked\n or args.status"}}, None),
        ("list_files", {"tool": "files", "args": {"action": "purge"}, "fill": ["path"]}, None),
        ("list_files", {"tool": "files", "bind": {"path": "top"}}, None),
        ("list_files", {"keep": True, "drop": ["path"]}, None),
        ("append", {"bind": {"path": "top"}}, None),
    ],
    ids=str,
)
def test_a_destructive_call_has_only_what_the_agent_gave(found, source, call, fault):
    messages = found("destructive-call", TOOLS, source, {"tool": source} | call)
    assert [message.partition(", and it ")[2] for message in messages] == [fault] * bool(fault)


@pytest.mark.parametrize(("action", "count"), [("list", 0), (["list", "purge"], 1)])
def test_a_kept_action_is_one_that_the_rule_names(found, action, count):
    call = {"tool": "files", "keep": True, "drop": ["path"]}
    assert len(found("destructive-call", TOOLS, "files", call, action=action)) == count


def test_steps_and_shared_hints_are_checked_too(findings):
    hint = {"text": "Clean up.", "call": {"tool": "delete_files", "args": {"path": "/"}}}
    workflows = {"w": {"steps": [{"name": "clean"} | hint]}}
    every = findings({"tools": TOOLS, "genericErrorHints": [hint], "workflows": workflows})
    assert [(f["code"], f["severity"], f["path"]) for f in every] == [
        ("destructive-call", "warning", "genericErrorHints[0].call"),
        ("destructive-call", "warning", "workflows.w.steps[0].call"),
    ]


SHELL = {"shell": takes({"command": STRING, "path": STRING})}


@pytest.mark.parametrize(
    ("command", "value"),
    [
        ("'ls ' + top", "top"),
        ("'ls \"' + top + '\"'", "top"),
        ("'cp ' + quote(top) + ' ' + result.to", "result.to"),
        ("'ls ' + (top or '.')", "top"),
        ("count and 'ls ' + asked", "args.path"),
        ("listing", "top"),
        ("'grep ' + phrase", "phrase"),
        ("'echo \"in ' + quote(top) + '\"'", "quote(top)"),
        ("'ls ' + quote(top + '/' + asked)", None),
        ("'echo \"in\" ' + quote(top)", None),
        ("'ls ' + word + ' *.' + kind", None),
        ("'ls ' + (top and '-l' or '-a')", None),
        ("'head -n ' + quote(count)", None),
        ("args.command + ' --verbose'", None),
        ("top", None),
    ],
)
def test_a_value_in_a_command_is_quoted(found, command, value):
    call = {"tool": "shell", "bind": {"command": command, "path": "top + '/'"}}
    messages = found("unquoted-value", SHELL, "shell", call)
    assert [message.split("`")[1] for message in messages] == [value] * bool(value)


@pytest.mark.parametrize(
    ("tool", "argument", "schema", "count"),
    [
        ("runCommand", "cmd", STRING, 1),
        ("bash", "script", STRING, 1),
        ("sandbox", "command", STRING | {"description": "A shell command."}, 1),
        ("execute_sql", "command", STRING, 0),
        ("run_script", "script", STRING, 0),
        ("player", "command", STRING, 0),
    ],
)
def test_only_what_a_shell_reads_needs_quotes(found, tool, argument, schema, count):
    call = {"tool": tool, "bind": {argument: "'open ' + top"}}
    tools = {tool: takes({argument: schema, "path": STRING})}
    assert len(found("unquoted-value", tools, tool, call)) == count
