"""Measure whether hints help a model recover, and what they cost in tokens."""

import argparse
import asyncio
import json
import os
import sys
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from typing import Final

import httpx

from benchmarks.benefit.arms import ARMS, Json
from benchmarks.benefit.episodes import play
from benchmarks.benefit.local import LocalModel, token_counter
from benchmarks.benefit.models import Endpoint, Model, ModelError, compact
from benchmarks.benefit.overhead import overhead
from benchmarks.benefit.report import by_arm, by_kind
from benchmarks.benefit.solver import Solver
from benchmarks.benefit.tasks import KINDS, make_task

SMALL_MODEL: Final = "HuggingFaceTB/SmolLM2-135M-Instruct"
KEY_VARIABLE: Final = "TOOLHINTS_EVAL_API_KEY"  # Not OPENAI_API_KEY, which is for one host only.
REQUEST_SECONDS: Final = 300


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number


def json_object(text: str) -> Json:
    if not isinstance(found := json.loads(text), dict):
        raise ValueError(text)
    return found


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks.benefit", description=__doc__)
    add = parser.add_argument
    add("--only", choices=("solver", "model", "tokens"), help="run one of the three parts")
    add("--model", help=f"the endpoint's model, or one to run here (default: {SMALL_MODEL})")
    add("--endpoint", metavar="URL", help=f"an OpenAI-compatible base URL; key in ${KEY_VARIABLE}")
    add("--text-calls", action="store_true", help="for an endpoint without tool calling")
    add("--options", type=json_object, default={}, metavar="JSON", help="added to each request")
    add("--tokenizer", default=SMALL_MODEL, help="the tokenizer that counts hint tokens")
    add("--tasks", type=positive, default=4, help="tasks of each kind (default: 4)")
    add("--calls", type=positive, default=3, help="calls allowed after the setback (default: 3)")
    add("--seed", type=int, default=0, help="chooses the tasks")
    add("--log", type=Path, help="write each episode there as a line of JSON")
    return parser


def _model(options: argparse.Namespace, stack: ExitStack) -> Model:
    if options.endpoint is None:
        return LocalModel(options.model or SMALL_MODEL)
    key = os.environ.get(KEY_VARIABLE)
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    client = httpx.Client(base_url=options.endpoint, headers=headers, timeout=REQUEST_SECONDS)
    stack.enter_context(client)
    return Endpoint(client, options.model, not options.text_calls, options.options)


def _run(options: argparse.Namespace, stack: ExitStack) -> None:
    numbers = range(options.tasks)
    tasks = [make_task(kind, number, options.seed) for number, kind in product(numbers, KINDS)]
    if options.only in (None, "solver"):
        scripted = [asyncio.run(play(Solver(), task, "no hints", options.calls)) for task in tasks]
        print(f"## A script, without hints\n\n{by_arm(scripted)}\n", flush=True)
    if options.only in (None, "model"):
        log = stack.enter_context(open(options.log or os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        model, episodes = _model(options, stack), []
        for task, arm in product(tasks, ARMS):
            episodes.append(asyncio.run(play(model, task, arm, options.calls)))
            print(compact(episodes[-1]), file=log, flush=True)
            print(f"{len(episodes)} of {len(tasks) * len(ARMS)} episodes", file=sys.stderr)
        print(f"## {options.model or SMALL_MODEL}\n\n{by_arm(episodes)}\n\n{by_kind(episodes)}\n")
    if options.only in (None, "tokens"):
        counted = overhead(token_counter(options.tokenizer), options.seed)
        print(f"## Hint tokens, by the tokenizer of {options.tokenizer}\n\n{counted}")


def main(arguments: list[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.endpoint and not options.model:
        parser.error("--endpoint needs --model")
    if not options.endpoint and (options.options or options.text_calls):
        parser.error("--options and --text-calls need --endpoint")
    try:
        with ExitStack() as stack:
            _run(options, stack)
    except* (ModelError, OSError, httpx.InvalidURL) as errors:
        error: BaseException = errors
        while isinstance(error, BaseExceptionGroup):  # The MCP client's task groups wrap it.
            error = error.exceptions[0]
        print(f"error: {error}", file=sys.stderr)
    else:
        return
    sys.exit(2)


if __name__ == "__main__":
    main()
