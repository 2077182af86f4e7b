"""Ask a model for its next call, with native tool calling or in plain text."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Protocol

import httpx
import msgspec

from benchmarks.benefit.arms import Json
from toolhints import Call

ROLE: Final = "You answer questions about a code project by calling tools, one call at a time."


class ModelError(Exception):
    """The model could not be asked, so the run cannot go on."""


@dataclass(frozen=True)
class Exchange:
    call: Call
    result: Json


@dataclass(frozen=True)
class Transcript:
    """All that a model knows. `tools` are MCP tool definitions."""

    tools: Sequence[Json]
    question: str
    exchanges: Sequence[Exchange]


@dataclass(frozen=True)
class Reply:
    """`tokens` counts the prompt and the completion. A reply without a call ends the episode."""

    text: str
    call: Call | None
    tokens: int | None


class Model(Protocol):
    def reply(self, transcript: Transcript) -> Reply: ...


def compact(data: object) -> str:
    return msgspec.json.encode(data).decode()


def text_messages(transcript: Transcript) -> list[Json]:
    """The transcript for a model that has no tool calling."""
    tools = "\n".join(
        f"{tool['name']}({', '.join(tool['inputSchema']['properties'])}): {tool['description']}"
        for tool in transcript.tools
    )
    form = 'Reply with one call as JSON: {"tool":"name","args":{...}}'
    messages = [
        {"role": "system", "content": f"{ROLE} The tools are:\n{tools}\n{form}"},
        {"role": "user", "content": transcript.question},
    ]
    for exchange in transcript.exchanges:
        call = {"tool": exchange.call.tool, "args": dict(exchange.call.args)}
        messages.append({"role": "assistant", "content": compact(call)})
        messages.append({"role": "user", "content": compact(exchange.result)})
    return messages


def call_in(text: str) -> Call | None:
    """The first JSON object in a text that has the form of a call."""
    for start in (index for index, character in enumerate(text) if character == "{"):
        try:
            found, _ = json.JSONDecoder().raw_decode(text, start)
        except ValueError:
            continue
        if isinstance(found.get("tool"), str) and isinstance(found.get("args", {}), dict):
            return Call(found["tool"], found.get("args", {}))
    return None


def _native_request(transcript: Transcript) -> Json:
    messages: list[Json] = [
        {"role": "system", "content": ROLE},
        {"role": "user", "content": transcript.question},
    ]
    for number, exchange in enumerate(transcript.exchanges):
        id_ = f"call{number:05}"  # Some servers insist on nine letters and digits.
        function = {"name": exchange.call.tool, "arguments": compact(dict(exchange.call.args))}
        call = {"id": id_, "type": "function", "function": function}
        messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": id_, "content": compact(exchange.result)})
    functions = (
        {"name": t["name"], "description": t["description"], "parameters": t["inputSchema"]}
        for t in transcript.tools
    )
    return {"messages": messages, "tools": [{"type": "function", "function": f} for f in functions]}


@dataclass(frozen=True)
class Endpoint:
    """A model behind an OpenAI-compatible `/chat/completions`. `options` join each request."""

    client: httpx.Client
    model: str
    native: bool
    options: Mapping[str, Any]

    def reply(self, transcript: Transcript) -> Reply:
        asked = (
            _native_request(transcript) if self.native else {"messages": text_messages(transcript)}
        )
        try:
            response = self.client.post(
                "chat/completions", json={"model": self.model, **asked, **self.options}
            )
        except httpx.HTTPError as error:
            raise ModelError(f"the endpoint cannot be reached: {error}") from None
        if not response.is_success:
            raise ModelError(f"the endpoint answered {response.status_code}: {response.text[:300]}")
        try:
            return self._read(response.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError(f"this is no chat completion: {response.text[:300]}") from None

    def _read(self, completion: Json) -> Reply:
        message = completion["choices"][0]["message"]
        text = message.get("content") or ""
        if self.native and message.get("tool_calls"):
            function = message["tool_calls"][0]["function"]
            text = f'{{"tool":{compact(function["name"])},"args":{function["arguments"] or "{}"}}}'
        return Reply(text, call_in(text), (completion.get("usage") or {}).get("total_tokens"))
