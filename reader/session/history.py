"""Listing, undoing and redoing a library's operations."""

from collections.abc import Callable, Iterable

from reader import sync
from reader.records.paper import Operation, UndoReport
from reader.session.base import Base
from reader.store import Store, history, pdfs
from reader.tasks import imports


class History(Base):
    def history(self, limit: int | None = None, *, with_undos: bool = True) -> list[Operation]:
        return history.listed(self.store, limit, with_undos=with_undos)

    def papers_changed_by(self, operations: Iterable[int]) -> list[int]:
        return [paper for each in operations for paper in history.papers_of(self.store, each)]

    def undo(self, operation: int | None = None) -> UndoReport | None:
        return self._revert(operation, history.undo)

    def redo(self, operation: int | None = None) -> UndoReport | None:
        return self._revert(operation, history.redo)

    def undo_would_leave_sync(self, operation: int | None = None) -> bool:
        return sync.is_join(self.store, operation)

    def undo_would_travel(self, operation: int) -> bool:
        """Whether the operation came from another computer, where its undo would go too."""
        return sync.is_from_sync(self.store, operation)

    def _revert(
        self, operation: int | None, step: Callable[[Store, int | None], UndoReport | None]
    ) -> UndoReport | None:
        """The report names any PDF that is attached again, but whose file was deleted since."""
        before = set(self.store.read(pdfs.holders))
        self._before_writing()
        if report := sync.revert(self.store, operation, step):
            report.notices.extend(
                imports.missing_pdfs(
                    self.store, lambda each: (each.paper_id, each.pdf.sha256) not in before
                )
            )
        return report
