"""A highlight as a quote in a note's Markdown."""

from reader.markup import pictures
from reader.markup.pdf_links import Place
from reader.records.paper import Highlight


def quoted(highlight: Highlight, key: str = "") -> str:
    """The quote or picture, ending in links to the paper that has `key` and to its place."""
    if highlight.picture:
        parts = [f"> {pictures.image(highlight.picture, highlight.label)}\n> {highlight.label}"]
    else:
        parts = ["\n".join(f"> {line}" for line in highlight.quote.splitlines()) or ">"]
    if key:
        parts.append(f"[[{key}]]")
    if highlight.in_pdf:
        parts.append(f"({_place_of(highlight).link(highlight.page_label)})")
    return " ".join(part.rstrip(" ") for part in parts)


def _place_of(highlight: Highlight) -> Place:
    page, start = highlight.page or 1, highlight.offset
    if highlight.is_area:
        return Place(highlight.pdf, page, start, start, highlight.rects[0])
    return Place(highlight.pdf, page, start, start + len(highlight.quote))
