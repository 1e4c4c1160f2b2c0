"""Highlighting, commenting on and quoting the words selected in an abstract or a PDF."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtGui import QGuiApplication, QImage

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.actions.declaration import WITH_MODEL
from reader.gui.core import localised, tr
from reader.gui.highlights.anchor import Anchor
from reader.gui.host import Host
from reader.gui.look import icons, popup_menu
from reader.gui.look.palette import COLOUR_NAMES
from reader.gui.richtext import pictures
from reader.records.paper import HIGHLIGHT_COLOURS, Highlight
from reader.records.passage import Passage

if TYPE_CHECKING:
    from reader.gui.highlights.bar import PassageBar


class Highlighter(QObject):
    """The abstract has one, and so has each reader."""

    bar_changed = Signal()  # it came or went
    translation_wanted = Signal()  # with nothing selected

    def __init__(
        self,
        host: Host,
        anchor_for: Callable[[Highlight], Anchor],
        selected: Callable[[], Passage | None],
        deselect: Callable[[], object],
        draw: Callable[[Highlight], bytes | None] = lambda area: None,  # its PNG, from the PDF
    ) -> None:
        super().__init__(host.window)
        self._draw = draw
        self._host, self._anchor_for = host, anchor_for
        self._selected, self._deselect = selected, deselect
        self.bar: PassageBar | None = None  # built when it is first needed

    # The bar

    @property
    def offered(self) -> Passage | None:
        return self.bar.passage if self.bar else None

    @property
    def is_writing(self) -> bool:
        return bool(self.bar and self.bar.is_writing)

    def offer(
        self, passage: Passage, pointer: QPoint | None = None, anchor: Anchor | None = None
    ) -> "PassageBar":
        """Show the bar by a passage: in the text, unless another anchor is given."""
        if self.bar is None:
            from reader.gui.highlights.bar import PassageBar

            self.bar = PassageBar(self._host)
            self.bar.colour_chosen.connect(self._colour)
            self.bar.quote_requested.connect(self._quote)
            self.bar.copy_requested.connect(self.copy)
            self.bar.writing_begun.connect(self._keep_picture)
            self.bar.removal_requested.connect(self._remove)
            self.bar.comment_saved.connect(self._deselect)
            self.bar.closed.connect(self._follow_closing)
        self.bar.offer(passage, anchor or self._anchor_for(passage.highlight), pointer)
        self.bar_changed.emit()
        return self.bar

    def dismiss(self) -> None:
        if self.bar:
            self.bar.dismiss()

    def follow_selection(self) -> None:
        if not self.is_writing:
            self.dismiss()

    def _follow_closing(self, was_writing: bool) -> None:
        if was_writing:
            self._deselect()
        self.bar_changed.emit()

    # Actions

    def _take(self) -> Passage | None:
        """The bar's passage comes first: a highlight on a figure has no words to select."""
        return (self.bar.take() if self.bar else None) or self._selected()

    def _take_or_hint(self) -> Passage | None:
        if not (passage := self._take()):
            self.hint_at_selecting()
        return passage

    def hint_at_selecting(self) -> None:
        key = self._host.actions.key(Act.NEXT_SENTENCE)
        self._host.status.tell(
            tr("Select some words first, or press “{key}” to select a sentence.", key=key)
        )

    @Action(Act.HIGHLIGHT, "Highlight the selection", menus.NOTE, "H", ON_PAPER)
    def _highlight(self) -> None:
        if (passage := self._take_or_hint()) and passage.is_stored:
            self.comment_on(passage)
        elif passage:
            self._colour(passage, passage.highlight.colour)

    @Action(
        Act.COMMENT, "Comment on the selection", menus.NOTE, "Shift+H", ON_PAPER, opens_field=True
    )
    def _comment(self) -> None:
        if self.bar and self.offered:
            self.bar.write()
        elif passage := self._take_or_hint():
            self.comment_on(passage)

    @Action(Act.REMOVE_HIGHLIGHT, "Remove the highlight", menus.NOTE, when=ON_PAPER)
    def remove_selected(self) -> None:
        if (passage := self._take()) and passage.is_stored:
            self._remove(passage)
        else:
            self._host.status.tell(tr("Select a highlight first."))

    @Action(Act.QUOTE, "Quote in the note", menus.NOTE, "Q", ON_PAPER)
    def _quote_selected(self) -> None:
        if passage := self._take_or_hint():
            self._quote(passage)

    @Action(Act.TRANSLATE, "Translate, or hide the translation", menus.PAPER, "Y", WITH_MODEL)
    def _translate(self) -> None:
        passage = self.offered or self._selected()
        if not (passage and passage.highlight.quote):
            self.translation_wanted.emit()
        else:
            (self.bar if self.bar and self.offered else self.offer(passage)).translate()

    def comment_on(self, passage: Passage, anchor: Anchor | None = None) -> None:
        self.offer(passage, anchor=anchor).write()

    def _keep_picture(self, passage: Passage) -> None:
        """Store a new area's picture, ahead of the highlight or the note that will name it."""
        area, workspace = passage.highlight, self._host.workspace
        is_new = area.picture and not workspace.session.paths.picture(area.picture).exists()
        if is_new and (picture := self._draw(area)):
            workspace.write(lambda session: session.add_picture(picture))

    def copy(self, passage: Passage) -> None:
        area, clipboard = passage.highlight, QGuiApplication.clipboard()
        if not area.is_area:
            clipboard.setText(area.quote)
            return
        if pictures.copy(area.picture):
            self._host.status.tell(tr("Copied the picture."))
        elif drawn := self._draw(area):
            clipboard.setImage(QImage.fromData(drawn))
            self._host.status.tell(tr("Copied the picture."))
        else:
            self._host.status.tell(tr("This picture is missing."))

    def _colour(self, passage: Passage, colour: str) -> None:
        self._keep_picture(passage)
        self._host.highlight_colour = colour
        self._deselect()
        (paper, based_on), changed = passage, passage.changed(colour=colour).highlight
        self._host.autosave.save()  # which comes first, as it may make the highlight
        self._host.workspace.write(
            lambda session: session.put_highlight(paper.id, changed, based_on)
        )

    def _remove(self, passage: Passage) -> None:
        paper, highlight = passage
        self._deselect()
        self._host.workspace.write(lambda session: session.remove_highlight(paper.id, highlight))

    def _quote(self, passage: Passage) -> None:
        self._keep_picture(passage)
        self._deselect()
        self._host.quote(passage)

    def show_menu(self, passage: Passage, where: QPoint, anchor: Anchor | None = None) -> None:
        self.dismiss()
        menu = popup_menu(self._host.window)
        for colour in HIGHLIGHT_COLOURS:
            text = tr("Highlight: {colour}", colour=localised(COLOUR_NAMES[colour]))
            choice = menu.addAction(text, partial(self._colour, passage, colour))
            choice.setIcon(icons.swatch(self._host.theme.palette.tint(colour)))
        menu.addSeparator()
        menu.addAction(tr("Comment"), lambda: self.comment_on(passage, anchor))
        menu.addAction(self._host.actions.caption(Act.QUOTE), lambda: self._quote(passage))
        if self._host.actions[Act.TRANSLATE].isEnabled() and passage.highlight.quote:
            menu.addAction(tr("Translate"), lambda: self.offer(passage, anchor=anchor).translate())
        menu.addAction(tr("Copy"), lambda: self.copy(passage))
        if passage.is_stored:
            menu.addSeparator()
            menu.addAction(tr("Remove the highlight"), lambda: self._remove(passage))
        menu.popup(where)
