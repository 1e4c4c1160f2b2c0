"""Time search beside stock Whoosh, SQLite FTS5 and Tantivy, on the same papers.

    READER_TEST_DATA=<folder with corpus/> python -m tests.benchmarks.search [--sizes 3330 ...]

Every engine returns the complete ranked list. A figure is the median over the queries of each
query's median time, except for typing, which is the 95th percentile over all keystrokes.
"First use" and phrases are timed on a newly opened index, with nothing kept from any query.
Typing is compared with FTS5 alone: stock Whoosh takes seconds for a short prefix, and
Tantivy's query parser has no prefix for a single word.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from reader.formats.input_files import read_file
from reader.records.paper import Parsed
from reader.store import Store
from reader.store.importing.plan import import_records
from tests.benchmarks.corpus import CORPUS, corpus_file
from tests.benchmarks.search_engines import Fts5, Product, Query, StockWhoosh, Tantivy
from tests.benchmarks.timing import seconds

WORDS = [
    *("learning", "model", "diffusion models", "graph neural network", "differential privacy"),
    *("reinforcement learning", "large language model", "zeroth order optimization"),
    *("conformal prediction", "bandit regret"),
]
PLAIN = [Query(words) for words in WORDS]
PHRASES = [Query(words, phrase=True) for words in WORDS if " " in words]
NEGATIONS = [
    Query("learning", "reinforcement"),
    Query("diffusion models", "image"),
    Query("graph neural network", "survey"),
    Query("large language model", "reasoning"),
    Query("bandit", "regret"),
]
KEYSTROKES = [
    Query(words[:end].strip(), typing=words[end - 1] != " ")
    for words in WORDS
    for end in range(1, len(words) + 1)
]
ENGINES = [engine.name for engine in (Product, StockWhoosh, Fts5, Tantivy)]
BUILD, TYPING = "Index build", "Typing, 95th percentile"
# Each measure's baseline, and the ratio to stay within.
TARGETS = {
    "Words used before": (Fts5.name, 0.5),
    "Words, first use": (StockWhoosh.name, 0.25),
    "Phrase, first use": (StockWhoosh.name, 0.5),
    "Negation, used before": (Fts5.name, 0.5),
    TYPING: (Fts5.name, 1.0),
    BUILD: (StockWhoosh.name, 0.7),
}


def first_use(engine, queries):
    def once(query):
        engine.reopen()
        return seconds(engine.search, query)

    return median(median(once(query) for _ in range(3)) for query in queries)


def used_before(engine, queries):
    repeats = 3 if isinstance(engine, StockWhoosh) else 15
    for query in queries:
        engine.search(query)
    return median(median(seconds(engine.search, q) for _ in range(repeats)) for q in queries)


def typing(engine):
    if not isinstance(engine, Product | Fts5):
        return None
    engine.reopen()
    return quantiles([seconds(engine.search, query) for query in KEYSTROKES], n=20)[-1]


def measure(records, folder):
    """Each engine's seconds for each measure, and its matches over all the queries."""
    rows = [(r.title, ", ".join(r.authors), r.abstract, ", ".join(r.keywords)) for r in records]
    times, matches = {}, {}
    with Store.open(folder / "library") as store:
        import_records(store, Parsed(records))
        for engine in (
            Product(store),
            StockWhoosh(folder / "whoosh"),
            Fts5(folder / "fts5.db"),
            Tantivy(folder / "tantivy"),
        ):
            print(f"{len(records):,} papers: {engine.name}", file=sys.stderr)
            build = seconds(engine.build, rows)
            engine.reopen()
            figures = (
                used_before(engine, PLAIN),
                first_use(engine, PLAIN),
                first_use(engine, PHRASES),
                used_before(engine, NEGATIONS),
                typing(engine),
                build,
            )
            times[engine.name] = dict(zip(TARGETS, figures, strict=True))
            matches[engine.name] = sum(len(engine.search(q)) for q in PLAIN + PHRASES + NEGATIONS)
            engine.close()
    return times, matches


def shown(time_taken):
    if time_taken is None:
        return "-"
    return f"{time_taken:.1f} s" if time_taken >= 1 else f"{time_taken * 1000:.3g} ms"


def print_table(size, times, matches):
    print(f"\n| {size:,} papers | {' | '.join(ENGINES)} | Ratio | Target |")
    print("|---" * (len(ENGINES) + 3) + "|")
    for name, (baseline, target) in TARGETS.items():
        ratio = times[Product.name][name] / times[baseline][name]
        cells = " | ".join(shown(times[engine][name]) for engine in ENGINES)
        verdict = "" if ratio <= target else ", missed"
        print(f"| {name} | {cells} | {ratio:.2g} x {baseline} | {target}{verdict} |")
    cells = " | ".join(f"{matches[engine]:,}" for engine in ENGINES)
    print(f"| Matches, all queries | {cells} | | |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", choices=CORPUS, default=list(CORPUS))
    sizes = parser.parse_args().sizes
    records, builds = [], {}
    for size in CORPUS:
        if size > max(sizes):
            break
        records += read_file(corpus_file(size)).records
        if size in sizes:
            with tempfile.TemporaryDirectory() as scratch:
                os.environ["READER_HOME"] = str(Path(scratch, "home"))
                times, matches = measure(records, Path(scratch))
            print_table(size, times, matches)
            builds[size] = times[Product.name][BUILD]
    if {3330, 33300} <= builds.keys():
        growth = builds[33300] / builds[3330]
        print(f"\nBuilding for 10 x the papers took {growth:.1f} x the time (target: 12).")


if __name__ == "__main__":
    main()
