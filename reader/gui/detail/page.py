"""The scrolling page on which the current paper is read."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, delayed, tr
from reader.gui.detail.backlinks import Backlinks
from reader.gui.detail.heading import INSET, Heading
from reader.gui.detail.highlight_list import HighlightList, Placed
from reader.gui.detail.similar_list import SimilarList
from reader.gui.look import STRETCH, Theme, button, column, label, named, panel, reserve_scroll_bar
from reader.gui.papers.captions import are_closest, with_follows
from reader.gui.papers.listing import Listing
from reader.gui.papers.reasons import Reasons
from reader.gui.richtext import Mark, RichText
from reader.markup.anchors import locate
from reader.records.paper import Paper
from reader.search.marker import Marker, marker_for
from reader.session import without_marks

BODY_PIXELS = 15
LINE_LENGTH_EMS = 45  # about 90 characters
SMALLEST_MARGIN = 24
_LINE_HEIGHT = 1.48
_FIRST_LOOK_MS = 200


def side_margin(available: int, reading_width: int) -> int:
    return max((available - reading_width) // 2, SMALLEST_MARGIN)


class Page(QScrollArea):
    def __init__(
        self,
        theme: Theme,
        workspace: Workspace,
        listing: Listing,
        actions: Actions,
        reasons: Reasons,
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._theme = theme
        self._workspace = workspace
        self._listing = listing
        self._reasons = reasons
        self._shown: Paper | None = None
        self._pixels = BODY_PIXELS
        self._watch_words: list[str] = []
        self._watched: list[Marker] = []
        self.reading_width = 0
        self.placed: Placed = {}
        self.heading = Heading(theme, actions)
        self.caveat = label(role="section", wrap=True)
        self.fetch = button(tr("Fetch missing abstracts"), actions[Act.FETCH_ABSTRACTS].trigger)
        self.fetch.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.abstract = named(tr("Abstract"), RichText())
        self.abstract.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._keywords = label(role="muted", wrap=True)
        self.highlights = HighlightList(theme)
        self.reason = label(role="muted", wrap=True)
        self.similar = SimilarList(theme, workspace, listing, actions)
        self.backlinks = Backlinks(theme, workspace, listing)
        texts = (self.reason, self.caveat, self.fetch, self.abstract, self._keywords)
        self.body = column(*texts, self.highlights, margins=(INSET, 0))
        self._column = column(self.heading, self.body, self.backlinks, self.similar, STRETCH)
        self.setWidget(sheet := panel(self._column))
        for part in (sheet, self.heading):  # or each new height would repaint all that they hold
            part.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.setAccessibleName(tr("Paper"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        reserve_scroll_bar(self)
        self._look_ahead = delayed(self, self._prepare_next)
        self._restyle()
        self._follow_watch_words()
        self._follow_paper()
        self._look_ahead.start(_FIRST_LOOK_MS)  # or it would come before the first paint
        self._show_reason()
        theme.changed.connect(self._restyle)
        workspace.changed.connect(self._follow_watch_words)
        listing.paper_changed.connect(self._follow_paper)
        listing.rearranged.connect(self._mark)
        for changed in (listing.paper_changed, reasons.arrived):
            changed.connect(self._show_reason)

    def add_from_pdfs(self, figures: QWidget, *below: QWidget) -> None:
        self.body.insertWidget(self.body.indexOf(self._keywords) + 1, figures)
        for part in below:
            self._column.insertWidget(self._column.indexOf(self.backlinks), part)

    def set_type_size(self, pixels: int) -> None:
        if pixels != self._pixels:
            self._pixels = pixels
            self._restyle()

    def reading_height(self) -> int:
        """The height that shows the page down to the abstract's last line."""
        self._column.invalidate()
        self._column.activate()
        return self.abstract.geometry().bottom() + 6

    def turn(self, direction: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep() * 4 // 5)

    def show_selection(self) -> None:
        end = self.abstract.mapTo(self.widget() or self, self.abstract.cursorRect().center())
        self.ensureVisible(end.x(), end.y(), 0, self.viewport().height() // 4)

    def _restyle(self) -> None:
        theme = self._theme
        font = theme.reading_font(self._pixels)
        inks = (theme.colour("text"), theme.colour("accent"))
        self.abstract.set_appearance(font, *inks, _LINE_HEIGHT)
        self.heading.restyle(self._pixels / BODY_PIXELS)
        self.highlights.pixels = 14 if self._pixels == BODY_PIXELS else self._pixels
        self.reading_width = LINE_LENGTH_EMS * font.pixelSize()
        self._centre()
        self.highlights.show_highlights(self.placed)
        self._mark()

    def _centre(self) -> None:
        margin = side_margin(self.width(), self.reading_width) - INSET
        scroll_bar = self.verticalScrollBar().sizeHint().width()
        self._column.setContentsMargins(margin, 3 * self._pixels - 38, margin - scroll_bar, 20)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows and Space work as in the list, as focus mode hides the list."""
        steps = {Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1}
        if step := steps.get(Qt.Key(event.key())):
            self._listing.move_to(self._listing.row + step)
        elif event.key() == Qt.Key.Key_Space:
            self.turn(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _follow_paper(self) -> None:
        paper, before = self._listing.paper, self._shown
        self._shown = paper
        if paper is None:
            return
        is_other = before is None or before.id != paper.id
        if is_other:
            self.verticalScrollBar().setValue(0)
            self.highlights.set_complete(False)
            self._look_ahead.start(self._listing.quiet_ms - 10)  # before the similar papers
        if before is None or is_other or _facts(before) != _facts(paper):
            self._show_facts(paper)
        elif before.highlights == paper.highlights:
            return
        if self.placed or paper.highlights:
            self.placed = {
                mark: None if mark.in_pdf else locate(self.abstract.plain, mark)
                for mark in paper.highlights
            }
            self.highlights.show_highlights(self.placed)
        self._mark()

    def _show_facts(self, paper: Paper) -> None:
        self.heading.show_paper(paper)
        self.abstract.set_source(paper.abstract)
        self.abstract.setVisible(bool(paper.abstract))
        can_fetch = bool(paper.arxiv_id) and not paper.abstract
        self.fetch.setVisible(can_fetch)
        if paper.has_guessed_abstract:
            self.caveat.setText(tr("From the first page, and perhaps not the abstract"))
        elif paper.provisional_abstract:
            self.caveat.setText(tr("Model-written summary, not the authors’ abstract"))
        elif can_fetch:
            self.caveat.setText(tr("No abstract"))
        elif not paper.abstract:
            self.caveat.setText(tr("No abstract. Add one with Paper > Edit details."))
        self.caveat.setVisible(paper.provisional_abstract or not paper.abstract)
        if paper.keywords:
            self._keywords.setText(tr("Keywords: {keywords}", keywords=", ".join(paper.keywords)))
        self._keywords.setVisible(bool(paper.keywords))

    def _show_reason(self) -> None:
        reason, model = self._reasons.at(self._listing.row), self._listing.model
        if reason and model.is_related(self._listing.row) and not are_closest(model.kinds):
            reason = f"{tr('Related')}  ·  {reason}"
        if passage := self._reasons.passage_at(self._listing.row):
            reason = passage + "…"
        paper, is_due = self._listing.paper, reason is not None
        self.reason.setText(with_follows(paper, reason or "") if paper else "")
        # The reason's room is kept before its text arrives, so nothing jumps.
        self.reason.setMinimumHeight(2 * is_due * self.reason.fontMetrics().lineSpacing())
        self.reason.setVisible(is_due or bool(self.reason.text()))

    def _prepare_next(self) -> None:
        if following := self._listing.model.paper(self._listing.row + 1):
            self.heading.title.prepare(following.title)
            self.abstract.prepare(following.abstract)

    def _follow_watch_words(self) -> None:
        if (words := self._workspace.overview.watch_words) != self._watch_words:
            self._watch_words = words
            self._watched = [marker_for(_as_term(word)) for word in words]
            self._mark()

    def _mark(self) -> None:
        theme = self._theme
        highlights = [
            Mark(*place, QColor(theme.palette.tint(highlight.colour)[0]))
            for highlight, place in self.placed.items()
            if place
        ]
        for view, field, marks in (
            (self.heading.title, "title", []),
            (self.heading.authors, "author", []),
            (self.abstract, "abstract", highlights),
        ):
            for span in self._listing.marker.spans(view.plain, field):
                marks.append(Mark(*span, theme.colour("match")))
            for watched in self._watched * (field != "author"):
                for span in watched.spans(view.plain, field):
                    marks.append(Mark(*span, theme.colour("accent"), underline=True))
            view.set_marks(marks)


def _as_term(watch_word: str) -> str:
    """A watch word as a query: a prefix if it is one word and a star, and otherwise a phrase."""
    words = watch_word.replace('"', " ")
    return words if words.endswith("*") and words[:-1].isalnum() else f'"{words}"'


def _facts(paper: Paper) -> Paper:
    return replace(without_marks(paper), trashed=paper.trashed)
