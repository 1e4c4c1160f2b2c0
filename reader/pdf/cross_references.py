"""Words such as "Figure 2" or "Eq. (7)" in a page's text, and the parts that they name."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from reader.pdf import labels
from reader.pdf.facts import Destination
from reader.pdf.page_text import PageText
from reader.pdf.structure import Part
from reader.pdf.typography import SOFT_HYPHEN

_REACH = 300  # characters around a place that can bear on what it names
_TARGET_ABOVE = 45  # points by which a link's target may lie above its part
_TARGET_BESIDE = 30

_ITEM = (
    rf"(?:[(（] ?(?P<enclosed>{labels.NUMBER}(?:-\d\d?)?[a-z]?) ?[)）]"
    rf"|(?P<number>{labels.NUMBER})(?P<panel>[a-z](?![a-z])| ?\([a-z](?:[-–,] ?[a-z])*\))?"
    r"(?![a-z%]))"
)
_FIRST = re.compile(
    rf"{labels.SUPPLEMENT}(?P<name>{labels.names()}) ?{_ITEM}"
    r"|(?<![A-Za-z\d)\]])[(（](?P<bare>(?:[A-Z]\.?)?[1-9]\d{0,2}(?:\.\d{1,3}){0,2}[a-z]?)[)）]"
    r"|第? ?(?P<chinese>\d{1,2}(?:\.\d{1,2}){0,3}) ?小?[节章]"
)
_DASHED = re.compile(r"(?<=\d)-\d\d?(?!\d)")
_NEXT = re.compile(rf"(?P<joint>,? (?:and|or|to|through|&) |, ?| ?[-–—~～、和与及至] ?){_ITEM}")
# "Theorem 2 of [5]", "Lemma 1 in Quill et al. (2019)" and "[5, Theorem 2]".
_AUTHORS = r"[A-Z][\w'’´¨-]+(?: et al\.?| (?:and|&) [A-Z][\w'’´¨-]+)?,? [(\[]?(?:19|20)\d\d"
_THEIRS_AFTER = re.compile(rf",? (?:of|in|from) (?:Ref\. ?)?(?:\[\w[^\]]{{0,30}}\]|\(?{_AUTHORS})")
_THEIRS_BEFORE = re.compile(
    r"(?:(?:\[\d{1,3}|\[[A-Z][A-Za-z+]*\d\d|(?:[A-Z][^\W\d]{2,}|al\.),? [(\[]?(?:19|20)\d\d[a-z]?),"
    r"|\btheir) $"
)
_LEADS_TO_EQUATION = re.compile(
    r"(?:\b(?:in|of|by|from|into|using|see|with|via|cf\.|between)|\d\),? (?:and|or|to)) $", re.I
)
_LISTED = re.compile(r"[(（](\d{1,2})[)）] ?(?!(?:and|or|to|is|are|in|we|holds)\b)\w")
_APPENDIX = re.compile("appendi|supplement", re.IGNORECASE)
_RESULTS = ("Theorem", "Lemma", "Proposition", "Corollary")


class CrossReference(NamedTuple):
    start: int
    end: int
    label: str  # as a `Part` has it


def cross_reference_at(page: PageText, offset: int) -> CrossReference | None:
    near = _between(page, max(offset - _REACH, 0), offset + _REACH)
    return next((each for each in near if each.start <= offset < each.end), None)


def cross_references_in(page: PageText) -> list[CrossReference]:
    """Those to the paper's own parts, in the order of the text."""
    return list(_between(page, 0, len(page.text)))


def _between(page: PageText, start: int, end: int) -> Iterator[CrossReference]:
    places = [at for at, each in enumerate(page.text[start:end], start) if each != SOFT_HYPHEN]
    text, at = page.text[start:end].replace(SOFT_HYPHEN, ""), 0
    while first := _FIRST.search(text, at):
        found = list(_series(first))
        at = found[-1].end if found else first.end()
        before = text[max(first.start() - 32, 0) : first.start()]
        if not (_THEIRS_AFTER.match(text, at) or _THEIRS_BEFORE.search(before)):
            for each in found:
                yield CrossReference(places[each.start], places[each.end - 1] + 1, each.label)


def _series(first: re.Match[str]) -> Iterator[CrossReference]:
    """Each number of "Figs. 2, 3 and 5". The first one's span has the name too."""
    if first["chinese"]:
        yield CrossReference(*first.span(), f"Section {first['chinese']}")
    elif first["bare"]:
        if _is_equation(first):
            yield CrossReference(*first.span(), f"Equation {first['bare']}")
    elif label := _label(first, first):
        item, is_plural = first, first["name"].rstrip(".").endswith(("s", "S", "§§"))
        # "Figure 3-2" is of the third chapter, but "Figures 3-5" are a range.
        if not is_plural and (dashed := _DASHED.match(first.string, first.end())):
            yield CrossReference(first.start(), dashed.end(), label + dashed[0])
            return
        yield CrossReference(*first.span(), label)
        while (after := _NEXT.match(first.string, item.end())) and (label := _label(first, after)):
            # After "In Table 2, 15 runs" or "Figure 2 and A", the text has gone on.
            is_alike = _form(after) == _form(first) or (is_plural and after["joint"] != "-")
            if not is_alike or (after["joint"][0] == "," and not (is_plural or after["enclosed"])):
                return
            yield CrossReference(after.end("joint"), after.end(), label)
            item = after


def _form(item: re.Match[str]) -> tuple[bool, bool]:
    return bool(item["enclosed"]), (item["enclosed"] or item["number"])[0].isdigit()


def _label(first: re.Match[str], item: re.Match[str]) -> str:
    name, number = first["name"], item["enclosed"] or item["number"]
    label = labels.label(name, labels.supplementary(number, first["supplement"]))
    kind = labels.kind_of(label)
    if kind == "equation":
        label += (item["panel"] or "").strip(" ()")[:1]
    elif (
        item["enclosed"] and number[0].isdigit() and (name.islower() or label.startswith("Problem"))
    ):
        return f"Equation {number}"  # "the problem (7)"
    # In "the table I made" and "this problem3", what follows is a word or a footnote's mark.
    is_joined = first.start("number") == first.end("name") and name[-1] != "."
    is_word = number.isalpha() and (name.islower() or not name.isascii())
    if (is_word and len(number) == 1 and kind != "section") or (
        is_joined and name.islower() and kind == "statement"
    ):
        return ""
    return label


def _is_equation(bare: re.Match[str]) -> bool:
    """Whether "(2)" names an equation, and not an item of a list or a value."""
    text, (start, end) = bare.string, bare.span()
    before = text[max(start - 14, 0) : start]
    if _LEADS_TO_EQUATION.search(before):
        return True
    if bare["bare"].isdecimal() and _LISTED.match(text, start):
        near = _LISTED.finditer(text, max(start - _REACH, 0), end + _REACH)
        listed = {
            int(each[1])
            for each in near
            if not _LEADS_TO_EQUATION.search(text[max(each.start() - 14, 0) : each.start()])
        }
        number = int(bare["bare"])
        if number - 1 in listed or (number == 1 and 2 in listed):
            return False
    return bool(re.search(r"(?:[a-z]{2} |[\u3400-\u9fff(（] ?|\d\)[,–-] ?)$", before))


def part_named(
    parts: Sequence[Part], label: str, near_page: int, target: Destination | None = None
) -> Part | None:
    """The part that a label on a page names. `target` is where a link on its words leads."""
    kind, name = labels.kind_of(label), _name(label)
    wanted, family = _steps(label), [part for part in parts if part.kind == kind and part.label]
    if not wanted:
        return None
    same = [part for part in family if _steps(part.label) == wanted]
    if not same and (dashed := _DASHED.search(label)) and kind != "section":  # a range after all
        return part_named(parts, label[: dashed.start()], near_page, target)
    slips = [] if same else [part for part in family if _is_slip(wanted, _steps(part.label))]
    named = [part for part in same or slips if _name(part.label) == name]
    if target:
        # A link may lead to the foot of the page before.
        for page in (target.page, target.page + 1):
            if there := [part for part in named or same or slips if part.rect.page == page]:
                return part_at(there, target) or there[0]
        return None
    if not named and same and _is_misnamed(label, same[0], family):
        named = same
    if not named and name == "Section":
        named = [part for part in slips if _name(part.label) == "Chapter"]
    if not named and kind == "equation" and label.split()[1][0].isupper():  # a bare "(A1)"
        named = [p for p in parts if p.kind == "statement" and _steps(p.label) == wanted]
    return _meant(named, parts, near_page) if named else None


def _name(label: str) -> str:
    return label.partition(" ")[0]


def _steps(label: str) -> tuple[str, ...]:
    return labels.steps(label.partition(" ")[2])


def _is_slip(wanted: tuple[str, ...], printed: tuple[str, ...]) -> bool:
    """Whether "2" stands for "II", "(7)" for "(7a)", or "IV-C" for its paragraph "IV-C1"."""
    if wanted[-1].islower() or (len(wanted) == 3 and wanted[1].isupper()):
        return wanted[:-1] == printed
    if printed[-1].islower():
        return wanted == printed[:-1]
    return wanted[1:] == printed[1:] and labels.arabic(wanted[0]) == labels.arabic(printed[0])


def _is_misnamed(label: str, part: Part, family: list[Part]) -> bool:
    """Whether a part with the right number is meant, though it has another name."""
    top = _steps(label)[0]
    if part.kind == "section":
        if "Appendix" not in (_name(label), _name(part.label)) or not labels.arabic(top).isdigit():
            return True
        titles = (each.caption for each in family if each.label == f"Section {top}")
        return _name(label) == "Appendix" and any(map(_APPENDIX.match, titles))
    # Where all statements share one counter, some tools call each a theorem.
    found = {each.label for each in family}
    is_one_run = len(set(map(_steps, found))) == len(found) > 2 and len(set(map(_name, found))) > 1
    return part.kind == "statement" and _name(label) in _RESULTS and is_one_run


def _meant(named: list[Part], parts: Sequence[Part], page: int) -> Part:
    """Of parts with one label, the first in the nearest run of numbers."""
    # A statement is restated out of turn, so only its sections' numbers can begin again.
    name = "Section" if named[0].kind == "statement" else _name(named[0].label)
    runs: list[list[int]] = []
    last = ""
    for part in parts if len(named) > 1 else ():
        if _name(part.label) == name:
            if not runs or (part.label != last and part.label in (f"{name} 1", f"{name} I")):
                runs.append([])
            runs[-1].append(part.rect.page)
            last = part.label

    # The text of a run begins with its first section, but before its first float or equation.
    starts = [
        b[0] if name == "Section" else min(b[0], (a[-1] + b[0] + 1) / 2) for a, b in pairwise(runs)
    ]
    here = bisect_right(starts, page)
    return min(named, key=lambda part: abs(bisect_right(starts, part.rect.page) - here))


def part_at(parts: Sequence[Part], target: Destination) -> Part | None:
    """The part to which a link leads: the one that begins nearest to its target, or holds it."""
    x, y = target.x, target.y
    if y is None:
        return None
    near = [
        part
        for part in parts
        if part.whole.page == target.page
        and part.whole.bottom <= y <= part.whole.top + _TARGET_ABOVE
        and (part.kind != "section" or y >= part.whole.top - _TARGET_BESIDE)
        and (x is None or x <= part.whole.right)
    ]

    def distance(part: Part) -> float:
        beside = 0 if x is None else max(part.whole.left - x - _TARGET_BESIDE, 0)
        is_float = part.rect != part.whole
        return beside + (0 if is_float and y <= part.whole.top else abs(part.whole.top - y))

    return min(near, key=distance, default=None)
