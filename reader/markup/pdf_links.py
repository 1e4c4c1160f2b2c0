"""Links from a note to a place in a PDF: `[p. 3](pdf:1f2e3d4c/3/120-180)`.

A link to an area ends in its left, bottom, right and top, in points: `/72,400,300,520`.
"""

import re
from typing import NamedTuple

from reader.records.paper import Rect
from reader.records.replies import Excerpt

_EDGES = r"-?[0-9]{1,7}(?:,-?[0-9]{1,7}){3}"
ADDRESS = re.compile(
    rf"pdf:([0-9a-f]{{8}})/([0-9]{{1,5}})/([0-9]{{1,8}})-([0-9]{{1,8}})(?:/({_EDGES}))?"
)
_LINK = re.compile(rf"\[([^\[\]\n]{{1,40}})\]\({ADDRESS.pattern}\)")


class Place(NamedTuple):
    pdf: str  # its SHA-256, or the start of that
    page: int
    start: int  # in the page's text
    end: int
    rect: Rect | None = None  # of an area

    @classmethod
    def of(cls, excerpt: Excerpt) -> "Place | None":
        """None for words of the abstract."""
        return cls(excerpt.pdf, excerpt.page, excerpt.start, excerpt.end) if excerpt.page else None

    def link(self, page_label: str = "") -> str:
        address = f"pdf:{self.pdf[:8]:0<8}/{self.page}/{self.start}-{self.end}"
        if self.rect:
            address += "/" + ",".join(str(round(edge)) for edge in self.rect[1:])
        return f"[p. {page_label or self.page}]({address})"


def place_at(address: str) -> Place | None:
    if not (found := ADDRESS.fullmatch(address)):
        return None
    rect = Rect(int(found[2]), *map(int, found[5].split(","))) if found[5] else None
    return Place(found[1], int(found[2]), int(found[3]), int(found[4]), rect)


def as_text(note: str) -> str:
    """A note with each link to a PDF reduced to its label, as an export could not open it."""
    return _LINK.sub(r"\1", note) if "](pdf:" in note else note
