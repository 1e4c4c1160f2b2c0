"""The styled spans and blocks into which abstracts, titles and notes are parsed."""

from dataclasses import dataclass
from enum import IntFlag, auto
from typing import NamedTuple


class Style(IntFlag):
    PLAIN = 0
    BOLD = auto()
    ITALIC = auto()
    CODE = auto()
    UNDERLINE = auto()
    STRUCK = auto()
    SMALL_CAPS = auto()
    SUPERSCRIPT = auto()
    SUBSCRIPT = auto()


class Span(NamedTuple):
    """A stretch of text in one style. For a formula, `text` is its reading in Unicode."""

    text: str
    style: Style = Style.PLAIN
    link: str = ""  # http or https, or in a note also "paper:" and an id
    formula: str = ""  # TeX, without delimiters
    picture: str = ""  # the name of one of the library's, which `text` describes


class Cell(NamedTuple):
    """A block's place in a table."""

    row: int
    column: int
    rows: int
    columns: int
    alignment: str  # "left", "center" or "right"


@dataclass(frozen=True)
class Block:
    """A paragraph, heading, list item, code block or cell of a table."""

    spans: list[Span]
    separator: str = ""  # what precedes it in the plain text: "", "\t", "\n" or "\n\n"
    heading: int = 0  # 1 to 6
    quote_depth: int = 0
    list_depth: int = 0
    bullet: str = ""  # "•" or "3.", on the first block of a list item
    code: bool = False
    rule: bool = False  # a dividing line, with no text
    cell: Cell | None = None
    is_aside: bool = False  # a translation of the block before it, and no part of the plain text


def joined(blocks: list[Block]) -> list[Span]:
    """The blocks' spans in a row, with the separators between them."""
    spans = []
    for block in (each for each in blocks if not each.is_aside):
        if block.separator:
            spans.append(Span(block.separator))
        spans += block.spans
    return spans
