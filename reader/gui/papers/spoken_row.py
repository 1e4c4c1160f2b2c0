"""A row of the list in words, as a screen reader cannot see its icons and chips."""

from reader.gui.core import localised, tr
from reader.gui.papers.captions import STAGE_LOOKS, how_far, where_published
from reader.gui.papers.excerpts import bylines
from reader.markup import plain_text
from reader.records.conflicts import has_conflict
from reader.records.paper import Paper


def spoken_row(paper: Paper) -> str:
    """The title comes first and the marks next, as a listener may move on at any word."""
    status = {
        "unread": tr("Unread") if paper.is_unread else tr("Begun"),
        "read": tr("Read"),
        "dismissed": tr("Dismissed"),
    }[paper.status]
    count = len(paper.highlights)
    parts = (
        plain_text(paper.title),
        paper.provisional_title and tr("Provisional title"),
        tr("In the Trash") if paper.trashed else status,
        paper.starred and tr("Starred"),
        paper.stage != "to-read" and localised(STAGE_LOOKS[paper.stage][1]) + how_far(paper),
        has_conflict(paper.own_words) and tr("Conflict"),
        paper.note and tr("Note"),
        count and tr("{count:,} {count:highlight|highlights}", count=count),
        paper.pdfs and "PDF",
        *(tr("Tag {name}", name=name) for name in paper.tags),
        where_published(paper),
        *bylines(paper, None)[:1],
    )
    return ", ".join(part for part in parts if part)
