"""What the two MCP server frameworks share."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Final, TypeAlias

import msgspec
from msgspec import UNSET, Struct

from toolhints._catalog.model import Schema
from toolhints._compile.values import encode_data
from toolhints._runtime.advice import Advice
from toolhints._runtime.bulk import BulkResult
from toolhints._runtime.facts import warn
from toolhints._runtime.results import Response, Result
from toolhints._runtime.typed import Context
from toolhints.adapter._adviser import UNDEFINED, Ask, Definition, Request, ask_about
from toolhints.adapter._mcp_messages import Message, data_of, place, shown_in, text_of
from toolhints.adapter._readers import Reader
from toolhints.adapter._structs import names_struct, schema_of
from toolhints.adapter._turns import Turn

States: TypeAlias = Ask[Request, Iterable[Context[Any, Any]]]
"""Gives the current context of each tool whose description follows a state."""


async def states_for(request: Request, states: States[Request] | None) -> list[Context[Any, Any]]:
    try:
        return [] if states is None else list(await ask_about(request, states))
    except Exception as error:
        warn(f"the states callback failed and was skipped: {error!r}")
        return []


def definition_of(tool: Any) -> Definition:
    """Of a tool of either framework, or of None."""
    if tool is None:
        return UNDEFINED
    return Definition(
        tool.parameters, tool.annotations and tool.annotations.model_dump(by_alias=True)
    )


def http_conversation(headers: Mapping[str, str], query: Mapping[str, str]) -> str | None:
    """The session of streamable HTTP or of SSE."""
    return headers.get("mcp-session-id") or query.get("session_id")


class Output(Struct, frozen=True):
    """How a tool with a Struct in its return type publishes its values.

    `wraps` puts them under `result`, as both frameworks do with what is not an object. `responds`
    says that they are results, whose schema has room for advice and for errors.
    """

    schema: Schema
    wraps: bool = False
    responds: bool = False

    def message(self, value: object) -> Message:
        text = encode_data(value)
        data = msgspec.json.decode(text)
        return _message(text, structuredContent={"result": data} if self.wraps else data)


def output_for(annotation: object) -> Output | None:
    if not names_struct(annotation):
        return None
    schema = schema_of(annotation)
    if schema.get("type") == "object":
        return Output(schema, responds=names_struct(annotation, Response))
    wrapped = {"type": "object", "properties": {"result": schema}, "required": ["result"]}
    return Output(wrapped, wraps=True)


def response_message(
    response: Result[Any] | BulkResult[Any], output: Output | None, schema: Schema | None
) -> Message:
    """The `tools/call` result for a response. `schema` is the one that the tool publishes."""
    failed = response.status == "error"
    if output is None and schema is not None and failed:
        # Some clients hold even an error's structured content to the schema, which is not ours.
        return _message(encode_data(response), isError=True)
    return {**(output or _UNDECLARED).message(response), "isError": failed}


_UNDECLARED: Final = Output({})


def _message(text: bytes, **others: object) -> Message:
    return {"content": [{"type": "text", "text": text.decode()}], **others}


class Visit(Struct):
    """One `tools/call`. Middleware sees only messages, so the tool's side reports here.

    `called` is the tool's name as the client gave it.
    """

    called: str
    turn: Turn
    find_reader: Callable[[], Awaitable[Reader]]
    ran: bool = False
    advised: bool = False
    value: object = UNSET
    error: BaseException | None = None

    @property
    def taken(self) -> bool:
        """Whether the tool is running or has answered. After a failure, middleware may retry it."""
        return self.ran and self.error is None

    @contextmanager
    def current(self) -> Iterator[None]:
        token = VISIT.set(self)
        try:
            with self.turn:
                yield
        finally:
            VISIT.reset(token)

    async def tailored(
        self, response: Result[Any] | BulkResult[Any]
    ) -> Result[Any] | BulkResult[Any]:
        self.advised = True
        return await (await self.find_reader()).atailor(response)

    async def placed(self, result: Message, schema: Schema | None, *, known: bool) -> Message:
        """The result with its advice. `known` says whether a tool has the name that was called."""
        reader = await self.find_reader()
        advice = await reader.atailor(self._advice(result, reader, known))
        # For an older client, anything but an object has been put inside an open one.
        is_object = schema is not None and schema.get("type", "object") == "object"
        return place(result, advice, schema if is_object else None)

    def _advice(self, result: Message, reader: Reader, known: bool) -> Advice:
        if not result.get("isError"):
            return self.turn.gave(
                data_of(result) if self.value is UNSET else self.value, shown_in(result)
            )
        if not known:
            return self.turn.unknown(reader, text_of(result))
        if self.ran:
            return self.turn.failed(text_of(result), self.error, result.get("structuredContent"))
        return self.turn.refused(text_of(result), self.error)


VISIT: Final[ContextVar[Visit | None]] = ContextVar("toolhints.visit", default=None)


@contextmanager
def running_tool() -> Iterator[Visit | None]:
    """Surrounds a tool's function, and gives the visit that it answers.

    That is None when one tool is calling another, since the model will not see this result.
    """
    visit = VISIT.get()
    if visit is None or visit.taken:
        yield None
        return
    visit.ran, visit.error = True, None
    try:
        yield visit
    except Exception as error:
        visit.error = error
        raise
