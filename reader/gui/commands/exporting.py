"""Writing papers out."""

from pathlib import Path

from reader.gui.core.i18n import localised, tr
from reader.gui.parts import Parts
from reader.paper import ExportOptions
from reader.session import Session


class Exporting:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        parts.actions.bind(export=self._choose)

    def _choose(self) -> None:
        from reader.gui.dialogs.export import ExportDialog

        parts, found = self._parts, self._parts.listing.found
        if found:
            selected = parts.listing.selected_ids()
            exact, related = found.ids.tolist() + found.folded.tolist(), found.related_ids.tolist()
            listed = {tr("This view ({count:,})", count=len(exact)): exact}
            if related:
                listed = (
                    {tr("The exact matches ({count:,})", count=len(exact)): exact} if exact else {}
                )
                both = exact + related
                listed[tr("Exact and related papers ({count:,})", count=len(both))] = both
            comparison = parts.detail.comparison if parts.detail.is_comparing else None
            columns = tuple(comparison.names) if comparison else None
            about = ExportOptions(tag=found.request.view.tag, columns=columns)
            ExportDialog(parts.window, parts.settings, selected, listed, about, self._export).open()

    def _export(
        self, ids: list[int] | None, path: Path, format: str, options: ExportOptions
    ) -> None:
        parts = self._parts

        def done(outcome: tuple[int, list[str]]) -> None:
            count, notices = outcome
            text = tr(
                "Exported {count:,} {count:paper|papers} to {path}", count=count, path=str(path)
            )
            parts.notices.tell_lines([text, *map(localised, notices)])

        parts.start(parts.task(tr("Exporting"), Session.export, (ids, path, format, options), done))
