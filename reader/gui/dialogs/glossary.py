"""The user's own terms, as lines of text."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.prompts import text_box
from reader.gui.look import label
from reader.session import parse_terms
from reader.system import ReaderError


class TermsDialog(Dialog):
    def __init__(
        self, parent: QWidget, lines: list[str], save: Callable[[list[str]], object]
    ) -> None:
        super().__init__(parent, tr("Your glossary"), width=520)
        self._before, self._save = "\n".join(lines), save
        self.box = text_box(tr("Your glossary"), self._before)
        self.box.setPlaceholderText(
            tr("For example: {term}", term="tidal sorting; TS = 潮汐排序; 潮汐分拣")
        )
        self.box.moveCursor(self.box.textCursor().MoveOperation.End)
        self.problem = label(role="danger", wrap=True)
        hint = tr(
            "Write one term on each line as English = Chinese, with a semicolon between synonyms."
            " Searches and glosses use yours before those of the built-in, model-written glossary."
        )
        self.lay_out(label(hint, "muted", wrap=True), self.box, self.problem, confirm=tr("Save"))
        self.problem.hide()
        self.box.setFocus()

    def has_unsaved_text(self) -> bool:
        return self.box.toPlainText() != self._before

    def accept(self) -> None:
        lines = self.box.toPlainText().splitlines()
        try:
            parse_terms(lines)
        except ReaderError as error:
            self.problem.setText(localised(error.message))
            self.problem.show()
        else:
            super().accept()
            self._save(lines)
