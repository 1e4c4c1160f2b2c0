"""Text with marked matches, and tag chips, for the widgets that paint themselves."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextLayout, QTextLine, QTextOption

from reader.gui.look.chinese import with_whole_words

CHIP_PADDING = 8
_LONGEST_PHRASE = 6  # Chinese characters that are kept on one line, as rows have little room
_MOST_KEPT = 100
_ELIDE = Qt.TextElideMode.ElideRight
_WRAPPING = QTextOption()
_WRAPPING.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

# A layout, its lines with where each starts and ends in the text, and the place of any ellipsis.
_Wrapped = tuple[QTextLayout, list[tuple[QTextLine, int, int]], QPointF | None]


def qt_length(text: str) -> int:
    """The length as Qt counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Lines(NamedTuple):
    """Text that is laid out once, and can then be drawn anywhere."""

    pen: "Pen"
    layout: QTextLayout
    marks: list[QRectF]
    ellipsis: QPointF | None
    height: int

    def draw(self, painter: QPainter, left: int, top: int) -> None:
        corner = QPointF(left, top)
        for mark in self.marks:
            painter.fillRect(mark.translated(corner), self.pen.match)
        painter.setPen(self.pen.colour)
        self.layout.draw(painter, corner)
        if self.ellipsis:
            painter.setFont(self.pen.font)
            painter.drawText(self.ellipsis + corner, "…")


class Pen:
    def __init__(self, font: QFont, colour: QColor, match: QColor) -> None:
        self.font, self.colour, self.match = font, colour, match
        self.line_height = round(font.pixelSize() * 1.42)
        self.metrics = metrics = QFontMetrics(font)
        self._baseline = (self.line_height - metrics.height()) // 2 + metrics.ascent()
        self._ellipsis_width = metrics.horizontalAdvance("…") + 1
        # With each letter that is typed, most texts come again with only other marks.
        self._wrapped: dict[tuple[str, int, int, bool], _Wrapped] = {}

    def capacity(self, width: int) -> int:
        """More characters than a line of prose can hold."""
        return 5 * width // (2 * self.font.pixelSize()) + 1

    def lay_out(
        self, text: str, width: int, most_lines: int = 1, matches: Sequence[tuple[int, int]] = ()
    ) -> Lines:
        """Wrap the text, ending in an ellipsis if it needs more than `most_lines`."""
        shown = text[: most_lines * self.capacity(width)].replace("\n", " ")
        is_cut = len(shown) < len(text)
        if most_lines > 1 and not matches:  # whose places the joiners would shift
            shown = with_whole_words(shown, _LONGEST_PHRASE)
        if (key := (shown, width, most_lines, is_cut)) not in self._wrapped:
            if len(self._wrapped) >= _MOST_KEPT:
                del self._wrapped[next(iter(self._wrapped))]
            self._wrapped[key] = self._wrap(*key)
        layout, lines, ellipsis = self._wrapped[key]
        if matches and qt_length(shown) != len(shown):
            matches = [(qt_length(shown[:start]), qt_length(shown[:end])) for start, end in matches]
        marks = [
            _box(line, max(start, first), min(end, last))
            for start, end in matches
            for line, first, last in lines
            if start < last and first < end
        ]
        return Lines(self, layout, marks, ellipsis, len(lines) * self.line_height)

    def _wrap(self, text: str, width: int, most_lines: int, is_cut: bool) -> _Wrapped:
        layout, length = QTextLayout(text, self.font), qt_length(text)
        layout.setTextOption(_WRAPPING)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        lines: list[tuple[QTextLine, int, int]] = []
        end, ellipsis = 0, None
        while end < length and len(lines) < most_lines:
            baseline = len(lines) * self.line_height + self._baseline
            line, start = layout.createLine(), end
            line.setLineWidth(width)
            end = start + line.textLength()
            if len(lines) + 1 == most_lines if end < length else is_cut:
                line.setLineWidth(width - self._ellipsis_width)
                ellipsis = QPointF(line.naturalTextWidth() + 1, baseline)
            lines.append((line, start, start + line.textLength() if ellipsis else end))
            line.setPosition(QPointF(0, baseline - line.ascent()))
            if ellipsis:
                break
        layout.endLayout()
        return layout, lines, ellipsis


def _box(line: QTextLine, start: int, end: int) -> QRectF:
    left, right = sorted(cast(tuple[float, int], line.cursorToX(at))[0] for at in (start, end))
    return QRectF(left, line.y(), min(right, line.naturalTextWidth()) - left, line.height())


def draw_chip(
    painter: QPainter, text: str, area: QRect, tint: tuple[str, str], reserved: int = 0
) -> None:
    """A pill that fills the area, in the painter's font, with room reserved on its right."""
    fill, ink = tint
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(QRectF(area), area.height() / 2, area.height() / 2)
    painter.setPen(QColor(ink))
    inside = area.adjusted(CHIP_PADDING, 0, 2 - CHIP_PADDING - reserved, 0)
    shown = painter.fontMetrics().elidedText(text, _ELIDE, inside.width())
    painter.drawText(inside, Qt.AlignmentFlag.AlignVCenter, shown)


def draw_pill(painter: QPainter, area: QRect, fill: QColor, outline: QColor | None = None) -> None:
    """The rounded background of a selected or hovered row."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(fill)
    painter.setPen(outline or Qt.PenStyle.NoPen)
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
