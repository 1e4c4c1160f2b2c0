"""Bringing the library's rows in line with the facts, after some have arrived."""

import json
from collections.abc import Mapping, Sequence

from reader.records import wordings
from reader.records.paper import Record
from reader.store import Transaction, clocks, flags, removal, starters, tags, versions
from reader.store import rows as store_rows
from reader.store.transaction import Key
from reader.sync import ledger, rows
from reader.sync.capture import Capture
from reader.sync.citation_keys import KeyChanges, apply_reserved, reserve_absent
from reader.sync.facts import LATEST_CLOCK, LIBRARY, Fact
from reader.sync.linked import keep_linked
from reader.sync.matching import matches
from reader.sync.notices import easily_missed
from reader.sync.paper_facts import Dossier, Row
from reader.sync.repairs import mend
from reader.sync.shapes import OF_LIBRARY, OF_PAPERS
from reader.sync.writers import Writer

_OUTSIDE_HISTORY = [t for t, shape in (OF_PAPERS | OF_LIBRARY).items() if not shape.is_undoable]


def apply(
    transaction: Transaction, writer: Writer, batches: Mapping[str, Sequence[Fact]]
) -> list[str]:
    """The batches are by digest. Returns notices."""
    db = transaction.db
    capture = Capture(db, writer)
    capture.everything()  # first, or the arriving facts would overwrite changes made here
    learnt = ledger.Learnt(set(), set(), [], [])
    for digest, facts in batches.items():
        ledger.learn(db, facts, digest, learnt)
    if not learnt.subjects:
        return []
    latest = max(fact.clock for facts in batches.values() for fact in facts)
    clocks.tick(db, min(latest, LATEST_CLOCK // 2))  # capped, so that it never reaches the limit
    return write_rows(transaction, capture, learnt)


def write_rows(transaction: Transaction, capture: Capture, learnt: ledger.Learnt) -> list[str]:
    """For the subjects of which there is news. All changes made here must be captured already."""
    db = transaction.db
    key_changes = KeyChanges(transaction, capture.origin)
    dossiers, removed = _papers(transaction, learnt)
    for some in ledger.in_parts(dossiers):
        _marks(transaction, some)
    _survivors(transaction)
    _library(transaction)
    removal.remove(transaction, starters.deleted_elsewhere(db))

    notices = easily_missed(transaction, _spared(transaction, dossiers, learnt), removed)
    capture.papers(mend(transaction) | key_changes.settle(dossiers, learnt.clashes))
    capture.library()
    for name in [name for name in transaction.steps if name[0] in _OUTSIDE_HISTORY]:
        del transaction.steps[name]
    # All of this write is captured already. Its commit will raise the revision by one.
    (revision,) = db.conn.execute("SELECT revision FROM state").fetchone()
    ledger.set_captured(db, revision + transaction.needs_stamp)
    return key_changes.notices + notices


def _papers(transaction: Transaction, learnt: ledger.Learnt) -> tuple[list[Dossier], int]:
    """Add and remove papers. Returns those with news that stay, and how many were deleted."""
    db = transaction.db
    uids = learnt.subjects.union(*learnt.links) - {LIBRARY}
    ledger.register(db, uids)
    doubles = [paper_id for pair in learnt.links for paper_id in ledger.link(db, *pair)]
    dossiers = ledger.dossiers(db, "uid", uids)
    here = transaction.present(dossier.paper_id for dossier in dossiers)
    keep_linked(db, [dossier for dossier in dossiers if dossier.paper_id in here])
    going = [each.paper_id for each in dossiers if each.paper_id in here and not each.is_present]
    removal.remove(transaction, sorted(doubles + going))
    ledger.save(db, dossiers)
    reserve_absent(db, dossiers)
    dossiers = [dossier for dossier in dossiers if dossier.is_present]
    ledger.place(db, (dossier for dossier in dossiers if dossier.paper_id in here))

    found = matches(db, [dossier for dossier in dossiers if dossier.paper_id not in here])
    stand_ins = starters.unsent(db) if found else set()
    for dossier, paper_id in found:
        if paper_id in stand_ins:  # it has no facts of its own, so it becomes the one that came
            dossier.paper_id = paper_id
            ledger.place(db, [dossier])
            continue
        ours = ledger.root_of(db, paper_id)
        ledger.say_same(db, ours, dossier.root)
        ledger.link(db, ours, dossier.root)
    joined = ledger.dossiers(db, "paper_id", (paper_id for _, paper_id in found))
    ledger.save(db, joined)
    taken = {uid for dossier in joined for uid in dossier.uids}
    dossiers = [dossier for dossier in dossiers if dossier.root not in taken]
    new = [dossier for dossier in dossiers if dossier.paper_id not in here]
    _insert(transaction, new)
    ledger.place(db, new + joined)
    return dossiers + joined, len(going)


def _insert(transaction: Transaction, dossiers: list[Dossier]) -> None:
    """Add papers in the order of their own library. One that was here before gets its old id."""
    last_id = store_rows.highest_id(transaction.db)
    dossiers.sort(key=Dossier.rank)
    for dossier in dossiers:
        if not dossier.paper_id:
            dossier.paper_id = last_id = last_id + 1
    for some in ledger.in_parts(dossiers):
        new = [
            (each.paper_id, each.root, each.records[0]["added_at"], *_row(each).values())
            for each in some
        ]
        keys = sorted((each.paper_id, key) for each in some for key in each.identifiers())
        store_rows.insert(transaction, new, keys)


def _row(dossier: Dossier) -> Row:
    return store_rows.to_row(Record(**dossier.fields()))


def _marks(transaction: Transaction, dossiers: Sequence[Dossier]) -> None:
    ids = {dossier.paper_id: dossier for dossier in dossiers}
    held = rows.papers(transaction.db, list(ids.keys() - transaction.added))
    for paper_id, dossier in ids.items():
        if paper := held.get(paper_id):
            if dossier.fields() != paper.fields:
                transaction.put("papers", (paper_id,), _row(dossier))
            keys = dossier.identifiers()
            for key in keys ^ paper.keys:
                transaction.put(flags.table_of(key), (paper_id, key), {} if key in keys else None)
        for table in OF_PAPERS:
            if table != "identifiers":
                had = paper.marks[table] if paper else {}
                wanted = dossier.rows(table) if dossier.items(table) else {}
                for item in {*had, *wanted}:
                    row = wanted.get(item)
                    if table == "trash" and row:  # `_survivors` sees to the rest
                        row = had.get(item, {"merged_into": None})
                    _put(transaction, table, (paper_id, *json.loads(item)), had.get(item), row)


def _put(transaction: Transaction, table: str, key: Key, had: Row | None, row: Row | None) -> None:
    if had != row:
        if table == "notes" and had and wordings.removed(had["text"], row["text"] if row else ""):
            versions.keep(transaction.db, key[0], had["text"])
        transaction.put(table, key, row)


def _survivors(transaction: Transaction) -> None:
    """Point each merged duplicate at the paper that took its place, which may arrive later."""
    db = transaction.db
    for dossier in ledger.duplicates(db):
        if dossier.is_present and (row := dossier.row("trash", "[]")):
            survivor = ledger.paper_of(db, row["merged_into"])
            is_other = survivor != dossier.paper_id and transaction.present([survivor])
            transaction.put(
                "trash", (dossier.paper_id,), {"merged_into": survivor if is_other else None}
            )


def _library(transaction: Transaction) -> None:
    db = transaction.db
    dossier, in_use = ledger.of_library(db), rows.tags_in_use(db)
    for table, held in rows.of_library(db).items():
        wanted = dossier.rows(table, in_use if table == "tags" else ())
        for item in {*held, *wanted}:
            key, row = tuple(json.loads(item)), wanted.get(item)
            _put(transaction, table, key, held.get(item), row)
            if table == "tags" and row and item in held and row["name"] != held[item]["name"]:
                transaction.touch("paper_tags", tags.papers_with(transaction, key[0]))
    ledger.save(db, [dossier])
    ledger.apply_seen(db)
    apply_reserved(db, dossier)


def _spared(
    transaction: Transaction, dossiers: list[Dossier], learnt: ledger.Learnt
) -> list[Dossier]:
    """The papers that stay despite a deletion, if that or the mark that saves them just came."""
    back = {*transaction.added, *(key[0] for table, key in transaction.steps if table == "trash")}
    touched = (d for d in dossiers if d.paper_id in back or learnt.deleted.intersection(d.uids))
    return [dossier for dossier in touched if dossier.is_spared]
