"""Telling names, venues, dates and titles apart by their wording alone."""

import re
from typing import NamedTuple

from reader.formats.fields.cleaning import find_year, one_line
from reader.formats.fields.names import is_chinese_name, is_organisation, people, with_et_al
from reader.formats.fields.venues import presentation_in, well_known_venue
from reader.records.paper import CHINESE

LONGEST_TITLE = 300
_LONGEST_VENUE = 160

_ORNAMENT = re.compile(
    r"(?<![\w:])(?::[a-z0-9_+-]{2,30}:)+|[\u2190-\u21ff\u2300-\u23ff\u2460-\u24ff"
    r"\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\u200b-\u200d\ufe0f\ufeff]|\d\ufe0f?\u20e3"
)
_NUMBERING = re.compile(
    r"(?:[\[(【（](?:\d{1,5}|[xX ])[\])】）]\.?"
    r"|#?\d{1,5}(?:\.\d{1,2}){0,3}(?:[.):] |[、）]|\.(?=[A-Z]))"
    r"|(?:Paper|论文) ?\d{1,4} ?[:：.])\s*"
)
_ENCLOSED = re.compile(r'["“《\[][^"“”《》\[\]]*["”》\]]')
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,6})\.?"
YEAR = r"(?:19|20)\d\d"
DATE = (
    rf"(?:{YEAR}(?:[-/.年] ?\d\d?(?:[-/.月] ?\d\d?日?|月)?|年)?(?:[T ]\d\d:\d\d\S*)?"
    rf"|(?:\d\d?[-/.]){{1,2}}{YEAR}|(?:\d\d? )?{_MONTH},?(?: \d\d?(?:st|nd|rd|th)?,?)? ?{YEAR}"
    rf"|{YEAR},? {_MONTH}(?: \d\d?)?)"
)
_DATE = re.compile(DATE, re.IGNORECASE)
_ANY_DATE = re.compile(rf"(?<![\d.]){DATE}(?![\d])|['’‘] ?\d\d\b", re.IGNORECASE)
_DISTINCTION = (
    r"\b(?:oral|spotlight|poster|highlight|(?:best|outstanding|long|short) paper(?: award)?)s?\b"
    r"|^best$"
)
_VENUE_FILLER = re.compile(
    rf"^(?:accepted|published|to appear) (?:in|at|by|to) |^in |^proc\. (?!of)"
    rf"|{_DISTINCTION}|[()\[\]]",
    re.I,
)
_PREPRINT = re.compile(r"(?:arxiv|corr)(?:\W*pre-?prints?)?(?:\W*(?:arxiv|abs)?\W*[\d.v]+)?", re.I)
_ACRONYM = re.compile(r"(?:[A-Z][a-z]*[A-Z&][A-Za-z&-]*)(?:[ _-][A-Z][A-Za-z&]*){0,2}")
_SERIAL = re.compile(
    r"\b(?:Journal|Transactions|Trans\.|Conference|Proceedings|Symposium|Workshop|Letters)(?!\w)"
    r"|^(?:Nature|Science)\b|学报"
)
_PAST_VENUE = re.compile(r"[:(\[]|(?<=.{40})[,.] ")
_AFFILIATION = re.compile(
    r"\b(?:Univ\w*|Institute|College|School|Labs?|Laboratory|Inc)\b|大学|学院|研究[院所]|实验室|机构"
)
_CITATION = re.compile(r"([^,]{2,80}(?:,? et al\.?| (?:and|&) [^,]{2,40})), ?(.*\d.*)")
_DATED_NAME = re.compile(rf"[A-Z].{{2,{_LONGEST_VENUE}}}[ ,]{YEAR}(?: Workshop)?")
_LEADING_VENUE = re.compile(
    r"([A-Z][A-Za-z]{1,9}(?:['’-]\d\d| ?20\d\d)) "
    r"(?=[A-Z]\S* \S+ \S)(?!.*(?i:challenge|competition|contest|task|workshop|tutorial|track))"
    r"|(.{3,30}?)(?::|\s?[-–—]|,)\s+"
)
# English endings that are usual in titles, and rare in names.
_WORD_ENDING = re.compile(
    r"\w(?:[st]ions?|\w{3}ments?|i[sz]ed|ated|\w\wit(?:y|ies)|[aei]tics|ology|ness|[st]ive|ical"
    r"|ient|isms?)\b",
    re.IGNORECASE,
)
# Not as the last word, which may be a family name, nor as two Chinese syllables ("Xiaoping").
_GERUND = re.compile(r"(?<!\S)(?!\wh?[aeiou]+(?:ng?)?(?:ch|\w)?ing )[A-Z][a-z]{4,30}ing [A-Z][a-z]")
_MINOR_WORD = re.compile(
    r"\b(?:for|of|with|via|the|on|to|in|from|is|are|by|at|using)\b|[:?!=/]|\d\d"
)
_TITLE_WORD = re.compile(
    r"\b(?:Is|Are|All|The|For|Of|With|Via|From|Using|Towards?|What|Why|Your)\b"
)
_ET_AL = re.compile(
    r",? ?(?:\bet\.? ?al\b\.?|and (?:\d+ )?others|\.\.\.|…|等人?$|等人?[；;].*)", re.IGNORECASE
)
_FOOTNOTE = re.compile(r"\([^()]{0,80}\)|（[^（）]{0,80}）|[*†‡§¹²³⁴⁵]+|(?<=[a-z])\d(?:,\d)*\b")
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;，；、·]|\band\b|&)\s*")
_WHOLE_NAME = re.compile(r".+ \S*\w\w")
_PARTICLE = re.compile(r"v[ao]n|d[aeiou][nrlsg]?|l[ae]|ter|el|al|bin|[a-z]{1,3}['’-][A-Z].*")
_SENTENCE = re.compile(
    r"^(?:we|our|this|these|it|if|please|here\S*|see|thanks?|feel|add(?:ed)?|welcome|check|you) "
    r"|\b(?:ha(?:s|ve) been|(?:is|are|was|were) (?:now )?(?:accepted|released|available|out))\b"
    r"|\brefer to\b|, see$|我们|欢迎|。",
    re.IGNORECASE,
)


class Publication(NamedTuple):
    venue: str = ""
    year: int | None = None
    presentation: str = ""


def unadorned(text: str) -> str:
    """A text without emoji and other ornaments."""
    return _ORNAMENT.sub("", text) if ":" in text or not text.isascii() else text


def unnumbered(text: str) -> str:
    numbering = _NUMBERING.match(text)
    return text[numbering.end() :] if numbering else text


def trimmed(text: str) -> str:
    """A text without the punctuation that joined it to its neighbours."""
    text = one_line(text).lstrip(" ,.;:|·/-–—>)]，。；：、】）").rstrip(" ,.;:|·/-–—([，；：、【（")
    enclosed = _ENCLOSED.fullmatch(text)
    return trimmed(text[1:-1]) if enclosed else text


def length(text: str) -> int:
    """The number of words in a text, counting two Chinese characters as one."""
    if text.isascii():
        return len(text.split())
    return len(CHINESE.sub(" ", text).split()) + len(CHINESE.findall(text)) // 2


def is_sentence(text: str) -> bool:
    """Whether a text is the list's author speaking, as in "We have added…", and so no title."""
    return bool(_SENTENCE.search(text))


def _is_wording(text: str) -> bool:
    """Whether a text is a phrase or an institution, and so not people's names."""
    if CHINESE.match(text) and not any(map(is_chinese_name, _BETWEEN_NAMES.split(text))):
        return True
    signs = (_WORD_ENDING, _GERUND, _AFFILIATION)
    return any(sign.search(text) for sign in signs) or is_organisation(text)


def looks_like_title(text: str) -> bool:
    """Whether a bare line has the capitals or the wording of a paper's title."""
    return "，" not in text and (is_capitalised(text) or _is_wording(text))


def is_capitalised(text: str) -> bool:
    """Whether nearly all of a text's longer words begin with a capital, as in titles and names."""
    words = [word for word in text.split() if len(word) > 4]
    return 5 * sum(word[0].islower() for word in words) <= len(words)


def publication_in(text: str, *, is_labelled: bool = False) -> Publication | None:
    """The venue, year and presentation in a text that gives nothing else, or None."""
    text = trimmed(text) if len(text) < 4 * _LONGEST_VENUE else ""
    if not text or len(text) > _LONGEST_VENUE:
        return None
    if _PREPRINT.fullmatch(text) and not re.search(rf"\W{YEAR}(?:\.\d\d?)?$", text):
        return Publication("arXiv")
    date = _ANY_DATE.search(text)
    year = _year_of(date[0]) if date else None
    name = trimmed(_VENUE_FILLER.sub(" ", _ANY_DATE.sub(" ", text)))
    if (short := re.fullmatch(r"([A-Za-z ]+?)[ -]?([012]\d)", name)) and well_known_venue(short[1]):
        name, year = short[1], year or 2000 + int(short[2])
    found = Publication(name, year, presentation_in(text))
    if not name:
        return found if date or re.search(_DISTINCTION, text, re.IGNORECASE) else None
    if _PREPRINT.fullmatch(name):
        return found._replace(venue="arXiv")
    if name.lower() in ("preprint", "misc"):
        return found._replace(venue="")
    known = well_known_venue(name)
    if known and known != "arXiv" and (year or is_labelled or length(name) <= 2):
        return found._replace(venue=known)
    # A title may come before the venue's name.
    is_serial = _ACRONYM.fullmatch(name) or _SERIAL.search(_PAST_VENUE.split(text)[0])
    is_venue = year and is_serial and not _AFFILIATION.search(name)
    return found if is_labelled or is_venue else None


def dated_venue(text: str, *, may_have_subtitle: bool = False) -> Publication | None:
    """Any name with a year as a venue. Only for the places where a list puts its venues."""
    if not _DATED_NAME.fullmatch(text := trimmed(text)) or (":" in text and not may_have_subtitle):
        return None
    found = publication_in(text, is_labelled=True)
    return found._replace(venue="") if found and _AFFILIATION.search(text) else found


def leading_publication(text: str) -> tuple[Publication | None, str]:
    """The venue or date with which a text begins, and the rest of it."""
    lead = _LEADING_VENUE.match(text)
    named = publication_in(lead[1] or lead[2]) if lead else None
    return (named, text[lead.end() :]) if lead and named and named.year else (None, text)


def citation_in(text: str) -> tuple[list[str], Publication] | None:
    """The authors and publication in a short citation such as "Tarsk et al., ICML 2025"."""
    parts = _CITATION.fullmatch(text)
    if not parts or _SERIAL.search(parts[1]):
        return None
    authors = [] if _is_wording(parts[1]) else authors_in(parts[1], is_labelled=True)
    found = publication_in(parts[2], is_labelled=True)
    is_citation = found and found.year and ("et al" in text or not _DATE.fullmatch(parts[2]))
    return (authors, found) if authors and found and is_citation else None


def _year_of(date: str) -> int | None:
    if _DATE.fullmatch(date):
        return find_year(date)
    return int(date[-2:]) + (1900 if date[-2:] > "50" else 2000)


def authors_in(text: str, *, is_labelled: bool = False) -> list[str]:
    """The names of a text that is nothing but names."""
    return with_et_al(_people_in(text, is_labelled), text.rstrip(" ,*_)"))


def _people_in(text: str, is_labelled: bool) -> list[str]:
    listed = trimmed(_ET_AL.sub("", _FOOTNOTE.sub("", text)))
    listed = re.sub(r"\s+(?=,)", "", re.sub(r"^[Bb]y ", "", listed))
    names = [name for name in _BETWEEN_NAMES.split(listed) if name]
    affiliation = next((name for name in names if _AFFILIATION.search(name)), "")
    if is_labelled and affiliation and is_name(names[0]) and affiliation != names[0]:
        return authors_in(listed[: listed.index(affiliation)], is_labelled=True)
    if not is_labelled:
        sound = sum(map(is_name, names))
        whole = sum(" " in name or "." in name or not name.isascii() for name in names)
        if not names or sound < 0.66 * len(names) or _MINOR_WORD.search(listed):
            return []
        if 2 * whole < len(names) and not (_ET_AL.search(text) or (whole and " and " in listed)):
            return []
        if len(names) < 4 and _is_wording(listed):
            return []
    if re.search(r"\b[A-Z]$", listed) and text.rstrip(" ,(").endswith("."):
        listed += "."
    if len(names) > 2 and " " not in names[0] and all(map(_WHOLE_NAME.fullmatch, names[2:])):
        return [*people(f"{names[0]}, {names[1]}"), *names[2:]]  # only the first is turned round
    # In a list, two names with a comma between them are seldom "Family, Given".
    are_whole = all(" " in name and not re.fullmatch(r"[A-Z. -]+", name) for name in names)
    return names if are_whole else people(listed.replace("·", ";"))


def could_be_authors(text: str) -> bool:
    """Whether a text that stands where authors are expected is names, even in lower case."""
    names = authors_in(text.title().replace(" And ", ", "))
    is_phrase = len(names) == 1 and length(names[0]) > 3
    return bool(names) and not (is_phrase or _is_wording(text))


def are_surely_authors(text: str) -> bool:
    """Whether a text has several names or "et al.", as a short title can look like one name."""
    return len(names := authors_in(text)) > 1 or bool(names and _ET_AL.search(text))


def is_name(text: str) -> bool:
    if CHINESE.match(text):
        is_short = len(text.replace(" ", "")) <= 4
        return is_short and not ("的" in text or _AFFILIATION.search(text))
    words = text.split()
    return (
        len(words) <= 5
        and all(word[0].isupper() or _PARTICLE.fullmatch(word) for word in words)
        and not (_is_wording(text) or _TITLE_WORD.search(text))
    )
