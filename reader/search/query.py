"""A query as a small tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from reader.search.words import joined
from reader.store.kinds import FLAGS

FIELDS = (
    *("title", "author", "abstract", "note", "pdf"),
    *("tag", "venue", "topic", "cites", "cited-by", "year", "is", "has"),
)
CITATION_FIELDS = ("cites", "cited-by")
_FLAGS = ("is:unread", *FLAGS, "is:oral", "has:code")
FIELD_VALUES = {
    name: tuple(flag.partition(":")[2] for flag in _FLAGS if flag.startswith(name))
    for name in ("is", "has")
}

# How the last word ends: as written, with any letters, or either of the two while it is typed.
Ending = Literal["whole", "prefix", "either"]


@dataclass(frozen=True)
class Phrase:
    """One word, or several in a row, in one field or (for "") in any."""

    words: tuple[str, ...]
    field_name: str = ""
    ending: Ending = "whole"
    # Each word's start and end in the query's text. Empty if its spelling is not to be corrected.
    places: tuple[tuple[int, int], ...] = field(default=(), compare=False)
    is_quoted: bool = field(default=False, compare=False)

    @property
    def text(self) -> str:
        return joined(self.words)

    def readings(self) -> tuple["Phrase", ...]:
        """The phrase with each definite ending that it may have."""
        if self.ending != "either":
            return (self,)
        return tuple(Phrase(self.words, self.field_name, ending) for ending in ("whole", "prefix"))


@dataclass(frozen=True)
class Named:
    """A tag, venue or topic, or after `cites:` or `cited-by:` a citation key."""

    kind: str
    name: str
    ending: Ending = "whole"


@dataclass(frozen=True)
class Years:
    first: int
    last: int


@dataclass(frozen=True)
class Flag:
    """A condition on marks, such as "is:read" or "has:note"."""

    name: str


@dataclass(frozen=True)
class UnknownFlag:
    """A mistyped flag or citation key, as in "is:stared". It matches nothing, even if negated."""

    name: str


@dataclass(frozen=True)
class Address:
    """A DOI, arXiv id or URL, which is searched as words if no paper has it."""

    keys: tuple[str, ...]
    otherwise: Phrase


@dataclass(frozen=True)
class And:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Meaning(Or):
    """A Chinese term's English names as phrases, the usual one first."""

    chinese: Phrase
    english: tuple[str, ...]


@dataclass(frozen=True)
class Translation(Or):
    """A run of Chinese, in two parts: the phrase as typed, and all of its terms in English."""


@dataclass(frozen=True)
class Not:
    part: "Query"


Leaf = Phrase | Named | Years | Flag | UnknownFlag | Address
Query = Leaf | And | Or | Not

EVERYTHING = And(())


def _wanted(query: Query, excluded: bool = False) -> Iterator[Leaf | Meaning]:
    if isinstance(query, Not):
        yield from _wanted(query.part, not excluded)
    elif isinstance(query, And | Or) and not isinstance(query, Meaning):
        for part in query.parts:
            yield from _wanted(part, excluded)
    elif not excluded:
        yield query


def wanted(query: Query) -> Iterator[Query]:
    """The leaves that a query asks for, as opposed to those that it excludes."""
    for each in _wanted(query):
        yield from each.parts if isinstance(each, Meaning) else [each]


def leaves(query: Query) -> Iterator[Leaf]:
    if isinstance(query, Not):
        yield from leaves(query.part)
    elif isinstance(query, And | Or):
        for part in query.parts:
            yield from leaves(part)
    else:
        yield query


def unknown_flag(query: Query) -> UnknownFlag | None:
    return next((each for each in leaves(query) if isinstance(each, UnknownFlag)), None)


def wanted_terms(query: Query) -> list[Phrase | Meaning]:
    """The terms that count towards a paper's rank, each once however many names it has."""
    return list(dict.fromkeys(t for t in _wanted(query) if isinstance(t, Phrase | Meaning)))


def wanted_phrases(query: Query) -> list[Phrase]:
    return list(dict.fromkeys(leaf for leaf in wanted(query) if isinstance(leaf, Phrase)))


def in_full_text(query: Query, excluded: bool = False) -> Query:
    """The query with its plain words sought in the PDFs. What it excludes stays as it is."""
    if isinstance(query, Not):
        return Not(in_full_text(query.part, not excluded))
    if isinstance(query, And | Or):
        return replace(query, parts=tuple(in_full_text(part, excluded) for part in query.parts))
    if isinstance(query, Phrase) and not (query.field_name or excluded):
        return replace(query, field_name="pdf")
    return query


def quoted(value: str) -> str:
    """Quote a name, if need be, as the value of a field: `"tag:" + quoted(name)`."""
    if value[:1].isalnum() and value.replace("-", "").isalnum():
        return value
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
