"""One model on one task in one arm, against the code search server through an MCP client."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mcp import Client
from mcp.types import TextContent
from msgspec import Struct

from benchmarks.benefit.arms import ARMS, Json
from benchmarks.benefit.models import Exchange, Model, Reply, Transcript, compact
from benchmarks.benefit.tasks import Task
from examples.code_search.server import BATCH, create_server
from toolhints import Call


class Episode(Struct, frozen=True):
    """`calls` and `tokens` leave out the first call, which is given.

    `followed` counts the calls that were exactly as an earlier result had suggested.
    """

    kind: str
    arm: str
    solved: bool
    calls: int
    followed: int
    tokens: int | None
    replies: list[str]


@asynccontextmanager
async def serving(task: Task) -> AsyncIterator[Client]:
    """A new server, and so a new conversation, over the task's files."""
    with TemporaryDirectory() as folder:
        task.write(Path(folder))
        async with Client(create_server(Path(folder)), mode="legacy") as client:
            yield client


async def make_call(client: Client, call: Call) -> Json:
    result = await client.call_tool(call.tool, dict(call.args))
    text = "\n".join(block.text for block in result.content if isinstance(block, TextContent))
    try:
        answer: Json = json.loads(text)
    except ValueError:
        # The framework refused the call, and hints follow its message as lines of text. They
        # would reach every arm alike, so no arm gets them.
        answer = {"status": "error", "error": {"message": text.partition("[Hint:")[0].strip()}}
    return answer


async def play(model: Model, task: Task, arm: str, max_calls: int) -> Episode:
    async with serving(task) as client:
        # Without the batch tool, through which one call could count for several.
        listed = (await client.list_tools()).tools
        tools = [tool.model_dump(by_alias=True) for tool in listed if tool.name != BATCH]
        exchanges = [Exchange(task.first, ARMS[arm](await make_call(client, task.first)))]
        replies: list[Reply] = []
        solved, followed = False, 0
        while not solved and len(replies) < max_calls:
            transcript = Transcript(tools, task.question, tuple(exchanges))
            replies.append(await asyncio.to_thread(model.reply, transcript))
            if (call := replies[-1].call) is None:
                break
            followed += call in _suggested(exchanges)
            result = await make_call(client, call)
            solved = task.answer in compact(result.get("data"))
            exchanges.append(Exchange(call, ARMS[arm](result)))
    counts = [reply.tokens for reply in replies if reply.tokens is not None]
    tokens = sum(counts) if len(counts) == len(replies) else None
    texts = [reply.text for reply in replies]
    return Episode(task.kind, arm, solved, len(exchanges) - 1, followed, tokens, texts)


def _suggested(exchanges: list[Exchange]) -> list[Call]:
    return [Call(c["tool"], c["args"]) for done in exchanges for c in done.result.get("next", ())]
