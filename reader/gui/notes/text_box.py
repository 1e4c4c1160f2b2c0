"""The base of the note and cell editors, which handles input methods and links to papers."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from reader.gui.core import Workspace
from reader.gui.look import Theme, local_files
from reader.gui.look.fields import Composition, TextArea

if TYPE_CHECKING:
    from reader.gui.notes.link_completion import LinkCompletion


class NoteTextBox(TextArea):
    offers_links = True

    def __init__(self, theme: Theme, workspace: Workspace, parent: QWidget | None = None) -> None:
        self._composition = Composition()
        self.links: LinkCompletion | None = None
        super().__init__(parent)
        self._theme = theme
        self._workspace = workspace
        self.subject_id: object = None  # whose note this is, which decides what links are offered
        self.setTabChangesFocus(True)

    def text(self) -> str:
        # toPlainText() would turn no-break spaces into spaces.
        return self.document().toRawText().replace("\u2029", "\n")

    @property
    def is_composing(self) -> bool:
        return bool(self._composition.text)

    @property
    def is_choosing_link(self) -> bool:
        return self.links is not None and self.links.settle()

    def finish_composing(self) -> None:
        self._composition.commit(self)

    def event(self, event: QEvent) -> bool:
        if self._composition.follow(event):
            return True
        if not isinstance(event, QKeyEvent | QInputMethodEvent):
            return super().event(event)
        if isinstance(event, QKeyEvent) and self._is_for_links(event):
            event.accept()
            return True
        revision = self.document().revision()
        is_handled = super().event(event)
        if self.offers_links and self.document().revision() != revision:
            self._offer_links()
        return is_handled

    def _is_for_links(self, key: QKeyEvent) -> bool:
        if self.links and key.type() == QEvent.Type.ShortcutOverride:
            return self.links.is_open and key.key() == Qt.Key.Key_Escape
        return bool(self.links and key.type() == QEvent.Type.KeyPress and self.links.take_key(key))

    def _offer_links(self) -> None:
        if self.links is None:
            from reader.gui.notes.link_completion import LinkCompletion

            self.links = LinkCompletion(self._theme, self._workspace, self)
            self.cursorPositionChanged.connect(self.links.follow_caret)
        self.links.offer(self.subject_id)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is for the window to import."""
        return source.hasText() and not local_files(source)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish_composing()
        if self.links:
            self.links.close()
        super().focusOutEvent(event)
