"""What a model proposes for the empty cells of a column. Only the user's word writes one."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QWidget

from reader.gui.actions import Act
from reader.gui.assistant import wording
from reader.gui.assistant.drawer import Drawer
from reader.gui.core import delayed, localised, tr
from reader.gui.core.jobs import Job
from reader.gui.look import (
    STRETCH,
    LineLabel,
    button,
    column,
    discard,
    label,
    panel,
    row,
    shortened,
)
from reader.gui.look.fields import is_text_field
from reader.gui.parts import Parts
from reader.markup import plain_text
from reader.markup.inert import defused
from reader.records.paper import Paper
from reader.records.replies import Proposal
from reader.session import Change, Session
from reader.session.assistance import Connect
from reader.system import ModelError, ReaderError

_LONGEST_QUOTE = 500


class Card(QWidget):
    def __init__(
        self,
        paper: Paper,
        proposal: Proposal,
        show: Callable[[], object],
        settle: Callable[["Card", bool], object],
    ) -> None:
        super().__init__()
        self.paper, self.proposal = paper, proposal
        self.setObjectName("proposal")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        title = LineLabel("muted")
        title.setText(" ".join(plain_text(paper.title).split()))
        self.value = label(proposal.value, "strong", wrap=True)
        self.quote = label(f"“{shortened(proposal.excerpt.text, _LONGEST_QUOTE)}”", wrap=True)
        self.place = button(wording.where(proposal.excerpt), show, "link")
        self.skip = button(tr("Skip"), lambda: settle(self, False), "quiet")
        self.accept = button(tr("Accept"), lambda: settle(self, True))
        texts = column(title, self.value, self.quote, spacing=2)
        line = row(texts, self.place, self.skip, self.accept, spacing=4, margins=(0, 7))
        line.setStretchFactor(texts, 1)
        self.setLayout(line)


class Proposals(Drawer):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.cards: list[Card] = []
        self._column = ""
        self._asked = self._total = self._without = 0
        self._problem = ""
        self._settled_at = 0.0
        self._soon = delayed(self, self._follow_comparison)  # once the panes have all followed
        self.heading = LineLabel("strong")
        self.state = label(role="muted", wrap=True)
        self.problem = label(role="danger", wrap=True)
        self.stop_button = button(tr("Stop"), self._break_off, "link")
        self._list = column(STRETCH, spacing=0)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setWidget(panel(self._list, "proposals"))
        top = row(self.heading, self.stop_button, self.close_button, spacing=2)
        top.setStretchFactor(self.heading, 1)
        self.setLayout(
            column(top, self._area, self.problem, self.state, spacing=3, margins=(14, 6))
        )

        for changed in (parts.listing.selection_changed, parts.detail.reading_changed):
            changed.connect(lambda: self._soon.start())

    def _follow_comparison(self) -> None:
        """It stays while a quote is looked at in its PDF, but under no other paper."""
        detail = self._parts.detail
        if not (detail.is_comparing or detail.is_reading):
            self.dismiss()

    def _show_abstract(self, is_shown: bool) -> None:
        """The table needs its room more, as each proposal has its quote."""
        if comparison := self._parts.detail.comparison:
            comparison.abstract.setVisible(is_shown)

    def dismiss(self) -> None:
        super().dismiss()
        self._show_abstract(True)

    def begin(self, name: str, papers: list[Paper]) -> None:
        """A proposal that was left open the last time is not asked for again."""
        self._stop()
        wanted = {paper.uid for paper in papers} if name == self._column else set()
        for card in [each for each in self.cards if each.paper.uid not in wanted]:
            self._remove(card)
        self._column, self._problem = name, ""
        self._asked, self._total, self._without = len(self.cards), len(papers), 0
        proposed = {card.paper.uid for card in self.cards}
        passwords = tuple(self._parts.passwords.values())

        def work(session: Session, connect: Connect, job: Job) -> None:
            client = connect()
            for paper in (each for each in papers if each.uid not in proposed):
                try:
                    found = session.propose(paper.id, name, client, passwords)
                except ModelError:
                    raise
                except ReaderError as error:  # of this paper alone, such as that it has no text
                    job.post(partial(self._take, paper, None, error.message))
                else:
                    job.post(partial(self._take, paper, found))

        self.heading.setText(tr("The model’s proposals for “{column}”", column=name))
        self._job = self._parts.model.start(work, self._finish, self._finish)
        self._show_abstract(False)
        self._pull_out()
        self._show_state()

    def _take(self, paper: Paper, proposal: Proposal | None, problem: str = "") -> None:
        self._asked, self._without = self._asked + 1, self._without + (proposal is None)
        if problem:
            title = shortened(plain_text(paper.title), 60)
            self._problem = tr("“{text}”: {cause}", text=title, cause=problem)
        if proposal:
            show = partial(self._parts.excerpt_requested.emit, paper.id, proposal.excerpt)
            self.cards.append(card := Card(paper, proposal, show, self._settle))
            self._parts.actions.describe(Act.KEEP_REPLY, card.accept, tr("Accept"))
            self._list.insertWidget(self._list.count() - 1, card)
            card.show()
        self._show_state()

    def _finish(self, error: ReaderError | None) -> None:
        self._job, self._problem = None, localised(error.message) if error else self._problem
        self._show_state()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _break_off(self) -> None:
        self._stop()
        self._show_state()

    def _show_state(self) -> None:
        said = [tr("{asked:,} of {total:,} asked", asked=self._asked, total=self._total)]
        if self._without:
            said.append(tr("{count:,} with no answer that a quote bears out", count=self._without))
        if self.cards:
            said.append(tr("Written by the model {model}", model=self.cards[0].proposal.model))
            key = self._parts.actions.key(Act.KEEP_REPLY)
            said.append(tr("{key} accepts the first", key=key))
        self.state.setText("  ·  ".join(said))
        self.problem.setText(self._problem)
        self.problem.setVisible(bool(self._problem))
        if self._job is None and self.stop_button.hasFocus():
            self.close_button.setFocus()
        self.stop_button.setVisible(self._job is not None)
        self._area.setVisible(bool(self.cards))
        self._fit()

    def _fit(self) -> None:
        width, height = self.width() - 40, 0
        for card in self.cards:
            if (height := height + card.heightForWidth(width)) > self._room:
                break
        self._area.setFixedHeight(min(height + 2, self._room))

    def keep(self) -> None:
        """Accept the first, unless the user is typing. If it is out of sight, bring it back."""
        if is_text_field(self.window().focusWidget()):
            return
        bar = self._area.verticalScrollBar()
        if bar.value():
            bar.setValue(0)
        elif self.cards:
            self._settle(self.cards[0], True)

    def _settle(self, card: Card, is_accepted: bool) -> None:
        since, self._settled_at = monotonic() - self._settled_at, monotonic()
        if card.underMouse() and 1000 * since < QApplication.doubleClickInterval():
            return  # a double click, whose second half meets the next card
        paper, (value, excerpt, _), name = card.paper, card.proposal, self._column
        cell = defused(value) + (
            wording.in_brackets(wording.cited(excerpt), value) if excerpt.page else ""
        )

        def tell(change: Change) -> None:
            if change:
                self._parts.tell_undoable(change)
            else:
                self._parts.status.tell(tr("This cell has been filled since, and stays as it is."))

        if is_accepted:
            if self._parts.detail.is_comparing:
                self._parts.listing.point_at(paper.id)
            self._parts.autosave.save()
            self._parts.workspace.write(lambda it: it.fill_cell(paper, name, cell), tell)
        self._remove(card)
        if self.cards or self._job or self._problem or self._without:
            self._show_state()
        else:
            self.dismiss()

    def _remove(self, card: Card) -> None:
        following = self.cards[self.cards.index(card) + 1 :]
        if following and (card.accept.hasFocus() or card.skip.hasFocus()):
            following[0].accept.setFocus()
        self._let_go_of_keys(card)
        self.cards.remove(card)
        discard(card)
