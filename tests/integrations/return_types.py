"""A stdio server with a tool for each awkward return type."""

import dataclasses
import datetime
import decimal
import enum
import uuid
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from mcp.server.mcpserver import MCPServer
from pydantic import BaseModel, ConfigDict, Field

from toolhints import BulkResult, Result, load
from toolhints.integrations.mcp import install

HINT = "Counted nightly."
NAIVE = datetime.datetime(2020, 1, 2)


class Level(enum.Enum):
    LOW = "low"


class Rank(enum.IntEnum):
    FIRST = 1


class Point(msgspec.Struct, forbid_unknown_fields=True):
    x: int


class Packed(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    point: Point
    label: str = ""


class Tree(msgspec.Struct, forbid_unknown_fields=True):
    children: "list[Tree]"
    pair: "tuple[Tree, int] | None" = None


class Leaf(msgspec.Struct, tag=True):
    value: int


class Fork(msgspec.Struct, tag=True):
    sides: "list[Leaf | Fork]"


class Keywords(msgspec.Struct):
    format: str
    pattern: Annotated[str, msgspec.Meta(pattern=r"(?P<word>\w+)\Z")]
    ref: str = msgspec.field(name="$ref", default="#/nowhere")


class Span(NamedTuple):
    start: Point
    end: Point


@dataclasses.dataclass
class Row:
    point: Point
    when: datetime.datetime


class Cat(BaseModel):
    kind: Literal["cat"] = "cat"
    friend: "Annotated[Cat | Dog, Field(discriminator='kind')] | None" = None


class Dog(BaseModel):
    kind: Literal["dog"] = "dog"


class Owner(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(serialization_alias="fullName")
    password: str = Field(exclude=True)
    since: datetime.datetime = NAIVE
    pet: Cat | Dog = Field(Cat(friend=Dog()), discriminator="kind")
    ranks: dict[Rank, tuple[Dog, Level]] = {Rank.FIRST: (Dog(), Level.LOW)}
    price: decimal.Decimal = decimal.Decimal("1E+3")


class Closed(BaseModel):
    model_config = ConfigDict(extra="forbid")

    hints: int = 1


OWNER = Owner(name="Al", password="hunter2")
DATA = {
    "enum_keys": (dict[Level, Point], {Level.LOW: Point(1)}),
    "int_enum_keys": (dict[Rank, Point], {Rank.FIRST: Point(1)}),
    "int_keys": (dict[int, Point], {1: Point(1)}),
    "tuples": (list[tuple[Point, float]], [(Point(1), 0.5)]),
    "long_tuple": (tuple[Point, ...], (Point(1), Point(2))),
    "named_tuple": (Span, Span(Point(1), Point(2))),
    "array_like": (Packed, Packed(Point(1), "a")),
    "closed": (Point, Point(1)),
    "recursive": (Tree, Tree([Tree([Tree([])])], (Tree([]), 1))),
    "tagged": (Leaf | Fork, Fork([Leaf(1), Fork([Leaf(2)])])),
    "untagged": (Point | Tree, Tree([])),
    "untagged_items": (list[Point | Tree], [Point(1), Tree([])]),
    "optional": (Point | None, Point(1)),
    "keywords": (Keywords, Keywords("a", "b")),
    "dataclass": (list[Row], [Row(Point(1), NAIVE)]),
    "models": (tuple[Point, Owner], (Point(1), OWNER)),
    "model_or_struct": (Owner | Point, OWNER),
    "scalars": (
        tuple[Point, bytes, Path, uuid.UUID, datetime.timedelta, datetime.time, frozenset[int]],
        (Point(1), b"a", Path("a"), uuid.UUID(int=1), NAIVE - NAIVE, NAIVE.time(), frozenset([1])),
    ),
}
THE_SDKS = {
    "counts": (dict[str, int], {"a": 1}),
    "crowded_counts": (dict[str, int], {"hints": 1}),
    "dogs": (dict[str, Dog], {"a": Dog()}),
    "anything": (dict[str, Any], {"a": None}),
    "crowded_model": (Closed, Closed()),
    "text": (str, "a"),
}
# The SDK refuses to register a bare class of another kind that has a Struct among its fields.
BARE = {name: case for name, case in DATA.items() if name not in ("named_tuple", "dataclass")}
NAMES = [*BARE, *THE_SDKS, *(f"{name}_result" for name in DATA), "bulk", "failure"]
ADVICE = [{"text": HINT, "level": "essential"}]
hints = load({"tools": {n: {"hints": {"hasResults": ADVICE, "error": ADVICE}} for n in NAMES}})


def build():
    server = MCPServer("types", log_level="ERROR")
    install(server, hints)

    def add(name, annotation, give):
        def tool():
            return give(hints.about_tool(name))

        tool.__annotations__["return"] = annotation
        server.add_tool(tool, name=name)

    for name, (annotation, value) in (BARE | THE_SDKS).items():
        add(name, annotation, lambda about, value=value: value)
    for name, (annotation, value) in DATA.items():
        add(f"{name}_result", Result[annotation], lambda about, value=value: about.success(value))
    add("bulk", Result[Tree] | BulkResult[Owner], lambda about: hints.bulk([about.success(OWNER)]))
    add("failure", Result[Point], lambda about: about.failure("Closed."))
    return server


if __name__ == "__main__":
    build().run()
