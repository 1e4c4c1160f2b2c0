"""What the window's keys and menus do while a draft is open."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from reader.gui.actions import Act, menus
from reader.gui.actions.declaration import IN_DRAFT
from reader.gui.actions.menu_bar import Meanings
from reader.gui.commands.draft_sources import DraftSources
from reader.gui.commands.notes import show_versions, tell_of_versions
from reader.gui.commands.pdf_open import ReaderCommands
from reader.gui.core import tr
from reader.gui.draft.editor import DraftEditor
from reader.gui.draft.room import DraftRoom
from reader.gui.draft.source_list import SourceList
from reader.gui.notes.editor import NoteEditor
from reader.gui.parts import Parts
from reader.session import views
from reader.session.marks import HIGHLIGHTING

_KEPT_MENUS = (menus.FILE, menus.FOLLOWS, menus.LIBRARY, menus.HELP, menus.THEME, menus.LANGUAGE)
_ZOOM = (Act.ZOOM_IN, Act.ZOOM_OUT, Act.ZOOM_RESET)
_OTHERS = (Act.PALETTE, Act.UNDO, Act.REDO, Act.HISTORY, Act.DARK_PAGES, Act.STOP_WAITING)
_STEPS_IN_A_PDF = (*HIGHLIGHTING, "Star", "Unstar", "Add a paper")  # as the history labels them
_PATIENCE_SECONDS = 1


class DraftKeys(QObject):
    """No key reaches the hidden list, where a stray letter would star or dismiss a paper."""

    def __init__(self, parts: Parts, readers: ReaderCommands) -> None:
        super().__init__(parts.window)
        self._parts, self._actions = parts, parts.actions
        self._workspace, self._status = parts.workspace, parts.status
        parts.draft = self._room = room = DraftRoom(parts)
        self._editor, self._side = room.editor, room.side
        self.sources = DraftSources(parts, readers, room)
        self._was_reading = False  # when the draft was opened
        self._kept = {*_ZOOM, *_OTHERS, Act.DRAFT} | {
            name
            for name, action in parts.actions.declared.items()
            if action.when is IN_DRAFT
            or isinstance(action.value, views.View)
            or (action.menu in _KEPT_MENUS and not action.when)
        }
        room.changed.connect(parts.drafting_changed)
        for changed in (room.changed, room.side.turned):
            changed.connect(self._give_meanings)
        room.bar.back.clicked.connect(self._leave)
        room.binding.words_removed.connect(partial(tell_of_versions, parts))
        parts.workspace.changed.connect(self._follow_history)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def open(self, tag: str) -> None:
        """Open a draft, beside the PDF that is being read if there is one."""
        parts, room = self._parts, self._room
        reader = self._side.reader if room.tag else parts.detail.reader
        paper, pdf = (reader.paper, reader.pdf) if reader else (None, None)
        parts.finish_composing()
        field, caret = parts.window.focusWidget(), None
        if isinstance(field, NoteEditor) and field.subject_id == tag:  # it is being written already
            caret = field.textCursor().position()
        if not room.tag:
            self._was_reading = paper is not None
        if reader:
            reader.file.close()
        self._workspace.writer.wait(0.25)  # for the latest text, and the place in the PDF
        room.enter(tag, caret)
        if paper and pdf:
            self._side.show_pdf(paper, pdf.sha256)
            self._editor.setFocus()

    def _leave(self) -> None:
        self._parts.focus_list()
        if self._was_reading:
            self._workspace.writer.wait(0.25)
            self._parts.reading_resumed.emit()

    def _give_meanings(self) -> None:
        room, editor, side = self._room, self._editor, self._side
        if not room.tag:
            self._actions.confine(None, {})
            return
        meanings: Meanings = {
            Act.TO_LIST: (tr("Back, or leave the draft"), self._escape),
            Act.NOTE: (tr("Write in the draft"), editor.setFocus),
            Act.EXPORT: (tr("Export the draft…"), self._actions[Act.EXPORT_DRAFT].trigger),
            Act.VERSIONS: ("", self._show_versions),
            Act.SETTLE: ("", self._settle),
            Act.SEARCH: (tr("Find in the draft, or filter its papers"), self._find),
            Act.CLEAR_SEARCH: ("", side.papers.field.clear),
            Act.FIND_NEXT: ("", partial(room.find_bar.step, 1)),
            Act.FIND_PREVIOUS: ("", partial(room.find_bar.step, -1)),
            Act.NEXT: ("", partial(self._step, 1)),
            Act.PREVIOUS: ("", partial(self._step, -1)),
            Act.NEXT_SENTENCE: ("", partial(side.page.select_sentence, 1)),
            Act.PREVIOUS_SENTENCE: ("", partial(side.page.select_sentence, -1)),
            Act.QUOTE: (tr("Quote in the draft"), self.sources.quote),
            Act.OPEN_PDF: ("", self.sources.read),
            Act.BACK: ("", side.back),
        }
        kept = self._kept | {Act.REFERENCES} if side.is_reading else self._kept
        self._actions.confine(kept, {**meanings, **self._undoing()})
        if side.reader and side.is_reading and side.has_keys:
            side.reader.activate()

    def _undoing(self) -> Meanings:
        """Undo is the editor's: the library's would take back a whole sitting, or an older step.

        Only in the PDF, and for a step that can be taken there, is it the library's.
        """
        overview, is_in_pdf = (
            self._workspace.overview,
            self._side.is_reading and self._side.has_keys,
        )
        return {
            name: (caption, act)
            for name, caption, act, step in (
                (Act.UNDO, tr("Undo in the draft"), self._editor.undo, overview.undo),
                (Act.REDO, tr("Redo in the draft"), self._editor.redo, overview.redo),
            )
            if not (is_in_pdf and step in _STEPS_IN_A_PDF)
        }

    def _follow_history(self) -> None:
        if self._room.tag and self._side.is_reading and self._side.has_keys:
            self._give_meanings()

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        if self._room.tag and now and self._room.isAncestorOf(now):
            self._give_meanings()
            hint = tr(
                "Enter puts it in  ·  Space shows it  ·  {pdf} the PDF  ·  {find} filters",
                pdf=self._actions.key(Act.OPEN_PDF),
                find=self._actions.key(Act.SEARCH),
            )
            if isinstance(now, SourceList):
                self._status.tell(hint)
            elif self._status.hint.text() == hint:
                self._status.tell("")

    def _escape(self) -> None:
        """Each press goes one step back, and the last leaves the draft."""
        room, side, field = self._room, self._side, self._side.papers.field
        if room.find_bar.isVisible() and not side.has_keys:
            room.find_bar.leave()
        elif side.is_reading:
            side.shown.setFocus()
        elif side.shown is side.page:
            side.back()
        elif field.hasFocus() and field.text():
            field.clear()
        elif not self._editor.has_keys:
            self._editor.setFocus()
        else:
            self._leave()

    def switch(self) -> None:
        (self._editor if self._side.has_keys else self._side.shown).setFocus()

    def _find(self) -> None:
        if self._side.has_keys:
            self._side.back()
            self._side.papers.field.setFocus()
            self._side.papers.field.selectAll()
        else:
            self._room.find_bar.enter()

    def _step(self, step: int) -> None:
        side = self._side
        (side.page if side.shown is side.page else side.active_list).step(step)

    def toggle_not_cited(self) -> None:
        self._side.back()
        self._side.papers.not_cited.click()

    def go_to_missed(self) -> None:
        missed = self._side.missed
        if missed.list.hasFocus():
            self._editor.setFocus()
            return
        self._side.back()
        missed.set_unfolded(True)
        self._workspace.slow_finder.wait(_PATIENCE_SECONDS)  # as the next key may cite the first
        if missed.list.sources:
            missed.list.setFocus()
        elif not self._workspace.slow_finder.pending:
            self._status.tell(tr("No paper is close to this paragraph yet."))

    def _show_versions(self) -> None:
        def open_editor() -> DraftEditor:
            self._editor.setFocus()
            return self._editor

        show_versions(self._parts, self._room.tag, self._editor.text(), open_editor)

    def _settle(self) -> None:
        if (conflict := self._room.bar.conflict).isVisible():
            conflict.offer()
        else:
            self._status.tell(tr("This note has no conflict."))
