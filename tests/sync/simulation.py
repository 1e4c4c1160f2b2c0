"""Three libraries, random work, and a file-sync tool that does all it can to get in the way."""

import errno
import hashlib
import os
import random
import re
import shutil
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from unittest import mock

from reader import Highlight, ReaderError, conflicts, disk, jobs
from reader.paper import STAGES, STATUSES, Pdf
from reader.session import Session
from reader.store import Store, follows, pdfs, restoring, views
from reader.store.link import Link
from reader.sync import sending, writers
from tests import samples
from tests.sync.computers import Computer, files_in, write_batch

YEAR = 365 * 86400 * 10**9
POOL = [
    replace(record, citation_key="shared" * (number % 3 == 0))
    for number, record in enumerate(samples.records(8))
]
POOL += [replace(record, abstract="", venue="", year=None) for record in POOL[:2]]
POOL += [replace(POOL[1], venue="arXiv", arxiv_id="2501.00001", url="", keywords=["k"])]
TAGS = ("a", "B c", "b C", "深度")
LINE = re.compile(r"line-\d+")


class Killed(BaseException):
    pass


def lines_in(computer):
    texts = computer.store.db.execute(
        """SELECT text FROM notes UNION ALL SELECT comment FROM highlights
           UNION ALL SELECT note FROM tags"""
    )
    return Counter(line for (text,) in texts for line in LINE.findall(text))


class Simulation:
    """Each computer has its own copy of the shared folder."""

    def __init__(self, place, seed):
        self.place, self.chance = place, random.Random(seed)
        self.computers = [Computer(place, name, place / f"{name}-shared") for name in "abc"]
        self.here = self.computers[0]
        self.clock_errors = Counter()
        self.written, self.deleted = set(), set()
        self.backups, self.past_folders = {}, {}
        self.delivered = {}  # by two computers, the names that the first had when it last sent
        self.done = Counter()

    def run(self, steps=200):
        """All that is random or timed comes from the seed, so that a failure can be had again."""
        ticks, noise = count(200 * YEAR, 10**6), random.Random(self.chance.random())
        with ExitStack() as stack:
            for patch in (
                mock.patch("time.time_ns", lambda: next(ticks) + self.clock_errors[self.here.name]),
                mock.patch("time.time", lambda: time.time_ns() / 10**9),
                mock.patch("time.gmtime", mock.Mock(return_value=time.gmtime(0))),
                mock.patch("os.urandom", noise.randbytes),
                mock.patch("secrets.token_hex", lambda size: noise.randbytes(size).hex()),
                mock.patch.object(sending, "_MOST_SMALL", 4),
                mock.patch.object(sending, "_BATCH_CHARACTERS", 4000),
            ):
                stack.enter_context(patch)
            for computer in self.computers:
                self.here = computer
                stack.callback(lambda computer=computer: computer.close())
                self.here.shared.mkdir()
                self.begin_epoch()
                self.work(Simulation.importing)
            for _ in range(steps):
                self.here = self.pick(self.computers)
                self.step()
            self.come_to_rest()
            self.check()
        return self.done

    def begin_epoch(self):
        """SQLite's own is not seeded."""
        epoch = [os.urandom(16).hex()]
        self.here.store.write(lambda write: write.db.execute("UPDATE state SET epoch = ?", epoch))

    def step(self):
        match self.chance.choices(("work", "sync", "deliver", "fault"), (9, 5, 5, 2))[0]:
            case "work":
                self.work(self.pick(WORK))
            case "sync":
                self.here.sync()
            case "deliver":
                self.deliver(self.pick(self.computers), self.here, self.pick((0.5, 1, 1)))
            case "fault":
                fault = self.pick(FAULTS)
                self.done[fault.__name__] += 1
                fault(self)

    def pick(self, choices):
        return self.chance.choice(list(choices))

    def deliver(self, source, target, share=1):
        """Some of the new and changed files, and of the deletions, in any order."""
        now = {path.relative_to(source.shared): s for path, s in files_in(source.shared).items()}
        before = self.delivered.setdefault((source.name, target.name), {})
        for name in sorted({*now, *before}) if source is not target else ():
            copy = target.shared / name
            if self.chance.random() >= share or now.get(name) == before.get(name):
                continue
            if name in now:
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(source.shared / name, copy)
                before[name] = now[name]
            else:
                copy.unlink(missing_ok=True)
                del before[name]

    def come_to_rest(self):
        """From here on they share one folder, which starts as any one of theirs."""
        shared = self.pick(self.computers).shared
        for computer in self.computers:
            computer.shared = shared
        for _ in range(8):
            before = files_in(shared)
            for computer in self.computers:
                self.here = computer
                computer.sync()
            if files_in(shared) == before:
                return
        raise AssertionError("The computers never stop writing.")

    def check(self):
        first, *others = self.computers
        for other in others:
            assert other.contents() == first.contents()
        assert not self.written - self.deleted - lines_in(first).keys()
        for computer in self.computers:
            jobs.check(computer.store)
        for pdf in {pdf for paper in first.papers for pdf in paper.pdfs}:
            assert len({each.store.paths.pdf(pdf.sha256).exists() for each in self.computers}) == 1
        self.done["lines kept"] = len(self.written - self.deleted)

    # Work

    def work(self, act):
        before = lines_in(self.here)
        if self.here.ids or act is Simulation.importing:
            with suppress(ReaderError):  # such as a key that is taken
                act(self)
        after = lines_in(self.here)
        self.written.update(after)
        self.deleted.update(before - after)

    def some(self):
        return [self.pick(self.here.ids) for _ in range(self.pick((1, 1, 3)))]

    def one(self):
        """The first few more often, so that edits meet."""
        papers = sorted(self.here.papers, key=lambda paper: paper.url)
        return self.pick(papers[: self.pick((1, 2, 9))])

    def edited(self, text):
        lines = text.split("\n") if text else []
        self.done["lines"] += 1
        start = self.chance.randint(0, len(lines))
        new = self.pick(([], [""], *[[f"line-{self.done['lines']} 字"]] * 6))
        lines[start : start + self.pick((0, 0, 0, 1, 1, 2))] = new
        return "\n".join(lines)

    def importing(self):
        self.here.add(*self.chance.sample(POOL, 4))

    def noting(self):
        paper = self.one()
        self.here.set_note(paper.id, self.edited(paper.note))

    def slipping(self):
        paper = self.one()
        for text in ("A slip", paper.note):
            self.here.set_note(paper.id, text)

    def noting_a_tag(self):
        name = self.pick(TAGS)
        self.here.set_tag_note(name, self.edited(views.tag_note(self.here.store, name)))

    def highlighting(self):
        paper, quote = self.one(), self.pick(("We study", "methods"))
        old = next((each for each in paper.highlights if each.quote == quote), Highlight(quote))
        if self.chance.random() < 0.25:
            self.here.remove_highlight(paper.id, old)
        else:
            new = replace(old, colour=self.pick(("yellow", "blue")))
            self.here.put_highlight(paper.id, replace(new, comment=self.edited(old.comment)))

    def settling(self):
        paper = self.one()
        self.here.settle(paper.id, self.pick((None, *conflicts.names(paper.note))))

    def marking(self):
        here, ids, flag = self.here, self.some(), self.chance.random() < 0.6
        self.pick(
            (
                lambda: here.set_starred(ids, flag),
                lambda: here.set_stage(ids, self.pick(STAGES)),
                lambda: here.move_by(ids, self.pick((-2, 1))),
                lambda: here.set_status(ids, self.pick(STATUSES)),
                lambda: here.set_tagged(ids, flag, [self.pick(TAGS)]),
                lambda: here.set_trashed(ids, flag),
            )
        )()

    def organising(self):
        here, name, other = self.here, self.pick(TAGS), self.pick(TAGS)
        self.pick(
            (
                lambda: here.rename_tag(name, other),
                lambda: here.delete_tag(name),
                lambda: here.colour_tag(name, self.pick(("red", "blue", ""))),
                lambda: here.pin_tag(name, self.pick((0, 1, 1))),
                lambda: here.save_search(name, self.pick((None, other))),
                lambda: here.set_watch_words({name, other}),
                lambda: here.set_terms([f"tide = 潮{len(name)}"]),
                lambda: here.store.write(lambda t: follows.add(t, name, other, other), "Follow"),
                lambda: here.store.write(lambda t: follows.remove(t, name), "Unfollow"),
            )
        )()

    def editing(self):
        field, value = self.pick(
            (("title", "Retitled"), ("year", 1999), ("doi", "10.1000/x"), ("citation_key", "mine"))
        )
        self.here.edit(self.one().id, {field: value})

    def merging(self):
        self.here.merge(self.one().id, self.one().id)

    def deleting(self):
        ids = [self.one().id]
        self.here.set_trashed(ids, True)
        self.here.empty_trash(ids)

    def filing(self):
        data, paper = b"%PDF-" + self.pick((b"1", b"22")), self.one()
        pdf = Pdf(hashlib.sha256(data).hexdigest(), "a.pdf", len(data), 9)
        if pdf in paper.pdfs and self.chance.random() < 0.5:
            self.here.detach([(paper.id, pdf.sha256)])
            return
        self.here.store.paths.files.mkdir(exist_ok=True)
        self.here.store.paths.pdf(pdf.sha256).write_bytes(data)
        self.here.store.write(lambda write: pdfs.attach(write, paper.id, pdf), "Attach")
        self.here.save_reading(paper.id, pdfs.Reading(pdf.sha256, self.pick((1, 5)), 0.5))

    def undoing(self):
        if operations := self.here.history(5):
            self.here.undo(self.pick(operations).id)

    # Faults

    def some_files(self):
        found = list(files_in(self.here.shared))
        return self.chance.sample(found, min(len(found), self.pick((1, 3))))

    def cut_off(self):
        for path in self.some_files():
            os.truncate(path, self.pick((0, path.stat().st_size // 2)))

    def garbled(self):
        for path in self.some_files():
            data = path.read_bytes()
            path.write_bytes(data[: len(data) // 2].ljust(len(data), b"\0"))
            os.utime(path, ns=(time.time_ns() % YEAR,) * 2)  # the disk's own clock is too coarse

    def doubled(self):
        for path in self.some_files():
            shutil.copy(path, path.with_stem(f"{path.stem[:70]} (conflicted copy)"))

    def renamed(self):
        for path in self.some_files():
            path.replace(path.with_name(path.name.swapcase()))

    def lost(self):
        for path in self.some_files():
            path.unlink()

    def emptied(self):
        shutil.rmtree(self.here.shared)
        self.here.shared.mkdir()

    def rolled_back(self):
        shared = self.here.shared
        if past := self.past_folders.pop(shared, None):
            shutil.rmtree(shared)
            past.rename(shared)
        else:
            self.past_folders[shared] = shutil.copytree(shared, shared.with_suffix(".past"))

    def unmounted(self):
        self.here.sync()
        away = self.here.shared.rename(self.place / "away")
        self.work(Simulation.noting)
        with suppress(ReaderError):
            self.here.sync()
        assert not self.here.shared.exists()
        away.rename(self.here.shared)

    @contextmanager
    def interrupted(self, error, *points):
        """At a random one of the next few calls."""
        calls = iter(range(self.chance.randrange(9), -99, -1))

        def interrupting(real):
            def call(*arguments, **options):
                if next(calls, -1) <= 0:
                    raise error
                return real(*arguments, **options)

            return call

        with ExitStack() as stack:
            for owner, name in points:
                stack.enter_context(
                    mock.patch.object(owner, name, interrupting(getattr(owner, name)))
                )
            yield

    def full(self):
        self.here.session.on_backup_failure = repr
        with self.interrupted(OSError(errno.ENOSPC, ""), (disk, "settle")), suppress(ReaderError):
            self.here.sync()

    def killed(self):
        from reader.sync.capturing import Capture

        points = ((disk, "settle"), (Link, "confirm"), (Capture, "library"), (Path, "unlink"))
        with self.interrupted(Killed, *points), suppress(Killed):
            self.here.sync()

    def wrong_clock(self):
        self.clock_errors[self.here.name] = self.pick((-20, -3, 0, 4, 50)) * YEAR

    def newer_release(self):
        write_batch(self.here.shared, ["anything"], format=2)
        write_batch(self.here.shared, ["", "moods", "x", "", self.chance.randrange(9), {"a": 1}])

    def forget_own_lines(self):
        """Those that have reached no other computer go with the library that is replaced."""
        others = (lines_in(other) for other in self.computers if other is not self.here)
        self.deleted.update(set(lines_in(self.here)).difference(*others))

    def restored(self):
        if backup := self.backups.pop(self.here.name, None):
            self.forget_own_lines()
            restoring.restore(self.here.store.paths, backup)
            self.begin_epoch()
        else:
            self.backups[self.here.name] = self.here.back_up()

    def copied(self):
        """Half the time as a whole disk is, with the writer's id."""
        here = self.here
        source = self.pick(other for other in self.computers if other is not here)
        self.forget_own_lines()
        self.backups.pop(here.name, None)
        for each in (here, source):
            each.close()
        shutil.rmtree(here.folder)
        shutil.copytree(source.folder, here.folder)
        for each in (here, source):
            each.session = Session(Store(each.folder))
        if self.chance.random() < 0.5:
            writers.writer_of(source.store.paths)
            shutil.copy(*(writers._file(each.store.paths) for each in (source, here)))


S = Simulation
WORK = (
    *[S.noting] * 8,
    *[S.marking] * 5,
    *[S.organising, S.highlighting] * 2,
    *(S.importing, S.noting_a_tag, S.settling, S.editing, S.merging, S.deleting, S.filing),
    *(S.undoing, S.slipping),
)
FAULTS = (
    *(S.cut_off, S.garbled, S.doubled, S.renamed, S.lost, S.emptied, S.unmounted, S.full),
    *(S.killed, S.wrong_clock, S.newer_release, S.copied),
    *[S.rolled_back, S.restored] * 2,
)
