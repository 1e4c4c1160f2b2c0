"""Which of some papers a reference means, when any of its fields may be wrong."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from reader.formats.fields.symbols import have_opposite_symbols, same_letters, spelt_out
from reader.formats.identifiers import keys_of, letters
from reader.records.paper import Record
from reader.store.importing import authors, entries, titles
from reader.store.importing.cited_venues import at_one_venue, is_side_event, is_unpublished
from reader.store.importing.near_titles import difference, wording_of
from reader.store.importing.publications import PREPRINT_LEAD_YEARS, differ

_LONGEST_TITLE = 1000
_UNIQUE_WORDS = 6  # two teams hardly ever choose one title of this many words
_SHARED_PER_CHANGE = 2  # words that two titles of one team at one venue must share for each other
_SHARED_PER_SLIP = 5  # the same, where the venues differ too
_SHARED_PER_REWORDING = 7  # and where nothing but the authors confirms it
_MOST_FORMULAS, _LONGEST_FORMULA = 3, 40  # which bound the search for the words between them
_FORMULA = re.compile(r"\$[^$]*\$|\\\(.*?\\\)")
_REMARK = re.compile(
    r"[(\[](?:special [^()]*|[^()\[\]]*(?:abstract|paper|version|section|oral|spotlight))[)\]]\W*$",
    re.IGNORECASE,
)
_AMERICAN = {
    r"(?<=\w\w[iy])s(?=(?:e[drs]?|ers|ing|ation\w*|abl[ey]|ability)\b)": "z",
    r"(?<=\w\wo)u(?=r)": "",
    r"(?<=\w\w[tb])re(?=s?\b)|(?<=cent)r(?=ed|ing)": "er",
    r"(?<=cent)ere(?=d)": "er",
    r"(?<=\wl)l": "",
    r"(?<=\wog)ue|(?<=gram)me(?=s?\b)|(?<=dg)e(?=ment)|(?<=\bag)e(?=ing)": "",
    r"(?<=\w\wen)c(?=es?\b)": "s",
    r"(?<=\w)[ao](?=e\w)": "",
    r"(?<=\bgr)e(?=y)|(?<=\bart)[ei](?=fact)": "a",
    r"(?<=toward)s": "",
    r"\\?&": "and",
}
_SPELLING = re.compile("|".join(f"({pattern})" for pattern in _AMERICAN))
_REPLACEMENTS = tuple(_AMERICAN.values())


class Choice(NamedTuple):
    place: int  # among the papers that were offered
    is_sure: bool


def meant(reference: Record, papers: Sequence[Record]) -> Choice | None:
    """The paper that a reference means. For a preprint, that is its published version, if any."""
    ranks = {at: rank for at, paper in enumerate(papers) if (rank := _rank(reference, paper))}
    if not ranks:
        return None
    best = max(ranks, key=ranks.__getitem__)
    return Choice(best, bool(ranks[best][0]))


def _rank(reference: Record, paper: Record) -> tuple[int, ...] | None:
    """How well a paper fits, beginning with whether it surely does. None if it does not."""
    has_title = same_wording(reference.title, paper.title)
    is_there = at_one_venue(reference, paper)
    has_id = bool(shared_ids(reference, paper))
    is_sure = (_by_title if has_title else _by_other_title)(reference, paper, is_there, has_id)
    if is_sure is None:
        return None
    is_published = bool(paper.venue) and not is_unpublished(paper)
    if is_unpublished(reference) or not reference.venue:
        fit = (is_published, not is_side_event(paper), has_title, has_id)
    else:
        fit = (has_title and is_there, has_id and has_title, is_there, is_published)
    return is_sure, *fit, not paper.trashed, -_years_apart(reference, paper)


def _by_title(reference: Record, paper: Record, is_there: bool, has_id: bool) -> bool | None:
    """Whether it is sure that a paper of the same title is meant, or None if it is not meant."""
    is_in_edition = is_there and not is_unpublished(paper) and reference.year == paper.year
    if has_id or (is_in_edition and titles.is_distinctive(paper.title)):
        return True
    if not authors.both_signed(reference, paper):
        return False if titles.is_long(paper.title) else None
    if authors.overlap(reference, paper):
        return True if titles.is_distinctive(paper.title) or is_there else None
    is_unique = len(paper.title.split()) >= _UNIQUE_WORDS and titles.is_long(paper.title)
    return False if is_unique else None


def _by_other_title(reference: Record, paper: Record, is_there: bool, has_id: bool) -> bool | None:
    """The same for a paper of another title, which may as well be the same team's next one."""
    if has_id:
        is_near = _is_near(reference.title, paper.title, _SHARED_PER_CHANGE)
        if not authors.both_signed(reference, paper) or not authors.overlap(reference, paper):
            return False if is_near else None
        # Only on arXiv does a paper keep its id under a wholly new title.
        return is_near or "arxiv" in shared_ids(reference, paper)
    if is_unpublished(reference) or not reference.venue:
        if not is_unpublished(paper):
            return _was_reworded(reference, paper) or None
        is_there = not (reference.arxiv_id and paper.arxiv_id)
    in_edition = is_there and (is_unpublished(paper) or not _years_apart(reference, paper))
    per_change = _SHARED_PER_CHANGE if in_edition else _SHARED_PER_SLIP
    has_method = in_edition and _name_one_method(reference.title, paper.title)
    is_near = has_method or _is_near(reference.title, paper.title, per_change)
    if is_near and _by_one_team(reference, paper):
        is_close = is_there and _years_apart(reference, paper) <= 1
        return is_close and _is_near(reference.title, paper.title, _SHARED_PER_SLIP)
    return None


def _was_reworded(preprint: Record, paper: Record) -> bool:
    """Whether a paper is a preprint's published version, under a somewhat other title."""
    if not _by_one_team(preprint, paper) or differ(preprint.arxiv_id, paper.arxiv_id):
        return False
    if entries.same_by_near_title(paper, replace(preprint, second_hand=True, venue="")):
        return True
    follows = 0 <= (paper.year or 0) - (preprint.year or 0) <= PREPRINT_LEAD_YEARS
    is_near = follows and _is_near(preprint.title, paper.title, _SHARED_PER_REWORDING)
    return is_near and authors.same_lead(preprint, paper)


def _name_one_method(first: str, second: str) -> bool:
    """Whether two titles begin with one name and a colon. "Position:" is only a kind of paper."""
    method = wording_of(first).method
    return method not in ("", "position", "survey") and method == wording_of(second).method


def _by_one_team(reference: Record, paper: Record) -> bool:
    return authors.both_signed(reference, paper) and authors.overlap(reference, paper)


def _years_apart(reference: Record, paper: Record) -> int:
    return abs(reference.year - paper.year) if reference.year and paper.year else 0


def _is_near(first: str, second: str, shared_per_change: int) -> bool:
    ours, theirs = wording_of(first), wording_of(second)
    if ours.method and theirs.method and ours.method != theirs.method:
        return ours.words == theirs.words and titles.numbering(first) == titles.numbering(second)
    shorter, longer = sorted((first, second), key=len)
    if shared_per_change == _SHARED_PER_CHANGE and any(
        titles.is_distinctive(part) and same_wording(shorter, part) for part in longer.split(":", 1)
    ):
        return True
    if titles.numbering(" ".join(ours.words).upper()) != titles.numbering(
        " ".join(theirs.words).upper()
    ):
        return False
    shared, added, replaced = difference(ours.words, theirs.words)
    shared += 2 * _name_one_method(first, second)  # a method's name tells more than a word
    changes = added + replaced + (bool(ours.method) != bool(theirs.method))
    return shared >= max(shared_per_change * changes, 2)


def shared_ids(reference: Record, paper: Record) -> set[str]:
    """The kinds of id that both have, with one value."""
    if not (reference.doi or reference.arxiv_id or reference.openreview_id):
        return set()
    ours, theirs = (
        keys_of(Record(doi=it.doi, arxiv_id=it.arxiv_id, openreview_id=it.openreview_id))
        for it in (reference, paper)
    )
    return {key.partition(":")[0] for key in ours & theirs}


def same_wording(first: str, second: str) -> bool:
    """Whether two titles have the same words, apart from typography and British spelling."""
    if first.lower() == second.lower():
        return True
    first, second = first[:_LONGEST_TITLE], second[:_LONGEST_TITLE]
    if same_letters(first, second) or _respelt(first) == _respelt(second):
        return first.count("+") == second.count("+") and not have_opposite_symbols(first, second)
    return _fills_formulas(first, second) or _fills_formulas(second, first)


@lru_cache(maxsize=4096)
def _respelt(title: str) -> str:
    text = spelt_out(_REMARK.sub("", title)).lower()
    return letters(_SPELLING.sub(lambda found: _REPLACEMENTS[(found.lastindex or 1) - 1], text))


def _fills_formulas(with_formulas: str, other: str) -> bool:
    """Whether two titles differ only in formulas, which each database writes in its own way."""
    parts = _FORMULA.split(with_formulas)
    if not 1 < len(parts) <= _MOST_FORMULAS + 1 or not titles.is_distinctive("".join(parts)):
        return False
    longest = min(max(map(len, _FORMULA.findall(with_formulas))) + 10, _LONGEST_FORMULA)
    return bool(re.fullmatch(f".{{0,{longest}}}".join(map(_respelt, parts)), _respelt(other)))
