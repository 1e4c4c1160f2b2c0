"""Checking a bibliography, and coming back to its review."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import delayed, localised, tr
from reader.gui.core.settings import library_key
from reader.gui.parts import Parts
from reader.markup.paper_links import SCHEME

if TYPE_CHECKING:
    from reader.gui.bibliography.dialog import ReviewDialog
    from reader.records.repairs import Mended, Repair

_REMEMBERED_FILES = 5
_REMEMBER_MS = 1000


class BibliographyCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._dialog: ReviewDialog | None = None
        self._saved: list[Repair] = []  # what the last mended file has
        self._offered = ""
        self._remember_soon = delayed(self, self._remember, _REMEMBER_MS)
        parts.actions[Act.BACK_TO_BIBLIOGRAPHY].setEnabled(False)

    @Action(Act.CHECK_BIBLIOGRAPHY, "Check a bibliography…", menus.FILE)
    def _choose(self) -> None:
        kinds = f"BibTeX (*.bib *.bibtex *.bbl);;{tr('All files')} (*)"
        start = self._settings.last_folder
        name, _ = QFileDialog.getOpenFileName(
            self._window, tr("Check a bibliography"), start, kinds
        )
        if name:
            self._settings.set(folder=str(Path(name).parent))
            self._check(Path(name))

    def _check(self, path: Path) -> None:
        from reader.gui.bibliography.dialog import ReviewDialog

        if self._dialog and self._dialog.checker.path != path:
            self._dialog.checker.cancel()
            self._dialog.deleteLater()
            self._dialog, self._saved = None, []
        if self._notices.text.text() == self._offered:  # which was about the check before
            self._notices.hide()
        if not self._dialog:
            choices = self._remembered().get(library_key(path), {})
            theme = self._parts.theme
            self._dialog = ReviewDialog(self._window, theme, self._workspace, path, choices)
            self._dialog.finished.connect(self._put_aside)
            self._dialog.review.chosen.connect(self._remember_soon.start)
            self._dialog.checker.changed.connect(self._tell_failures)
            self._dialog.paper_requested.connect(self._show_paper)
            self._dialog.checker.saved.connect(self._tell_saved)
            self._actions[Act.BACK_TO_BIBLIOGRAPHY].setEnabled(True)
        self._dialog.checker.check()
        self._dialog.open()

    @Action(Act.BACK_TO_BIBLIOGRAPHY, "Back to the checked bibliography", menus.FILE)
    def _resume(self) -> None:
        if self._dialog:
            self._dialog.open()

    def _remembered(self) -> dict[str, dict[str, bool]]:
        """The choices in the last few files. They are digests, and show nothing of a file."""
        stored = self._settings.get("bibliography_choices", dict[str, dict[str, bool]]())
        return {file: choices for file, choices in stored.items() if isinstance(choices, dict)}

    def _remember(self) -> None:
        assert self._dialog
        review, file = self._dialog.review, library_key(self._dialog.checker.path)
        others = [each for each in self._remembered().items() if each[0] != file]
        latest = [*others, (file, review.choices)] if review.choices else others
        self._settings.set(bibliography_choices=dict(latest[-_REMEMBERED_FILES:]))

    def _put_aside(self) -> None:
        assert self._dialog
        self._remember()
        review = self._dialog.review
        if not review.order:  # so Esc gave up the first check
            self._dialog.checker.cancel()
        elif review.accepted not in ([], self._saved):
            self._offer_return([tr("Your choices are kept, but no mended file has them yet.")])

    def _tell_failures(self) -> None:
        """Those that the dialog cannot show, or that leave it with nothing else to show."""
        dialog = self._dialog
        if not (dialog and dialog.checker.failures) or dialog.checker.task:
            return
        if not dialog.review.order:
            dialog.reject()
            another = (tr("Choose another file…"), self._choose)
            self._notices.tell_lines(dialog.checker.failures, another, bad=True)
            self._offered = self._notices.text.text()
        elif dialog.isHidden():
            self._offer_return(dialog.checker.failures, bad=True)

    def _show_paper(self, paper_id: int) -> None:
        self._parts.note_link_clicked.emit(f"{SCHEME}{paper_id}")
        self._offer_return([tr("This is the paper that the entry was compared with.")])

    def _tell_saved(self, mended: "Mended") -> None:
        assert self._dialog
        self._saved = self._dialog.review.accepted
        self._dialog.reject()
        self._offer_return(
            [localised(it) for it in (mended.summary, *mended.left, *mended.notices)]
        )

    def _offer_return(self, lines: list[str], *, bad: bool = False) -> None:
        self._notices.tell_lines(lines, (tr("Back to the check"), self._resume), bad=bad)
        self._offered = self._notices.text.text()
