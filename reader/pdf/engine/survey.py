"""Reading a whole file once, for an import or the index."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache, partial

from pypdfium2 import PdfDocument

from reader.pdf import typography
from reader.pdf.engine import annotations, documents, front_page, layout, marks
from reader.pdf.engine.front_page import metadata
from reader.pdf.facts import ORIGINAL_KEY, TOKEN_KEY, Comment, Source, Survey
from reader.pdf.page_text import PageText
from reader.records.paper import Highlight
from reader.system import FormatError, limits
from reader.system.processes import allow_seconds

_COVER_PAGES = 4  # pages among which a paper's first is sought


def survey(source: Source) -> Survey:
    document, password = documents.opened(source)
    name = source.name
    with closing(document):
        texts, marked = _pages(document, name)
        hyphens = typography.Hyphens(" ".join(texts))
        respellings = [typography.clean(hyphens.respellings(text)) for text in texts]
        texts = [typography.clean(hyphens.mended(text)) for text in texts]
        annotated = _annotations(document, marked, name)
        roles = (each.role for on_page in annotated.values() for each in on_page.values())
        drawings = sum(not annotations.is_taken_out(role) for role in roles)
        found: list[Highlight | Comment] = []
        for number, on_page in marks.without_stamps(annotated).items():
            allow_seconds(limits.PDF_SECONDS)
            text = cache(partial(_text_of, document, number, texts[number - 1], name))
            found += marks.on_page(on_page, number, text)
        stated = metadata.read(document, source.path)
        front = front_page.read(_first_pages(document, texts, name), texts, stated)
        stamp = re.fullmatch(
            rf"([0-9a-f]{{64}}) {len(texts)} (\d{{1,9}})",
            documents.metadata(document, ORIGINAL_KEY),
        )
        labels = documents.page_labels(document)
        token = documents.metadata(document, TOKEN_KEY)
    original, inherited = (stamp[1], int(stamp[2])) if stamp else ("", 0)
    highlights = [
        replace(each, page_label=labels.get(each.rects[0].page, ""))
        for each in marks.joined([each for each in found if isinstance(each, Highlight)])
    ]
    comments = [
        each._replace(page_label=labels.get(each.page, ""))
        for each in found
        if isinstance(each, Comment)
    ]
    marked_in = (highlights, comments, drawings > inherited)
    return Survey(texts, front, *marked_in, bool(password), original, token, labels, respellings)


def _pages(document: PdfDocument, name: str) -> tuple[list[str], list[int]]:
    """Each page's text, and the pages that have annotations."""
    texts, marked, length = [], [], 0
    for number in range(1, len(document) + 1):
        allow_seconds(limits.PDF_SECONDS)
        with closing(documents.page_of(document, number, name)) as page:
            with documents.characters_of(page) as characters:
                texts.append(documents.plain_text(characters))
            if annotations.has_any(page):
                marked.append(number)
        if (length := length + len(texts[-1])) > limits.PDF_CHARACTERS:
            raise FormatError(
                "{file} has more than {limit:,} characters of text.",
                file=name,
                limit=limits.PDF_CHARACTERS,
            )
    return texts, marked


def _annotations(
    document: PdfDocument, numbers: list[int], name: str
) -> dict[int, dict[int, annotations.Annotation]]:
    """By page, and by index on the page."""
    found, count = {}, 0
    for number in numbers:
        allow_seconds(limits.PDF_SECONDS)
        with closing(documents.page_of(document, number, name)) as page:
            found[number] = dict(annotations.read(page, number))
        count += sum(map(marks.may_come_in, found[number].values()))
        if count > limits.PDF_HIGHLIGHTS:
            raise FormatError(
                "{file} has more than {limit:,} annotations.",
                file=name,
                limit=limits.PDF_HIGHLIGHTS,
            )
    return found


def _text_of(document: PdfDocument, number: int, known: str, name: str) -> PageText:
    with closing(documents.page_of(document, number, name)) as page:
        return layout.read(page, number, known)


def _first_pages(document: PdfDocument, texts: list[str], name: str) -> Iterator[PageText]:
    """The first few pages that have text. Each is laid out only when it is asked for."""
    for number, known in enumerate(texts[:_COVER_PAGES], 1):
        if known.strip() and (text := _text_of(document, number, known, name)).lines:
            yield text
