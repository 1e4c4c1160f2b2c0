"""What another format says beyond the columns, as `Record.bibtex` holds it."""

import re

from reader.formats.fields import tex
from reader.formats.fields.cleaning import one_line

# Zotero and CSL put this round words whose case must be kept, as BibTeX puts braces.
_KEPT_CASE = re.compile(r"""<span class=["']nocase["']>([^<>]*)</span>""")


def as_bibtex(title: str, **texts: object) -> dict[str, str]:
    """The fields for plain texts, by BibTeX's names, and for a title that marks its capitals."""
    fields = {
        name: tex.written_literally(line)
        for name, text in texts.items()
        if isinstance(text, str) and (line := one_line(text))
    }
    pieces = _KEPT_CASE.split(one_line(title))
    # A title with other markup is written from its column.
    if len(pieces) > 1 and not re.search(r"[<\\${}]|&#?\w+;", "".join(pieces)):
        written = enumerate(map(tex.written_literally, pieces))
        fields["title"] = "".join(f"{{{text}}}" if at % 2 else text for at, text in written)
    return fields
