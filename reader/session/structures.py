"""Keeping the figures and references of the library's PDFs read."""

from functools import cached_property
from typing import TYPE_CHECKING

from reader.session.lookups import Lookups
from reader.store import pdfs
from reader.system import Message, Progress, no_progress

if TYPE_CHECKING:
    from reader.pdf.facts import Source
    from reader.pdf.process import PdfProcess
    from reader.pdf.structure import Structure
    from reader.references.cache import StructureCache
    from reader.references.graph import CitationGraph
    from reader.references.most_cited import MostCited

READING_REFERENCES = Message("Reading references")


class Structures(Lookups):
    @cached_property
    def _pdf_process(self) -> "PdfProcess":
        from reader.pdf.process import PdfProcess

        return PdfProcess()

    def end_pdf_process(self) -> None:
        """Free its memory, and end any call. Safe from any thread; the next call starts another."""
        if "_pdf_process" in vars(self):
            self._pdf_process.stop()

    @cached_property
    def _structures(self) -> "StructureCache":
        from reader.references.cache import StructureCache

        return StructureCache(self.paths, is_read_only=self.is_read_only)

    @cached_property
    def graph(self) -> "CitationGraph":
        from reader.references.graph import CitationGraph

        return CitationGraph(self.store, self._structures)

    @cached_property
    def most_cited(self) -> "MostCited":
        from reader.references.most_cited import MostCited

        return MostCited(self.store, self._structures, self.graph)

    def structure(self, source: "Source") -> "Structure":
        from reader.references import structures

        return structures.read(self._structures, self._pdf_process, source)

    def _has_unread_structures(self) -> bool:
        if not (self.store.read(pdfs.count) or self.paths.structures.exists()):
            return False
        from reader.references.structures import backlog

        return any(backlog(self.store, self._structures))

    def update_structures(self, *, progress: Progress = no_progress) -> None:
        from reader.references.structures import update

        update(self.store, self._structures, self._pdf_process, progress)

    def _forget_structures(self) -> None:
        """Drop those of the files that no paper has."""
        from reader.references.structures import backlog

        self._structures.forget(backlog(self.store, self._structures)[1])

    def _linked(self, kind: str, paper_id: int) -> set[int]:
        """The papers for `cites:` or `cited-by:`. The window does not wait for unread files."""
        if self._does_chores:
            with self.showing(READING_REFERENCES) as progress:
                self.update_structures(progress=progress)
        graph = self.graph
        return (
            graph.citing(paper_id) if kind == "cites" else graph.references_of(self.paper(paper_id))
        )
