"""A library's tags, venues and counts, and noticing when any process changes it."""

from dataclasses import dataclass, field

from reader.records.conflicts import has_conflict
from reader.records.paper import Follow, Term
from reader.session.lookups import Lookups
from reader.session.tag_tree import Branch, tree_of, walk
from reader.store import Store, follows, history, pdfs, terms, views
from reader.store.kinds import FLAGS
from reader.store.tags import Tag

_MARKS = (
    "is:mine",
    "is:starred",
    "has:note",
    "has:highlight",
    "is:read",
    "is:dismissed",
    "is:trashed",
)
_MOST_VENUES = 200
_MOST_INSPECTED = 20  # changed papers. With more, counting all conflicts is quicker


@dataclass(frozen=True)
class Overview:
    """What a library holds besides its papers."""

    tags: list[Tag] = field(default_factory=list)  # with the parents that they imply
    tag_tree: list[Branch] = field(default_factory=list)
    venues: list[tuple[str, int | None]] = field(default_factory=list)
    searches: dict[str, str] = field(default_factory=dict)
    watch_words: list[str] = field(default_factory=list)
    has_summaries: bool = False
    tag_notes: dict[str, str] = field(default_factory=dict)
    terms: tuple[Term, ...] = ()
    trashed: int = 0
    follows: list[Follow] = field(default_factory=list)
    has_new: bool = False
    pdfs: int = 0
    conflicts: int = 0
    marks_in_use: frozenset[str] = frozenset()  # of `_MARKS`
    undo: str = ""
    redo: str = ""


@dataclass(frozen=True)
class News:
    """What has changed since the last look, whichever process changed it."""

    overview: Overview
    ids: frozenset[int] | None  # None after a backup was restored
    papers_changed: bool  # rather than only their marks


class Watcher:
    """Tells what has changed in a library since it was last asked, or since it was made."""

    def __init__(self, session: Lookups) -> None:
        self._seen = (session.store.state(), 0)
        self._is_first = True
        self._overview = Overview()
        self._stored_tags: list[Tag] = []

    def _tags(self, store: Store) -> tuple[list[Tag], list[Branch]]:
        before, self._stored_tags = self._stored_tags, views.tags(store)
        if before == self._stored_tags:
            return self._overview.tags, self._overview.tag_tree
        tree = tree_of(self._stored_tags)
        every = {*self._stored_tags, *(branch.tag for branch in walk(tree))}
        return sorted(every, key=lambda tag: tag.name.casefold()), tree

    def _count_conflicts(self, store: Store, changed: frozenset[int] | None) -> int:
        """Counting may read every note, so a count of 0 stands if no changed paper has one."""
        had_none = not (self._is_first or self._overview.conflicts)
        if had_none and changed is not None and len(changed) <= _MOST_INSPECTED:
            papers = store.found(list(changed))
            if not any(has_conflict(paper.own_words) for paper in papers):
                return 0
        return views.count_conflicts(store)

    def news(self, session: Lookups) -> News | None:
        store, (seen, replacements) = session.store, self._seen
        store.check_in_place()
        with store.reading():
            now = store.state()
            if (now, store.replacements) == self._seen and not self._is_first:
                return None
            ids, papers_changed = None, True
            if (seen.epoch, replacements) == (now.epoch, store.replacements):
                ids = frozenset(store.changed_since(seen.revision))
                papers_changed = self._is_first or now.papers_revision != seen.papers_revision
            self._overview = Overview(
                *self._tags(store),
                views.venues(store, _MOST_VENUES) if papers_changed else self._overview.venues,
                views.saved_searches(store),
                views.watch_words(store),
                views.has_summaries(store),
                views.tag_notes(store),
                terms.listed(store),
                views.count_trashed(store),
                session.follows(),
                follows.has_new(store),
                pdfs.count(store.db),
                self._count_conflicts(store, ids),
                frozenset(m for m in _MARKS if store.db.execute(f"{FLAGS[m]} LIMIT 1").fetchone()),
                *history.labels(store),
            )
        self._seen, self._is_first = (now, store.replacements), False
        return News(self._overview, ids, papers_changed)
