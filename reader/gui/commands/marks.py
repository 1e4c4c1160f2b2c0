"""Stars, stages, status, tags and the Trash for the selected papers."""

from functools import partial

from reader.gui.actions import ON_PAPER, Act, Action, menus, paper_with
from reader.gui.actions.declaration import Condition
from reader.gui.actions.names import PINNED_TAGS
from reader.gui.chrome.sidebar_entries import Entry
from reader.gui.commands.base import CommandGroup
from reader.gui.core import tr
from reader.gui.look import as_caption, shortened
from reader.gui.papers.captions import correction_of
from reader.gui.parts import Parts
from reader.markup import plain_text
from reader.records.paper import STATUSES, Stage
from reader.session import Change, views
from reader.session.pending_marks import (
    ConditionalMark,
    PendingMark,
    finish_reading,
    toggle_star,
    toggle_tag,
)
from reader.system import Message

_IN_TRASH = paper_with(lambda paper: paper.trashed)
_NOT_IN_TRASH = paper_with(lambda paper: not paper.trashed)


def _may_become(mine: bool) -> Condition:
    """Holds for any wider selection, as only the current paper's marks are at hand."""
    return Condition(
        lambda now: now.paper and (now.paper.mine != mine or now.selected_count > 1),
        needs_paper=True,
    )


class MarkCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._selected = parts.listing.selected_ids
        tag_bar = parts.detail.marks_panel.tags
        for pin, name in enumerate(PINNED_TAGS, 1):
            label = Message("Pinned tag {number}", number=pin)
            action = Action(name, label, menus.PINS, str(pin), ON_PAPER)
            parts.actions.add(action, partial(self._toggle_pinned, pin))
        parts.workspace.changed.connect(self._name_pins)
        self._name_pins()
        parts.list_pane.table.star_clicked.connect(
            lambda paper_id: self._do(toggle_star([paper_id]))
        )
        parts.sidebar.papers_dropped.connect(self._drop)
        tag_bar.field.entered.connect(partial(self._set_tagged, True))
        tag_bar.removed.connect(partial(self._set_tagged, False))

    def _do(self, mark: PendingMark | ConditionalMark, *, is_last: bool = False) -> None:
        found = self._listing.found
        named = self._listing.paper if self._is_in_another_tab else None

        def tell(change: Change) -> None:
            step = tr(
                "{step}: {count:,} {count:paper|papers}. {key} undoes it.",
                step=change.label,
                count=len(change.ids),
                key=self._actions.key(Act.UNDO),
            )
            if named and change.ids == [named.id]:  # which may be out of sight by now
                step = tr(
                    "{step}: “{title}”. {key} undoes it.",
                    step=change.label,
                    title=shortened(plain_text(named.title), 50),
                    key=self._actions.key(Act.UNDO),
                )
            if said := [tr("End of the list.")] * is_last + [step] * bool(change):
                self._status.tell(" ".join(said))
            if found and found.corrected and len(change.ids) > 1:
                self._notices.tell(correction_of(found))

        self._workspace.write(mark, tell)

    def _decide(self, mark: PendingMark | ConditionalMark) -> None:
        self._do(mark, is_last=self._listing.is_at_end and not self._is_in_another_tab)
        self._go_on()

    @property
    def _is_in_another_tab(self) -> bool:
        """Whether the paper being read is not the list's, or has another one beside it."""
        desk = self._detail.desk if self._detail.is_reading else None
        papers = {each.paper.id for each in desk.readers if each.paper} if desk else set()
        return bool(desk) and (self._listing.is_away or len(papers) > 1)

    def _go_on(self) -> None:
        if self._detail.desk and self._listing.paper and self._is_in_another_tab:
            self._detail.desk.close_tabs({self._listing.paper.id})
        else:
            self._listing.go_on()

    @Action(Act.STAR, "Star for later", menus.PAPER, "S", ON_PAPER)
    def _star(self) -> None:
        self._do(toggle_star(self._selected()))

    @Action(Act.MINE, "Add to My papers", menus.PAPER, when=_may_become(True), value=True)
    @Action(
        Act.NOT_MINE, "Remove from My papers", menus.PAPER, when=_may_become(False), value=False
    )
    def _set_mine(self, mine: bool) -> None:
        self._do(PendingMark("mine", self._selected(), mine))
        if not mine and self._listing.request.view == views.MINE:
            self._listing.go_on()

    @Action(Act.DISMISS, "Dismiss and go on", menus.PAPER, "X", ON_PAPER)
    def _dismiss(self) -> None:
        self._decide(PendingMark("status", self._selected(), "dismissed"))

    @Action(Act.UNREAD, "Mark unread", menus.PAPER, "U", ON_PAPER)
    def _mark_unread(self) -> None:
        self._do(PendingMark("status", self._selected(), "unread"))

    # A Mac's "delete" key sends Backspace.
    @Action(
        Act.TRASH,
        "Move to the Trash",
        menus.PAPER,
        "Del",
        _NOT_IN_TRASH,
        mac="Backspace Del",
        value=True,
    )
    @Action(
        Act.PUT_BACK,
        "Put back from the Trash",
        menus.PAPER,
        "Shift+Del",
        _IN_TRASH,
        mac="Shift+Backspace Shift+Del",
        value=False,
    )
    def _set_trashed(self, trashed: bool) -> None:
        self._do(PendingMark("trashed", self._selected(), trashed))
        self._listing.go_on()

    @Action(Act.READ, "Mark read and go on", menus.PAPER, "R", ON_PAPER)
    def _mark_read(self) -> None:
        ids, is_in_reader = self._selected(), self._detail.is_reading
        self._decide(finish_reading(ids) if is_in_reader else PendingMark("status", ids, "read"))

    @Action(Act.STAGE_TO_READ, "To read", menus.QUEUE, "Shift+T", ON_PAPER, value="to-read")
    @Action(Act.STAGE_READING, "Reading", menus.QUEUE, "Shift+R", ON_PAPER, value="reading")
    @Action(Act.STAGE_FINISHED, "Finished", menus.QUEUE, "Shift+F", ON_PAPER, value="finished")
    def set_stage(self, stage: Stage, ids: list[int] | None = None) -> None:
        """Set the stage of `ids` or of the selection. In the queue, finishing moves the cursor."""
        ids, is_queue = ids or self._selected(), self._listing.request.view.kind == "queue"
        goes_on = stage == "finished" and is_queue and ids == self._selected()
        (self._decide if goes_on else self._do)(PendingMark("stage", ids, stage))

    @Action(Act.TAG, "Add a tag", menus.PAPER, "T", ON_PAPER, opens_field=True)
    def _type_tag(self) -> None:
        self._detail.marks_panel.tags.field.setFocus()

    def _set_tagged(self, tagged: bool, name: str) -> None:
        self._do(PendingMark("tags", self._selected(), tagged, name))

    def _name_pins(self) -> None:
        tags = self._workspace.overview.tags
        pinned = {tag.pin: as_caption(shortened(tag.name, 40)) for tag in tags}
        for pin, name in enumerate(PINNED_TAGS, 1):
            self._actions[name].setText(pinned.get(pin) or self._actions.declared[name].label)

    def _toggle_pinned(self, pin: int) -> None:
        name = next((tag.name for tag in self._workspace.overview.tags if tag.pin == pin), "")
        if not name:
            self._status.tell(tr("No tag has this key. Right-click a tag to pin it."))
            return
        self._do(toggle_tag(self._selected(), name))

    def _drop(self, ids: list[int], entry: Entry) -> None:
        if entry.tag:
            self._do(PendingMark("tags", ids, True, entry.tag.name))
        elif entry.view == views.MINE:
            self._do(PendingMark("mine", ids, True))
        elif entry.view == views.STARRED:
            self._do(PendingMark("starred", ids, True))
        elif entry.view == views.TRASH:
            self._do(PendingMark("trashed", ids, True))
        elif entry.view and entry.view.key in STATUSES:
            self._do(PendingMark("status", ids, entry.view.key))
