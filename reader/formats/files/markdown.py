"""Writes a reading list in Markdown, with notes and highlights."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from urllib.parse import quote

from reader.formats.context import Context
from reader.formats.fields.cleaning import one_line
from reader.formats.fields.tex_commands import is_harmless
from reader.markup import Span, Style, hypertext, is_web_link, parse, pdf_links, pictures
from reader.markup.fences import with_closed_fence
from reader.markup.paper_links import Link, replace_links
from reader.records.bylines import byline
from reader.records.paper import Highlight, Paper

Linker = Callable[[Link], str | None]

_SPECIAL = re.compile(
    r"[\\`*\[\]<$~|]|_(?<![^\W_]_)|_(?![^\W_])|#(?<!\S#)|&(?=#?\w+;)|=(?==)|%(?=%)"
)
_BLOCK_START = re.compile(r"^( *\d{1,9}(?=[.)] )| *(?=[>+=-]))", re.MULTILINE)
_MARKERS = {Style.ITALIC: "*", Style.BOLD: "**", Style.STRUCK: "~~"}


def write(papers: Iterable[Paper], context: Context) -> Iterator[str]:
    from reader.markup.outline import fitted

    link = partial(citation, context)
    context = context._replace(opening=fitted(context.opening, 2))
    yield pictures.above_quotes(opening(context, "Reading list", link))
    for paper in papers:
        written = section(replace(paper, note=fitted(paper.note, 4)), 2, link, context)
        yield f"\n{pictures.above_quotes(written)}"


def citation(context: Context, link: Link) -> str | None:
    paper = context.linked(link.target)
    return f"{link.label} {cited(paper.citation_key)}".lstrip() if paper else None


def cited(key: str) -> str:
    """A citation in pandoc's syntax."""
    return f"[@{key}]" if re.fullmatch(r"\w+(?:[:./+-]\w+)*", key) else f"[@{{{key}}}]"


def opening(context: Context, usual_title: str, link: Linker) -> str:
    blocks = (f"# {inline(context.title) or usual_title}", _note(context.opening, link, context))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _note(text: str, link: Linker, context: Context) -> str:
    if not text.strip():
        return ""
    text = with_pictures(replace_links(pdf_links.as_text(text), link), context)
    return with_closed_fence(text.rstrip("\n"))


def with_pictures(text: str, context: Context) -> str:
    """A text whose pictures are those beside the export. One that is not there is only named."""

    def written(label: str, name: str) -> str:
        if shown := context.show(name):
            return f"![{label}]({shown.address})"
        return f"*(picture: {label.strip()})*" if label.strip() else "*(picture)*"

    return pictures.replaced(text, written)


def section(paper: Paper, level: int, link: Linker, context: Context) -> str:
    """One paper, under a heading of the given level."""
    title = one_line(rendered(paper.title))
    subheading = "#" * (level + 1)
    blocks = [
        f"{'#' * level} {title}{' (provisional title)' if paper.provisional_title else ''}",
        inline(byline(paper)),
        " · ".join(_facts(paper)),
        f"Tags: {inline(', '.join(paper.tags))}" if paper.tags else "",
    ]
    if paper.has_guessed_abstract:
        blocks.append("*From the first page, and perhaps not the abstract:*")
    elif paper.abstract and paper.provisional_abstract:
        blocks.append("*Model-written summary, not the authors' abstract:*")
    blocks.append(_as_paragraphs(rendered(paper.abstract)))
    if paper.highlights:
        blocks.append(f"{subheading} Highlights")
        blocks += (_highlight(each, context) for each in paper.highlights)
    if paper.note.strip():
        blocks += [f"{subheading} Note", _note(paper.note, link, context)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _facts(paper: Paper) -> list[str]:
    links = {
        "Page": paper.url,
        "PDF": paper.pdf_url,
        "Code": paper.code_url,
        "DOI": paper.doi and f"https://doi.org/{paper.doi}",
    }
    facts = [
        inline(f"{paper.venue} {paper.year or ''} {paper.presentation.capitalize()}"),
        "★ Starred" if paper.starred else "",
        paper.stage.capitalize() if paper.stage != "to-read" else "",
        paper.status.capitalize() if paper.status != "unread" else "",
        *(web_link(label, address) for label, address in links.items() if is_web_link(address)),
    ]
    return list(filter(None, facts))


def _highlight(highlight: Highlight, context: Context) -> str:
    # An indent would begin a block of code, and two final spaces keep a line break.
    lines = "\n".join(line.strip() for line in highlight.comment.strip().splitlines())
    comment = re.sub(r"(?<=\S)\n(?=\S)", "  \n", _as_paragraphs(_escaped(lines)))
    page = f" (p. {highlight.printed_page})" if highlight.in_pdf else ""
    quote = f"> {inline(highlight.quote or 'Area' * highlight.is_area)}{page}"
    if highlight.picture and context.show(highlight.picture):
        image = with_pictures(pictures.image(highlight.picture, highlight.label), context)
        quote = f"> {image}  \n{quote}"
    return quote + (f"\n\n{comment}" if comment else "")


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _as_paragraphs(markdown: str) -> str:
    return _BLOCK_START.sub(r"\1\\", markdown)


def inline(text: str) -> str:
    return _as_paragraphs(_escaped(one_line(text)))


def web_link(label: str, address: str) -> str:
    return f"[{label}]({quote(address, safe=':/?#@!$&*+,;=%~', errors='replace')})"


def rendered(source: str) -> str:
    """Turn a title's or an abstract's mix of Markdown and TeX into Markdown that others show."""
    return "".join(map(_span, parse(source)))


def _span(span: Span) -> str:
    if span.formula and is_harmless(span.formula):
        # A program that does not typeset math would take "<b" for a tag.
        return "${}$".format(re.sub(r"<(?=\S)|!(?=\[)", r"\g<0> ", one_line(span.formula)))
    core = span.text.strip()
    if not core:
        return span.text
    is_code = Style.CODE in span.style and not re.search("[`\n]", core)
    text = core
    if Style.SUBSCRIPT in span.style or Style.SUPERSCRIPT in span.style:  # Markdown has neither
        text = hypertext.in_script(core, raised=Style.SUPERSCRIPT in span.style)
    text = f"`{core}`" if is_code else _escaped(text)
    # Beside punctuation, Markdown may show a marker instead of obeying it.
    if core[0].isalnum() and core[-1].isalnum() and not is_code and "\n" not in core:
        for style, marker in _MARKERS.items():
            if style in span.style:
                text = f"{marker}{text}{marker}"
    text = web_link(text, span.link) if span.link else text
    text = span.text.replace(core, text, 1)
    # A "!" before the next span's link would make it an image.
    return f"{text[:-1]}\\!" if text.endswith("!") else text
