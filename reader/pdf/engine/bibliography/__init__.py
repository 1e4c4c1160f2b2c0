"""Finding a file's bibliography."""

from pypdfium2 import PdfDocument, PdfPage, PdfTextPage

from reader.pdf.facts import Source
from reader.pdf.structure import Reference


class BibliographyFinder:
    def __init__(self, document: PdfDocument, source: Source) -> None:
        self._found: list[Reference] = []

    def look_at(self, number: int, page: PdfPage, characters: PdfTextPage) -> None:
        """Take what is needed of a page, which is closed afterwards."""

    def found(self) -> list[Reference]:
        return self._found
