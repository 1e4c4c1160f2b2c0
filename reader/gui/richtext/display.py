"""Showing rich text: its content, selection, marks, size and painting."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import ceil

from PySide6 import QtCore
from PySide6.QtCore import QMimeData, QPoint, QRectF, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPainter,
    QPaintEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit, QWidget

from reader.gui.core.gallery import gallery
from reader.gui.richtext import painting, pictures
from reader.gui.richtext.composition import Appearance, Composition, as_text
from reader.gui.richtext.painting import Mark
from reader.gui.richtext.typesetter import typesetter
from reader.gui.screen_reader import announce
from reader.markup import Block, parse_blocks
from reader.markup.spans import joined

_PRELOAD_DELAY_MS = 1_500  # once the window is up
_MOST_TYPESET = 500  # distinct formulas in one text


class TextDisplay(QTextEdit):
    """Read-only text with typeset formulas. Every offset counts Python characters of `plain`.

    With `fit_height` it is as tall as its text and leaves scrolling to its parent. Without, it
    shows only whole lines.
    """

    prepared = Signal(object)  # the blocks of the text that is likely to be shown next

    def __init__(self, parent: QWidget | None = None, *, fit_height: bool = True) -> None:
        super().__init__(parent)
        self._fit_height = fit_height
        self._source: tuple[str, bool] | None = ("", False)
        self._blocks: list[Block] = []
        self._with_asides: Callable[[list[Block]], list[Block]] = list
        self._shown: list[Block] = []  # the blocks with their asides
        self._prepared: tuple[str | None, list[Block]] = (None, [])
        self._plain = ""
        self._marks: list[Mark] = []
        self._awaited: list[str] = []
        self._hovered_link = ""
        palette = self.palette()
        self._look = Appearance(self.font(), palette.text().color(), palette.link().color(), 1.5)
        self._composition = Composition(self.document(), [], {}, self._look, 0)

        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.document().setDocumentMargin(0)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if fit_height:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.selectionChanged.connect(self.viewport().update)
        self.cursorPositionChanged.connect(self.viewport().update)
        typesetter().progressed.connect(self._show_typeset)
        gallery().changed.connect(self._refit_pictures)
        gallery().decoded.connect(self._repaint_pictures)
        QTimer.singleShot(_PRELOAD_DELAY_MS, self, typesetter().start_loading)
        self._compose()

    # Content

    @property
    def plain(self) -> str:
        return self._plain

    def set_appearance(self, font: QFont, text: QColor, link: QColor, line_height: float) -> None:
        """Set the look. `line_height` is a multiple of the font's size, such as 1.6."""
        look = Appearance(QFont(font), QColor(text), QColor(link), line_height)
        if look != self._look:
            self._look = look
            self._recompose()

    def set_source(self, source: str, *, note: bool = False) -> None:
        """Show an abstract, a title or a note. A new text has no selection and no marks."""
        if (source, note) != self._source:
            is_prepared = not note and source == self._prepared[0]
            self.set_blocks(self._prepared[1] if is_prepared else parse_blocks(source, note=note))
            self._source = (source, note)

    def set_blocks(self, blocks: list[Block]) -> None:
        self._source, self._blocks, self._shown = None, blocks, self._with_asides(blocks)
        self._plain = "".join(span.text for span in joined(self._blocks))
        self._marks = []
        self._compose()
        self.setTextCursor(QTextCursor(self.document()))

    def set_asides(self, with_asides: Callable[[list[Block]], list[Block]] | None) -> None:
        """Add asides to this text and every later one. `plain` and its offsets stay as they are."""
        self._with_asides = with_asides or list
        if (shown := self._with_asides(self._blocks)) != self._shown:
            self._shown = shown
            self._recompose()

    def prepare(self, source: str) -> None:
        """Parse a text that is likely to be shown next, and typeset it in idle moments."""
        self._prepared = (source, parse_blocks(source))
        typesetter().request(self._formulas(self._prepared[1]), urgent=False)
        self.prepared.emit(self._prepared[1])

    @property
    def is_typeset(self) -> bool:
        """False while some formula is still shown as its Unicode reading, waiting its turn."""
        return not self._awaited

    def _formulas(self, blocks: list[Block]) -> list[str]:
        distinct = dict.fromkeys(span.formula for span in joined(blocks) if span.formula)
        return [
            each for each in list(distinct)[:_MOST_TYPESET] if not as_text(each, self._look.font)
        ]

    def _compose(self) -> None:
        formulas = self._formulas(self._blocks)  # an aside has only those of its sentence
        typesetter().request(formulas, urgent=True)
        found = {formula: typesetter().pieces(formula) for formula in formulas}
        self._awaited = [formula for formula, pieces in found.items() if pieces is None]
        ready = {formula: pieces for formula, pieces in found.items() if pieces}
        document = self.document()
        if document.defaultFont() != self._look.font:
            document.setDefaultFont(self._look.font)
        width, ratio = self.viewport().width(), self.devicePixelRatioF()
        self._composition = Composition(document, self._shown, ready, self._look, width, ratio)
        # A screen reader finds only placeholders in the document.
        self.setAccessibleDescription(self._plain if ready or self._composition.pictures else "")
        self._fit()
        self.viewport().update()

    def _recompose(self) -> None:
        cursor, offsets = self.textCursor(), self._composition.offsets
        forwards = cursor.position() >= cursor.anchor()
        anchor = offsets.offset(cursor.anchor(), round_up=not forwards)
        caret = offsets.offset(cursor.position(), round_up=forwards and cursor.hasSelection())
        scrolled = self.verticalScrollBar().value()
        with QtCore.QSignalBlocker(self):  # as the same words stay selected
            self._compose()
            self._select(anchor, caret)
        self.verticalScrollBar().setValue(scrolled)

    def _show_typeset(self) -> None:
        if self._awaited and all(typesetter().pieces(each) is not None for each in self._awaited):
            self._recompose()

    def _refit_pictures(self) -> None:
        if self._composition.pictures:
            self._recompose()

    def _repaint_pictures(self) -> None:
        if self._composition.pictures:
            self.viewport().update()

    def placed_pictures(self) -> list[tuple[str, QRectF]]:
        """The text's pictures, with their places in the viewport."""
        scrolled = self.verticalScrollBar().value()
        return [
            (each.name, painting.box_of(self.document(), each).translated(0, -scrolled))
            for each in self._composition.pictures
        ]

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        """Load nothing, so that no text can make Qt read a file or an address."""

    # Selection and marks

    def selected_range(self) -> tuple[int, int] | None:
        cursor, offsets = self.textCursor(), self._composition.offsets
        if not cursor.hasSelection():
            return None
        start = offsets.offset(cursor.selectionStart())
        end = offsets.offset(cursor.selectionEnd(), round_up=True)
        return (start, end) if start < end else None  # which is so within an aside

    def select_range(self, start: int, end: int) -> None:
        """Select a range, widened to whole formulas."""
        self._select(start, end)
        if not self.hasFocus():
            announce(self, self._plain[start:end])

    def _select(self, anchor: int, caret: int) -> None:
        cursor, offsets = self.textCursor(), self._composition.offsets
        cursor.setPosition(offsets.position(anchor, round_up=anchor > caret))
        position = offsets.position(caret, round_up=caret > anchor)
        cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def clear_selection(self) -> None:
        cursor = self.textCursor()
        cursor.clearSelection()
        self.setTextCursor(cursor)

    def lines_of(self, start: int, end: int) -> list[QRectF]:
        """Where a range is in the viewport, a line at a time."""
        offsets, scrolled = self._composition.offsets, self.verticalScrollBar().value()
        positions = (offsets.position(start), offsets.position(end, round_up=True))
        stretches = painting.stretches(self.document(), *positions)
        return [stretch.box().translated(0, -scrolled) for stretch in stretches]

    def set_marks(self, marks: Sequence[Mark]) -> None:
        """Replace the marks. Later ones are painted over earlier ones."""
        self._marks = list(marks)
        self.viewport().update()

    def createMimeDataFromSelection(self) -> QMimeData:
        start, end = self.selected_range() or (0, 0)
        # Qt's own object, because one made in Python crashes the clipboard at exit.
        copied = super().createMimeDataFromSelection()
        copied.text()  # it fills itself on first use
        copied.clear()
        first, last = self.textCursor().selectionStart(), self.textCursor().selectionEnd()
        alone = (p.name for p in self._composition.pictures if p.position == first == last - 1)
        if image := next(map(gallery().whole, alone), None):
            copied.setImageData(image)
        else:
            copied.setText(self._plain[start:end] or self._composition.aside_text(first, last))
        return copied

    def point_out(self, link: str, colour: QColor) -> None:
        """Mark the words that have a link, and scroll to them."""
        start = 0
        for span in joined(self._blocks):
            if span.link == link:
                self.set_marks([Mark(start, start + len(span.text), colour)])
                self._select(start, start)
                return
            start += len(span.text)

    # Size and painting

    def _fit(self) -> None:
        if self._fit_height:
            # When first shown, the document is told its width only after the widget is resized.
            if self.document().textWidth() != self.viewport().width():
                self.document().setTextWidth(self.viewport().width())
            # The last line's fractions and underlines may reach below it.
            height = self.document().size().height() + self._look.em / 5
            self.setFixedHeight(ceil(height))

    def fit_within(self, width: int, tallest: int) -> None:
        """Without `fit_height`, be as tall as the text at a width, and scroll past `tallest`."""
        self.document().setTextWidth(width)
        self.setFixedHeight(min(ceil(self.document().size().height() + self._look.em / 3), tallest))
        self.document().setTextWidth(self.viewport().width())

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self.viewport().update()  # the edges now cut other lines

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()
        return QSize(hint.width(), 0) if self._fit_height else hint

    def _adapt_to_width(self) -> None:
        if self._composition.outgrown(self.viewport().width()):
            self._recompose()
        self._fit()

    def _whole_lines(self) -> QRectF:
        bar, em = self.verticalScrollBar(), self._look.em
        shown = QRectF(self.viewport().rect().translated(0, bar.value()))
        # At either end there is no further to scroll, though a tall letter may reach further.
        shown.adjust(0, -em * (bar.value() == 0), 0, em * (bar.value() == bar.maximum()))
        return painting.whole_lines(self.cursorForPosition(QPoint()).block(), shown)

    def _hovered_marks(self) -> Iterator[Mark]:
        start = 0
        for span in joined(self._blocks) if self._hovered_link else ():
            if span.link == self._hovered_link:
                yield Mark(start, start + len(span.text), self._look.link, underline=True)
            start += len(span.text)

    def paintEvent(self, event: QPaintEvent) -> None:
        document, offsets, cursor = self.document(), self._composition.offsets, self.textCursor()
        scrolled = self.verticalScrollBar().value()
        clip = QRectF(event.rect().translated(0, scrolled))
        document.documentLayout().blockBoundingRect(document.lastBlock())  # finishes the layout
        marks = [
            replace(
                mark,
                start=offsets.position(mark.start),
                end=offsets.position(mark.end, round_up=True),
            )
            for mark in (*self._marks, *self._hovered_marks())
            if mark.start < mark.end
        ]
        if cursor.hasSelection():
            tint = painting.faded(self._look.link, 0.32 if self.hasFocus() else 0.2)
            marks.append(Mark(cursor.selectionStart(), cursor.selectionEnd(), tint))
        with QPainter(self.viewport()) as painter:
            painter.translate(0, -scrolled)
            if not self._fit_height:
                painter.setClipRect(self._whole_lines())
            painting.paint_furniture(painter, document, self._composition.blocks, self._look)
            for mark in sorted(marks, key=lambda mark: mark.underline):
                painting.paint_mark(painter, document, mark)
            context = QAbstractTextDocumentLayout.PaintContext()
            context.clip = clip
            document.documentLayout().draw(painter, context)
            painting.paint_formulas(painter, document, self._composition.formulas, clip)
            for each in self._composition.pictures:
                if (box := painting.box_of(document, each)).intersects(clip):
                    pictures.paint(painter, each.name, box, self._look.font, self._look.text)
            if self.hasFocus():
                caret = self.cursorRect().translated(0, scrolled)
                caret.setWidth(1)
                painter.fillRect(caret, self._look.text)
