"""The review's window. Closing only hides it, so that no choice is lost."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from reader.gui.bibliography.checker import Checker
from reader.gui.bibliography.chooser import ask_where
from reader.gui.bibliography.entry_list import EntryList
from reader.gui.bibliography.entry_pane import EntryPane
from reader.gui.bibliography.review import VERDICTS, Review
from reader.gui.core import Workspace, localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.export import ask_to_replace
from reader.gui.dialogs.prompts import show_lines
from reader.gui.look import (
    STRETCH,
    Theme,
    as_caption,
    button,
    column,
    icons,
    label,
    named,
    panel,
    row,
    set_role,
    shortened,
)
from reader.records import wordings
from reader.records.checks import Verdict
from reader.system.destination import NotOursError

_USUAL_SIZE, _LEAST_WIDTH = (1120, 720), 760
_MOST_DIFFERENCES = 8
_LONGEST_REMARK = 300


class ReviewDialog(Dialog):
    paper_requested = Signal(int)

    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        workspace: Workspace,
        path: Path,
        choices: Mapping[str, bool],
    ) -> None:
        name = shortened(wordings.encodable(path.name), 60)
        super().__init__(parent, tr("Check of {file}", file=name), width=_LEAST_WIDTH)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self.review = review = Review(self, choices)
        self.checker = checker = Checker(workspace, review, path)
        self.entries, self.pane = EntryList(theme, review), EntryPane(theme, review, checker)
        self._theme = theme
        self._key = ""  # of the entry on show, which a new check returns to
        self._lay_out()
        self.resize(min(_USUAL_SIZE[0], parent.width()), min(_USUAL_SIZE[1], parent.height()))
        self._add_keys()
        self.entries.moved.connect(self._show_entry)
        self.pane.decided.connect(self._decide)
        self.pane.paper_requested.connect(self._show_paper)
        review.checked.connect(self._show_report)
        review.chosen.connect(self._show_choices)
        checker.changed.connect(self._show_work)
        checker.refused.connect(self._ask_to_replace)
        theme.changed.connect(self._draw_dots)
        self._draw_dots()
        self._show_report()

    def _lay_out(self) -> None:
        self.counts = {
            each: button("", partial(self._go_to_first, each), "quiet") for each in VERDICTS
        }
        for count in self.counts.values():
            count.setCheckable(True)
        self.check_again = button(tr("Check again"), self.checker.check, "link")
        self.remark = label(wrap=True)
        self.details = button(tr("Details"), self._show_remarks, "link")
        remarks = row(self.remark, self.details)
        remarks.setStretchFactor(self.remark, 1)
        panes = row(self.entries, self.pane, spacing=16)
        panes.setStretch(0, 1)
        panes.setStretch(1, 2)
        self._waiting = label("", "muted", wrap=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._waiting)
        self._pages.addWidget(panel(panes))
        self._bar = named(tr("Progress"), QProgressBar(textVisible=False))
        self._bar.setFixedSize(120, 6)
        self.activity = label("", "muted")
        self.cancel = button(tr("Cancel"), self.checker.cancel, "link")
        work = (self.activity, self._bar, self.cancel, self.check_again)
        middle = column(row(*self.counts.values(), STRETCH, *work, spacing=6), remarks, self._pages)
        middle.setStretchFactor(self._pages, 1)
        self.accept_sure = button("", self._accept_sure)
        self.leave_all = button(tr("Clear my choices"), self._clear_choices, "link")
        self.lay_out(middle, confirm=tr("Save a mended copy…"), dismiss=tr("Close"))
        self.add_buttons(self.accept_sure, self.leave_all)

    def _draw_dots(self) -> None:
        for verdict, count in self.counts.items():
            count.setIcon(icons.icon("dot", self._theme.palette.tint(VERDICTS[verdict][1])[1]))

    def _add_keys(self) -> None:
        keys: dict[str, Callable[[], object]] = {
            "J": partial(self.entries.step, 1),
            "K": partial(self.entries.step, -1),
            "Shift+J": partial(self.pane.scroll_by, 1),
            "Shift+K": partial(self.pane.scroll_by, -1),
            "A": partial(self._decide, True),
            "L": partial(self._decide, False),
            "O": self._show_paper,
            "Shift+A": self._accept_sure,
            "Ctrl+Z": self._undo,
            "Ctrl+S": self.accept,
        }
        for place in range(_MOST_DIFFERENCES):
            keys[str(place + 1)] = partial(self.pane.sides.toggle, place)
        for key, act in keys.items():
            shortcut = QShortcut(QKeySequence(key), self)
            shortcut.setAutoRepeat(key.endswith(("J", "K")))
            shortcut.activated.connect(act)

    def _show_report(self) -> None:
        review, rows = self.review, self.review.report.rows
        for verdict, count in self.counts.items():
            count.setText(
                as_caption(f"{localised(VERDICTS[verdict][0])}  {review.counts[verdict]:,}")
            )
            count.setVisible(review.counts[verdict] > 0)
        self.entries.list_out()
        self._pages.setCurrentIndex(bool(rows))
        if rows:
            same = (number for number in review.order if rows[number].key == self._key)
            self.entries.go_to(next(same, review.order[0]))
            self.entries.setFocus()
        self._show_work()

    def _show_entry(self) -> None:
        if (number := self.entries.row) is not None:
            entry = self.review.report.rows[number]
            self._key = entry.key
            self.pane.show_entry(number)
            for verdict, count in self.counts.items():
                count.setChecked(verdict == entry.verdict)

    def _show_choices(self) -> None:
        sure = len({each.row for each in self.review.sure_and_open})
        self.accept_sure.setText(
            tr("Accept {count:,} sure {count:entry|entries}  (Shift+A)", count=sure)
        )
        self.accept_sure.setVisible(sure > 0)
        self.leave_all.setVisible(bool(self.review.decided))
        mended = len({each.row for each in self.review.accepted})
        caption = tr("Mend {count:,} {count:entry|entries} in a copy…", count=mended)
        if self.confirm:
            self.confirm.setText(caption if mended else tr("Save a mended copy…"))
        self.allow_confirming(mended > 0 and not self.checker.task)

    def _show_work(self) -> None:
        task, report = self.checker.task, self.review.report
        done, total = task.progress if task else (0, 0)
        self.activity.setText(task.label if task else "")
        self._bar.setRange(0, total if total > 1 else 0)
        self._bar.setValue(done)
        for widget in (self.activity, self._bar, self.cancel):
            widget.setVisible(task is not None)
        self._waiting.setText(
            tr("The file is only read. Nothing is imported or sent.") * bool(task)
        )
        self.check_again.setVisible(task is None)
        remarks = self._remarks()
        first = shortened(remarks[0], _LONGEST_REMARK) if remarks else ""
        if len(remarks) > 1:
            first = tr("{first} ({count:,} more)", first=first, count=len(remarks) - 1)
        self.remark.setText(first)
        set_role(self.remark, "danger" if self.checker.failures or report.problems else "muted")
        self.remark.setVisible(bool(remarks))
        self.details.setVisible(remarks not in ([], [first]))
        self._show_choices()

    def _remarks(self) -> list[str]:
        report = self.review.report
        return [*self.checker.failures, *map(localised, [*report.problems, *report.notices])]

    def _show_remarks(self) -> None:
        show_lines(self, tr("Details"), self._remarks())

    def _go_to_first(self, verdict: Verdict) -> None:
        rows = self.review.report.rows
        first = next(number for number in self.review.order if rows[number].verdict == verdict)
        self.entries.go_to(first, at_top=True)
        self.entries.setFocus()
        self._show_entry()

    def _decide(self, accepts: bool) -> None:
        if (number := self.entries.row) is not None:
            self.review.choose(self.review.repairs_of(number), accepts)
            self.entries.step(1)

    def _accept_sure(self) -> None:
        """What the user has left stays so."""
        self.review.choose(self.review.sure_and_open, True)
        self.entries.setFocus()

    def _clear_choices(self) -> None:
        self.review.choose(self.review.decided, None)
        self.entries.setFocus()

    def _undo(self) -> None:
        if (number := self.review.undo()) is not None:
            self.entries.go_to(number)

    def _show_paper(self) -> None:
        number = self.entries.row
        if number is not None and (paper_id := self.review.report.rows[number].id):
            self.reject()
            self.paper_requested.emit(paper_id)

    def accept(self) -> None:
        if self.confirm and self.confirm.isEnabled():
            beside = self.checker.path.with_name(f"{self.checker.path.stem}-mended.bib")
            if out := ask_where(self, tr("Save the mended bibliography"), beside):
                self.checker.save(out)

    def _ask_to_replace(self, out: Path, error: NotOursError) -> None:
        replace_it = partial(self.checker.save, out, error.sha256)
        ask_to_replace(self, out, localised(error.message), replace_it)
