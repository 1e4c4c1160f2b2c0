"""Papers with their notes and highlights, each of which one key or click puts into the draft."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6 import QtGui
from PySide6.QtCore import QAbstractListModel, QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem, QToolTip

from reader.gui.core import Workspace, tr
from reader.gui.look import Index, Theme, as_tooltip, icons
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.look.painting import draw_pill
from reader.gui.notes.links import with_plain_titles
from reader.gui.papers.card_table import CardTable
from reader.gui.papers.cards import PADDING, Card, CardDelegate
from reader.markup import parse, plain_text
from reader.records.paper import Highlight, Paper
from reader.search.marker import Marker, marker_for

_LEFT, _BUTTON = 36, 28  # pixels, for the sign of being cited and for the button at the right
_BRIEF_LEFT, _RIGHT = 16, _BUTTON + 10
_NOTE_LINES, _NOTE_CHARACTERS = 6, 4000
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class Source(NamedTuple):
    """A paper, or one of its highlights."""

    paper_id: int
    highlight: Highlight | None = None


class _Rows(QAbstractListModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.sources: list[Source] = []
        self.cited: Collection[int] = ()
        self.marker = marker_for("")

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.sources)

    def paper(self, row: int) -> Paper | None:
        return next(iter(self.workspace.papers([self.sources[row].paper_id])), None)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in _TEXT_ROLES:
            return None
        if highlight := self.sources[index.row()].highlight:
            return highlight.cited
        paper = self.paper(index.row())
        state = tr("Cited") if paper and paper.id in self.cited else tr("Not cited yet")
        return f"{plain_text(paper.title)}\n{state}" if paper else None


def _button_in(row: QRect) -> QRect:
    return QRect(row.right() - _BUTTON - 6, row.top() + 5, _BUTTON, _BUTTON)


class _Delegate(CardDelegate):
    def __init__(self, theme: Theme, rows: _Rows, is_brief: bool) -> None:
        super().__init__(theme)
        self._rows, self._is_brief = rows, is_brief
        self.pointer = QPoint()

    @property
    def marker(self) -> Marker:
        return self._rows.marker

    def brief(self, paper: Paper, width: int) -> Card:
        card = Card(_BRIEF_LEFT, width - _BRIEF_LEFT - _RIGHT, height=3)
        self._add_title(card, paper, 1, tr("My papers") if paper.mine else "")
        card.height += 3
        return card

    def lay_out(self, row: int, width: int) -> Card:
        card = Card(_LEFT, width - _LEFT - _RIGHT)
        if highlight := self._rows.sources[row].highlight:
            self._add_highlight(card, highlight)
        elif (paper := self._rows.paper(row)) and self._is_brief:
            return self.brief(paper, width)
        elif paper:
            card.rule, card.height = 0 if row else None, 10
            self._add_title(card, paper, 3)
            note = with_plain_titles(self._rows.workspace, paper.note[:_NOTE_CHARACTERS])
            words = "".join(span.text for span in parse(note, note=True))
            self._add_own_words(card, words, 0, _NOTE_LINES)
            card.height += PADDING + 2
        return card

    def paint(self, painter: QtGui.QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, source = self._theme, self._rows.sources[index.row()]
        painter.fillRect(option.rect, theme.colour("surface"))  # over Qt's own selection
        if (card := self.cards.get(index.row())) is None:
            return
        painter.save()
        area, states = option.rect, QStyle.StateFlag
        if card.rule is not None:
            painter.fillRect(
                area.left() + 12, area.top(), area.width() - 18, 1, theme.colour("line")
            )
        is_current, is_pointed = (
            option.state & states.State_HasFocus,
            option.state & states.State_MouseOver,
        )
        if is_current or is_pointed:
            pill = area.adjusted(6, 0 if card.rule is None else 3, -3, -1)
            draw_pill(painter, pill, theme.colour("selection" if is_current else "hover"))
        button = _button_in(area)
        if is_pointed and button.contains(self.pointer):
            draw_pill(painter, button, theme.colour("raised"), theme.colour("accent"))
        ink = theme.palette.accent if is_current or is_pointed else theme.palette.muted
        icon = "quote" if source.highlight else "cite"
        icons.draw(painter, icon, ink, button.left() + 6, button.center().y() + 1)
        painter.translate(area.topLeft())
        if not (source.highlight or self._is_brief):
            is_cited = source.paper_id in self._rows.cited
            sign = (
                ("check", theme.palette.tint("green")[1])
                if is_cited
                else ("ring", theme.palette.muted)
            )
            icons.draw(painter, *sign, 13, 10 + theme.font().pixelSize() * 0.71)
        self._draw(painter, card)
        painter.restore()


class SourceList(CardTable):
    """A click on a row's button leaves the keys with the draft, for the next words."""

    taken = Signal(object, bool)  # a Source for the draft, and whether the keys stay here
    opened = Signal(object)  # a Source to look at

    def __init__(self, theme: Theme, workspace: Workspace, name: str, *, is_brief: bool) -> None:
        """A brief list has only a line for a paper's title, and one for its authors."""
        rows = _Rows(workspace)
        cards = _Delegate(theme, rows, is_brief)
        super().__init__(theme, rows, cards)
        self._rows, self._cards = rows, cards
        self.setObjectName("draftPapers")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def sources(self) -> list[Source]:
        return self._rows.sources

    @property
    def current(self) -> Source | None:
        return self.sources[self.row] if self.row >= 0 else None

    def show_sources(self, sources: list[Source], marker: Marker | None = None) -> None:
        """A new `marker` shows another search from its start. Otherwise the list stays put."""
        first, current, row = max(self.rowAt(0), 0), self.current, self.row
        on_top, top = self.sources[first : first + 1], self.rowViewportPosition(first)
        self._is_fitting = True
        self._rows.beginResetModel()
        self._rows.sources, self._rows.marker = sources, marker or self._rows.marker
        self._cards.cards.clear()
        self._rows.endResetModel()
        self._is_fitting = False
        if not sources:
            return
        if marker or not on_top:
            row = first = top = 0
        else:
            row = sources.index(current) if current in sources else min(row, len(sources) - 1)
            first = (
                sources.index(on_top[0]) if on_top[0] in sources else min(first, len(sources) - 1)
            )
        self._is_fitting = True
        self.setCurrentIndex(self._rows.index(max(row, 0)))
        self._is_fitting = False
        self._fit(first, top)

    def show_cited(self, cited: Collection[int]) -> None:
        self._rows.cited = cited
        self.viewport().update()

    def brief_height(self) -> int:
        """That of a row of a brief list, whose rows are alike."""
        return self._cards.brief(Paper(id=0, title="A", authors=["A"]), self.width()).height

    def step(self, step: int) -> None:
        self._go_to(self.row + step)

    def _go_to(self, row: int) -> None:
        self.setCurrentIndex(self._rows.index(min(max(row, 0), len(self.sources) - 1)))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not (self._is_fitting or QtGui.QGuiApplication.mouseButtons()):
            self._show_cursor()

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.current:
            stays = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.taken.emit(self.current, stays)
        elif event.key() == Qt.Key.Key_Space and self.current:
            self.opened.emit(self.current)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self._go_to(len(self.sources) * (event.key() == Qt.Key.Key_End))
        else:
            super().keyPressEvent(event)

    def _is_on_button(self, point: QPoint) -> bool:
        return _button_in(self.visualRect(self.indexAt(point))).contains(point)

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (index := self.indexAt(point)).isValid():
            self.setCurrentIndex(index)
            if self._is_on_button(point):
                self.taken.emit(self.current, False)
            else:
                self.opened.emit(self.current)

    def mouseDoubleClickEvent(self, event: QtGui.QMouseEvent) -> None:
        """Its first click has acted, and a second citation is not what was meant."""

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        self._cards.pointer = event.position().toPoint()
        self.update(self.indexAt(self._cards.pointer))

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QtGui.QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().viewportEvent(event)
        text, index = "", self.indexAt(event.pos())
        if index.isValid():
            is_quote = self.sources[index.row()].highlight is not None
            if self._is_on_button(event.pos()):
                text = tr("Quote in the draft") if is_quote else tr("Cite in the draft")
            elif not is_quote:
                text = index.data() or ""
        QToolTip.showText(event.globalPos(), as_tooltip(text), self)
        return True
