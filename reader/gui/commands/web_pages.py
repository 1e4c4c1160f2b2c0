"""Handing a paper to the browser."""

from collections.abc import Callable

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication

from reader.gui.actions import Act, Action, menus, paper_with
from reader.gui.commands.base import CommandGroup
from reader.gui.core import tr
from reader.gui.parts import Parts
from reader.markup import is_web_link
from reader.records import web_links
from reader.records.paper import Paper
from reader.records.repositories import repository_in


def _page(paper: Paper) -> str:
    return next(filter(is_web_link, web_links.of_page(paper)), "")


def _reviews(paper: Paper) -> str:
    return next(filter(is_web_link, [web_links.of_reviews(paper)]), "")


def _code(paper: Paper) -> str:
    return next(filter(is_web_link, [paper.code_url, repository_in(paper.abstract)]), "")


class WebPageCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        page = parts.detail.page
        for text in (page.abstract, page.heading.title):
            text.link_clicked.connect(self._browse)
        parts.note_link_clicked.connect(self._browse)

    @Action(
        Act.OPEN_PAGE,
        "Open the page",
        menus.PAPER,
        "O",
        paper_with(_page),
        value=_page,
    )
    @Action(
        Act.OPEN_REVIEWS,
        "Open on OpenReview",
        menus.PAPER,
        when=paper_with(_reviews),
        value=_reviews,
    )
    @Action(Act.OPEN_CODE, "Open the code", menus.PAPER, when=paper_with(_code), value=_code)
    def _open(self, address_of: Callable[[Paper], str]) -> None:
        if paper := self._listing.paper:
            self._browse(address_of(paper))

    def _browse(self, address: str) -> None:
        if is_web_link(address) and not QDesktopServices.openUrl(QUrl(address)):
            self._notices.tell(
                tr("No browser would open {address}", address=address),
                (tr("Copy the address"), lambda: QGuiApplication.clipboard().setText(address)),
            )
