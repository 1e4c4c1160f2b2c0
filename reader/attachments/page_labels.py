"""Giving release 2's highlights the page numbers that are printed in their files."""

import logging

from reader.pdf import work
from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from reader.store import Store, page_labels
from reader.system import FormatError


def label_pages(store: Store, process: PdfProcess) -> None:
    """It is no step of the user's, and so stays out of the history."""
    for sha256 in page_labels.waiting(store):
        source = Source.stored(store.paths, sha256)
        try:
            labels = process.call(work.shapes_and_labels, source)[1]
            process.call(work.close_file, source)
        except FormatError as error:  # the user is told on opening the PDF
            logging.getLogger(__name__).info("No page numbers were read: %s", error)
            labels = {}
        page_labels.give(store, sha256, labels)
