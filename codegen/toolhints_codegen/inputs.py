"""Open the catalog that a command names, and give each of its problems a line."""

import importlib
import os
import pkgutil
from collections.abc import Callable, Iterable
from functools import cached_property

import msgspec

from toolhints import CatalogError, Hints, catalogs
from toolhints._catalog.documents import Syntax, read_text, syntax_of
from toolhints._catalog.model import Catalog
from toolhints._catalog.problems import Path, Problem, unknown
from toolhints._compile.loading import examine_text
from toolhints._compile.program import Program
from toolhints._runtime.facts import Engine
from toolhints_codegen.lines import Lines, find_lines


class InputError(Exception):
    """Input that a command cannot use. The message names the cause."""


class OpenCatalog:
    """A catalog with its source. A bundled one has its Python rules, and no `text`."""

    def __init__(self, name: str, hints: Hints, text: str = "", syntax: Syntax = "json") -> None:
        self.name, self.hints, self.text, self.syntax = name, hints, text, syntax

    @property
    def program(self) -> Program:
        return self.hints._engine.program

    @property
    def catalog(self) -> Catalog:
        return self.program.catalog

    @cached_property
    def _lines(self) -> Lines:
        return find_lines(self.text, self.syntax) if self.text else {}

    def line_of(self, path: Path) -> int | None:
        """The line of a path, or of its nearest ancestor that is written out."""
        ancestors = (path[:end] for end in range(len(path), -1, -1))
        return next((self._lines[found][-1] for found in ancestors if found in self._lines), None)

    def located(self, problem: Problem) -> Problem:
        message = problem.message
        if message.startswith("duplicate key") and problem.path in self._lines:
            message += f" (first on line {self._lines[problem.path][0]})"
        line = problem.line or self.line_of(problem.path)
        return msgspec.structs.replace(problem, message=message, line=line)


def bundled_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(catalogs.__path__)]


def open_catalog(
    name: str, also: Callable[[Program], Iterable[Problem]] = lambda program: ()
) -> OpenCatalog:
    """Raises `CatalogError` with all problems, those that `also` finds included, by line."""
    if not os.path.isfile(name) and name in bundled_names():
        return OpenCatalog(
            name, importlib.import_module(f"{catalogs.__name__}.{name}").hints.copy()
        )
    if not os.path.exists(name) and name.isidentifier():
        raise InputError(f"{name}: no such file, and {unknown('catalog', name, bundled_names())}")
    try:
        text, syntax = read_text(name), syntax_of(name)
        program, problems = examine_text(text, syntax)
    except CatalogError as error:
        lined = (
            msgspec.structs.replace(p, line=p.line or 1) if p.path else p for p in error.problems
        )
        raise CatalogError(lined, name) from None
    opened = OpenCatalog(name, Hints(Engine(program)), text, syntax)
    if problems := [*problems, *also(program)]:
        raise CatalogError(sorted(map(opened.located, problems), key=lambda p: p.line or 0), name)
    return opened
