"""From a document to a checked `Program`, with every problem found in one pass."""

import os
from collections.abc import Mapping
from typing import TypeAlias

from toolhints._catalog.documents import Syntax, as_data, parse, read_text, syntax_of
from toolhints._catalog.keywords import check_schemas
from toolhints._catalog.model import STATUSES
from toolhints._catalog.problems import CatalogError, Place, Problem
from toolhints._catalog.shape import to_catalog
from toolhints._compile.program import Program
from toolhints._compile.references import check_references

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, object]

_NO_TOOL = "\0"


def load_program(source: Source) -> Program:
    """The program for a catalog file or a catalog's data. Raises `CatalogError`."""
    file = None if isinstance(source, Mapping) else os.fspath(source)
    try:
        if isinstance(source, Mapping):
            at = Place([])
            program, problems = examine(as_data(dict(source), at), at)
        else:
            program, problems = examine_text(read_text(source), syntax_of(source))
    except CatalogError as error:
        raise CatalogError(error.problems, file) from None
    if problems:
        raise CatalogError(problems, file)
    return program


def examine_text(text: str, syntax: Syntax) -> tuple[Program, list[Problem]]:
    at = Place([])
    return examine(parse(text, syntax, at), at)


def examine(document: object, at: Place) -> tuple[Program, list[Problem]]:
    """As much of a program as the document allows, and all that is wrong with it."""
    misfits = Place([])
    catalog = to_catalog(document, misfits)
    check_schemas(catalog, misfits)
    program, later = Program(catalog), Place([])
    for tool in catalog.tools:
        program.plans[tool] = program.planner(tool, later).plan()
    # Shared parts must be sound even when no tool uses them yet.
    shared = program.planner(_NO_TOOL, later)
    shared.plan()
    for group in (None, *catalog.groups):
        for status in STATUSES:
            shared.base(group, status, None)
    check_references(program, later)

    # A misfit was replaced by a blank, and complaints about the blank would only confuse.
    blanked = {problem.path for problem in misfits.problems}
    sound = (
        problem
        for problem in later.problems
        if not any(problem.path[:end] in blanked for end in range(len(problem.path) + 1))
    )
    return program, list(dict.fromkeys((*at.problems, *misfits.problems, *sound)))
