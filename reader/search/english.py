"""An English dictionary, which tells a real word that the library lacks from a typo."""

import re
from functools import cache

from reader.search.words import fold, spelt

# Scholars coin words with these, such as "multisite" and "unscalable".
_PREFIX = re.compile("^(?:anti|bio|geo|hyper|micro|multi|nano|neuro|non|post|pre|sub|un)(?=.{4})")
_BRITISH = re.compile("(?<=..o)u(?=r)|[ao](?=e[^s])")  # the list spells "tumor" and "ischemic"


@cache
def _lines() -> str:
    """The dictionary as one text, which takes a tenth of a set's memory and finds prefixes too."""
    from spellchecker import SpellChecker

    words = SpellChecker(language="en")
    return "\n".join(["", *(word if word.isascii() else fold(word) for word in words), ""])


def has(folded_word: str, *, unfinished: bool = False) -> bool:
    word = spelt(folded_word)
    forms = {word, _PREFIX.sub("", word), re.sub(r"(?<=[^sy])s$", "", word), _BRITISH.sub("", word)}
    sought = [f"\n{word}"] * unfinished + [f"\n{form}\n" for form in forms]
    return any(each in _lines() for each in sought)
