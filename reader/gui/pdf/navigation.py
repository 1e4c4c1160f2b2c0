"""Getting about in the open PDF. The list's keys are diverted to it: `j` scrolls, `/` finds."""

from collections.abc import Callable
from functools import partial

from reader.gui.core.i18n import tr
from reader.gui.parts import Parts
from reader.gui.pdf.canvas import ZOOM_STEP
from reader.gui.pdf.keyboard import Keyboard
from reader.gui.pdf.references import Spot
from reader.gui.pdf.selection import Caret
from reader.markup import is_web_link
from reader.markup.paper_links import SCHEME
from reader.markup.pdf_links import Place
from reader.pdf import work
from reader.pdf.citations import first_line_at
from reader.pdf.facts import Destination
from reader.pdf.page_text import pages_for
from reader.records.paper import Highlight, Rect
from reader.search.marker import Marker
from reader.session.pending_marks import toggle_star

_STEP = 80  # pixels that j and k scroll
_MOST_PLACES = 100  # to go back to


class PdfNavigation:
    def __init__(self, parts: Parts, leave: Callable[[], object]) -> None:
        self._parts, self._leave = parts, leave
        self.reader = reader = parts.detail.build_reader(parts.passwords)
        self._canvas = canvas = reader.canvas
        self._trail: list[float] = []
        self._keyboard = keyboard = Keyboard(reader)
        actions = parts.actions
        canvas.zoom = parts.settings.get("page_zoom", 0.0)
        canvas.allows_dark = actions["dark_pages"].isChecked()
        actions["outline"].setChecked(parts.settings.get("outline", False))
        actions.bind(
            outline=self._toggle_outline,
            dark_pages=self._follow_darkness,
            turn_pages=canvas.turn,
            go_to_page=self._ask_for_page,
            find_next=partial(reader.find_bar.step, 1),
            find_previous=partial(reader.find_bar.step, -1),
            next_link=partial(keyboard.select_link, 1),
            previous_link=partial(keyboard.select_link, -1),
        )
        reader.bar.left.connect(leave)
        reader.outline_read.connect(self._show_outline)
        reader.outline.chosen.connect(self._jump)
        reader.find_bar.about_to_jump.connect(self._leave_trail)
        reader.pointer.followed.connect(self._follow)
        reader.pointer.back_requested.connect(self._back)
        reader.card.jump_requested.connect(self._go_to_entry)
        reader.card.paper_requested.connect(lambda i: parts.note_link_clicked.emit(f"{SCHEME}{i}"))
        reader.card.star_requested.connect(self._toggle_star)
        canvas.zoomed.connect(self._tell_zoom)
        keyboard.followed.connect(self._follow)
        keyboard.told.connect(parts.status.tell)

    def begin(self) -> None:
        canvas, reader, keyboard = self._canvas, self.reader, self._keyboard
        self._trail = []
        self._parts.actions.divert(
            next=(tr("Scroll down"), partial(canvas.scroll_by, _STEP)),
            previous=(tr("Scroll up"), partial(canvas.scroll_by, -_STEP)),
            next_view=(tr("Next page"), partial(self._turn, 1)),
            previous_view=(tr("Previous page"), partial(self._turn, -1)),
            search=(tr("Find in this PDF"), self._find),
            clear_search=("", reader.find_bar.leave),
            zoom_in=(tr("Zoom in"), partial(canvas.zoom_by, ZOOM_STEP)),
            zoom_out=(tr("Zoom out"), partial(canvas.zoom_by, 1 / ZOOM_STEP)),
            zoom_reset=(tr("Fit to the width"), partial(canvas.set_zoom, 0)),
            select_all=(tr("Select the page"), lambda: reader.selection.select_page(canvas.page)),
            next_sentence=("", partial(keyboard.select_sentence, 1)),
            previous_sentence=("", partial(keyboard.select_sentence, -1)),
            extend_down=(
                tr("Select one more sentence"),
                partial(keyboard.extend, 1, by_sentence=True),
            ),
            extend_up=(
                tr("Select one sentence less"),
                partial(keyboard.extend, -1, by_sentence=True),
            ),
            trash=(tr("Remove the highlight"), self._parts.actions["remove_highlight"].trigger),
            back=("", self._back),
            to_list=("", self._escape),
        )

    def end(self) -> None:
        self._parts.actions.divert()
        if self._canvas.zoom != self._parts.settings.get("page_zoom", 0.0):
            self._parts.settings.set(page_zoom=float(self._canvas.zoom))

    def _escape(self) -> None:
        """Each press undoes one thing: the focus, then what is selected, then the reader."""
        reader, parts = self.reader, self._parts
        focus = parts.window.focusWidget()
        if reader.find_bar.field.hasFocus():
            reader.find_bar.leave()
        elif not reader.isAncestorOf(focus or parts.window) or reader.outline.hasFocus():
            parts.detail.workbench.tags.field.clear()
            reader.setFocus()
        elif reader.selection or reader.card.isVisible() or reader.find_bar.isVisible():
            reader.selection.clear()
            reader.card.dismiss()
            reader.find_bar.leave()
        else:
            self._leave()

    # The view

    def _tell_zoom(self) -> None:
        self._parts.status.tell(f"{self._canvas.sheets.zoom:.0%}")

    def _follow_darkness(self) -> None:
        self._canvas.allows_dark = self._parts.actions["dark_pages"].isChecked()
        self._canvas.refresh()

    def _toggle_outline(self) -> None:
        outline, is_wanted = self.reader.outline, self._parts.actions["outline"].isChecked()
        if is_wanted and not outline.headings:
            self._parts.status.tell(tr("This PDF has no outline."))
        self._parts.settings.set(outline=is_wanted)
        self._show_outline()
        (outline if outline.isVisible() else self.reader).setFocus()

    def _show_outline(self) -> None:
        outline = self.reader.outline
        is_shown = self._parts.actions["outline"].isChecked() and bool(outline.headings)
        if outline.hasFocus() and not is_shown:
            self.reader.setFocus()
        outline.setVisible(is_shown)
        outline.follow(self._canvas.page)

    # Going places

    def _leave_trail(self) -> None:
        if self._trail[-1:] != [self._canvas.top]:
            self._trail = [*self._trail[-_MOST_PLACES:], self._canvas.top]

    def _back(self) -> None:
        while self._trail and abs(self._trail[-1] - self._canvas.top) < 0.01:
            self._trail.pop()
        if self._trail:
            self._canvas.go_to_place(self._trail.pop())
        else:
            self._parts.status.tell(tr("There is nowhere to go back to."))

    def _jump(self, target: Destination) -> None:
        if not self.reader.outline.hasFocus() or not self._trail:  # stepping through is one jump
            self._leave_trail()
        self._canvas.go_to(target)
        self._parts.status.tell(tr("{key} goes back.", key=self._parts.actions.key("back")))

    def _turn(self, step: int) -> None:
        if 1 <= self._canvas.page + step <= len(self.reader.document.shapes):
            self._canvas.go_to(Destination(self._canvas.page + step))

    def _ask_for_page(self) -> None:
        from reader.gui.dialogs.prompts import ask_for_number

        if count := len(self.reader.document.shapes):
            ask_for_number(
                self._parts.window,
                tr("Go to a page"),
                tr("From 1 to {count:,}", count=count),
                range(1, count + 1),
                lambda page: self._jump(Destination(page)),
            )

    def _find(self) -> None:
        if self.reader.has_pages:
            words = self.reader.selection.words() if self.reader.selection else ""
            self.reader.find_bar.enter(words if len(words) < 60 and "\n" not in words else "")

    def _follow(self, spot: Spot | None) -> None:
        if spot and is_web_link(spot.address):
            self._parts.note_link_clicked.emit(spot.address)
        elif spot and spot.mention and (target := spot.mention.target):

            def go(found: tuple[Destination, str] | None) -> None:
                if found:
                    self._go_to_entry(found[0])
                else:
                    self._jump(target)

            failed = self._parts.workspace.failed.emit
            self.reader.document.ask(work.reference, spot.mention, done=go, failed=failed)

    def _go_to_entry(self, target: Destination) -> None:
        """Jump to a reference and select its first line, so that it is easy to spot."""
        self._jump(target)
        contents = self.reader.document.contents.get(target.page)
        if contents and (place := first_line_at(contents.text, target)) is not None:
            line = contents.text.lines[place]
            self.reader.selection.set(Caret(target.page, line.start), Caret(target.page, line.end))

    def _toggle_star(self, paper_id: int) -> None:
        self._parts.workspace.write(toggle_star([paper_id]), self._parts.tell_undoable)

    def _reveal(self, rects: list[Rect], page: int) -> None:
        self._leave_trail()
        if rects:
            self._canvas.reveal(rects)
        else:
            self._canvas.go_to(Destination(min(page, len(self.reader.document.shapes))))

    def show_hit(self, page: int, marker: Marker) -> None:
        """Go to the place where a search of the library found its words."""
        self.reader.marks.show_matches(lambda text: marker.spans(text.text, "pdf"))
        self.reader.document.await_contents([page])
        contents, rects = self.reader.document.contents.get(page), []
        if contents:
            start = marker.best_place(contents.text.text, "pdf")
            rects = contents.text.rects(start, start + 1)
        self._reveal(rects, page)

    def show_highlight(self, highlight: Highlight) -> None:
        page, count = highlight.page or 1, len(self.reader.document.shapes)
        rects: list[Rect] = []
        for number in pages_for(highlight, self.reader.marks.pdf, count):
            self.reader.document.await_contents([number])
            if rects := self.reader.marks.placed(number).get(highlight, []):
                break
        self._reveal(rects, page)
        if not rects:
            self._parts.status.tell(tr("This highlight was made in another version of the file."))

    def show_place(self, place: Place) -> None:
        selection, page = (
            self.reader.selection,
            min(max(place.page, 1), len(self.reader.document.shapes)),
        )
        self.reader.document.await_contents([page])
        contents, rects = self.reader.document.contents.get(page), []
        if contents and self.reader.marks.pdf.startswith(place.pdf):
            start, end = (min(at, len(contents.text.text)) for at in (place.start, place.end))
            selection.set(Caret(page, start), Caret(page, end))
            rects = contents.text.rects(start, max(end, start + 1))
        self._reveal(rects, page)
