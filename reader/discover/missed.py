"""The papers that a paragraph of a draft might cite."""

from reader.discover.best_matches import Matcher
from reader.discover.clues import Clue
from reader.discover.feedback import top
from reader.discover.model import Model, Rows

_CANDIDATES = 1000


def closest(model: Model, clues: list[Clue], its_own: Rows, left_out: Rows, limit: int) -> Rows:
    if not any(len(clue.users) for clue in clues):
        return left_out[:0]
    matcher = Matcher(model, clues)
    by_words = matcher.by_words()
    by_words[left_out] = 0
    rows = top(by_words, _CANDIDATES)
    return rows[top(matcher.scores(rows), limit)]
