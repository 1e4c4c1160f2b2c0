"""Have an earlier release make a library of 98,699 marked papers, and kill its migration.

Release 2's has PDFs, and syncs with a second library. Both are killed, in their first sync too.
Run as: python -m tests.faults.large_migration RELEASE [--kills 30] [--papers N] [--keep FOLDER]
"""

import argparse
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import islice
from pathlib import Path

from reader import Highlight, Library
from reader.markup.old_highlights import converted
from reader.session import Session
from reader.store.schema import FORMAT_VERSION
from tests import pdfs, samples
from tests.benchmarks.corpus import CORPUS, corpus_file, opened
from tests.releases.test_release_1 import as_known_then

COMMITS = {1: "333b4ff", 2: "2f9513f"}
PDFS = 200
OF_ONE_LIBRARY = dict.fromkeys(("id", "uid", "added_at"))


def corpus():
    for file in map(corpus_file, CORPUS):
        with opened(file) as lines:
            yield from map(json.loads, lines)


def marked(paper, chance):
    abstract = paper.get("abstract") or ""
    marks = {
        "starred": True,
        "status": chance.choice(["read", "dismissed"]),
        "tags": chance.sample(["to read", "深度", "baseline", "survey"], 2),
        "note": f"Idea: {chance.random()}\n\n- 值得再读",
        "highlights": [{"quote": abstract[:40], "comment": "why?"}] if abstract else [],
    }
    is_trashed = chance.random() < 0.01
    return (
        paper | {"trashed": is_trashed} | {k: v for k, v in marks.items() if chance.random() < 0.2}
    )


def make(release, count, place, sources, chance):
    """Leaves the libraries in `place`, and in `sources` their papers as that release reads them."""
    with (sources / "marked.jsonl").open("w") as written:
        for paper in islice(corpus(), count):
            print(json.dumps(marked(paper, chance)), file=written)
    for number in range(PDFS * (release > 1)):
        front = pdfs.front(f"Tides {number}").mark("Harbours", "Why?").mark("Pilots", "Ask", "Text")
        pdfs.write(sources / f"{number:03}.pdf", [front, pdfs.body()], first_number=number + 1)
    archive, checkout, here = sources / "release.zip", sources / "release", Path(__file__).parent
    subprocess.check_call(["git", "archive", "-o", archive, COMMITS[release]], cwd=here.parents[1])
    shutil.unpack_archive(archive, checkout)
    command = [sys.executable, "-P", here / "old_libraries.py", place, sources]
    subprocess.check_call(command, env=os.environ | {"PYTHONPATH": str(checkout)})


def version_of(folder):
    with closing(sqlite3.connect(folder / "library.db")) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def listed(file):
    with file.open() as lines:
        yield from map(json.loads, lines)


def _converted(highlight, paper):
    if highlight.get("page"):
        return highlight
    passage = Highlight(*(highlight[name] for name in ("quote", "prefix", "suffix")))
    now = converted(passage, paper.abstract)
    return highlight | {"quote": now.quote, "prefix": now.prefix, "suffix": now.suffix}


def check_whole(folder, listing, changed=lambda paper: {}):
    """Every paper is as it was listed, but for the fields that `changed` gives for it."""
    with Library.open(folder) as library:
        ids = sorted(library.search("") + library.search("is:trashed"))
        for now, then in zip(library.papers(ids), listed(listing), strict=True):
            found = json.loads(json.dumps(now.as_json()))
            # The migration adds a key for each title or abstract that has markup.
            found["identifiers"] = [key for key in now.identifiers if key in then["identifiers"]]
            then["highlights"] = [_converted(each, now) for each in then["highlights"]]
            then |= changed(then)
            assert as_known_then(found, then) == then, (found, then)
    with Session.open(folder) as session:
        session.check()  # the whole database, and each PDF's hash
    assert list(folder.glob("backups/*-before-migration.db"))


def once_in_step(paper):
    """The work that each of release 2's computers had, and the other lacked."""
    if paper["trashed"]:
        return {}
    if paper["stage"] == "finished":
        return {"tags": sorted({*paper["tags"], "from the laptop"})}
    return {"note": "From the desktop"} if paper["stage"] == "reading" else {}


def sync(folder):
    """With no answer given, so a question would raise."""
    os.environ["READER_COMPUTER"] = folder.name
    with Library.open(folder) as library:
        report = library.sync()
    assert not (report.added or report.removed or report.conflicts or report.problems), report


def shared_contents(folder):
    papers = (paper.as_json() | OF_ONE_LIBRARY for paper in samples.read_all(folder))
    return {paper["citation_key"]: hash(json.dumps(paper)) for paper in papers}


def begin_again(place, old):
    """Always in one place, as a library that has moved asks before it syncs."""
    shutil.rmtree(place, ignore_errors=True)
    shutil.copytree(old, place)


def timed(folder, *arguments):
    os.environ["READER_COMPUTER"], began = folder.name, time.monotonic()
    subprocess.run(samples.command(folder, *arguments), check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - began


def kill(folder, seconds, *arguments):
    """Says what the kill left."""
    os.environ["READER_COMPUTER"] = folder.name
    with subprocess.Popen(samples.command(folder, *arguments), stdout=subprocess.DEVNULL) as victim:
        time.sleep(seconds)
        victim.kill()
    assert victim.returncode <= 0
    return f"{arguments[0]}: format {version_of(folder)}" if victim.returncode else "too late"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=int, choices=COMMITS)
    parser.add_argument("--kills", type=int, default=30)
    parser.add_argument("--papers", type=int, help="at least 2,000")
    parser.add_argument("--keep", type=Path, help="a folder for the old libraries, for later runs")
    parser.add_argument("--seed", type=int, default=0)
    options, left = parser.parse_args(), Counter()
    chance = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as scratch:
        sources = (options.keep or Path(scratch)).absolute()
        place, old = sources / "place", sources / "old"
        os.environ["READER_HOME"] = str(place / "home")
        if not old.exists():
            make(options.release, options.papers, place, sources, chance)
            place.rename(old)
        begin_again(place, old)
        folders = [place / name for name in ("laptop", "desktop")[: options.release]]
        marks = ("starred", "tags", "note", "highlights", "trashed", "pdfs", "id")
        counts = Counter(m for it in listed(sources / "laptop.jsonl") for m in marks if it.get(m))
        migrating = timed(folders[0], "show", 1)
        syncing = timed(folders[0], "sync") if options.release > 1 else 0
        print(
            f"{dict(counts)}: migrated in {migrating:.0f} s, and synced in {syncing:.0f} s",
            flush=True,
        )
        while left.total() - left["too late"] < options.kills:
            begin_again(place, old)
            for folder in folders:
                longest = 0.8 * migrating
                while version_of(folder) < FORMAT_VERSION:
                    left[kill(folder, chance.uniform(0, longest), "show", 1)] += 1
                    longest *= 1.1  # so that it gets through in the end, however busy the machine
                check_whole(folder, sources / f"{folder.name}.jsonl")
                print(f"The {folder.name} is whole after {dict(left)}", flush=True)
                for _ in range(3 * bool(syncing)):
                    left[kill(folder, chance.uniform(0, syncing), "sync")] += 1
            if syncing:
                for folder in (*folders, folders[0]):
                    sync(folder)
                check_whole(folders[0], sources / "laptop.jsonl", once_in_step)
                assert shared_contents(folders[0]) == shared_contents(folders[1])
                print(f"Both are whole and in step after {dict(left)}", flush=True)


if __name__ == "__main__":
    main()
