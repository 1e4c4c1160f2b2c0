"""The citations in a paper's text, and the entry of its bibliography that each means."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from reader.pdf import typography
from reader.pdf.entry_index import ET_AL, EntryIndex
from reader.pdf.facts import Destination
from reader.pdf.page_text import Line, PageText
from reader.pdf.structure import Reference

_YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
_ONE_YEAR = re.compile(rf"{_YEAR}|[a-z]")
# As in "2020a,b; 2021". The look-behind comes second, as a pattern that starts plainly is faster.
_YEARS = re.compile(
    r"[12](?<![\w./:–-].)[089]\d\d[a-z]?(?![\w%]|\.\d)"
    rf"(?:[,;]\s?(?:{_YEAR}|[a-z](?=[,;)\]]))){{0,12}}"
)
_NAME = (
    r"(?:[A-ZÀ-ÞĀ-žΑ-Я](?:[A-Za-zÀ-žα-я\u0300-\u036fﬀ-ﬆ'’`¨´ˆ˜ˇ˘˙˚¸˝\xad-]| [¨´ˆ˜ˇ˘˙˚¸˝])++"
    r"|[\u3400-\u9fff]{2,3}?)"
)
_PARTICLES = r"(?:(?:[Vv][ao]n|[Dd]e[rnl]?|[Dd][aiu]|[Ll][ae]|te[rn]|dos|el)\s){0,2}"
_NAMES_BEFORE = re.compile(
    rf"(?P<earlier>(?:{_NAME},\s){{0,5}}){_PARTICLES}(?P<first>{_NAME})"
    r"(?:(?P<more>,?\set\.?\s?al\b\.?|\sand\s(?:colleagues|others)|\s?等人?)"
    rf"|(?:,?\s(?:and|&)\s|\s?[和与]\s?){_PARTICLES}(?:{_NAME}\s)??(?P<second>{_NAME}))?"
    r"(?:['’]s)?\s?[,，]?\s?(?P<bracket>[(\[（]\s?)?\Z"
)
_NO_NAME = re.compile(
    r"In|Since|From|By|Until|Of|The|January|February|March|April|June|July|August"
    r"|(?:Sept|Nov|Dec)ember|October"
)
_KEY = r"(?:[A-Z][A-Za-zÀ-ž¨´-]{0,11}\s?\+?\s?\d\d[a-z]?|\d{1,4})"  # "WLY+20", or a number
_DASH = r"\s?[-–—−‐‑~～\xad]{1,2}\s?"
_ONE_KEY = re.compile(rf"(?P<dash>{_DASH})?(?P<key>{_KEY})")
_KEYS = re.compile(
    r"[\[［]\s?(?:(?:see|e\.g\.|cf\.),?\s){0,2}"
    rf"(?P<keys>{_KEY}(?:(?:\s?[,;，、]\s?|{_DASH}|[\]］]{_DASH}[\[［]){_KEY}){{0,60}})"
    r"(?:,\s(?:[A-Za-z]{2}|p\.|§)[^\[\]]{0,30})?\s?[\]］]"  # as in "[3, Lemma 2]"
)
_BEFORE_AN_INTERVAL = re.compile(
    r"(?:[∈∉=×⊂⊆→←<>≤≥∼∪∩^_]\s?|(?<![\w.+-])[^\W\d\u3400-\u9fff]|\W[A-Za-z]\s\d?\s?2\s)\Z"
)
_NAMED_INTERVAL = re.compile(
    r"(?:\b(?:interval|range|between|within|shape|size)s?(?: of| is)?|区间|范围)\s?\Z"
)
_AFTER_AN_INTERVAL = re.compile(r"\s?[=×→←≤≥∈∪∩⊂⊆]")
_LONGEST_NAMES = 70  # characters
_LONGEST_RANGE = 60  # entries
_AROUND = 300  # characters on either side of the pointer
_LINK_SLACK = 6  # points by which a link may lead below the top of its entry
_LINK_REACH = 30  # and above it


class Citation(NamedTuple):
    start: int  # in the page's text
    end: int
    label: str  # a number, a key, or the first author's family name
    year: str = ""
    others: str = ""  # the second author's family name, or "et al."
    earlier: tuple[str, ...] = ()  # the "Vell" of "Vell, Tarsk and Fen", which may be any word

    def entries_in(self, index: EntryIndex) -> list[int]:
        """The entries that fit best. There are several if the citation does not tell them apart."""
        if not self.year:
            return index.labelled(self.label)
        return index.written_by((*self.earlier, self.label), self.others, self.year)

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


def by_name(text: str, start: int, end: int) -> Iterator[Citation]:
    """The citations by author and year in a stretch of text."""
    for years in _YEARS.finditer(text, start, end):
        names = _NAMES_BEFORE.search(text, max(years.start() - _LONGEST_NAMES, 0), years.start())
        if not names or _NO_NAME.fullmatch(names["first"]):
            continue
        is_closed = text.startswith((")", "]", "）"), years.end())
        is_listed = text.startswith((";", ",", "；", ":"), years.end())
        if not (names["bracket"] or names["more"] or names["second"] or is_closed or is_listed):
            continue
        first = typography.clean(names["first"])
        others = ET_AL if names["more"] else typography.clean(names["second"] or "")
        earlier = tuple(typography.clean(names["earlier"]).replace(",", " ").split())
        year = ""
        for each in _ONE_YEAR.finditer(text, *years.span()):
            left = each.start() if year else names.end("earlier")
            right = each.end() + (
                each.end() == years.end() and is_closed and bool(names["bracket"])
            )
            year = each[0] if each[0][0].isdigit() else year[:4] + each[0]
            yield Citation(left, right, first, year, others, earlier)


def by_key(text: str, start: int, end: int) -> Iterator[list[Citation]]:
    """The citations of each pair of brackets in a stretch of text."""
    for found in _KEYS.finditer(text, start, end):
        cited = keys_between(text, *found.span("keys"))
        if cited and not (cited[0].label.isdigit() and _is_formula(found, len(cited))):
            yield cited


def keys_between(text: str, start: int, end: int) -> list[Citation]:
    """The citations of a list such as "1, 3-7". Those within a range have empty spans."""
    cited: list[Citation] = []
    for each in _ONE_KEY.finditer(text, start, end):
        key, at = each["key"], each.start("key")
        if key.startswith("0"):
            return []
        if each["dash"] and cited and key.isdigit() and cited[-1].label.isdigit():
            within = range(int(cited[-1].label) + 1, int(key))
            if len(within) <= _LONGEST_RANGE:
                cited += (Citation(at, at, str(number)) for number in within)
        cited.append(Citation(at, each.end(), key))
    return cited


def _is_formula(keys: re.Match[str], count: int) -> bool:
    """Whether numbers in brackets are an interval, a vector or an index."""
    before = keys.string[max(keys.start() - 16, 0) : keys.start()]
    if _BEFORE_AN_INTERVAL.search(before, len(before) - 7):
        return True
    is_named = count > 1 and _NAMED_INTERVAL.search(before)
    return bool(is_named or _AFTER_AN_INTERVAL.match(keys.string, keys.end()))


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
