"""The names and numbers of a paper's parts, as they are printed and as labels have them."""

import re
import unicodedata

from reader.pdf.structure import PartKind

# For each name that a label may have, its kind and its other spellings.
_NAMES: dict[str, tuple[PartKind, str]] = {
    "Figure": ("figure", "fig abbildung abb figura 图 圖"),
    "Scheme": ("figure", ""),
    "Table": ("table", "tab tbl tabelle tabla tableau 表"),
    "Algorithm": ("algorithm", "alg algo 算法"),
    "Listing": ("algorithm", ""),
    "Equation": ("equation", "eq eqn equ formula inequality inequalities 式 公式 方程"),
    "Theorem": ("statement", "thm 定理"),
    "Lemma": ("statement", "lem lemmata 引理"),
    "Proposition": ("statement", "prop 命题"),
    "Corollary": ("statement", "cor corollaries 推论"),
    "Definition": ("statement", "def defn 定义"),
    "Assumption": ("statement", "asm assump 假设"),
    "Remark": ("statement", "rem rmk"),
    "Example": ("statement", "例"),
    "Claim": ("statement", ""),
    "Conjecture": ("statement", ""),
    "Condition": ("statement", ""),
    "Fact": ("statement", ""),
    "Observation": ("statement", ""),
    "Problem": ("statement", ""),
    "Property": ("statement", "properties 性质"),
    "Hypothesis": ("statement", "hypotheses"),
    "Axiom": ("statement", ""),
    "Exercise": ("statement", ""),
    "Section": ("section", "sec sect subsection subsec § §§"),
    "Chapter": ("section", "chap"),
    "Appendix": ("section", "app appx apx appendices 附录"),
}
_SPELLINGS = {
    spelling: name
    for name, (_, others) in _NAMES.items()
    for spelling in (name.lower(), *others.split())
}
# These may have a full stop. After any other, it ends a sentence.
_SHORT = {each for each, name in _SPELLINGS.items() if len(each) < min(len(name), 7)}
_ROMAN = "(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50}
SUPPLEMENT = r"(?P<supplement>(?i:supplement(?:ary|al)|suppl?\.|extended data) )?"
# "2", "2.1",  "A.1", "S2", "IV", "IV-B" or "C".
NUMBER = (
    r"(?:(?:[A-Z]{1,2}[.-]?)?\d{1,3}(?:[.．]\d{1,3}){0,3}(?!\d)"
    rf"|(?:{_ROMAN}(?:[-.][A-Z](?:\.?\d)?|\.\d\d?)?|[A-Z])(?![A-Za-z\d]))"
)


def names(*kinds: PartKind) -> str:
    """A pattern for the printed names of these kinds of part, or of all."""
    spellings = [each for each, name in _SPELLINGS.items() if not kinds or kind_of(name) in kinds]
    latin = sorted(filter(str.isascii, spellings), key=len, reverse=True)
    words = "|".join(each for each in latin if each not in _SHORT).replace("fi", "(?:fi|ﬁ)")
    short = "|".join(each for each in latin if each in _SHORT).replace("fi", "(?:fi|ﬁ)")
    others = "".join(f"|{each}" for each in spellings if not each.isascii())
    return rf"(?:(?<![A-Za-z])(?i:(?:{words})s?|(?:{short})s?\.?)(?![A-Za-z]){others})"


def label(printed_name: str, number: str) -> str:
    """The label of a name that fits `names`, and a number: "Figure 2" for "FIGS." and "2"."""
    word = unicodedata.normalize("NFKC", printed_name).casefold().replace("ı", "i").rstrip(".")
    name = _SPELLINGS.get(word) or _SPELLINGS.get(word[:-1], printed_name)
    return f"{name} {unicodedata.normalize('NFKC', number)}"


def kind_of(label: str) -> PartKind | None:
    known = _NAMES.get(label.partition(" ")[0])
    return known[0] if known else None


def steps(number: str) -> tuple[str, ...]:
    """A number's levels, so that "A.1" and "A1" are alike."""
    return tuple(re.findall(r"\d+|[A-Z]+|[a-z]+", number))


def arabic(step: str) -> str:
    """A roman number in digits. Anything else stays as it is."""
    if not re.fullmatch(_ROMAN, step):
        return step
    values = [_ROMAN_DIGITS[digit] for digit in step]
    following = [*values[1:], 0]
    return str(sum(-a if a < b else a for a, b in zip(values, following, strict=True)))


def supplementary(number: str, prefix: str | None) -> str:
    """The number of "Supplementary Figure 2" is "S2", and that of "Extended Data Fig. 2" "E2"."""
    return prefix[0].upper() + number if prefix and number[0].isdigit() else number
