"""The Whoosh index, and the only use of Whoosh's internals.

Whoosh keeps the table of contents, the segments, their term dictionaries and their deletions.
A codec stores the postings as flat arrays in place of pickled blocks, so a word or a whole
prefix is one read. Whoosh's own searcher reads the index too, through the same codec.

The field "words" has each folded word. The field "stems" has "stem word" for each word that
differs from its stem, pointing to the same postings.
"""

import os
import struct
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reader.search.segments import LAST_CHARACTER, SLOTS, MemorySegment, Segment, Span
from reader.search.words import stem, stems

with warnings.catch_warnings():
    # Python warns of Whoosh's old syntax when it first compiles it.
    warnings.simplefilter("ignore", SyntaxWarning)
    warnings.simplefilter("ignore", DeprecationWarning)
    from whoosh import columns, fields, formats
    from whoosh.codec.whoosh3 import W3Codec, W3Segment
    from whoosh.filedb.filestore import FileStorage
    from whoosh.filedb.filetables import OrderedHashWriter
    from whoosh.index import TOC
    from whoosh.matching import ListMatcher

_NAME = "MAIN"
_FIELD_NUMBERS = {"stems": 0, "words": 1}
_STEMS, _WORDS = (struct.pack("!H", number) for number in _FIELD_NUMBERS.values())
_TERM_INFO = struct.Struct("!BfIBBfIIqi")  # W3TermInfo's bytes; the last two are the extent
_IDS = columns.NumericColumn("I")
_REMEMBERED_READS = 2_000
_REMEMBERED_STEMS = 16
_LONGEST_SPELLED = 40
# Whoosh's searcher sees a paper's fields as one text, this far apart.
FIELD_DISTANCE = 2**24


class ArrayCodec(W3Codec):  # type: ignore[misc]
    """Stores postings as flat arrays. A term's extent is its span of occurrences in those."""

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
        start, (length,) = terminfo.extent()  # Whoosh leaves the length in a tuple
        documents, field = np.divmod(self.read(dbfile, "slots", (start, start + length)), SLOTS)
        positions = self.read(dbfile, "positions", (start, start + length))
        numbers, firsts = np.unique(documents, return_index=True)
        groups = np.split(field.astype(np.int64) * FIELD_DISTANCE + positions, firsts[1:])
        weights = [float(len(group)) for group in groups]
        values = [format_.encode(group.tolist()) for group in groups]
        return ListMatcher(
            numbers.tolist(), weights, values, format_, scorer, term=term, terminfo=terminfo
        )


def _schema() -> Any:
    return fields.Schema(
        paper=fields.COLUMN(_IDS),
        words=fields.FieldType(formats.Positions(), None),
        stems=fields.FieldType(formats.Positions(), None),
    )


def contents_name(generation: int) -> str:
    return str(TOC._filename(_NAME, generation))


class DiskSegment(Segment):
    """One segment of a sealed index."""

    def __init__(self, folder: Path, entry: Any) -> None:
        self.entry = entry  # Whoosh's record of the segment
        self.revision: int = entry.revision
        self._codec: ArrayCodec = entry.codec()
        self._terms = self._codec.terms_reader(FileStorage(str(folder)), entry)
        self._dictionary, self._postings = self._terms._tindex, self._terms._postfile
        self._stamps = self._file_stamps()
        # Each letter that is typed bisects its way through much the same entries.
        file = self._dictionary.dbfile
        file.get = lru_cache(maxsize=_REMEMBERED_READS)(file.get)
        # A word is looked up for itself, for each field and for each phrase that it is in.
        self._stem_spans = lru_cache(maxsize=_REMEMBERED_STEMS)(self._find_stem)
        try:
            ids = (folder / W3Codec.column_filename(entry, "paper")).read_bytes()
        except OSError:
            self.close()
            raise
        self.ids = np.frombuffer(ids, ">u4").astype(np.intp)
        self.lengths = self._codec.read(self._postings, "lengths")

    @property
    def pdfs(self) -> list[tuple[str, int]]:
        """In an index of pages, each PDF's SHA-256 and page count."""
        files: list[tuple[str, int]] = self.entry.label
        return files

    def close(self) -> None:
        if not self._dictionary.is_closed:
            self._terms.close()

    def _file_stamps(self) -> list[tuple[int, int]]:
        found = [os.fstat(file.file.fileno()) for file in (self._postings, self._dictionary.dbfile)]
        return [(status.st_size, status.st_mtime_ns) for status in found]

    def has_changed(self) -> bool:
        """Whether something has written to the segment's files since they were opened."""
        return self._file_stamps() != self._stamps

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
        return names + [W3Codec.column_filename(self.entry, name) for name in ("paper", "_stored")]

    def stem_spans(self, word_stem: str) -> list[Span]:
        return list(self._stem_spans(word_stem))

    def _find_stem(self, word_stem: str) -> list[Span]:
        key = _STEMS + f"{word_stem} ".encode()
        forms = takewhile(lambda item: item[0].startswith(key), self._dictionary.items_from(key))
        infos = [info for _, info in forms]
        if stem(word_stem) == word_stem:
            infos += self._dictionary.all(_WORDS + word_stem.encode())
        return [_span(info) for info in infos]

    def prefix_span(self, prefix: str) -> Span:
        return self._first_from(prefix), self._first_from(prefix + LAST_CHARACTER)

    def _first_from(self, word: str) -> int:
        for _, info in self._dictionary.items_from(_WORDS + word.encode()):
            return _span(info)[0]
        return self._codec.layout["slots"][2]

    def slots(self, span: Span) -> NDArray[np.uint16]:
        return self._codec.read(self._postings, "slots", span)

    def positions(self, span: Span) -> NDArray[np.uint32]:
        return self._codec.read(self._postings, "positions", span)

    def vocabulary(self, shortest: int, longest: int) -> tuple[list[str], NDArray[np.uint32]]:
        bounds = [min(length, _LONGEST_SPELLED + 1) for length in (shortest, longest + 1)]
        numbers, offsets = self._codec.read(self._postings, "by length").reshape(2, -1)[:, bounds]
        text = self._codec.read(self._postings, "spellings", tuple(offsets.tolist()))
        counts = self._codec.read(self._postings, "counts", tuple(numbers.tolist()))
        return text.tobytes().decode().split("\n")[:-1], counts


def _span(term_info: bytes) -> Span:
    start, length = _TERM_INFO.unpack(term_info)[-2:]
    return start, start + length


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


class _StorageInPlace(FileStorage):  # type: ignore[misc]
    def temp_storage(self, name: str) -> FileStorage:
        """Make no parent folders, as Whoosh's own would, or a moved library's would reappear."""
        scratch = Path(self.folder, name)
        scratch.mkdir(exist_ok=True)
        return FileStorage(str(scratch))


def write_segment(
    folder: Path, inverted: MemorySegment, revision: int, pdfs: Iterable[tuple[str, int]] = ()
) -> DiskSegment:
    """Write a segment that was read at a revision of the store. It counts once committed."""
    storage = _StorageInPlace(str(folder))
    codec = ArrayCodec({})
    entry = W3Segment(codec, _NAME, len(inverted.ids))
    entry.revision, entry.label = revision, list(pdfs)

    with closing(codec.per_document_writer(storage, entry)) as per_document:
        for number, paper_id in enumerate(inverted.ids.tolist()):
            per_document.start_doc(number)
            per_document.add_column_value("paper", _IDS, paper_id)
            per_document.finish_doc()

    with (folder / entry.make_filename(W3Codec.POSTS_EXT)).open("wb") as file:
        for name, values in _arrays(inverted).items():
            codec.layout[name] = (file.tell(), values.dtype.str, len(values))
            file.write(values.data)

    with closing(OrderedHashWriter(entry.create_file(storage, W3Codec.TERMS_EXT))) as dictionary:
        dictionary.extras["fieldmap"] = _FIELD_NUMBERS
        dictionary.add_all(_terms(inverted))
    return DiskSegment(folder, entry)


def _arrays(inverted: MemorySegment) -> dict[str, NDArray[Any]]:
    everything = (0, int(inverted.starts[-1]))
    # The words again, shortest first, since spelling needs all those of about one length.
    order = inverted.word_lengths.argsort(kind="stable")
    numbers = inverted.word_lengths[order].searchsorted(np.arange(_LONGEST_SPELLED + 2))
    order = order[: numbers[-1]]
    spellings = [f"{inverted.words[number]}\n".encode() for number in order.tolist()]
    offsets = np.cumsum([0, *map(len, spellings)])[numbers]
    return {
        "slots": inverted.slots(everything),
        "positions": inverted.positions(everything),
        "lengths": inverted.lengths,
        "spellings": np.frombuffer(b"".join(spellings), np.uint8),
        "counts": np.diff(inverted.starts)[order],
        "by length": np.concatenate([numbers, offsets]),
    }


def _terms(inverted: MemorySegment) -> Iterator[tuple[bytes, bytes]]:
    if not inverted.words:
        return
    starts = inverted.starts[:-1]
    sizes = np.diff(inverted.starts)
    documents = inverted.slots((0, int(inverted.starts[-1]))) // SLOTS
    is_first = np.concatenate([[True], documents[1:] != documents[:-1]])
    is_first[starts] = True
    facts = (
        starts,
        sizes,
        np.add.reduceat(is_first, starts, dtype=np.uint32),
        documents[starts],
        documents[starts + sizes - 1],
    )
    infos = [
        _TERM_INFO.pack(0, size, papers, 0, 0, size, first, last, start, size)
        for start, size, papers, first, last in zip(*(f.tolist() for f in facts), strict=True)
    ]
    yield from sorted(
        (_STEMS + f"{word_stem} {word}".encode(), info)
        for word, word_stem, info in zip(inverted.words, stems(inverted.words), infos, strict=True)
        if word != word_stem
    )
    for word, info in zip(inverted.words, infos, strict=True):
        yield _WORDS + word.encode(), info
