"""A paper's BibTeX entry as a user edits it: its type, its title's TeX, and a list of fields."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from reader.formats.fields import bibtex_fields, source_entry, tex
from reader.formats.fields.bibtex_fields import SPELLINGS
from reader.formats.fields.bibtex_values import MONTHS, expression
from reader.formats.fields.capitals import protected
from reader.formats.fields.kinds import kind_to_export
from reader.formats.fields.source_entry import TYPE, WITHOUT_CONTAINER
from reader.formats.fields.tex_lines import written_line, written_title
from reader.formats.fields.venues import extra_venue, well_known_venue
from reader.formats.identifiers import edition_of, find_arxiv_id
from reader.records.paper import Record
from reader.system import ReaderError, limits

ENTRY_TYPES = (
    *("article", "inproceedings", "book", "incollection", "inbook", "proceedings", "phdthesis"),
    *("mastersthesis", "techreport", "manual", "booklet", "unpublished", "misc"),
    *("online", "software", "dataset", "patent", "thesis", "report", "collection"),  # biblatex's
)
_LISTED_COLUMNS = ("container", "volume", "issue", "pages", "publisher")
_IN_BOXES = frozenset(
    """title author editor year entrytype abstract keywords url pdf software code doi ids
    shortvenue""".split()  # noqa: SIM905
)
_LINE = re.compile(r"\s*([^=]*?)\s*=\s*(.*?)\s*", re.DOTALL)


class EntryForm(NamedTuple):
    entry_type: str
    title: str  # as TeX
    fields: str  # a line for each, as in a .bib file


def form_of(record: Record) -> EntryForm:
    from reader.formats.files.bibtex_export import entry_of

    said = source_entry.current(record)
    title = entry_of(replace(record, provisional_title=False)).fields.get("title", "")
    lines = (f"{name} = {expression(value)}" for name, value in _listed(record, said).items())
    return EntryForm(said.get(TYPE) or kind_to_export(record).bibtex, title, "\n".join(lines))


def _listed(record: Record, said: Mapping[str, str]) -> dict[str, str]:
    """The fields that have no box of their own."""
    typed = replace(record, kind=kind_to_export(record).bibtex)
    listed: dict[str, str] = {}
    for column in _LISTED_COLUMNS:
        text = getattr(record, column)
        if column == "container" and not (record.venue == "arXiv" and record.arxiv_id):
            text = text or record.venue
        if held := {name: said[name] for name in SPELLINGS[column] if name in said}:
            listed |= held
        elif text:
            text = re.sub("-+", "--", text) if column == "pages" else text
            listed[source_entry.usual_name(typed, column)] = written_line(text)
    listed |= {name: value for name, value in edition_of(record).items() if value}
    return listed | {name: value for name, value in said.items() if name not in _IN_BOXES}


def changes(record: Record, form: EntryForm) -> dict[str, Any]:
    """The record's fields that a form changes. Raises a `ReaderError` for a mistake in it."""
    before, said = form_of(record), source_entry.current(record)
    if form == before:
        return {}
    entry_type, old = form.entry_type.strip().lstrip("@").lower(), _listed(record, said)
    if not bibtex_fields.is_name(entry_type) or entry_type in ("string", "comment", "preamble"):
        raise ReaderError("“{name}” cannot be the type of an entry.", name=entry_type[:40])
    _check_braces("title", form.title)
    fields = old.copy() if form.fields == before.fields else _read(form.fields, old)
    after = replace(record, kind=kind_to_export(record).bibtex)
    was_in = source_entry.usual_name(after, "container")
    after.kind = source_entry.kind_in(entry_type, fields)
    if (
        was_in in fields
        and fields[was_in] == old.get(was_in)
        and after.kind not in WITHOUT_CONTAINER
    ):
        fields.setdefault(source_entry.usual_name(after, "container"), fields.pop(was_in))
    for column in _LISTED_COLUMNS:
        if (text := source_entry.text_in(column, fields)) != source_entry.text_in(column, old):
            setattr(
                after, column, re.sub(r" ?(?:-+|–) ?", "-", text) if column == "pages" else text
            )
    if after.container != record.container:
        _follow_container(after, record)
    in_boxes = {name: said[name] for name in ("author", "editor", "year", "url") if name in said}
    if fields.get("date") != old.get("date") and "date" in fields:
        after.year = source_entry.year_in({"date": fields["date"]})
        in_boxes.pop("year", None)
    title = {"title": " ".join(form.title.split())}
    if form.title != before.title or fields.get("subtitle") != old.get("subtitle"):
        after.title = source_entry.title_in(fields | title)
    elif "title" not in said:
        title = {}
    after.bibtex = source_entry.beyond_columns(after, entry_type, fields) | in_boxes | title
    if entry_type == before.entry_type and not record.kind and TYPE not in after.bibtex:
        after.kind = ""  # still a guess, which follows the venue
    names = ("title", "venue", "year", "kind", "bibtex", *_LISTED_COLUMNS)
    found = {name: getattr(after, name) for name in names}
    found = {name: value for name, value in found.items() if value != getattr(record, name)}
    # An edition may have come from the identifiers, and is then removed by naming none.
    return found | ({"bibtex": after.bibtex} if old.keys() - fields.keys() else {})


def with_year(record: Record, typed: str) -> dict[str, str] | None:
    """`Record.bibtex` for a year as it was typed, such as "2020a". None if it stays as it is."""
    fields = {name: value for name, value in record.bibtex.items() if name != "year"}
    if typed.strip() not in ("", str(record.year)):
        fields["year"] = written_line(typed)
    return None if fields == record.bibtex else fields


def lost_fields(before: Record, after: Record) -> list[str]:
    """The names of the fields that an edit removes, but for the one that names the venue."""
    old, new = (_listed(each, source_entry.current(each)) for each in (before, after))
    gone = [name for name in old if name not in new and name not in SPELLINGS["container"]]
    return gone + ["editor"] * bool(before.editors and not after.editors)


def _follow_container(after: Record, before: Record) -> None:
    """Give a paper the venue of its new container, unless it has a short name of its own."""
    if after.container and not extra_venue(before):
        after.venue = well_known_venue(after.container) or after.container
    if after.container == after.venue:
        after.container = ""


def _read(text: str, old: Mapping[str, str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for line in _statements(text):
        if not (found := _LINE.fullmatch(line)):
            raise ReaderError(
                "“{line}” is no field. Write one on each line, such as: address = {{Oslo}}",
                line=line.strip()[:40],
            )
        name, source = found[1].lower(), found[2].removesuffix(",").rstrip()
        _check_braces(name, source)
        value = " ".join(_value(name, source).split())
        if name in fields:
            raise ReaderError("The field “{name}” is there twice.", name=name)
        is_arxivs = name == "eprint" and name not in old and find_arxiv_id(value)
        if name in _IN_BOXES or is_arxivs:
            raise ReaderError(
                "“{name}” has a box of its own. Take it out here, and change it there.", name=name
            )
        if value:
            fields[name] = value
    check(fields)
    return fields


def _statements(text: str) -> list[str]:
    """A text's fields. One may be wrapped, and several may be pasted on one line."""
    statements: list[str] = []
    for line in filter(str.strip, text.splitlines()):
        is_open = statements and statements[-1].count("{") > statements[-1].count("}")
        if is_open and not re.match(r"\s*[\w-]+\s*=", line):
            statements[-1] += f" {line}"
        else:
            statements.append(line)
    between = r",(?=\s*[\w-]+\s*=)"
    return [
        each for line in statements for each in tex.split_outside_braces(line, between, quotes=True)
    ]


def _value(name: str, source: str) -> str:
    """A value in BibTeX's own form, or as bare text."""
    parts = [part.strip() for part in tex.split_outside_braces(source, "#", quotes=True)]
    texts = []
    for part in parts:
        if name == "month" and part.lower() in MONTHS:
            texts.append(f"#{part.lower()}#")
        elif tex.is_one_group(part) or re.fullmatch(r'"(?:[^"]|\\")*"', part):
            texts.append(part[1:-1])
        else:
            return source
    return "".join(texts)


def _check_braces(name: str, source: str) -> None:
    depth = 0
    for brace in re.findall("[{}]", source):  # as bibtex counts them, even after a backslash
        depth += 1 if brace == "{" else -1
        if not 0 <= depth <= limits.NESTING_DEPTH:
            break
    if depth:
        raise ReaderError("The braces in “{name}” do not pair up.", name=name[:40])


def check(fields: Mapping[str, str]) -> None:
    """Raise a `ReaderError` if these cannot be a paper's `bibtex`."""
    if len(fields) > limits.ENTRY_FIELDS:
        raise ReaderError("The entry has more than {limit} fields.", limit=limits.ENTRY_FIELDS)
    if sum(map(len, fields.values())) > limits.FIELD_CHARACTERS:
        raise ReaderError(
            "The entry has more than {limit:,} characters.", limit=limits.FIELD_CHARACTERS
        )
    for name, value in fields.items():
        if not bibtex_fields.is_name(name):
            raise ReaderError(
                "“{name}” cannot be a field’s name, which is one word in Latin letters.",
                name=name[:40],
            )
        if name in bibtex_fields.READ_WHOLE and name != "url":
            raise ReaderError("The field “{name}” cannot be set here.", name=name)
        if bibtex_fields.is_private(name) or bibtex_fields.names_local_file(value):
            raise ReaderError(
                "“{name}” looks private, and this entry goes to whoever gets your .bib file."
                " Keep it in your note.",
                name=name,
            )


def with_braces_kept(title: str, source: str) -> str:
    """A changed title as TeX, in which the words that stay have the braces that they had."""
    if tex.is_one_group(source):
        return f"{{{written_line(title)}}}"
    pieces = (piece.strip(",.:;?!()") for piece in tex.split_outside_braces(source, " "))
    braced = {read: piece for piece in pieces if "{" in piece and (read := tex.read_line(piece))}
    words = "|".join(map(re.escape, sorted(braced, key=len, reverse=True)))
    parts = re.split(rf"(?<![^\W_])({words})(?![^\W_])", title) if braced else [title]
    return "".join(braced[part] if at % 2 else _written(part) for at, part in enumerate(parts))


def _written(text: str) -> str:
    """A part of a title, with the spaces at its ends. Its acronyms get braces."""
    inner = text.strip()
    kept = {start for start, _ in protected(inner)}
    return text.replace(inner, written_title(inner, kept)) if inner else text
