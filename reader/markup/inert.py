"""A model's words as Markdown that loads and runs nothing, here or wherever a note is exported.

A space goes between the characters that would open something, as that harms neither prose nor TeX.
"""

import re

# Pictures, HTML, templates, and links that would pass for those of checked quotes.
_ACTIVE = re.compile(r"(?<=!)(?=\[)|(?<=<)(?=[A-Za-z/!?%])|(?<=\])(?=\((?:\W{0,99}pdf:|\W{100}))")
_LINK = re.compile(r"(?<=\])(?=[(:])|(?<=\[)(?=\[)")
_ADDRESS = re.compile(r"https?(?=://)", re.IGNORECASE)
# Some editors run fenced code that names its language, and code that begins with "=" or "$=".
_LANGUAGE = re.compile(r"^([ \t>*+\d.)-]*+(?:`{3,}+|~{3,}+))[^`\n]+$", re.MULTILINE)
_QUERY = re.compile(r"(?<=`)\s*+(?=\$?=)")


def inert(text: str) -> str:
    """With its links, which do nothing until they are clicked."""
    text = _LANGUAGE.sub(r"\1", "\n".join(text.splitlines()) + "\n" * text.endswith("\n"))
    return _QUERY.sub("\u200b", _ACTIVE.sub(" ", text))


def unlinked(text: str) -> str:
    """So that no words of it cite a paper, or lead to an address that they do not show."""
    return _LINK.sub(" ", text)


def defused(text: str) -> str:
    """With no link at all: a bare address reads the same with its colon escaped, but is text."""
    return _ADDRESS.sub(r"\g<0>\\", unlinked(inert(text)))


def set_apart(text: str) -> str:
    """As a quotation, which fills no cell of a comparison, and ends whatever is left open in it."""
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())
