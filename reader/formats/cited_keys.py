"""The citation keys under which an export lists its papers."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from pathlib import Path

from reader.formats.context import Context
from reader.formats.fields.citation_keys import base_citation_key, is_own_key
from reader.records.paper import Paper
from reader.system import Message, limits

BIBTEX_KEY = r"@\w+\s*[{(]\s*([^\s,{}]+)\s*,"
_CHARACTERS_PER_READ = 100_000
_OVERLAP = 1000  # characters, so that a key on the edge of two reads is whole in the second


def with_unique_keys(
    papers: Iterable[Paper], entries_of: Callable[[Paper], list[Paper]] = lambda paper: [paper]
) -> Iterator[tuple[Paper, str]]:
    """Each entry with a key that no other has, even in another case, as BibTeX ignores case."""
    last_number: dict[str, int] = {}
    taken: set[str] = set()
    for entry in chain.from_iterable(map(entries_of, papers)):
        key = base = base_citation_key(entry)
        if (folded := base.lower()) in last_number:
            # A numbered key must not be a later entry's own, so the first clash reads them all.
            taken = taken or {base_citation_key(e).lower() for p in papers for e in entries_of(p)}
            while key.lower() in taken:
                last_number[folded] += 1
                key = f"{base}-{last_number[folded]}"
            taken.add(key.lower())
        last_number.setdefault(folded, 1)
        yield entry, key


def with_cited_keys(
    papers: Iterable[Paper], context: Context, key_pattern: str
) -> Iterator[tuple[Paper, str]]:
    """As `with_unique_keys`, with a copy of a paper for each other key that a document may cite.

    That is a key of the user's, or one that `key_pattern` finds in the file that is replaced.
    Only biblatex knows an entry by several keys.
    """
    if context.file is None:
        yield from with_unique_keys(papers)
        return
    in_file = cache(partial(keys_in, context.file, key_pattern))
    copies: set[tuple[int, str]] = set()

    def entries_of(paper: Paper) -> list[Paper]:
        # BibTeX refuses two entries whose keys differ only in case.
        cited = {k.lower(): k for k in paper.other_keys if _is_own(paper, k) or k in in_file()}
        cited.pop(paper.citation_key.lower(), None)
        copies.update((paper.id, key) for key in cited)
        others = [key for key in paper.other_keys if key.lower() not in cited]
        main = replace(paper, other_keys=others) if cited else paper
        return [main, *(replace(paper, citation_key=key, other_keys=[]) for key in cited.values())]

    yield from with_unique_keys(papers, entries_of)
    if copies:
        context.notify(
            Message(
                "{file} has {count:,} {count:entry|entries} under another citation key as well,"
                " so that your documents still compile.",
                file=context.file.name,
                count=len(copies),
            )
        )


def _is_own(paper: Paper, key: str) -> bool:
    return is_own_key(replace(paper, citation_key=key, edited=[]), paper.flags)


def keys_in(path: Path, key_pattern: str) -> set[str]:
    keys, text = set(), ""
    if path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
        with path.open(encoding="utf-8", errors="replace") as file:
            while more := file.read(_CHARACTERS_PER_READ):
                text = text[-_OVERLAP:] + more
                keys.update(re.findall(key_pattern, text))
    return keys
