"""Parse a note: Markdown with formulas, in which every line break counts."""

import html
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from reader.markup import pdf_links, pictures
from reader.markup.abstract import printable
from reader.markup.formula_text import formula_text
from reader.markup.inline import DEEPEST, LONGEST_PARAGRAPH, inline_tokens, markdown
from reader.markup.links import is_web_link
from reader.markup.paper_links import SCHEME
from reader.markup.spans import Block, Cell, Span, Style
from reader.system import limits

_STYLES = {"strong": Style.BOLD, "em": Style.ITALIC, "s": Style.STRUCK}
_TASKS = {"[ ] ": "☐", "[x] ": "☑", "[X] ": "☑"}
_MOST_CELLS = 5_000
_BAR = "\U0010fffb"  # stands for a "|" that parts no cells
# Stricter than `formula_at`, as the dollar signs of two cells must not pair up.
_FORMULA = re.compile(
    rf"(?<![\w\\$])\$(?![\s$])[^$]{{1,{limits.FORMULA_CHARACTERS}}}+(?<![\s\\])\$(?!\w)"
)
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
_ROW = re.compile(r"([\s>]*+\|?)(.*?)((?<!\\)\||)")
_PAPER_LINK = re.compile(f"{SCHEME}[0-9]{{1,15}}|{pdf_links.ADDRESS.pattern}")
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def parse_note(source: str) -> list[Block]:
    source = _normalised(source)
    tokens = note_tokens(source)
    return [Block([Span(source)])] if tokens is None else list(_blocks(tokens))


def parse_line(source: str) -> list[Span]:
    return _spans(_inline_tokens(printable(source)))


def note_tokens(source: str) -> list[Token] | None:
    """markdown-it's tokens for a note, or None if it is past a limit and so is shown as text."""
    tokens = _with_whole_rows(_normalised(source))
    # markdown-it drops whatever lies past its nesting limit.
    if any(token.level >= DEEPEST - 1 for token in tokens):
        return None
    if sum(token.type == "td_open" for token in tokens) > _MOST_CELLS:
        return None
    for position, token in enumerate(tokens):
        if token.type == "inline":
            opens_item = position > 1 and tokens[position - 2].type == "list_item_open"
            token.meta["task"] = task = _TASKS.get(token.content[:4], "") if opens_item else ""
            token.children = _inline_tokens(token.content[4:] if task else token.content)
    return tokens


def _with_whole_rows(source: str) -> list[Token]:
    """markdown-it parts a table's row even within a formula, and drops the cells that are over."""
    tokens, lines = _markdown().parse(source), source.replace(_BAR, "\ufffd").split("\n")
    columns, is_changed = 0, False
    for token in tokens:
        columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
        if token.type == "tr_open" and columns and token.map:
            row = lines[token.map[0]]
            lines[token.map[0]] = whole = _in_cells(row, columns)
            is_changed |= whole != row
    if is_changed:
        tokens = _markdown().parse("\n".join(lines))
        for token in tokens:
            token.content = token.content.replace(_BAR, "|")
    return tokens


def _in_cells(row: str, columns: int) -> str:
    """A row in which only the bars that part its cells show."""
    row = _FORMULA.sub(lambda formula: _UNESCAPED_BAR.sub(_BAR, formula[0]), row)
    edges = _ROW.fullmatch(row.rstrip())
    assert edges  # each of its parts may be empty
    cells = _UNESCAPED_BAR.split(edges[2])
    if over := [cell for cell in cells[columns:] if cell.strip()]:
        cells[columns - 1 :] = [_BAR.join([cells[columns - 1], *over])]
    return f"{edges[1]}{'|'.join(cells)}{edges[3]}{row[len(row.rstrip()) :]}"


def _normalised(source: str) -> str:
    return printable(_LINE_BREAK.sub("\n", source))


def _inline_tokens(source: str) -> list[Token]:
    if len(source) > LONGEST_PARAGRAPH:
        return [Token("text", "", 0, content=source)]
    return inline_tokens(_markdown(), source, {})


@cache
def _markdown() -> MarkdownIt:
    # A line of dashes under text is a divider here, and "[1]: ..." is something to read.
    return markdown(html=False).disable(["lheading", "reference"])


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    heading = quote_depth = list_depth = 0
    bullet = separator = ""
    in_tight_list = False
    table_end = 0
    for position, token in enumerate(tokens):
        if position < table_end:
            continue
        spans: list[Span] | None = None
        match token.type:
            case "heading_open" | "heading_close":
                heading = int(token.tag[1]) if token.nesting > 0 else 0
            case "blockquote_open" | "blockquote_close":
                quote_depth += token.nesting
            case "list_item_open":
                list_depth += 1
                bullet = token.info + token.markup if token.info else "•"
            case "list_item_close":
                spans = [] if bullet else None
            case "inline":
                spans = _spans(token.children or [])
                bullet = token.meta["task"] or bullet
            case "fence" | "code_block":
                spans = [Span(token.content.rstrip("\n"), Style.CODE)]
            case "table_open":
                ends = (n for n in range(position, len(tokens)) if tokens[n].type == "table_close")
                table_end = next(ends)
                yield from _table(tokens[position:table_end], separator and "\n\n")
                bullet, separator, in_tight_list = "", "\n\n", False
            case "hr":
                spans = []
        if spans is not None:
            tight = list_depth > 0 and (not spans or tokens[position - 1].hidden)
            if tight and in_tight_list:
                separator = "\n"
            code, rule = token.tag == "code", token.tag == "hr"
            spans = [span for span in spans if span.text]
            yield Block(spans, separator, heading, quote_depth, list_depth, bullet, code, rule)
            bullet, separator, in_tight_list = "", "\n\n", tight
        if token.type == "list_item_close":
            list_depth -= 1


def _table(tokens: list[Token], separator: str) -> Iterator[Block]:
    cells = [pair for pair in pairwise(tokens) if pair[1].type == "inline"]
    columns = sum(opener.tag == "th" for opener, _ in cells)
    for number, (opener, content) in enumerate(cells):
        row, column = divmod(number, columns)
        spans = [span for span in _spans(content.children or []) if span.text]
        if not row:
            spans = [span._replace(style=span.style | Style.BOLD) for span in spans]
        alignment = str(opener.attrs.get("style", "left")).removeprefix("text-align:")
        cell = Cell(row, column, len(cells) // columns, columns, alignment)
        yield Block(spans, "\t" if column else "\n" if row else separator, cell=cell)


def _spans(tokens: list[Token]) -> list[Span]:
    spans = []
    styles = [Style.PLAIN]
    link = ""
    for token in tokens:
        style = styles[-1]
        if token.tag in _STYLES:
            if token.nesting > 0:
                styles.append(style | _STYLES[token.tag])
            else:
                styles.pop()
        elif token.tag == "a":
            address = str(token.attrs.get("href", ""))
            link = address if _PAPER_LINK.fullmatch(address) else _web_link(address)
        elif token.type == "image":
            address = str(token.attrs["src"])
            if _PAPER_LINK.fullmatch(address):  # a link that follows an exclamation mark
                spans += [Span("!", style), Span(html.unescape(token.content), style, address)]
            elif found := pictures.ADDRESS.fullmatch(address):
                label = _normalised(token.content) or pictures.UNLABELLED
                spans.append(Span(label, style, link, picture=found[1]))
            else:
                spans.append(Span(token.content or address, style, link or _web_link(address)))
        elif token.type == "address":
            spans.append(Span(token.content, style, _web_link(token.content)))
        elif token.type == "formula":
            spans.append(Span(formula_text(token.content), style, link, token.content))
        elif token.type == "code_inline":
            spans.append(Span(token.content, style | Style.CODE, link))
        elif token.tag == "br":
            spans.append(Span("\n", style))
        else:
            spans.append(Span(_normalised(token.content), style, link))
    return spans


def _web_link(address: str) -> str:
    return address if is_web_link(address) else ""
