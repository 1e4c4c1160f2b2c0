"""Finding a published paper on arXiv by its title. A wrong paper is worse than none."""

from dataclasses import replace

from reader.formats.fields.symbols import same_title
from reader.markup import plain_text
from reader.records.paper import Record
from reader.sources.lookups import Lookups
from reader.store.importing import authors, identity


def arxiv_id_of(paper: Record, lookups: Lookups) -> str:
    """The id of the one paper on arXiv with this title and these authors, or ""."""
    if not paper.authors or paper.provisional_title:
        return ""
    ids = {hit.arxiv_id for hit in lookups.on_arxiv(paper) if _is_version(hit, paper)}
    return ids.pop() if len(ids) == 1 else ""


def _is_version(hit: Record, paper: Record) -> bool:
    # A list's entry may join a record on one shared name, which is too little here.
    paper = replace(paper, second_hand=False)
    return (
        same_title(plain_text(hit.title), plain_text(paper.title))
        and authors.both_signed(hit, paper)
        and identity.same_by_title(paper, hit)
    )
