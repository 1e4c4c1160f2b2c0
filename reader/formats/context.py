"""What the writer of an export is given besides its papers."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from reader.records.export_options import VenueNames
from reader.records.paper import Paper


class Shown(NamedTuple):
    """A picture that is written beside an export."""

    address: str  # from the export's folder
    inches: float  # its own width


class Context(NamedTuple):
    title: str = ""  # the name of the tag that is exported
    opening: str = ""  # that tag's note
    linked: Callable[[str], Paper | None] = lambda target: None  # finds the paper of a [[link]]
    columns: tuple[str, ...] | None = None  # of a comparison. None means all that the notes have
    # The papers with a note or a highlight, if known, so that finding columns reads no others.
    annotated: Iterable[Paper] | None = None
    # In an export without marks, the tags that have a note, which an earlier one may have written.
    withheld: tuple[str, ...] | None = None
    file: Path | None = None  # None for standard output and the clipboard
    notify: Callable[[str], object] = lambda notice: None  # takes a notice for the user
    abstracts: bool = True  # false if the papers have them only to show which words are names
    venue_names: VenueNames = "full"
    stored: Callable[[str], Path] = lambda name: Path(os.devnull)  # a picture's file in the library
    show: Callable[[str], Shown | None] = lambda name: None  # None if the picture cannot be shown


BARE = Context()
