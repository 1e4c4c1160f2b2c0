"""The papers whose abstracts arXiv or a conference's site could supply."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from reader.formats.files.site_abstracts import LoneAbstractsError
from reader.formats.identifiers import find_arxiv_id
from reader.records.paper import Paper, Parsed, Record
from reader.store.importing.identity import has_abstract, same_by_id
from reader.store.rows import COLUMNS
from reader.store.store import Store
from reader.system import Message

# A rough first filter, to spare loading every paper. Every placeholder is under 100 characters.
_CANDIDATES = """
    SELECT id FROM papers WHERE arxiv_id != '' AND id NOT IN (SELECT paper_id FROM trash)
    AND (provisional_abstract OR length(abstract) < 100 OR abstract GLOB '*...'
         OR abstract GLOB '*…') ORDER BY id"""


def lacking(store: Store, ids: Sequence[int] | None = None) -> list[Paper]:
    """The arXiv papers, of these or of all, whose abstract is missing or cut short."""
    with store.reading():
        papers = store.papers([i for (i,) in store.db.execute(_CANDIDATES)] if ids is None else ids)
    return [
        paper
        for paper in papers
        if find_arxiv_id(paper.arxiv_id) and not paper.trashed and "abstract" not in paper.edited
        if not has_abstract(paper) or paper.abstract.endswith(("...", "…"))
    ]


def fitting(fetched: Iterable[tuple[Paper, Record]]) -> tuple[list[Record], list[str]]:
    """arXiv's records that are of the papers they were fetched for, and notices of the others."""
    records: list[Record] = []
    notices: list[str] = []
    for paper, found in fetched:
        # Keep the paper's own identifiers, or the import could add the record as a second paper.
        record = replace(found, arxiv_id=paper.arxiv_id, doi=paper.doi or found.doi)
        if same_by_id(paper, record):
            records.append(record)
        else:
            notices.append(
                Message(
                    "“{title}” was left as it is: on arXiv, its id {id} is that of “{other}”.",
                    title=paper.title,
                    id=paper.arxiv_id,
                    other=found.title,
                )
            )
    return records, notices


def completed(store: Store, abstracts: LoneAbstractsError) -> Parsed:
    """The library's papers from a site's list, with that site's abstracts. Raises if none fits."""
    with store.reading():
        keys = store.db.execute("SELECT key, paper_id FROM identifiers WHERE key GLOB 'event:*'")
        texts, problems = abstracts.shared_out(keys)
        papers = store.papers(list(texts))
    if not (papers or problems):
        raise abstracts
    records = []
    for paper in papers:
        record = Record(uid=paper.uid, **{name: getattr(paper, name) for name in COLUMNS})
        record.abstract, record.provisional_abstract = texts[paper.id], False
        records.append(record)
    return Parsed(records, problems)
