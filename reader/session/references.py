"""A paper's figures and references, and the papers that cite it.

Each method loads its own code, so that a library without PDFs pays nothing.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from reader.records.export_options import ExportOptions
from reader.records.paper import Paper, Pdf, Record, Rect
from reader.records.references import CitedWork, CitingSentence, Figure, Linked, Work
from reader.session.additions import Additions
from reader.system import Progress, ReaderError, no_progress
from reader.tasks.imports import Imported

if TYPE_CHECKING:
    from reader.pdf.facts import Cutout, Fit, Source
    from reader.pdf.structure import Part, Structure
    from reader.sources.semantic_scholar import Direction


class References(Additions):
    def stored_parts(self, sha256: str) -> "list[Part] | None":
        """None if the file has yet to be read."""
        return self._structures.parts(sha256)

    def structure(self, source: "Source") -> "Structure":
        from reader.references import structures

        return structures.read(self._structures, self._pdf_process, source)

    def cutout(self, source: "Source", rect: Rect, fit: "Fit") -> "Cutout":
        from reader.pdf import work

        return self._pdf_process.call(work.cutout, source, rect, fit)

    def _source_of(self, paper: Paper, passwords: tuple[str, ...], wanted: str = "") -> "Source":
        """The file that the reader would open."""
        from reader.pdf.facts import Source

        if not (chosen := self.pdf_to_open(paper, [wanted])):
            raise ReaderError(
                "Paper {id} has no stored PDF. Download or attach one first.", id=paper.id
            )
        return Source.of(self.paths, chosen[0], passwords)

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

    def references(self, paper_id: int, password: str = "") -> list[CitedWork]:
        from reader.references.entries import cited_work

        listed = self.structure(self._source_of(self.paper(paper_id), (password,))).references
        ids = self.graph.resolved((each.text for each in listed), paper_id)
        return list(map(cited_work, listed, ids))

    def works_in(self, entries: Sequence[str], citing: int | None) -> list[Work]:
        """The works that some entries of a paper's bibliography name."""
        from reader.formats.references.entry import record_in

        pairs = zip(entries, self.graph.resolved(entries, citing), strict=True)
        return [Work(paper_id, record_in(entry).title, entry) for entry, paper_id in pairs]

    def works_cited(self, paper_id: int, pdf: str, passwords: tuple[str, ...]) -> list[Work]:
        listed = self.structure(self._source_of(self.paper(paper_id), passwords, pdf)).references
        return self.works_in([each.text for each in listed], paper_id)

    def as_they_are_now(self, works: Sequence[Work], citing: int) -> list[Work]:
        """The works of one list, each with the paper that it is in the library by now."""
        if records := [each.record for each in works if each.record]:
            from reader.references.online import papers_for

            ids = [paper.id if paper else None for paper in papers_for(self.store, records)]
        else:
            ids = self.graph.resolved((each.entry for each in works), citing)
        return [work._replace(paper_id=its) for work, its in zip(works, ids, strict=True)]

    def reference_counts(self, paper_id: int, pdf: Pdf) -> tuple[int, int]:
        """How many entries a file's bibliography has, and how many of them the library has."""
        entries = [each.reference.text for each in self._structures.entries_in([pdf.sha256])]
        return len(entries), sum(map(bool, self.graph.resolved(entries, paper_id)))

    def citing_sentences(self, work: Work) -> list[CitingSentence]:
        graph = self.graph
        return graph.sentences(work.paper_id) if work.paper_id else graph.sentences_like(work.entry)

    def linked_online(
        self, paper_id: int, direction: "Direction", *, progress: Progress = no_progress
    ) -> Linked:
        """Ask Semantic Scholar. The works come in the order of For you, and none is added."""
        from reader.references.online import linked

        def rank(records: Sequence[Record]) -> Sequence[int]:
            return list(self.discovery.rank_records(records, paper_id).tolist())

        return linked(self.store, self.paper(paper_id), direction, rank, progress)

    def add_work(self, work: Work) -> Imported:
        """Add a work that the library lacks. An entry's DOI or arXiv id is looked up first."""
        from reader.formats.mentions import Mention
        from reader.formats.references.entry import record_in
        from reader.records.additions import Option
        from reader.sources.by_ids import has_id
        from reader.tasks import named_papers

        if work.record:
            return self.add_chosen([Option(work.record)])
        record = record_in(work.entry)
        if not (record.title or has_id(record)):
            raise ReaderError("No title could be read in this reference. Add the paper by hand.")
        mention = Mention(work.entry, record, "reference" if record.title else "id")
        found = named_papers.find(self.store, self.search, [mention], False, no_progress)
        imported = self._add_likely(found, "")
        if not imported.ids:
            raise ReaderError(imported.report.problems[0])
        return imported
