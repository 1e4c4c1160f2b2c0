"""Time the real window: launch, keys, stalls and memory, and count the abstracts that show whole.

READER_TEST_DATA=<folder with corpus/> xvfb-run -as "-screen 0 1920x1080x24" \\
    python -m tests.benchmarks.window [--release-2 <checkout>] [--keystrokes]
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median, quantiles

from tests.benchmarks.corpus import CORPUS, corpus_file, corpus_files, opened
from tests.benchmarks.timing import compile_source, probe

QUERIES = ["diffusion models", "graph neural network", "conformal prediction", "bandit regret"]
LAUNCHES = 15
TYPING_ROUNDS, TYPING_SIZE = 3, 33300
HERE = Path(__file__).resolve()

EMPTY_WINDOW = """
import os, sqlite_utils
from PySide6.QtWidgets import QApplication, QMainWindow

class Window(QMainWindow):
    def paintEvent(self, event):
        print(flush=True)
        os._exit(0)

application, window = QApplication([]), Window()
window.resize(1280, 800)
window.show()
application.exec()
"""
# The widget is patched from inside `main`, so that it is imported as in any launch.
READER = """
import os, sys
from reader.cli import main
from reader.system import log

def patch_and_start(start=log.start):
    from reader.gui.{module} import {widget} as Widget

    def paint_and_stop(widget, event, paint=Widget.paintEvent):
        paint(widget, event)
        if {is_filled}:
            print(flush=True)
            os._exit(0)

    Widget.paintEvent = paint_and_stop
    start()

log.start = patch_and_start
os.environ["READER_LIBRARY"] = sys.argv[1]
main([])
"""
TO_LIST = READER.format(
    module="papers.table", widget="PaperTable", is_filled="widget.model().rowCount()"
)
TO_ABSTRACT = READER.format(
    module="richtext", widget="RichText", is_filled="len(widget.plain) > 400"
)


def launch(script, folder):
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", script, folder], stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.readline()
        return time.perf_counter() - start


def fresh_probe(*arguments):
    """With the default settings, whatever the last window left behind."""
    Path(os.environ["READER_HOME"], "settings.ini").unlink(missing_ok=True)
    return probe(*arguments)


def percentile_95(times):
    return quantiles(times, n=20)[-1]


def spread(times):
    return f"{median(times) * 1000:.0f} / {percentile_95(times) * 1000:.0f} ms"


def measure(folder, imported):
    scripts = (EMPTY_WINDOW, TO_LIST, TO_ABSTRACT)
    rounds = [[launch(script, folder) for script in scripts] for _ in range(LAUNCHES)]
    empty, ours, whole = map(median, zip(*rounds, strict=True))
    used = fresh_probe("using", folder, *QUERIES)
    related = fresh_probe("related", folder)
    shutil.rmtree(Path(folder, "index"))
    unindexed = fresh_probe("unindexed", folder)
    return {
        "Launch to a painted list": f"{ours * 1000:.0f} ms",
        "An empty Qt window with sqlite_utils": f"{empty * 1000:.0f} ms",
        "Their ratio": f"{ours / empty:.2f}",
        "The same ratio, to a painted abstract": f"{whole / empty:.2f}",
        "Keystroke to painted list, median / 95th percentile": spread(used["keystroke"]),
        "`j` to painted abstract, median / 95th percentile": spread(used["next"]),
        "Longest stall during import, indexing and topics": f"{imported['stalls'] * 1000:.0f} ms",
        "Starring every paper": f"{used['bulk']:.2f} s",
        "Longest stall during that and its undo": f"{used['stalls'] * 1000:.0f} ms",
        "Memory after 100 searches": f"{used['memory'] / 1e6:.0f} MB",
        "Memory with For you and the map too": f"{used['memory with map'] / 1e6:.0f} MB",
        "Memory that related papers add": (
            f"{(related['related True'] - related['related False']) / 1e6:.0f} MB"
        ),
        "A search with no index: first matches / all": (
            f"{unindexed['first']:.1f} / {unindexed['all']:.1f} s"
        ),
    }


def count_whole_abstracts(folder):
    figures = fresh_probe("reading", folder)
    for mode in ("whole", "whole in focus"):
        shown, size = figures[mode], figures[f"{mode}, pixels"]
        print(
            f"{mode.capitalize()}: {sum(shown):,} of {len(shown):,} ({mean(shown):.1%}), {size} px"
        )


def run_in(checkout, home, *arguments):
    """The output of Python with that checkout's `reader`, and the default settings."""
    Path(home, "settings.ini").unlink(missing_ok=True)
    environment = os.environ | {"PYTHONPATH": str(checkout), "READER_HOME": str(home)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, cwd=checkout, env=environment)


def ends_of_titles(seed):
    """Queries that no one chose: the last three words of six titles."""
    with opened(corpus_file(min(CORPUS))) as lines:
        titles = [json.loads(line)["title"] for line in lines]
    chosen = random.Random(seed).sample([title for title in titles if title.isascii()], 6)
    return [" ".join(title.lower().split()[-3:]) for title in chosen]


def compare_keystrokes(release_2, size, scratch):
    """Each round is a new window of each release, and the two take turns to go first."""
    checkouts = {"This release": HERE.parents[2]} | ({"Release 2": release_2} if release_2 else {})
    homes = {name: scratch / f"{name} {size}" for name in checkouts}
    for name, home in homes.items():
        if not (home / "papers").exists():  # its first window waits for the index and the model
            files = corpus_files(size)
            run_in(
                checkouts[name],
                home,
                "-m",
                "reader",
                "--library",
                home / "papers",
                "import",
                *files,
            )
            run_in(checkouts[name], home, HERE.with_name("typing_probe.py"), home / "papers")
    kinds = {"The four queries": lambda _: QUERIES, "Ends of titles": ends_of_titles}
    print(f"\n| Keystroke, median / 95th percentile | {' | '.join(homes)} | Ratio |")
    print("|---" * (len(homes) + 2) + "|")
    for kind, queries in kinds.items():
        times = {name: [] for name in homes}
        for number in range(TYPING_ROUNDS):
            for name in sorted(homes, reverse=number % 2 == 1):
                arguments = (
                    HERE.with_name("typing_probe.py"),
                    homes[name] / "papers",
                    *queries(number),
                )
                times[name] += json.loads(run_in(checkouts[name], homes[name], *arguments))[
                    "keystroke"
                ]
        ours, *theirs = times.values()
        ratios = [
            f"{how(ours) / how(each):.2f}" for each in theirs for how in (median, percentile_95)
        ]
        print(
            f"| {kind} | {' | '.join(map(spread, times.values()))} | {' / '.join(ratios) or '-'} |"
        )


def measure_all(sizes):
    columns = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        folder = Path(scratch, "papers")
        for size in sizes:
            imported = fresh_probe("importing", folder, corpus_file(size))
            if size == min(CORPUS):
                count_whole_abstracts(folder)
            columns.append(measure(folder, imported))
    print(f"\n| Papers | {' | '.join(f'{size:,}' for size in sizes)} |")
    print("|---" * (len(sizes) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--up-to", type=int, choices=CORPUS, default=max(CORPUS))
    parser.add_argument("--release-2", type=Path, help="a checkout, to compare keystrokes with")
    parser.add_argument("--keystrokes", action="store_true", help="measure nothing else")
    parser.add_argument("--keep", type=Path, help="a folder that keeps their libraries for a rerun")
    options = parser.parse_args()
    compile_source()
    if not options.keystrokes:
        measure_all([size for size in CORPUS if size <= options.up_to])
    if options.keystrokes or options.release_2:
        with tempfile.TemporaryDirectory() as scratch:
            release_2 = options.release_2 and options.release_2.resolve()
            folder = Path(options.keep or scratch).resolve()
            compare_keystrokes(release_2, min(options.up_to, TYPING_SIZE), folder)


if __name__ == "__main__":
    main()
