"""Four libraries, random work, and a file-sync tool that does all it can to get in the way."""

import errno
import os
import random
import shutil
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from unittest import mock

from reader import ReaderError
from reader.session import Session
from reader.store import Store, citation_keys, restore
from reader.store.file_guard import FileGuard
from reader.sync import outbox, writers
from reader.sync.consent import NO_ANSWER, Answer, Question
from reader.sync.folder import Folder
from reader.system import disk
from reader.tasks import integrity
from tests.sync.books import Books
from tests.sync.computers import KEEP_RESTORED, Computer, files_in, groups_in, write_batch
from tests.sync.simulated_work import WORK, Work

YEAR = 365 * 86400 * 10**9


class Killed(BaseException):
    pass


class NothingToPickError(Exception):
    pass


class Simulation(Work):
    """Each computer has its own copy of the shared folder, and begins as a stranger to the rest."""

    def __init__(self, place, seed):
        self.place, self.chance = place, random.Random(seed)
        self.computers = [Computer(place, name, place / f"{name}-shared") for name in "abcd"]
        self.willingness = {"a": 1, "b": 1, "c": 0.6, "d": 0.05}  # to answer a question
        self.here = self.computers[0]
        self.clock_errors = Counter()
        self.books = Books(self.computers)
        self.backups, self.past_folders = {}, {}
        self.delivered = {}  # by two computers, the names that the first had when it last sent
        self.inodes = Counter()  # by folder, as the disk may or may not use one again
        self.done = Counter()

    def run(self, steps=400):
        """All that is random or timed comes from the seed, so that a failure can be had again."""
        ticks, noise = count(200 * YEAR, 10**6), random.Random(self.chance.random())
        with ExitStack() as stack:
            for patch in (
                mock.patch("time.time_ns", lambda: next(ticks) + self.clock_errors[self.here.name]),
                mock.patch("time.time", lambda: time.time_ns() / 10**9),
                mock.patch("time.gmtime", mock.Mock(return_value=time.gmtime(0))),
                mock.patch("os.urandom", noise.randbytes),
                mock.patch("secrets.token_hex", lambda size: noise.randbytes(size).hex()),
                mock.patch.object(Folder, "inode", property(self.inode_of)),
                mock.patch.object(outbox, "_MOST_SMALL", 4),
                mock.patch.object(outbox, "_BATCH_CHARACTERS", 4000),
            ):
                stack.enter_context(patch)
            for computer in self.computers:
                self.here = computer
                stack.callback(lambda computer=computer: computer.close())
                self.begin_epoch()
                self.work(Simulation.importing)
            for _ in range(steps):
                self.here = self.pick(self.computers)
                self.done["steps"] += 1
                self.step()
            self.come_to_rest()
            self.check()
        return self.done

    def inode_of(self, folder):
        return f"{folder.path.name} {self.inodes[folder.path]}"

    def begin_epoch(self):
        """SQLite's own is not seeded."""
        epoch = [os.urandom(16).hex()]
        self.here.store.write(lambda write: write.db.execute("UPDATE state SET epoch = ?", epoch))

    def step(self):
        match self.chance.choices(("work", "sync", "deliver", "fault"), (9, 5, 5, 2))[0]:
            case "work":
                self.work(self.pick(WORK))
            case "sync":
                self.sync()
            case "deliver":
                self.deliver(self.pick(self.computers), self.here, self.pick((0.5, 1, 1)))
            case "fault":
                fault = self.pick(FAULTS)
                self.done[fault.__name__] += 1
                fault(self)

    def pick(self, choices):
        if not (choices := list(choices)):
            raise NothingToPickError
        return self.chance.choice(choices)

    def sync(self, is_willing=False):
        """Returns whether it was asked anything."""
        here, before = self.here, files_in(self.here.shared)
        with self.books.syncing(here):
            question = synced = here.synced(NO_ANSWER)
            if isinstance(synced, Question):
                assert files_in(here.shared) == before
            else:
                question = synced.offer
            if question and (is_willing or self.chance.random() < self.willingness[here.name]):
                synced = here.synced(self.answer(question))
            if not isinstance(synced, Question) and synced.failure:
                raise synced.failure
        return bool(question)

    def answer(self, question):
        if question.may_keep_restored and self.chance.random() < 0.5:
            self.done["kept the restored state"] += 1
            self.books.keeps_restored(self.here)
            return KEEP_RESTORED
        self.done[f"agreed: {question.topic}"] += 1
        group = self.pick(question.groups) if question.groups else ""
        if group:
            self.books.agrees(self.here.name, question.groups[group].split(", "))
        return Answer(not group, bool(group), group)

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
        for _ in range(12):
            before, asked = files_in(shared), []
            for computer in self.computers:
                self.here = computer
                asked.append(self.sync(is_willing=True))
            if files_in(shared) == before and not any(asked):
                return
        raise AssertionError("The computers never stop writing.")

    def check(self):
        first, *others = self.computers
        for other in others:
            ours, theirs = first.contents(), other.contents()
            assert ours == theirs
        self.done["lines kept"], self.done["papers kept"] = self.books.check(first)
        for computer in self.computers:
            integrity.check(computer.store)
            assert not citation_keys.shared(computer.store.db)
        for pdf in {pdf for paper in first.papers for pdf in paper.pdfs}:
            assert len({each.store.paths.pdf(pdf.sha256).exists() for each in self.computers}) == 1

    def work(self, act):
        # An error may be that a key is taken, say.
        with self.books.working(self.here), suppress(ReaderError, NothingToPickError):
            act(self)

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
        self.inodes[self.here.shared] += self.pick((0, 1))

    def rolled_back(self):
        shared = self.here.shared
        if past := self.past_folders.pop(shared, None):
            shutil.rmtree(shared)
            past.rename(shared)
            self.inodes[shared] += 1
        else:
            self.past_folders[shared] = shutil.copytree(shared, shared.with_suffix(".past"))

    def unmounted(self):
        self.sync()
        away = self.here.shared.rename(self.place / "away")
        self.work(Simulation.noting)
        with suppress(ReaderError):
            self.sync()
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
            self.sync()

    def killed(self):
        from reader.sync.capture import Capture

        points = ((disk, "settle"), (FileGuard, "confirm"), (Capture, "library"), (Path, "unlink"))
        with self.interrupted(Killed, *points), suppress(Killed):
            self.sync()

    def wrong_clock(self):
        self.clock_errors[self.here.name] = self.pick((-20, -3, 0, 4, 50)) * YEAR

    def newer_release(self):
        """In the name of one of its group, so that the books know whom a join is with."""
        shared, mood = self.here.shared, ["", "moods", "x", "", self.chance.randrange(9), {"a": 1}]
        _, member = min(groups_in(shared).items(), default=("", "stranger"))
        write_batch(shared, ["anything"], format=3)
        write_batch(shared, mood, computer=member)

    def restored(self):
        if backup := self.backups.pop(self.here.name, None):
            self.books.is_replaced(self.here)
            restore.restore(self.here.store.paths, backup)
            self.begin_epoch()
        else:
            self.backups[self.here.name] = self.here.back_up()

    def copied(self):
        """Half the time as a whole disk is, with the writer's id."""
        here = self.here
        source = self.pick(other for other in self.computers if other is not here)
        self.books.copies(here, source)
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
FAULTS = (
    *(S.cut_off, S.garbled, S.doubled, S.renamed, S.lost, S.emptied, S.unmounted, S.full),
    *(S.killed, S.wrong_clock, S.newer_release, S.copied),
    *[S.rolled_back, S.restored] * 2,
)
