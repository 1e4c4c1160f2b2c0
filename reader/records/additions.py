"""What a look at some input found, before any of it is added."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from reader.records.paper import ImportReport, Paper, Record


class Option(NamedTuple):
    """A paper that the user may mean."""

    record: Record  # as a service or the reference has it, or else as the library does
    paper: Paper | None = None  # if the library has it

    @property
    def is_news(self) -> bool:
        """Whether the record is worth importing. An import leaves a paper in the Trash alone."""
        return self.paper is None or not (self.paper.trashed or self.record == self.paper)


@dataclass(frozen=True)
class Wanted:
    """One id, link, title or reference."""

    given: str
    options: list[Option] = field(default_factory=list)  # several only for a title
    likely: Option | None = None  # which is taken unless the user says otherwise
    problem: str = ""
    is_title: bool = False
    is_unasked: bool = False  # a title that the services could be asked about


class Edition(NamedTuple):
    venue: str  # its key
    year: int


@dataclass(frozen=True)
class Bundle:
    """Papers that come in together: a file, a folder, a pasted file's text or a conference."""

    source: Path | str | Edition
    name: str
    sample: str = ""  # what it holds, in a line
    counts: str = ""
    problem: str = ""  # why it cannot be added
    only: Option | None = None  # its paper, if it has just one


@dataclass(frozen=True)
class Findings:
    wanted: list[Wanted] = field(default_factory=list)
    bundles: list[Bundle] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # such as a service that gave no answer


@dataclass(frozen=True)
class Candidate:
    """A paper that a title may mean. Its DOI or arXiv id adds it."""

    given: str  # the title as it was typed
    id: int | None  # if the library has it
    title: str
    authors: list[str]
    venue: str
    year: int | None
    doi: str
    arxiv_id: str
    url: str

    @classmethod
    def of(cls, given: str, option: Option) -> "Candidate":
        it = option.paper or option.record
        links = (it.doi or option.record.doi, it.arxiv_id or option.record.arxiv_id, it.url)
        paper_id = option.paper.id if option.paper else None
        return cls(given, paper_id, it.title, it.people, it.venue, it.year, *links)


@dataclass(frozen=True)
class AddReport(ImportReport):
    ids: list[int] = field(default_factory=list)  # of the papers that were named, new or known
    candidates: list[Candidate] = field(default_factory=list)
