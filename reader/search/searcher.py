"""Answer queries: set logic and ranking on arrays by paper id."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module

import numpy as np
from numpy.typing import NDArray

from reader import limits
from reader.identifiers import title_key
from reader.search import orders, spelling, sql
from reader.search.catalogue import Catalogue, Mask, Topics
from reader.search.full_text import FullText, Scores
from reader.search.indexing import index_backlog
from reader.search.marker import Marker
from reader.search.parser import parse, usable
from reader.search.query import (
    Address,
    And,
    Flag,
    Named,
    Not,
    Or,
    Phrase,
    Query,
    Years,
    wanted,
    wanted_phrases,
)
from reader.search.seal import latest_generation
from reader.search.sql import Ids
from reader.store import State, Store

_TRASHED = Flag("is:trashed")
_TAG_SCORE = np.float32(3)  # about that of an uncommon word
_TITLE_SCORE = np.float32(1e6)
_MOST_READ_AHEAD = 500


@dataclass(frozen=True)
class Results:
    ids: Ids  # every match, in order
    corrected: str  # the text that was searched instead, or ""
    marker: Marker


@dataclass(frozen=True)
class _Reading:
    """What a typed text is taken to mean."""

    query: Query
    corrected: str
    matches: Mask  # the Trash included
    titled: list[int]  # papers whose whole title it is


class Searcher:
    """For use by one thread. Each answer comes from the store as it is at that moment."""

    def __init__(self, store: Store, topics: Topics = dict) -> None:
        self._store, self._topics = store, topics
        self._snapshot: _Snapshot | None = None
        self._meet_library()

    def _meet_library(self) -> None:
        self._replacements = self._store.replacements
        self._inherited_generation = latest_generation(self._store.paths.index)

    def close(self) -> None:
        if self._snapshot:
            self._snapshot.close()
            self._snapshot = None

    def warm_up(self) -> None:
        """Load what the first query with words would.

        A large backlog is left unread: that takes seconds, and the index may be done first.
        """
        for name in ("rapidfuzz.process", "reader.search.whoosh_index"):
            import_module(name)
        if index_backlog(self._store) <= _MOST_READ_AHEAD:
            with self._now() as snapshot:
                snapshot.mask(Phrase(("warm",)))

    def search(
        self, text: str, *, scope: str = "", typing: bool = False, order: str = "relevance"
    ) -> Results:
        """The papers that match both the text and the scope."""
        if order not in orders.ORDERS:
            raise ValueError(f"Unknown order: {order!r}")
        with self._now() as snapshot:
            reading = snapshot.read(text, typing)
            ids = np.flatnonzero(snapshot.within(reading, parse(scope)))
            return Results(
                snapshot.sort(ids, reading, parse(scope), order),
                reading.corrected,
                Marker(reading.query),
            )

    def counts(self, text: str, scopes: Sequence[str], *, typing: bool = False) -> list[int]:
        """How many papers a search for the text gives in each scope."""
        with self._now() as snapshot:
            reading = snapshot.read(text, typing)
            return [int(np.count_nonzero(snapshot.within(reading, parse(s)))) for s in scopes]

    def matching(self, text: str, scope: str = "", *, typing: bool = False) -> Mask:
        """By paper id, which spares the sorting."""
        with self._now() as snapshot:
            return snapshot.within(snapshot.read(text, typing), parse(scope))

    @contextmanager
    def _now(self) -> Iterator["_Snapshot"]:
        with self._store.reading():
            state = self._store.state()
            if self._replacements != self._store.replacements:
                self.close()
                self._meet_library()
            if self._snapshot is None or self._snapshot.catalogue.state.epoch != state.epoch:
                self.close()
                catalogue = Catalogue(self._store, state, self._topics)
                text = FullText(self._store, catalogue, self._inherited_generation)
                self._snapshot = _Snapshot(self._store, catalogue, text)
            self._snapshot.follow(state)
            yield self._snapshot


class _Snapshot:
    """The library as of the last `follow`, within one epoch."""

    def __init__(self, store: Store, catalogue: Catalogue, text: FullText) -> None:
        self._store, self.catalogue, self._full_text = store, catalogue, text
        self._title_order = orders.TitleOrder(store, catalogue)
        self._text_followed = False

    def close(self) -> None:
        self._full_text.close()

    def follow(self, state: State) -> None:
        self.catalogue.follow(state)
        self._text_followed = False

    @property
    def _text(self) -> FullText:
        """Brought up to date only by a query that has words."""
        if not self._text_followed:
            self._full_text.follow()
            self._text_followed = True
        return self._full_text

    def read(self, text: str, typing: bool) -> _Reading:
        text = usable(text)
        query = parse(text, typing)
        titled, pasted = self._titled(text)
        matches = self.mask(query)
        corrected = ""
        if pasted:  # its "NOT" or "-" is no operator
            matches = matches | self.catalogue.mask_of(np.array(pasted))
        elif _may_hide_a_slip(query) or np.count_nonzero(matches) <= spelling.STRAY_MATCHES:
            corrected = spelling.corrected(text, query, self._papers_with, self._vocabularies)
            if len(corrected) > limits.QUERY_CHARACTERS:
                corrected = ""
        if corrected:
            query = parse(corrected, typing)
            titled, matches = self._titled(corrected)[0], self.mask(query)
        return _Reading(query, corrected, matches, titled)

    def _titled(self, text: str) -> tuple[list[int], list[int]]:
        """The papers whose title has the text's letters, and those whose title is the text."""
        if not text.strip():
            return [], []
        key = title_key(text.strip())
        rows = [row for row in sql.titles_with_key(self._store, key) if title_key(row[1]) == key]
        if not rows:
            return [], []
        from reader.markup import plain_text

        typed = text.casefold().split()
        return [paper_id for paper_id, _ in rows], [
            paper_id
            for paper_id, title in rows
            if typed in (title.casefold().split(), plain_text(title).casefold().split())
        ]

    def _papers_with(self, phrase: Phrase) -> int:
        return int(np.count_nonzero(self.mask(phrase)))

    def _vocabularies(
        self, shortest: int, longest: int
    ) -> Iterator[tuple[list[str], NDArray[np.uint32]]]:
        yield from self._text.vocabularies(shortest, longest)
        for segment in self.catalogue.tags().segments:
            yield segment.vocabulary(shortest, longest)

    def within(self, reading: _Reading, scope: Query) -> Mask:
        mask = reading.matches & self.mask(scope) & self.catalogue.exists
        if not any(_TRASHED in wanted(query) for query in (scope, reading.query)):
            mask &= ~self.catalogue.flagged(_TRASHED.name)
        return mask

    def mask(self, query: Query) -> Mask:
        match query:
            case Phrase():
                return self._scores(query) > 0
            case And(parts):
                mask = self.catalogue.exists
                for part in parts:
                    mask = mask & self.mask(part)
                    if not mask.any():
                        break
                return mask
            case Or(parts):
                mask = self.mask(parts[0])
                for part in parts[1:]:
                    mask = mask | self.mask(part)
                return mask
            case Not(part):
                return ~self.mask(part)
            case Flag(name):
                return self.catalogue.flagged(name)
            case Named():
                return self.catalogue.named(query)
            case Years():
                return self.catalogue.in_years(query)
            case Address(keys, otherwise):
                ids = sql.identified(self._store, keys)
                return self.catalogue.mask_of(ids) if len(ids) else self.mask(otherwise)

    def _scores(self, phrase: Phrase) -> Scores:
        scores = self._text.scores(phrase)
        if (tagged := self.catalogue.tagged_with_words(phrase)) is None:
            return scores
        return scores + tagged.astype(np.float32) * _TAG_SCORE

    def sort(self, ids: Ids, reading: _Reading, scope: Query, order: str) -> Ids:
        if order == "title":
            return self._title_order.sort(ids)
        if order == "added":
            return orders.descending(ids[::-1], self.catalogue.times_added)
        if order == "changed":
            return orders.descending(ids, self.catalogue.changed_at())
        phrases = wanted_phrases(reading.query) or wanted_phrases(scope)  # a saved search's words
        if len(ids) > 1 and (phrases or reading.titled):
            scores = np.zeros(len(ids), np.float32)
            for phrase in phrases:
                scores += self._scores(phrase).take(ids)
            if reading.titled:
                scores[np.isin(ids, reading.titled)] += _TITLE_SCORE
            ids = orders.by_score(ids, scores)
        return orders.descending(ids, self.catalogue.years()) if order == "year" else ids


def _may_hide_a_slip(query: Query) -> bool:
    """Whether the query can have matches although one of its words has none."""
    if isinstance(query, And):
        return any(map(_may_hide_a_slip, query.parts))
    return isinstance(query, Or | Not)
