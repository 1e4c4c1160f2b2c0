"""Pictures in a note's Markdown: `![Figure 2](picture:<sha256>.png)`."""

import re
from collections.abc import Callable

from reader.records.paper import PICTURE_NAME

SCHEME = "picture:"
ADDRESS = re.compile(f"{SCHEME}({PICTURE_NAME})")
IMAGE = re.compile(rf"!\[([^\[\]\n]{{0,300}})\]\({ADDRESS.pattern}\)")
UNLABELLED = "[picture]"
_WITH_ITS_LABEL = re.compile(rf"{IMAGE.pattern}(?:\n> \1(?= ))?")  # as an area is quoted
_OPENS_A_QUOTE = re.compile(r"(?:\A|(?<=\n\n))> (!\[[^\[\]\n]*+\]\([^()\s]*+\))(?:\\| *)\n(?=>)")
_NOT_IN_A_LABEL = re.compile(r"[\[\]\\`$<>*_|\s]+")
_LONGEST_LABEL = 80


def image(name: str, label: str = "") -> str:
    return f"![{_NOT_IN_A_LABEL.sub(' ', label)[:_LONGEST_LABEL].strip()}]({SCHEME}{name})"


def named_in(text: str) -> list[str]:
    """The names of a text's pictures, also of those whose Markdown is half typed."""
    return ADDRESS.findall(text) if SCHEME in text else []


def replaced(text: str, by: Callable[[str, str], str]) -> str:
    """A text with each picture replaced by a function of its label and name."""
    return IMAGE.sub(lambda found: by(found[1], found[2]), text) if SCHEME in text else text


def above_quotes(markdown: str) -> str:
    """With each quoted picture above its caption, as pandoc's slides drop one within a quotation.

    The empty comment keeps it from becoming a numbered figure.
    """
    return _OPENS_A_QUOTE.sub(r"\1<!-- -->\n\n", markdown)


def as_text(text: str) -> str:
    """A text with each picture reduced to its label, for where no picture can be shown."""
    return (
        _WITH_ITS_LABEL.sub(lambda found: found[1] or UNLABELLED, text) if SCHEME in text else text
    )
