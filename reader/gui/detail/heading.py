"""A paper's title, authors, venue and links."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QWidget

from reader.gui.actions import Act, Actions
from reader.gui.core import localised, tr
from reader.gui.look import IconButton, LineLabel, Theme, column, named
from reader.gui.look.flow import FlowLayout
from reader.gui.papers.captions import where_published
from reader.gui.richtext import RichText
from reader.gui.works.marks import can_be_read
from reader.markup import Block, Span
from reader.records.bylines import ET_AL, editors_mark
from reader.records.paper import Paper

INSET = 8  # text is set in by this much, to line up with the text of flat buttons
_AUTHORS_AT_FIRST = 10
_AUTHOR, _ALL_AUTHORS = "author:", "authors"  # addresses of the links in the line of authors


class Heading(QWidget):
    author_chosen = Signal(str)
    author_menu_requested = Signal(str, QPoint)

    def __init__(self, theme: Theme, actions: Actions) -> None:
        super().__init__()
        self._theme = theme
        self._authors: list[str] = []
        self._are_editors = False
        self.where = LineLabel("muted")
        self.where.setContentsMargins(INSET, 0, INSET, 0)
        self.title = named(tr("Title"), RichText())
        self.authors = named(tr("Authors"), RichText())
        self.authors.link_clicked.connect(self._follow_link)
        self.authors.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.authors.customContextMenuRequested.connect(self._request_menu)
        for text in (self.title, self.authors):
            text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        facts = FlowLayout(spacing=0)
        facts.addWidget(self.where)
        for action, icon, name in (
            (Act.OPEN_PAGE, "page", tr("Page")),
            (Act.OPEN_PDF, "pdf", "PDF"),
            (Act.OPEN_REVIEWS, "review", "OpenReview"),
            (Act.OPEN_CODE, "code", tr("Code")),
            (Act.COPY_BIBTEX, "copy", tr("Copy BibTeX")),
        ):
            link = IconButton(theme, icon, name, "link")
            facts.addWidget(link)
            actions.attach(action, link, hide_when_disabled=action != Act.OPEN_PDF)
            if action == Act.OPEN_PDF:  # which is enabled without a PDF too, to offer ways to one
                self._pdf_link = link
        texts = column(self.title, self.authors, spacing=1, margins=(INSET, 0))
        self._column = column(facts, texts, spacing=2)
        self.setLayout(self._column)

    def restyle(self, scale: float) -> None:
        theme, accent = self._theme, self._theme.colour("accent")
        font = theme.font(19 * scale, bold=True)
        self.title.set_appearance(font, theme.colour("text"), accent, 1.28)
        muted = theme.colour("muted")  # a line of blue names would outshine the title
        self.authors.set_appearance(theme.font(13 * scale), muted, muted, 1.4)
        self.where.setFont(theme.font())

    def show_paper(self, paper: Paper) -> None:
        facts = [
            where_published(paper),
            tr("Provisional title") if paper.provisional_title else "",
            tr("In the Trash") if paper.trashed else "",
        ]
        self.where.setText("  ·  ".join(filter(None, facts)))
        self.where.setVisible(any(facts))
        self._pdf_link.setVisible(can_be_read(paper))
        self.title.set_source(paper.title)
        self._authors, self._are_editors = paper.people, not paper.authors
        self._show_authors(_AUTHORS_AT_FIRST)

    def _show_authors(self, most: int) -> None:
        count = len(self._authors)
        names = self._authors[:most] if count > most + 2 else self._authors
        spans = []
        for number, name in enumerate(names):
            link = Span(" ".join(name.split()), link=f"{_AUTHOR}{number}")
            spans += [Span(" "), Span(name)] if name == ET_AL else [Span(", "), link]
        if names and self._are_editors:
            spans += [Span(" "), Span(localised(editors_mark(self._authors)))]
        if len(names) < count:
            more = tr("Show all {count:,} authors", count=count)
            spans += [Span(" … "), Span(more, link=_ALL_AUTHORS)]
        self.authors.set_blocks([Block(spans[1:])])
        self.authors.setVisible(bool(names))
        self._column.activate()  # now, or a longer title is cut for one frame

    def _request_menu(self, point: QPoint) -> None:
        if (link := self.authors.anchorAt(point)).startswith(_AUTHOR):
            name = self._authors[int(link.removeprefix(_AUTHOR))]
            self.author_menu_requested.emit(name, self.authors.viewport().mapToGlobal(point))

    def _follow_link(self, link: str) -> None:
        if link == _ALL_AUTHORS:
            self._show_authors(len(self._authors))
        else:
            self.author_chosen.emit(self._authors[int(link.removeprefix(_AUTHOR))])
