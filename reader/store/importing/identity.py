"""When two records are the same paper. A false merge loses a paper, so doubt means no."""

import re

from reader.identifiers import letters
from reader.paper import Record

_PREPRINT = re.compile(r"(arxiv|corr|biorxiv|medrxiv|preprint)\b", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"(no)?abstract(is)?(unavailable|notavailable|available|missing)?|na|none"
)
_HOST = re.compile(r"https?://(?:www\.)?([^/]*)/?(.*?)/?", re.IGNORECASE | re.DOTALL)
_DISTINCTIVE_TITLE_LETTERS = 15  # "Editorial" and "Introduction" are not
_DISTINCTIVE_ABSTRACT_LETTERS = 100
_PREPRINT_LEAD_YEARS = 2
_NEARLY_IDENTICAL = 90  # percent
_COMPARED_LETTERS = 5000


def is_preprint(record: Record) -> bool:
    return bool(_PREPRINT.match(record.venue))


def has_abstract(record: Record) -> bool:
    """Whether it has the authors' abstract rather than nothing, a placeholder or a summary."""
    if record.provisional_abstract or not record.abstract:
        return False
    return len(record.abstract) > 40 or not _PLACEHOLDER.fullmatch(letters(record.abstract))


def lacks_real_title(record: Record) -> bool:
    # A title typed by the user need not be the publisher's.
    return record.provisional_title or "title" in record.edited


def _alike(ours: str, theirs: str, percent: int) -> bool:
    from rapidfuzz.fuzz import ratio

    ours, theirs = letters(ours)[:_COMPARED_LETTERS], letters(theirs)[:_COMPARED_LETTERS]
    return ours == theirs or ratio(ours, theirs) >= percent


def _differ(ours: str, theirs: str) -> bool:
    return bool(ours and theirs) and ours.casefold() != theirs.casefold()


def _identifiers_conflict(ours: Record, theirs: Record) -> bool:
    names = {"arxiv_id", "openreview_id", "doi"}
    if any(record.doi.startswith("10.48550/") for record in (ours, theirs)):  # arXiv's own
        names.remove("doi")
    # One that was corrected by hand differs from its source's on purpose.
    names.difference_update(ours.edited, theirs.edited)
    return any(_differ(getattr(ours, name), getattr(theirs, name)) for name in names)


def _authors_overlap(ours: Record, theirs: Record) -> bool:
    fewer, more = sorted((ours.authors, theirs.authors), key=len)
    # Any part of a name, as sources disagree on which is the family name.
    known = {letters(part) for author in more for part in author.split()}
    families = [letters(author.split()[-1]) for author in fewer if author.strip()]
    return 2 * sum(family in known for family in families) >= len(families)


def _years_agree(ours: Record, theirs: Record) -> bool:
    if ours.year is None or theirs.year is None:
        return True
    unpublished = any(
        is_preprint(record) or (record.arxiv_id and not record.venue) for record in (ours, theirs)
    )
    if unpublished:
        return abs(ours.year - theirs.year) <= _PREPRINT_LEAD_YEARS
    # An undated venue leaves room for a submission in one year and publication in the next.
    return abs(ours.year - theirs.year) <= (0 if ours.venue and theirs.venue else 1)


def _listed_apart(ours: Record, theirs: Record) -> bool:
    """Whether one site has a page for each."""
    first, second = _HOST.fullmatch(ours.url), _HOST.fullmatch(theirs.url)
    return bool(first and second and first[1] == second[1] and first[2] != second[2])


def _printed_apart(ours: Record, theirs: Record) -> bool:
    """Whether one site or one venue has the two in different places."""
    if _listed_apart(ours, theirs):
        return not _alike(ours.abstract, theirs.abstract, _NEARLY_IDENTICAL)
    first_pages = (re.split(r"\W", record.pages)[0] for record in (ours, theirs))
    return ours.venue == theirs.venue and (
        _differ(*first_pages) or _differ(ours.volume, theirs.volume)
    )


def same_by_uid(ours: Record, theirs: Record) -> bool:
    """For a shared uid, which a script may have copied along into a record of another paper."""
    edited = {*ours.edited, *theirs.edited}
    return (
        not _identifiers_conflict(ours, theirs)
        and ("title" in edited or letters(ours.title) == letters(theirs.title))
        and ("authors" in edited or _authors_overlap(ours, theirs))
        and ("year" in edited or _years_agree(ours, theirs))
    )


def same_by_id(ours: Record, theirs: Record) -> bool:
    """For a shared arXiv or OpenReview id, under which a paper may change its title."""
    return not _identifiers_conflict(ours, theirs)


def same_by_address(ours: Record, theirs: Record) -> bool:
    """For a shared DOI or URL, which may be a whole volume's."""
    if _identifiers_conflict(ours, theirs):
        return False
    if lacks_real_title(ours) or lacks_real_title(theirs):
        both_have_one = has_abstract(ours) and has_abstract(theirs)
        if "title" in ours.edited + theirs.edited and not both_have_one:
            return bool(ours.authors and theirs.authors) and _authors_overlap(ours, theirs)
        return same_by_abstract(ours, theirs)
    if not _authors_overlap(ours, theirs):
        return False
    shorter, longer = sorted((ours.title, theirs.title), key=len)
    if letters(shorter) == letters(longer):
        same_year = ours.year == theirs.year or None in (ours.year, theirs.year)
        return _is_distinctive(shorter) or (same_year and not _printed_apart(ours, theirs))
    if _printed_apart(ours, theirs) or _numbering(shorter) != _numbering(longer):
        return False
    lacks_subtitle = letters(shorter) == letters(longer.split(":")[0])
    return lacks_subtitle or _alike(shorter, longer, 95) or _same_abstract(ours, theirs)


def _numbering(title: str) -> list[str]:
    """What tells "Part I" from "Part II"."""
    return re.findall(r"\d+|\b[IVX]+\b|\+", title)


def _is_distinctive(title: str) -> bool:
    # A Chinese character says as much as several letters.
    return len(letters(title).encode()) >= _DISTINCTIVE_TITLE_LETTERS


def same_by_title(ours: Record, theirs: Record) -> bool:
    """For titles that are equal once normalised."""
    if _identifiers_conflict(ours, theirs) or _printed_apart(ours, theirs):
        return False
    if not (_years_agree(ours, theirs) and _authors_overlap(ours, theirs)):
        return False
    both_signed = bool(ours.authors and theirs.authors)
    if both_signed and _is_distinctive(theirs.title):
        return True
    if has_abstract(ours) and has_abstract(theirs):
        return _alike(ours.abstract, theirs.abstract, 70)
    return both_signed or _is_distinctive(theirs.title)


def _same_abstract(ours: Record, theirs: Record) -> bool:
    return (
        has_abstract(ours)
        and len(letters(theirs.abstract).encode()) >= _DISTINCTIVE_ABSTRACT_LETTERS
        and _alike(ours.abstract, theirs.abstract, _NEARLY_IDENTICAL)
    )


def _abstract_may_decide(ours: Record, theirs: Record) -> bool:
    """Different papers do share an abstract, so it counts only where a title cannot."""
    return (
        (lacks_real_title(ours) or lacks_real_title(theirs))
        and not _identifiers_conflict(ours, theirs)
        and _authors_overlap(ours, theirs)
        and not _listed_apart(ours, theirs)
    )


def same_by_fingerprint(ours: Record, theirs: Record) -> bool:
    """For a shared fingerprint, which a starter paper has without the abstract itself."""
    is_telling = len(letters(theirs.abstract).encode()) >= _DISTINCTIVE_ABSTRACT_LETTERS
    both_untitled = ours.provisional_title and theirs.provisional_title
    return (
        has_abstract(theirs)
        and (is_telling or both_untitled)
        and _abstract_may_decide(ours, theirs)
    )


def same_by_abstract(ours: Record, theirs: Record) -> bool:
    return _abstract_may_decide(ours, theirs) and _same_abstract(ours, theirs)
