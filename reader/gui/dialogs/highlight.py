"""A highlight's colour and comment."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import STRETCH, Theme, icons, label, row, shortened
from reader.gui.look.palette import COLOUR_NAMES
from reader.records.paper import HIGHLIGHT_COLOURS, Highlight
from reader.system import limits


class HighlightDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        highlight: Highlight,
        save: Callable[[Highlight], object],
        remove: Callable[[], object] | None,
    ) -> None:
        super().__init__(parent, tr("Highlight"), width=520)
        self._highlight = highlight
        quote = label(shortened(highlight.quote, 320), wrap=True)
        quote.setFont(theme.reading_font(14))
        self.comment = QLineEdit(maxLength=limits.FIELD_CHARACTERS)
        self.comment.setText(highlight.comment)
        self.comment.setPlaceholderText(tr("Comment (optional)"))
        self.comment.setAccessibleName(tr("Comment (optional)"))
        self.colours = {}
        for colour in HIGHLIGHT_COLOURS:
            self.colours[colour] = choice = QRadioButton(localised(COLOUR_NAMES[colour]))
            choice.setIcon(icons.swatch(theme.palette.tint(colour)))
            choice.setChecked(colour == highlight.colour)
        if remove:
            self.add_alternative(tr("Remove"), remove)
        choices = row(*self.colours.values(), STRETCH, spacing=16)
        self.lay_out(quote, self.comment, choices, confirm=tr("Save"))
        self.comment.setFocus()
        self.accepted.connect(lambda: save(self._edited()))

    def has_unsaved_text(self) -> bool:
        return self.comment.text() != self._highlight.comment

    def _edited(self) -> Highlight:
        chosen = (colour for colour, choice in self.colours.items() if choice.isChecked())
        colour = next(chosen, self._highlight.colour)
        return replace(self._highlight, colour=colour, comment=self.comment.text().strip())
