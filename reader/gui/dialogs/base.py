"""The frame that every dialog shares."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QListWidget,
    QPushButton,
    QScrollArea,
    QTreeWidget,
    QWidget,
)

from reader.gui.core import tr
from reader.gui.look import Item, as_caption, column, label, named

_TITLE_BAR = 40  # pixels, at most, with the rest of a window's frame


def plain_table(name: str, columns: int, stretched: int = 0) -> QTreeWidget:
    """A table without headers. The column `stretched` takes the width that the others leave."""
    table = named(name, QTreeWidget(columnCount=columns))
    table.setHeaderHidden(True)
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    header = table.header()
    header.setStretchLastSection(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(stretched, QHeaderView.ResizeMode.Stretch)
    return table


class Dialog(QDialog):
    _shows_every_row = False  # whether its lists are made tall enough not to scroll

    def __init__(self, parent: QWidget | None, title: str, width: int = 460) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(width)
        self._heading = label(title, "title", wrap=True)
        self._buttons = QDialogButtonBox()
        self._buttons.rejected.connect(self.reject)
        self._buttons.accepted.connect(self.accept)
        self._warning = label(tr("Press Esc again to discard what you typed."), "danger")
        self.confirm: QPushButton | None = None

    def lay_out(self, *items: Item, confirm: str = "", dismiss: str = "") -> None:
        """Stack the items between the heading and the buttons. No `confirm` means only Close."""
        roles = QDialogButtonBox.ButtonRole
        dismiss = dismiss or (tr("Cancel") if confirm else tr("Close"))
        self._dismiss = self._buttons.addButton(dismiss, roles.RejectRole)
        self._dismiss.setAutoDefault(False)
        if confirm:
            self.confirm = self._buttons.addButton(as_caption(confirm), roles.AcceptRole)
            self.confirm.setAutoDefault(False)  # or it stops being the default as the focus leaves
            self.confirm.setDefault(True)
        self.setLayout(
            column(
                self._heading, *items, 6, self._warning, self._buttons, spacing=10, margins=(22, 18)
            )
        )
        self._warning.hide()
        for rows in self.findChildren(QListWidget):
            rows.ensurePolished()  # or its rows are measured without their padding
            rows.doItemsLayout()
            if self._shows_every_row:
                rows.setMinimumHeight(sum(map(rows.sizeHintForRow, range(rows.count()))) + 14)
        # Left to itself, Qt measures wrapped text at a narrower width than it gets.
        width = max(self.minimumWidth(), self.minimumSizeHint().width())
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))

    def lay_out_scrolling(self, sheet: QWidget) -> None:
        """Show all of one tall widget, which scrolls only on a screen that is too low for it."""
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QScrollArea.Shape.NoFrame)
        area.setWidget(sheet)
        self.lay_out(area)
        wanted = sheet.sizeHint()
        area.setMinimumWidth(wanted.width() + area.verticalScrollBar().sizeHint().width())
        area.updateGeometry()
        least = self.minimumSizeHint()
        height = least.height() - area.minimumSizeHint().height() + wanted.height()
        self.resize(least.width(), min(height, self.screen().availableSize().height() - _TITLE_BAR))

    def ask(self, confirmed: Callable[[], object], focus: QWidget | None = None) -> None:
        self.accepted.connect(confirmed)
        self.open()
        if focus:
            focus.setFocus()

    def dismiss_on_enter(self) -> None:
        """Make Enter dismiss the dialog, for a question that a stray key must not agree to."""
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(True)  # so that Enter presses the one that has the focus
        self._dismiss.setDefault(True)
        self._dismiss.setFocus()

    def has_unsaved_text(self) -> bool:
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Esc keeps the text of a note, so people press it here expecting the same.
        if (
            event.key() == Qt.Key.Key_Escape
            and self.has_unsaved_text()
            and self._warning.isHidden()
        ):
            self._warning.show()
        else:
            super().keyPressEvent(event)

    def allow_confirming(self, allowed: bool) -> None:
        if self.confirm:
            self.confirm.setEnabled(allowed)

    def add_buttons(self, *buttons: QPushButton) -> None:
        """Add buttons that leave the dialog open, set apart from those that close it."""
        for each in buttons:
            self._buttons.addButton(each, QDialogButtonBox.ButtonRole.ResetRole)
            each.setAutoDefault(False)

    def add_alternative(self, text: str, act: Callable[[], object]) -> None:
        """Add a button, set apart, that dismisses the dialog and calls `act`."""
        alternative = self._buttons.addButton(text, QDialogButtonBox.ButtonRole.ResetRole)
        alternative.setAutoDefault(False)
        alternative.clicked.connect(self.reject)
        alternative.clicked.connect(lambda: act())
