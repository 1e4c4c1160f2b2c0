"""The line under the panes: progress through the view, the last action, and background work."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from reader.gui.core import Workspace, delayed, localised, tr
from reader.gui.look import STRETCH, LineLabel, button, label, named, panel, row, shortened
from reader.gui.papers.listing import Listing
from reader.gui.papers.recent_yield import RecentYield
from reader.gui.screen_reader import announce

_HINT_MS = 5000
_MOST_TO_GET_THROUGH = 1000  # papers. A larger view is one to browse, so it shows no progress


def _bar(name: str, width: int) -> QProgressBar:
    bar = named(name, QProgressBar(textVisible=False))
    bar.setFixedSize(width, 6)
    return bar


class StatusLine(QWidget):
    sync_clicked = Signal()

    def __init__(self, listing: Listing, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("statusLine")
        self._listing = listing
        self._tasks = tasks = workspace.tasks
        self._summarised = (listing.found, -1)
        self._recent = RecentYield(workspace, listing)
        self.summary = label(role="muted")
        self._read = _bar(tr("Share of this view that is read"), 64)
        self._read.hide()
        self._workspace = workspace
        self.hint = LineLabel()
        self.unsaved = label(role="danger")
        self.activity = label(role="muted")
        self.activity.setIndent(16)  # or it would read on from a remark
        self.activity_bar = _bar(tr("Progress"), 120)
        self.cancel = button(tr("Cancel"), self._cancel_task, "link")
        self.sync = button("", self.sync_clicked.emit, "status")
        self.sync.hide()
        self._hint_timer = delayed(self, self.hint.clear, _HINT_MS)
        work = (self.unsaved, self.activity, self.activity_bar, self.cancel, self.sync)
        self.counts = panel(row(self._read, self.summary, 16))  # of the list
        self._row = row(self.counts, self.hint, STRETCH, *work, margins=(16, 0))
        self.setLayout(self._row)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedHeight(28)
        self._follow_tasks()
        listing.selection_changed.connect(self._follow_selection)
        self._recent.changed.connect(self._follow_listing)
        tasks.changed.connect(self._follow_tasks)
        self._follow_waiting()
        workspace.waiting_changed.connect(self._follow_waiting)

    def tell(self, text: str) -> None:
        self.hint.setText(text)
        announce(self.window(), text)
        self._hint_timer.start()

    def add_remark(self, remark: QWidget) -> None:
        self._row.insertWidget(self._row.indexOf(self.unsaved), remark)

    def _follow_selection(self) -> None:
        found, selected = self._summarised
        if found is not self._listing.found or selected != self._listing.selected_count:
            self._follow_listing()

    def _follow_listing(self) -> None:
        found, selected = self._summarised = (self._listing.found, self._listing.selected_count)
        if found is None:
            return
        count = len(found.ids) + len(found.folded)
        parts = [
            tr("{count:,} {count:paper|papers}", count=count)
            if count >= found.total
            else tr("{count:,} of {total:,} {total:paper|papers}", count=count, total=found.total)
        ]
        if found.works is not None:
            text = tr(
                "{count:,} in your library, and {others:,} {others:other|others}",
                count=count,
                others=len(found.works) - count,
            )
            parts = [text]
        related, in_pdfs = len(found.related_ids), len(found.in_pdfs)
        if related and not (count or in_pdfs):
            parts = [tr("{count:,} closest {count:match|matches}", count=related)]
        elif related or in_pdfs:
            exact = tr("{count:,} exact {count:match|matches}", count=count)
            parts = [
                *[exact] * bool(count),
                *[tr("{count:,} in the full text", count=in_pdfs)] * bool(in_pdfs),
                *[tr("{count:,} related", count=related)] * bool(related),
            ]
        if found.awaits_model:
            parts.append(tr("related papers will follow"))
        done, to_do = found.progress
        if to_do > _MOST_TO_GET_THROUGH:
            done = to_do = 0
        if to_do and found.request.view.kind == "queue":
            parts.append(tr("{percent}% finished", percent=100 * done // to_do))
        elif to_do:
            parts.append(tr("{percent}% read", percent=100 * done // to_do))
        if to_do > done > 0:
            parts.append(tr("{count:,} to go", count=to_do - done))
        if recent := self._recent.text:
            parts.append(recent)
        if selected > 1 and found.corrected:
            text = shortened(found.corrected, 40)
            parts.insert(
                0, tr("{count:,} selected from the results for “{text}”", count=selected, text=text)
            )
        elif selected > 1:
            parts.append(tr("{count:,} selected", count=selected))
        self.summary.setText("  ·  ".join(parts))
        self._read.setVisible(to_do > 0)
        self._read.setRange(0, max(to_do, 1))
        self._read.setValue(done)

    def _follow_waiting(self) -> None:
        count = len(self._workspace.waiting)
        self.unsaved.setText(tr("{count:,} {count:mark|marks} not saved", count=count))
        self.unsaved.setVisible(count > 0)

    def _follow_tasks(self) -> None:
        task = self._tasks.foremost
        self.activity.setVisible(task is not None)
        self.activity_bar.setVisible(task is not None)
        self.cancel.setVisible(task is not None and not task.upkeep)
        if task:
            done, total = task.progress
            name = localised(task.label)
            self.activity.setText(f"{name} {done / total:.0%}" if total else name)
            self.activity_bar.setRange(0, 1000 if total else 0)
            self.activity_bar.setValue(1000 * done // max(total, done, 1))

    def _cancel_task(self) -> None:
        if (task := self._tasks.foremost) and not task.upkeep:
            self._tasks.cancel(task)
            self.tell(tr("Cancelled"))
