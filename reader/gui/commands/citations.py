"""Copying the selected papers as citations or references."""

from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import tr
from reader.gui.dialogs.picker import Command, Palette, matching
from reader.gui.look.choices import ROW_HEIGHT
from reader.records.clippings import CitationStyle, Clipping

_NAMES: dict[CitationStyle, str] = {
    "cite": "\\cite{key}",
    "pandoc": "[@key]",
    "bibtex": "BibTeX",
    "apa": "APA",
    "ieee": "IEEE",
    "gbt": "GB/T 7714",
}


class CitationCommands(CommandGroup):
    @Action(Act.COPY_AS, "Copy as…", menus.PAPER, "Shift+B", ON_PAPER, opens_field=True)
    def _choose(self) -> None:
        for_documents = tr("For Word and slides")
        hints = {
            "cite": tr("For LaTeX"),
            "pandoc": tr("For pandoc"),
            "bibtex": tr("For a .bib file"),
        }
        last = self._settings.get("citation_style", "")
        commands = [
            Command(_NAMES[style], hints.get(style, for_documents), partial(self._copy_as, style))
            for style in sorted(_NAMES, key=lambda style: style != last)
        ]
        title, find = tr("Copy as"), partial(matching, commands)
        palette = Palette(self._window, self._parts.theme, title, title, find)
        palette.resize(380, (len(commands) + 1) * ROW_HEIGHT + 44)
        palette.open()

    @Action(Act.COPY_CITE, "Copy a LaTeX \\cite command", menus.PAPER, when=ON_PAPER, value="cite")
    @Action(Act.COPY_APA, "Copy the reference in APA", menus.PAPER, when=ON_PAPER, value="apa")
    @Action(Act.COPY_IEEE, "Copy the reference in IEEE", menus.PAPER, when=ON_PAPER, value="ieee")
    @Action(
        Act.COPY_GBT, "Copy the reference in GB/T 7714", menus.PAPER, when=ON_PAPER, value="gbt"
    )
    def _copy_as(self, style: CitationStyle) -> None:
        self._settings.set(citation_style=style)
        self._copy(style)

    @Action(Act.COPY_BIBTEX, "Copy BibTeX", menus.PAPER, "B", ON_PAPER, value="bibtex")
    def _copy(self, style: CitationStyle) -> None:
        ids, venue_names = self._listing.selected_ids(), self._settings.venue_names

        def copy(clipping: Clipping) -> None:
            data = QMimeData()
            data.setText(clipping.text)
            if clipping.html:
                data.setHtml(f'<meta charset="utf-8">{clipping.html}')
            QGuiApplication.clipboard().setMimeData(data)
            self._status.tell(
                tr(
                    "Copied {style} for {count:,} {count:paper|papers}",
                    style=_NAMES[style],
                    count=len(ids),
                )
            )

        self._workspace.read(
            lambda session: session.clipping(ids, style, venue_names), copy, self._notices.report
        )
