"""Look up tags, venues or topics, by whole name or by the words in it."""

import unicodedata
from functools import cached_property, lru_cache

import numpy as np

from reader.records import tag_paths
from reader.search.glossary import Glossary
from reader.search.query import Named, Phrase
from reader.search.segments import MOST_PAPERS, MemorySegment
from reader.search.words import words


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Names:
    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self._by_key: dict[str, list[str]] = {}
        for name in names:
            self._by_key.setdefault(_key(name), []).append(name)
        self.containing = lru_cache(maxsize=256)(self._containing)

    @cached_property
    def segments(self) -> list[MemorySegment]:
        documents = list(enumerate(self.names))
        starts = range(0, len(documents), MOST_PAPERS)
        return [MemorySegment.of_texts(documents[start : start + MOST_PAPERS]) for start in starts]

    @cached_property
    def families(self) -> dict[tag_paths.TagPath, list[str]]:
        """For tags: each one's path, and each parent's, with the names at and below it."""
        families: dict[tag_paths.TagPath, list[str]] = {}
        for name in self.names:
            for path in tag_paths.lineage(tag_paths.path_of(name)):
                families.setdefault(path, []).append(name)
        return families

    def family(self, named: Named) -> tuple[str, ...]:
        """The tag of the typed name and those inside it, or all that begin so if it is a prefix."""
        whole = self.families.get(tag_paths.path_of(_key(named.name)), [])
        if not whole and "/" in named.name:  # no keyboard has the slash that parts nothing
            alike = (name for name in self.names if tag_paths.PLAIN_SLASH in name)
            slashed = ((name, name.replace(tag_paths.PLAIN_SLASH, "/")) for name in alike)
            whole = [name for name, typed in slashed if tag_paths.is_within(typed, named.name)]
        is_whole = named.ending == "whole" or (whole and named.ending == "either")
        return tuple(whole) if is_whole else self.called(named)

    def called(self, named: Named) -> tuple[str, ...]:
        """The names that equal the typed one, or begin with it if it is a prefix or half typed."""
        typed = _key(named.name)
        whole = tuple(self._by_key.get(typed, ()))
        if named.ending == "whole" or (whole and named.ending == "either"):
            return whole
        started = (names for key, names in self._by_key.items() if key.startswith(typed))
        return tuple(name for names in started for name in names)

    def described(self, named: Named) -> set[str]:
        """The names that equal the typed one or, if there is none, that have all its words."""
        if named.ending != "prefix" and (whole := self._by_key.get(_key(named.name))):
            return set(whole)
        found = set(self.called(named))
        if typed := words(named.name):
            phrases = [Phrase((word,)) for word in typed[:-1]]
            phrases.append(Phrase((typed[-1],), ending=named.ending))
            found |= set.intersection(*(set(self.containing(phrase)) for phrase in phrases))
        return found

    def _containing(self, phrase: Phrase) -> tuple[str, ...]:
        found: set[int] = set()
        for segment in self.segments:
            for reading in phrase.readings():
                if (frequencies := segment.frequencies(reading)) is not None:
                    found.update(segment.ids[np.flatnonzero(frequencies)].tolist())
        return tuple(self.names[number] for number in sorted(found))


def topics_called(topics: Names, named: Named, glossary: Glossary | None) -> set[str]:
    """The topics that a typed name describes. With a glossary, it may be their Chinese name."""
    found = topics.described(named)
    if glossary:
        chinese = {name: glossary.chinese_for(name) or name for name in topics.names}
        called = Names(tuple(chinese.values())).described(named)
        found = {name for name in chinese if chinese[name] in called} or found
        for synonym in () if found else glossary.english_for(tuple(words(named.name))):
            found |= topics.described(Named(named.kind, synonym))
    return found
