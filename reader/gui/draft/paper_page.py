"""A look at one paper beside the draft: its abstract, and its whole note."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from reader.gui.actions import Act
from reader.gui.core import tr
from reader.gui.host import Host
from reader.gui.look import (
    STRETCH,
    IconButton,
    column,
    label,
    named,
    panel,
    reserve_scroll_bar,
    row,
)
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.notes.links import with_titles
from reader.gui.papers.captions import caveat_of, where_published
from reader.gui.papers.excerpts import bylines
from reader.gui.richtext import Mark, RichText
from reader.markup.anchors import anchor, locate
from reader.markup.sentences import sentences
from reader.records import web_links
from reader.records.paper import Highlight, Paper
from reader.records.passage import Passage

_LONGEST_NOTE = 20_000  # characters


class PaperPage(QWidget):
    tag_requested = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, theme, actions = host, host.theme, host.actions
        self.paper = Paper(id=0)

        def tool(name: Act, icon: str, caption: str) -> IconButton:
            made = IconButton(theme, icon, caption)
            made.clicked.connect(actions[name].trigger)
            return actions.describe(name, made)

        self.back = IconButton(theme, "back", tr("Back to the list"), text=False)
        actions.describe(Act.TO_LIST, self.back, tr("Back to the list"))
        self.cite = tool(Act.CITE, "cite", tr("Cite"))
        self.quote = tool(Act.QUOTE, "quote", tr("Quote"))
        self.pdf = tool(Act.OPEN_PDF, "pdf", tr("PDF"))
        self.add_tag = IconButton(theme, "tag", tr("Give it this tag"), "link")
        self.add_tag.clicked.connect(self.tag_requested)
        self.title, self.note = named(tr("Title"), RichText()), named(tr("Note"), RichText())
        self.abstract = RichText()
        self.byline, self.caveat = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self._note_heading = label(tr("Note"), "section")
        self._note_heading.setContentsMargins(0, 10, 0, 0)
        for text in (self.title, self.note):
            text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        named(tr("Abstract"), self.abstract).setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        texts = (self.title, self.byline, self.caveat, self.abstract, self._note_heading, self.note)
        self.area = QScrollArea(widgetResizable=True)
        self.area.setFrameShape(QFrame.Shape.NoFrame)
        self.area.setWidget(
            panel(column(*texts, row(self.add_tag, STRETCH), STRETCH, margins=(18, 14)))
        )
        reserve_scroll_bar(self.area)
        tools = row(self.back, STRETCH, self.pdf, self.quote, self.cite, spacing=2, margins=(6, 8))
        self.setLayout(column(panel(tools, "listHeader"), self.area, spacing=0))
        self.setFocusProxy(self.area)
        self._restyle()
        theme.changed.connect(self._restyle)

    def _restyle(self) -> None:
        theme = self._host.theme
        inks = (theme.colour("text"), theme.colour("accent"))
        self.title.set_appearance(theme.font(16, bold=True), *inks, 1.3)
        self.abstract.set_appearance(theme.reading_font(14), *inks, 1.5)
        self.note.set_appearance(theme.font(14), *inks, 1.4)
        self.show_paper(self.paper)

    def show_paper(self, paper: Paper) -> None:
        if paper.id != self.paper.id:
            self.area.verticalScrollBar().setValue(0)
        self.paper, tint = paper, self._host.theme.palette.tint
        self.title.set_source(paper.title)
        facts = (*bylines(paper, None)[:1], where_published(paper))
        self.byline.setText("  ·  ".join(filter(None, facts)))
        self.caveat.setText(caveat_of(paper))
        self.caveat.setVisible(bool(self.caveat.text()))
        self.abstract.set_source(paper.abstract)
        on_abstract = (each for each in paper.highlights if not each.in_pdf)
        places = ((each, locate(self.abstract.plain, each)) for each in on_abstract)
        self.abstract.set_marks([Mark(*at, QColor(tint(h.colour)[0])) for h, at in places if at])
        self.note.set_source(
            with_titles(self._host.workspace, paper.note[:_LONGEST_NOTE]), note=True
        )
        for part in (self._note_heading, self.note):
            part.setVisible(bool(paper.note))
        self.pdf.setVisible(bool(paper.pdfs or web_links.of_pdf(paper)))

    def select(self, highlight: Highlight | None) -> None:
        if highlight and (place := locate(self.abstract.plain, highlight)):
            self.abstract.select_range(*place)
        else:
            self.abstract.clear_selection()

    def select_sentence(self, step: int) -> None:
        if spans := sentences(self.abstract.plain):
            selected = self.abstract.selected_range()
            here = sum(start <= selected[0] for start, _ in spans) - 1 if selected else -(step > 0)
            self.abstract.select_range(*spans[(here + step) % len(spans)])

    @property
    def passage(self) -> Passage | None:
        selected, text = self.abstract.selected_range(), self.abstract.plain
        has_words = selected and text[slice(*selected)].strip()
        return Passage(self.paper, anchor(text, *selected)) if selected and has_words else None

    def step(self, step: int) -> None:
        bar = self.area.verticalScrollBar()
        bar.setValue(bar.value() + 3 * step * bar.singleStep())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._host.actions[Act.QUOTE if self.passage else Act.CITE].trigger()
        elif event.key() == Qt.Key.Key_Space:  # which opened it
            self.back.click()
        else:
            super().keyPressEvent(event)
