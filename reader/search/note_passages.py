"""The part of a note that a query matched, as plain text."""

import re
from collections.abc import Callable

from reader.markup import pictures, plain_text
from reader.markup.sentences import sentences
from reader.records.conflicts import settled
from reader.search.marker import Marker

_LINE_MARKS = re.compile(r"^(?:[-#>+|:\s]|\* )+(?:\[[ xX]\] )?")
_SAMPLE = 12  # characters from the match on, which are quicker to look for than its words
_REACH = 400  # characters around a match that are read as Markdown, as a whole note would be slow


def _plain_lines(markdown: str) -> list[str]:
    lines = (plain_text(_LINE_MARKS.sub("", line)) for line in settled(markdown, None).splitlines())
    return list(filter(None, map(str.strip, lines)))


def opening(note: str) -> str:
    return "  ·  ".join(_plain_lines(pictures.as_text(note)[:_REACH]))


def _lines_near_match(
    note: str, marker: Marker, with_titles: Callable[[str], str] = str
) -> list[str]:
    note = pictures.as_text(note)
    place = marker.best_place(note, "note")
    start = max(note.rfind("\n", 0, place) + 1, place - _REACH)
    near = "…" * (start == place - _REACH > 0) + note[start : place + _REACH]
    lines = _plain_lines(with_titles(near))
    # Words in a link's address, or a command of TeX, are only in the source.
    is_kept = note[place : place + _SAMPLE] in "".join(lines[:1]) or marker.held_by(
        lines[:1], "note"
    )
    return lines if is_kept else near.strip().splitlines()


def near_match(note: str, marker: Marker) -> str:
    """The line with the best match, and some that follow, as one line."""
    return "  ·  ".join(_lines_near_match(note, marker))


def sentence(note: str, marker: Marker, with_titles: Callable[[str], str] = str) -> str:
    """The sentence with the most of the query's words. `with_titles` rewrites links to papers."""
    text = "\n".join(_lines_near_match(note, marker, with_titles))
    choices = [text[start:end] for start, end in sentences(text)]
    held = marker.held_by(choices, "note")
    return choices[max(held, key=lambda index: len(held[index]))] if held else opening(note)
