"""List the topics of ICML 2025 and of two reviews in other fields, and measure how well they fit.

    READER_TEST_DATA=<folder with corpus/ and relevance/> python -m tests.benchmarks.topics

docs/discover.md says what each figure means.
"""

import csv
import gzip
import json
import os
import sys
import tempfile
from pathlib import Path
from statistics import mean

from reader import Library
from reader.search import quoted
from tests.benchmarks.corpus import corpus_file
from tests.benchmarks.discover import json_lines, report

LEAST_FIT, LEAST_COVERED, LEAST_AGREEMENT = 0.75, 0.5, 0.39


def review(path, scratch):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [{key: row[key] for key in ("title", "abstract")} for row in csv.DictReader(file)]
    papers = scratch / f"{path.name}.jsonl"
    papers.write_text("\n".join(json.dumps(row) for row in rows if row["title"]))
    return papers


def measure(name, library, subjects):
    library.search("topic:any")  # which finds the topics
    topics = {key: set(ids.tolist()) for key, ids in library._session.discovery.topics().items()}
    print(f"\n{name}: {'; '.join(f'{key} ({len(ids)})' for key, ids in topics.items())}\n")
    placed = sum(map(len, topics.values()))
    phrases = {key: quoted(key.partition(",")[0].replace("-", " ")) for key in topics}
    fit = sum(len(topics[key].intersection(library.search(phrases[key]))) for key in topics)
    figures = [
        ("Papers that use their topic's name", fit / placed, LEAST_FIT),
        ("Papers with a topic", placed / len(library.search()), LEAST_COVERED),
    ]
    if subjects:
        ids = {paper.url: paper.id for paper in library.papers(library.search())}
        lists = [{ids[url] for url in subject["wanted"]} for subject in subjects]
        agreement = mean(
            max(2 * len(topic & listed) / (len(topic) + len(listed)) for topic in topics.values())
            for listed in lists
        )
        figures.append(("A reading list's F1 with its best topic", agreement, LEAST_AGREEMENT))
    return [
        report(what, f"{value:.3f}", "", least, value >= least) for what, value, least in figures
    ]


def main():
    conference = corpus_file(3330)
    relevance, met = conference.parents[1] / "relevance", []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        reviews = [review(path, Path(scratch)) for path in sorted(relevance.glob("*.csv.gz"))]
        for path in (conference, *reviews):
            name = path.name.partition(".")[0]
            subjects = list(json_lines(relevance / "subjects.jsonl")) if path == conference else []
            with Library.open(Path(scratch, name)) as library:
                library.import_file(path)
                met += measure(name, library, subjects)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
