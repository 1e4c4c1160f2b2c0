"""Which of the library's papers a reference, an id or a title names.

It asks the import's matcher, so a paper is known here exactly if an import would join it. A wrong
paper is worse than none, so any other likeness is only ever "near". To check a reference, which
may be wrong in any field, `leads` gathers the papers that it may mean and `meant` chooses.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rapidfuzz.fuzz import ratio
from sqlite_utils import Database

from reader.formats.fields.symbols import same_title
from reader.formats.identifiers import keys_of, letters
from reader.records.paper import Paper, Record
from reader.store import rows
from reader.store.citation_keys import survivor
from reader.store.importing import authors, entries, publications
from reader.store.importing.by_first_author import alike_papers
from reader.store.importing.likeness import meant
from reader.store.importing.matching import Matcher
from reader.store.lists import IN_LIST, as_list

_NEAR_TITLE = 90  # percent alike


class Resolution(NamedTuple):
    paper: Paper | None = None
    is_sure: bool = False  # that it is this paper, whatever the reference has wrong
    differences: tuple[str, ...] = ()  # the fields in which the two disagree

    @property
    def known(self) -> Paper | None:
        return self.paper if self.is_sure else None


def resolve(
    db: Database, records: Sequence[Record], excluded: Collection[int] = ()
) -> list[Resolution]:
    """An answer for each record, which may hold as little as an id, an address or a title."""
    if not records:  # a matcher would go through the library all the same
        return []
    keys = list(map(keys_of, records))
    matcher = Matcher(db, [each for each in records if each.title], set().union(*keys))
    found = [
        _by_title(matcher, record, its_keys, excluded)
        if record.title
        else _by_id(matcher, its_keys)
        for record, its_keys in zip(records, keys, strict=True)
    ]
    ids = [paper_id and survivor(db, paper_id) for paper_id, _ in found]
    papers = rows.load(db, sorted(set(filter(None, ids))))
    return [
        Resolution(papers[paper_id], is_sure, differences(papers[paper_id], record))
        if paper_id
        else Resolution()
        for record, paper_id, (_, is_sure) in zip(records, ids, found, strict=True)
    ]


class _IndexMatcher(Matcher):
    """Knows only the holders of stored keys, and so need not go through the library."""

    def __init__(self, db: Database, keys: Collection[str]) -> None:
        self._holders = defaultdict(list)
        query = f"SELECT key, paper_id FROM identifiers WHERE key {IN_LIST}"
        for key, paper_id in db.execute(query, as_list(keys)):
            self._holders[key].append(paper_id)
        self.known = dict(rows.load(db, sorted(_holders(self, Record(), set(keys)))))

    def _unstored_keys(self, record: Record) -> set[str]:
        return set()


def look_up(db: Database, sought: Sequence[tuple[Record, set[str]]]) -> list[int | None]:
    """The paper outside the Trash that each record surely is, among the holders of its keys.

    Unlike `resolve`, this takes no longer in a large library, but misses a reworded title.
    """
    matcher = _IndexMatcher(db, set().union(*(keys for _, keys in sought)))
    survivors = {each: survivor(db, each) for each, paper in matcher.known.items() if paper.trashed}
    query = f"SELECT paper_id FROM trash WHERE paper_id {IN_LIST}"
    trashed = {paper_id for (paper_id,) in db.execute(query, as_list(survivors.values()))}
    gone = {each for each in survivors if survivors[each] in trashed}

    def paper_of(record: Record, keys: set[str]) -> int | None:
        if record.title:
            paper_id, is_sure = matcher.find(record, keys, gone), True
        else:
            paper_id, is_sure = _by_id(matcher, keys)
        if paper_id is None or paper_id in gone or not is_sure:
            return None
        return survivors.get(paper_id, paper_id)

    return [paper_of(*each) for each in sought]


def _by_id(matcher: Matcher, keys: set[str]) -> tuple[int | None, bool]:
    """The one paper that has an id or address. A whole volume may share a DOI."""
    holders = _holders(matcher, Record(), keys)
    holders = {each for each in holders if not matcher.known[each].trashed} or holders
    if len(holders) != 1:
        return None, False
    paper = matcher.known[paper_id := holders.pop()]
    # A list may have given a paper its neighbour's link, and nothing here could show that.
    listed = {name for kind, name in entries.ID_FIELDS.items() if _has_kind(keys, kind)}
    return paper_id, not listed or not listed <= entries.listed_ids(paper)


def _has_kind(keys: set[str], kind: str) -> bool:
    return any(key.startswith(f"{kind}:") for key in keys)


def _by_title(
    matcher: Matcher, record: Record, keys: set[str], excluded: Collection[int]
) -> tuple[int | None, bool]:
    if paper_id := matcher.find(record, keys, excluded):
        return paper_id, True
    ids = sorted(_holders(matcher, record, keys).difference(excluded))
    if choice := meant(record, [matcher.known[each] for each in ids]):
        return ids[choice.place], False
    title = letters(record.title)
    likeness = {each: ratio(title, letters(matcher.known[each].title)) for each in ids}
    near = [each for each in ids if likeness[each] >= _NEAR_TITLE]
    return max(near, key=likeness.__getitem__, default=None), False


def _holders(matcher: Matcher, record: Record, keys: set[str]) -> set[int]:
    return set().union(*matcher.candidates(record, keys).values())


def leads(db: Database, references: Sequence[Record]) -> list[list[Paper]]:
    """For each reference, the papers with its title or an id of its, or its authors' alike ones."""
    if not references:
        return []
    keys = list(map(keys_of, references))
    matcher = Matcher(db, references, set().union(*keys))
    found = [_holders(matcher, *pair) for pair in zip(references, keys, strict=True)]
    unplaced = {
        at: reference
        for at, reference in enumerate(references)
        if not any(_is_there(matcher.known[each], reference) for each in found[at])
    }
    for at, ids in zip(unplaced, alike_papers(db, list(unplaced.values())), strict=True):
        found[at].update(ids)
    known = {each: paper for each, paper in matcher.known.items() if isinstance(paper, Paper)}
    known |= rows.load(db, sorted(set().union(*found).difference(known)))
    survivors = {each: survivor(db, each) for each, paper in known.items() if paper.trashed}
    known |= rows.load(db, sorted(set(survivors.values()).difference(known)))
    return [[known[i] for i in sorted({survivors.get(i, i) for i in ids})] for ids in found]


def _is_there(paper: Record, reference: Record) -> bool:
    """Whether a paper is so plainly the published one that no other need be looked for."""
    is_placed = paper.venue == reference.venue or publications.is_preprint(reference)
    is_full = bool(paper.abstract) and not (paper.second_hand or publications.is_preprint(paper))
    return is_placed and is_full and letters(paper.title) == letters(reference.title)


def differences(paper: Record, reference: Record) -> tuple[str, ...]:
    """The fields in which a reference contradicts a paper. One that either leaves out cannot."""
    have_venues = paper.venue and reference.venue
    disagree = {
        "title": reference.title and not same_title(paper.title, reference.title),
        "authors": authors.both_signed(paper, reference)
        and not authors.same_lead(paper, reference),
        "year": paper.year and reference.year and paper.year != reference.year,
        "venue": have_venues
        and (
            publications.is_preprint(paper) != publications.is_preprint(reference)
            or publications.published_apart(paper, reference)
        ),
    } | {
        name: publications.differ(getattr(paper, name), getattr(reference, name))
        for name in entries.ID_FIELDS.values()
    }
    return tuple(name for name, does in disagree.items() if does)
