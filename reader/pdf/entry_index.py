"""A bibliography's entries by what a citation says of them: a label, or authors and a year."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from reader.formats.identifiers import letters
from reader.records.paper import CHINESE

ET_AL = "et al."

LABEL = re.compile(r"[\[［(]([^\[\]［］]{1,80}?)[\]］]|\(?(\d{1,4})(?:[.．)、]|\s)")
_YEAR = re.compile(r"[12](?<![\d./:–-].)[089]\d\d[a-z]?(?![\w–-]|\.\d)")
# A full stop after an initial ends no byline, unless a title plainly follows.
_END_OF_BYLINE = re.compile(
    r"[.:](?<=\w\w.)(?<![ .]St.)(?<!Jr.) |[“\"(]|[12][089]\d\d"
    r"|\. (?!and |et |v[ao]n |de )(?=[^\s.,(“]++ (?!and |et )[^\s.,(“]++ [^\s.,(“]++ )|$"
)
_BETWEEN_NAMES = re.compile(r"[,;，、&]| and ")
_WORD = re.compile(r"[^\s.]{2,}")
_LONGEST_BYLINE = 300  # characters, which is enough for the first few authors
_MOST_NAMESAKES = 200


class _Byline(NamedTuple):
    names: list[list[str]]  # the words of each, less initials
    has_more: bool

    def fit(self, cited: list[str], has_more: bool) -> int | None:
        """How well the names of a citation fit, or None if one of them is not there."""
        later = [word for name in self.names for word in name]
        if not all(any(word.endswith(name) for word in later) for name in cited[1:]):
            return None
        count = len(self.names) + 2 * self.has_more
        is_as_many = count > 2 if has_more else count == len(cited)
        is_in_order = all(name in words for name, words in zip(cited, self.names, strict=False))
        return 4 * (self.names[0][-1] == cited[0]) + 2 * is_as_many + is_in_order


@lru_cache(maxsize=4096)
def _byline_of(entry: str) -> _Byline:
    label = LABEL.match(entry)
    text = entry[label.end() if label else 0 :][:_LONGEST_BYLINE]
    end = _END_OF_BYLINE.search(text, 2)
    byline, has_more, _ = text[: end.start() if end else None].partition(" et al")
    names = [_words_of(name) for name in _BETWEEN_NAMES.split(byline)]
    return _Byline([name for name in names if name], bool(has_more))


def _words_of(name: str) -> list[str]:
    words = [word for word in _WORD.findall(name) if word[0] != "-"]
    if len(words) > 1 and len(words[-1]) < 4 and words[-1].isupper():  # as in "Tarsk IJ"
        words.pop()
    return list(map(letters, words))


def _key(label: str) -> str:
    return "".join(label.split()).replace("+", "")


class EntryIndex:
    def __init__(self, entries: Sequence[str]) -> None:
        self._entries = entries

    @cached_property
    def labels(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, entry in enumerate(self._entries):
            if label := LABEL.match(entry):
                found[_key(label[1] or label[2])].append(at)
        return found

    @cached_property
    def _bylines(self) -> list[_Byline]:
        return list(map(_byline_of, self._entries))

    @cached_property
    def _by_first_author(self) -> dict[tuple[str, str], list[tuple[int, str]]]:
        """For a word of a name and a year, the entries, each with the letter after its year."""
        found = defaultdict(list)
        for at, (entry, byline) in enumerate(zip(self._entries, self._bylines, strict=True)):
            years = {year[:4]: year[4:] for year in sorted(_YEAR.findall(entry), key=len)}
            for word in set(byline.names[0] if byline.names else ()):
                for year, letter in years.items():
                    found[word, year].append((at, letter))
        return found

    def labelled(self, label: str) -> list[int]:
        return self.labels.get(_key(label), [])

    def written_by(self, names: tuple[str, ...], others: str, year: str) -> list[int]:
        """The entries that fit best. Any of `names` but the last may be a word of the sentence."""
        cited = [letters(name.removesuffix("’s").removesuffix("'s")) for name in names]
        if CHINESE.match(cited[-1]):  # no space shows where a Chinese name begins
            cited.append(cited[-1][1:])
        second = [letters(others)] if others and others != ET_AL else []
        for skipped in range(len(cited)):
            team = [name for name in cited[skipped:] if name == cited[skipped] or name.isascii()]
            if found := self._best(team + second, others == ET_AL, year):
                return found
        return []

    def _best(self, cited: list[str], has_more: bool, year: str) -> list[int]:
        namesakes = self._by_first_author.get((cited[0], year[:4]), [])[:_MOST_NAMESAKES]
        fits = {
            at: (letter == year[4:], fit)
            for at, letter in namesakes
            if letter in ("", year[4:]) or not year[4:]
            if (fit := self._bylines[at].fit(cited, has_more)) is not None
        }
        best = max(fits.values(), default=None)
        found = [at for at in fits if fits[at] == best]
        if year[4:] and len(found) > 1:  # some styles print the letters only in the citations
            return found[ord(year[4]) - ord("a") :][:1]
        return found

    def has_words(self, at: int, words: str) -> bool:
        """Whether a link's words, such as a name or the "b" of "2021a,b", are an entry's."""
        entry, words = self._entries[at], words.strip("[](),;. ")
        if re.fullmatch(r"(?:\d{4})?[a-z]|\d{4}", words):
            return any(year.endswith(words) for year in _YEAR.findall(entry))
        names = self._bylines[at].names
        return bool(names) and not set(names[0]).isdisjoint(_words_of(words.replace(",", " ")))
