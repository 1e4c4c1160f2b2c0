"""The papers that an unknown citation key may mean."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from reader.formats.identifiers import letters
from reader.records.paper import Record
from reader.store import Store
from reader.store.importing.resolver import resolve
from reader.store.kinds import FLAGS

_MOST = 3
_LIVING = "NOT IN (SELECT paper_id FROM trash)"
_KEYS = f"""SELECT citation_key, id FROM papers WHERE id {_LIVING}
            UNION ALL SELECT key, paper_id FROM citation_keys WHERE paper_id {_LIVING}"""
_PAPERS = f"SELECT id, json_extract(authors, '$[0]'), year, title FROM papers WHERE id {_LIVING}"
_PART = re.compile(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")
_ARXIV_ID = re.compile(r"(\d\d[01]\d)[.-](\d{4,5})(?!\d)")
_FILLERS = {"et", "al", "etal", "dblp", "conf", "journals", "corr", "pmlr"}
_LEAST_SCORE = 2.0


class _Paper(NamedTuple):
    id: int
    year: int | None
    title: str


class NearestPapers:
    """Reads the library once for any number of keys."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def to(self, key: str) -> list[int]:
        scores: dict[int, float] = defaultdict(float)
        key = key[:200]
        for paper_id, score in (*self._mistyped(key), *self._described(key), *self._by_id(key)):
            scores[paper_id] += score
        least = max(_LEAST_SCORE, max(scores.values(), default=0) - 1.5)
        likely = [paper_id for paper_id, score in scores.items() if score >= least]
        return sorted(likely, key=lambda each: (-scores[each] - (each in self._mine), each))[:_MOST]

    @cached_property
    def _mine(self) -> set[int]:
        return set(self._store.column(FLAGS["is:mine"]))

    @cached_property
    def _keys(self) -> dict[str, int]:
        return {key.lower(): paper_id for key, paper_id in self._store.select(_KEYS)}

    @cached_property
    def _papers(self) -> list[tuple[str, _Paper]]:
        return [(name or "", _Paper(i, *rest)) for i, name, *rest in self._store.select(_PAPERS)]

    @cached_property
    def _by_author(self) -> dict[str, list[_Paper]]:
        """By the first author's last name, also with its particles, as in "vandenoord"."""
        found = defaultdict(list)
        for name, paper in self._papers:
            words = name.split()[-4:]
            for start in range(len(words) > 1, len(words)):
                found[letters("".join(words[start:]))].append(paper)
            if words and "-" in words[-1]:
                found[letters(words[-1].partition("-")[0])].append(paper)
        return dict(found)

    @cached_property
    def _by_method(self) -> dict[str, list[int]]:
        """By the name before a title's colon, which people often take for the key."""
        found = defaultdict(list)
        for _, paper in self._papers:
            if ":" in paper.title[:40] and (name := letters(paper.title.partition(":")[0])):
                found[name].append(paper.id)
        return dict(found)

    def _mistyped(self, key: str) -> Iterator[tuple[int, float]]:
        most = min(len(key) // 5, 3)
        for other, edits, _ in process.extract(
            key.lower(), list(self._keys), scorer=OSA.distance, score_cutoff=most, limit=10
        ):
            yield self._keys[other], 4 - edits

    def _by_id(self, key: str) -> Iterator[tuple[int, float]]:
        """A key may hold a DOI, or an arXiv id as DBLP's do."""
        doi, arxiv = re.search(r"10\.\d{4,9}/\S+", key), _ARXIV_ID.search(key)
        if doi or arxiv:
            ids = Record(
                doi=doi[0] if doi else "", arxiv_id=".".join(arxiv.groups()) if arxiv else ""
            )
            if paper := self._store.read(resolve, [ids])[0].paper:
                yield paper.id, 10

    def _described(self, key: str) -> Iterator[tuple[int, float]]:
        """Read a key such as "tarsk2024tidal" or "Tarsk24" as author, year and title words."""
        parts = [letters(part) for part in _PART.findall(key)]
        numbers = [int(part) for part in parts if part.isdecimal() and len(part) in (2, 4)]
        words = [part for part in parts if part and not part.isdecimal() and part not in _FILLERS]
        year = max(numbers, default=None)
        for end in range(1, min(len(words), 3) + 1):
            for paper in self._by_author.get("".join(words[:end]), ()):
                yield paper.id, _fit(paper, year, words[end:])
        for paper_id in self._by_method.get(letters(key).removesuffix(str(year)), ()):
            yield paper_id, 3


def _fit(paper: _Paper, year: int | None, words: list[str]) -> float:
    """A preprint's key is often a year or two older than the paper."""
    score = 1.0
    if year is not None and paper.year:
        apart = (paper.year if year > 99 else paper.year % 100) - year
        score += {0: 1.5, 1: 1, -1: 0, 2: 0}.get(apart, -2)
    if not (telling := [word for word in words if len(word) > 1]):
        return score
    title = [letters(word) for word in re.split(r"[\s-]+", paper.title)]
    whole = "".join(title)

    def is_in_title(word: str) -> bool:
        """arXiv's keys run several of a title's words together."""
        is_run = any(len(each) > 4 and word.startswith(each) for each in title[:3])
        return word in title or is_run or (len(word) > 3 and word in whole)

    share = sum(map(is_in_title, telling)) / len(telling)
    return score + (2.5 * share + 0.5 * whole.startswith(telling[0][:8]) if share else -1)
