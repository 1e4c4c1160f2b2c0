"""The dialog that shows what some input holds, and what the library has, before it is added."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QProgressBar, QStackedWidget, QWidget

from reader.gui.add.field import AddField
from reader.gui.add.found_list import FoundList
from reader.gui.core import Task, Workspace, localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.venue_picker import VenuePicker
from reader.gui.look import (
    STRETCH,
    LineLabel,
    Theme,
    as_caption,
    button,
    column,
    label,
    named,
    panel,
    row,
)
from reader.records import wordings
from reader.records.additions import Bundle, Edition, Findings, Option
from reader.session import Session
from reader.sources import title_of
from reader.system import ReaderError, limits

_USUAL_HEIGHT, _LEAST_LIST_HEIGHT = 620, 150


class AddBox(Dialog):
    """Until something is typed or chosen, it offers the conferences."""

    chosen = Signal(list, str)  # options and bundles, and their tag

    def __init__(self, parent: QWidget, theme: Theme, workspace: Workspace) -> None:
        super().__init__(parent, tr("Add papers"), width=720)
        self._workspace = workspace
        self._files: list[Path] = []
        self._findings: Findings | None = None  # of the present text and files
        self._task: Task[Findings] | None = None
        self.field, self.found = AddField(), FoundList(theme)
        self.venues = VenuePicker(workspace.session.held_editions())
        self._pages = QStackedWidget()
        offer = label(tr("Or whole conferences, to browse"), "section")
        self._conferences = panel(column(offer, self.venues, spacing=6))
        self._pages.addWidget(self._conferences)
        self._pages.addWidget(self.found)
        self._pages.setMinimumHeight(_LEAST_LIST_HEIGHT)
        self.remark = LineLabel("muted")
        self._bar = named(tr("Progress"), QProgressBar(textVisible=False))
        self._bar.setFixedSize(120, 6)
        self.tag = named(tr("Tag"), QLineEdit(maxLength=limits.TAG_CHARACTERS))
        self.tag.setPlaceholderText(tr("Tag (optional)"))
        self.tag.setFixedWidth(180)
        policy = self.tag.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the buttons would move when results come
        self.tag.setSizePolicy(policy)
        self._ways = row(STRETCH, spacing=2)
        self.look_up_titles = button(tr("Look up the titles"), partial(self.look, True), "link")
        foot = row(self._bar, self.remark, self.look_up_titles, self.tag)
        foot.setStretchFactor(self.remark, 1)
        self.lay_out(self.field, self._ways, self._pages, foot, confirm=tr("Add"))
        self.resize(self.width(), min(_USUAL_HEIGHT, parent.height()))
        self.setAcceptDrops(True)
        self.field.textChanged.connect(self._forget)
        self.field.pasted.connect(self.look)
        self.field.files_given.connect(self.take_files)
        self.field.left_downwards.connect(self._go_down)
        for changed in (self.found.changed, self.venues.changed):
            changed.connect(self._describe)
        workspace.tasks.changed.connect(self._show_progress)
        self._forget()
        self.field.setFocus()

    def add_way(self, caption: str, act: Callable[[], object]) -> None:
        """Put a link under the field, to another way of adding."""
        self._ways.insertWidget(self._ways.count() - 1, button(caption, act, "link"))

    def take_text(self, text: str) -> None:
        self.field.add_text(text)
        self.look()

    def take_files(self, files: list[Path]) -> None:
        if files:
            self._files = list(dict.fromkeys([*self._files, *files]))
            self.look()

    @property
    def _has_input(self) -> bool:
        return bool(self._files or self.field.text.strip())

    def _forget(self) -> None:
        """Drop what was found, as the input has changed. Files are listed as they are, unread."""
        self._stop_looking()
        self._findings = None
        named_files = [
            Bundle(path, wordings.encodable(path.name or str(path))) for path in self._files
        ]
        self.found.list_out(Findings(bundles=named_files))
        self._pages.setCurrentWidget(self.found if self._has_input else self._conferences)
        self._say(tr("Enter looks it up.") if self.field.text.strip() else "")

    def _stop_looking(self) -> None:
        task, self._task = self._task, None
        if task:
            self._workspace.tasks.cancel(task)

    def look(self, asks_about_titles: bool = False) -> None:
        self._forget()
        if not self._has_input:
            return
        given = ([self.field.text], list(self._files), asks_about_titles)
        self._task = Task(tr("Looking"), Session.look, *given, lane="look")
        self._workspace.write(self._task, self._show, self._fail)
        self._say(tr("Looking…"))

    def _show(self, found: Findings) -> None:
        assert self._task
        was_asked, self._task, self._findings = self._task.arguments[-1], None, found
        self.found.list_out(found)
        self._say("")
        if was_asked or not self.field.text.strip():
            self.found.enter()

    def _fail(self, error: ReaderError) -> None:
        self._task = None
        self.found.list_out(Findings(), localised(error.message))
        self._say("")

    def _say(self, text: str) -> None:
        self.remark.setText(text)
        self._describe()

    def _show_progress(self) -> None:
        done, total = self._task.progress if self._task else (0, 0)
        self._bar.setVisible(self._task is not None)
        self._bar.setRange(0, total if total > 1 else 0)
        self._bar.setValue(done)
        if self._task and self._task not in self._workspace.tasks.queue:
            QTimer.singleShot(0, self, partial(self._give_up, self._task))

    def _give_up(self, task: Task[Findings]) -> None:
        """Let the user try again if a look has ended without an answer, as after a crash."""
        if task is self._task:
            self._forget()

    def _go_down(self) -> None:
        if self._has_input:
            self.found.enter()
        else:
            self.venues.setFocus()

    def _ticked(self) -> list[Option | Bundle]:
        if self._has_input:
            return self.found.ticked()
        return [Bundle(Edition(*each), title_of(*each)) for each in self.venues.chosen()]

    @property
    def _must_look(self) -> bool:
        """Whether the button looks the input up, or tries that again, rather than add."""
        if self._findings is None:
            return bool(self.field.text.strip())
        if self._ticked():
            return False
        return self._has_open_titles or not any(each.choice for each in self.found.rows)

    @property
    def _has_open_titles(self) -> bool:
        return any(each.is_unasked for each in self._findings.wanted) if self._findings else False

    def _describe(self) -> None:
        if self.confirm is None:
            return
        ticked = self._ticked()
        editions = [each for each in ticked if isinstance(getattr(each, "source", None), Edition)]
        papers = [each.paper for each in ticked if isinstance(each, Option)]
        if self._must_look:
            caption = tr("Look up")
        elif len(ticked) == 1 and papers and papers[0] and papers[0].mine and not papers[0].trashed:
            caption = tr("Show")
        elif len(papers) == len(ticked) > 1:
            caption = tr("Add {count:,} papers", count=len(papers))
        elif len(editions) == len(ticked) > 1:
            caption = tr("Add {count:,} conferences", count=len(editions))
        else:
            caption = tr("Add")
        self.confirm.setText(as_caption(caption))
        # Files need not wait to be read twice, but a text is never added unseen.
        self.allow_confirming(self._task is None if self._must_look else bool(ticked))
        # Lines beside an id may be a private message, so Enter never sends them.
        self.look_up_titles.setVisible(self._has_open_titles and not self._must_look)
        self.tag.setVisible(len(editions) < len(ticked))
        self._show_progress()

    def accept(self) -> None:
        if self._must_look:
            self.look(asks_about_titles=True)
        else:
            ticked, tag = self._ticked(), " ".join(self.tag.text().split())
            super().accept()
            self.chosen.emit(ticked, tag)

    def done(self, result: int) -> None:
        self._workspace.tasks.changed.disconnect(self._show_progress)
        self._stop_looking()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.field.setFocus()
            self.field.paste()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.field.canInsertFromMimeData(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which deletes the file
        event.accept()
        self.field.insertFromMimeData(event.mimeData())
