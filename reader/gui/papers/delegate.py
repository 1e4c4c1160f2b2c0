"""Painting one row of the list."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from reader.gui.core.i18n import tr
from reader.gui.core.workspace import Workspace
from reader.gui.look import icons
from reader.gui.look.painting import CHIP_PADDING, Pen, draw_chip, draw_pill
from reader.gui.look.theme import Theme
from reader.gui.papers.captions import where_published
from reader.gui.papers.listing import Listing
from reader.gui.papers.model import Index
from reader.gui.papers.reasons import Reasons
from reader.markup import plain_text
from reader.paper import Paper

GUTTER = 36  # holds the star and the status
_PADDING = 9
_MOST_AUTHORS = 3
_NOTE_START = 200


class PaperDelegate(QStyledItemDelegate):
    """A row has four lines. The passage takes those that the title and the marks leave."""

    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, reasons: Reasons
    ) -> None:
        super().__init__()
        self._theme = theme
        self._workspace = workspace
        self._listing = listing
        self._reasons = reasons
        self.restyle()

    def restyle(self) -> None:
        theme = self._theme

        def pen(pixels: int, colour: str, *, bold: bool = False) -> Pen:
            font = theme.font(pixels, bold=bold)
            spacing = round(font.pixelSize() * 1.42)
            return Pen(font, theme.colour(colour), theme.colour("match"), spacing)

        self._titles = {
            "unread": pen(14, "text", bold=True),
            "read": pen(14, "text"),
            "dismissed": pen(14, "muted"),
        }
        self._small = pen(12, "muted")
        self._reason = pen(12, "accent")
        self._note = pen(12, "text")
        self._title_line = self._titles["unread"].line_height
        self.row_height = 2 * self._title_line + 2 * self._small.line_height + 2 * _PADDING + 4

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        paper = self._listing.model.paper(index.row())
        if paper is None:
            return
        painter.save()
        painter.fillRect(option.rect, self._theme.colour("surface"))  # over Qt's own selection
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected or hovered:
            focused = selected and option.state & QStyle.StateFlag.State_HasFocus
            draw_pill(
                painter,
                option.rect.adjusted(6, 1, -3, -1),
                self._theme.colour("selection" if selected else "panel"),
                self._theme.colour("text_selection") if focused else None,
            )
        else:
            bottom = option.rect.adjusted(GUTTER, option.rect.height() - 1, -12, 0)
            painter.fillRect(bottom, self._theme.colour("line"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        area = option.rect.adjusted(GUTTER, _PADDING, -12, -_PADDING)
        self._draw_gutter(painter, paper, area, hovered)
        self._draw_text(painter, paper, area)
        painter.restore()

    def _draw_gutter(self, painter: QPainter, paper: Paper, area: QRect, hovered: bool) -> None:
        palette = self._theme.palette
        left, middle = area.left() - 22, area.top() + self._title_line / 2
        status = {
            "unread": ("dot", palette.accent),
            "read": ("check", palette.muted),
            "dismissed": ("close", palette.muted),
        }[paper.status]
        icons.draw(painter, *(("trash", palette.danger) if paper.trashed else status), left, middle)
        if paper.starred:
            icons.draw(painter, "star-filled", palette.star, left, middle + self._title_line)
        elif hovered:
            icons.draw(painter, "star", palette.muted, left, middle + self._title_line)

    def _draw_text(self, painter: QPainter, paper: Paper, area: QRect) -> None:
        marker, small = self._listing.marker, self._small
        has_marks = bool(paper.tags or paper.note or paper.highlights)
        searching = bool(self._listing.request.text.strip())

        title, pen = plain_text(paper.title), self._titles[paper.status]
        if paper.provisional_title:
            pen = pen.slanted()
        most = 1 if has_marks + searching + self._reasons.apply > 1 else 2
        lines = pen.draw(painter, title, area, most, marker.spans(title, "title"))
        area.setTop(area.top() + max(lines, 1) * pen.line_height + 2)

        self._draw_byline(painter, paper, area)
        area.setTop(area.top() + small.line_height + 1)

        room = 3 - max(lines, 1) - has_marks
        if reason := self._reasons.of(paper.id):
            used = self._reason.draw(painter, reason, area, 1 if searching else room)
            area.setTop(area.top() + used * small.line_height)
            room -= used
        if room:
            per_line = 3 * area.width() // small.font.pixelSize()  # more than can fit
            passage = marker.passage(plain_text(paper.abstract), room * per_line)
            small.draw(painter, passage, area, room, marker.spans(passage, "abstract"))
        if has_marks:
            area.setTop(area.top() + room * small.line_height + 2)
            self._draw_marks(painter, paper, area)

    def _draw_byline(self, painter: QPainter, paper: Paper, area: QRect) -> None:
        """The authors give way, so that the venue is always readable."""
        marker, small = self._listing.marker, self._small
        metrics = QFontMetrics(small.font)
        names = paper.authors[:_MOST_AUTHORS]
        if len(paper.authors) > _MOST_AUTHORS:
            matching = (name for name in paper.authors[:50] if marker.spans(name, "author"))
            if (name := next(matching, names[0])) not in names:
                names = [name, *names[:-1]]
        authors = ", ".join(names) + (" …" if len(names) < len(paper.authors) else "")
        where = where_published(paper)
        if paper.provisional_title:
            authors = authors or tr("Provisional title")
        where = f"  ·  {where}" if where and authors else where
        room = max(area.width() - metrics.horizontalAdvance(where) - 4, area.width() // 3)
        authors = metrics.elidedText(authors, Qt.TextElideMode.ElideRight, room)
        small.draw(painter, authors + where, area, 1, marker.spans(authors, "author"))

    def _draw_marks(self, painter: QPainter, paper: Paper, area: QRect) -> None:
        palette, marker = self._theme.palette, self._listing.marker
        area.setHeight(self._small.line_height)
        painter.setFont(self._theme.font(11))
        words = [paper.note, *(f"{mark.comment} “{mark.quote}”" for mark in paper.highlights)]
        right = area.right() - (area.width() // 3 if any(words) else 0)
        room_for_count = painter.fontMetrics().horizontalAdvance(f"+{len(paper.tags)}") + 16
        for number, name in enumerate(paper.tags):
            width = painter.fontMetrics().horizontalAdvance(name) + 2 * CHIP_PADDING
            width = min(width, area.width() // 2)
            tint = self._workspace.tint(palette, name)
            if overflows := number and area.left() + width + room_for_count > right:
                name, tint = f"+{len(paper.tags) - number}", palette.tint("grey")
                width = painter.fontMetrics().horizontalAdvance(name) + 2 * CHIP_PADDING
            draw_chip(painter, name, QRect(area.left(), area.top(), width, area.height()), tint)
            area.setLeft(area.left() + width + 4)
            if overflows:
                break
        if any(words):
            matching = next((text for text in words if marker.spans(text, "note")), None)
            text = matching or next(text for text in words if text)
            icon = "note" if text is paper.note else "highlight"
            icons.draw(painter, icon, palette.muted, area.left(), area.center().y() + 1)
            area.setLeft(area.left() + icons.SIZE + 4)
            start = marker.passage(text, 60) if matching else plain_text(text[:_NOTE_START])
            start = " ".join(start.lstrip("#>-* ").split())
            self._note.draw(painter, start, area, 1, marker.spans(start, "note"))
