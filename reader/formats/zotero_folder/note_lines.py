"""Writes one line of styled text as Markdown that shows just that text."""

import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import quote

from reader.markup import Span, Style, parse_cell, pictures
from reader.markup.links import address_end

_MARKERS = ((Style.STRUCK, "~~"), (Style.BOLD, "**"), (Style.ITALIC, "*"))
_SPACES = re.compile(r"[^\S\u3000]+")
_SPECIAL = re.compile(r"[\\`*\[$~]|(?<![^\W_])_|_(?![^\W_])|<(?! )|&(?=#?\w++;)")
_BLOCK_START = re.compile(r"^(?:\d{1,9}(?=[.)](?: |$))|(?=[>#+|:=-]))")
_ADDRESS = re.compile("https?://")


def written(spans: Sequence[Span]) -> str:
    """The Markdown for a line's spans, less the styles that would not render, as in `**a:**b`."""
    for kept, with_links in ((~Style.PLAIN, True), (Style.CODE, True), (Style.PLAIN, False)):
        merged = _merged(
            [span._replace(style=span.style & kept, link=span.link * with_links) for span in spans]
        )
        line = _line(merged)
        is_bare = not any(span.style or span.link for span in merged)
        if is_bare or _letters(parse_cell(line)) == _letters(merged):
            break
    return _BLOCK_START.sub(r"\g<0>\\", line)


def fence_for(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", code))])


def _letters(spans: Sequence[Span]) -> str:
    return "".join("".join(span.formula or span.text for span in spans).split())


def _merged(spans: Sequence[Span]) -> list[Span]:
    merged: list[Span] = []
    for _, group in groupby(
        spans, lambda span: (span.style, span.link, span.formula, span.picture)
    ):
        run = list(group)
        text = _SPACES.sub(" ", "".join(span.text for span in run))
        if not merged or merged[-1].text.endswith(" "):
            text = text.lstrip(" ")
        if text:
            merged.append(run[0]._replace(text=text, formula=run[0].formula and text))
    return merged


def _line(spans: list[Span]) -> str:
    pieces: list[str] = []
    for link, run in groupby(spans, lambda span: span.link):
        text = _styled(list(run), _MARKERS)
        if link:
            if pieces and pieces[-1].endswith("!"):  # which would make it an image
                pieces[-1] = pieces[-1][:-1] + r"\!"
            address = quote(link, safe=":/?#@!$&*+,;=%~[]")
            text = f"<{link}>" if text == link else _inside(text, "[", f"]({address})")
        pieces.append(text)
    return "".join(pieces).strip()


def _styled(spans: list[Span], markers: Sequence[tuple[Style, str]]) -> str:
    if not markers:
        return "".join(map(_span, spans))
    (style, marker), *inner = markers
    return "".join(
        _inside(_styled(list(run), inner), marker * has_it, marker * has_it)
        for has_it, run in groupby(spans, lambda span: style in span.style)
    )


def _inside(text: str, opening: str, closing: str) -> str:
    """A text between two markers, with its outer spaces left outside them."""
    core = text.strip()
    return text.replace(core, f"{opening}{core}{closing}", 1) if core else text


def _span(span: Span) -> str:
    if span.picture:
        return pictures.image(span.picture)
    if span.formula:
        return f"${span.formula}$"
    if Style.CODE in span.style:
        fence, gap = fence_for(span.text, 1), " " * ("`" in span.text)
        return _inside(span.text, fence + gap, gap + fence)
    return _escaped(span.text).replace("]", "&#93;") if span.link else _around_addresses(span.text)


def _around_addresses(text: str) -> str:
    """A text escaped for Markdown, but for bare addresses, where a backslash would be shown."""
    pieces, done = [], 0
    while found := _ADDRESS.search(text, done):
        end = max(address_end(text, found.start(), len(text)), found.end())
        pieces += [_escaped(text[done : found.start()]), text[found.start() : end]]
        done = end
    return "".join([*pieces, _escaped(text[done:])])


def _escaped(text: str) -> str:
    # "\]" would close a formula, so that bracket gets no backslash, and never follows one.
    return _SPECIAL.sub(r"\\\g<0>", text).replace("\\]", "\\&#93;")
