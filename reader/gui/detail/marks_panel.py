"""The part of the detail pane that stays put: marks, tags and the note."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QMenu, QScrollArea, QWidget

from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, localised, tr
from reader.gui.detail.highlight_list import HighlightList
from reader.gui.detail.page import side_margin
from reader.gui.detail.tag_bar import TagBar
from reader.gui.look import (
    STRETCH,
    IconButton,
    LineLabel,
    Theme,
    as_tooltip,
    column,
    panel,
    row,
    set_role,
)
from reader.gui.notes.autosave import Autosave
from reader.gui.notes.conflict_bar import ConflictBar
from reader.gui.notes.pane import NotePane
from reader.gui.papers.captions import STAGE_LOOKS
from reader.gui.papers.listing import Listing
from reader.markup import plain_text
from reader.records.paper import Paper

_ROOMY = 520  # pixels, below which the stage shows only its icon, and "Mark read" next to it
_CRAMPED = 400  # pixels, below which the versions button hides to leave room for "Saving…"


def _captions(count: int, are_starred: bool) -> tuple[str, str, str]:
    """Of the three buttons, for a selection of several papers."""
    return (
        tr("Unstar all {count:,}", count=count)
        if are_starred
        else tr("Star all {count:,}", count=count),
        tr("Mark {count:,} read", count=count),
        tr("Dismiss all {count:,}", count=count),
    )


class MarksPanel(QWidget):
    """A paper's marks, tags and note. Below the page, its buttons come last and so stay put."""

    def __init__(
        self,
        theme: Theme,
        workspace: Workspace,
        listing: Listing,
        actions: Actions,
        autosave: Autosave,
    ) -> None:
        super().__init__()
        self.setObjectName("workbench")
        self._listing = listing
        self._actions = actions

        def control(action: Act, icon: str, name: str, *, text: bool = True) -> IconButton:
            return actions.attach(action, IconButton(theme, icon, name, text=text))

        self.star = control(Act.STAR, "star", tr("Star"))
        self.read = control(Act.READ, "check", tr("Mark read"))
        self.dismiss = control(Act.DISMISS, "close", tr("Dismiss"))
        self._put_back = control(Act.PUT_BACK, "trash", tr("Put back"))
        self.stage = IconButton(theme, "queue", tr("Reading queue"))
        self.stage.setObjectName("stage")
        stages = QMenu(self.stage)
        stages.aboutToShow.connect(lambda: self._list_stages(stages))
        self.stage.setMenu(stages)
        self._versions = control(
            Act.VERSIONS, "history", tr("Earlier versions of the note"), text=False
        )
        self.tags = TagBar(theme, workspace, listing)
        self.note = NotePane(theme, workspace, autosave)
        self.conflict = ConflictBar(theme, workspace, autosave)
        self.whose = LineLabel("muted")  # which paper's note it is, while several are at hand
        self.whose.setContentsMargins(9, 2, 0, 0)
        self.whose.hide()
        self._is_named = self._is_folded = False
        self._captions_for_one = (self.star.text(), self.read.text(), self.dismiss.text())
        for toggle in (self.star, self.read, self.dismiss):
            toggle.setCheckable(True)
            toggle.clicked.connect(self._follow_paper)  # checked only once the mark is saved
        marks = (self.star, self.read, self.dismiss, self._put_back, self.stage)
        controls = row(*marks, STRETCH, self.note.state, 2, self._versions, spacing=2)
        self._column = column(controls, self.tags, self.note, self.conflict, self.whose, spacing=4)
        self._column.setStretchFactor(self.note, 3)
        self._column.setDirection(QBoxLayout.Direction.BottomToTop)
        self.setLayout(self._column)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._reading_width = 0
        self._shelf: QScrollArea | None = None  # for the highlights, beside the page
        self._shelved = column(STRETCH, margins=(2, 4))
        self.is_beside = False
        self._follow_paper()
        self._follow_keys()
        self.note.follow(listing.paper)
        for changed in (listing.paper_changed, listing.reread):
            changed.connect(lambda: self.note.follow(listing.paper))
        listing.paper_changed.connect(self._follow_paper)
        listing.selection_changed.connect(self._follow_selection)
        actions.keys_changed.connect(self._follow_keys)
        actions[Act.STAR].changed.connect(self._follow_star)

    def _list_stages(self, menu: QMenu) -> None:
        actions, paper = self._actions, self._listing.paper
        menu.clear()
        for name in (Act.STAGE_TO_READ, Act.STAGE_READING, Act.STAGE_FINISHED):
            caption = f"{actions[name].text()}\t{actions.first_key(name)}"
            choice = menu.addAction(caption, actions[name].trigger)
            choice.setCheckable(True)
            choice.setChecked(bool(paper and paper.stage == actions.declared[name].value))

    def stand_beside(self, highlights: HighlightList) -> None:
        if self._shelf is None:
            self._shelf = QScrollArea(widgetResizable=True)
            self._shelf.setFrameShape(QFrame.Shape.NoFrame)
            self._shelf.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._shelf.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self._shelf.setWidget(panel(self._shelved))
            self._column.addWidget(self._shelf, 3)
        self._shelved.insertWidget(0, highlights)
        highlights.shelf = self._shelf
        self._arrange(beside=True)

    def stand_below(self) -> None:
        self._arrange(beside=False)

    def _arrange(self, *, beside: bool) -> None:
        self.is_beside = beside
        directions = QBoxLayout.Direction
        self._column.setDirection(directions.TopToBottom if beside else directions.BottomToTop)
        self._column.removeWidget(self.conflict)  # so that it is above the note either way
        self._column.insertWidget(self._column.indexOf(self.note) + (not beside), self.conflict)
        self._column.removeWidget(self.whose)  # and this at the top
        self._column.insertWidget(0 if beside else -1, self.whose)
        set_role(self.whose, "strong" if beside else "muted")
        self.set_reading_width(self._reading_width)
        self._follow_paper()

    def name_note(self, paper: Paper | None) -> None:
        if paper:
            title = " ".join(plain_text(paper.title).split())
            self.whose.setText(tr("Note on “{title}”", title=title))
            self.whose.setToolTip(as_tooltip(title))
        self._is_named = paper is not None
        self.fold_note(self._is_folded)

    def fold_note(self, is_folded: bool) -> None:
        self._is_folded = is_folded
        self.note.setHidden(is_folded)
        self.whose.setVisible(self._is_named and not is_folded)

    def set_reading_width(self, width: int) -> None:
        self._reading_width = width
        # A little wider than the text above, so that the text in the controls lines up with it.
        margin = 12 if self.is_beside else side_margin(self.width(), width) - 9
        above, below = (10, 12) if self.is_beside else (7, 4)
        self._column.setContentsMargins(margin, above, margin, below)

    def height_without_note(self) -> int:
        """The least height of all but the note. Qt's size hints leave out wrapped rows of tags."""
        least = max(self._column.minimumHeightForWidth(self.width()), 0)
        return least if self._is_folded else least - self.note.minimumSizeHint().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_reading_width(self._reading_width)
        self._follow_paper()

    def _follow_keys(self) -> None:
        key = self._actions.key(Act.NOTE)
        hint = tr("Write a note ({key}). Markdown, $math$ and [[links]] work.", key=key)
        self.note.editor.set_hint(hint, tr("Write a note ({key})", key=key))

    def _follow_selection(self) -> None:
        if self._named_count != self._listing.selected_count:
            self._follow_paper()

    def _follow_star(self) -> None:
        """Whether all of a selection is starred becomes known a moment after it is made."""
        if self._named_count > 1:
            self._follow_paper()

    def _follow_paper(self) -> None:
        paper = self._listing.paper
        starred, status = (paper.starred, paper.status) if paper else (False, "unread")
        self.conflict.follow(*((paper.id, paper.own_words) if paper else (0, "")))
        # Below one paper's note, the buttons must say that they act on the whole selection.
        count = self._named_count = self._listing.selected_count
        is_lit = starred and (count < 2 or self._actions.is_opposite(Act.STAR))
        self.star.setChecked(is_lit)
        self.star.set_icon(*(("star-filled", "star") if is_lit else ("star", "muted")))
        self.read.setChecked(status == "read" and count < 2)
        self.dismiss.setChecked(status == "dismissed" and count < 2)
        trashed = bool(paper and paper.trashed)
        self.dismiss.setVisible(not trashed)
        self._put_back.setVisible(trashed)
        self.stage.setVisible(starred and not trashed)
        if paper and starred:
            icon, name = STAGE_LOOKS[paper.stage]
            self.stage.set_icon(icon, "muted")
            self.stage.setText(localised(name) if self.width() >= _ROOMY else "")
            self.stage.setToolTip(as_tooltip(f"{tr('Reading queue')}: {localised(name)}"))
        self._versions.setVisible(not self.is_beside or self.width() >= _CRAMPED)
        is_narrow = self.is_beside and self.width() < _ROOMY
        star, read, dismiss = _captions(count, is_lit) if count > 1 else self._captions_for_one
        self.star.setText(star)
        self.read.setText("" if is_narrow and starred else read)
        self.dismiss.setText(dismiss)
        if self._shelf:
            self._shelf.setVisible(self.is_beside and bool(paper and paper.highlights))
