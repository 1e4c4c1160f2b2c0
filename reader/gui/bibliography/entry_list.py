"""The checked entries, a row each, with those that need a look first."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from reader.gui.bibliography.review import FIELD_NAMES, VERDICTS, Review
from reader.gui.core import localised, tr
from reader.gui.look import Index, Theme, reserve_scroll_bar, shortened
from reader.gui.look.painting import CHIP_PADDING, Pen, draw_chip, draw_pill
from reader.markup import plain_text
from reader.records.checks import CheckedEntry, Difference

_INDENT, _PADDING, _DOT = 26, 6, 8
_LONGEST_TITLE = 300
_TOP = QModelIndex()


def title_of(row: CheckedEntry) -> str:
    return shortened(plain_text(row.entry.title[: 4 * _LONGEST_TITLE]), _LONGEST_TITLE) or row.key


def _finding(row: CheckedEntry) -> str:
    if row.verdict == "published" and row.record:
        return row.record.published
    names = dict.fromkeys(_name_of(each, row) for each in row.differences)
    return ", ".join(names) or localised(VERDICTS[row.verdict][0])


def _name_of(difference: Difference, row: CheckedEntry) -> str:
    if difference.field:
        return localised(FIELD_NAMES[difference.field])
    if difference.said == row.key:
        return tr("Repeated key")
    return tr("Not in {edition}", edition=difference.said)


def _state(review: Review, row: int) -> tuple[str, str]:
    """What the user chose for an entry, and its colour."""
    choices = [review.choice(repair) for repair in review.repairs_of(row)]
    if not any(choices):
        return (tr("Left as it is"), "grey") if False in choices else ("", "")
    return tr("Accepted") if all(choices) else tr("Partly accepted"), "green"


class _Rows(QAbstractListModel):
    def __init__(self, review: Review) -> None:
        super().__init__(review)
        self._review = review

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self._review.order)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        row = self._review.report.rows[number := self._review.order[index.row()]]
        return f"{title_of(row)}\n{_finding(row)}\n{_state(self._review, number)[0]}"


class EntryList(QListView):
    moved = Signal()

    def __init__(self, theme: Theme, review: Review) -> None:
        super().__init__()
        self._review, self._rows = review, _Rows(review)
        self.setAccessibleName(tr("Entries"))
        self.setFrameShape(self.Shape.NoFrame)
        self.setUniformItemSizes(True)
        reserve_scroll_bar(self)
        self.setModel(self._rows)
        self.setItemDelegate(_RowPainter(theme, review, self))
        self.selectionModel().currentChanged.connect(self.moved)
        review.chosen.connect(self.viewport().update)

    @property
    def row(self) -> int | None:
        """The current entry's row in the report."""
        place, order = self.currentIndex().row(), self._review.order
        return order[place] if 0 <= place < len(order) else None

    def list_out(self) -> None:
        self._rows.beginResetModel()
        self._rows.endResetModel()

    def go_to(self, row: int, *, at_top: bool = False) -> None:
        self.setCurrentIndex(index := self._rows.index(self._review.order.index(row)))
        if at_top:
            self.scrollTo(index, self.ScrollHint.PositionAtTop)

    def step(self, by: int) -> None:
        if 0 <= (place := self.currentIndex().row() + by) < len(self._review.order):
            self.setCurrentIndex(self._rows.index(place))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""


class _RowPainter(QStyledItemDelegate):
    def __init__(self, theme: Theme, review: Review, parent: EntryList) -> None:
        super().__init__(parent)
        self._theme, self._review = theme, review
        self._make_pens()
        theme.changed.connect(self._make_pens)

    def _make_pens(self) -> None:
        theme, colour = self._theme, self._theme.colour
        self._title = Pen(theme.font(13, zoomed=False), colour("text"), colour("match"))
        self._detail = Pen(theme.font(12, zoomed=False), colour("muted"), colour("match"))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._title.line_height + self._detail.line_height + 2 * _PADDING + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        number, area, palette = self._review.order[index.row()], option.rect, self._theme.palette
        row, width = self._review.report.rows[number], area.width() - _INDENT - _PADDING
        left, top = area.left() + _INDENT, area.top() + _PADDING
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            draw_pill(painter, area, self._theme.colour("selection"))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(palette.tint(VERDICTS[row.verdict][1])[1]))
        painter.drawEllipse(
            area.left() + 10, top + (self._title.line_height - _DOT) // 2, _DOT, _DOT
        )
        self._title.lay_out(title_of(row), width).draw(painter, left, top)
        top += self._title.line_height + 2
        state, colour = _state(self._review, number)
        if state:
            taken = self._detail.metrics.horizontalAdvance(state) + 2 * CHIP_PADDING
            painter.setFont(self._detail.font)
            chip = QRect(left + width - taken, top, taken, self._detail.line_height)
            draw_chip(painter, state, chip, palette.tint(colour))
            width -= taken + _PADDING
        self._detail.lay_out(f"{_finding(row)}  ·  {row.key}", width).draw(painter, left, top)
        painter.restore()
