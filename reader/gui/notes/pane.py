"""The current paper's note: its editor, its preview, and whether it is saved."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget

from reader.gui.core.i18n import localised, tr
from reader.gui.look.theme import Theme
from reader.gui.look.widgets import as_tooltip, label, set_role
from reader.gui.notes.drafts import Drafts
from reader.gui.notes.editor import NoteEditor
from reader.gui.notes.rescue import Draft
from reader.gui.papers.listing import Listing
from reader.gui.richtext import RichText
from reader.paper import Paper
from reader.texts import removed

_MANY_CHARACTERS = 20
_PAUSE_MS = 5000  # after which the user no longer counts as typing


class NotePane(QStackedWidget):
    finished = Signal()
    words_removed = Signal()

    def __init__(self, theme: Theme, listing: Listing, drafts: Drafts) -> None:
        super().__init__()
        self._theme = theme
        self._listing = listing
        self._drafts = drafts
        self._paper: Paper | None = None
        self._stored = ""  # the library's text that the editor's is based on
        self._newer: str | None = None  # the library's, while typing keeps it out of the editor
        self._sitting = object()
        self._typing = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._typing.timeout.connect(self._take_newer)
        self._previewing = False
        self._was_writing = False  # when the preview was turned on
        self.state = label(role="muted")  # placed by the owner
        self.editor = NoteEditor(theme)
        self.preview = RichText(fit_height=False)
        self.preview.setObjectName("notePreview")
        self.preview.setAccessibleName(tr("Note preview"))
        self.addWidget(self.editor)
        self.addWidget(self.preview)
        self._restyle()
        theme.changed.connect(self._restyle)
        self.editor.edited.connect(self._follow_typing)
        self.editor.left.connect(self._end_sitting)
        for changed in (listing.paper_changed, listing.reread):
            changed.connect(self._follow_paper)
        drafts.changed.connect(self._show_state)
        drafts.merged.connect(self._follow_merge)

    def _restyle(self) -> None:
        theme = self._theme
        self.preview.set_appearance(
            theme.font(14), theme.colour("text"), theme.colour("accent"), 1.4
        )

    def set_previewing(self, previewing: bool) -> None:
        self._previewing = previewing
        was_writing, self._was_writing = self._was_writing, self.editor.hasFocus()
        self._show_page()
        if was_writing and not previewing:  # or the next words would be commands
            self.editor.setFocus()

    def _show_page(self) -> None:
        page = self.preview if self._previewing and self.editor.text() else self.editor
        if page is self.preview:
            self.preview.set_source(self.editor.text(), note=True)
        if page is not self.currentWidget():
            # The focus must not fall into the editor, where commands would become text.
            if self.preview.hasFocus() or self.editor.hasFocus():
                self.finished.emit()
            self.setCurrentWidget(page)

    @property
    def _paper_id(self) -> int | None:
        return self._paper.id if self._paper else None

    def _follow_paper(self) -> None:
        paper = self._listing.paper
        note = paper.note if paper else ""
        if self._listing.paper_id != self._paper_id:
            self.editor.finish_composing()  # while it still belongs to the last paper
            self._newer = None
            self._end_sitting()
            self._paper, self._was_writing = paper, False
            draft = self._drafts.unsaved.get(paper.id) if paper else None
            self._stored = draft.text if draft else note
            self.editor.load(self._stored)
            self._show_page()
        elif self._paper_id not in self._drafts.unsaved:
            self._paper = paper
            self._newer = None if note == self._stored else note
            if not self._typing.isActive():
                self._take_newer()
        self._show_state()

    def _take_newer(self) -> None:
        """If the user types on before this, saving joins the two texts."""
        if self.editor.is_composing:
            self._typing.start()
        elif self._newer is not None:
            self._stored, self._newer = self._newer, None
            self.editor.take_change(self._stored, joined=False)
            self._show_page()
            self._show_state()

    def _end_sitting(self) -> None:
        self._drafts.save()
        self._sitting = object()
        self._typing.stop()
        self._take_newer()

    def _follow_typing(self, before: str, text: str) -> None:
        if self._paper is None:
            return
        if (lost := len(removed(before, text))) > _MANY_CHARACTERS:
            self.words_removed.emit()
        if lost > 1:
            self._drafts.save()  # so that even the last words before a slip become a version
        based_on, self._stored, self._newer = self._stored, text, None
        self._typing.start()
        self._drafts.edit(Draft(self._paper, text, based_on, self._sitting))

    def _follow_merge(self, paper_id: int, text: str) -> None:
        if paper_id == self._paper_id:
            self._stored = text
            self.editor.take_change(text, joined=True)

    def _show_state(self) -> None:
        is_unsaved = self._paper_id in self._drafts.unsaved
        failure = self._drafts.failure if self._drafts.unsaved else None
        if failure:
            self.state.setText(tr("Not saved"))
        elif is_unsaved:
            self.state.setText(tr("Saving…"))
        elif self._newer is not None:
            self.state.setText(tr("Changed elsewhere"))
        else:
            self.state.setText(tr("Saved") if self._stored and not self._drafts.is_adrift else "")
        self.state.setToolTip(as_tooltip(localised(failure.message)) if failure else "")
        set_role(self.state, "danger" if failure else "muted")
