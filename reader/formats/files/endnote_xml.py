"""Reads EndNote XML, as EndNote, Mendeley, Zotero and Bookends write it."""

import re
from xml.etree.ElementTree import Element

from reader.formats.collector import Collector
from reader.formats.files.dialects import ENDNOTE_XML
from reader.formats.files.tagged import Entry, record_of
from reader.formats.safe_xml import closed_elements, lines_of

_BETWEEN_FILES = re.compile(r"</xml>[\s\ufeff]*+(?:<\?xml[^<>]{0,200}>\s*+)?<xml>")
_LAYOUT = re.compile(r"\n[ \t]{4,}+")


def read(text: str, collector: Collector) -> None:
    text = _BETWEEN_FILES.sub(lambda gap: "\n" * gap[0].count("\n"), text)
    lines = lines_of("record", text)
    for element in closed_elements(text, collector):
        if _name(element) == "RECORD":
            entry = Entry(next(lines, 1))
            _gather(element, entry)
            collector.add(entry.line, record_of(entry, ENDNOTE_XML))
            element.clear()


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2].upper().replace("_", "-")


def _gather(parent: Element, entry: Entry) -> None:
    for element in parent:
        name = _name(element)
        if name in ("AUTHOR", "URL") and _name(parent) != "RECORD":
            name = _name(parent)
        if name == "REF-TYPE":  # whose number differs from program to program
            entry.add(name, element.get("name") or _text(element))
        elif (element.text or "").strip() or any(_name(each) == "STYLE" for each in element):
            entry.add(name, _text(element))
        else:
            _gather(element, entry)


def _text(element: Element) -> str:
    """An element's text, without its styles and the spaces that only lay out the file."""
    runs = (run for run in element.itertext() if not (run.isspace() and run.startswith("\n")))
    return re.sub(r"\r\n?", "\n", _LAYOUT.sub(" ", "".join(runs)))
