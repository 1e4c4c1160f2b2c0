"""Opening the note of a paper or a tag, restoring its versions and settling its conflicts."""

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core.i18n import tr
from reader.gui.parts import Parts
from reader.system.errors import ReaderError
from reader.system.messages import Message


class NoteCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._note = parts.detail.workbench.note
        self._note.finished.connect(parts.focus_list)
        self._note.words_removed.connect(
            lambda: parts.status.tell(tr("Removed words are kept under Note > Earlier versions."))
        )

    @Action(Act.NOTE, Message("Write the note"), menus.NOTE, "N", ON_PAPER, opens_field=True)
    def _write_note(self) -> None:
        self._note.write()

    @Action(Act.TAG_NOTE, Message("Write the tag’s note"), menus.NOTE, "Shift+N")
    def _write_tag_note(self) -> None:
        parts = self._parts
        if parts.listing.request.view.tag:
            parts.actions[Act.FOCUS_MODE].setChecked(False)
            parts.list_pane.tag_note.write()
        else:
            parts.status.tell(tr("Choose a tag in the sidebar first."))

    @Action(Act.VERSIONS, Message("Earlier versions…"), menus.NOTE, when=ON_PAPER)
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

    @Action(Act.SETTLE, Message("Settle the conflict…"), menus.NOTE, "Shift+C")
    def _settle(self) -> None:
        parts = self._parts
        bars = [parts.detail.workbench.conflict]
        if parts.listing.request.view.tag:
            bars.append(parts.list_pane.tag_note.conflict)
        if bar := next((bar for bar in bars if bar.isVisible()), None):
            bar.offer()
        else:
            parts.status.tell(tr("This note has no conflict."))
