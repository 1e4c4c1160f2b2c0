"""Keeping a paper that a note links to, if whoever deleted it did not know of that link."""

from sqlite_utils import Database

from reader.store import note_links
from reader.sync import ledger
from reader.sync.facts import KNOWN, REMOVED
from reader.sync.paper_facts import PaperFacts
from reader.sync.work import ALL, Links


def keep_linked(db: Database, papers: list[PaperFacts]) -> None:
    """Keep those of the papers that were deleted by someone who did not know of a link.

    A link is a fact of its note, so this states one for the paper that it leads to. Call it before
    any rows change.
    """
    trashed = {paper_id for (paper_id,) in db.execute("SELECT paper_id FROM trash")}
    deleted = [(each, kind) for each in papers if (kind := _deletion(each, trashed))]
    links = _links(db, papers, trashed) if deleted else Links(())
    for facts, kind in deleted if links else ():
        known = facts.known_work(kind)
        # Release 2 does not say which links it knew of, so all keep a paper that would just vanish.
        if ALL in known or (kind == REMOVED and facts.paper_id not in trashed):
            facts.keep_for(facts.links_in(links) - known)


def _deletion(facts: PaperFacts, trashed: set[int]) -> str:
    """`REMOVED` if a paper is about to go, `KNOWN` if it is about to be trashed, or else ""."""
    if not facts.is_present:
        return REMOVED
    row = facts.paper_id not in trashed and facts.row("trash", "[]")
    return KNOWN if row and not row["merged_into"] else ""


def _links(db: Database, papers: list[PaperFacts], trashed: set[int]) -> Links:
    """The links in the notes that stay outside the Trash, as those will read after this sync."""
    notes = {
        source: text
        for source, text in note_links.linking(db).items()
        if isinstance(source, int) and source not in trashed
    }
    for each in papers:
        if each.paper_id in notes:
            stays = each.is_present and not each.row("trash", "[]")
            notes[each.paper_id] = each.text_versions("notes", "[]").text() if stays else ""
    tags = ledger.of_library(db).rows("tags").values()
    return Links([*notes.values(), *(tag["note"] for tag in tags)])
