"""The translations that were made, by sentence, so that they show at once and offline."""

from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256

from reader.assistant.sentences import Translated
from reader.store.lists import IN_LIST, as_list
from reader.store.side_database import SideDatabase
from reader.system.paths import LibraryPaths

_FORMAT = 1
_TABLES = (
    "DROP TABLE IF EXISTS translations",
    # `pdf` is the SHA-256 of the file that the sentence was selected in, or "".
    """CREATE TABLE translations (
        key TEXT PRIMARY KEY, text TEXT NOT NULL, model TEXT NOT NULL, pdf TEXT NOT NULL)""",
)


def _key(text: str, language: str) -> str:
    return sha256(f"{language.casefold()}\n{text}".encode(errors="replace")).hexdigest()[:32]


class KeptTranslations(SideDatabase):
    def __init__(self, paths: LibraryPaths, *, is_read_only: bool) -> None:
        super().__init__(paths.translations, _FORMAT, _TABLES, is_read_only=is_read_only)

    def of(self, texts: Iterable[str], language: str) -> dict[str, Translated]:
        wanted = {_key(text, language): text for text in texts}
        query = f"SELECT key, text, model FROM translations WHERE key {IN_LIST}"
        return {wanted[key]: Translated(*rest) for key, *rest in self._rows(query, as_list(wanted))}

    def keep(self, made: Mapping[str, Translated], language: str, pdf: str) -> None:
        rows = [(_key(text, language), *translated, pdf) for text, translated in made.items()]
        query = "INSERT OR REPLACE INTO translations VALUES (?, ?, ?, ?)"
        self._using(lambda db: db.executemany(query, rows))

    def forget_all_pdfs_but(self, held: Collection[str]) -> None:
        self._rows(f"DELETE FROM translations WHERE NOT pdf {IN_LIST}", as_list(["", *held]))
