"""Choosing the entries of a kept .bib file: from the library, or else from the file as it is."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from rapidfuzz.fuzz import ratio

from reader.formats.files.bibtex_export import Entry, entry_of
from reader.formats.identifiers import keys_of, letters
from reader.markup import plain_text
from reader.records.citing import CiteReport, UnknownKey
from reader.records.export_options import ExportOptions, VenueNames
from reader.records.paper import Paper
from reader.store import Store, views
from reader.store.citation_keys import holder_of, namesakes, paper_named
from reader.store.reserved_keys import former_title
from reader.system import Message, limits
from reader.system.messages import listed
from reader.tasks.exports import contents, tag_bibliography
from reader.writing.bib_file import BibEntry
from reader.writing.citing.output_file import standing_alone
from reader.writing.documents.citations import Citations
from reader.writing.documents.document import Place
from reader.writing.imported import added_from_bibliographies

_SAME_TITLE = 85  # percent alike


class Entries:
    """One version of the file in the making. Use it inside one `store.reading()`."""

    def __init__(
        self,
        store: Store,
        held: Mapping[str, BibEntry],
        venue_names: VenueNames,
        report: CiteReport,
        *,
        trusts_keys: bool,
    ) -> None:
        """Unless it `trusts_keys`, an entry that is `held` is replaced only by the same paper."""
        self._trusts_keys = trusts_keys
        self._store, self._held, self._report = store, held, report
        self._venue_names = venue_names
        self._papers: dict[int, Paper] = {}
        self._entries: dict[int, Entry] = {}
        self.texts: dict[str, str] = {}  # by their keys
        self.ids: dict[str, int] = {}  # of those keys whose entries are the library's

    def _entry(self, paper_id: int) -> Entry:
        if paper_id not in self._entries:
            self._load([paper_id])
        return self._entries[paper_id]

    def _load(self, ids: Iterable[int]) -> None:
        wanted = sorted(set(ids).difference(self._entries))
        for paper in contents(self._store, wanted, "bibtex", ExportOptions(marks=False))[0]:
            entry = entry_of(paper, self._venue_names).printed()
            self._papers[paper.id], self._entries[paper.id] = paper, entry

    def _named(self, keys: Iterable[str]) -> dict[str, int]:
        named = ((key, paper_named(self._store.db, key)) for key in keys)
        found = {key: paper_id for key, paper_id in named if paper_id}
        self._load(found.values())
        return found

    def library_has(self, held: BibEntry) -> bool:
        paper_id = paper_named(self._store.db, held.key)
        return bool(
            paper_id and self._entry(paper_id).text(held.key).split() == held.source.split()
        )

    def _is_other_paper(self, key: str, paper_id: int) -> bool:
        """Whether the file has another paper under the key, as another library may have written."""
        held = self._held.get(key)
        if not held or self._entry(paper_id).text(key).split() == held.source.split():
            return False
        if not (record := held.record):
            return False
        # A paper keeps the identifiers of its earlier titles, and a merged one its own.
        query = "SELECT key FROM identifiers WHERE paper_id IN (?, ?)"
        known = self._store.column(query, paper_id, holder_of(self._store.db, key))
        alike = ratio(letters(record.title), letters(self._papers[paper_id].title))
        return alike < _SAME_TITLE and keys_of(record).isdisjoint(known)

    def _add(self, key: str, paper_id: int, place: Place | None) -> None:
        if not self._trusts_keys and self._is_other_paper(key, paper_id):
            held = self._held[key].record
            clash = Message(
                "“{key}” is “{held}” in {file}, but “{title}” in this library. The file’s entry was"
                " kept. Take it out of the file to have the library’s.",
                key=key,
                held=_short(held.title if held else ""),
                file=self._report.file,
                title=_short(self._papers[paper_id].title),
            )
            self._report.problems.append(place.says(clash) if place else clash)
            self.texts[key] = standing_alone(self._held[key], key)
        else:
            self.ids[key], self.texts[key] = paper_id, self._entry(paper_id).text(key)

    def for_tag(self, tag: str) -> None:
        """The keys that the file has stay, as documents may cite them.

        So does an entry of which this library has never heard, as it is from another one.
        """
        ids = tag_bibliography(self._store, tag)
        self._load(ids)
        held, listed_ids = self._named(self._held), set(ids)
        wanted = {key: paper_id for key, paper_id in held.items() if paper_id in listed_ids}
        taken = {key.lower() for key in wanted}
        for paper_id in ids:
            if (key := self._papers[paper_id].citation_key).lower() not in taken:
                wanted[key] = paper_id
        for key, paper_id in wanted.items():
            self._add(key, paper_id, None)
        for key in self._held.keys() - held.keys():
            if former_title(self._store.db, key) is None:
                self.texts[key] = standing_alone(self._held[key], key)

    def for_documents(
        self,
        citations: Citations,
        spare: Mapping[str, BibEntry],
        nearest: Callable[[str], list[int]],
    ) -> None:
        """`spare` has entries that the file held earlier, for keys that the library lacks."""
        keeps_all = not citations.is_whole or any(d.cites_all for d in citations.documents)
        left = [key for key in self._held if keeps_all and key not in citations.elsewhere]
        named = self._named([*citations.wanted, *left])
        held = {key.lower(): entry for key, entry in {**spare, **self._held}.items()}
        spellings: dict[str, str] = {}
        for key, place in citations.wanted.items():
            first = spellings.setdefault(key.lower(), key)
            if first != key and first in self.texts and citations.all_use("bibtex"):
                mixed = Message(
                    "“{key}” is also cited as “{other}”, and bibtex accepts only one spelling.",
                    key=key,
                    other=first,
                )
                self._report.problems.append(place.says(mixed))
            elif key in named:
                self._add_cited(key, named[key], citations)
            else:
                if entry := self._held.get(key) or held.get(key.lower()):
                    self.texts[key] = standing_alone(entry, key)
                if key not in citations.optional:
                    self._report.unknown.append(self._unknown(key, place, nearest))
        self._remark_on(citations)
        for key in self.ids:
            if self._report.file and key.lower() not in held:
                self._introduce(key, citations.wanted[key])
        for key in left:
            if key.lower() in spellings:
                continue
            if key in named:
                self._add(key, named[key], None)
            else:
                self.texts[key] = standing_alone(self._held[key], key)

    def _add_cited(self, key: str, paper_id: int, citations: Citations) -> None:
        """A key that was typed by its pattern, as "wang2025learning", may mean another paper."""
        place = citations.wanted[key]
        if ids := namesakes(self._store.db, key):
            holder, *others = self._store.papers([paper_id, *ids])  # with their marks
            own = [p for p in others if self._is_own(p) and p.citation_key not in citations.wanted]
            if own and not self._is_own(holder):
                self._refuse(key, holder, own[0], place)
                return
        self._add(key, paper_id, place)

    def _is_own(self, paper: Paper) -> bool:
        return paper.mine or paper.id in self._from_bibliographies

    @cached_property
    def _from_bibliographies(self) -> set[int]:
        return set[int]().union(*added_from_bibliographies(self._store.db).values())

    def _refuse(self, key: str, holder: Paper, own: Paper, place: Place) -> None:
        if held := self._held.get(key):
            self.texts[key] = standing_alone(held, key)
        doubt = Message(
            "“{key}” is “{title}”, but you may mean your own {own}. Cite that key, or star the"
            " first paper if you mean it.",
            key=key,
            title=_short(holder.title),
            own=_described(own),
        )
        self._report.problems.append(place.says(doubt))

    def _introduce(self, key: str, place: Place) -> None:
        """Give the title of a paper that the user may never have seen, as a slip leads to one."""
        (paper,) = self._store.papers([self.ids[key]])  # with its marks
        title, count = _short(paper.title), len(namesakes(self._store.db, key))
        if count and not paper.mine:
            doubt = Message(
                "“{key}” is “{title}”. See that you meant it: {count:,} other {count:paper|papers}"
                " would have had that key.",
                key=key,
                title=title,
                count=count,
            )
            self._report.notices.append(place.says(doubt))
        elif not self._is_own(paper):
            named = Message("“{key}” is “{title}”.", key=key, title=title)
            self._report.notices.append(place.says(named))

    def _remark_on(self, citations: Citations) -> None:
        keys_by_paper, in_trash = defaultdict(list), set(views.trashed(self._store))
        for key, paper_id in self.ids.items():
            keys_by_paper[paper_id].append(key)
        for paper_id, keys in keys_by_paper.items():
            first, *others = sorted(keys)
            place, title = citations.wanted[keys[-1]], _short(self._papers[paper_id].title)
            if paper_id in in_trash:
                trashed = Message("“{key}” is in the Trash, but its entry is written.", key=first)
                self._report.notices.append(place.says(trashed))
            if others and citations.all_use("biber"):  # which lists it once, by whichever key
                entry = self._entry(paper_id)
                fields = {"ids": ", ".join(others)} | entry.fields
                self.texts[first] = entry._replace(fields=fields).text(first)
                self.texts |= dict.fromkeys(others, "")
            elif others:
                twice = Message(
                    "“{title}” is cited as {keys}, so it will be listed more than once.",
                    title=title,
                    keys=listed(keys),
                )
                self._report.notices.append(place.says(twice))

    def _unknown(self, key: str, place: Place, nearest: Callable[[str], list[int]]) -> UnknownKey:
        text = Message("No paper in the library has the key “{key}”.", key=key[:200])
        is_named = key not in self.texts and len(self._report.unknown) < limits.NAMED_IN_REPORT
        papers = self._store.found(nearest(key)) if is_named else []
        more = papers and Message("Nearest: {papers}", papers=listed(map(_described, papers)))
        if key in self.texts:
            more = Message("Its entry stays in {file}.", file=self._report.file)
        elif title := former_title(self._store.db, key):
            more = Message("It named “{title}”, which was removed.", title=_short(title))
        text = Message("{problem} {advice}", problem=text, advice=more) if more else text
        return UnknownKey(key, str(place.file), place.line, papers, place.says(text))


def _short(title: str) -> str:
    plain = " ".join(plain_text(title).split())
    return plain if len(plain) <= 70 else f"{plain[:69]}…"


def _described(paper: Paper) -> str:
    return Message("{key} (“{title}”)", key=paper.citation_key, title=_short(paper.title))
