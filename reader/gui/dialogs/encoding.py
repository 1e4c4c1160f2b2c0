"""Naming a file's encoding, with a sample of how it then reads."""

import codecs
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from reader.errors import ReaderError
from reader.formats import ENCODINGS, unpacked_file
from reader.gui.core.i18n import localised, tr
from reader.gui.dialogs.asking import text_box
from reader.gui.dialogs.base import Dialog
from reader.gui.look.widgets import label

_SAMPLE_BYTES = 20_000


def _sample(file: Path) -> bytes:
    """From the first line that is not plain ASCII, as the others read the same in most."""
    data = unpacked_file(file)
    first = None if b"\0" in data[:100] else re.search(rb"[\x80-\xff]", data)
    start = data.rfind(b"\n", 0, first.start()) + 1 if first else 0
    return data[start : start + _SAMPLE_BYTES]


class EncodingDialog(Dialog):
    def __init__(
        self, parent: QWidget, file: Path, guess: str, chosen: Callable[[str], object]
    ) -> None:
        super().__init__(parent, tr("Import with an encoding"), width=620)
        self.encodings = QComboBox()
        self.encodings.setAccessibleName(tr("Encoding"))
        for name, caption in ENCODINGS.items():
            self.encodings.addItem(localised(caption), name)
            if guess and codecs.lookup(name) == codecs.lookup(guess):
                self.encodings.setCurrentIndex(self.encodings.count() - 1)
        self.preview = text_box(file.name, read_only=True)
        self.preview.setMinimumHeight(220)
        hint = tr("Choose the encoding in which {file} reads right.", file=file.name)
        try:
            self._sample = _sample(file)
        except ReaderError as error:
            self._sample, hint = b"", localised(error.message)
        self.lay_out(
            label(hint, "muted", wrap=True), self.encodings, self.preview, confirm=tr("Import")
        )
        self._show_sample()
        self.encodings.currentIndexChanged.connect(self._show_sample)
        self.accepted.connect(lambda: chosen(self.encodings.currentData()))
        self.encodings.setFocus()

    def _show_sample(self) -> None:
        self.preview.setPlainText(self._sample.decode(self.encodings.currentData(), "replace"))
