"""Serve the web tools over stdio, or run one request from start to end."""

import argparse
import asyncio
import logging
import os
import sys
from collections.abc import Sequence

import msgspec
from mcp import Client

from examples.web.executor import Report, execute
from examples.web.router import Step, route
from examples.web.server import build_server
from examples.web.settings import Settings


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m examples.web", description=__doc__)
    parser.add_argument("request", nargs="?", help="a request in English; without one, serve MCP")
    parser.add_argument("--plan", action="store_true", help="print the plan and run nothing")
    options = parser.parse_args(arguments)
    if options.plan and options.request is None:
        parser.error("--plan needs a request")
    try:
        settings = Settings.from_environment(os.environ)
        plan = None if options.request is None else route(options.request, settings)
    except ValueError as error:
        parser.error(str(error))
    logging.getLogger("pypdf").setLevel(logging.ERROR)  # It warns of each flaw in a document.
    if plan is None:
        build_server(settings).run()
        return 0
    if options.plan:
        _print(plan)
        return 0
    report = asyncio.run(_run(plan, settings))
    _print(report)
    return 1 if report.failed else 0


async def _run(plan: list[Step], settings: Settings) -> Report:
    async with Client(build_server(settings)) as client:
        return await execute(plan, client)


def _print(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


if __name__ == "__main__":
    sys.exit(main())
