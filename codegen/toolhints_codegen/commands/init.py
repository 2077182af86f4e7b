"""`toolhints init`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from toolhints import CatalogError
from toolhints._catalog.documents import Syntax, parse, read_text, syntax_of
from toolhints._catalog.problems import Place
from toolhints._compile.values import one_line
from toolhints_codegen.generator.names import collisions
from toolhints_codegen.inputs import InputError, open_catalog
from toolhints_codegen.outputs import write_atomically


def command(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="CATALOG", help="A .yaml, .json or .toml file."),
    ],
    server: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[-- COMMAND...]", help="A stdio MCP server to ask.", show_default=False
        ),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="FILE", help="A tools/list reply, or a list of tools."),
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Refresh CATALOG's schemas; keep its hints and rules.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace CATALOG if it exists.")] = False,
) -> None:
    """Write a starter catalog, or one of a real server's tools."""
    from toolhints_codegen.importing.catalogs import BLANK, STARTER, Update, updated
    from toolhints_codegen.importing.listings import list_tools
    from toolhints_codegen.importing.writing import storable, written

    if update and force:
        raise InputError("--update and --force cannot be used together")
    if update and source is None and not server:
        raise InputError("--update needs the tools: give --from FILE or -- COMMAND...")
    if os.path.lexists(output) and not (update or force):
        raise InputError(f"{output} exists; --update refreshes it, and --force replaces it")
    syntax, text, old = _existing(output, read=update)
    listing = list_tools(source, server or ())
    change = updated(old if update else BLANK, listing.tools) if listing else Update(STARTER)
    new = storable(change.document, syntax)
    if new != old:
        result = written(new, syntax, old, text)
        is_crlf = update and b"\r\n" in output.read_bytes()
        write_atomically(output, result.replace("\n", "\r\n") if is_crlf else result)
    count = len(new["tools"])
    done = f"{output} is up to date" if new == old else f"wrote {output}"
    typer.echo(f"{done}: {count} tool{'s' * (count != 1)}")
    for what, names in change.mentions.items():
        typer.echo(one_line(f"  {what}: {', '.join(names)}"))
    for note in listing.notes if listing else ():
        typer.echo(note, err=True)
    try:
        open_catalog(os.fspath(output), also=collisions)
    except CatalogError as error:
        typer.echo(f"It needs these changes before it can be used:\n{error}", err=True)
        raise typer.Exit(1) from None


def _existing(path: Path, *, read: bool) -> tuple[Syntax, str, dict[str, Any]]:
    """A catalog that no longer loads may be just the one that needs an update."""
    at = Place([])
    try:
        syntax = syntax_of(path)
        text = read_text(path) if read else ""
        document = parse(text, syntax, at) if read else {}
    except CatalogError as error:
        raise CatalogError(error.problems, str(path)) from None
    if at.problems:
        raise CatalogError(at.problems, str(path))
    tools = (document.get("tools") or {}) if isinstance(document, dict) else None
    is_sound = isinstance(tools, dict) and all(isinstance(t or {}, dict) for t in tools.values())
    if not (isinstance(document, dict) and is_sound):
        raise InputError(f"{path}: this is not a catalog: `tools` must map names to tools")
    return syntax, text, document
