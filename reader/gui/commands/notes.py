"""Opening the note of a paper or a tag, restoring its versions and settling its conflicts."""

from reader.gui.core.i18n import tr
from reader.gui.parts import Parts
from reader.system.errors import ReaderError


class NoteCommands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._note = parts.detail.workbench.note
        parts.actions.bind(
            note=self._note.write,
            tag_note=self._write_tag_note,
            versions=self._show_versions,
            settle=self._settle,
        )
        self._note.finished.connect(parts.focus_list)
        self._note.words_removed.connect(
            lambda: parts.status.tell(tr("Removed words are kept under Note > Earlier versions."))
        )

    def _write_tag_note(self) -> None:
        parts = self._parts
        if parts.listing.request.view.tag:
            parts.actions["focus_mode"].setChecked(False)
            parts.list_pane.tag_note.write()
        else:
            parts.status.tell(tr("Choose a tag in the sidebar first."))

    def _show_versions(self) -> None:
        from reader.gui.dialogs.versions import VersionsDialog

        parts, paper_id = self._parts, self._parts.listing.paper_id
        if paper_id is None:
            return

        def restore(text: str) -> None:
            parts.listing.reveal(paper_id)
            self._note.write()
            self._note.editor.replace_all(text)

        parts.drafts.save()
        parts.workspace.writer.wait(0.25)  # what was just typed may make a version
        try:
            listed = parts.workspace.session.note_versions(paper_id)
        except ReaderError as error:
            parts.workspace.failed.emit(error)
        else:
            VersionsDialog(parts.window, listed, restore).open()

    def _settle(self) -> None:
        parts = self._parts
        bars = [parts.detail.workbench.conflict]
        if parts.listing.request.view.tag:
            bars.append(parts.list_pane.tag_note.conflict)
        if bar := next((bar for bar in bars if bar.isVisible()), None):
            bar.offer()
        else:
            parts.status.tell(tr("This note has no conflict."))
