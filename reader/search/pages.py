"""Search the pages of PDFs: in their index, or in memory while they wait to be indexed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from reader.pdf import text_cache
from reader.search import page_index, scoring
from reader.search import seal as seals
from reader.search.cache import ArrayCache
from reader.search.catalogue import Catalogue
from reader.search.indexing import close_segments
from reader.search.page_index import Files
from reader.search.query import Phrase
from reader.search.scoring import Scores
from reader.search.segments import Segment
from reader.store import Store, pdfs
from reader.system.paths import LibraryPaths

if TYPE_CHECKING:
    from reader.search.whoosh_index import DiskSegment

_MOST_READ_UNASKED = 20  # unindexed PDFs that can be read within one key press
_PRESENCE = 1000  # a page with more of the words beats one that repeats a few


class Hit(NamedTuple):
    """The page of a PDF that matches a query best."""

    sha256: str
    page: int  # from 1

    def text(self, paths: LibraryPaths) -> str:
        texts = text_cache.searchable(paths.pdf_text(self.sha256)) or []
        return " ".join("".join(texts[self.page - 1 : self.page]).split())


class Pages:
    """Scores papers by the text of their PDFs. Use it inside `store.reading()`, after `follow`."""

    def __init__(self, store: Store, catalogue: Catalogue, waits: bool) -> None:
        self._store, self._catalogue, self._waits = store, catalogue, waits
        self._seen: tuple[object, ...] = ()
        self._holders: list[tuple[int, str]] = []
        self._disk: list[DiskSegment] = []
        self._memory: list[tuple[Segment, Files]] = []
        self._scores = ArrayCache(megabytes=8)
        self._arrange()

    def close(self) -> None:
        close_segments(self._store.paths.page_index, self._disk)
        self._disk, self._seen = [], ()

    def follow(self) -> None:
        folder = self._store.paths.page_index
        if any(segment.has_changed() for segment in self._disk):
            self.close()
        seen = (seals.latest_generation(folder), self._catalogue.state.revision)
        if seen == self._seen:
            return
        holders = pdfs.holders(self._store.db)
        is_same = seen[:1] == self._seen[:1] and holders == self._holders
        if seen[:1] != self._seen[:1]:
            self.close()
            self._disk, self._memory = page_index.open_index(folder)[1], []
        self._seen, self._holders = seen, holders
        if not is_same:
            self._read_waiting()
            self._arrange()

    def _parts(self) -> list[tuple[Segment, Files]]:
        return [*((segment, segment.pdfs) for segment in self._disk), *self._memory]

    def _read_waiting(self) -> None:
        known = {sha256 for _, files in self._parts() for sha256, _ in files}
        waiting = list(dict.fromkeys(s for _, s in self._holders if s not in known))
        if not self._waits:
            texts = self._store.paths.pdf_text
            waiting = [each for each in waiting if texts(each).is_file()][-_MOST_READ_UNASKED:]
        self._memory += page_index.build_segments(self._store.paths, waiting)

    def _arrange(self) -> None:
        """Number the pages of all PDFs in one sequence, and tie each PDF to its papers."""
        files = [file for _, its_files in self._parts() for file in its_files]
        self._files = [sha256 for sha256, _ in files]
        self._lengths = np.array([count for _, count in files], np.intp)
        self._starts = self._lengths.cumsum() - self._lengths
        numbers = {sha256: number for number, sha256 in enumerate(self._files)}
        pairs = [(paper, numbers[sha256]) for paper, sha256 in self._holders if sha256 in numbers]
        self._papers, self._their_files = np.array(pairs, np.intp).reshape(-1, 2).T
        self._scores.clear()

    def _by_page(self, phrase: Phrase) -> Scores:
        if phrase.ending == "either":
            return scoring.better_reading(*map(self._by_page, phrase.readings()))
        anywhere = replace(phrase, field_name="")
        return self._scores.get(anywhere, lambda: self._frequencies(anywhere))

    def _frequencies(self, phrase: Phrase) -> Scores:
        found = [(segment.frequencies(phrase), len(segment.ids)) for segment, _ in self._parts()]
        return np.concatenate([np.zeros(n, np.float32) if f is None else f for f, n in found])

    def scores(self, phrase: Phrase) -> Scores:
        """BM25 by paper id; 0 where the phrase does not occur."""
        scores = np.zeros(self._catalogue.size, np.float32)
        if len(self._papers):
            by_file = np.add.reduceat(self._by_page(phrase), self._starts)
            np.maximum.at(scores, self._papers, by_file[self._their_files])
        return scoring.bm25(scores, len(self._papers))

    def hits(self, phrases: Sequence[Phrase], ids: Sequence[int]) -> dict[int, Hit]:
        """The page of each paper on which most of the phrases stand."""
        if not (len(self._papers) and phrases):
            return {}
        each = (self._by_page(phrase) for phrase in phrases)
        total = np.sum([_PRESENCE * (scores > 0) + scores for scores in each], axis=0)
        best = np.maximum.reduceat(total, self._starts)
        peaks = np.flatnonzero(total == best.repeat(self._lengths))
        pages = (peaks[peaks.searchsorted(self._starts)] - self._starts + 1).tolist()
        wanted = np.flatnonzero(np.isin(self._papers, ids) & (best[self._their_files] > 0))[::-1]
        wanted = wanted[best[self._their_files[wanted]].argsort(kind="stable")]  # the best PDF last
        pairs = zip(self._papers[wanted].tolist(), self._their_files[wanted].tolist(), strict=True)
        return {paper: Hit(self._files[file], pages[file]) for paper, file in pairs}
