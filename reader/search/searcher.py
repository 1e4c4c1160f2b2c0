"""Answer queries, each from the library as it is at that moment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib import import_module

import numpy as np

from reader.records.paper import NotedTag
from reader.records.tag_paths import TagPath
from reader.search import orders, spelling
from reader.search.catalogue import Catalogue, Mask, Topics
from reader.search.full_text import MOST_READ_UNASKED, FullText
from reader.search.indexing import index_backlog
from reader.search.marker import Marker
from reader.search.pages import Hit
from reader.search.query import And, Phrase, Query, UnknownFlag, unknown_flag
from reader.search.questions import is_sentence
from reader.search.related_query import RelatedQuery, strength_of, words_and_conditions
from reader.search.seal import latest_generation
from reader.search.snapshot import Interpretation, Linked, Snapshot
from reader.search.sql import Ids
from reader.search.translation import meanings_in
from reader.store import Store
from reader.system import ReaderError


@dataclass(frozen=True)
class Results:
    ids: Ids  # every match, in order
    corrected: str  # the text that was searched instead, or ""
    fault: str  # why a query that is being typed, or its scope, cannot match, or ""
    query: Query  # as it was understood
    # The English for each Chinese term. () for one that is unknown: with matches, it was left out.
    meanings: dict[str, tuple[str, ...]]
    unread: int  # how many papers were not searched yet
    tag_notes: list[NotedTag]  # that have the words themselves
    # With `with_pdfs`: the papers that match only by their PDFs, and each match's best page.
    in_pdfs: Ids
    hits: dict[int, Hit]

    @cached_property
    def marker(self) -> Marker:
        return Marker(self.query)


class Searcher:
    """Runs queries on one library, from one thread.

    Unindexed papers are read into memory, which takes seconds if they are many. A searcher that
    never `waits` answers from those that it has, and `read_on` adds more.

    Words are taken as typed. A caller that asks to `correct` them must tell the user.
    """

    def __init__(
        self,
        store: Store,
        topics: Topics = dict,
        linked: Linked = lambda kind, paper_id: (),
        *,
        waits: bool = True,
    ) -> None:
        self._store, self._topics, self._linked, self._waits = store, topics, linked, waits
        self._snapshot: Snapshot | None = None
        self._meet_library()

    def _meet_library(self) -> None:
        self._replacements = self._store.replacements
        self._inherited_generation = latest_generation(self._store.paths.index)

    def close(self) -> None:
        if self._snapshot:
            self._snapshot.close()
            self._snapshot = None

    def warm_up(self) -> None:
        """Load the modules and the index now, so that the first query with words is fast.

        A large backlog is left unread: that takes seconds, and the index may be done first.
        """
        for name in ("rapidfuzz", "reader.search.whoosh_index"):
            import_module(name)
        if index_backlog(self._store) <= MOST_READ_UNASKED:
            with self._now() as snapshot:
                snapshot.mask(Phrase(("warm",)))
                snapshot.catalogue.tag_notes.containing(Phrase(("warm",)))

    def search(
        self,
        text: str,
        *,
        scope: str = "",
        typing: bool = False,
        correct: bool = False,
        widens: bool = True,
        order: str = "relevance",
        with_pdfs: bool = False,
    ) -> Results:
        """The papers that match both the text and the scope.

        One that `widens` may leave out an unknown Chinese character, which `meanings` then names.
        """
        if order not in orders.ORDERS:
            raise ValueError(f"Unknown order: {order!r}")
        with self._now() as snapshot:
            meant, within = snapshot.interpret(text, typing, correct, widens), snapshot.parse(scope)
            unknown = unknown_flag(within)
            if isinstance(meant.query, UnknownFlag):
                unknown = meant.query
            if unknown and not typing:
                raise ReaderError(spelling.unknown_flag_message(unknown))
            ids = snapshot.within(meant, within).nonzero()[0]
            return Results(
                snapshot.sort(ids, meant, within, order),
                meant.corrected,
                spelling.unknown_flag_message(unknown) if unknown else "",
                meant.query,
                {} if text.isascii() else meanings_in(meant.query, with_unknown=not len(ids)),
                snapshot.unread,
                snapshot.catalogue.tag_notes.matching(And((meant.query, within))),
                *(snapshot.in_pdfs(meant, within, order) if with_pdfs else (ids[:0], {})),
            )

    def read_on(self) -> None:
        with self._now() as snapshot:
            snapshot.text.read_on()

    @contextmanager
    def related_query(
        self, text: str, scope: str = "", *, typing: bool = False, correct: bool = False
    ) -> Iterator[RelatedQuery]:
        """Prepare a query for finding its related papers, which may lack some of its words."""
        with self._now() as snapshot:
            meant, within = snapshot.interpret(text, typing, correct), snapshot.parse(scope)
            choices, conditions = words_and_conditions(meant.query, snapshot.mask)
            bound = Interpretation(conditions, "", snapshot.mask(conditions) & ~meant.matches, [])
            catalogue = snapshot.catalogue
            respelt = set(meant.corrected.split()) - set(text.split())
            yield RelatedQuery(
                meant.corrected or text,
                choices,
                bound.matches,
                snapshot.within(bound, within),
                catalogue.flagged("is:mine"),
                catalogue.exists & ~catalogue.flagged("is:trashed"),
                cache(partial(strength_of, snapshot=snapshot)),
                snapshot.own_words.holding,
                catalogue.glossary,
                0 if meant.matches.any() else len(respelt) / max(len(choices), 1),
                is_sentence(text),
            )

    def counts(
        self, text: str, scopes: Sequence[str], *, typing: bool = False, correct: bool = False
    ) -> list[int]:
        """How many papers a search for the text gives in each scope."""
        with self._now() as snapshot:
            meant = snapshot.interpret(text, typing, correct)
            masks = (snapshot.within(meant, snapshot.parse(scope)) for scope in scopes)
            return [int(np.count_nonzero(mask)) for mask in masks]

    def tag_families(self) -> dict[TagPath, Ids]:
        """The papers of every tag, in one pass: a query for each costs tags times papers."""
        with self._now() as snapshot:
            return snapshot.catalogue.tag_families

    def matching(
        self, text: str, scope: str = "", *, typing: bool = False, correct: bool = False
    ) -> Mask:
        """The matches as a mask by paper id, which is faster than `search` as it is unsorted."""
        with self._now() as snapshot:
            return snapshot.within(snapshot.interpret(text, typing, correct), snapshot.parse(scope))

    @contextmanager
    def _now(self) -> Iterator[Snapshot]:
        with self._store.reading():
            state = self._store.state()
            if self._replacements != self._store.replacements:
                self.close()
                self._meet_library()
            if self._snapshot is None or self._snapshot.catalogue.state.epoch != state.epoch:
                self.close()
                catalogue = Catalogue(self._store, state, self._topics)
                text = FullText(self._store, catalogue, self._inherited_generation, self._waits)
                self._snapshot = Snapshot(self._store, catalogue, text, self._waits, self._linked)
            self._snapshot.follow(state)
            yield self._snapshot
