"""Opening the note of a paper or a tag, restoring its versions and settling its conflicts."""

from collections.abc import Callable
from functools import partial

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import tr
from reader.gui.dialogs.picker import Command
from reader.gui.notes.editor import NoteEditor
from reader.gui.parts import Parts
from reader.session import views


def tell_of_versions(parts: Parts) -> None:
    parts.status.tell(tr("Removed words are kept under Note > Earlier versions."))


def show_versions(
    parts: Parts, subject: int | str, present: str, open_editor: Callable[[], NoteEditor]
) -> None:
    from reader.gui.dialogs.versions import VersionsDialog

    parts.autosave.save()
    parts.workspace.writer.wait(0.25)  # what was just typed may make a version
    versions = parts.workspace.session.note_versions(subject)
    VersionsDialog(parts.window, parts.theme, versions, present, open_editor).open()


class NoteCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._note = parts.detail.marks_panel.note
        self._note.finished.connect(parts.focus_list)
        parts.list_pane.found_note_chosen.connect(self._go_to_found_note)
        parts.search_box.entered.connect(self._go_to_only_result)
        self._note.binding.words_removed.connect(partial(tell_of_versions, parts))

    @Action(Act.NOTE, "Write the note", menus.NOTE, "N", ON_PAPER, opens_field=True)
    def _write_note(self) -> None:
        self._note.write()

    @Action(Act.TAG_NOTE, "Write the tag’s note", menus.NOTE, "Shift+N")
    def _write_tag_note(self) -> None:
        if self._detail.is_reading:  # where the note has no list to stand above
            self._actions[Act.DRAFT].trigger()
        elif self._listing.request.view.tag:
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

    @Action(Act.VERSIONS, "Earlier versions…", menus.NOTE)
    def _show_versions(self) -> None:
        """Of the tag's note while that is being written or no paper is listed, else the paper's."""
        tag, paper_id = self._listing.request.view.tag, self._listing.paper_id
        tag_note = self._parts.list_pane.tag_note if tag else None
        if tag_note and (tag_note.note.is_writing or paper_id is None):

            def open_tags() -> NoteEditor:
                tag_note.write()
                return tag_note.note.editor

            show_versions(self._parts, tag, tag_note.note.editor.text(), open_tags)
        elif paper_id is not None:

            def open_papers() -> NoteEditor:
                self._listing.reveal(paper_id)
                self._note.write()
                return self._note.editor

            show_versions(self._parts, paper_id, self._note.editor.text(), open_papers)
        else:
            self._status.tell(tr("Choose a paper or a tag first."))

    @Action(Act.SETTLE, "Settle the conflict…", menus.NOTE, "Shift+C")
    def _settle(self) -> None:
        bars = [self._detail.marks_panel.conflict]
        if self._listing.request.view.tag:
            bars.append(self._parts.list_pane.tag_note.conflict)
        if bar := next((bar for bar in bars if bar.isVisible()), None):
            bar.offer()
        else:
            self._status.tell(tr("This note has no conflict."))
