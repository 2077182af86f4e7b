"""`toolhints generate`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from toolhints_codegen.commands import CatalogArgument
from toolhints_codegen.generator.names import collisions
from toolhints_codegen.inputs import InputError, open_catalog
from toolhints_codegen.outputs import write_or_check


def command(
    catalog: CatalogArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The module to write.")
    ],
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if FILE is out of date.")
    ] = False,
    any_context: Annotated[
        bool,
        typer.Option("--any-context", help="Let type checkers accept other catalogs' contexts."),
    ] = False,
) -> None:
    """Write a catalog's typed Python module."""
    opened = open_catalog(catalog, also=collisions)
    if os.path.realpath(output) == os.path.realpath(catalog):
        raise InputError(f"{output}: this is the catalog itself; name a .py file for the module")
    from toolhints_codegen.generator.module import generate_module

    module = generate_module(opened.program, any_context=any_context)
    flag = " --any-context" if any_context else ""
    write_or_check(output, module, check=check, command=f"generate {catalog}{flag}")
