"""The Whoosh index, and the only use of Whoosh's internals.

Whoosh keeps the table of contents, the segments, their term dictionaries and their deletions.
A codec stores the postings as flat arrays in place of pickled blocks, so a word in all its forms
is one read. Whoosh's own searcher reads the index too, through the same codec.
"""

import os
import struct
import warnings
from binascii import crc32
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reader.search.seal import DamagedIndexError
from reader.search.segments import SLOTS, MemorySegment, Segment, Span

with warnings.catch_warnings():
    # Python warns of Whoosh's old syntax when it first compiles it.
    warnings.simplefilter("ignore", SyntaxWarning)
    warnings.simplefilter("ignore", DeprecationWarning)
    from whoosh import columns, fields, formats
    from whoosh.codec.whoosh3 import W3Codec, W3Segment
    from whoosh.filedb.filestore import FileStorage
    from whoosh.filedb.filetables import HashWriter, OrderedHashWriter
    from whoosh.index import TOC
    from whoosh.matching import ListMatcher
    from whoosh.util.numlists import GrowableArray

_NAME = "MAIN"
_STEMS = struct.pack("!H", 0)  # the number of the only field, with which each key starts
_TERM_INFO = struct.Struct("!BfIBBfIIqi")  # W3TermInfo's bytes; the last two are the extent
_LENGTHS = struct.Struct("!ii")  # of a key and its value, before them in a dictionary
# Whoosh's searcher sees a paper's fields as one text, this far apart.
FIELD_DISTANCE = 2**24


class ArrayCodec(W3Codec):  # type: ignore[misc]
    """Stores postings as flat arrays. A term's extent is the numbers of its words."""

    def __init__(self, layout: dict[str, tuple[int, str, int]]) -> None:
        super().__init__()
        self.layout = layout  # each array's offset, type and length

    def read(self, file: Any, name: str, span: Span | None = None) -> NDArray[Any]:
        offset, type_name, length = self.layout[name]
        start, end = span or (0, length)
        size = np.dtype(type_name).itemsize
        return np.frombuffer(file.get(offset + start * size, (end - start) * size), type_name)

    def postings_reader(
        self, dbfile: Any, terminfo: Any, format_: Any, term: Any = None, scorer: Any = None
    ) -> Any:
        first, (count,) = terminfo.extent()  # Whoosh leaves the count in a tuple
        span = tuple(self.read(dbfile, "starts", (first, first + count + 1))[[0, -1]].tolist())
        slots, positions = (self.read(dbfile, name, span) for name in ("slots", "positions"))
        order = np.lexsort([positions, slots])
        documents, field = np.divmod(slots[order], SLOTS)
        numbers, firsts = np.unique(documents, return_index=True)
        groups = np.split(field.astype(np.int64) * FIELD_DISTANCE + positions[order], firsts[1:])
        weights = [float(len(group)) for group in groups]
        values = [format_.encode(group.tolist()) for group in groups]
        return ListMatcher(
            numbers.tolist(), weights, values, format_, scorer, term=term, terminfo=terminfo
        )


def _schema() -> Any:
    return fields.Schema(
        paper=fields.COLUMN(columns.NumericColumn("I")),
        stems=fields.FieldType(formats.Positions(), None),
    )


def contents_name(generation: int) -> str:
    return str(TOC._filename(_NAME, generation))


class DiskSegment(Segment):
    """One segment of a sealed index. Reading a file that has changed raises DamagedIndexError."""

    def __init__(self, folder: Path, entry: Any) -> None:
        self.entry = entry  # Whoosh's record of the segment
        self.revision: int = entry.revision
        self._codec: ArrayCodec = entry.codec()
        self._terms = self._codec.terms_reader(FileStorage(str(folder)), entry)
        self._dictionary, self._postings = self._terms._tindex, self._terms._postfile
        self._stamps = {file: _stamp(file) for file in (self._postings, self._dictionary.dbfile)}
        try:
            ids = (folder / W3Codec.column_filename(entry, "paper")).read_bytes()
        except OSError:
            self.close()
            raise
        super().__init__(np.frombuffer(ids, ">u4").astype(np.intp))

    @property
    def pdfs(self) -> list[tuple[str, int]]:
        """In an index of pages, each PDF's SHA-256 and page count."""
        files: list[tuple[str, int]] = self.entry.label
        return files

    def close(self) -> None:
        if not self._dictionary.is_closed:
            self._terms.close()

    def has_changed(self) -> bool:
        """Whether something has written to the segment's files since they were opened."""
        return any(_stamp(file) != stamp for file, stamp in self._stamps.items())

    def _check(self, file: Any) -> None:
        if _stamp(file) != self._stamps[file]:
            raise DamagedIndexError

    def live(self) -> NDArray[np.bool_]:
        """Which papers no later segment has replaced."""
        live = np.ones(len(self.ids), bool)
        live[list(self.entry.deleted_docs())] = False
        return live

    def delete(self, ids: NDArray[np.intp]) -> None:
        """Mark papers as deleted from this segment. The next commit stores that."""
        for number in np.flatnonzero(np.isin(self.ids, ids)).tolist():
            self.entry.delete_document(number)

    def file_names(self) -> list[str]:
        extensions = (W3Codec.TERMS_EXT, W3Codec.POSTS_EXT)
        names = [self.entry.make_filename(extension) for extension in extensions]
        return [*names, W3Codec.column_filename(self.entry, "paper")]

    def read(self, name: str, span: Span | None = None) -> NDArray[Any]:
        self._check(self._postings)
        return self._codec.read(self._postings, name, span)

    def with_stem(self, word_stem: str) -> Span:
        self._check(self._dictionary.dbfile)
        info = self._dictionary.get(_STEMS + word_stem.encode())
        first, count = _TERM_INFO.unpack(info)[-2:] if info else (0, 0)
        return first, first + count


def _stamp(file: Any) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_size, status.st_mtime_ns


def open_segments(folder: Path, generation: int) -> list[DiskSegment]:
    """Open the segments of a commit. This unpickles, so the seal must be verified first."""
    contents = TOC.read(FileStorage(str(folder)), _NAME, generation, schema=_schema())
    with ExitStack() as opened:
        segments = [
            opened.enter_context(closing(DiskSegment(folder, entry))) for entry in contents.segments
        ]
        opened.pop_all()
    return segments


def commit(folder: Path, generation: int, segments: Iterable[DiskSegment]) -> None:
    entries = [segment.entry for segment in segments]
    TOC(_schema(), entries, generation).write(FileStorage(str(folder)), _NAME)


def write_segment(
    folder: Path, inverted: MemorySegment, revision: int, pdfs: Iterable[tuple[str, int]] = ()
) -> DiskSegment:
    """Write a segment that was read at a revision of the store. It counts once committed."""
    codec = ArrayCodec({})
    entry = W3Segment(codec, _NAME, len(inverted.ids))
    entry.revision, entry.label = revision, list(pdfs)
    entry._fieldlengths = {}
    (folder / W3Codec.column_filename(entry, "paper")).write_bytes(inverted.ids.astype(">u4").data)

    with (folder / entry.make_filename(W3Codec.POSTS_EXT)).open("wb") as file:
        for name, values in inverted.arrays.items():
            codec.layout[name] = (file.tell(), values.dtype.str, len(values))
            file.write(values.data)

    file = entry.create_file(FileStorage(str(folder)), W3Codec.TERMS_EXT)
    with closing(_DictionaryWriter(file)) as dictionary:
        dictionary.add_all(_terms(inverted))
    return DiskSegment(folder, entry)


class _DictionaryWriter(OrderedHashWriter):  # type: ignore[misc]
    """Writes Whoosh's format several times faster, with its CRC in place of its MD5."""

    def __init__(self, file: Any) -> None:
        file.write = file.file.write
        HashWriter.__init__(self, file, hashtype=1)
        self.extras["fieldmap"] = {"stems": 0}
        self.index = GrowableArray("I")

    def add_all(self, sorted_terms: Iterable[tuple[bytes, bytes]]) -> None:
        place, places = self.tell(), []
        for key, info in sorted_terms:
            hashed = crc32(key)
            self.buckets[hashed & 255].append((hashed, place))
            places.append(place)
            place += self.dbfile.write(_LENGTHS.pack(len(key), len(info)) + key + info)
        self.index.array.fromlist(places)


def _terms(inverted: MemorySegment) -> Iterator[tuple[bytes, bytes]]:
    """Each stem's entry in the dictionary, with the statistics that Whoosh's searcher wants."""
    if not inverted.stems:
        return
    word_counts = Counter(inverted.stems)
    bounds = np.cumsum([0, *word_counts.values()])
    starts = inverted.read("starts")[bounds]
    sizes, papers = np.diff(starts), len(inverted.ids)
    # Sorted by stem and paper, since each of a stem's words goes through the papers anew.
    keys = np.arange(len(sizes), dtype=np.min_scalar_type(len(sizes) * papers)).repeat(sizes)
    keys *= papers
    keys += (inverted.read("slots") // SLOTS).astype(keys.dtype)
    keys.sort()
    facts = (
        sizes,
        np.add.reduceat(np.append(True, keys[1:] != keys[:-1]), starts[:-1], dtype=np.uint32),
        keys[starts[:-1]] % papers,
        keys[starts[1:] - 1] % papers,
        bounds[:-1],
    )
    for (word_stem, count), size, found, lowest, highest, first in zip(
        word_counts.items(), *(each.tolist() for each in facts), strict=True
    ):
        info = _TERM_INFO.pack(0, size, found, 0, 0, size, lowest, highest, first, count)
        yield _STEMS + word_stem.encode(), info
