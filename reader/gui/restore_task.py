"""Restoring a backup or a complete copy into the library that a window has open."""

from pathlib import Path

from reader.gui.core import Task, localised, tr
from reader.gui.parts import Parts
from reader.session import recovery


def restore(parts: Parts, source: Path) -> None:
    def done(restored: recovery.Restored) -> None:
        first = tr("Restored. The library as it was is in {path}", path=str(restored.kept))
        lines = [first, *map(localised, restored.notices)]
        # The change brings a plainer notice of its own, so this one queues up behind that.
        parts.workspace.write(
            lambda _: None,
            lambda _: parts.notices.tell_lines(lines, bad=bool(restored.notices)),
        )

    task = Task(tr("Restoring"), recovery.restore, source, opens_library=False)
    parts.workspace.write(task, done)
