"""What is said of a cited paper that the library has."""

from reader.gui.core import tr
from reader.gui.look import shortened
from reader.records import web_links
from reader.records.paper import Paper


def can_be_read(paper: Paper) -> bool:
    return bool(paper.pdfs or web_links.of_pdf(paper))


def marks_in_words(paper: Paper) -> str:
    """All but its star, which has a button."""
    count = len(paper.highlights)
    marks = (
        {"read": tr("Read"), "dismissed": tr("Dismissed")}.get(paper.status),
        paper.pdfs and "PDF",
        paper.note and tr("Note"),
        count and tr("{count:,} {count:highlight|highlights}", count=count),
        shortened(", ".join(paper.tags), 60),
    )
    where = tr("In My papers") if paper.mine else tr("In your library")
    return "  ·  ".join([where, *(each for each in marks if each)])
