"""All the facts about one paper, or about the library, and the rows that follow from them.

Nothing here may depend on the library that it runs in, or on the order in which facts came.
"""

import json
from collections.abc import Collection, Iterable
from typing import Any

from reader.formats.fields.citation_keys import is_own_key
from reader.formats.identifiers import as_spelt_now
from reader.markup.old_highlights import converted
from reader.records import line_merge
from reader.records.flags import WANTED, of_wording
from reader.records.paper import Record
from reader.store.highlights import by_passage, from_row, to_row
from reader.store.importing.merging import filled
from reader.store.mine import DERIVED_CLOCK
from reader.sync.facts import (
    CLASH,
    EDIT,
    FILL,
    KEPT,
    KNOWN,
    LATEST_CLOCK,
    LIBRARY,
    NULL,
    RECORD,
    REMOVED,
    VERSION,
    WORDING,
    Fact,
    as_json,
)
from reader.sync.shapes import BLANK, OF_LIBRARY, OF_PAPERS
from reader.sync.text_versions import TextVersions, Version
from reader.sync.work import ALL, CLAIM, Links, digest

Row = dict[str, Any]
_WORK = [table for table, shape in OF_PAPERS.items() if shape.is_work]
_CHOICES = (("statuses", ""), ("stars", "stage"), ("highlights", "colour"))  # tables and parts
_ByField = dict[str, dict[str, Fact]]  # and then by subject


def _fields_in(record: Row) -> Row:
    return BLANK | {name: value for name, value in record["fields"].items() if name in BLANK}


class PaperFacts:
    """The facts about one paper, under all of its uids, or about the library.

    A paper that several libraries had before they first synced has a uid from each, and a new fact
    is stated for all of them. So a removal that names only one uid was made before the others were
    known, and leaves their marks alone. That makes a first sync a union.
    """

    def __init__(self, uids: list[str], paper_id: int = 0) -> None:
        self.uids = uids
        self.paper_id = paper_id  # that the paper has or last had in this library, or 0
        self.shapes = OF_LIBRARY if uids == [LIBRARY] else OF_PAPERS
        self.said: list[Fact] = []  # stated here, and not yet saved in the ledger
        self._facts: dict[str, dict[str, _ByField]] = {}  # by kind and item
        self._records: list[Row] | None = None

    @property
    def root(self) -> str:
        return self.uids[0]

    def learn(self, fact: Fact) -> None:
        fields = self._facts.setdefault(fact.kind, {}).setdefault(fact.item, {})
        fields.setdefault(fact.field, {})[fact.subject] = fact
        if fact.kind == RECORD:
            self._records = None

    def say(self, kind: str, item: str, field: str, value: object, clock: int) -> None:
        """State a fact. It outranks those that it replaces, however wrong any clock is."""
        clock = max([clock, *(old.clock + 1 for old in self._on(kind, item, field))])
        is_for_good = kind == RECORD or field.startswith((VERSION, WORDING))
        for uid in self.uids[:1] if is_for_good else self.uids:
            self.said.append(Fact(uid, kind, item, field, clock, as_json(value)))
            self.learn(self.said[-1])

    def items(self, kind: str) -> Collection[str]:
        said = self._facts.get(kind, {})
        return {*said, *self._rival_adders()} if kind == "claims" else said

    def _fields(self, kind: str, item: str) -> _ByField:
        return self._facts.get(kind, {}).get(item, {})

    def _on(self, kind: str, item: str, field: str) -> Iterable[Fact]:
        return self._fields(kind, item).get(field, {}).values()

    def winner(self, kind: str, item: str, field: str) -> Fact | None:
        """The fact that holds among the paper's uids: any value beats null, and then the latest."""
        facts = self._on(kind, item, field)
        return max(facts, key=lambda fact: (fact.value != NULL, *fact[4:]), default=None)

    def value(self, kind: str, item: str, field: str) -> Any:
        if fact := self.winner(kind, item, field):
            return json.loads(fact.value)
        return [] if kind == "claims" and item in self._adders() else None

    # Rows

    def text_versions(self, table: str, item: str) -> TextVersions:
        versions, texts = {}, {}
        for field in self._fields(table, item):
            if field.startswith(WORDING):
                texts[field.removeprefix(WORDING)] = self.value(table, item, field)
            elif field.startswith(VERSION) and (fact := self.winner(table, item, field)):
                said = json.loads(fact.value)
                rare = "may_be_copy" in said, said.get("heir", "")
                version = Version(fact.clock, said["by"], said["parents"], *rare)
                versions[field.removeprefix(VERSION)] = version
        return TextVersions(
            versions,
            texts,
            lambda text: table == "notes" and of_wording(text) in self.identifiers(),
        )

    def outdated(self) -> list[Fact]:
        """The facts with a version's whole text that later versions make needless."""
        return [
            fact
            for table, shape in self.shapes.items()
            if shape.text
            for item, fields in self._facts.get(table, {}).items()
            if sum(field.startswith(WORDING) for field in fields) > 1
            for name in self.text_versions(table, item).outdated
            for fact in self._on(table, item, WORDING + name)
        ]

    def part(self, table: str, item: str, name: str) -> list[Any] | None:
        values: list[Any] | None = self.value(table, item, name)
        return self.shapes[table].defaults.get(name) if values is None else values

    def row(self, table: str, item: str, *, is_needed: bool = False) -> Row | None:
        """The row that the facts give. None if it was removed, or if a part has yet to arrive.

        With `is_needed`, a removed row is given too, as for a tag that a paper still has.
        """
        shape, row = self.shapes[table], {}
        if shape.text:
            row[shape.text] = self.text_versions(table, item).text()
        if not (is_needed or any(row.values()) or self.value(table, item, "") is not None):
            return None
        if table == "trash" and self._is_kept_from_trash():
            return None
        for name, columns in shape.parts.items():
            if columns:
                values = self.part(table, item, name)
                if values is None and (table, name) == ("tags", "name"):
                    values = json.loads(item)  # a paper has the tag, so its key stands in for now
                if values is None:
                    return None
                row.update(zip(columns, values, strict=True))
        if table == "highlights" and not row["page"]:
            # Release 2's facts may quote HTML tags. Every computer converts them as the migration
            # does, so all agree and nothing has to be sent.
            abstract = self.fields()["abstract"] if self.records else ""
            return to_row(converted(from_row(row), abstract))
        return row

    def rows(self, table: str, needed: Collection[str] = ()) -> dict[str, Row]:
        """A table's rows by item. Two highlights of one passage are one, with both comments."""
        rows = self._own_rows(table, needed)
        for first, others in self.doubles(table).items():
            for comment in [rows.pop(item)["comment"] for item in others]:
                rows[first]["comment"] = line_merge.united(rows[first]["comment"], comment, None)
        return rows

    def _own_rows(self, table: str, needed: Collection[str] = ()) -> dict[str, Row]:
        items = sorted({*self.items(table), *needed})
        found = ((item, self.row(table, item, is_needed=item in needed)) for item in items)
        return {item: row for item, row in found if row is not None}

    def doubles(self, table: str) -> dict[str, list[str]]:
        """For each passage, the highlight that is shown, with the others that it stands for."""
        if table != "highlights" or len(self.items(table)) < 2:
            return {}
        every = (from_row(row | {"uid": item}) for item, row in self._own_rows(table).items())
        return {first.uid: [each.uid for each in rest] for first, *rest in by_passage(every)}

    def identifiers(self) -> set[str]:
        """The paper's identifiers and flags."""
        keys = {as_spelt_now(key) for record in self.records for key in record["keys"]}
        for item in sorted(self.items("identifiers")):
            is_there = self.value("identifiers", item, "") is not None
            (keys.add if is_there else keys.discard)(as_spelt_now(json.loads(item)[0]))
        return keys

    # The paper itself

    @property
    def records(self) -> list[Row]:
        """The paper as each import left it, oldest first. Empty while its own batch is late."""
        if self._records is None:
            facts = sorted(self._record_facts(), key=lambda fact: (fact.clock, fact))
            self._records = [json.loads(fact.value) for fact in facts]
        return self._records

    def rank(self) -> tuple[int, int]:
        """A sort key that puts papers in the order in which they were added."""
        return min(fact.clock for fact in self._record_facts()), self.records[0]["rank"]

    def origins(self) -> list[str]:
        return sorted({record["origin"] for record in self.records if "is_later" not in record})

    def _adders(self) -> set[str]:
        """The computers that imported the paper, not by a follow, each as the item of a claim."""
        firsts = (record for record in self.records if "is_later" not in record)
        is_new = bool(self.items("arrivals"))  # a follow brought it: release 2's only sign
        return {
            as_json([record.get("by", record["origin"])])
            for record in firsts
            if record.get("is_claim", not is_new)
        }

    def _rival_adders(self) -> Collection[str]:
        """The adders whose claims need a row, which none does while there is only one."""
        return self._adders() if len(self.records) > 1 and len(self.origins()) > 1 else ()

    def _record_facts(self) -> list[Fact]:
        return [fact for item in self.items(RECORD) for fact in self._on(RECORD, item, "")]

    def unedited_fields(self) -> Row:
        first, *others = map(_fields_in, self.records)
        if others := [other for other in others if other != first]:
            record = Record(**first)
            for other in others:
                record = filled(record, Record(**other))
            first = {name: getattr(record, name) for name in BLANK}
            first["citation_key"] = self._best_key()
        return first | self._values(FILL)

    def _best_key(self) -> str:
        """The main citation key among the records'. The user's own beats a made-up one."""

        def rank(record: Row) -> tuple[bool, ...]:
            fields = Record(**_fields_in(record))
            is_made = not is_own_key(fields, self.identifiers())
            return "is_later" in record, is_made, fields.second_hand

        return str(_fields_in(min(self.records, key=rank))["citation_key"])

    def edits(self) -> Row:
        return self._values(EDIT)

    def fields(self) -> Row:
        edits = self.edits()
        return self.unedited_fields() | edits | {"edited": sorted(edits)}

    def _values(self, kind: str) -> Row:
        said = ((name, self.value(kind, "", name)) for name in self._fields(kind, ""))
        return {name: value[0] for name, value in said if name in BLANK and value}

    def key_clock(self, folded: str) -> int:
        """Since when the paper has had a citation key, which is given in lower case."""
        stated = [
            (json.loads(f.value)["fields"].get("citation_key"), f) for f in self._record_facts()
        ]
        for kind in (EDIT, FILL):
            facts = self._on(kind, "", "citation_key")
            stated += (((json.loads(f.value) or [""])[0], f) for f in facts)
        for item in self.items("citation_keys"):
            stated += ((json.loads(item)[0], f) for f in self._on("citation_keys", item, ""))
        clocks = (fact.clock for key, fact in stated if key and key.lower() == folded)
        return min(clocks, default=LATEST_CLOCK)

    def unstated_keys(self) -> list[str]:
        """The other citation keys that libraries first gave the paper, which no fact has yet."""
        if len(self.records) < 2:
            return []
        keys = {_fields_in(each)["citation_key"] for each in self.records if "is_later" not in each}
        stated = {json.loads(item)[0] for item in self.items("citation_keys")}
        if len(keys) < 2:
            return []
        return sorted(
            keys.difference(stated, self.items(CLASH), ["", self.fields()["citation_key"]])
        )

    # Whether the paper is there

    @property
    def is_present(self) -> bool:
        return bool(self._record_facts()) and (
            not self.was_removed or bool(self._unknown_work(REMOVED))
        )

    @property
    def was_removed(self) -> bool:
        removers = {fact.subject for fact in self._on(REMOVED, "", "") if fact.value != NULL}
        return bool(removers) and all(fact.subject in removers for fact in self._record_facts())

    def _marks(self) -> set[str]:
        """A name for the paper's star and `mine`, and each tag, highlight, PDF and text version."""
        names = set()
        for table in _WORK:
            for item in self.items(table):
                if self.value(table, item, "") is not None:
                    names.add(table + item)
                if self.shapes[table].text:
                    names.update(self.text_versions(table, item).with_words())
        # A derived `mine` is no work of its own, and whoever removed the paper never saw it.
        mine = self.winner("mine", "[]", "")
        if mine and mine.clock > DERIVED_CLOCK and any(json.loads(mine.value) or ()):
            names.add("mine")
        return names

    def choices(self) -> set[str]:
        """A name for each status, stage, colour and edit. A later one can replace any of these."""
        names = {EDIT + digest(as_json(each)) for each in self.edits().items()}
        for table, part in _CHOICES:
            for item in self.items(table):
                fact = self.winner(table, item, part)
                if fact and self.value(table, item, "") is not None:
                    names.add(table + item + fact.value)
        return names

    def keep_for(self, names: set[str]) -> None:
        """State that this work keeps the paper. At clock 0, two computers state the same fact."""
        for name in sorted(names.difference(self.items(KEPT))):
            self.say(KEPT, name, "", True, 0)

    def keep_as_put_back(self, clock: int) -> None:
        """Count it as work that the user took the paper out of the Trash at this clock."""
        self.keep_for({f"back:{clock}"})

    def work(self) -> set[str]:
        """The names of all that a user has done with the paper. See work.py."""
        names = {ALL, *self._marks(), *self.choices(), *self.items(KEPT)}
        names |= self._standing({*self.items("claims"), *self._adders()})
        if self.value("identifiers", as_json([WANTED]), "") is not None:
            names.add(WANTED)
        return names

    def _standing(self, claims: Iterable[str]) -> set[str]:
        """The names of those of the claims that were not withdrawn."""
        return {CLAIM + each for each in claims if self.value("claims", each, "") is not None}

    def is_wanted_only_by(self, writer: str) -> bool:
        return self.work() <= {ALL, CLAIM + as_json([writer])}

    def links_in(self, links: Links) -> set[str]:
        """The names of those of the links that lead to this paper."""
        if not links:
            return set()
        other_keys = (json.loads(item)[0] for item in self.items("citation_keys"))
        return links.to([self.fields()["citation_key"], *other_keys, *self.identifiers()])

    def known_work(self, kind: str) -> set[str]:
        """The work known to whoever deleted the paper (`REMOVED`) or trashed it (`KNOWN`)."""
        facts = (fact for item in self.items(kind) for fact in self._on(kind, item, ""))
        return set().union(*(json.loads(fact.value) or () for fact in facts))

    @property
    def is_spared(self) -> bool:
        """Whether the paper was deleted or trashed, but stays for work done elsewhere."""
        is_trashed = self.value("trash", "[]", "") is not None
        return (self.was_removed and self.is_present) or (
            is_trashed and not self.row("trash", "[]")
        )

    def _unknown_work(self, kind: str) -> set[str]:
        known = self.known_work(kind)
        if ALL in known:
            return self.work() - known
        # Release 2 names only marks. It neither writes nor reads these other facts.
        newer = {*self.items(KEPT), *self._standing(self._facts.get("claims", ()))}
        return (self._marks() - known) | (newer if kind == REMOVED else set())

    def _is_kept_from_trash(self) -> bool:
        unknown = self._unknown_work(KNOWN)
        if any(self.value("trash", "[]", "") or ()):  # whoever imported it has the merged paper
            return any(not name.startswith(CLAIM) for name in unknown)
        if any(name.startswith(CLAIM) for name in self.known_work(KNOWN)):
            # Both had imported it, so the Trash is a mark like any other. That of a starter paper,
            # or of one from a follow, says nothing about another computer's import.
            unknown -= {CLAIM + adder for adder in self._adders()}
        return bool(unknown)
