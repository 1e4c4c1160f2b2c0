"""Set parsed text into a Qt document, leaving room for its formulas and pictures.

A formula's place is held by one invisible letter, widened to fit. Unlike Qt's inline objects, a
letter keeps the comma after it on its line, and never pushes lines apart.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QSize, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontInfo,
    QFontMetricsF,
    QImage,
    QRawFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextTable,
    QTextTableFormat,
)

from reader.gui.richtext import pictures
from reader.gui.richtext.offsets import Offsets
from reader.gui.richtext.piece import Piece
from reader.markup import Block, Span, Style
from reader.markup.formula import parse_formula
from reader.markup.formula_text import styled_text
from reader.markup.spans import Cell

_PLACEHOLDER = "_"
_LINE_SEPARATOR, _WORD_JOINER = "\u2028", "\u2060"
_MATH_X_HEIGHT, _MATH_CAP_HEIGHT = 0.473, 0.657  # of STIX Two Math, in ems
_BLANK = "blank"
_HEADING_SCALES = {1: 1.35, 2: 1.2, 3: 1.08}
_CODE_SCALE = 0.9
_SMALLEST_SQUEEZE = 0.85  # of a tall formula, before its line grows instead
_TALLEST_PICTURE = 28  # ems
_MOST_PICTURES = 200  # in one text; any more show their labels
_ASIDE_OPACITY, _GAP_AFTER_ASIDE = 0.72, 0.45
_ASIDE_OF_A_TITLE = 0.88
ASIDE = 1  # the user state of an aside's block
PICTURE_GAP = 4  # pixels above a picture
LIST_INDENT, QUOTE_INDENT, CODE_PADDING = 1.7, 1.0, 0.5  # ems
_ALIGNMENTS = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}


@dataclass(frozen=True)
class Appearance:
    font: QFont
    text: QColor
    link: QColor
    line_height: float  # as a multiple of the font's size

    @cached_property
    def em(self) -> int:
        return QFontInfo(self.font).pixelSize()

    @cached_property
    def math_size(self) -> float:
        metrics = QFontMetricsF(self.font)
        by_height = metrics.xHeight() / _MATH_X_HEIGHT + metrics.capHeight() / _MATH_CAP_HEIGHT
        return min(max(by_height / 2, self.em), self.em * 1.07)

    @cached_property
    def of_asides(self) -> "Appearance":
        font, text = QFont(self.font), QColor(self.text)
        if font.weight() > QFont.Weight.Medium:  # a title's would else outshine it
            font.setWeight(QFont.Weight.Normal)
            font.setPixelSize(round(_ASIDE_OF_A_TITLE * self.em))
        text.setAlphaF(_ASIDE_OPACITY)
        return Appearance(font, text, self.link, self.line_height)

    @cached_property
    def formats(self) -> dict[tuple[Style, float], QTextCharFormat]:
        """A cache of character formats, by style and scale."""
        return {}


class Placed(NamedTuple):
    """A piece of a formula, at a position in the document."""

    position: int
    piece: Piece
    size: float
    colour: QColor
    bold: bool


class Aside(NamedTuple):
    """A translation, between two positions in the document."""

    start: int
    end: int
    text: str
    offsets: Offsets  # from its start


class Picture(NamedTuple):
    """A picture, at a position in the document."""

    position: int
    name: str
    size: QSize


@lru_cache(maxsize=1024)
def _as_text(formula: str, variables: bool) -> list[Span] | None:
    return styled_text(parse_formula(formula), variables=variables)


def as_text(formula: str, font: QFont) -> list[Span] | None:
    """The formula in the surrounding font, where that looks better than typesetting it.

    That holds for numbers and names. In running text a variable must look the same alone as
    under a root, but in a bold title it should match the words.
    """
    spans = _as_text(formula, font.weight() > QFont.Weight.Medium)
    rare = {letter for span in spans or () for letter in span.text if not letter.isascii()}
    if rare and not all(map(QRawFont.fromFont(font).supportsCharacter, map(ord, rare))):
        return None
    return spans


class Composition:
    """Fills a document, and remembers where everything went."""

    def __init__(
        self,
        document: QTextDocument,
        blocks: list[Block],
        pieces: dict[str, list[Piece]],
        appearance: Appearance,
        width: int,
        ratio: float = 1,
    ) -> None:
        """`ratio` is the screen's pixels to one of Qt's."""
        self.offsets = Offsets()
        self.formulas: list[Placed] = []
        self.pictures: list[Picture] = []
        self.blocks: list[tuple[int, Block]] = []  # each with the position where it starts
        self.asides: list[Aside] = []
        self._table: QTextTable | None = None
        self._width_needed = 0.0  # in a narrower view, some formula or picture has to shrink
        self._pieces = pieces
        self._appearance = appearance
        self._em, self._font = appearance.em, appearance.font  # in an aside too
        self._width, self._ratio = width, ratio
        if document.rootFrame().childFrames():
            document.clear()  # removing a table's text would leave its cells
        self._cursor = QTextCursor(document)
        self._cursor.beginEditBlock()
        self._cursor.select(QTextCursor.SelectionType.Document)
        self._cursor.removeSelectedText()
        for index, block in enumerate(blocks):
            end = self._cursor.position()
            if block.cell:
                self._enter_cell(block.cell, is_first=not index)
            elif index and blocks[index - 1].cell:
                self._cursor.movePosition(QTextCursor.MoveOperation.End)
            elif index:
                self._cursor.insertBlock()
            self.blocks.append((self._cursor.position(), block))
            if block.is_aside:
                self._add_aside(block, end)
            else:
                if self._cursor.position() > end:
                    self.offsets.add(len(block.separator), self._cursor.position() - end)
                self._add_block(block, is_after_aside=index > 0 and blocks[index - 1].is_aside)
            self._cursor.block().layout().setCacheEnabled(True)  # or painting shapes it again
        self._cursor.endEditBlock()

    def _enter_cell(self, cell: Cell, *, is_first: bool) -> None:
        if self._table is None or not (cell.row or cell.column):
            rule = QColor(self._appearance.text)
            rule.setAlphaF(0.25)
            look = QTextTableFormat()
            look.setBorder(1)
            look.setBorderCollapse(True)
            look.setBorderBrush(rule)
            look.setCellPadding(round(0.4 * self._em))
            look.setTopMargin(0 if is_first else round(0.5 * self._em))
            self._cursor.movePosition(QTextCursor.MoveOperation.End)
            if is_first:  # Qt hides the empty block before a table only if that is plain
                self._cursor.setBlockFormat(QTextBlockFormat())
            self._table = self._cursor.insertTable(cell.rows, cell.columns, look)
        self._cursor.setPosition(self._table.cellAt(cell.row, cell.column).firstPosition())

    def outgrown(self, width: int) -> bool:
        """Whether, at a new width, some formula or picture should shrink or grow back."""
        return width != self._width and min(width, self._width) < self._width_needed

    def aside_text(self, first: int, last: int) -> str:
        """What lies between two positions, of the first aside that they touch."""
        for start, end, text, offsets in self.asides:
            if start <= last and first <= end:
                begin = offsets.offset(first - start)
                return text[begin : offsets.offset(last - start, round_up=True)]
        return ""

    def _add_aside(self, block: Block, end_of_previous: int) -> None:
        """It has offsets of its own, and its look is that of the text, but fainter and not bold."""
        start, offsets, appearance = self._cursor.position(), self.offsets, self._appearance
        self.offsets, self._appearance = Offsets(), appearance.of_asides
        self._add_block(block)
        self._cursor.block().setUserState(ASIDE)
        text = "".join(span.text for span in block.spans)
        self.asides.append(Aside(start, self._cursor.position(), text, self.offsets))
        self.offsets, self._appearance = offsets, appearance
        offsets.add_aside(self._cursor.position() - end_of_previous)

    def _add_block(self, block: Block, *, is_after_aside: bool = False) -> None:
        em = self._em
        scale = _HEADING_SCALES.get(block.heading, 1.0)
        weight = Style.BOLD if block.heading else Style.PLAIN
        padding = CODE_PADDING * em if block.code else 0
        indent = (block.list_depth * LIST_INDENT + block.quote_depth * QUOTE_INDENT) * em
        layout = QTextBlockFormat()
        layout.setLeftMargin(min(indent, 12 * em) + padding)
        layout.setRightMargin(padding)
        gap = 0.65 * scale**2 if block.separator == "\n\n" else 0.15 * bool(block.separator)
        gap += _GAP_AFTER_ASIDE * is_after_aside
        layout.setTopMargin(0 if block.cell else round(gap * em))
        if block.cell and block.cell.alignment in _ALIGNMENTS:
            layout.setAlignment(_ALIGNMENTS[block.cell.alignment])
        line_height = round(max(self._appearance.line_height, 1.2) * em * scale)
        layout.setLineHeight(line_height, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        self._cursor.setBlockFormat(layout)
        self._cursor.setBlockCharFormat(self._format(Style.PLAIN, "", scale))
        for previous, span in pairwise([Span(""), *block.spans]):
            style = span.style | weight if weight else span.style
            start = self._cursor.position()
            if span.picture and len(self.pictures) < _MOST_PICTURES:
                self._add_picture(span, block.cell.columns if block.cell else 1)
            elif pieces := self._pieces.get(span.formula):
                self._add_pieces(pieces, style, span.link, scale)
            elif span.formula and (parts := as_text(span.formula, self._font)):
                for part in parts:
                    text = part.text.replace(" ", "\u00a0") if len(span.text) < 24 else part.text
                    self._cursor.insertText(
                        text, self._format(style | part.style, span.link, scale)
                    )
            else:
                self._add_text(span.text, self._format(style, span.link, scale), previous)
                continue
            self.offsets.add(len(span.text), self._cursor.position() - start)

    def _add_text(self, text: str, look: QTextCharFormat, previous: Span) -> None:
        if previous.formula and len(previous.text) < 3 and text.startswith("-"):
            self._cursor.insertText("-" + _WORD_JOINER, look)  # "k-means" stays whole
            self.offsets.add(1, 2)
            text = text[1:]
        self._cursor.insertText(text.replace("\n", _LINE_SEPARATOR), look)
        self.offsets.add_text(text)

    def _add_pieces(self, pieces: list[Piece], style: Style, link: str, scale: float) -> None:
        surrounding = self._format(style, link, scale)
        layout = self._cursor.blockFormat()
        size = self._appearance.math_size * scale
        # Neighbouring lines leave a little more than one line's height free.
        height = max(piece.ascent + piece.descent for piece in pieces) * size
        squeeze = min(1.0, (layout.lineHeight() + 0.1 * size) / height)
        too_tall = squeeze < _SMALLEST_SQUEEZE
        if too_tall:
            self._let_lines_grow()
        else:
            size *= squeeze
        widest = max(piece.width for piece in pieces) * size
        margins = layout.leftMargin() + self._em  # with room for the punctuation after it
        self._width_needed = max(self._width_needed, widest + margins)
        if widest + margins > self._width:
            size *= max(self._width - margins, self._em) / widest
        colour = surrounding.foreground().color()
        bold = surrounding.fontWeight() > QFont.Weight.Medium
        for index, piece in enumerate(pieces):
            if index:
                self._cursor.insertText(" ", surrounding)
            self.formulas.append(Placed(self._cursor.position(), piece, size, colour, bold))
            self._cursor.insertText(_PLACEHOLDER, self._room(piece.width * size, surrounding))
            if too_tall:
                self._add_strut(piece, size)

    def _add_strut(self, piece: Piece, size: float) -> None:
        """Make one line tall enough, with an image of no width."""
        # Qt lowers the image by the descent of its font.
        font = QFont(self._appearance.font)
        growth = piece.descent * size / max(1, QFontMetricsF(font).descent())
        font.setPixelSize(max(1, round(self._em * growth)))
        # The descent that the font really got, as Windows rounds it to whole pixels.
        height = (piece.ascent + 0.25) * size + QFontMetricsF(font).descent()
        self._add_blank(0.01, height, font)

    def _add_picture(self, span: Span, columns: int) -> None:
        """Leave room for a picture, within its share of the width if it is in a table."""
        em, font = self._em, self._appearance.font
        margins = self._cursor.blockFormat().leftMargin() + (em if columns > 1 else 4)
        room = QSizeF(max(self._width / columns - margins, em), _TALLEST_PICTURE * em)
        size = pictures.fitted(span.picture, room, em, self._ratio)
        is_squeezed = size.width() >= int(room.width()) - 1
        needed = math.inf if is_squeezed else (size.width() + margins) * columns
        self._width_needed = max(self._width_needed, needed)
        self._let_lines_grow()
        self.pictures.append(Picture(self._cursor.position(), span.picture, size))
        self._add_blank(size.width(), size.height() + 2 * PICTURE_GAP, font, span.link)

    def _let_lines_grow(self) -> None:
        layout, least = self._cursor.blockFormat(), QTextBlockFormat.LineHeightTypes.MinimumHeight
        layout.setLineHeight(layout.lineHeight(), least.value)
        self._cursor.setBlockFormat(layout)

    def _add_blank(self, width: float, height: float, font: QFont, link: str = "") -> None:
        clear = QImage(1, 1, QImage.Format.Format_ARGB32)
        clear.fill(Qt.GlobalColor.transparent)
        self._cursor.document().addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(_BLANK), clear
        )
        blank = QTextImageFormat()
        blank.setFont(font)
        blank.setName(_BLANK)
        blank.setWidth(width)
        blank.setHeight(height)
        blank.setAnchorHref(link)
        blank.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
        self._cursor.insertImage(blank)

    def _room(self, width: float, surrounding: QTextCharFormat) -> QTextCharFormat:
        font = QFont(self._appearance.font)
        font.setKerning(False)
        advance = QFontMetricsF(font).horizontalAdvance(_PLACEHOLDER)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, width - advance)
        room = QTextCharFormat(surrounding)
        room.setFont(font)
        room.setForeground(Qt.GlobalColor.transparent)
        room.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignNormal)
        return room

    def _format(self, style: Style, link: str, scale: float) -> QTextCharFormat:
        formats, key = self._appearance.formats, (style, scale)
        if key not in formats:
            formats[key] = self._new_format(*key)
        if not link:
            return formats[key]
        linked = QTextCharFormat(formats[key])
        linked.setForeground(self._appearance.link)
        linked.setAnchor(True)
        linked.setAnchorHref(link)
        return linked

    def _new_format(self, style: Style, scale: float) -> QTextCharFormat:
        font = QFont(self._appearance.font)
        if Style.CODE in style:
            font.setFamilies(
                QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families()
            )
            font.setStyleHint(QFont.StyleHint.Monospace)
            scale *= _CODE_SCALE
        if scale != 1:
            font.setPixelSize(max(1, round(self._em * scale)))
        if Style.BOLD in style:
            font.setBold(True)
        if Style.SMALL_CAPS in style:
            font.setCapitalization(QFont.Capitalization.SmallCaps)
        font.setItalic(font.italic() or Style.ITALIC in style)
        font.setUnderline(Style.UNDERLINE in style)
        font.setStrikeOut(Style.STRUCK in style)
        character = QTextCharFormat()
        character.setFont(font)
        character.setForeground(self._appearance.text)
        if Style.SUPERSCRIPT in style:
            character.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
            character.setSuperScriptBaseline(40)
        elif Style.SUBSCRIPT in style:
            character.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSubScript)
        return character
