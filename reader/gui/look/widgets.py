"""Labels, buttons and layouts. Text that they are given is never read as HTML."""

import html
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from reader.gui.look import icons
from reader.gui.look.chinese import with_whole_words, without_stray_spaces
from reader.gui.look.theme import Theme

Index = QModelIndex | QPersistentModelIndex
STRETCH = None
Item = QWidget | QLayout | int | None  # a number is that much space
Widget = TypeVar("Widget", bound=QWidget)
_ICON_GAP = 3
_LONGEST_CLAUSE = 20  # Chinese characters that are kept on one line


def as_tooltip(text: str) -> str:
    lines = "\n".join(textwrap.fill(line, 70) for line in text[:1000].splitlines())
    if "<" not in lines and "&" not in lines:
        return lines  # a screen reader would say the markup
    # Qt guesses whether a tooltip is HTML, so one that it could mistake is given as HTML.
    return f'<p style="white-space: pre">{html.escape(lines)}</p>'


def as_caption(text: str) -> str:
    """Escape text for a menu or a button, where "&" would underline the next letter."""
    return text.replace("&", "&&")


def shortened(text: str, length: int) -> str:
    text = " ".join(text[: 4 * length].split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def set_role(widget: QWidget, role: str) -> None:
    """Pick one of the style sheet's looks."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def named(name: str, widget: Widget) -> Widget:
    """The widget, with the name that a screen reader says for it."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = WrappedLabel(text) if wrap else QLabel(text, textFormat=Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    return made


class WrappedLabel(QLabel):
    """A label of several lines, which break inside no Chinese word."""

    def __init__(self, text: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setMinimumWidth(1)  # or one long word widens the pane
        self._longest_clause = _LONGEST_CLAUSE
        self.setText(text)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        self._text = without_stray_spaces(text)
        super().setText(with_whole_words(self._text, self._longest_clause))

    def clear(self) -> None:
        self.setText("")

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A clause that is wider than the label would be cut off, so it has to break."""
        super().resizeEvent(event)
        fitting = self.contentsRect().width() // max(self.fontInfo().pixelSize(), 1)
        longest = min(fitting - 2, _LONGEST_CLAUSE)  # with room for its punctuation
        if longest != self._longest_clause:
            self._longest_clause = longest
            self.setText(self._text)


class LineLabel(QLabel):
    """A label of one line, which ends in an ellipsis rather than ask for more room."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def setText(self, text: str) -> None:
        super().setText(without_stray_spaces(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.contentsRect().width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), text)


def button(text: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    made = QPushButton(as_caption(text), autoDefault=False)
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the list
    made.clicked.connect(lambda: clicked())
    return made


class IconButton(QPushButton):
    """A button whose icon follows the theme. Without text, its name is its tooltip."""

    def __init__(
        self, theme: Theme, icon: str, name: str, role: str = "quiet", *, text: bool = True
    ) -> None:
        super().__init__(as_caption(name) if text else "", autoDefault=False)
        self._theme = theme
        self._gap = _ICON_GAP if text else 0
        self.setProperty("role", role)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setIconSize(QSize(icons.SIZE + self._gap, icons.SIZE))
        if not text:
            self.setToolTip(as_tooltip(name))
        self._look = (icon, "accent" if role == "link" else "muted")
        self._draw_icon()
        theme.changed.connect(self._draw_icon)

    def set_icon(self, icon: str, colour: str) -> None:
        if self._look != (icon, colour):
            self._look = (icon, colour)
            self._draw_icon()

    def _draw_icon(self) -> None:
        icon, colour = self._look
        self.setIcon(icons.icon(icon, getattr(self._theme.palette, colour), self._gap))


def _fill(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: list[int]) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        if isinstance(item, QWidget):
            layout.addWidget(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        elif item is STRETCH:
            layout.addStretch(1)
        else:
            layout.addSpacing(item)


def row(*items: Item, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QHBoxLayout:
    """`margins` are those at the sides, then those above and below."""
    layout = QHBoxLayout()
    _fill(layout, items, spacing, [*margins, *margins])
    return layout


def column(*items: Item, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, spacing, [*margins, *margins])
    return layout


def panel(layout: QLayout, name: str = "") -> QWidget:
    """A widget for a layout. The style sheet finds it by its name."""
    made = QWidget()
    made.setObjectName(name)
    made.setLayout(layout)
    return made


def reserve_scroll_bar(area: QAbstractScrollArea) -> None:
    """Keep the scroll bar's room so that text never rewraps, but show it only when needed."""
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda lowest, highest: bar.setEnabled(highest > lowest))


def give_viewport(area: QAbstractScrollArea) -> None:
    """Speed up the launch: to wrap Qt's own viewport, PySide would load every widget class."""
    area.setViewport(QWidget())


def activate_on_enter(view: QAbstractItemView) -> None:
    """Make Enter emit `activated` for the current row, which Qt does not do on a Mac."""

    def activate() -> None:
        if view.currentIndex().isValid():
            view.activated.emit(view.currentIndex())

    shortcut = QShortcut(view)
    shortcut.setKeys([QKeySequence("Return"), QKeySequence("Enter")])
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.activated.connect(activate)


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()
