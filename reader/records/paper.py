"""The plain types that every layer shares."""

import re
from copy import copy
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, get_args

from reader.records import values
from reader.system import Message

Status = Literal["unread", "read", "dismissed"]
STATUSES: tuple[Status, ...] = get_args(Status)
Stage = Literal["to-read", "reading", "finished"]  # with the full text of a starred paper
STAGES: tuple[Stage, ...] = get_args(Stage)
HighlightKind = Literal["text", "area"]
HIGHLIGHT_COLOURS = ("yellow", "green", "blue", "pink")
PAGE_LABEL = r"[^\W_](?:[^\W_]|[.:-]){0,19}"  # nothing that Markdown or TeX would take for its own
PICTURE_NAME = r"[0-9a-f]{64}\.(?:png|jpg)"  # of a file in `files/`, after its SHA-256
GUESSED_ABSTRACT = "guessed:abstract"  # the flag of an abstract that is a paragraph from a PDF
LISTED = "listed:"  # begins the flag of an identifier that only a list gave, and so may be wrong
PUBLIC_FLAGS = (GUESSED_ABSTRACT, LISTED)  # a `Paper` has these, and the rest stay in the store


class Rect(NamedTuple):
    """An area of a PDF, in points of the page's own space, before any cropping or rotation."""

    page: int  # from 1
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top


class Column(NamedTuple):
    """How a field of `Highlight` is treated in the store, in sync and in JSON."""

    check: values.Check  # of a value from outside, in the form that the store has
    is_anchor: bool = False  # these sync as one value, as release 2 has it, so no more can join
    pdf_only: bool = False  # JSON leaves it out for a highlight on the abstract


_PASSAGE = Column(values.is_text, is_anchor=True)
_place = partial(Column, is_anchor=True, pdf_only=True)


@dataclass(frozen=True)
class Highlight:
    """A passage of an abstract, anchored by the text around it, or of a PDF, by its rectangles.

    On a scan, it has no quote. An area has one rectangle, and its quote is any label and caption
    that it has. A new field is a line at the end, with a default, and a migration that adds its
    column: rows, undo, sync and JSON all follow these lines.
    """

    quote: Annotated[str, _PASSAGE]
    prefix: Annotated[str, _PASSAGE] = ""
    suffix: Annotated[str, _PASSAGE] = ""
    colour: Annotated[str, Column(values.one_of(*HIGHLIGHT_COLOURS))] = HIGHLIGHT_COLOURS[0]
    comment: Annotated[str, Column(values.is_text)] = ""
    # Given by the library.
    uid: Annotated[str, Column(values.is_uid)] = field(default="", compare=False)
    # The page on which it begins, from 1, and the SHA-256 of the file that it was made in.
    page: Annotated[int | None, Column(values.or_none(values.is_page), is_anchor=True)] = None
    pdf: Annotated[str, _place(values.matches("|[0-9a-f]{64}"))] = ""
    rects: Annotated[tuple[Rect, ...], _place(values.is_rects)] = ()  # one for each line
    # Where it begins in its page's text, for the reading order.
    offset: Annotated[int, _place(values.is_coordinate)] = field(default=0, compare=False)
    kind: Annotated[HighlightKind, Column(values.one_of(*get_args(HighlightKind)))] = "text"
    # The name of an area's picture, which outlives the PDF.
    picture: Annotated[str, Column(values.matches(f"|{PICTURE_NAME}"))] = ""
    # The number that is printed on its page, if that is not `page`: "431" or "iv".
    page_label: Annotated[str, Column(values.matches(f"|{PAGE_LABEL}"))] = field(
        default="", compare=False
    )

    @property
    def printed_page(self) -> str:
        return self.page_label or str(self.page)

    @property
    def is_area(self) -> bool:
        return self.kind == "area" and self.in_pdf

    @property
    def label(self) -> str:
        """What an area is called: "Figure 2", or "" if it has no caption."""
        return self.quote.partition(": ")[0]

    @property
    def in_pdf(self) -> bool:
        """Whether it is in one of the paper's PDFs, rather than on the abstract."""
        return self.page is not None

    @property
    def wording(self) -> str:
        """The quote, or what stands for an area where no picture can be shown."""
        return f"[{self.quote or 'Area'}]" if self.is_area else self.quote

    def as_json(self) -> dict[str, Any]:
        names = (name for name, c in HIGHLIGHT_COLUMNS.items() if self.in_pdf or not c.pdf_only)
        absent = {"picture": not self.is_area, "page_label": not self.page_label}
        return {name: getattr(self, name) for name in names if not absent.get(name)}

    @property
    def cited(self) -> str:
        """The quote or the area's caption, with its page and comment. Later lines are indented."""
        page = f" (p. {self.printed_page})" if self.in_pdf else ""
        words = self.wording if self.is_area else f"“{self.quote}”"
        return f"{words}{page} {self.comment}".strip().replace("\n", "\n  ")


HIGHLIGHT_COLUMNS: dict[str, Column] = {
    name: get_args(hint)[1] for name, hint in Highlight.__annotations__.items()
}


@dataclass(frozen=True)
class Pdf:
    """One of a paper's files, which is `files/<sha256>.pdf` in the library's folder."""

    sha256: str
    name: str  # of the file that it came from
    size: int  # in bytes
    pages: int  # 0 if it is protected, and came without its password
    page: int = field(default=0, compare=False)  # where the user left off, or 0


@dataclass(kw_only=True)
class Record:
    """A paper outside any library: what a file says of it, with any marks that came along."""

    title: str = ""
    authors: list[str] = field(default_factory=list)  # as they are shown: "Given Family"
    editors: list[str] = field(default_factory=list)  # of the work, or of the volume that it is in
    # The given name, family name and suffix that a source stated, where the name as it is shown
    # suggests others. An organisation is all family name.
    name_parts: dict[str, list[str]] = field(default_factory=dict)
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
    # What its BibTeX entry said beyond these fields, as TeX by field name. Part of it may be
    # outdated, so it is read through `formats/fields/source_entry.py`.
    bibtex: dict[str, str] = field(default_factory=dict)
    citation_key: str = ""  # the main one
    other_keys: list[str] = field(default_factory=list)  # the other citation keys that name it
    provisional_title: bool = False  # derived from an untitled abstract
    provisional_abstract: bool = False  # a model-written summary, or a guess from a PDF
    second_hand: bool = False  # known only from a list or a PDF, so any real record overrules it
    edited: list[str] = field(default_factory=list)  # fields that the user set by hand
    identifiers: list[str] = field(default_factory=list)  # "kind:value", beyond the fields'
    flags: list[str] = field(default_factory=list)  # see flags.py
    # Given by the library that first held the paper. Neither makes two papers unequal.
    uid: str = field(default="", compare=False)
    added_at: str = field(default="", compare=False)  # as in "2025-07-13T09:30:00Z"

    mine: bool = False  # one of the user's own papers, rather than one to browse
    mine_since: str = field(default="", compare=False)  # a time like `added_at`, if it is mine
    starred: bool = False
    stage: Stage = "to-read"
    queue_place: float | None = field(default=None, compare=False)  # lower is sooner
    status: Status = "unread"
    kept_unread: bool = False  # marked unread after it was begun
    trashed: bool = False
    tags: list[str] = field(default_factory=list)
    note: str = ""
    highlights: list[Highlight] = field(default_factory=list)
    pdfs: list[Pdf] = field(default_factory=list)  # in the order in which they were attached
    brought_by: list[str] = field(default_factory=list)  # the names of follows
    # By tag. A JSON Lines export has only papers, so its first one carries these.
    tag_notes: dict[str, str] = field(default_factory=dict, compare=False)

    @property
    def published(self) -> str:
        """The venue and year, as in "ICML 2025"."""
        return f"{self.venue} {self.year or ''}".strip()

    @property
    def people(self) -> list[str]:
        """Whom it is known by: its authors or, as an edited book has none, its editors."""
        return self.authors or self.editors

    @property
    def own_words(self) -> str:
        """The note and the highlights' comments."""
        return "\n".join([self.note, *(highlight.comment for highlight in self.highlights)])

    @property
    def is_unread(self) -> bool:
        """Whether it shows as unread: it has no status, and is not being read or annotated."""
        is_open = self.stage == "reading" or any(pdf.page for pdf in self.pdfs)
        is_begun = is_open or bool(self.note or self.highlights)
        return self.status == "unread" and (self.kept_unread or not is_begun)

    @property
    def has_guessed_abstract(self) -> bool:
        return self.provisional_abstract and GUESSED_ABSTRACT in self.flags


# JSON has these only where they are set.
_RARE = ("name_parts", "bibtex", "second_hand", "kept_unread", "brought_by", "tag_notes")


@dataclass(kw_only=True)
class Paper(Record):
    """A paper in a library, with the user's marks."""

    id: int

    def as_json(self) -> dict[str, Any]:
        fields = {"id": self.id} | {name: copy(value) for name, value in vars(self).items()}
        del fields["flags"]
        public = [flag for flag in self.flags if flag.startswith(PUBLIC_FLAGS)]
        private = [flag for flag in self.flags if not flag.startswith(PUBLIC_FLAGS)]
        for rare in _RARE:
            if not fields[rare]:
                del fields[rare]
        return fields | {
            "identifiers": sorted(self.identifiers + public) + private,
            "highlights": [each.as_json() for each in self.highlights],
            "pdfs": [asdict(each) for each in self.pdfs],
        }


CHINESE = re.compile("[\u3400-\u9fff]")


@dataclass(frozen=True)
class Term:
    """One idea by its names in two languages, the usual ones first."""

    english: tuple[str, ...]
    chinese: tuple[str, ...]

    @classmethod
    def of(cls, english: str, chinese: str) -> "Term":
        """A term from two lists of names, each with semicolons or commas between them."""
        sides = (re.split("[;；,，、]", side) for side in (english, chinese))
        return cls(*(tuple(filter(None, map(str.strip, names))) for names in sides))

    @property
    def line(self) -> str:
        """As it is typed: "tidal sorting; TS = 潮汐排序"."""
        return f"{'; '.join(self.english)} = {'; '.join(self.chinese)}"


@dataclass(frozen=True)
class NotedTag:
    """A tag as the subject of a note. It has what writing a note needs of a paper."""

    id: str  # its name
    note: str = ""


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
    joined: int = 0  # of the unchanged: records of a paper that the file had named already

    @property
    def summary(self) -> str:
        counts = Message(
            "{added:,} added, {updated:,} updated, {unchanged:,} unchanged",
            added=self.added,
            updated=self.updated,
            unchanged=self.unchanged,
        )
        if self.joined:
            counts = Message(
                "{counts} ({count:,} joined within the file)",
                counts=counts,
                count=self.joined,
            )
        if not self.problems:
            return counts
        return Message(
            "{counts}, {count:,} {count:problem|problems}", counts=counts, count=len(self.problems)
        )

    @property
    def download_summary(self) -> str:
        """The summary of a download of PDFs, which counts each new file as an update."""
        return Message(
            "PDFs: {got:,} downloaded, {had:,} here already, {failed:,} failed",
            got=self.updated,
            had=self.unchanged,
            failed=len(self.problems),
        )


@dataclass(frozen=True)
class Follow:
    """A search on arXiv whose new papers come into the library."""

    name: str  # the category, the author, or the words as they were typed
    query: str  # in arXiv's syntax
    refreshed_at: str = field(default="", compare=False)  # its last complete refresh, if any


@dataclass(frozen=True)
class Operation:
    """One step in a library's history."""

    id: int
    label: str
    time: str  # as in "2025-07-13T09:30:00Z"
    undone: bool
    subject: str  # the title of its one paper, a count of several, or ""


@dataclass(frozen=True)
class SyncReport:
    folder: str
    added: int = 0  # papers
    updated: int = 0
    removed: int = 0
    sent: int = 0  # changes, each to one field or mark
    pdfs_received: int = 0
    pdfs_sent: int = 0
    conflicts: int = 0  # papers that hold two wordings, new or not
    computers: list[str] = field(default_factory=list)  # the others, by name
    problems: list[str] = field(default_factory=list)  # files that were left out, with the cause
    notices: list[str] = field(default_factory=list)  # such as a citation key that changed
    strangers: list[str] = field(default_factory=list)  # computers there that it has not joined


@dataclass(frozen=True)
class UndoReport:
    id: int  # of the operation
    label: str
    undone: bool  # false if an undo was taken back, so that the operation stands again
    ids: list[int]  # the papers that changed, or were removed
    notices: list[str]  # what was removed, and what was left as it is
