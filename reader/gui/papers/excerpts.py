"""Which of a paper's words its row shows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reader.gui.core import localised, tr
from reader.markup import plain_text
from reader.markup.part import plain_part
from reader.markup.sentences import sentences
from reader.records.bylines import ET_AL, editors_mark
from reader.records.conflicts import settled
from reader.records.paper import Highlight, Paper
from reader.search import note_passages
from reader.search.marker import Marker, start_before

_MOST_AUTHORS = 3
_REMARK = 80  # characters
_ECHO = 24  # characters that two texts share if one repeats the other


class Remark(NamedTuple):
    icon: str
    text: str


def matching_author(authors: list[str], marker: Marker) -> int | None:
    names = "\n".join(authors)
    matches = marker.spans(names, "author")
    return names.count("\n", 0, matches[0][0]) if matches else None


def bylines(paper: Paper, match: int | None) -> list[str]:
    """Lines of authors, longest first. Each has the matching author, with "…" for any gap."""
    authors, places = paper.people, [0, match or 0]
    mark = "" if paper.authors else f" {localised(editors_mark(authors))}"
    choices = [{*places, *range(min(len(authors), count))} for count in range(_MOST_AUTHORS, 0, -1)]
    return [_byline(authors, sorted(each)) + mark for each in [*choices, {places[-1]}] if authors]


def _byline(authors: list[str], places: list[int]) -> str:
    text, following = "", 0
    for place in (place for place in places if place < len(authors)):
        comma = " " if authors[place] == ET_AL or not place else ", "
        text += (" … " if place > following else comma) + authors[place]
        following = place + 1
    return (text + " …" * (following < len(authors))).strip()


class OwnMatch(NamedTuple):
    """A note, a quote or a comment, and which of the query's phrases it has."""

    name: str
    icon: str  # which is also the field that the text is searched as
    text: str
    phrases: set[int]

    def passages(self, marker: Marker, length: int) -> Iterator[str]:
        """The words around the match, and then the same cut down to the matching ones."""
        field = self.icon
        near = note_passages.near_match(self.text, marker) if field == "note" else ""
        yield marker.passage(near or self._as_one_line(), length, (field,))
        has_all = marker.held_by([near], field).get(0) == self.phrases
        for context in (length // 3, 0):
            yield marker.condensed(near if has_all else self._as_one_line(), field, length, context)

    def _as_one_line(self) -> str:
        return " ".join(settled(self.text, None).split())

    def outweighs(self, abstract: str, marker: Marker) -> bool:
        """Whether it says why the paper is listed: not if the abstract has its words and more."""
        if len(self.phrases) == marker.phrase_count:  # spares reading the abstract
            return True
        return not self.phrases < marker.held_by([plain_text(abstract)], "abstract").get(0, set())


def own_match(paper: Paper, note: str, marker: Marker) -> OwnMatch | None:
    """The user's text that has most of the query. `note` has titles for its links."""
    if not marker.has_words:
        return None
    found = [
        OwnMatch(tr("Your note"), "note", note, phrases)
        for phrases in marker.held_by([note], "note").values()
    ]
    if found and len(found[0].phrases) == marker.phrase_count:
        return found[0]
    texts = [text for mark in paper.highlights for text in (mark.quote, mark.comment)]
    for index, phrases in marker.held_by(texts, "highlight").items():
        name = tr("Your comment") if index % 2 else tr("Your highlight")
        found.append(OwnMatch(name, "highlight", texts[index], phrases))
    return max(found, key=lambda each: len(each.phrases), default=None)


def remark(paper: Paper, note: str, marker: Marker, match: OwnMatch | None) -> Remark | None:
    """The words that `match`, or else the start of the note or of the first highlight."""
    if match:
        return Remark(match.icon, next(match.passages(marker, _REMARK)))
    if note.strip():
        return Remark("note", note_passages.opening(note))
    quotes = (f"{mark.comment} {_quoted(mark)}" for mark in paper.highlights)
    return next((Remark("highlight", note_passages.opening(quote)) for quote in quotes), None)


def _quoted(highlight: Highlight) -> str:
    if highlight.is_area or not highlight.quote:
        return "·  " * bool(highlight.comment) + (highlight.quote or tr("A marked area"))
    return f"“{highlight.quote}”"


def passage(paper: Paper, marker: Marker, length: int, beside: str) -> str:
    """A passage of the abstract that repeats neither the title nor the remark `beside` it."""
    if not (beside or paper.provisional_title):
        return _best_passage(paper.abstract, marker, length + 1)
    abstract = plain_text(paper.abstract)
    shown = [beside[:100], plain_text(paper.title).rstrip("…") * paper.provisional_title]
    echoes = [
        words[start : start + _ECHO]
        for text in shown
        for words in map(str.strip, re.split("[“”·]", text))
        for start in range(0, max(len(words) - _ECHO, 0) + 1, 4)
        if len(words) >= _ECHO // 2
    ]
    if any(echo in abstract for echo in echoes):
        kept = (abstract[start:end] for start, end in sentences(abstract))
        abstract = " ".join(each for each in kept if not any(echo in each for echo in echoes))
    return marker.passage(abstract, length + 1)


def _best_passage(source: str, marker: Marker, length: int) -> str:
    """Parsing an abstract's formulas takes longer than all else in a row, so most are skipped."""
    place, promised = marker.likely_place(source, length)
    start = start_before(source, place, length)
    text = plain_part(source, start, length)
    if text and marker.count_in(text) >= max(promised, marker.has_words):
        return text
    return marker.passage(plain_text(source), length)
