"""Rank the user's own words, and then their own papers, above the same match elsewhere."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from reader.search import scoring
from reader.search.catalogue import Catalogue, Mask
from reader.search.query import And, Meaning, Named, Or, Phrase, Query, wanted_phrases
from reader.search.questions import is_grammar
from reader.search.scoring import Scores
from reader.search.sql import Ids

Term = Phrase | Meaning

# Each match in one of my papers counts this many times. That outweighs a difference in length,
# which no reader would notice, but not a second mention or a place in the title.
_MINE_WEIGHT = 1.6
_HEADROOM = 1.05


class OwnWords:
    """What notes, highlights and comments add to a search. `scores` gives a term's BM25 by id."""

    def __init__(self, catalogue: Catalogue, scores: Callable[[Term], Scores]) -> None:
        self._catalogue, self._scores = catalogue, scores

    def holding(self, phrase: Phrase) -> Mask:
        """The papers that have a phrase in their note, a highlight or a comment."""
        if phrase.field_name not in ("", "note") or not self._catalogue.annotated.any():
            return np.zeros(self._catalogue.size, bool)
        return self._scores(replace(phrase, field_name=phrase.field_name or "own")) > 0

    def saturation(self, scores: Scores) -> Scores:
        """A phrase's `scores` as shares of the most that it can score, with my papers favoured."""
        shares = scores / np.float32(self._ceiling(scores))
        if self._catalogue.has_own:
            is_mine = self._catalogue.flagged("is:mine")
            shares[is_mine] = _weighted(shares[is_mine], 1)
        return shares

    def favour(self, scores: Scores, ids: Ids, query: Query, terms: Sequence[Term]) -> None:
        """Raise in place the `scores` of the papers `ids`, which are the sum of those of `terms`.

        First come the papers whose own words have all that the query seeks, and then those of a
        tag whose note has. In the rest, a term in the own words counts as much as a term can.
        """
        catalogue = self._catalogue
        first = places = np.flatnonzero(catalogue.own.take(ids)) if catalogue.has_own else ids[:0]
        if len(places):
            is_first, gains = self._gains(ids[places], query, terms)
            scores[places] += gains
            first = places[is_first]
        if (tags := catalogue.tag_notes.matching(query)) or len(first):
            steps = np.zeros_like(scores)
            for tag in tags:
                steps[catalogue.named(Named("tag", tag.id)).take(ids)] = 1
            steps[first] = 2
            scores += steps * scores.max()

    def _gains(self, ids: Ids, query: Query, terms: Sequence[Term]) -> tuple[Mask, Scores]:
        """Which of these marked papers come first, and what each adds to its score."""
        is_mine, nobody = self._catalogue.flagged("is:mine").take(ids), np.zeros(len(ids), bool)
        is_annotated = self._catalogue.annotated.take(ids).any()
        held = {
            phrase: self.holding(phrase).take(ids) if is_annotated else nobody
            for phrase in wanted_phrases(query)
        }

        def in_my_title(phrase: Phrase) -> Mask:
            if phrase.field_name:
                return nobody
            return is_mine & (self._scores(replace(phrase, field_name="title")).take(ids) > 0)

        is_first = _having_all(query, held.__getitem__)
        if is_first is None:
            is_first = nobody
        elif is_first.any() and (is_mine & ~is_first).any():
            # A note that mentions one of my papers must not bury that paper.
            is_first = is_first | np.asarray(_having_all(query, in_my_title))
        gains = np.zeros(len(ids), np.float32)
        for term in terms:
            everywhere = self._scores(term)
            if not (plain := everywhere.take(ids)).any():
                continue
            ceiling = self._ceiling(everywhere)
            raised = np.where(is_mine, _weighted(plain, ceiling), plain)
            for phrase in wanted_phrases(term):
                raised[held.get(phrase, nobody) & ~is_first] = ceiling
            gains += raised - plain
        return is_first, gains

    def _ceiling(self, scores: Scores) -> float:
        """What a term would score in a paper that repeated it without end."""
        found = int(np.count_nonzero(scores > 0))
        # The rarer of a term's readings or names may score above what their total suggests.
        return max(scoring.ceiling(found, self._catalogue.count), _HEADROOM * float(scores.max()))


def _weighted(scores: Scores, ceiling: float) -> Scores:
    """BM25 scores as they would be with each frequency multiplied by _MINE_WEIGHT."""
    return np.asarray(scores * _MINE_WEIGHT / (1 + (_MINE_WEIGHT - 1) * scores / ceiling))


def _having_all(query: Query, holding: Callable[[Phrase], Mask]) -> Mask | None:
    """The papers that hold the words that a query seeks. None if it seeks none that matter."""
    if isinstance(query, And | Or):
        parts = [mask for part in query.parts if (mask := _having_all(part, holding)) is not None]
        combine = np.logical_and if isinstance(query, And) else np.logical_or
        return combine.reduce(parts) if parts else None
    if isinstance(query, Phrase) and query.field_name in ("", "note"):
        return None if is_grammar(query) else holding(query)
    return None
