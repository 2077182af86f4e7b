"""`toolhints proxy`."""

import logging
from typing import Annotated

import typer

from toolhints import Audience
from toolhints._catalog.problems import unknown
from toolhints_codegen.commands import CatalogArgument
from toolhints_codegen.inputs import InputError, open_catalog


def command(
    catalog: CatalogArgument,
    server: Annotated[
        list[str], typer.Argument(metavar="-- COMMAND...", help="The server and its arguments.")
    ],
    prefix: Annotated[
        str, typer.Option(metavar="TEXT", help="What the client puts before the tools' names.")
    ] = "",
    role: Annotated[str | None, typer.Option(metavar="NAME", help="The reader's role.")] = None,
    max_tokens: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The token budget of a result's hints.")
    ] = None,
    one_conversation: Annotated[
        bool, typer.Option("--one-conversation", help="The client has only one conversation here.")
    ] = False,
) -> None:
    """Run a stdio MCP server, and add hints to its tool results. Exits with the server's status."""
    from toolhints.integrations.proxy import run

    opened = open_catalog(catalog)
    if role is not None and role not in opened.catalog.roles:
        raise InputError(unknown("role", role, opened.catalog.roles))
    audience = Audience(role=role, max_tokens=max_tokens)
    logging.basicConfig(format="%(name)s: %(message)s")
    try:
        status = run(
            opened.hints,
            server,
            audience=audience,
            prefix=prefix,
            one_conversation=one_conversation,
        )
    except OSError as error:
        raise InputError(f"cannot start {server[0]}: {error.strerror}") from None
    raise typer.Exit(status)
