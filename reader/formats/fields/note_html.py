"""A note or a paper's highlights as one line of the HTML that Zotero's note editor keeps."""

import html
import re
from collections.abc import Iterable, Sequence

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from reader.markup import is_web_link, pictures
from reader.markup.note import note_tokens
from reader.records import colours
from reader.records.paper import Highlight

_NOTE = '<div data-schema-version="9">{}</div>'
_OPTIONS = MarkdownIt("commonmark", {"breaks": True, "xhtmlOut": False}).options
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def of_note(note: str) -> str:
    if (tokens := note_tokens(note := pictures.as_text(note))) is None:
        return _NOTE.format(f"<p>{_text(note)}</p>")
    for token in tokens:
        if task := token.meta.get("task"):
            token.children = [Token("text", "", 0, content=f"{task} "), *(token.children or ())]
    # The note's own line breaks are markup by now, so those that are left are only layout.
    return _NOTE.format(_Renderer().render(tokens, _OPTIONS, {}).replace("\n", ""))


def of_highlights(highlights: Iterable[Highlight]) -> str:
    return _NOTE.format("<h1>Highlights</h1>" + "".join(map(_highlight, highlights)))


def _text(text: str, line_break: str = "<br>") -> str:
    return _LINE_BREAK.sub(line_break, html.escape(text, quote=False))


def _highlight(highlight: Highlight) -> str:
    colour = colours.HEX.get(highlight.colour, colours.HEX["yellow"])
    words = _text(highlight.wording)
    quote = f'<span style="background-color: {colour}80">{words}</span>'
    comment = f"<p>{_text(highlight.comment.strip())}</p>" if highlight.comment.strip() else ""
    page = f" (p. {highlight.printed_page})" if highlight.in_pdf else ""
    return f"<blockquote><p>{quote}{page}</p></blockquote>{comment}"


class _Renderer(RendererHTML):
    """Writes Zotero's formulas, and neither images nor links other than those to the web."""

    _is_in_link = False

    def text(self, tokens: Sequence[Token], idx: int, *_: object, **__: object) -> str:
        return _text(tokens[idx].content)

    def fence(self, tokens: Sequence[Token], idx: int, *_: object, **__: object) -> str:
        return "<pre>{}</pre>".format(_text(tokens[idx].content.rstrip("\n"), "&#10;"))

    text_special, code_block = text, fence

    def formula(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return f'<span class="math">${_text(tokens[idx].content, " ")}$</span>'

    def link_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        address = str(tokens[idx].attrs["href"])
        self._is_in_link = is_web_link(address)
        return f'<a href="{html.escape(address)}">' if self._is_in_link else ""

    def link_close(self, *_: object) -> str:
        was_in_link, self._is_in_link = self._is_in_link, False
        return "</a>" if was_in_link else ""

    def address(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return self._linked(tokens[idx].content, tokens[idx].content)

    def image(self, tokens: Sequence[Token], idx: int, *_: object, **__: object) -> str:
        address = str(tokens[idx].attrs["src"])
        return self._linked(tokens[idx].content or address, address)

    def _linked(self, text: str, address: str) -> str:
        if self._is_in_link or not is_web_link(address):
            return _text(text)
        return f'<a href="{html.escape(address)}">{_text(text)}</a>'
