"""Names for what the user has done with a paper.

Whoever deletes a paper, or moves it to the Trash, lists the names that it knew of. Any other name
stands for work that it could not have meant to remove, and keeps the paper.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable

from reader.formats.identifiers import title_key
from reader.markup import paper_links

# Marks a list of known work as complete. Release 2's lists lack it, and name only stars, tags,
# texts, highlights and PDFs. Were its own other work to count against them, deleted papers would
# come back.
ALL = "all"
CLAIM = "claims"  # begins the name of a claim


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


def names_marks(listed: str) -> bool:
    """Whether a removal's list of known work, as JSON, has more than claims of imports."""
    return any(name != ALL and not name.startswith(CLAIM) for name in json.loads(listed) or ())


class Links:
    """The lines of some notes that link to papers."""

    def __init__(self, notes: Iterable[str]) -> None:
        self._lines: dict[str, set[str]] = defaultdict(set)
        for line in (line for note in notes for line in note.split("\n") if "[[" in line):
            for target in paper_links.targets(line):
                for key in (target.lower(), title_key(target)):
                    self._lines[key].add(f"link:{digest(line)}")

    def __bool__(self) -> bool:
        return bool(self._lines)

    def to(self, keys: Iterable[str]) -> set[str]:
        """A name for each line that links to the paper with these citation keys or identifiers."""
        return {name for key in keys for name in self._lines.get(key.lower(), ())}
