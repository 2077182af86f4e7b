"""`toolhints diff`."""

from typing import Annotated

import typer

from toolhints_codegen.generator.names import collisions
from toolhints_codegen.inputs import open_catalog


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The catalog as it was.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The catalog as it will be.")],
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print Markdown for a pull request.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Exit 1 if the change breaks the generated types.")
    ] = False,
) -> None:
    """Say what agents will be told differently, what it costs, and whether types break."""
    before, after = (open_catalog(name, also=collisions).hints._engine for name in (old, new))
    from toolhints_codegen.review.changes import compare

    changes = compare(before, after)
    typer.echo("\n".join(changes.as_markdown() if markdown else changes.as_text()))
    if check and changes.breaking:
        raise typer.Exit(1)
