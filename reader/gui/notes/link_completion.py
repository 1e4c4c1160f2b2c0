"""Offering papers to link to, after `[[`."""

import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from reader.gui.core import Workspace, tr
from reader.gui.look import Theme
from reader.gui.look.choices import ROW_HEIGHT, Choices
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.look.painting import qt_length
from reader.markup import plain_text
from reader.records.paper import Paper
from reader.session import Session

# A Chinese input method types these brackets for the same keys.
OPEN_LINK = re.compile(r"(?:\[\[|【【)([^\[\]【】|]{0,120})$")
_WIDE_LINK = re.compile(r"【【([^\[\]【】]{1,120})】】$")
_OFFERED = 7
_WIDTH = 560
_PATIENCE_SECONDS = 1


def text_before_caret(editor: QPlainTextEdit) -> str:
    """The end of the line up to the caret: enough to hold an unfinished link."""
    caret = editor.textCursor()
    caret.setPosition(
        max(caret.position() - 250, caret.block().position()), QTextCursor.MoveMode.KeepAnchor
    )
    return caret.selectedText()


class LinkCompletion:
    """A list of papers at the caret. A popup would take the keyboard from an input method."""

    def __init__(self, theme: Theme, workspace: Workspace, editor: QPlainTextEdit) -> None:
        self._workspace = workspace
        self._editor = editor
        self._typed: str | None = None  # the text after `[[`, or None outside a link
        self._papers: list[Paper] = []
        self.choices = Choices(theme, tr("Papers to link to"))
        self.choices.setObjectName("linkChoices")
        self.choices.setParent(editor.window())
        self.choices.pressed.connect(self._insert)
        editor.destroyed.connect(self.choices.deleteLater)

    def offer(self, subject: object) -> None:
        """`subject` is whose note this is. A paper is left out, and a tag's papers come first."""
        self._narrow_brackets()
        link = OPEN_LINK.search(text_before_caret(self._editor))
        if link is None:
            self.close()
            return
        typed = self._typed = link[1]
        tag = subject if isinstance(subject, str) else ""

        def find(session: Session) -> list[Paper]:
            is_current = typed == self._typed
            return session.finder.link_targets(typed, _OFFERED + 1, tag) if is_current else []

        def show(papers: list[Paper]) -> None:
            if typed == self._typed:
                self._show([paper for paper in papers if paper.id != subject][:_OFFERED])

        self._workspace.read(find, show)

    def _narrow_brackets(self) -> None:
        """Make a link of one that was typed to its end with an input method's brackets."""
        is_undone = self._editor.document().isRedoAvailable()
        if not is_undone and (link := _WIDE_LINK.search(text_before_caret(self._editor))):
            caret = self._editor.textCursor()
            caret.setPosition(
                caret.position() - qt_length(link[0]), QTextCursor.MoveMode.KeepAnchor
            )
            caret.insertText(f"[[{link[1]}]]")

    def close(self) -> None:
        self._typed, self._papers = None, []
        self.choices.hide()

    def follow_caret(self) -> None:
        if not OPEN_LINK.search(text_before_caret(self._editor)):
            self.close()

    @property
    def is_open(self) -> bool:
        return bool(self._papers)

    def settle(self) -> bool:
        """Wait for the search of what was last typed, and say whether it offers any paper."""
        if self._typed is not None:
            self._workspace.finder.wait(_PATIENCE_SECONDS)
        return self.is_open

    def take_key(self, key: QKeyEvent) -> bool:
        chooses = key.key() in (Qt.Key.Key_Tab, *ENTER_KEYS)
        if not (self.settle() if chooses else self.is_open):
            return False
        if chooses:
            self._insert()
        elif key.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            return self.choices.follow_key(key)
        return True

    def _show(self, papers: list[Paper]) -> None:
        self._papers = papers
        self.choices.offer([(plain_text(paper.title), paper.citation_key) for paper in papers])
        window, line = self._editor.window(), self._editor.cursorRect()
        corner = self._editor.viewport().mapTo(window, QPoint(0, line.top()))
        width, height = min(_WIDTH, window.width() - 16), len(papers) * ROW_HEIGHT + 12
        below = corner.y() + line.height() + 4
        top = below if below + height < window.height() else corner.y() - height - 4
        self.choices.setGeometry(min(corner.x(), window.width() - width - 8), top, width, height)
        self.choices.setVisible(bool(papers))
        self.choices.raise_()

    def _insert(self) -> None:
        paper = self._papers[self.choices.currentRow()]
        self.close()
        if link := OPEN_LINK.search(text_before_caret(self._editor)):
            caret = self._editor.textCursor()
            start = caret.position() - qt_length(link[0])
            while self._editor.document().characterAt(caret.position()) in "]】":
                caret.setPosition(caret.position() + 1)
            caret.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
            caret.insertText(f"[[{paper.citation_key}]]")
            self._editor.setTextCursor(caret)
