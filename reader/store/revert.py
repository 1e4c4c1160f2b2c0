"""Taking one operation back, except where later ones have built on it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from reader.records.paper import Paper
from reader.store import (
    citation_keys,
    claims,
    derived_mine,
    highlights,
    journal,
    marks,
    membership,
    mine,
    note_links,
    removal,
    reserved_keys,
    steps,
    tags,
    versions,
)
from reader.store.journal import Entry
from reader.store.kinds import marks_of
from reader.store.lists import IN_LIST, as_list
from reader.store.transaction import Row, Step, Transaction
from reader.system import Message

# A column that describes a field goes back only together with that field.
_DESCRIBES = {"provisional_title": "title", "provisional_abstract": "abstract"}
_NOTE_COLUMNS = {"notes": "text", "tags": "note"}


def revert(transaction: Transaction, entry: Entry) -> list[str]:
    """Take an operation back. Returns notices of what was removed, and what was left."""
    counts = _revert(transaction, entry, is_leaving=False)
    if entry.role == "undo":
        _give_mine_back(transaction, entry)
    else:
        _take_mine_back(transaction, entry)
    return citation_keys.settle_returns(transaction) + _notices(counts)


def revert_join(transaction: Transaction, join: Entry) -> list[str]:
    """Leave the group, and take back all that has come from it, as one step."""
    db = transaction.db
    membership.leave(db)
    transaction.as_of = join.clock  # or on joining again, these rows would beat the group's
    counts: Counter[str] = Counter()
    arrivals = journal.entries(db, "from_sync AND id > ?", join.id)
    for entry in (*arrivals, join):
        counts.update(_revert(transaction, entry, is_leaving=True))
    # They are now a part of this undo, and cannot be undone or redone alone.
    db.execute(f"DELETE FROM operations WHERE id {IN_LIST}", as_list(e.id for e in arrivals))
    removal.net_out(transaction)
    db.execute(  # a paper that one arrival removed and the next brought back is not new either
        f"UPDATE identities SET clock = min(clock, ?) WHERE paper_id {IN_LIST}",
        [join.clock, *as_list(transaction.ids)],
    )
    counts["gone"], counts["absent"] = len(transaction.removed), 0
    return citation_keys.settle_returns(transaction) + _notices(counts)


def _revert(transaction: Transaction, entry: Entry, *, is_leaving: bool) -> dict[str, int]:
    """Take one operation back, and return the counts for `_notices`."""
    db = transaction.db
    united = membership.united(db) if entry.from_sync else {}
    doubles = removal.bring_back(transaction, entry, united)
    its_steps = _with_mine_as_it_stands(transaction, entry, _steps_of(transaction, entry))

    going = transaction.present(_brought(transaction, entry))
    going -= (marked := _marked_since(transaction, entry, its_steps, going))
    going -= (linked := _linked_since(transaction, its_steps, going))
    is_arrival = entry.from_sync and entry.role != "undo" and not is_leaving
    going -= (arrived := set(going if is_arrival else ()))
    if is_arrival:  # the claims in it are not this computer's to take back
        its_steps = [
            step for step in its_steps if step.table != "claims" or step.before is not None
        ]
    shared: set[int] = set()
    if going and entry.is_import:
        others = "role = 'do' AND NOT undone AND id != ?"
        shared = going & journal.ids(db, "listed", others, entry.origin)
    # Whoever claims these may have brought the same marks, so those stay too.
    own_claims = {step.key for step in its_steps if step.table == "claims"}
    going -= (claimed := claims.of_others(db, going, own_claims) - shared)
    claims.withdraw(transaction, claimed)

    papers = {transaction.tables[step.table].paper_of(step.key) for step in its_steps} - {0}
    absent = papers - transaction.present(papers)
    heirs = {united[each] for each in doubles if each in united}  # which got the doubles' marks
    spared = marked | linked | arrived | claimed | absent | heirs
    left = _revert_steps(transaction, its_steps, spared, keeps_versions=not entry.is_import)
    _keep_earlier_keys(transaction, its_steps)
    reserved_keys.reserve_lost(transaction)
    removal.remove(transaction, sorted(going - shared))
    return {
        "gone": len(going - shared),
        "marked": len(marked),
        "shared": len(shared | claimed),
        "linked": len(linked),
        "arrived": len(arrived),
        "doubles": len(doubles),
        "absent": len(absent - doubles),
        "left": left,
    }


def reinstate(transaction: Transaction, paper: Paper) -> None:
    """Put back a paper that is gone, as it was when it went, though not into the Trash.

    If the history does not have it, it is made from this copy, which someone still holds.
    """
    db = transaction.db
    for entry in journal.entries(db, "id IN (SELECT operation FROM remains)"):
        is_there = any(paper.id in run for run in journal.runs(db, "papers", "id = ?", entry.id))
        if is_there and removal.bring_back_one(transaction, entry, paper):
            its_steps = _steps_of(transaction, entry)
            own = [s for s in its_steps if transaction.tables[s.table].paper_of(s.key) == paper.id]
            its_tags = {step.key[1:] for step in own if step.table == "paper_tags"}
            own += (step for step in its_steps if step.table == "tags" and step.key in its_tags)
            _revert_steps(transaction, own, (), keeps_versions=False)
            break
    else:
        removal.bring_back_from_copy(transaction, paper)
        for mark in marks_of(paper):
            mark.absorb(transaction, paper.id, getattr(paper, mark.field))
    marks.set_trashed(transaction, [paper.id], False)
    citation_keys.settle_returns(transaction)


def _steps_of(transaction: Transaction, entry: Entry) -> list[Step]:
    query = "SELECT steps FROM operations WHERE id = ?"
    return steps.decode(transaction.db.execute(query, [entry.id]).fetchone()[0], transaction)


def _with_mine_as_it_stands(
    transaction: Transaction, entry: Entry, its_steps: list[Step]
) -> list[Step]:
    """The steps, allowing for what has become of the papers that they made the user's.

    One that later marks would have made so stays the user's. And to have taken the mark off since
    is no reason to keep a paper.
    """
    db, made = transaction.db, set(mine.gained(its_steps))
    if not made:
        return its_steps
    staying: set[int] = set()
    if entry.role != "undo" and len(its_steps) > len(made):
        later = "role = 'do' AND NOT undone AND listed IS NULL AND id > ?"
        touched = made & journal.ids(db, "papers", later, entry.id)
        staying = mine.with_signs_after(db, touched, entry.clock)
    taken_off = made - mine.among(db, made)
    return [
        step._replace(after=transaction.get("mine", step.key))
        if step.table == "mine" and step.key[0] in taken_off
        else step
        for step in its_steps
        if step.table != "mine" or step.key[0] not in staying
    ]


def _take_mine_back(transaction: Transaction, entry: Entry) -> None:
    """Take `mine` off the papers whose last sign has just gone, if an undone write had put it on.

    That write has no step for it if it is release 2's, and left it on if a later mark still stood.
    """
    db, done = transaction.db, transaction.steps.values()
    lost = {step.key[0] for step in done if step.table in mine.SIGNS and step.after is None}
    if not (bare := mine.without_signs(db, lost)):
        return
    undone = [entry, *journal.entries(db, "undone AND role != 'undo'")]
    times = {each.clock // 1000 for each in undone}  # a derived mark has that of its first sign
    going = {paper_id for paper_id, it in bare.items() if it.is_derived and it.since in times}
    going -= derived_mine.needing_no_sign(db) if going else set()
    for each in undone:
        if journal.ids(db, "papers", "id = ?", each.id) & bare.keys():
            put_on = mine.gained(_steps_of(transaction, each))
            going.update(
                it for it, since in put_on.items() if it in bare and bare[it].since == since
            )
    for paper_id in sorted(going):
        transaction.put("mine", (paper_id,), None)


def _give_mine_back(transaction: Transaction, entry: Entry) -> None:
    """A mark that is redone needs `mine` again, though another's undo may have taken that."""
    if not (entry.is_import or entry.from_sync):
        for table, key, before, _ in list(transaction.steps.values()):
            if table in mine.SURE_SIGNS and before is None:
                mine.offer(transaction, key[0])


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
    others = [row for row in removal.mark_rows(transaction, ids) if row not in own]
    # The migration's `mine` is no step of any operation, and yet no later choice.
    chosen = mine.put_on_after(transaction.db, entry.clock)
    marked = {key[0] for table, key in others if table != "mine" or key[0] in chosen}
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


def _linked_since(transaction: Transaction, its_steps: Sequence[Step], ids: set[int]) -> set[int]:
    """Those of the papers that a note will still link to, once the steps are taken back."""
    notes = set(note_links.linking(transaction.db).values()) if ids else set()
    for table, _, before, after in its_steps if notes else ():
        if after and (column := _NOTE_COLUMNS.get(table, "")) in after and after[column] in notes:
            notes.remove(after[column])
            notes.add(before[column] if before else "")
    return ids.intersection(note_links.resolve(transaction.db, notes).values())


def _revert_steps(
    transaction: Transaction,
    its_steps: Sequence[Step],
    spared: Collection[int],
    *,
    keeps_versions: bool,
) -> int:
    """Revert the steps of all but `spared` papers. Returns how many rows had changed again."""
    left = 0
    # Tags go last, when it is known whether papers still have them.
    for step in sorted(its_steps, key=lambda step: step.table == "tags"):
        kind = transaction.tables[step.table]
        if kind.paper_of(step.key) not in spared:
            left += not (_revert_step(transaction, step) or kind.derived)
    # The transaction may have reverted other operations before this one.
    done = (transaction.steps.get(step[:2]) for step in its_steps)
    for table, key, before, after in filter(None, done):
        if table == "notes" and keeps_versions and before and transaction.present(key):
            versions.keep_if_lost(
                transaction.db, key[0], before["text"], after["text"] if after else ""
            )
        elif table == "paper_tags" and after is not None and not transaction.get("tags", key[1:]):
            # The tag was dropped as unused in the meantime.
            transaction.put("tags", key[1:], tags.new_row(key[1]))
    return left


def _keep_earlier_keys(transaction: Transaction, its_steps: Sequence[Step]) -> None:
    """Keep an old main key as another key, if the main one has changed again since."""
    for table, key, before, _ in its_steps:
        if table == "papers" and before and isinstance(earlier := before.get("citation_key"), str):
            row = ("citation_keys", (key[0], earlier))
            held = citation_keys.held_by(transaction.db, key[0])
            if held and row in transaction.steps and earlier not in held:
                transaction.put(*row, {})


def _revert_step(transaction: Transaction, step: Step) -> bool:
    """Put a row back as it was. False if a later write has replaced some of the step's values."""
    table, key, before, after = step
    current = transaction.get(table, key)
    if before is not None and after is not None and current is not None:
        intact = {column for column in before if current[column] == after[column]}
        changed = before.keys() - intact
        values = {c: before[c] for c in intact if _DESCRIBES.get(c) not in changed}
        transaction.put(table, key, _fitting(transaction, values))
        return not changed
    if not steps.agrees(current, after):
        return steps.agrees(current, before)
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
    """The values without any pointer to a paper that is gone."""
    if values.get("merged_into") and not transaction.present([values["merged_into"]]):
        return {**values, "merged_into": None}
    return values


def _notices(counts: Mapping[str, int]) -> list[str]:
    notices = (
        Message("{count:,} {count:paper was|papers were} removed.", count=counts["gone"]),
        Message(
            "{count:,} {count:paper was|papers were} kept, as you have marked {count:it|them}"
            " since.",
            count=counts["marked"],
        ),
        Message(
            "{count:,} {count:paper was|papers were} kept, as another import has {count:it|them}"
            " too.",
            count=counts["shared"],
        ),
        Message(
            "{count:,} {count:paper was|papers were} kept, as a note links to {count:it|them}.",
            count=counts["linked"],
        ),
        Message(
            "{count:,} {count:paper was|papers were} kept, as another computer has added"
            " {count:it|them}.",
            count=counts["arrived"],
        ),
        Message(
            "{count:,} {count:paper was|papers were} added again since, and {count:is|are} not"
            " added twice.",
            count=counts["doubles"],
        ),
        Message(
            "{count:,} {count:paper is|papers are} no longer in the library.",
            count=counts["absent"],
        ),
        Message(
            "{count:,} {count:thing has|things have} changed again since, and {count:was|were}"
            " left alone.",
            count=counts["left"],
        ),
    )
    return [notice for notice in notices if notice.values["count"]]
