"""Which of a paper's words its row shows."""

import re
from typing import NamedTuple

from reader.markup import plain_text
from reader.markup.sentences import sentences
from reader.records.conflicts import settled
from reader.records.paper import Paper
from reader.search.marker import Marker

_MOST_AUTHORS = 3
_NOTE_START = 400
_LINE_MARKS = re.compile(r"^(?:[-#>+|:\s]|\* )+")
_ECHO = 24  # characters that two texts share if one repeats the other


class Remark(NamedTuple):
    icon: str
    text: str


def matching_author(authors: list[str], marker: Marker) -> int | None:
    names = "\n".join(authors)
    matches = marker.spans(names, "author")
    return names.count("\n", 0, matches[0][0]) if matches else None


def bylines(authors: list[str], match: int | None) -> list[str]:
    """Lines of authors, longest first. Each has the matching author, with "…" for any gap."""
    places = [0, match or 0]
    choices = [{*places, *range(min(len(authors), count))} for count in range(_MOST_AUTHORS, 0, -1)]
    return [_byline(authors, sorted(each)) for each in [*choices, {places[-1]}] if authors]


def _byline(authors: list[str], places: list[int]) -> str:
    text, following = "", 0
    for place in (place for place in places if place < len(authors)):
        text += (" … " if place > following else ", " if place else "") + authors[place]
        following = place + 1
    return (text + " …" * (following < len(authors))).strip()


def remark(paper: Paper, note: str, marker: Marker) -> Remark | None:
    """The note or highlight that matches, or else the first. `note` has titles for its links."""
    quotes = [f"{mark.comment} “{mark.quote}”" for mark in paper.highlights]
    texts = [text for text in (note, *quotes) if text.strip()]
    if not texts:
        return None
    matching = next((text for text in texts if marker.spans(text, "note")), None)
    text = matching or texts[0]
    start = marker.passage(text, 80) if matching else text[:_NOTE_START]
    lines = (plain_text(_LINE_MARKS.sub("", line)) for line in settled(start, None).splitlines())
    shown = "  ·  ".join(filter(None, map(str.strip, lines)))
    return Remark("note" if text is note else "highlight", shown)


def passage(paper: Paper, marker: Marker, length: int, beside: str) -> str:
    """A passage of the abstract that repeats neither the title nor the remark `beside` it."""
    abstract = plain_text(paper.abstract)
    if not (beside or paper.provisional_title):
        return marker.passage(abstract, length + 1)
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
