"""What is put on the clipboard to cite papers."""

from typing import Literal, NamedTuple

CitationStyle = Literal["cite", "pandoc", "bibtex", "apa", "ieee", "gbt"]


class Clipping(NamedTuple):
    text: str
    html: str = ""  # for programs that keep italics
