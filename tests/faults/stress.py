"""Disturb the app and kill it at random moments, and check what is left.

Run as: python -m tests.faults.stress [--rounds 300] [--simulations 1000] [--seed 0]

Rounds and simulations are numbered from the seed, so a run goes on from where its output ends.
"""

import argparse
import multiprocessing
import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from reader import Library
from reader.search import index_backlog
from reader.session import Question
from reader.store import Store, backups, restore
from reader.store.copy_folder import CopyFolder
from reader.store.schema import FORMAT_VERSION
from reader.system.paths import LibraryPaths
from reader.tasks import integrity
from tests import samples
from tests.desktop import eventually
from tests.faults import every_write, victim
from tests.faults.victim import BATCH, bursts
from tests.sync.computers import KEEP_RESTORED, in_step
from tests.sync.simulation import Simulation

SECONDS_OF_TYPING_LOST = [0.0]  # by each kill; reported, as tests do not measure time
KILLED_IN = set()  # the steps of `every_write` that a kill fell into
LOADED_LATE = (
    *("reader.gui.app", "reader.gui.window", "reader.gui.commands.registry", "PySide6.QtTest"),
    *("reader.search.searcher", "reader.sync.run", "reader.attachments.pdf_download"),
    *("reader.tasks.named_papers", "reader.writing.checking.verdicts", "reader.tasks.exports"),
)
FORMAT_1 = Path(__file__).resolve().parents[1] / "releases" / "1" / "every-field"


def make_library(folder, size=1500):
    with Store.open(folder) as store:
        samples.add(store, *samples.records(size))


def group_is_gone(leader):
    """Whether no live process is left of those that one process started."""
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it ended while this looked
            state, _, group = status.read_text().rpartition(")")[2].split()[:3]
            if int(group) == leader and state != "Z":
                return False
    return True


@cache
def forking():
    """Victims are forked with their modules loaded, as loading would take most of each round."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([victim.__name__, *LOADED_LATE])
    return context


def kill_during(activity, folder, seed, longest_life=0.6, disturb=None, *orders):
    """What the victim acknowledged, and when it was killed."""
    chance, (ours, theirs) = random.Random(seed), forking().Pipe(duplex=False)
    arguments = (activity, theirs, dict(os.environ), folder, seed, *orders)
    process = forking().Process(target=victim.run, args=arguments)
    with theirs:
        process.start()
    with ours, open(ours.fileno(), closefd=False) as said, ThreadPoolExecutor() as listener:
        try:
            assert said.readline() == "ready\n"
            lines = listener.submit(said.readlines)
            time.sleep(chance.uniform(0, longest_life))
            if disturb:
                disturb(process)
                time.sleep(chance.uniform(0, longest_life))
            assert process.is_alive()
        finally:
            process.kill()  # it alone, so that its children must notice by themselves
        killed_at = time.time()
    process.join()
    eventually(lambda: group_is_gone(process.pid), seconds=60)
    return [line.split() for line in lines.result() if line.endswith("\n")], killed_at


def paper(folder, paper_id):
    with Store(folder) as store:
        return store.papers([paper_id])[0]


def marking(folder, seed):
    said, _ = kill_during("marking", folder, seed)
    first, second, third = (paper(folder, paper_id) for paper_id in (1, 2, 3))
    assert {f"t{seed}-{number}" for (number,) in said} <= set(first.tags)
    assert first.tags == second.tags == third.tags
    assert not said or second.note in (f"{seed} {len(said) - 1}", f"{seed} {len(said)}")
    return len(said)


def typing(folder, seed):
    said, killed_at = kill_during("typing", folder, seed, 3.0)
    stored = len(paper(folder, 1).note)
    unsaved = [float(line[2]) for line in said if line[0] == "typed" and int(line[1]) > stored]
    SECONDS_OF_TYPING_LOST.append(killed_at - min(unsaved, default=killed_at))
    return saves_within(said, stored)


def saves_within(said, stored):
    saves = [int(line[1]) for line in said if line[0] == "saved"]
    assert max(saves, default=0) <= stored
    return len(saves)


def syncing(folder, seed):
    """What was acknowledged reaches the other library without the first one's help."""
    said, _ = kill_during("syncing", folder, seed, 2.5)
    shared, title = folder.with_name("shared"), paper(folder, 5).title
    with Library.open(folder) as library, Library.open(folder.with_name("other")) as other:
        other.sync(shared, join=True)
        tags = {
            tag for each in samples.papers_of(other) if each.title == title for tag in each.tags
        }
        assert {f"s{seed}-{number}" for (number,) in said} <= tags
        library.sync(shared, join=True)
        other.sync(shared, join=True)
        ours, theirs = (
            {each.citation_key: (each.title, each.tags, each.note) for each in papers}
            for papers in map(samples.papers_of, (library, other))
        )
        assert ours == theirs
        library.stop_syncing()  # or the windows of other rounds would
    return len(said)


def writing_everything(folder, seed, script=None):
    """In a small library of its own. Each write is there whole, or not at all."""
    place, chance = folder.with_name("everything"), random.Random(seed)
    script = script or chance.choice(list(every_write.SCRIPTS))
    steps = every_write.steps(script)
    step = chance.randrange(len(steps) - 1)
    life = 1.3 * steps[step + 1].seconds
    said, _ = kill_during("writing_everything", place, seed, life, None, script, step)
    done = step + len(said)
    KILLED_IN.add((script, done))
    with every_write.computer(place) as laptop:
        found, possible = every_write.state(laptop), [it.state for it in steps[done : done + 2]]
        for part in {*found, *possible[0]}:
            assert found.get(part) in [each.get(part) for each in possible], (script, done, part)
        if script == "sync":
            sync_goes_on(laptop)
        elif script == "copies":
            copying_goes_on(laptop)
        elif script == "exports" and (place / "out").exists():
            list(every_write.export_everything(laptop))
        laptop.update_structures()
        laptop.check()  # which reads every PDF and picture
    shutil.rmtree(place)
    return done


def sync_goes_on(laptop):
    before = laptop.papers[: every_write.PAPERS - 1]  # the last is the one that both have
    if isinstance(laptop.synced(), Question):  # as the last writes restore a backup
        laptop.sync(KEEP_RESTORED)
    with every_write.computer(laptop.folder.parent, "desktop") as desktop:
        in_step(laptop, desktop)
        desktop.check()
    assert laptop.papers[: every_write.PAPERS - 1] == before


def copying_goes_on(laptop):
    """The copy restores as the kill left it, and again once it is up to date."""
    copy, restored = laptop.folder.with_name("copy"), laptop.folder.with_name("restored")
    if CopyFolder(copy).databases():
        assert not every_write.restore_elsewhere(copy, restored).notices
    assert not laptop.make_copy(copy).problems
    every_write.restore_elsewhere(copy, restored)
    with Store(restored) as store:
        assert every_write.contents(store) == every_write.contents(laptop.store)
        integrity.check(store)


def importing(folder, seed):
    before = len(samples.read_all(folder))
    said, _ = kill_during("importing", folder, seed)
    assert len(samples.read_all(folder)) - before in (len(said) * BATCH, (len(said) + 1) * BATCH)
    return len(said)


def indexing(folder, seed):
    said, _ = kill_during("indexing", folder, seed, 1.5)
    if said:
        with Library.open(folder) as library:
            note = library.paper(3).note
            assert note in (f"needle{seed}x{len(said) - 1}", f"needle{seed}x{len(said)}")
            assert library.search(note) == [3]
    return len(said)


def backing_up(folder, seed):
    said, _ = kill_during("backing_up", folder, seed)
    paths = LibraryPaths(folder)
    listed = backups.listed(paths, "manual")
    assert {name for (name,) in said} <= {backup.name for backup in listed}
    for backup in listed:
        backups.open_verified(backup).close()
        backup.unlink()
    return len(said)


def migrating(folder, seed):
    """A library of release 1, grown until its migration takes a while."""
    old = shutil.copytree(FORMAT_1, folder.with_name("format-1"))
    with closing(sqlite3.connect(old / "library.db")) as db, db:
        columns = ", ".join(row[1] for row in db.execute("PRAGMA table_info(papers)") if row[0])
        for _ in range(11):
            db.execute(f"INSERT INTO papers ({columns}) SELECT {columns} FROM papers")
    undisturbed = shutil.copytree(old, folder.with_name("undisturbed"))
    said, _ = kill_during("migrating", old, seed, 0.4)
    with closing(sqlite3.connect(old / "library.db")) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
    assert version == FORMAT_VERSION or not said
    assert version == 1 or list(old.glob("backups/*-before-migration.db"))
    assert samples.read_all(old) == samples.read_all(undisturbed)
    shutil.rmtree(old)
    shutil.rmtree(undisturbed)
    return len(said)


def kill_after_a_move(activity, folder, seed, longest_life):
    """By renaming, or as to another disk. The folder is back in its place afterwards."""
    moved = folder.with_name("moved")

    def move(process):
        if seed % 2:
            folder.rename(moved)
            return
        # Nothing can save what a program writes between the copying and the deleting.
        os.killpg(process.pid, signal.SIGSTOP)
        time.sleep(0.05)
        shutil.copytree(folder, moved)
        shutil.rmtree(folder)
        os.killpg(process.pid, signal.SIGCONT)

    said, _ = kill_during(activity, folder, seed, longest_life, move)
    assert not folder.exists()
    moved.rename(folder)
    return said


def moving_under_a_program(folder, seed):
    said = kill_after_a_move("tagging", folder, seed, 0.3)
    assert {name for (name,) in said} <= set(paper(folder, 4).tags)
    return len(said)


def moving_under_the_window(folder, seed):
    said = kill_after_a_move("typing", folder, seed, 2.0)
    saves = saves_within(said, len(paper(folder, 1).note))
    for rescued in Path(os.environ["READER_HOME"]).glob("unsaved-notes-*"):
        rescued.unlink()  # or the next window would add it to another round's note
    return saves


def restoring_beside_a_writer(folder, seed):
    with Library.open(folder) as library:
        backup = library.backup()
    copies = []

    def restore_twice(process):
        copies.extend(restore.restore(LibraryPaths(folder), backup) for _ in range(2))

    said, _ = kill_during("tagging", folder, seed, 0.3, restore_twice)
    found = set(paper(folder, 4).tags)
    for copy in (*copies, backup):
        with closing(sqlite3.connect(copy)) as db:
            found.update(name for (name,) in db.execute("SELECT name FROM tags"))
        copy.unlink()
    assert {name for (name,) in said} <= found
    return len(said)


def bursting(folder, seed):
    before = samples.read_all(folder)
    said, _ = kill_during("bursting", folder, seed, 6.0)
    acknowledged = int(said[-1][0]) if said else 0
    saved, planned = dict(islice(bursts(seed), acknowledged)), dict(bursts(seed))
    for old, new in zip(before, samples.read_all(folder), strict=True):
        typed = new.note.removeprefix(old.note)
        assert planned.get(old.id, "").startswith(typed), (old.id, typed)
        assert typed == saved.get(old.id, typed)
        assert new.mine == (old.mine or bool(typed))
        assert replace(new, note=old.note, mine=old.mine, mine_since=old.mine_since) == old
    return acknowledged


ROUNDS = [
    *(marking, typing, importing, indexing, backing_up, migrating, syncing),
    *(moving_under_a_program, moving_under_the_window, restoring_beside_a_writer, bursting),
]
SCHEDULE = [*ROUNDS, *[writing_everything] * 14]  # as it has over a hundred writes to be killed in


def one_round(play, folder, seed):
    """Returns how many acknowledged writes were checked."""
    acknowledged = play(folder, seed)
    if play in (writing_everything, migrating):  # which leave that library alone
        return acknowledged
    with Library.open(folder) as library, Store(folder) as store:
        integrity.check(store)
        library.update_index()
        assert index_backlog(store) == 0
        assert len(library.search("study")) == len(library.search())
    return acknowledged


def simulate(seeds):
    done = Counter()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["READER_HOME"] = scratch
            try:
                done += Simulation(Path(scratch), seed).run()
            except Exception as error:
                error.add_note(f"In the simulation with the seed {seed}")
                raise
        print(f"Simulation {seed} converged", flush=True)
    print(f"{len(seeds)} simulations converged and lost nothing: {dict(done)}")


def kill(numbers):
    acknowledged = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        home = Path(scratch) / "home"
        os.environ["READER_HOME"] = str(home)
        for number in numbers:
            if number % (2 * len(SCHEDULE)) == 0 or not home.exists():  # imports make it grow
                shutil.rmtree(home, ignore_errors=True)
                make_library(home / "stressed")
            play, seed = SCHEDULE[number % len(SCHEDULE)], random.Random(number).randrange(1, 10**6)
            try:
                acknowledged[play.__name__] += one_round(play, home / "stressed", seed)
            except Exception as error:
                error.add_note(f"In round {number}, {play.__name__} with the seed {seed}")
                raise
            print(
                f"Round {number}, {play.__name__}: {acknowledged.total()} writes kept so far, and"
                f" at most {max(SECONDS_OF_TYPING_LOST):.2f} s of typing lost",
                flush=True,
            )
    print(f"{len(numbers)} rounds lost none of these acknowledged writes: {dict(acknowledged)}")
    print(f"Kills fell into {len(KILLED_IN)} different steps of every_write.py")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--simulations", type=int, default=1000, help="of four libraries in sync")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    simulate(range(options.seed, options.seed + options.simulations))
    kill(range(options.seed, options.seed + options.rounds))
    return int(max(SECONDS_OF_TYPING_LOST) > 1)


if __name__ == "__main__":
    sys.exit(main())
