"""The table of flags. records/flags.py says what each means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlite_utils import Database

from reader.records.flags import PERSONAL_KEYWORDS, WORDING, is_flag
from reader.records.paper import Paper
from reader.store.lists import IN_LIST, as_list
from reader.store.transaction import Transaction


def table_of(key: str) -> str:
    """Where an entry of a list of both identifiers and flags is stored."""
    return "flags" if is_flag(key) else "identifiers"


def add(transaction: Transaction, paper_id: int, *flags: str) -> None:
    for flag in flags:
        transaction.put("flags", (paper_id, flag), {})


def has(transaction: Transaction, paper_id: int, flag: str) -> bool:
    return transaction.get("flags", (paper_id, flag)) is not None


def add_once(transaction: Transaction, paper_id: int, flag: str) -> bool:
    """Add the flag, and say whether it is new to the paper."""
    is_new = not has(transaction, paper_id, flag)
    add(transaction, paper_id, flag)
    return is_new


def is_on_any_paper(db: Database, flag: str) -> bool:
    return bool(db.execute("SELECT 1 FROM flags WHERE flag = ?", [flag]).fetchone())


def of_papers(db: Database, ids: Iterable[int]) -> Iterable[tuple[int, str]]:
    query = f"SELECT * FROM flags WHERE paper_id {IN_LIST} ORDER BY 1, 2"
    return db.conn.execute(query, as_list(ids))


def among(db: Database, ids: Iterable[int], *prefixes: str) -> defaultdict[int, list[str]]:
    """The flags with one of the prefixes, for those of the papers that have any."""
    found = defaultdict(list)
    for paper_id, flag in of_papers(db, ids):
        if flag.startswith(prefixes):
            found[paper_id].append(flag)
    return found


def hand_over(transaction: Transaction, duplicate: int, survivor: int, prefix: str) -> None:
    """Give a merged duplicate's flags of one kind to the paper that took its place."""
    add(transaction, survivor, *among(transaction.db, [duplicate], prefix)[duplicate])


def with_personal_keywords(db: Database, ids: Iterable[int]) -> set[int]:
    """Those of the papers whose keywords may be the user's own labels."""
    return set(among(db, ids, PERSONAL_KEYWORDS))


def add_for_export(db: Database, papers: Sequence[Paper]) -> None:
    """Let another library know each note's earlier wordings, and which keywords are personal."""
    found = among(db, (paper.id for paper in papers), WORDING, PERSONAL_KEYWORDS)
    for paper in papers:
        paper.flags += (f for f in found[paper.id] if paper.note or not f.startswith(WORDING))
