"""All of the search engine's SQL. It only reads, inside the caller's `store.reading()`."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reader.markup import pictures, plain_text
from reader.records import repositories
from reader.search.segments import Document
from reader.store import Store
from reader.store.kinds import FLAGS
from reader.store.lists import IN_LIST, as_list
from reader.store.rows import PEOPLE

Ids = NDArray[np.intp]

_FLAGGED = {
    **FLAGS,
    "is:oral": "SELECT id AS paper_id FROM papers WHERE presentation = 'oral'",
    # LIKE spares most abstracts the call of Python.
    "has:code": "SELECT id AS paper_id FROM papers WHERE code_url != '' OR (({}) AND {})".format(
        " OR ".join(f"abstract LIKE '%{host}.%'" for host in repositories.HOSTS),
        "repository_in(abstract) != ''",
    ),
}


def _numbers(joined: str | None) -> Ids:
    # One joined text is many times faster than a Python row for each number.
    return np.fromstring(joined or "", np.intp, sep=",")


def _columns(store: Store, names: str, source: str, values: Sequence[object] = ()) -> list[Ids]:
    joined = ", ".join(f"group_concat({name})" for name in names.split())
    row = store.db.conn.execute(f"SELECT {joined} FROM {source}", values).fetchone()
    return [_numbers(text) for text in row]


def _value(store: Store, query: str, *values: object) -> Any:
    return store.db.conn.execute(query, values).fetchone()[0]


def paper_ids(store: Store) -> Ids:
    first = _value(store, "SELECT coalesce(min(id), 1) FROM papers")
    last = _value(store, "SELECT coalesce(max(id), 0) FROM papers")
    if last - first + 1 == _value(store, "SELECT count(*) FROM papers"):
        return np.arange(first, last + 1)
    return np.sort(_columns(store, "id", "papers")[0])


def _selected(store: Store, query: str, values: list[str], among: Ids | None) -> Ids:
    if among is None:
        return _columns(store, "paper_id", f"({query})", values)[0]
    values = values + as_list(among.tolist())
    return _columns(store, "paper_id", f"({query}) WHERE paper_id {IN_LIST}", values)[0]


def flagged(store: Store, flag: str, among: Ids | None) -> Ids:
    if flag == "has:code":
        store.db.conn.create_function("repository_in", 1, repositories.repository_in)
    return _selected(store, _FLAGGED[flag], [], among)


def tagged(store: Store, keys: Sequence[str], among: Ids | None) -> Ids:
    query = f"SELECT paper_id FROM paper_tags WHERE tag {IN_LIST}"
    return _selected(store, query, as_list(keys), among)


def papers_by_tag(store: Store) -> dict[str, Ids]:
    query = "SELECT tag, group_concat(paper_id) FROM paper_tags GROUP BY tag"
    return {key: _numbers(ids) for key, ids in store.db.conn.execute(query)}


def identified(store: Store, keys: Sequence[str]) -> Ids:
    return _columns(store, "paper_id", f"identifiers WHERE key {IN_LIST}", as_list(keys))[0]


def tag_keys(store: Store) -> list[str]:
    return [key for (key,) in store.db.conn.execute("SELECT key FROM tags ORDER BY key")]


def editions(store: Store) -> Iterator[tuple[str, int | None, Ids]]:
    """The papers of each venue and year."""
    query = "SELECT venue, year, group_concat(id) FROM papers GROUP BY venue, year"
    for venue, year, ids in store.db.conn.execute(query):
        yield venue, year, _numbers(ids)


def times_added(store: Store) -> list[Ids]:
    """The papers, and the second at which each was added."""
    return _columns(store, "id coalesce(strftime('%s',added_at),0)", "papers")


def changes_since(store: Store, revision: int) -> list[Ids]:
    """The papers touched after a revision, and the revision of each."""
    return _columns(store, "paper_id revision", "revisions WHERE revision > ?", [revision])


def queue(store: Store) -> list[Ids]:
    """The queued papers, removed ones too, and the revision at which each last changed."""
    return _columns(store, "paper_id revision", "index_queue")


def is_queued_since(store: Store, revision: int) -> bool:
    query = "SELECT EXISTS (SELECT 1 FROM index_queue WHERE revision >= ?)"
    return bool(_value(store, query, revision))


def count_waiting(store: Store, last_indexed: int) -> int:
    queued = _value(store, "SELECT count(*) FROM index_queue WHERE paper_id <= ?", last_indexed)
    if not last_indexed:
        return int(_value(store, "SELECT count(*) FROM papers"))
    return int(queued + _value(store, "SELECT count(*) FROM papers WHERE id > ?", last_indexed))


def titles(store: Store, ids: Ids) -> list[tuple[int, str]]:
    query = f"SELECT id, title FROM papers WHERE id {IN_LIST}"
    return store.db.conn.execute(query, as_list(ids.tolist())).fetchall()


def titles_with_key(store: Store, key: str) -> list[tuple[int, str]]:
    query = "SELECT id, title FROM identifiers JOIN papers ON id = paper_id WHERE key = ?"
    return store.db.conn.execute(query, [key]).fetchall()


def documents(store: Store, ids: Ids) -> Iterator[tuple[int, Document]]:
    """The searchable text of these papers, in the order of their ids."""
    chosen = as_list(ids.tolist())
    execute = store.db.conn.execute
    highlighted: dict[int, list[str]] = defaultdict(list)
    for paper_id, *texts in execute(
        f"SELECT paper_id, quote, comment FROM highlights WHERE paper_id {IN_LIST}", chosen
    ):
        highlighted[paper_id] += texts
    for paper_id, title, authors, abstract, note, keywords in execute(
        f"SELECT id, title, {PEOPLE}, abstract, text, keywords"
        f" FROM papers LEFT JOIN notes ON paper_id = id WHERE id {IN_LIST} ORDER BY id",
        chosen,
    ):
        yield (
            paper_id,
            (
                [plain_text(title)],
                json.loads(authors),
                [plain_text(abstract)],
                [pictures.as_text(note)] if note else [],
                json.loads(keywords),
                highlighted.get(paper_id, []),
            ),
        )


def authors(store: Store, ids: Ids) -> Iterator[tuple[int, list[str]]]:
    select = f"SELECT id, {PEOPLE} FROM papers WHERE id {IN_LIST}"
    for paper_id, names in store.db.conn.execute(select, as_list(ids.tolist())):
        yield paper_id, json.loads(names)
