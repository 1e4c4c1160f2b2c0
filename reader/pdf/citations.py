"""The citations in a paper's text, and the entry of its bibliography that each means."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from reader.pdf.citation_forms import SUPERSCRIPT, by_key, by_name, by_raised_number, superscripted
from reader.pdf.citation_forms import Citation as Citation
from reader.pdf.entry_index import EntryIndex
from reader.pdf.facts import Destination
from reader.pdf.page_text import PageText
from reader.pdf.structure import Reference

_AROUND = 300  # characters on either side of the pointer
_LINK_SLACK = 6  # points by which a link may lead below the top of its entry
_LINK_REACH = 30  # and above it


class Mention(NamedTuple):
    """What the pointer is on: a link, a citation, or both."""

    page: int
    words: str
    target: Destination | None
    citation: Citation | None


def citations_in(page: PageText) -> list[Citation]:
    """A page's citations, in reading order."""
    return sorted(chain.from_iterable(_groups(page, 0, len(page.text))))


def citation_at(page: PageText, offset: int) -> Citation | None:
    for group in _groups(page, max(offset - _AROUND, 0), offset + _AROUND):
        margin = 0 if group[0].year else 1  # for the brackets
        if group[0].start - margin <= offset <= group[-1].end + margin:
            return min(group, key=lambda each: max(each.start - offset, offset - each.end))
    return None


def _groups(page: PageText, start: int, end: int) -> Iterator[list[Citation]]:
    for citation in by_name(page.text, start, end):
        yield [citation]
    for group in by_key(page.text, start, end):
        at = group[0].start
        opens_line = page.lines[page.line_at(at)].start == at - 1
        if not (len(group) == 1 and opens_line and _is_hanging(page, at)):
            yield [citation for citation in group if citation.start < citation.end]
    lines = page.lines[page.line_at(start) : page.line_at(end) + 1]
    if raised := {line.start + at for line in lines for at in line.raised}:
        text = superscripted(page.text, lambda _, at: at in raised, start, end)
        for group in by_raised_number(text, start, end):
            yield [citation for citation in group if citation.start < citation.end]


def _is_hanging(page: PageText, offset: int) -> bool:
    """Whether the line after that of an offset is indented, as in a list of references."""
    first, *rest = page.lines[page.line_at(offset) :][:2]
    return any(first.size / 3 < line.left - first.left < 4 * first.size for line in rest)


def reference_for(references: Sequence[Reference], mention: Mention) -> int | None:
    """The index of the cited entry. A link may lead to a figure instead, or a few lines astray."""
    index = EntryIndex([reference.text for reference in references])
    if mention.citation:
        named = mention.citation.entries_in(index)
    else:
        named = index.labelled(mention.words.strip("[](),;. "))
    if (target := mention.target) is None:
        if mention.citation and mention.citation.is_raised:  # and so perhaps a footnote's mark
            named = [at for at in named if _is_cited_by_raised_numbers(references[at])]
        return entry_meant(references, named, mention.page, mention.citation)
    linked = _linked(references, target)
    if linked in named:
        return linked
    # Where a page breaks before an entry, its link leads to the end of the page before.
    near = [at for at in named if 0 <= references[at].place.page - target.page <= 1]
    if mention.citation:
        return entry_meant(references, near, mention.page, mention.citation) if near else linked
    if target.y is None and len(near) == 1:  # it names only the page
        return near[0]
    is_named = linked is not None and index.has_words(linked, mention.words)
    return linked if is_named else None


def _is_cited_by_raised_numbers(reference: Reference) -> bool:
    sentences = reference.sentences
    return bool(sentences) and all(SUPERSCRIPT.search(sentence.text) for sentence in sentences)


def entry_meant(
    references: Sequence[Reference], fitting: list[int], page: int, citation: Citation | None
) -> int | None:
    """Of the entries that fit, the one in the next list, as each chapter may have its own."""
    if len(fitting) < 2:
        return next(iter(fitting), None)
    if citation and citation.year:
        return None
    return next((at for at in fitting if references[at].place.page >= page), fitting[-1])


def _linked(references: Sequence[Reference], target: Destination) -> int | None:
    """The entry that starts at a link's target."""
    if target.y is None:
        return None
    near = [
        (abs(target.y - y) + (abs(target.x - x) / 4 if target.x else 0), at)
        for at, (_, (page, x, y), _) in enumerate(references)
        if page == target.page and x is not None and y is not None
        if -_LINK_SLACK <= target.y - y <= _LINK_REACH
    ]
    return min(near)[1] if near else None


def first_line_at(page: PageText, target: Destination) -> int | None:
    if target.y is None:
        return None
    x, y = target.x, target.y
    below = [
        (y - line.top + (abs(line.left - x) / 4 if x is not None else 0), place)
        for place, line in enumerate(page.lines)
        if (line.top + line.bottom) / 2 < y and line.end <= page.body_end
    ]
    return min(below)[1] if below else None
