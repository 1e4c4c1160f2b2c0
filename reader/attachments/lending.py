"""Handing a copy of a PDF to another program, and taking back what was marked there.

The library's own file must never change, and a copy that was marked must never be overwritten.
"""

import shutil
from pathlib import Path

from reader.attachments import arrivals, files
from reader.attachments.arrivals import Intake
from reader.attachments.exporting import file_name
from reader.disk import replacing
from reader.errors import FormatError
from reader.messages import Message
from reader.paper import Pdf
from reader.pdf import work
from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from reader.store import Change, Store, Transaction, pdfs


def lend(
    store: Store, process: PdfProcess, paper_id: int, pdf: Pdf, passwords: tuple[str, ...]
) -> Path:
    take_back(store, process, paper_id, pdf, passwords)
    (paper,) = store.papers([paper_id])
    folder = _folder(store, paper_id, pdf)
    copy = next(folder.glob("*.pdf"), folder / f"{file_name(paper)}.pdf")
    source = Source.of(store.paths, pdf, passwords)
    marked = [highlight for highlight in paper.highlights if highlight.page]
    with files.adding(store):
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(copy) as temporary:
            try:
                process.call(work.write_copy, source, pdf.sha256, marked, temporary, True)
            except FormatError:  # the other program may ask for its password, or mend it
                shutil.copyfile(source.path, temporary)
        files.remember_as_written(copy)
    return copy


def take_back(
    store: Store, process: PdfProcess, paper_id: int, pdf: Pdf, passwords: tuple[str, ...]
) -> Change | None:
    """None if no copy was changed."""
    change = None
    with files.adding(store):
        for copy in filter(files.was_changed, _folder(store, paper_id, pdf).glob("*.pdf")):
            arrival = Intake(store.paths, process, passwords).of_file(copy, may_be_locked=True)
            keeps_file = arrival.has_drawings or not arrival.pdf.pages

            def give(
                transaction: Transaction, came: arrivals.Arrival = arrival, keeps: bool = keeps_file
            ) -> None:
                transaction.existing([paper_id])
                if keeps:
                    pdfs.attach(transaction, paper_id, came.pdf)
                arrivals.give_marks(
                    transaction, paper_id, pdf.sha256, came.highlights, came.comments
                )

            change = store.write(give, Message("Import {name}", name=copy.name))
            if arrival.is_new and not keeps_file:
                files.discard(store.paths, arrival.pdf.sha256)
            files.remember_as_written(copy)
    return change


def _folder(store: Store, paper_id: int, pdf: Pdf) -> Path:
    return store.paths.lent / f"{paper_id}-{pdf.sha256[:8]}"
