"""Hints for a LangChain agent: `create_agent(..., middleware=[HintsMiddleware(hints)])`."""

import functools
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from msgspec import UNSET

from toolhints import Advice, BulkResult, Hints, Result, attach
from toolhints._compat import Unpack
from toolhints._extras import needs_extra
from toolhints.adapter import Adapter, Definition, Definitions, Options, Turn
from toolhints.adapter.structs import as_text, holds_struct
from toolhints.integrations._frameworks import Catch, catches, checked_catch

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
_Turn: TypeAlias = Turn[ToolCallRequest]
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
        self._adapter, self._catch = Adapter(hints, **options), checked_catch(catch)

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
        turn = self._turn(request)
        try:
            with turn:
                answer = handler(_observed(turn))
        except Exception as error:
            if not self._catches(turn, error):
                raise
            return _failure(turn, turn.tailor(turn.raised(error)))
        if message := _unadvised(turn, answer):
            _add(message, turn.tailor(_advice(turn, message)))
        return answer

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Answer]]
    ) -> _Answer:
        """The same for an async run."""
        turn = self._turn(request)
        await turn.identify()
        try:
            with turn:
                answer = await handler(_observed(turn))
        except Exception as error:
            if not self._catches(turn, error):
                raise
            return _failure(turn, await turn.atailor(turn.raised(error)))
        if message := _unadvised(turn, answer):
            _add(message, await turn.atailor(_advice(turn, message)))
        return answer

    def _check(self, tools: Sequence[object]) -> None:
        if not self._adapter.checked:
            self._adapter.check({t.name: _definition(t) for t in tools if isinstance(t, BaseTool)})

    def _turn(self, request: ToolCallRequest) -> _Turn:
        call, own = request.tool_call, filter(None, [request.tool])
        tools = Definitions(
            {tool.name: tool for tool in (*request.runtime.tools, *own)}, _definition
        )
        return self._adapter.turn(call["name"], call["args"], request, tools)

    def _catches(self, turn: _Turn, error: Exception) -> bool:
        if isinstance(error, GraphBubbleUp):  # An interrupt, or a command to the parent graph.
            return False
        return isinstance(error, ToolException) or catches(turn, error, self._catch)


def _observed(turn: _Turn) -> ToolCallRequest:
    """The request for a stand-in, since middleware gets a Struct only as its repr."""
    if (tool := turn.request.tool) is None:
        return turn.request
    paired = tool.response_format == "content_and_artifact"

    def split(value: Any) -> tuple[object, tuple[object, ...]]:
        is_pair = paired and isinstance(value, tuple) and len(value) == 2
        turn.value = value[0] if is_pair else value
        return turn.value, value[1:] if is_pair else ()

    @functools.wraps(tool._run)
    def run(*args: Any, **kwargs: Any) -> object:
        with _running(turn):
            value, artifact = split(tool._run(*args, **kwargs))
        if isinstance(value, Result | BulkResult):
            value = turn.encode(turn.tailor(turn.responded(value))).decode()
        return _content(value, artifact)

    @functools.wraps(tool._arun)
    async def arun(*args: Any, **kwargs: Any) -> object:
        with _running(turn):
            value, artifact = split(await tool._arun(*args, **kwargs))
        if isinstance(value, Result | BulkResult):
            value = turn.encode(await turn.atailor(turn.responded(value))).decode()
        return _content(value, artifact)

    stand_in = tool.model_copy()
    vars(stand_in).update(_run=run, _arun=arun)
    return turn.request.override(tool=stand_in)


@contextmanager
def _running(turn: _Turn) -> Iterator[None]:
    turn.ran, turn.value, turn.error = True, UNSET, None  # Other middleware may retry.
    try:
        yield
    except Exception as error:
        turn.error = error
        raise


def _unadvised(turn: _Turn, answer: object) -> ToolMessage | None:
    """The message that answers this call, unless the tool has put its own advice in it."""
    message = _message_in(answer, turn.request.tool_call["id"])
    if message is None or not isinstance(turn.value, Result | BulkResult):
        return message
    if turn.value.status == "error":
        message.status = "error"
    return None


def _advice(turn: _Turn, message: ToolMessage) -> Advice:
    text = str(message.text)
    if message.status != "error":
        is_value = turn.value is not UNSET and _message_in(turn.value, message.tool_call_id) is None
        return turn.gave(turn.value if is_value else text or message.content, text)
    if turn.request.tool is None:
        return turn.unknown(text)
    return turn.failed(text, turn.error, ran=turn.ran)


def _failure(turn: _Turn, response: _Response) -> ToolMessage:
    call_id = turn.request.tool_call["id"]
    return ToolMessage(response.to_json(), name=turn.name, tool_call_id=call_id, status="error")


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
        message.content = attach(message.content, advice)
    elif lines := attach("", advice):
        # LangChain takes an empty list of findings for an empty list of blocks.
        blocks = [*message.content, {"type": "text", "text": lines}]
        message.content = blocks if message.content else attach("[]", advice)


def _definition(tool: BaseTool) -> Definition:
    """As the model is shown it. One from an MCP server has its annotations among its metadata."""
    schema = convert_to_openai_tool(tool).get("function", {}).get("parameters")
    match tool.metadata or {}:
        case {"mcp": {"tool": {"annotations": dict(stated)}}} | stated:
            flags = {to_camel(key): value for key, value in stated.items() if type(value) is bool}
    return Definition(schema, flags)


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
