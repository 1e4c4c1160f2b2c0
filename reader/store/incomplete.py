"""The papers that a look-up service could say more of."""

from collections.abc import Sequence

from sqlite_utils import Database

from reader.store.lists import IN_LIST, as_list
from reader.store.mine import IS_ON

_HAS_GAPS = """second_hand OR provisional_abstract OR abstract = ''
    OR (authors = '[]' AND editors = '[]') OR year IS NULL OR (venue = '' AND publisher = '')"""
# Without an id, a real title or a first page, there is nothing to ask a service.
_CAN_BE_ASKED = """id NOT IN (SELECT paper_id FROM trash) AND (doi != '' OR arxiv_id != ''
    OR NOT provisional_title OR id IN (SELECT paper_id FROM pdfs))"""


def with_gaps(db: Database, ids: Sequence[int] | None) -> list[int]:
    """Those of these papers, or with None of the user's own, that lack some of a citation."""
    if ids is None:
        ids = [paper_id for (paper_id,) in db.execute(f"SELECT paper_id FROM mine WHERE {IS_ON}")]
    return _among(db, ids, _HAS_GAPS)


def second_hand(db: Database, ids: Sequence[int]) -> list[int]:
    """Those of the papers that only a PDF, a reference or a list has described."""
    return _among(db, ids, "second_hand")


def _among(db: Database, ids: Sequence[int], condition: str) -> list[int]:
    query = f"SELECT id FROM papers WHERE id {IN_LIST} AND ({condition}) AND {_CAN_BE_ASKED}"
    return sorted(paper_id for (paper_id,) in db.execute(query, as_list(ids)))
