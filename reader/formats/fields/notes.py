"""Notes as reference managers exchange them: plain text, or HTML as Zotero writes it."""

import html
import re
from collections.abc import Iterable

from reader.formats.fields.remarks import without_remarks
from reader.markup.hypertext.elements import Element
from reader.markup.hypertext.html_tree import parse_html

BLANKS = " \t\r\n"
_OPENING = r"<(?:p|div|h[1-6]|ul|ol)(?: [^<>]{0,100000}+)?>"
_HTML = re.compile(_OPENING)
# Zotero's CSV has all of a paper's notes in one cell. Only a database's may be bare text.
_BETWEEN_NOTES = re.compile(rf"(?:(?<=</p>)|(?<=</div>)); |; (?={_OPENING})")
_BLOCKS = ("p", "div", "ul", "ol", "blockquote", "pre", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
_ENDINGS = {"br": "\n", "td": " ", "th": " "} | dict.fromkeys(_BLOCKS, "\n\n")


def is_database_remark(text: str) -> bool:
    return not without_remarks(text.strip())


def joined_notes(notes: Iterable[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, notes)))


def read_note(text: str, *, is_own: bool = False) -> str:
    """The user's words in a note field, as plain text. `is_own` keeps even database remarks."""
    text = text.strip(BLANKS)
    if is_own:
        return _unescaped(_without_tags(text)) if _is_html(text) else text
    notes = _BETWEEN_NOTES.split(text)
    if not all(_is_html(note) or is_database_remark(note) for note in notes):
        notes = [text]
    return joined_notes(map(_users_part, notes))


def _users_part(note: str) -> str:
    if _is_html(note):
        return _unescaped(without_remarks(_without_tags(note)))
    return without_remarks(note)


def _is_html(text: str) -> bool:
    return bool(_HTML.match(text)) and text.endswith(">")


def _without_tags(source: str) -> str:
    """HTML as text with its entities left in, as `written_note` protects characters by them."""
    source = re.sub(r">(?:\n|; )(?=<)", ">", source)
    text = _text_of(parse_html(source.replace("&nbsp;", " ").replace("&", "&amp;")))
    return re.sub(r"\n{3,}", "\n\n", text).strip(BLANKS)


def _text_of(element: Element) -> str:
    text = "".join(each if isinstance(each, str) else _text_of(each) for each in element.children)
    match element:
        case Element("li", _, [*_, Element("p")]):
            return "\n- " + text.removesuffix("\n\n")
        case Element("li"):
            return "\n- " + text
    return text + _ENDINGS.get(element.name, "")


def _unescaped(text: str) -> str:
    """`html.unescape`, which alone would raise for an entity of thousands of digits."""
    return html.unescape(re.sub(r"&(?=#\d{20})", "&amp;", text))


def written_note(note: str, *, one_line: bool = False) -> str:
    """The note as it is or, where that would not be read back exactly, as a line of HTML."""
    is_safe = read_note(note) == note and "\r" not in note and not note.isspace()
    if not note or (is_safe and not one_line):
        return note
    fragile = r"\A[ \t\n]|[ \t\n]\Z|\r|(?<=\n\n)\n|(?<=\A[ \t])\n"
    text = re.sub(fragile, lambda space: f"&#{ord(space[0])};", html.escape(note, quote=False))
    if without_remarks(text) != text:  # escape it, or an import would drop it as a remark
        text = "&#10;".join(text.split("\n"))
        text = text if text.startswith("&") else f"&#{ord(text[0])};{text[1:]}"
    return "<p>{}</p>".format(text.replace("\n", "<br>"))
