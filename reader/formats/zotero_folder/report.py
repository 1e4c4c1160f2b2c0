"""Says what could not be read, and what has no place in a library."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from reader.formats.fields.cleaning import RecordError, one_line
from reader.system import Message, limits

MISSING = Message("PDFs that are not on this computer")
INK = Message("Ink annotations left out, but for their comments")
OTHER_ANNOTATIONS = Message("Other annotations left out, such as those in snapshots and EPUBs")
SNAPSHOTS = Message("Snapshots of web pages left out")
OTHER_FILES = Message("EPUBs and other files left out")
WEB_LINKS = Message("Web links left out")
NOTE_IMAGES = Message("Images in notes left out")
LONE_NOTES = Message("Notes left out, as they belong to no paper")
RELATED = Message("Items whose links to related items are left out")
FIELDS = Message("Fields left out, as papers here do not have them")
SEARCHES = Message("Saved searches left out")
TRASHED = Message("Items in Zotero’s trash left out")
FEEDS = Message("Items in feeds left out")
LONG_TAGS = Message("Tags and collections whose names were shortened")

_NAME_CHARACTERS = 100


class Report:
    def __init__(self) -> None:
        self.problems: list[str] = []
        self._counts: Counter[str] = Counter()
        self._names: dict[str, dict[str, None]] = defaultdict(dict)

    def count(self, kind: str, name: str, count: int = 1) -> None:
        if count:
            self._counts[kind] += count
            self._names[kind][_short(name)] = None

    @contextmanager
    def skipping_faults(self, name: str) -> Iterator[None]:
        try:
            yield
        except RecordError as error:
            problem = Message("Zotero, “{name}”: {cause}", name=_short(name), cause=error.message)
            self.problems.append(problem)

    def notices(self) -> list[str]:
        notices: list[str] = []
        for kind, count in self._counts.items():
            names = list(self._names[kind])
            named = ", ".join(f"“{name}”" for name in names[: limits.NAMED_IN_REPORT])
            if (more := len(names) - limits.NAMED_IN_REPORT) > 0:
                named = Message("{names} and {count:,} more", names=named, count=more)
            notices.append(
                Message("{kind} ({count:,}): {names}", kind=kind, count=count, names=named)
            )
        return notices


def _short(name: str) -> str:
    return one_line(name[:_NAME_CHARACTERS]) + "…" * (len(name) > _NAME_CHARACTERS)
