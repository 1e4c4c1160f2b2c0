"""Choose the names that best cover a library, and give each paper to the one that fits it best."""

import heapq
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from reader.discover import topic_names
from reader.discover.model import NO_TOPIC, Floats, Rows, Space, unit_rows
from reader.discover.phrases import Phrase
from reader.discover.sql import Text

_MOST_PAPERS_AT_ONCE = 6000
_DEVIATIONS = 3.4  # of a cosine by chance, which a paper must pass to join a topic
_HIGHEST_BAR = 0.8  # or no new paper could join a topic of a very small library
_LEAST_NEW = 0.2  # of a name's worth, the share that the names before it must not have covered


def find_topics(
    subject: Space, themes: Floats, order: Rows, read: Callable[[Rows], list[Text]]
) -> tuple[list[str], NDArray[np.int32]]:
    """The topics' names, and for each row the index of its topic."""
    assigned = np.full(len(order), NO_TOPIC, np.int32)
    rows = order[themes[order].any(axis=1)]
    sample, *rest = np.split(rows, range(_MOST_PAPERS_AT_ONCE, len(rows), _MOST_PAPERS_AT_ONCE))
    texts = read(sample)
    names, uses = topic_names.names_in(subject, sample, texts)
    if not names:
        return [], assigned
    mean = themes[sample].mean(axis=0)  # what all of the papers share tells none apart
    centres, cosines, cohesions = _centres(names, unit_rows(themes[sample] - mean))
    fits = _true_to_name(_fits(cosines, uses, themes), uses)
    merits = topic_names.merits(names, uses) * np.sqrt(cohesions)
    count = round(2 * len(rows) ** 0.4)
    if not (chosen := _covering(fits * merits[:, None], count)):
        return [], assigned
    names = [names[index] for index in chosen]
    assigned[sample] = _best(fits[chosen])
    for batch in rest:
        cosines = centres[chosen] @ unit_rows(themes[batch] - mean).T
        uses = topic_names.uses_of(names, subject, batch)
        assigned[batch] = _best(_true_to_name(_fits(cosines, uses, themes), uses))
    topics, sizes = np.unique(assigned, return_counts=True)
    assigned[np.isin(assigned, topics[sizes == 1])] = NO_TOPIC
    return [topic_names.spelt(name, texts) for name in names], assigned


def _centres(names: list[Phrase], themes: Floats) -> tuple[Floats, Floats, Floats]:
    """Each name's centre, every paper's cosine with it, and the mean cosine of its own papers.

    A name's own papers have it in their titles, and its centre is the mean of their themes.
    """
    sums = np.array([themes[sorted(name.titles)].sum(axis=0) for name in names])
    centres = unit_rows(sums)
    cosines, cohesions = centres @ themes.T, np.zeros(len(names), np.float32)
    # Any two papers are near their own mean, so each is compared with the others alone.
    for index, own in enumerate(sorted(name.titles) for name in names):
        cosines[index, own] = (unit_rows(sums[index] - themes[own]) * themes[own]).sum(axis=1)
        cohesions[index] = max(cosines[index, own].mean(), 0)
    return centres, cosines, cohesions


def _fits(cosines: Floats, uses: topic_names.Uses, themes: Floats) -> Floats:
    """How far each paper is nearer to each name than it need be.

    One that uses the name need only lean its way. Any other must be nearer than chance would bring
    it, which is the harder the fewer themes there are, as in a small library.
    """
    bar = np.float32(min(_DEVIATIONS / np.sqrt(themes.shape[1]), _HIGHEST_BAR))
    return np.maximum(cosines - bar * ~uses, 0)


def _true_to_name(fits: Floats, uses: topic_names.Uses) -> Floats:
    """Keep no more papers that lack a name than use it, or "antibodies" would name all proteins."""
    for fit, is_user in zip(fits, uses, strict=True):
        others = np.flatnonzero(~is_user & (fit > 0))
        fit[others[np.argsort(-fit[others], kind="stable")[is_user.sum() :]]] = 0
    return fits


def _covering(worths: Floats, count: int) -> list[int]:
    """Up to `count` rows, each of which adds most to the greatest value in every column."""
    covered = np.zeros(worths.shape[1], np.float32)
    chosen: list[int] = []
    # A row's gain only falls, so most need not be worked out again.
    waiting = sorted((-float(gain), row) for row, gain in enumerate(worths.sum(axis=1)))
    while waiting and len(chosen) < count:
        _, row = heapq.heappop(waiting)
        gain = float(np.maximum(worths[row] - covered, 0).sum())
        if waiting and gain < -waiting[0][0]:
            heapq.heappush(waiting, (-gain, row))
        elif gain > _LEAST_NEW * worths[row].sum():
            chosen.append(row)
            covered = np.maximum(covered, worths[row])
    return chosen


def _best(fits: Floats) -> NDArray[np.int32]:
    """For each column the row of its best fit, if it has any."""
    return np.where(fits.any(axis=0), fits.argmax(axis=0), NO_TOPIC).astype(np.int32)


def assign(themes: Floats, known: Floats, topics: NDArray[np.int32]) -> NDArray[np.int32]:
    """The nearest topic for each of some new papers, given the known papers and their topics."""
    present = np.unique(topics[topics != NO_TOPIC])
    if not len(present):
        return np.full(len(themes), NO_TOPIC, np.int32)
    centres = unit_rows(np.array([known[topics == topic].mean(axis=0) for topic in present]))
    best = _best(_fits(centres @ themes.T, np.array(False), themes))
    return np.where(best == NO_TOPIC, NO_TOPIC, present[best]).astype(np.int32)
