"""The papers that notes cite, and the key under which a document cites each."""

from sqlite_utils import Database

from reader.markup import paper_links, pdf_links
from reader.markup.citations import Kind
from reader.markup.draft import Draft, parse_draft
from reader.store import note_links
from reader.store.citation_keys import held_by, paper_named

_HOLDERS = """SELECT DISTINCT paper_id FROM pdfs WHERE sha256 BETWEEN ?1 AND ?1 || 'g'
              AND paper_id NOT IN (SELECT paper_id FROM trash WHERE merged_into)"""


class Citations:
    """A paper keeps the key that first cites it, or it would be in the references twice."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[tuple[str, Kind], str] = {}
        self.keys: dict[int, str] = {}  # by paper, in the order of their first citations

    def read(self, note: str) -> Draft | None:
        """Take in a note's citations. None, with only its links, past the parser's limits."""
        if not (draft := parse_draft(note, self._key_of)):
            for target in paper_links.targets(note):
                self._key_of(target, "link")
        return draft

    def _key_of(self, target: str, kind: Kind) -> str:
        if (target, kind) not in self._known:
            self._known[target, kind] = self._look_up(target, kind)
        return self._known[target, kind]

    def _look_up(self, target: str, kind: Kind) -> str:
        if paper_id := paper_named(self._db, target):
            spelt = (key for key in held_by(self._db, paper_id) if key.lower() == target.lower())
            return self.keys.setdefault(paper_id, next(spelt, target))
        if kind == "link":
            paper_id = note_links.paper_titled(self._db, target)
        elif place := pdf_links.place_at(target):
            holders = self._db.conn.execute(_HOLDERS, [place.pdf]).fetchall()
            paper_id = holders[0][0] if len(holders) == 1 else None
        return self.keys.setdefault(paper_id, held_by(self._db, paper_id)[0]) if paper_id else ""


def cited_in(db: Database, *notes: str) -> list[int]:
    """The papers that the notes cite in any way, in the order of their first citations."""
    citations = Citations(db)
    for note in notes:
        if any(sign in note for sign in ("[[", "](pdf:", "cite", "Cite", "@")):
            citations.read(note)
    return list(citations.keys)
