"""The paragraphs of a LaTeX document as plain prose, gathered while it is read."""

import re

from reader.formats.fields import tex
from reader.writing.documents.document import Document, Place
from reader.writing.documents.tex_input import Input

# How many arguments of a command are not prose.
_SILENT = {
    **dict.fromkeys(
        """label ref eqref pageref autoref cref Cref nameref vref includegraphics vspace hspace
        color textcolor colorbox bibliographystyle pagestyle thispagestyle pagenumbering index
        author date affiliation email address institute thanks icmlauthor icmlaffiliation
        hypersetup graphicspath ensuremath todo setcitestyle citestyle linespread""".split(),  # noqa: SIM905
        1,
    ),
    **dict.fromkeys(("setlength", "addtolength", "setcounter", "resizebox", "defcitealias"), 2),
    **dict.fromkeys(("addcontentsline", "definecolor"), 3),
}
_HEADING = re.compile("part|chapter|(?:sub)*(?:section|paragraph)|(?:icml|frame)?title")
_NOT_PROSE = re.compile(
    r"(?:equation|align(?:at|ed)?|gather|multline|eqnarray|(?:display)?math|tabular[xy]?|longtable"
    r"|tikzpicture|picture|algorithmic|thebibliography)\*?"
)
_ACCENT = re.compile(r"""['`^"~=.uvHcrk&_#]|ss|[oOlLi]|[aA][eEaA]|oe|OE""")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_MATH = re.compile(r"\$\$[^$]*\$\$|\$[^$]*\$")
_MATH_SIGNS = {"(": "$", ")": "$", "[": "$", "]": "$", "%": "\\%"}


class Prose:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._parts: list[str] = []
        self.keys: list[str] = []  # that the paragraph cites
        self._place: Place | None = None
        self._muted_until = ""  # the environment whose end, or for the preamble beginning, is due

    def text(self, source: Input, end: int) -> None:
        """Take in the plain text up to `end`."""
        frame = source.frames[-1]
        start = max(frame.position, frame.silent_to)
        is_in_silent_macro = any(each.position < each.silent_to for each in source.frames[:-1])
        if start >= end or self._muted_until or is_in_silent_macro:
            return
        for blank in [*_BLANK_LINE.finditer(frame.text, start, end), None]:
            part = frame.text[start : blank.start() if blank else end]
            if not self._place and (words := part.lstrip("% \t\n")):
                self._place = frame.place(start + len(part) - len(words))
            self._parts.append(re.sub(r"%\n?[ \t]*", "", part))
            if blank:
                self.end_paragraph()
                start = blank.end()

    def brace(self, brace: str) -> None:
        if self._parts:
            self._parts.append(brace)

    def command(self, name: str, source: Input) -> None:
        """Take in a command that means nothing for the citations."""
        if self._muted_until or source.is_silent:
            return
        if name == "par" or _HEADING.fullmatch(name):
            self.end_paragraph()
        if name[0].isalpha() or name == "\\":
            source.silence(_SILENT.get(name, int(bool(_HEADING.fullmatch(name)))))
        if _ACCENT.fullmatch(name):
            self._parts.append(f"\\{name}")
        elif name in ("LaTeX", "TeX"):
            self._parts.append(name)
        elif name not in ("-", "/", "@") and (not name.isalpha() or source.peek() != "{"):
            self._parts.append(_MATH_SIGNS.get(name, " "))

    def begin(self, environment: str, source: Input) -> None:
        if environment == "document":
            self._muted_until = ""
        elif not self._muted_until and _NOT_PROSE.fullmatch(environment):
            self._muted_until = environment
        self._border(environment)
        if not source.is_silent:
            source.silence({"minipage": 1, "subfigure": 1, "wrapfigure": 2}.get(environment, 0))

    def end(self, environment: str) -> None:
        if environment == self._muted_until:
            self._muted_until = ""
        self._border(environment)

    def _border(self, environment: str) -> None:
        """A formula or a list is part of the paragraph around it."""
        if not (_NOT_PROSE.fullmatch(environment) or environment in ("itemize", "enumerate")):
            self.end_paragraph()

    def begin_preamble(self) -> None:
        self._muted_until = "document"

    def end_paragraph(self) -> None:
        if self._place:
            text = tex.read_line(" ".join(_MATH.sub(" ", "".join(self._parts)).split()))
            text = re.sub(r"\\[a-zA-Z]+|[\\{}$]", "", text).replace("~", " ")
            self._document.add_paragraph(self._place, tex.with_ligatures(text), self.keys)
        self._parts, self.keys, self._place = [], [], None
