"""Combining what two records say of one paper."""

from dataclasses import replace
from typing import Any

from reader.formats.fields.misreadings import is_misreading
from reader.formats.identifiers import address_keys, find_arxiv_id, keys_of, letters
from reader.records.bylines import ET_AL, named
from reader.records.paper import Record
from reader.store import rows
from reader.store.importing import entries, identity
from reader.store.importing.entry_merging import are_its_editors, with_entries_joined
from reader.store.importing.publications import (
    differ,
    has_preprint_doi,
    is_elsewhere,
    is_unpublished,
)

_PUBLICATION = {"venue", "year", "kind", "container", "volume", "issue", "pages", "publisher"}
# A citation key is never replaced, as documents cite it.
_NOT_FILLED = ("edited", "provisional_title", "provisional_abstract", "second_hand", "citation_key")
_FILLED = frozenset(rows.COLUMNS).difference(_NOT_FILLED, ("name_parts",))
# An export guesses a kind, may split keywords or make some of tags, and names a venue as container.
_CHANGED_BY_EXPORTS = ("kind", "keywords", "container", "bibtex")
_JOINED_APART = ("editors", "bibtex")
_DISTINCTIONS = ("", "poster", "spotlight", "oral")


def filled(ours: Record, theirs: Record) -> Record:
    """Our fields, with gaps and provisional values filled from theirs. Edits always stay."""
    if ours.second_hand and not theirs.second_hand and _only_repeats(ours, theirs):
        return ours
    taken = {name for name in _wanted(ours, theirs) if getattr(theirs, name)}
    taken, second_hand = _by_publication(taken, ours, theirs)
    their_edits = _FILLED.intersection(theirs.edited)
    taken = (taken | their_edits).difference(ours.edited)
    values: dict[str, Any] = {name: getattr(theirs, name) for name in taken}
    if taken == {"kind"}:  # exports have to guess one, so on its own it is no news
        values = {}
    if "title" in taken:
        values["provisional_title"] = theirs.provisional_title
    if "abstract" in taken:
        values["provisional_abstract"] = theirs.provisional_abstract
    if (ours.second_hand or theirs.second_hand) and "keywords" not in (*ours.edited, *their_edits):
        known = {keyword.casefold() for keyword in ours.keywords}
        values["keywords"] = ours.keywords + [
            k for k in theirs.keywords if k.casefold() not in known
        ]
    merged = ours
    if values or second_hand != ours.second_hand:
        edited = sorted(their_edits.union(ours.edited))
        merged = replace(ours, edited=edited, second_hand=second_hand, **values)
    merged = with_entries_joined(merged, ours, theirs)
    if stated := theirs.name_parts | ours.name_parts:
        names = merged.authors + merged.editors
        merged = replace(
            merged, name_parts={name: stated[name] for name in names if name in stated}
        )
    return merged


def _only_repeats(ours: Record, theirs: Record) -> bool:
    """Whether theirs says nothing new, as our own export does, which cannot say "from a list"."""
    if theirs.edited or (theirs.container and theirs.container not in (ours.container, ours.venue)):
        return False
    terms = letters(" ".join(ours.keywords + ours.tags))
    if any(letters(keyword) not in terms for keyword in theirs.keywords):
        return False
    implied = replace(ours, venue=ours.venue or ("arXiv" if ours.arxiv_id else ""))
    return all(
        _gist(getattr(theirs, name)) == _gist(getattr(implied, name))
        for name in _FILLED.difference(_CHANGED_BY_EXPORTS)
        if getattr(theirs, name)
    )


def _gist(value: object) -> list[str]:
    """A value without what an export may change: markup, punctuation, and a name's order."""
    if isinstance(value, list):
        return ["".join(sorted(letters(name))) for name in value if name not in (ET_AL, "others")]
    return [letters(str(value))]


def _wanted(ours: Record, theirs: Record) -> set[str]:
    """The fields in which theirs is the better record, if it has them."""
    overrules = ours.second_hand and not theirs.second_hand
    wanted = {name for name in _FILLED if overrules or not getattr(ours, name)}
    wanted.difference_update(_JOINED_APART)
    if not theirs.second_hand and entries.listed_ids(ours):
        wanted |= _wrong_links(ours, theirs)
    if theirs.provisional_title:
        wanted.discard("title")
    elif ours.provisional_title:
        wanted.add("title")
    if not identity.has_abstract(theirs):
        wanted -= {"abstract"} if ours.abstract else set()
    elif not identity.has_abstract(ours) or _is_cut_short(ours.abstract, theirs.abstract):
        wanted.add("abstract")
    if are_its_editors(theirs.authors, ours):
        wanted.discard("authors")
    elif _has_better_authors(ours, theirs):
        wanted.add("authors")
    if theirs.second_hand and ours.venue and ours.published != theirs.published:
        wanted.discard("presentation")
    elif _distinction(theirs) > _distinction(ours):
        wanted.add("presentation")
    return wanted


def _wrong_links(ours: Record, theirs: Record) -> set[str]:
    """The ids that a list gave our paper and theirs contradicts, and the addresses made of them."""
    names = entries.listed_ids(ours) - entries.listed_ids(theirs)
    wrong = {name for name in names if differ(getattr(ours, name), getattr(theirs, name))}
    keys = keys_of(Record(**{name: getattr(ours, name) for name in wrong}))
    return wrong | {
        n for n in ("url", "pdf_url") if keys.intersection(address_keys(getattr(ours, n)))
    }


def _by_publication(taken: set[str], ours: Record, theirs: Record) -> tuple[set[str], bool]:
    """The fields to take, so that a publication beats a preprint, and the new `second_hand`."""
    second_hand = ours.second_hand and theirs.second_hand
    if is_unpublished(theirs) and not is_unpublished(ours) and (ours.venue or ours.doi):
        taken = taken - _PUBLICATION - ({"doi"} if has_preprint_doi(theirs) else set())
        return taken | ({"year"} if not ours.year else set()), ours.second_hand
    if "venue" in ours.edited and is_elsewhere(theirs, ours) and not is_unpublished(ours):
        return taken - (_PUBLICATION - {"year"}), second_hand  # theirs is the venue that it left
    is_published = not is_unpublished(theirs) and bool(theirs.venue)
    if is_unpublished(ours) and is_published and (ours.second_hand or not theirs.second_hand):
        taken = taken | _PUBLICATION - ({"year"} if not theirs.year else set())
        taken |= {"doi"} if has_preprint_doi(ours) and (theirs.doi or ours.arxiv_id) else set()
        taken |= {"url"} if theirs.url and find_arxiv_id(ours.url) else set()
    elif ours.second_hand and not theirs.second_hand and differ(ours.venue, theirs.venue):
        taken = taken | _PUBLICATION - {"year"}  # or our volume and pages would pass for theirs
    return taken, second_hand


def _has_better_authors(ours: Record, theirs: Record) -> bool:
    """Whether their authors are ours, read rightly or without a list's "et al."."""
    if ours.authors == theirs.authors:
        return False
    known = named(ours.authors)
    if (ours.second_hand or known != ours.authors) and known == theirs.authors[
        : len(known)
    ] != theirs.authors:
        return True
    return not theirs.second_hand and is_misreading(ours.authors, theirs.authors)


def _is_cut_short(ours: str, theirs: str) -> bool:
    return len(theirs) > len(ours) and theirs.startswith(ours.rstrip(".… "))


def _distinction(record: Record) -> int:
    return _DISTINCTIONS.index(record.presentation) if record.presentation in _DISTINCTIONS else 0
