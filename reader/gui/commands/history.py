"""Undo and redo, and the History dialog."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.commands.undo_groups import UndoGroups
from reader.gui.core import localised, tr
from reader.gui.dialogs.prompts import ask_to_confirm
from reader.gui.look import as_caption, shortened
from reader.gui.parts import Parts
from reader.markup import plain_text
from reader.records.paper import Operation, UndoReport
from reader.session import LEAVES, TRAVELS, Session, views
from reader.session.overview import News
from reader.session.pending_marks import PendingMark
from reader.system import ReaderError

Outcome = UndoReport | PendingMark | None


class HistoryCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.groups = UndoGroups()
        parts.workspace.changed.connect(self._follow_library)
        self._name_steps()

    def _follow_library(self, news: News) -> None:
        if news.ids is None:  # a restored backup brings its own history
            self.groups.forget()
        self._name_steps()

    def _name_steps(self) -> None:
        """Name the steps in Undo and Redo. Both stay enabled, as a step may be being written."""
        overview = self._workspace.overview
        for name, text in (
            (Act.UNDO, tr("Undo {step}", step=localised(overview.undo))),
            (Act.REDO, tr("Redo {step}", step=localised(overview.redo))),
        ):
            self._actions[name].setText(as_caption(shortened(text, 50)))

    @Action(Act.UNDO, "Undo", menus.EDIT, "Ctrl+Z", repeats=True)
    def _undo_last(self) -> None:
        """Undo the last step, but ask before undoing a join: one Ctrl+Z must not end the sync."""

        def unless_it_leaves(session: Session) -> Outcome | str:
            leaves = not session.pending_marks and session.undo_would_leave_sync()
            return LEAVES if leaves else session.undo_last()

        self._step(unless_it_leaves, tr("Nothing to undo"))

    @Action(Act.REDO, "Redo", menus.EDIT, "Ctrl+Shift+Z Ctrl+Y", mac="Ctrl+Shift+Z", repeats=True)
    def _redo(self) -> None:
        self._step(Session.redo, tr("Nothing to redo"))

    def _step(self, revert: Callable[[Session], Outcome | str], if_none: str) -> None:
        parts = self._parts
        return_to_paper = parts.keys.unless_moved_on(self._return_to)

        def take(session: Session) -> Outcome | str:
            outcome = revert(session)
            if isinstance(outcome, UndoReport):
                return self.groups.finish(session, outcome)
            return outcome

        def done(outcome: Outcome | str) -> None:
            if isinstance(outcome, str):
                parts.keys.resume()
                _ask_to_leave(self._window, partial(self._step, Session.undo_last, if_none))
                return
            if outcome is None:
                self._status.tell(if_none)
            elif isinstance(outcome, PendingMark):
                self._status.tell(tr("Undone: a mark that was not saved"))
            else:
                self._tell(outcome)
            return_to_paper(outcome.ids if outcome else [])
            parts.keys.resume()

        parts.autosave.save()
        parts.keys.pause()
        self._workspace.write(take, done)

    def _return_to(self, ids: list[int]) -> None:
        """Show the paper that changed. In the reader or behind a dialog, only name it."""
        if not ids or self._listing.paper_id in ids or self._listing.is_typing():
            return
        for paper in self._workspace.papers([min(ids)]):
            if self._detail.is_comparing and paper.id in self._listing.selected_ids():
                self._listing.point_at(paper.id)  # which keeps the table
            elif not (self._detail.is_reading or QApplication.activeModalWidget()):
                self._listing.reveal(paper.id)
            elif len(ids) == 1:
                said = (self._status.hint.text(), shortened(plain_text(paper.title), 60))
                self._status.tell("  ·  ".join(filter(None, said)))

    def _tell(self, report: UndoReport) -> None:
        text = describe(report)
        if report.notices:
            self._notices.tell(text)
        else:
            self._status.tell(text)

    def undo(
        self, operations: Sequence[int], then: Callable[[list[str]], object] | None = None
    ) -> None:
        """Undo these operations, and show the report's lines in a notice or give them to `then`."""

        def done(reports: list[UndoReport | None]) -> None:
            lines = [describe(each) for each in reports if each]
            (then or self._notices.tell_lines)(lines)

        newest_first = sorted(operations, reverse=True)
        self._parts.autosave.save()
        self._workspace.write(lambda session: list(map(session.undo, newest_first)), done)

    def show(self, operations: Sequence[int], label: str) -> None:
        """List the papers that some operations added or changed."""
        try:
            ids = self._workspace.session.papers_changed_by(operations)
        except ReaderError as error:
            self._workspace.failed.emit(error)
        else:
            self._parts.list_pane.detour_requested.emit(views.of_operations(label, ids))

    @Action(Act.HISTORY, "History…", menus.EDIT, "Ctrl+Shift+H")
    def _open_dialog(self) -> None:
        from reader.gui.dialogs.history import HistoryDialog

        def ask_first(operation: Operation) -> None:
            session, agreed = self._workspace.session, partial(revert, operation)
            if not operation.undone and session.undo_would_leave_sync(operation.id):
                _ask_to_leave(dialog, agreed)
            elif not operation.undone and session.undo_would_travel(operation.id):
                text = localised(TRAVELS)
                ask_to_confirm(dialog, tr("Undo on every computer?"), text, tr("Undo"), agreed)
            else:
                revert(operation)

        def revert(operation: Operation) -> None:
            method = Session.redo if operation.undone else Session.undo
            self._workspace.write(
                lambda session: method(session, operation.id),
                lambda report: answer(describe(report) if report else ""),
                lambda error: answer(localised(error.message)),
            )

        def answer(text: str) -> None:
            (dialog.tell if is_open else self._notices.tell)(text)

        self._parts.autosave.save()
        dialog = HistoryDialog(
            self._window,
            self._workspace,
            show=lambda operation: self.show([operation.id], operation.label),
            revert=ask_first,
        )
        is_open = [True]
        dialog.finished.connect(is_open.clear)
        dialog.open()


def _ask_to_leave(parent: QWidget, agreed: Callable[[], object]) -> None:
    title, stay = tr("Leave the other computers?"), tr("Go on syncing")
    ask_to_confirm(parent, title, localised(LEAVES), tr("Leave"), agreed, safe_answer=stay)


def describe(report: UndoReport) -> str:
    step = report.label
    done = tr("Undone: {step}", step=step) if report.undone else tr("Redone: {step}", step=step)
    return "\n".join([done, *map(localised, report.notices)])
