"""Keep the cached model in step with the library."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reader.discover import array_file, sql
from reader.discover.model import Model, find, load_map, save_map
from reader.discover.sql import Ids
from reader.store import Store, connection
from reader.system import Progress, no_progress
from reader.system.disk import locked

# Once this share of the papers is new, edited or gone, everything is learnt afresh.
_MOST_DRIFT = 0.05
_STEPS = 100


def is_stale(store: Store, *, with_map: bool = True) -> bool:
    """Whether `update_model` has work to do. Each process verifies a model's file only once."""
    file = array_file.latest_model(array_file.folder_of(store.paths))
    return not _is_current(Model.load(file), store) or (with_map and load_map(file) is None)


def update_model(folder: Path, *, with_map: bool = True, progress: Progress = no_progress) -> None:
    """Block until the model is current. The map is slowest, and comes after the rest is usable."""
    with Store(folder) as store:
        if not is_stale(store, with_map=with_map):
            return
        cache = array_file.folder_of(store.paths)
        lock = cache.with_suffix(".lock")
        with connection.explained(cache):
            if cache.is_file():
                cache.unlink()
            for each in (
                store.paths.cache,
                cache,
            ):  # no `parents`, which would remake a moved library
                each.mkdir(exist_ok=True)
            progress(0, _STEPS)
            with locked(lock):
                array_file.remove_leftovers(cache)
                _update_papers(store, cache, progress, _STEPS * (0.6 if with_map else 0.99))
                array_file.remove_leftovers(cache)
                if with_map:
                    _update_map(cache)
        progress(_STEPS, _STEPS)


def _is_current(model: Model | None, store: Store) -> bool:
    state = store.state()
    current = (state.epoch, state.papers_revision)
    if model is None or (model.epoch, model.papers_revision) != current:
        return False
    return not _has_drifted(model.fitted, model.learnt, _kept(store, model.ids))


def _kept(store: Store, ids: Ids) -> NDArray[np.bool_]:
    """Which papers to learn from: those outside the Trash, or all if all are in it."""
    kept = ~np.isin(ids, sql.trashed(store))
    return kept if kept.any() else ~kept


def _has_drifted(fitted: int, learnt: NDArray[np.bool_], kept: NDArray[np.bool_]) -> bool:
    """Whether the papers to learn from differ too much from those that were learnt from."""
    return max(fitted, int(kept.sum())) - int((learnt & kept).sum()) > _MOST_DRIFT * fitted


def _update_papers(store: Store, cache: Path, progress: Progress, steps: float) -> None:
    from reader.discover import training

    file = array_file.latest_model(cache)
    old = Model.load(file)
    with store.reading():
        if _is_current(old, store):
            return
        ids, digests = sql.digests(store)
        kept = _kept(store, ids)
        if old and (changed := _few_changes(old, ids, digests, kept)) is not None:
            model = training.fold_in(store, old, ids, digests, changed)
        else:
            old = None  # unmapped, or it would add to the peak of memory
            with training.one_thread():
                model = training.build(
                    store,
                    ids[kept],
                    digests[kept],
                    lambda done: progress(int(done * steps), _STEPS),
                )
            if not kept.all():  # so that a paper put back from the Trash is known at once
                model = training.fold_in(store, model, ids, digests, ~kept)
    path = array_file.next_model(cache)
    # The map goes first, so that it never vanishes from the window.
    if old and (xy := load_map(file)) is not None:
        from reader.discover import layout

        save_map(path, layout.carry_over(old, xy, model))
    model.save(path)
    progress(int(steps), _STEPS)


def _few_changes(
    old: Model, ids: Ids, digests: NDArray[np.int64], kept: NDArray[np.bool_]
) -> NDArray[np.bool_] | None:
    """Which papers are new or edited, or None if the model should be learnt afresh."""
    if not len(old.ids):
        return None
    rows, known = find(old.ids, ids)
    changed = np.asarray(~known | (old.digests[rows] != digests))
    return None if _has_drifted(old.fitted, old.learnt[rows] & ~changed, kept) else changed


def _update_map(cache: Path) -> None:
    from reader.discover import layout, training

    file = array_file.latest_model(cache)
    if file and (model := Model.load(file)) and load_map(file) is None:
        with training.one_thread():
            save_map(file.path, layout.lay_out(model))
