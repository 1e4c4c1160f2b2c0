"""The reader's selected words or area as a passage: to highlight, comment on, quote or copy."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from reader.gui.highlights.anchor import Anchor
from reader.gui.highlights.highlighter import Highlighter
from reader.gui.host import Host
from reader.gui.pdf.area import Area
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.marks import Marks
from reader.gui.pdf.selection import Selection
from reader.records.paper import Highlight, Paper
from reader.records.passage import Passage
from reader.session import is_same_passage


class Passages:
    """Words and an area are never selected together."""

    def __init__(
        self,
        host: Host,
        canvas: Canvas,
        document: Document,
        marks: Marks,
        selection: Selection,
        area: Area,
        paper: Callable[[], Paper | None],
    ) -> None:
        self._host, self._marks, self._paper = host, marks, paper
        self._document, self._selection, self._area = document, selection, area
        on_pages = Anchor(canvas, canvas.viewport(), marks.lines_of)
        self.highlighter = Highlighter(
            host, lambda _: on_pages, self.selected, self.deselect, self._new_picture
        )
        self.highlighter.translation_wanted.connect(self.highlighter.hint_at_selecting)
        selection.changed.connect(lambda: area.clear() if selection else None)
        area.changed.connect(lambda: selection.clear() if area else None)
        for changed in (selection.changed, area.changed):
            changed.connect(self.highlighter.follow_selection)

    @property
    def has_any(self) -> bool:
        area = self._area
        return bool(self._selection or area or area.is_armed or self.highlighter.offered)

    def deselect(self) -> None:
        self._selection.clear()
        self._area.clear()

    def selected(self) -> Passage | None:
        paper, chosen = self._paper(), self._area or self._selection
        if paper and (stored := self._stored_area()):
            return Passage(paper, stored)
        new = chosen.as_highlight(self._marks.pdf, self._host.highlight_colour)
        if not (paper and new):
            return None
        new = replace(new, page_label=self._document.labels.get(new.rects[0].page, ""))
        on_page = (old for old in paper.highlights if old.page == new.page)
        return Passage(paper, next((old for old in on_page if is_same_passage(old, new)), new))

    def _stored_area(self) -> Highlight | None:
        """The highlight whose rectangle is selected, though it was made in another version."""
        rect = self._area.rect
        placed = self._marks.placed(rect.page).items() if rect else ()
        return next((each for each, rects in placed if each.is_area and rects == [rect]), None)

    def _new_picture(self, highlight: Highlight) -> bytes | None:
        is_here = highlight.pdf == self._marks.pdf and self._paper() is not None
        return self._area.picture_of(highlight.rects[0]) if is_here else None

    def offer(self, clicked: Highlight | None, where: QPoint | None) -> None:
        """Show the bar by a highlight that was clicked, or else by what is selected."""

        def show() -> None:
            paper = self._paper()
            if passage := Passage(paper, clicked) if paper and clicked else self.selected():
                self.highlighter.offer(passage, where)

        if self._area and not clicked:
            self._area.draw(show)
        else:
            show()

    def show_menu(self, under_pointer: Highlight | None, where: QPoint) -> bool:
        """False if there is nothing to show one for."""
        paper = self._paper()
        passage = self.selected() or (paper and under_pointer and Passage(paper, under_pointer))
        if passage:
            self.highlighter.show_menu(passage, where)
        return bool(passage)

    def copy(self) -> None:
        if self._area and (passage := self.selected()):
            self.highlighter.copy(passage)
        elif self._selection:
            QGuiApplication.clipboard().setText(self._selection.words())
