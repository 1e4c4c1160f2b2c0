"""The selected words of the open file, which may run over several pages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from reader.gui.pdf.document import Document
from reader.markup.sentences import sentences
from reader.pdf import typography
from reader.pdf.page_text import PageText, Span
from reader.records.paper import Highlight, Rect

_WORD = re.compile(rf"(?:(?![\u3400-\u9fff])[\w{typography.SOFT_HYPHEN}'’])+|\S")
_SENTENCE_END = re.compile(r"[.!?:。！？][”’\")\]]?\s*$")
_MOST_PAGES = 50  # in one selection
_PAGES_SOUGHT = 5  # that are searched for the next text, past figures and blank pages


class Caret(NamedTuple):
    page: int
    offset: int


class Selection(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._anchor = self._caret = Caret(0, 0)

    def __bool__(self) -> bool:
        return self._anchor != self._caret

    @property
    def start(self) -> Caret:
        """The selection's earlier end, which stays in place after `clear`."""
        return min(self._anchor, self._caret)

    @property
    def end(self) -> Caret:
        return max(self._anchor, self._caret)

    def set(self, anchor: Caret, caret: Caret) -> None:
        if abs(caret.page - anchor.page) < _MOST_PAGES:
            self._anchor, self._caret = anchor, caret
            self.changed.emit()

    def extend(self, caret: Caret) -> None:
        self.set(self._anchor if self._anchor.page else caret, caret)

    def clear(self) -> None:
        self.set(self.start, self.start)

    def _text(self, page: int) -> PageText | None:
        if not 1 <= page <= len(self._document.shapes):
            return None
        self._document.await_contents([page])
        contents = self._document.contents.get(page)
        return contents.text if contents else None

    def span_on(self, text: PageText) -> Span:
        """The selected part of a page, without its footnotes if the selection runs on."""
        if not self.start.page <= text.number <= self.end.page:
            return 0, 0
        start = self.start.offset if text.number == self.start.page else 0
        last = text.body_end if start <= text.body_end else len(text.text)
        return start, self.end.offset if text.number == self.end.page else last

    def _parts(self) -> Iterator[tuple[PageText, Span]]:
        for text in filter(None, map(self._text, range(self.start.page, self.end.page + 1))):
            start, end = self.span_on(text)
            piece = text.text[start:end]
            if piece.strip():
                start += len(piece) - len(piece.lstrip())
                yield text, (start, start + len(piece.strip()))

    def words(self) -> str:
        whole = ""
        for text, (start, end) in self._parts():
            if whole.endswith(("-", typography.SOFT_HYPHEN)) and whole[-2:-1].isalpha():
                both = whole[:-1] + typography.SOFT_HYPHEN + text.text[start:end]
                whole = (
                    typography.Hyphens(f"{whole} {text.text}").mended(both[: len(whole) + 60])
                    + both[len(whole) + 60 :]
                )
            else:
                whole += " " + text.text[start:end]
        return typography.clean(whole).strip()

    def rects(self) -> list[Rect]:
        return [rect for text, span in self._parts() for rect in text.rects(*span)]

    def as_highlight(self, pdf: str, colour: str) -> Highlight | None:
        if not (self and (rects := self.rects()) and (quote := self.words())):
            return None
        offset = next(self._parts())[1][0]
        place = {"page": rects[0].page, "pdf": pdf, "rects": tuple(rects), "offset": offset}
        return Highlight(quote, colour=colour, **place)  # type: ignore[arg-type]

    def select_page(self, page: int) -> None:
        if text := self._text(page):
            self.set(Caret(page, 0), Caret(page, len(text.text)))

    def select_around(self, caret: Caret, *, whole_sentence: bool) -> None:
        if text := self._text(caret.page):
            spans = sentences(text.text) if whole_sentence else _words(text)
            if span := next((each for each in spans if each[1] >= caret.offset), None):
                self.set(Caret(caret.page, span[0]), Caret(caret.page, span[1]))

    def take_whole_words(self) -> None:
        ends = [self._word_edge(self.start, 0), self._word_edge(self.end, 1)]
        self.set(*(ends if self._anchor < self._caret else ends[::-1]))

    def _word_edge(self, caret: Caret, side: int) -> Caret:
        """The start (0) or end (1) of the word that a caret is inside, or else the caret."""
        text = self._text(caret.page)
        around = (
            span for span in (_words(text) if text else ()) if span[0] < caret.offset < span[1]
        )
        return next((Caret(caret.page, span[side]) for span in around), caret)

    def _onward(self, page: int, step: int) -> Iterator[PageText]:
        return filter(None, map(self._text, range(page, page + step * _PAGES_SOUGHT, step)))

    def select_sentence(self, after: Caret, step: int) -> None:
        """Select the first sentence after a place or, with a negative step, the last before it."""
        for text in self._onward(after.page, step):
            for start, end in sentences(text.text[: text.body_end])[::step]:
                here = Caret(text.number, start)
                is_passed = here < self.end if step > 0 and self and after == self.start else False
                if (here > after if step > 0 else here < after) and not is_passed:
                    self.set(here, self._sentence_end(text, end))
                    return

    def _sentence_end(self, text: PageText, end: int) -> Caret:
        """Where a sentence really ends, which may be on the next page."""
        is_open = end == text.body_end and not _SENTENCE_END.search(
            text.text[max(end - 4, 0) : end]
        )
        following = self._text(text.number + 1) if is_open else None
        if following and following.text[:1].islower():
            return Caret(following.number, sentences(following.text)[0][1])
        return Caret(text.number, end)

    def move_end(self, step: int, *, by_sentence: bool) -> None:
        start, end = self.start, self.end
        for text in self._onward(end.page, step):
            spans = sentences(text.text) if by_sentence else _words(text)
            last = text.body_end if start <= (text.number, text.body_end) else len(text.text)
            for caret in [Caret(text.number, stop) for _, stop in spans if stop <= last][::step]:
                if caret > end if step > 0 else start < caret < end:
                    self.set(start, caret)
                    return

    def move_start(self, step: int) -> None:
        if text := self._text(self.start.page):
            for caret in [Caret(text.number, start) for start, _ in _words(text)][::step]:
                if self.start < caret < self.end if step > 0 else caret < self.start:
                    self.set(caret, self.end)
                    return


def _words(text: PageText) -> list[Span]:
    return [word.span() for word in _WORD.finditer(text.text)]
