"""Words such as "Figure 2" or "Eq. (7)" in a page's text, and the parts that they name."""

import re
from collections.abc import Iterator, Sequence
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
    rf"(?:[(（] ?(?P<enclosed>{labels.NUMBER}[a-z]?) ?[)）]"
    rf"|(?P<number>{labels.NUMBER})(?P<panel>[a-z](?![a-z])| ?\([a-z](?:[-–,] ?[a-z])*\))?"
    r"(?![a-z%]))"
)
_FIRST = re.compile(
    rf"{labels.SUPPLEMENT}(?P<name>{labels.names()}) ?{_ITEM}"
    r"|(?<![A-Za-z\d)\]])[(（](?P<bare>(?:[A-Z]\.?)?[1-9]\d{0,2}(?:\.\d{1,3}){0,2}[a-z]?)[)）]"
    r"|第? ?(?P<chinese>\d{1,2}(?:\.\d{1,2}){0,3}) ?小?[节章]"
)
_NEXT = re.compile(rf"(?P<joint>,? (?:and|or|to|through|&) |, ?| ?[-–—~～、和与及至] ?){_ITEM}")
# "Theorem 2 of [5]", "Lemma 1 in Quill et al. (2019)" and "[5, Theorem 2]".
_AUTHORS = r"[A-Z][\w'’´¨-]+(?: et al\.?| (?:and|&) [A-Z][\w'’´¨-]+)?,? [(\[]?(?:19|20)\d\d"
_THEIRS_AFTER = re.compile(rf",? (?:of|in|from) (?:Ref\. ?)?(?:\[\w[^\]]{{0,30}}\]|\(?{_AUTHORS})")
_THEIRS_BEFORE = re.compile(
    r"(?:\[\d{1,3}|\[[A-Z][A-Za-z+]*\d\d|[a-z.,] [(\[]?(?:19|20)\d\d[a-z]?), $"
)
_LEADS_TO_EQUATION = re.compile(
    r"(?:\b(?:in|of|by|from|into|using|see|with|via|cf\.|between)|\d\),? (?:and|or|to)) $", re.I
)
_LISTED = re.compile(r"[(（](\d{1,2})[)）] ?(?!(?:and|or|to|is|are|in|we|holds)\b)\w")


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
        before = text[max(first.start() - 20, 0) : first.start()]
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
        yield CrossReference(*first.span(), label)
        item, is_plural = first, first["name"].rstrip(".").endswith(("s", "S", "§§"))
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
    kind, (name, _, number) = labels.kind_of(label), label.partition(" ")
    wanted = labels.steps(number)
    numbered = [
        (part, labels.steps(part.label.partition(" ")[2]))
        for part in parts
        if part.kind == kind and part.label
    ]
    same = [part for part, steps in numbered if steps == wanted]
    if not same and wanted:
        same = [part for part, steps in numbered if _is_slip(wanted, steps, kind == "equation")]
    named = [part for part in same if part.label.startswith(name)]
    if target:
        # A link to a float may lead to the top of its page, or to the page before.
        there = [part for part in named or same if part.rect.page == target.page]
        if there:
            return part_at(there, target) or there[0]
    if not named and (kind == "section" or _shares_a_counter(parts, name, same)):
        named = same
    return _meant(named, parts, near_page) if named else None


def _is_slip(wanted: tuple[str, ...], printed: tuple[str, ...], is_equation: bool) -> bool:
    """Whether "2" stands for "II", or "(7)" for "(7a)", or the other way round."""
    if is_equation and (wanted[-1].islower() != printed[-1].islower()):
        return wanted in (printed[:-1], (*printed, wanted[-1]))
    first, other = wanted[0], printed[0]
    return wanted[1:] == printed[1:] and labels.arabic(first) == labels.arabic(other)


def _shares_a_counter(parts: Sequence[Part], name: str, same: list[Part]) -> bool:
    """Whether "Theorem 4" can only mean Lemma 4, as all statements are numbered in one run."""
    if not same or same[0].kind != "statement" or name not in ("Theorem", "Lemma", "Proposition"):
        return False
    found = {part.label for part in parts if part.kind == "statement"}
    numbers = {label.partition(" ")[2] for label in found}
    return len(numbers) == len(found) > 2 and len({label.split()[0] for label in found}) > 1


def _meant(named: list[Part], parts: Sequence[Part], page: int) -> Part:
    """Of parts with one label, the first, unless the numbers began again before this page."""
    first = named[0]
    if len(named) == 1 or first.kind == "statement":
        return first
    name = first.label.partition(" ")[0]
    starts = [
        part.rect.page for part in parts if part.label in (f"{name} 1", f"{name} I", f"{name} A")
    ]
    # A run's text may begin on the page before its first part.
    start = max((each for each in starts[1:] if each <= page + 1), default=0)
    return next((part for part in named if part.rect.page >= start), named[-1])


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
