"""The words on a page that lead somewhere: links, citations and cross-references."""

from collections.abc import Iterator
from typing import NamedTuple

from reader.pdf.citations import Mention, citation_at, citations_in, reference_for
from reader.pdf.cross_references import (
    cross_reference_at,
    cross_references_in,
    part_at,
    part_named,
)
from reader.pdf.facts import Contents, Link
from reader.pdf.page_text import Span
from reader.pdf.structure import Part, Reference, Structure
from reader.records.paper import Rect


class Spot(NamedTuple):
    rect: Rect
    address: str  # if it leads to the web
    mention: Mention | None  # if it leads into the file
    label: str = ""  # of the part that its words name, as in "Figure 2"

    def reference_in(self, structure: Structure | None) -> Reference | None:
        if not (structure and self.mention) or self.label:
            return None
        number = reference_for(structure.references, self.mention)
        return None if number is None else structure.references[number]

    def part_in(self, structure: Structure | None) -> Part | None:
        if not (structure and (mention := self.mention)):
            return None
        if self.label and (
            named := part_named(structure.parts, self.label, mention.page, mention.target)
        ):
            return named
        if mention.target and not (mention.citation or self.reference_in(structure)):
            return part_at(structure.parts, mention.target)
        return None


def _of_link(contents: Contents, link: Link) -> Spot:
    if isinstance(link.target, str):
        return Spot(link.rect, link.target, None)
    text = contents.text
    start, end = text.span_of(link.rect, link.rect)
    words = text.words(start, end)
    citation = citation_at(text, min(start + 1, end)) if words else None
    named = cross_reference_at(text, (start + end) // 2) if words and not citation else None
    mention = Mention(link.rect.page, words, link.target, citation)
    return Spot(link.rect, "", mention, named.label if named else "")


def spot_at(contents: Contents, x: float, y: float) -> Spot | None:
    for link in contents.links:
        if link.rect.holds(x, y):
            return _of_link(contents, link)
    text = contents.text
    if not text.has_text_at(x, y):
        return None
    offset = text.offset_at(x, y)
    # The gap nearest to a word's last letter may be the one after it.
    named = cross_reference_at(text, offset) or cross_reference_at(text, max(offset - 1, 0))
    citation = None if named else citation_at(text, offset)
    if found := named or citation:
        for rect in text.rects(found.start, found.end):
            if rect.holds(x, y):
                mention = Mention(text.number, "", None, citation)
                return Spot(rect, "", mention, named.label if named else "")
    return None


def spots_on(contents: Contents, structure: Structure | None) -> list[tuple[Span, Spot]]:
    """A page's links, and its unlinked words that are known to lead somewhere, in reading order."""
    text, linked = contents.text, []
    for link in contents.links:
        words, offset = text.under([link.rect])
        linked.append(((offset, offset + max(len(words), 1)), _of_link(contents, link)))
    taken = {at for (start, end), _ in linked for at in range(start, end)}
    others = [
        (span, spot)
        for span, spot in _unlinked(contents)
        if taken.isdisjoint(range(*span))
        and (spot.reference_in(structure) or _is_elsewhere(spot.part_in(structure), spot.rect))
    ]
    return sorted(linked + others, key=lambda each: each[0])


def _unlinked(contents: Contents) -> Iterator[tuple[Span, Spot]]:
    text = contents.text
    named = ((each.start, each.end, None, each.label) for each in cross_references_in(text))
    cited = ((each.start, each.end, each, "") for each in citations_in(text))
    for start, end, citation, label in (*named, *cited):
        for rect in text.rects(start, end)[:1]:
            yield (start, end), Spot(rect, "", Mention(text.number, "", None, citation), label)


def _is_elsewhere(part: Part | None, words: Rect) -> bool:
    return part is not None and not is_own_label(part, words)


def is_own_label(part: Part, words: Rect) -> bool:
    """Whether some words are those with which the part's caption or heading names it."""
    x, y = (words.left + words.right) / 2, (words.bottom + words.top) / 2
    return part.whole.page == words.page and part.whole.holds(x, y)
