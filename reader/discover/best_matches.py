"""Score papers as single answers to a query, whatever else is on its subject."""

import numpy as np

from reader.discover.clues import Clue
from reader.discover.model import Floats, Model, Rows

_SAMPLE = 200  # of the papers that have a word, to tell its theme
_POWER = 0.7  # of a word's strength, as having more of the words beats repeating one


class Matcher:
    """How well papers fit the clues of one query.

    People forget a paper's words. So a word counts as far as the paper or its neighbours have it,
    and also as far as the paper's themes are those of the papers that do.
    """

    def __init__(self, model: Model, clues: list[Clue]) -> None:
        self._model, self._clues = model, [clue for clue in clues if len(clue.users)]
        self._usual = self._centre(np.arange(len(model.ids)))
        self._themes = np.array([self._centre(clue.users) - self._usual for clue in self._clues])

    def _centre(self, rows: Rows) -> Floats:
        return np.asarray(self._model.themes[rows[:: 1 + len(rows) // _SAMPLE]].mean(axis=0))

    def by_words(self) -> Floats:
        """A quick score of every paper, to choose those that are worth a closer look."""
        scores = np.zeros(len(self._model.ids), np.float32)
        for clue in self._clues:
            scores[clue.users] += clue.weight * clue.strength[clue.users]
            scores[clue.noted] += clue.weight
        return scores

    def scores(self, rows: Rows) -> Floats:
        scores = np.zeros(len(rows), np.float32)
        by_themes = (self._themes @ (self._model.themes[rows] - self._usual).T).clip(min=0)
        for clue, by_theme in zip(self._clues, by_themes, strict=True):
            nearby = self._model.by_subject.average(clue.strength, rows)
            scores += clue.weight * (np.maximum(clue.strength[rows], nearby) + by_theme) ** _POWER
        self._favour_own_words(rows, scores)
        return scores

    def _favour_own_words(self, rows: Rows, scores: Floats) -> None:
        """Lift each paper just above those that have no word beyond the user's own on it.

        More would not do: a long note has a few words of any question.
        """
        words = [clue for clue in self._clues if not clue.is_pair]
        if not any(len(clue.noted) for clue in words):
            return
        is_noted = np.array([np.isin(rows, clue.noted) for clue in words])
        is_plain = ~is_noted.any(axis=0)
        held = np.array([clue.strength[rows[is_plain]] > 0 for clue in words], np.float32)
        is_no_better = (~is_noted[:, ~is_plain]).T.astype(np.float32) @ held == 0
        rivals = (is_no_better * scores[is_plain]).max(axis=1, initial=0)
        own = scores[~is_plain]
        # The share of their own scores keeps the lifted papers in their order.
        scores[~is_plain] = np.maximum(own, rivals + own / 100)
