"""Which of some addresses or names was meant by one that is missing."""

import re
from itertools import accumulate
from pathlib import PurePosixPath
from urllib.parse import urlsplit


def similar(missing: str, links: dict[str, str]) -> str | None:
    """A link of the same name, or else the only one whose name or label starts with it."""
    name = "".join(_words(_name(missing)))
    others = {link: _words(_name(link)) for link in links if link != missing}
    same = (link for link, words in others.items() if "".join(words) == name)
    longer = [
        link
        for link, words in others.items()
        if name in (*accumulate(words), *accumulate(_words(links[link])))
    ]
    return next(same, longer[0] if len(longer) == 1 else None)


def _name(url: str) -> str:
    path = PurePosixPath(urlsplit(url).path.lower())
    name = re.sub(r"\.[a-z]+$", "", path.name)
    return path.parent.name if name == "index" else name


def _words(name: str) -> list[str]:
    """A name less what is often misremembered: case, separators, double letters and plurals.

    A looser match would lead from "unpack" to "pack".
    """
    words = re.findall(r"\d+|[^\W\d_]+", name.lower())
    plain = (re.sub(r"([a-z])\1", r"\1", word).removesuffix("s") for word in words)
    return [f"-{word}" if word.isdigit() else word for word in plain]
