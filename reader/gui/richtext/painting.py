"""Paint what the document does not: marks, formulas, and a note's bullets, bars and rules."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import (
    QColor,
    QFontInfo,
    QFontMetricsF,
    QPainter,
    QTextBlock,
    QTextDocument,
    QTextLine,
)

from reader.gui.richtext.composition import (
    ASIDE,
    CODE_PADDING,
    PICTURE_GAP,
    QUOTE_INDENT,
    Appearance,
    Picture,
    Placed,
)
from reader.markup import Block

_TALLEST_WHOLE_LINE = 4  # ems. A taller one holds a picture, which would leave a gap if hidden


@dataclass(frozen=True)
class Mark:
    """A range of the plain text, with a coloured background or underline."""

    start: int
    end: int
    colour: QColor
    underline: bool = False


class Stretch(NamedTuple):
    """The part of a range that lies on one line."""

    left: float
    right: float
    baseline: float
    ascent: float
    descent: float

    def box(self) -> QRectF:
        top = self.baseline - self.ascent
        return QRectF(self.left, top, self.right - self.left, self.ascent + self.descent)


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor.fromRgbF(colour.redF(), colour.greenF(), colour.blueF(), opacity)


def stretches(document: QTextDocument, start: int, end: int) -> Iterator[Stretch]:
    """Where the document's positions from `start` to `end` lie on the page."""
    block = document.findBlock(start)
    while block.isValid() and block.position() < end:
        if block.userState() == ASIDE and start < block.position():  # a range only passes over it
            block = block.next()
            continue
        layout = block.layout()
        first, last = max(0, start - block.position()), end - block.position()
        first_line = layout.lineForTextPosition(first)
        for number in range(first_line.lineNumber(), layout.lineCount()):
            line = layout.lineAt(number)
            if line.textStart() >= last:
                break
            left = _x(line, max(first, line.textStart()))
            right = _x(line, min(last, line.textStart() + line.textLength()))
            yield _stretch(block, line, *sorted((left, right)))
        block = block.next()


def _x(line: QTextLine, position: int) -> float:
    x, _ = cast(tuple[float, int], line.cursorToX(position))
    return min(x, line.naturalTextRect().right())  # not into the space at a line's end


def _stretch(block: QTextBlock, line: QTextLine, left: float, right: float) -> Stretch:
    origin = block.document().documentLayout().blockBoundingRect(block).topLeft()
    baseline = origin.y() + line.y() + line.ascent()
    return Stretch(origin.x() + left, origin.x() + right, baseline, line.ascent(), line.descent())


def whole_lines(first: QTextBlock, shown: QRectF) -> QRectF:
    """The area, less any line that its top or bottom cuts. `first` is the block at its top."""
    boxes, block = [], first
    while block.isValid():
        layout = block.layout()
        lines = [_stretch(block, layout.lineAt(n), 0, 0).box() for n in range(layout.lineCount())]
        if lines and lines[0].top() > shown.bottom():
            break
        boxes += lines
        block = block.next()
    top, bottom = shown.top(), shown.bottom()
    tallest = _TALLEST_WHOLE_LINE * QFontInfo(first.document().defaultFont()).pixelSize()
    for box in (box for box in boxes if box.height() <= tallest):
        if box.top() < shown.top() < box.bottom():
            top = max(top, box.bottom())
        if box.top() < shown.bottom() < box.bottom():
            bottom = min(bottom, box.top())
    return QRectF(shown.left(), top, shown.width(), bottom - top) if top < bottom else shown


def paint_mark(painter: QPainter, document: QTextDocument, mark: Mark) -> None:
    """Paint a mark whose range is in the document's positions."""
    metrics = QFontMetricsF(document.defaultFont())
    for stretch in stretches(document, mark.start, mark.end):
        if mark.underline:
            top = round(stretch.baseline + metrics.descent() / 2)
            box = QRectF(stretch.left, top, stretch.right - stretch.left, 2)
        else:
            box = stretch.box()
        painter.fillRect(box.toRect(), mark.colour)


def paint_formulas(
    painter: QPainter, document: QTextDocument, formulas: list[Placed], clip: QRectF
) -> None:
    def place(formula: Placed) -> Stretch:
        return next(stretches(document, formula.position, formula.position + 1))

    ratio = painter.device().devicePixelRatioF()
    if formulas and not document.rootFrame().childFrames():  # a table's are not in order of height
        # A formula may reach an em beyond its line.
        first = bisect_left(formulas, clip.top(), key=lambda f: place(f).box().bottom() + f.size)
        last = bisect_left(formulas, clip.bottom(), key=lambda f: place(f).box().top() - f.size)
        formulas = formulas[first:last]
    for formula in formulas:
        stretch = place(formula)
        # Qt puts the text's baseline on a whole device pixel.
        origin = QPointF(stretch.left, int(stretch.baseline * ratio + 0.5) / ratio)
        formula.piece.paint(painter, origin, formula.size, formula.colour, formula.bold)


def box_of(document: QTextDocument, picture: Picture) -> QRectF:
    line = next(stretches(document, picture.position, picture.position + 1))
    bottom = line.baseline + QFontMetricsF(document.defaultFont()).descent() - PICTURE_GAP
    return QRectF(QPointF(line.left, bottom - picture.size.height()), QSizeF(picture.size))


def paint_furniture(
    painter: QPainter, document: QTextDocument, blocks: list[tuple[int, Block]], look: Appearance
) -> None:
    em = look.em
    previous_bottom = 0
    for number, (position, block) in enumerate(blocks):
        if not (block.bullet or block.quote_depth or block.code or block.rule):
            continue
        painter.setFont(look.font)
        painter.setPen(faded(look.text, 0.75))
        placed = document.findBlock(position)
        layout, margins = placed.layout(), placed.blockFormat()
        if not layout.lineCount():
            continue
        first = _stretch(placed, layout.lineAt(0), 0, 0)
        last = _stretch(placed, layout.lineAt(layout.lineCount() - 1), 0, 0)
        top, bottom = round(first.box().top()), round(last.box().bottom())
        left = margins.leftMargin() - CODE_PADDING * em * block.code
        area = QRectF(left, top, document.textWidth() - left, bottom - top)
        if block.code:
            painter.fillRect(area.adjusted(0, -3, 0, 3), faded(look.text, 0.07))
        if block.rule:
            line = QRectF(left, round(area.center().y()), area.width(), 1)
            painter.fillRect(line, faded(look.text, 0.25))
        for level in range(block.quote_depth):
            continues = number > 0 and blocks[number - 1][1].quote_depth > level
            start = previous_bottom if continues else top
            bar = QRectF(level * QUOTE_INDENT * em, start, 3, bottom - start)
            painter.fillRect(bar, faded(look.text, 0.25))
        previous_bottom = bottom
        if block.bullet:
            width = QFontMetricsF(look.font).horizontalAdvance(block.bullet)
            painter.drawText(QPointF(left - 0.45 * em - width, first.baseline), block.bullet)
