"""Reads any format in which a tag starts each field. `dialects` has what sets them apart."""

import re
from collections.abc import Iterable, Iterator

from reader.formats.collector import Collector
from reader.formats.fields.cleaning import find_year, one_line
from reader.formats.fields.kinds import kind_of, thesis_for
from reader.formats.fields.notes import joined_notes, read_note
from reader.formats.fields.personal_keywords import with_personal_keywords
from reader.formats.fields.remarks import without_roll_call
from reader.formats.fields.rows import address_in, pubmed_address
from reader.formats.files.dialects import DIALECTS, Dialect, NameReaders
from reader.formats.identifiers import edition_keys
from reader.records.paper import Record

_WRAPPED_CHINESE = re.compile(r"(?<=[\u3400-\u9fff，、])[ \t]*+\n[ \t]*+(?=[\u3400-\u9fff，、。,])")
# CNKI's marks for a text's opening that stands in for an abstract, and for a heading.
_CNKI_OPENING = re.compile(r"\A(?:[<＜〈]正[>＞〉]|Abstract\(#br\))\s*")
_CNKI_DOI = re.compile(r"https?://link\.cnki\.net/doi/(10\.\S+)")
_EDITED_BOOK = re.compile(r"(?i)edbook|edited book|book, edited|28")
_DOI = re.compile(r"10\.\d{4,9}(?:/|%2[Ff])")


class Entry:
    """One record's values by tag. A value runs on, exactly as written, until the next tag."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.values: dict[str, list[str]] = {}

    def add(self, tag: str, value: str) -> None:
        if value.strip():
            self.values.setdefault(tag, []).append(value)

    def all(self, tags: str) -> list[str]:
        return [value for tag in tags.split("|") for value in self.values.get(tag, ())]


def read(text: str, collector: Collector, dialect: str) -> None:
    for entry in entries(text, DIALECTS[dialect]):
        collector.add(entry.line, record_of(entry, DIALECTS[dialect]))


def entries(text: str, dialect: Dialect) -> Iterator[Entry]:
    opening, closing = dialect.opening.split("|"), dialect.closing.split("|")
    entry, value = None, ""
    line, position = 1, 0
    text = _unindented(text, dialect)
    marks = dialect.tag.finditer(text)
    mark = next(marks, None)
    while mark:
        following = next(marks, None)
        name = mark[1].strip().upper()
        if entry and (name in closing or _starts_another(name, entry, value, dialect)):
            yield entry
            entry = None
        if name not in closing:
            if entry is None:
                line += text.count("\n", position, mark.start())
                position = mark.start()
                entry = Entry(line)
            value = text[mark.end() : following.start() if following else len(text)]
            if name == opening[0]:
                entry.values.setdefault(name, [])
            entry.add(name, value)
        mark = following
    if entry:
        yield entry


def _unindented(text: str, dialect: Dialect) -> str:
    """A text without the indent that all its lines have if it was pasted from a quotation."""
    for line in re.finditer(r"^([ \t]{0,20})(\S.*)", text[:200], re.MULTILINE):
        if dialect.tag.match(line[2]):
            return re.sub(f"(?m)^{line[1]}", "", text) if line[1] else text
    return text


def _starts_another(name: str, entry: Entry, last_value: str, dialect: Dialect) -> bool:
    opening = dialect.opening.split("|")
    if name in opening and name in entry.values:
        return True
    # Where records have neither a first nor a last tag, only a blank line parts them.
    return (
        not dialect.closing
        and opening[0] not in entry.values
        and (name == opening[0] or name in entry.values)
        and last_value[len(last_value.rstrip()) :].count("\n") > 1
        and bool(entry.all(dialect.fields["title"]))
    )


def record_of(entry: Entry, dialect: Dialect, *, is_own: bool = False) -> Record:
    """The record of an entry. With `is_own`, from this app's export, nothing in it is repaired."""
    kind = _kind(entry, dialect)

    def values(field: str) -> list[str]:
        tags = dialect.fields.get(f"{field} {kind}") or dialect.fields.get(field, "")
        return entry.all(tags)

    def line(field: str) -> str:
        return _WRAPPED_CHINESE.sub("", _first(values(field)))

    def addresses(field: str) -> list[str]:
        return [address_in(each) for value in values(field) for each in value.split("\n")]

    url = _first(addresses("url")) or pubmed_address(line("pubmed_id"))
    abstract = _first(values("abstract"))
    is_thesis = kind.endswith("thesis") and not is_own
    # CNKI may give the number of pages before their range.
    pages = [*(each for each in values("pages") if "-" in each), *values("pages")]
    authors, editors = _people(entry, dialect, kind)
    words = {word for name in authors for word in name.split()}
    notes = (note if is_own else without_roll_call(note, words) for note in values("note"))
    record = Record(
        title=line("title"),
        authors=authors,
        editors=editors,
        abstract=abstract if is_own else _mended(abstract, dialect),
        year=next(filter(None, map(find_year, values("year"))), None),
        keywords=dialect.keywords(values("keywords")),
        url=url,
        pdf_url=_first(link for link in addresses("pdf_url") if link.startswith("http")),
        doi=_doi(values("doi"), url),
        kind=kind,
        container=line("container") or (line("publisher") if is_thesis else ""),
        volume=line("volume"),
        issue="" if is_thesis else line("issue"),  # for a thesis, CNKI gives its own issue
        pages=_range(line("first_page"), line("last_page")) or _first(pages),
        publisher=line("publisher"),
        identifiers=edition_keys(isbn=" ".join(values("isbn")), edition=line("edition")),
        citation_key="" if line("citation_key").isdigit() else line("citation_key"),
        note=joined_notes(read_note(note, is_own=is_own) for note in notes),
    )
    return record if is_own or dialect.keywords_are_public else with_personal_keywords(record)


def _people(entry: Entry, dialect: Dialect, kind: str) -> tuple[list[str], list[str]]:
    """The authors and the editors."""

    def named(readers: NameReaders) -> list[str]:
        lists = (
            [name for value in entry.all(tags) for name in names_in(value) if name]
            for tags, names_in in readers.items()
        )
        return next(filter(None, lists), [])

    authors = named(dialect.authors)
    if kind.endswith("thesis"):  # its second names are its supervisors
        return authors, []
    editors = (named(dialect.editors_of_book) if kind == "book" else []) or named(dialect.editors)
    # EndNote has an edited book's editors where others have their authors.
    if not editors and _EDITED_BOOK.fullmatch(_first(entry.all(dialect.fields.get("kind", "")))):
        return [], authors
    return authors or ([] if editors else named(dialect.stand_ins)), editors


def _first(values: Iterable[str]) -> str:
    return next(filter(None, map(str.strip, values)), "")


def _kind(entry: Entry, dialect: Dialect) -> str:
    # In "Article; Book Chapter", the last says most.
    values = entry.all(dialect.fields.get("kind", ""))
    names = (name.strip() for value in values for name in reversed(value.split(";")))
    kind = _first(kind_of(dialect.kinds.get(name, name)) for name in names)
    if kind == "phdthesis":
        return thesis_for(_first(entry.all(dialect.fields.get("degree", ""))))
    return kind or dialect.usual_kind


def _mended(abstract: str, dialect: Dialect) -> str:
    abstract = _CNKI_OPENING.sub("", _WRAPPED_CHINESE.sub("", abstract)).replace("(#br)", "\n")
    return one_line(abstract) if dialect.wraps else abstract


def _doi(values: list[str], url: str) -> str:
    """The DOI among a field's values, which may be other identifiers, or in CNKI's address."""
    found = _first(value for value in values if _DOI.search(value) and "[pii]" not in value)
    linked = _CNKI_DOI.match(url)
    return found or (linked[1] if linked else "")


def _range(first: str, last: str) -> str:
    return last if last.startswith(f"{first}-") else "-".join(filter(None, (first, last)))
