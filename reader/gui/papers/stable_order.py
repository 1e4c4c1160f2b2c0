"""Working fresh results into a list without pulling rows from under the reader."""

import numpy as np

from reader.session.finder import Ids


def holding(old: Ids, new: Ids, held: Ids) -> Ids:
    """The new ids, with the held ones where they were: before the row that followed them."""
    if not len(held):
        return new
    new = new[~np.isin(new, held)]
    is_held = np.isin(old, held)
    survivors = np.flatnonzero(np.isin(old, new))
    followers = np.searchsorted(survivors, np.flatnonzero(is_held))
    order = np.argsort(new)
    places = np.append(order[np.searchsorted(new, old[survivors], sorter=order)], len(new))
    return np.insert(new, places[followers], old[is_held])


def in_order_of(old: Ids, new: Ids) -> Ids:
    """The new ids in the old order. An added id goes before the one that follows it in `new`."""
    return holding(new, old[np.isin(old, new)], new[~np.isin(new, old)])


def keeping_head(old: Ids, new: Ids, held: Ids, row: int) -> Ids:
    """For a ranking that shifts with each decision: only what lies below `row` is re-ranked."""
    in_place = np.isin(old, held)
    in_place[: row + 1] |= np.isin(old[: row + 1], new)
    head = old[in_place]
    return np.concatenate([head, new[~np.isin(new, head)]])


def runs(rows: Ids) -> list[tuple[int, int]]:
    """The first and last of each unbroken run in ascending rows."""
    if not len(rows):
        return []
    breaks = np.flatnonzero(np.diff(rows) > 1)
    firsts, lasts = rows[np.append(0, breaks + 1)], rows[np.append(breaks, -1)]
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))
