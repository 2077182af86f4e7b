"""All that a generated module imports. These names keep working in every later version."""

from toolhints._compile.program import Program
from toolhints._hints import Hints
from toolhints._runtime.facts import Engine
from toolhints._runtime.typed import Context, ToolCall

__all__ = ["Context", "Hints", "ToolCall", "embedded"]


def embedded(catalog: str) -> Hints:
    """The hints of a checked catalog in JSON. Nothing is parsed until it is needed."""
    return Hints(Engine(Program(catalog)))
