"""A line's pieces, joined into the runs that its type and links set apart."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from reader.formats.identifiers import find_doi
from reader.formats.lists import phrases
from reader.formats.lists.lines import Piece, text_of
from reader.formats.lists.links import is_button
from reader.markup import Style, is_web_link

ADDRESS = re.compile(
    r"(https?://[^\s<>\[\]，。；（）]*[^\s<>\[\]，。；（）.,;)]"
    r"|\b(?i:arxiv:? ?\d{4}\.\d{4,5}(?:v\d+)?|doi: ?10\.\d{4,9}/\S*[^\s.,;)]))"
)


class Run(NamedTuple):
    """Pieces that are set off from their neighbours in one way."""

    text: str
    style: Style
    link: str


def as_markdown(pieces: list[Piece]) -> str:
    """The pieces as Markdown for an abstract, without any style that covers them all."""
    shown = [piece for piece in pieces if not piece.image]
    common = Style.BOLD | Style.ITALIC | Style.CODE
    for piece in shown:
        common &= piece.style if piece.text.strip() else common
    parts = []
    for (style, link), run in groupby(shown, lambda piece: (piece.style & ~common, piece.link)):
        text = text_of(list(run))
        for each, mark in ((Style.CODE, "`"), (Style.ITALIC, "*"), (Style.BOLD, "**")):
            if each in style and text.strip():
                text = text.replace(text.strip(), f"{mark}{text.strip()}{mark}")
        parts.append(f"[{text}]({link})" if is_web_link(link) and link != text else text)
    return "".join(parts).strip().lstrip(":：.—").strip()


def runs_of(pieces: list[Piece]) -> Iterator[Run]:
    def look(piece: Piece) -> tuple[str, Style]:
        if piece.link:
            return piece.link, Style.PLAIN
        return "", Style.BOLD if Style.BOLD in piece.style else piece.style & ~Style.SUPERSCRIPT

    for (link, style), run in groupby(pieces, look):
        group = list(run)
        text = phrases.unadorned(text_of(group))
        if link:
            stand_in = next((piece.text for piece in group if piece.image), "")
            yield Run(text if text.strip() else stand_in * is_button(stand_in), style, link)
        elif not text.strip():
            yield Run(text, Style.PLAIN, "")
        else:
            for at, part in enumerate(ADDRESS.split(text)):
                if part:
                    yield Run(part, style, _address_of(part) if at % 2 else "")


def _address_of(text: str) -> str:
    if text.startswith("http"):
        return text
    doi = find_doi(text)
    return f"https://doi.org/{doi}" if doi else f"https://arxiv.org/abs/{text[5:].lstrip(': ')}"
