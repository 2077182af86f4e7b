"""Make and change blocks from plain text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from msgspec.structs import replace

from examples.wordpress.formatting import with_formatting
from examples.wordpress.markup import Block, Element, attribute, block, escape, serialise, with_alt
from examples.wordpress.refusals import Refusal
from toolhints.catalogs.wordpress import BlocksCall

# The arguments that `edit` applies to each type of block.
_EDITABLE: Final[Mapping[str, Sequence[str]]] = {
    "paragraph": ("text",),
    "heading": ("text", "level"),
    "list": ("items", "ordered"),
    "quote": ("text", "citation"),
    "code": ("text",),
    "image": ("alt",),
}
_BULLET: Final = re.compile(r"\s*[-*•]\s+")
_NUMBER: Final = re.compile(r"\s*\d{1,3}[.)]\s+")


def paragraph(text: str | None) -> Block:
    return block("paragraph", Element("p", inner=_inline(text)))


def heading(text: str | None, level: int) -> Block:
    return block("heading", Element(f"h{level}", inner=_inline(text)), _with_level({}, level))


def listing(items: Sequence[str] | None, ordered: bool) -> Block:
    element = Element("ol" if ordered else "ul", inner=_items(items))
    return block("list", element, _with_order({}, ordered))


def quote(text: str | None, citation: str | None) -> Block:
    inner = paragraph(text).markup + _cite(citation)
    return block("quote", Element("blockquote", ' class="wp-block-quote"', inner))


def code(text: str | None) -> Block:
    return block("code", Element("pre", ' class="wp-block-code"', _code(text)))


def separator() -> Block:
    return block(
        "separator", Element("hr", ' class="wp-block-separator has-alpha-channel-opacity"')
    )


def image(url: str | None, alt: str | None) -> Block:
    if not url or not re.match(r"https?://\S+\Z", url, re.IGNORECASE):
        raise Refusal("An image needs a url that starts with http:// or https://.")
    inner = f'<img src="{attribute(url)}" alt="{attribute(alt or "")}" />'
    return block("image", Element("figure", ' class="wp-block-image"', inner))


def prose(text: str | None) -> Iterator[Block]:
    """A block for each run of lines: a list if all are marked as items, else a paragraph."""
    for run in re.split(r"\n\s*\n", _given(text).strip()):
        lines = run.split("\n")
        marker = next((m for m in (_BULLET, _NUMBER) if all(map(m.match, lines))), None)
        if marker is None:
            yield paragraph(run)
        else:
            items = [line[found.end() :] for line in lines if (found := marker.match(line))]
            yield listing(items, ordered=marker is _NUMBER)


def edited(old: Block, call: BlocksCall) -> Block:
    """The block with the call's changes. Its other settings and its styling stay."""
    takes, element, settings = _EDITABLE.get(old.type), old.element, old.attributes
    if takes is None or element is None:
        raise Refusal(f"This server cannot edit this {old.type} block.", "opaque_block")
    given = {n for names in _EDITABLE.values() for n in names if getattr(call, n) is not None}
    if not given or not given.issubset(takes):
        raise Refusal(f"To edit this {old.type} block, give {' or '.join(takes)} and no other.")
    if call.level is not None:
        element, settings = (
            replace(element, tag=f"h{call.level}"),
            _with_level(settings, call.level),
        )
    if call.ordered is not None:
        element = replace(element, tag="ol" if call.ordered else "ul")
        settings = _with_order(settings, call.ordered)
    return block(old.type, replace(element, inner=_inner(old.type, element.inner, call)), settings)


def _inner(block_type: str, old: str, call: BlocksCall) -> str:
    if block_type == "quote":
        words, cite = old, ""
        if found := re.fullmatch(r"(.*)(<cite>.*</cite>)\s*", old, re.DOTALL):
            words, cite = found.groups()
        words = words if call.text is None else with_formatting(paragraph(call.text).markup, words)
        return words + (cite if call.citation is None else _cite(call.citation))
    if call.text is not None and block_type == "code":
        return _code(call.text)
    if call.text is not None:
        return with_formatting(_inline(call.text), old)
    if call.items is not None:
        return with_formatting(_items(call.items), old)
    return old if call.alt is None else with_alt(old, call.alt)


def _given(text: str | None) -> str:
    if text is None or not text.strip():
        raise Refusal("The text of a block cannot be missing or blank.")
    return re.sub(r"\r\n?", "\n", text)


def _inline(text: str | None) -> str:
    return escape(_given(text).strip()).replace("\n", "<br>")


def _code(text: str | None) -> str:
    # The site would turn an address on a line of its own into an embed.
    shown = re.sub(r"(?m)^([ \t]*https?:)//", r"\1&#47;&#47;", escape(_given(text)))
    return f"<code>{shown}</code>"


def _items(items: Sequence[str] | None) -> str:
    if not items:
        raise Refusal("A list needs items.")
    return serialise(block("list-item", Element("li", inner=_inline(item))) for item in items)


def _cite(citation: str | None) -> str:
    return f"<cite>{_inline(citation)}</cite>" if citation else ""


def _with_level(settings: Mapping[str, object], level: int) -> Mapping[str, object]:
    return _with(settings, "level", level, default=2)


def _with_order(settings: Mapping[str, object], ordered: bool) -> Mapping[str, object]:
    return _with(settings, "ordered", ordered, default=False)


def _with(
    settings: Mapping[str, object], name: str, value: object, *, default: object
) -> Mapping[str, object]:
    """The block editor leaves out a setting that has its default value."""
    others = {key: kept for key, kept in settings.items() if key != name}
    return others if value == default else {**others, name: value}
