"""Time the real window: launch, keys, stalls and memory, and count the abstracts that show whole.

READER_TEST_DATA=<folder with corpus/> xvfb-run -as "-screen 0 1920x1080x24" \\
    python -m tests.benchmarks.window
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median, quantiles

from tests.benchmarks.corpus import CORPUS, corpus_file
from tests.benchmarks.release_1 import ROOT, unpack_release_1

QUERIES = ["diffusion models", "graph neural network", "conformal prediction", "bandit regret"]
LAUNCHES = 15
ROUNDS = 3  # of keys, taking turns with release 1
COMPARED_AT = 33300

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
from reader import log
from reader.cli import main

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


def probe(*arguments, source=ROOT):
    command = [sys.executable, "-P", Path(__file__).with_name("window_probe.py"), *arguments]
    Path(os.environ["READER_HOME"], "settings.ini").unlink(missing_ok=True)
    return json.loads(
        subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)})
    )


def percentile_95(times):
    return quantiles(times, n=20)[-1]


def spread(times):
    return f"{median(times) * 1000:.0f} / {percentile_95(times) * 1000:.0f} ms"


def measure(folder, imported):
    scripts = (EMPTY_WINDOW, TO_LIST, TO_ABSTRACT)
    rounds = [[launch(script, folder) for script in scripts] for _ in range(LAUNCHES)]
    empty, ours, whole = map(median, zip(*rounds, strict=True))
    used = probe("using", folder, *QUERIES)
    related = probe("related", folder)
    shutil.rmtree(Path(folder, "index"))
    unindexed = probe("unindexed", folder)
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
    figures = probe("reading", folder)
    for mode in ("whole", "whole in focus"):
        shown, size = figures[mode], figures[f"{mode}, pixels"]
        print(
            f"{mode.capitalize()}: {sum(shown):,} of {len(shown):,} ({mean(shown):.1%}), {size} px"
        )


def compare_keys(folder, scratch):
    old, old_folder = unpack_release_1(scratch), Path(scratch, "papers-1")
    for size in CORPUS:
        if size <= COMPARED_AT:
            command = ["-m", "reader", "--library", old_folder, "import", corpus_file(size)]
            subprocess.run([sys.executable, *command], cwd=old, check=True, capture_output=True)
    runs = [
        (probe("keys", old_folder, *QUERIES, source=old), probe("keys", folder, *QUERIES))
        for _ in range(ROUNDS)
    ]
    print(f"\n| At {COMPARED_AT:,} papers | Release 1 | Now | Ratios |\n|---|---|---|---|")
    for name, caption in (("keystroke", "Keystroke"), ("next", "`j`")):
        then, now = (
            [took for run in side for took in run[name]] for side in zip(*runs, strict=True)
        )
        ratios = " / ".join(
            f"{figure(now) / figure(then):.2f}" for figure in (median, percentile_95)
        )
        print(f"| {caption} | {spread(then)} | {spread(now)} | {ratios} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--up-to", type=int, choices=CORPUS, default=max(CORPUS))
    sizes = [size for size in CORPUS if size <= parser.parse_args().up_to]
    compileall.compile_dir(ROOT / "reader", quiet=1)  # as any install does
    columns = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        folder = Path(scratch, "papers")
        for size in sizes:
            imported = probe("importing", folder, corpus_file(size))
            if size == min(CORPUS):
                count_whole_abstracts(folder)
            if size == COMPARED_AT:
                compare_keys(folder, scratch)
            columns.append(measure(folder, imported))
    print(f"\n| Papers | {' | '.join(f'{size:,}' for size in sizes)} |")
    print("|---" * (len(sizes) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")


if __name__ == "__main__":
    main()
