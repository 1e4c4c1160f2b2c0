"""Complete copies of a library, and restoring it from one or from a backup."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.session.pdf_files import PdfFiles
from reader.store.copy_record import CopyRecord, version_of
from reader.system import Progress, no_progress

if TYPE_CHECKING:
    from reader.store.complete_copy import Copied
    from reader.store.recovery import Restored


class Copies(PdfFiles):
    def make_copy(self, folder: Path, *, progress: Progress = no_progress) -> "Copied":
        from reader.store import complete_copy

        notices = self._take_lent_pdfs_back()
        self._before_backing_up()
        copied = complete_copy.make(self.store, folder, progress)
        return copied._replace(notices=notices + copied.notices)

    def keep_copy(self, folder: Path, *, progress: Progress = no_progress) -> "Copied":
        from reader.store import complete_copy

        self._before_backing_up()
        return complete_copy.keep(self.store, folder, progress)

    def update_copy(self, *, progress: Progress = no_progress) -> "Copied | None":
        from reader.store import complete_copy

        self._before_backing_up()
        return complete_copy.update(self.store, progress)

    def forget_copies(self) -> None:
        """Stop updating the complete copy and reminding of it. Its folder stays as it is."""
        CopyRecord().save(self.store.paths)

    def copy_record(self) -> CopyRecord:
        return CopyRecord.of(self.paths)

    def copy_standing(self) -> tuple[CopyRecord, str]:
        """The record of copies and the library's version, without touching the copy's disk."""
        with self.store.reading():
            return self.copy_record(), version_of(self.store.db)

    def save_as(self, folder: Path) -> None:
        """Write a library that was deleted while it was open into a new folder."""
        from reader.store.restore import copy_to

        copy_to(self.store, folder)

    def carry_over_to(self, folder: Path) -> None:
        """Give the library's moved copy whatever was written here after the move began."""
        from reader.store.restore import catch_up

        catch_up(self.store, folder)

    def restore(self, source: Path, *, progress: Progress = no_progress) -> "Restored":
        from reader.session.recovery import restore

        return restore(self._folder, source, progress=progress)
