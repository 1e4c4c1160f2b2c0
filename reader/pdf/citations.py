"""The citations in a paper's text, and the entry of its bibliography that each means."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from reader.pdf import typography
from reader.pdf.citation_forms import SUPERSCRIPT, by_key, by_name, by_raised_number, superscripted
from reader.pdf.citation_forms import Citation as Citation
from reader.pdf.entry_index import EntryIndex
from reader.pdf.facts import Destination
from reader.pdf.page_text import Line, PageText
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
        if not (page.lines[page.line_at(at)].start == at - 1 and _is_hanging(page, at)):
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


# What follows serves only `OpenFile.reference`.

_YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
_OLD_NAME = r"[A-ZÀ-ÞĀ-ž][\w'’¨´ˆ˜ˇ\xad-]+"
_OLD_PARTICLES = r"(?:\b(?:[Vv][ao]n|[Dd]e[rnl]?|d[aiu]|l[ae]|te[rn]) ){0,2}"
_BY_NAME = re.compile(
    rf"{_OLD_PARTICLES}(?P<first>{_OLD_NAME})"
    rf"(?:(?P<more> et al\.?)|,? (?:and|&) {_OLD_PARTICLES}(?P<second>{_OLD_NAME}))?"
    rf",? ?[(\[]?(?P<year>{_YEAR})[)\]]?"
)
_AUTHORS_END = re.compile(rf"[a-z]{{2}}\. |{_YEAR}|$")
_LABEL = re.compile(r"\[\w[\w+ ]{0,9}\]|\d{1,3}\.\s")
_SIGN_OF_A_REFERENCE = re.compile(rf"\b{_YEAR}|arXiv|https?:|doi")
_FIRST_AUTHOR = 60  # characters
_MOST_LINES = 14


def entry_for(citation: Citation, page: PageText) -> Destination | None:
    label = re.escape(typography.fold(citation.label))
    # The first author's family name comes before any comma.
    by_name = rf"(?:\[?\d+[\].] ?)?(?:(?!and )[^\s,]+ ){{0,3}}{label}\b"
    opening = re.compile(by_name if citation.year else rf"\[{label}\]|{label}\.\s")
    for place, line in enumerate(page.lines):
        text = page.text[line.start : line.end + 1]
        if not opening.match(typography.fold(text)):
            continue
        cites = _BY_NAME.search(text)
        follows_an_end = page.text[max(line.start - 2, 0) : line.start] in ("", ". ", ".\n")
        if (follows_an_end or _is_hanging(page, line.start)) and not (
            cites
            and typography.clean(cites["first"]) == citation.label
            and cites[0][-1] in "])"
            and not _is_hanging(page, line.start)
        ):
            entry = _entry(page, place, ())
            if (
                citation.year in entry
                and _SIGN_OF_A_REFERENCE.search(entry)
                and _has_coauthors(entry, citation)
            ):
                return Destination(page.number, line.left, line.top)
    return None


def _has_coauthors(entry: str, citation: Citation) -> bool:
    """Whether an entry's co-authors fit a citation, which tells "Wang" from "Wang and Zed"."""
    if not citation.year or citation.others == "et al.":
        return True
    authors = _AUTHORS_END.split(entry, 1)[0]
    if citation.others:
        return typography.fold(citation.others)[:-2] in typography.fold(authors)
    return not re.search(" and |&", authors)


def reference_at(page: PageText, target: Destination, next_page: Iterable[PageText]) -> str:
    """The text of the reference that starts at a link's target, or ""."""
    place = first_line_at(page, target)
    return "" if place is None else _entry(page, place, next_page)


def is_cited_entry(mention: Mention, entry: str) -> bool:
    """Whether the entry is what was cited. A link may lead to a figure, or a few lines astray."""
    label = mention.citation.label if mention.citation else mention.words.strip("[](),; ")
    if re.match(rf"\[{re.escape(label)}\]|{re.escape(label)}\.\s", entry):
        return bool(_SIGN_OF_A_REFERENCE.search(entry))
    if re.fullmatch(r"(?:\d{4})?[a-z]|\d{4}", label):  # as in "2021a,b"
        return bool(re.search(rf"\d{label[-2:]}\b", entry))
    name = next(iter(re.findall(r"[^\W\d_]{2,}", label)), "")
    return name[:1].isupper() and typography.fold(name) in typography.fold(entry[:_FIRST_AUTHOR])


def _entry(page: PageText, place: int, next_page: Iterable[PageText]) -> str:
    first = page.lines[place]
    lines = chain(_body(page, place), chain.from_iterable(_body(each, 0) for each in next_page))
    parts: list[str] = []
    before = first
    for its_page, line in lines:
        text = its_page.text[
            line.start : line.end + its_page.text[line.end : line.end + 1].isspace()
        ]
        is_elsewhere = line.top > before.top + 2 * line.size or its_page.number != page.number
        if parts and (len(parts) == _MOST_LINES or _ends(first, before, line, text, is_elsewhere)):
            break
        if is_elsewhere:  # in the next column, the layout cannot tell if the entry goes on
            if parts[-1].rstrip().endswith(".") and _SIGN_OF_A_REFERENCE.search("".join(parts)):
                break
            first, page = line._replace(left=line.left - line.size), its_page
        parts.append(text)
        before = line
    return " ".join(typography.clean("".join(parts)).split())


def _body(page: PageText, place: int) -> Iterator[tuple[PageText, Line]]:
    return ((page, line) for line in page.lines[place:] if line.end <= page.body_end)


def _ends(first: Line, before: Line, line: Line, text: str, is_elsewhere: bool) -> bool:
    if is_elsewhere:
        return bool(_LABEL.match(text))
    if abs(line.bottom - before.bottom) < line.size / 2:  # a label stands apart from its entry
        return False
    is_flush = line.left < first.left + line.size / 3
    is_apart = before.bottom - line.bottom > 1.45 * line.size
    is_outdented = line.left < before.left - line.size / 3
    return is_apart or (is_flush and (is_outdented or before.right < line.right - 3 * line.size))
