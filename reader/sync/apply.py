"""Bringing the library's rows in line with the facts, after some have arrived."""

import json
from collections.abc import Mapping, Sequence

from reader.records.paper import Record
from reader.store import Transaction, clocks, flags, removal, starters, tags, versions
from reader.store import rows as store_rows
from reader.store.lists import in_parts
from reader.store.mine import SIGNS
from reader.store.transaction import Key
from reader.sync import gone_tags, ledger, rows
from reader.sync.capture import Capture
from reader.sync.citation_keys import KeyChanges, apply_reserved, reserve_absent
from reader.sync.facts import LATEST_CLOCK, LIBRARY, SAME, Fact
from reader.sync.linked import keep_linked
from reader.sync.matching import matches
from reader.sync.notices import easily_missed
from reader.sync.paper_facts import PaperFacts, Row
from reader.sync.repairs import derive_mine, repair
from reader.sync.shapes import OF_LIBRARY, OF_PAPERS
from reader.sync.writers import Writer

_OUTSIDE_HISTORY = [t for t, shape in (OF_PAPERS | OF_LIBRARY).items() if not shape.is_undoable]


def apply(
    transaction: Transaction,
    writer: Writer,
    batches: Mapping[str, Sequence[Fact]],
    is_release_2: bool = False,
) -> list[str]:
    """Learn the facts of some batches, given by digest, and change the rows. Returns notices."""
    db = transaction.db
    capture = Capture(db, writer)
    capture.everything()  # first, or the arriving facts would overwrite changes made here
    news = ledger.News(set(), set(), [], [])
    for digest, facts in batches.items():
        ledger.learn(db, facts, digest, news)
    if not news.subjects:
        return []
    latest = max(fact.clock for facts in batches.values() for fact in facts)
    clocks.tick(db, min(latest, LATEST_CLOCK // 2))  # capped, so that it never reaches the limit
    return write_rows(transaction, capture, news, is_release_2)


def write_rows(
    transaction: Transaction, capture: Capture, news: ledger.News, is_release_2: bool = False
) -> list[str]:
    """Change the rows of the subjects that have news, and return notices.

    All changes made here must be captured already, or they would be overwritten.
    """
    db = transaction.db
    key_changes = KeyChanges(transaction, capture.origin)
    papers, removed = _papers(transaction, news)
    for some in in_parts(papers):
        _marks(transaction, some)
    _survivors(transaction)
    retagged, of_tags = gone_tags.settle(transaction, _library(transaction))
    removal.remove(transaction, starters.deleted_elsewhere(db))

    notices = easily_missed(transaction, _spared(transaction, papers, news), removed)
    repaired = repair(transaction) | retagged
    if is_release_2:
        marked = {key[0] for table, key in transaction.steps if table in (*SIGNS, "identifiers")}
        repaired |= derive_mine(transaction, marked.union(transaction.added))
    capture.papers(repaired | key_changes.settle(papers, news.clashes))
    capture.library()
    for name in [name for name in transaction.steps if name[0] in _OUTSIDE_HISTORY]:
        del transaction.steps[name]
    # All of this write is captured already. Its commit will raise the revision by one.
    (revision,) = db.conn.execute("SELECT revision FROM state").fetchone()
    ledger.set_captured(db, revision + transaction.needs_stamp)
    return key_changes.notices + of_tags + notices


def _papers(transaction: Transaction, news: ledger.News) -> tuple[list[PaperFacts], int]:
    """Add and remove papers. Returns the changed papers that stay, and how many were deleted."""
    db = transaction.db
    uids = news.subjects.union(*news.links) - {LIBRARY}
    ledger.register(db, uids)
    doubles = [paper_id for pair in news.links for paper_id in ledger.link(db, *pair)]
    papers = ledger.of_papers(db, "uid", uids)
    here = transaction.present(facts.paper_id for facts in papers)
    keep_linked(db, [facts for facts in papers if facts.paper_id in here])
    going = [each.paper_id for each in papers if each.paper_id in here and not each.is_present]
    removal.remove(transaction, sorted(doubles + going))
    ledger.save(db, papers)
    reserve_absent(db, papers)
    papers = [facts for facts in papers if facts.is_present]
    ledger.place(db, (facts for facts in papers if facts.paper_id in here))

    found = matches(db, [facts for facts in papers if facts.paper_id not in here])
    stand_ins = starters.unsent(db) if found else set()
    for facts, paper_id in found:
        if paper_id in stand_ins:  # it has no facts of its own, so it becomes the one that came
            facts.paper_id = paper_id
            ledger.place(db, [facts])
            continue
        ours = ledger.root_of(db, paper_id)
        ledger.say_once(db, min(ours, facts.root), SAME, max(ours, facts.root))
        ledger.link(db, ours, facts.root)
    joined = ledger.of_papers(db, "paper_id", (paper_id for _, paper_id in found))
    ledger.save(db, joined)
    taken = {uid for facts in joined for uid in facts.uids}
    papers = [facts for facts in papers if facts.root not in taken]
    new = [facts for facts in papers if facts.paper_id not in here]
    _insert(transaction, new)
    ledger.place(db, new + joined)
    return papers + joined, len(going)


def _insert(transaction: Transaction, papers: list[PaperFacts]) -> None:
    """Add papers in the order of their own library. One that was here before gets its old id."""
    last_id = store_rows.highest_id(transaction.db)
    papers.sort(key=PaperFacts.rank)
    for facts in papers:
        if not facts.paper_id:
            facts.paper_id = last_id = last_id + 1
    for some in in_parts(papers):
        new = [
            (each.paper_id, each.root, each.records[0]["added_at"], *_row(each).values())
            for each in some
        ]
        keys = sorted((each.paper_id, key) for each in some for key in each.identifiers())
        store_rows.insert(transaction, new, keys)


def _row(facts: PaperFacts) -> Row:
    return store_rows.to_row(Record(**facts.fields()))


def _marks(transaction: Transaction, papers: Sequence[PaperFacts]) -> None:
    ids = {facts.paper_id: facts for facts in papers}
    held = rows.papers(transaction.db, list(ids.keys() - transaction.added))
    for paper_id, facts in ids.items():
        if paper := held.get(paper_id):
            if facts.fields() != paper.fields:
                transaction.put("papers", (paper_id,), _row(facts))
            keys = facts.identifiers()
            for key in keys ^ paper.keys:
                transaction.put(flags.table_of(key), (paper_id, key), {} if key in keys else None)
        for table in OF_PAPERS:
            if table != "identifiers":
                had = paper.marks[table] if paper else {}
                wanted = facts.rows(table) if facts.items(table) else {}
                for item in {*had, *wanted}:
                    row = wanted.get(item)
                    if table == "trash" and row:  # `_survivors` sees to the rest
                        row = had.get(item, {"merged_into": None})
                    _put(transaction, table, (paper_id, *json.loads(item)), had.get(item), row)


def _put(transaction: Transaction, table: str, key: Key, had: Row | None, row: Row | None) -> None:
    if had != row:
        if table == "notes" and had:
            versions.keep_if_lost(transaction.db, key[0], had["text"], row["text"] if row else "")
        transaction.put(table, key, row)


def _survivors(transaction: Transaction) -> None:
    """Point each merged duplicate at the paper that took its place, which may arrive later."""
    db = transaction.db
    for facts in ledger.duplicates(db):
        if facts.is_present and (row := facts.row("trash", "[]")):
            survivor = ledger.paper_of(db, row["merged_into"])
            is_other = survivor != facts.paper_id and transaction.present([survivor])
            transaction.put(
                "trash", (facts.paper_id,), {"merged_into": survivor if is_other else None}
            )


def _library(transaction: Transaction) -> PaperFacts:
    db = transaction.db
    facts, in_use = ledger.of_library(db), rows.tags_in_use(db)
    for table, held in rows.of_library(db).items():
        wanted = facts.rows(table, in_use if table == "tags" else ())
        for item in {*held, *wanted}:
            key, row = tuple(json.loads(item)), wanted.get(item)
            _put(transaction, table, key, held.get(item), row)
            if table == "tags" and row and item in held and row["name"] != held[item]["name"]:
                transaction.touch("paper_tags", tags.papers_with(transaction, key[0]))
    ledger.save(db, [facts])
    ledger.apply_seen(db)
    apply_reserved(db, facts)
    return facts


def _spared(
    transaction: Transaction, papers: list[PaperFacts], news: ledger.News
) -> list[PaperFacts]:
    """The papers to report as kept despite a deletion: it, or the work that beats it, just came."""
    back = {*transaction.added, *(key[0] for table, key in transaction.steps if table == "trash")}
    touched = (d for d in papers if d.paper_id in back or news.deleted.intersection(d.uids))
    return [facts for facts in touched if facts.is_spared]
