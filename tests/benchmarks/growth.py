"""How an import's time and memory grow from one conference to ten times that.

READER_TEST_DATA=<folder with corpus/> python -m tests.benchmarks.growth
"""

import os
import shutil
import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median

from reader import Library
from reader.session import Session
from reader.system.processes import Child
from tests.benchmarks.corpus import corpus_file

FORMATS = {"jsonl": ".jsonl", "bibtex": ".bib", "ris": ".ris", "csl-json": ".json", "csv": ".csv"}
RUNS = 3


def peak_bytes():
    # Not getrusage(), whose peak a process inherits from its parent.
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return 1024 * int(status["VmHWM"].split()[0])


def timed(folder, file, progress):
    """Runs in a new process: the seconds, and the bytes by which its peak memory rose."""
    import_module("reader.store.importing.plan")
    before, start = peak_bytes(), time.perf_counter()
    with Session.open(folder) as session:
        session.import_file(file)
    return time.perf_counter() - start, peak_bytes() - before


def cost(folder, file):
    measured = import_module("tests.benchmarks.growth").timed  # a child cannot import __main__
    runs = []
    for _ in range(RUNS):
        shutil.rmtree(folder, ignore_errors=True)
        runs.append(Child(measured, folder, file).result())
    return tuple(map(median, zip(*runs, strict=True)))


def main():
    costs = {}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        source, target = Path(scratch, "source"), Path(scratch, "target")
        for size in (3330, 33300):
            with Library.open(source) as library:
                library.import_file(corpus_file(size))
                for name, extension in FORMATS.items():
                    file = Path(scratch, f"papers{extension}")
                    library.export(file, format=name)
                    costs.setdefault(f"Import {name}", []).append(cost(target, file))
                    with Library.open(target) as imported:
                        assert len(imported.search()) == size
    print("| | 3,330 papers | 33,300 papers | Time grew | Memory grew |\n|---|---|---|---|---|")
    for name, (small, large) in sorted(costs.items()):
        cells = (f"{seconds:.2f} s, {peak / 1e6:.0f} MB" for seconds, peak in (small, large))
        growth = (f"{after / before:.1f} x" for before, after in zip(small, large, strict=True))
        print(f"| {name} | {' | '.join((*cells, *growth))} |")


if __name__ == "__main__":
    main()
