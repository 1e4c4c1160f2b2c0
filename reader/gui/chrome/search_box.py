"""The search box, with completion of field names and their values."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from reader.gui.core import Workspace, localised, tr
from reader.gui.look import Theme, icons
from reader.gui.look.fields import ENTER_KEYS, CompletingField
from reader.search.query import FIELD_VALUES, FIELDS, quoted
from reader.search.questions import is_sentence
from reader.system import Subject, limits

_TERM_BEING_TYPED = re.compile(r'(?:^|(?<=[\s(-]))(?:(\w+):("[^"]*|[^\s"()]*)|(\w+))$')
_LONGEST_TERM = 300


def _in_either_language(topics: list[str]) -> list[str]:
    """The topics as the window shows them and then, where that differs, in English."""
    return list(dict.fromkeys([*(localised(Subject(name)) for name in topics), *topics]))


class SearchBox(CompletingField):
    finished = Signal()
    entered = Signal()

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        super().__init__(theme)
        self._workspace = workspace
        self.setAccessibleName(tr("Search"))
        self.setMaxLength(limits.QUERY_CHARACTERS)
        self._magnifier = self.addAction(
            icons.icon("search", theme.palette.muted), self.ActionPosition.LeadingPosition
        )
        self._magnifier.setText(tr("Search"))
        self._clear = self.addAction(
            icons.icon("close", theme.palette.muted), self.ActionPosition.TrailingPosition
        )
        self._clear.setText(tr("Clear the search"))
        self._clear.setVisible(False)
        self._clear.triggered.connect(self.clear)
        # Showing it takes a tenth of the first key's time, so the search starts first.
        self.textChanged.connect(self._offer_clearing, Qt.ConnectionType.QueuedConnection)
        self._hint(focused=False)
        theme.changed.connect(self._restyle)

    def _offer_clearing(self) -> None:
        self._clear.setVisible(bool(self.text()))

    def _restyle(self) -> None:
        self._magnifier.setIcon(icons.icon("search", self._theme.palette.muted))
        self._clear.setIcon(icons.icon("close", self._theme.palette.muted))

    def _hint(self, *, focused: bool) -> None:
        self.setPlaceholderText(
            tr('words   a question   "a phrase"   a OR b   -without   author:name   tag:name')
            if focused
            else tr("Search papers and notes, or describe the paper that you have in mind")
        )

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._hint(focused=True)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hint(focused=False)
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, *ENTER_KEYS):
            self.finished.emit()
            if event.key() in ENTER_KEYS:
                self.entered.emit()
        else:
            super().keyPressEvent(event)

    def _term(self) -> re.Match[str] | None:
        return _TERM_BEING_TYPED.search(self._text_before_cursor()[-_LONGEST_TERM:])

    def _text_before_cursor(self) -> str:
        return self.text().encode("utf-16-le")[: 2 * self.cursorPosition()].decode("utf-16-le")

    def completions(self) -> list[str]:
        term = self._term()
        if term is None:
            return []
        field, value, word = term.groups()
        if word:
            # A sentence's "to" is no start of "topic:".
            if ":" not in self.text() and is_sentence(self.text()):
                return []
            return [f"{name}:" for name in FIELDS if len(word) > 1 and name.startswith(word)]
        field, start = field.lower(), value.lstrip('"').casefold()
        overview = self._workspace.overview
        values = {
            **FIELD_VALUES,
            "tag": [tag.name for tag in overview.tags],
            "topic": _in_either_language(self._workspace.topics) if field == "topic" else [],
            "venue": list(dict.fromkeys(venue for venue, _ in overview.venues)),
        }.get(field, ())
        # A nested tag is known by its last part, as the sidebar shows it.
        fitting = (name for name in values if f"/{start}" in f"/{name.casefold()}")
        return [f"{field}:{quoted(name)}" for name in fitting]

    def complete(self, completion: str) -> None:
        if term := self._term():
            self.cursorBackward(True, len(term[0]))
            self.insert(completion if completion.endswith(":") else f"{completion} ")
