"""Measure how often a question finds the paper that was meant, and how fast.

    READER_TEST_DATA=<folder with corpus/ and relevance/> python -m tests.benchmarks.questions \\
        [--release-2 <checkout>] [--questions <a file like relevance/questions.jsonl>]

Each release answers through `Library` in a process of its own, and they take turns. Every question
is asked once. docs/discover.md says what each figure means.
"""

import argparse
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import mean, median

from reader.search.grammar import GRAMMAR
from tests.benchmarks.corpus import corpus_file, corpus_files
from tests.benchmarks.discover import json_lines

HERE = Path(__file__).resolve().parents[2]
# For each size of library: a kind of question, its language, how many results count, and a target.
MEASURES = {
    3330: [("half remembered", "query", 10, 26 / 30), ("half remembered", "chinese", 10, 12 / 15)],
    98699: [
        ("one paper", "query", 5, 0.63),
        ("one paper", "query", 20, 0.76),
        ("many papers", "query", 50, 0.45),
        ("cited", "query", 20, 0.35),
    ],
}
MOST_TIME = 0.5  # of release 2's
# The baseline leaves these out, with the words of grammar.
ASKING = "paper papers work works study studies research provide suggest recommend mention"

# This runs in either checkout, so it uses only what both have.
ANSWER = """
import json, sys, time
from reader import Library
with Library.open(sys.argv[1]) as library:
    if not library.search():
        for file in sys.argv[2:]:
            library.import_file(file)
    library.update_index()
    library.search("warmming up", related=True, on_correction=len)
    for line in sys.stdin:
        told, start = [], time.perf_counter()
        ids = library.search(json.loads(line), related=True, on_correction=told.append)
        seconds = time.perf_counter() - start
        urls = [paper.url for paper in library.papers(ids[:50])]
        print(json.dumps({"urls": urls, "seconds": seconds, "corrected": told}), flush=True)
"""


@contextmanager
def release(checkout, folder, size):
    command = [sys.executable, "-c", ANSWER, folder, *corpus_files(size)]
    settings = {"PYTHONPATH": str(checkout), "READER_HOME": f"{folder} home"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=checkout, env=os.environ | settings, **pipes) as process:

        def ask(question):
            print(json.dumps(question), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        ask("ready")
        yield ask


@contextmanager
def bm25(size):
    """FTS5 with Porter's stemmer, on any of a question's words, with the title counted twice."""
    papers = [paper for file in corpus_files(size) for paper in json_lines(file)]
    idle = GRAMMAR | set(ASKING.split())
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE t USING fts5(title, abstract, tokenize=porter)")
        db.executemany("INSERT INTO t VALUES (:title, :abstract)", papers)

        def ask(question):
            words = [
                f'"{word}"' for word in re.findall(r"\w+", question.lower()) if word not in idle
            ]
            select = "SELECT rowid FROM t WHERE t MATCH ? ORDER BY bm25(t, 2, 1) LIMIT 50"
            rows = db.execute(select, [" OR ".join(words)])
            return {"urls": [papers[number - 1]["url"] for (number,) in rows]}

        yield ask


def measure(size, questions, engines):
    """Print the rows for one size of library, and yield whether each meets its target."""
    answers = {}
    for kind, language, count, target in MEASURES[size]:
        asked = [each for each in questions if each["kind"] == kind and language in each]
        if not asked:
            continue
        for text in (each[language] for each in asked):
            if text not in answers:
                answers[text] = {name: ask(text) for name, ask in engines.items()}
        recalls = [
            mean(
                len(set(answers[each[language]][name]["urls"][:count]) & set(each["wanted"]))
                / len(each["wanted"])
                for each in asked
            )
            for name in engines
        ]
        label = f"{kind.capitalize()}{' in Chinese' * (language == 'chinese')}, first {count}"
        is_met = round(recalls[0], 6) >= round(target, 6)
        print(row(f"{label}, of {len(asked)}", [f"{r:.3f}" for r in recalls], target, is_met))
        yield is_met
    releases = [name for name in engines if name != "BM25"]
    by_release = [[each[name] for each in answers.values()] for name in releases]
    for label, count in (
        ("Empty lists", lambda answer: not answer["urls"]),
        ("Corrected", lambda answer: bool(answer["corrected"])),
    ):
        print(row(f"{label}, of {len(answers)}", [sum(map(count, each)) for each in by_release]))
    ours, *theirs = (median(answer["seconds"] for answer in each) for each in by_release)
    if theirs and size == max(MEASURES):
        is_met = ours <= MOST_TIME * theirs[0]
        cells = [f"{ours * 1000:.0f} ms ({ours / theirs[0]:.2f} x)", f"{theirs[0] * 1000:.0f} ms"]
        print(row(f"A question, {size:,} papers", cells, MOST_TIME, is_met))
        yield is_met


def row(label, cells, target=None, is_met=True):
    verdict = [] if target is None else [f"target {target:.2f}", "met" if is_met else "MISSED"]
    return f"| {' | '.join(map(str, [label, *cells, *verdict]))} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--release-2", type=Path, help="a checkout of it")
    parser.add_argument("--questions", type=Path)
    parser.add_argument("--keep", type=Path, help="where the libraries stay between runs")
    options = parser.parse_args()
    shared = corpus_file(3330).parents[1] / "relevance/questions.jsonl"
    questions = list(json_lines(options.questions or shared))
    checkouts = {"Abstract Reader": HERE, "Release 2": options.release_2}
    checkouts = {name: path.resolve() for name, path in checkouts.items() if path}
    sys.stdout.reconfigure(line_buffering=True)
    print(row("Recall", [*checkouts, "BM25"]))
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        kept = (options.keep or Path(scratch)).resolve()
        for size in MEASURES:
            with ExitStack() as opened:
                engines = {
                    name: opened.enter_context(release(checkout, kept / f"{name} {size}", size))
                    for name, checkout in checkouts.items()
                }
                met += measure(
                    size, questions, engines | {"BM25": opened.enter_context(bm25(size))}
                )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
