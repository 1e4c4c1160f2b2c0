"""Markdown, with the HTML that lists mix in, as the lines that a reader of the page sees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple, get_args

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token
from markdown_it.utils import EnvType

from reader.formats.lists.links import LONGEST_ADDRESS
from reader.formats.lists.wrapped_lines import MID_SENTENCE, without_wrapping, wrap_width
from reader.markup import Style
from reader.markup.hypertext.html_tree import parse_html
from reader.markup.inline import DEEPEST, LONGEST_PARAGRAPH, inline_tokens, markdown
from reader.system import limits

Opening = Literal["", "paragraph", "summary", "item", "row", "heading"]

_WEIGHTS = get_args(Opening)  # where several begin at one line, the last of these counts
_STYLES = dict.fromkeys(("strong", "b"), Style.BOLD) | dict.fromkeys(("em", "i"), Style.ITALIC)
_STYLES |= {"code": Style.CODE, "kbd": Style.CODE, "sup": Style.SUPERSCRIPT}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("p", "div", "details", "blockquote", "center", "figure", "hr", "dl", "dt", "dd")
_UNSEEN = ("span", "font", "u", "ins", "s", "del", "sub", "small", "big", "mark", "thead", "tbody")
_TAG_NAME = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)")
_FRONT_MATTER = re.compile(r"\s*---\n(?:[\w-]+:.*\n)(?:.*\n){0,200}?---\n")
_FOLDED_CELL = re.compile(r"<details\b(?:(?!</?details\b).)*+</details>")
# arXiv wraps long titles, and digests copy that into their rows.
_WRAPPED_ROW = re.compile(r"^(\|.*[^|\s])\n  (?=[^|\s].*\| *$)", re.MULTILINE)
# Most sites show "##Title" as a heading, although Markdown wants a space.
_TIGHT_HEADING = re.compile(r"^(#{2,6})(?=[^#\s])", re.MULTILINE)
_BULLET = re.compile(r"^([ \t]{0,20})[•·▪◦]\s?", re.MULTILINE)
_ALERT = re.compile(r"^> ?\[!\w+\]", re.MULTILINE)  # GitHub draws a box for it
_STRAY_COLUMNS = 20


class Piece(NamedTuple):
    text: str  # for an image, its alt text
    style: Style = Style.PLAIN
    link: str = ""
    image: str = ""


def text_of(pieces: list[Piece]) -> str:
    return "".join(piece.text for piece in pieces if not piece.image)


@dataclass
class Line:
    number: int  # in the file
    opens: Opening  # "" within a paragraph or a row
    level: int  # of a heading
    depth: int  # of the lists around it
    cell: int | None
    column: str = ""  # the cell's header
    is_summary: bool = False  # the caption of something folded
    pieces: list[Piece] = field(default_factory=list)

    @property
    def text(self) -> str:
        return text_of(self.pieces)

    @property
    def leads_within_page(self) -> bool:
        links = [piece.link for piece in self.pieces if piece.link]
        return bool(links) and links[0].startswith("#")


def lines_of(text: str) -> list[Line]:
    text = text.replace("\xa0", " ").replace("\0", "")
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    # A bar in a folded abstract would end its cell.
    text = _FOLDED_CELL.sub(lambda cell: re.sub(r"(?<!\\)\|", r"\\|", cell[0]), text)
    text = _WRAPPED_ROW.sub(r"\1 ", _ALERT.sub(">", text))
    text = _BULLET.sub(r"\1- ", _TIGHT_HEADING.sub(r"\1 ", text))
    page = _Page(wrap_width(text))
    page.read(_markdown().parse(text, page.references))
    return page.lines


@cache
def _markdown() -> MarkdownIt:
    """A parser that reads HTML tag by tag and has no indented code, as lists misuse both."""
    parser = markdown(html=True).disable("code")
    parser.block.ruler.at("html_block", _comment, {"alt": ["paragraph", "reference", "blockquote"]})
    return parser


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    at = state.bMarks[start] + state.tShift[start]
    is_unseen = state.src.startswith(("<!--", "<script", "<style"), at)
    return is_unseen and html_block(state, start, end, silent)


class _Page:
    def __init__(self, width: int) -> None:
        self._width = width
        self.lines: list[Line] = []
        self.references: EnvType = {}
        self._number = 1
        self._line: Line | None = None
        self._opens: Opening = ""
        self._level = self._depth = 0
        self._styles: list[Style] = []
        self._link = ""
        self._cell: int | None = None
        self._row_start = 0
        self._is_first_row = self._is_summary = False
        self._header: dict[int | None, str] = {}

    def read(self, tokens: list[Token], first_line: int = 1) -> None:
        for token in tokens:
            if token.map:
                self._number = token.map[0] + first_line
            if token.type != "inline":
                self._tag(token.tag if token.nesting else "p", token.nesting < 0, {})
            elif token.content.startswith("|") and self._cell is None and first_line == 1:
                self._stray_rows(token.content)
            else:
                whole = without_wrapping(token.content, self._width, is_item=self._opens == "item")
                for source in _short_parts(whole):
                    self._inline(inline_tokens(_markdown(), source, self.references))
                self._styles, self._link = [], ""

    def _stray_rows(self, source: str) -> None:
        """Read as a table the rows that a blank line or a faulty header has parted from theirs."""
        rows = re.sub(r"(?m)^[|:\- \t]+$", "|", source)
        table = f"{'|x' * _STRAY_COLUMNS}\n{'|-' * _STRAY_COLUMNS}\n{rows}"
        tokens = _markdown().parse(table)
        body = next((at for at, token in enumerate(tokens) if token.tag == "tbody"), len(tokens))
        self._is_first_row = not self._header or rows != source
        self.read(tokens[body:], self._number - 2 or -1)

    def _inline(self, tokens: list[Token]) -> None:
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            if token.type == "html_inline":
                self._html(token.content)
            elif token.type == "softbreak" and self._runs_on(following):
                self._add(" ")
                self._number += 1
            elif token.tag == "br":
                self._break("")
                self._number += 1
            elif token.type == "formula":
                self._add(f"${token.content}$")
            elif token.type == "code_inline":
                self._add(token.content, Style.CODE)
            elif token.tag:
                attributes = {"alt": token.content} | {k: str(v) for k, v in token.attrs.items()}
                self._tag(token.tag, token.nesting < 0, attributes)
            else:
                self._add(token.content)

    def _runs_on(self, following: Token | None) -> bool:
        """Whether a line break only wraps the text, so that the line goes on."""
        if self._styles or self._link:
            return True
        if not (self._line and following and following.type == "text"):
            return False
        is_mid_sentence = MID_SENTENCE.match(following.content)
        return bool(is_mid_sentence) or self._line.pieces[-1].text.endswith((",", " and"))

    def _html(self, source: str) -> None:
        """Apply one tag, which the Markdown parser has cut out."""
        if tag := _TAG_NAME.match(source):
            elements = parse_html(source).descendants() if "=" in source else ()
            attributes = {name: text for each in elements for name, text in each.attributes.items()}
            is_known = self._tag(tag[2].lower(), bool(tag[1]), attributes)
            if not (is_known or attributes.keys() & {"href", "src", "alt"}):
                self._add(source)  # such as "<think>" in an abstract

    def _tag(self, name: str, closes: bool, attributes: dict[str, str]) -> bool:
        """Apply a tag. Returns False for an unknown one, which may be meant as text."""
        if name in ("summary", "details"):
            self._is_summary = name == "summary" and not closes
        if name in _STYLES:
            self._styles = self._styles[:-1] if closes else [*self._styles[:DEEPEST], _STYLES[name]]
        elif name == "a":
            address = attributes.get("href", "")
            self._link = "" if closes or len(address) > LONGEST_ADDRESS else address.strip()
        elif name == "img":
            address = attributes.get("src", "")[:LONGEST_ADDRESS]
            self._add(attributes.get("alt", ""), image=address or "?")
        elif name in ("table", "tr", "td", "th"):
            self._table(name, closes)
        elif name in _HEADINGS:
            self._break("paragraph" if closes else "heading")
            self._level = 0 if closes else int(name[1])
            self._opens = "paragraph" if closes and self._opens == "heading" else self._opens
        elif name in ("ul", "ol"):
            self._break("paragraph")
            self._depth = max(self._depth + (-1 if closes else 1), 0)
        elif name in ("li", "summary") and not closes:
            self._break("item" if name == "li" else "summary")
        elif name in (*_BLOCKS, "li", "summary", "br"):
            self._break("" if name == "br" else "paragraph")
        else:
            return name in _UNSEEN or name in ("picture", "source", "video", "figcaption")
        return True

    def _table(self, name: str, closes: bool) -> None:
        self._line = None
        if name == "table":
            self._cell, self._opens = None, "paragraph"
            self._is_first_row, self._row_start = not closes, len(self.lines)
            self._header = self._header if closes else {}
        elif name == "tr" and closes:
            row = self.lines[self._row_start :] if self._is_first_row else []
            has_link = any(piece.link.startswith("http") for line in row for piece in line.pieces)
            is_short = all(len(line.text.split()) <= 4 for line in row)
            if self._is_first_row and is_short and not has_link:
                self._header = {line.cell: line.text for line in reversed(row)}
                del self.lines[self._row_start :]
            self._is_first_row = False
        elif name == "tr":
            self._cell, self._opens, self._row_start = -1, "row", len(self.lines)
        elif not closes and self._cell is not None:
            self._cell += 1

    def _break(self, opens: Opening) -> None:
        self._line = None
        if self._cell is None:  # a row is one entry, whatever its cells hold
            self._opens = max(self._opens, opens, key=_WEIGHTS.index)

    def _add(self, text: str, style: Style = Style.PLAIN, image: str = "") -> None:
        if self._line is None:
            if not (text.strip() or image):
                return
            column = self._header.get(self._cell, "")
            self._line = Line(
                self._number,
                self._opens,
                self._level,
                min(self._depth, limits.NESTING_DEPTH),
                self._cell,
                column,
                self._is_summary,
            )
            self.lines.append(self._line)
            self._opens = ""
        for each in self._styles:
            style |= each
        if text or image:
            self._line.pieces.append(Piece(text, style, self._link, image))


def _short_parts(paragraph: str) -> Iterator[str]:
    if len(paragraph) <= LONGEST_PARAGRAPH:
        yield paragraph
        return
    for line in paragraph.split("\n"):
        for start in range(0, len(line), LONGEST_PARAGRAPH):
            yield line[start : start + LONGEST_PARAGRAPH]
        yield "<br>"
