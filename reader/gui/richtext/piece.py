"""A typeset formula, and how it is painted at any size, colour and weight."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer

EM = 100  # a piece's units to the em
# Outlines that are not hinted look thinner than the text beside them.
_REGULAR_STROKE = 0.006 * EM
_BOLD_STROKE = 0.045 * EM


class Piece(NamedTuple):
    """SVG shapes whose origin is on the baseline. The measures are in ems."""

    shapes: str
    width: float
    ascent: float
    descent: float

    def paint(
        self, painter: QPainter, origin: QPointF, size: float, colour: QColor, bold: bool
    ) -> None:
        left, top, width, height = self.frame()
        target = QRectF(left * size, top * size, width * size, height * size).translated(origin)
        _renderer(self, colour.name(), bold).render(painter, target)

    def frame(self) -> tuple[float, float, float, float]:
        """Left, top, width and height, with an em to spare for overhanging strokes."""
        return -1, -self.ascent - 1, self.width + 2, self.ascent + self.descent + 2


@lru_cache(maxsize=256)
def _renderer(piece: Piece, colour: str, bold: bool) -> QSvgRenderer:
    frame = " ".join(f"{measure * EM:.2f}" for measure in piece.frame())
    stroke = _BOLD_STROKE if bold else _REGULAR_STROKE
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{frame}"><g fill="{colour}" '
        f'stroke="{colour}" stroke-width="{stroke}" stroke-linejoin="round">'
        f"{piece.shapes}</g></svg>"
    )
    return QSvgRenderer(svg.encode())
