"""`Passage`: a highlight together with its paper."""

from dataclasses import replace
from typing import NamedTuple

from reader.records.paper import Highlight, Paper

PassageKey = tuple[int, Highlight]


class Passage(NamedTuple):
    """One of a paper's highlights, or the one that its selected words would make.

    It has an `id` and a `note`, as a paper has, so that its comment is saved as a note is.
    """

    paper: Paper
    highlight: Highlight

    @property
    def id(self) -> PassageKey:
        """The same whatever its colour and comment, and before it is stored too."""
        return self.paper.id, replace(self.highlight, colour="", comment="", picture="")

    @property
    def note(self) -> str:
        return self.highlight.comment

    @property
    def is_stored(self) -> bool:
        return self._stored_in(self.paper) is not None

    def as_in(self, paper: Paper) -> "Passage":
        """This passage in a newer state of its paper, which may have no highlight on it."""
        return self._stored_in(paper) or Passage(paper, self.highlight)

    def _stored_in(self, paper: Paper) -> "Passage | None":
        alike = (
            each for each in passages_of(paper) if each.highlight.quote == self.highlight.quote
        )
        return next((each for each in alike if each.id == self.id), None)

    def changed(self, **fields: str) -> "Passage":
        return Passage(self.paper, replace(self.highlight, **fields))  # type: ignore[arg-type]


def passages_of(paper: Paper) -> list[Passage]:
    return [Passage(paper, highlight) for highlight in paper.highlights]
