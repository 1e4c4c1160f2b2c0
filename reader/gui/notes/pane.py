"""The note of a paper or a tag: rendered, or in its editor while that has the focus."""

from math import ceil

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedWidget

from reader.gui.core import Workspace, delayed, localised, tr
from reader.gui.look import Theme, as_tooltip, label, reserve_scroll_bar, set_role
from reader.gui.look.painting import qt_length
from reader.gui.notes.autosave import Autosave
from reader.gui.notes.editor import NoteEditor
from reader.gui.notes.rendered import RenderedNote
from reader.gui.notes.rescue import NoteKey, UnsavedText
from reader.records.conflicts import has_conflict
from reader.records.paper import NotedTag, Paper
from reader.records.wordings import removed
from reader.session.overview import News

USUAL_PIXELS = 14
_MANY_CHARACTERS = 20
_PAUSE_MS = 5000  # after which the user no longer counts as typing
_FRAME = 14  # pixels of border and padding, above and below together


class NotePane(QStackedWidget):
    finished = Signal()  # the focus should go back to the list
    words_removed = Signal()
    outgrown = Signal()  # the height that it wants may have changed

    def __init__(self, theme: Theme, workspace: Workspace, autosave: Autosave) -> None:
        super().__init__()
        self._autosave = autosave
        self._subject: Paper | NotedTag | None = None
        self._stored = ""  # the library's text that the editor's is based on
        self._newer: str | None = None  # text saved elsewhere, held back while the user types
        self._sitting = object()  # one spell of typing, which is one step to undo
        self._pixels: float = USUAL_PIXELS
        self._typing = delayed(self, self._take_newer, _PAUSE_MS)
        self._leaving = delayed(self, self._render_once_left)
        self._measuring = delayed(self, self.outgrown)
        self.state = label(role="muted")  # "Saved" or the like. The parent lays it out
        self.editor = NoteEditor(theme, workspace)
        self.rendered = RenderedNote(theme, workspace)
        self.addWidget(self.editor)
        self.addWidget(self.rendered)
        self._restyle()
        theme.changed.connect(self._restyle)
        self.editor.edited.connect(self._follow_typing)
        self.editor.left.connect(self._end_sitting)
        self.editor.left.connect(lambda: self._leaving.start(0))
        for page in (self.editor, self.rendered):
            reserve_scroll_bar(page)
            # Text is laid out only once it is shown, and again at each new width.
            sized = page.document().documentLayout().documentSizeChanged
            sized.connect(lambda: self._measuring.start(0))
        self.rendered.writing_requested.connect(self.write)
        autosave.changed.connect(self._follow_autosave)
        autosave.merged.connect(self._follow_merge)
        workspace.changed.connect(self._follow_titles)

    def set_type_size(self, pixels: float) -> None:
        if pixels != self._pixels:
            self._pixels = pixels
            self._restyle()

    def _restyle(self) -> None:
        self.editor.restyle(self._pixels)
        self.rendered.restyle(self._pixels)
        self.outgrown.emit()

    @property
    def is_writing(self) -> bool:
        """Whether the editor has the focus, or gets it back after a menu or another window."""
        return self.window().focusWidget() is self.editor

    def height_of_lines(self, count: int) -> int:
        return count * round(1.4 * self.editor.font().pixelSize()) + _FRAME

    def wanted_height(self, most: int) -> int:
        if self.currentWidget() is self.rendered:
            text = self.rendered.document().size().height()
        else:
            text = self.editor.text_height(most)
        return max(min(ceil(text) + _FRAME, most), self.height_of_lines(1))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.height_of_lines(1))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def write(self, offset: int | None = None) -> None:
        """Open the editor, by default with the caret at the end."""
        self.editor.resize(self.size())  # so that it wraps as it will when shown
        self.editor.show()
        self.editor.setFocus(Qt.FocusReason.OtherFocusReason)
        self.setCurrentWidget(self.editor)
        self.outgrown.emit()
        caret = self.editor.textCursor()
        caret.setPosition(qt_length(self.editor.text()[:offset]))
        self.editor.setTextCursor(caret)

    def _render_once_left(self) -> None:
        if QGuiApplication.mouseButtons():  # nothing must slide under a pressed button
            self._leaving.start(50)
        else:
            self._show_page()

    def _show_page(self) -> None:
        text = self.editor.text()
        # Rendering would run a conflict's lines together.
        is_plain = self.is_writing or not text.strip() or has_conflict(text)
        page = self.editor if is_plain else self.rendered
        if page is not self.currentWidget():
            # The focus must not fall into the editor, where commands would become text.
            if self.rendered.hasFocus():
                self.finished.emit()
            page.resize(self.size())
            self.setCurrentWidget(page)
        if page is self.rendered:
            self.rendered.show_note(text)
        self.outgrown.emit()

    def _follow_titles(self, news: News) -> None:
        if news.papers_changed:
            self._show_page()

    @property
    def _key(self) -> NoteKey | None:
        return self._subject.id if self._subject else None

    def follow(self, subject: Paper | NotedTag | None) -> None:
        """Show a paper's or a tag's note. For the same subject, take in its newer text."""
        if (subject.id if subject else None) != self._key:
            self.editor.finish_composing()  # while it still belongs to the last subject
            self._newer = None
            self._end_sitting()
            self._subject = subject
            self._stored = self._autosave.text_of(subject) if subject else ""
            self.editor.subject_id = self._key
            document = self.editor.document()
            if (
                self._stored
                or not document.isEmpty()
                or document.isUndoAvailable()
                or document.isRedoAvailable()
            ):
                self.editor.load(self._stored)
                self._show_page()
        elif subject and self._key not in self._autosave.unsaved:
            self._subject = subject
            self._newer = None if subject.note == self._stored else subject.note
            if not self._typing.isActive():
                self._take_newer()
        self._show_state()

    def _take_newer(self) -> None:
        """Show the text that changed elsewhere. If the user types first, saving merges the two."""
        if self.editor.is_composing:
            self._typing.start()
        elif self._newer is not None:
            self._take(self._newer, joined=False)

    def _take(self, text: str, *, joined: bool) -> None:
        self._stored, self._newer = text, None
        self.editor.take_change(text, joined=joined)
        self._show_page()
        self._show_state()

    def _end_sitting(self) -> None:
        self._autosave.save()
        self._sitting = object()
        self._typing.stop()
        self._take_newer()

    def _follow_typing(self, before: str, text: str) -> None:
        if self._subject is None:
            return
        if (lost := len(removed(before, text))) > _MANY_CHARACTERS:
            self.words_removed.emit()
        if lost > 1:
            self._autosave.save()  # so that even the last words before a slip become a version
        based_on, self._stored, self._newer = self._stored, text, None
        self._typing.start()
        self._autosave.edit(UnsavedText(self._subject, text, based_on, self._sitting))
        self.outgrown.emit()

    def _follow_autosave(self) -> None:
        typed = self._autosave.unsaved.get(self._key or 0)
        if typed and typed.text != self._stored and not self.is_writing:  # typed into a cell
            self._take(typed.text, joined=False)
        self._show_state()

    def _follow_merge(self, key: NoteKey, text: str) -> None:
        if key == self._key:
            self._take(text, joined=True)

    def _show_state(self) -> None:
        failure = self._autosave.failure if self._autosave.unsaved else None
        if failure:
            self.state.setText(tr("Not saved"))
        elif self._key in self._autosave.unsaved:
            self.state.setText(tr("Saving…"))
        elif self._newer is not None:
            self.state.setText(tr("Changed elsewhere"))
        else:
            self.state.setText(tr("Saved") if self._stored and not self._autosave.is_adrift else "")
        self.state.setToolTip(as_tooltip(localised(failure.message)) if failure else "")
        set_role(self.state, "danger" if failure else "muted")
