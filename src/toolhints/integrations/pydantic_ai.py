"""Hints for a Pydantic AI agent: `Agent(..., capabilities=[HintsCapability(hints)])`."""

import json
from dataclasses import replace
from typing import Any, NoReturn, TypeAlias

from toolhints._compat import Unpack
from toolhints._compile.values import encode
from toolhints._extras import needs_extra
from toolhints._hints import Hints
from toolhints._runtime.advice import Advice
from toolhints._runtime.attaching import attach_to_text, with_lines
from toolhints._runtime.bulk import BulkResult
from toolhints._runtime.lines import PREFIX
from toolhints._runtime.results import Result
from toolhints.adapter._adviser import UNDEFINED, Adviser, Definition, Options
from toolhints.adapter._readers import Reader
from toolhints.adapter._structs import carrying, without_structs
from toolhints.adapter._turns import Catch, Turn, checked_catch

with needs_extra("pydantic-ai"):
    from pydantic import ValidationError
    from pydantic_ai import RunContext, ToolDefinition, exceptions
    from pydantic_ai.capabilities import AbstractCapability, WrapToolExecuteHandler
    from pydantic_ai.exceptions import ModelRetry, ToolFailed, ToolFailedError, ToolRetryError
    from pydantic_ai.messages import (
        ToolCallPart,
        ToolReturn,
        ToolReturnPart,
        is_multi_modal_content,
    )
    from pydantic_ai.models import ModelRequestContext

__all__ = ["HintsCapability"]

_Run: TypeAlias = RunContext[Any]

# These steer the run. They are not the tool's failure, whatever `catch` says.
_SIGNALS = (
    exceptions.AgentRunError,
    exceptions.ApprovalRequired,
    exceptions.CallDeferred,
    exceptions.SkipToolExecution,
    exceptions.UserError,
    ModelRetry,
    ToolFailed,
)


class HintsCapability(AbstractCapability[Any]):
    """Adds hints to the results of all an agent's tools.

    The exceptions in `catch`, by default those under the catalog's `errors`, reach the model as
    failures instead of ending the run. Callbacks get the `RunContext`.
    """

    def __init__(
        self, hints: Hints, *, catch: Catch | None = None, **options: Unpack[Options[_Run]]
    ) -> None:
        options.setdefault("conversation", lambda ctx: ctx.conversation_id)
        self._adviser, self._catch = Adviser(hints, **options), checked_catch(catch)

    @classmethod
    def get_serialization_name(cls) -> None:
        """None, since a catalog and callbacks have no place in an agent's spec."""

    async def _reader(self, ctx: _Run) -> Reader:
        offered = [name for name, tool in ctx.tools.items() if ctx.is_tool_available(tool)]
        names = [name for name in offered if name not in ctx.output_tools]
        return await self._adviser.areader(ctx, names, lambda name: _definition(ctx.tools[name]))

    def _turn(self, call: ToolCallPart, tool: ToolDefinition | None) -> Turn:
        return self._adviser.turn(call.tool_name, call.args_as_dict(), _definition(tool))

    async def prepare_tools(
        self, ctx: _Run, tool_defs: list[ToolDefinition]
    ) -> list[ToolDefinition]:
        """Compare the catalog with the tools of the first run."""
        self._adviser.check({tool.name: tool.parameters_json_schema for tool in tool_defs})
        return tool_defs

    async def wrap_tool_execute(
        self,
        ctx: _Run,
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
        handler: WrapToolExecuteHandler,
    ) -> Any:
        """Advise on what the tool returns or raises."""
        turn = self._turn(call, tool_def)
        try:
            with turn:
                returned = await handler(args)
        except (ToolRetryError, ToolFailedError) as error:
            part = error.tool_retry if isinstance(error, ToolRetryError) else error.tool_failed
            if isinstance(part, ToolReturnPart) and isinstance(part.content, str):
                advice = turn.failed(part.content, error)
                part.content = _text(part.content, await (await self._reader(ctx)).atailor(advice))
            raise
        except Exception as error:
            if isinstance(error, _SIGNALS) or not turn.catches(error, self._catch):
                raise
            failure = await (await self._reader(ctx)).atailor(turn.raised(error))
            raise ToolFailed(failure.to_json()) from error
        value = returned.return_value if isinstance(returned, ToolReturn) else returned
        outcome = await (await self._reader(ctx)).atailor(turn.returned(value))
        value = _delivered(value, outcome)
        return replace(returned, return_value=value) if isinstance(returned, ToolReturn) else value

    async def on_tool_validate_error(
        self,
        ctx: _Run,
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: str | dict[str, Any],
        error: ValidationError | ModelRetry,
    ) -> NoReturn:
        """Say which arguments are wrong, and how to mend them."""
        if isinstance(error, ModelRetry):
            text = error.message
        else:
            details = json.loads(error.json(include_url=False, include_context=False))
            text = encode({"errors": details}).decode()
        turn = self._turn(call, tool_def)
        # Arguments that are not JSON have no names to correct.
        advice = turn.failed(text) if _is_garbled(call) else turn.refused(text)
        hinted = _text(text, await (await self._reader(ctx)).atailor(advice))
        if hinted == text:
            raise error
        raise ModelRetry(hinted) from error

    async def before_model_request(
        self, ctx: _Run, request_context: ModelRequestContext
    ) -> ModelRequestContext:
        """A call to an unknown tool passes no tool hook, so its answer is found in the history."""
        parts = [part for message in request_context.messages[-2:] for part in message.parts]
        calls = {part.tool_call_id: part for part in parts if isinstance(part, ToolCallPart)}
        for part in parts:
            if (
                isinstance(part, ToolReturnPart)
                and part.retry is not None
                and part.retry.cause == "unknown_tool"
                and isinstance(part.content, str)
                and part.tool_call_id in calls
                and request_context.attempt == 1
            ):
                reader = await self._reader(ctx)
                advice = self._turn(calls[part.tool_call_id], None).unknown(reader, part.content)
                part.content = _text(part.content, await reader.atailor(advice))
        return request_context


def _definition(tool: ToolDefinition | None) -> Definition:
    """A tool that came from an MCP server has its annotations among its metadata."""
    if tool is None:
        return UNDEFINED
    return Definition(tool.parameters_json_schema, (tool.metadata or {}).get("annotations"))


def _is_garbled(call: ToolCallPart) -> bool:
    try:
        call.args_as_dict(raise_if_invalid=True)
    except (ValueError, AssertionError):
        return True
    return False


def _text(text: str, advice: Advice) -> str:
    return attach_to_text(text, advice, PREFIX)


def _delivered(value: Any, outcome: Advice | Result[Any] | BulkResult[Any]) -> Any:
    if not isinstance(outcome, Advice):
        if outcome.status == "error":
            raise ToolFailed(outcome.to_json())
        return outcome.to_dict()
    items = value if isinstance(value, list) else [value]
    if any(map(is_multi_modal_content, items)):  # A file inside JSON would no longer be a file.
        lines = with_lines("", outcome, PREFIX)
        return [*map(without_structs, items), lines] if lines else value
    return carrying(value, outcome)
