"""A record from named values: a table's row or a JSON object, under any program's names."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from reader.formats.fields.cleaning import FLAG_FIELDS, YEARS, find_year, wrong_kind
from reader.formats.fields.columns import DATABASE_NAMES, NAMES, VAGUE
from reader.formats.fields.highlights import highlights_in
from reader.formats.fields.json_values import is_list_of
from reader.formats.fields.kinds import kind_in_journal, kind_of
from reader.formats.fields.names import authors_of, byline_in, from_parts
from reader.formats.fields.terms import listed, objects_in
from reader.formats.fields.venues import presentation_in, read_label
from reader.formats.identifiers import EDITION_KINDS, address_keys, edition_keys
from reader.records.paper import STAGES, STATUSES, Record

_WHOLE_NAMES = ("fullname", "name", "full_name", "display_name")
_NAME_PARTS = (
    "given first firstName first_name middle middleName",
    "dropping-particle non-dropping-particle family last lastName last_name",
    "suffix",
)
_JOURNAL = ("journal", "journalname", "journaltitle", "期刊")
_GATHERED = ("keywords", "tags")
_PLACEHOLDERS = frozenset(("nan", "n/a", "#n/a", "na", "null", "none", "[no abstract available]"))
_YES = frozenset(("true", "yes", "y", "1", "1.0", "x", "★", "是", "wahr", "vrai"))


def simplified(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


@lru_cache(maxsize=256)
def sources(names: tuple[str, ...]) -> dict[str, list[str]]:
    """For each field of a record, the columns among `names` that can supply it, the best first."""
    by_simple_name: dict[str, list[str]] = {}
    for name in names:
        by_simple_name.setdefault(simplified(name), []).append(name)
    for vague, company in VAGUE.items():
        if by_simple_name.keys().isdisjoint(company):
            by_simple_name.pop(vague, None)
    found: dict[str, list[str]] = {}
    for field, simples in (*NAMES.items(), *DATABASE_NAMES.items()):
        for simple in filter(by_simple_name.get, simples.split()):
            found.setdefault(field, []).extend(by_simple_name[simple])
    return found


def record_from(row: Mapping[str, object]) -> Record:
    values = _values(row)
    ends = dict.fromkeys(values.pop(end) for end in ("first_page", "last_page") if end in values)
    number = values.pop("article_number", "")
    values.setdefault("pages", "-".join(ends) or number)
    for remark in ("area", "rejection"):
        if remark in values:
            values.setdefault("keywords", []).append(values.pop(remark))
    address = pubmed_address(values.pop("pubmed_id")) if "pubmed_id" in values else ""
    if values.setdefault("url", address) != address:
        values.setdefault("identifiers", []).extend(address_keys(address))
    if edition := {kind: values.pop(kind) for kind in EDITION_KINDS if kind in values}:
        values.setdefault("identifiers", []).extend(edition_keys(**edition))
    if not values.get("starred"):  # only starred papers have a reading stage
        values.pop("stage", None)
    record = Record(**values)
    if record.container and not record.kind:
        names = sources(tuple(row)).get("container", ())
        if any(row[name] == record.container and simplified(name) in _JOURNAL for name in names):
            record.kind = kind_in_journal(record.container)
    label = read_label(record.venue or record.container)
    record.year = record.year or label.year
    record.presentation = record.presentation or label.presentation
    if record.venue and label.venue:
        record.venue = label.venue
    return record


def _values(row: Mapping[str, object]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field, names in sources(tuple(row)).items():
        read = _READERS.get(field, text_of)
        for name in names:
            try:
                value = None if row[name] is None else read(row[name])
            except TypeError as error:
                if simplified(name) not in NAMES.get(field, "").split():
                    continue  # it only shares its name with a database's column
                raise wrong_kind(name) from error
            if not value:
                continue
            if field in _GATHERED:
                values.setdefault(field, []).extend(value)
            elif field == "note" and field in values:
                values[field] += f"\n\n{value}"
            else:
                values.setdefault(field, value)
    return values


def pubmed_address(identifier: str) -> str:
    # A spreadsheet may have formatted it as a number.
    identifier = re.sub(r"[\s,.]", "", identifier.strip().removesuffix(".0"))
    found = re.fullmatch(r"(?i:pubmed|pmid:?|https?://pubmed[a-z]*/)?([1-9]\d*)/?", identifier)
    return f"https://pubmed.ncbi.nlm.nih.gov/{found[1]}/" if found else ""


def text_of(value: object) -> str:
    if isinstance(value, str):
        return value if value.strip() else ""
    if isinstance(value, list) and is_list_of(value, str):
        return "\n".join(value)
    if isinstance(value, dict | list):
        raise TypeError
    if isinstance(value, float) and (value.is_integer() or value != value):
        return str(int(value)) if value == value else ""
    return "" if value is None or value is False else str(value)


def _fact(value: object) -> str:
    """A value as text, or "" for a placeholder such as "N/A"."""
    if isinstance(value, dict):
        value = value.get("name")
    text = text_of(value)
    return "" if len(text) < 30 and text.strip().lower() in _PLACEHOLDERS else text


def address_in(value: object) -> str:
    """The first web address in a value, or ""."""
    words = _fact(value).split(maxsplit=1)
    address = words[0].partition(";http")[0].rstrip(";") if words else ""
    if "://" in address:
        return address
    return f"https://{address}" if re.match(r"www\.|[\w.-]+\.[a-z]{2,6}/", address[:200]) else ""


def _openreview(value: object) -> str:
    text = _fact(value)
    return text if "/" not in text or "openreview.net" in text else ""


def _year(value: object) -> int | None:
    if type(value) is int and value in YEARS:
        return value
    return find_year(text_of(value))


def _person(value: Mapping[str, object]) -> str:
    """The name of an author who is given as an object, with the whole name or its parts."""
    if value.get("literal"):
        return from_parts("", text_of(value["literal"]))
    given, family, suffix = (
        " ".join(text_of(value.get(name)) for name in names.split()) for names in _NAME_PARTS
    )
    whole = next((text_of(value[name]) for name in _WHOLE_NAMES if value.get(name)), "")
    stated = from_parts(given, family, suffix)
    return stated if not whole or (given.strip() and stated == whole) else whole


def authors_in(value: object) -> list[str]:
    if isinstance(value, dict):
        value = [value]
    if not isinstance(value, list):
        text = _fact(value)
        if objects := objects_in(text):
            return list(map(_person, objects))
        names = listed(text, byline_in)
        # A list in JSON is how the export keeps an odd name as it is; pandas' lists need work.
        return [name for each in names for name in authors_of(each)] if text[:2] == "['" else names
    names = []
    for each in value:
        if isinstance(each, dict):
            names.append(_person(each))
        elif isinstance(each, str):
            names += byline_in(each) if "," in each else [each]
        else:
            names += authors_of(text_of(each))
    return names


def terms_in(value: object) -> list[str]:
    if not isinstance(value, list):
        return listed(_fact(value))
    return [
        _fact(each.get("tag", each)) if isinstance(each, dict) else text_of(each) for each in value
    ]


def _number(value: object) -> str:
    """A volume or page as text, without the ".0" that pandas adds in a column with gaps."""
    text = _fact(value)
    return text[:-2] if re.fullmatch(r"\d+\.0", text) else text


def _issue(value: object) -> str:
    """An issue, or "" for the authors' addresses that Embase puts there until it is known."""
    text = _number(value)
    return "" if re.match(r"\([^()]{1,999}\) [^,]{1,200},.{20}", text) else text


def _kind(value: object) -> str:
    """The first known kind of publication in a value such as "Article; Early Access"."""
    return next(filter(None, map(kind_of, value.split(";"))), "") if isinstance(value, str) else ""


def _rejection(value: object) -> str:
    """A decision if it says rejected or withdrawn, which a reader should know, or else ""."""
    is_rejection = isinstance(value, str) and re.search("reject|withdraw", value.lower())
    return str(value) if is_rejection else ""


def _one_of(choices: tuple[str, ...], value: object) -> str:
    choice = "-".join(value.lower().split()) if isinstance(value, str) else ""
    return choice if choice in choices else ""


def tag_notes_in(value: object) -> dict[str, str]:
    if isinstance(value, dict) and not is_list_of(list(value.values()), str):
        raise TypeError
    return value if isinstance(value, dict) else {}


_READERS: dict[str, Callable[[object], object]] = {
    **dict.fromkeys(("abstract", "venue", "container", "doi", "publisher"), _fact),
    **dict.fromkeys(("volume", "pages", "first_page", "last_page", "article_number"), _number),
    "issue": _issue,
    **dict.fromkeys(("url", "pdf_url", "code_url"), address_in),
    **dict.fromkeys(FLAG_FIELDS, lambda value: text_of(value).strip().lower() in _YES),
    "keywords": terms_in,
    "note": lambda value: value if isinstance(value, str) else text_of(value),
    "tags": terms_in,
    "edited": lambda value: [name for name in terms_in(value) if name in NAMES],
    "identifiers": lambda value: (
        [key for key in value if isinstance(key, str) and ":" in key]
        if isinstance(value, list)
        else []
    ),
    "area": lambda value: _fact(value) if isinstance(value, str) else "",
    "rejection": _rejection,
    "authors": authors_in,
    "editors": authors_in,
    "year": _year,
    "openreview_id": _openreview,
    "presentation": presentation_in,
    "kind": _kind,
    "tag_notes": tag_notes_in,
    "stage": partial(_one_of, STAGES),
    "status": partial(_one_of, STATUSES),
    "highlights": highlights_in,
}
