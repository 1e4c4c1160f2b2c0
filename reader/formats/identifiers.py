"""The "kind:value" keys by which a paper is recognised.

Libraries store these keys, so changing how one is derived needs a migration.
"""

import hashlib
import os
import re
import unicodedata
from urllib.parse import unquote

from reader.markup import hypertext
from reader.records.bylines import named
from reader.records.paper import Record

# arXiv's archives: those whose papers are all filed under their categories, and the others.
DIVIDED_ARCHIVES = (
    *("cs", "math", "stat", "physics", "econ", "eess", "q-bio", "q-fin"),
    *("astro-ph", "cond-mat", "nlin"),
)
WHOLE_ARCHIVES = (
    *("gr-qc", "hep-ex", "hep-lat", "hep-ph", "hep-th", "math-ph", "nucl-ex", "nucl-th"),
    "quant-ph",
)

# Keys that tell works of one title apart. A record has no field for them.
EDITION_KINDS = ("isbn", "edition", "chapter")


_ARXIV_ID = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z-]{2,20})?/\d{7})(?:v\d+)?"
_ARXIV = re.compile(
    r"(?:arxiv:\s*|(?:https?://)?(?:\w+\.)?arxiv\.org/(?:abs|pdf|html)/|\S*10\.48550/arxiv\.)?"
    rf"{_ARXIV_ID}(?:\.pdf)?/?(?:[?#].*)?",
    re.IGNORECASE,
)
_SUBJECT_CLASS = re.compile(r"\.[a-z-]{2,20}(?=/\d{7}$)")
_DOI = re.compile(
    r"(?:doi:\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?(10\.\d{4,9}/\S+)", re.IGNORECASE
)
_ISBN = re.compile(r"\b(?:97[89]\d{10}|\d{9}[\dXx])\b")
_ORDINALS = (
    *("first|一", "second|二", "third|三", "fourth|四", "fifth|五"),
    *("sixth|六", "seventh|七", "eighth|八", "ninth|九", "tenth|十"),
)
_OPENREVIEW = re.compile(r"openreview\.net/(?:forum|pdf)\?(?:\S{0,2000}&)?id=([\w-]+)")
_WEB_ADDRESS = re.compile(r"https?://(?:www\.)?([^\s#]+)(?:#\S*)?", re.IGNORECASE)
# Commands that only style their argument. Others, such as \alpha, carry meaning.
_TEX_STYLE = re.compile(r"\\(?:text[a-z]*|math[a-z]+|emph|em|bf|it|tt|url|href)(?![a-zA-Z])")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ASCII_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())


def find_doi(text: str) -> str:
    """The DOI that a text consists of, bare or as an address, or ""."""
    match = _DOI.fullmatch(unquote(text.strip()))
    return match[1] if match else ""


def find_arxiv_id(text: str) -> str:
    """The arXiv id, without version, of an id, address or arXiv DOI, or ""."""
    match = _ARXIV.fullmatch(text.strip())
    return plain_id(match[1]) if match else ""


def plain_id(arxiv_id: str) -> str:
    """An arXiv id without a subject class: arXiv knows math.GT/0309136 as math/0309136."""
    return _SUBJECT_CLASS.sub("", arxiv_id.lower())


def find_openreview_id(address: str) -> str:
    match = _OPENREVIEW.search(address)
    return match[1] if match else ""


def letters(text: str) -> str:
    """A text's letters and digits, without case, accents, or Markdown, TeX and HTML styling."""
    if hypertext.may_have_markup(text):
        text = hypertext.without_tags(text)
    if "\\" in text:
        text = _TEX_STYLE.sub("", text)
    if text.isascii():
        return text.lower().encode().translate(None, _ASCII_NOT_ALPHANUMERIC).decode()
    # As bytes first, which is many times faster and leaves little for the pattern.
    data = unicodedata.normalize("NFKD", text).casefold().encode(errors="ignore")
    return _NOT_ALPHANUMERIC.sub("", data.translate(None, _ASCII_NOT_ALPHANUMERIC).decode())


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=10).hexdigest()


def fingerprint(abstract: str) -> str:
    return f"abstract:{_digest(letters(abstract))}"


def title_key(title: str) -> str:
    # "C" and "C++", or "DETR" and "DETR++", are different titles.
    return f"title:{_digest(letters(title.replace('+', 'plus')) or title)}"


def arxiv_key(arxiv_id: str) -> str:
    return f"arxiv:{plain_id(arxiv_id)}"


def as_spelt_now(key: str) -> str:
    """A stored key in today's spelling. Format 2 left an old arXiv id its subject class."""
    return plain_id(key) if "/" in key and key.startswith(("arxiv:", "listed:arxiv:")) else key


def record_key(record: Record) -> str:
    """A key that is equal only for records that say the same, so a file is always known again."""
    facts = [record.title, record.abstract, record.venue, str(record.year), record.url]
    facts += [record.doi, record.arxiv_id, record.openreview_id, record.pages, record.volume]
    return "record:" + _digest("\x1f".join(facts + named(record.people)))


def new_uid() -> str:
    return os.urandom(16).hex()


def address_keys(text: str) -> list[str]:
    """The keys for a pasted DOI, arXiv id or web address. Any other text has none."""
    if "." not in text and "/" not in text:  # each query asks, for each of its words
        return []
    if arxiv_id := find_arxiv_id(text):
        return [arxiv_key(arxiv_id)]
    if doi := find_doi(text):
        return [f"doi:{doi.lower()}"]
    if openreview_id := find_openreview_id(text):
        return [f"openreview:{openreview_id}"]
    if address := _WEB_ADDRESS.fullmatch(text.strip()):
        return [f"url:{address[1].rstrip('/')}"]
    return []


def edition_keys(*, isbn: str = "", edition: str = "", chapter: str = "") -> list[str]:
    """The keys of an ISBN, an edition and a chapter, from fields in any usual spelling."""
    keys = [f"isbn:{_long_isbn(each)}" for each in _ISBN.findall(isbn.replace("-", ""))]
    for kind, text in (("edition", edition), ("chapter", chapter)):
        if text and (number := _ordinal(text)):
            keys.append(f"{kind}:{number}")
    return keys


def edition_of(record: Record) -> dict[str, str]:
    """A record's ISBN, edition and chapter, by the names that `edition_keys` takes."""
    found = {kind: sorted(values_of(record, kind)) for kind in EDITION_KINDS}
    return {kind: " ".join(key.partition(":")[2] for key in keys) for kind, keys in found.items()}


def _long_isbn(isbn: str) -> str:
    """An ISBN as thirteen digits, whether it was given as ten or thirteen."""
    digits = isbn[:-1] if len(isbn) == 13 else f"978{isbn[:-1]}"
    total = sum(int(digit) * (3 if at % 2 else 1) for at, digit in enumerate(digits))
    return f"{digits}{-total % 10}"


def _ordinal(text: str) -> str:
    # Some databases put the date of an article's online edition there.
    if number := re.search(r"(?<![\d/-])[1-9]\d{0,2}(?:\.\d+)?(?![\d/-])", text):
        return number[0]
    found = (n for n, words in enumerate(_ORDINALS, 1) if re.search(words, text.lower()))
    return str(next(found, ""))


def values_of(record: Record, kind: str) -> set[str]:
    """Those of a record's identifiers that are of one kind."""
    return {key for key in record.identifiers if key.startswith(f"{kind}:")}


def keys_of(record: Record) -> set[str]:
    """Every key that a record has or implies."""
    keys = set(map(as_spelt_now, record.identifiers))
    for text in (record.arxiv_id, record.doi, record.url, record.pdf_url):
        if text:
            keys.update(address_keys(text))
    if record.openreview_id:
        keys.add(f"openreview:{record.openreview_id}")
    if record.title and not record.provisional_title:
        keys.add(title_key(record.title))
    if record.abstract and not record.provisional_abstract:
        keys.add(fingerprint(record.abstract))
    return keys
