import pytest

from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from tests import pdfs, samples


@pytest.fixture(scope="session")
def process():
    with PdfProcess() as running:
        yield running


@pytest.fixture
def source(tmp_path):
    """Writes pages to a new file."""

    def write(pages=None, **options):
        path = tmp_path / f"{len(list(tmp_path.glob('*.pdf')))}.pdf"
        return Source(pdfs.write(path, pages, **options), path.name, tmp_path / "no text")

    return write


@pytest.fixture
def add(library):
    """Adds records to the library."""
    return lambda *records: samples.add(library._session.store, *records)


@pytest.fixture
def session(library, process, tmp_path):
    """That of a library whose one paper has a PDF."""
    library._session._pdf_process = process
    library.import_file(pdfs.write(tmp_path / "a.pdf"))
    yield library._session
    del library._session._pdf_process
