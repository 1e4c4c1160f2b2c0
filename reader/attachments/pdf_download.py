"""Downloading the PDFs of some papers. Each is kept as it comes, so that cancelling loses none."""

from collections.abc import Sequence
from typing import NamedTuple

from reader.attachments import arrivals, pdf_folder
from reader.attachments.arrivals import Arrival, Intake
from reader.attachments.arxiv_version import arxiv_id_of
from reader.attachments.proof import is_paper
from reader.formats.identifiers import find_arxiv_id
from reader.pdf.process import PdfProcess
from reader.records import pdf_names, web_links
from reader.records.paper import ImportReport, Paper
from reader.sources.browser_checks import BrowserCheckError
from reader.sources.lookups import Lookups
from reader.sources.pdfs import Downloader
from reader.store import Store, journal, pdfs
from reader.store.importing.entries import listed_ids
from reader.store.importing.publications import is_published
from reader.system import DownloadError, FormatError, Message, Progress, receipts
from reader.tasks.downloads import progress_of_part


class Fetched(NamedTuple):
    report: ImportReport  # a paper that gets its PDF is updated, and one that has it unchanged
    from_arxiv: list[int]  # the published papers that got arXiv's version
    needs_browser: dict[int, str]  # the address to open, for each paper behind a browser check
    causes: dict[int, str]  # why a paper lacks its own PDF

    @property
    def remarks(self) -> list[str]:
        """What the report's counts leave unsaid."""
        said = {
            Message(
                "{count:,} {count:is the arXiv version|are arXiv versions}.",
                count=len(self.from_arxiv),
            ): self.from_arxiv,
            Message(
                "{count:,} {count:paper needs|papers need} a browser.",
                count=len(self.needs_browser),
            ): self.needs_browser,
        }
        return [text for text, papers in said.items() if papers]


def fetch(store: Store, process: PdfProcess, ids: Sequence[int], progress: Progress) -> Fetched:
    papers = store.papers(list(dict.fromkeys(ids)))
    wanting = [paper for paper in papers if not _has_intact_file(store, paper)]
    run = _Run(store, process)
    for number, paper in enumerate(wanting):
        report = progress_of_part(progress, number, len(wanting))
        report(0, 0)
        run.get(paper, report)
    counts = (0, len(run.done), len(papers) - len(wanting))
    whole = ImportReport(*counts, run.problems, run.notices)
    return Fetched(whole, run.from_arxiv, run.needs_browser, run.causes)


def _joined(first: str, second: str) -> str:
    return Message("{sentence} {more}", sentence=first, more=second)


def _has_intact_file(store: Store, paper: Paper) -> bool:
    present = pdfs.on_disk(store.paths, paper.pdfs)
    return any(receipts.digest(store.paths.pdf(pdf.sha256)) == pdf.sha256 for pdf in present)


class _Run:
    def __init__(self, store: Store, process: PdfProcess) -> None:
        self._store, self._downloader = store, Downloader()
        self._intake = Intake(store.paths, process, ())
        self._lookups = Lookups()
        self._operation: int | None = None
        with store.reading():
            self._latest = journal.latest(store.db)
        self.done: list[int] = []
        self.from_arxiv: list[int] = []
        self.needs_browser: dict[int, str] = {}
        self.causes: dict[int, str] = {}
        self.problems: list[str] = []
        self.notices: list[str] = []

    def get(self, paper: Paper, progress: Progress) -> None:
        addresses = web_links.of_pdf(paper)
        failures: dict[str, DownloadError | FormatError] = {}
        # An id from a list may be another paper's.
        is_doubtful = len(addresses) > 1 and "arxiv_id" in listed_ids(paper)
        for address in addresses:
            try:
                self._take(paper, address, progress, is_doubtful=is_doubtful)
            except (DownloadError, FormatError) as error:
                failures[address] = error
                self.causes.setdefault(paper.id, error.message)
            else:
                return
        checked = [each for each, error in failures.items() if isinstance(error, BrowserCheckError)]
        if checked:
            self.causes[paper.id] = failures[checked[0]].message
            self._get_elsewhere(paper, checked[0], progress)
            return
        cause = self.causes.setdefault(paper.id, Message("No address is known for it."))
        self.problems.append(
            Message("No PDF for “{title}”. {cause}", title=paper.title[:200], cause=cause)
        )

    def _get_elsewhere(self, paper: Paper, address: str, progress: Progress) -> None:
        """Take the paper from arXiv, if that has it under its title, or leave it to a browser."""
        outcome = Message("The paper was not found on arXiv.")
        try:
            if paper.arxiv_id and "arxiv_id" not in listed_ids(paper):
                outcome = Message("arXiv did not send it.")
            elif arxiv_id := arxiv_id_of(paper, self._lookups):
                self._take(paper, web_links.of_arxiv_pdf(arxiv_id), progress)
                return
        except (DownloadError, FormatError) as error:
            outcome = Message("arXiv did not help: {cause}", cause=error.message)
        self.needs_browser[paper.id] = address
        self.causes[paper.id] = cause = _joined(self.causes[paper.id], outcome)
        self.problems.append(
            Message(
                "“{title}” needs a browser, at {address}. {cause}",
                title=paper.title[:200],
                address=address[:300],
                cause=cause,
            )
        )

    def _take(
        self, paper: Paper, address: str, progress: Progress, *, is_doubtful: bool = False
    ) -> None:
        data, name = self._downloader.get(address, progress)
        arxiv_id = find_arxiv_id(address)
        is_stand_in = arxiv_id and (paper.id in self.causes or is_published(paper))
        with pdf_folder.adding(self._store):
            arrival = self._intake.of_bytes(
                data, pdf_names.of_arxiv_version(arxiv_id) if is_stand_in else name
            )
            if arxiv_id and is_doubtful and not is_paper(arrival.front, paper):
                pdf_folder.discard_unattached(self._store, [arrival.pdf.sha256] * arrival.is_new)
                raise DownloadError("arXiv’s {id} is another paper.", id=arxiv_id)
            self._attach(paper, arrival)
        if is_stand_in:
            self.from_arxiv.append(paper.id)
            self.notices.append(
                Message(
                    "The PDF of “{title}” is the arXiv version ({id}).",
                    title=paper.title[:200],
                    id=arxiv_id,
                )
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
