"""Giving each paper a citation key that no other in the library has."""

from collections import Counter

from sqlite_utils import Database

from reader.errors import ReaderError
from reader.messages import Message


def check_free(db: Database, key: str, paper_id: int) -> None:
    """Raise unless the user may give this key to the paper."""
    from reader.formats.fields.citation_keys import is_citation_key

    if not is_citation_key(key):
        raise ReaderError(
            Message(
                "“{key}” cannot be a citation key. Start with a letter or digit, and use only"
                " A to Z, digits and _ : . / + -",
                key=key[:60],
            )
        )
    query = "SELECT title FROM papers WHERE citation_key = ? COLLATE NOCASE AND id != ?"
    if holder := db.execute(query, [key, paper_id]).fetchone():
        raise ReaderError(
            Message(
                "The citation key “{key}” belongs to “{title}”.", key=key, title=holder[0][:200]
            )
        )


class CitationKeys:
    def __init__(self, db: Database, apart_from: int = 0) -> None:
        held = db.execute("SELECT citation_key FROM papers WHERE id != ?", [apart_from])
        self._taken = {row[0].casefold() for row in held}
        self._uses: Counter[str] = Counter()

    def claim(self, base: str) -> str:
        key = base
        while key.casefold() in self._taken:
            self._uses[base] += 1
            key = f"{base}-{self._uses[base] + 1}"
        self._taken.add(key.casefold())
        return key
