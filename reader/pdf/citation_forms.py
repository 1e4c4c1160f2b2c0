"""The forms in which a text cites: by author and year, by keys in brackets, by raised numbers."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reader.pdf import typography
from reader.pdf.entry_index import ET_AL, EntryIndex

_YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
_ONE_YEAR = re.compile(rf"{_YEAR}|[a-z]")
# As in "2020a,b; 2021". The look-behind comes second, as a pattern that starts plainly is faster.
_YEARS = re.compile(
    r"[12](?<![\w./:–-].)[089]\d\d[a-z]?(?![\w%]|\.\d)"
    rf"(?:[,;]\s?(?:{_YEAR}|[a-z](?=[,;)\]]))){{0,12}}"
)
_NAME = (
    r"(?:[¨´ˆ˜ˇ]?[A-ZÀ-ÞĀ-žΑ-Я](?:[A-Za-zÀ-žα-я\u0300-\u036fﬀ-ﬆ'’`¨´ˆ˜ˇ˘˙˚¸˝\xad-]| [¨´ˆ˜ˇ˘˙˚¸˝])++"
    r"|[\u3400-\u9fff]{2,3}?)"
)
_PARTICLES = r"(?:(?:[Vv][ao]n|[Dd]e[rnl]?|[Dd][aiu]|[Ll][ae]|te[rn]|dos|el)\s){0,2}"
_NAMES_BEFORE = re.compile(
    rf"(?P<earlier>(?:{_NAME},\s){{0,9}}){_PARTICLES}(?P<first>{_NAME})"
    r"(?:(?P<more>,?\set\.?\s?al\b\.?|\sand\s(?:colleagues|others)|\s?等人?)"
    rf"|(?:,?\sand\s|,?\s?&\s?|\s?[和与]\s?)(?:[A-Z]\.[\s-]){{0,2}}"
    rf"{_PARTICLES}(?:{_NAME}\s)??(?P<second>{_NAME}))?"
    r"(?:['’]s)?\s?[,，]?\s?(?P<bracket>[(\[（]\s?)?\Z"
)
_NO_NAME = re.compile(
    r"In|Since|From|By|Until|Of|The|January|February|March|April|June|July|August"
    r"|(?:Sept|Nov|Dec)ember|October"
)
_KEY = r"(?:[A-Z][A-Za-zÀ-ž¨´-]{0,11}\s?\+?\s?\d\d[a-z]?|\d{1,4})"  # "WLY+20", or a number
_DASH = r"\s?[-–—−‐‑~～\xad]{1,2}\s?"
_ONE_KEY = re.compile(rf"(?P<dash>{_DASH}[\[［]?)?(?P<key>{_KEY})")
_KEYS = re.compile(
    r"[\[［]\s?(?:(?:see|e\.g\.|cf\.),?\s){0,2}"
    rf"(?P<keys>{_KEY}(?:(?:\s?[,;，、]\s?|{_DASH}|[\]］]{_DASH}[\[［]){_KEY}){{0,60}})"
    r"(?:,\s(?:[A-Za-z]{2}|p\.|§)[^\[\]]{0,30})?\s?[\]］]"  # as in "[3, Lemma 2]"
)
# An operator, or a variable. Some fonts give "2" for the "∈" of "x ∈ [1, 2]".
_BEFORE_AN_INTERVAL = re.compile(
    r"(?:[∈∉=×⊂⊆→←<>≤≥∼∪∩^_]\s?|(?<![\w.+-])[^\W\d\u3400-\u9fff]|\W[A-Za-z]\s\d?\s?2\s)\Z"
)
_NAMED_INTERVAL = re.compile(
    r"(?:\b(?:interval|range|between|within|shape|size)s?(?: of| is)?|区间|范围)\s?\Z"
)
_AFTER_AN_INTERVAL = re.compile(r"\s?[=×→←≤≥∈∪∩⊂⊆]")
_NUMBERS = rf"\d{{1,3}}(?:(?:\s?,\s?|{_DASH})\d{{1,3}}){{0,30}}"
_MAY_BE_RAISED = re.compile(rf"{_NUMBERS}(?![\d+⁺]|\.\d)")
# A word that is no unit or variable, whose exponent a raised number would be.
_CITING_WORD = re.compile(
    r"(?:[A-Za-z]{2}|[\u3400-\u9fff]|\w\w\))(?<!\b[cdkmnµ]m)(?<!\b(?:sin|cos|log))"
    r"(?P<signs>[.,;:”’。，]{0,2}\s{0,3})\Z"
)
_RAISE = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWER = {raised: plain for plain, raised in _RAISE.items()}
SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]")
_RAISED = re.compile(_NUMBERS.replace(r"\d", SUPERSCRIPT.pattern))
_IN_PARENTHESES = re.compile(
    rf"\((?<=[a-z.]{{3}}\s.)(?<![Ee]q\.\s.)(?<![Ee]quation\s.)(?P<keys>{_NUMBERS})\)"
)
_AFTER_REF = re.compile(rf"ef(?<=\b[Rr]ef)s?\.?\s(?P<keys>{_NUMBERS})")
_LONGEST_NAMES = 80  # characters
_LONGEST_RANGE = 60  # entries


class Citation(NamedTuple):
    start: int  # in the page's text
    end: int
    label: str  # a number, a key, or the first author's family name
    year: str = ""
    others: str = ""  # the second author's family name, or "et al."
    earlier: tuple[str, ...] = ()  # the "Vell" of "Vell, Tarsk and Fen", which may be any word
    is_raised: bool = False

    def entries_in(self, index: EntryIndex) -> list[int]:
        """The entries that fit best. There are several if the citation does not tell them apart."""
        if not self.year:
            return index.labelled(self.label)
        return index.written_by((*self.earlier, self.label), self.others, self.year)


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
        # A lone word before a comma, such as "However", is likely no name.
        is_team = names["second"] and text.endswith(("(", "[", "; ", ";\n"), 0, names.start())
        opening, year = names.start() if is_team else names.end("earlier"), ""
        for each in _ONE_YEAR.finditer(text, *years.span()):
            left = each.start() if year else opening
            right = each.end() + (
                each.end() == years.end() and is_closed and bool(names["bracket"])
            )
            year = each[0] if each[0][0].isdigit() else year[:4] + each[0]
            yield Citation(left, right, first, year, others, earlier)


def by_key(text: str, start: int, end: int) -> Iterator[list[Citation]]:
    """The citations of each pair of brackets in a stretch of text."""
    for found in _KEYS.finditer(text, start, end):
        cited = _keys_between(text, *found.span("keys"))
        if cited and not (cited[0].label.isdigit() and _is_formula(found, len(cited))):
            yield cited


def superscripted(
    text: str, is_raised: Callable[[int, int], bool], start: int = 0, end: int | None = None
) -> str:
    """A text with superscript digits for each list of numbers that is raised after a word.

    `is_raised` is given the places of the word's last letter and of the list.
    """

    def written(numbers: re.Match[str]) -> str:
        at = start + numbers.start()
        word = _CITING_WORD.search(text, max(at - 8, 0), at)
        is_above = word and is_raised(word.start("signs") - 1, at)
        return numbers[0].translate(_RAISE) if is_above else numbers[0]

    return text[:start] + _MAY_BE_RAISED.sub(written, text[start:end]) + (text[end:] if end else "")


def lowered(text: str) -> str:
    return text.translate(_LOWER) if SUPERSCRIPT.search(text) else text


def by_raised_number(text: str, start: int, end: int) -> Iterator[list[Citation]]:
    """The citations of each list of superscript digits. They may be marks of footnotes instead."""
    for found in _RAISED.finditer(text, start, end):
        at = found.start()
        if cited := _keys_between(lowered(found[0]), 0, len(found[0])):
            yield [
                each._replace(start=at + each.start, end=at + each.end, is_raised=True)
                for each in cited
            ]


def in_parentheses(text: str) -> Iterator[list[Citation]]:
    """The citations such as "(1, 2)". Most texts refer to their equations in that way."""
    return filter(
        None, (_keys_between(text, *it.span("keys")) for it in _IN_PARENTHESES.finditer(text))
    )


def after_ref(text: str) -> Iterator[list[Citation]]:
    """The citations such as "ref. 3", which stand where a raised number would mislead."""
    return filter(None, (_keys_between(text, *it.span("keys")) for it in _AFTER_REF.finditer(text)))


def _keys_between(text: str, start: int, end: int) -> list[Citation]:
    """The citations of a list such as "1, 3-7". Those within a range have empty spans."""
    cited: list[Citation] = []
    for each in _ONE_KEY.finditer(text, start, end):
        key, at = each["key"], each.start("key")
        if key.startswith("0"):  # an interval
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
