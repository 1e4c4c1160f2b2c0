"""Wording for a paper's facts."""

import numpy as np

from reader.gui.core import localised, tr
from reader.gui.look import shortened
from reader.gui.papers.sections import Kinds, Section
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


def are_closest(kinds: Kinds) -> bool:
    """Whether related papers are the whole answer, as they are to a question."""
    return not np.isin(kinds, (Section.EXACT, Section.IN_PDFS)).any()


def heading_of(section: Section, kinds: Kinds) -> tuple[str, str]:
    """A section's name, and the remark beside it."""
    count = int(np.count_nonzero(kinds == section))
    papers = tr("{count:,} {count:paper|papers}", count=count)
    if section == Section.OUTSIDE:
        return tr("Outside this search"), tr("until you move on")
    if section != Section.RELATED:
        return tr("Exact matches") if section == Section.EXACT else tr("In the full text"), papers
    if are_closest(kinds):
        return tr("Closest matches"), tr("{count:,} {count:paper|papers}, best first", count=count)
    return tr("Related"), tr("{count:,} that {count:lacks|lack} some of your words", count=count)


def correction_of(found: Found) -> str:
    """A warning that the results are for a corrected query, to show before acting on them."""
    meant, typed = (shortened(text.strip(), 60) for text in (found.corrected, found.request.text))
    return tr("These are the results for “{meant}”, not “{typed}”.", meant=meant, typed=typed)


def where_published(paper: Paper) -> str:
    return f"{paper.published} {localised(_DISTINCTIONS.get(paper.presentation, ''))}".strip()


def caveat_of(paper: Paper) -> str:
    """What to say above a text that is not the authors' abstract, or in place of none."""
    if paper.has_guessed_abstract:
        return tr("From the first page, and perhaps not the abstract")
    if paper.provisional_abstract:
        return tr("Model-written summary, not the authors’ abstract")
    return "" if paper.abstract else tr("No abstract")


def how_far(paper: Paper) -> str:
    """The page reached in a paper that is being read, to append to its stage's name."""
    for pdf in paper.pdfs if paper.stage == "reading" else ():
        if pdf.page:
            total = max(pdf.pages, pdf.page)
            return " · " + tr("p. {page} of {total}", page=pdf.page, total=total)
    return ""
