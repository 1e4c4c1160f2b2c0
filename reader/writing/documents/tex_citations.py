"""The commands that cite, in LaTeX itself and in its packages, and where they have their keys."""

import re
from functools import lru_cache
from typing import NamedTuple


class Shape(NamedTuple):
    """Optional arguments may stand before each of the others."""

    before: int = 0  # arguments before the keys, such as a volume
    repeats: bool = False
    after: int = 0  # arguments after the keys that are not prose, such as a field's name
    is_sure: bool = True


_BIBLATEX = "(?:paren|foot|text|smart|super|auto)?cite"
_SHAPES = {
    rf"{_BIBLATEX}s|footcitetexts": Shape(repeats=True),
    r"(?:[pfsta]|ft)?volcites": Shape(before=1, repeats=True),
    r"(?:[pfsta]|ft)?volcite": Shape(before=1),
    r"cite(?:name|list|field)": Shape(after=1),
    r"(?:text|block)cquote|hybridblockcquote": Shape(),
    r"(?:foreign|hyphen)(?:text|block)cquote": Shape(before=1),
    # In turn: biblatex, natbib, apacite and chicago, harvard and others, and journals' classes.
    rf"{_BIBLATEX}|(?:no|full|footfull|[pf]?note)cite|footcitetext|cite(?:title|date|url)"
    r"|cite(?:al)?[tp]|cite(?:full)?author|citeyear(?:par)?|citenum|cite[tp]alias"
    r"|(?:mask)?(?:no|full|short)?cite(?:a|n|author|year)?(?:np)?|(?:mask)?nocitemeta"
    r"|citeasnoun|possessivecite|citeaffixed|bibentry|citen|citeonline|footcite(?:p|t)"
    r"|(?:new|online|inline|up|nptext)cite|citeposs": Shape(),
    r"citetext|(?:set)?citestyle|\w*citealias|newcites|citereset|mancite|\w*citecommand\w*"
    r"|\w*@\w*": None,
    # A class may define any other, as `\newcites` does.
    r"\w*cite\w*": Shape(is_sure=False),
}
_PATTERNS = [(re.compile(names, re.IGNORECASE), shape) for names, shape in _SHAPES.items()]


@lru_cache(5000)
def shape_of(command: str) -> Shape | None:
    """How a command, named without its backslash, takes citation keys. None if it takes none."""
    if len(command) > 60:
        return None
    return next((shape for names, shape in _PATTERNS if names.fullmatch(command)), None)
