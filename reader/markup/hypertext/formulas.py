"""The TeX for a formula that is given in MathML, or in JATS's wrappers."""

import re

from reader.markup.hypertext.elements import Element

NAMES = ("math", "tex", "tex-math", "formula", "inline-formula", "disp-formula", "alternatives")
_LAYOUTS = {
    "msub": (2, "{{{0}}}_{{{1}}}"),
    "munder": (2, "{{{0}}}_{{{1}}}"),
    "msup": (2, "{{{0}}}^{{{1}}}"),
    "mover": (2, "{{{0}}}^{{{1}}}"),
    "msubsup": (3, "{{{0}}}_{{{1}}}^{{{2}}}"),
    "munderover": (3, "{{{0}}}_{{{1}}}^{{{2}}}"),
    "mfrac": (2, "\\frac{{{0}}}{{{1}}}"),
    "mroot": (2, "\\sqrt[{1}]{{{0}}}"),
}
_ACCENTS = {
    **dict.fromkeys("^ˆ\u0302", "hat"),
    **dict.fromkeys("~˜∼\u0303", "tilde"),
    **dict.fromkeys("¯‾―_\u0304\u0305", "bar"),
    **dict.fromkeys("→\u20d7", "vec"),
    **dict.fromkeys("˙.\u0307", "dot"),
}
_FONTS = {"bold": "mathbf", "double-struck": "mathbb", "script": "mathcal"}
_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "{}%&#_$"}
    | {"\\": "\\backslash ", "~": "\\sim ", "^": "\\wedge ", "−": "-"}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")
)


def formula(element: Element) -> str | None:
    """An element's formula between dollar signs, or None if it holds neither TeX nor MathML."""
    parts = [element, *element.descendants()]
    for part in parts:
        is_annotation = part.name == "annotation" and "tex" in str(part.attributes).lower()
        if is_annotation or part.name in ("tex", "tex-math"):
            return _delimited(part.text())
    return next((_delimited(_tex(part)) for part in parts if part.name == "math"), None)


def _delimited(tex: str) -> str:
    # Some publishers send a whole document for each formula.
    tex = tex.rpartition("\\begin{document}")[2].partition("\\end{document}")[0].strip()
    if tex.startswith(("$", "\\(", "\\[")):
        tex = tex.strip("$") if tex[0] == "$" else tex[2:-2]
    return f"${' '.join(tex.split())}$" if tex.strip() else ""


def _tex(element: Element) -> str:
    name = element.name
    if name in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if all(isinstance(each, str) for each in element.children):
        return element.text() if name == "math" else _token(element)  # wikis put TeX in <math>
    children = [
        Element("mi", {}, [each]) if isinstance(each, str) else each
        for each in element.children
        if isinstance(each, Element) or each.strip()
    ]
    parts = list(map(_tex, children))
    if name == "mover" and (accent := _ACCENTS.get(children[-1].text().strip())):
        return f"\\{accent}{{{parts[0]}}}"
    count, layout = _LAYOUTS.get(name, (0, ""))
    if len(parts) == count:
        return re.sub(r"^\{(\w)\}", r"\1", layout.format(*parts))
    if name == "mfenced":
        opening, closing = element.attributes.get("open", "("), element.attributes.get("close", ")")
        return f"{opening.translate(_SIGNS)}{','.join(parts)}{closing.translate(_SIGNS)}"
    if name == "mmultiscripts":
        return _multiscripts(children, parts)
    joined = {"mtable": ";", "mtr": "\\,"}.get(name, "").join(parts)
    return f"\\sqrt{{{joined}}}" if name == "msqrt" else joined


def _multiscripts(children: list[Element], parts: list[str]) -> str:
    def scripts(pair: list[str]) -> str:
        return "".join(f"{sign}{{{each}}}" for sign, each in zip("_^", pair, strict=False) if each)

    turn = next((at for at, each in enumerate(children) if each.name == "mprescripts"), len(parts))
    before = scripts(parts[turn + 1 :])
    return f"{'{}' * bool(before)}{before}{{{parts[0]}}}{scripts(parts[1:turn])}"


def _token(element: Element) -> str:
    text = element.text().strip().translate(_SIGNS)
    if element.name == "mspace":
        return "\\,"
    if element.name == "mtext" and text:
        return f"\\mbox{{{element.text().translate(_SIGNS)}}}"
    is_word = len(text) > 1 and text.isalpha()
    font = _FONTS.get(element.attributes.get("mathvariant", ""), "mathrm" * is_word)
    return f"\\{font}{{{text}}}" if font else text
