"""The figures and references of each PDF, in a database of their own that can always be remade."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from reader.pdf.facts import Destination
from reader.pdf.structure import Part, Reference, Sentence, Structure
from reader.records.paper import Rect
from reader.store.connection import explained
from reader.store.lists import IN_LIST, as_json, as_list
from reader.system import DamagedLibraryError
from reader.system.paths import LibraryPaths

T = TypeVar("T")

# Raise this when the finders or the keys change, so that every file is read again.
_FORMAT = 1
_BUSY_SECONDS = 20
_TABLES = f"""
    BEGIN IMMEDIATE;
    DROP TABLE IF EXISTS keys;
    DROP TABLE IF EXISTS entries;
    DROP TABLE IF EXISTS files;
    CREATE TABLE files (id INTEGER PRIMARY KEY, sha256 TEXT NOT NULL UNIQUE, parts TEXT);
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
        work TEXT NOT NULL, title TEXT NOT NULL, text TEXT NOT NULL, place TEXT NOT NULL,
        sentences TEXT NOT NULL
    );
    CREATE INDEX entries_by_file ON entries (file, work);
    CREATE INDEX entries_by_work ON entries (work);
    CREATE TABLE keys (
        key TEXT, entry INTEGER REFERENCES entries ON DELETE CASCADE, PRIMARY KEY (key, entry)
    ) WITHOUT ROWID;
    CREATE INDEX keys_by_entry ON keys (entry);
    PRAGMA user_version = {_FORMAT};
    COMMIT;
"""
_ENTRIES = "SELECT sha256, work, text, place, sentences FROM entries JOIN files"
_ENTRIES += " ON files.id = file"


class Entry(NamedTuple):
    pdf: str  # its file's SHA-256
    work: str  # the same for entries of any style that name one work
    reference: Reference


class StructureCache:
    """The file is open only during a call, so any process may replace or delete it."""

    def __init__(self, paths: LibraryPaths, *, is_read_only: bool) -> None:
        self._path = paths.structures
        self._in_memory = _prepared(sqlite3.connect(":memory:")) if is_read_only else None
        if self._in_memory:
            self._copy_into(self._in_memory)

    def _copy_into(self, memory: sqlite3.Connection) -> None:
        """Start from what was read while the library could still be written to."""
        if self._path.is_file():
            address = f"{self._path.resolve().as_uri()}?mode=ro"
            try:
                with closing(sqlite3.connect(address, uri=True)) as stored:
                    if _format_of(stored) == _FORMAT:
                        stored.backup(memory)
            except sqlite3.DatabaseError:  # so each file is read when it is needed
                memory.executescript(_TABLES)

    def close(self) -> None:
        if self._in_memory:
            self._in_memory.close()

    def _using(self, use: Callable[[sqlite3.Connection], T]) -> T:
        def attempt() -> T:
            with explained(self._path):
                if self._in_memory:
                    with self._in_memory:
                        return use(self._in_memory)
                self._path.parent.mkdir(exist_ok=True)
                with closing(sqlite3.connect(self._path, timeout=_BUSY_SECONDS)) as db, db:
                    return use(_prepared(db))

        try:
            return attempt()
        except DamagedLibraryError:
            self.clear()
            return attempt()

    def clear(self) -> None:
        with explained(self._path):
            if self._in_memory:
                self._in_memory.executescript(_TABLES)
            else:
                self._path.unlink(missing_ok=True)

    def _rows(self, query: str, values: Collection[object] = ()) -> list[Any]:
        if not (self._in_memory or self._path.exists()):  # a library without PDFs never has one
            return []
        return self._using(lambda db: db.execute(query, tuple(values)).fetchall())

    def files(self) -> set[str]:
        """The files that have been read, or tried."""
        return {sha256 for (sha256,) in self._rows("SELECT sha256 FROM files")}

    def keep(self, sha256: str, structure: Structure | None) -> None:
        """None marks a file that is damaged or protected, so that it is not tried unasked."""
        from reader.references.entries import described

        references = structure.references if structure else []
        entries = [(described(each.text), each) for each in references]

        def write(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM files WHERE sha256 = ?", [sha256])
            parts = structure and json.dumps(structure.parts)
            file = db.execute("INSERT INTO files VALUES (NULL, ?, ?)", [sha256, parts]).lastrowid
            for (work, title, keys), (text, place, sentences) in entries:
                values = [file, work, title, text, as_json(place), as_json(sentences)]
                entry = db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?)", values)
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

    def citations(self) -> list[tuple[str, str]]:
        """Each file with each work that it cites."""
        return self._rows("SELECT sha256, work FROM files JOIN entries ON files.id = file")

    def samples(self, works: Iterable[str]) -> dict[str, tuple[str, str]]:
        """The title and text of each work's longest entry, which is the likeliest to have an id."""
        query = f"SELECT work, title, text, max(length(text)) FROM entries WHERE work {IN_LIST}"
        rows = self._rows(f"{query} GROUP BY work", as_list(works))
        return {work: (title, text) for work, title, text, _ in rows}


def _reference(text: str, place: str, sentences: str) -> Reference:
    citing = [Sentence(*each) for each in json.loads(sentences)]
    return Reference(text, Destination(*json.loads(place)), citing)


def _format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _prepared(db: sqlite3.Connection) -> sqlite3.Connection:
    if _format_of(db) != _FORMAT:
        db.executescript(_TABLES)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")  # a purged PDF leaves no sentence behind
    return db
