"""Abstracts, titles and notes as their authors meant them: styled spans, and plain text."""

from reader.markup.abstract import parse_abstract, plain_text
from reader.markup.links import is_web_link
from reader.markup.spans import Block, Span, Style, joined


def parse(source: str, *, note: bool = False) -> list[Span]:
    """A source's spans. For an abstract or a title, their texts add up to `plain_text(source)`."""
    return joined(parse_blocks(source, note=note))


def parse_blocks(source: str, *, note: bool = False) -> list[Block]:
    """A source's paragraphs and, in a note, its headings, list items and code blocks."""
    if not note:
        return parse_abstract(source)
    from reader.markup.note import parse_note

    return parse_note(source)


def parse_cell(source: str) -> list[Span]:
    """One line of a note, in which a leading "-" or "#" is only text."""
    from reader.markup.note import parse_line

    return parse_line(source)
