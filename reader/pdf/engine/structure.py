"""Reading a file's parts and references, in one pass over its pages."""

import logging
from contextlib import closing

from pypdfium2 import PdfiumError

from reader.pdf.engine import documents
from reader.pdf.engine.bibliography import BibliographyFinder
from reader.pdf.engine.parts import PartFinder
from reader.pdf.facts import Source
from reader.pdf.structure import Structure
from reader.system import FormatError, limits
from reader.system.processes import allow_seconds


def read(source: Source) -> Structure:
    document = documents.opened(source)[0]
    with closing(document):
        parts, bibliography = PartFinder(len(document)), BibliographyFinder()
        for number in range(1, len(document) + 1):
            allow_seconds(limits.PDF_SECONDS)
            try:
                with (
                    closing(documents.page_of(document, number, source.name)) as page,
                    documents.characters_of(page) as characters,
                ):
                    parts.look_at(number, page, characters)
                    bibliography.look_at(number, characters)
            except (FormatError, PdfiumError) as error:
                # The reader says so when it comes to that page.
                logging.getLogger(__name__).info("Page %d was passed by: %s", number, error)
        return Structure(parts.found(), bibliography.found())
