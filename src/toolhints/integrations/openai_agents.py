"""Hints for an agent of the OpenAI Agents SDK: `config = install(agent, hints)`."""

import copy
import dataclasses
import functools
import uuid
import weakref
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, Final, TypeAlias

import msgspec
from msgspec import Struct

from toolhints._catalog.model import Schema
from toolhints._catalog.schemas import kinds
from toolhints._compat import Self, Unpack
from toolhints._compile.values import DECODING_ERRORS
from toolhints._extras import needs_extra
from toolhints._hints import Hints
from toolhints._runtime.advice import Advice
from toolhints._runtime.attaching import attach_to_text, with_lines
from toolhints._runtime.facts import warn
from toolhints._runtime.lines import PREFIX
from toolhints.adapter._adviser import Adviser, Definition, Options, ask_about
from toolhints.adapter._readers import Reader
from toolhints.adapter._structs import as_text
from toolhints.adapter._turns import Outcome

with needs_extra("openai-agents"):
    from agents import (
        Agent,
        AgentHooks,
        FunctionTool,
        ItemHelpers,
        ModelBehaviorError,
        ModelResponse,
        RunConfig,
        RunContextWrapper,
        ToolErrorFormatterArgs,
    )
    from agents.tool import _FailureHandlingFunctionToolInvoker
    from agents.tool_context import ToolContext

__all__ = ["install"]

_Context: TypeAlias = RunContextWrapper[Any]
_Invoke: TypeAlias = Callable[[ToolContext[Any], str], Awaitable[Any]]
_Around: TypeAlias = Callable[[_Invoke, ToolContext[Any], str], Awaitable[Any]]

_HANDLED: Final[ContextVar[list[Exception]]] = ContextVar("toolhints.handled")


def install(
    agent: Agent[Any],
    hints: Hints,
    *,
    run_config: RunConfig | None = None,
    **options: Unpack[Options[_Context]],
) -> RunConfig:
    """Add hints to the results of the function tools that the agent has now.

    Gives a copy of `run_config` under which a call to an unknown tool gets hints too, instead of
    ending the run. Callbacks get the `RunContextWrapper`.
    """
    if isinstance(agent.hooks, _Installed):
        raise ValueError("this agent has hints already")
    agent.hooks = installed = _Installed(agent, hints, options)
    agent.tools = [installed.adopt(t) if isinstance(t, FunctionTool) else t for t in agent.tools]
    config = run_config or RunConfig()
    return dataclasses.replace(
        config,
        tool_not_found_behavior="return_error_to_model",
        tool_error_formatter=functools.partial(installed.format_error, config.tool_error_formatter),
    )


class _Run(Struct):
    """One run of the agent, with the arguments of the model's latest calls by their ids."""

    key: str
    agent: Agent[Any]
    calls: dict[str, str] = {}


class _Installed(AgentHooks[Any]):
    """Stands in for the agent's own hooks, to see each call before the SDK looks up its tool."""

    def __init__(self, agent: Agent[Any], hints: Hints, options: Options[_Context]) -> None:
        options.setdefault("conversation", self.conversation)
        self.agent, self.adviser = agent, Adviser(hints, **options)
        self.runs: dict[int, _Run] = {}
        self.own = agent.hooks or AgentHooks()
        for name in dir(AgentHooks):
            if name.startswith("on_") and name != "on_llm_end":
                setattr(self, name, getattr(self.own, name))
        functions = [tool for tool in agent.tools if isinstance(tool, FunctionTool)]
        schemas = {tool.name: tool.params_json_schema for tool in functions}
        self.adviser.check(schemas, whole=not agent.mcp_servers)

    async def on_llm_end(
        self, context: _Context, agent: Agent[Any], response: ModelResponse
    ) -> None:
        if (place := _run_id(context)) not in self.runs:
            self.runs[place] = _Run(uuid.uuid4().hex, agent)
            weakref.finalize(context, self.runs.pop, place, None)
        self.runs[place].calls = {
            item.call_id: item.arguments for item in response.output if item.type == "function_call"
        }
        await self.own.on_llm_end(context, agent, response)

    def conversation(self, context: _Context) -> str | None:
        run = self.runs.get(_run_id(context))
        return run.key if run else None

    async def reader(self, context: _Context, agent: object) -> Reader:
        active = agent if isinstance(agent, Agent) else self.agent  # It may be a clone.
        try:
            tools = await active.get_all_tools(context)
        except Exception as error:  # One of its MCP servers is down, and this result is not.
            warn(f"the agent's tools could not be listed: {error!r}")
            tools = active.tools
        schemas = {tool.name: getattr(tool, "params_json_schema", None) for tool in tools}
        return await self.adviser.areader(
            context, schemas, lambda name: Definition((s := schemas[name]) and _loosened(s))
        )

    def adopt(self, tool: FunctionTool) -> FunctionTool:
        tool = copy.copy(tool)  # Other agents may have the same one.
        around = functools.partial(self.around, tool, _loosened(tool.params_json_schema))
        invoke = tool.on_invoke_tool
        if isinstance(invoke, _FailureHandlingFunctionToolInvoker):
            tool.on_invoke_tool = _Invoker(invoke, around)
        else:
            tool.on_invoke_tool = functools.partial(around, invoke)
        return tool

    async def around(
        self, tool: FunctionTool, schema: Schema, invoke: _Invoke, context: Any, arguments: str
    ) -> Any:
        args = _decoded(arguments)
        turn = self.adviser.turn(tool.name, args, Definition(schema))
        handled: list[Exception] = []
        token = _HANDLED.set(handled)
        try:
            with turn:
                value = await invoke(context, arguments)
        finally:
            _HANDLED.reset(token)
        if tool.output_json_schema is not None:  # It is strict, and leaves no room.
            return value
        outcome: Outcome
        if not handled:
            outcome = turn.returned(_text_in(value))
        elif isinstance(handled[0], ModelBehaviorError) and args is not None:
            outcome = turn.refused(str(value), handled[0])
        else:
            outcome = turn.failed(str(value), handled[0])
        reader = await self.reader(context, getattr(context, "agent", None))
        return _delivered(value, await reader.atailor(outcome))

    async def format_error(self, own: Any, args: ToolErrorFormatterArgs[Any]) -> str | None:
        """A tool's errors come this way too, but they get their hints in `around`."""
        text: str | None = await ask_about(args, own) if own else None
        run = self.runs.get(_run_id(args.run_context))
        if args.kind != "tool_not_found" or run is None or args.call_id not in run.calls:
            return text
        reader = await self.reader(args.run_context, run.agent)
        turn = self.adviser.turn(args.tool_name, _decoded(run.calls[args.call_id]))
        text = text or args.default_message
        return attach_to_text(text, await reader.atailor(turn.unknown(reader, text)), PREFIX)


class _Invoker(_FailureHandlingFunctionToolInvoker):
    """Of this class, because the SDK validates arguments for an approval only through it."""

    def __init__(self, inner: _FailureHandlingFunctionToolInvoker, around: _Around) -> None:
        def on_handled_error(tool: FunctionTool, error: Exception, *others: Any) -> None:
            _HANDLED.get().append(error)
            inner._on_handled_error(tool, error, *others)

        vars(self).update(vars(inner), _on_handled_error=on_handled_error)
        self._around = around

    def __agents_bind_function_tool__(self, function_tool: FunctionTool) -> Self:
        if function_tool is self._function_tool:
            return self
        bound = copy.copy(self)
        bound._function_tool = function_tool
        return bound

    async def __call__(self, ctx: ToolContext[Any], input: str) -> Any:
        return await self._around(super().__call__, ctx, input)


def _run_id(context: _Context) -> int:
    """A run's context and those of its tools are different objects that share this one."""
    return id(context._tool_invocations)


def _decoded(arguments: str) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(arguments or "{}", type=dict[str, Any])
    except DECODING_ERRORS:
        return None


def _loosened(schema: Schema) -> Schema:
    """A strict schema calls every argument required, although the function has defaults."""
    members = schema.get("properties", {})
    required = [
        name
        for name in schema.get("required", ())
        if "default" not in members.get(name, ())
        and "null" not in (kinds(members.get(name, {})) or ())
    ]
    return {**schema, "required": required}


def _text_in(value: object) -> object:
    """What rules read: the text of a text output, and any other value as it is."""
    parts: Any = ItemHelpers._convert_tool_output_as_structured(value) or ()
    return "\n".join(part["text"] for part in parts if "text" in part) or value


def _delivered(value: Any, outcome: Outcome) -> Any:
    """Text, since the SDK shows the model a repr of anything but that and its own outputs."""
    if not isinstance(outcome, Advice):
        return outcome.to_json()
    if ItemHelpers._convert_tool_output_as_structured(value) is not None:
        parts = value if isinstance(value, list | tuple) else [value]
        lines = with_lines("", outcome, PREFIX)
        return [*parts, {"type": "text", "text": lines}] if lines else value
    return attach_to_text(as_text(value), outcome, PREFIX)
