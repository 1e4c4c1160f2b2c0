"""What the sidebar lists and counts, and the saving of searches and watch words."""

from collections.abc import Iterable

from reader.formats.identifiers import letters
from reader.records import tag_paths
from reader.records.paper import GUESSED_ABSTRACT
from reader.store.checks import storable
from reader.store.kinds import FLAGS
from reader.store.lists import IN_LIST, as_list
from reader.store.rows import PEOPLE
from reader.store.store import Store
from reader.store.tags import Tag, key_of
from reader.store.transaction import Transaction


def venues(store: Store, limit: int) -> list[tuple[str, int | None]]:
    """Venues with their years: the largest first, as a list brings many with a paper or two."""
    return store.select(
        """SELECT venue, year FROM (
               SELECT venue, year, count(*) AS size FROM papers WHERE venue != ''
               GROUP BY venue, year ORDER BY size DESC LIMIT ?)
           ORDER BY sum(size) OVER (PARTITION BY venue) DESC, year DESC, venue""",
        limit,
    )


def venues_of(store: Store, ids: Iterable[int]) -> list[tuple[str, int | None]]:
    query = f"SELECT DISTINCT venue, year FROM papers WHERE venue != '' AND id {IN_LIST}"
    return store.select(f"{query} ORDER BY venue, year DESC", *as_list(ids))


def venues_with(store: Store, least_papers: int) -> list[tuple[str, int | None]]:
    query = "SELECT venue, year FROM papers GROUP BY venue, year HAVING count(*) >= ?"
    return store.select(query, least_papers)


def tags(store: Store) -> list[Tag]:
    return [Tag(*row) for row in store.select("SELECT name, colour, pin FROM tags ORDER BY key")]


def tag_called(store: Store, name: str) -> str:
    """A tag's name as the library spells it, or "". A parent is spelt as in a child's name."""
    if own := store.column("SELECT name FROM tags WHERE key = ?", key_of(name)):
        return str(own[0])
    within = (tag.name for tag in tags(store) if tag_paths.is_within(tag.name, name))
    return next((tag_paths.first_parts(each, len(tag_paths.path_of(name))) for each in within), "")


def tag_notes(store: Store) -> dict[str, str]:
    return dict(store.select("SELECT name, note FROM tags WHERE note != '' ORDER BY key"))


def tag_note(store: Store, name: str) -> str:
    return "".join(store.column("SELECT note FROM tags WHERE key = ?", key_of(name)))


def by_author(store: Store, name: str, among: list[int]) -> list[int]:
    """The papers with an author of this very name, whatever its case, accents or hyphens."""
    query = f"SELECT papers.id, value FROM papers, json_each({PEOPLE}) WHERE papers.id {IN_LIST}"
    wanted, authors = letters(name), store.select(query, *as_list(among))
    return [paper_id for paper_id, author in authors if letters(author) == wanted]


def has_summaries(store: Store) -> bool:
    """Whether starter papers outside the Trash still wait for their abstracts."""
    query = """SELECT 1 FROM papers
               WHERE provisional_abstract AND id NOT IN (SELECT paper_id FROM trash)
               AND id NOT IN (SELECT paper_id FROM flags WHERE flag = ?) LIMIT 1"""
    return bool(store.select(query, GUESSED_ABSTRACT))


def saved_searches(store: Store) -> dict[str, str]:
    return dict(store.select("SELECT * FROM saved_searches ORDER BY name COLLATE NOCASE"))


def save_search(transaction: Transaction, name: str, query: str | None) -> None:
    """Save a search under a name, or with None remove it."""
    values = None if query is None else {"query": storable(query)}
    transaction.put("saved_searches", (storable(name),), values)


def rename_search(transaction: Transaction, name: str, new_name: str) -> None:
    if search := transaction.get("saved_searches", (name,)):
        save_search(transaction, name, None)
        save_search(transaction, new_name, search["query"])


def trashed(store: Store) -> list[int]:
    return store.column("SELECT paper_id FROM trash")


def count_trashed(store: Store) -> int:
    return int(*store.column("SELECT count(*) FROM trash"))


def count_conflicts(store: Store) -> int:
    """How many papers outside the Trash have a conflict."""
    query = f"""SELECT count(*) FROM ({FLAGS["has:conflict"]})
                WHERE paper_id NOT IN (SELECT paper_id FROM trash)"""
    return int(*store.column(query))


def watch_words(store: Store) -> list[str]:
    return store.column("SELECT word FROM watch_words")


def set_watch_words(
    transaction: Transaction, words: Iterable[str], based_on: Iterable[str] | None = None
) -> None:
    """Set the watch words. Only those that differ from `based_on`, or the stored ones, change."""
    wanted = {storable(word.strip()) for word in words} - {""}
    stored = (row[0] for row in transaction.db.execute("SELECT word FROM watch_words"))
    for word in sorted(wanted.symmetric_difference(stored if based_on is None else based_on)):
        transaction.put("watch_words", (word,), {} if word in wanted else None)
