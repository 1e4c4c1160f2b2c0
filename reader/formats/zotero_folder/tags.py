"""Tags from Zotero's tags and collections."""

from collections.abc import Iterable, Mapping

from reader.formats.fields.cleaning import distinct, one_line
from reader.formats.files.ris import STAR
from reader.formats.zotero_folder.report import LONG_TAGS, Report
from reader.formats.zotero_folder.tables import Collection, Entry
from reader.system import limits


class Tags:
    def __init__(self, collections: Mapping[int | None, Collection], report: Report) -> None:
        self._paths = {key: _path(key, collections) for key in collections}
        self._report = report
        self._shortened: set[str] = set()

    def of(self, entry: Entry, children: Iterable[Entry]) -> list[str]:
        own = distinct(tag for each in (entry, *children) for tag in each.tags if tag != STAR)
        paths = distinct(self._paths.get(key, "") for key in entry.collections)
        kept = limits.TAG_CHARACTERS - 1
        return distinct(
            [
                *(self._fitted(tag, f"{tag[:kept]}…") for tag in own),
                # A path keeps its end, as collections with one parent share their start.
                *(self._fitted(path, f"…{path[-kept:]}") for path in paths),
            ]
        )

    def _fitted(self, name: str, shortened: str) -> str:
        if len(name) <= limits.TAG_CHARACTERS:
            return name
        if name not in self._shortened:
            self._shortened.add(name)
            self._report.count(LONG_TAGS, name)
        return shortened


def _path(key: int | None, collections: Mapping[int | None, Collection]) -> str:
    """A collection's "Parent/Child", as far up as a tag has room for, or "" if it is trashed."""
    names: dict[int | None, str] = {}
    length = -1
    while key in collections and key not in names and length <= limits.TAG_CHARACTERS:
        collection = collections[key]
        if collection.is_trashed:
            return ""
        names[key] = one_line(collection.name[: 2 * limits.TAG_CHARACTERS])
        length += len(names[key]) + 1
        key = collection.parent
    return "/".join(reversed(names.values()))
