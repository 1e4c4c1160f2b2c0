"""Converting the highlights of release 1, which showed an abstract's HTML tags and quoted them.

Only what can bring such a highlight into a library calls this: the migration, an import and sync.
"""

import re
from dataclasses import replace

from reader.markup import hypertext
from reader.markup.abstract import paragraphs, plain_text, text_of
from reader.markup.anchors import anchor, locate, locate_exactly
from reader.records.paper import Highlight

_MARKUP = re.compile(r"</\w|<\w+:|<br|<p>\w|&#?\w+;")


def converted(highlight: Highlight, abstract: str) -> Highlight:
    """The highlight as it would be made today. One that needs no change is returned as it is."""
    texts = highlight.prefix, highlight.quote, highlight.suffix
    has_markup = _MARKUP.search("".join(texts))
    if highlight.in_pdf or not (has_markup or hypertext.may_have_markup(abstract)):
        return highlight
    if locate_exactly(plain := plain_text(abstract), highlight):
        return highlight
    if (bare := _without_markup(highlight, abstract)) and (place := locate(plain, bare)):
        made = anchor(plain, *place)
        return replace(highlight, prefix=made.prefix, quote=made.quote, suffix=made.suffix)
    # The abstract has changed since, so the highlight's own text is all there is to go by.
    prefix, quote, suffix = map(hypertext.without_tags, texts) if has_markup else texts
    if quote != highlight.quote:
        quote = " ".join(quote.split()) or highlight.quote
    return replace(highlight, prefix=prefix, quote=quote, suffix=suffix)


def _without_markup(highlight: Highlight, abstract: str) -> Highlight | None:
    """Cut out of the whole abstract, as the highlight's own text may end in the midst of a tag."""
    shown = text_of(paragraphs(abstract))
    if not (place := locate_exactly(shown, highlight)):
        return None
    masked = list(shown)
    for start, end in hypertext.tag_places(shown):
        masked[start:end] = [""] * (end - start)
    pieces = masked[: place[0]], masked[slice(*place)], masked[place[1] :]
    before, quote, after = (hypertext.decoded("".join(each)) for each in pieces)
    return anchor(before + quote + after, len(before), len(before + quote))
