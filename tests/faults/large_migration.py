"""Have release 1 make a library of 98,699 marked papers, and kill its migration at random moments.

Run as: python -m tests.faults.large_migration [--kills 30]
"""

import argparse
import gzip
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
from pathlib import Path

from reader import Highlight, Library
from reader.markup.old_highlights import converted
from tests import samples
from tests.benchmarks.corpus import CORPUS, corpus_file
from tests.releases.test_release_1 import as_known_then

RELEASE_1 = "333b4ff"
IN_RELEASE_1 = """
import json, sys
from reader import Library, __version__
assert __version__ == "1.0.0"
with Library.open(sys.argv[1]) as library, open(sys.argv[3], "w") as listing:
    library.import_file(sys.argv[2])
    for paper_id in range(1, 2000, 10):
        library.set_note(paper_id, f"rewritten {paper_id}")
    for paper in library.papers(sorted(library.search("") + library.search("is:trashed"))):
        print(json.dumps(paper.as_json()), file=listing)
"""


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


def made_by_release_1(scratch, chance):
    """The library's folder, and its papers as release 1 reads them."""
    folder, source, listing = (scratch / name for name in ("old", "marked.jsonl", "listing.jsonl"))
    with source.open("w") as written:
        for file in map(corpus_file, CORPUS):
            with (gzip.open if file.suffix == ".gz" else open)(file, "rb") as lines:
                for line in lines:
                    print(json.dumps(marked(json.loads(line), chance)), file=written)
    command = [sys.executable, "-c", IN_RELEASE_1, folder, source, listing]
    archive, release = scratch / "release-1.zip", scratch / "release-1"
    subprocess.check_call(
        ["git", "archive", "-o", archive, RELEASE_1], cwd=Path(__file__).parents[2]
    )
    shutil.unpack_archive(archive, release)
    subprocess.check_call(command, cwd=release)
    return folder, [json.loads(line) for line in listing.read_text().splitlines()]


def version_of(folder):
    with closing(sqlite3.connect(folder / "library.db")) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def _converted(highlight, paper):
    return as_known_then(converted(Highlight(**highlight), paper.abstract).as_json(), highlight)


def check_whole(folder, papers):
    samples.run(folder, "backup", check=True)  # which verifies the whole database
    with Library.open(folder) as library:
        read = library.papers([paper["id"] for paper in papers])
        for now, then in zip(read, papers, strict=True):
            # The migration adds a key for each title or abstract that has markup.
            kept = [key for key in now.identifiers if key in then["identifiers"]]
            then = then | {"highlights": [_converted(each, now) for each in then["highlights"]]}
            assert as_known_then(now.as_json() | {"identifiers": kept}, then) == then, (now, then)
    assert list(folder.glob("backups/*-before-migration.db"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=30)
    kills, chance, left = parser.parse_args().kills, random.Random(0), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        old, papers = made_by_release_1(Path(scratch), chance)
        marks = ("starred", "tags", "note", "highlights", "trashed")
        print(len(papers), "papers:", {m: sum(bool(paper[m]) for paper in papers) for m in marks})
        folder = shutil.copytree(old, old.with_name("migrated"))
        began = time.monotonic()
        samples.run(folder, "show", 1, check=True)
        seconds = time.monotonic() - began
        print(f"Undisturbed, the first command took {seconds:.1f} s")
        # Each library is killed again and again until its migration gets through.
        while left.total() < kills:
            shutil.rmtree(folder)
            shutil.copytree(old, folder)
            while version_of(folder) == 1 and left.total() < kills:
                victim = subprocess.Popen(
                    samples.command(folder, "show", 1), stdout=subprocess.PIPE
                )
                time.sleep(chance.uniform(0, 1.2 * seconds))
                victim.kill()
                victim.communicate()
                left["too late" if victim.returncode == 0 else f"format {version_of(folder)}"] += 1
            check_whole(folder, papers)
            print(
                "Whole, with", len(list(folder.glob("backups/*"))), "files in backups/", flush=True
            )
    print(f"{kills} kills lost nothing. They left: {dict(left)}")


if __name__ == "__main__":
    main()
