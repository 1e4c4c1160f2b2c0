"""Everything about papers but their text, as arrays by paper id that are kept up to date."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache, cached_property, lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reader.records.paper import CHINESE
from reader.records.tag_paths import TagPath
from reader.search import sql
from reader.search.author_names import Person
from reader.search.cache import ArrayCache
from reader.search.glossary import Glossary, glossary_with
from reader.search.names import Names, topics_called
from reader.search.query import Named, Phrase, Years
from reader.search.sql import Ids
from reader.search.tag_notes import SHELVES, TagNotes
from reader.store import State, Store, rows, terms, views

Mask = NDArray[np.bool_]
Topics = Callable[[], Mapping[str, ArrayLike]]

_MOST_PATCHED = 1_000  # beyond this many changed papers, reading anew is faster
_MOST_MARK_MASKS = 200


class Catalogue:
    """A library's marks, tags, venues and years as arrays, which callers must not change.

    A restore begins a new epoch of the store, and so needs a new catalogue.
    """

    def __init__(self, store: Store, state: State, topics: Topics) -> None:
        self._store, self._topics = store, topics
        self.state = state
        self._marks: dict[Hashable, tuple[Mask, int]] = {}  # each with its revision
        self._changed: dict[int, Ids] = {}
        self._changed_at, self._changed_at_revision = np.zeros(0, np.int64), -1
        self._names = lru_cache(maxsize=4)(Names)  # of the tags and the topics
        self._shelves = lru_cache(maxsize=2 * SHELVES)(Names)  # of the tags' notes
        self._topic_papers: Mapping[str, ArrayLike] = {}
        self._masks = ArrayCache(megabytes=8)
        self._read_papers()

    def follow(self, state: State) -> None:
        before, self.state = self.state, state
        if state.revision != before.revision:
            self._changed.clear()
            self._forget("tags", "tag_families", "tag_notes", "glossary")
            self._forget("annotated", "own", "has_own")
        if state.papers_revision != before.papers_revision:
            self._read_papers()

    def _read_papers(self) -> None:
        ids = sql.paper_ids(self._store)
        self.count = len(ids)
        self.size = rows.highest_id(self._store.db) + 1  # of each array, which never shrinks
        self.exists = self.mask_of(ids)
        self._masks.clear()
        self._forget("_editions", "times_added")

    def _forget(self, *cached_properties: str) -> None:
        for name in cached_properties:
            vars(self).pop(name, None)

    def mask_of(self, ids: Ids) -> Mask:
        mask = np.zeros(self.size, bool)
        mask[ids] = True
        return mask

    def changed_since(self, revision: int) -> Ids:
        if revision not in self._changed:
            self._changed[revision] = sql.changes_since(self._store, revision)[0]
        return self._changed[revision]

    def changed_at(self) -> NDArray[np.int64]:
        """The revision of the last write to each paper or its marks."""
        if self._changed_at_revision != self.state.revision:
            ids, revisions = sql.changes_since(self._store, self._changed_at_revision)
            self._changed_at = np.pad(self._changed_at, (0, self.size - len(self._changed_at)))
            self._changed_at[ids] = revisions
            self._changed_at_revision = self.state.revision
        return self._changed_at

    def flagged(self, flag: str) -> Mask:
        if flag == "is:unread":
            return ~(
                self.flagged("is:read") | self.flagged("is:dismissed") | self.flagged("is:begun")
            )
        return self._marked(flag, partial(sql.flagged, self._store, flag))

    def _tagged(self, keys: tuple[str, ...]) -> Mask:
        return self._marked(keys, partial(sql.tagged, self._store, keys))

    def _marked(self, key: Hashable, select: Callable[[Ids | None], Ids]) -> Mask:
        """The cached mask of a mark, updated by asking SQLite only about the changed papers."""
        mask, revision = self._marks.pop(key, (None, 0))
        if mask is None:
            mask = self.mask_of(select(None))
        elif revision != self.state.revision:
            changed = self.changed_since(revision)
            if len(changed) > _MOST_PATCHED or len(mask) != self.size:
                mask = self.mask_of(select(None))
            else:
                mask[changed] = False
                mask[select(changed)] = True
        self._marks[key] = (mask, self.state.revision)
        if len(self._marks) > _MOST_MARK_MASKS:
            del self._marks[next(iter(self._marks))]
        return mask

    @cached_property
    def tags(self) -> Names:
        return self._names(tuple(sql.tag_keys(self._store)))

    @cached_property
    def tag_families(self) -> dict[TagPath, Ids]:
        """The papers of each tag, with those of the tags inside it."""
        own, nobody = sql.papers_by_tag(self._store), np.zeros(0, np.intp)
        return {
            path: own.get(keys[0], nobody)
            if len(keys) == 1
            else np.unique(np.concatenate([own.get(key, nobody) for key in keys]))
            for path, keys in self.tags.families.items()
        }

    @cached_property
    def tag_notes(self) -> TagNotes:
        return TagNotes(views.tag_notes(self._store), self.tags, self._shelves)

    @cached_property
    def annotated(self) -> Mask:
        return self.flagged("has:note") | self.flagged("has:highlight")

    @cached_property
    def own(self) -> Mask:
        """My papers, and those that keep a note or a highlight without that mark."""
        return self.flagged("is:mine") | self.annotated

    @cached_property
    def has_own(self) -> bool:
        return bool(self.own.any())

    @cached_property
    def glossary(self) -> Glossary:
        return glossary_with(terms.listed(self._store))

    def tagged_with_words(self, phrase: Phrase) -> Mask | None:
        """The papers of each tag whose name has the phrase, or None."""
        keys = () if phrase.field_name or not self.tags.names else self.tags.containing(phrase)
        return self._tagged(keys) if keys else None

    def named(self, named: Named) -> Mask:
        if named.kind == "tag":
            return self._tagged(self.tags.family(named))
        papers: Mapping[str, ArrayLike]
        is_chinese_topic = named.kind == "topic" and CHINESE.search(named.name)
        glossary = self.glossary if is_chinese_topic else None
        if named.kind == "venue":
            names, papers, _ = self._editions
        else:
            if (topics := self._topics()) is not self._topic_papers:
                self._topic_papers = topics
                self._masks.clear()
            names, papers = self._names(tuple(topics)), topics

        def make() -> Mask:
            mask = np.zeros(self.size, bool)
            for name in (
                topics_called(names, named, glossary)
                if named.kind == "topic"
                else names.described(named)
            ):
                ids = np.asarray(papers[name], np.intp)
                mask[ids[ids < self.size]] = True  # topics may be newer than this snapshot
            return mask

        return self._masks.get((named, glossary), make)

    @property
    def has_topics(self) -> bool:
        return bool(self._topics())

    def has_venue_acronym(self, word: str) -> bool:
        """Whether a venue goes by the word, as by "NeurIPS". "Nature" is an everyday word too."""
        names = self._editions[0].called(Named("venue", word))
        return any(name[1:] != name[1:].lower() for name in names)

    def by_author(self, person: Person, candidates: Mask) -> Mask:
        """The papers among the candidates of which the person is an author."""

        def make() -> Mask:
            is_called = cache(person.is_called)
            bylines = sql.authors(self._store, np.flatnonzero(candidates))
            found = [paper_id for paper_id, names in bylines if any(map(is_called, names))]
            return self.mask_of(np.array(found, np.intp))

        # The candidates grow while papers wait to be read.
        return self._masks.get((person, np.count_nonzero(candidates)), make)

    def in_years(self, years: Years) -> Mask:
        return self._masks.get(
            years, lambda: (self.years() >= max(years.first, 1)) & (self.years() <= years.last)
        )

    def years(self) -> NDArray[np.int64]:
        """Each paper's year, or 0 if it has none."""
        return self._editions[2]

    @cached_property
    def times_added(self) -> NDArray[np.int64]:
        seconds = np.zeros(self.size, np.int64)
        ids, times = sql.times_added(self._store)
        seconds[ids] = times
        return seconds

    @cached_property
    def _editions(self) -> tuple[Names, dict[str, Ids], NDArray[np.int64]]:
        """The venues' names, each venue's papers, and each paper's year."""
        years = np.zeros(self.size, np.int64)
        parts: dict[str, list[Ids]] = {}
        for venue, year, ids in sql.editions(self._store):
            years[ids] = year or 0
            parts.setdefault(venue, []).append(ids)
        by_venue = {venue: np.concatenate(ids) for venue, ids in parts.items() if venue}
        return Names(tuple(by_venue)), by_venue, years
