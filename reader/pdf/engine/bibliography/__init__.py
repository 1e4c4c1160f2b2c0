"""Finding a file's bibliography, by its text and layout alone.

`lines` measures the pages that may hold one, and `margins` removes what stands around their text.
`numbered` and `unnumbered` part the lines into entries, `wording` joins each entry's lines, and
`sentences` finds where it is cited.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from pypdfium2 import PdfDocument, PdfPage, PdfTextPage

from reader.pdf.citation_forms import by_key
from reader.pdf.engine.bibliography import numbered, signs, unnumbered
from reader.pdf.engine.bibliography.characters import (
    Ruler,
    text_of,
    with_accents_placed,
    with_raised_numbers,
)
from reader.pdf.engine.bibliography.lines import Line, lines_of
from reader.pdf.engine.bibliography.margins import Margins, without_line_numbers
from reader.pdf.engine.bibliography.sentences import Prose
from reader.pdf.engine.bibliography.wording import Speller, with_repeated_authors
from reader.pdf.facts import Source
from reader.pdf.structure import Reference
from reader.system import limits

_MOST_LINES = 50 * limits.PDF_REFERENCES  # that are measured, in one file
_FEWEST_CITATIONS = 8  # in brackets or with "et al.", to show that raised numbers are none


class BibliographyFinder:
    def __init__(self) -> None:
        self._texts: dict[int, str] = {}
        self._lines: list[list[Line]] = []
        self._room = limits.PDF_CHARACTERS
        self._line_count = 0
        self._may_go_on = False
        self._plain_citations = 0

    def look_at(self, number: int, characters: PdfTextPage) -> None:
        """Take what is needed of a page, which is closed afterwards."""
        self._room -= characters.count_chars()
        if self._room < 0:
            return
        text = text_of(characters)
        ruler = Ruler(characters, text)
        text = without_line_numbers(with_accents_placed(text, ruler))
        is_likely = signs.has_heading(text) or signs.may_have_entries(text)
        if (is_likely or self._may_go_on) and self._line_count < _MOST_LINES:
            self._lines.append(lines_of(ruler, text, number))
            self._line_count += len(self._lines[-1])
        self._may_go_on = is_likely
        if self._plain_citations < _FEWEST_CITATIONS:
            self._plain_citations += len(list(by_key(text, 0, len(text))))
            self._plain_citations += text.count("et al., 20") + text.count("et al. (20")
            text = with_raised_numbers(text, ruler)
        self._texts[number] = text

    def found(self) -> list[Reference]:
        margins = Margins(self._texts)
        lines = [line for page in self._lines for line in margins.inner_lines(page)]
        entries = _entries_in(list(_with_headings_apart(lines)))[: limits.PDF_REFERENCES]
        if not entries:
            return []
        speller = Speller(" ".join(self._texts.values()))
        texts = with_repeated_authors(map(speller.entry, entries))
        references = [
            Reference(text, entry[0].place, []) for text, entry in zip(texts, entries, strict=True)
        ]
        pages = {
            number: margins.inner_text(text) for number, text in self._without(entries).items()
        }
        Prose(pages, speller).add_sentences(references)
        return references

    def _without(self, entries: list[list[Line]]) -> dict[int, str]:
        """The text of each page, with a form feed for each line of the bibliography."""
        kept: dict[int, list[str]] = defaultdict(list)
        ends: dict[int, int] = defaultdict(int)
        for line in (line for entry in entries for line in entry):
            kept[line.page].append(self._texts[line.page][ends[line.page] : line.start].strip())
            ends[line.page] = line.end
        return {
            number: "\f".join([*filter(None, kept[number]), text[ends[number] :]])
            for number, text in self._texts.items()
        }


def _with_headings_apart(lines: list[Line]) -> Iterator[Line]:
    """Part a heading from a first entry that is on its line."""
    for line in lines:
        heading, label, rest = line.text.partition("[1]")
        if label and heading and signs.is_heading(heading):
            yield replace(line, text=heading)
            yield replace(line, text=label + rest)
        else:
            yield line


def _entries_in(lines: list[Line]) -> list[list[Line]]:
    """The entries of all of a file's lists, in reading order."""
    headings = {at for at, line in enumerate(lines) if signs.is_heading(line.text)}
    lists = list(numbered.lists_in(lines, headings))
    entries = [entry for found, is_sure in lists if is_sure for entry in found]
    taken = {id(line) for entry in entries for line in entry}
    # Only another heading can announce a list of another style.
    headings = {at for at in headings if taken.isdisjoint(map(id, lines[at + 1 : at + 5]))}
    others = unnumbered.lists_in(lines, headings) if headings else []
    if not (entries or others):
        others = [found for found, _ in lists] or unnumbered.lists_in(lines, set())
    entries += (entry for found in others for entry in found if taken.isdisjoint(map(id, entry)))
    return sorted(entries, key=lambda entry: (entry[0].page, entry[0].start))
