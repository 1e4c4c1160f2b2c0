"""When a list's entry is a paper. A list is second-hand, so these rules allow for its slips."""

import re
from collections.abc import Iterable

from reader.formats.fields.symbols import differ_in_symbols
from reader.formats.identifiers import address_keys, letters, values_of
from reader.records.paper import CHINESE, LISTED, Record
from reader.store.importing import authors, titles
from reader.store.importing.near_titles import Wording, difference, shared_opening, wording_of
from reader.store.importing.publications import PREPRINT_LEAD_YEARS, differ, is_preprint

ID_FIELDS = {"arxiv": "arxiv_id", "openreview": "openreview_id", "doi": "doi"}  # by kind of key

_LIST_LEAD_YEARS = 4
_GENRES = ("position", "positionpaper", "survey", "sok", "poster", "demo", "tutorial")

# How many words two titles must share, without and with an author or a venue to confirm them.
_SHARED_WORDS = 6
_SHARED_WORDS_IF_CONFIRMED = 4
# For titles that name the same method: how many words they must share for each that differs.
_SHARED_PER_CHANGE = 4
_SHARED_PER_CHANGE_IF_CONFIRMED = 2
# What a title must keep when its authors reword it. Two of a team's papers at one venue share up
# to four words, among the 98,699 papers of the test corpus.
_KEPT_WORDS_AT_VENUE = 5
_KEPT_WORDS_OF_METHOD = 3
_KEPT_OPENING_WORDS = 8

_COMPARED_CHARACTERS = 3000
_SHORTEST_ABSTRACT = 100  # bytes of letters
_SAME_ABSTRACT = 85  # percent alike

_LONG_WORD = re.compile("[a-z]{4,}")
_STEM_LETTERS = 6
_LIKE_SHARE = 0.6  # of the shorter title's long words. Neighbours in a list often share half
_NICKNAME_WORDS = 3  # a title with no more long words than this may be what a list calls a paper


def listed_flags(keys: Iterable[str]) -> set[str]:
    """The flags that say that the ids among an entry's keys came from a list."""
    return {LISTED + key for key in keys if key.partition(":")[0] in ID_FIELDS}


def listed_ids(record: Record) -> set[str]:
    """The id fields whose values came only from a list, and so may be wrong."""
    if not any(key.startswith(LISTED) for key in record.flags):
        return set()
    keys = {
        "arxiv_id": address_keys(record.arxiv_id),
        "openreview_id": [f"openreview:{record.openreview_id}"],
        "doi": address_keys(record.doi),
    }
    return {name for name in keys if any(LISTED + key in record.flags for key in keys[name])}


def link_holds(ours: Record, theirs: Record) -> bool:
    """Whether a link that a list gave shows one paper. A copied entry may keep a wrong link."""
    if titles.lacks_real_title(ours) or titles.lacks_real_title(theirs):
        return not are_by_others(ours, theirs) or _names_the_other(ours, theirs)
    if are_by_others(ours, theirs):
        return _names_the_other(ours, theirs)
    # Authors may retitle a paper. But two listed titles by one team are likelier two papers.
    is_retitled = _by_one_team(ours, theirs) and not (ours.second_hand and theirs.second_hand)
    return is_retitled or not are_unlike(ours, theirs)


def are_by_others(ours: Record, theirs: Record) -> bool:
    if not authors.both_signed(ours, theirs):
        return False
    scripts = {bool(CHINESE.search(each.people[0])) for each in (ours, theirs)}
    return len(scripts) == 1 and not authors.shared_people(ours, theirs)


def _by_one_team(ours: Record, theirs: Record) -> bool:
    fewest = min(len(ours.people), len(theirs.people))
    return 0 < fewest <= 2 * authors.shared_people(ours, theirs)


def _names_the_other(ours: Record, theirs: Record) -> bool:
    """Whether the titles are close enough to overrule the authors, whom a list may garble."""
    shorter, longer = sorted((letters(ours.title), letters(theirs.title)), key=len)
    if shorter in longer or _one_method(wording_of(ours.title), wording_of(theirs.title)):
        return True
    shared, added, replaced = difference(*(wording_of(each.title).words for each in (ours, theirs)))
    return shared >= _SHARED_PER_CHANGE * (added + replaced)


def are_unlike(ours: Record, theirs: Record) -> bool:
    """Whether two titles are of different works. A nickname or a translation is not."""
    if _one_method(wording_of(ours.title), wording_of(theirs.title)):
        return False
    if bool(CHINESE.search(ours.title)) != bool(CHINESE.search(theirs.title)):
        return False
    short, long = sorted((ours, theirs), key=lambda each: len(_stems(each.title)))
    fewer, more = _stems(short.title), _stems(long.title)
    if len(fewer) > _NICKNAME_WORDS:
        return len(fewer & more) < _LIKE_SHARE * len(fewer)
    # Without an abstract, nothing shows that a nickname is not the paper's.
    has_evidence = len(fewer) > 1 and bool(long.abstract or not short.second_hand)
    return has_evidence and len(fewer & (more | _stems(long.abstract))) < _LIKE_SHARE * len(fewer)


def _stems(text: str) -> set[str]:
    """The starts of a text's long words. In Chinese, pairs of characters stand in for words."""
    pairs = re.findall(f"(?=({CHINESE.pattern}{{2}}))", text)
    words = _LONG_WORD.findall(text.lower())
    return {*pairs, *(word.removesuffix("s")[:_STEM_LETTERS] for word in words)}


def _one_method(first: Wording, second: Wording) -> bool:
    return bool(first.method) and first.method == second.method and first.method not in _GENRES


def same_by_address(ours: Record, theirs: Record) -> bool:
    """Whether a shared DOI or URL shows one paper. It may be a volume's, so titles must fit."""
    first, second = titles.numbering(ours.title), titles.numbering(theirs.title)
    is_other_part = bool(first and second) and first != second
    return not is_other_part and not are_unlike(ours, theirs) and link_holds(ours, theirs)


def same_by_title(ours: Record, theirs: Record) -> bool:
    """Whether a shared title shows one paper. A list may give an earlier year and few authors."""
    if _has_pdf(ours, theirs) and _share_an_abstract(ours, theirs):
        return True  # even if its year or authors were misread
    is_long = titles.is_long(theirs.title)
    if _years_apart(ours, theirs) > (_LIST_LEAD_YEARS if is_long else PREPRINT_LEAD_YEARS):
        return False
    if authors.both_signed(ours, theirs):
        return bool(authors.shared_people(ours, theirs)) or authors.overlap(ours, theirs)
    if is_long:
        return True
    is_telling = titles.is_distinctive(theirs.title) or (
        ours.venue and ours.published == theirs.published
    )
    return bool(is_telling) and not differ(ours.arxiv_id, theirs.arxiv_id)


def is_from_pdf(record: Record) -> bool:
    """Whether all that is known of a paper is its PDF's first page."""
    return record.second_hand and bool(values_of(record, "file"))


def _has_pdf(ours: Record, theirs: Record) -> bool:
    return is_from_pdf(ours) or is_from_pdf(theirs)


def _share_an_abstract(ours: Record, theirs: Record) -> bool:
    from rapidfuzz.fuzz import ratio

    first, second = (letters(each.abstract[:_COMPARED_CHARACTERS]) for each in (ours, theirs))
    return len(first.encode()) >= _SHORTEST_ABSTRACT and ratio(first, second) >= _SAME_ABSTRACT


def _years_apart(ours: Record, theirs: Record) -> int:
    return abs(ours.year - theirs.year) if ours.year and theirs.year else 0


def same_by_near_title(ours: Record, theirs: Record) -> bool:
    """Whether similar titles show one paper. The more they differ, the more else must agree."""
    if not (ours.second_hand or theirs.second_hand) or differ(ours.arxiv_id, theirs.arxiv_id):
        return False
    if _years_apart(ours, theirs) > PREPRINT_LEAD_YEARS:
        return False
    are_published = all(each.venue and not is_preprint(each) for each in (ours, theirs))
    has_pdf = _has_pdf(ours, theirs)  # which words its venue in its own way
    if are_published and ours.published != theirs.published and not has_pdf:
        return False
    first, second = wording_of(ours.title), wording_of(theirs.title)
    both_signed = authors.both_signed(ours, theirs)
    if differ(first.method, second.method) or (both_signed and not authors.same_lead(ours, theirs)):
        return False
    if _symbols_differ(ours.title, theirs.title, first, second):
        return False
    if has_pdf:  # which has the true title, so only its abstract excuses other words
        is_retitled = _parts(first.words) == _parts(second.words) and _share_an_abstract(
            ours, theirs
        )
        return is_retitled or _are_near(first, second, is_confirmed=False)
    # One list would not name a paper twice, so there a venue confirms nothing.
    at_one_venue = are_published and ours.second_hand != theirs.second_hand
    if _by_one_team(ours, theirs) and _is_reworded(first, second, at_one_venue=at_one_venue):
        return True
    return _are_near(first, second, is_confirmed=both_signed or at_one_venue)


def _symbols_differ(ours: str, theirs: str, first: Wording, second: Wording) -> bool:
    """Whether two titles differ in symbols, outside a method's name that only one has."""
    if bool(first.method) != bool(second.method):
        named, plain = (ours, theirs) if first.method else (theirs, ours)
        ours, theirs = re.split("[:：]", named, maxsplit=1)[-1], plain
    return differ_in_symbols(ours, theirs)


def _is_reworded(first: Wording, second: Wording, *, at_one_venue: bool) -> bool:
    """Whether one team's two titles are one paper's, as they often change before publication."""
    if _parts(first.words) != _parts(second.words):
        return False
    shared, added, replaced = difference(first.words, second.words)
    if _one_method(first, second) and shared >= _KEPT_WORDS_OF_METHOD:
        return True
    if at_one_venue and shared >= max(_KEPT_WORDS_AT_VENUE, added + replaced):
        return True
    opening = shared_opening(first.words, second.words) if first.method == second.method else 0
    return opening >= _KEPT_OPENING_WORDS and 2 * opening >= max(
        len(first.words), len(second.words)
    )


def _are_near(first: Wording, second: Wording, *, is_confirmed: bool) -> bool:
    if _digits(first.words) != _digits(second.words):
        return False
    shared, added, replaced = difference(first.words, second.words)
    if _one_method(first, second):
        per_change = _SHARED_PER_CHANGE_IF_CONFIRMED if is_confirmed else _SHARED_PER_CHANGE
        return shared >= per_change * max(added + replaced, 1)
    if not (added or replaced):
        return shared >= (_SHARED_WORDS_IF_CONFIRMED if is_confirmed else _SHARED_WORDS)
    return is_confirmed and (added, replaced) == (1, 0) and shared >= _SHARED_WORDS


def _digits(words: tuple[str, ...]) -> list[str]:
    return re.findall(r"\d|\+|\b(?:i{1,3}|iv)\b", " ".join(words))


def _parts(words: tuple[str, ...]) -> list[str]:
    """The numbers that stand alone, unlike that of "o1" or "3D"."""
    return [word for word in words if re.fullmatch(r"\d+|\+|i{1,3}|iv", word)]
