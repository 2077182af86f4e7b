"""Carry a block's links and emphasis over to its new text, where their words are beyond doubt."""

import re
from collections.abc import Iterator
from typing import Final

from examples.wordpress.markup import escape, plain

_FORMATTED: Final = r"(?P<start><(?P<name>a|b|i|em|strong|code)\b[^<>]*>)(?P<inner>.*?)</(?P=name)>"
_SPAN: Final = re.compile(f"<!--.*?-->|{_FORMATTED}", re.DOTALL)
_SPACE: Final = re.compile(r"\A(?:\s|&nbsp;|<br\s*/?>)+|(?:\s|&nbsp;|<br\s*/?>)+\Z")


def with_formatting(markup: str, old: str) -> str:
    """A span goes back around its words if both texts have them once, joined to the same."""
    was, now = plain(old), plain(markup)
    for span in _spans(old):
        inner = _SPACE.sub("", span["inner"])
        words = plain(inner)
        if not (words and words == words.strip() and was.count(words) == now.count(words) == 1):
            continue
        # Tags, entities and what is formatted already are matched only to be passed over.
        pattern = rf"(?P<words>{re.escape(escape(words))})|{_FORMATTED}|<.*?>|&#?\w+;"
        place = next((at for at in re.finditer(pattern, markup, re.DOTALL) if at["words"]), None)
        if place and _neighbours(words, was) == _neighbours(words, now):
            formatted = f"{span['start']}{inner}</{span['name']}>"
            markup = markup[: place.start()] + formatted + markup[place.end() :]
    return markup


def _spans(markup: str) -> Iterator[re.Match[str]]:
    """Each comes before those inside it."""
    for span in _SPAN.finditer(markup):
        if span["name"]:
            yield span
            yield from _spans(span["inner"])


def _neighbours(words: str, text: str) -> tuple[str, str]:
    """The characters that the words are joined to. A sentence's punctuation joins nothing."""
    before, _, after = text.partition(words)
    left = "" if re.search(r"""(?:\A|\s)[("'\u201c\u2018]*\Z""", before) else before[-1]
    return left, "" if re.match(r"""[.,;:!?)"'\u201d\u2019]*(?:\s|\Z)""", after) else after[0]
