"""Notes as reference managers exchange them: plain text, or HTML as Zotero writes it."""

import html
import re
from collections.abc import Iterable

BLANKS = " \t\r\n"
_HTML = re.compile(r"<(?:p|div|h[1-6]|ul|ol)(?: [^<>]{0,500})?>")
_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]{0,10})(?:[ /][^<>]{0,5000})?>")
_BLOCK_ENDS = ("/p", "/div", "/ul", "/ol", "/blockquote", "/pre", "/tr", "/h1", "/h2", "/h3")
_TAG_TEXT = {"br": "\n", "li": "\n- ", "/td": " "} | dict.fromkeys(_BLOCK_ENDS, "\n\n")
# What a database writes into every record's note would put each paper under "With notes".
_DATABASE_REMARK = re.compile(
    r"(?:Times Cited in Web of Science|Total Times Cited|Cited Reference Count|Cited By ?: ?\d"
    r"|Export Date: \d|_eprint: |arXiv: ?\d{4}\.\d+(?:v\d+)?(?: \[[\w.-]+\])?$)",
    re.IGNORECASE,
)


def is_database_remark(text: str) -> bool:
    return all(_DATABASE_REMARK.match(line.strip()) for line in text.strip().split("\n"))


def joined_notes(notes: Iterable[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, notes)))


def read_note(text: str) -> str:
    text = text.strip(BLANKS)
    if _HTML.match(text) and text.endswith(">"):
        text = re.sub(r">(?:\n|; )(?=<)", ">", text)
        text = re.sub(r"</p>(?=</li>)", "", text)
        text = _TAG.sub(lambda tag: _TAG_TEXT.get(tag[1].lower(), ""), text)
        text = re.sub(r"\n{3,}", "\n\n", text).strip(BLANKS)
        # Python refuses to read a number of thousands of digits.
        return html.unescape(re.sub(r"&(?=#\d{20})", "&amp;", text))
    return "" if is_database_remark(text) else text


def written_note(note: str, *, one_line: bool = False) -> str:
    """The note as it is or, where that would not be read back exactly, as a line of HTML."""
    is_safe = read_note(note) == note and "\r" not in note and not note.isspace()
    if not note or (is_safe and not one_line):
        return note
    fragile = r"\A[ \t\n]|[ \t\n]\Z|\r|(?<=\n\n)\n|(?<=\A[ \t])\n"
    text = re.sub(fragile, lambda space: f"&#{ord(space[0])};", html.escape(note, quote=False))
    return "<p>{}</p>".format(text.replace("\n", "<br>"))
