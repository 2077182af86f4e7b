"""Who is reading, and what they may use."""

import os
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Final, Literal, TypeAlias, get_args

from msgspec import Struct

from toolhints._catalog.model import Level
from toolhints._compile.program import Program
from toolhints._compile.templates import Target
from toolhints._runtime.advice import NO_ARGS, Hint
from toolhints._runtime.facts import warn
from toolhints._runtime.sizes import estimate_tokens

Verbosity: TypeAlias = Literal["off", "essential", "normal", "detail"]

VERBOSITY_VARIABLE: Final = "TOOLHINTS_VERBOSITY"
RANKS: Final[Mapping[Verbosity | Level, int]] = {
    name: rank for rank, name in enumerate(get_args(Verbosity))
}


class Audience(Struct, frozen=True, kw_only=True):
    """The reader of a result. A field that is left out restricts nothing."""

    tools: Collection[str] | None = None
    """The tools on offer, by catalog or host name. `tool:action` offers a single action."""
    role: str | None = None
    names: Mapping[str, str] = NO_ARGS
    """The host's name for each tool that it has renamed, by catalog name."""
    verbosity: Verbosity | None = None
    """The lowest level to show. The default is `TOOLHINTS_VERBOSITY`, or else `detail`."""
    max_tokens: int | None = None
    count_tokens: Callable[[str], int] = estimate_tokens
    context_used: float | None = None
    """How full the reader's context window is, from 0 to 1."""
    pressure_above: float = 0.7

    def __post_init__(self) -> None:
        if isinstance(self.tools, str):
            raise TypeError("tools must be a collection of names, not one string")
        if self.verbosity is not None and self.verbosity not in RANKS:
            raise ValueError(f"verbosity must be one of {', '.join(RANKS)}, not {self.verbosity!r}")
        # A little over 1 is an overflow. Far over it is a percentage.
        if self.context_used is not None and not 0 <= self.context_used <= 2:
            raise ValueError(f"context_used is a share from 0 to 1, not {self.context_used!r}")


EVERYONE: Final = Audience()


def verbosity_of(audience: Audience) -> Verbosity:
    return audience.verbosity or _parse_verbosity(os.environ.get(VERBOSITY_VARIABLE))


@lru_cache(maxsize=8)  # So that a bad setting is logged once, not on every call.
def _parse_verbosity(setting: str | None) -> Verbosity:
    word = (setting or "").strip().lower() or "detail"
    for verbosity in RANKS:
        if word == verbosity:
            return verbosity
    warn(f"{VERBOSITY_VARIABLE} is ignored: it must be one of {', '.join(RANKS)}, not {setting!r}")
    return "detail"


def may_use(program: Program, audience: Audience, target: Target) -> bool:
    """Whether the reader has a tool or an action. To have a tool is to have any of its actions."""
    spec = program.catalog.tools.get(target.tool)
    if spec is not None and spec.actions and target.action is None:
        return any(may_use(program, audience, Target(target.tool, name)) for name in spec.actions)
    if (tools := audience.tools) is not None:
        names = [target.tool, audience.names.get(target.tool, target.tool)]
        if target.action is not None:
            names += [f"{name}:{target.action}" for name in names]
        if not any(map(tools.__contains__, names)):
            return False
    if audience.role is None or spec is None:
        return True
    held, action = program.held_by(audience.role), spec.actions.get(target.action or "")
    needed = (spec.roles, action.roles if action else None)
    return all(roles is None or not held.isdisjoint(roles) for roles in needed)


def out_of_reach(program: Program, audience: Audience, hint: Hint) -> str | None:
    """Why a hint is not for this reader, or None if it is."""
    origin = hint._origin
    if origin.target is None and origin.roles is None and not origin.pieces:
        return None
    if origin.roles is not None and audience.role is not None and audience.role not in origin.roles:
        return f"it is not meant for the role {audience.role}"
    called = origin.target
    if called is not None and hint.call is not None and called.action is None:
        called = program.signature(called.tool).target(hint.call.args)  # A decoded hint.
    for target in (called, *origin.pieces):
        if isinstance(target, Target) and not may_use(program, audience, target):
            return f"the reader may not use {target.spelled(NO_ARGS)}"
    return None
