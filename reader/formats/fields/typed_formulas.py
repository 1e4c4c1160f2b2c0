r"""A formula that is written as its author typed it, for a document that may load any package.

It must only print, and be well formed. For a command that needs a package, such as `\mathbb`, there
is a stand-in, so that the formula compiles without that package too.
"""

import re
from typing import NamedTuple

from reader.formats.fields import latex
from reader.formats.fields.tex_formulas import is_sound
from reader.markup import vocabulary
from reader.system import limits

_TOKEN = re.compile(r"\\(?:begin|end)\{[a-zA-Z*]+\}|\\[a-zA-Z]+|\\[\s\S]|\S")
_DISPLAYS = re.compile(r"\\begin\{(?:equation|align|eqnarray|gather|multline|displaymath)\*?\}")
_INNER = re.compile(r"\\begin\{(?:[pbvBV]?matrix|smallmatrix|array|cases|aligned|gathered|split)\}")
_OF_AMSMATH = re.compile(r"\\begin\{(?!(?:equation|eqnarray\*?|displaymath|array)\})")
_DELIMITER = re.compile(r"[()\[\]|./<>]|\\(?:[{}|]|[lr]?[vV]ert|[lr](?:angle|floor|ceil|brace))")
_SIZES = re.compile("[bB]igg?[lrm]?|middle")
# LaTeX's own commands that are more than a symbol, by how many arguments they take.
_OWN = {
    0: "{ } not nonumber",
    1: """sqrt mathrm mathbf mathit mathsf mathtt mathcal hat widehat tilde widetilde bar overline
       vec dot ddot check breve acute grave mathring underline overrightarrow underbrace overbrace
       mathop mathrel mathbin pmod smash""",
    2: "frac stackrel",
}
_ARGUMENTS = {name: count for count, names in _OWN.items() for name in names.split()}
_WORDS = ("mbox", "textrm", "textbf", "textit", "textsf", "texttt", "textsc", "textnormal", "emph")
# The commands of packages, with how many arguments they take and their stand-ins.
_STAND_INS = {
    **dict.fromkeys(("mathbb", "mathds", "mathbbm", "mathfrak"), (1, r"{\mathbf}")),
    **dict.fromkeys(("boldsymbol", "bm", "pmb"), (1, r"[1]{{\mbox{\boldmath$#1$}}}")),
    **dict.fromkeys(("tfrac", "dfrac", "cfrac", "nicefrac"), (2, r"{\frac}")),
    **dict.fromkeys(("lvert", "rvert"), (0, r"{\vert}")),
    **dict.fromkeys(("lVert", "rVert"), (0, r"{\Vert}")),
    "mathscr": (1, r"{\mathcal}"),
    "operatorname": (1, r"{\csname @ifstar\endcsname\mathrm\mathrm}"),
    "binom": (2, r"[2]{{#1\choose#2}}"),
    "overset": (2, r"{\stackrel}"),
    "underset": (2, r"[2]{\mathop{#2}\limits_{#1}}"),
    "xrightarrow": (1, r"[1]{\stackrel{#1}{\longrightarrow}}"),
    "boxed": (1, r"[1]{\fbox{$#1$}}"),
    "notag": (0, r"{\nonumber}"),
    "text": (1, r"{\textrm}"),
    "tag": (1, r"[1]{\qquad\textrm{(#1)}}"),
}


class Formula(NamedTuple):
    tex: str  # without delimiters, unless it is a display of its own
    stand_ins: dict[str, str]  # for each command, what follows its name in `\providecommand`

    @property
    def is_environment(self) -> bool:
        return bool(_DISPLAYS.match(self.tex))

    @property
    def needs_amsmath(self) -> bool:
        """Whether it has one of that package's environments, for which nothing can stand in."""
        return bool(_OF_AMSMATH.search(self.tex))


class _IllFormedError(Exception):
    pass


def typed_formula(source: str) -> Formula | None:
    """None if the formula is ill formed, or has a command that is not known to only print."""
    tex = re.sub(r"(\\.)|%", lambda sign: sign[1] or r"\%", " ".join(source.split()))
    reader = _Reader(tex)
    try:
        reader.read()
    except _IllFormedError:
        return None
    # pdfLaTeX takes a typed "α" only as a command, and Chinese is typeset only as text.
    written = re.sub(r"[^\x00-\x7f]+", lambda run: f"\\mbox{{{latex.text(run[0])}}}", tex)
    return Formula(re.sub(r"(?<=[_^]) ?(\\mbox\{[^{}]*\})", r"{\1}", written), reader.stand_ins)


class _Reader:
    def __init__(self, tex: str) -> None:
        self._tex = tex
        self._tokens = _TOKEN.findall(tex)[::-1]
        self._depth = 0
        self.stand_ins: dict[str, str] = {}

    def read(self) -> None:
        self._require("^^" not in self._tex)  # TeX reads "^^5c" as a backslash
        if _DISPLAYS.match(self._tex):
            self._environment(self._next())
            self._require(not self._tokens)
        else:
            self._tokens.insert(0, "")
            self._row("")

    def _require(self, condition: object) -> None:
        if not condition:
            raise _IllFormedError

    def _next(self) -> str:
        self._require(self._tokens)
        return str(self._tokens.pop())

    def _row(self, end: str, *, has_cells: bool = False) -> None:
        self._depth += 1
        self._require(self._depth < limits.NESTING_DEPTH // 2)
        scripts = previous = ""
        while (token := self._next()) != end:
            if token in ("^", "_"):
                self._require(token not in scripts or (previous, token) == ("'", "^"))
                scripts += token
                self._argument(is_script=True)
            elif token == "'":
                self._require("^" not in scripts or previous == "'")
                scripts += "^"
            elif token in (r"\limits", r"\nolimits"):
                self._require(
                    re.match(r"\\(?:sum|prod|int|big|lim|m[ai]|sup|inf)|\\mathop", previous)
                )
            else:
                scripts = ""
                if not (has_cells and token in ("&", "\\\\", r"\hline")):
                    self._term(token)
            previous = token
        self._depth -= 1

    def _argument(self, *, is_script: bool = False) -> None:
        token = self._next()
        name = token[1:] if token.startswith("\\") else ""
        # Without braces, a script can be one sign, or a command that makes a group of itself.
        is_group = is_script and re.fullmatch(r"math(?:rm|bf|it|sf|tt|cal|bb)|text\w*|frac", name)
        is_sign = name not in _ARGUMENTS | _STAND_INS and name not in vocabulary.FUNCTIONS
        self._require(is_group or (is_sign and not re.fullmatch(r"[lc]?dots|neq?|left", name)))
        self._term(token)

    def _term(self, token: str) -> None:
        if token == "{":
            self._row("}")
        elif _INNER.fullmatch(token):
            self._environment(token)
        elif token.startswith("\\") and token != "\\":
            self._command(token[1:])
        else:
            self._require(token and token not in "\\}&#%$^_'")

    def _environment(self, opening: str) -> None:
        has_cells = not re.search("equation|displaymath", opening)
        self._row(opening.replace("begin", "end", 1), has_cells=has_cells)

    def _command(self, name: str) -> None:
        if name in _STAND_INS:
            self.stand_ins[name] = _STAND_INS[name][1]
        if name in (*_WORDS, "text", "label", "tag"):
            self._words(is_name=name == "label")
        elif name == "left":
            self._delimiter()
            self._row(r"\right")
            self._delimiter()
        elif _SIZES.fullmatch(name):
            self._require(name != "middle" or r"\left" in self._tex)
            self._delimiter()
        elif name in _ARGUMENTS or name in _STAND_INS:
            if name == "sqrt" and self._tokens[-1:] == ["["]:
                self._next()
                self._row("]")
            if name == "operatorname" and self._tokens[-1:] == ["*"]:
                self._next()
            for _ in range(_ARGUMENTS[name] if name in _ARGUMENTS else _STAND_INS[name][0]):
                self._argument()
        else:
            self._symbol(name)

    def _delimiter(self) -> None:
        self._require(_DELIMITER.fullmatch(token := self._next()))
        self._term(token)

    def _words(self, *, is_name: bool) -> None:
        self._require(self._next() == "{")
        while (token := self._next()) != "}":
            self._require(token)  # or else the formula has ended
            if token == "$":
                self._row("$")
            else:
                self._require(token.isascii() or not is_name)
                is_escaped = token[1:] in ("%", "&", "_", "#", " ", ",")
                self._require(
                    is_escaped or token[0] not in "\\{^&#%_" or (is_name and token == "_")
                )

    def _symbol(self, name: str) -> None:
        if is_sound(f"\\{name}"):
            return
        if name in vocabulary.FUNCTIONS:
            self.stand_ins[name] = f"{{\\mathop{{\\mathrm{{{name}}}}}}}"
            return
        self._require(len(name) > 1 or name.isupper())  # a single letter is an accent of text
        sign = None if name in vocabulary.TEXT_SYMBOLS else vocabulary.symbol(name)
        self._require(sign and name.isalpha())
        printed = latex.text(sign or "")
        self.stand_ins[name] = (
            f"{{{{\\mbox{{{name if latex.needs_unicode(printed) else printed}}}}}}}"
        )
