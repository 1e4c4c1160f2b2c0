"""Selecting, highlighting and quoting passages of the abstract or the open PDF."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from reader.gui.core.i18n import localised, tr
from reader.gui.look import icons
from reader.gui.look.palette import COLOUR_NAMES
from reader.gui.look.widgets import popup_menu
from reader.gui.parts import Parts
from reader.markup.anchors import anchor, locate
from reader.markup.pdf_links import Place
from reader.markup.sentences import sentences
from reader.records.paper import HIGHLIGHT_COLOURS, Highlight
from reader.session import Session, is_same_passage

if TYPE_CHECKING:
    from reader.gui.pdf.pane import Reader

_PAGES_MENU = ("back", "search", "go_to_page", "zoom_reset", "turn_pages", "open_elsewhere")


class HighlightCommands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._page = parts.detail.page
        self._abstract = parts.detail.page.abstract
        self._note = parts.detail.workbench.note
        self._colour = HIGHLIGHT_COLOURS[0]  # the one last chosen
        self._left_off: tuple[int | None, int] = (None, 0)  # the last sentence: paper and offset
        parts.actions.bind(
            highlight=self._highlight,
            comment=lambda: self._on_selection(self._edit),
            remove_highlight=self._remove_selected,
            quote=lambda: self._on_selection(self._quote),
            next_sentence=lambda: self._select_sentence(1),
            previous_sentence=lambda: self._select_sentence(-1),
        )
        self._abstract.customContextMenuRequested.connect(self._show_abstract_menu)
        self._page.highlights.menu_requested.connect(self._show_menu)
        parts.detail.reader_built.connect(self._wire_reader)

    def _wire_reader(self) -> None:
        assert self._parts.detail.reader
        self._parts.detail.reader.pointer.menu_requested.connect(self._show_pages_menu)

    @property
    def _reader(self) -> "Reader | None":
        return self._parts.detail.reader if self._parts.detail.is_reading else None

    def _clear_selection(self) -> None:
        self._abstract.clear_selection()
        if self._reader:
            self._reader.selection.clear()

    def _select_sentence(self, step: int) -> None:
        if self._parts.detail.is_comparing:  # which hides the abstract
            self._parts.listing.move_to(self._parts.listing.row)
        spans = sentences(self._abstract.plain)
        if not spans:
            return
        selected = self._abstract.selected_range()
        paper_id, left_off = self._left_off
        if selected or paper_id == self._parts.listing.paper_id:
            at = selected[0] if selected else left_off
            here = sum(start <= at for start, _ in spans) - 1
            number = (here + step) % len(spans)
        else:
            number = 0 if step > 0 else -1
        self._abstract.select_range(*spans[number])
        self._left_off = (self._parts.listing.paper_id, spans[number][0])
        self._page.show_selection()

    def _selected(self) -> Highlight | None:
        """The stored highlight that is selected, or else a new one of the selected words."""
        if reader := self._reader:
            if (made := reader.selection.as_highlight(reader.marks.pdf, self._colour)) is None:
                return None
            on_page = (old for old in self._page.placed if old.page == made.page)
            return next((old for old in on_page if is_same_passage(old, made)), made)
        selected = self._abstract.selected_range()
        if selected is None or not self._abstract.plain[slice(*selected)].strip():
            return None
        new = replace(anchor(self._abstract.plain, *selected), colour=self._colour)
        place = locate(self._abstract.plain, new)
        return next((old for old, at in self._page.placed.items() if at == place), new)

    def _on_selection(self, act: Callable[[Highlight], object]) -> None:
        if highlight := self._selected():
            act(highlight)
        else:
            key = self._parts.actions.key("next_sentence")
            self._parts.status.tell(
                tr("Select some words first, or press “{key}” to select a sentence.", key=key)
            )

    def _highlight(self) -> None:
        self._on_selection(
            lambda mark: self._edit(mark) if mark in self._page.placed else self._put(mark, mark)
        )

    def _remove_selected(self) -> None:
        if (highlight := self._selected()) and highlight in self._page.placed:
            self._remove(highlight)
        else:
            self._parts.status.tell(tr("Select a highlight first."))

    def _put(self, highlight: Highlight, based_on: Highlight, paper_id: int | None = None) -> None:
        if paper_id := paper_id or self._parts.listing.paper_id:
            self._colour = highlight.colour
            self._clear_selection()
            put = partial(
                Session.put_highlight, paper_id=paper_id, highlight=highlight, based_on=based_on
            )
            if highlight.comment:
                again = self._parts.asking_again(partial(self._edit, highlight, paper_id, based_on))
                self._parts.workspace.write(put, failed=again)
            else:
                self._parts.workspace.write(put)

    def _remove(self, highlight: Highlight, paper_id: int | None = None) -> None:
        if paper_id := paper_id or self._parts.listing.paper_id:
            self._clear_selection()
            self._parts.workspace.write(
                lambda session: session.remove_highlight(paper_id, highlight)
            )

    def _edit(
        self, highlight: Highlight, paper_id: int | None = None, based_on: Highlight | None = None
    ) -> None:
        from reader.gui.dialogs.highlight import HighlightDialog

        parts, paper_id = self._parts, paper_id or self._parts.listing.paper_id
        remove = partial(self._remove, highlight, paper_id)
        HighlightDialog(
            parts.window,
            parts.theme,
            highlight,
            save=lambda changed: self._put(changed, based_on or highlight, paper_id),
            remove=remove if highlight in self._page.placed else None,
        ).open()

    def _quote(self, highlight: Highlight) -> None:
        self._clear_selection()
        self._note.write()
        quote = "\n".join(f"> {line}" for line in highlight.quote.splitlines())
        if highlight.page:
            end = highlight.offset + len(highlight.quote)
            place = Place(highlight.pdf, highlight.page, highlight.offset, end)
            quote = f"{quote or '>'} ({place.link})"
        self._note.editor.add_paragraph(f"{quote}\n\n{highlight.comment}".strip())

    def _show_abstract_menu(self, point: QPoint) -> None:
        offset = self._abstract.offset_at(point)
        under_pointer = (
            highlight
            for highlight, place in self._page.placed.items()
            if place and offset is not None and place[0] <= offset < place[1]
        )
        where = self._abstract.viewport().mapToGlobal(point)
        if highlight := self._selected() or next(under_pointer, None):
            self._show_menu(highlight, where)
        else:
            menu = popup_menu(self._abstract)
            self._add_copy(menu, tr("Copy the abstract"), self._abstract.plain)
            menu.addAction(self._parts.actions["next_sentence"])
            menu.popup(where)

    def _show_pages_menu(self, under_pointer: Highlight | None, where: QPoint) -> None:
        if highlight := self._selected() or under_pointer:
            self._show_menu(highlight, where)
        else:
            menu = popup_menu(self._parts.detail)
            menu.addActions([self._parts.actions[name] for name in _PAGES_MENU])
            menu.popup(where)

    def _show_menu(self, highlight: Highlight, where: QPoint) -> None:
        menu = popup_menu(self._abstract)
        for colour in HIGHLIGHT_COLOURS:
            text = tr("Highlight: {colour}", colour=localised(COLOUR_NAMES[colour]))
            choice = menu.addAction(icons.swatch(self._parts.theme.palette.tint(colour)), text)
            recoloured = replace(highlight, colour=colour)
            choice.triggered.connect(lambda *_, mark=recoloured: self._put(mark, highlight))
        menu.addSeparator()
        menu.addAction(tr("Comment…"), lambda: self._edit(highlight))
        menu.addAction(tr("Quote in the note"), lambda: self._quote(highlight))
        self._add_copy(menu, tr("Copy"), highlight.quote)
        if highlight in self._page.placed:
            menu.addSeparator()
            menu.addAction(tr("Remove the highlight"), lambda: self._remove(highlight))
        menu.popup(where)

    def _add_copy(self, menu: QMenu, caption: str, text: str) -> None:
        menu.addAction(caption, lambda: QGuiApplication.clipboard().setText(text))
