"""Zotero's notes as Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, groupby

from reader.formats.fields.cleaning import one_line
from reader.formats.fields.notes import is_database_remark
from reader.formats.fields.remarks import without_remarks
from reader.formats.zotero_folder.note_lines import fence_for, written
from reader.markup import Span, Style, hypertext, is_web_link, pictures
from reader.markup.hypertext.elements import Element
from reader.markup.hypertext.html_tree import parse_html

Part = Span | Element  # text, or a block

_WRAPPER = '<div class="zotero-note'
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_CONTAINERS = ("div", "section", "article", "p", "dl", "dt", "dd", "li", "tr", "td", "th")
_BLOCKS = frozenset((*_HEADINGS, *_CONTAINERS, "ul", "ol", "blockquote", "pre", "hr", "table"))
_STYLES = {
    **dict.fromkeys(("b", "strong"), Style.BOLD),
    **dict.fromkeys(("i", "em", "cite"), Style.ITALIC),
    **dict.fromkeys(("s", "strike", "del"), Style.STRUCK),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), Style.CODE),
}
_CSS = {"line-through": Style.STRUCK, "bold": Style.BOLD, "italic": Style.ITALIC}
_BREAK = Span("\n")  # known by its identity, as a line break in the source is only a space
_PICTURE = "picture"  # the attribute in which an image gets its name
_PLAIN = Span("")
_MERGED_COLUMNS = 50  # past which a table's merged cells are not filled in


def of_plain_text(text: str) -> str:
    lines = without_remarks(text.replace("\r\n", "\n")).splitlines()
    return _paragraphs(written([Span(line)]) for line in lines)


def of_stored(note: str, picture_of: Callable[[str], str] = lambda key: "") -> tuple[str, int]:
    """The Markdown for a note in Zotero's database, and the number of images left out.

    `picture_of` gives the library's name for the image that has an attachment's key, or "".
    """
    if not note.startswith(_WRAPPER):  # from before Zotero had formatting
        return of_plain_text(note), 0
    root = parse_html(note)
    images = [each.attributes for each in root.descendants() if each.name == "img"]
    for image in images:
        image[_PICTURE] = picture_of(image.get("data-attachment-key", ""))
    # A database's remarks are dropped only at the start. Further down, the user put them there.
    blocks = dropwhile(_is_remark, _leaves(root))
    left_out = sum(not each[_PICTURE] for each in images)
    return "\n\n".join(filter(None, map(_block, blocks))), left_out


def _is_remark(block: Element | list[Span]) -> bool:
    return isinstance(block, list) and is_database_remark("".join(span.text for span in block))


def _paragraphs(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _parts(element: Element, outer: Span = _PLAIN) -> Iterator[Part]:
    for child in element.children:
        if isinstance(child, str):
            yield outer._replace(text=child)
        elif child.name in _BLOCKS:
            yield child
        elif child.name == "br":
            yield _BREAK
        elif child.name == "img" and (name := child.attributes.get(_PICTURE)):
            yield Span(pictures.UNLABELLED, picture=name)
        elif _is_math(child):
            formula = _formula(child)
            yield outer._replace(text=formula, formula=formula)
        elif child.name in ("sub", "sup") and not any(child.descendants()):
            text = hypertext.in_script(child.text(), raised=child.name == "sup")
            yield outer._replace(text=text)
        elif child.name not in ("script", "style"):
            address = child.attributes.get("href", "").strip()
            link = address if is_web_link(address) else outer.link
            style = outer.style | _STYLES.get(child.name, Style.PLAIN)
            for word in re.findall(r"[a-z-]+", child.attributes.get("style", "")):
                style |= _CSS.get(word, Style.PLAIN)
            yield from _parts(child, Span("", style, link))


def _is_math(element: Element) -> bool:
    return "math" in element.attributes.get("class", "").split()


def _formula(element: Element) -> str:
    return re.sub(r"^\$\$? ?| ?(?<!\\)\$\$?$", "", one_line(element.text()))


def _leaves(element: Element) -> Iterator[Element | list[Span]]:
    """An element's paragraphs as spans, and its headings, lists and other blocks as elements."""
    for is_text, group in groupby(_parts(element), lambda part: isinstance(part, Span)):
        parts = list(group)
        if is_text:
            yield [part for part in parts if isinstance(part, Span)]
        for part in parts:
            if isinstance(part, Element):
                yield from _leaves(part) if part.name in _CONTAINERS else [part]


def _blocks(element: Element) -> list[str]:
    return list(filter(None, map(_block, _leaves(element))))


def _block(block: Element | list[Span]) -> str:
    if isinstance(block, list):
        runs = groupby(block, lambda span: span is _BREAK)
        # Two breaks in a row leave an empty line between the two lines that they part.
        lines = (
            [""] * (len(list(run)) - 1) if is_break else [written(list(run))]
            for is_break, run in runs
        )
        return _paragraphs(line for each in lines for line in each)
    match block.name:
        case "hr":
            return "---"
        case "pre":
            return _preformatted(block)
        case "ul" | "ol":
            return _list(block)
        case "table":
            return _table(block)
        case "blockquote":
            quoted = "\n\n".join(_blocks(block)).splitlines()
            return "\n".join(f"> {line}" if line else ">" for line in quoted)
    text = re.sub(r"(?<= )#(?=#*+$)", r"\\#", _one_line(block))  # which would only end the heading
    return text and f"{'#' * int(block.name[1])} {text}"


def _spans(element: Element, gap: Span) -> Iterator[Span]:
    """All of an element's text, with `gap` for each line break and round each block."""
    for part in _parts(element):
        if isinstance(part, Span):
            yield gap if part is _BREAK else part
        elif _is_math(part):
            yield from (gap, Span(_formula(part), formula=_formula(part)), gap)
        else:
            yield from (gap, *_spans(part, gap), gap)


def _one_line(element: Element) -> str:
    return written(list(_spans(element, Span(" "))))


def _preformatted(element: Element) -> str:
    if _is_math(element):
        return (formula := _formula(element)) and f"$${formula}$$"
    text = "".join(span.text for span in _spans(element, _BREAK)).replace("\xa0", " ")
    code = "\n".join(text.splitlines()).strip("\n")
    fence = fence_for(code, 3)
    return f"{fence}\n{code}\n{fence}" if code.strip() else ""


def _list(element: Element) -> str:
    start = element.attributes.get("start", "")
    number = int(start) if re.fullmatch("[0-9]{1,8}", start) else 1
    items: list[str] = []
    indent = ""
    for child in element.children:
        blocks = _blocks(Element("", {}, [child]))
        text = "".join(_gap_before(block) + block for block in blocks).lstrip("\n")
        if not text:
            continue
        # Zotero's old editor puts an inner list beside its item, not in it.
        if items and isinstance(child, Element) and child.name in ("ul", "ol"):
            bullet = indent
        else:
            bullet = f"{number}. " if element.name == "ol" else "- "
            number, indent = number + 1, " " * len(bullet)
        items.append(bullet + re.sub(r"\n(?=.)", f"\n{indent}", text))
    return "\n".join(items)


def _gap_before(block: str) -> str:
    """The line ends before a block in a list item. Only a list may follow text directly."""
    return "\n" if block.startswith(("- ", "1. ")) else "\n\n"


def _table(element: Element) -> str:
    rows: list[list[str]] = []
    others: list[str] = []  # such as a caption
    taken_until: dict[int, int] = {}  # by column, the row after a cell that spans several
    for row in _parts(element):
        if isinstance(row, Span) or row.name != "tr":
            others.append(written([row]) if isinstance(row, Span) else _one_line(row))
            continue
        cells: list[str] = []
        for cell in _parts(row):
            if isinstance(cell, Element):
                while taken_until.get(len(cells), 0) > len(rows):
                    cells.append("")
                first = len(cells)
                cells.append(_one_line(cell).replace("|", r"\|"))
                for column in range(first, min(first + _extent(cell, "colspan"), _MERGED_COLUMNS)):
                    taken_until[column] = len(rows) + _extent(cell, "rowspan")
        rows.append(cells)
    lines = []
    if width := max(map(len, rows), default=0):
        header = rows[0] + [""] * (width - len(rows[0]))
        lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * width, *rows[1:])]
    return _paragraphs([" ".join(filter(None, others)), "", *lines])


def _extent(cell: Element, attribute: str) -> int:
    value = cell.attributes.get(attribute, "")
    return int(value) if re.fullmatch("[1-9][0-9]{0,3}", value) else 1
