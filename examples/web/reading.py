"""A document's text, and what that text leaves out."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Reading:
    """`links` has the label of each address, in order.

    `anchors` has the offset of each one of a web page, or None where the text leaves it out.
    """

    text: str
    links: dict[str, str] = field(default_factory=dict)
    anchors: dict[str, int | None] | None = None
    is_mostly_links: bool = False
    needs_scripts: bool = False
    blank_pages: tuple[int, ...] = ()
    unread_pages: int = 0
