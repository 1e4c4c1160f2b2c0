"""Light colouring of Markdown as it is typed."""

import re

from PySide6.QtGui import (
    QColor,
    QFont,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextDocument,
)

from reader.gui.look import Theme
from reader.gui.look.painting import qt_length
from reader.markup import pdf_links, pictures
from reader.records.conflicts import CLOSING, OPENING

# Bounded repeats keep a long line of stray markers quick.
_RULES = [
    (re.compile(r"^#{1,6} .*"), "heading"),
    (re.compile(r"^\s*>.*"), "quote"),
    (re.compile(r"^\s*(?:[-*+]|\d+[.)]) (?:\[[ xX]\] )?"), "accent"),
    (re.compile(r"(?<![*\w])([*_])[^*_\s][^*_]{0,300}\1(?![*\w])"), "italic"),
    (re.compile(r"\*\*[^*]{1,300}\*\*"), "bold"),
    (re.compile(r"`[^`]{1,300}`|\$[^$\s][^$]{0,300}(?<!\s)\$|https?://\S+"), "accent"),
    (re.compile(r"\[\[[^\[\]]{1,400}\]\]"), "accent"),
    (
        re.compile(r"\\[a-zA-Z]{0,9}[cC]ite[a-z]{0,9}\*?(?:\[[^][]{0,200}]){0,2}{[^{}]{1,2000}}"),
        "accent",
    ),
    (re.compile(r"(?<![^\s(\[（，。；、])@[a-zA-Z]{1,50}\d{4}\w*", re.ASCII), "accent"),
    (re.compile(r"\[[^\[\]]{1,40}\](?=\(pdf:)"), "accent"),
    (re.compile(r"!\[[^\[\]]{0,300}\](?=\(picture:)"), "accent"),
    (re.compile(rf"(?<=\])\({pdf_links.ADDRESS.pattern}\)"), "address"),
    (re.compile(rf"(?<=\])\({pictures.ADDRESS.pattern}\)"), "address"),
    (re.compile(f"^{OPENING}.*|^{CLOSING}$"), "danger"),
]
_LATIN_PUNCTUATION = re.compile("(?<![\u3000-\u9fff])[‘’“”…—·](?![\u3000-\u9fff])")
_LONGEST_COLOURED_LINE = 5000
# Most of a picture's name.
_FOLDED = re.compile(f"(?<=\\({pictures.SCHEME}[0-9a-f]{{4}})[0-9a-f]{{60}}(?=\\.)")


class MarkdownColouring(QSyntaxHighlighter):
    def __init__(self, theme: Theme, document: QTextDocument) -> None:
        super().__init__(document)
        self._theme, self._document = theme, document
        self._unfolded = -1  # the number of the caret's line, which shows all of its text

    def follow_caret(self, line: int) -> None:
        left, self._unfolded = self._unfolded, line
        if left != line:
            for block in map(self._document.findBlockByNumber, (left, line)):
                if pictures.SCHEME in block.text():
                    self.rehighlightBlock(block)

    def _look(self, kind: str) -> QTextCharFormat:
        look = QTextCharFormat()
        if kind in ("heading", "bold"):
            look.setFontWeight(QFont.Weight.Bold)
        if kind == "italic":
            look.setFontItalic(True)
        if kind in ("accent", "danger", "quote"):
            look.setForeground(self._theme.colour("muted" if kind == "quote" else kind))
        if kind == "folded":
            look.setForeground(QColor(0, 0, 0, 0))
            look.setProperty(QTextCharFormat.Property.FontPixelSize, 1)
            look.setFontLetterSpacing(1)  # per cent
        if kind == "address":  # which is for the app to read, so it must not catch the eye
            look.setForeground(self._theme.colour("muted"))
            look.setProperty(
                QTextCharFormat.Property.FontPixelSize, self._theme.font(10).pixelSize()
            )
        return look

    def highlightBlock(self, text: str) -> None:
        for pattern, kind in _RULES:
            for match in pattern.finditer(text[:_LONGEST_COLOURED_LINE]):
                start = qt_length(text[: match.start()])
                self.setFormat(start, qt_length(match[0]), self._look(kind))
        if pictures.SCHEME in text and self.currentBlock().blockNumber() != self._unfolded:
            for match in _FOLDED.finditer(text[:_LONGEST_COLOURED_LINE]):
                self.setFormat(
                    qt_length(text[: match.start()]), len(match[0]), self._look("folded")
                )
        # A Chinese font gives these a whole square, which would tear an English word apart.
        for match in _LATIN_PUNCTUATION.finditer(text[:_LONGEST_COLOURED_LINE]):
            look = self.format(start := qt_length(text[: match.start()]))
            look.setFontFamilies(self._theme.font().families())
            self.setFormat(start, 1, look)
