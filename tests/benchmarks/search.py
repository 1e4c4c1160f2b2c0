"""Time search beside stock Whoosh, SQLite FTS5 and Tantivy, on the same papers.

    READER_TEST_DATA=<folder with corpus/> python -m tests.benchmarks.search [--sizes 3330 ...]

Every engine returns the complete ranked list, and no query is timed that it has run before.
A figure is the median over the queries, but for typing, which is the 95th percentile. "Known"
words were each searched alone. "First use" is on a newly opened index.
Typing is compared with FTS5 alone: stock Whoosh takes seconds for a short prefix, and
Tantivy's query parser has no prefix for a single word.
"""

import argparse
import os
import random
import re
import sys
import tempfile
from collections import Counter
from itertools import combinations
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
VOCABULARY = sorted({word.removesuffix("s") for words in WORDS for word in words.split()})
NEGATIONS = [Query(words, other) for words in WORDS for other in ("image", "survey", "theory")]
KEYSTROKES = [
    Query(words[:end].strip(), typing=words[end - 1] != " ")
    for words in WORDS
    for end in range(1, len(words) + 1)
]
ENGINES = (Product, StockWhoosh, Fts5, Tantivy)
PAIR, BUILD, TYPING = "A new pair of known words", "Index build", "Typing, 95th percentile"
# Each measure's baseline, and any ratio to stay within.
TARGETS = {
    "Words, first use": (StockWhoosh, 0.25),
    "Phrase, first use": (StockWhoosh, 0.5),
    f"{PAIR}, common ones": (Fts5, 0.15),
    f"{PAIR}, of the ten queries": (Fts5, 0.15),
    "Two known words of a title": (Fts5, None),
    "Three or four known words of a title": (Fts5, None),
    "Negation of known words": (Fts5, 0.5),
    TYPING: (Fts5, 1.0),
    BUILD: (Tantivy, 2.0),
}
FROM_TITLES = 40  # queries of each kind
QUERIES_IN_TURN = 20
BUILDS = 3


def common(records):
    """The commonest words of titles, but for short ones such as "with"."""
    found = (word for each in records for word in re.findall("[a-z]{5,}", each.title.lower()))
    counts = Counter(word.removesuffix("s") for word in found)
    return sorted(word for word, _ in counts.most_common(len(VOCABULARY)))


def from_titles(records, lengths):
    """Words that stand in a row in titles, be they common or rare."""
    rng, found = random.Random(0), {}
    while len(found) < FROM_TITLES:
        words, length = rng.choice(records).title.lower().split(), rng.choice(lengths)
        run = words[rng.randrange(len(words)) :][:length]
        if len(run) == length and all(re.fullmatch("[a-z]+", word) for word in run):
            found[Query(" ".join(run))] = None
    return list(found)


class Race:
    """Times queries on several engines, which take turns so that all meet the same machine."""

    def __init__(self, engines):
        self._engines = engines
        self._run_before = set()

    def _new(self, queries):
        new = [query for query in dict.fromkeys(queries) if query not in self._run_before]
        self._run_before.update(new)
        return new

    def first_use(self, queries):
        def once(engine, query):
            engine.reopen()
            return seconds(engine.search, query)

        queries = self._new(queries)
        return {type(each): median(once(each, q) for q in queries) for each in self._engines}

    def known_words(self, queries):
        alone = sorted({Query(w) for q in queries for w in f"{q.words} {q.without}".split()})
        self._run_before.update(alone)
        queries, times = self._new(queries), {engine: [] for engine in self._engines}
        for engine in self._engines:
            for query in alone:
                engine.search(query)
        for start in range(0, len(queries), QUERIES_IN_TURN):
            for engine, own in times.items():
                own += [seconds(engine.search, q) for q in queries[start:][:QUERIES_IN_TURN]]
        return {type(engine): median(own) for engine, own in times.items()}

    def typing(self):
        queries, times = self._new(KEYSTROKES), {}
        for engine in self._engines:
            if isinstance(engine, Product | Fts5):
                engine.reopen()
                each = [seconds(engine.search, query) for query in queries]
                times[type(engine)] = quantiles(each, n=20)[-1]
        return times


def build(kinds, store, rows, folder, rounds):
    """The engines, and each one's median time to build. Only the two compared are built again."""
    engines, times = {}, {kind: [] for kind in kinds}
    for number in range(rounds):
        for kind in kinds if number == 0 else (Product, Tantivy):
            print(f"{len(rows):,} papers: {kind.name}", file=sys.stderr)
            engines[kind] = kind(store if kind is Product else folder / f"{kind.name} {number}")
            times[kind].append(seconds(engines[kind].build, rows))
    return list(engines.values()), {kind: median(own) for kind, own in times.items()}


def measure(records, folder, only):
    """Each measure's seconds by engine, and each engine's matches over the queries."""
    rows = [(r.title, ", ".join(r.authors), r.abstract, ", ".join(r.keywords)) for r in records]
    kinds = {"known": (Product, Fts5), "build": (Product, Tantivy), None: ENGINES}[only]
    with Store.open(folder / "library") as store:
        import_records(store, Parsed(records))
        engines, built = build(kinds, store, rows, folder, 1 if only == "known" else BUILDS)
        race, times = Race(engines), {}
        for engine in engines:
            engine.reopen()
        if not only:
            times["Words, first use"] = race.first_use(PLAIN)
            times["Phrase, first use"] = race.first_use(PHRASES)
        if only != "build":
            for kind, words in (
                ("common ones", common(records)),
                ("of the ten queries", VOCABULARY),
            ):
                pairs = [Query(" ".join(pair)) for pair in combinations(words, 2)]
                times[f"{PAIR}, {kind}"] = race.known_words(pairs)
            for count, lengths in (("Two", [2]), ("Three or four", [3, 4])):
                queries = from_titles(records, lengths)
                times[f"{count} known words of a title"] = race.known_words(queries)
            times["Negation of known words"] = race.known_words(NEGATIONS)
        if not only:
            times[TYPING] = race.typing()
        if only != "known":
            times[BUILD] = built
        matches = {}
        for engine in engines:
            matches[type(engine)] = sum(len(engine.search(q)) for q in PLAIN + PHRASES + NEGATIONS)
            engine.close()
    return times, matches


def shown(time_taken):
    if time_taken is None:
        return "-"
    return f"{time_taken:.1f} s" if time_taken >= 1 else f"{time_taken * 1000:.3g} ms"


def print_table(size, times, matches):
    print(f"\n| {size:,} papers | {' | '.join(kind.name for kind in matches)} | Ratio | Target |")
    print("|---" * (len(matches) + 3) + "|")
    for name, figures in times.items():
        baseline, target = TARGETS[name]
        ratio = figures[Product] / figures[baseline]
        cells = " | ".join(shown(figures.get(kind)) for kind in matches)
        verdict = f"{target}, missed" if target and ratio > target else target or ""
        print(f"| {name} | {cells} | {ratio:.2g} x {baseline.name} | {verdict} |")
    cells = " | ".join(f"{count:,}" for count in matches.values())
    print(f"| Matches of words, phrases and negations | {cells} | | |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", choices=CORPUS, default=list(CORPUS))
    parser.add_argument("--only", choices=("known", "build"), help="just these rows, and quickly")
    arguments = parser.parse_args()
    sizes = arguments.sizes
    records, builds = [], {}
    for size in CORPUS:
        if size > max(sizes):
            break
        records += read_file(corpus_file(size)).records
        if size in sizes:
            with tempfile.TemporaryDirectory() as scratch:
                os.environ["READER_HOME"] = str(Path(scratch, "home"))
                times, matches = measure(records, Path(scratch), arguments.only)
            print_table(size, times, matches)
            if BUILD in times:
                builds[size] = times[BUILD][Product]
    if {3330, 33300} <= builds.keys():
        growth = builds[33300] / builds[3330]
        print(f"\nBuilding for 10 x the papers took {growth:.1f} x the time (target: 12).")


if __name__ == "__main__":
    main()
