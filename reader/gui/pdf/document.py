"""The open file as the window sees it: what has come from the PDF process, and what is wanted."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from reader.gui.core import OnFailure, Worker, ignore
from reader.pdf import work
from reader.pdf.facts import Contents, Shape, Source, Tile
from reader.pdf.process import PdfProcess
from reader.pdf.structure import Structure
from reader.system import ReaderError, limits

T = TypeVar("T")

_KEPT_CONTENTS = 60  # pages
_MOST_AWAITED_SECONDS = 3


class Picture(NamedTuple):
    image: QImage
    pixels: bytearray  # which the image only borrows


class _Question(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[object, ...]
    done: Callable[[Any], object]
    failed: OnFailure


class Document(QObject):
    """Calls the PDF process one request at a time, so that the next can be the most urgent."""

    opened = Signal()
    refused = Signal(object)  # ReaderError
    drawn = Signal()  # a visible tile has come, or a page was found damaged
    read = Signal(int)  # this page's contents have come
    structure_read = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._process = PdfProcess()
        self._process.start()  # while the widgets are built
        self._worker = Worker(lambda: self._process)
        self.source: Source | None = None
        self.shapes: list[Shape] = []
        self.pictures: dict[Tile, Picture] = {}
        self.contents: dict[int, Contents] = {}
        self.faults: dict[int, str] = {}  # by page, why it cannot be shown
        self.structure: Structure | None = None  # which is read after the first pages are drawn
        self.labels: dict[int, str] = {}  # the pages' printed numbers, where those differ
        self.has_painted = False
        self._on_show: list[Tile] = []
        self._nearby: list[Tile] = []
        self._questions: deque[_Question] = deque()
        self._is_asking = False

    def open(self, source: Source) -> None:
        def take(pages: tuple[list[Shape], dict[int, str]]) -> None:
            self.shapes, self.labels = pages
            self.opened.emit()

        self._forget()
        self.source = source
        self.ask(work.shapes_and_labels, done=take, failed=self.refused.emit)

    def close_file(self) -> None:
        """Close the file, to free its memory and, on Windows, its lock."""
        if source := self.source:
            self._forget()
            self._worker.submit(lambda p: p.call(work.close_file, source), ignore, ignore)

    def _forget(self) -> None:
        self.source, self.shapes, self._on_show, self._nearby = None, [], [], []
        self.pictures, self.contents, self.faults = {}, {}, {}
        self.structure, self.labels, self.has_painted = None, {}, False
        self._questions.clear()

    def end_process(self) -> None:
        """Free its memory, while no file is open. It starts again with the next."""
        self._worker.submit(PdfProcess.close, ignore, ignore)

    def take_structure(self, source: Source, structure: Structure) -> None:
        if source is self.source:
            self.structure = structure
            self.structure_read.emit()

    def label_of(self, page: int) -> str:
        return self.labels.get(page, str(page))

    def close(self) -> None:
        self._forget()
        self._process.stop()
        self._worker.close()
        self._process.close()

    @property
    def is_idle(self) -> bool:
        return not self._worker.pending

    @property
    def is_drawn(self) -> bool:
        """Whether every visible tile has been drawn."""
        return bool(self._on_show) and not self._undrawn(self._on_show)

    def want(self, on_show: list[Tile], nearby: list[Tile]) -> None:
        self._on_show, self._nearby = on_show, nearby
        self._drop_pictures()
        self._ask_next()

    def _undrawn(self, tiles: list[Tile]) -> list[Tile]:
        return [
            tile for tile in tiles if tile not in self.pictures and tile.page not in self.faults
        ]

    def _drop_pictures(self) -> None:
        """Drop unwanted tiles, except that an earlier zoom's stay until their page is redrawn."""
        wanted = {*self._on_show, *self._nearby}
        waiting = {tile.page for tile in self._undrawn(self._on_show)}
        sizes = {tile.page: tile.page_width for tile in self._on_show}
        earlier = {t.page: t.page_width for t in reversed(self.pictures) if t not in wanted}
        self.pictures = {
            tile: picture
            for tile, picture in self.pictures.items()
            if tile in wanted
            or (tile.page in waiting and sizes[tile.page] != tile.page_width == earlier[tile.page])
        }

    def ask(
        self,
        function: Callable[..., T],
        *arguments: object,
        done: Callable[[T], object],
        failed: OnFailure,
    ) -> None:
        """Call the PDF process once the visible pages are drawn. Closing the file cancels it."""
        self._questions.append(_Question(function, arguments, done, failed))
        self._ask_next()

    def answer(self, function: Callable[..., T], *arguments: object, failed: OnFailure) -> T | None:
        """Block until the PDF process has answered. None if it failed, or the file has closed."""
        answers: list[T] = []
        self._submit(_Question(function, arguments, answers.append, failed), ignore)
        self._worker.wait(limits.PDF_SECONDS)
        return next(iter(answers), None)

    def await_contents(self, pages: Iterable[int]) -> None:
        """Block until these pages' text is here, so that keys that act on it keep their order."""
        if missing := [n for n in pages if n not in self.contents and n not in self.faults]:
            for number in missing:
                self._submit(self._for_contents(number), ignore)
            self._worker.wait(_MOST_AWAITED_SECONDS)

    def _next_question(self) -> _Question | None:
        for tiles in (self._on_show, self._nearby):
            if tiles is self._nearby and self._questions:
                return self._questions.popleft()
            for tile in self._undrawn(tiles):
                return self._for_tile(tile)
            for tile in tiles:
                if tile.page not in self.contents and tile.page not in self.faults:
                    return self._for_contents(tile.page)
        return None

    def _for_tile(self, tile: Tile) -> _Question:
        def take(pixels: bytearray) -> None:
            image = QImage(pixels, tile.width, tile.height, QImage.Format.Format_RGB32)
            self.pictures[tile] = Picture(image, pixels)
            self._drop_pictures()
            if tile in self._on_show:
                self.drawn.emit()

        return _Question(work.draw, (tile,), take, lambda error: self._give_up(tile.page, error))

    def _for_contents(self, number: int) -> _Question:
        def take(contents: Contents) -> None:
            self.contents[number] = contents
            if len(self.contents) > _KEPT_CONTENTS:
                del self.contents[max(self.contents, key=lambda other: abs(other - number))]
            self.read.emit(number)

        return _Question(work.contents, (number,), take, lambda error: self._give_up(number, error))

    def _give_up(self, page: int, error: ReaderError) -> None:
        self.faults[page] = error.message
        self.drawn.emit()

    def _ask_next(self) -> None:
        def ask_on() -> None:
            self._is_asking = False
            self._ask_next()

        if self.source and not self._is_asking and (question := self._next_question()):
            self._is_asking = True
            self._submit(question, ask_on)

    def _submit(self, question: _Question, then: Callable[[], object]) -> None:
        if (source := self.source) is None:
            return

        def answer(take: Callable[[Any], object], result: object) -> None:
            try:
                if source is self.source:
                    take(result)
            finally:
                then()

        self._worker.submit(
            lambda process: process.call(question.function, source, *question.arguments),
            lambda result: answer(question.done, result),
            lambda error: answer(question.failed, error),
        )
