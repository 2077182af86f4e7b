"""Read a list of tools from a file or a live server."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec import Struct

from toolhints import CatalogError
from toolhints._catalog.documents import as_data, parse, read_text
from toolhints._catalog.keywords import check_schemas
from toolhints._catalog.model import Catalog, ToolSpec
from toolhints._catalog.problems import Place, Problem
from toolhints._catalog.schemas import described
from toolhints_codegen.inputs import InputError

ANNOTATIONS: Final[dict[str, type]] = {  # All that MCP defines.
    "title": str,
    "readOnlyHint": bool,
    "destructiveHint": bool,
    "idempotentHint": bool,
    "openWorldHint": bool,
}
_SCHEMA_KEYS: Final = ("inputSchema", "input_schema", "parameters")  # MCP, Anthropic, OpenAI.


class Listing(Struct, frozen=True):
    """`notes` say what could not be taken over as it was."""

    tools: dict[str, ToolSpec]
    notes: list[str]


def list_tools(file: str | None, server: Sequence[str]) -> Listing | None:
    """The tools of whichever source is given."""
    if file is not None and server:
        raise InputError("give either a file of tools or a server's command, not both")
    source = file or " ".join(server[:1])
    try:
        if file is not None:
            return _listing(parse(read_text(file), "json", Place([])), source)
        if server:
            return _listing(as_data(_ask(server), Place([])), source)
    except CatalogError as error:
        raise CatalogError(error.problems, source) from None
    return None


def _ask(server: Sequence[str]) -> list[dict[str, Any]]:
    try:
        from toolhints_codegen.importing.servers import served_tools
    except ImportError as error:
        raise InputError(f"asking a live server needs the `mcp` extra ({error})") from None
    return served_tools(server)


def _listing(document: object, source: str) -> Listing:
    notes = []
    if isinstance(document, dict) and "error" in document and "tools" not in document:
        raise InputError(f"{source}: this reply is an error: {str(document['error'])[:200]}")
    if isinstance(document, dict) and "result" in document:
        document = document["result"]
    if isinstance(document, dict) and "tools" in document:
        if document.get("nextCursor"):
            notes.append(f"{source}: this is one page of a longer list (it has a nextCursor)")
        document = document["tools"]
    if not isinstance(document, list):
        raise InputError(
            f"{source}: expected a tools/list reply or a list of tools, got {described(document)}"
        )
    tools: dict[str, ToolSpec] = {}
    for number, entry in enumerate(document, 1):
        entry = entry.get("function", entry) if isinstance(entry, dict) else entry
        name = entry.get("name") if isinstance(entry, dict) else None
        if not isinstance(name, str) or not name.strip() or not name.isprintable():
            raise InputError(f"{source}: tool {number} has no usable name")
        if name in tools:
            raise InputError(f"{source}: two tools are named {name!r}")
        tools[name] = _tool(entry, f"{source}: {name}")
    misfits: list[Problem] = []
    check_schemas(Catalog(tools=tools), Place(misfits))
    for problem in misfits:  # The check removes a malformed keyword, but not this sound one.
        match problem.path:
            case ("tools", str(name), "inputSchema", "type"):
                (tools[name].input_schema or {}).pop("type", None)
    notes += [f"{source}: left out {problem.render()}" for problem in misfits]
    return Listing(tools, notes)


def _tool(entry: dict[str, Any], source: str) -> ToolSpec:
    schema = next((entry[key] for key in _SCHEMA_KEYS if entry.get(key) is not None), None)
    if schema is not None and not isinstance(schema, dict):
        raise InputError(f"{source}: expected a schema of its arguments, got {described(schema)}")
    description, given = entry.get("description"), entry.get("annotations")
    stated = given if isinstance(given, dict) else {}
    return ToolSpec(
        description=(description.strip() or None) if isinstance(description, str) else None,
        annotations={
            k: stated[k] for k, kind in ANNOTATIONS.items() if type(stated.get(k)) is kind
        },
        input_schema=schema,
    )
