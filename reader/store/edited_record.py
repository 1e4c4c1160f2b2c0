"""What follows from an edit by hand, so that no field is left describing what the paper was."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from reader.formats.fields import entry_form, source_entry
from reader.formats.fields.names import stated_parts
from reader.formats.fields.venues import extra_venue, well_known_venue
from reader.formats.identifiers import EDITION_KINDS, edition_keys
from reader.records.paper import Record
from reader.store.importing.entry_merging import without_venue_details
from reader.store.importing.publications import is_elsewhere

_OF_THE_VENUE = ("kind", "container", "volume", "issue", "pages", "publisher")
VENUE_DETAILS = (*_OF_THE_VENUE, "editors", "bibtex")
_MISTYPED = 85  # how alike, in percent, a name is to itself with a slip
_EDITIONS = tuple(f"{kind}:" for kind in EDITION_KINDS)


def as_edited(paper: Record, values: Mapping[str, Any]) -> Record:
    """The paper with these values. Another venue takes the old one's details, but those given."""
    changed = {name for name, value in values.items() if value != getattr(paper, name)}
    base = replace(paper, bibtex=_respelt(paper, values, changed))
    has_moved = "venue" in changed and _is_another_venue(paper, values["venue"])
    if has_moved:
        blank: dict[str, Any] = dict.fromkeys(_OF_THE_VENUE, "")
        base = replace(without_venue_details(base), **blank)
    elif "venue" in changed and paper.second_hand:
        base.container = ""  # a guess, which exports would cite instead of the correction
    edited = replace(base, **values)
    edited.provisional_title &= "title" not in changed
    edited.provisional_abstract &= "abstract" not in changed
    edited.bibtex = source_entry.current(edited)
    names = edited.authors + edited.editors
    stated = paper.name_parts | stated_parts(names)
    edited.name_parts = {str(name): stated[name] for name in names if name in stated}
    is_restated = "bibtex" in changed or ("bibtex" in values and "venue" not in changed)
    if is_restated or (has_moved and "bibtex" not in values):
        said = {kind: edited.bibtex.get(kind, "") for kind in EDITION_KINDS}
        others = [key for key in paper.identifiers if not key.startswith(_EDITIONS)]
        edited.identifiers = others + edition_keys(**said)
    return edited


def _is_another_venue(paper: Record, venue: str) -> bool:
    """Whether a new text names another venue, and does not just mend or shorten the old name."""
    from rapidfuzz.fuzz import ratio

    if not venue or (extra_venue(paper) and not (paper.second_hand or well_known_venue(venue))):
        return False
    is_known = well_known_venue(paper.venue) and well_known_venue(venue)
    if not is_known and ratio(paper.venue.lower(), venue.lower()) >= _MISTYPED:
        return False
    old = Record(venue=paper.venue, container=paper.container, kind=paper.kind)
    old.arxiv_id, old.doi = paper.arxiv_id, "" if paper.venue else paper.doi
    return is_elsewhere(old, Record(venue=well_known_venue(venue) or venue))


def _respelt(paper: Record, values: Mapping[str, Any], changed: set[str]) -> dict[str, str]:
    """The entry's fields, with a new title in the old one's braces, and a new address or id."""
    fields = source_entry.current(paper)
    if "title" in changed and "title" in fields:
        old = ": ".join(filter(None, (fields["title"], fields.pop("subtitle", ""))))
        fields["title"] = entry_form.with_braces_kept(values["title"], old)
    for column in changed & {"url", "arxiv_id", "doi"}:
        old, new = getattr(paper, column), values[column]
        for name in ("howpublished", "note"):
            if old and old in (text := re.sub(r"\\(?=[_%&#~])", "", fields.get(name, ""))):
                fields[name] = text.replace(old, new) if new else ""
    return {name: value for name, value in fields.items() if value}
