"""Complete copies, going back to one or to a backup, and the PDFs that going back needs."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from reader.records.paper import UndoReport
from reader.session.base import Base
from reader.session.pdf_files import Files
from reader.store import pdfs
from reader.system.messages import Progress, no_progress
from reader.tasks import jobs

if TYPE_CHECKING:
    from reader.store.complete_copy import Copied
    from reader.store.recovery import Restored


S = TypeVar("S", bound=Base)
P = ParamSpec("P")


def naming_missing_pdfs(
    revert: Callable[Concatenate[S, P], UndoReport | None],
) -> Callable[Concatenate[S, P], UndoReport | None]:
    """An undo or a redo may attach a PDF again whose file was deleted since."""

    @wraps(revert)
    def reported(session: S, /, *arguments: P.args, **options: P.kwargs) -> UndoReport | None:
        with session.store.reading():
            before = set(pdfs.holders(session.store.db))
        if report := revert(session, *arguments, **options):
            report.notices.extend(
                jobs.missing_pdfs(
                    session.store, lambda each: (each.paper_id, each.pdf.sha256) not in before
                )
            )
        return report

    return reported


class Copies(Files):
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
        """They stay as they are, and are neither kept up to date nor said to be old."""
        from reader.store.copy_record import CopyRecord

        CopyRecord().save(self.store.paths)

    def restore(self, source: Path, *, progress: Progress = no_progress) -> "Restored":
        self.store.check_in_place()
        return jobs.restore(self.store.paths.folder, source, progress=progress)
