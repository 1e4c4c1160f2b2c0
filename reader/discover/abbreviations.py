"""Abbreviations as the library's own papers define them: "large language models (LLMs)"."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from reader.search.words import stems, words

_MOST_KEPT = 10_000
_DEFINED = re.compile(r"\(([A-Za-z][A-Za-z0-9-]{1,11})\)")
_IN_CAPITALS = re.compile(r"[A-Z](?<![A-Za-z].)[a-z0-9]*[A-Z][A-Za-z0-9]*")
_CLAUSE_END = re.compile(r"[,.;:()]\s|[()]")
_WORD_START = re.compile(r"(?<![^\W_])[^\W_]")
# A meaning's share of an abbreviation's definitions: to count at all, and to be the usual one.
_LEAST_SHARE, _USUAL_SHARE = 0.2, 0.6

Words = tuple[str, ...]


@dataclass
class Tally:
    """Counts the definitions and uses of abbreviations, each in its singular and lower case."""

    meanings: Counter[str] = field(default_factory=Counter)  # "abbreviation:its words"
    users: Counter[str] = field(default_factory=Counter)  # the papers that write it in capitals

    def read(self, text: str) -> None:
        self.users.update({_key(short) for short in _IN_CAPITALS.findall(text)})
        self.meanings.update(
            {
                f"{_key(match[1])}:{' '.join(meaning)}"
                for match in _DEFINED.finditer(text)
                if _IN_CAPITALS.match(match[1])
                and (
                    meaning := _meaning(match[1], text[max(match.start() - 150, 0) : match.start()])
                )
            }
        )


def _key(short: str) -> str:
    return short.removesuffix("s").lower()


def _meaning(short: str, before: str) -> list[str]:
    """What an abbreviation stands for: the fewest words before it with its letters in order."""
    letters = _key(short).replace("-", "")
    clause = _CLAUSE_END.split(before)[-1].lower()
    starts = [match.start() for match in _WORD_START.finditer(clause)]
    runs = [clause[start:] for start in reversed(starts[-len(letters) - 2 :])]
    fitting = [words(run) for run in runs if run[0] == letters[0] and _holds(run, letters)]
    # Initials are surer: "LLM" also fits "large language models" without its first word.
    by_initials = (each for each in fitting if "".join(word[0] for word in each) == letters)
    meaning = next(by_initials, fitting[0] if fitting else [])
    return meaning if len("".join(meaning)) > len(letters) + 2 else []


def _holds(text: str, letters: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)


@dataclass(frozen=True)
class Abbreviations:
    # A tally as JSON, which is read only by a search, and not whenever the model is opened.
    packed: NDArray[np.uint8]

    @classmethod
    def of(cls, tally: Tally) -> Self:
        meanings = dict(tally.meanings.most_common(_MOST_KEPT))
        shorts = sorted({entry.partition(":")[0] for entry in meanings})
        text = json.dumps([meanings, {short: tally.users[short] for short in shorts}])
        return cls(np.frombuffer(text.encode(), np.uint8))

    def tally(self) -> Tally:
        return Tally(*map(Counter, json.loads(self.packed.tobytes())))

    @cached_property
    def users(self) -> Counter[str]:
        return self.tally().users

    @cached_property
    def _senses(self) -> dict[Words, tuple[str, dict[Words, tuple[Words, float]]]]:
        """By an abbreviation's stems: its spelling, and the words and share of each meaning."""
        counted: dict[str, dict[Words, tuple[Words, float]]] = {}
        for entry, count in self.tally().meanings.items():  # the commonest spelling comes first
            short, _, meaning = entry.partition(":")
            senses, long = counted.setdefault(short, {}), meaning.split()
            key = tuple(stems(long))
            spelling, before = senses.get(key, (tuple(long), 0))
            senses[key] = (spelling, before + count)
        found = {}
        for short, senses in sorted(counted.items(), key=lambda item: self.users[item[0]]):
            total = sum(count for _, count in senses.values())
            shares = {key: (long, count / total) for key, (long, count) in senses.items()}
            found[tuple(stems(words(short)))] = (short, shares)
        return found

    @cached_property
    def _by_meaning(self) -> dict[Words, str]:
        return {
            key: short
            for short, senses in self._senses.values()
            for key, (_, share) in senses.items()
            if share >= _USUAL_SHARE
        }

    def spelt_out(self, stemmed: Words) -> tuple[str, list[Words]]:
        """The abbreviation that has these stems, and what it stands for."""
        short, senses = self._senses.get(stemmed, ("", {}))
        return short, [long for long, share in senses.values() if share >= _LEAST_SHARE]

    def shortened(self, stemmed: Words) -> str:
        """The abbreviation that usually stands for the words with these stems, or ""."""
        return self._by_meaning.get(stemmed, "")
