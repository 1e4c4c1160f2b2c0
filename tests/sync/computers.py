"""Libraries that stand for computers, and a way to compare them."""

import gzip
import json
import os
from contextlib import suppress
from dataclasses import asdict
from unittest import mock

from reader.session import Session
from reader.store import Store, stars
from reader.sync import batches
from reader.sync.consent import NO_ANSWER, Answer, Question
from reader.system.errors import FormatError
from tests import samples

JOIN = Answer(joins=True)
YES = Answer(goes_on=True, joins=True)
KEEP_RESTORED = Answer(keeps_restored=True)


class Computer:
    """Any other attribute is its session's."""

    def __init__(self, place, name, shared):
        self.name, self.folder, self.shared = name, place / name, shared
        self.session = Session(Store.open(self.folder))
        shared.mkdir(exist_ok=True)

    def __getattr__(self, name):
        return getattr(self.session, name)

    def synced(self, answer=JOIN, only_sends=False):
        """Or the question, if it asks one that the answer does not settle."""
        with mock.patch.dict(os.environ, READER_COMPUTER=self.name):
            return self.session.sync(self.shared, answer, only_sends)

    def sync(self, answer=JOIN):
        synced = self.synced(answer)
        assert not isinstance(synced, Question), synced.lines
        if synced.failure:
            raise synced.failure
        return synced.report

    def send(self):
        self.synced(only_sends=True)

    def asked(self):
        """What a sync with no answer asks, having written nothing to the folder."""
        before = files_in(self.shared)
        question = self.synced(NO_ANSWER)
        assert (type(question), files_in(self.shared)) == (Question, before)
        return question

    def add(self, *records):
        return samples.add(self.store, *records, label="Import")

    @property
    def ids(self):
        return [
            paper_id for (paper_id,) in self.store.db.execute("SELECT id FROM papers ORDER BY id")
        ]

    @property
    def papers(self):
        return self.store.papers(self.ids)

    def paper(self, paper_id):
        return self.store.papers([paper_id])[0]

    def titled(self, title):
        (paper,) = (paper for paper in self.papers if paper.title == title)
        return paper

    def contents(self):
        """All that must be the same on every computer."""
        db, keys = self.store.db, {paper.id: paper.citation_key for paper in self.papers}
        assert len({key.lower() for key in keys.values()}) == len(keys)
        merged = dict(db.execute("SELECT paper_id, merged_into FROM trash"))
        papers = {}
        for paper in self.papers:
            fields = asdict(paper) | {"merged_into": keys.get(merged.get(paper.id))}
            papers[paper.citation_key] = fields | dict.fromkeys(("id", "uid", "added_at"))
        tables = ("tags", "saved_searches", "watch_words", "terms", "follows", "follow_positions")
        readings = db.execute("SELECT * FROM readings")
        return {
            "papers": papers,
            "queue": [keys[paper_id] for paper_id, _ in stars.in_order(db)],
            "readings": sorted((keys[paper_id], *rest) for paper_id, *rest in readings),
            "seen": sorted(db.execute("SELECT * FROM seen")),
            **{table: list(db.execute(f"SELECT * FROM {table}")) for table in tables},
        }


def in_step(*computers):
    for computer in (*computers, *computers):
        computer.sync()
    first, *others = (computer.contents() for computer in computers)
    for other in others:
        assert other == first


def files_in(folder):
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in found}


def groups_in(folder):
    """Each group's name, with one of its computers."""
    groups = {}
    for path in sorted(folder.rglob("*.batch")):
        with suppress(FormatError), path.open("rb") as data:
            heading = batches.heading_of(data)
            groups |= dict.fromkeys(heading.groups, heading.computer)
    return groups


def write_batch(folder, *facts, **heading):
    """As another program of the group might. Each fact is a list, with its value last."""
    groups = sorted(groups_in(folder))[:1]
    usual = {"format": 2, "writer": "w", "computer": "stranger", "groups": groups}
    lines = [json.dumps(usual | heading)]
    lines += (f"{json.dumps(fact[:-1])}\t{json.dumps(fact[-1])}" for fact in facts)
    path = folder / "abstract-reader-sync" / "w" / f"{len(files_in(folder))}.batch"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    return path
