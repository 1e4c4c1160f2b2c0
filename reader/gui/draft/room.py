"""The room: one tag's note at full size, and what is needed to write it."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from reader.gui.actions import Act
from reader.gui.core import delayed, library_settings, tr
from reader.gui.draft.bar import DraftBar
from reader.gui.draft.editor import DraftEditor
from reader.gui.draft.find_bar import FindBar
from reader.gui.draft.host import DraftHost
from reader.gui.draft.side import Side
from reader.gui.host import Host
from reader.gui.look import button, column, label, panel, row
from reader.gui.notes.binding import NoteBinding
from reader.markup.quotes import quoted
from reader.records.passage import Passage
from reader.records.tag_paths import path_of
from reader.session import Session
from reader.session.drafts import Survey, Surveyor
from reader.session.overview import News
from reader.system import ReaderError

_SURVEY_MS = 300
_SHARES = [0.34, 0.54]  # of the width that the side takes: with the lists, and with a PDF
_MOST_REMEMBERED = 50  # drafts whose carets are kept


class DraftRoom(QWidget):
    """Its editor is the only one on show, and follows neither the list nor the open PDF."""

    changed = Signal()  # it was entered or left

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._workspace = host, host.workspace
        self.tag = ""  # while it is open
        self._surveyor = Surveyor()
        self.editor = editor = DraftEditor(host.theme, host.workspace)
        self.binding = NoteBinding(editor, host.workspace, host.autosave)
        self.bar = DraftBar(host, self.binding.state)
        self.find_bar = FindBar(host.theme, editor)
        self.side = Side(DraftHost(host, self.quote), editor)
        gone = label(
            tr("This tag was deleted elsewhere. Writing on brings its draft back."), wrap=True
        )
        keep = row(gone, button(tr("Keep the draft"), self._bring_back, "link"), margins=(16, 4))
        keep.setStretchFactor(gone, 1)
        self.gone = panel(keep, "notice")
        self.gone.hide()
        self._panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._panes.addWidget(panel(column(self.gone, self.find_bar, editor, spacing=0)))
        self._panes.addWidget(self.side)
        match host.settings.get("draft_shares", list[object]()):
            case [float(by_lists), float(by_pdf)]:
                self._shares = [by_lists, by_pdf]
            case _:
                self._shares = list(_SHARES)
        layout = column(self.bar, self._panes, spacing=0)
        layout.setStretchFactor(self._panes, 1)
        self.setLayout(layout)
        self.setTabOrder(editor, self.side.papers.list)
        self._pause = delayed(self, self._survey, _SURVEY_MS)
        editor.textChanged.connect(self._pause.start)
        self.bar.unknown.clicked.connect(editor.go_to_unknown)
        self.side.turned.connect(self._share_room)
        self._panes.splitterMoved.connect(self._follow_drag)
        host.workspace.changed.connect(self._follow_library)

    # Coming and going

    def enter(self, tag: str, caret: int | None = None) -> None:
        """Open a tag's draft, by default with the caret where it was left."""
        self._leave_tag()
        self._name(tag)
        self._surveyor = Surveyor()
        self.binding.follow(noted := self._workspace.noted_tag(tag))
        self.bar.conflict.follow(tag, noted.note)
        self._show_survey(Survey())
        self._survey()
        key = self._host.actions.key(Act.DRAFT_PAPERS)
        self.editor.set_hint(
            tr("Write here. [[ cites a paper, and {key} goes to the papers and back.", key=key),
            tr("Write here. [[ cites a paper."),
        )
        self.changed.emit()
        self._share_room()
        left_at = self._carets.get(tag) if caret is None else caret
        cursor, end = self.editor.textCursor(), self.editor.document().characterCount() - 1
        cursor.setPosition(min(max(left_at, 0), end) if isinstance(left_at, int) else end)
        self.editor.setTextCursor(cursor)
        QTimer.singleShot(0, self.editor, self.editor.centerCursor)  # once it has its size
        self.editor.setFocus()

    def _name(self, tag: str) -> None:
        self.tag = tag
        self.bar.title.setText(tr("Draft of “{name}”", name=tag))
        self.side.papers.show_tag(tag)

    @property
    def _carets(self) -> dict[str, object]:
        """By tag, the latest first."""
        return library_settings(self._workspace.folder).get("drafts", dict[str, object]())

    def _leave_tag(self) -> None:
        if self.tag:
            others = [each for each in self._carets.items() if each[0] != self.tag]
            carets = [(self.tag, self.editor.textCursor().position()), *others]
            library_settings(self._workspace.folder).set(drafts=dict(carets[:_MOST_REMEMBERED]))
            self._host.settings.set(draft_shares=self._shares)
            self.side.back()
            self.side.missed.clear()
            self.find_bar.hide()
            self.gone.hide()
            self.binding.follow(None)
            self._name("")

    def leave(self) -> None:
        if self.tag:
            self._leave_tag()
            self.changed.emit()

    def shut(self) -> None:
        """As the window closes."""
        library_settings(self._workspace.folder).set(open_draft=self.tag)
        self.leave()
        if self.side.reader:
            self.side.reader.document.close()

    def _share_room(self) -> None:
        share = min(max(self._shares[self.side.is_reading], 0.1), 0.9)
        self._panes.setSizes([round(10_000 * (1 - share)), round(10_000 * share)])

    def _follow_drag(self) -> None:
        self._shares[self.side.is_reading] = self.side.width() / self._panes.width()

    # Writing

    def cite(self, key: str) -> None:
        self.editor.cite(key)
        self._survey()

    def quote(self, passage: Passage) -> None:
        paper, highlight = passage
        quote = quoted(highlight, paper.citation_key)
        # A place with neither words nor a picture is only cited by its page.
        is_shown = highlight.quote or highlight.picture
        self.editor.add_quote(quote if is_shown else quote.removeprefix("> "))
        self.editor.setFocus()
        self._survey()

    def _survey(self) -> None:
        self._pause.stop()
        tag, surveyor, text = self.tag, self._surveyor, self.editor.text()

        def survey(session: Session) -> Survey:
            return surveyor.survey(session, text)

        def show(found: Survey) -> None:
            if tag == self.tag:
                self._show_survey(found)

        if tag:
            self._workspace.read(survey, show)

    def _show_survey(self, survey: Survey) -> None:
        unknown = self.editor.mark_unknown(survey.unknown, survey.undefined)
        self.bar.show_counts(survey.words, unknown)
        self.side.papers.show_cited(survey.cited)
        self.side.missed.show_cited(survey.cited)

    # Changes elsewhere

    def _follow_library(self, news: News) -> None:
        if not self.tag:
            return
        if news.papers_changed:
            self._surveyor = Surveyor()
            self._pause.start()
        tag = self._present_name()
        self.gone.setVisible(not tag)
        if tag:  # or else the text stays, for the writer to keep or to leave
            if tag != self.tag:
                self._host.status.tell(tr("The tag is now “{name}”.", name=tag))
                self._name(tag)
            self.binding.follow_renamed(noted := self._workspace.noted_tag(tag))
            self.bar.conflict.follow(tag, noted.note)

    def _present_name(self) -> str:
        """The name of the tag that has this draft by now, or "" if none has."""
        names = {path_of(tag.name): tag.name for tag in self._workspace.overview.tags}
        if self.tag in names.values():
            return self.tag
        try:
            name = names.get(path_of(self.tag)) or self._workspace.session.heir_of_tag(self.tag)
        except ReaderError as error:
            self._workspace.report_later(error)
            return ""
        return name if name in names.values() else ""

    def _bring_back(self) -> None:
        tag, text = self.tag, self.editor.text()
        self._workspace.write(lambda session: session.set_tag_note(tag, text))
