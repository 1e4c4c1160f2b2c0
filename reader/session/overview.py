"""The writing thread's side of an open library."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from reader.records.conflicts import has_conflict
from reader.records.paper import Follow, Paper, Term, UndoReport
from reader.session import Session
from reader.session.pending_marks import Choice, Deed
from reader.store import Change, State, Store, follows, history, pdfs, terms, views
from reader.store.kinds import FLAGS
from reader.store.tags import Tag
from reader.system.errors import StorageError

_MARKS = ("has:note", "has:highlight", "is:read", "is:dismissed", "is:trashed")
_MOST_VENUES = 200
_PAPERS_PER_READ = 500
_MOST_INSPECTED = 20  # changed papers. With more, counting all conflicts is quicker


@dataclass(frozen=True)
class Overview:
    """What the window shows of a library besides its papers."""

    tags: list[Tag] = field(default_factory=list)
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
    """What changed since the window last heard, whichever process changed it."""

    overview: Overview
    ids: frozenset[int] | None  # None after a backup was restored
    papers_changed: bool  # rather than only their marks


class Writer:
    def __init__(self, folder: Path, seen: State, waiting: list[Deed]) -> None:
        self.session = Session(Store(folder), does_chores=False)
        self._waiting = waiting  # marks that the disk refused, oldest first
        self._seen = (seen, 0)
        self._is_first = True
        self._overview = Overview()

    def close(self) -> None:
        self.session.close()

    def mark(self, wish: Deed | Choice) -> Change:
        """If the disk refuses, the deed waits. It never overtakes one that waits already."""
        deed = wish.choose(self._as_marked(wish.ids)) if isinstance(wish, Choice) else wish
        if deed is None:
            return Change([], "", False)
        if self._waiting:
            self._waiting.append(deed)
            return self.catch_up()
        try:
            return deed.do(self.session)
        except StorageError:
            self._waiting.append(deed)
            raise

    def _as_marked(self, ids: list[int]) -> Iterator[Paper]:
        """With the marks that wait. A choice is mostly settled by the first few papers."""
        for start in range(0, len(ids), _PAPERS_PER_READ):
            papers = self.session.store.found(ids[start : start + _PAPERS_PER_READ])
            for deed in self._waiting:
                deed.show_on(papers)
            yield from papers

    def catch_up(self) -> Change:
        """Save the marks that wait, and return the last one's change."""
        change = Change([], "", False)
        while self._waiting:
            deed = self._waiting[0]
            try:
                present = self.session.store.present(deed.ids)
                change = deed._replace(ids=present).do(self.session)
            except StorageError:
                raise
            except Exception:
                del self._waiting[0]  # waiting would not mend it
                raise
            del self._waiting[0]
        return change

    @property
    def has_waiting(self) -> bool:
        return bool(self._waiting)

    def undo(self) -> UndoReport | Deed | None:
        """A mark that still waits is the latest step, and is simply dropped."""
        return self._waiting.pop() if self._waiting else self.session.undo()

    def _count_conflicts(self, changed: frozenset[int] | None) -> int:
        """Skipped where it must still be 0: until a library syncs, counting reads every note."""
        store, had_none = self.session.store, not (self._is_first or self._overview.conflicts)
        if had_none and changed is not None and len(changed) <= _MOST_INSPECTED:
            papers = store.found(list(changed))
            if not any(has_conflict(paper.own_words) for paper in papers):
                return 0
        return views.count_conflicts(store)

    def _marks_in_use(self) -> frozenset[str]:
        db = self.session.store.db
        return frozenset(each for each in _MARKS if db.execute(f"{FLAGS[each]} LIMIT 1").fetchone())

    def news(self) -> News | None:
        store, (seen, replacements) = self.session.store, self._seen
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
                views.tags(store),
                views.venues(store, _MOST_VENUES) if papers_changed else self._overview.venues,
                views.saved_searches(store),
                views.watch_words(store),
                views.has_summaries(store),
                views.tag_notes(store),
                terms.listed(store),
                views.count_trashed(store),
                self.session.follows(),
                follows.has_new(store),
                pdfs.count(store.db),
                self._count_conflicts(ids),
                self._marks_in_use(),
                *history.labels(store),
            )
        self._seen, self._is_first = (now, store.replacements), False
        return News(self._overview, ids, papers_changed)
