"""Answers from the latest model, and from the user's marks as they are now."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reader.discover import explanations, ranking, sql, topic_names
from reader.discover.clues import clues_in
from reader.discover.feedback import top
from reader.discover.missed import closest
from reader.discover.model import NO_TOPIC, Floats, Model, Rows, find
from reader.discover.model_cache import LatestModel
from reader.discover.related import find_related
from reader.discover.sql import Ids
from reader.records.paper import Record
from reader.search import Marker
from reader.search.query import Or
from reader.search.related_query import RelatedQuery
from reader.store import Store

_MOST_MARKED = 12
_PAPERS_FOR_A_NAME = 15
_NO_TOPICS: Mapping[str, Ids] = {}


class Reason(NamedTuple):
    """Why a paper is suggested: the starred or seed paper that it is like, and shared phrases."""

    paper_id: int
    terms: list[str]


class Related(NamedTuple):
    ids: Ids  # best first
    marker: Marker  # marks the query's weightiest words, and their other names
    # Gives the phrases that say why each of some papers is related. Call it on Discovery's thread.
    reasons: Callable[[list[int]], dict[int, list[str]]]
    everywhere: Ids  # those of the other views too
    runners_up: Ids  # in this view, for which the library's list has no room

    @classmethod
    def nothing(cls) -> "Related":
        return cls(_nothing(), Marker(Or(())), lambda ids: {}, _nothing(), _nothing())


class Interest(NamedTuple):
    name: str
    stars: tuple[int, ...]


class Points(NamedTuple):
    ids: Ids
    xy: Floats  # within 0..1
    topic: NDArray[np.int32]  # an index into `topics()`, or -1


class Discovery:
    """Answers from the latest model of one library, on one thread.

    It never builds a model, and its answers are empty until one knows half the library. Papers
    that are newer than the model, or in the Trash, are left out.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._latest = LatestModel(store)

    def close(self) -> None:
        """Let go of the model's files."""
        self._latest.close()

    @property
    def ready(self) -> bool:
        return self._model() is not None

    @property
    def version(self) -> Hashable:
        """A value that changes with the model, and again when its map arrives."""
        return self._latest.version

    def similar(self, paper_id: int, limit: int) -> Ids:
        model = self._model()
        if model is None or limit < 1 or not len(own := model.rows([paper_id])):
            return _nothing()
        scores = ranking.likeness(model, own)
        scores[own] = scores[model.rows(sql.trashed(self._store))] = 0
        return model.ids[top(scores, limit)]

    def more_like(self, seed_ids: ArrayLike) -> Ids:
        """All papers but the seeds, those most like them first."""
        if (model := self._model()) is None:
            return _nothing()
        seeds = self._untrashed(model, seed_ids)
        return self._ranked(model, seeds, seeds[:0], seeds)

    def related(self, query: RelatedQuery) -> Related:
        """The papers on the query's subject that meet its conditions but are no exact match."""
        if (model := self._model()) is None:
            return Related.nothing()
        clues = clues_in(query, model)
        if (found := find_related(model, query, clues)) is None:
            return Related.nothing()
        words = [clue for clue in clues if not clue.is_pair]

        def reasons(ids: list[int]) -> dict[int, list[str]]:
            if self._model() is not model:
                return {}
            rows = model.rows(ids)
            return {
                int(model.ids[row]): explanations.why_related(model, row, text, words, found.common)
                for row, text in zip(rows, sql.texts(self._store, model.ids[rows]), strict=True)
            }

        weightiest = sorted(words, key=lambda clue: -clue.weight)[:_MOST_MARKED]
        marked = Or(tuple(each for clue in weightiest for each in (clue.phrase, *clue.others)))
        ids, runners_up = (
            model.ids[rows[query.allowed.take(model.ids[rows], mode="clip")]]
            for rows in (found.rows, found.runners_up)
        )
        return Related(ids, Marker(marked), reasons, model.ids[found.rows], runners_up)

    def missed(
        self, paragraph: RelatedQuery, cited_here: ArrayLike, cited: ArrayLike, limit: int
    ) -> Ids:
        """The papers closest to a paragraph that are not cited, dismissed or in the Trash."""
        if (model := self._model()) is None or limit < 1:
            return _nothing()
        store = self._store
        unwanted = (cited_here, cited, sql.dismissed(store), sql.trashed(store))
        rows = closest(
            model,
            paragraph,
            model.rows(cited_here),
            model.rows(np.hstack(unwanted)),
            lambda rows: sql.texts(store, model.ids[rows]),
            limit,
        )
        return model.ids[rows]

    def interests(self) -> list[Interest]:
        """The stars in groups by subject, largest first."""
        if (model := self._model()) is None:
            return []
        groups = ranking.interests(model, model.rows(sql.starred(self._store)))
        samples = [
            (rows[:_PAPERS_FOR_A_NAME], top(ranking.likeness(model, rows), _PAPERS_FOR_A_NAME))
            for rows in groups
        ]
        names = topic_names.name_groups(
            model.subject,
            samples,
            np.argsort(model.digests),
            lambda rows: list(sql.texts(self._store, model.ids[rows])),
        )
        return [
            Interest(name, tuple(model.ids[rows].tolist()))
            for name, rows in zip(names, groups, strict=True)
        ]

    def recommend(self, interest: ArrayLike = ()) -> Ids:
        """All unread papers without a star, best first. Empty until there is a star.

        Given the stars of an interest, only the papers near to it.
        """
        if (model := self._model()) is None:
            return _nothing()
        with self._store.reading():
            liked = model.rows(sql.starred(self._store))
            disliked = model.rows(sql.dismissed(self._store))
            seen = model.rows(sql.not_unread(self._store))
            seen = np.concatenate([liked, seen])
            if not len(chosen := model.rows(interest)):
                return self._ranked(model, liked, disliked, seen)
            is_near = ranking.near_to(model, chosen)
            left_out = np.concatenate([seen, np.flatnonzero(~is_near)])
            return self._ranked(model, liked[is_near[liked]], disliked, left_out)

    def rank_records(self, records: Sequence[Record], paper_id: int) -> Rows:
        """Their places in the order of For you. Until there is a star, a paper stands for one."""
        if (model := self._model()) is None or not records:
            return np.arange(len(records))
        liked = model.rows(sql.starred(self._store))
        if not len(liked := liked if len(liked) else model.rows([paper_id])):
            return np.arange(len(records))
        texts = (sql.text_of(each.title, [], each.abstract) for each in records)
        return ranking.rank_texts(model, liked, model.rows(sql.dismissed(self._store)), texts)

    def reasons(self, ids: ArrayLike, seed_ids: ArrayLike | None = None) -> list[Reason | None]:
        """For each paper, the seed (by default, the starred paper) that it is most like."""
        wanted = np.asarray(ids, np.int64)
        found: list[Reason | None] = [None] * len(wanted)
        if (model := self._model()) is None:
            return found
        seeds = self._untrashed(model, sql.starred(self._store) if seed_ids is None else seed_ids)
        rows, known = find(model.ids, wanted)
        if not len(seeds) or not known.any():
            return found
        rows = rows[known]
        scores = ranking.likeness_between(model, rows, seeds) * (rows[:, None] != seeds)
        texts = sql.texts(self._store, wanted[known])
        for place, row, score, text in zip(np.flatnonzero(known), rows, scores, texts, strict=True):
            if score.any():
                seed = seeds[score.argmax()]
                terms = explanations.shared_terms(model, row, seed, text)
                found[place] = Reason(int(model.ids[seed]), terms)
        return found

    def topics(self) -> Mapping[str, Ids]:
        """Each topic's papers, trashed ones too, largest first. One object for each model."""
        return model.papers_by_topic if (model := self._model()) else _NO_TOPICS

    def points(self) -> Points:
        """Each paper's place on the map. Empty until that is laid out, which follows the model."""
        model = self._model()
        xy = self._latest.map
        if model is None or xy is None:
            return Points(_nothing(), np.empty((0, 2), np.float32), np.empty(0, np.int32))
        rows = self._all_but(model, _nothing())
        places = {name: place for place, name in enumerate(model.papers_by_topic)}
        # NO_TOPIC is -1, and so picks the last entry.
        renumbered = [*(places.get(name, NO_TOPIC) for name in model.topic_names), NO_TOPIC]
        return Points(model.ids[rows], xy[rows], np.array(renumbered, np.int32)[model.topics[rows]])

    def _model(self) -> Model | None:
        return self._latest.get()

    def _untrashed(self, model: Model, ids: ArrayLike) -> Rows:
        return np.setdiff1d(model.rows(ids), model.rows(sql.trashed(self._store)))

    def _all_but(self, model: Model, rows: Rows) -> Rows:
        kept = np.ones(len(model.ids), bool)
        kept[rows] = kept[model.rows(sql.trashed(self._store))] = False
        return np.flatnonzero(kept)

    def _ranked(self, model: Model, liked: Rows, disliked: Rows, left_out: Rows) -> Ids:
        if not len(liked):
            return _nothing()
        return model.ids[ranking.rank(model, liked, disliked, self._all_but(model, left_out))]


def _nothing() -> Ids:
    return np.empty(0, np.int64)
