"""Reads BibTeX and BibLaTeX."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bibtexparser.model import Block, Entry, ParsingFailedBlock, String
from bibtexparser.splitter import Splitter

from reader.formats.collector import Collector
from reader.formats.fields import bibtex_fields, source_entry, tex
from reader.formats.fields.bibtex_values import (
    MONTHS,
    mentioned_address,
    people_in,
    ungrouped,
    verbatim,
)
from reader.formats.fields.cleaning import RecordError, check_length, too_deep
from reader.formats.fields.export_fields import restored
from reader.formats.fields.kinds import kind_of
from reader.formats.fields.notes import is_database_remark, joined_notes
from reader.formats.fields.personal_keywords import is_from_manager, with_personal_keywords
from reader.formats.fields.printed_notes import is_printed, sounds_personal
from reader.formats.fields.rows import address_in
from reader.formats.fields.terms import without_tags
from reader.formats.fields.venues import presentation_in
from reader.formats.identifiers import edition_keys, find_arxiv_id
from reader.records.paper import Record
from reader.system import Message, limits

# Each block that fails is reported as a problem; the parser would print it too.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_KEYLESS = re.compile(
    r"^([ \t]*+@(?!string|comment|preamble)\w++[ \t]*+\{)(?=\s*+[\w-]++\s*+=\s*+[{\"\d])",
    re.MULTILINE | re.IGNORECASE,
)
_NOTE_FIELDS = ("comment", "annote", "annotation", "review", "notes", "note")
_ANY_NOTE = re.compile("comment|annot|note|remark|review")  # names that add nothing to the text
_TAG_FIELDS = ("tags", "mendeley-tags", "groups")
_INHERITED = (bibtex_fields.OF_THE_VENUE - {"note", "pages", "type", "biburl"}) | {"author"}
_MOST_PARENTS = 4
_LONGEST_UNKNOWN = 300  # characters in a field of no known meaning, past which it is prose
_BROKEN = Message("The entry is cut off, or lacks a brace, a quote or a comma.")
_ENTRY_START = re.compile(r"^(?=[ \t]*+@\w++[ \t]*+[{(])", re.MULTILINE)
_NEXT_START = re.compile(r"@\w*+[ \t]*+[{(]?\Z")  # which a broken block may end with
_HIDDEN_BACKSLASH = "\ufdd0"  # a code that no text may hold
_Fields = dict[str, str]


class Source(NamedTuple):
    """One entry of a file."""

    line: int
    entry_type: str  # in lower case
    key: str
    fields: _Fields  # as TeX, with @strings expanded and what a crossref hands down
    block: Entry


def entries(text: str, collector: Collector) -> list[Source]:
    """A file's entries, volumes too. The collector is told of those that cannot be read."""
    strings: _Fields = {}
    found: list[Source] = []
    # Strings that are made of strings could otherwise grow without bound.
    allowance = 10 * len(text) + limits.FIELD_CHARACTERS
    for line, block in _blocks(text):
        with collector.skipping_faults(line):
            if isinstance(block, String):
                strings[block.key.lower()] = value = _value(block.value, block.key, strings)
                allowance -= len(value)
            elif isinstance(block, Entry):
                fields = _fields(block, strings)
                found.append(Source(line, block.entry_type, block.key, fields, block))
                allowance -= sum(map(len, fields.values()))
            elif isinstance(block, ParsingFailedBlock):
                raise RecordError(_BROKEN)
        if allowance < 0:
            raise collector.failure(line, Message("Its @string abbreviations expand too far."))
    by_key = {each.key.lower(): each for each in found}
    return [each._replace(fields=_with_inherited(each.fields, by_key)) for each in found]


def read(text: str, collector: Collector) -> None:
    found = entries(text, collector)
    is_managed = any(is_from_manager(each.key, each.fields) for each in found)
    parents = {each.fields["crossref"].lower() for each in found if "crossref" in each.fields}
    volume: _Fields = {}
    unprinted: list[int] = []
    for at, (line, entry_type, key, fields, block) in enumerate(found):
        if entry_type == "xdata":
            continue
        if entry_type == "proceedings":
            volume = {} if at else _handed_down(block, fields)
            # PMLR opens a file with the volume's own entry, so a first one is no problem.
            if not at and (key.lower() in parents or _heads_its_papers(volume, found[1:])):
                continue
            volume = {}
            if key.lower() in parents:
                collector.skip(line, Message("The entry is a volume of proceedings, not a paper."))
                continue
        elif entry_type == "inproceedings" and "booktitle" not in fields:
            fields = volume | fields
        with collector.skipping_faults(line):
            record = record_of(entry_type, key, fields, is_managed=is_managed)
            collector.add(line, with_personal_keywords(record) if is_managed else record)
            if record.note and "note" in fields and "note" not in record.bibtex:
                unprinted += [line] * (not is_database_remark(ungrouped(fields["note"])))
    if unprinted:
        collector.notices.append(
            Message(
                "In {count:,} {count:entry|entries} of {file}, first on line {line}, “note” may be"
                " a remark of yours. It is in the paper’s note, and no bibliography prints it"
                " unless you add it in Edit details.",
                count=len(unprinted),
                file=collector.name,
                line=unprinted[0],
            )
        )


def _heads_its_papers(volume: _Fields, following: Sequence[Source]) -> bool:
    """Whether a file is one volume's papers, rather than a bibliography that cites the volume."""
    papers = sum(each.entry_type == "inproceedings" for each in following)
    titles = Counter(each.fields.get("booktitle") for each in following)
    return 2 * papers > len(following) and 2 * max(titles.values()) > len(following)


def _blocks(text: str) -> Iterator[tuple[int, Block]]:
    text = _KEYLESS.sub(r"\1,", text)
    if "\\{" in text or "\\}" in text:
        text = "".join(map(_with_every_brace_counted, _ENTRY_START.split(text)))
    line, start, end = 1, 0, 0
    for block in Splitter(text).split().blocks:
        # The parser's own count misses a line that ends in a backslash. The search begins after
        # the last block, which may be a broken one that holds a copy of this one.
        if (found := text.find(raw := block.raw or "", end)) >= 0:
            line, start, end = line + text.count("\n", start, found), found, found + len(raw)
            if next_start := _NEXT_START.search(raw, max(raw.rfind("@"), 1)):
                end = found + next_start.start()
        # A repeated key or field is an error to the parser, and usual in real exports.
        while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        yield line, block


def _with_every_brace_counted(entry: str) -> str:
    r"""Hide the backslash before a brace that bibtex counts and our parser would not: "{C:\}"."""
    if entry.count("\\{") == entry.count("\\}") or entry.count("{") != entry.count("}"):
        return entry
    return re.sub(r"\\(?=[{}])", _HIDDEN_BACKSLASH, entry)


def _fields(entry: Entry, strings: Mapping[str, str]) -> _Fields:
    values: dict[str, list[str]] = {}
    for field in entry.fields:
        # What comes before the last line is a comment.
        name = field.key.rpartition("\n")[2].strip().lower()
        if (value := _value(field.value, name, strings)).strip():
            values.setdefault(name, []).append(value)
    separators = {"keywords": ";", "keyword": ";", "author": " and ", "editor": " and "}
    separators |= dict.fromkeys(_NOTE_FIELDS, "\n\n")
    return {
        name: separators[name].join(dict.fromkeys(texts)) if name in separators else texts[0]
        for name, texts in values.items()
    }


def _value(source: str, name: str, strings: Mapping[str, str]) -> str:
    if source.count("{") > limits.NESTING_DEPTH < tex.deepest_nesting(source):
        raise too_deep()
    # Without its comma, a value swallows the next field.
    if "=" in source and len(tex.split_outside_braces(source, "=", quotes=True)) > 1:
        raise RecordError(_BROKEN)
    parts = tex.split_outside_braces(source, "#", quotes=True) if "#" in source else [source]
    texts = []
    for part in map(str.strip, parts):
        if part[:1] in ("{", '"'):
            texts.append(part[1 : part.rfind("}" if part[0] == "{" else '"')])
        else:
            macro = part.lower()
            is_month = macro in MONTHS and name in ("month", "urlmonth")
            texts.append(strings.get(macro, f"#{macro}#" if is_month else part))
    check_length(sum(map(len, texts)), name)
    return "".join(texts).replace(_HIDDEN_BACKSLASH, "\\")


def _with_inherited(fields: _Fields, by_key: Mapping[str, Source], depth: int = 3) -> _Fields:
    """The fields with those that `xdata` and `crossref` lead to. A circle ends at the depth."""
    for name in ("xdata", "crossref") if depth else ():
        for key in fields[name].split(",")[:_MOST_PARENTS] if name in fields else ():
            if parent := by_key.get(key.strip().lower()):
                its_own = _with_inherited(parent.fields, by_key, depth - 1)
                fields = _handed_down(parent.block, its_own) | fields
    return fields


def _handed_down(entry: Entry, fields: _Fields) -> _Fields:
    inherited = {name: value for name, value in fields.items() if name in _INHERITED}
    if "title" in fields and kind_of(entry.entry_type) == "book":
        inherited.setdefault("booktitle", fields["title"])
    return {name: value for name, value in inherited.items() if len(value) < 1000}


def record_of(entry_type: str, key: str, fields: _Fields, *, is_managed: bool = False) -> Record:
    def first(*names: str) -> str:
        return next((fields[name] for name in names if name in fields), "")

    def line(*names: str) -> str:
        return tex.read_line(first(*names))

    def exact(*names: str) -> str:
        return verbatim(first(*names))

    fields = restored(fields)
    tags = [tag for name in _TAG_FIELDS for tag in _terms(first(name))]
    public, notes = _parted(entry_type, fields, is_managed)
    container = line("sourcevenue", *bibtex_fields.SPELLINGS["container"])
    if "sourcevenue" in fields:  # the venue's name beside it is an export's own wording
        public = {name: public[name] for name in public if name not in ("booktitle", "journal")}
    if "sourcetitle" in fields:
        del public["title"]
    arxiv_id, pdf = _arxiv_id(fields, container), exact("pdf")
    record = Record(
        title=source_entry.title_in(fields),
        authors=list(people_in(first("author"))),
        editors=list(people_in(first("editor"))),
        abstract=tex.read_abstract(_unwrapped(first("abstract", "abstractnote"))),
        venue=line("shortvenue") or ("arXiv" if arxiv_id and not container else ""),
        year=source_entry.year_in(fields),
        keywords=without_tags(_terms(first("keywords", "keyword", "author_keywords")), tags),
        url=address_in(exact("url", "ee")) or _mentioned_address(fields, container),
        pdf_url=address_in(pdf) if pdf.startswith(("http://", "https://")) else "",
        code_url=address_in(exact("software", "code")),
        doi=exact("doi"),
        arxiv_id=arxiv_id,
        openreview_id=exact("openreview"),
        presentation=presentation_in(first("presentation", "section")),
        kind=source_entry.kind_in(entry_type, fields),
        container=container,
        volume=line("volume"),
        issue=line("number", "issue"),
        pages=line("pages"),
        publisher=line("publisher", "organization"),
        identifiers=edition_keys(
            isbn=line("isbn"), edition=line("edition"), chapter=line("chapter")
        ),
        citation_key=key,
        other_keys=exact("ids").replace(",", " ").split(),
        status="read" if line("readstatus") == "read" else "unread",
        tags=tags,
        note=joined_notes(tex.read_note(note) for note in notes if not is_database_remark(note)),
    )
    if "url" in fields and record.url in source_entry.addresses_in(public):
        public["url"] = record.url  # or the mention would pass for its only place
    record.bibtex = source_entry.beyond_columns(record, entry_type, public)
    return record


def _parted(entry_type: str, fields: _Fields, is_managed: bool) -> tuple[_Fields, list[str]]:
    """What an entry says of the work, and the reader's own remarks. The rest is bookkeeping."""
    public: _Fields = {}
    remarks = {name: ungrouped(fields[name]) for name in _NOTE_FIELDS if name in fields}
    for name, value in fields.items():
        if name == "note":
            if is_printed(
                remarks[name], is_managed=is_managed, is_required=entry_type == "unpublished"
            ):
                public[name] = value
                del remarks[name]
        elif bibtex_fields.is_well_known(name):
            public[name] = value
        elif bibtex_fields.is_for_remarks(name):
            remarks.setdefault(name, value if _ANY_NOTE.search(name) else f"{name}: {value}")
        elif bibtex_fields.is_bibliographic(name) and len(value) <= _LONGEST_UNKNOWN:
            if sounds_personal(value):
                remarks[name] = f"{name}: {value}"
            else:
                public[name] = value
    return public, list(remarks.values())


def _unwrapped(abstract: str) -> str:
    inner = ungrouped(abstract)
    return abstract if inner == abstract else inner.replace("\n   ", " ")


def _mentioned_address(fields: _Fields, container: str) -> str:
    """A web address in `howpublished` or `note`, as plain BibTeX has no field for one."""
    for name in ("howpublished",) if container else ("howpublished", "note"):
        if address := mentioned_address(fields.get(name, "")):
            return address
    return ""


def _arxiv_id(fields: _Fields, container: str) -> str:
    if fields.get("archiveprefix", fields.get("eprinttype", "arxiv")).lower() == "arxiv" and (
        found := find_arxiv_id(verbatim(fields.get("eprint", fields.get("arxivid", ""))))
    ):
        return found
    places = (fields.get("volume", ""), fields.get("howpublished", ""), fields.get("note", "")[:40])
    remarks = " ".join((container, *places))
    named = re.search(r"(?:arxiv: ?|CoRR abs/)(\S+)", remarks, re.IGNORECASE)
    return find_arxiv_id(named[1]) if named else ""


def _terms(source: str) -> list[str]:
    source = ungrouped(source)
    parts = tex.split_outside_braces(source, ";")
    if len(parts) == 1:
        parts = tex.split_outside_braces(source, ",")
    return [term for part in parts if (term := tex.read_line(part))]
