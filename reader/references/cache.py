"""The figures and references of each PDF, in a database of their own that can always be remade."""

import json
import sqlite3
from collections.abc import Collection, Iterable
from typing import NamedTuple

from reader.pdf.facts import Destination
from reader.pdf.structure import Part, Reference, Sentence, Structure
from reader.records.paper import Rect
from reader.store.lists import IN_LIST, as_json, as_list
from reader.store.side_database import SideDatabase
from reader.system.paths import LibraryPaths

# Raise this when the finders or the keys change, so that every file is read again.
_FORMAT = 2
_TABLES = (
    *(f"DROP TABLE IF EXISTS {table}" for table in ("keys", "entries", "files")),
    # `failure` is the size and time that a file had when it could not be read.
    """CREATE TABLE files (
        id INTEGER PRIMARY KEY, sha256 TEXT NOT NULL UNIQUE, parts TEXT, failure TEXT NOT NULL)""",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
        work TEXT NOT NULL, title TEXT NOT NULL, text TEXT NOT NULL, place TEXT NOT NULL,
        sentences TEXT NOT NULL)""",
    "CREATE INDEX entries_by_file ON entries (file)",
    "CREATE INDEX entries_by_work ON entries (work)",
    """CREATE TABLE keys (
        key TEXT, entry INTEGER REFERENCES entries ON DELETE CASCADE, PRIMARY KEY (key, entry)
    ) WITHOUT ROWID""",
    "CREATE INDEX keys_by_entry ON keys (entry)",
)
_ENTRIES = "SELECT sha256, work, text, place, sentences FROM entries JOIN files"
_ENTRIES += " ON files.id = file"


class Entry(NamedTuple):
    pdf: str  # its file's SHA-256
    work: str  # the same for entries of any style that name one work
    reference: Reference


class StructureCache(SideDatabase):
    def __init__(self, paths: LibraryPaths, *, is_read_only: bool) -> None:
        super().__init__(paths.structures, _FORMAT, _TABLES, is_read_only=is_read_only)

    def files(self) -> dict[str, str]:
        """The files that have been tried, each with the stamp of its failure or ""."""
        return dict(self._rows("SELECT sha256, failure FROM files"))

    def keep_failure(self, sha256: str, stamp: str) -> None:
        """Mark a file that is damaged or protected, so that it is not tried again unasked."""
        query = "INSERT OR REPLACE INTO files VALUES (NULL, ?, NULL, ?)"
        self._using(lambda db: db.execute(query, [sha256, stamp]))

    def keep(self, sha256: str, structure: Structure) -> None:
        from reader.references.entries import described

        entries = [(described(each.text), each) for each in structure.references]

        def write(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM files WHERE sha256 = ?", [sha256])
            values = [sha256, json.dumps(structure.parts)]
            file = db.execute("INSERT INTO files VALUES (NULL, ?, ?, '')", values).lastrowid
            for (work, title, keys), (text, place, sentences) in entries:
                row = [file, work, title, text, as_json(place), as_json(sentences)]
                entry = db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
                pairs = [(key, entry.lastrowid) for key in keys]
                db.executemany("INSERT INTO keys VALUES (?, ?)", pairs)

        self._using(write)

    def forget(self, files: Collection[str]) -> None:
        if files:
            query = f"DELETE FROM files WHERE sha256 {IN_LIST}"
            self._using(lambda db: db.execute(query, as_list(files)))

    def parts(self, sha256: str) -> list[Part] | None:
        """None if the file has not been read."""
        for (stored,) in self._rows("SELECT parts FROM files WHERE sha256 = ?", [sha256]):
            if stored is not None:
                return [
                    Part(kind, label, caption, Rect(*rect), Rect(*whole))
                    for kind, label, caption, rect, whole in json.loads(stored)
                ]
        return None

    def structure(self, sha256: str) -> Structure | None:
        if (parts := self.parts(sha256)) is None:
            return None
        return Structure(parts, [each.reference for each in self.entries_in([sha256])])

    def _entries(self, condition: str, values: Iterable[str]) -> list[Entry]:
        rows = self._rows(f"{_ENTRIES} WHERE {condition} ORDER BY entries.id", as_list(values))
        return [Entry(pdf, work, _reference(*stored)) for pdf, work, *stored in rows]

    def entries_in(self, files: Iterable[str]) -> list[Entry]:
        return self._entries(f"sha256 {IN_LIST}", files)

    def entries_of(self, work: str) -> list[Entry]:
        return self._entries(f"work {IN_LIST}", [work])

    def entries_with(self, keys: Iterable[str]) -> list[Entry]:
        return self._entries(f"entries.id IN (SELECT entry FROM keys WHERE key {IN_LIST})", keys)

    def keys(self) -> list[str]:
        return [key for (key,) in self._rows("SELECT DISTINCT key FROM keys")]

    def works_with(self, keys: Iterable[str]) -> set[str]:
        query = f"SELECT DISTINCT work FROM keys JOIN entries ON id = entry WHERE key {IN_LIST}"
        return {work for (work,) in self._rows(query, as_list(keys))}

    def citations(self, files: Iterable[str]) -> list[tuple[str, str, str, str]]:
        """For each entry of some files, its file, work, title and text."""
        query = "SELECT sha256, work, title, text FROM files JOIN entries ON files.id = file"
        return self._rows(f"{query} WHERE sha256 {IN_LIST} ORDER BY entries.id", as_list(files))


def _reference(text: str, place: str, sentences: str) -> Reference:
    citing = [Sentence(*each) for each in json.loads(sentences)]
    return Reference(text, Destination(*json.loads(place)), citing)
