"""The plain types that every layer shares."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from reader.messages import Message

Status = Literal["unread", "read", "dismissed"]
STATUSES: tuple[Status, ...] = get_args(Status)
HIGHLIGHT_COLOURS = ("yellow", "green", "blue", "pink")
_SEPARATOR = "\n\n---\n\n"


@dataclass(frozen=True)
class Highlight:
    """A passage of an abstract's plain text, anchored by its quote and the text around it."""

    quote: str
    prefix: str = ""
    suffix: str = ""
    colour: str = HIGHLIGHT_COLOURS[0]
    comment: str = ""


@dataclass(kw_only=True)
class Record:
    """A paper outside any library: what a file says of it, with any marks that came along."""

    title: str = ""
    authors: list[str] = field(default_factory=list)  # each "Given Family"
    abstract: str = ""
    venue: str = ""  # short where one is known: "ICML"
    year: int | None = None
    keywords: list[str] = field(default_factory=list)
    url: str = ""
    pdf_url: str = ""
    code_url: str = ""
    doi: str = ""
    arxiv_id: str = ""
    openreview_id: str = ""
    presentation: str = ""  # "oral", "spotlight" or "poster"
    kind: str = ""  # BibTeX's entry type: "inproceedings", "article", ...
    container: str = ""  # the full name of the proceedings or journal
    volume: str = ""
    issue: str = ""
    pages: str = ""
    publisher: str = ""
    citation_key: str = ""
    provisional_title: bool = False  # derived from an untitled abstract
    provisional_abstract: bool = False  # a model-written summary
    edited: list[str] = field(default_factory=list)  # fields that the user set by hand
    identifiers: list[str] = field(default_factory=list)  # "kind:value", beyond the fields'

    starred: bool = False
    status: Status = "unread"
    trashed: bool = False
    tags: list[str] = field(default_factory=list)
    note: str = ""
    highlights: list[Highlight] = field(default_factory=list)

    @property
    def published(self) -> str:
        """As in "ICML 2025"."""
        return f"{self.venue} {self.year or ''}".strip()


@dataclass(kw_only=True)
class Paper(Record):
    """A paper in a library, with the user's marks."""

    id: int

    def as_json(self) -> dict[str, Any]:
        return {"id": self.id, **asdict(self)}


@dataclass(frozen=True)
class Parsed:
    """What one file or download holds. Each problem names a skipped record's place and cause."""

    records: list[Record]
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    guessed_encoding: str = ""  # if the file did not show its own


@dataclass(frozen=True)
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    problems: list[str] = field(default_factory=list)  # each skipped record's place and cause
    notices: list[str] = field(default_factory=list)  # such as a download's change of source

    @property
    def summary(self) -> str:
        counts = Message(
            "{added:,} added, {updated:,} updated, {unchanged:,} unchanged",
            added=self.added,
            updated=self.updated,
            unchanged=self.unchanged,
        )
        if not self.problems:
            return counts
        return Message(
            "{counts}, {count:,} {count:problem|problems}", counts=counts, count=len(self.problems)
        )


def joined_texts(ours: str, theirs: str) -> str:
    """Combine two versions of a note or comment so that no word of either is lost.

    What was joined before is compared part by part, so texts that go back and forth stay short.
    """
    parts = ours.split(_SEPARATOR) if ours.strip() else []
    for part in theirs.split(_SEPARATOR):
        if part.strip() and not _has_lines(ours, part):
            outgrown = next((n for n, old in enumerate(parts) if _has_lines(part, old)), len(parts))
            parts[outgrown : outgrown + 1] = [part]
    return _SEPARATOR.join(parts)


def _has_lines(text: str, lines: str) -> bool:
    # From the start of a line, as "irrelevant" does not say "relevant".
    return f"\n{lines.strip()}" in f"\n{text.lstrip()}"
