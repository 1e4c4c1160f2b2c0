"""All about the current entry: what was found, both sides, and the choice."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from reader.gui.bibliography.checker import Checker
from reader.gui.bibliography.entry_list import title_of
from reader.gui.bibliography.review import Review
from reader.gui.bibliography.settling import Settling
from reader.gui.bibliography.side_by_side import SideBySide
from reader.gui.core import localised, tr
from reader.gui.look import (
    STRETCH,
    LineLabel,
    Theme,
    button,
    column,
    label,
    panel,
    reserve_scroll_bar,
    row,
    shortened,
)
from reader.markup import plain_text
from reader.records.checks import CheckedEntry

_LONGEST_ABSTRACT = 3000
_LONGEST_MESSAGE = 400


class EntryPane(QWidget):
    decided = Signal(bool)  # whether all of the entry's differences are accepted
    paper_requested = Signal()

    def __init__(self, theme: Theme, review: Review, checker: Checker) -> None:
        super().__init__()
        self._review = review
        self.title, self.place = label("", "strong", wrap=True), LineLabel("muted")
        self.findings, self.abstract = label(wrap=True), label("", "muted", wrap=True)
        self.doubt = label(
            tr("It may mean another paper. Look before you accept."), "danger", wrap=True
        )
        self.sides, self.settling = SideBySide(theme, review), Settling(review, checker)
        self._abstract_heading = label(tr("Abstract"), "section")
        heading = column(self.title, self.place, spacing=2)
        abstract = column(8, self._abstract_heading, self.abstract, spacing=4)
        items = (heading, self.findings, self.doubt, self.sides, self.settling, abstract, STRETCH)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(panel(column(*items, spacing=14, margins=(0, 6))))
        reserve_scroll_bar(self._scroll)
        self.accept = button(tr("Accept  (a)"), lambda: self.decided.emit(True))
        self.leave = button(tr("Leave  (l)"), lambda: self.decided.emit(False))
        self.show_paper = button(tr("Show in the library  (o)"), self.paper_requested.emit, "link")
        foot = row(self.accept, self.leave, STRETCH, self.show_paper, margins=(0, 8))
        self._foot = panel(foot, "listFooter")
        self.setLayout(column(self._scroll, self._foot, spacing=0))

    def scroll_by(self, halves: int) -> None:
        bar = self._scroll.verticalScrollBar()
        bar.setValue(bar.value() + halves * bar.pageStep() // 2)

    def show_entry(self, number: int) -> None:
        entry = self._review.report.rows[number]
        can_choose = bool(self._review.repairs_of(number))
        self.title.setText(title_of(entry))
        self.place.setText(tr("{key}, line {line}", key=shortened(entry.key, 80), line=entry.line))
        self.findings.setText(_findings(entry))
        self.doubt.setVisible(can_choose and not entry.is_sure)
        self.sides.show_entry(number)
        self.sides.setVisible(bool(entry.entry.title))
        self.settling.show_entry(number)
        abstract = entry.record.abstract[:_LONGEST_ABSTRACT] if entry.record else ""
        self.abstract.setText(" ".join(plain_text(abstract).split()))
        for widget in (self._abstract_heading, self.abstract):
            widget.setVisible(bool(abstract))
        for choice in (self.accept, self.leave):
            choice.setVisible(can_choose)
        self.show_paper.setVisible(entry.id is not None)
        self._foot.setVisible(can_choose or entry.id is not None)
        self._scroll.verticalScrollBar().setValue(0)


def _findings(entry: CheckedEntry) -> str:
    if entry.problems:
        return "\n".join(shortened(localised(each), _LONGEST_MESSAGE) for each in entry.problems)
    if entry.verdict == "ok":
        return tr("It agrees with the record.")
    return tr("No record of it was found, which does not make it wrong.")
