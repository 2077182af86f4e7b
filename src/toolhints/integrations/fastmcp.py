"""Hints for a FastMCP server: `install(server, hints)`."""

import uuid
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from toolhints._compat import Unpack
from toolhints._extras import needs_extra
from toolhints._hints import Hints
from toolhints._runtime.bulk import BulkResult
from toolhints._runtime.results import Response, Result
from toolhints.adapter._adviser import Adviser, Options
from toolhints.adapter._definitions import description
from toolhints.adapter._mcp_messages import Message, declare, is_stateless, text_of
from toolhints.adapter._mcp_serving import (
    VISIT,
    Output,
    States,
    Visit,
    definition_of,
    http_conversation,
    output_for,
    response_message,
    running_tool,
    states_for,
)
from toolhints.adapter._readers import Reader
from toolhints.adapter._structs import names_struct, signature_of, without_structs

with needs_extra("fastmcp"):
    from fastmcp import Context, FastMCP
    from fastmcp.exceptions import DisabledError, NotFoundError, ToolError, ValidationError
    from fastmcp.server.middleware import CallNext, Middleware, MiddlewareContext
    from fastmcp.server.providers import Provider
    from fastmcp.tools import FunctionTool, Tool, ToolResult
    from fastmcp.tools.base import InputRequiredToolResult
    from mcp.types import CallToolRequestParams, CallToolResult, ListToolsRequest

__all__ = ["install"]


def install(
    server: FastMCP[Any],
    hints: Hints,
    *,
    states: States[Context] | None = None,
    **options: Unpack[Options[Context]],
) -> None:
    """Add hints to the results of all the server's tools, mounted and later ones included.

    `states` is asked at each `tools/list` for the contexts that descriptions follow.
    """
    if not isinstance(server, FastMCP):
        raise TypeError(
            f"server must be a FastMCP, not a {type(server).__name__}; "
            "for the official SDK there is toolhints.integrations.mcp"
        )
    if any(isinstance(middleware, _Installed) for middleware in server.middleware):
        raise ValueError("this server has hints already")
    server.add_middleware(_Installed(server, hints, states, options))


class _Installed(Middleware):
    def __init__(
        self,
        server: FastMCP[Any],
        hints: Hints,
        states: States[Context] | None,
        options: Options[Context],
    ) -> None:
        options.setdefault("conversation", self.conversation)
        self.server, self.states, self.adviser = server, states, Adviser(hints, **options)
        self.process = uuid.uuid4().hex

    def conversation(self, context: Context) -> str | None:
        request = context.request_context
        if request is None or is_stateless(request.protocol_version):
            return None
        if (http := request.request) is not None:
            return http_conversation(http.headers, http.query_params)
        return self.process if context.transport == "stdio" else context.session_id

    async def reader(self, context: Context, tools: Mapping[str, Tool], namespace: str) -> Reader:
        """The reader of a mounted server knows its tools with the `namespace` in front."""
        reader = await self.adviser.areader(context, tools, lambda name: definition_of(tools[name]))
        if not namespace:
            return reader
        names = {self.adviser.catalog_name(name): namespace + name for name in tools}
        hosted = {tool: name for tool, name in reader.audience.names.items() if name not in tools}
        return replace(reader, audience=replace(reader.audience, names=names | hosted))

    async def on_request(
        self, context: MiddlewareContext[Any], call_next: CallNext[Any, Any]
    ) -> Any:
        if not self.adviser.checked:
            tools = await Provider.list_tools(self.server)  # Whoever is asking.
            self.adviser.check({tool.name: tool.parameters for tool in tools})
        return await call_next(context)

    async def on_list_tools(
        self,
        context: MiddlewareContext[ListToolsRequest],
        call_next: CallNext[ListToolsRequest, Sequence[Tool]],
    ) -> Sequence[Tool]:
        await _adopt_tools(self.server)
        tools = await call_next(context)
        if (request := context.fastmcp_context) is None:
            return tools
        reader = await self.adviser.areader(request, [tool.name for tool in tools])
        states = await states_for(request, self.states)
        listed = []
        for tool in tools:
            name, schema = self.adviser.catalog_name(tool.name), tool.output_schema
            if not (isinstance(tool, _Observed) and tool.output and tool.output.responds):
                schema = declare({"outputSchema": schema})["outputSchema"]
            text = description(reader, name, tool.description, states)
            listed.append(tool.model_copy(update={"description": text, "output_schema": schema}))
        return listed

    async def on_call_tool(
        self,
        context: MiddlewareContext[CallToolRequestParams],
        call_next: CallNext[CallToolRequestParams, ToolResult],
    ) -> ToolResult:
        request, outer = context.fastmcp_context, VISIT.get()
        if request is None or (outer is not None and outer.ran):  # One tool is calling another.
            return await call_next(context)
        if outer is not None:  # This server is mounted in one that has hints of its own.
            outer.advised = True
        await _adopt_tools(self.server)
        tools = {tool.name: tool for tool in await self.server.list_tools(run_middleware=False)}
        name = context.message.name
        tool = tools.get(name)
        turn = self.adviser.turn(name, context.message.arguments, definition_of(tool))
        called = outer.called if outer else name
        namespace = called.removesuffix(name) if called.endswith(name) else ""
        visit = Visit(called, turn, lambda: self.reader(request, tools, namespace))
        try:
            with visit.current():
                result = await call_next(context)
        except (NotFoundError, DisabledError) as error:
            if tool is not None or request.request_context is None:
                raise
            # FastMCP replaces the text of these two, so the hints need another class.
            text = await _with_hints(visit, f"Unknown tool: {name!r}", known=False)
            raise ToolError(text) from error
        except (ToolError, ValidationError) as error:
            if visit.advised:
                raise
            visit.error, visit.ran = error, visit.ran and isinstance(error, ToolError)
            # Of the same class, for the middleware further out, whatever its constructor takes.
            hinted = type(error).__new__(type(error), await _with_hints(visit, str(error)))
            vars(hinted).update(vars(error))
            raise hinted.with_traceback(error.__traceback__) from error.__cause__
        if visit.advised or not _is_answer(result):
            return result
        message = {
            "content": [block.model_dump(by_alias=True) for block in result.content],
            "structuredContent": result.structured_content,
            "isError": result.is_error,
        }
        placed = await visit.placed(message, tool.output_schema if tool else None, known=True)
        if placed is message:
            return result
        new = CallToolResult.model_validate(placed)
        return result.model_copy(
            update={"content": new.content, "structured_content": new.structured_content}
        )


def _is_answer(result: object) -> bool:
    """Neither a question for the user, nor the handle of a background task."""
    return isinstance(result, ToolResult) and not isinstance(result, InputRequiredToolResult)


async def _with_hints(visit: Visit, text: str, *, known: bool = True) -> str:
    message = {"content": [{"type": "text", "text": text}], "isError": True}
    return text_of(await visit.placed(message, None, known=known))


async def _adopt_tools(server: FastMCP[Any]) -> None:
    """Middleware gets a value only once it has been converted, which turns a Struct into a repr."""
    for tool in await server.local_provider.list_tools():
        if type(tool) is FunctionTool:
            tool.__class__ = _Observed
            if isinstance(tool, _Observed) and (output := tool.output):
                wrapping = {"x-fastmcp-wrap-result": True} if output.wraps else {}
                tool.output_schema = output.schema | wrapping
    for provider in server.providers:
        while hasattr(provider, "_inner"):  # A namespace.
            provider = provider._inner
        if isinstance(mounted := getattr(provider, "server", None), FastMCP):
            await _adopt_tools(mounted)


class _Pending(ToolResult):
    """Takes a value out of `convert_result`, which cannot wait for a store."""

    value: Any = None


class _Observed(FunctionTool):
    """A function's tool that sees what the function really returns."""

    @cached_property
    def output(self) -> Output | None:
        """FastMCP derives no schema from other Structs, so one that it has is the author's."""
        returns = signature_of(self.fn).return_annotation
        is_ours = not self.output_schema or names_struct(returns, Response)
        return output_for(returns) if is_ours else None

    async def run(self, arguments: dict[str, Any]) -> ToolResult:
        with running_tool() as visit:
            result = await super().run(arguments)
        if not isinstance(result, _Pending):
            return result
        value = result.value
        if isinstance(value, Result | BulkResult):
            if visit is not None:
                value = await visit.tailored(visit.turn.responded(value))
            return _result(response_message(value, self.output, self.output_schema))
        if visit is not None:
            visit.value = value
        if self.output is not None:
            return _result(self.output.message(value))
        return super().convert_result(without_structs(value))

    def convert_result(self, raw_value: Any) -> ToolResult:
        if isinstance(raw_value, ToolResult | CallToolResult):
            return super().convert_result(raw_value)
        return _Pending.model_construct(content=[], value=raw_value)


def _result(message: Message) -> ToolResult:
    return ToolResult.from_mcp_result(CallToolResult.model_validate(message))
