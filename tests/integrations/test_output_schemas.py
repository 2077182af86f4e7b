"""Clients accept the `outputSchema` of any return type, and every result under it."""

import asyncio
import json
import sys

import fastmcp
import jsonschema
import mcp
import pytest

from tests.integrations import return_types
from tests.integrations.return_types import DATA, HINT, NAMES, Dog, Point
from tests.support.cli import run
from tests.support.installs import npm_package
from toolhints import load
from toolhints.adapter.structs import as_json, schema_of
from toolhints.integrations.fastmcp import install

TYPESCRIPT_CLIENT = """
const sdk = (path) => require(require.resolve(`@modelcontextprotocol/sdk/${path}`, {
  paths: [process.argv[1]],
}));
(async () => {
  const client = new (sdk("client/index.js").Client)({ name: "test", version: "1" });
  const server = { command: process.argv[2], args: [process.argv[3]], env: process.env };
  await client.connect(new (sdk("client/stdio.js").StdioClientTransport)(server));
  const results = {};
  for (const { name, outputSchema } of (await client.listTools()).tools) {
    results[name] = outputSchema && (await client.callTool({ name }).catch(String));
  }
  console.log(JSON.stringify(results));
  await client.close();
})();
"""


def check(results):
    assert sorted(results) == sorted(NAMES)
    for name, result in results.items():
        assert isinstance(result, dict), f"{name}: {result}"
        assert bool(result.get("isError")) == (name == "failure"), result
        assert HINT in str(result["structuredContent"]), name
        assert "hunter2" not in str(result)


@pytest.mark.parametrize("name", DATA)
@pytest.mark.parametrize("draft", [jsonschema.Draft7Validator, jsonschema.Draft202012Validator])
def test_a_value_fits_its_schema_in_either_draft(name, draft):
    annotation, value = DATA[name]
    schema = schema_of(annotation)
    draft.check_schema(schema)
    assert "#/$defs" not in json.dumps(schema)
    draft(schema, format_checker=draft.FORMAT_CHECKER).validate(json.loads(as_json(value)))


def test_a_schema_still_describes_what_is_inside():
    point, number = schema_of(list[tuple[Point, float]])["items"]["prefixItems"]
    assert (point["required"], number) == (["x"], {"type": "number"})
    assert set(schema_of(return_types.Keywords)["properties"]) == {"format", "pattern", "$ref"}


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_the_python_client_accepts_everything(mode):
    async def talk():
        async with mcp.Client(return_types.build(), mode=mode) as client:
            return {n: (await client.call_tool(n)).model_dump(by_alias=True) for n in NAMES}

    results = asyncio.run(talk())
    # From this revision on, the SDK need not put text inside an object.
    if not isinstance(text := results["text"]["structuredContent"], dict):
        assert text == "a"
        results["text"]["structuredContent"] = results["text"]["content"]
    check(results)


@pytest.mark.live
def test_the_typescript_client_accepts_everything():
    folder = npm_package("@modelcontextprotocol/sdk")
    printed = run("node", "-e", TYPESCRIPT_CLIENT, folder, sys.executable, return_types.__file__)
    check(json.loads(printed.splitlines()[-1]))


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (dict, {"a": 1}),
        (dict[str, int], {"a": 1}),
        (dict[str, Dog], {"a": Dog()}),
        (dict[str, list[Dog]], {"a": [Dog()]}),
    ],
    ids=str,
)
def test_a_map_stays_a_map_in_fastmcps_client(annotation, value):
    def stock():
        return value

    async def data(hinted):
        server = fastmcp.FastMCP(tools=[stock])
        if hinted:
            install(server, load({"tools": {"stock": {"hints": {"hasResults": [HINT]}}}}))
        async with fastmcp.Client(server) as client:
            return (await client.call_tool("stock")).data

    stock.__annotations__["return"] = annotation
    # The client makes its classes anew for each schema, so only their reprs can be equal.
    assert repr(asyncio.run(data(True))) == repr(asyncio.run(data(False)) | {"hints": [HINT]})
