"""Hints for a server built on the official MCP SDK: `install(server, hints)`."""

import functools
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeAlias

from toolhints import BulkResult, Hints, Result
from toolhints._compat import Unpack
from toolhints._extras import needs_extra
from toolhints.adapter import Adapter, Definitions, Options, Turn, parse_call
from toolhints.adapter.mcp import Message, declare, is_stateless
from toolhints.adapter.structs import (
    as_json,
    call_parameter,
    names_struct,
    signature_of,
    without_structs,
)
from toolhints.integrations._frameworks import is_async
from toolhints.integrations._mcp_serving import (
    Output,
    States,
    advised,
    definition_of,
    http_conversation,
    listing_for,
    output_for,
    response_message,
    running_tool,
)

with needs_extra("mcp"):
    from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.tools import Tool
    from mcp.server.mcpserver.utilities.func_metadata import FuncMetadata
    from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations

__all__ = ["install"]

_Request: TypeAlias = ServerRequestContext[Any, Any]


def install(
    server: MCPServer[Any],
    hints: Hints,
    *,
    states: States[_Request] | None = None,
    **options: Unpack[Options[_Request]],
) -> None:
    """Add hints to the results of all the server's tools, those registered later included.

    From here on, a tool may take its generated `…Call` in place of separate arguments. `states`
    is asked at each `tools/list` for the contexts that descriptions follow.
    """
    if not isinstance(server, MCPServer):
        raise TypeError(
            f"server must be an MCPServer, not a {type(server).__name__}; "
            "for FastMCP there is toolhints.integrations.fastmcp"
        )
    if any(isinstance(middleware, _Installed) for middleware in server.middleware):
        raise ValueError("this server has hints already")
    server.middleware.append(_Installed(server, hints, states, options))


class _Installed:
    """The middleware, with its hold on the server's registry and lifespan."""

    def __init__(
        self,
        server: MCPServer[Any],
        hints: Hints,
        states: States[_Request] | None,
        options: Options[_Request],
    ) -> None:
        options.setdefault("conversation", self.conversation)
        self.adapter = Adapter(hints, **options)
        self.states, self.names = states, options.get("names", {})
        self.runs: dict[int, list[str]] = {}
        # The SDK has no public way to a tool's function, or to the start of a run.
        registry, lowlevel = server._tool_manager, server._lowlevel_server
        self.tools = registry._tools
        self.defined = Definitions(self.tools, definition_of)
        self.register, registry.add_tool = registry.add_tool, self.add_tool  # type: ignore[method-assign,assignment]
        self.start, lowlevel.lifespan = lowlevel.lifespan, self.lifespan
        for tool in self.tools.values():
            _adopt(tool)

    def add_tool(self, fn: Callable[..., Any], **settings: Any) -> Tool:
        signature = signature_of(fn)
        parameter = call_parameter(signature)
        others = [other for other in signature.parameters.values() if other is not parameter]
        returns_struct = names_struct(signature.return_annotation)
        if parameter is None and not returns_struct:
            _adopt(tool := self.register(fn, **settings))
            return tool

        # The SDK reads the signature of this stand-in, which lacks all that pydantic would refuse.
        stand_in: Any = functools.wraps(fn)(lambda *args, **kwargs: None)
        stand_in.__signature__ = signature.replace(parameters=others)
        structured = settings.get("structured_output") is not False
        if returns_struct:
            settings["structured_output"] = False
        if parameter is not None:
            name = parameter.annotation.__tool__
            settings["name"] = settings.get("name") or self.names.get(name, name)
        tool = self.register(stand_in, **settings)
        if tool.fn is stand_in:  # Of two tools with one name, the first stays.
            tool.fn, tool.is_async = fn, is_async(fn)
            observed = _adopt(tool, structured=structured)
            if parameter is not None:
                call = parameter.annotation
                observed.takes = (
                    parameter.name,
                    functools.partial(parse_call, self.adapter.hints, call),
                )
                self.define(tool, call.__tool__, settings.get("description"))
        return tool

    def define(self, tool: Tool, name: str, own: str | None) -> None:
        """Publish what the catalog says of the tool `name`."""
        defined = self.adapter.hints.about_tool(name).definition()
        self.adapter.alias(tool.name, name)
        tool.parameters = defined["inputSchema"]
        if defined["description"] and not own:
            tool.description = ""  # Each `tools/list` fills it in for its reader.
        if defined["annotations"] and tool.annotations is None:
            tool.annotations = ToolAnnotations.model_validate(defined["annotations"])

    @asynccontextmanager
    async def lifespan(self, server: Any) -> AsyncIterator[Any]:
        async with self.start(server) as state:
            self.adapter.check(self.defined)
            keys = self.runs.setdefault(id(state), [])
            keys.append(key := uuid.uuid4().hex)
            try:
                yield state
            finally:
                keys.remove(key)
                if not keys:
                    del self.runs[id(state)]

    def conversation(self, request: _Request) -> str | None:
        """Outside HTTP a run has one reader, and is known by its lifespan's state."""
        if is_stateless(request.protocol_version):
            return None
        if (http := request.request) is not None:
            return http_conversation(http.headers, http.query_params)
        keys = self.runs.get(id(request.lifespan_context), ())
        return keys[0] if len(keys) == 1 else None

    async def __call__(self, ctx: _Request, call_next: CallNext) -> HandlerResult:
        params = ctx.params or {}
        if ctx.method == "tools/list":
            listing = await call_next(ctx)
            return await self.listed(ctx, listing) if isinstance(listing, dict) else listing
        if ctx.method == "initialize" and self.states is not None:
            return _announcing_changes(await call_next(ctx))
        if ctx.method != "tools/call" or not isinstance(name := params.get("name"), str):
            return await call_next(ctx)
        tool = self.tools.get(name)
        with self.adapter.turn(name, params.get("arguments"), ctx, self.defined) as turn:
            result = await call_next(ctx)
        if turn.advised or not isinstance(result, dict) or "content" not in result:
            return result
        return await advised(
            turn, result, tool.output_schema if tool else None, known=tool is not None
        )

    async def listed(self, request: _Request, listing: Message) -> Message:
        told = await listing_for(self.adapter, request, self.defined, self.states)
        entries = []
        for entry in listing["tools"]:
            name, tool = self.adapter.catalog_name(entry["name"]), self.tools.get(entry["name"])
            observed = _adopt(tool) if tool else None
            if observed and observed.takes:
                if (defined := told.definition(name)) is None:
                    continue
                entry = {**entry, "inputSchema": defined["inputSchema"]}
            if text := told.description(name, entry.get("description")):
                entry = {**entry, "description": text}
            responds = observed and observed.output and observed.output.responds
            entries.append(entry if responds else declare(entry))
        return {**listing, "tools": entries}


def _announcing_changes(result: HandlerResult) -> HandlerResult:
    """The SDK tells older clients that the tools never change, and states make them change."""
    if not isinstance(result, dict):
        return result
    return {**result, "capabilities": {**result["capabilities"], "tools": {"listChanged": True}}}


def _adopt(tool: Tool, *, structured: bool = True) -> "_Observed":
    if isinstance(own := tool.fn_metadata, _Observed):
        return own
    tool.fn_metadata = observed = _Observed(**dict(own))
    if structured and (output := output_for(signature_of(tool.fn).return_annotation)):
        observed.output, observed.output_schema, observed.output_model = output, output.schema, None
        vars(tool).pop("output_schema", None)  # A cached property.
    return observed


class _Observed(FuncMetadata):
    """Runs a tool's function, and sees what it really returns or raises."""

    output: Output | None = None
    takes: tuple[str, Callable[[dict[str, Any]], object]] | None = None
    """For a tool that takes a `…Call`: the parameter's name, and what parses the arguments."""

    def validate_arguments(self, arguments_to_validate: dict[str, Any]) -> dict[str, Any]:
        if self.takes is None:
            return super().validate_arguments(arguments_to_validate)
        parameter, parse = self.takes
        return {parameter: parse(arguments_to_validate)}

    async def call_fn(
        self,
        fn: Callable[..., Any],
        fn_is_async: bool,
        arguments: dict[str, Any],
        arguments_to_pass_directly: dict[str, Any] | None = None,
    ) -> Any:
        with running_tool(ServerRequestContext) as turn:
            if self.takes is not None and isinstance(refusal := arguments[self.takes[0]], Result):
                return await self.respond(refusal, turn)
            value = await super().call_fn(fn, fn_is_async, arguments, arguments_to_pass_directly)
        if isinstance(value, Result | BulkResult):
            return await self.respond(turn.responded(value) if turn else value, turn)
        if isinstance(value, CallToolResult | InputRequiredResult):
            return value
        if turn is not None:
            turn.value = value
        if self.output is not None:
            return CallToolResult.model_validate(self.output.message(as_json(value)))
        return without_structs(value)

    async def respond(
        self, response: Result[Any] | BulkResult[Any], turn: Turn[object] | None
    ) -> CallToolResult:
        message = await response_message(turn, response, self.output, self.output_schema)
        return CallToolResult.model_validate(message)
