"""Follow one client's messages, and add advice to the answers about tools."""

import json
from collections.abc import Callable
from typing import Any, Final

import msgspec
from msgspec import Raw, Struct, field
from msgspec.structs import replace

from toolhints._compile.operators import lookup
from toolhints._compile.values import DECODING_ERRORS
from toolhints._hints import Hints
from toolhints._runtime.advice import Advice
from toolhints._runtime.attaching import attach_to_text
from toolhints._runtime.audience import Audience
from toolhints._runtime.facts import warn
from toolhints._runtime.lines import PREFIX
from toolhints.adapter._adviser import UNDEFINED, Adviser, Definition
from toolhints.adapter._mcp_messages import (
    Message,
    data_of,
    declare,
    is_stateless,
    place,
    shown_in,
    text_of,
)
from toolhints.adapter._readers import Reader
from toolhints.adapter._turns import Turn

MAX_PENDING: Final = 10_000  # A server may never answer. Past this, the oldest call gets no hints.

_REVISION: Final = "io.modelcontextprotocol/protocolVersion"
# Servers report an unknown tool, bad arguments and an uncaught exception with these codes.
_CALL_ERRORS: Final = (-32601, -32602, -32603)
# A tool that has not been listed may have any output schema, so its structure is left alone.
_UNLISTED: Final[Message] = {"outputSchema": {"maxProperties": 0}}


class _Envelope(Struct):
    """As much of a message as it takes to route it. The rest is skipped, not built."""

    id: int | float | str | None = None
    method: str | None = None
    params: Raw = Raw()


class _Params(Struct, rename="camel"):
    name: str = ""
    arguments: dict[str, Any] | None = None
    cursor: str | None = None
    request_id: int | float | str | None = None
    meta: Any = field(default=None, name="_meta")


_envelope: Final = msgspec.json.Decoder(_Envelope | list[Raw]).decode
_params: Final = msgspec.json.Decoder(_Params | None).decode
_encode_into: Final = msgspec.json.Encoder().encode_into
_members: Final = msgspec.json.Decoder(dict[str, Raw] | list[Raw]).decode


class Session:
    """One client. One thread calls `from_client`, and another `from_server`."""

    def __init__(
        self, hints: Hints, audience: Audience, prefix: str = "", *, one_conversation: bool = False
    ) -> None:
        self._adviser = Adviser[None](hints, audience=audience, conversation=lambda _: "stdio")
        self._prefix, self._one_conversation = prefix, one_conversation
        self._reader = self._reader_of(None)
        self._pending: dict[object, tuple[Callable[[_Params, Message], Message], _Params]] = {}
        self._tools: dict[str, Message] = {}
        self._listed: list[str] = []
        self._stale: set[str] = set()
        self._current = False
        self._decode = msgspec.json.Decoder(float_hook=self._decimal).decode
        self._has_decimals = False

    @property
    def waiting(self) -> bool:
        """Whether the client is owed an answer about tools."""
        return bool(self._pending)

    def from_client(self, line: bytes) -> bytes:
        """Note what a line asks for. It goes on as it is."""
        try:
            message = _envelope(line)
            if isinstance(message, list):
                for member in message:
                    self.from_client(bytes(member))
            elif message.method == "notifications/cancelled":
                self._pending.pop(_params_of(message).request_id, None)
            elif message.method in ("tools/call", "tools/list") and message.id is not None:
                if len(self._pending) >= MAX_PENDING:
                    self._pending.pop(next(iter(self._pending.copy()), None), None)
                answer = self._called if message.method == "tools/call" else self._listing
                self._pending[message.id] = answer, _params_of(message)
        except DECODING_ERRORS:
            pass
        return line

    def from_server(self, line: bytes) -> bytes | bytearray:
        """The line that the client gets. Without advice to add, it is the very same."""
        try:
            message = _routing(line)
            if isinstance(message, list):
                members = [bytes(member) for member in message]
                answers = [self.from_server(member) for member in members]
                return line if answers == members else _framed([*map(Raw, answers)], line)
            if message.method == "notifications/tools/list_changed":
                self._current, self._stale = False, set(self._tools)
            if message.method or not (request := self._pending.pop(message.id, None)):
                return line
            self._has_decimals = False
            response = self._decode(line)
        except DECODING_ERRORS:
            return line
        answer, params = request
        try:
            if (changed := answer(params, response)) is response:
                return line
            if self._has_decimals:
                changed = _spliced(Raw(line), response, changed)
            return _framed(changed, line)
        except Exception as error:
            warn(f"a response was passed on without hints ({type(error).__name__})")
            return line

    def _reader_of(self, tools: list[str] | None) -> Reader:
        reader = self._adviser.reader(None, tools, self._definition)
        names = {tool: self._prefix + tool for tool in reader.tools if self._prefix}
        names |= reader.audience.names
        return replace(reader, audience=replace(reader.audience, names=names))

    def _definition(self, name: str) -> Definition:
        """What was listed before the tools changed may no longer be true."""
        if (tool := self._tools.get(name)) is None:
            return UNDEFINED
        schema = {} if name in self._stale else tool.get("inputSchema")
        return Definition(schema, tool.get("annotations"))

    def _decimal(self, digits: str) -> float:
        self._has_decimals = True
        return float(digits)

    def _listing(self, params: _Params, response: Message) -> Message:
        result = response.get("result")
        if not (isinstance(result, dict) and isinstance(tools := result.get("tools"), list)):
            return response
        declared = [declare(tool) if _is_tool(tool) else tool for tool in tools]
        page = {tool["name"]: tool for tool in filter(_is_tool, tools)}
        self._tools |= page
        self._stale -= page.keys()
        self._listed = [*(() if params.cursor is None else self._listed), *page]
        self._current = result.get("nextCursor") is None  # An empty cursor is a cursor.
        self._reader = self._reader_of(self._listed)
        if self._current:
            self._tools = {name: self._tools[name] for name in self._listed}
            self._adviser.check({name: t.get("inputSchema") for name, t in self._tools.items()})
        return {**response, "result": {**result, "tools": declared}}

    def _called(self, params: _Params, response: Message) -> Message:
        tool = self._tools.get(params.name, _UNLISTED)
        turn = self._adviser.turn(params.name, params.arguments, self._definition(params.name))
        reader = self._reader
        if is_stateless(lookup(params.meta, _REVISION)) and not self._one_conversation:
            reader = replace(reader, key=None)
        match response:
            # A result without content is a task or a request for input, not the tool's answer.
            case {"result": {"content": list()} as result}:
                if result.get("isError"):
                    advice = self._failure(turn, tool, text_of(result), data_of(result))
                else:
                    advice = turn.gave(data_of(result), shown_in(result))
                placed = place(result, reader.tailor(advice), tool.get("outputSchema"))
                return response if placed is result else {**response, "result": placed}
            case {"error": {"code": code, "message": str(text)} as error} if code in _CALL_ERRORS:
                advice = reader.tailor(self._failure(turn, tool, text, None))
                if (hinted := attach_to_text(text, advice, PREFIX)) != text:
                    return {**response, "error": {**error, "message": hinted}}
        return response

    def _failure(self, turn: Turn, tool: Message, text: str, data: object) -> Advice:
        if tool is _UNLISTED and self._current:
            return turn.unknown(self._reader, text)
        if any(fault.kind != "unknown" for fault in turn.signature.faults(turn.given)):
            return turn.refused(text)
        return turn.failed(text, data=data)


def _routing(line: bytes) -> _Envelope | list[Raw]:
    """Python sends NaN, and JavaScript half a surrogate pair, though neither is JSON.

    Such a message gets no hints, but an answer still ends its call.
    """
    message: _Envelope | list[Raw]
    try:
        message = _envelope(line)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        loose = json.loads(line.decode(errors="replace"), strict=False, parse_int=_bounded)
        if isinstance(loose, list):
            return [Raw(json.dumps(_route(member)).encode()) for member in loose]
        message = _envelope(json.dumps(_route(loose)))
    return message


def _route(message: object) -> dict[str, object]:
    return {key: lookup(message, key) for key in ("id", "method")}


def _bounded(digits: str) -> int:
    return int(digits[:100])


def _is_tool(entry: object) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("name"), str)


def _params_of(message: _Envelope) -> _Params:
    return _params(message.params or b"null") or _Params()


def _framed(message: object, line: bytes) -> bytearray:
    """`message` with the line end of `line`. It may be many megabytes, so it is not copied."""
    framed = bytearray()
    _encode_into(message, framed)
    framed += b"\r\n" if line.endswith(b"\r\n") else b"\n" if line.endswith(b"\n") else b""
    return framed


def _spliced(raw: Raw, old: Any, new: Any) -> Any:
    """`new`, with the server's own bytes for all that it shares with `old`.

    Encoding those parts again would be quicker, but would round long decimals.
    """
    if new is old:
        return raw
    if not isinstance(old, dict | list) or type(new) is not type(old):
        return new
    parts: Any = _members(raw)
    if isinstance(new, list):
        return [*map(_spliced, parts, old, new), *new[len(old) :]]
    return {k: _spliced(parts[k], old[k], v) if k in old else v for k, v in new.items()}
