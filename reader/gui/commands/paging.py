"""The keys inside the reader. Many are the list's, which mean the like for pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from reader.gui.core.deeds import Deed
from reader.gui.core.i18n import tr
from reader.gui.parts import Parts
from reader.gui.pdf.canvas import ZOOM_STEP
from reader.gui.pdf.references import Spot, spot_of
from reader.gui.pdf.selection import Caret
from reader.markup import is_web_link
from reader.markup.paper_links import SCHEME
from reader.markup.pdf_links import Place
from reader.paper import Highlight, Rect
from reader.pdf import work
from reader.pdf.facts import Destination
from reader.search import Marker

_STEP = 80  # pixels that j and k scroll
_PAGES_SOUGHT = 10  # for the next link
_MOST_PLACES = 100  # to go back to


class Paging(QObject):
    def __init__(self, parts: Parts, leave: Callable[[], object]) -> None:
        super().__init__(parts.window)
        self._parts, self._leave = parts, leave
        self.reader = reader = parts.detail.build_reader(parts.passwords)
        self._canvas = canvas = reader.canvas
        self._trail: list[float] = []
        self._link: tuple[Caret, Spot] | None = None  # that the keys have reached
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
            next_link=partial(self._select_link, 1),
            previous_link=partial(self._select_link, -1),
        )
        reader.bar.left.connect(leave)
        reader.outline_read.connect(self._show_outline)
        reader.outline.chosen.connect(self._jump)
        reader.find_bar.about_to_jump.connect(self._leave_trail)
        reader.pointer.followed.connect(self._follow)
        reader.pointer.back_requested.connect(self._back)
        reader.card.jump_requested.connect(self._jump)
        reader.card.paper_requested.connect(lambda i: parts.note_link_clicked.emit(f"{SCHEME}{i}"))
        reader.card.star_requested.connect(self._toggle_star)
        canvas.zoomed.connect(self._tell_zoom)
        canvas.installEventFilter(self)

    def begin(self) -> None:
        canvas, reader = self._canvas, self.reader
        self._trail, self._link = [], None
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
            next_sentence=("", partial(self._select_sentence, 1)),
            previous_sentence=("", partial(self._select_sentence, -1)),
            extend_down=(tr("Select one more sentence"), partial(self._extend, 1, True)),
            extend_up=(tr("Select one sentence less"), partial(self._extend, -1, True)),
            back=("", self._back),
            to_list=("", self._escape),
        )

    def end(self) -> None:
        self._parts.actions.divert()
        if self._canvas.zoom != self._parts.settings.get("page_zoom", 0.0):
            self._parts.settings.set(page_zoom=float(self._canvas.zoom))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        selection, modifiers = self.reader.selection, event.modifiers()
        step = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}.get(Qt.Key(event.key()))
        if event.matches(QKeySequence.StandardKey.Copy) and selection:
            QGuiApplication.clipboard().setText(selection.words())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._is_on_link:
            self._follow(self._link and self._link[1])
        elif step and selection and modifiers & Qt.KeyboardModifier.ShiftModifier:
            if modifiers & Qt.KeyboardModifier.ControlModifier:
                selection.move_start(step)
            else:
                self._extend(step, False)
        else:
            return False
        return True

    def _escape(self) -> None:
        """One thing at a time."""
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
        from reader.gui.dialogs.asking import ask_for_number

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
                self._jump(found[0] if found else target)

            failed = self._parts.workspace.failed.emit
            self.reader.document.ask(work.reference, spot.mention, done=go, failed=failed)

    def _toggle_star(self, paper_id: int) -> None:
        parts = self._parts
        for paper in parts.workspace.papers([paper_id]):
            parts.workspace.mark(
                Deed("starred", [paper_id], not paper.starred), parts.tell_undoable
            )

    def _reveal(self, rects: list[Rect], page: int) -> None:
        self._leave_trail()
        if rects:
            self._canvas.reveal(rects)
        else:
            self._canvas.go_to(Destination(min(page, len(self.reader.document.shapes))))

    def show_hit(self, page: int, marker: Marker) -> None:
        """Where a search of the library found its words."""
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
        for number in (each for step in (0, 1, -1, 2, -2) if 1 <= (each := page + step) <= count):
            if not rects:
                self.reader.document.await_contents([number])
                rects = self.reader.marks.placed(number).get(highlight, [])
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

    # Selecting by keyboard

    def _whence(self, step: int) -> Caret:
        """Where the selection is or was, if that is on show. Otherwise the window's edge."""
        canvas, start = self._canvas, self.reader.selection.start
        room = canvas.viewport().rect().toRectF()
        pages = canvas.sheets.pages_in(canvas.area)
        self.reader.document.await_contents(pages)
        texts = [c.text for n in pages if (c := self.reader.document.contents.get(n))]
        visible = [
            Caret(text.number, line.start)
            for text in texts
            for line in text.lines
            if line.end <= text.body_end
            and room.contains(canvas.shown(text.rects(line.start, line.end)[0]).center())
        ]
        for text in (each for each in texts if each.number == start.page):
            if (
                text.lines
                and Caret(start.page, text.lines[text.line_at(start.offset)].start) in visible
            ):
                return start
        edge = visible[0 if step > 0 else -1] if visible else Caret(canvas.page, 0)
        return Caret(edge.page, edge.offset - step)

    def _select_sentence(self, step: int) -> None:
        if self.reader.has_pages:
            self.reader.selection.select_sentence(self._whence(step), step)
            self._canvas.reveal(self.reader.selection.rects())
            self._canvas.setFocus()

    def _extend(self, step: int, by_sentence: bool) -> None:
        selection = self.reader.selection
        if not selection:
            self._select_sentence(step)
            return
        selection.move_end(step, by_sentence=by_sentence)
        self._canvas.reveal(selection.rects()[-1:])

    @property
    def _is_on_link(self) -> bool:
        selection = self.reader.selection
        return bool(self._link and selection and selection.start == self._link[0])

    def _select_link(self, step: int) -> None:
        if not self.reader.has_pages:
            return
        document, after = self.reader.document, self._whence(step)
        last = self._link[1].mention if self._link and self._is_on_link else None
        for page in range(after.page, after.page + step * _PAGES_SOUGHT, step):
            document.await_contents([page] * (1 <= page <= len(document.shapes)))
            if (contents := document.contents.get(page)) is None:
                break
            placed = ((contents.text.under([link.rect]), link) for link in contents.links)
            for (words, offset), link in sorted(placed, key=lambda each: each[0][1])[::step]:
                here = Caret(page, offset)
                # A citation is often two links, on the name and on the year.
                is_same = last and last.target == link.target and abs(offset - after.offset) < 40
                if (here > after if step > 0 else here < after) and not is_same:
                    self._link = (here, spot_of(contents, link))
                    self.reader.selection.set(here, Caret(page, offset + max(len(words), 1)))
                    self._canvas.reveal([link.rect])
                    self._canvas.setFocus()
                    self.reader.card.point_at(self._link[1])
                    self._parts.status.tell(self._link[1].address or tr("Enter follows the link."))
                    return
        self._parts.status.tell(tr("There is no further link nearby."))
