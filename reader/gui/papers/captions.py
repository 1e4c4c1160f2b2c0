"""Wording for a paper's facts."""

from reader.gui.core import localised, tr
from reader.gui.look import shortened
from reader.records.paper import Paper, Stage
from reader.session.finder import Found
from reader.system import Message

_DISTINCTIONS = {"oral": Message("Oral"), "spotlight": Message("Spotlight")}
STAGE_LOOKS: dict[Stage, tuple[str, Message]] = {
    "to-read": ("queue", Message("To read")),
    "reading": ("reading", Message("Reading")),
    "finished": ("finished", Message("Finished")),
}  # each stage's icon and name


def with_follows(paper: Paper, reason: str) -> str:
    """Why a paper is on show, beginning with the follows that brought it."""
    names = ", ".join(shortened(name, 40) for name in paper.brought_by)
    return "  ·  ".join(filter(None, (names and tr("From {follows}", follows=names), reason)))


def correction_of(found: Found) -> str:
    """A warning that the results are for a corrected query, to show before acting on them."""
    meant, typed = (shortened(text.strip(), 60) for text in (found.corrected, found.request.text))
    return tr("These are the results for “{meant}”, not “{typed}”.", meant=meant, typed=typed)


def where_published(paper: Paper) -> str:
    return f"{paper.published} {localised(_DISTINCTIONS.get(paper.presentation, ''))}".strip()


def how_far(paper: Paper) -> str:
    """The page reached in a paper that is being read, to append to its stage's name."""
    for pdf in paper.pdfs if paper.stage == "reading" else ():
        if pdf.page:
            total = max(pdf.pages, pdf.page)
            return " · " + tr("p. {page} of {total}", page=pdf.page, total=total)
    return ""
