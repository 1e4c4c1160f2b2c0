"""Which highlights a query lists, for the window's page, the command and `Library`."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from reader.records.paper import Highlight, Paper
from reader.search import Order, Results, Searcher
from reader.search.names import Names
from reader.search.parser import parse
from reader.search.query import And, Or, Phrase, Query, wanted_phrases
from reader.search.questions import is_grammar, is_plain, is_sentence
from reader.store import Store

_SHELVES = 16  # each is indexed apart, so that a new highlight costs only its own shelf


class _Stored(NamedTuple):
    uid: str
    colour: str
    quote: str
    comment: str


@dataclass(frozen=True)
class Picked:
    uids: dict[int, frozenset[str]]  # of each paper's highlights that are listed
    with_words: frozenset[int]  # the papers that are listed for words in their highlights

    def of(self, paper: Paper) -> list[Highlight]:
        """Those of a paper, in reading order."""
        uids = self.uids.get(paper.id, ())
        return [each for each in paper.highlights if each.uid in uids]

    @property
    def count(self) -> int:
        return sum(map(len, self.uids.values()))


class HighlightFinder:
    """A query finds papers as anywhere else, and lists their highlights.

    Where some of a paper's highlights have the query's words, only those are listed, and such
    papers come first. Without words, the paper that was last changed does.
    """

    def __init__(self, store: Store, searcher: Searcher) -> None:
        self._store, self._searcher = store, searcher
        self._state: object = None
        self._stored: dict[int, list[_Stored]] = {}
        self._index = lru_cache(maxsize=2 * _SHELVES)(Names)

    def search(
        self,
        text: str,
        scope: str = "has:highlight",
        colour: str = "",
        order: Order = "relevance",
        *,
        typing: bool = False,
        correct: bool = False,
    ) -> tuple[Results, Picked]:
        """The papers in order, and which highlights of each. Call it inside `store.reading()`."""
        if order == "relevance" and not wanted_phrases(parse(text)):
            order = "changed"
        # Only the window, in which the user is typing, says what was left out.
        results = self._searcher.search(
            text, scope=scope, typing=typing, correct=correct, widens=typing, order=order
        )
        self._follow_library()
        ids, uids = results.ids.tolist(), {}
        worded = self._with_words(results.query, ids)
        if not ids and is_sentence(text):
            worded = self._with_most_words(results.query, scope)
            ids = list(worded)
        if order == "relevance":
            ids.sort(key=lambda paper_id: paper_id not in worded)
        for paper_id in ids:
            listed = worded.get(paper_id) or self._stored[paper_id]
            if wanted := frozenset(each.uid for each in listed if colour in ("", each.colour)):
                uids[paper_id] = wanted
        picked = Picked(uids, frozenset(worded.keys() & uids.keys()))
        return replace(results, ids=np.array(list(uids), np.intp)), picked

    def _follow_library(self) -> None:
        if (state := (self._store.state(), self._store.replacements)) != self._state:
            query = "SELECT paper_id, uid, colour, quote, comment FROM highlights ORDER BY 1, 2"
            stored: dict[int, list[_Stored]] = {}
            for paper_id, *values in self._store.select(query):
                stored.setdefault(paper_id, []).append(_Stored(*values))
            self._state, self._stored = state, stored

    def _with_most_words(self, question: Query, scope: str) -> dict[int, list[_Stored]]:
        """The highlights with over half of a question's words, if it has no field or operator."""
        parts = question.parts if isinstance(question, And) else ()
        if not all(map(is_plain, parts)):
            return {}
        ids = self._searcher.search("", scope=scope, order="changed").ids.tolist()
        telling = {part for part in parts if not is_grammar(part)}
        counts = Counter(
            (paper_id, each)
            for word in telling
            for paper_id, its_own in self._with_words(word, ids).items()
            for each in its_own
        )
        found: dict[int, list[_Stored]] = {}
        for paper_id, each in sorted(counts, key=lambda pair: (-counts[pair], pair)):
            if 2 * counts[paper_id, each] > len(telling):
                found.setdefault(paper_id, []).append(each)
        return found

    def _with_words(self, query: Query, ids: list[int]) -> dict[int, list[_Stored]]:
        """Of these papers' highlights, those whose quote and comment have the query's words."""

        @cache
        def shelf(number: int) -> Names:
            held = (each for key, each in self._stored.items() if key % _SHELVES == number)
            texts = (text for some in held for each in some for text in (each.quote, each.comment))
            return self._index(tuple(dict.fromkeys(texts)))

        def matches(part: Query) -> set[_Stored] | None:
            """None for a part that is no matter of a highlight's words, such as a tag."""
            if isinstance(part, And | Or):
                found = [each for each in map(matches, part.parts) if each is not None]
                combine = set.intersection if isinstance(part, And) else set.union
                return combine(*found) if found else None
            if not isinstance(part, Phrase) or part.field_name:
                return None
            shelves = map(shelf, {paper_id % _SHELVES for paper_id in ids})
            texts = {text for each in shelves for text in each.containing(part)}
            held = (each for paper_id in ids for each in self._stored[paper_id])
            return {each for each in held if each.quote in texts or each.comment in texts}

        if not (matching := matches(query)):
            return {}
        its_own = ((key, [each for each in self._stored[key] if each in matching]) for key in ids)
        return {paper_id: found for paper_id, found in its_own if found}
