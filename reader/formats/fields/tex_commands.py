"""Tells TeX that only prints something from TeX that could read files or define commands."""

import re

from reader.markup import vocabulary

_PRINTING = frozenset(
    """emph underline uline ul sout sl bfseries itshape scshape ttfamily upshape normalfont url cite
    citep citet enquote ce SI si num unit nicefrac sfrac sqrt binom choose over operatorname overset
    underset stackrel substack xrightarrow not pmod left right middle big Big bigg Bigg bigl bigr
    Bigl Bigr d b t dh dj th ng DH DJ TH NG less greater hyphen BibTeX LaTeXe
    guillemotleft guillemotright glqq grqq nobreakspace""".split()  # noqa: SIM905
).union(
    vocabulary.TEXT_SYMBOLS,
    vocabulary.TEXT_ACCENTS,
    vocabulary.MATH_ACCENTS,
    vocabulary.MATH_FONTS,
    vocabulary.FONT_SWITCHES,
    vocabulary.FUNCTIONS,
    vocabulary.FRACTIONS,
    vocabulary.SPACES,
    vocabulary.SILENT,
    vocabulary.SETTINGS,
)
_PRINTING_FAMILIES = r"(?:text|math|mkbib|cyr|CYR|up|Up)[a-zA-Z]*|[mh]box"
_LAYOUT = r"\\(?:begin|end)\{(?:[pbvBV]?matrix|smallmatrix|array|cases|align(?:ed)?|equation)\*?\}"


def is_harmless(tex: str) -> bool:
    # TeX reads "^^5c" as a backslash.
    if "^^" in tex:
        return False
    names = re.findall(r"\\(?:([a-zA-Z]+)|.)", re.sub(_LAYOUT, "", tex))
    return all(
        name in _PRINTING or re.fullmatch(_PRINTING_FAMILIES, name) or vocabulary.symbol(name)
        for name in filter(None, names)
    )
