"""Which of a paper's files were made from another of them, by editing it in another program."""

from sqlite_utils import Database

from reader.records.flags import MARKS, digested
from reader.records.paper import Highlight, Pdf
from reader.store import flags, highlights, pdfs, rows, squares
from reader.store.transaction import Transaction


def _link(original: Pdf, version: Pdf) -> str:
    """The flag that ties a version to its original. As one of `MARKS`, it outlives a merge."""
    return digested(MARKS, f"{original.sha256} {version.sha256}")


def _is_linked(db: Database, original: Pdf, version: Pdf) -> bool:
    return flags.is_on_any_paper(db, _link(original, version))


def original_of(db: Database, among: list[Pdf], pdf: Pdf) -> Pdf:
    """The one `among` these that the file was made from, or else itself."""
    return next((each for each in among if _is_linked(db, each, pdf)), pdf)


def newest_of(db: Database, among: list[Pdf], pdf: Pdf) -> Pdf:
    """The last `among` these that was made from the file, or else itself."""
    return next((each for each in reversed(among) if _is_linked(db, pdf, each)), pdf)


def place_of(highlight: Highlight) -> dict[str, object]:
    """The columns that say where in a PDF a highlight is."""
    row = highlights.to_row(highlight)
    return {name: row[name] for name in ("pdf", "page", "offset", "rects")}


def add(
    transaction: Transaction,
    paper_id: int,
    version: Pdf,
    saved: list[Highlight],
    original: Pdf | None,
    outdated: Pdf | None,
) -> None:
    """Attach an edited version of a PDF, in place of any `outdated` one.

    The paper's highlights and the place where the user left off move to it. `saved` are the
    highlights as the version has them.
    """
    pdfs.attach(transaction, paper_id, version)
    if any(each.is_area for each in saved):
        squares.note_taken(transaction, paper_id, version.sha256)
    if outdated:
        pdfs.detach(transaction, [(paper_id, outdated.sha256)])
    if original is None or original.sha256 == version.sha256:
        return
    flags.add(transaction, paper_id, _link(original, version))
    forebears = {each.sha256: each for each in (original, outdated) if each}
    places = {each.uid: place_of(each) for each in saved}
    for each in rows.paper(transaction, paper_id).highlights:
        if made_in := forebears.get(each.pdf):
            # A passage that the file lacks is found by its words, if it has any.
            stays_put = (each.is_area or not each.quote) and made_in.pages == version.pages
            place = places.get(each.uid) or ({"pdf": version.sha256} if stays_put else {})
            transaction.put("highlights", (paper_id, each.uid), place)
    for reading in pdfs.readings(transaction.db, paper_id)[:1]:
        if reading.sha256 in forebears and reading.page <= version.pages:
            pdfs.save_reading(transaction, paper_id, reading._replace(sha256=version.sha256))


def drop(transaction: Transaction, paper_id: int, version: Pdf, original: Pdf) -> None:
    """Detach a version, and give its highlights back to the original."""
    pdfs.detach(transaction, [(paper_id, version.sha256)])
    for each in rows.paper(transaction, paper_id).highlights:
        if each.pdf == version.sha256:
            transaction.put("highlights", (paper_id, each.uid), {"pdf": original.sha256})
