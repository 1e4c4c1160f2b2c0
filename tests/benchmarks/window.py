"""Time the real window: launch, keys, stalls and memory, and count the abstracts that show whole.

READER_TEST_DATA=<folder with corpus/> xvfb-run -as "-screen 0 1920x1080x24" \\
    python -m tests.benchmarks.window [--up-to 3330]
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path
from statistics import mean, median

from tests.benchmarks.corpus import CORPUS, corpus_file
from tests.benchmarks.launches import EMPTY_WINDOW, TO_ABSTRACT, TO_LIST, launch
from tests.benchmarks.timing import compile_source, probe, spread

QUERIES = ["diffusion models", "graph neural network", "conformal prediction", "bandit regret"]
LAUNCHES = 15


def fresh_probe(*arguments):
    """With the default settings, whatever the last window left behind."""
    Path(os.environ["READER_HOME"], "settings.ini").unlink(missing_ok=True)
    return probe(*arguments)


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
    options = parser.parse_args()
    compile_source()
    measure_all([size for size in CORPUS if size <= options.up_to])


if __name__ == "__main__":
    main()
