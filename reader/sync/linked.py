"""Keeping a paper that a note links to, if whoever deleted it did not know of that link."""

from sqlite_utils import Database

from reader.store import note_links
from reader.sync import ledger
from reader.sync.facts import KNOWN, REMOVED
from reader.sync.paper_facts import Dossier
from reader.sync.work import ALL, Links


def keep_linked(db: Database, dossiers: list[Dossier]) -> None:
    """For the library's papers of which there is news, before their rows change.

    A link is no fact of the paper that it leads to, so this makes it one.
    """
    trashed = {paper_id for (paper_id,) in db.execute("SELECT paper_id FROM trash")}
    struck = [(each, kind) for each in dossiers if (kind := _strike(each, trashed))]
    links = _links(db, dossiers, trashed) if struck else Links(())
    for dossier, kind in struck if links else ():
        known = dossier.known_work(kind)
        # Release 2 does not say which links it knew of, so all keep a paper that would just vanish.
        if ALL in known or (kind == REMOVED and dossier.paper_id not in trashed):
            dossier.keep_for(dossier.links_in(links) - known)


def _strike(dossier: Dossier, trashed: set[int]) -> str:
    """The kind of fact that lists what was known, if the paper is about to go or to be trashed."""
    if not dossier.is_present:
        return REMOVED
    row = dossier.paper_id not in trashed and dossier.row("trash", "[]")
    return KNOWN if row and not row["merged_into"] else ""


def _links(db: Database, dossiers: list[Dossier], trashed: set[int]) -> Links:
    """Those in the notes that stay outside the Trash, as they are about to read."""
    notes = {
        source: text
        for source, text in note_links.linking(db).items()
        if isinstance(source, int) and source not in trashed
    }
    for each in dossiers:
        if each.paper_id in notes:
            stays = each.is_present and not each.row("trash", "[]")
            notes[each.paper_id] = each.wordings("notes", "[]").text() if stays else ""
    tags = ledger.of_library(db).rows("tags").values()
    return Links([*notes.values(), *(tag["note"] for tag in tags)])
