"""A tag's own note, above its papers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from reader.gui.core import Workspace, tr
from reader.gui.look import STRETCH, IconButton, Theme, column, row
from reader.gui.notes.autosave import Autosave
from reader.gui.notes.conflict_bar import ConflictBar
from reader.gui.notes.pane import NotePane
from reader.gui.papers.listing import Listing
from reader.search.marker import Marker

_SHARE_READ, _SHARE_WRITTEN = 0.33, 0.55  # of the window's height, at most


class TagNote(QWidget):
    """The note of the tag on show, which is hidden until there is one or the user begins one."""

    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, autosave: Autosave
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._listing = listing
        self._led_here: tuple[str, Marker] | None = (
            None  # a tag, and the search that found its note
        )
        self.setObjectName("tagNote")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.note = NotePane(theme, workspace, autosave)
        self.note.editor.set_hint(tr("What these papers add up to"))
        for page in (self.note.editor, self.note.rendered):
            page.setAccessibleName(tr("The tag’s note"))
        self.conflict = ConflictBar(theme, workspace, autosave)
        self.enlarge = IconButton(theme, "enlarge", tr("Open as a draft"), "link")
        layout = column(self.conflict, self.note, row(STRETCH, self.enlarge), spacing=2)
        layout.setContentsMargins(8, 8, 8, 2)
        self.setLayout(layout)
        self.hide()
        self.note.outgrown.connect(self._fit)
        for changed in (listing.requested, workspace.changed):
            changed.connect(self.follow_view)
        listing.rearranged.connect(self._show_matches)

    def write(self) -> None:
        self.show()
        self.note.write()

    def point_out(self, name: str, marker: Marker) -> None:
        """Mark the words that led to a tag's note, until the next search or view."""
        self._led_here = (name, marker)
        self._show_matches()

    def _show_matches(self) -> None:
        request = self._listing.request
        if self._led_here and (request.text or request.view.tag != self._led_here[0]):
            self._led_here = None
        if found := self._listing.found:
            self.note.rendered.show_matches(self._led_here[1] if self._led_here else found.marker)

    def follow_view(self) -> None:
        """While the list is hidden this follows no note, as each key in a draft would render it."""
        is_in_sight = (pane := self.parentWidget()) is not None and pane.isVisible()
        name = self._listing.request.view.tag if is_in_sight else ""
        if self.note.is_writing and name != self.note.editor.subject_id:
            self.note.finished.emit()  # or typing would go on, into another tag's note
        tag = self._workspace.noted_tag(name)
        self.note.follow(tag if name else None)
        self.conflict.follow(tag.id, tag.note)

    def _fit(self) -> None:
        note = self.note
        share = _SHARE_WRITTEN if note.is_writing else _SHARE_READ
        height = note.wanted_height(round(share * self.window().height()))
        note.setFixedHeight(max(height, note.height_of_lines(3) * note.is_writing))
        is_shown = note.is_writing or bool(note.editor.text().strip())
        self.setVisible(is_shown)
        note.state.setVisible(is_shown)
