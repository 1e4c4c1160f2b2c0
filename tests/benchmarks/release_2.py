"""Compare the real window with release 2's: launch, keys and memory.

READER_TEST_DATA=<folder with corpus/> xvfb-run -as "-screen 0 1400x900x24" \\
    python -m tests.benchmarks.release_2 <checkout of release 2> [--papers 33300]
"""

import argparse
import compileall
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks.corpus import CORPUS, corpus_file, corpus_files, opened
from tests.benchmarks.launches import TO_ABSTRACT, TO_LIST, launch
from tests.benchmarks.timing import percentile_95

LAUNCHES, WINDOWS = 15, 2
HERE = Path(__file__).resolve()


class Release:
    """A checkout with a library that it made itself, and what was measured on it."""

    def __init__(self, checkout, home, size):
        self.library, self._home = home / "papers", home
        environment = os.environ | {"PYTHONPATH": str(checkout), "READER_HOME": str(home)}
        self._where = {"cwd": checkout, "env": environment}
        self.figures = defaultdict(list)
        compileall.compile_dir(checkout / "reader", quiet=1)
        self._run("-m", "reader", "--library", self.library, "import", *corpus_files(size))
        self._probe()  # the first window waits for the index and the model

    def _run(self, *arguments):
        return subprocess.check_output([sys.executable, *map(str, arguments)], **self._where)

    def _probe(self, *queries):
        figures = self._run(HERE.with_name("typing_probe.py"), self.library, *queries)
        (self._home / "settings.ini").unlink()  # so that each window has the default settings
        return json.loads(figures)

    def time_launches(self):
        for name, script in (("list", TO_LIST), ("abstract", TO_ABSTRACT)):
            self.figures[name].append(launch(script, self.library, **self._where))

    def work_window(self, queries):
        for name, value in self._probe(*queries).items():
            self.figures[name] += value if isinstance(value, list) else [value]


def ends_of_titles(seed):
    """Queries that no one chose: the last three words of six titles."""
    with opened(corpus_file(min(CORPUS))) as lines:
        titles = [json.loads(line)["title"] for line in lines]
    chosen = random.Random(seed).sample([title for title in titles if title.isascii()], 6)
    return [" ".join(title.lower().split()[-3:]) for title in chosen]


ROWS = (
    ("Launch to a painted list", "list", median, "ms"),
    ("Launch to a painted abstract", "abstract", median, "ms"),
    ("`j` to a painted abstract", "next", median, "ms"),
    ("Its 95th percentile", "next", percentile_95, "ms"),
    ("A keystroke to a painted list", "keystroke", median, "ms"),
    ("Its 95th percentile", "keystroke", percentile_95, "ms"),
    ("Memory at rest", "at rest", median, "MB"),
    ("Memory after those keys", "after use", median, "MB"),
)
UNITS = {"ms": 1e-3, "MB": 1e6}


def compare(releases):
    """The releases take turns to go first."""
    for turn in range(LAUNCHES):
        for release in releases[:: 1 if turn % 2 else -1]:
            release.time_launches()
    for turn in range(WINDOWS):
        for release in releases[:: 1 if turn % 2 else -1]:
            release.work_window(ends_of_titles(turn))
    print("| | This release | Release 2 | Ratio |\n|---|---|---|---|")
    for label, name, summary, unit in ROWS:
        ours, theirs = (summary(each.figures[name]) / UNITS[unit] for each in releases)
        print(f"| {label} | {ours:.1f} {unit} | {theirs:.1f} {unit} | {ours / theirs:.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--papers", type=int, choices=CORPUS, default=min(CORPUS))
    options = parser.parse_args()
    checkouts = {"now": HERE.parents[2], "then": options.checkout.resolve()}
    with tempfile.TemporaryDirectory() as scratch:
        compare(
            [Release(it, Path(scratch, name), options.papers) for name, it in checkouts.items()]
        )


if __name__ == "__main__":
    main()
