"""An answer as a note's Markdown, in which each quote says whether and where the paper has it."""

from collections.abc import Callable

from reader.gui.core import localised, tr
from reader.markup.inert import defused, set_apart
from reader.markup.pdf_links import Place
from reader.records.paper import CHINESE
from reader.records.replies import CheckedReply, Excerpt


def where(excerpt: Excerpt) -> str:
    if excerpt.page:
        return tr("p. {page}", page=excerpt.page_label or excerpt.page).replace(" ", "\xa0")
    return tr("abstract")


def cited(excerpt: Excerpt) -> str:
    place = Place.of(excerpt)
    return place.link(excerpt.page_label) if place else where(excerpt)


def in_brackets(mark: str, text: str) -> str:
    """To follow some words of a text. Chinese, in either, takes brackets of its own."""
    return f"（{mark}）" if CHINESE.search(mark + text) else f" ({mark})"


def marked(
    reply: CheckedReply, cite: Callable[[Excerpt], str], escape: Callable[[str], str]
) -> str:
    pieces, start = [], 0
    for _, end, excerpt in reply.quotes:
        mark = cite(excerpt) if excerpt else f"**{tr('not found in the paper')}**"
        pieces += [escape(reply.text[start:end]), in_brackets(mark, reply.text)]
        start = end
    return "".join([*pieces, escape(reply.text[start:])])


def for_the_note(question: str, selection: str, reply: CheckedReply) -> str:
    heading = tr("Asked of the model {model}: {question}", model=reply.model, question=question)
    about = tr("About “{text}”", text=selection) if selection else ""
    remarks = map(localised, filter(None, (reply.basis, *reply.warnings)))
    paragraphs = [f"**{defused(heading)}**", defused(about), marked(reply, cited, defused)]
    return set_apart("\n\n".join(filter(None, [*paragraphs, *(f"*{each}*" for each in remarks)])))
