"""Setting sync up, putting its questions to the user, and reporting its results."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import library_settings, localised, tr
from reader.gui.core.syncer import Syncer
from reader.gui.look import as_caption, as_tooltip, shortened
from reader.gui.parts import Parts
from reader.session import NO_ANSWER, Answer, Question, Session, views
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.session import Synced

_UNNOTICED_SECONDS = 2  # a sync that ends sooner is not announced


def _of_conflicts(count: int) -> str:
    return tr(
        "{count:,} {count:paper was|papers were} changed on two computers. Both wordings are kept.",
        count=count,
    )


class SyncCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.syncer = syncer = Syncer(parts.workspace)
        self._told: set[str] = set()  # problems already reported, as they recur
        self._conflicts = 0
        self._put_before: list[str] = []  # the question last shown, which each sync meets again
        parts.status.sync_clicked.connect(self._open_dialog)
        parts.autosave.changed.connect(self._follow_autosave)
        parts.workspace.changed.connect(self._follow_history)
        parts.returned_to.connect(syncer.follow_setting)
        syncer.changed.connect(self._show_status)
        syncer.synced.connect(self._report)
        syncer.failed.connect(self._report_failure)
        syncer.asked.connect(self._put_question)
        syncer.follow_setting()
        self._warn_of_a_synced_library()

    def finish(self) -> None:
        if self.syncer.folder:
            self._window.hide()
        self.syncer.finish()

    def _follow_history(self) -> None:
        """Redoing a join turns sync on again, and nothing else looks for that while it is off."""
        if not self.syncer.folder and self._workspace.overview.undo:
            self.syncer.follow_setting()

    def _follow_autosave(self) -> None:
        if self._parts.autosave.unsaved:
            self.syncer.note_typing()

    def _warn_of_a_synced_library(self) -> None:
        if warning := self._workspace.session.shared_folder_warning():
            settings = library_settings(self._workspace.folder)
            is_failure_shown = self._notices.isVisible()  # which matters more
            if not (settings.get("may_be_synced", False) or is_failure_shown):
                hush = (tr("Do not warn again"), lambda: settings.set(may_be_synced=True))
                offer = (tr("Sync…"), self._open_dialog)
                self._notices.tell(localised(warning), offer, hush, bad=True)

    # Asking

    @Action(Act.SYNC, "Sync…", menus.FILE)
    def _open_dialog(self) -> None:
        from reader.gui.dialogs.sync import SyncDialog

        if question := self.syncer.question:
            self._ask(question)
            return
        acts = (self._choose_folder, self._sync_now, self._turn_off, self._ask)
        SyncDialog(self._window, self.syncer, self._status_text, *acts).open()

    def _put_question(self, question: Question, is_asked: bool) -> None:
        """Open a dialog if the user has just asked for this sync, and else show a notice."""
        if is_asked:
            self._ask(question)
        elif question.lines[:1] != self._put_before:
            offer = (tr("Decide…"), lambda: self._ask(question))
            self._notices.tell(localised(question.lines[0]), offer)
        self._put_before = question.lines[:1]

    def _ask(self, question: Question) -> None:
        from reader.gui.dialogs.sync_question import SyncQuestionDialog

        syncer = self.syncer
        self._withdraw_notice()
        dialog = SyncQuestionDialog(
            self._window, question, lambda answer: self._start(question.folder, answer)
        )
        if syncer.question and question.folder == syncer.folder:
            dialog.add_alternative(tr("Turn off"), self._turn_off)
        if question.topic == "absent":
            dialog.add_alternative(tr("Change the folder…"), self._choose_folder)
        dialog.open()

    def _withdraw_notice(self) -> None:
        for text in self._put_before:
            self._notices.withdraw(localised(text))

    def _offer_to_join(self, question: Question, is_asked: bool) -> None:
        settings = library_settings(self._workspace.folder)
        declined: list[str] = settings.get("kept_apart", [])
        if question.groups.keys() - declined and (
            is_asked or question.lines[:1] != self._put_before
        ):
            self._put_before = question.lines[:1]
            self._notices.tell(
                localised(question.lines[0]),
                (tr("Join…"), lambda: self._ask(question)),
                (tr("Keep apart"), lambda: settings.set(kept_apart=[*declined, *question.groups])),
            )

    def _choose_folder(self) -> None:
        caption = tr("Choose a folder that your computers share")
        start = str(self.syncer.folder or Path.home())
        if name := QFileDialog.getExistingDirectory(self._window, caption, start):
            self._start(Path(name))

    @Action(Act.SYNC_NOW, "Sync now", menus.FILE)
    def _sync_now(self) -> None:
        if not self.syncer.folder:
            self._open_dialog()
        elif self.syncer.seconds_at_work is None:
            self._start(None)

    def _start(self, chosen: Path | None, answer: Answer = NO_ANSWER) -> None:
        """Sync once what was just typed or marked is saved."""
        self._workspace.write(
            Session.save_pending_marks, lambda _: self.syncer.start(chosen, answer, is_asked=True)
        )

    def _turn_off(self) -> None:
        self._withdraw_notice()
        try:
            self.syncer.turn_off()
        except ReaderError as error:
            self._workspace.failed.emit(error)
        else:
            self._status.tell(tr("Sync is off. Nothing was removed, here or in the folder."))

    # Telling

    def _status_text(self) -> str:
        syncer = self.syncer
        seconds, at = syncer.seconds_at_work, syncer.synced_at
        if syncer.question and (seconds or 0) <= _UNNOTICED_SECONDS:
            is_absent = syncer.question.topic == "absent"
            return tr("Sync folder out of reach") if is_absent else tr("Sync waits for you")
        if seconds is not None and (seconds > _UNNOTICED_SECONDS or not (at or syncer.failure)):
            return tr("Syncing…")
        if not syncer.folder:
            return ""
        if syncer.failure:
            return tr("Not synced") if syncer.is_in_reach else tr("Sync folder out of reach")
        if not (at and syncer.last):
            return tr("Syncing…")
        time = f"{at:%H:%M}" if at.date() == date.today() else f"{at:%Y-%m-%d %H:%M}"
        if names := syncer.last.report.computers:
            return tr("Synced {time} with {names}", time=time, names=", ".join(names))
        if syncer.last.report.problems or syncer.last.waiting or syncer.last.offer:
            return tr("Sent {time}, nothing received", time=time)
        return tr("Synced {time}, no other computer yet", time=time)

    def _show_status(self) -> None:
        button, failure, text = self._status.sync, self.syncer.failure, self._status_text()
        button.setText(as_caption(shortened(text, 44)))
        button.setToolTip(as_tooltip(localised(failure.message) if failure else ""))
        button.setVisible(bool(text))

    def _report(self, synced: "Synced", is_asked: bool) -> None:
        report = synced.report
        if not (synced.offer and synced.offer.lines[:1] == self._put_before):
            self._withdraw_notice()
        problems = ([synced.failure.message] if synced.failure else []) + report.problems
        untold = [text for text in problems if is_asked or text not in self._told]
        for gone in self._told.difference(problems):
            self._notices.withdraw(localised(gone))
        if not report.conflicts:
            self._notices.withdraw(_of_conflicts(self._conflicts))
        self._told = set(problems)
        lines = [*untold, *(text for text in report.notices if text not in synced.waiting)]
        lines, offers, must_be_read = list(map(localised, lines)), [], bool(lines)
        if (count := report.conflicts) > self._conflicts:
            lines.insert(0, _of_conflicts(count))
            offers.append((tr("Show"), lambda: self._parts.show(views.CONFLICTS)))
        self._conflicts = count
        if lines:
            offers.append((tr("History…"), self._actions[Act.HISTORY].trigger))
            self._notices.tell_lines(lines, *offers, bad=bool(untold))
            if not must_be_read:  # the conflicts stay listed in the sidebar
                self._notices.linger()
        elif count := report.added + report.updated + report.removed:
            self._status.tell(tr("Sync changed {count:,} {count:paper|papers}.", count=count))
        elif is_asked and not (report.computers or synced.offer or synced.waiting):
            text = tr(
                "No other computer syncs through {folder} yet. Choose the same folder on the other"
                " one.",
                folder=str(self.syncer.folder),
            )
            self._notices.tell(text)
        elif is_asked:
            self._status.tell(tr("Everything is sent, and nothing new has come."))
        if not synced.offer:
            self._put_before = []
        elif not lines:
            self._offer_to_join(synced.offer, is_asked)

    def _report_failure(self, error: ReaderError, is_asked: bool) -> None:
        if is_asked or error.message not in self._told:
            self._workspace.failed.emit(error)
        self._told = {error.message}
