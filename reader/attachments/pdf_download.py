"""Downloading the PDFs of some papers. Each is kept as it comes, so that cancelling loses none."""

from collections.abc import Sequence

from reader.attachments import arrivals, pdf_folder
from reader.attachments.arrivals import Arrival, Intake
from reader.pdf.process import PdfProcess
from reader.records import web_links
from reader.records.paper import ImportReport, Paper
from reader.sources.pdfs import Downloader
from reader.store import Store, journal, pdfs
from reader.system import DownloadError, FormatError, Message, Progress, receipts
from reader.tasks.downloads import progress_of_part


def fetch(
    store: Store, process: PdfProcess, ids: Sequence[int], progress: Progress
) -> ImportReport:
    """A paper that gets its PDF counts as updated, and one that has it as unchanged."""
    papers = store.papers(list(dict.fromkeys(ids)))
    wanting = [paper for paper in papers if not _has_intact_file(store, paper)]
    run = _Run(store, process)
    for number, paper in enumerate(wanting):
        report = progress_of_part(progress, number, len(wanting))
        report(0, 0)
        run.get(paper, report)
    return ImportReport(0, len(run.done), len(papers) - len(wanting), run.problems, run.notices)


def _has_intact_file(store: Store, paper: Paper) -> bool:
    present = pdfs.on_disk(store.paths, paper.pdfs)
    return any(receipts.digest(store.paths.pdf(pdf.sha256)) == pdf.sha256 for pdf in present)


class _Run:
    def __init__(self, store: Store, process: PdfProcess) -> None:
        self._store, self._downloader = store, Downloader()
        self._intake = Intake(store.paths, process, ())
        self._operation: int | None = None
        with store.reading():
            self._latest = journal.latest(store.db)
        self.done: list[int] = []
        self.problems: list[str] = []
        self.notices: list[str] = []

    def get(self, paper: Paper, progress: Progress) -> None:
        causes: list[str] = []
        for address in web_links.of_pdf(paper):
            try:
                data, name = self._downloader.get(address, progress)
                with pdf_folder.adding(self._store):
                    self._attach(paper, self._intake.of_bytes(data, name))
            except (DownloadError, FormatError) as error:
                causes.append(error.message)
            else:
                return
        cause = next(iter(causes), Message("No address is known for it."))
        self.problems.append(
            Message("No PDF for “{title}”. {cause}", title=paper.title[:200], cause=cause)
        )

    def _attach(self, paper: Paper, arrival: Arrival) -> None:
        """Attach the PDF. A batch is one step to undo, until the user does something else."""
        with self._store.writing(Message("Download PDFs")) as transaction:
            if not transaction.present([paper.id]):
                return
            if journal.latest(transaction.db) != self._latest:
                transaction.role = "aside"  # undo must go on meaning what the user did last
            elif self._operation:
                journal.resume(transaction, self._operation)
                transaction.touch("pdfs", self.done)
            arrivals.give(transaction, paper.id, arrival)
        if transaction.operation and transaction.role == "do":
            self._latest = self._operation = transaction.operation
        self.done.append(paper.id)
        self.notices += filter(None, [arrival.notice])
