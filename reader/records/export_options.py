"""What the user chose for an export."""

from dataclasses import dataclass
from typing import Literal, get_args

# These go to co-authors and to arXiv, so they hold no marks unless that is asked for.
SHARED_FORMATS = ("bibtex", "csl-json")
# What a reference calls a well-known venue: one name in all entries, or each source's own wording.
VenueNames = Literal["full", "short", "original"]
VENUE_NAMES: tuple[VenueNames, ...] = get_args(VenueNames)


@dataclass(frozen=True)
class ExportOptions:
    marks: bool | None = None  # notes, tags, highlights, stars and status. None: by the format
    abstracts: bool = True
    tag: str = ""  # gives a reading list or a comparison its title and opening text
    columns: tuple[str, ...] | None = None  # of a comparison. None is all that the notes have
    passwords: tuple[str, ...] = ()  # to try on protected PDFs
    force: bool = False  # replace files that are not the app's own
    agreed: str = ""  # the SHA-256 of one such file, which the user has agreed to replace
    venue_names: VenueNames = "full"

    def has_marks(self, format: str) -> bool:
        return format not in SHARED_FORMATS if self.marks is None else self.marks
