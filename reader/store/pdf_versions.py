"""Which of a paper's files were made from another of them, by editing it in another program."""

import hashlib

from sqlite_utils import Database

from reader.paper import Pdf
from reader.store.transaction import Transaction


def _key(original: str, version: str) -> str:
    """Among the `marks:` identifiers, as those are private, sync, and outlive a merge."""
    return f"marks:{hashlib.blake2b(f'{original} {version}'.encode(), digest_size=10).hexdigest()}"


def link(transaction: Transaction, paper_id: int, original: str, version: str) -> None:
    transaction.put("identifiers", (paper_id, _key(original, version)), {})


def _is_linked(db: Database, original: Pdf, version: Pdf) -> bool:
    key = _key(original.sha256, version.sha256)
    return bool(db.execute("SELECT 1 FROM identifiers WHERE key = ?", [key]).fetchone())


def original_of(db: Database, pdfs: list[Pdf], pdf: Pdf) -> Pdf:
    """The one of `pdfs` that this was made from, or else itself."""
    return next((each for each in pdfs if _is_linked(db, each, pdf)), pdf)


def newest_of(db: Database, pdfs: list[Pdf], pdf: Pdf) -> Pdf:
    """The last of `pdfs` that was made from this, or else itself."""
    return next((each for each in reversed(pdfs) if _is_linked(db, pdf, each)), pdf)
