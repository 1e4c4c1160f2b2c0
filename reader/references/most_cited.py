"""The works that the user's papers cite, by how many of them do."""

from collections import Counter, defaultdict
from collections.abc import Collection

from reader.records.references import Work
from reader.references.cache import StructureCache
from reader.references.graph import CitationGraph
from reader.store import Store
from reader.store.lists import IN_LIST, as_list

MOST_RANKED = 1000  # of the library's papers, as each has to be looked up

_Entries = list[tuple[str, str]]  # each a title and a text


class MostCited:
    def __init__(self, store: Store, cache: StructureCache, graph: CitationGraph) -> None:
        self._store, self._cache, self._graph = store, cache, graph
        self._ranked: tuple[object, list[Work]] = (None, [])

    def among(self, papers: Collection[int] | None = None) -> list[Work]:
        """What some papers cite, or with None all. It is remembered until that could differ."""
        holders = {
            sha256: citing
            for sha256, ids in self._graph.holders().items()
            if (citing := ids if papers is None else ids.intersection(papers))
        }
        state = self._store.state()
        trash = self._store.read(lambda db: db.execute("SELECT * FROM trash").fetchall())
        given = (state.epoch, state.papers_revision, trash, holders, self._cache.files())
        if self._ranked[0] != given:
            self._ranked = (given, self._rank(holders))
        return self._ranked[1]

    def _rank(self, holders: dict[str, set[int]]) -> list[Work]:
        citing: dict[str, set[int]] = defaultdict(set)
        entries: dict[str, _Entries] = defaultdict(list)
        for sha256, name, title, text in self._cache.citations(holders):
            citing[name] |= holders[sha256]
            entries[name].append((title, text))
        names = sorted(citing, key=lambda name: -len(citing[name]))
        works = self._resolved({name: Work(None, *_best(entries[name])) for name in names})
        first: dict[int | str, Work] = {}
        counted: dict[int | str, set[int]] = defaultdict(set)
        for name, work in works.items():
            first.setdefault(work.paper_id or name, work)
            counted[work.paper_id or name] |= citing[name] - {work.paper_id}
        ranked = (first[each]._replace(cited_by=len(ids)) for each, ids in counted.items() if ids)
        # Among equals, what can be read at once comes first.
        return sorted(ranked, key=lambda it: (-it.cited_by, it.paper_id is None, not it.title))

    def _resolved(self, works: dict[str, Work]) -> dict[str, Work]:
        """The works with their papers, less those of the library that are too far down."""

        def look_up(names: list[str]) -> dict[str, int | None]:
            ids = self._graph.resolved(works[name].entry for name in names)
            return dict(zip(names, ids, strict=True))

        query = f"SELECT key FROM identifiers WHERE key {IN_LIST}"
        with self._store.reading():
            held = self._store.db.execute(query, as_list(self._cache.keys())).fetchall()
        likely = self._cache.works_with(key for (key,) in held)
        ids = look_up([name for name in works if name in likely][:MOST_RANKED])
        # An entry with a slip in its title or author counts for its paper all the same.
        alike = self._cache.works_with(self._graph.keys_of(filter(None, ids.values())))
        ids |= look_up([name for name in alike if name in works and name not in ids])
        return {
            name: work._replace(paper_id=ids.get(name))
            for name, work in works.items()
            if name in ids or name not in likely
        }


def _best(entries: _Entries) -> tuple[str, str]:
    """Of those with the commonest spelling of the title, the longest, which may have an id."""
    spellings = Counter(title for title, _ in entries) if len(entries) > 2 else Counter()
    return max(entries, key=lambda it: (spellings[it[0]], -it[0].count("-"), len(it[1])))
