"""What the two MCP server frameworks share."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from toolhints._catalog.model import Schema
from toolhints._compose.facts import warn
from toolhints._compose.typed import Context
from toolhints._deliver.results import Response
from toolhints.integrations._adviser import Ask, Request, ask_about
from toolhints.integrations._structs import names_struct, schema_of

States: TypeAlias = Ask[Request, Iterable[Context[Any, Any]]]
"""Gives the current context of each tool whose description follows a state."""


async def states_for(request: Request, states: States[Request] | None) -> list[Context[Any, Any]]:
    try:
        return [] if states is None else list(await ask_about(request, states))
    except Exception as error:
        warn(f"the states callback failed and was skipped: {error!r}")
        return []


def http_conversation(headers: Mapping[str, str], query: Mapping[str, str]) -> str | None:
    """The session of streamable HTTP or of SSE. Revision 2026-07-28 has none."""
    return headers.get("mcp-session-id") or query.get("session_id")


def struct_output(annotation: object) -> tuple[Schema, bool] | None:
    """For a return type with a Struct in it: the schema, and whether values go under `result`."""
    if not names_struct(annotation):
        return None
    schema = schema_of(annotation)
    if schema.get("type") == "object":
        return schema, False
    if names_struct(annotation, Response):  # Such as `Result[T] | None`: never a second envelope.
        return {"type": "object"}, False
    return {"type": "object", "properties": {"result": schema}, "required": ["result"]}, True
