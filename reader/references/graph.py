"""Who cites whom, by the bibliographies of the library's PDFs."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain

from reader.formats.identifiers import letters
from reader.pdf.citation_forms import by_key, by_name
from reader.pdf.entry_index import EntryIndex
from reader.pdf.page_text import Span
from reader.pdf.structure import Sentence
from reader.records.paper import Highlight, Paper
from reader.records.references import CitingSentence, Work
from reader.references.cache import Entry, StructureCache
from reader.store import Store, pdfs
from reader.store.cited import papers_cited
from reader.store.lists import IN_LIST, as_list

_MOST_RANKED = 1000  # of the works that the library has, and of those that it lacks
_SHARED_LETTERS = 20  # by which a highlight is known to lie on a sentence
# A merged duplicate's keys stand for its survivor.
_KEYS = f"""
    WITH RECURSIVE same(id) AS (
        SELECT id FROM papers WHERE id {IN_LIST}
        UNION SELECT paper_id FROM trash JOIN same ON merged_into = id
    ) SELECT key FROM identifiers JOIN same ON paper_id = id
"""


class CitationGraph:
    """A paper in the Trash cites nothing, and no paper cites itself."""

    def __init__(self, store: Store, cache: StructureCache) -> None:
        self._store, self._cache = store, cache
        self._ranked: tuple[object, list[Work]] = (None, [])

    def _holders(self, files: Iterable[str] | None = None) -> dict[str, set[int]]:
        holders = defaultdict(set)
        for paper_id, sha256 in self._store.read(pdfs.held_outside_trash, files):
            holders[sha256].add(paper_id)
        return holders

    def _keys_of(self, ids: Iterable[int]) -> list[str]:
        with self._store.reading():
            return [key for (key,) in self._store.db.execute(_KEYS, as_list(ids))]

    def resolved(self, texts: Iterable[str], citing: int | None = None) -> list[int | None]:
        """The library's paper for each entry of the paper `citing`."""
        ids = self._store.read(papers_cited, list(texts))
        return [None if each == citing else each for each in ids]

    def cited_by(self, paper: Paper) -> set[int]:
        entries = self._cache.entries_in(pdf.sha256 for pdf in paper.pdfs)
        return set(filter(None, self.resolved((each.reference.text for each in entries), paper.id)))

    def _entries_for(self, paper_id: int) -> list[Entry]:
        likely = self._cache.entries_with(self._keys_of([paper_id]))
        ids = self.resolved(each.reference.text for each in likely)
        return [entry for entry, its in zip(likely, ids, strict=True) if its == paper_id]

    def citing(self, paper_id: int) -> set[int]:
        holders = self._holders(each.pdf for each in self._entries_for(paper_id))
        return set().union(*holders.values()) - {paper_id}

    def sentences(self, paper_id: int) -> list[CitingSentence]:
        """The sentences that cite a paper: the highlighted ones first, then the newest papers'."""
        return self._sentences(self._entries_for(paper_id), paper_id)

    def sentences_like(self, entry: str) -> list[CitingSentence]:
        """The same for a work that the library lacks, by one of its entries."""
        from reader.references.entries import described

        return self._sentences(self._cache.entries_of(described(entry).work), None)

    def _sentences(self, entries: list[Entry], cited: int | None) -> list[CitingSentence]:
        holders = self._holders(each.pdf for each in entries)
        by_paper: dict[int, list[Entry]] = defaultdict(list)
        for entry in entries:
            for paper_id in holders[entry.pdf] - {cited}:
                by_paper[paper_id].append(entry)
        papers = sorted(self._store.found(list(by_paper)), key=lambda p: (-(p.year or 0), -p.id))
        found = []
        for paper in papers:
            # Versions of a file repeat each other, so only that of the most highlights speaks.
            made_in = [each.pdf for each in paper.highlights]
            pdf = max((each.pdf for each in by_paper[paper.id]), key=made_in.count)
            for text, place, sentences in (e.reference for e in by_paper[paper.id] if e.pdf == pdf):
                for each in sentences or [Sentence(place.page, text)]:
                    marks = (_highlight_on(each, paper), _citations_of(text, each.text))
                    found.append(CitingSentence(paper, pdf, *each, *marks))
        return sorted(found, key=lambda each: each.highlight is None)

    def most_cited(self, among: Collection[int] | None = None) -> list[Work]:
        """The works that the most papers cite, of `among` or of all. The answer is remembered."""
        holders = {
            sha256: citing
            for sha256, ids in self._holders().items()
            if (citing := ids if among is None else ids.intersection(among))
        }
        state = self._store.state()
        trash = self._store.read(lambda db: db.execute("SELECT * FROM trash").fetchall())
        given = (state.epoch, state.papers_revision, trash, holders, self._cache.files())
        if self._ranked[0] != given:
            self._ranked = (given, self._rank(holders))
        return self._ranked[1]

    def _rank(self, holders: dict[str, set[int]]) -> list[Work]:
        citing: dict[str, set[int]] = defaultdict(set)
        for sha256, name in self._cache.citations():
            if sha256 in holders:
                citing[name] |= holders[sha256]
        names, likely = sorted(citing, key=lambda name: -len(citing[name])), self._likely_held()
        top = [name for name in names if name in likely][:_MOST_RANKED]
        top += [name for name in names if name not in likely][:_MOST_RANKED]
        works = self._works(top)
        # An entry with a slip in its title or author counts for its paper all the same.
        known = {each.paper_id for each in works.values() if each.paper_id}
        others = self._cache.works_with(self._keys_of(known)).intersection(citing).difference(top)
        works |= {name: it for name, it in self._works(others).items() if it.paper_id in known}
        first: dict[int | str, Work] = {}
        counted: dict[int | str, set[int]] = defaultdict(set)
        for name, work in works.items():
            first.setdefault(work.paper_id or name, work)
            counted[work.paper_id or name] |= citing[name] - {work.paper_id}
        ranked = (first[each]._replace(cited_by=len(ids)) for each, ids in counted.items() if ids)
        # Among equals, what can be read at once comes first.
        return sorted(ranked, key=lambda it: (-it.cited_by, it.paper_id is None, not it.title))

    def _likely_held(self) -> set[str]:
        """The works that have a key in common with a paper of the library."""
        query = f"SELECT key FROM identifiers WHERE key {IN_LIST}"
        with self._store.reading():
            held = self._store.db.execute(query, as_list(self._cache.keys())).fetchall()
        return self._cache.works_with(key for (key,) in held)

    def _works(self, names: Collection[str]) -> dict[str, Work]:
        samples = self._cache.samples(names)
        names = [name for name in names if name in samples]  # or its file has just been dropped
        ids = self.resolved(samples[name][1] for name in names)
        return {name: Work(its, *samples[name]) for name, its in zip(names, ids, strict=True)}


def _citations_of(entry: str, sentence: str) -> list[Span]:
    index, whole = EntryIndex([entry]), (sentence, 0, len(sentence))
    cited = chain(by_name(*whole), *by_key(*whole))
    return [(each.start, each.end) for each in cited if each.entries_in(index)]


def _highlight_on(sentence: Sentence, paper: Paper) -> Highlight | None:
    """A highlight that holds the sentence, or begins or ends in it."""
    said = letters(sentence.text)
    for highlight in paper.highlights:
        if not highlight.is_area and any(rect.page == sentence.page for rect in highlight.rects):
            quote = letters(highlight.quote)
            ends = (quote[:_SHARED_LETTERS], quote[-_SHARED_LETTERS:])
            is_telling = 2 * len(quote) >= _SHARED_LETTERS
            if is_telling and (said in quote or any(end in said for end in ends)):
                return highlight
    return None
