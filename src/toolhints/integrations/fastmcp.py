"""Hints for a FastMCP server: `install(server, hints)`."""

import uuid
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from toolhints import BulkResult, Hints, Result
from toolhints._compat import Unpack
from toolhints._extras import needs_extra
from toolhints.adapter import Adapter, Definitions, Options, Turn
from toolhints.adapter.mcp import Message, declare, is_stateless, text_of
from toolhints.adapter.structs import as_json, names_response, signature_of, without_structs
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
        self.server, self.states, self.adapter = server, states, Adapter(hints, **options)
        self.process = uuid.uuid4().hex

    def conversation(self, context: Context) -> str | None:
        request = context.request_context
        if request is None or is_stateless(request.protocol_version):
            return None
        if (http := request.request) is not None:
            return http_conversation(http.headers, http.query_params)
        return self.process if context.transport == "stdio" else context.session_id

    async def on_request(
        self, context: MiddlewareContext[Any], call_next: CallNext[Any, Any]
    ) -> Any:
        if not self.adapter.checked:
            tools = await Provider.list_tools(self.server)  # Whoever is asking.
            self.adapter.check({tool.name: definition_of(tool) for tool in tools})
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
        defined = Definitions({tool.name: tool for tool in tools}, definition_of)
        told = await listing_for(self.adapter, request, defined, self.states)
        listed = []
        for tool in tools:
            name, schema = self.adapter.catalog_name(tool.name), tool.output_schema
            if not (isinstance(tool, _Observed) and tool.output and tool.output.responds):
                schema = declare({"outputSchema": schema})["outputSchema"]
            text = told.description(name, tool.description)
            listed.append(tool.model_copy(update={"description": text, "output_schema": schema}))
        return listed

    async def on_call_tool(
        self,
        context: MiddlewareContext[CallToolRequestParams],
        call_next: CallNext[CallToolRequestParams, ToolResult],
    ) -> ToolResult:
        request, outer = context.fastmcp_context, Turn.current()
        outer = outer if outer and isinstance(outer.request, Context) else None
        if request is None or (outer is not None and outer.ran):  # One tool is calling another.
            return await call_next(context)
        if outer is not None:  # This server is mounted in one that has hints of its own.
            outer.advised = True
        await _adopt_tools(self.server)
        tools = {tool.name: tool for tool in await self.server.list_tools(run_middleware=False)}
        name = context.message.name
        tool = tools.get(name)
        called = outer.name if outer else name
        namespace = called.removesuffix(name) if called.endswith(name) else ""
        defined = Definitions(tools, definition_of)
        turn = self.adapter.turn(
            name, context.message.arguments, request, defined, prefix=namespace
        )
        turn.name = called
        try:
            with turn:
                result = await call_next(context)
        except (NotFoundError, DisabledError) as error:
            if tool is not None or request.request_context is None:
                raise
            # FastMCP replaces the text of these two, so the hints need another class.
            text = await _with_hints(turn, f"Unknown tool: {name!r}", known=False)
            raise ToolError(text) from error
        except (ToolError, ValidationError) as error:
            if turn.advised:
                raise
            turn.error, turn.ran = error, turn.ran and isinstance(error, ToolError)
            # Of the same class, for the middleware further out, whatever its constructor takes.
            hinted = type(error).__new__(type(error), await _with_hints(turn, str(error)))
            vars(hinted).update(vars(error))
            raise hinted.with_traceback(error.__traceback__) from error.__cause__
        if turn.advised or not _is_answer(result):
            return result
        message = {
            "content": [block.model_dump(by_alias=True) for block in result.content],
            "structuredContent": result.structured_content,
            "isError": result.is_error,
        }
        placed = await advised(turn, message, tool.output_schema if tool else None, known=True)
        if placed is message:
            return result
        new = CallToolResult.model_validate(placed)
        return result.model_copy(
            update={"content": new.content, "structured_content": new.structured_content}
        )


def _is_answer(result: object) -> bool:
    """Neither a question for the user, nor the handle of a background task."""
    return isinstance(result, ToolResult) and not isinstance(result, InputRequiredToolResult)


async def _with_hints(turn: Turn[Context], text: str, *, known: bool = True) -> str:
    message = {"content": [{"type": "text", "text": text}], "isError": True}
    return text_of(await advised(turn, message, None, known=known))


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
        is_ours = not self.output_schema or names_response(returns)
        return output_for(returns) if is_ours else None

    async def run(self, arguments: dict[str, Any]) -> ToolResult:
        with running_tool(Context) as turn:
            result = await super().run(arguments)
        if not isinstance(result, _Pending):
            return result
        value = result.value
        if isinstance(value, Result | BulkResult):
            value = turn.responded(value) if turn else value
            return _result(await response_message(turn, value, self.output, self.output_schema))
        if turn is not None:
            turn.value = value
        if self.output is not None:
            return _result(self.output.message(as_json(value)))
        return super().convert_result(without_structs(value))

    def convert_result(self, raw_value: Any) -> ToolResult:
        if isinstance(raw_value, ToolResult | CallToolResult):
            return super().convert_result(raw_value)
        return _Pending.model_construct(content=[], value=raw_value)


def _result(message: Message) -> ToolResult:
    return ToolResult.from_mcp_result(CallToolResult.model_validate(message))
