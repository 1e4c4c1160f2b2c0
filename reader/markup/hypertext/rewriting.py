"""Rewrites a text's HTML as TeX, Markdown or plain text. Its own Markdown and TeX stay."""

import re
from collections.abc import Callable
from typing import NamedTuple

from reader.markup.hypertext import formulas
from reader.markup.hypertext.elements import BLOCKS, Element, decoded, may_have_markup, tree

# Each style goes by its command in TeX.
_STYLES = {
    **dict.fromkeys(("i", "em", "italic", "emphasis", "cite", "dfn", "var"), "emph"),
    **dict.fromkeys(("b", "strong", "bold"), "textbf"),
    **dict.fromkeys(("tt", "code", "kbd", "monospace"), "texttt"),
    **dict.fromkeys(("u", "underline"), "underline"),
    **dict.fromkeys(("sc", "scp"), "textsc"),
    **dict.fromkeys(("sub", "inf", "subscript"), "textsubscript"),
    **dict.fromkeys(("sup", "superscript"), "textsuperscript"),
}
_HEADINGS = ("title", "section-title", "heading", "h1", "h2", "h3", "h4", "h5", "h6", "dt")
_NEEDLESS_HEADING = r"(?i)(?:abstract|summary|摘\s*要)[.:：]?"
_RUN_IN = "\ufdd0"  # after a heading or a bullet, which joins the paragraph that follows
_MARKERS = {"emph": "*", "textbf": "**", "texttt": "`"}
_SCRIPTS = {
    "textsubscript": dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True)),
    "textsuperscript": dict(zip("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾", strict=True)),
}


class _Notation(NamedTuple):
    styled: Callable[[str, str, bool], str]  # from a style, a text and whether it is in a word
    linked: Callable[[str, str], str]  # from a text and an address


def as_tex(source: str, *, for_parser: bool = False) -> str:
    """A text with its HTML as TeX. `for_parser` keeps links, and entities for markup's signs."""
    linked = _tex_link if for_parser else _with_address
    return _rewritten(source, _Notation(_tex_style, linked), "$*_`\\{}[]~^" * for_parser)


def as_markdown(source: str) -> str:
    return _rewritten(source, _Notation(_markdown_style, _markdown_link))


def as_text(source: str) -> str:
    """A text with its HTML reduced to one plain line, for names and lists of references."""
    if not may_have_markup(source):  # as most names have none, this saves much of an import
        return source
    text = _rewritten(source, _Notation(_plain_style, lambda text, address: text))
    return source if text == source else " ".join(text.split())


def _rewritten(source: str, notation: _Notation, keeping: str = "") -> str:
    if not may_have_markup(source):
        return source
    # Entities come first, as Crossref and others send tags escaped.
    source = decoded(source, keeping)
    if (root := tree(source)) is None:
        return source
    text = _content(root, notation, frozenset())
    text = re.sub(rf"{_RUN_IN}[\s{_RUN_IN}]*", " ", text)
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n[^\S\n]*+\n", text))
    return "\n\n".join(filter(None, paragraphs))


def _content(element: Element, notation: _Notation, outer: frozenset[str]) -> str:
    children, pieces = element.children, [""]
    for child, following in zip(children, [*children[1:], ""], strict=False):
        if isinstance(child, str):
            pieces.append(_unindented(child, following))
        elif _is_exponent(child, pieces[-1]):
            pieces.append(in_script(child.text(), raised=True))
        else:
            after = following[:1] if isinstance(following, str) else ""
            in_word = pieces[-1][-1:].isalnum() or after.isalnum()
            pieces.append(_element(child, notation, outer, in_word=in_word))
    return "".join(pieces)


def _is_exponent(element: Element, before: str) -> bool:
    """Whether an element is a number's exponent: as plain text, 10<sup>6</sup> must not be 106."""
    is_raised = _STYLES.get(element.name) == "textsuperscript" and before[-1:].isdigit()
    return is_raised and _SCRIPTS["textsuperscript"].keys() >= set(element.text())


def _unindented(text: str, following: Element | str) -> str:
    """A text without the line breaks that an XML printer puts between "CO", "2" and a comma."""
    text = re.sub(r"\A\n[ \t]++(?=[,.;:)\]-])", "", text)
    is_script = isinstance(following, Element) and _STYLES.get(following.name) in _SCRIPTS
    bare = text.rstrip()
    return bare if "\n " in text[len(bare) :] and (is_script or bare.endswith("(")) else text


def _element(element: Element, notation: _Notation, outer: frozenset[str], *, in_word: bool) -> str:
    name, attributes = element.name, element.attributes
    if name in formulas.NAMES and "formula" not in outer:
        if (formula := formulas.formula(element)) is not None:
            return formula
        outer |= {"formula"}  # what it holds need not be searched again
    style = "textbf" if name in _HEADINGS else _STYLES.get(name, "")
    address = attributes.get("href", "")
    if "link" not in outer and re.fullmatch(r"(?i)https?://[^\s{}\\]+", address):
        style = "link"
    text = _content(element, notation, outer | {style})
    if name in _HEADINGS:
        return _heading(text, notation)
    if name == "abstracttext":  # PubMed's
        return f"\n\n{_heading(attributes.get('label', ''), notation)}{text}\n\n"
    if name in ("li", "list-item"):
        has_label = any(getattr(each, "name", "") == "label" for each in element.children)
        return f"\n\n{'' if has_label else '•' + _RUN_IN}{text}\n\n"
    if name in BLOCKS:
        return f"\n\n{text}\n\n"
    if name in ("label", "td", "th"):
        return text + _RUN_IN
    if style == "link":
        is_one_paragraph = "\n\n" not in text.strip()
        return _inside(
            text, lambda core: notation.linked(core, address) if is_one_paragraph else core
        )
    if style and style not in outer:
        return _inside(text, lambda core: notation.styled(style, core, in_word))
    return text


def _heading(text: str, notation: _Notation) -> str:
    text = " ".join(text.replace(_RUN_IN, " ").split())
    if not text or re.fullmatch(_NEEDLESS_HEADING, text):
        return "\n\n"
    text += "" if text[-1] in ".:?!：。" else ":"
    return f"\n\n{notation.styled('textbf', text, False)}{_RUN_IN}"


def _inside(text: str, write: Callable[[str], str]) -> str:
    """Apply `write` to each paragraph of a text, leaving its outer spaces outside."""
    return "\n\n".join(
        part.replace(core, write(core), 1) if (core := part.strip().strip(_RUN_IN)) else part
        for part in text.split("\n\n")
    )


def _is_groupable(text: str) -> bool:
    return text.count("{") == text.count("}") and not text.endswith("\\")


def _tex_style(style: str, text: str, in_word: bool) -> str:
    return f"\\{style}{{{text}}}" if _is_groupable(text) else text


def _tex_link(text: str, address: str) -> str:
    return f"\\href{{{address}}}{{{text}}}" if _is_groupable(text) else text


def _with_address(text: str, address: str) -> str:
    return text if text in address else f"{text} ({address})"


def _plain_style(style: str, text: str, in_word: bool) -> str:
    return in_script(text, raised=style == "textsuperscript") if style in _SCRIPTS else text


def in_script(text: str, *, raised: bool) -> str:
    """A text in Unicode's raised or lowered characters, or unchanged if Unicode lacks any."""
    small = _SCRIPTS["textsuperscript" if raised else "textsubscript"]
    return "".join(map(small.__getitem__, text)) if small.keys() >= set(text) else text


def _markdown_style(style: str, text: str, in_word: bool) -> str:
    marker = _MARKERS.get(style, "")
    # Markers that would be shown rather than obeyed are worse than a lost style.
    is_obeyed = not in_word or (marker != "*" and text.isalpha())
    if marker and is_obeyed and not re.search(r"(?<!\\)[*`]", text.replace("**", "")):
        return f"{marker}{text}{marker}"
    return _plain_style(style, text, in_word)


def _markdown_link(text: str, address: str) -> str:
    return address if text == address else f"[{text}]({address})"
