"""Evaluate a query on the library: set logic and ranking on arrays by paper id."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from reader.formats.identifiers import title_key
from reader.markup import plain_text
from reader.search import orders, spelling, sql
from reader.search.author_names import Person
from reader.search.catalogue import Catalogue, Mask
from reader.search.full_text import FullText
from reader.search.own_words import OwnWords
from reader.search.pages import Hit, Pages
from reader.search.parser import parse, usable
from reader.search.query import (
    CITATION_FIELDS,
    Address,
    And,
    Flag,
    Meaning,
    Named,
    Not,
    Or,
    Phrase,
    Query,
    UnknownFlag,
    Years,
    in_full_text,
    leaves,
    unknown_flag,
    wanted,
    wanted_phrases,
    wanted_terms,
)
from reader.search.questions import is_grammar, without_asking
from reader.search.scoring import Scores
from reader.search.sql import Ids
from reader.search.translation import translated, without_strays
from reader.search.words import joined, words
from reader.store import State, Store, citation_keys
from reader.system import limits

Linked = Callable[[str, int], Iterable[int]]  # the papers for "cites" or "cited-by", and a paper

_TRASHED = Flag("is:trashed")
_CITATION = re.compile(r"(?:\\\w*cite\w*\{|\[\[|\[?@)?([^\s{}\[\]]+)[}\]]*")
_TAG_SCORE = np.float32(3)  # for a match in a tag's name: about that of an uncommon word
_TITLE_SCORE = np.float32(1e6)
_MOST_IN_A_ROW, _MOST_IN_PAIRS = 4, 12
_FEWEST_LETTERS = 3  # to search PDFs for, as a shorter prefix matches them all


@dataclass(frozen=True)
class Interpretation:
    """The query that a typed text is taken for, after any correction, and its matches."""

    query: Query
    corrected: str
    matches: Mask  # the Trash included
    titled: list[int]  # the papers whose whole title or citation key the text is


class Snapshot:
    """The library as of the last `follow`, within one epoch."""

    def __init__(
        self, store: Store, catalogue: Catalogue, text: FullText, waits: bool, linked: Linked
    ) -> None:
        self._linked = linked
        self._links: dict[tuple[str, int], Mask] = {}  # which any process may change at any time
        self._store, self.catalogue, self._full_text = store, catalogue, text
        self._waits = waits
        self._pages: Pages | None = None
        self._title_order = orders.TitleOrder(store, catalogue)
        self._text_followed = False
        self.own_words = OwnWords(catalogue, self._term_scores)

    def close(self) -> None:
        self._full_text.close()
        if self._pages:
            self._pages.close()

    @property
    def has_pdfs(self) -> bool:
        return bool(self.catalogue.flagged("has:pdf").any())

    @property
    def pages(self) -> Pages:
        self._pages = self._pages or Pages(self._store, self.catalogue, self._waits)
        self._pages.follow()
        return self._pages

    def follow(self, state: State) -> None:
        self.catalogue.follow(state)
        self._text_followed = False
        self._links.clear()

    @property
    def text(self) -> FullText:
        """The full text, updated on first use, so that a query without words skips that work."""
        if not self._text_followed:
            self._full_text.follow()
            self._text_followed = True
        return self._full_text

    @property
    def unread(self) -> int:
        """How many unindexed papers the searches since `follow` did not cover."""
        return self._full_text.unread if self._text_followed else 0

    def parse(self, text: str, typing: bool = False, widens: bool = True) -> Query:
        query = parse(text, typing)
        for leaf in leaves(query) if "cite" in text.lower() else ():
            match leaf:
                case Named(kind, key) if kind in CITATION_FIELDS and not self._cited(key):
                    return UnknownFlag(f"{kind}:{key}")
        query = without_asking(query, self.mask)
        if text.isascii():
            return query
        query = translated(query, self.catalogue.glossary)
        return without_strays(query, self.mask) if widens else query

    def interpret(
        self, text: str, typing: bool, correct: bool, widens: bool = True
    ) -> Interpretation:
        text = usable(text)
        query = self.parse(text, typing, widens)
        titled, pasted = self._titled(text)
        cited = self._cited(text)
        titled, pasted = titled + cited, pasted + cited
        matches = self.mask(query)
        corrected = ""
        if pasted:  # a title's "NOT" or "-" is no operator
            matches = matches | self.catalogue.mask_of(np.array(pasted))
        elif unknown := unknown_flag(query):
            return Interpretation(unknown, "", self.mask(unknown), [])
        elif self.unread or not correct:
            pass  # while papers are unread, the word may be in one of them
        elif _may_hide_a_typo(query) or np.count_nonzero(matches) <= spelling.STRAY_MATCHES:
            corrected = spelling.corrected(text, query, self._papers_with, self._vocabularies)
            if len(corrected) > limits.QUERY_CHARACTERS:
                corrected = ""
        if corrected:
            query = self.parse(corrected, typing, widens)
            titled, matches = self._titled(corrected)[0], self.mask(query)
        return Interpretation(query, corrected, matches, titled)

    def _cited(self, text: str) -> list[int]:
        """The paper whose citation key the text is, bare or as a document cites it."""
        key = _CITATION.fullmatch(text.strip())
        paper_id = key and citation_keys.paper_named(self._store.db, key[1])
        return [paper_id] if paper_id else []

    def _titled(self, text: str) -> tuple[list[int], list[int]]:
        """The papers whose title has just the text's letters, and those where it is verbatim."""
        if not text.strip():
            return [], []
        key = title_key(text.strip())
        rows = [row for row in sql.titles_with_key(self._store, key) if title_key(row[1]) == key]
        if not rows:
            return [], []
        typed = text.casefold().split()
        return [paper_id for paper_id, _ in rows], [
            paper_id
            for paper_id, title in rows
            if typed in (title.casefold().split(), plain_text(title).casefold().split())
        ]

    def _papers_with(self, phrase: Phrase) -> int:
        """How many papers have a phrase. PDFs and tags' notes count: their words are no typos."""
        count = np.count_nonzero(self.mask(phrase))
        count += len(self.catalogue.tag_notes.containing(phrase))
        if not (count or phrase.field_name) and self.has_pdfs:
            return int(np.count_nonzero(self.pages.scores(phrase)))
        return int(count)

    def _vocabularies(
        self, shortest: int, longest: int
    ) -> Iterator[tuple[list[str], NDArray[np.uint32]]]:
        yield from self.text.vocabularies(shortest, longest)
        for names in (self.catalogue.tags, *self.catalogue.tag_notes.shelves):
            yield from (segment.vocabulary(shortest, longest) for segment in names.segments)

    def within(self, meant: Interpretation, scope: Query) -> Mask:
        mask = meant.matches & self.mask(unknown_flag(scope) or scope) & self.catalogue.exists
        trashed = mask & self.catalogue.flagged(_TRASHED.name)
        if np.count_nonzero(trashed) and _TRASHED not in wanted(And((scope, meant.query))):
            mask ^= trashed
        if self.unread and _has_words(meant.query, scope):
            mask &= self._full_text.covered
        return mask

    def mask(self, query: Query) -> Mask:
        match query:
            case Phrase():
                if query.field_name != "pdf" and self.catalogue.tagged_with_words(query) is None:
                    return self.text.matches(query)
                return self.scores(query) > 0
            case Person(parts):
                return self.catalogue.by_author(query, self.mask(And(parts)))
            case And(parts):
                mask = self.catalogue.exists
                # "The" is slow to score, and a sentence seldom has a match left by then.
                for part in sorted(parts, key=is_grammar) if len(parts) > 2 else parts:
                    mask = mask & self.mask(part)
                    if not np.count_nonzero(mask):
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
            case UnknownFlag():
                return np.zeros_like(self.catalogue.exists)
            case Named("topic"):
                return self._in_topic(query)
            case Named(kind, key) if kind in CITATION_FIELDS:
                return self._linked_to(kind, self._cited(key)[0])
            case Named():
                return self.catalogue.named(query)
            case Years():
                return self.catalogue.in_years(query)
            case Address(keys, otherwise):
                ids = sql.identified(self._store, keys)
                return self.catalogue.mask_of(ids) if len(ids) else self.mask(otherwise)

    def _linked_to(self, kind: str, paper_id: int) -> Mask:
        if (kind, paper_id) not in self._links:
            ids = np.fromiter(self._linked(kind, paper_id), np.intp)
            self._links[kind, paper_id] = self.catalogue.mask_of(ids)
        return self._links[kind, paper_id]

    def _in_topic(self, named: Named) -> Mask:
        """A topic's papers. Topics come and go with the model, and a saved search outlives them.

        So a name that fits none stands for its first phrase: as a topic, or else in titles.
        """
        mask, first = self.catalogue.named(named), named.name.partition(",")[0]
        if not mask.any():
            mask = self.catalogue.named(Named(named.kind, first))
        if mask.any() or not (self.catalogue.has_topics and words(first)):
            return mask
        return self.mask(self.parse(f"title:({joined(tuple(words(first)))})"))

    def scores(self, phrase: Phrase) -> Scores:
        if phrase.field_name == "pdf":
            return self.pages.scores(phrase)
        scores = self.text.scores(phrase)
        if (tagged := self.catalogue.tagged_with_words(phrase)) is None:
            return scores
        return scores + tagged.astype(np.float32) * _TAG_SCORE

    def _term_scores(self, term: Phrase | Meaning) -> Scores:
        if isinstance(term, Phrase):
            return self.scores(term)
        each = np.array([self.scores(phrase) for phrase in wanted_phrases(term)])
        # An unusual name for a common thing must not make it seem rare.
        peaks = each.max(axis=1, keepdims=True)
        usual = peaks[np.count_nonzero(each, axis=1).argmax()]
        return np.asarray((each * (usual / peaks.clip(min=1e-9))).max(axis=0))

    def sort(self, ids: Ids, meant: Interpretation, scope: Query, order: str) -> Ids:
        if order == "title":
            return self._title_order.sort(ids)
        if order == "added":
            return orders.descending(ids[::-1], self.catalogue.times_added)
        if order == "changed":
            return orders.descending(ids, self.catalogue.changed_at())
        query = meant.query
        if not (terms := wanted_terms(query)):
            query, terms = scope, wanted_terms(scope)  # a saved search's words
        if len(ids) > 1 and (terms or meant.titled):
            scores = np.zeros(len(ids), np.float32)
            terms += _in_a_row(terms)  # "world model", not "real-world ... model"
            for term in terms:
                scores += self._term_scores(term).take(ids)
            if order == "relevance":
                self.own_words.favour(scores, ids, query, terms)
            if meant.titled:
                scores[np.isin(ids, meant.titled)] += _TITLE_SCORE
            ids = orders.by_score(ids, scores)
        return orders.descending(ids, self.catalogue.years()) if order == "year" else ids

    def in_pdfs(
        self, meant: Interpretation, scope: Query, order: str
    ) -> tuple[Ids, dict[int, Hit]]:
        """The papers that match only by their PDFs, and the best page of each match in a PDF."""
        query = in_full_text(meant.query)
        phrases = [phrase for phrase in wanted_phrases(query) if phrase.field_name == "pdf"]
        typed = sum(len(phrase.text.encode()) for phrase in phrases)
        if not (self.has_pdfs and phrases) or (typed < _FEWEST_LETTERS and query != meant.query):
            return np.empty(0, np.intp), {}
        rest = Interpretation(query, "", self.mask(query) & ~meant.matches, [])
        ids = self.sort(np.flatnonzero(self.within(rest, scope)), rest, scope, order)
        hits = self.pages.hits(phrases + _in_a_row(wanted_terms(meant.query)), ids.tolist())
        if asked := [each for each in wanted_phrases(meant.query) if each.field_name == "pdf"]:
            hits |= self.pages.hits(asked, np.flatnonzero(meant.matches).tolist())
        return ids, hits


def _in_a_row(terms: list[Phrase | Meaning]) -> list[Phrase]:
    """A few plain words as one phrase, or else the neighbouring pairs of a sentence."""
    phrases = [term for term in terms if isinstance(term, Phrase) and not term.field_name]
    if not 2 <= len(phrases) == len(terms) <= _MOST_IN_PAIRS:
        return []
    if len(phrases) <= _MOST_IN_A_ROW:
        return [Phrase(tuple(word for phrase in phrases for word in phrase.words))]
    pairs = (pair for pair in pairwise(phrases) if not any(map(is_grammar, pair)))
    return [Phrase(first.words + second.words) for first, second in pairs]


def _may_hide_a_typo(query: Query) -> bool:
    """Whether the query can have matches although one of its words has none."""
    if isinstance(query, And):
        return any(map(_may_hide_a_typo, query.parts))
    return isinstance(query, Or | Not)


def _has_words(*queries: Query) -> bool:
    """Whether any of the queries has words, be they wanted or excluded."""
    return any(wanted_phrases(Or((query, Not(query)))) for query in queries)
