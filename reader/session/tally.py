"""How many papers a search lists in each view, from one search of the whole library."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from reader.records.tag_paths import path_of
from reader.search import index_backlog
from reader.search.catalogue import Mask
from reader.search.parser import parse
from reader.search.query import Flag, wanted
from reader.session import views
from reader.session.finder import Ids
from reader.session.views import WITH_TRASH, Request, View
from reader.store.views import venues_of

if TYPE_CHECKING:
    from reader.discover import Related
    from reader.session.discovery import Searches

_EVERYTHING = View("", "", WITH_TRASH)
_MOST_UNINDEXED = 500
_BEST_MATCHES = 200  # whose venues are named


class Tally:
    """Counts exact, full-text and related matches."""

    def __init__(
        self, session: "Searches", request: Request, relates: bool, related: "Related | None" = None
    ) -> None:
        """`related` spares seeking them again, if this text has been searched in any view."""
        self._session, self._searcher = session, session.searcher
        text, searcher = request.text, session.searcher
        # A search that asks for the Trash finds it in every view.
        self._trash = WITH_TRASH * (Flag("is:trashed") in wanted(parse(text, True)))
        self._shown = searcher.matching(self._trash)
        self._matches = np.full_like(self._shown, not text.strip())
        self._best: list[int] = []
        if not text.strip():
            return
        found = session.finder.find(Request(_EVERYTHING, text, corrects=request.corrects))
        self._matches[found.rows] = True
        self._best = found.rows[:_BEST_MATCHES].tolist()
        if relates and found.lacks_related:
            related = related or session.finder.with_related(found).related
            corrects = bool(found.corrected)
            with searcher.related_query(text, WITH_TRASH, typing=True, correct=corrects) as query:
                ids = related.everywhere if related else found.ids[:0]
                ids = ids[np.isin(ids, np.flatnonzero(query.allowed), kind="table")]
            self._matches[ids] = True
            self._best += ids[:_BEST_MATCHES].tolist()

    def venues(self) -> list[tuple[str, int | None]]:
        """Those of the best matches, which may be too small to be listed without a search."""
        return venues_of(self._session.store, self._best)

    def of_queries(self, queries: Iterable[str], optional: Collection[str] = ()) -> dict[str, int]:
        """The `optional` ones are left out while indexing lags, as their words would wait."""
        if optional and index_backlog(self._session.store) > _MOST_UNINDEXED:
            queries = [query for query in queries if query not in optional]
        return {each: self._count(self._searcher.matching(self._trash, each)) for each in queries}

    def of_tags(self, names: Collection[str]) -> dict[str, int]:
        families = self._searcher.tag_families() if names else {}
        nobody = np.zeros(0, np.int64)
        return {
            views.of_tag(name).query: self._count_among(families.get(path_of(name), nobody))
            for name in names
        }

    def of_topics(self) -> dict[str, int]:
        return {
            views.of_topic(name).query: self._count_among(ids[ids < len(self._shown)])
            for name, ids in self._session.discovery.topics().items()
        }

    def _count_among(self, ids: Ids) -> int:
        return int(np.count_nonzero(self._shown[ids] & self._matches[ids]))

    def _count(self, members: Mask) -> int:
        return int(np.count_nonzero(members & self._matches))


@contextmanager
def tallied(
    session: "Searches", request: Request, relates: bool, related: "Related | None"
) -> Iterator[Tally]:
    """A tally whose counts are all of one state of the library."""
    with session.store.reading():
        yield Tally(session, request, relates, related)
