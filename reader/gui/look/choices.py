"""A list to pick from while typing goes on elsewhere."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from reader.gui.look.painting import draw_pill
from reader.gui.look.theme import Theme
from reader.gui.look.widgets import Index
from reader.gui.screen_reader import announce

ROW_HEIGHT = 28
_HINT = Qt.ItemDataRole.AccessibleDescriptionRole
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: 8, Qt.Key.Key_PageUp: -8}


class Choices(QListWidget):
    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_ChoiceDelegate(theme, self))
        self.currentTextChanged.connect(self._announce)

    def _announce(self, name: str) -> None:
        announce(self.window(), name)

    def offer(self, choices: Sequence[tuple[str, str]]) -> None:
        """Replace the choices. Each is a name, and a hint that stands to its right."""
        self.clear()
        for name, hint in choices:
            item = QListWidgetItem(name, self)
            item.setData(_HINT, hint)
            item.setSizeHint(QSize(0, ROW_HEIGHT))
        self.setCurrentRow(0)

    def follow_key(self, key: QKeyEvent) -> bool:
        """Move through the list for an arrow or page key. False for any other key."""
        if step := _STEPS.get(Qt.Key(key.key())):
            self.setCurrentRow(min(max(self.currentRow() + step, 0), self.count() - 1))
        return bool(step)


class _ChoiceDelegate(QStyledItemDelegate):
    def __init__(self, theme: Theme, choices: Choices) -> None:
        super().__init__(choices)
        self._theme = theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            draw_pill(painter, option.rect, self._theme.colour("selection"))
        area = option.rect.adjusted(8, 0, -8, 0)
        for text, colour, side, room in (
            (index.data(_HINT), "muted", Qt.AlignmentFlag.AlignRight, 0.4),
            (index.data(), "text", Qt.AlignmentFlag.AlignLeft, 1),
        ):
            width = round(room * area.width())
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)
            painter.setPen(self._theme.colour(colour))
            painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, shown)
            area.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(shown) - 12, 0)
        painter.restore()
