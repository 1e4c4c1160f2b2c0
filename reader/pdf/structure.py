"""What a PDF holds beyond its text: its figures and other numbered parts, and its references."""

from typing import Literal, NamedTuple

from reader.pdf.facts import Destination
from reader.records.paper import Rect

PartKind = Literal["figure", "table", "algorithm", "equation", "statement", "section"]


class Part(NamedTuple):
    """Something that the text can refer to. A statement is a theorem, a lemma or the like."""

    kind: PartKind
    label: str  # "Figure 2", "Equation 7", "Lemma 13" or "Appendix C"; "" if it has no number
    caption: str  # without the label; a section's title
    rect: Rect  # without its caption
    whole: Rect  # with its caption


class Sentence(NamedTuple):
    page: int
    text: str


class Reference(NamedTuple):
    """An entry of the bibliography."""

    text: str  # with any label, such as "[12]"
    place: Destination  # the top left of its first line
    sentences: list[Sentence]  # that cite it, in reading order


class Structure(NamedTuple):
    parts: list[Part]  # by page
    references: list[Reference]
