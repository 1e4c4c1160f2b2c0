"""What the sidebar lists and counts, and the saving of searches and watch words."""

from collections.abc import Iterable

from reader.formats.identifiers import letters
from reader.records.paper import GUESSED_ABSTRACT
from reader.store.checks import storable
from reader.store.kinds import FLAGS
from reader.store.lists import IN_LIST, as_list
from reader.store.store import Store
from reader.store.tags import Tag, key_of
from reader.store.transaction import Transaction


def venues(store: Store, limit: int) -> list[tuple[str, int | None]]:
    """Venues with their years: the largest first, as a list brings many with a paper or two."""
    with store.reading():
        return store.db.execute(
            """SELECT venue, year FROM (
                   SELECT venue, year, count(*) AS size FROM papers WHERE venue != ''
                   GROUP BY venue, year ORDER BY size DESC LIMIT ?)
               ORDER BY sum(size) OVER (PARTITION BY venue) DESC, year DESC, venue""",
            [limit],
        ).fetchall()


def tags(store: Store) -> list[Tag]:
    with store.reading():
        found = store.db.execute("SELECT name, colour, pin FROM tags ORDER BY key")
        return [Tag(*row) for row in found]


def tag_notes(store: Store) -> dict[str, str]:
    with store.reading():
        return dict(store.db.execute("SELECT name, note FROM tags WHERE note != '' ORDER BY key"))


def tag_note(store: Store, name: str) -> str:
    with store.reading():
        found = store.db.execute("SELECT note FROM tags WHERE key = ?", [key_of(name)]).fetchone()
    return str(found[0]) if found else ""


def by_author(store: Store, name: str, among: list[int]) -> list[int]:
    """The papers with an author of this very name, whatever its case, accents or hyphens."""
    wanted = letters(name)
    query = f"SELECT papers.id, value FROM papers, json_each(authors) WHERE papers.id {IN_LIST}"
    with store.reading():
        authors = store.db.execute(query, as_list(among))
        return [paper_id for paper_id, author in authors if letters(author) == wanted]


def has_summaries(store: Store) -> bool:
    """Whether starter papers outside the Trash still wait for their abstracts."""
    with store.reading():
        found = store.db.execute(
            """SELECT 1 FROM papers
               WHERE provisional_abstract AND id NOT IN (SELECT paper_id FROM trash)
               AND id NOT IN (SELECT paper_id FROM flags WHERE flag = ?) LIMIT 1""",
            [GUESSED_ABSTRACT],
        )
        return bool(found.fetchone())


def saved_searches(store: Store) -> dict[str, str]:
    with store.reading():
        return dict(store.db.execute("SELECT * FROM saved_searches ORDER BY name COLLATE NOCASE"))


def save_search(transaction: Transaction, name: str, query: str | None) -> None:
    """Save a search under a name, or with None remove it."""
    values = None if query is None else {"query": storable(query)}
    transaction.put("saved_searches", (storable(name),), values)


def rename_search(transaction: Transaction, name: str, new_name: str) -> None:
    if search := transaction.get("saved_searches", (name,)):
        save_search(transaction, name, None)
        save_search(transaction, new_name, search["query"])


def trashed(store: Store) -> list[int]:
    with store.reading():
        return [row[0] for row in store.db.execute("SELECT paper_id FROM trash")]


def count_trashed(store: Store) -> int:
    with store.reading():
        return int(store.db.execute("SELECT count(*) FROM trash").fetchone()[0])


def count_conflicts(store: Store) -> int:
    """How many papers outside the Trash have a conflict."""
    query = f"""SELECT count(*) FROM ({FLAGS["has:conflict"]})
                WHERE paper_id NOT IN (SELECT paper_id FROM trash)"""
    with store.reading():
        return int(store.db.execute(query).fetchone()[0])


def watch_words(store: Store) -> list[str]:
    with store.reading():
        return [row[0] for row in store.db.execute("SELECT word FROM watch_words")]


def set_watch_words(
    transaction: Transaction, words: Iterable[str], based_on: Iterable[str] | None = None
) -> None:
    """Set the watch words. Only those that differ from `based_on`, or the stored ones, change."""
    wanted = {storable(word.strip()) for word in words} - {""}
    stored = (row[0] for row in transaction.db.execute("SELECT word FROM watch_words"))
    for word in sorted(wanted.symmetric_difference(stored if based_on is None else based_on)):
        transaction.put("watch_words", (word,), {} if word in wanted else None)
