"""What a file shows and holds, apart from the marks that the library takes out of it.

Programs write a file anew when they save it, so its bytes cannot tell whether a page was edited.
"""

import hashlib
from collections.abc import Iterator
from contextlib import closing

from pypdfium2 import PdfDocument

from reader.pdf.engine import annotations, documents, navigation, render
from reader.pdf.facts import Appearance, Source, Tile
from reader.system import limits
from reader.system.processes import allow_seconds

_PIXELS = 800  # each way, at which the thinnest stroke still tints one


def of(source: Source) -> Appearance:
    shown, extras, stickies = hashlib.sha256(), set[object](), set[object]()
    with closing(documents.opened(source)[0]) as document:
        count = len(document)
        extras.update(_beside_pages(document))
    for first in range(1, count + 1, documents.PAGES_PER_OPENING):
        with closing(documents.opened(source)[0]) as document:
            for number in range(first, min(first + documents.PAGES_PER_OPENING, count + 1)):
                allow_seconds(limits.PDF_SECONDS)
                with closing(documents.page_of(document, number, source.name)) as page:
                    extras.update(annotations.other_annotations(page, number))
                    stickies.update(annotations.hide_sticky_notes(page))
                    annotations.hide_highlights(page)
                    with documents.characters_of(page) as characters:
                        words = "".join(documents.plain_text(characters).split())
                    shown.update(
                        f"{words}{[round(s) for s in page.get_size()]}".encode("utf-8", "replace")
                    )
                    whole = Tile(number, _PIXELS, _PIXELS, 0, 0, 0, _PIXELS, _PIXELS, None)
                    shown.update(render.draw(page, whole))
    return Appearance(count, shown.hexdigest(), _digests(extras), _digests(stickies))


def _beside_pages(document: PdfDocument) -> Iterator[object]:
    for heading in navigation.outline(document):
        yield heading.title, heading.target.page
    for index in range(document.count_attachments()):
        yield "attachment", index
    for key in ("Title", "Author", "Subject", "Keywords"):
        if value := documents.metadata(document, key):
            yield key, value


def _digests(things: set[object]) -> list[str]:
    return sorted(hashlib.sha256(ascii(each).encode()).hexdigest()[:12] for each in things)
