"""What a paper's BibTeX entry said that its columns do not: `Record.bibtex`.

It holds the fields that have no column, the entry's type as "entrytype", and a column's own fields
where their TeX or their names say more than its text. Such a spelling holds only while reading it
gives the column's value, so it cannot outlive an edit, wherever that was made.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from reader.formats.fields import bibtex_fields, tex
from reader.formats.fields.bibtex_fields import SPELLINGS
from reader.formats.fields.bibtex_values import (
    mentioned_address,
    people_in,
    ungrouped,
    verbatim,
    with_others,
)
from reader.formats.fields.cleaning import find_year
from reader.formats.fields.kinds import kind_of, thesis_for
from reader.formats.fields.names.parts import name_parts
from reader.formats.identifiers import find_arxiv_id
from reader.markup import hypertext
from reader.records.paper import Record

Fields = Mapping[str, str]
TYPE = "entrytype"
_CONTAINER_FIELDS = {
    "article": "journal",
    "phdthesis": "school",
    "mastersthesis": "school",
    "techreport": "institution",
}
WITHOUT_CONTAINER = ("misc", "book", "unpublished")  # the kinds that have no usual field for one
_ARCHIVE = ("eprint", "archiveprefix", "eprinttype")
_SUBJECT_CLASSES = ("primaryclass", "eprintclass")
# bibtex's styles do not know these, so the column is written under its usual name as well.
_ONLY_IN_BIBLATEX = ("date", "journaltitle", "eventtitle")
# A command with the brace of its argument, or an escape with the brace before it.
_COMMAND = re.compile(r"\{?\\(?:[a-zA-Z]+|.) ?\{?")


class SourceEntry(NamedTuple):
    entry_type: str  # "" if the paper's `kind` says it
    fields: dict[str, str]  # as TeX, which may be broken. See `bibtex_values.expression`
    covered: frozenset[str]  # the columns that these fields state, so that none is written twice


def source_of(record: Record) -> SourceEntry:
    """What still holds of a paper's entry."""
    fields = current(record)
    entry_type = fields.pop(TYPE, "")
    stated = fields.keys() - _ONLY_IN_BIBLATEX
    covered = {column for column, names in SPELLINGS.items() if not stated.isdisjoint(names)}
    if "eprint" in fields:
        covered.add("arxiv_id")
    if record.url in addresses_in(fields) and "url" not in fields:
        covered.add("url")
    return SourceEntry(entry_type, fields, frozenset(covered))


def current(record: Record) -> dict[str, str]:
    """`Record.bibtex` without what the columns have left behind."""
    fields = {
        name: value for name, value in record.bibtex.items() if bibtex_fields.can_be_kept(name)
    }
    if not fields:
        return fields
    outdated: list[str] = []
    for column, names in SPELLINGS.items():
        if (held := [name for name in names if name in fields]) and not _agree(
            record, column, fields
        ):
            # An organization beside the publisher is a fact of its own.
            outdated += held[:1] if column in ("publisher", "issue") else held
    entry_type = fields.get(TYPE, "")
    if not bibtex_fields.is_name(entry_type) or kind_in(entry_type, fields) != record.kind:
        outdated.append(TYPE)
    if _arxiv_id_in(fields) not in ("", record.arxiv_id):
        outdated += _ARCHIVE
    if not record.arxiv_id and ("eprint" not in fields or "eprint" in outdated):
        outdated += _SUBJECT_CLASSES
    if verbatim(fields.get("url", "")) != record.url:
        outdated.append("url")
    return {name: value for name, value in fields.items() if name not in outdated}


def beyond_columns(record: Record, entry_type: str, fields: Fields) -> dict[str, str]:
    """For `Record.bibtex`: those of an entry's public fields that the record does not say."""
    kept = {name: " ".join(value.split()) for name, value in fields.items() if name != TYPE}
    for column, names in SPELLINGS.items():
        held = [name for name in names if name in kept]
        if held and _is_plain(record, column, held, kept[held[0]]):
            del kept[held[0]]
    kept = {name: text for name, text in kept.items() if not bibtex_fields.names_local_file(text)}
    if record.arxiv_id and verbatim(kept.get("eprint", record.arxiv_id)) == record.arxiv_id:
        kept = {name: value for name, value in kept.items() if name not in _ARCHIVE}
    if entry_type != record.kind and bibtex_fields.is_name(entry_type):
        kept[TYPE] = entry_type
    return kept


def usual_name(record: Record, column: str) -> str:
    """The field in which a column is written, unless the source had it in another."""
    if column == "container":
        return _CONTAINER_FIELDS.get(record.kind, "booktitle")
    return SPELLINGS[column][0]


def addresses_in(fields: Fields) -> list[str]:
    """The web addresses in running text, as plain BibTeX has no field for one."""
    found = (mentioned_address(fields[name]) for name in ("howpublished", "note") if name in fields)
    return list(filter(None, found))


def title_in(fields: Fields) -> str:
    parts = (tex.read_line(fields.get(name, "")) for name in SPELLINGS["title"])
    return ": ".join(filter(None, parts))


def year_in(fields: Fields) -> int | None:
    years = (find_year(tex.read_line(fields[name])) for name in SPELLINGS["year"] if name in fields)
    return next(filter(None, years), None)


def kind_in(entry_type: str, fields: Fields) -> str:
    if entry_type == "thesis":
        return thesis_for(fields.get("type", ""))
    return kind_of(entry_type) or "misc"


def text_in(column: str, fields: Fields) -> str:
    """What the fields give a column of plain text, such as the publisher."""
    source = next((fields[name] for name in SPELLINGS[column] if name in fields), "")
    return hypertext.as_text(tex.read_line(source))


def _is_plain(record: Record, column: str, names: list[str], source: str) -> bool:
    """Whether writing the column gives all that its fields said."""
    if names != [usual_name(record, column)]:
        return False
    if column in ("authors", "editors"):
        return not _shapes_names(source)
    if column == "year":
        return ungrouped(source) == str(record.year)
    if column == "container" and record.kind in WITHOUT_CONTAINER:
        return False
    return not _has_markup(source if column == "title" else ungrouped(source))


def _has_markup(source: str) -> bool:
    """Whether TeX says more than its letters: by braces that protect, ties, or commands."""
    if "\\" not in source:
        return "{" in source or "~" in source
    return bool(re.search("[{~]", _COMMAND.sub("", source))) or "\\" in tex.read_line(source)


@lru_cache(maxsize=64)  # every paper of a volume names the same editors
def _shapes_names(source: str) -> bool:
    """Whether bibtex would part or abbreviate a name in another way than our parts of it give."""
    if not re.search(r"\{| (?!and )[a-z]", source):
        return False
    if with_others(source) != source:
        return False
    names = tex.split_outside_braces(source, " and(?= )")
    # A list that had to be mended, as one with commas for "and", is better written anew.
    is_sound = len(names) == len(people_in(source)) and "=" not in source.replace("\\=", "")
    parted = [tex.split_outside_braces(name.strip(), ",") for name in names]
    return is_sound and max(map(len, parted)) <= 3 and any(map(_is_shaped, parted))


def _is_shaped(parts: list[str]) -> bool:
    if len(parts) == 1:
        if tex.is_one_group(parts[0]):
            return False
        # For bibtex, any word in lower case begins the family name.
        if any(word.islower() for word in name_parts(tex.read_name(parts[0]))[0].split()[1:]):
            return True
    return any("{" in _COMMAND.sub("", part) or "\\relax" in part for part in parts)


def _agree(record: Record, column: str, fields: Fields) -> bool:
    if column == "year":
        return year_in(fields) == record.year
    if column in ("authors", "editors"):
        return people_in(fields[SPELLINGS[column][0]]) == tuple(getattr(record, column))
    if column == "title":
        return hypertext.decoded(title_in(fields)).split() == record.title.split()
    value = (record.container or record.venue) if column == "container" else getattr(record, column)
    return _gist(text_in(column, fields)) == _gist(value)


def _gist(text: str) -> str:
    """A text without what an import tidies: its dashes, spaces, case and last full stop."""
    return re.sub(r"[-–\s]+", " ", text).rstrip(".").casefold()


def _arxiv_id_in(fields: Fields) -> str:
    archive = fields.get("archiveprefix", fields.get("eprinttype", "arxiv"))
    return find_arxiv_id(verbatim(fields.get("eprint", ""))) if archive.lower() == "arxiv" else ""
