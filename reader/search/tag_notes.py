"""Search the notes of tags. Such a note is a result of its own, and stands for no paper."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

from reader.markup import pictures
from reader.records.paper import NotedTag
from reader.search.marker import is_joining_word
from reader.search.names import Names
from reader.search.query import Address, And, Flag, Named, Not, Or, Phrase, Query, wanted_phrases
from reader.search.questions import is_grammar
from reader.store.tags import key_of

# Long notes are spread over shelves that are indexed apart, so that an edit costs only its own.
SHELVES, _CHARACTERS_PER_SHELF = 8, 100_000
_FEWEST_LETTERS = 3  # of a half-typed word, as a shorter start is in every note
_TRUE_OF_A_NOTE = ("is:mine", "has:note", "has:tag")


class TagNotes:
    """`notes` are by their tags' names, and `index` is a cached way to make `Names`."""

    def __init__(
        self, notes: dict[str, str], tags: Names, index: Callable[[tuple[str, ...]], Names]
    ) -> None:
        self._notes = {
            key_of(name): NotedTag(name, pictures.as_text(note)) for name, note in notes.items()
        }
        self._tags = tags
        shelved: dict[int, list[str]] = {}
        count = min(1 + sum(map(len, notes.values())) // _CHARACTERS_PER_SHELF, SHELVES)
        for key, tag in self._notes.items():
            shelved.setdefault(crc32(key.encode()) % count, []).append(tag.note)
        self.shelves = [index(tuple(texts)) for texts in shelved.values()]
        self.containing = lru_cache(maxsize=256)(self._containing)

    def _containing(self, phrase: Phrase) -> set[str]:
        """The keys of the tags whose note has the phrase."""
        if phrase.field_name not in ("", "note"):
            return set()
        plain = Phrase(phrase.words, "", phrase.ending)
        texts = {text for shelf in self.shelves for text in shelf.containing(plain)}
        return {key for key, tag in self._notes.items() if tag.note in texts} if texts else set()

    def matching(self, query: Query) -> list[NotedTag]:
        """The notes that fit a query. Those come first that have most of its words in a row."""
        if not self._notes:
            return []
        phrases = wanted_phrases(query)
        # A note need not have a question's "which" and "was", unless such words are all there is.
        is_idle = is_joining_word if all(map(is_grammar, phrases)) else is_grammar
        idle = {each for each in phrases if is_idle(each) and not each.is_quoted}
        # Nor need it have a sentence's every word: "what did we say about circuit breakers".
        absent = {each for each in phrases if not (each.is_quoted or self.containing(each))} - idle
        if idle and 2 * len(absent) < len(phrases) - len(idle):
            idle |= {each for each in absent if not each.field_name}
        telling = (_if_long_enough(each) for each in phrases if each not in idle)
        if not (keys := set[str]().union(*map(self.containing, telling))):
            return []
        keys &= self._fitting(query, idle)
        pairs = (Phrase(a.words + b.words, "", b.ending) for a, b in pairwise(phrases))
        in_a_row = list(map(self.containing, pairs)) if len(keys) > 1 else []
        ranked = sorted(keys, key=lambda key: (-sum(key in each for each in in_a_row), key))
        return [self._notes[key] for key in ranked]

    def _fitting(self, query: Query, idle: set[Phrase]) -> set[str]:
        every = set(self._notes)
        match query:
            case Phrase() if query in idle:
                return every
            case Phrase(field_name=""):
                return self.containing(query) | every.intersection(self._tags.containing(query))
            case Phrase():
                return self.containing(query)
            case And(parts):
                for part in parts:
                    if not (every := every & self._fitting(part, idle)):
                        break
                return every
            case Or(parts):
                return set().union(*(self._fitting(part, idle) for part in parts))
            case Not(part):
                return every - self._fitting(part, idle)
            case Named(kind="tag"):
                return every.intersection(self._tags.family(query))
            case Flag(name) if name in _TRUE_OF_A_NOTE:
                return every
            case Address(_, otherwise):
                return self._fitting(otherwise, idle)
        return set()  # an author, a venue or a mark is a paper's


def _if_long_enough(phrase: Phrase) -> Phrase:
    is_short = phrase.ending == "either" and len(phrase.text.encode()) < _FEWEST_LETTERS
    return phrase.readings()[0] if is_short else phrase
