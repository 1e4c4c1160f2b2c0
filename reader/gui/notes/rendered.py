"""A note's rendered Markdown, shown while the note is not being edited."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QFocusEvent, QResizeEvent

from reader.gui.core import Workspace, delayed, tr
from reader.gui.look import Theme
from reader.gui.notes.links import with_titles
from reader.gui.notes.pasted_pictures import has_pictures, pictures_in
from reader.gui.richtext import Mark, RichText
from reader.search.marker import Marker, marker_for

_MOST_RENDERED = 20_000  # characters, so that passing a huge note does not hold the list up
_CONTEXT = 1_000  # characters rendered before a match that is past those
_TAB_REASONS = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class RenderedNote(RichText):
    writing_requested = Signal(int)  # at this offset into the note's source
    pictures_dropped = Signal(object)  # Sequence[Pasted], once writing was requested at the place

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        super().__init__(fit_height=False)
        self._theme = theme
        self._workspace = workspace
        self._note = ""
        self._start = 0  # of the part that is rendered
        self._marker = marker_for("")
        self._match: tuple[str, int] | None = None  # the text, and where in it the best match is
        self._soon = delayed(self, self._show_match)  # once the text has its width and height
        self.setObjectName("renderedNote")
        self.setAccessibleName(tr("Note"))
        self.setAcceptDrops(True)
        self.document().setDocumentMargin(1)
        self.clicked.connect(lambda at: self.writing_requested.emit(self._in_source(at)))

    def restyle(self, pixels: float) -> None:
        theme = self._theme
        self.set_appearance(theme.font(pixels), theme.colour("text"), theme.colour("accent"), 1.4)
        self._mark()

    def show_note(self, note: str) -> None:
        self._note, self._start = note, 0
        if len(note) > _MOST_RENDERED:
            if (place := self._marker.best_place(note, "note")) > _MOST_RENDERED - _CONTEXT:
                self._start = note.find("\n", place - _CONTEXT, place) + 1 or place - _CONTEXT
            part = note[self._start : self._start + _MOST_RENDERED]
            if self._start + len(part) < len(note):
                part = part.rsplit("\n", 1)[0] or part
                part = f"{part}\n\n*{tr('The note goes on. Click to open all of it.')}*"
            note = f"…\n\n{part}" if self._start else part
        self.set_source(with_titles(self._workspace, note), note=True)
        self._mark()

    def show_matches(self, marker: Marker) -> None:
        """Mark a search's words, in this note and in the next ones, and scroll to the best."""
        self._marker = marker
        if self.isVisibleTo(self.window()):
            self._mark()
            if len(self._note) > _MOST_RENDERED:  # another part of it may match
                self.show_note(self._note)

    def _mark(self) -> None:
        spans, before = self._marker.spans(self.plain, "note"), self._match
        self._match = (self.plain, self._marker.best_place(self.plain, "note")) if spans else None
        if spans or before:
            self.set_marks([Mark(*span, self._theme.colour("match")) for span in spans])
        if self._match != before:
            self._soon.start(0)

    def _show_match(self) -> None:
        if self._match and (lines := self.lines_of(self._match[1], self._match[1] + 1)):
            line, bar, room = lines[0], self.verticalScrollBar(), self.viewport().height()
            if bar.value() + line.bottom() <= room:  # the note may have grown since it scrolled
                bar.setValue(0)
            elif line.top() < 0 or line.bottom() > room:
                bar.setValue(bar.value() + round(line.center().y() - room / 2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._soon.start(0)

    def _in_source(self, offset: int) -> int:
        """Map an offset in the rendered text to the Markdown, by the words just before it."""
        before, source = self.plain[:offset], self._note[self._start :]
        if offset < len(self.plain):
            for length in (24, 8, 3, 1):
                words = before[-length:]
                pieces = source.split(words, before.count(words)) if words else [source]
                if not words or len(pieces) > before.count(words):
                    return len(self._note) - len(pieces[-1])
        return len(self._note)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_pictures(event.mimeData()))  # anything else is for the window

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which deletes the file
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        """A picture goes below the line that it is dropped on, or else at the end."""
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        offset = self.offset_at(event.position().toPoint())
        end = -1 if offset is None else self._note.find("\n", self._in_source(offset))
        self.writing_requested.emit(len(self._note) if end < 0 else end)
        self.pictures_dropped.emit(pictures_in(event.mimeData()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _TAB_REASONS:
            self.writing_requested.emit(len(self._note))
