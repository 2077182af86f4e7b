"""Hints for a LangChain agent: `create_agent(..., middleware=[HintsMiddleware(hints)])`."""

import functools
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from msgspec import UNSET, Struct

from toolhints._catalog.model import Schema
from toolhints._compat import Unpack
from toolhints._compile.operators import lookup
from toolhints._extras import needs_extra
from toolhints._hints import Hints
from toolhints._runtime.advice import Advice
from toolhints._runtime.attaching import attach_to_text, with_lines
from toolhints._runtime.bulk import BulkResult
from toolhints._runtime.lines import PREFIX
from toolhints._runtime.results import Result
from toolhints.adapter._adviser import UNDEFINED, Adviser, Define, Definition, Options
from toolhints.adapter._readers import Reader
from toolhints.adapter._structs import as_text, holds_struct
from toolhints.adapter._turns import Catch, Turn, checked_catch

with needs_extra("langchain"):
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ToolCallRequest
    from langchain_core.messages import HumanMessage, ToolMessage
    from langchain_core.tools import BaseTool, ToolException
    from langchain_core.utils.function_calling import convert_to_openai_tool
    from langgraph.errors import GraphBubbleUp
    from langgraph.types import Command
    from pydantic.alias_generators import to_camel

__all__ = ["HintsMiddleware"]

_Answer: TypeAlias = ToolMessage | Command[Any]
_Response: TypeAlias = Result[Any] | BulkResult[Any]


class HintsMiddleware(AgentMiddleware[Any, Any]):
    """Adds hints to the results of all an agent's tools.

    A `ToolException` and the exceptions in `catch`, by default those under the catalog's `errors`,
    reach the model as failures instead of ending the run. Callbacks get the `ToolCallRequest`.
    """

    def __init__(
        self,
        hints: Hints,
        *,
        catch: Catch | None = None,
        **options: Unpack[Options[ToolCallRequest]],
    ) -> None:
        super().__init__()
        options.setdefault("conversation", _conversation)
        self._adviser, self._catch = Adviser(hints, **options), checked_catch(catch)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Any]
    ) -> Any:
        """Compare the catalog with the tools of the first request."""
        self._check(request.tools)
        return handler(request)

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[Any]]
    ) -> Any:
        """The same for an async run."""
        self._check(request.tools)
        return await handler(request)

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Answer]
    ) -> _Answer:
        """Advise on what the tool returns or raises."""
        reader = self._adviser.reader(request, *_registered(request))
        call = _Call(request, self._turn(request), reader)
        try:
            with call.turn:
                answer = handler(call.observed())
        except Exception as error:
            if not self._catches(call.turn, error):
                raise
            return call.failure(reader.tailor(call.turn.raised(error)))
        if message := call.unadvised(answer):
            _add(message, reader.tailor(call.advice(message)))
        return answer

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Answer]]
    ) -> _Answer:
        """The same for an async run."""
        reader = await self._adviser.areader(request, *_registered(request))
        call = _Call(request, self._turn(request), reader)
        try:
            with call.turn:
                answer = await handler(call.observed())
        except Exception as error:
            if not self._catches(call.turn, error):
                raise
            return call.failure(await reader.atailor(call.turn.raised(error)))
        if message := call.unadvised(answer):
            _add(message, await reader.atailor(call.advice(message)))
        return answer

    def _check(self, tools: Sequence[object]) -> None:
        if not self._adviser.checked:
            self._adviser.check({t.name: _schema(t) for t in tools if isinstance(t, BaseTool)})

    def _turn(self, request: ToolCallRequest) -> Turn:
        call = request.tool_call
        return self._adviser.turn(call["name"], call["args"], _definition(request.tool))

    def _catches(self, turn: Turn, error: Exception) -> bool:
        if isinstance(error, GraphBubbleUp):  # An interrupt, or a command to the parent graph.
            return False
        return isinstance(error, ToolException) or turn.catches(error, self._catch)


class _Call(Struct):
    """One tool call, with what its function was seen to do."""

    request: ToolCallRequest
    turn: Turn
    reader: Reader
    ran: bool = False
    value: object = UNSET
    error: Exception | None = None

    def observed(self) -> ToolCallRequest:
        """The request for a stand-in, since middleware gets a Struct only as its repr."""
        if (tool := self.request.tool) is None:
            return self.request
        paired = tool.response_format == "content_and_artifact"

        def split(value: Any) -> tuple[object, tuple[object, ...]]:
            is_pair = paired and isinstance(value, tuple) and len(value) == 2
            self.value = value[0] if is_pair else value
            return self.value, value[1:] if is_pair else ()

        @functools.wraps(tool._run)
        def run(*args: Any, **kwargs: Any) -> object:
            with self.running():
                value, artifact = split(tool._run(*args, **kwargs))
            if isinstance(value, Result | BulkResult):
                value = self.reader.tailor(self.turn.responded(value))
            return _content(value, artifact)

        @functools.wraps(tool._arun)
        async def arun(*args: Any, **kwargs: Any) -> object:
            with self.running():
                value, artifact = split(await tool._arun(*args, **kwargs))
            if isinstance(value, Result | BulkResult):
                value = await self.reader.atailor(self.turn.responded(value))
            return _content(value, artifact)

        stand_in = tool.model_copy()
        vars(stand_in).update(_run=run, _arun=arun)
        return self.request.override(tool=stand_in)

    @contextmanager
    def running(self) -> Iterator[None]:
        self.ran, self.value, self.error = True, UNSET, None  # Other middleware may retry.
        try:
            yield
        except Exception as error:
            self.error = error
            raise

    def unadvised(self, answer: object) -> ToolMessage | None:
        """The message that answers this call, unless the tool has put its own advice in it."""
        message = _message_in(answer, self.request.tool_call["id"])
        if message is None or not isinstance(self.value, Result | BulkResult):
            return message
        if self.value.status == "error":
            message.status = "error"
        return None

    def advice(self, message: ToolMessage) -> Advice:
        text = str(message.text)
        if message.status != "error":
            is_value = (
                self.value is not UNSET and _message_in(self.value, message.tool_call_id) is None
            )
            return self.turn.gave(self.value if is_value else text or message.content, [text])
        if self.request.tool is None:
            return self.turn.unknown(self.reader, text)
        return self.turn.failed(text, self.error) if self.ran else self.turn.refused(text)

    def failure(self, response: _Response) -> ToolMessage:
        call = self.request.tool_call
        return ToolMessage(
            response.to_json(), name=call["name"], tool_call_id=call["id"], status="error"
        )


def _content(value: object, artifact: tuple[object, ...]) -> object:
    parts = value if isinstance(value, list) else [value]
    steers = any(isinstance(part, Command) for part in parts)  # Its Structs are the graph's state.
    content = as_text(value) if not steers and holds_struct(value) else value
    return (content, *artifact) if artifact else content


def _message_in(answer: object, call_id: str | None) -> ToolMessage | None:
    if isinstance(answer, ToolMessage):
        return answer if answer.tool_call_id == call_id else None
    if isinstance(answer, Command):
        answer = answer.update.get("messages") if isinstance(answer.update, dict) else answer.update
    parts = answer if isinstance(answer, list) else ()
    return next(filter(None, (_message_in(part, call_id) for part in parts)), None)


def _add(message: ToolMessage, advice: Advice) -> None:
    if isinstance(message.content, str):
        message.content = attach_to_text(message.content, advice, PREFIX)
    elif lines := with_lines("", advice, PREFIX):
        # LangChain takes an empty list of findings for an empty list of blocks.
        blocks = [*message.content, {"type": "text", "text": lines}]
        message.content = blocks if message.content else attach_to_text("[]", advice, PREFIX)


def _schema(tool: BaseTool) -> Schema | None:
    """As the model is shown it, without injected arguments."""
    schema: Schema | None = convert_to_openai_tool(tool).get("function", {}).get("parameters")
    return schema


def _definition(tool: BaseTool | None) -> Definition:
    """A tool that came from an MCP server has its annotations among its metadata."""
    if tool is None:
        return UNDEFINED
    stated = lookup(lookup(lookup(tool.metadata, "mcp"), "tool"), "annotations") or tool.metadata
    camel = {to_camel(key): value for key, value in (stated or {}).items() if type(value) is bool}
    return Definition(_schema(tool), camel)


def _registered(request: ToolCallRequest) -> tuple[list[str], Define]:
    tools = {tool.name: tool for tool in (*request.runtime.tools, *filter(None, [request.tool]))}
    return [*tools], lambda name: _definition(tools[name])


def _conversation(request: ToolCallRequest) -> str | None:
    """The thread, or without one the run.

    A subagent inherits the thread, and a summary replaces its history. Both have another first
    message, and so another key.
    """
    state = request.state
    messages = state.get("messages") if isinstance(state, dict) else getattr(state, "messages", ())
    if not messages:
        return None
    thread = request.runtime.config.get("configurable", {}).get("thread_id")
    if thread is not None:
        return f"{thread}:{messages[0].id}"
    asked = max((i for i, m in enumerate(messages) if isinstance(m, HumanMessage)), default=0)
    ids = [message.id for message in messages[asked : asked + 2]]
    return ":".join(ids) if all(ids) else None
