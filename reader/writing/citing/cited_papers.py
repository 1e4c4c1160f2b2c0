"""The library's papers that some documents cite, whichever bibliography has their entries."""

from sqlite_utils import Database

from reader.records.paper import Paper
from reader.store import rows
from reader.store.citation_keys import paper_named
from reader.store.importing.resolver import resolve
from reader.writing.documents.citations import Citations
from reader.writing.documents.other_entries import record_of


def cited_papers(db: Database, citations: Citations) -> dict[str, Paper]:
    """By the documents' keys. One that is only nearly an entry's paper counts, as a preprint's."""
    records = {key: it for key, entry in citations.elsewhere.items() if (it := record_of(entry))}
    keys = [key for key in (*citations.wanted, *citations.elsewhere) if key not in records]
    ids = {key: paper_id for key in keys if (paper_id := paper_named(db, key))}
    papers = rows.load(db, sorted(set(ids.values())))
    resolved = zip(records, resolve(db, list(records.values())), strict=True)
    return {key: papers[paper_id] for key, paper_id in ids.items()} | {
        key: found.paper for key, found in resolved if found.paper
    }
