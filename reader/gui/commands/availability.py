"""Keeping each action enabled only while it has something to act on."""

from reader.gui.commands.web_pages import addresses
from reader.gui.core.i18n import localised, tr
from reader.gui.look.widgets import as_caption, shortened
from reader.gui.parts import Parts
from reader.records import web_links
from reader.session import PINS


class Availability:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._needs: dict[str, bool] = {}
        parts.listing.paper_changed.connect(self._follow_listing)
        parts.listing.selection_changed.connect(self._follow_selection)
        parts.workspace.changed.connect(self._follow_library)
        parts.detail.reading_changed.connect(self._follow_reading)
        self._follow_listing()
        self._follow_reading()

    def _follow_listing(self) -> None:
        paper = self._parts.listing.paper
        needs = {name: bool(address) for name, address in addresses(paper).items()} if paper else {}
        needs["by_author"] = needs["follow_author"] = bool(paper and paper.authors)
        needs["open_pdf"] = needs["open_elsewhere"] = bool(
            paper and (paper.pdfs or web_links.of_pdf(paper))
        )
        needs["other_file"] = bool(paper and len(paper.pdfs) > 1)
        needs["merge"] = self._needs.get("merge", False)
        needs["put_back"] = bool(paper and paper.trashed)
        needs["trash"] = not needs["put_back"]
        self._enable(needs)

    def _follow_reading(self) -> None:
        for name, declared in self._parts.actions.declared.items():
            if declared.in_reader:
                self._parts.actions[name].setEnabled(self._parts.detail.is_reading)

    def _follow_selection(self) -> None:
        self._enable(self._needs | {"merge": self._parts.listing.selected_count == 2})

    def _enable(self, needs: dict[str, bool]) -> None:
        actions, has_paper = self._parts.actions, self._parts.listing.paper is not None
        if needs != self._needs:
            self._needs = needs
            for name, declared in actions.declared.items():
                if declared.on_paper:
                    actions[name].setEnabled(has_paper and needs.get(name, True))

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
