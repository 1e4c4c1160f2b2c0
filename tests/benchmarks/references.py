"""How well and how fast `check-bib` finds wrong references, offline, in the whole corpus.

    python -m tests.benchmarks.references DATA [--library FOLDER] [--only quality|speed] [--show]

DATA has `corpus/` and `writing/`. An entry counts as flagged if its verdict is "differs". The rules
were tuned on the odd lines of references.jsonl, and the even ones were held out. `--library` names
a library of the corpus, which is copied, and saves making one.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from reader import Library

LEAST_F1, MOST_FLAGGED, LEAST_PUBLISHED, MOST_TIME = 0.80, 0.04, 56, 2.0
TIMED_ENTRIES, ROUNDS = 1000, 5
CORPUS = ("icml2025.jsonl", "more-to-33300.jsonl.gz", "more-to-98699.jsonl.gz")


def write_bib(path, references):
    entries = (
        f"@{each['type']}{{{each['key']},\n"
        + "".join(f"  {name} = {{{value}}},\n" for name, value in each["fields"].items())
        + "}\n\n"
        for each in references
    )
    path.write_text("".join(entries), encoding="utf-8")
    return path


def score(name, references, flagged):
    counts = Counter((each["valid"], each["key"] in flagged) for each in references)
    found, false, missed = counts[False, True], counts[True, True], counts[False, False]
    f1, share = 2 * found / (2 * found + false + missed), false / (false + counts[True, False])
    print(
        f"{name:<9} F1 {f1:.3f}; found {found} of {found + missed} bad entries;"
        f" flagged {false} of {false + counts[True, False]} good ones ({share:.1%})"
    )
    return f1 >= LEAST_F1 and share <= MOST_FLAGGED


def quality(library, data, references, scratch, show):
    rows = library.check_bib(write_bib(scratch / "all.bib", references)).rows
    flagged = {row.key: row for row in rows if row.verdict == "differs"}
    print(f"{len(references) - len(rows)} entries cannot be read, and count as not flagged")
    score("tuned", references[::2], flagged)
    score("held out", references[1::2], flagged)
    is_met = score("all", references, flagged)
    book = library.check_bib(data / "writing" / "rlhf-book.bib")
    published = [row for row in book.rows if row.verdict == "published"]
    print(f"rlhf-book.bib: {book.summary}")
    good = [flagged[it["key"]] for it in references if it["valid"] and it["key"] in flagged]
    for row in (good + published) * show:
        print(f"  {row.entry.title}: {' '.join(row.problems)}")
    return is_met and len(published) >= LEAST_PUBLISHED


def timed(folder, method, path):
    with Library(folder) as library:
        start = time.process_time()
        getattr(library, method)(path)
        seconds = time.process_time() - start
        if method == "import_file":
            library.undo()
    return seconds


def speed(name, folder, path):
    """By turns, in processor time. The first round loads the modules and makes the day's backup."""
    rounds = [
        (timed(folder, "check_bib", path), timed(folder, "import_file", path))
        for _ in range(ROUNDS + 1)
    ]
    check, baseline = map(statistics.median, zip(*rounds[1:], strict=True))
    print(f"{name}: check {check:.2f} s, import {baseline:.2f} s, {check / baseline:.2f} x")
    return check <= MOST_TIME * baseline


def library_of(folder, data, files):
    with Library(folder) as library:
        for name in files:
            library.import_file(data / "corpus" / name)
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--library", type=Path)
    parser.add_argument("--only", choices=("quality", "speed"))
    parser.add_argument("--show", action="store_true", help="list false alarms and published ones")
    options = parser.parse_args()
    lines = (options.data / "writing" / "references.jsonl").read_text(encoding="utf-8").splitlines()
    references, results = list(map(json.loads, lines)), []
    with tempfile.TemporaryDirectory() as name:
        scratch, whole = Path(name), Path(name, "whole")
        if options.library:
            whole.mkdir()
            shutil.copy(options.library / "library.db", whole)
        else:
            library_of(whole, options.data, CORPUS)
        if options.only != "speed":
            with Library(whole) as library:
                results.append(quality(library, options.data, references, scratch, options.show))
        if options.only != "quality":
            path = write_bib(scratch / "timed.bib", references[:TIMED_ENTRIES])
            small = library_of(scratch / "small", options.data, CORPUS[:1])
            results += [speed("3,330 papers", small, path), speed("98,699 papers", whole, path)]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
