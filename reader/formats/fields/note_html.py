"""A note or a paper's highlights as one line of the HTML that Zotero's note editor keeps."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from reader.markup import Block, Span, Style, is_web_link, parse_blocks
from reader.records import colours
from reader.records.paper import Highlight

_ELEMENTS = {Style.CODE: "code", Style.ITALIC: "em", Style.BOLD: "strong", Style.STRUCK: "s"}
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def of_note(note: str) -> str:
    return _whole(_nested(parse_blocks(note, note=True)))


def of_highlights(highlights: Iterable[Highlight]) -> str:
    return _whole(["<h1>Highlights</h1>", *map(_highlight, highlights)])


def _whole(parts: Iterable[str]) -> str:
    return f'<div data-schema-version="9">{"".join(parts)}</div>'


def _text(text: str, line_break: str = "<br>") -> str:
    return _LINE_BREAK.sub(line_break, html.escape(text, quote=False))


def _highlight(highlight: Highlight) -> str:
    colour = colours.HEX.get(highlight.colour, colours.HEX["yellow"])
    quote = f'<span style="background-color: {colour}80">{_text(highlight.words)}</span>'
    comment = f"<p>{_text(highlight.comment.strip())}</p>" if highlight.comment.strip() else ""
    page = f" (p. {highlight.page})" if highlight.page else ""
    return f"<blockquote><p>{quote}{page}</p></blockquote>{comment}"


def _nested(blocks: list[Block]) -> Iterator[str]:
    """Blocks do not say whether a list or a quote is the outer one, so the quote always is."""
    quotes = 0
    lists: list[str] = []
    for block in [*blocks, Block([])]:
        number = re.match(r"\d+", block.bullet)
        element = "ol" if number else "ul"
        kept = block.list_depth if block.quote_depth == quotes else 0
        if block.bullet and lists[kept - 1 : kept] not in ([], [element]):
            kept -= 1
        while len(lists) > kept:
            yield f"</li></{lists.pop()}>"
        yield "</blockquote>" * (quotes - block.quote_depth)
        yield "<blockquote>" * (block.quote_depth - quotes)
        quotes = block.quote_depth
        if block.bullet and len(lists) == block.list_depth:
            yield "</li><li>"
        while block.bullet and len(lists) < block.list_depth:
            lists.append(element)
            start = f' start="{number[0]}"' if number and number[0] != "1" else ""
            yield f"<{element}{start}><li>"
        yield _block(block)


def _block(block: Block) -> str:
    if block.code:
        return f"<pre>{_text(''.join(span.text for span in block.spans), '&#10;')}</pre>"
    text = "".join(_linked(*run) for run in groupby(block.spans, lambda span: span.link))
    if cell := block.cell:
        is_last = cell.column == cell.columns - 1
        before = "" if cell.column else "<tr>" if cell.row else "<table><tr>"
        after = "" if not is_last else "</tr>" if cell.row < cell.rows - 1 else "</tr></table>"
        return f"{before}<td>{text}</td>{after}"
    if block.bullet in ("☐", "☑"):
        text = f"{block.bullet} {text}"
    if block.rule or not text:
        return "<hr>" * block.rule
    if block.bullet and not block.heading:
        return text
    element = f"h{block.heading}" if block.heading else "p"
    return f"<{element}>{text}</{element}>"


def _linked(link: str, spans: Iterable[Span]) -> str:
    text = "".join(map(_span, spans))
    return f'<a href="{html.escape(link)}">{text}</a>' if is_web_link(link) else text


def _span(span: Span) -> str:
    text = _text(span.text)
    if span.formula:
        text = f'<span class="math">${_text(span.formula, " ")}$</span>'
    for style, element in _ELEMENTS.items():
        if style in span.style:
            text = f"<{element}>{text}</{element}>"
    return text
