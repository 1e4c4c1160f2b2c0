"""How an export's peak memory grows with ten times the papers, and its time against a plain dump.

READER_TEST_DATA=<folder with corpus/> python -m tests.benchmarks.exports
"""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path
from statistics import median

from reader import Library
from reader.records.export_options import ExportOptions
from reader.records.paper import Highlight
from reader.session import Session
from reader.system.paths import LibraryPaths
from reader.system.processes import Child
from tests import samples
from tests.benchmarks.corpus import corpus_file

EXPORTS = [
    *(("jsonl", "a.jsonl"), ("bibtex", "a.bib"), ("csl-json", "a.json"), ("ris", "a.ris")),
    *(("zotero", "a.ris"), ("csv", "a.csv"), ("markdown", "a.md"), ("obsidian", "folder")),
    *(("comparison", "a.md"), ("comparison", "a.csv"), ("comparison", "a.tex"), ("jsonl", "-")),
]
RUNS = 3
MOST_GROWTH = 2


def export(folder, path, format):
    with Session.open(folder) as session:
        if path.name == "-":
            with path.open("wb") as stream:
                session.export_to_stream(None, stream, format, ExportOptions())
        else:
            session.export(None, path, format, ExportOptions())


def plain_dump(folder, path):
    """The baseline: each row of the table of papers as a line of JSON, by the standard library."""
    with closing(sqlite3.connect(LibraryPaths(folder).database)) as db, path.open("w") as file:
        db.row_factory = sqlite3.Row
        file.writelines(f"{json.dumps(dict(row))}\n" for row in db.execute("SELECT * FROM papers"))


def measure(job, *arguments, progress):
    """Runs in a new process: the job's CPU seconds, and the whole process's peak in bytes."""
    start = time.process_time()
    globals()[job](*arguments)
    seconds = time.process_time() - start
    # Not getrusage(), whose peak a process inherits from its parent.
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return seconds, 1024 * int(status["VmHWM"].split()[0])


def cost(folder, format, name):
    """The medians of an export's seconds, of their ratio to the baseline's, and of its peak."""
    measured = import_module("tests.benchmarks.exports").measure  # a child cannot import __main__
    runs = []
    for _ in range(RUNS):
        (out := folder.with_name("out")).mkdir()
        baseline, _ = Child(measured, "plain_dump", folder, out / "dump").result()
        seconds, peak = Child(measured, "export", folder, out / name, format).result()
        runs.append((seconds, seconds / baseline, peak))
        shutil.rmtree(out)
    return map(median, zip(*runs, strict=True))


def grow(folder, size):
    """One paper in twenty has a star, a tag, a highlight, and a note with a link."""
    with Library.open(folder) as library:
        library.import_file(corpus_file(size))
        marked = list(library.papers(range(1, size, 20)))
        for paper, other in zip(marked, reversed(marked), strict=True):
            paper.starred, paper.tags = True, ["thesis"]
            paper.note = paper.note or f"Method: as in [[{other.citation_key}]]\n\nA *remark*."
            paper.highlights = [Highlight(paper.abstract[:40])] if paper.abstract else []
        samples.add(library._session.store, *marked)
        assert len(library.search("has:note")) == len(marked)


def main():
    costs = {each: [] for each in EXPORTS}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = str(Path(scratch, "home"))
        for size in (3330, 33300):
            grow(folder := Path(scratch, "library"), size)
            for each, found in costs.items():
                found += cost(folder, *each)
    print("| Format | To | Peak at 3,330 | At 33,300 | Grew | CPU at 33,300 | Against the dump |")
    print("|---" * 7 + "|")
    for (format, name), (_, _, small, seconds, ratio, large) in costs.items():
        memory = f"{small / 1e6:.0f} MB | {large / 1e6:.0f} MB | {large / small:.2f} x"
        print(f"| {format} | {name} | {memory} | {seconds:.1f} s | {ratio:.1f} x |")
    if any(large > MOST_GROWTH * small for _, _, small, _, _, large in costs.values()):
        sys.exit(f"An export's memory grew more than {MOST_GROWTH} times.")


if __name__ == "__main__":
    main()
