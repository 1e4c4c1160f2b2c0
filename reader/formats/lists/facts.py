"""What one line of a list says."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from reader.formats.lists.lines import Line
from reader.formats.lists.links import Link
from reader.formats.lists.phrases import Publication, length

_PROSE_WORDS = 40


class Title(NamedTuple):
    text: str
    is_marked: bool  # set off by bold type, a link, quotes or a label
    link: Link | None = None


@dataclass
class Facts:
    line: Line
    label: str = ""  # the field that its label or column names
    value: str = ""  # what follows the label, as Markdown
    titles: list[Title] = field(default_factory=list)  # the candidates
    authors: list[str] = field(default_factory=list)
    publications: list[Publication] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)

    @property
    def title(self) -> Title | None:
        """The line's likeliest title: a link to a paper, or else the first styled or long text."""
        long = [title for title in self.titles if length(title.text) >= 3]
        linked = [title for title in long if title.link and title.link.is_paper]
        first = next((t for t in self.titles if t.is_marked or length(t.text) >= 4), None)
        if first and first not in long and any(title.is_marked for title in long):
            first = next(title for title in long if title.is_marked)
        return next(iter(linked), first or next(iter(long + self.titles), None))

    @property
    def leads_to_paper(self) -> bool:
        return any(link.is_paper for link in self.links)

    @property
    def is_prose(self) -> bool:
        return self._words >= _PROSE_WORDS + 3 * len(self.authors)

    @cached_property
    def _words(self) -> int:
        return length(self.value)
