"""What a Zotero folder holds, in this program's terms."""

from dataclasses import dataclass
from pathlib import Path

from reader.records.paper import Highlight, Record


@dataclass
class Attachment:
    """A PDF. One that is not on this computer is listed only for its highlights."""

    path: Path | None
    name: str
    highlights: list[Highlight]  # in reading order, without `pdf` and `uid`


@dataclass
class Item:
    record: Record | None  # without marks. None for a PDF that stands alone
    tags: list[str]  # and collections, a nested one as "Parent/Child"
    starred: bool
    notes: list[str]  # in Markdown, oldest first
    attachments: list[Attachment]  # the main one first


@dataclass
class Contents:
    items: list[Item]
    problems: list[str]  # what could not be read, and why
    notices: list[str]  # what is left out, by kind
