"""Which paper each citation key names, and moving keys without breaking what cites them.

A paper's main key is a column of `papers`. The table `citation_keys` has the rest, and may repeat
the main one. A merged duplicate keeps its keys in the Trash, where they stand for its survivor.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import chain

from sqlite_utils import Database

from reader.records.flags import LENT_KEY, MADE_KEY, OWN_KEY
from reader.records.paper import Paper
from reader.store import flags, rows
from reader.store.transaction import Transaction
from reader.system import Message, ReaderError

_HELD = "SELECT key, paper_id FROM citation_keys UNION ALL SELECT citation_key, id FROM papers"
_HOLDER = """SELECT id FROM papers WHERE citation_key = ?1 COLLATE NOCASE
             UNION ALL SELECT paper_id FROM citation_keys WHERE key = ?1 COLLATE NOCASE"""
_FORMER_HOLDER = """SELECT paper_id FROM reserved_keys JOIN identities USING (uid)
                    WHERE folded = ? AND removed = 0"""


class CitationKeys:
    """Every key that is taken, in lower case, as BibTeX ignores case when it compares them."""

    def __init__(self, db: Database) -> None:
        self.holders: dict[str, int] = {key.lower(): held for key, held in db.conn.execute(_HELD)}
        self.reserved: dict[str, str] = dict(db.execute("SELECT folded, uid FROM reserved_keys"))
        self._uses: Counter[str] = Counter()

    def claim(self, base: str, paper_id: int) -> str:
        """The key itself if it never named a paper, and otherwise the key with a number."""
        key = base
        while (folded := key.lower()) in self.holders or folded in self.reserved:
            self._uses[base] += 1
            key = f"{base[:190]}-{self._uses[base] + 1}"
        self.holders[folded] = paper_id
        return key


def holder_of(db: Database, key: str) -> int | None:
    found = db.conn.execute(_HOLDER, [key]).fetchall()
    if found or not any(letter.lower() != letter.upper() for letter in key if not letter.isascii()):
        return found[0][0] if found else None
    # SQLite ignores the case of A to Z only.
    beyond_ascii = f"SELECT * FROM ({_HELD}) WHERE length(key) != length(CAST(key AS BLOB))"
    held = db.conn.execute(beyond_ascii).fetchall()
    return next((paper_id for other, paper_id in held if other.lower() == key.lower()), None)


def paper_named(db: Database, key: str) -> int | None:
    """The paper that has the key or once had it, or the one that this was merged into."""
    if not key or " " in key:
        return None
    former = db.conn.execute(_FORMER_HOLDER, [key.lower()]).fetchone()
    paper_id = holder_of(db, key) or (former[0] if former else None)
    return paper_id and survivor(db, paper_id)


def namesakes(db: Database, key: str) -> list[int]:
    """The papers that would have had this key, and got it with a number because it was taken."""
    query = "SELECT id FROM papers WHERE citation_key COLLATE NOCASE BETWEEN ? AND ?"
    return [row[0] for row in db.execute(query, [f"{key}-1", f"{key}-:"])]  # ":" follows "9"


def survivor(db: Database, paper_id: int, ends_at: Collection[int] = ()) -> int:
    """The paper that took a merged duplicate's place. For any other paper, that paper itself."""
    passed = set(ends_at)  # undoing merges out of order can make a circle
    query = "SELECT merged_into FROM trash WHERE paper_id = ? AND merged_into"
    while paper_id not in passed and (row := db.conn.execute(query, [paper_id]).fetchone()):
        passed.add(paper_id)
        paper_id = row[0]
    return paper_id


def held_by(db: Database, paper_id: int) -> list[str]:
    """A paper's keys, the main one first, without those of duplicates merged into it."""
    found = db.conn.execute(
        """SELECT citation_key FROM papers WHERE id = ?1
           UNION ALL SELECT key FROM citation_keys WHERE paper_id = ?1""",
        [paper_id],
    )
    return list(dict.fromkeys(key for (key,) in found))


def title_of(db: Database, paper_id: int) -> str:
    return str(db.execute("SELECT title FROM papers WHERE id = ?", [paper_id]).fetchone()[0][:200])


def origins(db: Database, ids: Iterable[int]) -> defaultdict[int, list[str]]:
    """The flags that say whether these papers' keys are the user's own."""
    return flags.among(db, ids, OWN_KEY, MADE_KEY)


def has_own_key(db: Database, paper: Paper) -> bool:
    from reader.formats.fields.citation_keys import is_own_key

    return is_own_key(paper, origins(db, [paper.id])[paper.id])


def note_origin(transaction: Transaction, paper_id: int, *, is_own: bool) -> None:
    """Record whether the main key is the user's own, where its looks would mislead."""
    from reader.formats.fields.citation_keys import origin_keys

    paper = rows.paper(transaction, paper_id)
    known = origins(transaction.db, [paper_id])[paper_id]
    flags.add(transaction, paper_id, *origin_keys(paper, known, is_own=is_own))


def check_free(db: Database, key: str, paper_id: int) -> None:
    """Raise unless the user may give this key to the paper."""
    from reader.formats.fields.citation_keys import is_citation_key

    if not is_citation_key(key):
        raise ReaderError(
            "“{key}” cannot be a citation key. Start with a letter or digit, and leave"
            " out spaces and {signs}",
            key=key[:60],
            signs=', { } [ ] < > \\ % # ~ ^ $ " ` = |',
        )
    holder = holder_of(db, key)
    if holder and survivor(db, holder, [paper_id]) != paper_id:
        raise ReaderError(
            "The citation key “{key}” belongs to “{title}”.", key=key, title=title_of(db, holder)
        )


def add(transaction: Transaction, paper_id: int, keys: Iterable[str]) -> None:
    for key in keys:
        transaction.put("citation_keys", (paper_id, key), {})


def set_main(transaction: Transaction, paper_id: int, key: str) -> None:
    """Change the main key, and keep the old one. The new one gets a row too, to outlast a sync."""
    add(transaction, paper_id, [held_by(transaction.db, paper_id)[0], key])
    transaction.put("papers", (paper_id,), {"citation_key": key})


def give_by_hand(transaction: Transaction, paper_id: int, key: str) -> None:
    """Make a key that the user typed the paper's main key. Raises if it is another paper's."""
    check_free(transaction.db, key, paper_id)
    duplicate = holder_of(transaction.db, key)
    if duplicate and duplicate != paper_id:
        if held_by(transaction.db, duplicate)[0].lower() != key.lower():
            _drop(transaction, duplicate, key)
        else:
            borrow(transaction, paper_id, duplicate)
    if held_by(transaction.db, paper_id)[0] != key:
        set_main(transaction, paper_id, key)


def borrow(transaction: Transaction, paper_id: int, duplicate: int) -> None:
    """Swap main keys with a duplicate that was merged into the paper, until that is put back."""
    key = held_by(transaction.db, duplicate)[0]
    flags.add(transaction, duplicate, LENT_KEY + key)
    _swap(transaction, paper_id, duplicate)


def give_back(transaction: Transaction, duplicate: int, paper_id: int) -> bool:
    """Undo `borrow` for a duplicate that leaves the Trash. False if it had lent no key."""
    main, *others = held_by(transaction.db, paper_id) or [""]
    for key in (main, *others):
        if flags.has(transaction, duplicate, LENT_KEY + key):
            transaction.put("flags", (duplicate, LENT_KEY + key), None)
            if key == main:
                _swap(transaction, paper_id, duplicate)
            else:
                borrowed = held_by(transaction.db, duplicate)[0]
                _replace(transaction, duplicate, borrowed, key)
                _drop(transaction, paper_id, key)
                add(transaction, paper_id, [borrowed])
            return True
    return False


def _swap(transaction: Transaction, first: int, second: int) -> None:
    ours, theirs = (held_by(transaction.db, each)[0] for each in (first, second))
    _replace(transaction, first, ours, theirs)
    _replace(transaction, second, theirs, ours)


def _replace(transaction: Transaction, paper_id: int, old: str, new: str) -> None:
    _drop(transaction, paper_id, old)
    transaction.put("papers", (paper_id,), {"citation_key": new})


def _drop(transaction: Transaction, paper_id: int, key: str) -> None:
    for spelling in held_by(transaction.db, paper_id):
        if spelling.lower() == key.lower():
            transaction.put("citation_keys", (paper_id, spelling), None)


def shared(db: Database) -> dict[str, list[int]]:
    """The keys that several papers have, in lower case."""
    holders = defaultdict(set)
    for key, paper_id in db.conn.execute(_HELD):
        holders[key.lower()].add(paper_id)
    return {key: sorted(ids) for key, ids in sorted(holders.items()) if len(ids) > 1}


def take_away(transaction: Transaction, paper_id: int, folded: str, free: CitationKeys) -> str:
    """Take a key from a paper that has to yield it. Returns the key as the paper spelt it."""
    held = held_by(transaction.db, paper_id)
    key = next(each for each in held if each.lower() == folded)
    _drop(transaction, paper_id, key)
    if key == held[0]:
        transaction.put("papers", (paper_id,), {"citation_key": free.claim(key, paper_id)})
        note_origin(transaction, paper_id, is_own=False)
    return key


def moved(transaction: Transaction, *, gained: bool = False) -> set[tuple[int, str]]:
    """Each paper and key that this write has parted, or with `gained`, has put together."""
    found = set()
    for table, key, before, after in transaction.steps.values():
        row = after if gained else before
        if table == "citation_keys" and row is not None:
            found.add((key[0], key[1]))
        elif table == "papers" and row and "citation_key" in row:
            found.add((key[0], row["citation_key"]))
    return found


def settle_returns(transaction: Transaction) -> list[str]:
    """Leave a key that an undo brought back with any paper that got it since. Returns notices."""
    db, added = transaction.db, set(transaction.added)
    got = {(paper_id, key.lower()) for paper_id, key in moved(transaction, gained=True)}
    clashes = shared(db) if added or got else {}
    if not clashes:
        return []
    free, notices = CitationKeys(db), list[str]()
    for folded, ids in clashes.items():
        keeper, *losers = sorted(ids, key=lambda each: each in added or (each, folded) in got)
        for loser in losers:
            key = take_away(transaction, loser, folded, free)
            titles = (title_of(db, each) for each in (keeper, loser))
            notices.append(clash(key, *titles, given=held_by(db, loser)[0]))
    return notices


def clash(key: str, holder: str, title: str, *, given: str) -> Message:
    return Message(
        "The citation key “{key}” belongs to “{holder}”, so “{title}” has “{given}”.",
        key=key,
        holder=holder,
        title=title,
        given=given,
    )


def inherit(transaction: Transaction, going: Collection[int]) -> None:
    """Give the keys of merged duplicates that leave for good to the papers that stand for them."""
    db = transaction.db
    merged = dict(db.execute("SELECT paper_id, merged_into FROM trash WHERE merged_into"))
    staying = set(chain(*merged.items())).difference(going)
    for duplicate in sorted(merged.keys() & going):
        if (heir := survivor(db, duplicate, staying)) in staying:
            add(transaction, heir, held_by(db, duplicate))
