"""The shape that RIS, MEDLINE and EndNote files share: a tag at the start of a line."""

import re
from collections.abc import Iterator

from reader.formats.fields.cleaning import one_line


class Entry:
    """One record's values by tag. A value runs on, exactly as written, until the next tag."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.values: dict[str, list[str]] = {}

    def all(self, *tags: str) -> list[str]:
        return [value for tag in tags for value in self.values.get(tag, ())]

    def first(self, *tags: str) -> str:
        return next(iter(self.all(*tags)), "").strip()

    def lines(self, *tags: str) -> list[str]:
        """The values of a list that EndNote writes under a single tag, one a line."""
        lines = (one_line(line) for value in self.all(*tags) for line in value.split("\n"))
        return list(filter(None, lines))


def entries(text: str, tag: re.Pattern[str], opening: str, closing: str = "") -> Iterator[Entry]:
    entry = None
    line, position = 1, 0
    marks = tag.finditer(text)
    mark = next(marks, None)
    while mark:
        following = next(marks, None)
        name = mark[1].strip().upper()
        if entry and (name == closing or (name == opening and name in entry.values)):
            yield entry
            entry = None
        if name != closing:
            if entry is None:
                line += text.count("\n", position, mark.start())
                position = mark.start()
                entry = Entry(line)
            value = text[mark.end() : following.start() if following else len(text)]
            if value.strip() or name == opening:
                entry.values.setdefault(name, []).append(value)
        mark = following
    if entry:
        yield entry
