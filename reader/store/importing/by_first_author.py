"""The papers that a misquoted title may mean, found through its authors in one pass."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz, process
from sqlite_utils import Database

from reader.formats.identifiers import letters
from reader.records.paper import Record

_TRIED_AUTHORS = 2  # as the first two often change places
_LEAST_LIKENESS = 45  # percent
_MOST_PAPERS = 3
_LONGEST_TITLE = 400


def alike_papers(db: Database, references: Sequence[Record]) -> list[list[int]]:
    """For each reference, the few papers of its first authors whose titles are most like its."""
    keys = [_keys(each) for each in references]
    wanted = set().union(*keys)
    titles: dict[str, dict[int, str]] = defaultdict(dict)
    query = "SELECT id, json_extract(authors, '$[0]'), title FROM papers WHERE authors != '[]'"
    for paper_id, name, title in db.conn.execute(query) if wanted else ():
        if (key := _key(name[:1], name.rpartition(" ")[2])) in wanted:
            titles[key][paper_id] = title[:_LONGEST_TITLE].lower()
    return [
        _most_alike(reference.title[:_LONGEST_TITLE].lower(), [titles[key] for key in its_keys])
        for reference, its_keys in zip(references, keys, strict=True)
    ]


def _key(initial: str, family: str) -> str:
    name = initial + family
    return name.lower() if name.isascii() and name.isalpha() else letters(name)


def _keys(reference: Record) -> set[str]:
    """An initial and a family name for each of the first authors, in either order of names."""
    names = filter(None, map(str.split, reference.authors[:_TRIED_AUTHORS]))
    return {_key(name[at][:1], name[-1 - at]) for name in names for at in (0, -1)}


def _most_alike(title: str, groups: list[dict[int, str]]) -> list[int]:
    found = [
        (likeness, paper_id)
        for titles in groups
        for _, likeness, paper_id in process.extract(
            title, titles, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, limit=_MOST_PAPERS
        )
    ]
    # A title that lacks its subtitle, or has one too many, is like the true one only in part.
    head = title.partition(":")[0]
    found += [
        (100, paper_id)
        for titles in groups
        for paper_id, other in titles.items()
        if other.startswith(head)
    ]
    return [paper_id for _, paper_id in sorted(found, reverse=True)[:_MOST_PAPERS]]
