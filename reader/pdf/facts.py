"""The plain types that pass between the PDF process and its callers."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from reader.pdf.page_text import PageText
from reader.records.paper import Highlight, Pdf, Rect
from reader.system.paths import LibraryPaths


class Source(NamedTuple):
    """A PDF to read, with what is needed to open it."""

    path: Path
    name: str  # for messages
    text: Path  # its file in `text_cache`, which may not exist
    passwords: tuple[str, ...] = ()  # to try in turn
    keeps_squares: bool = False  # draws its square annotations, as they never became areas

    @classmethod
    def of(cls, paths: LibraryPaths, pdf: Pdf, passwords: tuple[str, ...] = ()) -> "Source":
        return cls(paths.pdf(pdf.sha256), pdf.name, paths.pdf_text(pdf.sha256), passwords)

    @classmethod
    def stored(cls, paths: LibraryPaths, sha256: str, passwords: tuple[str, ...] = ()) -> "Source":
        """A stored file whose name is not at hand."""
        return cls(paths.pdf(sha256), sha256, paths.pdf_text(sha256), passwords)

    @property
    def sha256(self) -> str:
        """That of a stored file."""
        return self.path.stem


class Destination(NamedTuple):
    page: int  # from 1
    x: float | None = None  # in points, if the file says
    y: float | None = None


class Link(NamedTuple):
    rect: Rect
    target: Destination | str  # a string is a web address


class Heading(NamedTuple):
    level: int  # from 0
    title: str
    target: Destination


class Comment(NamedTuple):
    """A comment in a PDF that belongs to no highlight, such as a sticky note."""

    text: str
    page: int
    offset: int  # into the page's text
    page_label: str = ""


class Shape(NamedTuple):
    """The size of a page as it is shown: cropped and turned as the file says."""

    width: float  # in points
    height: float


class Contents(NamedTuple):
    """What the window needs of a page besides its picture."""

    text: PageText
    links: list[Link]
    # From points to shares of the shown width and height: (a, b, c, d, e, f), as PDF has it.
    matrix: tuple[float, ...]


class Tile(NamedTuple):
    """A part of a page as it is shown, in the screen's own pixels."""

    page: int
    page_width: int
    page_height: int
    turns: int  # quarter turns clockwise, on top of the file's own
    left: int
    top: int
    width: int
    height: int
    dark: tuple[int, int] | None  # for a dark page, the colours of its paper and ink as 0xRRGGBB


class Fit(NamedTuple):
    """How large a `Cutout` may be, in the screen's own pixels."""

    width: float
    height: float
    scale: float  # pixels a point
    dark: tuple[int, int] | None  # as in a `Tile`


class Cutout(NamedTuple):
    """A rectangle of a page on its own, with pixels as a tile's."""

    pixels: bytearray
    width: int
    height: int
    turns: int  # quarter turns clockwise that would set a sideways table upright


@dataclass(frozen=True)
class Imprint:
    """Where and when a paper appeared, in the fields of a `Record`."""

    year: int | None = None
    kind: str = ""
    venue: str = ""
    container: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""

    def filled(self, *others: "Imprint") -> "Imprint":
        """This one with its gaps filled from the others, in turn."""
        values = (item for each in reversed((self, *others)) for item in vars(each).items())
        return Imprint(**{name: value for name, value in values if value})


@dataclass(frozen=True)
class FrontPage:
    """What a file's first page says of its paper."""

    text: str = ""
    credits: str = ""  # the text without its prose, which may name people who are no authors
    title: str = ""  # as it is cited: with any subtitle, and not in capitals
    # What may be the title, as it is printed, the likeliest first.
    titles: list[str] = field(default_factory=list)
    is_title_sure: bool = False
    abstract: str = ""
    is_abstract_sure: bool = False
    authors: list[str] = field(default_factory=list)  # ends in "et al." if some may be missing
    imprint: Imprint = Imprint()
    arxiv_id: str = ""  # from arXiv's stamp, and so never that of a cited paper
    dois: list[str] = field(default_factory=list)  # all on the page, cited papers' too
    own_doi: str = ""  # a DOI that the file's metadata or the next page repeats
    lone_doi: str = ""  # the only DOI outside the page's prose, or above its title


@dataclass(frozen=True)
class Survey:
    """What an import needs of a file."""

    texts: list[str]  # of each page
    front: FrontPage
    highlights: list[Highlight]  # made in other programs
    comments: list[Comment]
    has_drawings: bool  # or other annotations that cannot be taken out of the file
    is_protected: bool  # by a password, without which its text must not be readable
    copy_of: str = ""  # the SHA-256 of the file that an export made it from
    token: str = ""  # tells which copy for an external viewer it was saved from
    page_labels: dict[int, str] = field(default_factory=dict)  # where they differ from the number
    # For each page, the other spelling of each word that a line's end has broken.
    respellings: list[str] = field(default_factory=list)


class Appearance(NamedTuple):
    """Digests of what a PDF shows and holds apart from highlights, to tell if it was edited."""

    pages: int
    shown: str  # every page's pixels and words
    extras: list[str]  # drawings, links, form fields, bookmarks, attachments and metadata
    stickies: list[str]

    def adds_nothing_to(self, stored: "Appearance") -> bool:
        """Whether the stored PDF can stand for this one. New sticky notes go into the note."""
        return (
            self.shown == stored.shown
            and set(self.extras) <= set(stored.extras)
            and set(self.stickies) >= set(stored.stickies)
        )

    def has_all_of(self, earlier: "Appearance") -> bool:
        return self.pages >= earlier.pages and set(self.extras) >= set(earlier.extras)


# Keys in the metadata of a copy that the app wrote.
ORIGINAL_KEY = "AbstractReaderOriginal"  # the original's SHA-256, and counts of pages and drawings
TOKEN_KEY = "AbstractReaderLoan"
