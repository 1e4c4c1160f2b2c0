"""Kill the app at random moments, and check what is left.

Run as: python -m tests.faults.stress [--rounds 200] [--seed 0]
"""

import argparse
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from reader import Library, jobs
from reader.search import index_backlog
from reader.store import Store, backups
from tests import samples
from tests.desktop import eventually
from tests.faults.victim import ACTIVITIES, BATCH, MIGRATION_STEPS

ROOT = Path(__file__).resolve().parents[2]
LONGEST_LIFE = {"typing": 3.0, "indexing": 1.5, "migrating": 0.5}  # seconds


def make_library(folder, size=3000):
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


def kill_during(activity, folder, seed):
    """What the victim acknowledged, and when it was killed."""
    command = [sys.executable, "-m", "tests.faults.victim", activity, str(folder), str(seed)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, process_group=0, **pipes) as victim:
        assert victim.stdout.readline() == "ready\n"
        time.sleep(random.Random(seed).uniform(0, LONGEST_LIFE.get(activity, 0.6)))
        assert victim.poll() is None
        victim.kill()  # it alone, so that its children must notice by themselves
        killed_at = time.time()
        said = [line.split() for line in victim.stdout if line.endswith("\n")]
    eventually(lambda: group_is_gone(victim.pid), seconds=10)
    return said, killed_at


def check_migration(folder, said):
    with closing(sqlite3.connect(folder / "library.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        (version,) = db.execute("PRAGMA user_version").fetchone()
        lengths = db.execute("SELECT DISTINCT length(pages) FROM papers").fetchall()
    assert (version, lengths) in ([(2, [(MIGRATION_STEPS,)])] + [(1, [(0,)])] * (not said))
    assert version == 1 or list(folder.glob("backups/*-before-migration.db"))


def one_round(activity, folder, seed):
    """Returns the seconds of typing that were lost."""
    if activity == "migrating":  # on a copy, as this release could not open the result
        copy = shutil.copytree(folder, folder.with_name("copy"), ignore=lambda *_: ["backups"])
        check_migration(copy, kill_during(activity, copy, seed)[0])
        shutil.rmtree(copy)
        return 0
    with Library.open(folder) as library:
        papers_before = len(library.search())
    said, killed_at = kill_during(activity, folder, seed)
    with Store(folder) as store:
        jobs.check(store)
    lost = 0
    with Library.open(folder) as library, Store.open(folder) as store:
        first, second, third = library.papers([1, 2, 3])
        if activity == "marking":
            assert {f"t{seed}-{number}" for (number,) in said} <= set(first.tags)
            assert first.tags == second.tags == third.tags
            assert not said or second.note in (f"{seed} {len(said) - 1}", f"{seed} {len(said)}")
        elif activity == "typing":
            assert all(int(line[1]) <= len(first.note) for line in said if line[0] == "saved")
            unsaved = [
                line for line in said if line[0] == "typed" and int(line[1]) > len(first.note)
            ]
            lost = killed_at - float(unsaved[0][2]) if unsaved else 0
        elif activity == "importing":
            added = len(library.search()) - papers_before
            assert added in (len(said) * BATCH, (len(said) + 1) * BATCH)
        elif activity == "indexing" and said:
            assert third.note in (f"needle{seed}x{len(said) - 1}", f"needle{seed}x{len(said)}")
            assert library.search(third.note) == [3]
        elif activity == "backing_up":
            listed = backups.listed(store.paths, "manual")
            assert {name for (name,) in said} <= {backup.name for backup in listed}
            assert not listed or backups.newest_good(store.paths) == listed[0]
            for backup in listed:
                backup.unlink()
        library.update_index()
        assert index_backlog(store) == 0
        assert len(library.search("study")) == len(library.search())
    return lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    done, most_lost = Counter(), 0
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(READER_HOME=scratch, QT_QPA_PLATFORM="offscreen")
        for number in range(options.rounds):
            folder = Path(scratch) / f"library-{number // 24}"  # imports make each one grow
            if not folder.exists():
                make_library(folder)
            activity = list(ACTIVITIES)[number % len(ACTIVITIES)]
            most_lost = max(most_lost, one_round(activity, folder, options.seed + number + 1))
            done[activity] += 1
    print(f"{done.total()} kills, nothing acknowledged was lost: {dict(done)}")
    print(f"The most typing lost was {most_lost:.2f} s")
    return int(most_lost > 1)


if __name__ == "__main__":
    sys.exit(main())
