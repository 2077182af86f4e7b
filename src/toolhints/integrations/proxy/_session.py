"""Follow one client's messages, and add advice to the answers about tools."""

import json
from collections.abc import Callable
from typing import Any, Final

import msgspec
from msgspec import Raw, Struct, field

from toolhints import Audience, Hints, attach
from toolhints.adapter import Adapter, Definition, Definitions
from toolhints.adapter.mcp import Message, advice_for, declare, is_stateless, place, text_of
from toolhints.integrations._frameworks import log
from toolhints.integrations._mcp_serving import is_refusal

MAX_PENDING: Final = 10_000  # A server may never answer. Past this, the oldest call gets no hints.

_UNREADABLE: Final = (ValueError, RecursionError, msgspec.DecodeError)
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
        self._adapter = Adapter[_Params](hints, audience=audience, conversation=self._conversation)
        self._prefix, self._one_conversation = prefix, one_conversation
        self._offered: Definitions[Message] | None = None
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
        except _UNREADABLE:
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
        except _UNREADABLE:
            return line
        answer, params = request
        try:
            if (changed := answer(params, response)) is response:
                return line
            if self._has_decimals:
                changed = _spliced(Raw(line), response, changed)
            return _framed(changed, line)
        except Exception as error:
            log.warning("a response was passed on without hints (%s)", type(error).__name__)
            return line

    def _conversation(self, params: _Params) -> str | None:
        revision = _member(params.meta, _REVISION)
        return "stdio" if self._one_conversation or not is_stateless(revision) else None

    def _definition(self, tool: Message) -> Definition:
        """What was listed before the tools changed may no longer be true."""
        schema = {} if tool["name"] in self._stale else tool.get("inputSchema")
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
        listed = {name: self._tools[name] for name in self._listed}
        self._offered = Definitions(listed, self._definition)
        if self._current:
            self._tools = listed
            self._adapter.check(self._offered)
        return {**response, "result": {**result, "tools": declared}}

    def _called(self, params: _Params, response: Message) -> Message:
        tool = self._tools.get(params.name, _UNLISTED)
        own = None if tool is _UNLISTED else self._definition(tool)
        turn = self._adapter.turn(
            params.name,
            params.arguments,
            params,
            self._offered,
            definition=own,
            prefix=self._prefix,
        )
        is_unknown = tool is _UNLISTED and self._current
        match response:
            # A result without content is a task or a request for input, not the tool's answer.
            case {"result": {"content": list()} as result}:
                if is_unknown and is_refusal(result):
                    advice = turn.unknown(text_of(result))
                else:
                    advice = advice_for(turn, result)
                placed = place(result, turn.tailor(advice), tool.get("outputSchema"))
                return response if placed is result else {**response, "result": placed}
            case {"error": {"code": code, "message": str(text)} as error} if code in _CALL_ERRORS:
                advice = turn.tailor(turn.unknown(text) if is_unknown else turn.failed(text))
                if (hinted := attach(text, advice)) != text:
                    return {**response, "error": {**error, "message": hinted}}
        return response


def _member(message: object, key: str) -> object:
    return message.get(key) if isinstance(message, dict) else None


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
    return {key: _member(message, key) for key in ("id", "method")}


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
