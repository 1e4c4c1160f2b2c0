"""The .bib file that is kept current: what it holds, whether it is the app's, and replacing it.

It carries its own checksum, as it goes to other computers, which have no receipt for it.
"""

import hashlib
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path

from reader.formats.fields.tex_preamble import with_preamble, without_preamble
from reader.formats.files.bibtex_export import Entry
from reader.system import FormatError, ReaderError, limits
from reader.system.destination import Destination, NotOursError
from reader.system.messages import listed
from reader.system.paths import home
from reader.system.receipts import Receipt
from reader.writing.bib_file import BibEntry, read_bib
from reader.writing.documents.other_entries import aliases_of
from reader.writing.documents.source_files import real, stamp_of

_HEADER = (
    "% Written by Abstract Reader. Edit these papers there, and keep other entries in another"
    " file.\n% Checksum: "
)
_SIGNED = re.compile(r"\s*% Written by Abstract Reader\..*\n% Checksum: (\w+)")
_MOST_NAMED = 3


def check_name(path: Path, sources: Collection[Path] = ()) -> None:
    """Raise unless the path is that of a .bib file, and none of a document's own `sources`."""
    if real(path) in sources or {path.suffix.lower(), real(path).suffix.lower()} - {".bib"}:
        raise ReaderError(
            "{file} was not written. Name a .bib file, as a document is only ever read.",
            file=str(path),
        )


def receipt_of(path: Path) -> Receipt:
    return Receipt(home(), str(real(path)))


def _checksum(body: str) -> str:
    """Git and editors change line ends and blanks, which mean nothing here."""
    return hashlib.sha256(" ".join(body.split()).encode(errors="replace")).hexdigest()[:16]


class OutputFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries: dict[str, BibEntry] = {}  # by each of their keys
        self._text = self._sha256 = ""
        if (stamp := stamp_of(path)) and stamp.size <= limits.BIBLIOGRAPHY_BYTES:
            try:
                file = read_bib(path)
            except FormatError:
                pass  # it is not the app's, which `write` then says
            else:
                self._text, self._sha256 = file.text, file.sha256
                self.entries = {k: e for e in file.entries for k in (*aliases_of(e), e.key)}
        self._header = _SIGNED.match(self._text)
        self._body = self._text[self._header.end() if self._header else 0 :]
        self._is_intact = bool(self._header and self._header[1] == _checksum(self._body))

    @property
    def is_signed(self) -> bool:
        return self._header is not None

    @property
    def writer(self) -> str:
        """The library that wrote every entry, as far as this computer can tell, or ""."""
        return receipt_of(self.path).entries().get(self._sha256, "")

    def write(
        self,
        entries: Mapping[str, str],
        destination: Destination,
        library_has: Callable[[BibEntry], bool],
    ) -> bool:
        """Replace the file by these entries, in the order of their keys. False if it has them."""
        body = "".join(f"\n{entries[key]}" for key in sorted(entries, key=lambda k: (k.lower(), k)))
        body = with_preamble(body)
        if self._is_intact and _checksum(body) == _checksum(self._body):
            return False
        by_hand = [] if self._is_intact else self._not_from_library(library_has)
        if self._sha256 and not by_hand:
            destination = replace(destination, agreed=self._sha256)  # and so no later change
        try:
            with destination.at(self.path):
                text = f"{_HEADER}{_checksum(body)}\n{body}"
                destination.write(self.path, [text.encode(errors="replace")])
        except NotOursError as error:
            if not (self._header and any(by_hand)):
                raise
            keys = [key for key in by_hand if key]
            refusal = NotOursError(
                "{file} was changed by hand, so it was left as it is. These entries are not as the"
                " library has them: {keys}. Import it, or move them to another .bib file.",
                file=str(self.path),
                keys=listed([*keys[:_MOST_NAMED], *["…"][: len(keys) > _MOST_NAMED]]),
            )
            refusal.sha256 = error.sha256
            raise refusal from error
        return True

    def _not_from_library(self, library_has: Callable[[BibEntry], bool]) -> list[str]:
        """The keys of the entries that could not be written again, and "" for any other text.

        After git has merged two versions there are none, though the checksum is wrong.
        """
        entries = {entry.key: entry for entry in self.entries.values()}.values()
        sizes = (len("".join(entry.source.split())) for entry in entries)
        has_more = len("".join(without_preamble(self._body).split())) != sum(sizes)
        return [entry.key for entry in entries if not library_has(entry)] + [""] * has_more


def standing_alone(entry: BibEntry, key: str) -> str:
    """An entry's text under a key, without need of its file's @strings or other entries."""
    fields = {name: text for name, text in entry.fields.items() if name not in ("ids", "crossref")}
    lines = [" ".join(line.split()) for line in entry.source.splitlines()[1:-1]]
    is_plain = all(re.fullmatch(r"\w+ = (?:\{.*\}|[a-z]{3}),", line) for line in lines)
    if lines and is_plain and key == entry.key and len(fields) == len(entry.fields) == len(lines):
        return "\n".join(entry.source.splitlines()) + "\n"
    return Entry(entry.entry_type, fields).text(key)
