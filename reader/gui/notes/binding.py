"""Keeping an editor and a note in step: typing is saved, and changes from elsewhere are shown."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from reader.gui.core import Workspace, delayed, localised, tr
from reader.gui.look import as_tooltip, label, set_role
from reader.gui.notes.autosave import Autosave
from reader.gui.notes.editor import NoteEditor
from reader.gui.notes.pasted_pictures import Pasted, stored
from reader.gui.notes.rescue import NoteKey, UnsavedText
from reader.records.paper import NotedTag, Paper
from reader.records.wordings import removed
from reader.system import ReaderError

_MANY_CHARACTERS = 20
_PAUSE_MS = 5000  # after which the user no longer counts as typing


class NoteBinding(QObject):
    replaced = Signal()  # the editor's text, other than by the user
    words_removed = Signal()

    def __init__(self, editor: NoteEditor, workspace: Workspace, autosave: Autosave) -> None:
        super().__init__(editor)
        self.editor, self._workspace, self._autosave = editor, workspace, autosave
        self._subject: Paper | NotedTag | None = None
        self._visit = object()  # to the subject, during which places in the editor stay valid
        self._stored = ""  # the library's text that the editor's is based on
        self._newer: str | None = None  # text saved elsewhere, held back while the user types
        self._undo_group = object()  # lasts from entering the note to leaving it
        self._typing = delayed(self, self._take_newer, _PAUSE_MS)
        self.state = label(role="muted")  # "Saved" or the like. The editor's owner lays it out
        editor.edited.connect(self._follow_typing)
        editor.left.connect(self._end_undo_group)
        editor.pictures_pasted.connect(self._add_pictures)
        autosave.changed.connect(self._follow_autosave)
        autosave.merged.connect(self._follow_merge)

    @property
    def _key(self) -> NoteKey | None:
        return self._subject.id if self._subject else None

    def follow(self, subject: Paper | NotedTag | None) -> None:
        """Show a paper's or a tag's note. For the same subject, take in its newer text."""
        if (subject.id if subject else None) != self._key:
            self.editor.finish_composing()  # while it still belongs to the last subject
            self._newer = None
            self._end_undo_group()
            self._subject, self._visit = subject, object()
            self._stored = self._autosave.text_of(subject) if subject else ""
            self.editor.subject_id = self._key
            document = self.editor.document()
            if (
                self._stored
                or not document.isEmpty()
                or document.isUndoAvailable()
                or document.isRedoAvailable()
            ):
                self.editor.load(self._stored)
                self.replaced.emit()
        elif subject and self._key not in self._autosave.unsaved:
            self._subject = subject
            self._newer = None if subject.note == self._stored else subject.note
            if not self._typing.isActive():
                self._take_newer()
        self._show_state()

    def follow_renamed(self, tag: NotedTag) -> None:
        """Go on with the same note, whose tag may have another name by now."""
        if self._key not in self._autosave.unsaved:  # whose saves find the new tag by themselves
            self._subject, self.editor.subject_id = tag, tag.id
            self.follow(tag)

    def _take_newer(self) -> None:
        """Show the text that changed elsewhere. If the user types first, saving merges the two."""
        if self.editor.is_composing:
            self._typing.start()
        elif self._newer is not None:
            self._take(self._newer, joined=False)

    def _take(self, text: str, *, joined: bool) -> None:
        self._stored, self._newer = text, None
        self.editor.take_change(text, joined=joined)
        self.replaced.emit()
        self._show_state()

    def _end_undo_group(self) -> None:
        self._autosave.save()
        self._undo_group = object()
        self._typing.stop()
        self._take_newer()

    def _follow_typing(self, before: str, text: str) -> None:
        if self._subject is None:
            return
        if (lost := len(removed(before, text))) > _MANY_CHARACTERS:
            self.words_removed.emit()
        if lost > 1:
            self._autosave.save()  # so that even the last words before a slip become a version
        based_on, self._stored, self._newer = self._stored, text, None
        self._typing.start()
        self._autosave.edit(UnsavedText(self._subject, text, based_on, self._undo_group))

    def _add_pictures(self, pasted: Sequence[Pasted]) -> None:
        """Storing takes a moment. The pictures go into this note, even if it is left meanwhile."""
        if (subject := self._subject) is None:
            return
        visit, text, label = self._visit, self.editor.text(), tr("Picture")
        place = self.editor.textCursor()
        place.setPosition(place.selectionEnd())
        self.editor.setTextCursor(place)
        place.setKeepPositionOnInsert(True)  # before what is typed meanwhile

        def insert(outcome: tuple[list[str], list[ReaderError]]) -> None:
            images, failures = outcome
            if images and subject.id == self._key:
                if visit is not self._visit:
                    place.movePosition(place.MoveOperation.End)
                self.editor.insert_pictures(place, images)
            elif images:
                latest = typed.text if (typed := self._autosave.unsaved.get(subject.id)) else text
                longer = "\n\n".join([latest.rstrip("\n"), *images]).lstrip("\n")
                self._autosave.edit(UnsavedText(subject, longer, latest, object()))
            for failure in failures[:1]:
                self._workspace.failed.emit(failure)

        self._workspace.write(lambda session: stored(session, pasted, label), insert)

    def _follow_autosave(self) -> None:
        typed = self._autosave.unsaved.get(self._key or 0)
        if typed and typed.text != self._stored and not self.editor.has_keys:  # typed into a cell
            self._take(typed.text, joined=False)
        self._show_state()

    def _follow_merge(self, key: NoteKey, text: str) -> None:
        if key == self._key:
            self._take(text, joined=True)

    def _show_state(self) -> None:
        failure = self._autosave.failure if self._autosave.unsaved else None
        if failure:
            self.state.setText(tr("Not saved"))
        elif self._key in self._autosave.unsaved:
            self.state.setText(tr("Saving…"))
        elif self._newer is not None:
            self.state.setText(tr("Changed elsewhere"))
        else:
            is_saved = self._stored and not self._workspace.is_missing
            self.state.setText(tr("Saved") if is_saved else "")
        self.state.setToolTip(as_tooltip(localised(failure.message)) if failure else "")
        set_role(self.state, "danger" if failure else "muted")
