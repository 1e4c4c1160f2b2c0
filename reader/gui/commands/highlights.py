"""Selecting passages of the current paper's abstract, to highlight or quote them."""

from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import tr
from reader.gui.highlighter import Highlighter, Passage
from reader.gui.look import popup_menu
from reader.gui.parts import Parts
from reader.markup.anchors import anchor, locate
from reader.markup.sentences import sentences
from reader.records.paper import Highlight


class HighlightCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._page = parts.detail.page
        self._abstract = parts.detail.page.abstract
        self._left_off: tuple[int | None, int] = (None, 0)  # the last sentence's paper and offset
        self._abstract.customContextMenuRequested.connect(self._show_abstract_menu)
        self._page.highlights.menu_requested.connect(self._show_menu)
        self._highlighter = Highlighter(parts, self._selected, self._deselect)
        parts.actions.add_all(self._highlighter)

    def _deselect(self) -> None:
        self._abstract.clear_selection()
        if reader := self._detail.reader:  # as the list of highlights also stands beside it
            reader.selection.clear()

    @Action(
        Act.NEXT_SENTENCE,
        "Select the next sentence",
        menus.NOTE,
        ".",
        ON_PAPER,
        step=1,
        divided=True,
    )
    @Action(
        Act.PREVIOUS_SENTENCE, "Select the previous sentence", menus.NOTE, ",", ON_PAPER, step=-1
    )
    def _select_sentence(self, step: int) -> None:
        if self._detail.is_comparing:  # which hides the abstract
            self._listing.move_to(self._listing.row)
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

    def _show_menu(self, highlight: Highlight, where: QPoint) -> None:
        if paper := self._listing.paper:
            self._highlighter.show_menu(Passage(paper, highlight), where)

    def _show_abstract_menu(self, point: QPoint) -> None:
        offset, text = self._abstract.offset_at(point), self._abstract.plain
        under_pointer = (
            highlight
            for highlight, place in self._page.placed.items()
            if place and offset is not None and place[0] <= offset < place[1]
        )
        where, passage = self._abstract.viewport().mapToGlobal(point), self._selected()
        if highlight := passage.highlight if passage else next(under_pointer, None):
            self._show_menu(highlight, where)
        else:
            menu = popup_menu(self._abstract)
            menu.addAction(
                tr("Copy the abstract"), lambda: QGuiApplication.clipboard().setText(text)
            )
            menu.addAction(self._actions[Act.NEXT_SENTENCE])
            menu.popup(where)
