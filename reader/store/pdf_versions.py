"""Which of a paper's files were made from another of them, by editing it in another program."""

import hashlib

from sqlite_utils import Database

from reader.records.paper import Highlight, Pdf
from reader.store import pdfs, rows
from reader.store.lists import as_json
from reader.store.transaction import Transaction


def _key(original: str, version: str) -> str:
    """Among the `marks:` identifiers, as those are private, sync, and outlive a merge."""
    return f"marks:{hashlib.blake2b(f'{original} {version}'.encode(), digest_size=10).hexdigest()}"


def _is_linked(db: Database, original: Pdf, version: Pdf) -> bool:
    key = _key(original.sha256, version.sha256)
    return bool(db.execute("SELECT 1 FROM identifiers WHERE key = ?", [key]).fetchone())


def original_of(db: Database, among: list[Pdf], pdf: Pdf) -> Pdf:
    """The one `among` these that the file was made from, or else itself."""
    return next((each for each in among if _is_linked(db, each, pdf)), pdf)


def newest_of(db: Database, among: list[Pdf], pdf: Pdf) -> Pdf:
    """The last `among` these that was made from the file, or else itself."""
    return next((each for each in reversed(among) if _is_linked(db, pdf, each)), pdf)


def place_of(highlight: Highlight) -> dict[str, object]:
    """As columns of its row."""
    place = {name: getattr(highlight, name) for name in ("pdf", "page", "offset")}
    return place | {"rects": as_json(highlight.rects)}


def add(
    transaction: Transaction,
    paper_id: int,
    version: Pdf,
    saved: list[Highlight],
    original: Pdf | None,
    outdated: Pdf | None,
) -> None:
    """Attach it, in place of any `outdated` version. `saved` are the highlights as it has them.

    The paper's highlights and the place where the user left off move to it.
    """
    pdfs.attach(transaction, paper_id, version)
    if outdated:
        pdfs.detach(transaction, [(paper_id, outdated.sha256)])
    if original is None or original.sha256 == version.sha256:
        return
    transaction.put("identifiers", (paper_id, _key(original.sha256, version.sha256)), {})
    forebears = {each.sha256: each for each in (original, outdated) if each}
    places = {each.uid: place_of(each) for each in saved}
    for each in rows.paper(transaction, paper_id).highlights:
        if made_in := forebears.get(each.pdf):
            # One that the file lacks is found by its words, if it has any.
            stays_put = not each.quote and made_in.pages == version.pages
            place = places.get(each.uid) or ({"pdf": version.sha256} if stays_put else {})
            transaction.put("highlights", (paper_id, each.uid), place)
    for reading in pdfs.readings(transaction.db, paper_id)[:1]:
        if reading.sha256 in forebears and reading.page <= version.pages:
            pdfs.save_reading(transaction, paper_id, reading._replace(sha256=version.sha256))


def drop(transaction: Transaction, paper_id: int, version: Pdf, original: Pdf) -> None:
    """Detach it, and give its highlights back to the original."""
    pdfs.detach(transaction, [(paper_id, version.sha256)])
    for each in rows.paper(transaction, paper_id).highlights:
        if each.pdf == version.sha256:
            transaction.put("highlights", (paper_id, each.uid), {"pdf": original.sha256})
