"""What Semantic Scholar says that a paper cites, or is cited by."""

from collections.abc import Callable, Sequence

from reader.formats.identifiers import address_keys
from reader.records.paper import Paper, Record
from reader.records.references import Linked, Work
from reader.sources import semantic_scholar
from reader.sources.semantic_scholar import Direction
from reader.store import Store
from reader.store.importing.entries import listed_ids
from reader.store.importing.resolver import resolve
from reader.system import Progress

Ranking = Callable[[Sequence[Record]], Sequence[int]]  # gives their places, the best first


def linked(
    store: Store, paper: Paper, direction: Direction, rank: Ranking, progress: Progress
) -> Linked:
    records, notice = semantic_scholar.linked(_surely(store, paper), direction, progress)
    known = papers_for(store, records)
    works: dict[int, Work] = {}
    for place in rank([held or record for held, record in zip(known, records, strict=True)]):
        held, record = known[place], records[place]
        paper_id = held.id if held else None
        if paper_id != paper.id:
            works.setdefault(paper_id or -place, Work(paper_id, record.title, record=record))
    return Linked(list(works.values()), notice)


def papers_for(store: Store, records: Sequence[Record]) -> list[Paper | None]:
    """One that is in the Trash counts as absent, and adding it puts it back."""
    known = (each.known for each in store.read(resolve, records))
    return [paper if paper and not paper.trashed else None for paper in known]


def _surely(store: Store, paper: Paper) -> Record:
    """The paper without those ids that may be another's: a list's, or a whole volume's DOI."""
    doubtful = listed_ids(paper)
    query = "SELECT count(*) FROM identifiers WHERE key = ?"
    with store.reading():
        if any(store.db.execute(query, [key]).fetchone()[0] > 1 for key in address_keys(paper.doi)):
            doubtful.add("doi")
    return Record(
        title=paper.title,
        authors=paper.people,
        year=paper.year,
        doi="" if "doi" in doubtful else paper.doi,
        arxiv_id="" if "arxiv_id" in doubtful else paper.arxiv_id,
    )
