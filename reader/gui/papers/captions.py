"""Wording for a paper's facts."""

from reader.gui.core.i18n import localised
from reader.messages import Message
from reader.paper import Paper, Stage

_DISTINCTIONS = {"oral": Message("Oral"), "spotlight": Message("Spotlight")}
STAGE_LOOKS: dict[Stage, tuple[str, Message]] = {
    "to-read": ("queue", Message("To read")),
    "reading": ("reading", Message("Reading")),
    "finished": ("finished", Message("Finished")),
}  # each with its icon


def where_published(paper: Paper) -> str:
    return f"{paper.published} {localised(_DISTINCTIONS.get(paper.presentation, ''))}".strip()
