"""What tools return: models, records that hide a field, values that JSON cannot carry, files."""

import dataclasses
import datetime

import msgspec
import pydantic

SECRET = "HASH123"


class Good(msgspec.Struct):
    name: str


class Weather(pydantic.BaseModel):
    in_celsius: int = pydantic.Field(3, serialization_alias="inCelsius")
    day: datetime.date = datetime.date(2020, 1, 2)


class Excluding(pydantic.BaseModel):
    name: str = "al"
    secret: str = pydantic.Field(SECRET, exclude=True)


class Masking(pydantic.BaseModel):
    name: str = "al"
    secret: str = SECRET

    @pydantic.field_serializer("secret")
    def masked(self, _):
        return "***"


class Unprinted(pydantic.BaseModel):
    name: str = "al"
    secret: str = pydantic.Field(SECRET, repr=False, serialization_alias="Secret")


class Team(pydantic.BaseModel):
    name: str = "al"
    members: list[Unprinted] = [Unprinted()]


@pydantic.dataclasses.dataclass
class ExcludingRecord:
    name: str = "al"
    secret: str = pydantic.Field(SECRET, exclude=True)
    goods: list = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class Record:
    name: str = "al"
    secret: str = dataclasses.field(default=SECRET, repr=False)
    goods: list = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class OwnStr:
    name: str = "al"
    secret: str = SECRET

    def __str__(self):
        return f"User {self.name}"


@dataclasses.dataclass
class OwnRepr:
    name: str = "al"
    secret: str = SECRET

    def __repr__(self):
        return f"OwnRepr(name={self.name!r}, secret='***')"


@dataclasses.dataclass
class Node:
    kids: list
    parent: object = dataclasses.field(default=None, repr=False)


def tree():
    root = Node([])
    root.kids.append(Node([], root))
    return root


def loop():
    items = ["a"]
    items.append(items)
    return items


HIDING = {
    "exclude": Excluding(),
    "serializer": Masking(),
    "repr in a model": Unprinted(),
    "repr in a nested model": Team(),
    "exclude in a dataclass": ExcludingRecord(),
    "repr in a dataclass": Record(),
    "own str": OwnStr(),
    "own repr": OwnRepr(),
    "in a list": [Record(), Record()],
}
VALUES = HIDING | {
    "model": Weather(),
    "in a dict": {"user": ExcludingRecord(), "day": datetime.date(2020, 1, 2)},
    "dict": {"b": 1.5, "a": [None, "é"]},
    "list": [1, 2],
    "no items": [],
    "number": 0,
    "none": None,
    "date": datetime.date(2020, 1, 2),
}
ODD = {"parent pointer": tree(), "loop": loop(), "object": object(), "bytes": {"raw": b"\xff"}}
FILES = {
    "object": '{\n  "name": "app",\n  "version": 1.10\n}\n',
    "array": "[1,\n 2]",
    "text": "one\r\ntwo  ",
}
