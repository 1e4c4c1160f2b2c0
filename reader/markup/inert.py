"""A model's words as Markdown that loads and runs nothing, here or wherever a note is exported.

A space goes between the characters that would open something, as that harms neither prose nor TeX.
"""

import re

_ACTIVE = re.compile(r"(?<=!)(?=\[)|(?<=<)(?=[A-Za-z/!?%])")  # pictures, HTML and templates
_LINK = re.compile(r"(?<=\])(?=[(:])|(?<=\[)(?=\[)")
_FENCE = re.compile(r"(?:```|~~~)[`~]*[^\s`~]*")  # some editors run what is fenced
_QUERY = re.compile(r"(?<=`)\s*(?=\$?=)")  # or code that begins with "=" or "$="


def inert(text: str) -> str:
    """With its links, which do nothing until they are clicked."""
    return _QUERY.sub("\u200b", _ACTIVE.sub(" ", _FENCE.sub("", text)))


def unlinked(text: str) -> str:
    """Without links too, so that none can pass for a checked quote's, or cite a paper."""
    return _LINK.sub(" ", inert(text))
