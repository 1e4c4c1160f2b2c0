"""Which files' square annotations the library has taken in as areas.

Release 2 left squares in their files as drawings. Those must stay in sight and in exports, whereas
one that became an area must go when the user removes that.
"""

from sqlite_utils import Database

from reader.records.flags import MARKS, digested
from reader.store import flags
from reader.store.transaction import Transaction


def _flag(sha256: str) -> str:
    return digested(MARKS, f"squares of {sha256}")


def note_taken(transaction: Transaction, paper_id: int, *sha256s: str) -> None:
    flags.add(transaction, paper_id, *(_flag(each) for each in sha256s if each))


def are_drawings(db: Database, sha256: str) -> bool:
    return not flags.is_on_any_paper(db, _flag(sha256))
