"""Laying out and painting one work: its title, what is known of it, and its star or Add button."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from reader.formats.references.entry import record_in
from reader.gui.core import Workspace, tr
from reader.gui.look import Index, Theme, icons
from reader.gui.look.painting import draw_pill
from reader.gui.papers.cards import Card, CardDelegate
from reader.gui.papers.excerpts import bylines
from reader.gui.works.marks import marks_in_words
from reader.markup import plain_text
from reader.records.bylines import byline
from reader.records.paper import Paper
from reader.records.references import CitingSentence, Work

_PADDING, _INSET = 7, 12
_COUNT_WIDTH = 38
_LONGEST_BYLINE = 60


class Row(NamedTuple):
    work: Work
    sentence: CitingSentence | None = None  # in which that work cites another

    @classmethod
    def of(cls, sentence: CitingSentence) -> "Row":
        return cls(Work(sentence.paper.id, sentence.paper.title), sentence)


@dataclass
class WorkCard(Card):
    button: QRect = field(default_factory=QRect)
    icon: str = ""  # of the button


def _described(work: Work) -> str:
    """What a card shows under its title, for a screen reader."""
    parts = (
        tr("In your library") if work.paper_id else tr("Not here yet"),
        work.cited_by and f"{work.cited_by}×",
        work.record.published if work.record else work.title and work.entry,
    )
    return ", ".join(part for part in parts if part)


class WorkModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def set_rows(self, rows: list[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        work, sentence = self.rows[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return plain_text(work.title) or work.entry
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return sentence.text if sentence else _described(work)
        return None


class WorkDelegate(CardDelegate):
    def __init__(self, theme: Theme, workspace: Workspace, model: WorkModel, left: int) -> None:
        super().__init__(theme)
        self._workspace, self._model, self._left = workspace, model, left
        self.adding: set[str] = set()  # the titles and entries of the works on their way in
        self.is_selected: Callable[[int, bool], bool] = lambda row, is_current: is_current

    def lay_out(self, row: int, width: int) -> WorkCard:
        (work, sentence), font = self._model.rows[row], self._theme.font
        paper = next(iter(self._workspace.papers([work.paper_id] if work.paper_id else [])), None)
        left = self._left + _COUNT_WIDTH * bool(work.cited_by)
        card = WorkCard(left, width - left - self._left, height=_PADDING)
        if work.cited_by:
            count = self._pen(font(13, bold=True), "accent").lay_out(f"{work.cited_by}×", left)
            card.texts.append((count, self._left, _PADDING))
        room = card.width - (0 if sentence else self._add_button(card, work, paper))
        before = self._model.rows[row - 1] if row else None
        if not (sentence and before and before.work == work):  # it heads all its sentences
            self._add_heading(card, work, paper, room, is_brief=sentence is not None)
        if sentence:
            self._add_sentence(card, sentence)
        card.height += _PADDING
        return card

    def _add_button(self, card: WorkCard, work: Work, paper: Paper | None) -> int:
        """Returns the width that it takes."""
        pen, right = self._pen(self._theme.font(12), "accent"), card.left + card.width
        width = icons.SIZE
        if paper:
            card.icon = "star-filled" if paper.starred else "star"
        else:
            is_coming = (work.entry or work.title) in self.adding
            card.icon, text = "plus", tr("Adding…") if is_coming else tr("Add")
            width += (length := pen.metrics.horizontalAdvance(text) + 3)
            card.texts.append((pen.lay_out(text, 4 * length), right - length + 2, _PADDING + 1))
        card.button = QRect(right - width, _PADDING, width, pen.line_height).adjusted(-6, -4, 6, 6)
        return card.button.width()

    def _add_heading(
        self, card: Card, work: Work, paper: Paper | None, room: int, *, is_brief: bool
    ) -> None:
        font, record = self._theme.font, paper or work.record
        if record is None and work.cited_by and work.title:  # its entry is only one of several
            record = record_in(work.entry)
        title = plain_text(record.title if record else work.title)
        is_new = paper is None or paper.is_unread or is_brief
        strong, small = self._pen(font(13, bold=True), "text"), self._pen(font(12), "muted")
        plain = self._pen(font(13), "text" if is_new else "muted")
        pen = strong if title and is_new else plain
        card.add(pen.lay_out(title or work.entry, room, 1 if is_brief else 3), card.left)
        if work.entry and not (record and work.cited_by):
            details = [(work.entry, 2)] * bool(title)
        elif record:
            names = bylines(paper, None) if paper else [byline(record)]
            who = next((it for it in names if len(it) <= _LONGEST_BYLINE), "".join(names[-1:]))
            details = [("  ·  ".join(filter(None, (record.published, who))), 1)]
            details += [(plain_text(record.abstract[:600]), 2)] * bool(work.record)
        else:
            details = []
        if paper and not is_brief and (paper.mine or not work.cited_by):
            details.append((marks_in_words(paper), 0))
        for text, most_lines in (each for each in details if each[0]):
            pen = small if most_lines else self._pen(font(12), "accent")
            card.add(pen.lay_out(text, card.width, most_lines or 1), card.left)

    def _add_sentence(self, card: Card, sentence: CitingSentence) -> None:
        left, width, highlight = card.left + _INSET, card.width - _INSET, sentence.highlight
        card.height += 3 * bool(card.texts)
        pen = self._pen(self._theme.reading_font(14), "text")
        lines = pen.lay_out(sentence.text, width, 6, sentence.citations)
        card.stripe = QRectF(card.left + 0.5, card.height + 2.5, 4, lines.height - 4)
        card.colour = highlight.colour if highlight else ""
        card.add(lines, left)
        if highlight:
            self._add_own_words(card, highlight.comment, _INSET, 3)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme = self._theme
        if not isinstance(card := self.cards.get(index.row()), WorkCard):
            return
        painter.fillRect(option.rect, theme.colour("surface"))  # over Qt's own selection
        painter.save()
        painter.translate(option.rect.topLeft())
        is_current = bool(option.state & QStyle.StateFlag.State_Selected)
        is_selected = self.is_selected(index.row(), is_current)
        if is_selected or option.state & QStyle.StateFlag.State_MouseOver:
            margin = max(self._left - 9, 0)
            area = QRect(margin, 1, option.rect.width() - 2 * margin, card.height - 2)
            draw_pill(painter, area, theme.colour("selection" if is_selected else "hover"))
        if not (card.colour or card.stripe.isNull()):
            painter.fillRect(card.stripe.adjusted(1, 0, -1, 0), theme.colour("outline"))
        self._draw(painter, card)
        if card.icon:
            ink = {"star-filled": "star", "star": "muted", "plus": "accent"}[card.icon]
            middle = card.button.center().y()
            icons.draw(
                painter, card.icon, getattr(theme.palette, ink), card.button.left() + 6, middle
            )
        painter.restore()
