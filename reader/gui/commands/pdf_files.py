"""A paper's files: downloading, attaching and removing them."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.chrome.notices import Offer
from reader.gui.commands.awaited_pdfs import AwaitedPdfs, short_title
from reader.gui.commands.base import CommandGroup
from reader.gui.core import Task, localised, tr
from reader.gui.look.fields import has_idle_keys
from reader.gui.parts import Parts
from reader.markup import is_web_link
from reader.records import web_links
from reader.records.paper import Paper
from reader.session import Change, Session

if TYPE_CHECKING:
    from reader.session import Fetched

Read = Callable[[str], object]  # opens a paper's file, given its SHA-256 or "" for the usual one


class PdfFileCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._awaited = AwaitedPdfs(parts)
        self._asked_at: dict[int, int | None] = {}  # by paper, the one from which it was asked for

    def download(self, paper: Paper, read: Read) -> None:
        """Fetch the PDF and read it. If the user has moved on, a notice offers each next step."""
        self._asked_at[paper.id] = self._listing.paper_id
        if address := self._awaited.address_of(paper.id):
            self._browse(paper, address, read)
        elif not web_links.of_pdf(paper):
            text = tr("No address is known for this paper’s PDF.")
            pages = filter(is_web_link, web_links.of_page(paper))
            offers = [
                (tr("Open in the browser"), partial(self._browse, paper, page, read))
                for page in islice(pages, 1)
            ]
            self._notices.tell(text, *offers, self._offer_to_attach(paper))
        elif not self._parts.tasks.has(Session.fetch_pdfs, [paper.id], lane="user"):
            task = Task(tr("Downloading the PDF"), Session.fetch_pdfs, [paper.id])
            self._workspace.write(task, partial(self._follow_download, paper, read))

    def _follow_download(self, paper: Paper, read: Read, fetched: "Fetched") -> None:
        cause = localised(fetched.causes.get(paper.id, ""))
        checked = fetched.needs_browser.get(paper.id)
        own = (each for each in web_links.of_pdf(paper) if "arxiv.org/" not in each)
        address = checked or next(own, "")
        if checked and self._is_still_at(paper):
            self._browse(paper, checked, read, cause)
        elif fetched.report.problems:
            browse = partial(self._browse, paper, address or web_links.of_pdf(paper)[0], read)
            text = tr("No PDF for “{title}”. {cause}", title=short_title(paper), cause=cause)
            offers = ((tr("Open in the browser"), browse), self._offer_to_attach(paper))
            self._notices.tell(text, *offers, bad=not checked)
        elif fetched.from_arxiv and self._is_still_at(paper):
            browse = partial(self._browse, paper, address, read)
            offers_of_own = [(tr("Get the published one in the browser"), browse)] * bool(address)
            text = tr("This is the arXiv version, which may differ. {cause}", cause=cause)
            self._notices.tell(text.strip(), *offers_of_own)
            self._notices.linger()
            read("")
        elif fetched.from_arxiv:
            text = tr("The arXiv version of “{title}” is here.", title=short_title(paper))
            self._offer_to_read(text, partial(read, ""))
        else:
            self._read_or_offer(paper, read, "")

    def _is_still_at(self, paper: Paper) -> bool:
        places = (paper.id, self._asked_at.get(paper.id) if self._detail.is_reading else paper.id)
        is_current = self._listing.paper_id in places and self._listing.selected_count == 1
        return is_current and has_idle_keys(self._window)

    def _read_or_offer(self, paper: Paper, read: Read, pdf: str) -> None:
        if self._is_still_at(paper):
            read(pdf)
        else:
            text = tr("The PDF of “{title}” is here.", title=short_title(paper))
            self._offer_to_read(text, partial(read, pdf))

    def _offer_to_read(self, text: str, read: Callable[[], object]) -> None:
        self._notices.tell(text, (tr("Read it"), read))
        self._notices.linger()

    def _offer_to_attach(self, paper: Paper) -> Offer:
        return tr("Attach a PDF…"), partial(self._attach, paper.id)

    def _browse(self, paper: Paper, address: str, read: Read, why: str = "") -> None:
        arrived = partial(self._read_or_offer, paper, read)
        self._awaited.browse(paper, address, why, arrived, self._offer_to_attach(paper))

    @Action(Act.DOWNLOAD_PDFS, "Download PDFs", menus.PDF, "Shift+D", ON_PAPER)
    def _download_selected(self) -> None:
        self._download_all(self._listing.selected_ids())

    @Action(Act.DOWNLOAD_STARRED, "Download all starred PDFs", menus.PDF)
    def _download_all(self, ids: list[int] | None = None) -> None:
        """Without `ids`, download the PDFs of the starred papers."""

        def done(fetched: "Fetched") -> None:
            report = fetched.report
            remarks = list(map(localised, fetched.remarks))
            if fetched.needs_browser:
                key = self._actions.key(Act.OPEN_PDF)
                remarks.append(tr("Press {key} on each to open it there.", key=key))
            lines = filter(None, [localised(report.download_summary), " ".join(remarks)])
            details = list(map(localised, report.problems + report.notices))
            self._notices.tell_lines(list(lines), details=details)

        task = Task(tr("Downloading PDFs"), Session.fetch_pdfs, ids, lane="downloads")
        if not self._parts.tasks.has(Session.fetch_pdfs, ids, lane="downloads"):
            self._workspace.write(task, done)

    @Action(Act.ATTACH, "Attach a PDF…", menus.PDF, when=ON_PAPER)
    def _attach(self, paper_id: int | None = None) -> None:
        paper_id = paper_id or self._listing.paper_id

        def done(outcome: tuple[Change, list[str]]) -> None:
            self._parts.tell_undoable(outcome[0])
            if outcome[1]:
                self._notices.tell_lines(list(map(localised, outcome[1])))

        for file in self._choose_files(tr("Attach a PDF"), tr("PDF files (*.pdf *.PDF)")):
            self._workspace.write(Task(tr("Importing"), Session.attach, paper_id, file), done)

    @Action(Act.STORED_PDFS, "Stored PDFs: list, remove or delete…", menus.PDF)
    def _show_stored(self) -> None:
        from reader.gui.dialogs.stored_pdfs import StoredPdfsDialog

        def purge(done: Callable[[int], object]) -> None:
            self._workspace.write(Task(tr("Deleting"), Session.purge_pdfs), done)

        StoredPdfsDialog(self._window, self._workspace, self._listing.paper_id, purge).open()
