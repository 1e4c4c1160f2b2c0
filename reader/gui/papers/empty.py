"""What an empty list says, and what it offers to do next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from reader.formats.identifiers import address_keys
from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, localised, tr
from reader.gui.look import STRETCH, Theme, button, column, label, row, shortened
from reader.session import views
from reader.session.finder import Found


def _advice(found: Found, actions: Actions, workspace: Workspace) -> tuple[str, str, Act]:
    """A heading, a hint, and the name of the action that helps."""
    view, text, key = found.request.view, found.request.text.strip(), actions.key
    has_model = workspace.has_model
    if address_keys(text):
        hint = tr("Enter looks for its paper in the whole library, and then online.")
        return tr("Not in “{view}”", view=localised(view.label)), hint, Act.DOWNLOAD
    if found.fault:
        return tr("No match"), localised(found.fault), Act.CLEAR_SEARCH if text else Act.SHOW_ALL
    if view == views.NEW and not text:
        if workspace.overview.follows:
            hint = tr("arXiv is checked once a day while this window is open.")
            return tr("Nothing new"), hint, Act.REFRESH
        hint = tr("Follow a category, an author or a search on arXiv, and its papers arrive here.")
        return tr("Nothing followed yet"), hint, Act.FOLLOWS
    if not found.total and view != views.TRASH and found.trashed:
        return tr("No papers here"), tr("Every paper is in the Trash."), Act.SHOW_TRASH
    if not found.total and view != views.TRASH:
        hint = tr("Add a conference or your Zotero library, drop a PDF here, or paste a DOI.")
        return tr("This library is empty"), hint, Act.DOWNLOAD
    if view.kind == "cited" and not text:
        if view.within_tag:
            hint = tr("The PDFs of “{tag}” cite nothing that is unread.", tag=view.within_tag)
            return tr("Nothing cited"), hint, Act.CITED_BY_TAG
        hint = tr("What your stored PDFs cite appears here, once they have been read through.")
        return tr("Nothing cited"), hint, Act.SHOW_MINE
    if view.kind == "highlights" and (view.colour or view.within_tag):
        hint = tr("The others are hidden by the choice of tag or colour above.")
        return tr("No such highlights"), hint, Act.SHOW_HIGHLIGHTED
    if view.is_ranked and view.kind != "cited" and not has_model:
        hint = tr("The papers are being compared. Suggestions follow in a moment.")
        return tr("Nearly ready"), hint, Act.SHOW_ALL
    if found.unsearched:
        return tr("Searching…"), tr("Matches appear here as they are found."), Act.CLEAR_SEARCH
    if view.kind == "for_you" and found.request.interest and not text:
        return tr("All caught up"), tr("No unread paper is near this interest."), Act.INTERESTS
    if text and found.tag_notes:
        return tr("Only in a tag’s note"), tr("No paper here has these words."), Act.CLEAR_SEARCH
    if text:
        heading = tr("No match for “{text}”", text=shortened(text, 40))
        if not all(found.meanings.values()):
            return (
                heading,
                tr("Add the term’s English, and English papers match too."),
                Act.GLOSSARY,
            )
        is_wordy = found.marker.has_words and len(text.split()) > 1
        if is_wordy and found.awaits_model:
            hint = tr("The closest matches follow once the library has been compared.")
            return tr("No paper has every word"), hint, Act.CLEAR_SEARCH
        if is_wordy and found.lacks_related:
            hint = tr("Related papers are hidden, and a question is answered by those.")
            return tr("No paper has every word"), hint, Act.RELATED
        if view == views.ALL:
            return heading, tr("Try other words, or fewer."), Act.CLEAR_SEARCH
        return heading, tr("Only “{view}” was searched.", view=localised(view.label)), Act.SHOW_ALL
    if view == views.MINE:
        hint = tr("Every paper that you add, star, tag or annotate appears here.")
        return tr("No papers of your own yet"), hint, Act.DOWNLOAD
    if len(found.folded):
        return tr("All finished"), tr("You have finished every starred paper."), Act.UNFOLD
    heading, hint = {
        views.UNREAD: (tr("All caught up"), tr("You have been through every paper.")),
        views.FOR_YOU: (
            tr("Nothing to suggest yet"),
            tr("Star a paper with {key}, and unread ones like it appear here.", key=key(Act.STAR)),
        ),
        views.STARRED: (
            tr("No stars yet"),
            tr("Press {key} on a paper to keep it for later.", key=key(Act.STAR)),
        ),
        views.NOTED: (
            tr("No notes yet"),
            tr("Press {key} on a paper to write one. It saves itself.", key=key(Act.NOTE)),
        ),
        views.HIGHLIGHTED: (
            tr("No highlights yet"),
            tr("Select some words in an abstract and press {key}.", key=key(Act.HIGHLIGHT)),
        ),
        views.READ: (
            tr("Nothing read yet"),
            tr("Press {key} to mark a paper read and go on.", key=key(Act.READ)),
        ),
        views.DISMISSED: (
            tr("Nothing dismissed"),
            tr("Press {key} to dismiss a paper and go on.", key=key(Act.DISMISS)),
        ),
        views.TRASH: (
            tr("The Trash is empty"),
            tr("Deleted papers wait here with their marks, and can be put back."),
        ),
    }.get(view, (tr("No papers here"), tr("Papers appear here as soon as they match.")))
    return heading, hint, Act.SHOW_ALL


class EmptyList(QWidget):
    def __init__(self, theme: Theme, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self._remedy = Act.SHOW_ALL
        self.heading = label(wrap=True)
        self.heading.setFont(theme.font(16, bold=True, zoomed=False))
        self._hint = label(role="muted", wrap=True)
        self._button = button("", lambda: actions[self._remedy].trigger())
        for text in (self.heading, self._hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusProxy(self._button)
        offer = row(STRETCH, self._button, STRETCH)
        items = (STRETCH, self.heading, self._hint, 8, offer, STRETCH, 60)
        self.setLayout(column(*items, margins=(32, 16)))

    def explain(self, found: Found, workspace: Workspace) -> None:
        heading, hint, self._remedy = _advice(found, self._actions, workspace)
        self.heading.setText(heading)
        self._hint.setText(hint)
        self._button.setText(self._actions[self._remedy].text())
