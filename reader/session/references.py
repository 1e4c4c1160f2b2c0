"""A paper's references, and the papers that cite it.

Each method loads its own code, so that a library without PDFs pays nothing.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from reader.records.paper import Parsed, Pdf, Record
from reader.records.references import CitedWork, CitingSentence, Linked, Work
from reader.session.additions import Additions
from reader.store import Change, Transaction, marks
from reader.system import Message, Progress, ReaderError, no_progress
from reader.tasks.imports import Imported

if TYPE_CHECKING:
    from reader.sources.semantic_scholar import Direction


class References(Additions):
    def references(self, paper_id: int, password: str = "") -> list[CitedWork]:
        from reader.references.entries import cited_work

        listed = self.structure(self._source_of(self.paper(paper_id), (password,))).references
        ids = self.graph.resolved(each.text for each in listed)
        return list(map(cited_work, listed, ids))

    def works_in(self, entries: Sequence[str]) -> list[Work]:
        """The works that some entries of a bibliography name."""
        from reader.formats.references.entry import record_in

        pairs = zip(entries, self.graph.resolved(entries), strict=True)
        return [Work(paper_id, record_in(entry).title, entry) for entry, paper_id in pairs]

    def works_cited(self, paper_id: int, pdf: str, passwords: tuple[str, ...]) -> list[Work]:
        listed = self.structure(self._source_of(self.paper(paper_id), passwords, pdf)).references
        return self.works_in([each.text for each in listed])

    def as_they_are_now(self, works: Sequence[Work]) -> list[Work]:
        """The works of one list, each with the paper that it is in the library by now."""
        if records := [each.record for each in works if each.record]:
            from reader.references.online import papers_for

            ids = [paper.id if paper else None for paper in papers_for(self.store, records)]
        else:
            ids = self.graph.resolved(each.entry for each in works)
        return [work._replace(paper_id=its) for work, its in zip(works, ids, strict=True)]

    def reference_counts(self, pdf: Pdf) -> tuple[int, int]:
        """How many entries a file's bibliography has, and how many of them the library has."""
        entries = [each.reference.text for each in self._structures.entries_in([pdf.sha256])]
        return len(entries), sum(map(bool, self.graph.resolved(entries)))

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

    def dismiss_work(self, work: Work) -> Change:
        """Keep a cited work as a dismissed paper, which is not the user's own. Nothing is sent."""
        from reader.formats.references.entry import record_in
        from reader.sources.by_ids import has_id
        from reader.store.importing.plan import import_records

        record, ids = record_in(work.entry), list[int]()
        if not (record.title or has_id(record)):
            raise ReaderError("No title could be read in this reference, so it stays listed.")
        record.title = record.title or work.entry

        def dismiss(transaction: Transaction) -> None:
            ids.extend(transaction.listed or ())
            marks.set_trashed(transaction, ids, False)  # where it would count as lacking
            marks.set_status(transaction, ids, "dismissed")

        self._before_writing()
        label = Message("Dismiss")
        _, operation = import_records(self.store, Parsed([record]), label, along_with=dismiss)
        return Change(ids, label, operation is not None)
