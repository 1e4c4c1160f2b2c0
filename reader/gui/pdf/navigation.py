"""Jumping about in the open PDF, and the way back."""

from dataclasses import dataclass, field

from reader.gui.actions import Act
from reader.gui.core import tr
from reader.gui.dialogs.prompts import ask_for_page
from reader.gui.host import Host
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.marks import Marks
from reader.gui.pdf.outline import Outline
from reader.gui.pdf.selection import Caret, Selection
from reader.gui.pdf.spots import Spot
from reader.markup.pdf_links import Place
from reader.pdf import typography
from reader.pdf.citations import first_line_at
from reader.pdf.facts import Destination
from reader.pdf.page_text import pages_for
from reader.pdf.structure import Part
from reader.records.paper import Highlight, Rect
from reader.search.marker import Marker

_MOST_PLACES = 100  # that are remembered for going back


@dataclass
class Navigation:
    _host: Host
    _document: Document
    _canvas: Canvas
    _selection: Selection
    _marks: Marks
    _outline: Outline
    trail: list[float] = field(default_factory=list)  # the places that were jumped from

    def leave_trail(self) -> None:
        if self.trail[-1:] != [self._canvas.top]:
            self.trail = [*self.trail[-_MOST_PLACES:], self._canvas.top]

    def back(self) -> None:
        while self.trail and abs(self.trail[-1] - self._canvas.top) < 0.01:
            self.trail.pop()
        if self.trail:
            self._canvas.go_to_place(self.trail.pop())
        else:
            self._host.status.tell(tr("There is nowhere to go back to."))

    def jump(self, target: Destination) -> None:
        if not self._outline.hasFocus() or not self.trail:  # stepping through is one jump
            self.leave_trail()
        self._canvas.go_to(target)
        self._host.status.tell(tr("{key} goes back.", key=self._host.actions.key(Act.BACK)))

    def turn_page(self, step: int) -> None:
        if 1 <= self._canvas.page + step <= len(self._document.shapes):
            self._canvas.go_to(Destination(self._canvas.page + step))

    def ask_for_page(self) -> None:
        """A printed number comes before a page's place in the file."""
        if count := len(self._document.shapes):
            numbers, label = range(count, 0, -1), self._document.label_of
            pages = {str(n): n for n in numbers} | {
                label(n).lower().lstrip("0"): n for n in numbers
            }
            hint = tr("From {first} to {last}", first=label(1), last=label(count))
            ask_for_page(self._host.window, hint, pages, lambda page: self.jump(Destination(page)))

    def follow(self, spot: Spot) -> None:
        structure = self._document.structure
        if reference := spot.reference_in(structure):
            self.go_to_entry(reference.place)
        elif part := spot.part_in(structure):
            self.go_to_part(part)
        elif spot.mention and spot.mention.target:
            self.jump(spot.mention.target)

    def go_to_part(self, part: Part) -> None:
        self.jump(Destination(part.whole.page, part.whole.left, part.whole.top))

    def go_to_entry(self, target: Destination) -> None:
        """Jump to a reference and select its first line, so that it is easy to spot."""
        self.jump(target)
        contents = self._document.contents.get(target.page)
        if contents and (place := first_line_at(contents.text, target)) is not None:
            line = contents.text.lines[place]
            self._selection.set(Caret(target.page, line.start), Caret(target.page, line.end))

    def _reveal(self, rects: list[Rect], page: int) -> None:
        self.leave_trail()
        if rects:
            self._canvas.reveal(rects)
        else:
            self._canvas.go_to(Destination(min(page, len(self._document.shapes))))

    def show_hit(self, page: int, marker: Marker) -> None:
        """Go to the place where a search of the library found its words."""
        self._marks.show_matches(lambda text: marker.spans(text.text, "pdf"))
        self._document.await_contents([page])
        contents, rects = self._document.contents.get(page), []
        if contents:
            start = marker.best_place(contents.text.text, "pdf")
            rects = contents.text.rects(start, start + 1)
        self._reveal(rects, page)

    def show_highlight(self, highlight: Highlight) -> None:
        page, count = highlight.page or 1, len(self._document.shapes)
        rects: list[Rect] = []
        for number in pages_for(highlight, self._marks.pdf, count):
            self._document.await_contents([number])
            if rects := self._marks.placed(number).get(highlight, []):
                break
        self._reveal(rects, page)
        if not rects:
            self._host.status.tell(tr("This highlight was made in another version of the file."))

    def show_place(self, place: Place) -> None:
        page = min(max(place.page, 1), len(self._document.shapes))
        self._document.await_contents([page])
        contents, rects = self._document.contents.get(page), []
        if place.rect and self._marks.pdf.startswith(place.pdf):
            rects = [place.rect._replace(page=page)]
        elif contents and self._marks.pdf.startswith(place.pdf):
            start, end = (min(at, len(contents.text.text)) for at in (place.start, place.end))
            self._selection.set(Caret(page, start), Caret(page, end))
            rects = contents.text.rects(start, max(end, start + 1))
        self._reveal(rects, page)

    def show_area(self, rect: Rect) -> None:
        self._reveal([rect], rect.page)

    def show_words(self, page: int, words: str) -> None:
        """Go to a sentence, and select as much of it as stands on its page."""
        self._document.await_contents([page])
        contents, rects = self._document.contents.get(page), []
        if contents and (span := typography.place_of(words, contents.text.text)):
            self._selection.set(Caret(page, span[0]), Caret(page, span[1]))
            rects = contents.text.rects(*span)
        self._reveal(rects, page)
