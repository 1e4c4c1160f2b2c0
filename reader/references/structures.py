"""Reading the structure of the library's PDFs, each once."""

import logging

from reader.pdf import work
from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from reader.pdf.structure import Structure
from reader.references.cache import StructureCache
from reader.store import Store, pdfs
from reader.system import FormatError, PasswordError, Progress, StorageError


def backlog(store: Store, cache: StructureCache) -> tuple[list[str], set[str]]:
    """The files that wait to be read, the latest first, and those that no paper has any more."""
    held = dict.fromkeys(sha256 for _, sha256 in reversed(store.read(pdfs.holders)))
    known = cache.files()
    unread = (each for each in held if known.get(each) != "")
    # A file that failed is tried again once it has changed, as when a sync has mended it.
    waiting = [each for each in unread if _stamp(store, each) not in ("", known.get(each))]
    return waiting, set(known).difference(held)


def _stamp(store: Store, sha256: str) -> str:
    """Empty for a file that is not on the disk."""
    path = store.paths.pdf(sha256)
    return f"{(status := path.stat()).st_size} {status.st_mtime_ns}" if path.is_file() else ""


def read(cache: StructureCache, process: PdfProcess, source: Source) -> Structure:
    """A stored file's structure. That of a protected one is not kept, as its text is not."""
    if (structure := cache.structure(source.sha256)) is not None:
        return structure
    try:
        structure = process.call(work.structure, source._replace(passwords=()))
    except PasswordError:
        return process.call(work.structure, source)
    try:
        cache.keep(source.sha256, structure)
    except StorageError as error:  # a full disk must not keep the user from reading
        logging.getLogger(__name__).warning("The references were not kept. %s", error)
    return structure


def update(store: Store, cache: StructureCache, process: PdfProcess, progress: Progress) -> None:
    waiting, gone = backlog(store, cache)
    cache.forget(gone)
    for done, sha256 in enumerate(waiting):
        progress(done, len(waiting))
        source = Source.stored(store.paths, sha256)
        try:
            if cache.parts(sha256) is None:  # or the reader has read it meanwhile
                cache.keep(sha256, process.call(work.structure, source))
        except FormatError as error:  # the user is told on opening the PDF
            logging.getLogger(__name__).info("No references were read: %s", error)
            cache.keep_failure(sha256, _stamp(store, sha256))
