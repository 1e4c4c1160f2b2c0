"""The citation keys under which an export lists its papers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from reader.formats.context import Context
from reader.formats.fields.citation_keys import base_citation_key, is_own_key
from reader.records.paper import Paper
from reader.system import limits
from reader.system.messages import Message

_CHARACTERS_PER_READ = 100_000
_OVERLAP = 1000  # characters, so that a key on the edge of two reads is whole in the second


def with_unique_keys(papers: Iterable[Paper]) -> Iterator[tuple[Paper, str]]:
    """Each paper with a key that no other has, even in another case, as BibTeX ignores case."""
    last_number: dict[str, int] = {}
    taken: set[str] = set()
    for paper in papers:
        key = base = base_citation_key(paper)
        if (folded := base.lower()) in last_number:
            # A numbered key must not be a later paper's own, so the first clash reads them all.
            taken = taken or {base_citation_key(each).lower() for each in papers}
            while key.lower() in taken:
                last_number[folded] += 1
                key = f"{base}-{last_number[folded]}"
            taken.add(key.lower())
        last_number.setdefault(folded, 1)
        yield paper, key


def bibliography(
    papers: Iterable[Paper], context: Context, key_pattern: str
) -> Iterator[tuple[Paper, str]]:
    """Entries with their keys. `key_pattern` finds the keys in the file that is replaced."""
    if context.file is None:
        yield from with_unique_keys(papers)
        return
    entries = _Entries(papers, context.file, key_pattern)
    yield from with_unique_keys(entries)
    if entries.copies:
        context.notify(
            Message(
                "{file} has {count:,} {count:entry|entries} under another citation key as well,"
                " so that your documents still compile.",
                file=context.file.name,
                count=entries.copies,
            )
        )


class _Entries:
    """The papers, each followed by a copy for any other key that is the user's, or in the file.

    A document may cite that key, and only biblatex knows an entry by several.
    """

    def __init__(self, papers: Iterable[Paper], file: Path, key_pattern: str) -> None:
        self._papers, self._file, self._key_pattern = papers, file, key_pattern
        self.copies = 0

    def __iter__(self) -> Iterator[Paper]:
        copies = 0
        for paper in self._papers:
            # BibTeX refuses two entries whose keys differ only in case.
            cited = {key.lower(): key for key in paper.other_keys if self._may_be_cited(paper, key)}
            cited.pop(paper.citation_key.lower(), None)
            others = [key for key in paper.other_keys if key.lower() not in cited]
            yield replace(paper, other_keys=others) if cited else paper
            yield from (replace(paper, citation_key=key, other_keys=[]) for key in cited.values())
            copies += len(cited)
        self.copies = copies

    def _may_be_cited(self, paper: Paper, key: str) -> bool:
        under_that_key = replace(paper, citation_key=key, edited=[])
        return is_own_key(under_that_key, paper.identifiers) or key in self._keys_in_file

    @cached_property
    def _keys_in_file(self) -> set[str]:
        keys, text = set(), ""
        if self._file.is_file() and self._file.stat().st_size <= limits.FILE_BYTES:
            with self._file.open(encoding="utf-8", errors="replace") as file:
                while more := file.read(_CHARACTERS_PER_READ):
                    text = text[-_OVERLAP:] + more
                    keys.update(re.findall(self._key_pattern, text))
        return keys
