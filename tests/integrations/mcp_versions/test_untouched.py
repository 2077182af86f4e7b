"""Apart from the hints, the client gets what it would have got without them."""

import dataclasses
import json
from typing import Annotated, Any

import msgspec
import pytest
from mcp import types
from pydantic import BaseModel, Field, SecretStr, field_serializer

from tests.integrations.mcp_versions.servers import (
    IS_1,
    LISTED,
    Image,
    call_all,
    high_level,
    listing,
    low_level,
    result,
    shown,
    text,
)

HINT = "Counted nightly."
LINE = f"[Hint: {HINT}]"
FILE = '{ "name":"pkg", "n": 1.50 }\n'
PICTURE = {"type": "image", "data": "AA==", "mimeType": "image/png"}


class User(BaseModel):
    name: str = Field(alias="fullName")
    password: str = Field("hunter2", exclude=True)
    token: SecretStr = SecretStr("hunter2")
    card: str = "hunter2"

    @field_serializer("card")
    def mask(self, card):
        return "****"


class Open(BaseModel):
    name: str
    password: str = Field("hunter2", exclude=True)


@dataclasses.dataclass
class Row:
    name: str
    size: float = 1.0


@dataclasses.dataclass
class Hiding:
    name: str
    password: Annotated[str, Field(exclude=True)] = "hunter2"


class Good(msgspec.Struct, rename="camel"):
    in_cents: int


VALUES = {
    "model": (User, User(fullName="Al")),
    "models": (list[Open], [Open(name="a"), Open(name="b")]),
    "optional": (Open | None, Open(name="a")),
    "dataclass": (Row, Row("a")),
    "hiding": (Hiding, Hiding("a")),
    "map": (dict[str, int], {"a": 1}),
    "map of models": (dict[str, Open], {"a": Open(name="a")}),
    "dict": (dict[str, Any], {"a": [None, 1.5]}),
    "tuple": (tuple[int, str], (1, "a")),
    "nothing": (None, None),
    "text": (str, "Plain."),
    "file": (str, FILE),
    "files": (list[str], [FILE]),
    "block": (types.TextContent, types.TextContent(**text(FILE))),
    "image": (Image, Image(data=b"\0", format="png")),
    "message": (types.CallToolResult, result(content=[text(FILE), PICTURE], _meta={"a": 1})),
    "failure": (types.CallToolResult, result(content=[text("No.")], isError=True)),
    "exception": (str, OSError("The disk is full.")),
}


def giving(value, *annotation):
    def stock():
        if isinstance(value, Exception):
            raise value
        return value

    stock.__annotations__ = dict(zip(["return"], annotation, strict=False))
    return stock


def without_hints(answer):
    content = [dict(block) for block in answer["content"] if block != text(LINE)]
    for block in content:
        if "text" in block:
            spliced = f',"hints":["{HINT}"]'
            block["text"] = block["text"].removesuffix(f"\n\n{LINE}").replace(spliced, "")
    answer = {**answer, "content": content}
    if isinstance(structured := answer.get("structuredContent"), dict):
        answer["structuredContent"] = {k: v for k, v in structured.items() if k != "hints"}
    return answer


def compare(build):
    [bare], [hinted] = (call_all(build(first), ("stock", {})) for first in (None, True))
    assert shown(hinted).count(HINT) == 1
    assert without_hints(hinted) == bare
    if text(FILE) in bare["content"]:
        assert text(FILE) in hinted["content"]


@pytest.mark.parametrize("annotated", [True, False], ids=["annotated", "bare"])
@pytest.mark.parametrize("kind", VALUES)
def test_what_a_function_gives(kind, annotated):
    annotation, value = VALUES[kind]
    tool = giving(value, annotation) if annotated else giving(value)
    compare(lambda first: high_level(tool, first=first))


ANSWERS = {
    "file": result(content=[text(FILE)]),
    "image": result(content=[PICTURE], _meta={"a": 1}),
    "annotated": result(content=[text("No.") | {"annotations": {"priority": 1}}], isError=True),
    "structured": result(content=[text("Three.")], structuredContent={"items": 3, "of": None}),
}
if IS_1:
    ANSWERS |= {"dict": {"items": 3}, "list": [VALUES["block"][1]], "exception": OSError("Full.")}


@pytest.mark.parametrize("kind", ANSWERS)
def test_what_a_handler_gives(kind):
    tool = giving(ANSWERS[kind])
    pages = [[LISTED[0], {"name": "stock", "inputSchema": {"type": "object"}}]]
    compare(lambda first: low_level(lambda name, args: tool(), pages, first=first))


@pytest.mark.parametrize("kind", ["model", "dataclass", "dict", "text", "models"])
def test_a_tool_with_an_open_schema_is_listed_as_it_was(kind):
    annotation, value = VALUES[kind]
    bare, hinted = (listing(high_level(giving(value, annotation), first=f)) for f in (None, True))
    assert hinted == bare


@pytest.mark.parametrize("value", [Open(name="a"), Row("a"), {"name": "a"}], ids=repr)
def test_a_record_stays_one_json_object(value):
    [answer] = call_all(high_level(giving(value)), ("stock", {}))
    assert json.loads(shown(answer)).items() >= {"name": "a", "hints": [HINT]}.items()


@pytest.mark.parametrize("first", [True, False])
def test_a_struct_is_published_and_sent_as_json(first):
    server = high_level(giving(Good(5), Good), first=first)
    assert listing(server)["stock"]["outputSchema"]["required"] == ["inCents"]
    [answer] = call_all(server, ("stock", {}))
    assert answer["structuredContent"] == {"inCents": 5, "hints": [HINT]}


@pytest.mark.parametrize("annotation", [(), (dict[str, Any],)], ids=["bare", "annotated"])
def test_a_struct_that_the_type_does_not_name_is_sent_as_json(annotation):
    [answer] = call_all(high_level(giving({"goods": [Good(5)]}, *annotation)), ("stock", {}))
    assert json.loads(shown(answer)) == {"goods": [{"inCents": 5}], "hints": [HINT]}
