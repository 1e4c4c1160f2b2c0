"""Restoring a backup or a complete copy into the library that a window has open."""

from pathlib import Path

from reader.gui.core.i18n import localised, tr
from reader.gui.core.tasks import Task
from reader.gui.parts import Parts
from reader.store.recovery import Restored
from reader.tasks import jobs


def restore(parts: Parts, source: Path) -> None:
    def done(restored: Restored) -> None:
        first = tr("Restored. The library as it was is in {path}", path=str(restored.kept))
        lines = [first, *map(localised, restored.notices)]
        # The change brings a plainer notice of its own, so this one queues up behind that.
        parts.workspace.look_for_changes()
        parts.workspace.write(
            lambda writer: None,
            lambda _: parts.notices.tell_lines(lines, bad=bool(restored.notices)),
        )

    arguments = (parts.workspace.folder, source)
    parts.start(Task(tr("Restoring"), jobs.restore, arguments, done, parts.workspace.failed.emit))
