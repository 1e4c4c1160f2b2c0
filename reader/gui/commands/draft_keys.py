"""What the window's keys and menus do while a draft is open, and its lists' Enter and Space."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from reader.gui.actions import Act, menus
from reader.gui.actions.declaration import IN_DRAFT
from reader.gui.actions.menu_bar import Meanings
from reader.gui.commands.notes import show_versions, tell_of_versions
from reader.gui.commands.pdf_open import ReaderCommands
from reader.gui.core import ignore, tr
from reader.gui.draft.editor import DraftEditor, Link
from reader.gui.draft.room import DraftRoom
from reader.gui.draft.source_list import Source, SourceList
from reader.gui.notes.editor import NoteEditor
from reader.gui.parts import Parts
from reader.markup.paper_links import SCHEME
from reader.markup.pdf_links import place_at
from reader.records.paper import Paper
from reader.records.passage import Passage
from reader.session import views
from reader.session.marks import HIGHLIGHTING
from reader.session.pending_marks import PendingMark

if TYPE_CHECKING:
    from reader.gui.pdf.pane import Reader

_KEPT_MENUS = (menus.FILE, menus.FOLLOWS, menus.LIBRARY, menus.HELP, menus.THEME, menus.LANGUAGE)
_ZOOM = (Act.ZOOM_IN, Act.ZOOM_OUT, Act.ZOOM_RESET)
_OTHERS = (Act.PALETTE, Act.UNDO, Act.REDO, Act.HISTORY, Act.DARK_PAGES, Act.STOP_WAITING)
_PATIENCE_SECONDS = 1


class DraftKeys(QObject):
    """No key reaches the hidden list, where a stray letter would star or dismiss a paper."""

    def __init__(self, parts: Parts, readers: ReaderCommands) -> None:
        super().__init__(parts.window)
        self._parts, self._readers, self._actions = parts, readers, parts.actions
        self._workspace, self._status = parts.workspace, parts.status
        parts.draft = self._room = room = DraftRoom(parts)
        self._editor, self._side = room.editor, room.side
        self._was_reading = False  # when the draft was opened
        self._kept = {*_ZOOM, *_OTHERS, Act.DRAFT} | {
            name
            for name, action in parts.actions.declared.items()
            if action.when is IN_DRAFT
            or isinstance(action.value, views.View)
            or (action.menu in _KEPT_MENUS and not action.when)
        }
        room.changed.connect(parts.drafting_changed)
        for changed in (room.changed, room.side.turned):
            changed.connect(self._give_meanings)
        room.bar.back.clicked.connect(self._leave)
        room.binding.words_removed.connect(partial(tell_of_versions, parts))
        room.editor.link_clicked.connect(self.look_at_link)
        room.side.reader_built.connect(self._wire_reader)
        room.side.page.tag_requested.connect(self._add_tag)
        for text in (room.side.page.abstract, room.side.page.note):
            text.link_clicked.connect(self._follow_address)
        for sources in (room.side.papers.list, room.side.missed.list):
            sources.taken.connect(self._take)
            sources.opened.connect(self._look_at)
        parts.workspace.changed.connect(self._follow_history)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def open(self, tag: str) -> None:
        """Open a draft, beside the PDF that is being read if there is one."""
        parts, room = self._parts, self._room
        reader = self._side.reader if room.tag else parts.detail.reader
        paper, pdf = (reader.paper, reader.pdf) if reader else (None, None)
        parts.finish_composing()
        field, caret = parts.window.focusWidget(), None
        if isinstance(field, NoteEditor) and field.subject_id == tag:  # it is being written already
            caret = field.textCursor().position()
        if not room.tag:
            self._was_reading = paper is not None
        if reader:
            reader.leave()
        self._workspace.writer.wait(0.25)  # for the latest text, and the place in the PDF
        room.enter(tag, caret)
        if paper and pdf:
            self._side.show_pdf(paper, pdf.sha256)
            self._editor.setFocus()

    def _leave(self) -> None:
        self._parts.focus_list()
        if self._was_reading:
            self._workspace.writer.wait(0.25)
            self._parts.reading_resumed.emit()

    # The keys' meanings

    def _give_meanings(self) -> None:
        room, editor, side = self._room, self._editor, self._side
        if not room.tag:
            self._actions.confine(None, {})
            return
        meanings: Meanings = {
            Act.TO_LIST: (tr("Back, or leave the draft"), self._escape),
            Act.NOTE: (tr("Write in the draft"), editor.setFocus),
            Act.EXPORT: (tr("Export the draft…"), self._actions[Act.EXPORT_DRAFT].trigger),
            Act.VERSIONS: ("", self._show_versions),
            Act.SETTLE: ("", self._settle),
            Act.SEARCH: (tr("Find in the draft, or filter its papers"), self._find),
            Act.CLEAR_SEARCH: ("", side.papers.field.clear),
            Act.FIND_NEXT: ("", partial(room.find_bar.step, 1)),
            Act.FIND_PREVIOUS: ("", partial(room.find_bar.step, -1)),
            Act.NEXT: ("", partial(self._step, 1)),
            Act.PREVIOUS: ("", partial(self._step, -1)),
            Act.NEXT_SENTENCE: ("", partial(side.page.select_sentence, 1)),
            Act.PREVIOUS_SENTENCE: ("", partial(side.page.select_sentence, -1)),
            Act.QUOTE: (tr("Quote in the draft"), self._quote),
            Act.OPEN_PDF: ("", self._read),
            Act.BACK: ("", side.back),
        }
        self._actions.confine(self._kept, {**meanings, **self._undoing()})
        if side.reader and side.is_reading and side.has_keys:
            side.reader.activate()

    def _undoing(self) -> Meanings:
        """Undo is the editor's: the library's would take back a whole sitting, or an older step.

        Only in the PDF, and for a highlight, is it the library's.
        """
        overview, is_in_pdf = (
            self._workspace.overview,
            self._side.is_reading and self._side.has_keys,
        )
        return {
            name: (caption, act)
            for name, caption, act, step in (
                (Act.UNDO, tr("Undo in the draft"), self._editor.undo, overview.undo),
                (Act.REDO, tr("Redo in the draft"), self._editor.redo, overview.redo),
            )
            if not (is_in_pdf and step in HIGHLIGHTING)
        }

    def _follow_history(self) -> None:
        if self._room.tag and self._side.is_reading and self._side.has_keys:
            self._give_meanings()

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        if self._room.tag and now and self._room.isAncestorOf(now):
            self._give_meanings()
            hint = tr(
                "Enter puts it in  ·  Space shows it  ·  {pdf} the PDF  ·  {find} filters",
                pdf=self._actions.key(Act.OPEN_PDF),
                find=self._actions.key(Act.SEARCH),
            )
            if isinstance(now, SourceList):
                self._status.tell(hint)
            elif self._status.hint.text() == hint:
                self._status.tell("")

    def _escape(self) -> None:
        """Each press goes one step back, and the last leaves the draft."""
        room, side, field = self._room, self._side, self._side.papers.field
        if room.find_bar.isVisible() and not side.has_keys:
            room.find_bar.leave()
        elif side.is_reading:
            side.shown.setFocus()
        elif side.shown is side.page:
            side.back()
        elif field.hasFocus() and field.text():
            field.clear()
        elif not self._editor.has_keys:
            self._editor.setFocus()
        else:
            self._leave()

    def switch(self) -> None:
        (self._editor if self._side.has_keys else self._side.shown).setFocus()

    def _find(self) -> None:
        if self._side.has_keys:
            self._side.back()
            self._side.papers.field.setFocus()
            self._side.papers.field.selectAll()
        else:
            self._room.find_bar.enter()

    def _step(self, step: int) -> None:
        side = self._side
        (side.page if side.shown is side.page else side.active_list).step(step)

    def toggle_not_cited(self) -> None:
        self._side.back()
        self._side.papers.not_cited.click()

    def go_to_missed(self) -> None:
        missed = self._side.missed
        if missed.list.hasFocus():
            self._editor.setFocus()
            return
        self._side.back()
        missed.set_unfolded(True)
        self._workspace.slow_finder.wait(_PATIENCE_SECONDS)  # as the next key may cite the first
        if missed.list.sources:
            missed.list.setFocus()
        elif not self._workspace.slow_finder.pending:
            self._status.tell(tr("No paper is close to this paragraph yet."))

    def _show_versions(self) -> None:
        def open_editor() -> DraftEditor:
            self._editor.setFocus()
            return self._editor

        show_versions(self._parts, self._room.tag, self._editor.text(), open_editor)

    def _settle(self) -> None:
        if (conflict := self._room.bar.conflict).isVisible():
            conflict.offer()
        else:
            self._status.tell(tr("This note has no conflict."))

    # Citing and quoting

    def _take(self, source: Source, stays: bool) -> None:
        keys = self._side.active_list if stays else self._editor
        for paper in self._workspace.papers([source.paper_id]):
            if source.highlight:
                self._room.quote(Passage(paper, source.highlight))
            else:
                self._room.cite(paper.citation_key)
            keys.setFocus()

    def cite(self) -> None:
        if paper := self._side.paper:
            self._take(Source(paper.id), stays=False)

    def _quote(self) -> None:
        side = self._side
        if side.reader and side.is_reading:
            side.reader.trigger(Act.QUOTE)
        elif side.shown is side.page and (passage := side.page.passage):
            self._room.quote(passage)
        elif side.shown is side.lists and (source := side.active_list.current) and source.highlight:
            self._take(source, stays=False)
        else:
            self._status.tell(
                tr("Choose a highlight, or select some words of an abstract or a PDF.")
            )

    def _add_tag(self) -> None:
        mark = PendingMark("tags", [self._side.page.paper.id], True, self._room.tag)
        self._workspace.write(mark)

    # Looking at papers

    def _look_at(self, source: Source) -> None:
        paper_id, highlight = source
        for paper in self._workspace.papers([paper_id]):
            if highlight and highlight.in_pdf:
                self._show_pdf(
                    paper, highlight.pdf, lambda it: it.navigation.show_highlight(highlight)
                )
            else:
                self._side.show_page(paper, highlight)

    def _read(self) -> None:
        side = self._side
        source = side.active_list.current if side.shown is side.lists else None
        if source and source.highlight and source.highlight.in_pdf:
            self._look_at(source)
        elif (paper := side.paper) and self._workspace.session.pdfs_on_disk(paper):
            side.show_pdf(paper)
        elif paper:
            self._readers.download(paper, partial(self._show_file, paper.id))

    def _show_file(self, paper_id: int, pdf: str) -> None:
        if not self._room.tag:  # it was left during the download
            self._readers.open_paper(paper_id, pdf)
            return
        for paper in self._workspace.papers([paper_id]):
            self._side.show_pdf(paper, pdf)

    def _show_pdf(
        self, paper: Paper, pdf: str, then: Callable[["Reader"], object] = ignore
    ) -> None:
        if self._workspace.session.pdfs_on_disk(paper):
            self._side.show_pdf(paper, pdf, then)
        else:
            self._readers.offer_download(paper, partial(self._show_file, paper.id))

    def look_at_link(self, link: Link | None = None) -> None:
        link = link or self._editor.nearest_link()
        if link is None:
            self._status.tell(tr("This line cites no paper."))
        elif link.address:
            self._follow_address(link.address)
        elif paper_id := self._workspace.session.linked_papers(f"[[{link.target}]]").get(
            link.target
        ):
            self._look_at(Source(paper_id))
        else:
            self._status.tell(tr("This names no paper."))

    def _follow_address(self, address: str) -> None:
        if address.startswith(SCHEME):
            self._look_at(Source(int(address.removeprefix(SCHEME))))
        elif place := place_at(address):
            holders = self._workspace.papers(self._workspace.session.papers_with_pdf(place.pdf))
            if holders:
                self._show_pdf(holders[0], place.pdf, lambda it: it.navigation.show_place(place))
            else:
                self._status.tell(tr("No paper has this PDF any more."))
        else:
            self._parts.note_link_clicked.emit(address)

    def _wire_reader(self, reader: "Reader") -> None:
        self._readers.wire(reader, self._show_file)
        reader.card.paper_requested.connect(lambda paper_id: self._look_at(Source(paper_id)))
