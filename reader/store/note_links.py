"""The papers that notes link to, and the notes that link to a paper."""

from collections import defaultdict
from collections.abc import Iterable

from sqlite_utils import Database

from reader.identifiers import title_key
from reader.markup import paper_links
from reader.store import notes, tags
from reader.store.transaction import Transaction

_LINKING = (
    "SELECT paper_id, text FROM notes WHERE instr(text, '[[')",
    "SELECT name, note FROM tags WHERE instr(note, '[[')",
)
# Earlier titles keep their keys, so a link by title outlives a change of it.
_FINDERS = (
    "SELECT id FROM papers WHERE citation_key = :target COLLATE NOCASE",
    """SELECT paper_id FROM identifiers LEFT JOIN trash USING (paper_id) WHERE key = :title
       ORDER BY trash.paper_id IS NOT NULL, paper_id""",
)


def resolve(db: Database, texts: Iterable[str]) -> dict[str, int]:
    """Each target in these notes that names a paper, with that paper."""
    found = {}
    for target in {target for text in texts for target in paper_links.targets(text)}:
        named = {"target": target, "title": title_key(target)}
        for query in _FINDERS:
            if row := db.conn.execute(query, named).fetchone():
                found[target] = row[0]
                break
    return found


def backlinks(db: Database) -> dict[int, list[int | str]]:
    """For each paper that is linked to, the papers and the tags whose notes do so."""
    trashed = {row[0] for row in db.execute("SELECT paper_id FROM trash")}
    sources = linking(db)
    papers = resolve(db, sources.values())
    found: dict[int, list[int | str]] = defaultdict(list)
    for source, text in sources.items():
        if source not in trashed:
            for paper_id in {papers.get(each) for each in paper_links.targets(text)}:
                if paper_id and paper_id != source:
                    found[paper_id].append(source)
    return dict(found)


def linked(db: Database) -> set[int]:
    """The papers that any note links to."""
    return set(resolve(db, linking(db).values()).values())


def linking(db: Database) -> dict[int | str, str]:
    """The notes that may have links, by paper or by the tag's name."""
    return {source: text for query in _LINKING for source, text in db.execute(query)}


def save(transaction: Transaction, source: int | str, text: str) -> None:
    if isinstance(source, int):
        notes.save(transaction, source, text)
    else:
        tags.save_note(transaction, source, text)


def retarget(transaction: Transaction, key: str, new_key: str) -> None:
    """Make the links to one citation key lead to another."""
    for source, text in linking(transaction.db).items():
        if (changed := paper_links.retargeted(text, {key.lower(): new_key})) != text:
            save(transaction, source, changed)
