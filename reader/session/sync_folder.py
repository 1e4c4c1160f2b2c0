"""Syncing through a folder, and the setting that names it."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.session.base import Base
from reader.sync import places
from reader.sync.consent import NO_ANSWER, Answer, Question
from reader.system import Progress, no_progress
from reader.system.gc_pause import without_collections

if TYPE_CHECKING:
    from reader.sync.folder import Entry
    from reader.sync.run import Synced


class SyncFolder(Base):
    @without_collections()
    def sync(
        self,
        folder: Path | None,
        answer: Answer = NO_ANSWER,
        only_sends: bool = False,
        *,
        progress: Progress = no_progress,
    ) -> "Synced | Question":
        """If this returns a question, nothing has moved: ask it, and call again with the answer."""
        from reader.sync import run

        before_receiving = None if only_sends else self._before_writing
        return run.sync(self.store, folder, answer, before_receiving, progress)

    def sync_folder(self) -> Path | None:
        return places.remembered(self.paths)

    def stop_syncing(self) -> None:
        places.remember(self.paths, None)

    def shared_folder_warning(self) -> str:
        """A warning if the library itself lies where a tool such as Dropbox may damage it."""
        return places.warning(self.paths)


def list_sync_folder(folder: Path) -> dict[str, "Entry"]:
    """A sync folder's files, to compare with the last sync's. It may block on a network drive."""
    from reader.sync.folder import Folder

    return Folder(folder).look()
