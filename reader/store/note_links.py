"""The papers that notes link to, and the notes that link to a paper."""

from collections import defaultdict
from collections.abc import Iterable

from sqlite_utils import Database

from reader.formats.identifiers import title_key
from reader.markup import paper_links
from reader.store import notes, tags
from reader.store.citation_keys import paper_named
from reader.store.transaction import Transaction

_LINKING = (
    "SELECT paper_id, text FROM notes WHERE instr(text, '[[')",
    "SELECT name, note FROM tags WHERE instr(note, '[[')",
)
# Earlier titles keep their keys, so a link by title outlives a change of it.
_TITLED = """
    SELECT id, title FROM identifiers JOIN papers ON id = identifiers.paper_id
    LEFT JOIN trash ON trash.paper_id = id WHERE key = ? ORDER BY trash.paper_id IS NOT NULL, id"""


def resolve(db: Database, texts: Iterable[str]) -> dict[str, int]:
    """Each target in these notes that names a paper, with that paper."""
    targets = {target for text in texts for target in paper_links.targets(text)}
    found = ((target, paper_named(db, target) or paper_titled(db, target)) for target in targets)
    return {target: paper_id for target, paper_id in found if paper_id}


def paper_titled(db: Database, title: str) -> int | None:
    found = db.conn.execute(_TITLED, [title_key(title)]).fetchall()
    if not found:
        return None
    from reader.formats.fields.symbols import differ_only_in_symbols

    fitting = (i for i, its in found if not differ_only_in_symbols(title, its))
    return next(fitting, None)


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
