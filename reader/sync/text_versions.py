"""The versions of a note or comment from all computers, and the one text that they merge to.

A version names its parents, each with the splice that gives that parent's text from its own. So
only the newest versions need their whole wording, and any common base can be worked out.
"""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from reader.records import line_merge
from reader.records.wordings import Splice
from reader.sync.facts import as_json

_DEEPEST = 200  # merges of bases, when two computers kept crossing each other's edits
_MOST_MERGED = 50  # versions at once, as the time grows with their square. More are only joined


class Version(NamedTuple):
    clock: int
    by: str  # the computer's name
    parents: dict[str, list[Any]]
    may_be_copy: bool  # it has no parents, and its library did not go back to this text
    heir: str  # the key of the tag that a tag's note went to, if this version empties it


class Edit(NamedTuple):
    base: str
    text: str
    authors: tuple[str, str]  # of what it met, and its own


class TextVersions:
    def __init__(
        self, versions: dict[str, Version], texts: dict[str, str], was_held: Callable[[str], bool]
    ) -> None:
        """`texts` has the whole text of some versions, by id.

        `was_held` tells whether some library once had a text, and then changed it.
        """
        self._versions, self._was_held = versions, was_held
        self._texts = {name: text for name, text in texts.items() if name in versions}
        self.heads = self._in_order(self._texts)
        self.outdated: list[str] = []  # the ids whose wording is no longer needed
        if len(self.heads) > 1:
            older = self._lineage(parent for each in self.heads for parent in self._parents(each))
            if newest := [each for each in self.heads if each not in older]:
                self.heads, self.outdated = newest, sorted(older.intersection(self.heads))
        self._merges: dict[tuple[str, ...], str] = {}

    def text(self) -> str:
        if len(heads := self.heads) < 2:
            return self._texts[heads[0]] if heads else ""
        newer = [each for each in heads if not self._is_old_copy(each)]
        heads = newer if set(newer).intersection(self.with_words()) else heads
        rest = (self._texts[each] for each in heads[_MOST_MERGED:])
        return "\n".join([self._merged(tuple(heads), 0), *rest])

    def _is_old_copy(self, name: str) -> bool:
        """Whether a version is an outdated text that came back by an export or a backup."""
        return self._versions[name].may_be_copy and self._was_held(self._texts[name])

    def with_words(self) -> list[str]:
        return [each for each in self.heads if self._texts[each].strip()]

    @property
    def heir(self) -> str:
        """Where the text went, by the latest of the newest versions that says so."""
        return next(filter(None, (self._versions[each].heir for each in self.heads[::-1])), "")

    def edit_beside_emptying(self) -> Edit | None:
        """What was written without knowledge that the text had been emptied."""
        edits = self.with_words()
        empty = [each for each in self.heads if not self._texts[each]]
        if not (edits and empty) or len(edits) > _MOST_MERGED:
            return None
        base = self._base(self._lineage(empty) & self._lineage(edits), 0)
        authors = (self._author(empty[-1]), self._author(edits[-1]))
        return None if base is None else Edit(base, self._merged(tuple(edits), 0), authors)

    def next_version(self, text: str, by: str, heir: str = "") -> tuple[str, dict[str, Any]]:
        """An edited text's version id and fact. The same edit gets the same id on any computer."""
        may_be_copy = not (self.heads or self._was_held(text))
        said = as_json([sorted(self.heads), text, may_be_copy])
        parents = {each: Splice.of(self._texts[each], text) for each in self.heads}
        name = hashlib.blake2b(said.encode(), digest_size=10).hexdigest()
        rare = {"may_be_copy": may_be_copy, "heir": not text and (heir or self.heir)}
        return name, {"by": by, "parents": parents} | {k: v for k, v in rare.items() if v}

    def _parents(self, name: str) -> dict[str, list[Any]]:
        return self._versions[name].parents if name in self._versions else {}

    def _in_order(self, names: Iterable[str]) -> list[str]:
        versions = self._versions
        return sorted(names, key=lambda name: (name in versions and versions[name].clock, name))

    def _lineage(self, names: Iterable[str]) -> set[str]:
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self._parents(name)
        return found

    def _text_of(self, wanted: str) -> str:
        children: dict[str, str | None] = dict.fromkeys(self.heads)
        waiting = list(self.heads)
        for name in waiting:
            for parent in self._parents(name):
                if parent not in children:
                    children[parent] = name
                    waiting.append(parent)
        splices = []
        while (child := children[wanted]) is not None:
            splices.append(Splice(*self._parents(child)[wanted]))
            wanted = child
        text = self._texts[wanted]
        for splice in reversed(splices):
            if splice.head + splice.tail <= len(text):  # a forged splice could double the text
                text = splice.on(text)
        return text

    def _merged(self, names: tuple[str, ...], depth: int) -> str:
        first, *others = names[:_MOST_MERGED]
        if not others or depth > _DEEPEST:
            return self._texts[first] if first in self.heads else self._text_of(first)
        if names not in self._merges:
            text, known = self._text_of(first), self._lineage([first])
            for other in others:
                lineage = self._lineage([other])
                common, known = known & lineage, known | lineage
                authors = (self._author(first), self._author(other))
                if (base := self._base(common, depth)) is not None:
                    text = line_merge.merged(base, text, self._text_of(other), authors)
                else:
                    is_whole = known <= self._versions.keys()  # or a late file may link the two
                    flagged = authors if is_whole else None
                    text = line_merge.united(text, self._text_of(other), flagged)
            self._merges[names] = text
        return self._merges[names]

    def _base(self, common: set[str], depth: int) -> str | None:
        """The merged text of the newest of some common ancestors, if there are any."""
        newest = common.difference(*map(self._parents, common))
        return self._merged(tuple(self._in_order(newest)), depth + 1) if newest else None

    def _author(self, name: str) -> str:
        return self._versions[name].by if name in self._versions else "?"
