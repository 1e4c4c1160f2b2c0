"""Writing a checked bibliography again, as a new file with its faults mended."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from reader.records.export_options import ExportOptions
from reader.session.exports import Exports
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.records.checks import CheckReport
    from reader.records.repairs import Mended, Repair


class BibRepairs(Exports):
    @staticmethod
    def check_mended_path(path: Path, out: Path) -> None:
        """Raise if `out` is the bibliography itself, by any name, or is no .bib file."""
        from reader.writing.citing.output_file import check_name

        if os.path.exists(path) and os.path.exists(out) and path.samefile(out):  # noqa: PTH110
            raise ReaderError(
                "{file} is the file that is checked, and that is only ever read."
                " Give the mended file another name.",
                file=str(out),
            )
        check_name(out)

    def mend_bibliography(
        self,
        path: Path,
        report: "CheckReport",
        out: Path,
        accepted: "Collection[Repair] | None" = None,
        force: bool = False,
        agreed: str = "",
    ) -> "Mended":
        """Without `accepted`, it mends the entries where it is sure which paper is meant."""
        from reader.records.repairs import Mended
        from reader.tasks.exports import destination_for
        from reader.writing.bib_file import read_bib
        from reader.writing.repairs import repaired

        self.check_mended_path(path, out)
        data, mended, left = repaired(read_bib(path, report.encoding), report, accepted)
        with self.store.reading():
            destination = destination_for(self.store, ExportOptions(force=force, agreed=agreed))
        with destination.at(out):
            destination.write(out, [data])
        return Mended(out, mended, left, destination.notices)
