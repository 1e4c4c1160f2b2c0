"""What an entry of a bibliography says of the work that it names."""

from typing import NamedTuple

from reader.formats.fields.names import parts_of_authors
from reader.formats.identifiers import letters, title_key
from reader.formats.references.entry import record_in
from reader.pdf.structure import Reference
from reader.records.references import CitedWork
from reader.store.cited import keys_in


class Described(NamedTuple):
    work: str
    title: str
    keys: set[str]  # under which the library may hold its paper


def described(text: str) -> Described:
    """A work is its title and first author, as a book and an article may share a title."""
    record = record_in(text)
    family = next((letters(family) for _, family, _ in parts_of_authors(record)), "")
    return Described(
        title_key(f"{family} {record.title}" if record.title else text), record.title, keys_in(text)
    )


def cited_work(reference: Reference, paper_id: int | None) -> CitedWork:
    record = record_in(reference.text)
    facts = (record.title, record.year, record.doi, record.arxiv_id)
    return CitedWork(reference.text, reference.place.page, paper_id, *facts)
