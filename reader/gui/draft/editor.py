"""The draft's text: one readable column, into which citations and quotes are put."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication, QTextEdit, QToolTip

from reader.gui.core import Workspace, tr
from reader.gui.look import Theme, as_tooltip, reserve_scroll_bar
from reader.gui.look.painting import qt_length
from reader.gui.notes.editor import NoteEditor
from reader.gui.notes.links import with_plain_titles
from reader.markup.paper_links import targets
from reader.markup.pdf_links import ADDRESS

_PIXELS = 16
_COLUMN_EMS = 38
_MARGIN = 22  # pixels, and at the sides the least
_LINK = re.compile(rf"\[\[[^\[\]]{{1,800}}\]\]|\(?\[[^\[\]]{{1,40}}\]\(({ADDRESS.pattern})\)\)?")
_TYPED_KEY = re.compile(
    r"(?<![^{,]) *+(?P<listed>[^\s{},@]++)(?= *+(?:[,}]|$))"
    r"|(?<=@)(?P<after_at>\w++(?:[:./+&#?-]\w++)*+)"
)
_HEADING = re.compile(r"#{1,6} ")
_REST_OF_WORD = re.compile(r"[^\W\u3400-\u9fff]*")
_NEEDS_NO_SPACE = re.compile(r"|[\s(\[~\u3000-\u9fff\uff00-\uffef]")  # before a citation
_WHOLE_PARAGRAPH = 300  # characters, from which a line is one even without blank lines around it
_MOST_LINES = 30  # of a paragraph, on either side of the caret
_MOST_MARKED = 200  # citations that name no paper


class Link(NamedTuple):
    start: int  # in the document
    end: int
    target: str  # a key or a title, or "" for a link to a page
    address: str  # of a place in a PDF, or ""


def _links_in(block: QTextBlock) -> Iterator[Link]:
    text = block.text()
    for found in _LINK.finditer(text):
        start = block.position() + qt_length(text[: found.start()])
        target = next(iter(targets(found[0])), "")
        yield Link(start, start + qt_length(found[0]), target, found[1] or "")


def _typed_keys_in(block: QTextBlock) -> Iterator[Link]:
    """The words that stand where a key would, in `\\cite{a, b}` or `[@a]`."""
    text = block.text()
    for found in _TYPED_KEY.finditer(text):
        key = found["listed"] or found["after_at"]
        end = block.position() + qt_length(text[: found.end()])
        yield Link(end - qt_length(key), end, key, "")


class DraftEditor(NoteEditor):
    link_clicked = Signal(object)  # Link, with Ctrl held
    picture_ems = 18

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        super().__init__(theme, workspace)
        self.setObjectName("draftEditor")
        self.setAccessibleName(tr("Draft"))
        self.setMinimumWidth(300)
        reserve_scroll_bar(self)
        self._restyle()
        theme.changed.connect(self._restyle)

    def _restyle(self) -> None:
        self.restyle(_PIXELS, self._theme.writing_families())
        self._fit_column()

    def _fit_column(self) -> None:
        column = _COLUMN_EMS * self._theme.font(_PIXELS).pixelSize()
        side = max((self.width() - column) // 2, _MARGIN)
        bar = self.verticalScrollBar().sizeHint().width()
        self.setViewportMargins(side, _MARGIN, side - bar, _MARGIN)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A PDF that opens beside the text rewraps it, which must not lose the place."""
        was_in_sight = 0 <= self.cursorRect().center().y() <= event.oldSize().height()
        self._fit_column()
        super().resizeEvent(event)
        if was_in_sight:
            self.ensureCursorVisible()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:  # over the margins
            return QApplication.sendEvent(self.viewport(), event)
        return super().event(event)

    # Putting things in

    def cite(self, key: str) -> None:
        """Link to a paper at the caret: after any selection, and not inside a word or a link."""
        self.finish_composing()
        document, caret = self.document(), self.textCursor()
        position = caret.selectionEnd()
        caret.setPosition(position)
        if (link := self.link_at(caret)) and link.start < position:
            position = link.end
        elif position and document.characterAt(position - 1).isalnum():
            caret.movePosition(caret.MoveOperation.EndOfBlock, caret.MoveMode.KeepAnchor)
            rest = _REST_OF_WORD.match(caret.selectedText())
            position += qt_length(rest[0]) if rest else 0
        before = document.characterAt(position - 1) if position else ""
        after = document.characterAt(position)
        lead = "" if _NEEDS_NO_SPACE.fullmatch(before) else " "
        trail = " " * ((after.isascii() and after.isalnum()) or after == "[")
        self.insert_at(position, f"{lead}[[{key}]]{trail}")

    def add_quote(self, quote: str) -> None:
        """Put a quote in as a paragraph after the caret's line, and go on below it."""
        self.finish_composing()
        block = self.document().findBlock(self.textCursor().selectionEnd())
        above, below = block.previous(), block.next()
        if block.text().strip():
            lead = "\n\n"
        else:
            lead = "\n" if above.isValid() and above.text().strip() else ""
        end = block.position() + block.length() - 1
        is_crowded = below.isValid() and bool(below.text().strip())
        self.insert_at(end, f"{lead}{quote}\n\n" + "\n" * is_crowded)
        if is_crowded:
            self.moveCursor(QTextCursor.MoveOperation.PreviousCharacter)

    # Reading what is there

    def paragraph(self) -> str:
        """The paragraph under the caret or, between two, the one before. A heading is none."""
        block = self.textCursor().block()
        while not block.text().strip() and block.previous().isValid():
            block = block.previous()
        if _HEADING.match(block.text()):
            return ""

        def is_part(line: str) -> bool:
            return 0 < len(line.strip()) < _WHOLE_PARAGRAPH and not _HEADING.match(line)

        def beside(step: int) -> Iterator[str]:
            for distance in range(1, _MOST_LINES * is_part(block.text())):
                line = self.document().findBlockByNumber(block.blockNumber() + step * distance)
                if not is_part(line.text()):
                    return
                yield line.text()

        return "\n".join([*reversed(list(beside(-1))), block.text(), *beside(1)])

    def link_at(self, cursor: QTextCursor) -> Link | None:
        links = _links_in(cursor.block())
        return next((each for each in links if each.start <= cursor.position() <= each.end), None)

    def nearest_link(self) -> Link | None:
        """The link at the caret, or else the closest in its line."""
        caret = self.textCursor()
        at = caret.position()
        links = _links_in(caret.block())
        return min(links, key=lambda each: max(each.start - at, at - each.end), default=None)

    # Citations that name no paper

    def _citing(
        self, targets: Collection[str], find: Callable[[QTextBlock], Iterator[Link]]
    ) -> list[Link]:
        lines = enumerate(self.text().split("\n") if targets else ())
        suspects = (number for number, line in lines if any(each in line for each in targets))
        blocks = map(self.document().findBlockByNumber, suspects)
        return [link for block in blocks for link in find(block) if link.target in targets]

    def mark_unknown(self, targets: Collection[str], keys: Collection[str]) -> int:
        """Mark the links with these targets, and these typed keys. Returns how many there are."""
        look, marks = QTextCharFormat(), []
        look.setForeground(self._theme.colour("danger"))
        look.setUnderlineColor(self._theme.colour("danger"))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        links = sorted(self._citing(targets, _links_in) + self._citing(keys, _typed_keys_in))
        for link in links[:_MOST_MARKED]:
            cursor, mark = QTextCursor(self.document()), QTextEdit.ExtraSelection()
            cursor.setPosition(link.start)
            cursor.setPosition(link.end, QTextCursor.MoveMode.KeepAnchor)
            cursor.setKeepPositionOnInsert(True)  # or what is typed after it would be marked too
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        self.setExtraSelections(marks)
        return len(links)

    def go_to_unknown(self) -> None:
        """Put the caret after the next key that names no paper, before a link's brackets."""
        caret, marked = self.textCursor(), [QTextCursor(it.cursor) for it in self.extraSelections()]
        if places := [it.selectionEnd() - 2 * it.selectedText().endswith("]]") for it in marked]:
            caret.setPosition(next((at for at in places if at > caret.position()), places[0]))
            self.setTextCursor(caret)
        self.setFocus()

    # The pointer

    def _link_under(self, point: QPoint) -> Link | None:
        cursor = self.cursorForPosition(point)
        is_on_text = self.cursorRect(cursor).adjusted(-_PIXELS, 0, _PIXELS, 0).contains(point)
        return self.link_at(cursor) if is_on_text else None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            link, text = self._link_under(event.pos()), ""
            if link and link.target:
                title = with_plain_titles(self._workspace, written := f"[[{link.target}]]")
                text = tr("This names no paper.") if title == written else title
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        is_left = event.button() == Qt.MouseButton.LeftButton
        if is_held and is_left and (link := self._link_under(event.position().toPoint())):
            self.link_clicked.emit(link)  # and the caret stays where the writing goes on
        else:
            super().mousePressEvent(event)
