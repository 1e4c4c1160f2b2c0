"""Recognises authors that an earlier release read wrongly, so that an import can repair them."""

import re

from reader.formats.fields.names import authors_of, in_letters
from reader.formats.identifiers import letters
from reader.records.bylines import named

_NOT_NAMES = r"\b(?:and|AND|others|et al)\b|等(?!\w)|\d|[(（][^()（）]{0,60}[)）]"


def is_misreading(stored: list[str], read: list[str]) -> bool:
    """Whether the stored authors are the same people, reversed, joined, cut or left in markup.

    Another order of authors, or another spelling, does not count. Nor does a worse new reading.
    """
    stored, read = named(stored), named(read)
    if stored == read or not read or _letters(stored) != _letters(read):
        return False
    return _faults(stored) > _faults(read) or (len(stored) < len(read) and not _faults(read))


def _letters(names: list[str]) -> list[str]:
    # An entity's semicolon may have been taken for the end of a name.
    mended = re.sub(r"(&#?\w{2,8})(?:\n|$)", r"\1;", "\n".join(names))
    text = " ".join(map(in_letters, re.split(r"(?<!;)\n", mended)))
    return sorted(letters(re.sub(_NOT_NAMES, "", re.sub("[¹²³⁰-⁹①-⑳]", "", text))))


def _faults(names: list[str]) -> int:
    return sum(
        authors_of(in_letters(name)) != [name]
        or len(name) == 1
        or bool(re.search(r"&#?\w{2,8}$|[;,] | [JS]r\.? |^(?:Inc|Ltd)\b|[*†‡]|[a-z]\d", name))
        for name in names
    )
