"""The comparison's grid: its look, its keys and the editor of a cell."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from reader.gui.actions.platform_keys import command_modifiers, types_a_character
from reader.gui.core import Workspace, delayed, tr
from reader.gui.look import Index, Theme, as_tooltip, reserve_scroll_bar
from reader.gui.look.fields import ENTER_KEYS, ERASE_KEYS
from reader.gui.look.painting import Lines, Pen
from reader.gui.notes.text_box import NoteTextBox

_PADDING = 8
_MOST_LINES = 10
_NARROWEST, _WIDEST = 9, 30  # ems
_TITLE_SHARE = 1.5
_WIDEST_FITTED = 12  # ems
_STEPS = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}
_SOURCE = Qt.ItemDataRole.UserRole  # a cell's text as the note has it. None if it cannot be edited


class ComparisonTable(QTableWidget):
    typed = Signal(int, int, str)  # row, column, and all of the cell's text
    editing_ended = Signal()
    laid_out = Signal()
    refused = Signal()  # the user typed into a cell that cannot be edited

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        super().__init__()
        self._delegate = _CellDelegate(theme, workspace, self)
        self.fitted = 0  # so many columns after the titles are only as wide as their texts
        self.title_lines = 3
        self.setObjectName("comparison")
        self.setAccessibleName(tr("Comparison"))
        self.setItemDelegate(self._delegate)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        triggers = self.EditTrigger
        self.setEditTriggers(triggers.EditKeyPressed | triggers.AnyKeyPressed)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        reserve_scroll_bar(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self._soon = delayed(self, self.fit)
        self.clicked.connect(self._edit_if_possible)
        theme.changed.connect(self.fit)

    def show_row(self, row: int, cells: Sequence[tuple[str, str | None]]) -> None:
        """Each cell is the text to show and the text to edit, which is None if it is read-only."""
        for column, (shown, source) in enumerate(cells):
            item = self.item(row, column)
            if item is None:
                self.setItem(row, column, item := QTableWidgetItem())
            item.setText(shown)
            item.setData(_SOURCE, source)
            item.setToolTip(as_tooltip(shown) if len(shown) > (120 if column else 0) else "")
            editable = Qt.ItemFlag.ItemIsEditable
            item.setFlags(item.flags() & ~editable if source is None else item.flags() | editable)

    def fit(self) -> None:
        em = self._delegate.restyle()
        room, fitted = self.viewport().width(), range(1, self.fitted + 1)
        for column in fitted:
            texts = (self.model().index(row, column).data() for row in range(self.rowCount()))
            width = max(map(self._delegate.width_of, texts), default=0)
            heading = self.horizontalHeader().sectionSizeHint(column)
            self.setColumnWidth(column, max(min(width, _WIDEST_FITTED * em), heading))
            room -= self.columnWidth(column)
        shares = {0: _TITLE_SHARE} | dict.fromkeys(range(fitted.stop, self.columnCount()), 1)
        unit = max(room / sum(shares.values()), _NARROWEST * em)
        if len(shares) > 1:
            unit = min(unit, _WIDEST * em)
        for column, share in shares.items():
            self.setColumnWidth(column, int(share * unit))
        self.resizeRowsToContents()
        self.laid_out.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._soon.start(0)

    @property
    def editor(self) -> NoteTextBox | None:
        found = self.indexWidget(self.currentIndex())
        return found if isinstance(found, NoteTextBox) else None

    def _edit_if_possible(self, index: Index) -> None:
        if index.data(_SOURCE) is not None and self.editor is None:
            self.edit(index)

    def end_editing(self) -> None:
        if editor := self.editor:
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        if isinstance(editor, NoteTextBox):
            editor.finish_composing()
        super().closeEditor(editor, hint)
        self.editing_ended.emit()

    def go_on(self, key: Qt.Key) -> None:
        """Enter goes down, and Tab to the next cell that can be edited, row after row."""
        row, width = self.currentRow(), self.columnCount()
        if key in ENTER_KEYS:
            self.setCurrentCell(min(row + 1, self.rowCount() - 1), self.currentColumn())
        elif step := _STEPS.get(key):
            end = self.rowCount() * width if step > 0 else -1
            for place in range(row * width + self.currentColumn() + step, end, step):
                if (index := self.model().index(*divmod(place, width))).data(_SOURCE) is not None:
                    self.setCurrentIndex(index)
                    return

    def _is_for_cell(self, key: QKeyEvent) -> bool:
        """Whether the cell takes a key, so that its letters are not run as commands."""
        if key.matches(QKeySequence.StandardKey.Copy):
            return True
        if self.currentColumn() <= 0:
            return False
        erases = key.key() in ERASE_KEYS and not command_modifiers(key)
        return erases or types_a_character(key) or key.matches(QKeySequence.StandardKey.Paste)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            kind, key = event.type(), Qt.Key(event.key())
            if kind == QEvent.Type.ShortcutOverride and self._is_for_cell(event):
                event.accept()
                return True
            is_step = key in _STEPS and (self.currentColumn() > 0 or key == Qt.Key.Key_Tab)
            if kind == QEvent.Type.KeyPress and is_step and self.columnCount() > 1:
                self.go_on(key)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Copy):
            QGuiApplication.clipboard().setText(index.data() or "")
        elif self._is_for_cell(event) and index.data(_SOURCE) is None:
            self.refused.emit()
        elif self._is_for_cell(event) and event.key() == Qt.Key.Key_Delete:
            self.typed.emit(index.row(), index.column(), "")
            self.editing_ended.emit()
        elif self._is_for_cell(event) or event.key() in ENTER_KEYS:
            self._edit_if_possible(index)
            if self.editor and event.key() not in ENTER_KEYS:
                QGuiApplication.sendEvent(self.editor, event)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """A stray letter must not move the cursor."""


class _CellDelegate(QStyledItemDelegate):
    """Paints and edits cells. Typing reaches the note at once, so leaving a cell loses nothing."""

    def __init__(self, theme: Theme, workspace: Workspace, table: ComparisonTable) -> None:
        super().__init__(table)
        self._theme = theme
        self._workspace = workspace
        self._table = table
        self.restyle()

    def restyle(self) -> int:
        theme, ink = self._theme, self._theme.colour("text")
        self._title, self._cell = (Pen(theme.font(bold=bold), ink, ink) for bold in (True, False))
        return self._cell.font.pixelSize()

    def width_of(self, text: str | None) -> int:
        return QFontMetrics(self._cell.font).horizontalAdvance(text or "") + 3 * _PADDING

    def _lines(self, index: Index) -> Lines:
        width = self._table.columnWidth(index.column()) - 2 * _PADDING
        pen, most = (
            (self._cell, _MOST_LINES) if index.column() else (self._title, self._table.title_lines)
        )
        return pen.lay_out(index.data() or "", width, most)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, max(self._lines(index).height, 2 * self._cell.line_height) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if index.row() == self._table.currentRow():
            painter.fillRect(option.rect, self._theme.colour("hover"))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(self._theme.colour("accent"))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
        corner = option.rect.topLeft()
        self._lines(index).draw(painter, corner.x() + _PADDING, corner.y() + _PADDING)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = NoteTextBox(self._theme, self._workspace, parent)
        editor.setObjectName("cellEditor")
        editor.setAccessibleName(
            self._table.model().headerData(index.column(), Qt.Orientation.Horizontal)
        )
        editor.setFont(self._cell.font)
        editor.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        editor.setPlainText(index.data(_SOURCE))
        editor.moveCursor(editor.textCursor().MoveOperation.End)
        row, column = index.row(), index.column()
        editor.textChanged.connect(lambda: self._table.typed.emit(row, column, editor.text()))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Nothing to do, as `createEditor` set the text."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """Nothing to do, as each key was passed on to the note."""

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return super().eventFilter(editor, event)
        key, modifiers = Qt.Key(event.key()), event.modifiers()
        if isinstance(editor, NoteTextBox) and key in (Qt.Key.Key_Escape, *_STEPS, *ENTER_KEYS):
            if editor.is_composing or editor.is_choosing_link:
                return False
            if event.type() == QEvent.Type.KeyPress:
                if key in ENTER_KEYS and modifiers & Qt.KeyboardModifier.ShiftModifier:
                    editor.insertPlainText(" ")  # as a cell is one line
                    return True
                self._table.end_editing()
                self._table.go_on(key)
                return True
        return super().eventFilter(editor, event)
