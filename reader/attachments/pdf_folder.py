"""The library's `files` folder. Each file is named by its SHA-256, and is never altered."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from reader.attachments import loans
from reader.pdf import text_cache
from reader.store import Store, connection, pdfs, pictures
from reader.system import Message, ReaderError, cause_of, limits
from reader.system.disk import locked, remove_unless_open
from reader.system.messages import stacked
from reader.system.permissions import PRIVATE_FOLDER
from reader.system.receipts import digest

_OWN_FILE = re.compile(r"[0-9a-f]{64}\.pdf|\..*\.partial")
_NEW_SECONDS = 3600  # for which a picture is spared, as the note that names it may not be saved yet


class Space(NamedTuple):
    files: list[pdfs.Stored]
    missing: set[str]  # by SHA-256
    used: int  # bytes
    unused: int  # by files that nothing names any more, and by copies that were lent out


@contextmanager
def adding(store: Store) -> Iterator[None]:
    """Lock the folder, so that `purge` spares a file that is stored but not yet attached."""
    store.check_in_place()
    with connection.explained(store.paths.files), locked(store.paths.files_lock):
        store.paths.files.mkdir(PRIVATE_FOLDER, exist_ok=True)
        yield


def _unused(store: Store) -> list[Path]:
    used = {sha256 for _, sha256 in store.read(pdfs.holders)}
    found = store.paths.files.glob("*")
    own = [path for path in found if _OWN_FILE.fullmatch(path.name) and path.stem not in used]
    return own + _unused_pictures(store) + loans.spare_copies(store.paths)


def _unused_pictures(store: Store) -> list[Path]:
    used, now = store.read(pictures.in_use), time.time()
    unnamed = (path for path in pictures.on_disk(store.paths) if path.name not in used)
    return [path for path in unnamed if abs(now - path.stat().st_mtime) > _NEW_SECONDS]


def space(store: Store) -> Space:
    with store.reading():
        listed = pdfs.listed(store.db)
        sizes = {each.pdf.sha256: each.pdf.size for each in listed}
        missing = {sha256 for sha256 in sizes if not store.paths.pdf(sha256).is_file()}
        used = sum(size for sha256, size in sizes.items() if sha256 not in missing)
        unused = (path.stat().st_size for path in _unused(store) if path.suffix != ".partial")
        return Space(listed, missing, used, sum(unused))


def discard_unattached(store: Store, sha256s: Iterable[str]) -> None:
    for sha256 in set(sha256s).difference(held for _, held in store.read(pdfs.holders)):
        remove_unless_open(store.paths.pdf(sha256))
        text_cache.remove(store.paths.pdf_text(sha256))


def purge(store: Store) -> int:
    """Delete the files that nothing names, and return the bytes that this frees."""
    freed = 0
    with adding(store):
        for path in _unused(store):
            size = path.stat().st_size
            if remove_unless_open(path):
                freed += size
                text_cache.remove(store.paths.pdf_text(path.stem))
    return freed


def cost_of_purging(store: Store) -> list[str]:
    """What a purge would lose, in sentences. Empty if only leftovers and spare copies go."""
    count = len(_unused_pictures(store))
    of_pictures = Message(
        "{count:,} {count:picture is|pictures are} in no note or highlight now, but an undo, a"
        " note’s earlier version, a backup or an import may yet name {count:it|them}.",
        count=count,
    )
    return _cost_in_pdfs(store) + [of_pictures] * bool(count)


def _cost_in_pdfs(store: Store) -> list[str]:
    from reader.store import pdf_copies

    stored = (path for path in _unused(store) if path.parent == store.paths.files)
    going = {path.stem for path in stored if path.suffix == ".pdf"}
    if not going:
        return []
    undoable = going & store.read(pdf_copies.in_history)
    needs = [need for held in pdf_copies.in_backups(store.paths) if (need := going & held)]
    backed_up = going.intersection(chain.from_iterable(needs))
    strangers = going - undoable - backed_up
    sentences = {
        Message(
            "An undo could no longer bring back {count:,} {count:PDF|PDFs}.", count=len(undoable)
        ): undoable,
        Message(
            "{backups:,} {backups:backup|backups} would lack {count:,} {count:PDF|PDFs}.",
            backups=len(needs),
            count=len(backed_up),
        ): backed_up,
        Message(
            "{count:,} {count:PDF belongs|PDFs belong} to no paper here, but an import may yet name"
            " {count:it|them}.",
            count=len(strangers),
        ): strangers,
    }
    return [sentence for sentence, files in sentences.items() if files]


def verify(store: Store) -> int:
    """Read every file, and return how many there are. Raises if one is missing or changed."""
    listed = store.read(pdfs.listed)
    causes = {each.pdf.sha256: "" for each in listed}
    for sha256 in causes:
        try:
            if digest(store.paths.pdf(sha256)) != sha256:
                causes[sha256] = Message("it was changed or damaged")
        except FileNotFoundError:
            causes[sha256] = Message("it is missing")
        except OSError as error:
            causes[sha256] = cause_of(error)
    if faulty := [each for each in listed if causes[each.pdf.sha256]]:
        text = Message(
            "The database is intact, but {count:,} {count:PDF is|PDFs are} not. No highlight is"
            " lost: download or attach {count:it|them} again, or copy the folder {folder} from"
            " another copy of the library.",
            count=len(faulty),
            folder=str(store.paths.files),
        )
        lines = (
            Message(
                "{name}, of paper {id}, “{title}”: {cause}.",
                name=pdf.name,
                id=paper_id,
                title=title[:100],
                cause=causes[pdf.sha256],
            )
            for paper_id, title, pdf in faulty[: limits.NAMED_IN_REPORT]
        )
        raise ReaderError(stacked(text, lines))
    return len(causes)
