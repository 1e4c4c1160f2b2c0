"""A title or another line of a BibTeX entry, as TeX that compiles whatever the line holds."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from reader.formats.fields import tex
from reader.formats.fields.tex_characters import IN_TWO_FORMS, in_text
from reader.formats.fields.tex_formulas import written_formula
from reader.markup import Span, Style, joined
from reader.markup.abstract import paragraphs
from reader.markup.delimiters import formula_at

_STYLES = {
    Style.BOLD: "textbf",
    Style.ITALIC: "emph",
    Style.CODE: "texttt",
    Style.SMALL_CAPS: "textsc",
    Style.SUPERSCRIPT: "textsuperscript",
    Style.SUBSCRIPT: "textsubscript",
}
_WITH_ARGUMENT = {*_STYLES.values(), "textit", "textsf", "textsl", "textrm", "textup", "textnormal"}
_WITH_ARGUMENT |= {"underline", "mbox"}
_SWITCHES = {"em", "it", "bf", "tt", "sc", "rm", "sf", "sl", "itshape", "bfseries", "scshape"}
_ALONE = frozenset(
    """& % # _ $ , ; ! / - @ TeX LaTeX LaTeXe S P dag ddag copyright pounds slash relax quad
    textbackslash textbraceleft textbraceright textasciicircum textasciitilde textunderscore
    textbullet texttimes textpm textmu texteuro textcopyright textellipsis""".split()  # noqa: SIM905
).union(_SWITCHES, " ")
# These would read files or define commands, so the text is not a title that was meant as TeX.
_PROGRAM = re.compile(
    r"\^\^|\\(?:[iI]nput|include|csname|[egx]?def\b|let\b|catcode|write|open(?:in|out)"
    r"|(?:re)?newcommand|begin\{input)"
)
_ADDRESS = r"(?:[^\s{}\\]|\\[%#&_~]){1,2000}"
_SIGNS = re.compile(r"[^ !\'-;=?-\[\]a-z`]")
_TOKEN = re.compile(
    rf"(?P<letter>\{{(?:{tex.LETTER})\}}|{tex.LETTER})|(?P<ours>{IN_TWO_FORMS})"
    rf"|(?P<stand_in>{tex.STAND_IN})|\\ensuremath\{{(?P<formula>(?:[^{{}}]|\{{[^{{}}]*\}})*)\}}"
    rf"|(?P<link>\\(?:url|href)\{{{_ADDRESS}\}})|(?P<math>\$|\\\()"
    r"|\\(?P<command>[a-zA-Z]+|.?)|(?P<word>(?:[^\W_]|[\u0300-\u036f])+)|[^\w\s\\{}$\"~]+|.",
    re.DOTALL,
)
_WORD = re.compile(r"[^\W_]+")
_DEEPEST = 20
_LONGEST_COMMAND = 40


class _UnsoundError(Exception):
    """The text has a command that LaTeX lacks, or uses one wrongly."""


def written_line(text: str, *, is_source: bool = False) -> str:
    """A line of the library, or with `is_source` a value as a .bib had it, as sound TeX."""
    text = " ".join(text.split())
    return _Line(text, is_source, None).written() if _SIGNS.search(text) else text


def written_title(text: str, kept: Collection[int] = (), *, is_source: bool = False) -> str:
    """As `written_line`, for a field whose case styles change.

    `kept` has the places in the text at which a word begins that must keep its capitals.
    """
    if _SIGNS.search(text):
        return _Line(text, is_source, kept).written()
    if not kept:
        return text
    return _WORD.sub(lambda word: f"{{{word[0]}}}" if word.start() in kept else word[0], text)


class _Line:
    def __init__(self, text: str, is_source: bool, kept: Collection[int] | None) -> None:
        self._text, self._is_source = text, is_source
        self._keeps_case, self._kept = kept is not None, kept or ()
        self._closers: list[str] = []  # of the open groups

    def written(self) -> str:
        """The text with its own TeX if that is sound, else as the app shows it, else literally."""
        if _PROGRAM.search(self._text) or not tex.is_balanced(self._text):
            return self._plain(self._text)
        try:
            written = " ".join(self._in_place().split())
        except _UnsoundError:
            written = self._from_spans(joined(paragraphs(self._text)))
        return written.replace(r"\,}", r"\,{}}")  # biber drops a comma before two braces

    @cached_property
    def _kept_words(self) -> set[str]:
        return {word[0] for word in _WORD.finditer(self._text) if word.start() in self._kept}

    def _plain(self, text: str) -> str:
        if not self._keeps_case:
            return in_text(text)
        return "".join(
            f"{{{in_text(part)}}}"
            if part in self._kept_words or part[1:] != part[1:].lower()
            else in_text(part, keep_case=True)
            for part in re.split(r"((?:[^\W_]|[\u0300-\u036f])+)", text)
        )

    def _from_spans(self, spans: Iterable[Span]) -> str:
        self._closers.clear()
        pieces = []
        for span in spans:
            piece = self._formula(span.formula) if span.formula else self._plain(span.text)
            pieces.append(styled(piece, span.style))
        return " ".join("".join(pieces).split()) or self._plain(self._text)

    def _in_place(self) -> str:
        text, at = self._text, 0
        pieces: list[str] = []
        while token := _TOKEN.match(text, at):
            if token["math"] and (found := formula_at(text, at, len(text))):
                piece, at = self._formula(found[0]), found[1]
            else:
                piece, at = self._piece(token), token.end()
            # A command must not run into letters that stand for a symbol.
            is_joined = pieces and piece[:1].isalpha() and re.search(r"\\[a-zA-Z]+\Z", pieces[-1])
            pieces.append(f" {piece}" if is_joined else piece)
        if self._closers:
            raise _UnsoundError
        return "".join(filter(None, pieces))

    @property
    def _is_exposed(self) -> bool:
        """Whether a style would change the case of what is written next."""
        return self._keeps_case and not self._closers

    def _formula(self, source: str) -> str:
        formula = written_formula(source)
        is_plain = self._is_source and formula == formula.lower()
        return f"{{{formula}}}" if formula and self._is_exposed and not is_plain else formula

    def _piece(self, token: re.Match[str]) -> str:
        source = token[0]
        if token["letter"]:
            return self._letter(source)
        if token["ours"]:
            return in_text(token["letters"], keep_case=self._is_exposed)
        if token["stand_in"]:
            return ""
        if token["formula"]:
            return self._formula(token["formula"])
        if token["link"]:
            return self._link(token)
        if token["command"] is not None or source == r"\(":
            return self._command(token)
        if source in ("{", "}"):
            return self._brace(token)
        if source == '"' and not self._is_source:  # OT1 has only the closing mark in its place
            return "“" if self._text[token.start() - 1 : token.start()] in " ([" else source
        if source == "~" and self._is_source:
            return source
        if token.start() in self._kept and self._is_exposed and token["word"]:
            return f"{{{in_text(source)}}}"
        return in_text(source, keep_case=self._is_exposed)

    def _letter(self, source: str) -> str:
        letter = tex.read_line(source.rstrip())
        written = in_text(letter, keep_case=self._is_exposed)
        if "\\" in letter:
            raise _UnsoundError
        # A style turns a bare \H or \O to lower case, and an argument must keep its braces.
        if written == letter and source.startswith("{"):
            return source
        return f"{{{written}}}" if source.startswith("{") else written

    def _link(self, token: re.Match[str]) -> str:
        is_whole = token[0].startswith(r"\url") or self._text.startswith("{", token.end())
        if not is_whole or self._closers or self._keeps_case or not token[0].isascii():
            raise _UnsoundError
        return re.sub(r"(?<!\\)[%#]", r"\\\g<0>", token[0])  # biber puts the text into an argument

    def _command(self, token: re.Match[str]) -> str:
        name, following = token["command"], self._text[token.end() : token.end() + 1]
        if name in _WITH_ARGUMENT and following == "{":
            return token[0]
        if name in ("{", "}"):
            return in_text(name)
        if name not in _ALONE:
            raise _UnsoundError
        return f"{{{token[0]}}}" if self._is_exposed and name != name.lower() else token[0]

    def _brace(self, token: re.Match[str]) -> str:
        if token[0] == "}":
            if not self._closers:
                raise _UnsoundError
            return self._closers.pop()
        if len(self._closers) == _DEEPEST:
            raise _UnsoundError
        # bibtex changes the case in a group that begins with a command.
        rest = self._text[token.end() : token.end() + _LONGEST_COMMAND]
        is_letter = (
            re.match(r"\\(?:[a-zA-Z]+|.)\}|[ -\[\]-~]", rest) and rest[0] not in "<>|^~$&%#_"
        )
        count = 2 if self._is_exposed and not is_letter and not rest.startswith("$") else 1
        self._closers.append("}" * count)
        return "{" * count


def styled(written: str, style: Style) -> str:
    for each, command in _STYLES.items():
        written = f"\\{command}{{{written}}}" if each in style else written
    return written
