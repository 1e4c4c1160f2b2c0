"""Which papers a view lists, and in what order: the queue, New, For you and any search."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reader.markup import plain_text
from reader.records.paper import NotedTag, Paper
from reader.records.references import Work
from reader.search import Marker, marker_for
from reader.search.parser import parse
from reader.session.views import WITH_TRASH, Request, View, of_tag
from reader.store import follows, mine, stars
from reader.store.views import by_author

if TYPE_CHECKING:
    from reader.discover import Related
    from reader.search.pages import Hit
    from reader.session.discovery import Searches
    from reader.session.highlight_finder import Picked

Ids = NDArray[np.int64]

_MOST_ALIKE = 200
_MOST_RUNNERS_UP = 10


@dataclass(frozen=True)
class Found:
    """The answer to a request, with all that a list needs to show it."""

    request: Request
    ids: Ids
    marker: Marker
    corrected: str
    fault: str
    progress: tuple[int, int]  # the papers read or dismissed (in the queue, finished), of how many
    total: int  # in the library
    trashed: int
    present: Ids  # every paper, the Trash included
    folded: Ids  # the finished papers that the queue leaves out
    meanings: dict[str, tuple[str, ...]]  # of the query's Chinese
    unsearched: int  # papers that are neither indexed nor read yet
    in_pdfs: Ids  # the papers that match only by their full text
    hits: dict[int, "Hit"]  # the page of those, and of the matches of `pdf:`
    tag_notes: list[NotedTag]  # that have the words themselves
    highlights: "Picked | None" = None  # for the page of them
    works: list[Work] | None = None  # in Cited by my papers, with those that the library lacks
    related: "Related | None" = None  # None until they have been sought
    awaits_model: bool = False  # which is why there are no related papers yet

    @property
    def related_ids(self) -> Ids:
        return self.related.ids if self.related else self.ids[:0]

    @property
    def rows(self) -> Ids:
        return np.concatenate([self.ids, self.in_pdfs, self.related_ids])

    @property
    def lacks_related(self) -> bool:
        return (
            self.related is None and not self.unsearched and bool(self.request.subject[0].strip())
        )


_DONE = "is:read OR is:dismissed"  # a paper that is only begun is neither unread nor done


class _Census(NamedTuple):
    total: int
    trashed: int
    present: Ids
    is_left: NDArray[np.bool_]  # by id


class Finder:
    def __init__(self, session: "Searches") -> None:
        self._session, self._store, self._searcher = session, session.store, session.searcher
        self._last_census: tuple[object, _Census] | None = None

    def topics(self) -> list[str]:
        return list(self.topic_sizes())

    def topic_sizes(self) -> dict[str, int]:
        """The topics that have papers outside the Trash, largest first."""
        is_there = self._searcher.matching("")
        sizes = {
            name: int(np.count_nonzero(is_there[ids[ids < len(is_there)]]))
            for name, ids in self._session.topics().items()
        }
        names = sorted(filter(sizes.get, sizes), key=lambda name: -sizes[name])
        return {name: sizes[name] for name in names}

    def matching(self, query: str) -> Ids:
        return np.flatnonzero(self._searcher.matching("", query))

    def find(self, request: Request) -> Found:
        with self._store.reading():
            return self._find(request)

    def find_more(self, request: Request) -> Found:
        self._searcher.read_on()
        return self.find(request)

    def with_related(self, found: Found) -> Found:
        from reader.discover import Related

        text, scope = found.request.subject
        if found.total and not self._session.discovery.ready:
            return replace(found, related=Related.nothing(), awaits_model=True)
        typing, correct = text == found.request.text, bool(found.corrected)
        related = self._session.related(text, scope=scope, typing=typing, correct=correct)
        if found.request.view.key.startswith("venue") and not len(found.rows) + len(related.ids):
            # The best of a large library may all be elsewhere, and the user asked this venue.
            related = related._replace(ids=related.runners_up[:_MOST_RUNNERS_UP])
        # The library may have changed since the exact matches were found.
        ids = related.ids[~np.isin(related.ids, np.append(found.ids, found.in_pdfs))]
        return self._counting(replace(found, related=related._replace(ids=ids)), ids)

    def with_same_related(self, found: Found, earlier: "Related") -> Found:
        """Those of the earlier related papers that still meet the conditions, and no others.

        One that a tag or a note has since made an exact match keeps its place among them.
        """
        text, scope = found.request.subject
        typing, correct = text == found.request.text, bool(found.corrected)
        with self._searcher.related_query(text, scope, typing=typing, correct=correct) as query:
            is_allowed = np.isin(earlier.ids, np.flatnonzero(query.allowed), kind="table")
        is_allowed &= ~np.isin(earlier.ids, np.append(found.ids, found.in_pdfs))
        ids = earlier.ids[is_allowed | np.isin(earlier.ids, found.ids)]
        exact = found.ids[~np.isin(found.ids, ids)]
        found = replace(found, ids=exact, related=earlier._replace(ids=ids))
        return self._counting(found, earlier.ids[is_allowed])

    def _counting(self, found: Found, more: Ids) -> Found:
        """Add `more` papers, which are listed under the exact matches, to the view's progress."""
        kind, (done, to_do) = found.request.view.kind, found.progress
        if kind in ("mine", "new") or not len(more):
            return found
        are_done = self.matching("is:finished" if kind == "queue" else _DONE)
        done += int(np.isin(more, are_done, kind="table").sum())
        return replace(found, progress=(done, to_do + len(more)))

    def _find(self, request: Request) -> Found:
        view = request.view
        order = "relevance" if request.order == "for_you" else request.order
        highlights = None
        if view.kind == "highlights":
            results, highlights = self._session.highlight_finder.search(
                request.text, view.query, view.colour, order, typing=True, correct=request.corrects
            )
        else:
            results = self._searcher.search(
                request.text,
                scope=view.query,
                typing=True,
                # A word that no paper has may be that of a work which the library lacks.
                correct=request.corrects and view.kind != "cited",
                order=order,
                with_pdfs=bool(request.subject[0].strip()),
            )
        ids = results.ids.astype(np.int64, copy=False)
        if view.kind == "picked":
            ids = ids[np.isin(ids, view.papers)]
        if view.kind == "author":
            ids = ids[np.isin(ids, by_author(self._store, view.label, ids.tolist()))]
        if view.kind == "mine" and request.order == "relevance" and not results.marker.has_words:
            latest = np.array(mine.latest_first(self._store.db), np.int64)
            ids = latest[np.isin(latest, ids)]
        if view.kind == "new":  # a base order, for the papers that For you cannot rank
            unranked = np.array(follows.new_in_order(self._store), np.int64)
            ids = np.concatenate([unranked[np.isin(unranked, ids)], ids[~np.isin(ids, unranked)]])
        works = self._most_cited(request, ids) if view.kind == "cited" else None
        if works is not None:
            ids = np.array([each.paper_id for each in works if each.paper_id], np.int64)
        elif view.is_ranked or request.is_for_you:
            ranking = self._ranking(request)
            rest = ids[:0] if view.is_ranked else ids[~np.isin(ids, ranking)]
            ids = np.concatenate([ranking[np.isin(ranking, ids)], rest])
        total, trashed, present, is_left = self._census()
        unread = int(np.count_nonzero(is_left[ids]))
        to_do = len(ids)
        is_narrowed = view.kind == "for_you" and request.interest
        if view.kind in ("mine", "new", "highlights", "cited") or is_narrowed:
            to_do = unread = 0  # these views show no progress
        elif view.query == "is:unread" or view.kind == "for_you":  # which omit the papers done
            done, unread = self._searcher.counts(
                request.text, [_DONE, "is:unread"], typing=True, correct=request.corrects
            )
            to_do = done + unread
        progress, marker = (to_do - unread, to_do), results.marker
        if view.kind == "author" and not request.text.strip():
            marker = marker_for(view.query)
        found = Found(
            request,
            ids,
            marker,
            results.corrected,
            results.fault,
            progress,
            total,
            trashed,
            present,
            folded=ids[:0],
            meanings=results.meanings,
            unsearched=results.unread,
            in_pdfs=results.in_pdfs.astype(np.int64),
            hits=results.hits,
            tag_notes=results.tag_notes,
            highlights=highlights,
            works=works,
        )
        found = self._as_queue(found) if view.kind == "queue" else found
        return self._counting(found, found.in_pdfs)

    def _most_cited(self, request: Request, matching: Ids) -> list[Work]:
        from reader.references.most_cited import MOST_RANKED
        from reader.search.entries import test_for

        tag, held = request.view.within_tag, set(matching.tolist())
        ranked = self._session.most_cited.among(
            set(self.matching(of_tag(tag).query).tolist()) if tag else None
        )
        fits = test_for(parse(request.text, typing=True))
        others = set(islice((it for it in ranked if not it.paper_id and fits(it)), MOST_RANKED))
        return [work for work in ranked if work.paper_id in held or work in others]

    def _census(self) -> _Census:
        """The whole library's counts, cached until it changes so that typing does not redo them."""
        state = (self._store.state(), self._store.replacements)
        if self._last_census is None or self._last_census[0] != state:
            total, trashed = self._searcher.counts("", ["", "is:trashed"])
            is_left = self._searcher.matching("", f"-({_DONE}) ({WITH_TRASH})")
            census = _Census(total, trashed, self.matching(WITH_TRASH), is_left)
            self._last_census = (state, census)
        return self._last_census[1]

    def _as_queue(self, found: Found) -> Found:
        request, ids = found.request, found.ids
        if request.is_in_queue_order:
            queue = np.array([row[0] for row in stars.in_order(self._store.db)], np.int64)
            ids = np.append(queue[np.isin(queue, ids)], ids[~np.isin(ids, queue)])  # or trashed
        is_finished = np.isin(ids, self.matching("is:finished"))
        progress = (int(is_finished.sum()), len(ids))
        is_folded = is_finished & (not request.unfolded and not request.text.strip())
        return replace(found, ids=ids[~is_folded], folded=ids[is_folded], progress=progress)

    def link_targets(self, typed: str, most: int, tag: str = "") -> list[Paper]:
        """Papers to offer after `[[`: the tag's, then the marked ones, as notes are about those."""
        order = "relevance" if typed.strip() else "changed"
        ids = list(self._session.linked_papers(f"[[{typed}]]").values())
        for scope in (*[of_tag(tag).query] * bool(tag), "is:mine OR has:tag", ""):
            found = self._searcher.search(typed, scope=scope, typing=True, order=order)
            ids += found.ids[:most].tolist()
        return self._store.found(list(dict.fromkeys(ids))[:most])

    def _ranking(self, request: Request) -> Ids:
        view, interest = request.view, request.interest
        if view.kind == "like_paper":
            return self._session.discovery.similar(view.papers[0], _MOST_ALIKE)
        if view.kind == "like_query":
            return self._session.discovery.more_like(self.matching(view.seed_query))[:_MOST_ALIKE]
        stars = interest.stars if interest and view.kind == "for_you" else ()
        return self._session.discovery.recommend(stars)

    def reasons(self, view: View, ids: list[int]) -> dict[int, tuple[str, list[str]]]:
        """For each suggestion that has one, the title that it is like and the shared terms."""
        seeds = self.matching(view.seed_query) if view.seed_query else None
        reasons = self._session.discovery.reasons(
            ids, view.papers if view.kind == "like_paper" else seeds
        )
        liked = self._store.found([reason.paper_id for reason in reasons if reason])
        titles = {paper.id: plain_text(paper.title) for paper in liked}
        return {
            paper_id: (titles[reason.paper_id], reason.terms)
            for paper_id, reason in zip(ids, reasons, strict=True)
            if reason and reason.paper_id in titles
        }
