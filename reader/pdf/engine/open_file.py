"""The PDF that the window has open, with its recent pages and their text cached."""

from ctypes import byref

from pypdfium2 import PdfPage, raw

from reader.pdf import text_cache, typography
from reader.pdf.engine import annotations, area, documents, layout, navigation, render
from reader.pdf.facts import Contents, Cutout, Fit, Heading, Shape, Source, Tile
from reader.pdf.page_text import PageText
from reader.records.paper import Rect

_KEPT_PAGES = 4
_KEPT_TEXTS = 40
_LETTER = Shape(612, 792)  # for a page that states no size
_LONGEST_SIDE = 14_400  # points, as the standard has it


class OpenFile:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._document = documents.opened(source)[0]
        self._pages: dict[int, PdfPage] = {}
        self._texts: dict[int, PageText] = {}
        self._plain: list[str] = []
        self._loaded = 0

    def close(self) -> None:
        self._document.close()
        self._pages.clear()

    def shapes(self) -> list[Shape]:
        size, found = raw.FS_SIZEF(), []
        for index in range(len(self._document)):
            has_size = raw.FPDF_GetPageSizeByIndexF(self._document, index, byref(size))
            is_sane = has_size and all(1 <= s <= _LONGEST_SIDE for s in (size.width, size.height))
            found.append(Shape(size.width, size.height) if is_sane else _LETTER)
        return found

    def page_labels(self) -> dict[int, str]:
        return documents.page_labels(self._document)

    def outline(self) -> list[Heading]:
        return navigation.outline(self._document)

    def _page(self, number: int) -> PdfPage:
        if number not in self._pages:
            self._loaded += 1
            if self._loaded % documents.PAGES_PER_OPENING == 0:
                self.close()
                self._document = documents.opened(self.source)[0]
            if len(self._pages) == _KEPT_PAGES:
                self._pages.pop(next(iter(self._pages))).close()
            self._pages[number] = documents.page_of(self._document, number, self.source.name)
            annotations.hide_highlights(
                self._pages[number], keeps_squares=self.source.keeps_squares
            )
        self._pages[number] = self._pages.pop(number)
        return self._pages[number]

    def draw(self, tile: Tile) -> bytearray:
        return render.draw(self._page(tile.page), tile)

    def _stored_text(self, number: int) -> str:
        self._plain = self._plain or text_cache.read(self.source.text) or []
        return "".join(self._plain[number - 1 : number])

    def _plain_text(self, number: int) -> str:
        if (stored := self._stored_text(number)) or any(self._plain):
            return stored
        with documents.characters_of(self._page(number)) as characters:
            return typography.clean(documents.plain_text(characters))

    def text(self, number: int) -> PageText:
        if number not in self._texts:
            if len(self._texts) == _KEPT_TEXTS:
                del self._texts[next(iter(self._texts))]
            self._texts[number] = layout.read(self._page(number), number, self._stored_text(number))
        return self._texts[number]

    def contents(self, number: int) -> Contents:
        text, page = self.text(number), self._page(number)
        links = list(navigation.links(self._document, page, number))
        return Contents(text, links, render.matrix_of(page))

    def has_text(self) -> bool:
        """Whether the PDF has text, judged by its first pages unless an import has read all."""
        self._stored_text(1)
        count = len(self._plain) if any(self._plain) else min(len(self._document), 8)
        return any(self._plain_text(number).strip() for number in range(1, count + 1))

    def find(self, sought: str, numbers: list[int]) -> dict[int, list[tuple[int, int]]]:
        # A footnote may come between two words in the plain text, so only one is looked for there.
        longest = max(typography.fold(sought).replace("-", " ").split(), key=len, default="")
        likely = (
            n for n in numbers if longest in typography.fold(self._plain_text(n)).replace("-", "")
        )
        return {n: list(typography.occurrences(sought, self.text(n).text)) for n in likely}

    def cutout(self, rect: Rect, fit: Fit) -> Cutout:
        return area.cutout(self._page(rect.page), rect, fit)


_current: list[OpenFile] = []


def current(source: Source) -> OpenFile:
    """The open PDF, opened if need be, so that a new process can go on after a crash."""
    if not (_current and _current[0].source == source):
        close()
        _current.append(OpenFile(source))
    return _current[0]


def close() -> None:
    while _current:
        _current.pop().close()
