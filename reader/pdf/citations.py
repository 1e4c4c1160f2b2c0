"""From a citation in the text to its entry in the list of references."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from reader.pdf import typography
from reader.pdf.facts import Destination
from reader.pdf.page_text import Line, PageText

_YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
_NAME = r"[A-ZÀ-ÞĀ-ž][\w'’¨´ˆ˜ˇ\xad-]+"
_PARTICLES = r"(?:\b(?:[Vv][ao]n|[Dd]e[rnl]?|d[aiu]|l[ae]|te[rn]) ){0,2}"
_BY_NAME = re.compile(
    rf"{_PARTICLES}(?P<first>{_NAME})"
    rf"(?:(?P<more> et al\.?)|,? (?:and|&) {_PARTICLES}(?P<second>{_NAME}))?"
    rf",? ?[(\[]?(?P<year>{_YEAR})[)\]]?"
)
_KEY = r"(?:[A-Za-z]{2,5}\+? ?\d\d[a-z]?|\d{1,3})"  # "WLY20", or a number
_BY_KEYS = re.compile(rf"\[{_KEY}(?: ?[,;–-] ?{_KEY}){{0,30}}\]")
_AUTHORS_END = re.compile(rf"[a-z]{{2}}\. |{_YEAR}|$")
_LABEL = re.compile(r"\[\w[\w+ ]{0,9}\]|\d{1,3}\.\s")
_SIGN_OF_A_REFERENCE = re.compile(rf"\b{_YEAR}|arXiv|https?:|doi")
_FIRST_AUTHOR = 60  # characters
_MOST_LINES = 14
_AROUND = 80  # characters on either side of the pointer


class Citation(NamedTuple):
    start: int  # in the page's text
    end: int
    label: str  # a number, or the first author's family name
    year: str = ""
    others: str = ""  # the second author's family name, or "et al."

    def may_be_in(self, plain_text: str) -> bool:
        if not self.year:
            return f"[{self.label}]" in plain_text or f"{self.label}. " in plain_text
        name = typography.fold(self.label)
        return self.year in plain_text and name in typography.fold(plain_text)


class Mention(NamedTuple):
    """What the pointer is on: a link, a citation, or both."""

    page: int
    words: str
    target: Destination | None
    citation: Citation | None


def citation_at(page: PageText, offset: int) -> Citation | None:
    around = (page.text, max(offset - _AROUND, 0), offset + _AROUND)
    for found in _BY_NAME.finditer(*around):
        if found.start() <= offset <= found.end():
            others = "et al." if found["more"] else typography.clean(found["second"] or "")
            return Citation(*found.span(), typography.clean(found["first"]), found["year"], others)
    for found in _BY_KEYS.finditer(*around):
        is_label = page.lines[page.line_at(offset)].start == found.start() and _is_hanging(
            page, offset
        )
        if found.start() <= offset <= found.end() and not is_label:
            numbers = re.compile(_KEY).finditer(page.text, *found.span())
            nearest = min(numbers, key=lambda each: abs(each.start() + each.end() - 2 * offset))
            return Citation(*nearest.span(), nearest[0])
    return None


def _is_hanging(page: PageText, offset: int) -> bool:
    """Whether the line after that of an offset is indented, as in a list of references."""
    first, *rest = page.lines[page.line_at(offset) :][:2]
    return any(first.size / 3 < line.left - first.left < 4 * first.size for line in rest)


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
