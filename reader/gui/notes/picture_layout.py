"""Showing a note's pictures in its editor, each below the line that names it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFontInfo, QPainter, QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout, QPlainTextEdit

from reader.gui.core.gallery import gallery
from reader.gui.richtext import pictures
from reader.markup.pictures import IMAGE, SCHEME

_GAP = 6  # pixels
_MOST_IN_A_LINE = 4


class PictureLayout(QPlainTextDocumentLayout):
    """Makes such a line's block taller, which leaves the text and its caret as they are."""

    def __init__(self, document: QTextDocument, editor: QPlainTextEdit, ems: float) -> None:
        """`ems` is the greatest height of a picture."""
        super().__init__(document)
        self._editor, self._ems = editor, ems
        self._has_painted = False  # any picture, at the last painting
        gallery().changed.connect(self._follow_pictures)
        gallery().decoded.connect(self._repaint)
        document.contentsChanged.connect(self._follow_text)

    def _follow_pictures(self) -> None:
        self.documentSizeChanged.emit(self.documentSize())
        self._repaint()

    def _follow_text(self) -> None:
        """Qt repaints only the edited line, though its picture may have come or gone."""
        if self._has_painted or SCHEME in self._editor.textCursor().block().text():
            self._repaint()

    def _repaint(self) -> None:
        self._editor.viewport().update()

    def _row(self, block: QTextBlock) -> list[tuple[str, QRectF]]:
        """A block's pictures, side by side, from the corner below its text."""
        if SCHEME not in (text := block.text()):
            return []
        names = [name for _, name in IMAGE.findall(text)[:_MOST_IN_A_LINE]]
        viewport, em = self._editor.viewport(), QFontInfo(self._editor.font()).pixelSize()
        left, row = self.document().documentMargin(), []
        for name in names:
            room = QSizeF(viewport.width() / len(names) - _GAP, self._ems * em)
            size = pictures.fitted(name, room, em, viewport.devicePixelRatioF())
            row.append((name, QRectF(QPointF(left, _GAP), QSizeF(size))))
            left += size.width() + _GAP
        return row

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        box = super().blockBoundingRect(block)
        extra = max((place.bottom() + _GAP for _, place in self._row(block)), default=0)
        return box.adjusted(0, 0, 0, extra)

    def shown(self) -> list[tuple[str, QRectF]]:
        """The pictures that are in sight, with their places in the viewport."""
        editor, found = self._editor, []
        block = editor.firstVisibleBlock()
        top = editor.blockBoundingGeometry(block).top() + editor.contentOffset().y()
        while block.isValid() and top < editor.viewport().height():
            below = top + super().blockBoundingRect(block).height()
            found += [(name, place.translated(0, below)) for name, place in self._row(block)]
            top += self.blockBoundingRect(block).height()
            block = block.next()
        return found

    def paint(self, ink: QColor) -> None:
        self._has_painted = bool(shown := self.shown())
        if shown:
            with QPainter(self._editor.viewport()) as painter:
                for name, place in shown:
                    pictures.paint(painter, name, place, self._editor.font(), ink)
