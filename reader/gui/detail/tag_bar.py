"""A paper's tags as chips, and the field that adds one."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QWidget

from reader.gui.core import Workspace, tr
from reader.gui.look import Theme, as_tooltip, button, discard, icons
from reader.gui.look.fields import ENTER_KEYS, ERASE_KEYS, CompletingField
from reader.gui.look.flow import FlowLayout
from reader.gui.look.painting import CHIP_PADDING, draw_chip
from reader.gui.papers.listing import Listing
from reader.records.tag_paths import abridged
from reader.system import limits

_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_CROSS = 13
_WIDEST_CHIP = 220
_LONGEST_PATH = 28  # characters of a nested tag that fit in it
_MOST_CHIPS = 12  # more would push the note out of the window


class Chip(QAbstractButton):
    """One of a paper's tags. A click shows its papers, and the cross or Delete takes it off."""

    removed = Signal()

    def __init__(self, name: str, tint: tuple[str, str]) -> None:
        super().__init__()
        self.name = name
        self._tint = tint
        self._caption = abridged(name, _LONGEST_PATH)
        if len(name) > _LONGEST_PATH:
            self.setToolTip(as_tooltip(name))
        self.setAccessibleName(tr("Tag {name}", name=name))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self._caption) + 2 * CHIP_PADDING + _CROSS
        return QSize(min(width, _WIDEST_CHIP), self.fontMetrics().height() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.rect().adjusted(0, 1, 0, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_chip(painter, self._caption, area, self._tint, reserved=_CROSS)
            icons.draw(painter, "close", self._tint[1], area.right() - 18, self.height() / 2)
            if self.hasFocus():
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QColor(self._tint[1]))
                radius = area.height() / 2
                painter.drawRoundedRect(area.adjusted(1, 0, -1, 0), radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().x() > self.width() - _CROSS - CHIP_PADDING:
            self.removed.emit()
        else:
            super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in ERASE_KEYS:
            event.accept()  # or Delete would be the shortcut that trashes the paper
            if event.type() == QEvent.Type.KeyPress:
                self.removed.emit()
            return True
        return super().event(event)


class TagField(CompletingField):
    entered = Signal(str)
    finished = Signal()

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        super().__init__(theme)
        self._workspace = workspace
        self.setObjectName("tagField")
        self.setAccessibleName(tr("Add a tag"))
        self.setPlaceholderText(tr("Add a tag"))
        self.setMaxLength(limits.TAG_CHARACTERS)

    def completions(self) -> list[str]:
        typed = self.text().strip().casefold()
        names = [tag.name for tag in self._workspace.overview.tags if typed in tag.name.casefold()]
        return sorted(names, key=lambda name: name.casefold().find(typed)) if typed else []

    def complete(self, completion: str) -> None:
        self.setText("")  # unlike clear(), this leaves the field nothing to undo
        self.setPlaceholderText(tr("Another, or Enter to finish"))
        self.entered.emit(completion)

    def sizeHint(self) -> QSize:
        longest = self.fontMetrics().horizontalAdvance(tr("Another, or Enter to finish"))
        return QSize(max(longest + 24, 180), super().sizeHint().height())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setPlaceholderText(tr("Add a tag"))
        super().focusOutEvent(event)

    def event(self, event: QEvent) -> bool:
        is_history_key = isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS))
        if is_history_key and event.type() == QEvent.Type.ShortcutOverride and not self.text():
            event.ignore()  # so that the window's Undo takes back the tag that was just added
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The field keeps the focus after a tag, or the next one's letters would be commands.
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif self.text().strip():
            self.complete(self.text())
        else:
            self.finished.emit()


class TagBar(QWidget):
    removed = Signal(str)
    opened = Signal(str)
    rearranged = Signal()

    def __init__(self, theme: Theme, workspace: Workspace, listing: Listing) -> None:
        super().__init__()
        self._theme = theme
        self._workspace = workspace
        self._listing = listing
        self._shown: list[tuple[str, tuple[str, str]]] = []
        self._paper_id: int | None = None
        self.chips: list[Chip] = []
        self.field = TagField(theme, workspace)
        self._flow = FlowLayout(spacing=4)
        self.setLayout(self._flow)
        self.more = button("", self._list_all, "link")
        self.more.hide()
        self._flow.addWidget(self.more)
        self._flow.addWidget(self.field)
        self._refresh()
        for changed in (theme.changed, workspace.changed, listing.paper_changed):
            changed.connect(self._refresh)

    def _refresh(self) -> None:
        if self._paper_id != self._listing.paper_id:  # half a tag was meant for the last paper
            self._paper_id = self._listing.paper_id
            self.field.setText("")
        names = self._listing.paper.tags if self._listing.paper else []
        if has_more := len(names) > _MOST_CHIPS:
            self.more.setText(tr("All {count:,} tags", count=len(names)))
        self.more.setVisible(has_more)
        tint, colours = self._theme.palette.tint, self._workspace.tag_colours
        wanted = [(name, tint(colours.get(name, ""), name)) for name in names[:_MOST_CHIPS]]
        if wanted != self._shown:
            self._show_chips(wanted)
            self.rearranged.emit()

    def _show_chips(self, wanted: list[tuple[str, tuple[str, str]]]) -> None:
        for chip in self.chips:
            if chip.hasFocus():
                self.field.setFocus()
            discard(chip)
        self._shown, self.chips = wanted, [Chip(*look) for look in wanted]
        for number, chip in enumerate(self.chips):
            chip.removed.connect(lambda name=chip.name: self.removed.emit(name))
            chip.clicked.connect(lambda *_, name=chip.name: self.opened.emit(name))
            self._flow.insert(number, chip)
            chip.show()
            # Qt can only put one widget after another, so these two swap places.
            self.setTabOrder(self.field, chip)
            self.setTabOrder(chip, self.field)

    def _list_all(self) -> None:
        from reader.gui.dialogs.tags import TagsDialog

        if paper := self._listing.paper:
            TagsDialog(self.window(), paper.tags, self.opened.emit, self.removed.emit).open()
