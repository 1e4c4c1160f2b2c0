"""Draw a formula's tree with ziamath. This module is slow to import."""

import logging
from xml.etree.ElementTree import Element, tostring

from ziamath.config import config
from ziamath.styles import MathVariant, styledstr
from ziamath.zmath import Math

from reader.gui.richtext.piece import EM, Piece
from reader.markup.formula import Node, Row, parse_formula
from reader.markup.formula_text import formula_text, is_variable
from reader.markup.spacing import spaced

config.svg2 = False  # Qt draws no <symbol>
config.precision = 2

_VARIANTS = {
    "bold": MathVariant(bold=True),
    "italic": MathVariant(italic=True),
    "bold-italic": MathVariant(bold=True, italic=True),
    "sans": MathVariant(style="sans"),
    "mono": MathVariant(style="mono"),
    "script": MathVariant(style="script"),
    "fraktur": MathVariant(style="fraktur"),
    "double": MathVariant(style="double"),
}
_UNDERLINE, _OVERLINE, _RULE = "\u0332", "\u0304", "―"
_LONGEST_UNBROKEN = 24  # characters of the formula as plain text
# ziamath lays each row out twice, so its work doubles with every level of nesting.
_MOST_WORK = 2_500

Spaced = list[tuple[int, Node]]


def draw(formula: str) -> list[Piece]:
    """The pieces between which a line may break, or none if the formula cannot be typeset."""
    row = list(spaced(parse_formula(formula)))
    pieces = _split(row) if len(formula_text(formula)) > _LONGEST_UNBROKEN else [row]
    elements = [_element("math", *_children(piece, False), display="inline") for piece in pieces]
    if sum(map(_work, elements)) > _MOST_WORK:
        return []
    try:
        return [_piece(element) for element in elements]
    except Exception:  # ziamath has no error type of its own, and the formula is shown as text
        logging.getLogger(__name__).warning("Cannot typeset %r", formula, exc_info=True)
        return []


def _split(row: Spaced) -> list[Spaced]:
    """Break after the operators and spaces that stand outside all brackets."""
    pieces: list[Spaced] = [[]]
    depth = 0
    for gap, node in row:
        piece = pieces[-1]
        if depth <= 0 and gap and piece and piece[-1][1].kind in ("relation", "binary", "comma"):
            pieces.append([(0, node)])
        elif depth <= 0 and node.kind == "space":
            pieces.append([])
        else:
            piece.append((gap, node))
        closes = node.rows[0][0] if node.kind == "scripts" and node.rows[0] else node
        depth += (node.kind == "open") - (closes.kind == "close")
    return [piece for piece in pieces if piece]


def _work(element: Element) -> int:
    passes = 2 if element.tag in ("math", "mrow", "mtd", "msqrt", "mpadded") else 1
    return passes * sum(map(_work, element)) + len(element.text or "") + 1


def _piece(element: Element) -> Piece:
    math = Math(element, size=EM, margin=0)
    if missing := [letter for letter in "".join(element.itertext()) if _lacks(math, letter)]:
        raise ValueError(f"The font has no {missing}")
    canvas = Element("g")
    math.node.draw(0, 0, canvas)
    box = math.node.bbox
    if not len(canvas) or box.ymax <= box.ymin:
        raise ValueError("Nothing was drawn")
    for shape in canvas:  # the view chooses the colour
        for paint in ("fill", "stroke"):
            if shape.get(paint) != "none":
                shape.attrib.pop(paint, None)
    width = max(box.xmax, math.node.xadvance())
    return Piece(tostring(canvas, encoding="unicode"), width / EM, box.ymax / EM, -box.ymin / EM)


def _lacks(math: Math, letter: str) -> bool:
    return letter != _RULE and not math.font.glyphindex(letter)


def _element(tag: str, *children: Element, text: str | None = None, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.extend(children)
    element.text = text
    return element


def _space(eighteenths: float) -> Element:
    return _element("mspace", width=f"{eighteenths / 18:.3f}em")


def _children(row: Spaced, tight: bool) -> list[Element]:
    children = []
    for gap, node in row:
        if gap:
            children.append(_space(gap))
        if node.kind == "group":
            children += _children(list(spaced(node.rows[0], tight=tight)), tight)
        else:
            children.append(_node(node, tight))
    return children


def _row(row: Row, tight: bool) -> Element:
    children = _children(list(spaced(row, tight=tight)), tight) or [_space(0)]
    return children[0] if len(children) == 1 else _element("mrow", *children)


def _node(node: Node, tight: bool) -> Element:
    rows = node.rows
    match node.kind:
        case "space":
            return _space(5)
        case "fenced":
            return _fenced(rows[0], tight)
        case "scripts":
            tag = "m" + "sub" * bool(rows[1]) + "sup" * bool(rows[2])
            scripts = [_row(row, True) for row in rows[1:] if row]
            base = _row(rows[0], tight)
            if base.tag == "mover" and base[0].tag == "mn":  # an accent does not lift an exponent
                base = _element("mpadded", base, height="0.66em")
            return _element(tag, base, *scripts)
        case "fraction" if node.text:
            return _row([*rows[0], Node("symbol", node.text), *rows[1]], tight)
        case "fraction":
            return _element("mfrac", *(_row(row, True) for row in rows))
        case "binomial":
            stack = _element("mfrac", *(_row(row, True) for row in rows), linethickness="0")
            return _element("mrow", _fence("("), stack, _fence(")"))
        case "root" if rows[1]:
            return _element("mroot", _row(rows[0], tight), _row(rows[1], True))
        case "root":
            return _element("msqrt", _row(rows[0], tight))
        case "accent":
            return _accented(node.text, _row(rows[0], tight))
        case "table":
            lines = [_element("mtr", _element("mtd", _row(row, tight))) for row in rows]
            return _element("mtable", *lines, columnalign="left")
    return _leaf(node)


def _accented(accent: str, base: Element) -> Element:
    narrow = len(base.text or "") == 1
    if accent == _UNDERLINE or (accent == _OVERLINE and not narrow):
        mark = _element("mo", text=_RULE)
    else:
        mark = _element("mo", text=accent, lspace="0", rspace="0")
        if narrow:  # inside a row, it is not stretched
            mark = _element("mrow", mark)
    return _element("munder" if accent == _UNDERLINE else "mover", base, mark, accent="true")


def _leaf(node: Node) -> Element:
    font = "italic" if is_variable(node) else node.font
    text = styledstr(node.text, _VARIANTS[font]) if font in _VARIANTS else node.text
    # ziamath adds no spacing around a number, so every leaf is written as one.
    return _element("mn", text=text.replace(" ", "\u2009"), mathvariant="normal")


def _fence(text: str) -> Element:
    return _element("mo", text=text, stretchy="true", lspace="0", rspace="0")


def _fenced(row: Row, tight: bool) -> Element:
    children = _children(list(spaced(row, tight=tight)), tight) or [_space(0)]
    tall = ("mfrac", "mtable")
    if any(inner.tag in tall for child in children for inner in child.iter()):
        for end in (0, -1):
            if row[end].kind in ("open", "close") or row[end].text == "|":
                children[end] = _fence(row[end].text)
    return _element("mrow", *children)
