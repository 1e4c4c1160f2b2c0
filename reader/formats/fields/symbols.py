"""The symbols that tell titles apart, such as those of "C#" or "p < 2", in TeX or in Unicode.

Dashes, quotes, brackets, emphasis and emoji are only typography.
"""

import re
import unicodedata
from functools import lru_cache

from reader.formats.identifiers import letters
from reader.markup import plain_text

_LONGEST_TITLE = 1000
_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξοπρστυφχψω",
        """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
        sigma tau upsilon phi chi psi omega""".split(),  # noqa: SIM905
        strict=True,
    )
)
_SPELT = str.maketrans(_GREEK)
_GREEK_LETTER = re.compile(rf"[α-ω]|(?<![a-z])(?:{'|'.join(_GREEK.values())})(?![a-z])")
_MAY_BE_RESPELT = re.compile(r"\\[a-zA-Z]|[\u0370-\u03ffµΩ]")
_ALIKE = str.maketrans("⩽≦⩾≧∗⋆♯⟶⇒⟹⟵⇐⟷⇔−–‐‑⁄∕", "≤≤≥≥**#→→→←←↔↔----//")
_DIGRAPHS = {
    "<->": "↔",
    "<=>": "↔",
    "-->": "→",
    "->": "→",
    "=>": "→",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "+/-": "±",
    "==": "=",
    "<<": "≪",
    ">>": "≫",
}
_DIGRAPH = re.compile("|".join(map(re.escape, _DIGRAPHS)))
_SYMBOL = re.compile(
    r"""(?P<suffix> [^\W_][#*] | (?<!\w)[a-z]!(?=[ ]\w) | (?<=[A-Z])\d-(?=[ ]) )
      | (?P<decimal> (?<!\d)\d{1,2}[.·/-](?=\d) )
      | (?P<prefix> (?<!\S)\.(?=[^\W\d_]) )
      | (?P<minus> (?<![^\s(=<>≤≥])-(?=\d) )
      | (?P<other> \#(?=[^\W\d]) | [^\w\s\#] )""",
    re.VERBOSE,
)
_FORMULA = re.compile(r"\$([^$]+)\$")
_NOTATION = re.compile(
    r"[_/|'\[]|\^(?!\{?(?:[*+]|\\ast|\\star))|(?<=\w)-(?=\w)"
    r"|\\(?:bar|hat|tilde|times|cdot|[A-Z][a-z]+)(?![a-zA-Z])"
)
_FOOTNOTE = re.compile(r"(?<=[a-z]{2}|.[?!]|[\u3400-\u9fff]{2})\s?\*+$|\s\*+$")
# Signs of mathematics that are as often a separator, an ornament, or written as a letter.
_MERE_TYPOGRAPHY = "|~∼∣∥×⋅∙∘⋯"


def _as_shown(title: str) -> str:
    return unicodedata.normalize("NFKC", plain_text(title[:_LONGEST_TITLE]))


@lru_cache(maxsize=1024)
def symbols_in(title: str) -> tuple[str, ...]:
    """A title's meaningful symbols in order, each in one spelling, without Greek letters."""
    text = _FOOTNOTE.sub("", _as_shown(title).translate(_ALIKE).strip())
    text = _DIGRAPH.sub(lambda found: _DIGRAPHS[found[0]], text)
    symbols = []
    for found in _SYMBOL.finditer(text):
        sign = found[0].lower()
        is_mathematical = unicodedata.category(sign[0]) == "Sm" and sign not in _MERE_TYPOGRAPHY
        if found.lastgroup == "decimal":
            symbols.append(".")
        elif found.lastgroup != "other" or is_mathematical or sign in "#%♀♂€£¥":
            symbols.append(sign)
    return tuple(symbols)


def may_be_respelt(title: str) -> bool:
    """Whether `spelt_out` may give other letters than the title has."""
    return bool(_MAY_BE_RESPELT.search(title))


def spelt_out(title: str) -> str:
    """A title with its TeX as it is shown, and each Greek letter by its name."""
    if not may_be_respelt(title):
        return title
    return unicodedata.normalize("NFKD", _as_shown(title)).casefold().translate(_SPELT)


def same_letters(first: str, second: str) -> bool:
    if letters(first) == letters(second):
        return True
    return letters(spelt_out(first)) == letters(spelt_out(second))


def _greek_letters(title: str) -> set[str]:
    found = _GREEK_LETTER.findall(_as_shown(title).casefold())
    return {letter.translate(_SPELT) for letter in found}


def _notation(formulas: list[str]) -> list[str]:
    """The signs of formulas that plain text often drops, and that count only between TeX titles."""
    return sorted(_NOTATION.findall(" ".join(formulas).replace(r"\overline", r"\bar")))


def differ_in_symbols(first: str, second: str) -> bool:
    if first == second:
        return False
    if symbols_in(first) != symbols_in(second):
        return True
    ours, theirs = (_FORMULA.findall(title[:_LONGEST_TITLE]) for title in (first, second))
    if ours and theirs and _notation(ours) != _notation(theirs):
        return True
    return not same_letters(first, second) and _greek_letters(first) != _greek_letters(second)


def differ_only_in_symbols(first: str, second: str) -> bool:
    return differ_in_symbols(first, second) and same_letters(first, second)


def have_opposite_symbols(first: str, second: str) -> bool:
    """Whether two titles' symbols conflict, rather than one source having dropped some."""
    fewer, more = sorted((symbols_in(first), symbols_in(second)), key=len)
    rest = iter(more)
    if not all(symbol in rest for symbol in fewer):
        return True
    ours, theirs = _greek_letters(first), _greek_letters(second)
    return not (ours <= theirs or theirs <= ours or same_letters(first, second))


def same_title(first: str, second: str) -> bool:
    """Whether two titles are the same, apart from case, accents and typography."""
    return same_letters(first, second) and not differ_in_symbols(first, second)
