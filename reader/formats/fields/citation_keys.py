"""The keys by which LaTeX cites a paper."""

import re
import unicodedata
from collections.abc import Collection

from reader.formats.fields.names import parts_of_author
from reader.formats.fields.names.east_asian import NAME
from reader.markup import hypertext
from reader.records.flags import MADE_KEY, OWN_KEY
from reader.records.paper import Record

# Any script, and no sign that ends a key in BibTeX, in \cite or in a note's link.
_VALID = re.compile(r"""\w[^\s,{}\\%#~^$"=\[\]|`<>]{0,199}""")
_WORD = re.compile(r"(?<![\\a-z0-9])[a-z0-9]+")
_NUMBER = re.compile(r"-\d+$")
_PMLR_KEY = re.compile(r"pmlr-v\d+-")
_UNDECOMPOSED = str.maketrans(
    {"ł": "l", "ø": "o", "ß": "ss", "æ": "ae", "œ": "oe", "đ": "d", "ı": "i", "–": " ", "—": " "}
)
_MOST_CHARACTERS = 6
_MINOR_WORDS = re.compile(
    "a|an|the|on|of|in|to|for|from|with|and|is|are|do|does|can|how|what|when|why|towards?|position"
)


def _words(text: str) -> list[str]:
    text = hypertext.without_tags(text[:1000])[:200].lower()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_UNDECOMPOSED))
        text = text.encode("ascii", "ignore").decode()
    return _WORD.findall(text)


def is_citation_key(text: str) -> bool:
    return bool(_VALID.fullmatch(text)) and text.isprintable()


def base_citation_key(record: Record) -> str:
    """The record's own key where it is valid, else one like "yuan2025mars"."""
    return record.citation_key if is_citation_key(record.citation_key) else _made_up_key(record)


def _made_up_key(record: Record) -> str:
    """Chinese, Japanese or Korean is kept, as there may be no other letters to tell papers by."""
    first_author = next(iter(record.people), "")
    text = first_author or record.title
    if not text.isascii() and (letters := re.match(NAME, text.replace(" ", ""))):
        return f"{letters[0][:_MOST_CHARACTERS]}{record.year or ''}"
    return _latin_key(record)


def _latin_key(record: Record) -> str:
    first_author = next(iter(record.people), "")
    family = "".join(_words(parts_of_author(record, first_author)[1]))
    word = next((word for word in _words(record.title) if not _MINOR_WORDS.fullmatch(word)), "")
    family, word, year = family[:40], word[:40], record.year or ""
    return f"{family}{year}{word}" if family else f"{word or 'paper'}{year}"


def is_own_key(paper: Record, flags: Collection[str]) -> bool:
    """Whether a paper's main key is from the user's file or hand, and not from a program."""
    key = paper.citation_key
    if "citation_key" in paper.edited or OWN_KEY + key in flags:
        return True
    if MADE_KEY + key in flags:
        return False
    made_up = {_made_up_key(paper), _latin_key(paper)}  # releases 1 and 2 gave only the latter
    return not is_services_key(paper) and made_up.isdisjoint((key, _NUMBER.sub("", key)))


def is_services_key(record: Record) -> bool:
    """Whether a record's key is the one that PMLR or ML Anthology made up for it."""
    key = _NUMBER.sub("", record.citation_key)
    if _PMLR_KEY.match(key) or ("mlr.press/" in record.url and f"/{key}.html" in record.url):
        return True
    return bool(record.venue) and f"{record.year}{record.venue.lower()}-" in key


def origin_keys(paper: Record, flags: Collection[str], *, is_own: bool) -> list[str]:
    """The flags that a paper must gain for `is_own_key` to answer `is_own`."""
    if is_own_key(paper, flags) == is_own:
        return []
    return [(OWN_KEY if is_own else MADE_KEY) + paper.citation_key]


def disown_key(record: Record) -> None:
    """Flag a record's key as made up by the service that it came from."""
    if record.citation_key and MADE_KEY + record.citation_key not in record.flags:
        record.flags.append(MADE_KEY + record.citation_key)
