"""Selecting passages of the current paper's abstract, to highlight or quote them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QGuiApplication

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import tr
from reader.gui.highlights.anchor import Anchor
from reader.gui.highlights.highlighter import Highlighter
from reader.gui.look import popup_menu
from reader.gui.parts import Parts
from reader.gui.richtext.composition import ASIDE
from reader.markup.anchors import anchor, locate
from reader.markup.sentences import sentences
from reader.records.paper import Highlight
from reader.records.passage import Passage

if TYPE_CHECKING:
    from reader.gui.papers.highlights_page.table import HighlightTable

_WORD = re.compile(r"[^\W\u3400-\u9fff]+|\S")  # Chinese has no spaces to tell words by


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """A range widened to the words that it touches, as a drag in a PDF is."""
    words = [word for word in _WORD.finditer(text) if word.end() > start and word.start() < end]
    return (words[0].start(), words[-1].end()) if words else (start, end)


class HighlightCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._page = parts.detail.page
        self._abstract = parts.detail.page.abstract
        self._left_off: tuple[int | None, int] = (None, 0)  # the last sentence's paper and offset
        self._highlighter = Highlighter(parts, self._anchor_for, self._at_hand, self._deselect)
        parts.actions.add_all(self._highlighter)
        self._highlighter.bar_changed.connect(self._divert_removal)
        self._highlighter.translation_wanted.connect(parts.bilingual_toggled)
        self._abstract.released.connect(self._offer)
        self._abstract.selectionChanged.connect(self._highlighter.follow_selection)
        self._abstract.customContextMenuRequested.connect(self._show_abstract_menu)
        self._page.highlights.menu_requested.connect(self._show_row_menu)
        self._page.highlights.comment_clicked.connect(self._comment_in_row)
        parts.listing.paper_changed.connect(self._follow_paper)

    def _follow_paper(self) -> None:
        if (offered := self._highlighter.offered) and offered.paper.id != self._listing.paper_id:
            self._highlighter.dismiss()

    def _divert_removal(self) -> None:
        """With a highlight clicked, Del is meant for that, and must not trash the paper."""
        if not self._detail.is_reading:  # where the reader gives the keys their meanings
            offered = self._highlighter.offered
            removal = (tr("Remove the highlight"), self._highlighter.remove_selected)
            self._actions.divert({Act.TRASH: removal} if offered and offered.is_stored else {})

    def _deselect(self) -> None:
        self._abstract.clear_selection()
        if reader := self._detail.reader:  # as the list of highlights also stands beside it
            reader.passages.deselect()

    @Action(Act.NEXT_SENTENCE, "Select the next sentence", menus.NOTE, ".", ON_PAPER, step=1)
    @Action(
        Act.PREVIOUS_SENTENCE, "Select the previous sentence", menus.NOTE, ",", ON_PAPER, step=-1
    )
    def _select_sentence(self, step: int) -> None:
        if self._detail.is_comparing:  # which hides the abstract
            self._listing.select_one()
        spans = sentences(self._abstract.plain)
        if not spans:
            return
        selected = self._abstract.selected_range()
        paper_id, left_off = self._left_off
        if selected or paper_id == self._listing.paper_id:
            at = selected[0] if selected else left_off
            here = sum(start <= at for start, _ in spans) - 1
            number = (here + step) % len(spans)
        else:
            number = 0 if step > 0 else -1
        self._abstract.select_range(*spans[number])
        self._left_off = (self._listing.paper_id, spans[number][0])
        self._page.show_selection()

    def _selected(self) -> Passage | None:
        paper, selected = self._listing.paper, self._abstract.selected_range()
        if not (paper and selected and self._abstract.plain[slice(*selected)].strip()):
            return None
        new = replace(anchor(self._abstract.plain, *selected), colour=self._parts.highlight_colour)
        place = locate(self._abstract.plain, new)
        stored = (old for old, at in self._page.placed.items() if at == place)
        return Passage(paper, next(stored, new))

    @property
    def _table(self) -> "HighlightTable | None":
        """The page of highlights, while it has the keys."""
        pane = self._parts.list_pane
        is_in_use = pane.has_highlights and self._window.focusWidget() is pane.highlights
        return pane.highlights if is_in_use else None

    def _at_hand(self) -> Passage | None:
        """The selection or, on the page of highlights, the current one, which may be a PDF's."""
        paper, table = self._listing.paper, self._table
        current = table and table.rows.highlight(table.row)
        return self._selected() or (Passage(paper, current) if paper and current else None)

    def _anchor_for(self, highlight: Highlight) -> Anchor:
        if highlight.in_pdf or not self._lines_of(highlight):
            return self._in_list(highlight)
        return Anchor(self._page, self._abstract.viewport(), self._lines_of, self._translations_of)

    def _lines_of(self, highlight: Highlight) -> list[QRectF]:
        place = locate(self._abstract.plain, highlight)
        return self._abstract.lines_of(*place) if place else []

    def _translations_of(self, highlight: Highlight) -> Iterator[QRectF]:
        """Its translated sentences: each a block, with its translation in the next."""
        box_of = self._abstract.document().documentLayout().blockBoundingRect
        for line in self._lines_of(highlight):
            block = self._abstract.cursorForPosition(line.center().toPoint()).block()
            if block.next().userState() == ASIDE:
                yield box_of(block) | box_of(block.next())

    def _highlight_at(self, point: QPoint) -> Passage | None:
        """Of several that overlap there, the shortest."""
        paper, offset = self._listing.paper, self._abstract.offset_at(point)
        found = [
            Passage(paper, highlight)
            for highlight, place in self._page.placed.items()
            if paper and place and offset is not None and place[0] <= offset < place[1]
        ]
        return min(found, key=lambda each: len(each.highlight.quote), default=None)

    def _offer(self, point: QPoint) -> None:
        if selected := self._abstract.selected_range():
            self._abstract.select_range(*_whole_words(self._abstract.plain, *selected))
        if not (passage := self._selected()) and (passage := self._highlight_at(point)):
            self._abstract.select_range(*self._page.placed[passage.highlight] or (0, 0))
        if passage:
            self._highlighter.offer(passage, self._abstract.viewport().mapToGlobal(point))

    def _in_list(self, highlight: Highlight) -> Anchor:
        """A highlight's row on the page of highlights, or else in its paper's list."""
        if (table := self._table) and table.rows.highlight(table.row) == highlight:
            return Anchor(
                table, table.viewport(), lambda _: [QRectF(table.visualRect(table.currentIndex()))]
            )
        return self._in_papers_list

    @property
    def _in_papers_list(self) -> Anchor:
        rows = self._page.highlights
        area = rows.shelf if rows.shelf and rows.shelf.isAncestorOf(rows) else self._page
        return Anchor(area, rows, rows.lines_of)

    def _show_row_menu(self, highlight: Highlight, where: QPoint) -> None:
        if paper := self._listing.paper:
            self._highlighter.show_menu(Passage(paper, highlight), where, self._in_list(highlight))

    def _comment_in_row(self, highlight: Highlight) -> None:
        if paper := self._listing.paper:
            self._highlighter.comment_on(Passage(paper, highlight), self._in_papers_list)

    def _show_abstract_menu(self, point: QPoint) -> None:
        where, text = self._abstract.viewport().mapToGlobal(point), self._abstract.plain
        if passage := self._selected() or self._highlight_at(point):
            self._highlighter.show_menu(passage, where)
        else:
            menu = popup_menu(self._abstract)
            menu.addAction(
                tr("Copy the abstract"), lambda: QGuiApplication.clipboard().setText(text)
            )
            menu.addAction(self._actions[Act.NEXT_SENTENCE])
            menu.popup(where)
