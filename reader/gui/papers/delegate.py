"""Painting one row of the list."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from reader.gui.core import Workspace
from reader.gui.look import Theme, icons
from reader.gui.look.painting import draw_chip, draw_pill
from reader.gui.papers.captions import heading_of
from reader.gui.papers.listing import Listing
from reader.gui.papers.reasons import Reasons
from reader.gui.papers.row_layout import Row, RowLayout
from reader.records.paper import Paper

GUTTER = 36  # holds the star and the status
_RIGHT_MARGIN = 10
_PADDING = 9
_MOST_KEPT = 200


class PaperDelegate:
    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, reasons: Reasons
    ) -> None:
        self._theme = theme
        self._workspace = workspace
        self._listing = listing
        self._reasons = reasons
        self._rows: dict[int, tuple[object, Row]] = {}  # by paper: the inputs, and the layout
        self.restyle()
        workspace.changed.connect(lambda: self._rows.clear())  # a tag or a linked title changed

    def restyle(self) -> None:
        self._layout = RowLayout(self._theme, self._workspace)
        self._line = self._theme.colour("line")
        self._heading, self._aside = (
            self._layout.pen(13, "text", bold=True),
            self._layout.pen(12, "muted"),
        )
        self._rows.clear()

    @property
    def row_height(self) -> int:
        return self._layout.height(with_page=False) + 2 * _PADDING

    @property
    def tall_row_height(self) -> int:
        return self._layout.height(with_page=True) + 2 * _PADDING

    def heading_height(self, row: int) -> int:
        """The height of the heading that a row begins with, if it opens a section, or else 0."""
        return self._heading.line_height + 24 if row in self._listing.model.headings else 0

    def _row(self, paper: Paper, number: int, width: int) -> Row:
        marker, reasons = self._listing.marker_at(number), self._reasons
        sources = (paper, marker, reasons.on_show(number), reasons.passage_at(number), width)
        kept = self._rows.get(paper.id)
        if kept is None or kept[0] != sources:
            if len(self._rows) > _MOST_KEPT:
                self._rows.clear()
            kept = self._rows[paper.id] = (sources, self._layout.lay_out(*sources))
        return kept[1]

    def prepare(self, number: int, width: int) -> None:
        """Lay out a row that is about to come into view."""
        if paper := self._listing.model.paper(number):
            self._row(paper, number, width - GUTTER - _RIGHT_MARGIN)

    def paint(
        self,
        painter: QPainter,
        rect: QRect,
        number: int,
        *,
        selected: bool,
        hovered: bool,
        focused: bool,
    ) -> None:
        paper = self._listing.model.paper(number)
        if paper is None:
            return
        if height := self.heading_height(number):
            self._draw_heading(
                painter, QRect(rect.left(), rect.top(), rect.width(), height), number
            )
            rect = rect.adjusted(0, height, 0, 0)
        if selected or hovered:
            draw_pill(
                painter,
                rect.adjusted(6, 1, -3, -1),
                self._theme.colour("selection" if selected else "panel"),
                self._theme.colour("text_selection") if selected and focused else None,
            )
        else:
            painter.fillRect(rect.adjusted(GUTTER, rect.height() - 1, -12, 0), self._line)
        area = rect.adjusted(GUTTER, _PADDING, -_RIGHT_MARGIN, -_PADDING)
        self._draw_gutter(painter, paper, area, hovered)
        row, left, top = self._row(paper, number, area.width()), area.left(), area.top()
        for lines, across, down in row.texts:
            lines.draw(painter, left + across, top + down)
        for icon, colour, across, middle in row.icons:
            icons.draw(painter, icon, colour, left + across, top + middle)
        for name, box, tint in row.chips:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._layout.chip_font)
            draw_chip(painter, name, box.translated(left, top), tint)

    def _draw_heading(self, painter: QPainter, area: QRect, row: int) -> None:
        band = area.adjusted(0, 8 if row else 0, 0, -4)
        painter.fillRect(band, self._theme.colour("panel"))
        model = self._listing.model
        name, aside = heading_of(model.headings[row], model.kinds)
        left, pen = band.left() + 14, self._heading
        baseline = band.center().y() + 1 - pen.line_height // 2 + pen.metrics.ascent()
        for pen, text in ((self._heading, name), (self._aside, aside)):
            lines = pen.lay_out(text, band.right() - 10 - left, 1, [])
            lines.draw(painter, left, baseline - pen.metrics.ascent())
            left += pen.metrics.horizontalAdvance(text) + 10

    def _draw_gutter(self, painter: QPainter, paper: Paper, area: QRect, hovered: bool) -> None:
        palette, line = self._theme.palette, self._layout.title_line
        left, middle = area.left() - 22, area.top() + line / 2
        status = {
            "unread": ("dot", palette.accent) if paper.is_unread else ("begun", palette.muted),
            "read": ("check", palette.muted),
            "dismissed": ("close", palette.muted),
        }[paper.status]
        icons.draw(painter, *(("trash", palette.danger) if paper.trashed else status), left, middle)
        if paper.starred:
            icons.draw(painter, "star-filled", palette.star, left, middle + line)
        elif hovered:
            icons.draw(painter, "star", palette.muted, left, middle + line)
