"""Notes and comments on their way to the disk. A text is dropped only once the library has it."""

import time

from PySide6.QtCore import QObject, Signal

from reader.gui.core import Workspace, delayed
from reader.gui.notes.rescue import NoteKey, RescueFile, Subject, UnsavedText
from reader.records import line_merge, wordings
from reader.records.passage import passages_of
from reader.session import Session
from reader.system import OtherPaperError, ReaderError

_SAVE_MS = 350
_RETRY_MS = 2000
_LONGEST_MOVE_SECONDS = 600


class Autosave(QObject):
    changed = Signal()  # a text appeared, was saved, or failed
    merged = Signal(object, str)  # a note had changed elsewhere, and now holds both edits

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.unsaved: dict[NoteKey, UnsavedText] = {}
        self.failure: ReaderError | None = None
        self._saved_at: dict[NoteKey, float] = {}
        self._rescue_file = RescueFile(workspace.session)
        self._timer = delayed(self, self.save)
        workspace.task_coming.connect(self.save)
        workspace.waiting_changed.connect(self.rescue)
        workspace.presence_changed.connect(self._doubt_recent_saves)
        self._recover()

    def text_of(self, subject: Subject) -> str:
        typed = self.unsaved.get(subject.id)
        return typed.text if typed else subject.note

    def edit(self, typed: UnsavedText) -> None:
        kept = self.unsaved.setdefault(typed.subject.id, typed)
        kept.text, kept.undo_group = typed.text, typed.undo_group
        # Not restarted by each key, or steady typing would never be saved.
        if not 0 <= self._timer.remainingTime() <= _SAVE_MS:
            self._timer.start(_SAVE_MS)
        self.changed.emit()

    def save(self) -> None:
        if self.failure or any(typed.in_flight for typed in self.unsaved.values()):
            self.rescue()
        for key, typed in self.unsaved.items():
            if typed.text != typed.sent or not typed.in_flight:
                self._send(key, typed)
        if self.unsaved:
            self._timer.start(_RETRY_MS if self.failure else _SAVE_MS)

    def save_now(self) -> bool:
        """Block until all is in the library or the rescue file. False if something is not."""
        self.save()
        self._workspace.save_waiting()
        self.rescue()  # as the wait may be long, and the process be ended during it
        self._workspace.writer.wait()
        self._timer.stop()
        return self.rescue()

    def _send(self, key: NoteKey, typed: UnsavedText) -> None:
        text = typed.sent = typed.text = wordings.encodable(typed.text)
        undo_group = typed.undo_group
        typed.in_flight += 1

        def write(session: Session) -> str:
            stored = session.save_typing(typed.subject, text, typed.based_on, undo_group)
            typed.based_on = text  # here, as the next save may already be queued
            return stored

        def saved(stored: str) -> None:
            typed.in_flight -= 1
            self.failure = None
            self._saved_at[key] = time.monotonic()
            if stored != text:
                typed.text = _carried_over(text, stored, typed.text)
                typed.based_on = stored
                self.merged.emit(key, typed.text)
            if typed.text == stored and not typed.in_flight:
                self.unsaved.pop(key, None)
            if self._rescue_file.in_use:
                self.rescue()
            self.changed.emit()

        def failed(error: ReaderError) -> None:
            typed.in_flight -= 1
            if isinstance(error, OtherPaperError) and self._give_up(key):
                return
            is_news, self.failure = self.failure is None, error
            self.rescue()
            self.changed.emit()
            if is_news:
                self._workspace.failed.emit(error)

        self._workspace.write(write, saved, failed)

    def _give_up(self, key: NoteKey) -> bool:
        """Move a text whose paper is no longer this one to a file. False if that fails."""
        if typed := self.unsaved.get(key):
            if (problem := self._rescue_file.give_up(typed)) is None:
                return False
            del self.unsaved[key]
            self.rescue()
            self.changed.emit()
            self._workspace.failed.emit(problem)
        return True

    def rescue(self) -> bool:
        return self._rescue_file.write(self.unsaved.values(), self._workspace.waiting)

    def _doubt_recent_saves(self) -> None:
        """When the library goes missing, treat the notes saved lately as unsaved again.

        A move to another disk copies and then deletes, and loses what was saved in between.
        """
        if self._workspace.is_missing:
            since = time.monotonic() - _LONGEST_MOVE_SECONDS
            recent = [key for key, at in self._saved_at.items() if at > since]
            papers = self._workspace.papers([key for key in recent if isinstance(key, int)])
            tags = [self._workspace.noted_tag(key) for key in recent if isinstance(key, str)]
            commented = self._workspace.papers([key[0] for key in recent if isinstance(key, tuple)])
            passages = (each for paper in commented for each in passages_of(paper))
            subjects: list[Subject] = [*papers, *tags, *(p for p in passages if p.id in recent)]
            for each in subjects:
                if each.note:
                    self.unsaved.setdefault(each.id, UnsavedText(each, each.note, each.note))
            self.save()
        self.changed.emit()

    def _recover(self) -> None:
        self.unsaved, marks, problem = self._rescue_file.read()
        if problem:
            self._workspace.report_later(problem)
        if marks:
            self._workspace.resume(marks)
        self.save()


def _carried_over(sent: str, stored: str, typed_since: str) -> str:
    """What the editor should hold, given that saving `sent` stored more than that."""
    if typed_since == sent:
        return stored
    if stored.startswith(sent):
        return typed_since + stored[len(sent) :]
    return line_merge.merged(sent, typed_since, stored)
