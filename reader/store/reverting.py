"""Taking one operation back, except where later ones have built on it."""

from collections.abc import Collection, Sequence

from reader.messages import Message
from reader.store import (
    citation_keys,
    highlights,
    journal,
    removal,
    reserved_keys,
    steps,
    tags,
    versions,
)
from reader.store.journal import Entry
from reader.store.lists import IN_LIST, as_list
from reader.store.transaction import Row, Step, Transaction
from reader.texts import removed

# A flag that describes a field goes back only together with that field.
_DESCRIBES = {"provisional_title": "title", "provisional_abstract": "abstract"}


def revert(transaction: Transaction, entry: Entry) -> list[str]:
    """Returns notices of what was removed, and what was left."""
    db = transaction.db
    doubles = removal.bring_back(transaction, entry)
    (data,) = db.execute("SELECT steps FROM operations WHERE id = ?", [entry.id]).fetchone()
    its_steps = steps.decode(data, transaction)

    going = transaction.present(_brought(transaction, entry))
    marked = _marked_since(transaction, entry, its_steps, going)
    going -= marked
    shared: set[int] = set()
    if going and entry.is_import:
        others = "role = 'do' AND NOT undone AND id != ?"
        shared = going & journal.ids(db, "listed", others, entry.origin)

    papers = {transaction.tables[step.table].paper_of(step.key) for step in its_steps} - {0}
    absent = papers - transaction.present(papers)
    left = _revert_steps(
        transaction, its_steps, marked | absent, keeps_versions=not entry.is_import
    )
    _keep_earlier_keys(transaction, its_steps)
    reserved_keys.reserve_lost(transaction)
    removal.remove(transaction, sorted(going - shared))
    return citation_keys.settle_returns(transaction) + _notices(
        gone=len(going - shared),
        marked=len(marked),
        shared=len(shared),
        doubles=len(doubles),
        absent=len(absent - doubles),
        left=left,
    )


def _brought(transaction: Transaction, entry: Entry) -> set[int]:
    """The papers that the operation added.

    Undoing an import keeps any paper that a second import lists too. That paper then counts as
    the second one's.
    """
    db = transaction.db
    added = journal.ids(db, "added", "id = ?", entry.id)
    if entry.is_import and entry.role != "undo":
        undone_since = "undone AND id IN (SELECT origin FROM operations WHERE id > ?)"
        left_behind = journal.ids(db, "added", undone_since, entry.id)
        added |= left_behind & journal.ids(db, "listed", "id = ?", entry.origin)
    return added


def _marked_since(
    transaction: Transaction, entry: Entry, its_steps: Sequence[Step], ids: set[int]
) -> set[int]:
    if not ids:
        return set()
    own = {step[:2] for step in its_steps}
    marked = {row[1][0] for row in removal.mark_rows(transaction, ids) if row not in own}
    for step in its_steps:
        paper_id = transaction.tables[step.table].paper_of(step.key)
        if paper_id in ids and not steps.still_holds(step, transaction):
            marked.add(paper_id)
    merged = removal.merged_into(transaction, ids)
    marked.update(survivor for twin, survivor in merged.items() if ("trash", (twin,)) not in own)
    edited = transaction.db.execute(
        f"""SELECT id FROM clocks JOIN papers ON id = paper_id
            WHERE paper_id {IN_LIST} AND table_name = 'papers' AND field = 'edited'
            AND clock > ? AND edited != '[]'""",
        [*as_list(ids), entry.clock],
    )
    return marked.union(row[0] for row in edited)


def _revert_steps(
    transaction: Transaction,
    its_steps: Sequence[Step],
    spared: Collection[int],
    *,
    keeps_versions: bool,
) -> int:
    """Returns how many rows were left, as they have changed again."""
    left = 0
    # Tags go last, when it is known whether papers still have them.
    for step in sorted(its_steps, key=lambda step: step.table == "tags"):
        kind = transaction.tables[step.table]
        if kind.paper_of(step.key) not in spared:
            left += not (_revert_step(transaction, step) or kind.derived)
    for table, key, before, after in list(transaction.steps.values()):
        if table == "notes" and keeps_versions and before:
            if removed(before["text"], after["text"] if after else ""):
                versions.keep(transaction.db, key[0], before["text"])
        elif table == "paper_tags" and after is not None and not transaction.get("tags", key[1:]):
            # The tag was dropped as unused in the meantime.
            transaction.put("tags", key[1:], tags.new_row(key[1]))
    return left


def _keep_earlier_keys(transaction: Transaction, its_steps: Sequence[Step]) -> None:
    """A key that cannot be the main one again, as that has changed since, stays as another."""
    for table, key, before, _ in its_steps:
        if table == "papers" and before and isinstance(earlier := before.get("citation_key"), str):
            row = ("citation_keys", (key[0], earlier))
            held = citation_keys.held_by(transaction.db, key[0])
            if row in transaction.steps and earlier not in held:
                transaction.put(*row, {})


def _revert_step(transaction: Transaction, step: Step) -> bool:
    """False if a later write has replaced some of what the step wrote."""
    table, key, before, after = step
    current = transaction.get(table, key)
    if before is not None and after is not None and current is not None:
        intact = {column for column in before if current[column] == after[column]}
        changed = before.keys() - intact
        values = {c: before[c] for c in intact if _DESCRIBES.get(c) not in changed}
        transaction.put(table, key, _fitting(transaction, values))
        return not changed
    if current != after:
        return current == before
    if table == "tags" and before is None and tags.in_use(transaction, key[0]):
        return True
    if (
        table == "highlights"
        and before
        and highlights.key_of(transaction, key[0], highlights.from_row(before))
    ):
        return False  # the passage was highlighted anew
    transaction.put(table, key, before and _fitting(transaction, before))
    return True


def _fitting(transaction: Transaction, values: Row) -> Row:
    """Without a pointer to a paper that is gone."""
    if values.get("merged_into") and not transaction.present([values["merged_into"]]):
        return {**values, "merged_into": None}
    return values


def _notices(
    *, gone: int, marked: int, shared: int, doubles: int, absent: int, left: int
) -> list[str]:
    notices = {
        Message("{count:,} {count:paper was|papers were} removed.", count=gone): gone,
        Message(
            "{count:,} {count:paper was|papers were} kept, as you have marked {count:it|them}"
            " since.",
            count=marked,
        ): marked,
        Message(
            "{count:,} {count:paper was|papers were} kept, as another import has {count:it|them}"
            " too.",
            count=shared,
        ): shared,
        Message(
            "{count:,} {count:paper was|papers were} added again since, and {count:is|are} not"
            " added twice.",
            count=doubles,
        ): doubles,
        Message(
            "{count:,} {count:paper is|papers are} no longer in the library.", count=absent
        ): absent,
        Message(
            "{count:,} {count:thing has|things have} changed again since, and {count:was|were}"
            " left alone.",
            count=left,
        ): left,
    }
    return [notice for notice, count in notices.items() if count]
