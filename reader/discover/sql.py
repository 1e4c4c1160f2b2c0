"""Everything that this package reads from the database."""

import hashlib
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reader.formats.identifiers import DIVIDED_ARCHIVES, WHOLE_ARCHIVES
from reader.markup import plain_text
from reader.store import Store
from reader.store.lists import IN_LIST, as_list, in_parts
from reader.store.unread import NOT_UNREAD

Ids = NDArray[np.int64]

_MOST_CHARACTERS = 20_000  # of a field; more would say nothing new about its subject
# A keyword such as "cs.LG", or a list's heading "Top conferences", says where a paper came from. It
# would make all the papers from there alike, and name their topics.
_ORIGIN = re.compile(
    rf"^(?:(?:{'|'.join(DIVIDED_ARCHIVES)})\.[A-Za-z-]+|{'|'.join(WHOLE_ARCHIVES)})$"
    r"|(?i:\b(?:conferences?|journals?|workshops?|proceedings|(?:long|short) papers)\b)|顶会|期刊"
)


class Text(NamedTuple):
    heading: str  # the title, then each keyword on a line
    abstract: str


def _ids(store: Store, query: str) -> Ids:
    with store.reading():
        return np.array([row[0] for row in store.db.execute(query)], np.int64)


def trashed(store: Store) -> Ids:
    return _ids(store, "SELECT paper_id FROM trash")


def starred(store: Store) -> Ids:
    return _ids(store, "SELECT paper_id FROM stars EXCEPT SELECT paper_id FROM trash")


def dismissed(store: Store) -> Ids:
    return _ids(
        store,
        "SELECT paper_id FROM statuses WHERE status = 'dismissed'"
        " EXCEPT SELECT paper_id FROM stars EXCEPT SELECT paper_id FROM trash",
    )


def not_unread(store: Store) -> Ids:
    return _ids(store, NOT_UNREAD)


def digests(store: Store, ids: Ids) -> NDArray[np.int64]:
    """For each paper, in order of id, a number that changes when its text does."""
    query = f"SELECT title, keywords, abstract FROM papers WHERE id {IN_LIST} ORDER BY id"
    with store.reading():
        found = [
            hashlib.sha1("\0".join(fields).encode(), usedforsecurity=False).digest()[:8]
            for fields in store.db.execute(query, as_list(ids.tolist()))
        ]
    return np.frombuffer(b"".join(found), "<i8")


def texts(store: Store, ids: Ids) -> Iterator[Text]:
    """The plain texts of papers, in the order of `ids`."""
    for wanted in in_parts(ids.tolist()):
        with store.reading():
            found = {
                paper_id: fields
                for paper_id, *fields in store.db.execute(
                    f"SELECT id, title, keywords, abstract FROM papers WHERE id {IN_LIST}",
                    as_list(wanted),
                )
            }
        for paper_id in wanted:
            # Undoing an import, or restoring a backup, may have taken the paper away.
            title, keywords, abstract = found.get(paper_id, ("", "[]", ""))
            yield text_of(title, json.loads(keywords), abstract)


def text_of(title: str, keywords: list[str], abstract: str) -> Text:
    words = (each for each in keywords if not _ORIGIN.search(each))
    heading = "\n".join([plain_text(title[:_MOST_CHARACTERS]), *words])
    return Text(heading[:_MOST_CHARACTERS], plain_text(abstract[:_MOST_CHARACTERS]))
