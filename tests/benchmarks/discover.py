"""Measure recommendations beside arxiv-sanity's method and ASReview, on the same papers.

    READER_TEST_DATA=<folder with corpus/ and relevance/> python -m tests.benchmarks.discover \
        [--asreview-python <an interpreter that has asreview>] [--only tastes screening ...]

The product is driven through `Library`. docs/discover.md says what each figure means.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score
from sklearn.svm import LinearSVC

from reader import Library
from tests.benchmarks import discover_screening as screening
from tests.benchmarks.corpus import corpus_files, opened
from tests.benchmarks.timing import seconds

SHUFFLES = range(5)
TOP = 50


class ArxivSanity:
    """The method of arxiv-sanity-lite: a linear SVM of the starred papers against all others."""

    def __init__(self, papers):
        vectorizer = TfidfVectorizer(
            strip_accents="unicode",
            stop_words="english",
            token_pattern=r"\b[a-zA-Z_]\w+\b",
            ngram_range=(1, 2),
            max_features=20_000,
            min_df=5,
            max_df=0.1,
            sublinear_tf=True,
        )
        self.features = vectorizer.fit_transform(f"{p.title} {p.abstract}" for p in papers)
        self.ids = np.array([paper.id for paper in papers])

    def recommend(self, starred):
        svm = LinearSVC(class_weight="balanced", C=0.01, max_iter=10_000, tol=1e-6)
        svm.fit(self.features, np.isin(self.ids, starred))
        return self.ids[np.argsort(-svm.decision_function(self.features))].tolist()


def json_lines(path):
    with opened(path) as file:
        yield from map(json.loads, file)


def import_papers(library, scratch, papers):
    """Returns the papers as the library has them, in the order given."""
    path = scratch / "papers.jsonl"
    path.write_text("".join(json.dumps(paper) + "\n" for paper in papers), encoding="utf-8")
    library.import_file(path)
    imported = list(library.papers(sorted(library.search())))
    assert len(imported) == len(papers), f"{len(papers)} papers became {len(imported)}"
    return imported


def report(measure, product, baseline, target, met):
    print(f"| {measure} | {product} | {baseline} | {target} | {'met' if met else 'MISSED'} |")
    return met


def tastes(data, scratch, options):
    every = list(json_lines(data / "relevance" / "tastes.jsonl"))
    urls = {url for taste in every for url in taste["starred"]}
    first, *others = map(json_lines, corpus_files(98699))
    conference = list(first)
    earlier = [paper for papers in others for paper in papers if paper.get("url") in urls]
    with Library.open(scratch / "tastes") as library:
        papers = import_papers(
            library, scratch, [p | {"authors": []} for p in conference + earlier]
        )
        ids = {paper.url: paper.id for paper in papers}
        candidates = {ids[paper["url"]] for paper in conference}
        baseline = ArxivSanity(papers)

        def quality(ranked, wanted):
            hits = np.isin([each for each in ranked if each in candidates], wanted)
            assert len(hits) == len(candidates)
            return hits[:TOP].sum() / len(wanted), roc_auc_score(hits, -np.arange(len(hits)))

        ours, theirs = [], []
        for taste in every[0 if options.tuning else 1 :: 2]:
            starred, wanted = ([ids[url] for url in taste[key]] for key in ("starred", "wanted"))
            library.set_starred(starred, True)
            ours.append(quality(library.recommend(), wanted))
            theirs.append(quality(baseline.recommend(starred), wanted))
            library.set_starred(starred, False)

    (recall, auc), (their_recall, their_auc) = np.mean(ours, axis=0), np.mean(theirs, axis=0)
    errors = np.std(np.subtract(ours, theirs), axis=0, ddof=1) / np.sqrt(len(ours))
    yield report(
        f"Tastes, recall in the top {TOP}",
        f"{recall:.3f} ({recall / their_recall:.2f} x; error of the difference {errors[0]:.3f})",
        f"{their_recall:.3f}",
        "above; aim 1.10 x",
        recall > their_recall,
    )
    yield report(
        "Tastes, AUC",
        f"{auc:.3f} ({auc - their_auc:+.3f}; error of the difference {errors[1]:.3f})",
        f"{their_auc:.3f}",
        "+0.02",
        auc >= their_auc + 0.02,
    )


def product_loss(scratch, rows, labels):
    # Distinct identifiers, so that a review's duplicates stay the separate rows that ASReview sees.
    records = [
        {"title": row["title"], "abstract": row["abstract"], "doi": f"10.1000/row{number}"}
        for number, row in enumerate(rows)
    ]
    with Library.open(tempfile.mkdtemp(dir=scratch)) as library:
        ids = [paper.id for paper in import_papers(library, scratch, records)]
        row_of = {paper_id: row for row, paper_id in enumerate(ids)}
        screened, known, missing = [], screening.first_known(labels), sum(labels)
        while missing:
            row = known.pop(0) if known else row_of[library.recommend()[0]]
            if labels[row]:
                library.set_starred([ids[row]], True)
            else:
                library.set_status([ids[row]], "dismissed")
            screened.append(row)
            missing -= labels[row]
    return screening.loss(screened, labels)


def screening_loss(data, scratch, options):
    def shown(losses):
        return f"{mean(losses):.4f} ({min(losses):.4f} to {max(losses):.4f})"

    for review in screening.REVIEWS:
        measure = f"Screening loss, {review}"
        ours = [
            product_loss(scratch, *screening.shuffled_review(data, review, seed))
            for seed in SHUFFLES
        ]
        if not options.asreview_python:
            print(f"| {measure} | {shown(ours)} | needs --asreview-python | | |")
            continue
        command = [options.asreview_python, "-P", screening.__file__, data, review, *SHUFFLES]
        output = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout
        theirs = json.loads(output)
        yield report(measure, shown(ours), shown(theirs), "no worse", mean(ours) <= mean(theirs))


def reranking(data, scratch, options):
    with Library.open(scratch / "reranking") as library:
        for file in corpus_files(33300):
            library.import_file(file)
        ids = sorted(library.search())
        baseline = ArxivSanity(list(library.papers(ids)))
        starred = random.Random(0).sample(ids, 5)
        library.set_starred(starred, True)
        ours, theirs = [], []
        for decision in range(20):
            best = library.recommend()[0]
            if decision % 2:
                library.set_status([best], "dismissed")
            else:
                starred += library.set_starred([best], True)
            ours.append(seconds(library.recommend))
            theirs.append(seconds(baseline.recommend, starred))
        similar = median(seconds(library.similar, each, 5) for each in ids[::333])
    ratio = median(ours) / median(theirs)
    yield report(
        f"Re-ranking at {len(ids):,} papers",
        f"{median(ours) * 1000:.0f} ms ({ratio:.2f} x)",
        f"{median(theirs) * 1000:.0f} ms",
        "0.25 x",
        ratio <= 0.25,
    )
    print(f"| Five similar papers at {len(ids):,} papers | {similar * 1000:.1f} ms | | | |")


MEASURES = {"tastes": tastes, "screening": screening_loss, "reranking": reranking}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--asreview-python", help="without it, screening has no baseline")
    parser.add_argument("--tuning", action="store_true", help="the tastes that may be tuned on")
    options = parser.parse_args()
    if not (data := os.environ.get("READER_TEST_DATA")):
        parser.error("set READER_TEST_DATA to the folder with corpus/ and relevance/")
    has_asreview = [options.asreview_python, "-c", "import asreview"]
    if options.asreview_python and subprocess.run(has_asreview, capture_output=True).returncode:
        parser.error("install asreview in another environment, and name it by --asreview-python")
    sys.stdout.reconfigure(line_buffering=True)
    print("| Measure | Abstract Reader | Baseline | Target | |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        met = [
            each
            for name in options.only
            for each in MEASURES[name](Path(data), Path(scratch), options)
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
