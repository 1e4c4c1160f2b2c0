"""Find the papers that fit a query best, and then the others on its subject.

The best matches are put in order by the query alone. What they have in common finds the rest, but
never moves them: it is the subject, and would bury the one paper that was asked for.
"""

import math
from typing import NamedTuple

import numpy as np

from reader.discover.best_matches import Matcher
from reader.discover.clues import Clue
from reader.discover.feedback import SharedTerms, in_common, top
from reader.discover.model import Model, Rows, scaled
from reader.search.related_query import RelatedQuery

_CANDIDATES = 1000
_BEST_MATCHES = 10
_EXAMPLES = 20  # the best matches and the next, which together tell the subject
_LEAST_MATCH = 0.5  # against the best
_BAR = 0.5  # against the usual example
_MOST_ALIKE = 60
_MOST_IN_ALL = 1000
_DOUBT_OF_A_LIST = 1.5  # against a sentence, whose grammar shows that it was meant


class RelatedRows(NamedTuple):
    rows: Rows  # best first, in whichever view
    runners_up: Rows  # that are alike enough, but would make the list too long
    common: SharedTerms


def find_related(model: Model, query: RelatedQuery, clues: list[Clue]) -> RelatedRows | None:
    """The model's rows of the related papers, or None if the query makes no sense here."""
    words = [clue for clue in clues if not clue.is_pair]
    if not (any(len(clue.users) for clue in words) and _makes_sense(query, words)):
        return None
    matcher = Matcher(model, clues)
    rows = top(matcher.by_words(), _CANDIDATES)
    match = matcher.scores(rows)
    # A pasted title or abstract fits its own paper far too well, so there the second best counts.
    measure = match[top(match, 1 + query.is_sentence)[-1]]
    good = top(match * (match >= _LEAST_MATCH * measure), _EXAMPLES)
    examples, common = rows[good], in_common(model, rows[good], match[good])
    by_terms = common.scores * query.present.take(model.ids, mode="clip")
    # A paper that says the same by other names is wanted, whatever else it is about.
    is_sure = np.all([clue.is_sure for clue in words], axis=0)
    is_sure &= ~np.all([clue.is_verbatim for clue in words], axis=0)
    rows = np.unique(np.concatenate([rows, top(by_terms, _CANDIDATES), np.flatnonzero(is_sure)]))

    by_themes = model.themes[rows] @ (match[good] @ model.themes[examples])
    subject = scaled(matcher.scores(rows)) + (scaled(by_terms[rows]) + scaled(by_themes)) / 2
    bar = _BAR * np.median(subject[rows.searchsorted(examples)])
    best = examples[:_BEST_MATCHES]
    rest = rows[top(subject * ((subject >= bar) | is_sure[rows]), len(rows))]
    rows = np.append(best, rest[~np.isin(rest, best)])
    rows = rows[query.fitting.take(model.ids[rows], mode="clip")]
    # One list for all views, so that their counts add up. A large library has more of them.
    is_listed = np.arange(len(rows)) < max(_MOST_ALIKE, math.sqrt(len(model.ids)))
    is_listed |= is_sure[rows] | query.mine.take(model.ids[rows], mode="clip")
    return RelatedRows(rows[is_listed][:_MOST_IN_ALL], rows[~is_listed], common)


def _is_a_name(clue: Clue, text: str) -> bool:
    """Whether a word of the library has capitals that its place does not explain."""
    letters = clue.typed[text.startswith(clue.typed) :]
    return (
        len(clue.users) > 0
        and letters != letters.lower()
        and not (text.isupper() or text.istitle())
    )


def _makes_sense(query: RelatedQuery, words: list[Clue]) -> bool:
    """The stranger the words are to the library, the more of them one paper must have together.

    The more words there are, the smaller the share of them that any paper is expected to have.
    """
    if query.is_sentence and any(_is_a_name(clue, query.text) for clue in words):
        return True
    held = np.zeros(len(words[0].strength), np.float32)
    for clue in words:
        held[clue.users] += clue.weight
    together = held.max() / sum(clue.weight for clue in words) * np.sqrt(len(words))
    strangeness = np.mean([clue.strangeness for clue in words])
    doubt = 1 if query.is_sentence else _DOUBT_OF_A_LIST
    return bool(together * (1 - query.doubt) >= min(doubt * strangeness, 1))
