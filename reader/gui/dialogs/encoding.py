"""Naming a file's encoding, with a sample of how it then reads."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from reader.formats.decoding import ENCODINGS, detected
from reader.formats.input_files import unpacked_file
from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.prompts import text_box
from reader.gui.look import label, named
from reader.system import ReaderError

_SAMPLE_BYTES = 20_000


def _sample(data: bytes) -> bytes:
    """Bytes from the first line that is not plain ASCII, which is where encodings differ."""
    first = None if b"\0" in data[:100] else re.search(rb"[\x80-\xff]", data)
    start = data.rfind(b"\n", 0, first.start()) + 1 if first else 0
    end = data.rfind(b"\n", start, start + _SAMPLE_BYTES) if first else -1  # between characters
    return data[start : end if end > start else start + _SAMPLE_BYTES]


class EncodingDialog(Dialog):
    def __init__(
        self, parent: QWidget, file: Path, guess: str, chosen: Callable[[str], object]
    ) -> None:
        super().__init__(parent, tr("Import with an encoding"), width=620)
        self.encodings = named(tr("Encoding"), QComboBox())
        self.preview = text_box(file.name, read_only=True)
        self.preview.setMinimumHeight(220)
        hint = tr("Choose the encoding in which {file} reads right.", file=file.name)
        self._sample = b""
        try:
            data = unpacked_file(file)
            self._sample = _sample(data)
            guess = guess or detected(data, file.name)[1]
        except ReaderError as error:
            hint = localised(error.message)
        for name, caption in ENCODINGS.items():
            self.encodings.addItem(localised(caption), name)
        self.encodings.setCurrentIndex(max(self.encodings.findData(guess), 0))
        self.lay_out(
            label(hint, "muted", wrap=True), self.encodings, self.preview, confirm=tr("Import")
        )
        self._show_sample()
        self.encodings.currentIndexChanged.connect(self._show_sample)
        self.accepted.connect(lambda: chosen(self.encodings.currentData()))
        self.encodings.setFocus()

    def _show_sample(self) -> None:
        self.preview.setPlainText(self._sample.decode(self.encodings.currentData(), "replace"))
