"""Whether two records are by the same people."""

from reader.formats.fields.misreadings import is_misreading
from reader.records.bylines import named
from reader.records.paper import Record
from reader.store.importing.persons import is_one_person

MOST_COMPARED = 100


def both_signed(ours: Record, theirs: Record) -> bool:
    return bool(ours.people and theirs.people)


def overlap(ours: Record, theirs: Record) -> bool:
    """Whether half the people of the shorter list are in the other. An empty list agrees."""
    fewest = min(len(named(ours.people)), len(named(theirs.people)), MOST_COMPARED)
    return 2 * shared_people(ours, theirs) >= fewest or is_misreading(ours.people, theirs.people)


def same_lead(ours: Record, theirs: Record) -> bool:
    """Whether the first authors are one, as later ones come and go between versions."""
    return is_one_person(ours.people[0], theirs.people[0]) and overlap(ours, theirs)


def shared_people(ours: Record, theirs: Record) -> int:
    """How many authors two records share, by whole names: any long list has a Wang or a Li."""
    fewer, more = sorted((named(ours.people), named(theirs.people)), key=len)
    spelt_so, compared = set(more), more[:MOST_COMPARED]
    return sum(
        name in spelt_so or any(is_one_person(name, other) for other in compared)
        for name in fewer[:MOST_COMPARED]
    )
