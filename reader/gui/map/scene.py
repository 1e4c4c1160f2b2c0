"""What the map shows, as arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reader.session import Session
from reader.session.finder import Found, Ids

Places = NDArray[np.float64]
_BEST_SUGGESTIONS = 50
_MOST_SAMPLED = 80


@dataclass(frozen=True)
class Scene:
    ids: Ids
    xy: Places  # within 0..1
    topic: NDArray[np.int32]  # an index into `names`, or -1
    names: list[str]
    label_places: dict[int, Places]  # by topic, the one with the most listed papers first
    starred: NDArray[np.bool_]
    listed: NDArray[np.bool_]  # whether the list has the paper. The other dots are faded


def scene_for(session: Session, found: Found) -> Scene:
    view = found.request.view
    points, topics = session.map_points()
    ids, xy = points.ids, _filling(points.xy.astype(float))
    # A topic's number gives its colour, so it must be the sidebar's, which leaves out the Trash.
    names = session.finder.topics() or topics
    numbers = [names.index(name) if name in names else -1 for name in topics]
    topic = np.array([*numbers, -1], np.int32)[points.topic]
    listed = np.isin(ids, found.ids[:_BEST_SUGGESTIONS] if view.kind == "for_you" else found.rows)
    # The topics that hold the listed papers are the ones worth naming.
    sizes, held = (
        np.bincount(t[t >= 0], minlength=topic.max(initial=0) + 1) for t in (topic, topic[listed])
    )
    ranked = [number for number in np.lexsort((-sizes, -held)) if sizes[number]]
    return Scene(
        ids,
        xy,
        topic,
        names,
        {int(number): _densest(xy[topic == number]) for number in ranked},
        np.isin(ids, session.finder.matching("is:starred")),
        listed,
    )


def _densest(xy: Places) -> Places:
    """The middle of a topic's main cluster. The mean of two clusters would lie in neither."""
    sample = xy[:: len(xy) // _MOST_SAMPLED + 1]
    distances = np.linalg.norm(sample[:, None] - sample, axis=2)
    reach = np.quantile(distances, 0.35, axis=1)
    nearest = np.argmin(reach)
    centre: Places = np.median(sample[distances[nearest] <= reach[nearest]], axis=0)
    return centre


def _filling(xy: Places) -> Places:
    """Stretch the points over 0..1. Far outliers are pulled in, or they would set the scale."""
    if not len(xy):
        return xy
    low, high = np.percentile(xy, (10, 90), axis=0)
    xy = xy.clip(low - (high - low) / 2, high + (high - low) / 2)
    extent = np.maximum(np.ptp(xy, axis=0), 1e-9)
    stretched: Places = 0.5 + (xy - (xy.min(axis=0) + xy.max(axis=0)) / 2) / extent
    return stretched
