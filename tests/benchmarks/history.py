"""What the history costs at 33,300 papers, beside release 1, which had none.

READER_TEST_DATA=<folder with corpus/> python -m tests.benchmarks.history
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.corpus import corpus_file
from tests.benchmarks.release_1 import ROOT, unpack_release_1

RUNS = 7

# Through the public API, in a new process whose folder decides which release it is.
PROBE = """
import json, statistics, subprocess, sys, time
from pathlib import Path
from reader import Library

def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start

file, folder = map(Path, sys.argv[1:])
figures = {}
with Library.open(folder) as library:
    figures["Import"] = seconds(library.import_file, file)
    assert len(library.search()) == 33300
figures["Database"] = (folder / "library.db").stat().st_size
with Library.open(folder) as library:
    stars = [seconds(library.set_starred, [i], True) for i in range(1, 33300, 100)]
    figures["First star of the day"], figures["Star"] = stars[0], statistics.median(stars)
    library.set_starred(range(1, 33300, 100), False)
    command = [sys.executable, "-m", "reader", "--library", folder, "unstar", "1"]
    commands = [seconds(subprocess.check_call, command) for _ in range(5)]
    figures["A whole `reader unstar`"] = statistics.median(commands)
    if hasattr(library, "undo"):
        figures["Undo"] = seconds(library.undo, library.history()[-1].id)
        assert not library.search()
print(json.dumps(figures))
"""
UNITS = {
    "Import": ("s", 1),
    "Star": ("ms", 1e3),
    "A whole `reader unstar`": ("ms", 1e3),
    "Database": ("MB", 1e-6),
}


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        old = unpack_release_1(scratch)
        file, folder = Path(scratch, "papers.jsonl"), Path(scratch, "timed")
        more = gzip.decompress(corpus_file(33300).read_bytes())
        file.write_bytes(corpus_file(3330).read_bytes() + more)
        runs = {old: [], ROOT: []}
        for _ in range(RUNS):
            for source, figures in runs.items():
                command = [sys.executable, "-c", PROBE, file, folder]
                figures.append(json.loads(subprocess.check_output(command, cwd=source)))
                shutil.rmtree(folder)
    then, now = (
        {name: median(run[name] for run in figures) for name in figures[0]}
        for figures in runs.values()
    )
    print("| | Release 1 | Now | Ratio |\n|---|---|---|---|")
    for name, (unit, scale) in UNITS.items():
        cells = (f"{figures[name] * scale:.3g} {unit}" for figures in (then, now))
        print(f"| {name} | {' | '.join(cells)} | {now[name] / then[name]:.2f} |")
    print(f"The day's first star, with its backup: {now['First star of the day']:.3g} s")
    print(f"Undoing the import: {now['Undo']:.3g} s, {now['Undo'] / now['Import']:.2f} of its time")


if __name__ == "__main__":
    main()
