"""A note's earlier versions, each named by the words that were removed from it."""

from collections.abc import Callable
from datetime import datetime
from itertools import chain, islice, pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QListWidget, QTextEdit, QWidget

from reader.gui.core import delayed, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.prompts import text_box
from reader.gui.look import Theme, label, named, row, shortened
from reader.gui.look.painting import qt_length
from reader.gui.notes.editor import NoteEditor
from reader.records.losses import count_words, largest_loss, place_for
from reader.session import Version, earlier_wordings

_AT_ONCE = 20  # versions that are compared between two keys, as a long draft has thousands
_MANY_WORDS = 15  # a loss that stands out from the rewordings


class VersionsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        versions: list[Version],
        present: str,
        open_editor: Callable[[], NoteEditor],
    ) -> None:
        super().__init__(parent, tr("Earlier versions of the note"), 820 if versions else 460)
        if not versions:
            hint = tr("None yet. A version is kept whenever words are removed from the note.")
            self.lay_out(label(hint, "muted", wrap=True))
            return
        self._theme, self._versions, self._open_editor = theme, versions, open_editor
        self._pairs = pairwise(chain([present], earlier_wordings(versions)))
        self._losses: list[tuple[int, int]] = []
        self._wording = ""
        self.times = named(tr("Versions"), QListWidget())
        self.times.setFixedWidth(270)
        self.times.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text = text_box(tr("Note"), read_only=True)
        self.text.setMinimumHeight(380)
        self._soon = delayed(self, self._list_more)
        self._list_more()
        hint = tr("The marked words were removed. Restoring keeps the present text as a version.")
        self.add_alternative(tr("Restore this whole version"), self._restore)
        body = row(self.times, self.text)
        self.lay_out(label(hint, "muted", wrap=True), body, confirm=tr("Put the marked words back"))
        self.times.currentRowChanged.connect(self._show)
        self.times.setCurrentRow(0)
        self.times.setFocus()
        self.accepted.connect(self._put_back)

    def _list_more(self) -> None:
        for newer, wording in islice(self._pairs, _AT_ONCE):
            time = datetime.fromtimestamp(self._versions[len(self._losses)].replaced_at)
            self._losses.append(loss := largest_loss(wording, newer))
            words = count_words(lost := wording[slice(*loss)])
            count = tr("{count:,} {count:word|words}", count=words)
            self.times.addItem(f"{time:%Y-%m-%d  %H:%M}  ·  {count}\n{shortened(lost, 60)}")
            font = self._theme.font(bold=words >= _MANY_WORDS, zoomed=False)
            self.times.item(self.times.count() - 1).setFont(font)
        if len(self._losses) < len(self._versions):
            self._soon.start()

    def _show(self, number: int) -> None:
        self._wording = next(islice(earlier_wordings(self._versions), number, None))
        self.text.setPlainText(self._wording)
        start, end = (qt_length(self._wording[:place]) for place in self._losses[number])
        mark = QTextEdit.ExtraSelection()
        cursor = QTextCursor(self.text.document())
        cursor.setPosition(start)
        self.text.setTextCursor(cursor)
        self.text.centerCursor()
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        mark.cursor = cursor
        mark.format.setBackground(self._theme.colour("match"))
        self.text.setExtraSelections([mark])
        self.allow_confirming(start < end)

    def _restore(self) -> None:
        self._open_editor().replace_all(self._wording)

    def _put_back(self) -> None:
        """Insert the lost words where they stood, and leave all that was written since."""
        editor, loss = self._open_editor(), self._losses[self.times.currentRow()]
        lost, present = self._wording[slice(*loss)], editor.text()
        if lost == self._wording and count_words(present) <= 1:  # all was wiped by a stray key
            editor.replace_all(lost)
        elif (place := place_for(self._wording, loss, present)) is None:
            editor.add_paragraph(lost.strip())
        else:
            is_joined = present[place - 1 : place].strip() and present[place - 1].isascii()
            gap = " " if is_joined and lost[0].isalnum() else ""  # from what has replaced them
            editor.insert_at(qt_length(present[:place]), gap + lost)
