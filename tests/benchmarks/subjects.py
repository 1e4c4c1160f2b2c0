"""Measure how much of a subject is found, and how fast related papers come.

    READER_TEST_DATA=<folder with corpus/ and relevance/> python -m tests.benchmarks.subjects \\
        [--subjects <another file like relevance/subjects.jsonl>] [--only recall]

The product is driven through `Library`. docs/discover.md says what each figure means.
"""

import argparse
import os
import random
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from reader import Library
from reader.markup import plain_text
from tests.benchmarks.corpus import corpus_file
from tests.benchmarks.discover import TOP, ArxivSanity, json_lines, report
from tests.benchmarks.search_engines import Fts5, Query
from tests.benchmarks.timing import seconds

TARGETS = {"name": 0.75, "description": 0.60, "chinese": 0.65}
SEEDS = range(5)
REPEATS = 5


def recall(found, wanted):
    return len(set(found[:TOP]) & set(wanted)) / min(TOP, len(wanted))


def recalls(library, subjects, scratch):
    papers = list(library.papers(library.search()))
    ids = {paper.url: paper.id for paper in papers}
    lists = [[ids[url] for url in subject["wanted"]] for subject in subjects]
    for key, target in TARGETS.items():
        exact, both = (
            [library.search(subject[key], related=related) for subject in subjects]
            for related in (False, True)
        )
        alone, with_related = (mean(map(recall, found, lists)) for found in (exact, both))
        added = median(len(b) - len(e) for b, e in zip(both, exact, strict=True))
        shown = f"{with_related:.3f} ({added:.0f} related)"
        yield report(f"By {key}", shown, f"exact {alone:.3f}", target, with_related >= target)

    baseline, ours, theirs = ArxivSanity(papers), [], []
    for wanted in lists:
        for seed in SEEDS:
            stars = random.Random(seed).sample(wanted, 2)
            rest = [each for each in wanted if each not in stars]
            library.set_starred(stars, True)
            ours.append(recall(library.recommend(), rest))
            theirs.append(recall([e for e in baseline.recommend(stars) if e not in stars], rest))
            library.set_starred(stars, False)
    shown = (f"{mean(ours):.3f}", f"arxiv-sanity {mean(theirs):.3f}")
    yield report("From two stars", *shown, 0.70, mean(ours) >= 0.70)

    first = sum(library.search(plain_text(p.title), related=True)[0] == p.id for p in papers)
    yield report("Titles that rank first", first, "", len(papers), first == len(papers))


def speed(library, subjects, scratch):
    library.import_file(corpus_file(33300))
    library.update_index()
    library.search("warming up", related=True)
    papers = library.papers(library.search())

    def anew(query):
        """After its exact matches, as in the window, and with nothing else in memory."""
        library.search(" OR ".join(map(str, range(20))))
        library._session.searcher._snapshot._full_text._scores.clear()
        library.search(query)
        return seconds(library._session.related, query)

    with closing(Fts5(scratch / "fts5.db")) as fts5:
        fts5.build((p.title, " ".join(p.authors), p.abstract, " ".join(p.keywords)) for p in papers)
        for key in ("name", "description"):
            ours, theirs = [], []
            for subject in subjects:
                any_word = Query(" OR ".join(re.findall(r"\w+", subject[key].lower())))
                rounds = [
                    (anew(subject[key]), seconds(fts5.search, any_word)) for _ in range(REPEATS)
                ]
                for times, each in zip((ours, theirs), zip(*rounds, strict=True), strict=True):
                    times.append(median(each))
            ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
            yield report(
                f"Related papers by {key}, 33,300 papers",
                f"{median(ours) * 1000:.0f} ms ({median(ratios):.1f} x, at most {max(ratios):.1f})",
                f"FTS5 {median(theirs) * 1000:.0f} ms",
                "10 x",
                max(ratios) <= 10,
            )


MEASURES = {"recall": recalls, "speed": speed}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--subjects", type=Path)
    options = parser.parse_args()
    conference = corpus_file(3330)
    subjects = list(
        json_lines(options.subjects or conference.parents[1] / "relevance/subjects.jsonl")
    )
    sys.stdout.reconfigure(line_buffering=True)
    print("| Measure | Abstract Reader | Baseline | Target | |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        with Library.open(Path(scratch, "papers")) as library:
            library.import_file(conference)
            library.update_index()
            met = [
                each
                for name in MEASURES
                if name in options.only
                for each in MEASURES[name](library, subjects, Path(scratch))
            ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
