"""Papers as citations or references to paste into a document."""

import html
from collections.abc import Iterable

from reader.formats.fields import latex
from reader.formats.files import markdown
from reader.formats.styles import apa, gbt, ieee
from reader.formats.styles.titles import in_sentence_case
from reader.formats.styles.wording import Text, plain
from reader.formats.styles.work import Work, work_of
from reader.markup import Span, Style
from reader.markup.hypertext import in_script
from reader.records.clippings import CitationStyle, Clipping
from reader.records.export_options import VenueNames
from reader.records.paper import Record

_STYLES = {"apa": apa.references, "ieee": ieee.references, "gbt": gbt.references}
_TAGS = {Style.ITALIC: "i", Style.SUBSCRIPT: "sub", Style.SUPERSCRIPT: "sup"}
_HANGING = ' style="margin-left: 36pt; text-indent: -36pt"'


def clipping(papers: Iterable[Record], style: CitationStyle, venue_names: VenueNames) -> Clipping:
    if style == "cite":
        return Clipping(latex.cite(",".join(paper.citation_key for paper in papers)))
    if style == "pandoc":
        keys = (markdown.cited(paper.citation_key)[1:-1] for paper in papers)
        return Clipping(f"[{'; '.join(keys)}]")
    references = _STYLES[style]([_cased(paper, style, venue_names) for paper in papers])
    lines = [_html(each) for each in references]
    if len(lines) > 1:  # one alone takes on the paragraph that it is pasted into
        lines = [f"<p{_HANGING * (style == 'apa')}>{line}</p>" for line in lines]
    return Clipping("\n".join(plain([*map(_flat, each)]) for each in references), "".join(lines))


def _cased(paper: Record, style: CitationStyle, venue_names: VenueNames) -> Work:
    work = work_of(paper, venue_names)
    if style == "ieee" and work.type in ("book", "software"):
        return work
    return work._replace(title=in_sentence_case(work.title, paper))


def _flat(span: Span) -> Span:
    if span.style & (Style.SUBSCRIPT | Style.SUPERSCRIPT):
        return Span(in_script(span.text, raised=Style.SUPERSCRIPT in span.style))
    return span


def _html(reference: Text) -> str:
    pieces = []
    for span in reference:
        piece = html.escape(span.text, quote=False)
        for style, tag in _TAGS.items():
            piece = f"<{tag}>{piece}</{tag}>" if style in span.style else piece
        pieces.append(piece)
    return "".join(pieces).replace("</i><i>", "")
