"""A paper's figures, the works that it cites, and the sentences in which it is cited."""

from dataclasses import dataclass
from typing import NamedTuple

from reader.records.paper import Highlight, Paper, Record


@dataclass(frozen=True)
class Figure:
    """A figure or a table of a paper's PDF."""

    label: str  # as in "Figure 2"
    caption: str
    page: int  # from 1
    rect: tuple[float, float, float, float]  # left, bottom, right and top, in points


@dataclass(frozen=True)
class CitedWork:
    """An entry of a paper's bibliography, with what could be read of it."""

    text: str
    page: int
    id: int | None  # of the library's paper
    title: str
    year: int | None
    doi: str
    arxiv_id: str


class Work(NamedTuple):
    """A row in a list of works, some of which the library lacks."""

    paper_id: int | None
    title: str  # "" if none could be read
    entry: str = ""  # as a bibliography prints it
    record: Record | None = None  # as a service has it
    cited_by: int = 0  # how many of the user's papers


class CitingSentence(NamedTuple):
    paper: Paper  # that cites
    pdf: str  # its file's SHA-256
    page: int
    text: str  # the bibliography's entry, if no sentence was found
    highlight: Highlight | None  # of the user's, on that sentence
    citations: list[tuple[int, int]]  # where the text names the work, as it may cite others too


class Linked(NamedTuple):
    """What a service says that a paper cites, or is cited by."""

    works: list[Work]
    notice: str  # why there may be more
