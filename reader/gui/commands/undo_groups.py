"""Operations that the user asked for in one go, such as adding several files, undo as one step."""

from collections.abc import Callable
from dataclasses import replace

from reader.records.paper import UndoReport
from reader.session import Session
from reader.system import messages


class UndoGroups:
    """The history keeps the operations apart, so that each can also be undone alone."""

    def __init__(self) -> None:
        self._pairs: set[tuple[int, int]] = set()  # of operations, with no other between them

    def begin(self) -> Callable[[int | None], None]:
        """A function to call with each operation of a new group, once it is done."""
        members: set[int] = set()

        def add(operation: int | None) -> None:
            if operation:
                members.add(operation)
                self._pairs |= {(each, each + 1) for each in members if each + 1 in members}

        return add

    def forget(self) -> None:
        self._pairs = set()

    def finish(self, session: Session, report: UndoReport) -> UndoReport:
        """Having undone or redone one operation, do the same to the rest of its group."""
        step, revert = (-1, session.undo) if report.undone else (1, session.redo)
        while (min(report.id, report.id + step), max(report.id, report.id + step)) in self._pairs:
            listed = session.history(with_undos=False)
            is_left = any(it.id == report.id + step and it.undone != report.undone for it in listed)
            if not (is_left and (further := revert(report.id + step))):
                break
            report = replace(
                further,
                label=messages.listed([report.label, further.label]),
                ids=report.ids + further.ids,
                notices=report.notices + further.notices,
            )
        return report
