"""The authors with which a citation begins."""

import re
from typing import NamedTuple

from reader.formats.fields.names import given_family, is_organisation, with_et_al
from reader.formats.lists import phrases
from reader.formats.lists.phrases import YEAR, length
from reader.records.paper import CHINESE

KIND = r"\[(?:[A-Z]{1,2})(?:/[A-Z]{2})?\]"  # of work, in a Chinese citation
QUOTED = re.compile(r'["“]((?:[^"“”]|“[^"“”]*”)+)["”]|[‘\'](\w.{3,300}?)[’\'](?=[,.]|(?<=[,.?].) )')
LEADING_YEAR = re.compile(
    rf"\(?(?:({YEAR}|1[6-8]\d\d)[a-z]?(?:, \w+\.?(?: \d\d?(?:[-–]\d\d?)?)?)?|n\. ?d\.|in press)"
    r"(?:\)[.,:]?|[.,]) "
)
_CAPITAL = "[A-ZÀ-ÖØ-ÞĆČĐİŁŚŞŠŻŽ]"
_FAMILY = r"(?:[a-z]{2,3} ){0,2}(?:(?:[dlO]['’]|[ae]l-)\w|[^\W\d_a-z][^\W\d_])[\w'’-]*"
_MARKS = r"[*†‡]*"
_BETWEEN = r"(?:[,;]? (?:and |AND |& |\.\.\. |\. \. \. |… )*)?"
_SUFFIX = r"(?:,? (?:Jr|Sr|II|III|2nd|3rd)\b\.?)?"
# "Tarsk, I. J., & Vell, O." and "Tarsk IJ, Vell O."
_FAMILY_FIRST = re.compile(
    rf"(?P<family>{_FAMILY}(?: {_FAMILY}){{0,2}}?){_MARKS}{_SUFFIX},? "
    rf"(?P<initials>{_CAPITAL}(?:(?:\.[ -]?| |-)?{_CAPITAL}|\.?-[a-z]|\. ?[a-z](?=\.)){{0,3}}"
    r"(?:(?<=[A-Z]{2})[a-z]\b)?)"
    rf"(?={_MARKS}(?:[.,;:]| \(| (?:and|AND|&) | et al| Jr\b))\.?{_MARKS}{_SUFFIX}{_BETWEEN}"
)
_INITIALS_FIRST = re.compile(
    rf"(?P<initials>{_CAPITAL}\.[ -]?(?:(?:{_CAPITAL}|[a-z])\.[ -]?){{0,3}})"
    rf"(?P<family>{_FAMILY}(?: {_FAMILY}){{0,2}}?){_MARKS}{_SUFFIX}"
    rf"(?=[,.:]| (?:and|AND|&) | et al| \(){_BETWEEN}"
)
_TURNED_NAME = re.compile(rf"{_FAMILY}(?: {_FAMILY})?, {_FAMILY}(?: {_FAMILY}| [A-Z]\.?){{0,2}}")
_ET_AL = re.compile(r"et\.? al\b\.?|(?:\d+ )?others\b")
_EDITORS = re.compile(r"[ ,.]*(?:\((?:[Ee]ds?|[Ee]ditors?)\.?\)|\beds?\.|\beditors?\b)")
_END_OF_NAMES = re.compile(
    rf"(?<![ .-]{_CAPITAL})(?<!^{_CAPITAL})(?<![.-][a-z])(?<! St)\.(?:\s|(?![ -~]))"
    rf"|(?<=[\u3400-\u9fff])\.|:\s|\s(?=[\"“‘]|\(?{YEAR}|\(n\. ?d|\([Ee]d)"
)
# A team or a name of another form, amid names with initials.
_ODD_NAME = re.compile(
    r"(?P<name>[^\s\d,;:(“\"]{1,30}(?: [^\s\d,;:(“\"]{1,30}){0,3}?"
    rf"(?:, (?:{_CAPITAL}\. ?){{1,3}})?)"
    r"(?:[,;]? (?:and|AND|&) |[,;] )"
)
_ODD_LAST_NAME = re.compile(
    r"(?P<name>[^\W\d][\w'’-]*(?: [^\W\d][\w'’-]*){0,3}?(?:, (?:[A-Z]\.)+(?= ))?)"
    r"(?:, |(?=\.| \()|(?<=\.) )"
)
_NAME_LIKE = re.compile(r"[^\W\d][\w'’-]*(?: [^\W\d][\w'’-]*){0,3}")
# "Tarsk, Ilo, Vell, Oda B, and Fen, Ari J."
_TURNED = rf"{_FAMILY}, {_FAMILY}(?: {_FAMILY})?(?: {_CAPITAL}\b\.?){{0,2}}"
_ALL_TURNED = re.compile(
    rf"(?:{_TURNED}[,;]? ){{1,99}}(?:and {_TURNED}(?:\.|(?<=\.)|(?= \())|et al\.)"
)
_BEFORE_THE_LAST = (" and ", " AND ", " & ")
_NAMED_METHOD = re.compile(r"[^.,]+ [A-Z]{3,}s?(?: and )?")  # as in "Deformable DETR"
_LAST_NAME = re.compile(r"(?:\b(?:and|&) [^,:]{3,40}|et al\.?), ")
_BETWEEN_NAMES = re.compile(r"[,;，、] ?|\band |& ")


class Byline(NamedTuple):
    authors: list[str]
    end: int
    is_sure: bool  # by initials, "et al." or what follows. Other names look like any capitals
    are_editors: bool = False


def byline_of(text: str, *, is_reference: bool = False) -> Byline | None:
    """The names that begin a text. A bibliography's entry has some, so there less must show it."""
    found = _abbreviated_names(text, is_reference)
    found = found or (_any_names(text) if is_reference else _whole_names(text))
    if not found:
        return None
    editors = _EDITORS.match(text, found.end)
    end = editors.end() if editors else found.end
    names = with_et_al(found.authors, text[: found.end].rstrip(" ,:"))
    return Byline(names, end, found.is_sure, names_editors(text[:end]))


def names_editors(byline: str) -> bool:
    return bool(re.search(rf"{_EDITORS.pattern}\W*$", byline[-20:]))


def _abbreviated_names(text: str, is_reference: bool) -> Byline | None:
    for pattern in (_FAMILY_FIRST, _INITIALS_FIRST):
        names, end = _listed(text, pattern, with_odd_ones=is_reference)
        if not names:
            continue
        if others := _ET_AL.match(text, end):
            return Byline(names, others.end(), True)
        # "Ilo J. Tarsk" begins just like "Tarsk I. Slow maps".
        is_lone = len(names) == 1 and not re.search(
            rf"^[^,.]+, [A-Z]\b|^(?:[A-Z]\.[ -]?)+[^:.]{{2,}}[,.] |{KIND}", text
        )
        following = re.split("[,.(]| and ", text[end : end + 100])[0].strip()
        is_cut = phrases.is_name(following or "x")
        if is_reference:
            is_open = text[:end].endswith((", ", *_BEFORE_THE_LAST)) and " " in following
            is_doubtful = (is_lone or (is_open and len(names) == 1)) and length(following) <= 3
            is_lone, is_cut = False, is_cut and is_doubtful
        if not (is_lone or is_cut or _NAMED_METHOD.fullmatch(text[:end])):
            return Byline(names, end, True)
    return None


def _listed(text: str, pattern: re.Pattern[str], *, with_odd_ones: bool) -> tuple[list[str], int]:
    """The names of one form that begin a text, and their end."""
    names: list[str] = []
    end, is_last, odd_ones = 0, False, 0
    while True:
        if with_odd_ones and len(names) == 1 and _INITIALS_FIRST.match(text, end):
            pattern = _INITIALS_FIRST  # some styles turn only the first name round
        if (name := pattern.match(text, end)) and _is_family(name["family"]):
            initials = re.sub(r"(\w)", r"\1. ", re.sub("[. ]", "", name["initials"]))
            family = name["family"].title() if name["family"].isupper() else name["family"]
            names.append(initials.replace(" -", "-") + family)
        elif with_odd_ones and (name := _odd_name(text, end, pattern, is_last)):
            names.append(given_family(name["name"]))
            odd_ones += 1
        else:
            break
        end = name.end()
        if is_last or not name[0].endswith((", ", "; ", *_BEFORE_THE_LAST, "... ", ". . . ", "… ")):
            break
        is_last = name[0].endswith(_BEFORE_THE_LAST)
    # "Oda Vell, Ilo J. Tarsk" has one name that seems to end in an initial.
    is_alike = len(names) - odd_ones > min(odd_ones, 1) or re.match(r"[^.]+, [A-Z]\.", text[:end])
    return (names, end) if is_alike else ([], 0)


def _is_family(text: str) -> bool:
    return text != "Part" and (" " not in text or phrases.is_name(text))


def _odd_name(text: str, at: int, pattern: re.Pattern[str], is_last: bool) -> re.Match[str] | None:
    name = (_ODD_LAST_NAME if is_last else _ODD_NAME).match(text, at)
    if not name or _ET_AL.match(text, at):
        return None
    if is_last:
        return None if name["name"].islower() else name
    following = pattern.match(text, name.end())
    if re.search(r"\w\w\. ", name[0]) or not (following or LEADING_YEAR.match(text, name.end())):
        return None
    # A short title may stand between the authors and "J. Moss. Res.".
    is_title = pattern is _INITIALS_FIRST and at and "." not in name[0]
    return None if is_title and not (following and following[0].endswith(" ")) else name


def _whole_names(text: str) -> Byline | None:
    found = _END_OF_NAMES.search(text)
    head = text[: found.start()] if found else ""
    names = phrases.authors_in(head, is_labelled=bool(_TURNED_NAME.fullmatch(head)))
    if not (found and names and all(map(phrases.is_name, names))):
        return None
    is_sure = _is_sure(text, found)
    is_dated = LEADING_YEAR.match(text, found.end())
    is_dblp = found[0] == ": " and re.search(rf"{YEAR}(?:: [\d-]+|\))$", text)
    is_several = len(names) > 1 and (found[0] != ": " or is_dblp)
    return Byline(names, found.end(), is_sure) if is_sure or is_dated or is_several else None


def _is_sure(text: str, end_of_names: re.Match[str]) -> bool:
    quoted = QUOTED.match(text, end_of_names.end())
    is_marked = _ET_AL.search(text, 0, end_of_names.end()) or re.search(KIND, text)
    return bool(is_marked or (quoted and " " in quoted[0]))


def _any_names(text: str) -> Byline | None:
    """Names of any form, teams among them, up to the first sign that they end."""
    if turned := _ALL_TURNED.match(text):
        names = re.findall(_TURNED, turned[0].replace(" and ", "; "))
        return Byline(list(map(given_family, names)), turned.end(), True)
    if not (found := _END_OF_NAMES.search(text)):
        return None
    head = text[: found.start()]
    # Some styles part the names from the title by a comma only.
    last = _LAST_NAME.search(head)
    is_title_next = last and (found[0] == ": " or not _may_be_name(head[last.end() :]))
    if last and is_title_next and (names := names_in(head[: last.end() - 2])):
        return Byline(names, last.end(), len(names) > 2)
    if names := names_in(head):
        is_dblp = " " in names[0] and re.search(rf"{YEAR}(?:: [\d-]+|\))\.?$", text)
        if found[0] != ": " or len(names) > 2 or is_dblp or is_organisation(head):
            return Byline(names, found.end(), len(names) > 2 or _is_sure(text, found))
    first, comma, rest = head.partition(", ")
    if (
        comma
        and " " in first
        and phrases.is_name(first)
        and not phrases.is_name(rest.split(",")[0])
    ):
        return Byline([first], len(first) + 2, False)
    return None


def names_in(text: str) -> list[str]:
    """The authors in a text that stands where a reference has them, or [] if they are not."""
    text = (text[:-20] + re.sub(rf"{_EDITORS.pattern}\W*$", "", text[-20:])).rstrip(". ")
    return with_et_al(_names_in(text), text)


def _names_in(text: str) -> list[str]:
    abbreviated = _abbreviated_names(f"{text}. x", is_reference=True)
    if abbreviated and abbreviated.end >= len(text):
        return abbreviated.authors
    parts = [part for part in _BETWEEN_NAMES.split(_ET_AL.sub("", text)) if part.strip(" .")]
    odd = [part for part in parts if not _may_be_name(part)]
    if (
        not parts
        or 3 * len(odd) > len(parts)
        or not all(map(_NAME_LIKE.fullmatch, map(str.strip, odd)))
    ):
        return []
    if odd and odd[-1] is parts[-1] and not (_is_capitalised(odd[-1]) and f"and {odd[-1]}" in text):
        return []
    return phrases.authors_in(text + "." * bool(re.search(r"\b[A-Z]$", text)), is_labelled=True)


def _is_capitalised(text: str) -> bool:
    return not any(word.islower() for word in text.split())


def _may_be_name(text: str) -> bool:
    text = text.strip(" .*")
    if text in ("", "等") or phrases.is_name(text):
        return True
    if CHINESE.match(text):
        return text.endswith((*"组局部会院所", "中心", "大学", "公司"))
    is_team = is_organisation(text) and length(text) <= 8 and phrases.is_capitalised(text)
    return is_team or bool(re.fullmatch(rf"(?:{_CAPITAL}\.[ -]?){{1,3}}\S+", text))
