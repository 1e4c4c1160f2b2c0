"""Which section of a search's list each paper belongs to."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from reader.session.finder import Found, Ids

Kinds = NDArray[np.int8]  # a `Section` for each row


class Section(IntEnum):
    OUTSIDE = -1  # the search never found it, but the user went to it, as by a link
    EXACT = 0
    IN_PDFS = 1
    RELATED = 2


class Sections:
    """Where one request last found each paper, and so where a row stays that stops matching."""

    def __init__(self) -> None:
        self._by_id: Kinds = np.zeros(1, np.int8)

    def note(self, found: Found, *, fresh: bool) -> None:
        request = found.request
        is_search = request.text.strip() or request.view.is_saved_search
        known = self._by_id[: 0 if fresh else -1]
        # One longer than needed: the last place answers for every later id.
        size = max(found.rows.max(initial=0) + 1, len(known)) + 1
        self._by_id = np.full(size, Section.OUTSIDE if is_search else Section.EXACT, np.int8)
        self._by_id[: len(known)] = known
        self._by_id[found.ids] = Section.EXACT
        self._by_id[found.in_pdfs] = Section.IN_PDFS
        self._by_id[found.related_ids] = Section.RELATED

    def of(self, ids: Ids) -> Kinds:
        return self._by_id.take(ids, mode="clip")

    def order(self, ids: Ids) -> Ids:
        """The rows in the order that keeps each section together, with outsiders in the first."""
        return np.argsort(self.of(ids).clip(min=Section.EXACT), kind="stable")
