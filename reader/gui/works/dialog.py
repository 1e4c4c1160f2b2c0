"""What a paper cites and what cites it: by the user's PDFs or, on request, by Semantic Scholar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStackedWidget

from reader.gui.actions import Act
from reader.gui.core import Task, localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.host import Host
from reader.gui.look import STRETCH, button, label, row, set_role, shortened
from reader.gui.works.rows import Row
from reader.gui.works.table import WorkTable
from reader.markup import plain_text
from reader.records.paper import Paper
from reader.records.references import Linked, Work
from reader.session import Session
from reader.session.overview import News
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.sources.semantic_scholar import Direction

Page = tuple["Direction", bool]  # and whether it is Semantic Scholar's

_SIZE = (760, 640)
_LONGEST_TITLE = 140


class ReferencesDialog(Dialog):
    def __init__(self, host: Host, paper: Paper, pdf: str, page: Page) -> None:
        """`pdf` is the SHA-256 of the file to read, or "" for the usual one."""
        super().__init__(host.window, tr("References"), width=560)
        self._host, self._workspace, self._paper, self._pdf = host, host.workspace, paper, pdf
        self.page = page
        self._pages: dict[Page, tuple[list[Row], str]] = {}  # each with a remark
        self._awaited: set[Page] = set()
        self._tasks: list[Task[Linked]] = []
        self._shown: Page | None = None
        self.is_open = True
        self._heading.setText(shortened(plain_text(paper.title), _LONGEST_TITLE))
        self.tabs = {
            "references": button(tr("References"), partial(self.turn_to, "references"), "quiet"),
            "citations": button(tr("Cited by"), partial(self.turn_to, "citations"), "quiet"),
        }
        for tab in self.tabs.values():
            tab.setCheckable(True)
        self.source = button("", lambda: self.turn_to(self.page[0], not self.page[1]), "link")
        self.table = WorkTable(host.theme, host.workspace, host.actions, left=10)
        self.table.setAccessibleName(tr("References"))
        self.absence = label(role="muted", wrap=True)
        self.absence.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.setMinimumHeight(240)
        self._stack.addWidget(self.table)
        self._stack.addWidget(self.absence)
        self.remark = label(role="muted", wrap=True)
        tabs = row(*self.tabs.values(), STRETCH, self.source, spacing=2)
        self.lay_out(tabs, self._stack, self.remark)
        layout = self.layout()
        assert layout
        layout.setStretchFactor(self._stack, 1)  # type: ignore[attr-defined]
        self.resize(_SIZE[0], min(_SIZE[1], self.screen().availableSize().height() - 80))
        host.workspace.changed.connect(self._follow_library)
        host.workspace.references_changed.connect(self._follow_references)
        self.finished.connect(self._cancel)
        self.turn_to(*page)

    def turn_to(self, direction: "Direction", is_online: bool = False) -> None:
        self.page = page = (direction, is_online)
        # A failure is not remembered, so that asking again tries again.
        if page not in self._awaited and not self._pages.get(page, ([], ""))[0]:
            self._pages.pop(page, None)
            self._fetch(page)
        self._show()

    def _unless_closed(self, act: Callable[..., object]) -> Callable[..., None]:
        def answer(*results: object) -> None:
            if self.is_open:
                act(*results)

        return answer

    def _fetch(self, page: Page) -> None:
        def take(rows: list[Row], remark: str = "") -> None:
            self._awaited.discard(page)
            self._pages[page] = (rows, remark)
            self._show()

        def take_works(linked: Linked) -> None:
            take(list(map(Row, linked.works)), localised(linked.notice))

        def refuse(error: ReaderError) -> None:
            take([], localised(error.message))

        paper, pdf, workspace = self._paper, self._pdf, self._workspace
        done, failed = self._unless_closed(take_works), self._unless_closed(refuse)
        self._awaited.add(page)
        if page[1]:
            name = tr("Asking Semantic Scholar")
            self._tasks.append(Task(name, Session.linked_online, paper.id, page[0], lane="user"))
            workspace.write(self._tasks[-1], done, failed)
        elif page[0] == "citations":
            show = self._unless_closed(lambda found: take(list(map(Row.of, found))))
            workspace.read(lambda it: it.citing_sentences(Work(paper.id, "")), show, failed)
        elif workspace.session.pdfs_on_disk(paper):
            passwords = tuple(self._host.passwords.values())
            workspace.pdf_worker.submit(
                lambda it: Linked(it.works_cited(paper.id, pdf, passwords), ""), done, failed
            )
        else:
            take([], tr("This paper’s PDF is not stored, so its references are not known."))

    def _follow_references(self) -> None:
        if ("citations", False) in self._pages:
            self._fetch(("citations", False))

    def _follow_library(self, news: News) -> None:
        """A work may have come into the library, or left it."""

        def take(page: Page, works: list[Work]) -> None:
            self._pages[page] = (list(map(Row, works)), self._pages[page][1])
            self._show()

        for page, (rows, _) in self._pages.items():
            if rows and page != ("citations", False) and (news.papers_changed or not page[1]):
                works = [each.work for each in rows]
                self._workspace.read(
                    partial(Session.as_they_are_now, works=works),
                    self._unless_closed(partial(take, page)),
                    is_slow=True,
                )

    def _show(self) -> None:
        direction, is_online = page = self.page
        rows, remark = self._pages.get(page, ([], ""))
        for name, tab in self.tabs.items():
            tab.setChecked(name == direction)
        self.source.setText(tr("Back to my PDFs") if is_online else tr("Ask Semantic Scholar"))
        if self._shown == page and self.table.works.rows:
            self.table.replace_rows(rows)
        else:
            self.table.show_rows(rows, top=0)
        self._shown = page
        self.absence.setText(remark or self._absence())
        self._stack.setCurrentWidget(self.table if rows else self.absence)
        self.tell(f"{self._summary(rows)} {remark}" if rows else "")
        (self.table if rows else self.source).setFocus()

    def _absence(self) -> str:
        direction, is_online = self.page
        if self.page in self._awaited:
            return tr("Asking Semantic Scholar…") if is_online else tr("Reading…")
        if is_online:
            return tr("Semantic Scholar lists none.")
        if direction == "citations":
            return tr("None of your PDFs cites this paper.")
        return tr("No list of references was found in this PDF.")

    def _summary(self, rows: list[Row]) -> str:
        if self.page == ("citations", False):
            count = len({each.work.paper_id for each in rows})
            return tr("In {count:,} of your PDFs. Enter goes to the sentence.", count=count)
        counts = tr(
            "Your library has {known:,} of {count:,}. Enter opens or adds one, and {key} stars it.",
            known=sum(bool(each.work.paper_id) for each in rows),
            count=len(rows),
            key=self._host.actions.key(Act.STAR),
        )
        return f"{tr('In the order of For you.')} {counts}" if self.page[1] else counts

    def tell(self, text: str, *, bad: bool = False) -> None:
        self.remark.setText(text.strip())
        set_role(self.remark, "danger" if bad else "muted")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The window's keys do not reach a dialog, so it knows those that it needs."""
        actions = self._host.actions
        action = actions.with_key(QKeySequence(event.keyCombination()))
        if action in (Act.UNDO, Act.REDO):
            actions[action].trigger()
        elif action in (Act.NEXT_VIEW, Act.PREVIOUS_VIEW):
            self.turn_to("citations" if self.page[0] == "references" else "references")
        elif action == Act.REFERENCES:
            self.reject()
        else:
            super().keyPressEvent(event)

    def _cancel(self) -> None:
        self.is_open = False
        for task in self._tasks:
            if task in self._workspace.tasks.queue:
                self._workspace.tasks.cancel(task)
