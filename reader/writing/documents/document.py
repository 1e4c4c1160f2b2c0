"""What was read from one document and its inputs."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from reader.system import Message

Processor = Literal["bibtex", "biber", "pandoc"]


class Place(NamedTuple):
    file: Path
    line: int

    def says(self, text: str) -> str:
        return Message(
            "{file}, line {line}: {cause}", file=str(self.file), line=self.line, cause=text
        )


class Paragraph(NamedTuple):
    place: Place
    text: str  # without markup, formulas or citations
    keys: list[str]


class Bibliography(NamedTuple):
    """A file of entries that a document names."""

    name: str
    place: Place
    candidates: list[Path]  # where it may be, the likeliest first
    text: str | None = None  # if the document itself holds it


@dataclass
class Document:
    path: Path
    processor: Processor
    cited: dict[str, Place] = field(default_factory=dict)  # each key, where it first stands
    # What only looks like a key, as in an unknown command. It is no fault if no paper has it.
    maybe_cited: dict[str, Place] = field(default_factory=dict)
    cites_all: bool = False  # as \nocite{*} does
    bibliographies: list[Bibliography] = field(default_factory=list)
    defined: set[str] = field(default_factory=set)  # keys whose entries are in the text itself
    paragraphs: list[Paragraph] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)  # by their real paths
    borrowed: set[Path] = field(default_factory=set)  # those of which it has only the preamble
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    is_whole: bool = True  # if not, it may cite more than was found

    def cite(self, key: str, place: Place, *, is_sure: bool = True) -> None:
        if key == "*":
            self.cites_all |= is_sure
        elif key:
            (self.cited if is_sure else self.maybe_cited).setdefault(key, place)

    def fault(self, place: Place | None, text: str) -> None:
        """Report something that may hide citations."""
        self.problems.append(place.says(text) if place else text)
        self.is_whole = False

    def never_closed(self, opening: str, place: Place) -> None:
        self.fault(place, Message("“{opening}” is never closed.", opening=opening))

    def cannot_follow(self, name: str, place: Place) -> None:
        """No fault, as the document may well be right, as with an input in a loop."""
        unknown = Message("Only TeX can tell what “{name}” stands for.", name=name[:200])
        self.notices.append(place.says(unknown))
        self.is_whole = False

    def includes(self, real_path: Path) -> bool:
        return real_path in self.files and real_path not in self.borrowed

    def add_paragraph(self, place: Place, text: str, keys: list[str]) -> None:
        if any(map(str.isalpha, text)):
            tidy = re.sub(r" (?=[.,;:)](?:\s|$))", "", " ".join(text.split()))  # where a key stood
            self.paragraphs.append(Paragraph(place, tidy, keys))
