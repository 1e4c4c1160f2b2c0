"""A highlight as a quote in a note's Markdown."""

from reader.markup.pdf_links import Place
from reader.records.paper import Highlight


def quoted(highlight: Highlight, key: str = "") -> str:
    """The quote, ending in links to the paper that has `key` and to its place in a PDF."""
    parts = ["\n".join(f"> {line}" for line in highlight.quote.splitlines()) or ">"]
    if key:
        parts.append(f"[[{key}]]")
    if highlight.in_pdf:
        end = highlight.offset + len(highlight.quote)
        parts.append(f"({Place(highlight.pdf, highlight.page or 1, highlight.offset, end).link})")
    return " ".join(parts)
