"""Time the model's upkeep against release 2, and how soon after an import it is of use.

    READER_TEST_DATA=<folder with corpus/> xvfb-run -a python -m tests.benchmarks.model_upkeep \\
        --release-2 <checkout> [--only afresh one-paper library window] [--keep <folder>]

The two take turns, each in a new process. Learning afresh is timed once, as it takes minutes, and
the other figures are medians.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.corpus import corpus_file, corpus_files

HERE = Path(__file__).resolve().parents[2]
QUERY = "speculative decoding"

# These run in either checkout, so they use only what both have.
IMPORT = """
import sys
from reader import Library
with Library.open(sys.argv[1]) as library:
    for file in sys.argv[2:]:
        library.import_file(file)
"""
UPDATE = "import sys; from reader.discover import update_model; update_model(sys.argv[1])"
THROUGH_LIBRARY = """
import sys, time
from reader import Library
folder, file, query = sys.argv[1:]
with Library.open(folder) as library:
    library.import_file(file)
    start = time.perf_counter()
    found = library.search(query, related=True)
    print(time.perf_counter() - start)
    assert len(found) > len(library.search(query))
"""
IN_THE_WINDOW = """
import sys, time
from pathlib import Path
from PySide6.QtCore import QTimer
from reader.gui import app
from reader.gui.window import MainWindow
folder, file, query = sys.argv[1:]

def steps(window):
    parts = window.parts
    for _ in range(200):
        yield
    imports = getattr(window.commands, "imports", None) or window.commands.importing
    imports.import_files([Path(file)])
    while any(task.lane == "user" for task in parts.tasks.queue):
        yield
    start = time.perf_counter()
    parts.search_box.setText(query)
    while not (parts.listing.found.related and len(parts.listing.found.related.ids)):
        yield
    print(time.perf_counter() - start)
    window.close()
    while True:
        yield

def open_and_work(window, show=MainWindow.open):
    show(window)
    timer, work = QTimer(window, interval=10), steps(window)
    timer.timeout.connect(lambda: next(work))
    timer.start()

MainWindow.open = open_and_work
app.run(Path(folder))
"""


def start(checkout, script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return psutil.Popen(command, cwd=checkout, env=environment, stdout=subprocess.PIPE)


def run(*call):
    with start(*call) as child:
        printed = child.communicate(timeout=1800)[0]
    assert child.returncode == 0
    return printed


def seconds_and_megabytes(*call):
    """From the process's start to its end, and its peak of resident memory."""
    began, peak = time.perf_counter(), 0
    with start(*call) as child:
        while child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, child.memory_info().rss)
            time.sleep(0.005)
    assert child.returncode == 0
    return time.perf_counter() - began, peak / 1e6


def largest_library(checkout, folder):
    if not folder.exists():
        run(checkout, IMPORT, folder, *corpus_files(98699))


def afresh(checkout, folder, scratch):
    """The whole model, with topics and map."""
    largest_library(checkout, folder)
    shutil.rmtree(folder / "cache" / "discover", ignore_errors=True)
    return seconds_and_megabytes(checkout, UPDATE, folder)


def one_paper(checkout, folder, scratch):
    """A new paper, in a model that has topics and a map."""
    largest_library(checkout, folder)
    run(checkout, UPDATE, folder)
    with corpus_file(3330).open(encoding="utf-8") as papers:
        abstract = json.loads(papers.readline())["abstract"]
    file = scratch / "paper.jsonl"
    file.write_text(json.dumps({"title": f"Report {time.time_ns()}", "abstract": abstract}))
    run(checkout, IMPORT, folder, file)
    return seconds_and_megabytes(checkout, UPDATE, folder)


def first_related(script):
    def measure(checkout, folder, scratch):
        new = Path(tempfile.mkdtemp(dir=scratch), "library")
        return [float(run(checkout, script, new, corpus_file(3330), QUERY))]

    return measure


# Each measure, with its figures' names and units, and its target as a share of release 2's.
MEASURES = {
    "afresh": (afresh, [("Learning afresh, 98,699 papers", "s"), ("Its peak of memory", "MB")], 1),
    "one-paper": (
        one_paper,
        [("Taking one paper in, 98,699 papers", "s"), ("Its peak of memory", "MB")],
        0.25,
    ),
    "library": (
        first_related(THROUGH_LIBRARY),
        [("From importing ICML 2025 to related papers, through `Library`", "s")],
        0.5,
    ),
    "window": (first_related(IN_THE_WINDOW), [("The same in the window", "s")], 0.5),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--release-2", type=Path, required=True, help="a checkout of it")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="where the large libraries stay between runs")
    options = parser.parse_args()
    checkouts = {"present": HERE, "release-2": options.release_2.resolve()}
    sys.stdout.reconfigure(line_buffering=True)
    print("| Measure | Abstract Reader | Release 2 | Target | |\n|---|---|---|---|---|")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        kept = (options.keep or Path(scratch)).resolve()
        for measure, figures, target in map(MEASURES.get, options.only):
            rounds = [
                [measure(each, kept / name, Path(scratch)) for name, each in checkouts.items()]
                for _ in range(1 if measure is afresh else options.rounds)
            ]
            for index, (label, unit) in enumerate(figures):
                ours, theirs = (median(each[side][index] for each in rounds) for side in (0, 1))
                missed |= (is_missed := ours > target * theirs)
                print(
                    f"| {label} | {ours:.4g} {unit} ({ours / theirs:.2f} x) | {theirs:.4g} {unit}"
                    f" | {target} x | {'MISSED' if is_missed else 'met'} |"
                )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
