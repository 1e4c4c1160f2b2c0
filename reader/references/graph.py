"""Who cites whom, by the bibliographies of the library's PDFs."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from reader.formats.identifiers import letters
from reader.pdf.citation_forms import by_key, by_name
from reader.pdf.entry_index import EntryIndex
from reader.pdf.page_text import Span
from reader.pdf.structure import Sentence
from reader.records.paper import Highlight, Paper
from reader.records.references import CitingSentence
from reader.references.cache import Entry, StructureCache
from reader.store import Store, pdfs
from reader.store.cited import papers_cited
from reader.store.lists import IN_LIST, as_list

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

    def holders(self, files: Iterable[str] | None = None) -> dict[str, set[int]]:
        """The papers that have each of some files, or with None of all."""
        holders = defaultdict(set)
        for paper_id, sha256 in self._store.read(pdfs.held_outside_trash, files):
            holders[sha256].add(paper_id)
        return holders

    def keys_of(self, ids: Iterable[int]) -> list[str]:
        with self._store.reading():
            return [key for (key,) in self._store.db.execute(_KEYS, as_list(ids))]

    def resolved(self, entries: Iterable[str]) -> list[int | None]:
        """The library's paper for each entry."""
        return self._store.read(papers_cited, list(entries))

    def references_of(self, paper: Paper) -> set[int]:
        entries = self._cache.entries_in(pdf.sha256 for pdf in paper.pdfs)
        ids = self.resolved(each.reference.text for each in entries)
        return set(filter(None, ids)) - {paper.id}

    def _entries_for(self, paper_id: int) -> list[Entry]:
        likely = self._cache.entries_with(self.keys_of([paper_id]))
        ids = self.resolved(each.reference.text for each in likely)
        return [entry for entry, its in zip(likely, ids, strict=True) if its == paper_id]

    def citing(self, paper_id: int) -> set[int]:
        holders = self.holders(each.pdf for each in self._entries_for(paper_id))
        return set().union(*holders.values()) - {paper_id}

    def sentences(self, paper_id: int) -> list[CitingSentence]:
        """The sentences that cite a paper: the highlighted ones first, then the newest papers'."""
        return self._sentences(self._entries_for(paper_id), paper_id)

    def sentences_like(self, entry: str) -> list[CitingSentence]:
        """The same for a work that the library lacks, by one of its entries."""
        from reader.references.entries import described

        return self._sentences(self._cache.entries_of(described(entry).work), None)

    def _sentences(self, entries: list[Entry], cited: int | None) -> list[CitingSentence]:
        holders = self.holders(each.pdf for each in entries)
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
