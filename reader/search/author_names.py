"""An author's name as reference lists write it: "Tarsk, Ilo", "I. Tarsk" or "Tarsk IJ"."""

import re
from dataclasses import dataclass

from reader.search.query import And, Ending, Phrase
from reader.search.words import located_words, words

_COMMA = re.compile("[,，]")
_OTHERS = re.compile(r"(?<![,\s])[,\s]+(?:et\.? al\b\.?|and others)\s*$", re.IGNORECASE)
_INITIALS_IN_A_ROW = re.compile("[A-Z]{2,3}")
_SYLLABLE = re.compile("[^AEIOU]+[AEIOU]+N?")  # as in "Yang LI", which has a surname in capitals


@dataclass(frozen=True)
class Person(And):
    """The papers with one author of this name. Its parts find the papers that may have one."""

    family: Phrase
    given: tuple[str, ...]  # names and initials
    typed: tuple[str, ...]  # all of the words, in the order typed
    ending: Ending  # of the last given name

    def is_called(self, name: str) -> bool:
        """Whether an author's name fits. Either side may lack a middle name."""
        theirs = tuple(words(name))
        if _places(self.typed, theirs):
            return True
        return any(
            at and all(map(self._fits, self.given, theirs[:at]))
            for at in _places(self.family.words, theirs, self.family.ending)
        )

    def _fits(self, typed: str, theirs: str) -> bool:
        is_cut_short = len(typed) == 1 or (self.ending != "whole" and typed == self.given[-1])
        is_their_initial = typed != self.given[0] and typed[0] == theirs
        return typed == theirs or is_their_initial or (is_cut_short and theirs.startswith(typed))


def _places(run: tuple[str, ...], among: tuple[str, ...], ending: Ending = "whole") -> list[int]:
    sought = " ".join(run) + " " * (ending == "whole")
    return [at for at in range(len(among)) if f"{' '.join(among[at:])} ".startswith(sought)]


def without_others(text: str) -> str:
    """A name without the "et al." after it."""
    return _OTHERS.sub("", text)


def person_named(text: str, start: int, ending: Ending) -> Person | None:
    """The person that a text names with a comma or initials. It stands at `start` in the query."""
    located = located_words(text)
    if len(located) < 2 or not all(word.isascii() or len(word) > 1 for word, _, _ in located):
        return None  # a Chinese character is no initial

    def initials(word: str, first: int, end: int) -> str:
        in_a_row = _INITIALS_IN_A_ROW.fullmatch(text, first, end) and not text.isupper()
        is_surname = _SYLLABLE.fullmatch(text, first, end) and not _COMMA.search(text)
        return word if len(word) == 1 or (in_a_row and not is_surname) else ""

    is_initials = [bool(initials(*each)) for each in located]
    comma = _COMMA.search(text, located[0][2], located[-1][1])
    if comma:
        family = [each for each in located if each[1] < comma.start()]
    elif all(is_initials) or not any(is_initials):
        return None
    elif is_initials[-1]:
        family = located[: is_initials.index(True)] or located[is_initials.index(False) : -1]
    else:
        family = located[len(located) - is_initials[::-1].index(True) :]
    given = [
        part for each in located if each not in family for part in initials(*each) or [each[0]]
    ]
    is_family_last = family[-1] == located[-1]
    given_ending: Ending = "whole" if is_family_last else ending
    surname = Phrase(
        tuple(word for word, _, _ in family),
        "author",
        ending if is_family_last else "whole",
        tuple((start + first, start + end) for _, first, end in family),
    )
    first_name = Phrase((given[0],), "author", "prefix" if len(given[0]) == 1 else given_ending)
    typed = tuple(word for word, _, _ in located)
    return Person((surname, first_name), surname, tuple(given), typed, given_ending)
