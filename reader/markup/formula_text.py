"""A formula as readable Unicode, and as styled text where it is simple enough."""

import re
import unicodedata
from functools import lru_cache

from reader.markup.formula import Node, Row, parse_formula
from reader.markup.spacing import spaced
from reader.markup.spans import Span, Style

_RAISED = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzT⊤∗⋆∘′†",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ**°′†",
        strict=True,
    )
)
_LOWERED = dict(
    zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_DOUBLE_STRUCK = str.maketrans("CEHNPQRZ", "ℂ𝔼ℍℕℙℚℝℤ")
_WORD = re.compile(r"[a-zA-Z]{3}")
_MATH_ALPHABETS = ("script", "fraktur", "double")
_STYLES = {
    "bold": Style.BOLD,
    "italic": Style.ITALIC,
    "bold-italic": Style.BOLD | Style.ITALIC,
    "mono": Style.CODE,
}


@lru_cache(maxsize=8192)
def formula_text(formula: str) -> str:
    """One line of Unicode for a formula. It is empty only if the formula is mere spacing."""
    return " ".join(read_row(parse_formula(formula)).split())


def read_row(row: Row, *, tight: bool = False) -> str:
    parts = []
    runs_on = False
    for position, (gap, node) in enumerate(spaced(row, tight=tight)):
        text = _read(node, tight)
        if node.kind == "fraction" and _touches_term(row, position):
            text = f"({text})"
        parts.append(" " + text if gap or (runs_on and text[:1].isalnum()) else text)
        # "x_max y" and "√n d" would read as something else without the space.
        runs_on = node.kind in ("scripts", "root") and text[-1:].isascii() and text[-1:].isalnum()
    return "".join(parts)


def _touches_term(row: Row, position: int) -> bool:
    neighbours = row[max(0, position - 1) : position] + row[position + 1 : position + 2]
    apart = ("binary", "relation", "open", "close", "comma", "space")
    return any(node.kind not in apart and node.text != "." for node in neighbours)


def _read(node: Node, tight: bool) -> str:
    rows = node.rows
    match node.kind:
        case "group" | "fenced":
            return read_row(rows[0], tight=tight)
        case "scripts":
            base = read_row(rows[0], tight=tight)
            if len(rows[0]) == 1 and rows[0][0].kind == "fraction":
                base = f"({base})"
            return base + _script(rows[1], "_", _LOWERED) + _script(rows[2], "^", _RAISED)
        case "fraction":
            product = not any(gap or each.kind == "fraction" for gap, each in spaced(rows[0]))
            above = read_row(rows[0], tight=tight)
            below = _enclosed(rows[1], read_row(rows[1], tight=tight))
            return f"{above if product else _enclosed(rows[0], above)}/{below}"
        case "binomial":
            return f"({read_row(rows[0])} choose {read_row(rows[1])})"
        case "root":
            radicand = _enclosed(rows[0], read_row(rows[0], tight=tight))
            return f"{_script(rows[1], '', _RAISED)}√{radicand}"
        case "accent":
            base = read_row(rows[0], tight=tight)
            if node.text == "\u0332" or not base:  # an underline would split a word for search
                return base
            return unicodedata.normalize("NFC", base[0] + node.text) + base[1:]
        case "table":
            return "; ".join(read_row(row).strip() for row in rows)
    return node.text.translate(_DOUBLE_STRUCK) if node.font == "double" else node.text


def _script(row: Row, sign: str, small: dict[str, str]) -> str:
    text = read_row(row, tight=True).strip()
    if all(character in small for character in text) and not _WORD.search(text):
        return "".join(small[character] for character in text)
    return sign + (text if text.isalnum() and sign == "_" else _enclosed(row, text))


def _enclosed(row: Row, text: str) -> str:
    """A row's `text`, in brackets unless the row is a single term."""
    while len(row) == 1 and row[0].kind == "group":
        row = row[0].rows[0]
    single = not row or (len(row) == 1 and row[0].kind != "fraction")
    bracketed = text.startswith("(") and text.find(")") == len(text) - 1
    return text if single or bracketed or text.replace(".", "").isdecimal() else f"({text})"


def _is_letter(node: Node) -> bool:
    return node.kind == "symbol" and not node.font and node.text.isalpha()


def is_variable(node: Node) -> bool:
    """Whether TeX sets this leaf in italics of its own accord."""
    letter = node.text
    return _is_letter(node) and (letter.isascii() or "α" <= letter <= "ϵ")


def styled_text(row: Row, *, variables: bool, style: Style = Style.PLAIN) -> list[Span] | None:
    """The formula as text with at most one level of scripts, or None if it needs typesetting."""
    in_script = bool(style & (Style.SUBSCRIPT | Style.SUPERSCRIPT))
    spans = []
    for gap, node in spaced(row, tight=in_script):
        if gap:
            spans.append(Span(" ", style))
        if node.kind == "group" or (node.kind == "accent" and node.text == "\u0332"):
            parts = [(node.rows[0], Style.UNDERLINE if node.text else Style.PLAIN)]
        elif node.kind == "scripts" and not in_script and not all(node.rows[1:]):
            levels = (Style.PLAIN, Style.SUBSCRIPT, Style.SUPERSCRIPT)
            parts = list(zip(node.rows, levels, strict=True))
        elif node.rows or node.font in _MATH_ALPHABETS or (_is_letter(node) and not variables):
            return None
        else:
            own = Style.ITALIC if is_variable(node) else _STYLES.get(node.font, Style.PLAIN)
            spans.append(Span(node.text.replace("\n", " "), style | own))
            continue
        for part, extra in parts:
            inner = styled_text(part, variables=variables, style=style | extra)
            if inner is None:
                return None
            spans += inner
    return spans
