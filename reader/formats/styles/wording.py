"""Putting a reference together from parts, any of which may be missing."""

import re
from collections.abc import Iterable

from reader.markup import Span, Style

Text = list[Span]
Part = Text | str


def text(*parts: Part) -> Text:
    spans = (span for part in parts for span in ([Span(part)] if isinstance(part, str) else part))
    return [span for span in spans if span.text]


def plain(part: Part) -> str:
    return "".join(span.text for span in text(part))


def italic(part: Part) -> Text:
    """What is in italics already, such as a species, turns upright."""
    return [span._replace(style=span.style ^ Style.ITALIC) for span in text(part)]


def joined(separator: str, *parts: Part) -> Text:
    first, *others = [*filter(None, map(text, parts))] or [[]]
    return text(first, *(text(separator, part) for part in others))


def around(before: str, part: Part, after: str = "") -> Text:
    return text(before, part, after) if text(part) else []


def closed(part: Part, mark: str = ".") -> Text:
    """A part with a closing mark, unless it ends a sentence by itself."""
    endings = "?!？！。" + "." * (mark == ".")
    return text(part, mark * (plain(part)[-1:] not in endings))


def sentences(*parts: Part) -> Text:
    return joined(" ", *map(closed, parts))


def series(names: Iterable[str], last_separator: str) -> str:
    *others, last = names
    return f"{', '.join(others)}{last_separator}{last}" if others else last


def page_range(pages: str) -> str:
    return pages.replace("-", "–")


def labelled_pages(pages: str) -> str:
    return pages and f"{'pp.' if re.search('[-,]', pages) else 'p.'} {page_range(pages)}"


def labelled_edition(edition: str) -> str:
    if not edition.isdecimal():
        return edition and f"{edition} ed."
    ending = (
        "th" if edition[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(edition[-1], "th")
    )
    return f"{edition}{ending} ed."


def numbered(references: list[Text]) -> list[Text]:
    """A single reference has no number, as it goes into a list that has its own."""
    if len(references) == 1:
        return references
    return [text(f"[{number}] ", each) for number, each in enumerate(references, 1)]
