"""Taking over what the user has corrected in Zotero since an earlier import."""

from dataclasses import replace
from itertools import chain, combinations
from typing import Any

from sqlite_utils import Database

from reader.formats.identifiers import record_key
from reader.records.paper import Record

# The fields that a record's key is made of, each with the fields that go with it.
_CORRECTABLE = {
    **dict.fromkeys(("year", "url", "doi", "arxiv_id", "pages", "volume"), ()),
    "title": ("provisional_title",),
    "authors": ("name_parts", "editors"),
    "abstract": ("provisional_abstract",),
    "venue": ("container", "kind", "editors", "bibtex"),
}


def corrected(db: Database, paper_id: int, ours: Record, theirs: Record) -> Record:
    """Our paper, with the values that have changed in the item that it was imported from.

    Only a digest of the earlier item is kept. If that is the digest of today's item with some of
    our values in it, then those came from the item, and have been corrected there.
    """
    query = "SELECT key FROM identifiers WHERE paper_id = ? AND key GLOB 'record:*'"
    earlier = {key for (key,) in db.execute(query, [paper_id])}
    differing = [name for name in _CORRECTABLE if getattr(ours, name) != getattr(theirs, name)]
    choices = (combinations(differing, size) for size in range(1, len(differing) + 1))
    for names in chain.from_iterable(choices):
        as_it_was: dict[str, Any] = {name: getattr(ours, name) for name in names}
        if record_key(replace(theirs, **as_it_was)) in earlier:
            taken = (name for name in names if name not in ours.edited and getattr(theirs, name))
            fields = (each for name in taken for each in (name, *_CORRECTABLE[name]))
            values: dict[str, Any] = {n: getattr(theirs, n) for n in fields if n not in ours.edited}
            return replace(ours, **values)
    return ours
