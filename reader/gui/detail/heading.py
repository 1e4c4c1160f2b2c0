"""A paper's title, authors, venue and links."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from reader.gui.actions.menu_bar import Actions
from reader.gui.core.i18n import tr
from reader.gui.look.flow import FlowLayout
from reader.gui.look.theme import Theme
from reader.gui.look.widgets import STRETCH, IconButton, button, column, label, row
from reader.gui.papers.captions import where_published
from reader.gui.richtext import RichText
from reader.paper import Paper

INSET = 8  # text is set in by this much, to line up with the text of flat buttons
_AUTHORS_AT_FIRST = 12


class Heading(QWidget):
    def __init__(self, theme: Theme, actions: Actions) -> None:
        super().__init__()
        self._theme = theme
        self._authors: list[str] = []
        self.where = label(role="muted", wrap=True)
        self.title = RichText()
        self.title.setAccessibleName(tr("Title"))
        self.title.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.authors = label(wrap=True)
        self.authors.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._all_authors = button("", lambda: self._show_authors(len(self._authors)), "link")
        links = FlowLayout(spacing=2)
        for action, icon, name in (
            ("open_page", "page", tr("Page")),
            ("open_pdf", "pdf", "PDF"),
            ("open_reviews", "review", "OpenReview"),
            ("open_code", "code", tr("Code")),
            ("copy_bibtex", "copy", tr("Copy BibTeX")),
        ):
            link = IconButton(theme, icon, name, "link")
            links.addWidget(link)
            actions.attach(action, link, hide_when_disabled=True)
        text = column(self.where, self.title, self.authors, spacing=6, margins=(INSET, 0))
        self.setLayout(column(text, row(self._all_authors, STRETCH), links, spacing=4))

    def restyle(self, scale: float) -> None:
        theme = self._theme
        font = theme.font(20 * scale, bold=True)
        self.title.set_appearance(font, theme.colour("text"), theme.colour("accent"), 1.3)
        self.authors.setFont(theme.font(13.5 * scale))
        self.where.setFont(theme.font(12.5 * scale))

    def show_paper(self, paper: Paper) -> None:
        facts = [
            where_published(paper),
            tr("Provisional title") if paper.provisional_title else "",
            tr("In the Trash") if paper.trashed else "",
        ]
        self.where.setText("  ·  ".join(filter(None, facts)))
        self.where.setVisible(any(facts))
        self.title.set_source(paper.title)
        self._authors = paper.authors
        self._show_authors(_AUTHORS_AT_FIRST)

    def _show_authors(self, most: int) -> None:
        is_cut = len(self._authors) > most + 2
        self.authors.setText(", ".join([*self._authors[:most], "…"] if is_cut else self._authors))
        self.authors.setVisible(bool(self._authors))
        self._all_authors.setText(tr("Show all {count:,} authors", count=len(self._authors)))
        self._all_authors.setVisible(is_cut)
