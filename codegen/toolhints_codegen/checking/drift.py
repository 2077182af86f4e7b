"""Find where a catalog and a server disagree."""

from collections.abc import Iterator, Mapping
from typing import Final

from toolhints._catalog.model import Catalog, ToolSpec
from toolhints._catalog.problems import Path, closest
from toolhints._compile.signatures import Signature
from toolhints_codegen.checking.findings import Finding
from toolhints_codegen.importing.listings import ANNOTATIONS
from toolhints_codegen.review.schemas import differences

_UPDATE: Final = "Run `toolhints init --update`."


def check_drift(catalog: Catalog, served: Mapping[str, ToolSpec]) -> Iterator[Finding]:
    added = [name for name in served if name not in catalog.tools]
    for name, tool in catalog.tools.items():
        if name in served:
            yield from _changes(name, tool, served[name])
            continue
        fix = "Remove it, with the hints that name it."
        if new := _successor(name, tool, {other: served[other] for other in added}):
            fix = f"If it is now {new!r}, rename it and list {name!r} under `formerNames`."
        yield Finding("tool-removed", ("tools", name), f"the server has no tool {name!r}", fix)
    for name in added:
        message = f"the server has a tool {name!r} that the catalog lacks"
        yield Finding("tool-added", ("tools", name), message, _UPDATE)


def _successor(name: str, tool: ToolSpec, added: Mapping[str, ToolSpec]) -> str | None:
    arguments = Signature(name, tool).arguments.keys()
    alike = [new for new in added if Signature(new, added[new]).arguments.keys() == arguments]
    return alike[0] if len(alike) == 1 and arguments else closest(name, alike or added)


def _changes(name: str, ours: ToolSpec, theirs: ToolSpec) -> Iterator[Finding]:
    def changed(message: str, *path: str) -> Finding:
        at: Path = ("tools", name, *path)
        return Finding("tool-changed", at, f"on the server, {message}", _UPDATE)

    real = Signature(name, theirs)
    if ours.input_schema is not None:
        written = Signature(name, ToolSpec(input_schema=ours.input_schema))
        for argument, message in differences(written, real):
            yield changed(message, "inputSchema", "properties", argument)
    for argument in ours.schema:
        if not real.takes(argument):
            yield changed(f"the argument {argument!r} is gone", "schema", argument)
    for key in ANNOTATIONS:
        # A claim that the server does not make is the author's to add.
        if key in theirs.annotations and theirs.annotations[key] != ours.annotations.get(
            key, False
        ):
            yield changed(f"{key} is {str(theirs.annotations[key]).lower()}", "annotations", key)
