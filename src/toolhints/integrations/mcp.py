"""Hints for a server built on the official MCP SDK: `install(server, hints)`."""

import functools
import inspect
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Final, TypeAlias, Unpack

import msgspec

from toolhints._compile.values import encode, to_data
from toolhints._compose.advice import Advice
from toolhints._compose.typed import ToolCall
from toolhints._deliver.bulk import BulkResult
from toolhints._deliver.results import Response, Result
from toolhints._hints import Hints
from toolhints.integrations._adviser import Adviser, Options
from toolhints.integrations._definitions import call_parameter, description, input_schema, parse
from toolhints.integrations._extras import needs_extra
from toolhints.integrations._mcp_messages import Message, data_of, declare, place, text_of
from toolhints.integrations._mcp_serving import States, http_conversation, states_for, struct_output
from toolhints.integrations._readers import Reader
from toolhints.integrations._structs import holds_struct, names_struct, signature_of
from toolhints.integrations._turns import Turn

with needs_extra("mcp"):
    from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.tools import Tool
    from mcp.server.mcpserver.utilities.func_metadata import FuncMetadata
    from mcp.types import CallToolResult, TextContent, ToolAnnotations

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
    if any(isinstance(middleware, _Installed) for middleware in server.middleware):
        raise ValueError("this server has hints already")
    server.middleware.append(_Installed(server, hints, states, options))


@dataclass(slots=True)
class _Visit:
    """One `tools/call`. Middleware sees only messages, so the tool's side reports here."""

    installed: "_Installed"
    request: _Request
    tool: Tool | None
    turn: Turn
    ran: bool = False
    advised: bool = False
    value: object = msgspec.UNSET
    error: Exception | None = None


_VISIT: Final[ContextVar[_Visit | None]] = ContextVar("toolhints.mcp", default=None)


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
        self.adviser = Adviser(hints, **options)
        self.states, self.names = states, options.get("names", {})
        self.runs: dict[int, list[str]] = {}
        # The SDK has no public way to a tool's function, or to the start of a run.
        registry, lowlevel = server._tool_manager, server._lowlevel_server
        self.tools = registry._tools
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
            return _adopt(self.register(fn, **settings))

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
            tool.fn, tool.is_async = fn, inspect.iscoroutinefunction(fn)
            _adopt(tool, structured=structured)
            if parameter is not None:
                self.define(tool, parameter, settings.get("description"))
        return tool

    def define(self, tool: Tool, parameter: inspect.Parameter, own: str | None) -> None:
        hints, name = self.adviser.hints, parameter.annotation.__tool__
        spec = hints._engine.program.plan(name).spec
        self.adviser.alias(tool.name, name)
        tool.parameters = input_schema(hints, name)
        if spec.description and not own:
            tool.description = ""  # Each `tools/list` fills it in for its reader.
        if spec.annotations and tool.annotations is None:
            tool.annotations = ToolAnnotations.model_validate(spec.annotations)
        assert isinstance(tool.fn_metadata, _Observed)
        tool.fn_metadata.takes = (parameter.name, hints, parameter.annotation)

    @asynccontextmanager
    async def lifespan(self, server: Any) -> AsyncIterator[Any]:
        async with self.start(server) as state:
            self.adviser.check({name: tool.parameters for name, tool in self.tools.items()})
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
        if (http := request.request) is not None:
            return http_conversation(http.headers, http.query_params)
        keys = self.runs.get(id(request.lifespan_context), ())
        return keys[0] if len(keys) == 1 else None

    async def reader(self, request: _Request) -> Reader:
        return await self.adviser.areader(request, self.tools)

    async def __call__(self, ctx: _Request, call_next: CallNext) -> HandlerResult:
        params = ctx.params or {}
        if ctx.method == "tools/list":
            listing = await call_next(ctx)
            return await self.listed(ctx, listing) if isinstance(listing, dict) else listing
        if ctx.method != "tools/call" or not isinstance(name := params.get("name"), str):
            return await call_next(ctx)
        tool = self.tools.get(name)
        turn = self.adviser.turn(name, params.get("arguments"), tool.parameters if tool else None)
        visit = _Visit(self, ctx, tool, turn)
        token = _VISIT.set(visit)
        try:
            with turn:
                result = await call_next(ctx)
        finally:
            _VISIT.reset(token)
        if visit.advised or not isinstance(result, dict) or "content" not in result:
            return result
        reader = await self.reader(ctx)
        advice = await reader.atailor(_advice(visit, result, reader))
        schema = tool.output_schema if tool else None
        # For an older client the SDK has put anything but an object inside an open one.
        return place(
            result, advice, schema if schema and schema.get("type") in (None, "object") else None
        )

    async def listed(self, request: _Request, listing: Message) -> Message:
        reader, states = await self.reader(request), await states_for(request, self.states)
        entries = []
        for entry in listing["tools"]:
            tool = self.adviser.catalog_name(entry["name"])
            if text := description(reader, tool, entry.get("description"), states):
                entry = {**entry, "description": text}
            metadata = getattr(self.tools.get(entry["name"]), "fn_metadata", None)
            entries.append(entry if getattr(metadata, "responds", False) else declare(entry))
        return {**listing, "tools": entries}


def _advice(visit: _Visit, result: Message, reader: Reader) -> Advice:
    turn = visit.turn
    if not result.get("isError"):
        unseen = visit.value is msgspec.UNSET or isinstance(visit.value, CallToolResult)
        return turn.gave(data_of(result) if unseen else visit.value)
    if visit.tool is None:
        return turn.unknown(reader)
    if visit.ran:
        return turn.failed(text_of(result), visit.error, result.get("structuredContent"))
    return turn.refused(text_of(result))


def _adopt(tool: Tool, *, structured: bool = True) -> Tool:
    if isinstance(own := tool.fn_metadata, _Observed):
        return tool
    returns = signature_of(tool.fn).return_annotation
    tool.fn_metadata = observed = _Observed(**dict(own), responds=names_struct(returns, Response))
    if structured and (output := struct_output(returns)):
        observed.output_model = None
        observed.output_schema, observed.wrap_output = output
        vars(tool).pop("output_schema", None)  # A cached property.
    return tool


class _Observed(FuncMetadata):
    """Runs a tool's function, and sees what it really returns or raises."""

    responds: bool = False
    takes: Any = None
    """For a tool that takes a `…Call`: the parameter's name, the hints and the class."""

    def validate_arguments(self, arguments_to_validate: dict[str, Any]) -> dict[str, Any]:
        if self.takes is None:
            return super().validate_arguments(arguments_to_validate)
        parameter, hints, call = self.takes
        return {parameter: parse(hints, call, arguments_to_validate)}

    async def call_fn(
        self,
        fn: Callable[..., Any],
        fn_is_async: bool,
        arguments: dict[str, Any],
        arguments_to_pass_directly: dict[str, Any] | None = None,
    ) -> Any:
        visit = _VISIT.get()
        if visit is not None and (visit.ran or visit.tool is None or visit.tool.fn is not fn):
            visit = None  # One tool is calling another, and the model will not see this result.
        if self.takes is not None and not isinstance(arguments[self.takes[0]], ToolCall):
            return await self.respond(arguments[self.takes[0]], visit)
        if visit is not None:
            visit.ran = True
            visit.turn.accept(arguments)
        try:
            value = await super().call_fn(fn, fn_is_async, arguments, arguments_to_pass_directly)
        except Exception as error:
            if visit is not None:
                visit.error = error
            raise
        if isinstance(value, Result | BulkResult):
            return await self.respond(visit.turn.responded(value) if visit else value, visit)
        if visit is not None:
            visit.value = value
        if self.output_model is None and self.output_schema is not None:
            return value if isinstance(value, CallToolResult) else self.encoded(value)
        return to_data(value) if self.output_model is None and holds_struct(value) else value

    async def respond(
        self, response: Result[Any] | BulkResult[Any], visit: _Visit | None
    ) -> CallToolResult:
        if visit is not None:
            reader = await visit.installed.reader(visit.request)
            response = await reader.atailor(response)
        text, failed = encode(response), response.status == "error"
        result = CallToolResult(content=[TextContent(text=text.decode())], is_error=failed)
        # Clients hold even an error's structured content to the schema, which may not be ours.
        if self.responds or self.output_schema is None or not failed:
            result.structured_content = msgspec.json.decode(text)
        if visit is not None:
            visit.advised = True
        return result

    def encoded(self, value: object) -> CallToolResult:
        text = encode(value)
        data = msgspec.json.decode(text)
        return CallToolResult(
            content=[TextContent(text=text.decode())],
            structured_content={"result": data} if self.wrap_output else data,
        )
