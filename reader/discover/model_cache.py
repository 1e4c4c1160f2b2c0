"""Keep the cached model in step with the library."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reader.discover import model_files, sql
from reader.discover.model import NO_TOPIC, Floats, Model, find
from reader.discover.sql import Ids
from reader.search import landmarks
from reader.search.sql import paper_ids
from reader.store import State, Store, connection
from reader.system import Progress, no_progress
from reader.system.disk import locked

# Once this share of the papers is new, edited or gone, everything is learnt afresh.
_MOST_DRIFT = 0.05
_STEPS = 100  # of progress, for each of the papers, the topics and the map


class LatestModel:
    """Follows the cache, for one thread, and has a model only while its answers would be right."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._folder = model_files.folder_of(store.paths)
        self.close()

    def close(self) -> None:
        """Let go of the model's files."""
        self._files: model_files.Files | None = None
        self._loaded: Model | None = None
        self._judged: State | None = None
        self._is_right = False

    def get(self) -> Model | None:
        # Checked on every call: reading a mapped file that was cut short would end the process.
        files = model_files.latest(self._folder)
        if files != self._files or self._loaded is None:
            if self._loaded:
                self.close()
                if files:
                    model_files.remove_before(files)
            self._files, self._loaded = files, model_files.load(files)
        if self._loaded and (state := self._store.state()) != self._judged:
            self._judged, self._is_right = state, _knows_the_library(self._loaded, self._store)
        return self._loaded if self._is_right else None

    @property
    def version(self) -> Hashable:
        """A value that changes with the model, and again when its map arrives."""
        return (self._files, self._files.map) if self.get() and self._files else None

    @property
    def map(self) -> Floats | None:
        """The places of the papers of the model that `get` gave last."""
        return model_files.load_map(self._files)


def _knows_the_library(model: Model, store: Store) -> bool:
    """A model of under half the library would pass off its few papers as the nearest."""
    with store.reading():
        if (state := store.state()).epoch != model.epoch:
            return False
        ids = model.ids if model.papers_revision == state.papers_revision else paper_ids(store)
        is_learnt = np.isin(ids[_kept(store, ids)], model.ids[model.learnt])
    return 2 * int(is_learnt.sum()) >= len(is_learnt)


def is_stale(store: Store, *, with_topics: bool = True, with_map: bool = True) -> bool:
    """Whether `update_model` has work to do. Each process verifies a model's file only once."""
    files = model_files.latest(model_files.folder_of(store.paths))
    if not (model := model_files.load(files)) or not _is_current(model, store):
        return True
    lacks_map = with_map and model_files.load_map(files) is None
    return with_topics and (not model.has_topics or lacks_map)


def update_model(
    folder: Path,
    *,
    with_topics: bool = True,
    with_map: bool = True,
    progress: Progress = no_progress,
) -> None:
    """Block until the model is current.

    Suggestions are usable first. Then come the topics, and last the map, which needs those.
    """
    with Store(folder) as store:
        if not is_stale(store, with_topics=with_topics, with_map=with_map):
            return
        cache = model_files.folder_of(store.paths)
        total = _STEPS * (1 + with_topics + (with_topics and with_map))
        with connection.explained(cache):
            if cache.is_file():
                cache.unlink()
            for each in store.paths.cache, cache:
                each.mkdir(exist_ok=True)  # no `parents`, which would remake a moved library
            progress(0, total)
            with locked(cache.with_suffix(".lock")):
                model_files.remove_leftovers(cache)
                _update_papers(store, cache, lambda share: progress(int(share * _STEPS), total))
                model_files.remove_leftovers(cache)
                if with_topics:
                    progress(_STEPS, total)  # at which the window looks for a new model
                    _update_topics(store, cache)
                    model_files.remove_leftovers(cache)
                if with_topics and with_map:
                    progress(2 * _STEPS, total)
                    _update_map(cache)
        progress(total, total)


def _is_current(model: Model, store: Store) -> bool:
    state = store.state()
    current = (state.epoch, state.papers_revision)
    is_same = (model.epoch, model.papers_revision) == current
    if not (is_same and landmarks.is_passed(store, model.landmark)):
        return False
    return not _has_drifted(model.fitted, model.learnt, _kept(store, model.ids))


def _kept(store: Store, ids: Ids) -> NDArray[np.bool_]:
    """Which papers to learn from: those outside the Trash, or all if all are in it."""
    kept = ~np.isin(ids, sql.trashed(store))
    return kept if kept.any() else ~kept


def _has_drifted(fitted: int, learnt: NDArray[np.bool_], kept: NDArray[np.bool_]) -> bool:
    """Whether the papers to learn from differ too much from those that were learnt from."""
    return max(fitted, int(kept.sum())) - int((learnt & kept).sum()) > _MOST_DRIFT * fitted


def _update_papers(store: Store, cache: Path, report: Callable[[float], None]) -> None:
    from reader.discover import layout, training

    files = model_files.latest(cache)
    old = model_files.load(files)
    with store.reading():
        if old and _is_current(old, store):
            return
        ids = paper_ids(store)
        digests, kept = _digests(store, ids, old), _kept(store, ids)
        if old and (changed := _few_changes(old, ids, digests, kept)) is not None:
            model = training.fold_in(store, old, ids, digests, changed)
        else:
            names, topics = _earlier_topics(store, old, ids)
            old = None  # unmapped, or it would add to the peak of memory
            with training.one_thread():
                model = training.build(store, ids[kept], digests[kept], report)
            if not kept.all():  # so that a paper put back from the Trash is known at once
                model = training.fold_in(store, model, ids, digests, ~kept)
            model = replace(model, topic_names=names, topics=topics)
    if old and files:
        if (xy := model_files.load_map(files)) is not None:
            xy = layout.carry_over(old, xy, model)
        model_files.save_changes(model, files, xy)
    else:
        model_files.save(model, cache)


def _digests(store: Store, ids: Ids, old: Model | None) -> NDArray[np.int64]:
    """The papers' digests, reading only those that the library changed after `old` was made."""
    state = store.state()
    is_behind = old and old.epoch == state.epoch and old.papers_revision <= state.papers_revision
    if not (old and is_behind and len(old.ids) and landmarks.is_passed(store, old.landmark)):
        return sql.digests(store, ids)
    rows, known = find(old.ids, ids)
    digests = old.digests[rows]
    is_untouched = known & ~np.isin(ids, store.changed_since(old.papers_revision))
    # A copy of the database that took its place may have given the last ids to other papers.
    last = np.flatnonzero(is_untouched)[-1:]
    is_untouched &= np.array_equal(sql.digests(store, ids[last]), digests[last])
    digests[~is_untouched] = sql.digests(store, ids[~is_untouched])
    return digests


def _few_changes(
    old: Model, ids: Ids, digests: NDArray[np.int64], kept: NDArray[np.bool_]
) -> NDArray[np.bool_] | None:
    """Which papers are new or edited, or None if the model should be learnt afresh."""
    if not len(old.ids):
        return None
    rows, known = find(old.ids, ids)
    changed = np.asarray(~known | (old.digests[rows] != digests))
    return None if _has_drifted(old.fitted, old.learnt[rows] & ~changed, kept) else changed


def _earlier_topics(
    store: Store, old: Model | None, ids: Ids
) -> tuple[list[str], NDArray[np.int32]]:
    """The topics to show until new ones are found, so that an open one does not vanish."""
    topics = np.full(len(ids), NO_TOPIC, np.int32)
    if not old or not _knows_the_library(old, store):
        return [], topics
    rows, known = find(old.ids, ids)
    topics[known] = old.topics[rows[known]]
    return old.topic_names, topics


def _update_topics(store: Store, cache: Path) -> None:
    from reader.discover import training

    files = model_files.latest(cache)
    if files and (model := model_files.load(files)) and not model.has_topics:
        with training.one_thread():
            model_files.save_changes(training.with_topics(store, model), files)


def _update_map(cache: Path) -> None:
    from reader.discover import layout

    files = model_files.latest(cache)
    if files and (model := model_files.load(files)) and model_files.load_map(files) is None:
        model_files.save_map(files.newest.path, layout.lay_out(model))
