"""The order of the reading queue, and its finished papers."""

from reader.gui.core.i18n import tr
from reader.gui.parts import Parts
from reader.session import views

_ALL_THE_WAY = 1_000_000_000


class QueueCommands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        parts.actions.bind(
            sooner=lambda: self._move(-1),
            later=lambda: self._move(1),
            soonest=lambda: self._move(-_ALL_THE_WAY),
            latest=lambda: self._move(_ALL_THE_WAY),
            unfold=self._fold_or_unfold,
        )
        parts.listing.requested.connect(
            lambda: parts.actions["unfold"].setChecked(parts.listing.request.unfolded)
        )
        parts.list_pane.table.papers_moved.connect(
            lambda ids, follower: parts.workspace.write(
                lambda each: each.move_before(ids, follower)
            )
        )

    def _move(self, steps: int) -> None:
        parts, request = self._parts, self._parts.listing.request
        if request.is_in_queue_order and not request.text.strip():
            ids = parts.listing.selected_ids()
            parts.workspace.write(lambda session: session.move_by(ids, steps))
        else:
            parts.status.tell(tr("Papers move in Starred, sorted by “Your order”, with no search."))

    def _fold_or_unfold(self) -> None:
        listing = self._parts.listing
        listing.set_unfolded(not listing.request.unfolded)
        listing.set_view(views.STARRED)
