"""Which PDFs a library, its history and its backups have, and saying which ones are missing."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from sqlite_utils import Database

from reader.store import backups, connection, pdfs
from reader.system import Message, ReaderError, limits
from reader.system.paths import LibraryPaths

SHA256 = re.compile("[0-9a-f]{64}")


def attached(db: Database) -> list[pdfs.Stored]:
    """The PDFs that papers have, in a database of any format."""
    return pdfs.listed(db) if db.table("pdfs").exists() else []


def in_history(db: Database) -> set[str]:
    """The PDFs that some undo or redo could attach again."""
    found: set[str] = set()
    if db.table("operations").exists():
        for (steps,) in db.execute("SELECT steps FROM operations"):
            with suppress(zlib.error):  # a damaged operation cannot be undone, and so needs no PDF
                found.update(SHA256.findall(zlib.decompress(steps).decode()))
    return found


def in_backups(paths: LibraryPaths) -> Iterator[set[str]]:
    """The PDFs of each backup that can be read."""
    for backup in backups.found(paths):
        with suppress(ReaderError), connection.frozen(backup) as db:
            yield {each.pdf.sha256 for each in attached(db)}


def named(listed: Sequence[pdfs.Stored]) -> list[str]:
    """A line for each of the first few PDFs, to follow a message that counts them."""
    return [
        Message("{name}, of paper {id}, “{title}”", name=pdf.name, id=paper_id, title=title[:100])
        for paper_id, title, pdf in listed[: limits.NAMED_IN_REPORT]
    ]


def missing(paths: LibraryPaths, listed: Iterable[pdfs.Stored]) -> list[str]:
    """Notices of the listed PDFs whose file is not in the library."""
    gone = [each for each in listed if not paths.pdf(each.pdf.sha256).is_file()]
    if not gone:
        return []
    total = Message(
        "{count:,} {count:PDF is|PDFs are} missing, though no highlight is lost. Download or attach"
        " {count:it|them} again, or copy {count:it|them} into {folder} from another copy of the"
        " library.",
        count=len(gone),
        folder=str(paths.files),
    )
    return [total, *named(gone)]
