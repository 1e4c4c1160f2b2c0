"""Which follows brought each paper, and which papers no follow may bring again."""

from collections.abc import Iterable

from reader.store.lists import IN_LIST, as_list
from reader.store.transaction import Transaction


def absorb(transaction: Transaction, paper_id: int, follows: list[str]) -> None:
    """Record the follows only for a paper that this write added: a known one is not new."""
    if transaction.added and paper_id >= transaction.added[0]:
        for name in filter(str.strip, follows):
            transaction.put("arrivals", (paper_id, name), {})


def see(transaction: Transaction, keys: Iterable[str]) -> None:
    transaction.db.execute(
        "INSERT OR IGNORE INTO seen SELECT value FROM json_each(?)", as_list(keys)
    )


def keep_away(transaction: Transaction, ids: Iterable[int]) -> None:
    """Keep follows from bringing deleted papers back, by arXiv id or else by title."""
    transaction.db.execute(
        f"""INSERT OR IGNORE INTO seen SELECT key FROM identifiers JOIN papers ON id = paper_id
            WHERE id {IN_LIST}
            AND (key GLOB 'arxiv:*' OR (key GLOB 'title:*' AND arxiv_id = ''))""",
        as_list(ids),
    )
