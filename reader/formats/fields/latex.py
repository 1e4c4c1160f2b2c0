"""Styled text as LaTeX that compiles without any package, whatever the text holds."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import groupby

from reader.formats.fields.tex_characters import has_likeness, in_text
from reader.formats.fields.tex_formulas import written_formula
from reader.formats.fields.tex_lines import styled
from reader.markup import Span

# Wraps characters such as Chinese, which would stop pdfLaTeX if it has no font for them.
UNICODE_MACRO = (
    "% Compile with XeLaTeX, and for Chinese load ctex. pdfLaTeX shows [?] for what it lacks.\n"
    "\\ifdefined\\unicodetext\\else\\DeclareRobustCommand{\\unicodetext}[1]"
    "{\\ifdefined\\Umathchar#1\\else\\ifdefined\\CJKfamily#1\\else[?]\\fi\\fi}\\fi\n"
)
# In their author-year styles, natbib's \cite reads as a part of the sentence, and biblatex's too.
# Each is known by a command that pandoc passes over when it reads LaTeX.
CITE_IN_BRACKETS = (
    r"\ifdefined\bibpunct\let\cite\citep\fi"
    r" \ifdefined\DeclareCiteCommand\let\cite\parencite\fi % citations in brackets"
)
_CHARACTERS = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{sign: f"${sign}$" for sign in "<>|"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': "''",
    "`": "{`}",
    "−": "$-$",
}
_TO_WRITE = re.compile(rf"[{re.escape(''.join(_CHARACTERS))}]|[^ -~−]+")


def needs_unicode(written: str) -> bool:
    return "\\unicodetext{" in written


def written(spans: Iterable[Span], citation_keys: Mapping[str, str] | None = None) -> str:
    """The LaTeX for styled spans. One whose link is among `citation_keys` becomes a citation."""
    pieces = []
    for span in spans:
        if citation_keys and span.link in citation_keys:
            piece = cite(citation_keys[span.link])
        elif span.formula and all(map(_is_known, span.formula)):
            piece = written_formula(span.formula)
        else:
            piece = text(span.text)
        pieces.append(styled(piece, span.style))
    return "".join(pieces)


def cite(key: str) -> str:
    # pdfLaTeX would try to typeset a Chinese key.
    return f"\\cite{{{key}}}" if key.isascii() else f"\\cite{{\\detokenize{{{key}}}}}"


def text(plain: str) -> str:
    characters = unicodedata.normalize("NFC", re.sub(r"\s+", " ", plain))
    pieces = []
    for is_known, run in groupby(filter(str.isprintable, characters), _is_known):
        part = "".join(run)
        pieces.append(_TO_WRITE.sub(_written, part) if is_known else f"\\unicodetext{{{part}}}")
    return "".join(pieces)


def _written(found: re.Match[str]) -> str:
    return _CHARACTERS.get(found[0]) or in_text(found[0])


def _is_known(character: str) -> bool:
    """False if it needs a font of its own."""
    return character.isascii() or has_likeness(character)
