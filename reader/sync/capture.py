"""Turning what has changed in the library into facts.

A change is wherever the rows differ from what the facts give. So no write needs to know of sync,
and one that was undone in time never travels.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property, partial

from sqlite_utils import Database

from reader.formats.identifiers import new_uid
from reader.records.flags import of_wording
from reader.records.paper import Record
from reader.store import clocks, journal, note_links, starters
from reader.store.importing.merging import filled
from reader.store.lists import IN_LIST, as_list
from reader.sync import ledger, rows, work
from reader.sync.citation_keys import capture_reserved
from reader.sync.facts import (
    EDIT,
    FILL,
    KNOWN,
    RECORD,
    REMOVED,
    VERSION,
    WORDING,
    as_json,
)
from reader.sync.paper_facts import Dossier, Row
from reader.sync.shapes import BLANK
from reader.sync.writers import Writer


class Capture:
    """A fact gets the clock of its write, not of the capture, so a restored row stays old."""

    def __init__(self, db: Database, writer: Writer) -> None:
        self._db = db
        self._writer = writer
        epoch, self._now = db.conn.execute("SELECT epoch, clock FROM state").fetchone()
        # A restored library may import again what it has forgotten, and so counts as another.
        self.origin = hashlib.blake2b((writer.id + epoch).encode(), digest_size=6).hexdigest()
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
        dossier, in_use = ledger.of_library(db), rows.tags_in_use(db)
        self._read_clocks([0])
        for table, held in rows.of_library(db).items():
            self._table(dossier, table, held, in_use if table == "tags" else ())
        capture_reserved(db, dossier)
        ledger.save(db, [dossier])
        ledger.capture_seen(db)

    def papers(self, changed: Collection[int]) -> None:
        ids = set(changed) - starters.unsent(self._db)
        query = f"SELECT id FROM papers WHERE id {IN_LIST}"
        present = sorted(paper_id for (paper_id,) in self._db.conn.execute(query, as_list(ids)))
        for some in ledger.in_parts(sorted(ids.difference(present))):
            self._read_clocks(some)
            gone = ledger.dossiers(self._db, "paper_id", some)
            for dossier in gone:
                if dossier.is_present:  # its marks stay facts, in case it has to come back
                    dossier.say(REMOVED, "", "", self._known_work(dossier), self._clock(dossier))
            ledger.save(self._db, gone)
        merged: list[tuple[Dossier, Row]] = []
        for some in ledger.in_parts(present):
            self._read_clocks(some)
            held = rows.papers(self._db, some)
            dossiers = self._dossiers(held)
            for paper_id, paper in held.items():
                self._paper(dossiers[paper_id], paper)
                if paper.marks["trash"].get("[]", {}).get("merged_into"):
                    merged.append((dossiers[paper_id], paper.marks["trash"]["[]"]))
                else:
                    self._trash(dossiers[paper_id], paper.marks["trash"].get("[]"))
            ledger.save(self._db, list(dossiers.values()))
        for dossier, row in merged:  # last, as by now every survivor is in the ledger
            self._read_clocks([dossier.paper_id])
            self._trash(dossier, row)
            ledger.save(self._db, [dossier])

    @cached_property
    def _links(self) -> work.Links:
        return work.Links(note_links.linking(self._db).values())

    def _known_work(self, dossier: Dossier) -> list[str]:
        return sorted(dossier.work() | dossier.links_in(self._links))

    def _read_clocks(self, ids: Sequence[int]) -> None:
        execute, wanted = self._db.conn.execute, as_list(ids)
        found = execute(f"SELECT * FROM clocks WHERE paper_id {IN_LIST}", wanted)
        self._clocks = {row[:4]: row[4] for row in found}
        query = f"SELECT paper_id, clock FROM identities WHERE paper_id {IN_LIST}"
        self._births = defaultdict(int, execute(query, wanted))

    def _clock(self, dossier: Dossier, table: str = "", item: str = "[]", *columns: str) -> int:
        if table in ("follow_positions", "identifiers", "claims"):  # which have no clocks
            return int(self._now)
        paper_id, rest = dossier.paper_id, "".join(json.loads(item))
        own = (self._clocks.get((paper_id, table, rest, name), 0) for name in ("", *columns))
        return max(self._births[paper_id], *own)

    def _dossiers(self, held: dict[int, rows.Held]) -> dict[int, Dossier]:
        db = self._db
        found = {each.paper_id: each for each in ledger.dossiers(db, "paper_id", held)}
        new = {paper.uid: paper_id for paper_id, paper in held.items() if paper_id not in found}
        known = {uid: each for each in ledger.dossiers(db, "uid", new) for uid in each.uids}
        placed, starter_ids = [], starters.unrecorded(db) if new else set()
        for uid, paper_id in new.items():
            dossier = known.get(uid)
            if dossier and not (dossier.records and not dossier.is_present):
                # Its uid is another row's, or that of a paper whose marks came without it.
                dossier, uid = None, new_uid()
                db.conn.execute("UPDATE identities SET uid = ? WHERE paper_id = ?", [uid, paper_id])
            found[paper_id] = dossier = dossier or Dossier([uid])
            dossier.paper_id = paper_id
            if dossier.records:
                dossier.say(REMOVED, "", "", None, self._clock(dossier))
            else:
                paper = held[paper_id]
                more: Row = {"keys": sorted(paper.keys), "added_at": paper.added_at}
                is_unasked = paper.marks["arrivals"] or paper_id in starter_ids
                more |= {"by": self._writer.id, "is_claim": not is_unasked}
                self._record(dossier, paper.fields, self._clock(dossier), **more)
                if not paper.marks["trash"]:
                    self._keep_if_put_back(dossier)
            placed.append(dossier)
        ledger.place(db, placed)
        return found

    def _keep_if_put_back(self, dossier: Dossier) -> None:
        """Outside a group, a paper has no facts to show that its user took it out of the Trash."""
        when = self._clocks.get((dossier.paper_id, "trash", "", ""))
        if when and journal.entries(self._db, "clock = ? AND NOT from_sync", when, limit=1):
            dossier.keep_for({f"back:{when}"})

    def _record(self, dossier: Dossier, fields: Row, clock: int, **more: object) -> None:
        stated = {name: fields[name] for name in BLANK if fields[name] != BLANK[name]}
        record = {"fields": stated, **more}
        digest = hashlib.blake2b(repr(record).encode(), digest_size=6).hexdigest()
        record |= {"origin": self.origin, "rank": dossier.paper_id}
        dossier.say(RECORD, digest, "", record, clock)

    def _fields(self, dossier: Dossier, paper: rows.Held) -> None:
        unedited, edits, edited = dossier.unedited_fields(), dossier.edits(), paper.fields["edited"]
        if not edits and paper.fields == unedited | {"edited": []}:
            return
        clock = partial(self._clock, dossier, "papers", "[]")
        imported = {name: (unedited if name in edited else paper.fields)[name] for name in BLANK}
        if filled(before := Record(**unedited), Record(**imported)) != before:
            # As a record, so that imports on two computers combine as they would on one.
            more = {"keys": [], "added_at": paper.added_at, "is_later": True}
            self._record(dossier, imported, clock(*BLANK), **more)
            unedited = dossier.unedited_fields()
        for name in BLANK:
            edit = [paper.fields[name]] if name in edited else None
            if edit != ([edits[name]] if name in edits else None):
                dossier.say(EDIT, "", name, edit, clock(name))
            if not edit and imported[name] != unedited[name]:
                dossier.say(FILL, "", name, [imported[name]], clock(name))

    def _paper(self, dossier: Dossier, paper: rows.Held) -> None:
        clock = partial(self._clock, dossier)
        if dossier.was_removed:
            dossier.say(REMOVED, "", "", None, clock())
        self._fields(dossier, paper)
        changed_keys, note = paper.keys ^ dossier.identifiers(), paper.marks["notes"].get("[]")
        for key in sorted(changed_keys):
            row = () if key in paper.keys else None
            dossier.say("identifiers", as_json([key]), "", row, clock("identifiers"))
        if note and of_wording(note["text"]) in changed_keys:
            # It was changed and changed back, and must not pass for an old copy.
            self._version(dossier, "notes", "[]", note["text"])
        for table in dossier.shapes:
            if table not in ("identifiers", "trash"):
                self._table(dossier, table, paper.marks[table])
        if any(fact.kind != RECORD for fact in dossier.said):
            # Or another computer could replace one of them unknowingly, and then delete the paper.
            dossier.keep_for(dossier.choices())

    def _trash(self, dossier: Dossier, row: Row | None) -> None:
        db, shown = self._db, dossier.row("trash", "[]")
        if row and (survivor := row["merged_into"]):
            if shown and ledger.paper_of(db, shown["merged_into"]) == survivor:
                return
            row = {"merged_into": ledger.root_of(db, survivor)}
        if row != shown:
            when = self._clock(dossier, "trash", "[]", "merged_into")
            dossier.say("trash", "[]", "", row and [row["merged_into"]], when)
            if row:
                dossier.say(KNOWN, self._writer.id, "", self._known_work(dossier), when)
            else:
                dossier.keep_for({f"back:{when}"})

    def _table(
        self, dossier: Dossier, table: str, held: dict[str, Row], needed: Collection[str] = ()
    ) -> None:
        if not (held or dossier.items(table)):
            return
        shown, doubles = dossier.rows(table, needed), dossier.doubles(table)
        for item in sorted({*held, *shown}):
            if held.get(item) != shown.get(item):
                for each in (item, *doubles.get(item, ())):
                    self._row(dossier, table, each, held.get(each))

    def _row(self, dossier: Dossier, table: str, item: str, row: Row | None) -> None:
        shape, clock = dossier.shapes[table], partial(self._clock, dossier, table, item)
        if shape.text:
            text = row[shape.text] if row else ""
            if text != dossier.wordings(table, item).text():
                self._version(dossier, table, item, text)
        for name, columns in shape.parts.items():
            values = None if row is None else [row[column] for column in columns]
            if values != dossier.part(table, item, name) and (values is not None or not name):
                dossier.say(table, item, name, values, clock(*columns))

    def _version(self, dossier: Dossier, table: str, item: str, text: str) -> None:
        name, version = dossier.wordings(table, item).next_version(text, self._writer.computer)
        when = self._clock(dossier, table, item, dossier.shapes[table].text)
        dossier.say(table, item, VERSION + name, version, when)
        dossier.say(table, item, WORDING + name, text, when)
