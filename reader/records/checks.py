"""What a check of a bibliography finds."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from reader.records.paper import Record
from reader.system import Message

Verdict = Literal["ok", "published", "differs", "unknown"]
# A field of `Record`, or "" for a fault of the whole entry, such as being there twice.
Field = Literal["title", "authors", "year", "venue", "volume", "pages", "doi", "arxiv_id", ""]
ONLY_HEARSAY = Message(
    "The library has this paper only from a bibliography, a list or a PDF, which proves nothing."
)


@dataclass(frozen=True)
class Difference:
    field: Field
    said: str  # by the entry, as plain text
    recorded: str  # what the record has instead, or ""
    message: str
    # Whether the record's value of the field puts it right. If that is empty, the field must go.
    is_mendable: bool = True


@dataclass(frozen=True)
class CheckedEntry:
    index: int  # among the file's entries, as keys and lines can repeat
    key: str
    line: int
    verdict: Verdict
    entry: Record  # what the entry says
    id: int | None = None  # of the library's paper
    record: Record | None = None  # that it should agree with, from the library or a service
    is_sure: bool = False  # that the record is the paper that the entry means
    # For a published preprint, the first is of "venue", and stands for all of the publication.
    differences: tuple[Difference, ...] = ()
    remarks: tuple[str, ...] = ()  # what is no fault of the entry, such as why it stays unknown

    @property
    def problems(self) -> list[str]:
        return [*(each.message for each in self.differences), *self.remarks]

    def as_json(self) -> dict[str, Any]:
        return {"key": self.key, "verdict": self.verdict, "id": self.id, "problems": self.problems}


@dataclass(frozen=True)
class Download:
    """An edition that the library does not hold whole, and that unknown entries name."""

    venue: str  # as in "ICML"
    year: int
    keys: tuple[str, ...]

    @property
    def command(self) -> str:
        return f"reader download {self.venue.lower()} {self.year}"


@dataclass(frozen=True)
class CheckReport:
    rows: list[CheckedEntry]  # in the file's order
    problems: list[str] = field(default_factory=list)  # each unreadable entry's place and cause
    notices: list[str] = field(default_factory=list)  # such as a service that gave no answer
    downloads: list[Download] = field(default_factory=list)  # those that settle most come first
    sha256: str = ""  # of the file as it was read
    encoding: str = ""  # as the user named it

    @property
    def summary(self) -> str:
        counts = Counter(row.verdict for row in self.rows)
        return Message(
            "{count:,} {count:entry|entries}: {ok:,} right, {published:,} since published,"
            " {differs:,} different, {unknown:,} unknown",
            count=len(self.rows),
            ok=counts["ok"],
            published=counts["published"],
            differs=counts["differs"],
            unknown=counts["unknown"],
        )
