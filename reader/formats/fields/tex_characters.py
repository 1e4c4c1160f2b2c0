r"""Any character as TeX that LaTeX prints without a package, in OT1 as in T1.

Biber turns TeX's accents back into Unicode, which pdfLaTeX then knows only for the common letters.
So a rarer letter stands as it is, for XeLaTeX, pandoc and an import, beside a likeness for pdfLaTeX
whose accents are named by \csname. The likeness is in \smash, which pandoc passes over.
None of it has a space or a minus sign, at which biber would part a name.
"""

import re
import unicodedata
from functools import lru_cache


def _table(entries: str) -> dict[str, str]:
    return {entry[0]: entry[1:] for entry in entries.split()}


MATH_SYMBOLS = _table(
    r"""α\alpha β\beta γ\gamma δ\delta ϵ\epsilon ε\varepsilon ζ\zeta η\eta θ\theta ϑ\vartheta
    ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma ς\varsigma τ\tau
    υ\upsilon ϕ\phi φ\varphi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma
    Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ∆\Delta ℓ\ell ℏ\hbar ℵ\aleph ℘\wp ℜ\Re ℑ\Im ∞\infty ∇\nabla
    ∂\partial ∅\emptyset ∀\forall ∃\exists ¬\neg √\surd ⊤\top ⊥\bot ⟂\perp ∠\angle △\triangle
    ♭\flat ♮\natural ♯\sharp ♣\clubsuit ♢\diamondsuit ♡\heartsuit ♠\spadesuit ♦\diamondsuit
    ♥\heartsuit ❤\heartsuit ×\times ✕\times ⋅\cdot ·\cdot ∙\cdot ±\pm ∓\mp ÷\div ∘\circ ∗\ast ⋆\star
    ★\star ☆\star •\bullet ∖\setminus ∩\cap ∪\cup ⊎\uplus ⊓\sqcap ⊔\sqcup ∧\wedge ∨\vee ⊕\oplus
    ⊖\ominus ⊗\otimes ⊘\oslash ⊙\odot ⋄\diamond ◇\diamond ○\bigcirc ≀\wr †\dagger ‡\ddagger
    ◁\triangleleft ▷\triangleright ≤\leq ⩽\leq ≦\leq ≥\geq ⩾\geq ≧\geq ≪\ll ≫\gg ≠\neq ≈\approx
    ∼\sim ≃\simeq ≅\cong ≡\equiv ≍\asymp ≐\doteq ∝\propto ∈\in ∉\notin ∋\ni ⊂\subset ⊃\supset
    ⊆\subseteq ⊇\supseteq ⊑\sqsubseteq ⊒\sqsupseteq ≺\prec ≻\succ ⪯\preceq ⪰\succeq ⊢\vdash ⊣\dashv
    ⊨\models ⊧\models ⋈\bowtie ∣\mid ∥\parallel ‖\| →\rightarrow ←\leftarrow ↔\leftrightarrow
    ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ⟶\longrightarrow ⟵\longleftarrow ⟷\longleftrightarrow
    ⟹\Longrightarrow ⟸\Longleftarrow ⟺\Longleftrightarrow ↦\mapsto ↑\uparrow ↓\downarrow
    ↕\updownarrow ⇑\Uparrow ⇓\Downarrow ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow ↪\hookrightarrow
    ⇌\rightleftharpoons ⇄\rightleftharpoons ➔\rightarrow ➜\rightarrow ➡\rightarrow ∑\sum ∏\prod
    ∐\coprod ∫\int ∮\oint ⋃\bigcup ⋂\bigcap ⋀\bigwedge ⋁\bigvee ⨁\bigoplus ⨂\bigotimes ⟨\langle
    ⟩\rangle ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil …\ldots ⋯\cdots ⋮\vdots ⋱\ddots ✓\surd ✔\surd
    −- ∕/ ⁄/ ∶: ≔:= ′{}^{\prime} ″{}^{\prime\prime} °{}^{\circ} ≲\stackrel{<}{\sim}
    ≳\stackrel{>}{\sim} ≜\stackrel{\triangle}{=} ≢\not\equiv ⊄\not\subset ⊈\not\subseteq
    ∄\not\exists ο\mathit{o}"""
) | {
    greek: rf"\mathrm{{{latin}}}"
    for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)
}
# Those that LaTeX's own table has for OT1, so that they may stand in a text as they are.
_COMMON_LETTERS = frozenset(map(chr, [*range(0xC0, 0x17F), *range(0x218, 0x21C)])).difference(
    "×÷ÐðÞþĄąĐđĘęĢģĦħĮįĲĳĸĿŀŉŊŋŦŧŲų"
)
_COMMON = _COMMON_LETTERS.union("¡£§©®°±²³µ¶·¹¼½¾¿×÷ªº–—‘’“”†‡•…€™")
_OWN_LETTERS = _table("ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi")
_IN_T1 = _table(
    r"""Ð\DH ð\dh Þ\TH þ\th Đ\DJ đ\dj Ŋ\NG ŋ\ng «\guillemotleft »\guillemotright ‹\guilsinglleft
    ›\guilsinglright „\quotedblbase ‚\quotesinglbase"""
)
_LIKENESSES = _table(
    r"""ħ$\hbar$ ĦH ŧt ŦT ĸk əe ƏE ɛ$\varepsilon$ ƐE ɔo ƆO ɓb ƁB ɗd ƊD
    ƙk ƘK ɖd ƉD ɑa ɡg ƒf ẞSS ȷj ʻ` ʼ' ʾ' ʿ` ʹ' ˈ' ´' ‐- ‑- ‒-- ―--- ‟`` ‛`
    ¢\textcent ¥\textyen ‰\textperthousand"""
)
_PLAIN = _table("ÐD ðd ÞT þt ĐD đd ŊN ŋn ĦH ħh ƏE əe")
_TEXT_ACCENTS = _table(
    "\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030ar \u030bH \u030cv"
    " \u0323d \u0326textcommabelow \u0327c \u0331b"
)
_BELOW = "\u0323\u0326\u0331"
MATH_ACCENTS = _table(
    "\u0300grave \u0301acute \u0302hat \u0303tilde \u0304bar \u0306breve \u0307dot \u0308ddot"
    " \u030amathring \u030ccheck \u20d7vec \u0332underline"
)
_OGONEK, _HORN, _HOOK = "\u0328", "\u031b", "\u0309"
# The places in wncyr10, the Cyrillic font that comes with every TeX.
_CYRILLIC = dict(zip("АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗҐ", "ABCDEFGHIJKLMNOPQRSTUVWXYZG", strict=True))
_CYRILLIC |= {letter.lower(): place.lower() for letter, place in _CYRILLIC.items()}
_CYRILLIC |= {
    letter: rf"\symbol{{{place}}}"
    for start, letters in ((0, "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя"), (94, "ЬЪ"), (126, "ьъ"))
    for place, letter in enumerate(letters, start)
}
_CYRILLIC |= {"Ї": r"\accent32\symbol{4}", "ї": r"\accent32\symbol{61}"}
_CYRILLIC |= {"Ў": r"\accent36U", "ў": r"\accent36u"}
_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "&%$#_"},
    # OT1 has other signs in their places, and biber would undo \textless.
    **{sign: f"{{\\ensuremath{{{sign}}}}}" for sign in "<>|"},
    "\\": r"{\textbackslash}",
    "{": r"{\textbraceleft}",
    "}": r"{\textbraceright}",
    "^": r"{\textasciicircum}",
    "~": r"{\textasciitilde}",
}
_MATH_ESCAPES = {sign: f"\\{sign}" for sign in "&%$#_"} | _table(
    r"\\backslash {\lbrace }\rbrace ^\wedge ~\sim '{}^{\prime}"
)
_MATH_FONTS = {"DOUBLE-STRUCK": "mathbb", "SCRIPT": "mathcal"}

EAST_ASIAN = (
    "\u1100-\u11ff\u2e80-\u9fff\ua960-\ua97f\uac00-\ud7ff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef"
    "\U00020000-\U0003ffff"
)
_MARKS = "\u0300-\u036f"
_GREEK = "\u0370-\u03ff\u1f00-\u1fff"
# Other alphabets are kept in whole words, as their letters may join.
_OTHER_SCRIPTS = "\u0530-\u10ff\u1200-\u1cff"
_PIECE = re.compile(
    rf"(?P<asian>[{EAST_ASIAN}]+)|(?P<word>[\u0400-\u052f][\u0400-\u052f{_MARKS}]{{0,40}}"
    rf"|[{_GREEK}]{{3,40}}|[{_OTHER_SCRIPTS}][{_OTHER_SCRIPTS}\u200c\u200d]{{0,40}})"
    rf"|[^\W\d_][{_MARKS}]+|[^ -~]|[{re.escape(''.join(_ESCAPES))}]"
)
# bibtex changes the case of the letters in a group that begins with a command.
_HAS_CASE = re.compile(r"\{\\(?:if|.*[{ ]\W*[A-Z])")
NO_INITIAL = r"\vphantom{x}"  # before a sign in a name, or biber may take a brace for its initial
IN_TWO_FORMS = (
    r"\{(?:\\vphantom\{[A-Za-z]\})?\\ifdefined\\Umathchar\{\}(?P<letters>[^\\{}]{1,99})"
    r"(?:\\else\\smash\{(?:(?!\\fi\}).){1,2000})?\\fi\}"
)


def in_text(plain: str, *, keep_case: bool = False) -> str:
    """Plain text as TeX. Chinese, Japanese and Korean stay as they are, for XeLaTeX.

    With `keep_case`, what a bibliography style would break by changing its case is protected.
    """

    def written(piece: re.Match[str]) -> str:
        if piece["asian"]:
            return piece[0]
        tex = _in_text(piece[0])
        return f"{{{tex}}}" if keep_case and _HAS_CASE.match(tex) else tex

    return _PIECE.sub(written, unicodedata.normalize("NFC", plain))


@lru_cache(maxsize=4096)
def _in_text(piece: str) -> str:
    if piece in _COMMON or piece in _ESCAPES:
        return _ESCAPES.get(piece, piece)
    if piece.isspace():
        return " "
    if not piece.isprintable() and len(piece) == 1:
        return ""
    likeness = _likeness(piece)
    if not likeness or piece in _IN_T1 or (piece[0].isalpha() and _is_alphabet(piece)):
        return _in_two_forms(piece, likeness)
    return f"{{{likeness}}}" if "$" in likeness or "\\" in likeness else likeness


@lru_cache(maxsize=4096)
def has_likeness(character: str) -> bool:
    """Whether pdfLaTeX can print a character beyond ASCII without a font that the user loads."""
    if character in _COMMON or "\u0300" <= character <= "\u036f":
        return True
    likeness = "" if re.match(f"[{EAST_ASIAN}]", character) else _likeness(character)
    return bool(likeness) and "?" not in likeness


def _is_alphabet(piece: str) -> bool:
    """Whether letters are those of a language, rather than symbols, ligatures or indices."""
    is_symbol = piece in MATH_SYMBOLS or unicodedata.decomposition(piece[0]).startswith("<")
    return len(piece) > 1 or not is_symbol


def in_name(word: str, *, is_initial: bool = False) -> str:
    """Characters beyond ASCII as groups that bibtex takes for one letter, as it cuts by the byte.

    The usual \\relax would break natbib's labels, so such a group begins with \\empty.
    `is_initial` says that they begin a name.
    """

    def written(piece: re.Match[str]) -> str:
        if piece.start() or not is_initial:
            return _in_name(piece[0], False)
        if piece["word"] and piece[0][1:].isalpha():
            return _in_name(piece[0][0], True) + _in_name(piece[0][1:], False)
        return _in_name(piece[0], True)

    return _PIECE.sub(written, unicodedata.normalize("NFC", word))


@lru_cache(maxsize=4096)
def _in_name(piece: str, is_initial: bool) -> str:
    if piece in _OWN_LETTERS:
        return f"{{\\{_OWN_LETTERS[piece]}}}"
    if piece in _COMMON_LETTERS and piece < "\u0218":  # pandoc drops a letter with \textcommabelow
        letter, mark = list(unicodedata.normalize("NFD", piece))
        accent = _TEXT_ACCENTS[mark]
        if accent.isalpha():
            return f"{{\\{accent}{{{letter}}}}}"
        return f"{{\\{accent}{letter}}}"
    if (piece in _COMMON and piece not in _COMMON_LETTERS) or re.match(f"[{EAST_ASIAN}]", piece):
        return f"{{\\empty{{}}{NO_INITIAL * (is_initial and piece in _COMMON)}{piece}}}"
    if piece.isspace():
        return " "
    if piece in _ESCAPES or not piece[0].isprintable():
        return _in_text(piece)
    return _in_two_forms(piece, _likeness(piece), _plain_initial(piece[0]) * is_initial)


def _plain_initial(character: str) -> str:
    """What bibtex sorts by and biber abbreviates to, or "" for a letter of another alphabet."""
    plain = _PLAIN.get(character) or unicodedata.normalize("NFKD", character)[0]
    if plain.isascii() and plain.isalpha():
        return plain
    return "" if unicodedata.category(character) in ("Lu", "Ll", "Lo") else "x"


def _in_two_forms(piece: str, likeness: str, initial: str = "") -> str:
    for_sorting = initial and f"\\vphantom{{{initial}}}"
    for_pdflatex = likeness and f"\\else\\smash{{{likeness}}}"
    return f"{{{for_sorting}\\ifdefined\\Umathchar{{}}{piece}{for_pdflatex}\\fi}}"


def _likeness(piece: str) -> str:
    """What pdfLaTeX prints: nothing for an emoji, and a question mark for an unknown script."""
    letters = unicodedata.normalize("NFD", piece)
    first, rest = letters[0], letters[1:]
    if "\u0400" <= first <= "\u052f":
        return _cyrillic(piece)
    if piece in MATH_SYMBOLS:
        return f"${MATH_SYMBOLS[piece]}$"
    if re.match(f"[{_GREEK}]", first) and first in MATH_SYMBOLS:
        return f"${_greek(letters)}$"
    if first.isalpha() and rest and all(map(unicodedata.combining, rest)):
        return _accented(first, rest)
    if piece in _IN_T1:
        return rf"\fontencoding{{T1}}\selectfont{_IN_T1[piece]}"
    if piece in _LIKENESSES:
        return _LIKENESSES[piece]
    if (plain := unicodedata.normalize("NFKC", piece)) != piece and len(piece) == 1:
        return _variant(piece, plain)
    return "?" if first.isalnum() or unicodedata.category(first) in ("Sm", "Sc") else ""


def _variant(character: str, plain: str) -> str:
    """A ligature, an index or a letter in one of the fonts of mathematics."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    if kind == "<font>":
        return f"${in_math(character)}$".replace(r"\mathbb", r"\mathbf")
    text = "".join(
        each if each.isascii() and each not in _ESCAPES else _in_pdflatex(each) for each in plain
    )
    command = {"<super>": "textsuperscript", "<sub>": "textsubscript"}.get(kind)
    return f"\\{command}{{{text}}}" if command and text else text.strip()


def _in_pdflatex(character: str) -> str:
    if character in _COMMON or character in _ESCAPES:
        return _ESCAPES.get(character, character)
    return character if character.isascii() else f"{{{_likeness(character)}}}"


def _accented(letter: str, marks: str) -> str:
    above = [mark for mark in marks if mark == _HOOK or unicodedata.combining(mark) == 230][:3]
    tex = r"\i" if letter == "i" and above else _in_pdflatex(letter)
    is_plain = letter.isascii()  # TeX's text accents take nothing else, and so do not stack
    if is_plain and _OGONEK in marks:
        tex, is_plain = rf"\fontencoding{{T1}}\selectfont{_named('k')}{{{letter}}}", False
    if is_plain and "\u0327" in marks:
        tex, is_plain = f"{_named('c')}{{{letter}}}", False
    for mark in above:
        if mark == _HOOK:
            height = ".9" if letter.islower() and is_plain else "1.4"
            tex = rf"{tex}\llap{{\raise{height}ex\hbox{{\tiny'}}\thinspace}}"
        elif is_plain and mark in _TEXT_ACCENTS:
            tex = f"{_named(_TEXT_ACCENTS[mark])}{{{tex}}}"
        elif mark in MATH_ACCENTS:
            tex = rf"$\{MATH_ACCENTS[mark]}{{\mbox{{{tex}}}}}$"
        is_plain = False
    if below := next((mark for mark in marks if mark in _BELOW), ""):
        tex = f"{_named(_TEXT_ACCENTS[below])}{{{{}}{tex}}}"
    if _HORN in marks:
        shift = r"\raise.2ex" if letter.isupper() else r"\lower.3ex"
        tex = rf"{tex}{shift}\hbox{{\!'}}"
    return tex


def _named(command: str) -> str:
    return rf"\csname\detokenize{{{command}}}\endcsname"


def _greek(letters: str) -> str:
    parts: list[str] = []
    for letter in letters:
        if letter in MATH_ACCENTS:
            parts[-1] = rf"\{MATH_ACCENTS[letter]}{{{parts[-1]}}}"
        elif letter in MATH_SYMBOLS:
            parts.append(MATH_SYMBOLS[letter])
    return "".join(parts)


def _cyrillic(word: str) -> str:
    letters = (
        _CYRILLIC.get(each) or _CYRILLIC.get(unicodedata.normalize("NFD", each)[0], "?")
        for each in word
        if not unicodedata.combining(each)
    )
    tex = ""
    for letter in letters:
        is_joined = re.fullmatch("[cdklnstz][hjsc]|y[au]", (tex[-1:] + letter).lower())
        tex += f"\\/{letter}" if is_joined else letter  # or the font makes one letter of "ts"
    # \tenln is redefined, in this box alone, because a new name would be undefined when LaTeX
    # writes a label to its .aux file.
    return rf"\font\tenln=wncyr10\space\detokenize{{at}}1em\tenln{{}}{tex}"


def in_math(character: str) -> str:
    """A character as TeX for a formula."""
    if tex := _MATH_ESCAPES.get(character) or MATH_SYMBOLS.get(character):
        return tex
    if character.isascii():
        return character if character.isprintable() else ""
    if unicodedata.decomposition(character).startswith("<font>"):
        letter, name = unicodedata.normalize("NFKC", character), unicodedata.name(character)
        fonts = (font for word, font in _MATH_FONTS.items() if word in name)
        font = next(fonts, "") if "A" <= letter <= "Z" else ""
        return rf"\{font}{{{letter}}}" if font else in_math(letter)
    return rf"\mbox{{{in_text(character)}}}"
