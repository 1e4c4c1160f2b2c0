"""Giving each paper a citation key that no other in the library has."""

from collections import Counter

from sqlite_utils import Database


class CitationKeys:
    def __init__(self, db: Database) -> None:
        self._taken = {row[0].casefold() for row in db.execute("SELECT citation_key FROM papers")}
        self._uses: Counter[str] = Counter()

    def claim(self, base: str) -> str:
        key = base
        while key.casefold() in self._taken:
            self._uses[base] += 1
            key = f"{base}-{self._uses[base] + 1}"
        self._taken.add(key.casefold())
        return key
