"""All that a generated module imports. These names keep working in every later version."""

import re

from toolhints._compat import Never, StrEnum
from toolhints._compile.program import Program
from toolhints._hints import Hints
from toolhints._runtime.audience import Audience
from toolhints._runtime.facts import Engine
from toolhints._runtime.typed import Context, ToolCall

__all__ = ["Audience", "Context", "Hints", "Never", "StrEnum", "ToolCall", "embedded"]


def embedded(catalog: str) -> Hints:
    """The hints of a checked catalog in JSON. Nothing is parsed until it is needed.

    A line that ends in a backslash goes on after the next line's indent.
    """
    return Hints(Engine(Program(re.sub(r"\\\n *", "", catalog))))
