"""Turning what has changed in the library into facts.

A change is wherever the rows differ from what the facts give. So no write needs to know of sync,
and one that was undone in time never travels.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property, partial

from sqlite_utils import Database

from reader.formats.identifiers import new_uid
from reader.records.flags import of_wording
from reader.records.paper import Record
from reader.store import clocks, journal, note_links, starters, tag_versions
from reader.store.importing.merging import filled
from reader.store.lists import IN_LIST, as_list, in_parts
from reader.sync import ledger, rows, work
from reader.sync.citation_keys import capture_reserved
from reader.sync.facts import EDIT, FILL, KNOWN, RECORD, REMOVED, VERSION, WORDING, as_json
from reader.sync.paper_facts import PaperFacts, Row
from reader.sync.shapes import BLANK
from reader.sync.writers import Writer


class Capture:
    """States the library's changes as facts.

    A fact gets the clock of its write, not of the capture, so a restored row stays old.
    """

    def __init__(self, db: Database, writer: Writer) -> None:
        self._db = db
        self._writer = writer
        epoch, self._now = db.conn.execute("SELECT epoch, clock FROM state").fetchone()
        # A restored library may import again what it has forgotten, and so counts as another.
        self.origin = work.digest(writer.id + epoch)
        self._clocks: dict[clocks.Field, int] = {}
        self._births: dict[int, int] = {}

    def everything(self) -> None:
        execute = self._db.conn.execute
        done = ledger.captured(self._db)
        (latest,) = execute("SELECT revision FROM state").fetchone()
        if done and done.revision != latest:
            changed = execute("SELECT paper_id FROM revisions WHERE revision > ?", [done.revision])
            # A link in another paper's note touches a starter paper without changing it.
            self.papers({paper_id for (paper_id,) in changed} | starters.unrecorded(self._db))
            self.library()
            ledger.set_captured(self._db, latest)

    def library(self) -> None:
        db = self._db
        facts, in_use = ledger.of_library(db), rows.tags_in_use(db)
        self._read_clocks([0])
        for table, held in rows.of_library(db).items():
            self._table(facts, table, held, in_use if table == "tags" else ())
        capture_reserved(db, facts)
        ledger.save(db, [facts])
        ledger.capture_seen(db)

    def papers(self, changed: Collection[int]) -> None:
        ids = set(changed) - starters.unsent(self._db)
        query = f"SELECT id FROM papers WHERE id {IN_LIST}"
        present = sorted(paper_id for (paper_id,) in self._db.conn.execute(query, as_list(ids)))
        for some in in_parts(sorted(ids.difference(present))):
            self._read_clocks(some)
            gone = ledger.of_papers(self._db, "paper_id", some)
            for facts in gone:
                if facts.is_present:  # its marks stay facts, in case it has to come back
                    facts.say(REMOVED, "", "", self._known_work(facts), self._clock(facts))
            ledger.save(self._db, gone)
        merged: list[tuple[PaperFacts, Row]] = []
        for some in in_parts(present):
            self._read_clocks(some)
            held = rows.papers(self._db, some)
            by_id = self._facts_of(held)
            for paper_id, paper in held.items():
                self._paper(by_id[paper_id], paper)
                if paper.marks["trash"].get("[]", {}).get("merged_into"):
                    merged.append((by_id[paper_id], paper.marks["trash"]["[]"]))
                else:
                    self._trash(by_id[paper_id], paper.marks["trash"].get("[]"))
            ledger.save(self._db, list(by_id.values()))
        for facts, row in merged:  # last, as by now every survivor is in the ledger
            self._read_clocks([facts.paper_id])
            self._trash(facts, row)
            ledger.save(self._db, [facts])

    @cached_property
    def _links(self) -> work.Links:
        return work.Links(note_links.linking(self._db).values())

    def _known_work(self, facts: PaperFacts) -> list[str]:
        return sorted(facts.work() | facts.links_in(self._links))

    def _read_clocks(self, ids: Sequence[int]) -> None:
        execute, wanted = self._db.conn.execute, as_list(ids)
        found = execute(f"SELECT * FROM clocks WHERE paper_id {IN_LIST}", wanted)
        self._clocks = {row[:4]: row[4] for row in found}
        query = f"SELECT paper_id, clock FROM identities WHERE paper_id {IN_LIST}"
        self._births = defaultdict(int, execute(query, wanted))

    def _clock(self, facts: PaperFacts, table: str = "", item: str = "[]", *columns: str) -> int:
        if table in ("follow_positions", "identifiers", "claims"):  # which have no clocks
            return int(self._now)
        paper_id, rest = facts.paper_id, "".join(json.loads(item))
        own = (self._clocks.get((paper_id, table, rest, name), 0) for name in ("", *columns))
        if table == "mine":  # a derived one must be older than any choice, and so than its paper
            return max(own) or self._births[paper_id]
        return max(self._births[paper_id], *own)

    def _facts_of(self, held: dict[int, rows.StoredPaper]) -> dict[int, PaperFacts]:
        db = self._db
        found = {each.paper_id: each for each in ledger.of_papers(db, "paper_id", held)}
        new = {paper.uid: paper_id for paper_id, paper in held.items() if paper_id not in found}
        known = {uid: each for each in ledger.of_papers(db, "uid", new) for uid in each.uids}
        placed, starter_ids = [], starters.unrecorded(db) if new else set()
        for uid, paper_id in new.items():
            facts = known.get(uid)
            if facts and not (facts.records and not facts.is_present):
                # Its uid is another row's, or that of a paper whose marks came without it.
                facts, uid = None, new_uid()
                db.conn.execute("UPDATE identities SET uid = ? WHERE paper_id = ?", [uid, paper_id])
            found[paper_id] = facts = facts or PaperFacts([uid])
            facts.paper_id = paper_id
            if facts.records:
                facts.say(REMOVED, "", "", None, self._clock(facts))
            else:
                paper = held[paper_id]
                more: Row = {"keys": sorted(paper.keys), "added_at": paper.added_at}
                is_unasked = paper.marks["arrivals"] or paper_id in starter_ids
                more |= {"by": self._writer.id, "is_claim": not is_unasked}
                self._record(facts, paper.fields, self._clock(facts), **more)
                if not paper.marks["trash"]:
                    self._keep_if_put_back(facts)
            placed.append(facts)
        ledger.place(db, placed)
        return found

    def _keep_if_put_back(self, facts: PaperFacts) -> None:
        """Note a return from the Trash before the first sync, which no other fact would show."""
        when = self._clocks.get((facts.paper_id, "trash", "", ""))
        if when and journal.entries(self._db, "clock = ? AND NOT from_sync", when, limit=1):
            facts.keep_as_put_back(when)

    def _record(self, facts: PaperFacts, fields: Row, clock: int, **more: object) -> None:
        stated = {name: fields[name] for name in BLANK if fields[name] != BLANK[name]}
        record = {"fields": stated, **more}
        digest = work.digest(repr(record))
        record |= {"origin": self.origin, "rank": facts.paper_id}
        facts.say(RECORD, digest, "", record, clock)

    def _fields(self, facts: PaperFacts, paper: rows.StoredPaper) -> None:
        unedited, edits, edited = facts.unedited_fields(), facts.edits(), paper.fields["edited"]
        if not edits and paper.fields == unedited | {"edited": []}:
            return
        clock = partial(self._clock, facts, "papers", "[]")
        imported = {name: (unedited if name in edited else paper.fields)[name] for name in BLANK}
        if filled(before := Record(**unedited), Record(**imported)) != before:
            # As a record, so that imports on two computers combine as they would on one.
            more = {"keys": [], "added_at": paper.added_at, "is_later": True}
            self._record(facts, imported, clock(*BLANK), **more)
            unedited = facts.unedited_fields()
        for name in BLANK:
            edit = [paper.fields[name]] if name in edited else None
            if edit != ([edits[name]] if name in edits else None):
                facts.say(EDIT, "", name, edit, clock(name))
            if not edit and imported[name] != unedited[name]:
                facts.say(FILL, "", name, [imported[name]], clock(name))

    def _paper(self, facts: PaperFacts, paper: rows.StoredPaper) -> None:
        clock = partial(self._clock, facts)
        if facts.was_removed:
            facts.say(REMOVED, "", "", None, clock())
        self._fields(facts, paper)
        changed_keys, note = paper.keys ^ facts.identifiers(), paper.marks["notes"].get("[]")
        for key in sorted(changed_keys):
            row = () if key in paper.keys else None
            facts.say("identifiers", as_json([key]), "", row, clock("identifiers"))
        if note and of_wording(note["text"]) in changed_keys:
            # The note was changed and changed back, and must not pass for an old copy.
            self._version(facts, "notes", "[]", note["text"])
        for table in facts.shapes:
            if table not in ("identifiers", "trash"):
                self._table(facts, table, paper.marks[table])
        if any(fact.kind not in (RECORD, "mine") for fact in facts.said):
            # Or another computer could overrule a choice unknowingly, and then delete the paper.
            facts.keep_for(facts.choices())

    def _trash(self, facts: PaperFacts, row: Row | None) -> None:
        db, shown = self._db, facts.row("trash", "[]")
        if row and (survivor := row["merged_into"]):
            if shown and ledger.paper_of(db, shown["merged_into"]) == survivor:
                return
            row = {"merged_into": ledger.root_of(db, survivor)}
        if row != shown:
            when = self._clock(facts, "trash", "[]", "merged_into")
            facts.say("trash", "[]", "", row and [row["merged_into"]], when)
            if row:
                facts.say(KNOWN, self._writer.id, "", self._known_work(facts), when)
            else:
                facts.keep_as_put_back(when)

    def _table(
        self, facts: PaperFacts, table: str, held: dict[str, Row], needed: Collection[str] = ()
    ) -> None:
        if not (held or facts.items(table)):
            return
        shown, doubles = facts.rows(table, needed), facts.doubles(table)
        for item in sorted({*held, *shown}):
            if held.get(item) != shown.get(item):
                for each in (item, *doubles.get(item, ())):
                    self._row(facts, table, each, held.get(each))

    def _row(self, facts: PaperFacts, table: str, item: str, row: Row | None) -> None:
        shape, clock = facts.shapes[table], partial(self._clock, facts, table, item)
        if shape.text:
            text = row[shape.text] if row else ""
            if text != facts.text_versions(table, item).text():
                self._version(facts, table, item, text)
        for name, columns in shape.parts.items():
            values = None if row is None else [row[column] for column in columns]
            if values != facts.part(table, item, name) and (values is not None or not name):
                facts.say(table, item, name, values, clock(*columns))

    def _version(self, facts: PaperFacts, table: str, item: str, text: str) -> None:
        heir = tag_versions.heir_key(self._db, *json.loads(item)) if table == "tags" else ""
        versions = facts.text_versions(table, item)
        name, version = versions.next_version(text, self._writer.computer, heir)
        when = self._clock(facts, table, item, facts.shapes[table].text)
        facts.say(table, item, VERSION + name, version, when)
        facts.say(table, item, WORDING + name, text, when)
