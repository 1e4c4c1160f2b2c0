"""Any formula as TeX that compiles without a package."""

import re
from functools import lru_cache

from reader.formats.fields.tex_characters import MATH_ACCENTS, MATH_SYMBOLS, in_math, in_text
from reader.markup import vocabulary
from reader.markup.formula import Node, Row, parse_formula

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\[\s\S]|[\s\S]")
_LETTERS = frozenset(
    tex
    for sign, tex in MATH_SYMBOLS.items()
    if sign.isalpha() and re.fullmatch(r"\\[a-zA-Z]+", tex)
).union(map("\\".__add__, ("infty", "ast", "star", "circ", "prime", "top", "dagger", "natural")))
_FUNCTIONS = frozenset(
    """log ln lg exp min max sup inf lim liminf limsup arg sin cos tan sinh cosh tanh arcsin arccos
    arctan det dim deg gcd ker Pr""".split()  # noqa: SIM905
)
_SYMBOLS = frozenset(
    f"\\{name}"
    for name in _FUNCTIONS.union(
        """le ge ne to gets land lor lnot iff dots colon vert Vert lbrace rbrace backslash prime
        bmod quad qquad rm bf it sf tt cal displaystyle textstyle scriptstyle , ; : ! % # & _ $ { }
        """.split(),  # noqa: SIM905
        " ",
    )
).union(tex for tex in MATH_SYMBOLS.values() if re.fullmatch(r"\\(?:[a-zA-Z]+|\|)", tex))
# What stands in for a package's command, where the document does not load that package.
_STAND_INS = {
    **dict.fromkeys((r"\mathbb", r"\mathds", r"\mathbbm", r"\boldsymbol", r"\bm"), r"\mathbf"),
    **dict.fromkeys((r"\mathfrak", r"\operatorname"), r"\mathrm"),
    **dict.fromkeys((r"\tfrac", r"\dfrac"), r"\frac"),
    r"\mathscr": r"\mathcal",
    r"\text": r"\textrm",
}
_ARGUMENTS = {r"\frac": 2, r"\stackrel": 2} | {
    f"\\{name}": 1
    for name in (
        *("mathcal", "mathrm", "mathbf", "mathit", "mathsf", "mathtt", "sqrt", "pmod"),
        *("widetilde", "widehat", "overline", "overrightarrow", *MATH_ACCENTS.values()),
    )
}
_WORDS = re.compile(r"\\(?:text(?:rm|bf|it|tt|sf|sc|normal)|emph|mbox)")
_DELIMITERS = frozenset(
    [*"()[]|./", r"\{", r"\}", r"\|", r"\lfloor", r"\rfloor", r"\lceil", r"\rceil"]
)
_PLAIN = re.compile(r"[a-zA-Z0-9+\-*/=<>()\[\],.;:!?|@~]")
_DEEPEST = 12
_FONTS = {
    "normal": "mathrm",
    "bold": "mathbf",
    "italic": "mathit",
    "sans": "mathsf",
    "mono": "mathtt",
    "script": "mathcal",
    "fraktur": "mathfrak",
    "double": "mathbb",
    "bold-italic": "boldsymbol",
}


@lru_cache(maxsize=1024)
def written_formula(source: str) -> str:
    """A formula with its dollar signs, as it was typed if that is sound, else as the app shows it.

    One that needs a package is a group, which begins by providing a stand-in.
    """
    tex = " ".join(source.split())
    if not is_sound(tex):
        tex = _row(parse_formula(re.sub(r"\\([a-zA-Z]+)", _unglued, source))).strip()
    needed = dict.fromkeys(token for token in _TOKEN.findall(tex) if token in _STAND_INS)
    provided = "".join(rf"\providecommand{{{name}}}{{{_STAND_INS[name]}}}" for name in needed)
    return f"{{{provided}${tex}$}}" if provided else tex and f"${tex}$"


def _unglued(command: re.Match[str]) -> str:
    r"""Put "\mathcalO" back into braces, so that it can be the argument of an accent."""
    parts = None if command[0] in _SYMBOLS else vocabulary.unglued(command[1])
    has_argument = parts and f"\\{parts[0]}" in _ARGUMENTS and not vocabulary.symbol(command[1])
    return f"{{\\{parts[0]}{{{parts[1]}}}}}" if parts and has_argument else command[0]


def is_sound(formula: str) -> bool:
    """Whether a formula is well formed, and has only LaTeX's commands and those with stand-ins."""
    tokens = [_STAND_INS.get(token, token) for token in reversed(_TOKEN.findall(formula))]

    def ahead() -> str:
        while tokens and tokens[-1] == " ":
            tokens.pop()
        return tokens[-1] if tokens else ""

    def accept(token: str) -> bool:
        return ahead() == token and bool(tokens.pop())

    def row(depth: int) -> bool:
        scripts = ""
        while (token := ahead()) not in ("", "}", r"\right"):
            if token in ("^", "_"):
                if token in scripts or not (tokens.pop() and argument(depth, is_script=True)):
                    return False
                scripts += token
            elif token == "'":
                if "^" in scripts:
                    return False
                while tokens and tokens[-1] == "'":
                    tokens.pop()
                scripts += "^"
            elif term(depth):
                # A change of font or a space leaves the last script open to a second one.
                scripts = scripts if token in _SYMBOLS and token not in _LETTERS else ""
            else:
                return False
        return True

    def argument(depth: int, *, is_script: bool = False) -> bool:
        token = ahead()
        if is_script and token.isdigit() and re.match(r"\.?\d", "".join(tokens[-2:-4:-1])):
            return False  # "n^1.5" has lost its braces
        is_simple = token in ("{", "*", "+", "-") or token.isalnum() or token in _LETTERS
        return is_simple and term(depth)

    def words() -> bool:
        is_open = accept("{")
        while tokens and re.fullmatch(r"[a-zA-Z0-9 +\-*/=()\[\],.;:!?']", tokens[-1]):
            tokens.pop()
        return is_open and accept("}")

    def delimiter() -> bool:
        return ahead() in _DELIMITERS and bool(tokens.pop())

    def term(depth: int) -> bool:
        token = tokens.pop()
        if token == "{":
            return depth < _DEEPEST and row(depth + 1) and accept("}")
        if token == r"\left":
            is_open = depth < _DEEPEST and delimiter()
            return is_open and row(depth + 1) and accept(r"\right") and delimiter()
        if token in _ARGUMENTS:
            return all(argument(depth) for _ in range(_ARGUMENTS[token]))
        if _WORDS.fullmatch(token):
            return words()
        return token in _SYMBOLS or token in _LETTERS or bool(_PLAIN.fullmatch(token))

    # bibtex counts "\{" as a brace, and biber reads a backslash before a space as "{}".
    depths = [formula.count(brace) for brace in (r"\{", r"\}")]
    is_paired = depths[0] == depths[1] and not re.match(r"(?:(?!\\\{).)*\\\}", formula)
    return bool(ahead()) and is_paired and depths[0] < 2 and row(0) and not ahead()


def _row(row: Row) -> str:
    tex = ""
    for part in map(_node, row):
        tex += " " + part if part[:1].isalpha() and re.search(r"\\[a-zA-Z]+\Z", tex[-30:]) else part
    return tex


def _node(node: Node) -> str:
    rows = [_row(row) for row in node.rows]
    match node.kind:
        case "space":
            return r"\;"
        case "group":
            return f"{{{rows[0]}}}"
        case "fenced":
            return rows[0]
        case "scripts":
            is_bare = len(rows[0]) == 1 or re.fullmatch(r"\\[a-zA-Z]+", rows[0])
            scripts = (f"{sign}{{{row}}}" for sign, row in zip("_^", rows[1:], strict=True) if row)
            return (rows[0] if is_bare else f"{{{rows[0]}}}") + "".join(scripts)
        case "fraction":
            return rf"\frac{{{rows[0]}}}{{{rows[1]}}}"
        case "binomial":
            return rf"{{{rows[0]}\choose {rows[1]}}}"
        case "root":
            return (rows[1] and f"{{}}^{{{rows[1]}}}\\!") + rf"\sqrt{{{rows[0]}}}"
        case "accent":
            return rf"\{MATH_ACCENTS[node.text]}{{{rows[0]}}}"
        case "table":
            return r";\;".join(rows)
    return _leaf(node)


def _leaf(node: Node) -> str:
    text, font = node.text, _FONTS.get(node.font, "")
    if node.kind == "function" and text in _FUNCTIONS:
        return f"\\{text}"
    if not (text.isascii() and text.isalnum()):
        is_words = len(text) > 1 or (node.kind == "text" and text.isascii())
        tex = rf"\textrm{{{in_text(text)}}}" if is_words else in_math(text)
        return f"{{{tex}}}" if tex.startswith("{}") else tex
    if font in ("mathcal", "mathbb") and not text.isupper():  # these have only capitals
        return (rf"\{font}{{{text[0]}}}" if text[0].isupper() else text[0]) + text[1:]
    return rf"\{font}{{{text}}}" if font else text
