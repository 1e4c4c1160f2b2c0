"""Painting an entry of the sidebar."""

import re
from typing import Protocol

from PySide6.QtCore import QObject, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from reader.gui.chrome.sidebar_entries import Entry
from reader.gui.core import Workspace, tr
from reader.gui.look import Index, Theme, icons
from reader.gui.look.painting import Lines, Pen, draw_pill
from reader.gui.papers.listing import Listing

_ROW_HEIGHT = 27
_SPACE_ABOVE_HEADING = 9
_AROUND_TOPIC = 66  # pixels of margins, dot and scroll bar
_MOST_TOPIC_LINES = 4
_SECOND_LINE = 16
_AFTER_TAG = 38  # pixels of gaps, margins and scroll bar
_BREAK = re.compile(r"(?<=[ \-_/∕\u3400-\u9fff，、；。：）])(?![，、；。：）])")
_MARGIN, _INDENT, _DEEPEST = 8, 12, 5


def end_of_icon(entry: Entry) -> int:
    """How far from the left a click is still on the icon, which for a parent tag folds it."""
    return 2 * _MARGIN + _INDENT * min(entry.depth, _DEEPEST) + icons.SIZE + 4


class SidebarState(Protocol):
    entries: list[Entry]
    counts: dict[str, int]
    drop_target: Entry | None
    dragged: Entry | None
    listing: Listing
    workspace: Workspace

    def width(self) -> int: ...

    def takes_dragged(self, entry: Entry) -> bool: ...


def _arrow(entry: Entry) -> str:
    return "down" if entry.is_open else "right"


class EntryDelegate(QStyledItemDelegate):
    def __init__(self, theme: Theme, sidebar: SidebarState, parent: QObject) -> None:
        super().__init__(parent)
        self._theme = theme
        self._sidebar = sidebar
        self._metrics = QFontMetrics(theme.font(zoomed=False))

    def _label_lines(self, entry: Entry) -> list[str]:
        """A tag's name takes a second line if it has to, as indented names have little room."""
        if not entry.tag:
            return [entry.label]
        advance, count = (
            self._metrics.horizontalAdvance,
            self._sidebar.counts.get(entry.counted or ""),
        )
        room = self._sidebar.width() - end_of_icon(entry) - _AFTER_TAG
        room -= advance(f"{max(count or 0, 10):,}")
        if advance(entry.label) <= room:
            return [entry.label]
        first, *rest = _BREAK.split(entry.label)
        while rest and advance(first + rest[0].rstrip()) <= room:
            first += rest.pop(0)
        return list(filter(None, (first.rstrip(), "".join(rest))))

    def _topic_name(self, entry: Entry) -> Lines:
        """A topic's name wraps, as its last words may be all that tells it from another."""
        ink = self._theme.colour("text")
        pen = Pen(self._theme.font(12, zoomed=False), ink, ink)
        count = pen.metrics.horizontalAdvance(
            f"{self._sidebar.counts.get(entry.counted or '', 0):,}"
        )
        width = self._sidebar.width() - _AROUND_TOPIC - count
        return pen.lay_out(entry.label, width, _MOST_TOPIC_LINES)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._sidebar.entries[index.row()]
        if entry.topic is not None:
            return QSize(0, self._topic_name(entry).height + 10)
        more = _SECOND_LINE * (len(self._label_lines(entry)) - 1)
        return QSize(0, _ROW_HEIGHT + _SPACE_ABOVE_HEADING * entry.is_heading + more)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, sidebar = self._theme, self._sidebar
        entry = sidebar.entries[index.row()]
        area = option.rect.adjusted(_MARGIN, _SPACE_ABOVE_HEADING * entry.is_heading, -_MARGIN, -1)
        is_shown = entry.shows(sidebar.listing.request.view)
        is_aimed_at = entry is sidebar.drop_target or option.state & QStyle.StateFlag.State_HasFocus
        painter.save()
        if is_shown or is_aimed_at or option.state & QStyle.StateFlag.State_MouseOver:
            fill = theme.colour("selection" if is_shown else "hover")
            draw_pill(painter, area, fill, theme.colour("accent") if is_aimed_at else None)
        area.adjust(_MARGIN + _INDENT * min(entry.depth, _DEEPEST), 0, -_MARGIN, 0)
        if entry.topic is not None:
            self._topic_name(entry).draw(painter, area.left() + icons.SIZE + 4, area.top() + 4)
        area.setHeight(_ROW_HEIGHT - 1)
        middle = area.center().y() + 1
        if entry.is_heading:
            icons.draw(painter, _arrow(entry), theme.palette.muted, area.right() - 12, middle)
        else:
            self._draw_icon(painter, entry, area, is_shown)
            area.setLeft(area.left() + icons.SIZE + 8)

        painter.setFont(theme.font(12, bold=entry.is_heading, zoomed=False))
        painter.setPen(theme.colour("muted"))
        if entry.counted is not None and (count := sidebar.counts.get(entry.counted)):
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            area.setRight(painter.drawText(area, right, f"{count:,}").left() - 6)
        if entry.view:
            painter.setFont(theme.font(bold=is_shown, zoomed=False))
            painter.setPen(theme.colour("text"))
        if entry.topic is None:
            is_way_out = entry.is_heading and sidebar.dragged and sidebar.takes_dragged(entry)
            for line in [tr("Move to the top level")] if is_way_out else self._label_lines(entry):
                cut = Qt.TextElideMode.ElideRight
                text = painter.fontMetrics().elidedText(line, cut, area.width())
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
                area.translate(0, _SECOND_LINE)
                area.setRight(option.rect.right() - 2 * _MARGIN)
        painter.restore()

    def _draw_icon(self, painter: QPainter, entry: Entry, area: QRect, is_shown: bool) -> None:
        palette, middle = self._theme.palette, area.center().y() + 1
        colour = palette.accent if is_shown else palette.muted
        if entry.topic is not None:
            colour = self._theme.topic_colour(entry.topic).name()
        icon = _arrow(entry) if entry.icon == "tag" and entry.toggles else entry.icon
        if entry.tag:
            chosen = self._sidebar.workspace.tag_colours.get(entry.tag.name, "")
            fill, colour = palette.tint(chosen, entry.tag.name)
            if entry.tag.pin and entry.icon == "tag":  # its number key takes the icon's place
                if entry.toggles:
                    icons.draw(painter, icon, colour, area.left(), middle)
                    area.setLeft(area.left() + icons.SIZE + 4)
                key = QRect(area.left() - 1, middle - 9, icons.SIZE + 2, icons.SIZE + 2)
                draw_pill(painter, key, QColor(fill))
                painter.setPen(colour)
                painter.setFont(self._theme.font(11, bold=True, zoomed=False))
                painter.drawText(key, Qt.AlignmentFlag.AlignCenter, str(entry.tag.pin))
                return
        if icon:
            icons.draw(painter, icon, colour, area.left(), middle)
