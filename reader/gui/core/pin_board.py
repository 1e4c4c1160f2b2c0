"""Which previews are pinned in each file, until the window closes."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    from reader.pdf.structure import Part

_MOST_PINS = 3


class PinBoard(QObject):
    changed = Signal(str)  # the file's SHA-256

    def __init__(self) -> None:
        super().__init__()
        self._by_file: dict[str, list[Part]] = {}

    def of(self, pdf: str) -> "list[Part]":
        return self._by_file.get(pdf, [])

    def set_pinned(self, pdf: str, part: "Part", is_pinned: bool) -> None:
        others = [each for each in self.of(pdf) if each != part]
        self._by_file[pdf] = [*others, part][-_MOST_PINS:] if is_pinned else others
        self.changed.emit(pdf)
