"""Stars, stages, status, tags and the Trash for the selected papers."""

from functools import partial

from reader.gui.chrome.sidebar_entries import Entry
from reader.gui.core.i18n import tr
from reader.gui.papers.captions import correction_of
from reader.gui.parts import Parts
from reader.records.paper import STAGES, STATUSES, Stage
from reader.session import PINS, Change, views
from reader.session.pending_marks import (
    ConditionalMark,
    PendingMark,
    finish_reading,
    toggle_star,
    toggle_tag,
)


class MarkCommands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        selected = parts.listing.selected_ids
        tag_bar = parts.detail.workbench.tags
        parts.actions.bind(
            star=lambda: self._do(toggle_star(selected())),
            read=self._mark_read,
            dismiss=lambda: self._decide(PendingMark("status", selected(), "dismissed")),
            unread=lambda: self._do(PendingMark("status", selected(), "unread")),
            trash=lambda: self._set_trashed(True),
            put_back=lambda: self._set_trashed(False),
            tag=tag_bar.field.setFocus,
            **{f"stage_{stage}": partial(self._set_stage, stage) for stage in STAGES},
            **{f"pin_{pin}": partial(self._toggle_pinned, pin) for pin in PINS},
        )
        parts.list_pane.table.star_clicked.connect(
            lambda paper_id: self._do(toggle_star([paper_id]))
        )
        parts.sidebar.papers_dropped.connect(self._drop)
        tag_bar.field.entered.connect(
            lambda name: self._do(PendingMark("tags", selected(), True, name))
        )
        tag_bar.removed.connect(lambda name: self._do(PendingMark("tags", selected(), False, name)))

    def _do(self, mark: PendingMark | ConditionalMark, *, is_last: bool = False) -> None:
        found = self._parts.listing.found

        def tell(change: Change) -> None:
            step = tr(
                "{step}: {count:,} {count:paper|papers}. {key} undoes it.",
                step=change.label,
                count=len(change.ids),
                key=self._parts.actions.key("undo"),
            )
            if said := [tr("End of the list.")] * is_last + [step] * bool(change):
                self._parts.status.tell(" ".join(said))
            if found and found.corrected and len(change.ids) > 1:
                self._parts.notices.tell(correction_of(found))

        self._parts.workspace.write(mark, tell)

    def _decide(self, mark: PendingMark | ConditionalMark) -> None:
        self._do(mark, is_last=self._parts.listing.is_at_end)
        self._parts.listing.go_on()

    def _set_trashed(self, trashed: bool) -> None:
        self._do(PendingMark("trashed", self._parts.listing.selected_ids(), trashed))
        self._parts.listing.go_on()

    def _mark_read(self) -> None:
        ids, is_in_reader = self._parts.listing.selected_ids(), self._parts.detail.is_reading
        self._decide(finish_reading(ids) if is_in_reader else PendingMark("status", ids, "read"))

    def _set_stage(self, stage: Stage) -> None:
        listing = self._parts.listing
        leaves = stage == "finished" and listing.request.view.kind == "queue"
        (self._decide if leaves else self._do)(PendingMark("stage", listing.selected_ids(), stage))

    def _toggle_pinned(self, pin: int) -> None:
        name = next((tag.name for tag in self._parts.workspace.overview.tags if tag.pin == pin), "")
        if not name:
            self._parts.status.tell(tr("No tag has this key. Right-click a tag to pin it."))
            return
        self._do(toggle_tag(self._parts.listing.selected_ids(), name))

    def _drop(self, ids: list[int], entry: Entry) -> None:
        if entry.tag:
            self._do(PendingMark("tags", ids, True, entry.tag.name))
        elif entry.view == views.STARRED:
            self._do(PendingMark("starred", ids, True))
        elif entry.view == views.TRASH:
            self._do(PendingMark("trashed", ids, True))
        elif entry.view and entry.view.key in STATUSES:
            self._do(PendingMark("status", ids, entry.view.key))
