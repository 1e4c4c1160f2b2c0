"""Opening the note of a paper or a tag, restoring its versions and settling its conflicts."""

from functools import partial

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import tr
from reader.gui.dialogs.picker import Command
from reader.gui.parts import Parts
from reader.session import views


class NoteCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._note = parts.detail.marks_panel.note
        self._note.finished.connect(parts.focus_list)
        parts.list_pane.found_note_chosen.connect(self._go_to_found_note)
        parts.search_box.entered.connect(self._go_to_only_result)
        self._note.words_removed.connect(
            lambda: parts.status.tell(tr("Removed words are kept under Note > Earlier versions."))
        )

    @Action(Act.NOTE, "Write the note", menus.NOTE, "N", ON_PAPER, opens_field=True)
    def _write_note(self) -> None:
        self._note.write()

    @Action(Act.TAG_NOTE, "Write the tag’s note", menus.NOTE, "Shift+N")
    def _write_tag_note(self) -> None:
        if self._listing.request.view.tag:
            self._actions[Act.FOCUS_MODE].setChecked(False)
            self._parts.list_pane.tag_note.write()
        else:
            self._go_to_found_note()

    def _go_to_only_result(self) -> None:
        listing, notes = self._listing, self._parts.list_pane.found_notes
        if listing.is_current and listing.paper is None and notes and notes.tags:
            self._go_to_found_note()

    def _go_to_found_note(self, name: str = "") -> None:
        """Show a tag whose note the search has found. Without a name, the only one or a choice."""
        pane, found = self._parts.list_pane, self._listing.found
        if not (found and (notes := pane.found_notes) and notes.tags):
            self._status.tell(tr("Choose a tag in the sidebar first."))
        elif name or len(notes.tags) == 1:
            name = name or notes.tags[0].id
            self._actions[Act.FOCUS_MODE].setChecked(False)
            pane.detour_requested.emit(views.of_tag(name))
            pane.tag_note.point_out(name, found.marker)
            self._status.tell(tr("{key} goes back.", key=self._actions.key(Act.BACK)))
        else:
            go = self._go_to_found_note
            lines = ((tag.id, f"{tag.id}  ·  {notes.sentence_of(tag)}") for tag in notes.tags)
            self._pick(
                tr("Notes on tags"), [Command(text, "", partial(go, n)) for n, text in lines]
            )

    @Action(Act.VERSIONS, "Earlier versions…", menus.NOTE, when=ON_PAPER)
    def _show_versions(self) -> None:
        from reader.gui.dialogs.versions import VersionsDialog

        paper_id = self._listing.paper_id
        if paper_id is None:
            return

        def restore(text: str) -> None:
            self._listing.reveal(paper_id)
            self._note.write()
            self._note.editor.replace_all(text)

        self._parts.autosave.save()
        self._workspace.writer.wait(0.25)  # what was just typed may make a version
        VersionsDialog(
            self._window, self._workspace.session.note_versions(paper_id), restore
        ).open()

    @Action(Act.SETTLE, "Settle the conflict…", menus.NOTE, "Shift+C")
    def _settle(self) -> None:
        bars = [self._detail.marks_panel.conflict]
        if self._listing.request.view.tag:
            bars.append(self._parts.list_pane.tag_note.conflict)
        if bar := next((bar for bar in bars if bar.isVisible()), None):
            bar.offer()
        else:
            self._status.tell(tr("This note has no conflict."))
