"""Highlighting, commenting on and quoting the words selected in an abstract or a PDF."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.core import localised, tr
from reader.gui.host import Host
from reader.gui.look import icons, popup_menu
from reader.gui.look.palette import COLOUR_NAMES
from reader.markup.pdf_links import Place
from reader.records.paper import HIGHLIGHT_COLOURS, Highlight, Paper
from reader.session import Session


class Passage(NamedTuple):
    """One of a paper's highlights, or the one that its selected words would make."""

    paper: Paper
    highlight: Highlight

    @property
    def is_stored(self) -> bool:
        return self.highlight in self.paper.highlights


class Highlighter:
    """The abstract has one, and so has each reader."""

    def __init__(
        self, host: Host, selected: Callable[[], Passage | None], deselect: Callable[[], object]
    ) -> None:
        self._host, self._selected, self._deselect = host, selected, deselect

    def _selected_or_hint(self) -> Passage | None:
        if not (passage := self._selected()):
            key = self._host.actions.key(Act.NEXT_SENTENCE)
            self._host.status.tell(
                tr("Select some words first, or press “{key}” to select a sentence.", key=key)
            )
        return passage

    @Action(Act.HIGHLIGHT, "Highlight the selection", menus.NOTE, "H", ON_PAPER)
    def _highlight(self) -> None:
        if (passage := self._selected_or_hint()) and passage.is_stored:
            self._edit(passage)
        elif passage:
            self._put(passage, passage.highlight)

    @Action(
        Act.COMMENT, "Highlight with a comment…", menus.NOTE, "Shift+H", ON_PAPER, opens_field=True
    )
    def _comment(self) -> None:
        if passage := self._selected_or_hint():
            self._edit(passage)

    @Action(Act.REMOVE_HIGHLIGHT, "Remove the highlight", menus.NOTE, when=ON_PAPER)
    def remove_selected(self) -> None:
        if (passage := self._selected()) and passage.is_stored:
            self._remove(passage)
        else:
            self._host.status.tell(tr("Select a highlight first."))

    @Action(Act.QUOTE, "Quote in the note", menus.NOTE, "Q", ON_PAPER)
    def _quote_selected(self) -> None:
        if passage := self._selected_or_hint():
            self._quote(passage)

    def _put(self, passage: Passage, changed: Highlight) -> None:
        host, (paper, based_on) = self._host, passage
        host.highlight_colour = changed.colour
        self._deselect()
        put = partial(
            Session.put_highlight, paper_id=paper.id, highlight=changed, based_on=based_on
        )
        again = partial(self._edit, passage, changed)
        host.workspace.write(put, failed=host.asking_again(again) if changed.comment else None)

    def _remove(self, passage: Passage) -> None:
        paper, highlight = passage
        self._deselect()
        self._host.workspace.write(lambda session: session.remove_highlight(paper.id, highlight))

    def _edit(self, passage: Passage, unsaved: Highlight | None = None) -> None:
        from reader.gui.dialogs.highlight import HighlightDialog

        HighlightDialog(
            self._host.window,
            self._host.theme,
            unsaved or passage.highlight,
            save=partial(self._put, passage),
            remove=partial(self._remove, passage) if passage.is_stored and not unsaved else None,
        ).open()

    def _quote(self, passage: Passage) -> None:
        paper, highlight = passage
        self._deselect()
        quote = "\n".join(f"> {line}" for line in highlight.quote.splitlines())
        if highlight.in_pdf:
            end = highlight.offset + len(highlight.quote)
            place = Place(highlight.pdf, highlight.page or 1, highlight.offset, end)
            quote = f"{quote or '>'} ({place.link})"
        self._host.add_to_note(paper.id, f"{quote}\n\n{highlight.comment}".strip())

    def show_menu(self, passage: Passage, where: QPoint) -> None:
        menu, highlight = popup_menu(self._host.window), passage.highlight
        for colour in HIGHLIGHT_COLOURS:
            text = tr("Highlight: {colour}", colour=localised(COLOUR_NAMES[colour]))
            choice = menu.addAction(icons.swatch(self._host.theme.palette.tint(colour)), text)
            recoloured = replace(highlight, colour=colour)
            choice.triggered.connect(lambda *_, mark=recoloured: self._put(passage, mark))
        menu.addSeparator()
        menu.addAction(tr("Comment…"), lambda: self._edit(passage))
        menu.addAction(tr("Quote in the note"), lambda: self._quote(passage))
        menu.addAction(tr("Copy"), lambda: QGuiApplication.clipboard().setText(highlight.quote))
        if passage.is_stored:
            menu.addSeparator()
            menu.addAction(tr("Remove the highlight"), lambda: self._remove(passage))
        menu.popup(where)
