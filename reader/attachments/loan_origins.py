"""Whose a lent copy is now, and what it held if its loan has no record, as in release 2."""

import re
from dataclasses import replace
from pathlib import Path

from reader.attachments.arrivals import Arrival
from reader.attachments.loans import Baseline, Loan, old_receipt_of
from reader.records.paper import Highlight, Paper, Pdf
from reader.store import Store, citation_keys, clocks, pdfs, rows, views
from reader.store.kinds import TABLES
from reader.system import receipts

# In release 2, a folder was named by its paper's id and the start of the file's SHA-256.
_FOLDER = re.compile(r"(?:([0-9]{1,9})|\w+)-([0-9a-f]{8})")


def original_of(store: Store, loan: Loan, file: Path) -> Pdf | None:
    """The PDF that a loan's folder is named for. It may be a removed one, kept for an undo."""
    if not (named := _FOLDER.fullmatch(loan.folder.name)):
        return None
    held = (each.pdf for each in pdfs.listed(store.db) if each.pdf.sha256.startswith(named[2]))
    removed = (Pdf(p.stem, file.name, 0, 0) for p in store.paths.files.glob(f"{named[2]}*.pdf"))
    return next(held, None) or next(removed, None)


def paper_of(store: Store, loan: Loan, file: Path) -> Paper | None:
    """A lent file's paper: by its uid, else as the original's holder, and then through merges."""
    db, original = store.db, loan.original and loan.original.sha256
    holders = [paper_id for paper_id, sha256 in pdfs.holders(db) if sha256 == original]
    ids = list(rows.holders_of_uids(db, [loan.paper]).values())
    twins = db.execute("SELECT paper_id FROM identifiers WHERE key = ?", [f"uid:{loan.paper}"])
    ids += [row[0] for row in twins]
    if not loan.paper and (named := _FOLDER.fullmatch(loan.folder.name)) and named[1]:
        ids += [  # a restore may have given that id to another paper
            paper.id
            for paper in store.found([int(named[1])])
            if paper.id in holders or file.name.startswith(f"{paper.citation_key} ")
        ]
    trashed = set(views.trashed(store))
    ids += sorted(holders, key=trashed.__contains__)
    return store.papers([citation_keys.survivor(db, ids[0])])[0] if ids else None


def guessed_baseline(
    store: Store, loan: Loan, file: Path, arrival: Arrival, paper: Paper | None
) -> Baseline:
    base = loan.original if arrival.is_new else arrival.pdf
    guess = Baseline(file.name, arrival.token, base, is_partial=True)
    if not (receipt := old_receipt_of(file)).is_file():
        return guess
    if receipt.read_bytes() == receipts.digest(file).encode():  # so its marks have come in
        guess.base = base if base and pdfs.on_disk(store.paths, [base]) else arrival.pdf
        guess.highlights = [replace(each, pdf=guess.base.sha256) for each in arrival.highlights]
        guess.comments = arrival.comments
    elif paper:
        lent_at = receipt.stat().st_mtime_ns // 1000
        guess.highlights = [
            each
            for each in paper.highlights
            if each.in_pdf and _last_change(store, paper, each) <= lent_at
        ]
    return guess


def _last_change(store: Store, paper: Paper, highlight: Highlight) -> int:
    key, table = (paper.id, highlight.uid), TABLES["highlights"]
    return max(clocks.of(store.db, table.field(key, column)) for column in ("comment", "colour"))
