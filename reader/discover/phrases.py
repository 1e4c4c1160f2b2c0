"""The phrases of a text that could name a topic, and how to spell them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from reader.discover import words
from reader.discover.sql import Text

Cases = dict[str, Counter[str]]  # how often abstracts write a word in each case

MOST_CHARACTERS = 40
ABSTRACT_WEIGHT = 0.4  # of a phrase in an abstract, against one in a title

_MOST_WORDS = 3
_MOST_UNSPACED_CHARACTERS = 6
# A longer phrase is rarer than its words, yet says more.
_LENGTH_BONUS = {1: 1.0, 2: 2.0, 3: 2.6}
# A phrase that runs on into another word is often no noun: "causal", "differentially private".
_UNFINISHED_WEIGHT = 0.3
_UMBRELLA = """AI ML DNN algorithm artificial data dataset deep intelligence learning machine model
    network neural training"""


class Phrase(NamedTuple):
    codes: tuple[int, ...]
    bonus: float

    @property
    def is_umbrella(self) -> bool:
        """Whether the phrase has only words that any paper on machine learning might use."""
        return _umbrella_codes().issuperset(self.codes)


@cache
def _umbrella_codes() -> frozenset[int]:
    return frozenset(map(words.code_of, _UMBRELLA.split()))


def _occurrences(text: str) -> Iterator[tuple[Phrase, str, float]]:
    found = [*words.located(text), words.Word(0, len(text), len(text))]
    for first, word in enumerate(found):
        # "Shot learning" is a fragment of "few-shot learning".
        if not words.is_topical(word.code) or text[word.start - 1 : word.start] == "-":
            continue
        unspaced = words.is_unspaced(text[word.start])
        most = _MOST_UNSPACED_CHARACTERS if unspaced else _MOST_WORDS
        codes: tuple[int, ...] = ()
        for after, last in enumerate(found[first : first + most], first + 1):
            if not last.code or words.is_unspaced(text[last.start]) != unspaced:
                break
            codes += (last.code,)
            fits = 1 < last.end - word.start <= MOST_CHARACTERS
            if fits and words.is_topical(last.code) and text[last.end : last.end + 1] != "-":
                phrase = Phrase(codes, _LENGTH_BONUS[len(codes) // 2 if unspaced else len(codes)])
                wholeness = _UNFINISHED_WEIGHT if words.is_topical(found[after].code) else 1
                yield phrase, text[word.start : last.end], wholeness


def weighted(text: str) -> dict[Phrase, float]:
    """Each phrase of a text, weighted 1 if it stands whole, and less if it always runs on."""
    best: dict[Phrase, float] = {}
    for phrase, _, wholeness in _occurrences(text):
        best[phrase] = max(wholeness, best.get(phrase, 0))
    return best


def count_cases(texts: Iterable[Text]) -> Cases:
    cases: Cases = defaultdict(Counter)
    for text in texts:
        for chunk in text.abstract.replace("-", " ").split():
            word = chunk.strip(".,;:()")
            cases[word.lower()][word] += 1
    return cases


def spellings(wanted: set[Phrase], texts: list[Text], cases: Cases) -> dict[Phrase, str]:
    """Each phrase in its commonest form, and in the case that it has in a sentence."""
    forms: dict[Phrase, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    written: dict[str, str] = {}
    for text in texts:
        for phrase, spelling, wholeness in _occurrences("\n".join(text)):
            if phrase in wanted:
                forms[phrase][spelling.lower()] += wholeness
                written.setdefault(spelling.lower(), spelling)

    def in_a_sentence(word: str) -> str:
        usual = cases[word.lower()]
        if word.istitle() and usual[word] <= 1 + 4 * usual[word.lower()]:
            return word.lower()  # a name, such as Bayesian, hardly ever lacks its capital
        return usual.most_common(1)[0][0] if usual else word

    return {
        phrase: " ".join(
            "-".join(map(in_a_sentence, compound.split("-")))
            for compound in written[max(counts, key=counts.__getitem__)].split()
        )
        for phrase, counts in forms.items()
    }


def capitalised(name: str) -> str:
    """The name with a capital first, unless it has a case of its own, as "mRNA" does."""
    first_word = name.replace("-", " ").split()[0]
    return name[0].upper() + name[1:] if first_word.islower() else name
