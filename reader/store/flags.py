"""Reading the flags of papers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlite_utils import Database

from reader.formats.identifiers import PERSONAL_KEYWORDS
from reader.records.paper import Paper
from reader.store.lists import IN_LIST, as_list


def among(db: Database, ids: Iterable[int], *prefixes: str) -> dict[int, list[str]]:
    """The flags with one of the prefixes, for those of the papers that have any."""
    found = defaultdict(list)
    query = f"SELECT * FROM identifiers WHERE paper_id {IN_LIST} ORDER BY 1, 2"
    for paper_id, flag in db.conn.execute(query, as_list(ids)):
        if flag.startswith(prefixes):
            found[paper_id].append(flag)
    return found


def with_personal_keywords(db: Database, ids: Iterable[int]) -> set[int]:
    """Those of the papers whose keywords may be the user's own labels."""
    return set(among(db, ids, PERSONAL_KEYWORDS))


def add_for_export(db: Database, papers: Sequence[Paper]) -> None:
    """Let another library know each note's earlier wordings, and which keywords are personal."""
    found = among(db, (paper.id for paper in papers), "note:", PERSONAL_KEYWORDS)
    for paper in papers:
        wanted = (f for f in found.get(paper.id, ()) if paper.note or not f.startswith("note:"))
        paper.identifiers += wanted
