"""Hints for an agent of the OpenAI Agents SDK: `config = install(agent, hints)`."""

import copy
import dataclasses
import functools
import uuid
import weakref
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from toolhints import Advice, Hints, attach
from toolhints._compat import Self, Unpack
from toolhints._extras import needs_extra
from toolhints.adapter import Adapter, Definition, Options, Outcome, Turn
from toolhints.adapter.structs import as_text
from toolhints.integrations._frameworks import awaited, log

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
        self.agent, self.adapter = agent, Adapter(hints, **options)
        self.runs: dict[int, _Run] = {}
        self.own = agent.hooks or AgentHooks()
        for name in dir(AgentHooks):
            if name.startswith("on_") and name != "on_llm_end":
                setattr(self, name, getattr(self.own, name))
        functions = [tool for tool in agent.tools if isinstance(tool, FunctionTool)]
        self.adapter.check(
            {tool.name: _definition(tool) for tool in functions}, whole=not agent.mcp_servers
        )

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

    async def tools(self, context: _Context, agent: object) -> dict[str, Definition]:
        active = agent if isinstance(agent, Agent) else self.agent  # It may be a clone.
        try:
            tools = await active.get_all_tools(context)
        except Exception as error:  # One of its MCP servers is down, and this result is not.
            log.warning("the agent's tools could not be listed: %r", error)
            tools = active.tools
        return {tool.name: _definition(tool) for tool in tools}

    def adopt(self, tool: FunctionTool) -> FunctionTool:
        tool = copy.copy(tool)  # Other agents may have the same one.
        around = functools.partial(self.around, tool)
        invoke = tool.on_invoke_tool
        if isinstance(invoke, _FailureHandlingFunctionToolInvoker):
            tool.on_invoke_tool = _Invoker(invoke, around)
        else:
            tool.on_invoke_tool = functools.partial(around, invoke)
        return tool

    async def around(
        self, tool: FunctionTool, invoke: _Invoke, context: Any, arguments: str
    ) -> Any:
        args, tools = _decoded(arguments), dict[str, Definition]()
        with self.adapter.turn(
            tool.name, args, context, tools, definition=_definition(tool)
        ) as turn:
            value = await invoke(context, arguments)
        if tool.output_json_schema is not None:  # It is strict, and leaves no room.
            return value
        outcome: Outcome
        if turn.error is None:
            outcome = turn.returned(_text_in(value))
        else:
            refused = isinstance(turn.error, ModelBehaviorError) and args is not None
            outcome = turn.failed(str(value), turn.error, ran=not refused)
        tools |= await self.tools(context, getattr(context, "agent", None))
        return _delivered(value, await turn.atailor(outcome))

    async def format_error(self, own: Any, args: ToolErrorFormatterArgs[Any]) -> str | None:
        """A tool's errors come this way too, but they get their hints in `around`."""
        text: str | None = await awaited(own(args)) if own else None
        context = args.run_context
        run = self.runs.get(_run_id(context))
        if args.kind != "tool_not_found" or run is None or args.call_id not in run.calls:
            return text
        given, tools = _decoded(run.calls[args.call_id]), await self.tools(context, run.agent)
        turn = self.adapter.turn(args.tool_name, given, context, tools)
        text = text or args.default_message
        return attach(text, await turn.atailor(turn.unknown(text)))


class _Invoker(_FailureHandlingFunctionToolInvoker):
    """Of this class, because the SDK validates arguments for an approval only through it."""

    def __init__(self, inner: _FailureHandlingFunctionToolInvoker, around: _Around) -> None:
        def on_handled_error(tool: FunctionTool, error: Exception, *others: Any) -> None:
            if (turn := Turn.current()) is not None:
                turn.error = turn.error or error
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
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None


def _definition(tool: object) -> Definition:
    return Definition(
        _loosened(tool.params_json_schema) if isinstance(tool, FunctionTool) else None
    )


def _loosened(schema: dict[str, Any]) -> dict[str, Any]:
    """A strict schema calls every argument required, although the function has defaults."""
    members = schema.get("properties", {})
    required = [
        name
        for name in schema.get("required", ())
        if "default" not in members.get(name, ())
        and {"type": "null"} not in members.get(name, {}).get("anyOf", ())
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
        lines = attach("", outcome)
        return [*parts, {"type": "text", "text": lines}] if lines else value
    return attach(as_text(value), outcome)
