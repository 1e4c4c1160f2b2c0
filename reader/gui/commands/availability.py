"""Keeping each action enabled only while it has something to act on."""

from reader.gui.commands.opening import addresses
from reader.gui.core.i18n import localised, tr
from reader.gui.look.widgets import as_caption, shortened
from reader.gui.parts import Parts
from reader.store.tags import PINS


class Availability:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        parts.listing.paper_changed.connect(self._follow_listing)
        parts.listing.selection_changed.connect(self._follow_listing)
        parts.workspace.changed.connect(self._follow_library)
        self._follow_listing()

    def _follow_listing(self) -> None:
        listing, actions = self._parts.listing, self._parts.actions
        paper = listing.paper
        needs = {name: bool(address) for name, address in addresses(paper).items()} if paper else {}
        needs["by_author"] = bool(paper and paper.authors)
        needs["merge"] = listing.selected_count == 2
        needs["put_back"] = bool(paper and paper.trashed)
        needs["trash"] = not needs["put_back"]
        for name, declared in actions.declared.items():
            if declared.on_paper:
                actions[name].setEnabled(paper is not None and needs.get(name, True))

    def _follow_library(self) -> None:
        overview, actions = self._parts.workspace.overview, self._parts.actions
        # They stay enabled: a quick Ctrl+Z must reach a step that is still being written.
        for name, text in (
            ("undo", tr("Undo {step}", step=localised(overview.undo))),
            ("redo", tr("Redo {step}", step=localised(overview.redo))),
        ):
            actions[name].setText(as_caption(shortened(text, 50)))
        pinned = {tag.pin: as_caption(shortened(tag.name, 40)) for tag in overview.tags}
        for pin in PINS:
            name = f"pin_{pin}"
            actions[name].setText(pinned.get(pin) or localised(actions.declared[name].text))
