"""Time a star beside a bare SQLite commit, and the undo of an import beside that import.

READER_TEST_DATA=<folder with corpus/> python -m tests.benchmarks.history [--papers 3330]
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from reader import Library
from tests.benchmarks.corpus import CORPUS, corpus_files, opened
from tests.benchmarks.timing import seconds

RUNS = 7


def bare_commits(file, ids):
    """The seconds of each durable write of one row, which is the least that a star could take."""
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            " CREATE TABLE stars (id INTEGER PRIMARY KEY)"
        )
        return [seconds(db.execute, "INSERT INTO stars VALUES (?)", [each]) for each in ids]


def measure(file, papers, scratch):
    folder, ids = scratch / "library", range(1, papers, 100)
    with Library.open(folder) as library:
        figures = {"import": seconds(library.import_file, file)}
        assert len(library.search()) == papers
    with Library.open(folder) as library:
        stars = [seconds(library.set_starred, [each], True) for each in ids]
        figures |= {"first star": stars[0], "star": median(stars)}
        figures["commit"] = median(bare_commits(scratch / "bare.db", ids))
        library.set_starred(ids, False)
        command = [sys.executable, "-m", "reader", "--library", folder, "unstar", "1"]
        figures["command"] = median(seconds(subprocess.check_call, command) for _ in range(5))
        library.set_mine(ids, False)  # or the undo would spare them
        figures["undo"] = seconds(library.undo, library.history()[-1].id)
        assert not library.search()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--papers", type=int, choices=CORPUS, default=33300)
    papers, runs = parser.parse_args().papers, []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        file = Path(scratch, "papers.jsonl")  # one file, so that its import is one operation
        with file.open("w", encoding="utf-8") as joined:
            for part in corpus_files(papers):
                with opened(part) as lines:
                    joined.writelines(lines)
        for _ in range(RUNS):
            with tempfile.TemporaryDirectory() as place:
                runs.append(measure(file, papers, Path(place)))
    took = {name: median(run[name] for run in runs) for name in runs[0]}
    print(f"A star: {took['star'] * 1000:.3g} ms, {took['star'] / took['commit']:.2f} x a commit")
    print(f"A whole `reader unstar`: {took['command'] * 1000:.0f} ms")
    print(f"The day's first star, with its backup: {took['first star']:.3g} s")
    print(f"Undoing the import: {took['undo']:.3g} s, {took['undo'] / took['import']:.2f} x it")


if __name__ == "__main__":
    main()
