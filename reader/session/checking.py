"""Checking a bibliography against the library, without importing it."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.session.bib_repairs import BibRepairs
from reader.system import Progress, no_progress

if TYPE_CHECKING:
    from reader.records.checks import CheckReport


class Checking(BibRepairs):
    def check_bibliography(
        self,
        path: Path,
        online: bool = False,
        encoding: str = "",
        *,
        progress: Progress = no_progress,
    ) -> "CheckReport":
        """It changes nothing, and asks the look-up services only if `online`."""
        from reader.writing.checking.report import check

        return check(self.store, path, encoding, online, progress)
