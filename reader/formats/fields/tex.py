"""Between the library's text and the TeX inside a BibTeX field."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from reader.formats.fields.tex_characters import IN_TWO_FORMS
from reader.markup import plain_text
from reader.markup.vocabulary import MISPLACED_BRACE, TEXT_ACCENTS, accented

# Two amounts of money are not a formula.
_MATH = r"(?<!\\)\$(?!\d[^$]{0,2000}\$\d)(?:[^$\\]|\\.){1,2000}+\$|\\\((?:(?!\\[()]).){1,2000}+\\\)"
LETTER = (
    r"""\\[`'^"~=.] ?(?:\{\\?[a-zA-Z]\}|\\[ij](?![a-zA-Z]) ?|[a-zA-Z])"""
    r"|\\[cvuHkrdb](?:(?: |\{\})[a-zA-Z]| ?\{\\?[a-zA-Z]\})"
    r"|\\(?:ss|ae|oe|aa|AE|OE|AA|d[hj]|D[HJ]|th|TH|ng|NG|[olijOL]"
    r"|l?dots|text(?:e[nm]dash|quote(?:dbl)?(?:left|right)"
    r"|quotesingle|registered|trademark|degree))(?![a-zA-Z])(?:\{\}| )?"
)
_NAMED = {
    "\\": "textbackslash",
    "{": "textbraceleft",
    "}": "textbraceright",
    "^": "textasciicircum",
    "~": "textasciitilde",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}
_CHARACTERS = {name: character for character, name in _NAMED.items()}
# Only whitespace and ASCII are written by their code; 12288 is the ideographic space.
_CODE = r"char(?:[1-9]\d{0,3}|12288| [1-9]\d{0,2}| 6\d{4})"
_ESCAPE = rf"\{{\\(?:{'|'.join(_CHARACTERS)}|{_CODE}|[%&#_])\}}"
_BRACE = re.compile(r"\\.|[{}]")
# TeX refuses control characters, and biber a file with one of Unicode's non-characters.
_CONTROL = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufdd0-\ufdef\ufffe\uffff]"
# Biber copies an abstract into a file that TeX reads, and on the way misreads these.
_MISREAD = re.compile(r"\\(?:char|textpercent|,\}|\\[%#]|[a-zA-Z]\s*+\\[%#{}])")
_FRAGILE = re.compile(rf"\r|^[^\S\n]*+@|\\\Z|\^\^|{_CONTROL}", re.MULTILINE)
_NOTEWORTHY = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\ufdd0-\uffff\\{}%#@^]")
_ESCAPES = re.compile(_ESCAPE)
_NOTE_TOKEN = re.compile(rf"{_ESCAPE}|\\[%&#_$]|\{{(?:{LETTER})\}}")
_LINE_TOKEN = re.compile(
    rf"(?P<math>{_MATH})|(?P<escape>{_ESCAPE}|\\[%&#_${{}} ]|{LETTER})"
    r"|(?P<opening>\\[a-zA-Z]+\{|\{(?=\\(?:em|it|bf|tt|sc)\b))|\\\\|[{}~]"
)
_ACCENTS = TEXT_ACCENTS | {
    "d": "\u0323",
    "b": "\u0331",
    "h": "\u0309",
    "horn": "\u031b",
    "textcommabelow": "\u0326",
    "cb": "\u0326",
}
_ANY_ACCENT = (
    r"""\\(['’`^"~=.]|(?:[uvHckrdbh]|horn|textcommabelow|cb)(?![a-zA-Z])) ?(?:\{\})?"""
    r"(?:\{ ?\\?([^\W\d_])(?:\{\})? ?\}|\\([ij])(?![a-zA-Z])(?:\{\}| )?|([^\W\d_]))"
)
_IN_NAMES = (
    (r"\\ifmmode.{0,60}?\\else ?(.{0,60}?)\\fi(?:\{\}| )?", r"\1"),
    # Affiliations, footnotes and keys to sort by.
    (r"\\(?:thanks|footnote|inst|textsuperscript|noopsort|orcid\w{0,4})\{[^{}]{0,300}\}", ""),
    (r"\$(?:\{\})?\^[^$]{1,40}\$", ""),
    (r"\\(?:relax|protect)\b ?|\\-", ""),
    # Where the braces were stripped: "Fran\ccois".
    (r"(?<!\\)\\(?!c(?:yr|har|b)|vphantom)([vc])(?=[cszgnrtCSZ])", r"\\\1 "),
    (r"\\polishl ?", "ł"),
)
# What an export writes for LaTeX's sake. Each stands for its one group, or for nothing.
STAND_IN = r"\\providecommand\{\\[a-z]{2,12}\}\{\\[a-z]{4,7}\}"
_FOR_LATEX = re.compile(
    rf"{IN_TWO_FORMS}|\{{\\ensuremath\{{(?P<sign>[<>|])\}}\}}|{STAND_IN}"
    r"|\\vphantom\{x\}"
)
_UNCUT = re.compile(r"\{\\empty\{\}(?:([^ -~]+)\})?")


@lru_cache(maxsize=1024)
def _unescaped(token: str) -> str:
    inner = token[1:-1] if token.startswith("{") else token
    name = inner[1:]
    if name in _CHARACTERS:
        return _CHARACTERS[name]
    if name.startswith("char"):
        return chr(int(name[4:]))
    if len(name) == 1 and not name.isalpha():
        return name
    from pylatexenc.latex2text import LatexNodes2Text

    inner = re.sub(r"(?<=.)\\([ij])", r"\1", inner).replace("{}", " ")
    letter: str = LatexNodes2Text().latex_to_text(inner)
    return unicodedata.normalize("NFC", letter.strip()) or token


def _escaped(character: str) -> str:
    if character in "%&#_":
        return f"{{\\{character}}}"
    # Biber would put a control character back, if no space stood before its number.
    code = f"char{' ' * bool(re.match(_CONTROL, character))}{ord(character)}"
    return f"{{\\{_NAMED.get(character) or code}}}"


def with_letters(source: str) -> str:
    """A source with plain characters where an export spelt them out for LaTeX or bibtex."""
    source = _FOR_LATEX.sub(lambda found: found["letters"] or found["sign"] or "", source)
    return _UNCUT.sub(lambda found: found[1] or "{", source)


def read_line(source: str) -> str:
    """A title or name with real accents and no protective braces. Math and styling stay."""
    source = " ".join(source.split())
    if not re.search(r"[\\{}~]", source):
        return source
    source = re.sub(MISPLACED_BRACE, r"{\\\1}", with_letters(source))
    kept_braces: list[bool] = []

    def read(token: re.Match[str]) -> str:
        if token["escape"]:
            return _unescaped(token[0])
        if token["opening"] or token[0] == "{":
            follows_argument = token.start() == argument_end[0]
            kept_braces.append(bool(token["opening"]) or follows_argument)
            return token[0] if kept_braces[-1] else ""
        if token[0] == "}":
            if not (kept_braces and kept_braces.pop()):
                return ""
            argument_end[0] = token.end()
        return " " if token[0] == "~" else token[0]

    argument_end = [-1]
    return _LINE_TOKEN.sub(read, source).strip()


def read_name(source: str) -> str:
    """A name as its letters, whatever TeX a publisher wrote it in."""
    if "\\" not in source and "$" not in source:
        return read_line(source)
    source = with_letters(source)
    for pattern, replacement in _IN_NAMES:
        source = re.sub(pattern, replacement, source)
    # An accent may stand on a letter that has one already.
    for _ in range(2):
        source = re.sub(_ANY_ACCENT, lambda match: accented(match, _ACCENTS), source)
    if not re.search(r"\\|\$.*\$", re.sub(rf"{_ESCAPE}|\\[%&#_${{}} ]|{LETTER}", "", source)):
        return read_line(source)
    return plain_text(re.sub(LETTER, lambda letter: _unescaped(letter[0]), source))


def written_literally(text: str, also: str = "") -> str:
    """Text in which no character means anything to TeX or BibTeX."""
    special = rf"[\\{{}}%&#_$^~{also}]|{_CONTROL}"
    return re.sub(special, lambda c: r"\$" if c[0] == "$" else _escaped(c[0]), text)


def read_abstract(source: str) -> str:
    """An abstract with only an export's escapes undone. Its TeX is rendered when it is shown."""
    return _ESCAPES.sub(lambda token: _unescaped(token[0]), source.strip())


def read_note(source: str) -> str:
    return _NOTE_TOKEN.sub(lambda token: _unescaped(token[0]), source.strip())


def written_prose(text: str, signs: str = "%") -> str:
    """An abstract or note, escaped only as far as a valid file and an exact re-import need."""
    # Edge whitespace would be stripped, and "@" at a line's start looks like the next entry.
    fragile = rf"\A\s|\s\Z|\r|{_CONTROL}|\^(?=\^)"
    plain = re.sub(
        rf"{fragile}|@(?=\w{{0,40}}+[ \t]{{0,40}}+[{{(])|\\\Z|(?<!\\)[{signs}]",
        lambda match: _escaped(match[0]),
        text,
    )
    is_safe = is_balanced(plain) and not _MISREAD.search(text)
    if is_safe and read_note(plain) == text == read_abstract(plain):
        return plain
    return re.sub(rf"{fragile}|[@\\{{}}{signs}]", lambda match: _escaped(match[0]), text)


def written_abstract(text: str) -> str:
    """Like `written_prose`, but an abstract's own TeX escapes need no protection."""
    if not _NOTEWORTHY.search(text) and text == text.strip():
        return text
    plain = re.sub(r"(?<!\\)([%#])", r"{\\\1}", text)
    is_safe = not _FRAGILE.search(text) and not _MISREAD.search(text) and is_balanced(plain)
    return plain if is_safe and read_abstract(plain) == text else written_prose(text, "%#")


def is_balanced(text: str) -> bool:
    r"""Whether braces pair up for bibtex, which counts "\{", for other parsers, and for TeX."""
    if "{" not in text:
        return "}" not in text
    ways = [(text, r"[{}]"), (text, r"(?<!\\)[{}]"), (text.replace("\\\\", ""), r"(?<!\\)[{}]")]
    return all(
        min(depths := [0, *_depths(*way)]) == 0 == depths[-1]
        for way in ways[: 3 if "\\{" in text or "\\}" in text else 1]
    )


def _depths(text: str, brace: str) -> Iterator[int]:
    return accumulate(1 if each == "{" else -1 for each in re.findall(brace, text))


def with_ligatures(text: str) -> str:
    """A text with the quotation marks and dashes that TeX prints."""
    for written, sign in (("``", "“"), ("''", "”"), ("---", "—"), ("--", "–")):
        text = text.replace(written, sign)
    return text


def deepest_nesting(text: str) -> int:
    return max(_depths(text, r"(?<!\\)[{}]"), default=0)


def is_one_group(text: str) -> bool:
    """Whether a text is wholly inside one pair of braces."""
    if not (text.startswith("{") and text.endswith("}")):
        return False
    return all(depth > 0 for depth in _depths(text[:-1], r"(?<!\\)[{}]"))


def group_at(text: str, start: int) -> tuple[str, int]:
    """What the braces at a position hold, and where they end. Unclosed ones hold the rest."""
    depth = 0
    for mark in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if depth <= 0:
            return text[start + 1 : mark.start()], mark.end()
    return text[start + 1 :], len(text)


def split_outside_braces(text: str, separator: str, *, quotes: bool = False) -> list[str]:
    parts, start, depth, quoted = [], 0, 0, False
    for mark in re.finditer(rf'\\.|[{{}}"]|(?P<separator>{separator})', text):
        if mark["separator"] and depth == 0 and not quoted:
            parts.append(text[start : mark.start()])
            start = mark.end()
        elif mark[0] == '"':
            quoted ^= quotes and depth == 0
        else:
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
    return [*parts, text[start:]]
