"""The text box in which a highlight's comment is written. It saves as one types."""

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent

from reader.gui.core import tr
from reader.gui.host import Host
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.notes.live_box import LiveBox
from reader.gui.notes.rescue import NoteKey, UnsavedText
from reader.records.passage import Passage
from reader.system import limits

_Policy = Qt.ScrollBarPolicy
_LEAST_LINES, _MOST_LINES = 3, 10


class CommentEditor(LiveBox):
    finished = Signal()  # by a key
    offers_links = False  # a comment is plain text

    def __init__(self, host: Host) -> None:
        super().__init__(host.theme, host.workspace)
        self._autosave, self._status = host.autosave, host.status
        self._passage: Passage | None = None
        self._sitting = object()
        self._is_edited = False
        self.setObjectName("commentEditor")
        self.setAccessibleName(tr("Comment"))
        self.setPlaceholderText(tr("Write a comment"))
        self.setAcceptDrops(False)
        self.setHorizontalScrollBarPolicy(_Policy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.edited.connect(self._follow_typing)
        self._autosave.merged.connect(self._follow_merge)
        self._restyle()
        host.theme.changed.connect(self._restyle)

    def _restyle(self) -> None:
        pixels = self._theme.font(14).pixelSize()
        self.setStyleSheet(f"CommentEditor {{ font-size: {pixels}px }}")

    def begin(self, passage: Passage) -> None:
        self._passage, self.subject_id = passage, passage.paper.id
        self._sitting, self._is_edited = object(), False
        self.load(self._autosave.text_of(passage))

    def follow(self, passage: Passage) -> None:
        """Show a comment that changed elsewhere. If the user is typing, saving merges the two."""
        self._passage = passage
        is_typing = self.is_composing or passage.id in self._autosave.unsaved
        if passage.is_stored and passage.note != self.text() and not is_typing:
            self.take_change(passage.note, joined=False)

    def end(self) -> None:
        self.finish_composing()
        if self._is_edited and (text := self.text()) != text.strip():
            self._follow_typing(text, text.strip())
        self._autosave.save()
        self._passage = self.subject_id = None

    def _follow_typing(self, before: str, text: str) -> None:
        if self._passage:
            self._is_edited = True
            self._autosave.edit(UnsavedText(self._passage, text, before, self._sitting))

    def _follow_merge(self, key: NoteKey, text: str) -> None:
        if self._passage and key == self._passage.id:
            self.take_change(text, joined=True)

    def fit(self, *, is_writing: bool) -> None:
        """Grow with the text, up to a few lines."""
        line = self.fontMetrics().lineSpacing() + 1
        text = self.text_height(most := _MOST_LINES * line)
        height = min(max(text, _LEAST_LINES * line * is_writing), most)
        frame = self.contentsMargins().top() + self.contentsMargins().bottom()
        self.setFixedHeight(round(height) + frame + 3)
        scrolls = text >= most
        self.setVerticalScrollBarPolicy(
            _Policy.ScrollBarAsNeeded if scrolls else _Policy.ScrollBarAlwaysOff
        )
        if not scrolls:  # it scrolled to the new line before it had grown
            self.verticalScrollBar().setValue(0)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Refuse a text that could never be saved, as its text would wait out of sight."""
        if len(self.text()) + len(source.text()) < limits.FIELD_CHARACTERS:
            super().insertFromMimeData(source)
        else:
            most = limits.FIELD_CHARACTERS
            self._status.tell(tr("A comment can have {limit:,} characters at most.", limit=most))

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and _finishes(event)) or self.is_composing:
            return super().event(event)
        event.accept()  # which also keeps it from being a shortcut
        if event.type() == QEvent.Type.KeyPress:
            self.finished.emit()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:  # with Shift, Qt would insert U+2028
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)


def _finishes(key: QKeyEvent) -> bool:
    has_control = bool(key.modifiers() & Qt.KeyboardModifier.ControlModifier)
    return key.key() == Qt.Key.Key_Escape or (key.key() in ENTER_KEYS and has_control)
