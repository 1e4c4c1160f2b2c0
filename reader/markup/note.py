"""Parse a note: Markdown with formulas, in which every line break counts."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Scanned
from markdown_it.token import Token

from reader import limits
from reader.markup.abstract import printable
from reader.markup.delimiters import formula_at
from reader.markup.formula_text import formula_text
from reader.markup.links import address_end, is_web_link
from reader.markup.paper_links import SCHEME
from reader.markup.spans import Block, Cell, Span, Style

_STYLES = {"strong": Style.BOLD, "em": Style.ITALIC, "s": Style.STRUCK}
_TASKS = {"[ ] ": "☐", "[x] ": "☑", "[X] ": "☑"}
# markdown-it takes more than linear time on some long paragraphs.
_LONGEST_PARAGRAPH = 20_000
# It also tries each opening bracket again at every level of nesting.
_DEEPEST = limits.NESTING_DEPTH // 4
_MOST_CELLS = 5_000
_PAPER_LINK = re.compile(f"{SCHEME}[0-9]{{1,15}}")
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def parse_note(source: str) -> list[Block]:
    source = printable(_LINE_BREAK.sub("\n", source))
    tokens = _markdown().parse(source)
    # markdown-it drops whatever lies past its nesting limit.
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        return [Block([Span(source)])]
    if sum(token.type == "td_open" for token in tokens) > _MOST_CELLS:
        return [Block([Span(source)])]
    return list(_blocks(tokens))


def parse_line(source: str) -> list[Span]:
    return _inline(printable(source))


class _InlineState(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """Chinese has no spaces, which Markdown wants around marks that touch punctuation."""
        found = super().scanDelims(start, canSplitWord)
        end = start + found.length
        before, after = self.src[start - 1 : start] or " ", self.src[end : end + 1] or " "
        if canSplitWord and any(unicodedata.east_asian_width(c) in "WF" for c in before + after):
            return Scanned(not after.isspace(), not before.isspace(), found.length)
        return found


@cache
def _markdown() -> MarkdownIt:
    options = {"html": False, "maxNesting": _DEEPEST}
    markdown = MarkdownIt("commonmark", options).enable(["strikethrough", "table"])
    # A line of dashes under text is a divider here, and "[1]: ..." is something to read.
    markdown.disable(["lheading", "reference", "inline", "text_join"])
    markdown.inline.ruler.before("escape", "formula", _formula_rule)
    markdown.inline.ruler.before("text", "address", _address_rule)
    return markdown


def _formula_rule(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    found = formula_at(state.src, state.pos, state.posMax)
    if not found or not formula_text(found[0]):
        return False
    if not silent:
        state.push("formula", "", 0).content = found[0]
    state.pos = found[1]
    return True


def _address_rule(state: StateInline, silent: bool) -> bool:
    """Claim a bare address at its colon, where markdown-it's run of plain text stops."""
    if silent or state.linkLevel or not state.src.startswith("://", state.pos):
        return False
    scheme = next((each for each in ("https", "http") if state.pending.endswith(each)), "")
    start = state.pos - len(scheme)
    end = address_end(state.src, start, state.posMax)
    if not scheme or end <= state.pos:
        return False
    state.pending = state.pending.removesuffix(scheme)
    state.push("address", "", 0).content = state.src[start:end]
    state.pos = end
    return True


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
                task = _TASKS.get(token.content[:4], "") if bullet else ""
                spans = _inline(token.content[4:] if task else token.content)
                bullet = task or bullet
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
        spans = [span for span in _inline(content.content) if span.text]
        if not row:
            spans = [span._replace(style=span.style | Style.BOLD) for span in spans]
        alignment = str(opener.attrs.get("style", "left")).removeprefix("text-align:")
        cell = Cell(row, column, len(cells) // columns, columns, alignment)
        yield Block(spans, "\t" if column else "\n" if row else separator, cell=cell)


def _inline(source: str) -> list[Span]:
    if len(source) > _LONGEST_PARAGRAPH:
        return [Span(source)]
    markdown = _markdown()
    state = _InlineState(source, markdown, {}, [])
    markdown.inline.tokenize(state)
    for rule in markdown.inline.ruler2.getRules(""):
        rule(state)
    spans = []
    styles = [Style.PLAIN]
    link = ""
    for token in state.tokens:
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
            spans.append(Span(_LINE_BREAK.sub("\n", printable(token.content)), style, link))
    return spans


def _web_link(address: object) -> str:
    return address if isinstance(address, str) and is_web_link(address) else ""
