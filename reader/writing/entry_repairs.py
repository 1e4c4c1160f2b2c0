"""Putting one entry right: which of its fields each kind of difference changes."""

import re
from collections.abc import Collection
from dataclasses import replace

from reader.formats.fields import tex
from reader.formats.fields.bibtex_values import parted_at_and, with_others
from reader.formats.fields.kinds import kind_of
from reader.formats.fields.ordinals import in_figures
from reader.formats.fields.tex_lines import written_line
from reader.formats.files.bibtex_export import entry_of
from reader.formats.identifiers import letters
from reader.records.bylines import is_cut_short, named
from reader.records.checks import CheckedEntry, Field
from reader.store.importing.cited_venues import is_unpublished
from reader.store.importing.persons import is_one_person
from reader.store.importing.publications import has_preprint_doi
from reader.writing.bib_file import BibEntry
from reader.writing.checking import editions
from reader.writing.entry_layout import EntryLayout
from reader.writing.venue_wording import CONTAINER_FIELDS, VenueWordings, edition_marks

_ANY_CONTAINER = (*CONTAINER_FIELDS, "howpublished", "school", "institution")
# Each with the field that some entries have in its place.
_PLACE_IN_VENUE = {"volume": "", "number": "issue", "pages": "", "publisher": "organization"}
_IDS = ("doi", "eprint", "arxivid")
_ADDRESSES = ("url", "pdf", "ee")
_NOT_PRINTED = ("file", "abstract", "annote", "annotation", "comment", "ids", "biburl")
_OTHER_VENUE_NAMES = ("shortvenue", "sourcevenue", "shortjournal", "eventtitle")
_ABOUT_A_VOLUME = ("editor", "series", "address", "location", "isbn", "issn")
_MAY_NAME_ARCHIVE = ("note", "eid", "type", "series", "pubstate", "addendum", "archive")
_ARXIV_ID = r"(?:\d{4}\.\d{4,5}|[a-z.-]+/\d{7})(?:v\d+)?"
_ONLY_PREPRINT = re.compile(
    r"(?:\[[\w., -]{1,40}\]|\W|(?:arxiv|(?:bio|med|chem|tech)rxiv|ssrn|corr|abs|pre-?print"
    rf"|e-?prints?|prepublished|submitted|under review)(?![a-z])|{_ARXIV_ID})*+",
    re.IGNORECASE,
)
_ARXIV_ISSN = "2331-8422"
_AND = re.compile(r"(?<!\s)\s++and\s+", re.IGNORECASE)


class EntryRepairs:
    def __init__(self, entry: BibEntry, row: CheckedEntry, wordings: VenueWordings) -> None:
        assert row.record
        self._entry, self._said, self._record = entry, row.entry, row.record
        self._was_preprint = is_unpublished(row.entry) or not row.entry.venue
        self._has_wrong_year = any(each.field == "year" for each in row.differences)
        self._wordings = wordings
        self._layout = EntryLayout(entry)
        self._kind, self._right = entry_of(replace(row.record, bibtex={}), wordings.length)
        self.doubtful: list[str] = []  # fields that were kept, but may be of the former venue

    def source_with(self, fields: Collection[Field]) -> str:
        """The entry's source, with the record's word for these fields."""
        moves = "venue" in fields
        if "title" in fields:
            self._mend_title()
        if "authors" in fields:
            self._mend_authors()
        if "arxiv_id" in fields:
            self._mend_arxiv_id()
        if "doi" in fields or (moves and self._was_preprint and has_preprint_doi(self._said)):
            self._mend_doi()
        if moves or ("year" in fields and self._names_other_edition()):
            self._mend_venue(moves=moves)
        if "year" in fields or (moves and not self._has_wrong_year):
            self._mend_year(is_news=moves and self._was_preprint)
        for name in ("volume", "pages"):
            if name in fields:
                self._take(name)
        return self._layout.source

    def _take(self, name: str, after: str = "") -> None:
        """Give a field the record's value, or remove it if the record has none."""
        if name not in self._right:
            self._layout.remove(name)
        elif not (self._layout.value(name) and self._agrees(name, self._right[name])):
            self._layout.set(name, self._right[name], after=after)

    def _agrees(self, name: str, text: str) -> bool:
        return _words(self._entry.fields.get(name, "")) == _words(text)

    def _mend_title(self) -> None:
        parts = {"title": self._right["title"]}
        if "subtitle" in self._entry.fields:
            title, *rest = tex.split_outside_braces(parts["title"], ": ")
            if title.count("$") % 2 == 0:
                parts = {"title": title, "subtitle": ": ".join(rest)}
        for name in ("title", "subtitle"):
            old = self._entry.fields.get(name, "").strip()
            if not (text := parts.get(name, "")):
                self._layout.remove(name)
            elif tex.read_line(old) != tex.read_line(text):
                # A second pair of braces is how some people keep all of a title's capitals.
                is_braced = tex.is_one_group(old) and not text.startswith("\\")
                self._layout.set(name, f"{{{text}}}" if is_braced else text)

    def _mend_authors(self) -> None:
        """Names that were right stay as they were written, and a list that was cut short does."""
        written = _names_in(with_others(self._entry.fields.get("author", "")))
        said = named(self._said.authors)
        written = [each for each in written if each != "others"]
        if len(written) != len(said):  # as with commas for "and", where no piece is one name
            written = []
        is_given_first = bool(written) and not any("," in each for each in written)
        by_family: dict[str, list[str]] = {}
        for each in written:
            by_family.setdefault(_family(each), []).append(each)
        names = []
        for name in _names_in(self._right.get("author", "")):
            alike = by_family.get(_family(name), [])
            if same := next((each for each in alike if _is_same_name(each, name)), ""):
                alike.remove(same)
            names.append(same or (_given_first(name) if is_given_first else name))
        if is_cut_short(self._said.authors) and 0 < len(said) < len(names):
            names[len(said) :] = ["others"]
        own_joint = _AND.search(self._layout.value("author"))
        if names:
            self._layout.set("author", (own_joint[0] if own_joint else " and ").join(names))

    def _mend_year(self, *, is_news: bool) -> None:
        year, layout = str(self._record.year or ""), self._layout
        if not year:
            return
        if is_news:
            layout.remove("month", "day")  # when it was posted
        if "date" in layout.names and (is_news or year not in layout.value("date")):
            layout.set("date", year)
        has_year = "year" in layout.names or "date" not in layout.names
        if has_year and year not in layout.value("year"):
            layout.set("year", year)

    def _mend_doi(self) -> None:
        layout, new = self._layout, self._right.get("doi", "")
        self._replace_mentions(self._said.doi, new, "doi.org/")
        if "doi" in layout.names or not self._said.doi:
            self._take("doi")

    def _mend_arxiv_id(self) -> None:
        layout, new = self._layout, self._record.arxiv_id
        self._replace_mentions(self._said.arxiv_id, new, "arxiv")
        if not new:
            layout.remove("archiveprefix", "eprinttype", "primaryclass", "eprintclass")

    def _replace_mentions(self, old: str, new: str, site: str) -> None:
        """An id may also stand in a note, in "arXiv preprint arXiv:…", or in an address."""
        layout = self._layout
        spelling = re.escape(old).replace("_", r"(?:\{\\_\}|\\?_)")
        mention = re.compile(rf"{spelling}(?:v\d+)?(?!\d)", re.IGNORECASE)
        for name in dict.fromkeys(layout.names if old else ()):
            value = layout.value(name)
            if name in _NOT_PRINTED or not mention.search(value):
                continue
            is_address = name in _ADDRESSES
            if new and (not is_address or site in value.lower()):
                text = new if is_address or name in _IDS else written_line(new)
                layout.set_value(name, text.join(mention.split(value)))
            elif is_address:
                self._take(name)
            elif name in _IDS or _ONLY_PREPRINT.fullmatch(mention.sub("", value)):
                layout.remove(name)

    def _names_other_edition(self) -> bool:
        """Whether a wrong year also shows in the venue's name, or in the volume referred to."""
        record, fields = self._record, self._entry.fields
        said = next((fields[name] for name in CONTAINER_FIELDS if name in fields), "")
        known = editions.listed(record.venue)
        number = (record.year or 0) - known.numbered_from + 1 if known else 0
        recorded = edition_marks(f"{record.container} {record.year} {record.volume} {number}")
        is_named_wrongly = not edition_marks(in_figures(number, said)) <= recorded
        has_parents_year = "crossref" in fields and not {"year", "date"} & {*self._layout.names}
        return self._said.venue == record.venue and (has_parents_year or is_named_wrongly)

    def _mend_venue(self, *, moves: bool) -> None:
        """Without `moves`, the venue was right, and only its edition was not."""
        layout = self._layout
        if moves and kind_of(self._entry.entry_type) != kind_of(self._kind):
            layout.set_type(self._kind)
            layout.remove("type")  # of a report or a thesis
        last = self._name_venue(moves=moves)
        if "crossref" in layout.names:
            layout.remove("crossref")
            if self._said.year and not {"year", "date"} & {*layout.names}:
                layout.set("year", str(self._said.year), after=last)
        for name, alias in _PLACE_IN_VENUE.items():
            if moves or not {name, alias} & {*layout.names}:
                self._mend_place(name, alias, after=last)
            last = name if name in layout.names else last
        if self._was_preprint:
            self._drop_archive()
        else:
            self.doubtful = [name for name in _ABOUT_A_VOLUME if name in layout.names]

    def _mend_place(self, name: str, alias: str, after: str) -> None:
        """Only a preprint gains fields, as any other entry has as many as its owner wants."""
        layout, fields = self._layout, self._entry.fields
        if alias in layout.names and self._agrees(alias, self._right.get(name, "")):
            if not self._agrees(name, fields.get(alias, "")):
                layout.remove(name)
            return
        layout.remove(alias)
        if name in fields or alias in fields or self._was_preprint:
            self._take(name, after)

    def _name_venue(self, *, moves: bool) -> str:
        """Put the record's venue where the entry had its own. Returns the name of that field."""
        layout = self._layout
        own = [name for name in _ANY_CONTAINER if name in layout.names]
        if "howpublished" in own and re.search(r"url|://", layout.value("howpublished")):
            own.remove("howpublished")  # an address, which is not the venue's name
        name = next((each for each in _ANY_CONTAINER if each in self._right), "")
        text = self._right.get(name, "")
        if name == "journal" and self._is_biblatex:
            name = "journaltitle"
        if own and not moves:
            name = own[0]
        if own and name and name not in own:
            layout.rename(own[0], name)
        layout.remove(*(each for each in own if each != name), *_OTHER_VENUE_NAMES)
        wording = self._wordings.of(self._record, self._entry)
        after = next((each for each in reversed(layout.names) if each in ("title", "author")), "")
        if name and wording and wording.abbreviation:
            layout.set_value(name, wording.abbreviation, after=after)
        elif name:
            layout.set(name, wording.text if wording else text, after=after)
        return name

    @property
    def _is_biblatex(self) -> bool:
        """A field of plain BibTeX suits biblatex too, so only a sure sign counts."""
        fields = self._entry.fields
        if "journal" in fields or "journaltitle" in fields:
            return "journal" not in fields
        return self._wordings.has_journaltitles or ("date" in fields and "year" not in fields)

    def _drop_archive(self) -> None:
        """Remove what says only that it is a preprint. Its `eprint` and address still hold."""
        layout = self._layout
        said = {name: self._entry.fields.get(name, "") for name in _MAY_NAME_ARCHIVE}
        layout.remove(
            *(name for name in said if said[name] and _ONLY_PREPRINT.fullmatch(said[name]))
        )
        if _ARXIV_ISSN in layout.value("issn"):
            layout.remove("issn")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", tex.read_line(text).casefold())


def _names_in(source: str) -> list[str]:
    return list(filter(None, parted_at_and(source)))


def _plain(name: str) -> str:
    family, *rest = tex.split_outside_braces(name, ",")
    return tex.read_name(" ".join([*rest[-1:], family]).strip())


def _family(name: str) -> str:
    return letters(_plain(name).rpartition(" ")[2])


def _is_same_name(written: str, recorded: str) -> bool:
    return is_one_person(_plain(written), _plain(recorded))


def _given_first(name: str) -> str:
    """Turned round only where bibtex would then find the same family name."""
    parts = [each.strip() for each in tex.split_outside_braces(name, ",")]
    is_simple = len(parts) == 2 and " " not in parts[0] and not re.search(r"(?:^| )[a-z]", parts[1])
    return f"{parts[1]} {parts[0]}" if is_simple else name
