"""Styled text as LaTeX that compiles without any package, whatever the text holds."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby

from reader.markup import Span, Style
from reader.markup.vocabulary import SYMBOLS

# Wraps characters such as Chinese, which would stop pdfLaTeX if it has no font for them.
UNICODE_MACRO = (
    "% Compile with XeLaTeX, and for Chinese load ctex. pdfLaTeX shows [?] for what it lacks.\n"
    "\\ifdefined\\unicodetext\\else\\DeclareRobustCommand{\\unicodetext}[1]"
    "{\\ifdefined\\Umathchar#1\\else\\ifdefined\\CJKfamily#1\\else[?]\\fi\\fi}\\fi\n"
)
_STYLES = {
    Style.BOLD: "textbf",
    Style.ITALIC: "emph",
    Style.CODE: "texttt",
    Style.SMALL_CAPS: "textsc",
    Style.SUPERSCRIPT: "textsuperscript",
    Style.SUBSCRIPT: "textsubscript",
}
_CHARACTERS = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{sign: f"${sign}$" for sign in "<>|"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': "''",
    "`": "{`}",
    "−": "$-$",
    "‐": "-",
}
# What LaTeX itself knows, in formulas and in text.
_SYMBOLS = frozenset(
    """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi
    pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi
    Omega ell infty nabla partial times cdot pm mp div circ ast star bullet setminus in notin sim
    simeq approx equiv propto le leq ge geq ll gg ne neq to rightarrow leftarrow Rightarrow
    leftrightarrow uparrow downarrow sum prod int top perp dots ldots cdots prime dagger mid langle
    rangle subset subseteq cup cap forall exists otimes oplus surd log ln exp min max arg sup inf
    lim sin cos tanh det quad , ; ! % { } |""".split()  # noqa: SIM905
)
_ARGUMENTS = {"frac": 2, "sqrt": 1} | dict.fromkeys(
    ("mathcal", "mathrm", "mathbf", "mathit", "mathsf", "hat", "tilde", "bar", "vec", "widetilde"),
    1,
)
_TEXT_COMMANDS = frozenset(
    """' ` ^ " ~ = . u v H c r i j l L o O ss ae AE oe OE aa AA S P ensuremath textendash textemdash
    textquoteleft textquoteright textquotedblleft textquotedblright textellipsis textbullet
    textdegree texttimes textpm textdiv textmu texteuro textsterling textcopyright textregistered
    texttrademark textperiodcentered textrightarrow textleftarrow textuparrow textdownarrow
    textonehalf textdagger""".split()  # noqa: SIM905
)
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\[\s\S]|\S")
_PLAIN_MATH = re.compile(r"[a-zA-Z0-9+\-*/=<>()\[\],.;:!|]")
_LONGEST_FORMULA = 200  # tokens, which also bounds the nesting


def needs_unicode(written: str) -> bool:
    return "\\unicodetext{" in written


def written(spans: Iterable[Span], citation_keys: Mapping[str, str] | None = None) -> str:
    """The LaTeX for styled spans. One whose link is among `citation_keys` becomes a citation."""
    pieces = []
    for span in spans:
        if citation_keys and span.link in citation_keys:
            piece = cite(citation_keys[span.link])
        elif span.formula and _compiles(span.formula):
            piece = f"${' '.join(span.formula.split())}$"
        else:
            piece = text(span.text)
        for style, command in _STYLES.items():
            piece = f"\\{command}{{{piece}}}" if style in span.style else piece
        pieces.append(piece)
    return "".join(pieces)


def cite(key: str) -> str:
    # pdfLaTeX would try to typeset a Chinese key.
    return f"\\cite{{{key}}}" if key.isascii() else f"\\cite{{\\detokenize{{{key}}}}}"


def text(plain: str) -> str:
    characters = unicodedata.normalize("NFC", re.sub(r"\s+", " ", plain))
    pieces = []
    for is_known, run in groupby(filter(str.isprintable, characters), lambda c: bool(_known(c))):
        part = "".join(run)
        pieces.append("".join(map(_known, part)) if is_known else f"\\unicodetext{{{part}}}")
    return "".join(pieces)


@cache
def _known(character: str) -> str:
    """The LaTeX for a character, or "" if it needs a font of its own."""
    if character in _CHARACTERS or character.isascii():
        return _CHARACTERS.get(character, character)
    if unicodedata.east_asian_width(character) in "WF":
        return ""
    decomposition, plain = (
        unicodedata.decomposition(character),
        unicodedata.normalize("NFKC", character),
    )
    for sign, command in (("<super>", "textsuperscript"), ("<sub>", "textsubscript")):
        if decomposition.startswith(sign):
            return f"\\{command}{{{text(plain)}}}"
    from pylatexenc.latexencode import unicode_to_latex

    command = unicode_to_latex(character, unknown_char_warning=False)
    names = {token[1:] for token in _TOKEN.findall(command) if token.startswith("\\")}
    allowed = _TEXT_COMMANDS | _SYMBOLS if command.startswith("\\ensuremath") else _TEXT_COMMANDS
    if command.isascii() and names <= allowed:
        return f"{{{command}}}"
    return text(plain) if plain != character else ""


def _compiles(formula: str) -> bool:
    """Whether a formula is well formed and needs no package. If not, it is written as text."""
    tokens = _TOKEN.findall(formula)[::-1]

    def row() -> bool:
        scripts = ""
        while tokens and tokens[-1] != "}":
            if tokens[-1] in ("^", "_"):
                if tokens[-1] in scripts:
                    return False
                scripts += tokens.pop()
                is_sound = argument()
            else:
                scripts, is_sound = "", term()
            if not is_sound:
                return False
        return True

    def argument() -> bool:
        is_simple = tokens and (tokens[-1] == "{" or tokens[-1].isalnum() or tokens[-1] in "*+-")
        is_letter = tokens and unicodedata.category(SYMBOLS.get(tokens[-1][1:], " "))[0] == "L"
        return bool(is_simple or is_letter) and term()

    def term() -> bool:
        token = tokens.pop()
        if token == "{":
            return row() and bool(tokens) and tokens.pop() == "}"
        if token[1:] in _ARGUMENTS:
            return all(argument() for _ in range(_ARGUMENTS[token[1:]]))
        return token[1:] in _SYMBOLS or bool(_PLAIN_MATH.fullmatch(token))

    return 0 < len(tokens) <= _LONGEST_FORMULA and row() and not tokens
