"""Handing a paper to the browser or the clipboard."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication

from reader.gui.core.i18n import tr
from reader.gui.parts import Parts
from reader.markup import is_web_link
from reader.records import web_links
from reader.records.paper import Paper
from reader.records.repositories import repository_in


def addresses(paper: Paper) -> dict[str, str]:
    """Where each opening action leads for a paper, or ""."""
    candidates = {
        "open_page": web_links.of_page(paper),
        "open_reviews": [web_links.of_reviews(paper)],
        "open_code": [paper.code_url, repository_in(paper.abstract)],
    }
    return {name: next(filter(is_web_link, links), "") for name, links in candidates.items()}


class WebPageCommands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        links = ("open_page", "open_reviews", "open_code")
        parts.actions.bind(
            copy_bibtex=self._copy_bibtex, **{name: partial(self._open, name) for name in links}
        )
        page = parts.detail.page
        for text in (page.abstract, page.heading.title):
            text.link_clicked.connect(self._browse)
        parts.note_link_clicked.connect(self._browse)

    def _open(self, name: str) -> None:
        if paper := self._parts.listing.paper:
            self._browse(addresses(paper)[name])

    def _browse(self, address: str) -> None:
        if is_web_link(address) and not QDesktopServices.openUrl(QUrl(address)):
            self._parts.notices.tell(
                tr("No browser would open {address}", address=address),
                (tr("Copy the address"), lambda: QGuiApplication.clipboard().setText(address)),
            )

    def _copy_bibtex(self) -> None:
        parts = self._parts
        ids = parts.listing.selected_ids()

        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            parts.status.tell(
                tr("Copied BibTeX for {count:,} {count:paper|papers}", count=len(ids))
            )

        parts.workspace.read(
            lambda session: session.citations(ids, "bibtex"), copy, parts.notices.report
        )
