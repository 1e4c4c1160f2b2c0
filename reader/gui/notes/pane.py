"""The note of a paper or a tag: rendered, or in its editor while that has the focus."""

from math import ceil

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedWidget

from reader.gui.core import Workspace, delayed
from reader.gui.look import Theme, reserve_scroll_bar
from reader.gui.look.painting import qt_length
from reader.gui.notes.autosave import Autosave
from reader.gui.notes.binding import NoteBinding
from reader.gui.notes.editor import NoteEditor
from reader.gui.notes.rendered import RenderedNote
from reader.records.conflicts import has_conflict
from reader.records.paper import NotedTag, Paper
from reader.session.overview import News

USUAL_PIXELS = 14
_FRAME = 14  # pixels of border and padding, above and below together


class NotePane(QStackedWidget):
    finished = Signal()  # the focus should go back to the list
    outgrown = Signal()  # the height that it wants may have changed

    def __init__(self, theme: Theme, workspace: Workspace, autosave: Autosave) -> None:
        super().__init__()
        self._pixels: float = USUAL_PIXELS
        self._leaving = delayed(self, self._render_once_left)
        self._measuring = delayed(self, self.outgrown)
        self.editor = NoteEditor(theme, workspace)
        self.binding = NoteBinding(self.editor, workspace, autosave)
        self.state = self.binding.state
        self.rendered = RenderedNote(theme, workspace)
        self.addWidget(self.editor)
        self.addWidget(self.rendered)
        self._restyle()
        theme.changed.connect(self._restyle)
        self.binding.replaced.connect(self._show_page)
        self.editor.edited.connect(self.outgrown)
        self.editor.left.connect(lambda: self._leaving.start(0))
        for page in (self.editor, self.rendered):
            reserve_scroll_bar(page)
            # Text is laid out only once it is shown, and again at each new width.
            sized = page.document().documentLayout().documentSizeChanged
            sized.connect(lambda: self._measuring.start(0))
        self.rendered.writing_requested.connect(self.write)
        self.rendered.pictures_dropped.connect(self.editor.pictures_pasted)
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
        return self.editor.has_keys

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
        self.show()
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

    def follow(self, subject: Paper | NotedTag | None) -> None:
        self.binding.follow(subject)
