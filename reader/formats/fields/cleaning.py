"""What every imported record goes through, whatever its format."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter

from reader.formats.fields import labels
from reader.formats.fields.names import stated_parts, tidied_names
from reader.formats.fields.venues import venue_in_address, well_known_venue
from reader.formats.identifiers import find_arxiv_id, find_doi, find_openreview_id
from reader.markup import hypertext
from reader.records.paper import Highlight, Record
from reader.system import FormatError, limits

TEXT_FIELDS = tuple(each.name for each in fields(Record) if each.type is str)
LIST_FIELDS = tuple(each.name for each in fields(Record) if each.type == list[str])
FLAG_FIELDS = tuple(each.name for each in fields(Record) if each.type is bool)
YEARS = range(1000, 2200)
_texts_of = attrgetter(*TEXT_FIELDS)

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_CONTROL_CODE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x01-\x08\x0e-\x1b\x7f]")
_YEAR = re.compile(r"(?<![\d.])(1[5-9]\d\d|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)|^(1\d\d\d)$")
_GROUPED_YEAR = re.compile(r"([12])[,.'\s](\d{3})(?:[.,]0+)?")
_DOI_IN_TEXT = re.compile(r"\b10\.\d{4,9}/\S+")
_PLAIN_FIELDS = ("venue", "container", "volume", "issue", "pages", "publisher")


class RecordError(FormatError):
    """One record cannot be read. The rest of its file can."""


def find_year(text: str) -> int | None:
    """The year of a date in any usual form, or of a number as a spreadsheet writes it."""
    text = unicodedata.normalize("NFKC", text).strip()  # Chinese input gives full-width digits
    if grouped := _GROUPED_YEAR.fullmatch(text):
        text = grouped[1] + grouped[2]
    match = _YEAR.search(text) or _YEAR.search(text.replace(".", " "))
    return int(match[1] or match[2]) if match else None


def one_line(text: str) -> str:
    return " ".join(text.split())


def distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(one_line, texts))))


def without_spans(title: str) -> str:
    """Zotero and CSL put <span> round words whose case must be kept, as BibTeX puts braces."""
    return re.sub(r"</?span(?: [^<>]{0,100})?>", "", title)


def too_deep() -> RecordError:
    return RecordError("Brackets are nested more than {limit} deep.", limit=limits.NESTING_DEPTH)


def wrong_kind(field: str) -> RecordError:
    return RecordError("The field “{field}” has a value of the wrong kind.", field=field)


def check_length(length: int, field: str) -> None:
    if length > limits.FIELD_CHARACTERS:
        raise RecordError(
            "The field “{field}” is longer than {limit:,} characters.",
            field=field[:40],
            limit=limits.FIELD_CHARACTERS,
        )


def _storable(text: str, field: str) -> str:
    check_length(len(text), field)
    if text.isascii() and "\0" not in text:
        return text
    return _UNSTORABLE.sub(lambda match: "" if match[0] == "\0" else "\ufffd", text)


def _storable_highlight(each: Highlight) -> Highlight:
    texts = (each.quote, each.prefix, each.suffix, each.comment)
    quote, prefix, suffix, comment = (_storable(text, "highlights") for text in texts)
    return replace(each, quote=quote, prefix=prefix, suffix=suffix, comment=comment)


def _storable_fields(entry: dict[str, str]) -> dict[str, str]:
    if len(entry) > limits.ENTRY_FIELDS:
        raise RecordError("The entry has more than {limit} fields.", limit=limits.ENTRY_FIELDS)
    whole = "".join(entry) + "".join(entry.values())
    if _storable(whole, "bibtex") == whole:
        return entry
    return {_storable(name, ""): _storable(value, name) for name, value in entry.items()}


def checked(record: Record) -> Record:
    """Make a record safe to store, or raise if it is past a limit."""
    whole = "".join(_texts_of(record))
    if len(whole) > limits.FIELD_CHARACTERS or _storable(whole, "") != whole:
        for name in TEXT_FIELDS:
            setattr(record, name, _storable(getattr(record, name), name))
    for name in LIST_FIELDS:
        if texts := getattr(record, name):
            joined = "".join(texts)
            if _storable(joined, name) != joined:
                setattr(record, name, [_storable(text, name) for text in texts])
    if record.bibtex:
        record.bibtex = _storable_fields(record.bibtex)
    record.highlights = list(map(_storable_highlight, record.highlights))
    if any(len(tag) > limits.TAG_CHARACTERS for tag in record.tags):
        raise RecordError("A tag is longer than {limit} characters.", limit=limits.TAG_CHARACTERS)
    return record


def tidied(record: Record) -> Record:
    """Bring another program's record into the forms that a library expects."""
    if not record.title.isprintable():
        record.title = _CONTROL_CODE.sub("", record.title)
    record.title = one_line(hypertext.decoded(record.title))
    for name in _PLAIN_FIELDS:
        if text := getattr(record, name):
            setattr(record, name, one_line(hypertext.as_text(text)))
    record.authors, parts = _tidied_people(record.authors)
    if record.editors:
        editors, of_editors = _tidied_editors(
            tuple((n, getattr(n, "parts", ())) for n in record.editors)
        )
        record.editors, parts = list(editors), of_editors | parts
    record.name_parts = record.name_parts | parts
    record.keywords = distinct(map(hypertext.as_text, record.keywords))
    record.tags = distinct(record.tags)
    record.pages = re.sub(r" ?(?:-+|–) ?", "-", record.pages)
    if not record.title and not record.abstract.strip():
        raise RecordError("The record has neither a title nor an abstract.")
    labels.recognise(record)
    if not record.title.strip():
        from reader.formats.fields.titles import provisional_title

        record.title, record.provisional_title = provisional_title(record.abstract), True
    _tidy_identifiers(record)
    _tidy_venue(record)
    return record


def _tidied_people(people: Iterable[str]) -> tuple[list[str], dict[str, list[str]]]:
    names = tidied_names(people)
    return [str(name).removeprefix("and ") for name in names], stated_parts(names)


@lru_cache(maxsize=64)  # every paper of a volume names the same editors
def _tidied_editors(
    editors: tuple[tuple[str, object], ...],
) -> tuple[list[str], dict[str, list[str]]]:
    """Each name comes with its stated parts, which two equal names need not share."""
    return _tidied_people(name for name, _ in editors)


def _tidy_identifiers(record: Record) -> None:
    record.url, record.pdf_url = record.url.strip(), record.pdf_url.strip()
    record.code_url = record.code_url.strip()
    if record.doi:
        inside = _DOI_IN_TEXT.search(record.doi)
        record.doi = find_doi(record.doi) or (inside[0] if inside else "")
    if not record.doi and "doi.org/" in record.url:
        record.doi = find_doi(record.url)
    addresses = (record.url, record.pdf_url, record.doi)
    record.arxiv_id = find_arxiv_id(record.arxiv_id) if record.arxiv_id else ""
    review = record.openreview_id.strip()
    record.openreview_id = review if re.fullmatch(r"[\w-]*", review) else find_openreview_id(review)
    for address in addresses:
        if not record.arxiv_id and "arxiv" in address.lower():
            record.arxiv_id = find_arxiv_id(address)
        if not record.openreview_id and "openreview" in address:
            record.openreview_id = find_openreview_id(address)


def _tidy_venue(record: Record) -> None:
    named = record.venue or record.container
    if not named:
        record.venue, year = venue_in_address(record.url)
        record.year = record.year or year
        return
    short = well_known_venue(named)
    record.venue = short or named
    if record.container.rstrip(".").lower() == record.venue.rstrip(".").lower():
        record.container = ""
    if short and short != named:
        record.year = record.year or find_year(named)
        if len(named) > len(short) + 20:
            record.container = record.container or named
