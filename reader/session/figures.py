"""A paper's figures and tables."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.records.export_options import ExportOptions
from reader.records.paper import Rect
from reader.records.references import Figure
from reader.session.pdf_files import PdfFiles

if TYPE_CHECKING:
    from reader.pdf.facts import Cutout, Fit, Source
    from reader.pdf.structure import Part


class Figures(PdfFiles):
    def stored_parts(self, sha256: str) -> "list[Part] | None":
        """None if the file has yet to be read."""
        return self._structures.parts(sha256)

    def cutout(self, source: "Source", rect: Rect, fit: "Fit") -> "Cutout":
        from reader.pdf import work

        return self._pdf_process.call(work.cutout, source, rect, fit)

    def figures(
        self, paper_id: int, folder: Path | None = None, password: str = "", force: bool = False
    ) -> list[Figure]:
        """The figures and tables. With a folder, each is also written there as a PNG."""
        from reader.references.figures import write_pictures
        from reader.tasks.exports import destination_for

        paper = self.paper(paper_id)
        source = self._source_of(paper, (password,))
        parts = [each for each in self.structure(source).parts if each.kind in ("figure", "table")]
        if folder:
            destination = destination_for(self.store, ExportOptions(force=force))
            write_pictures(
                self._pdf_process, source, parts, folder, paper.citation_key, destination
            )
        return [Figure(it.label, it.caption, it.rect.page, it.rect[1:]) for it in parts]
