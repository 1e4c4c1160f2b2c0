"""Measure how often What did I miss finds a citation that was hidden from it, and how fast.

    python -m tests.benchmarks.missed <library> DOCUMENT...

Each document is LaTeX or Markdown, and names its .bib files. Of every paragraph that cites one of
the library's papers, one such citation is hidden. The baseline is a search for the paragraph's
words, with related papers. The library is only read.
"""

import argparse
import random
import re
import time
from pathlib import Path
from statistics import mean, median

from reader.session import Session
from reader.system import limits
from reader.writing.citing.cited_papers import cited_papers
from reader.writing.documents.citations import read_citations
from reader.writing.documents.source_files import SourceFiles

LISTED = 5


def trials(session, document):
    citations = read_citations([document], None, SourceFiles(), with_prose=True)
    papers = session.store.read(cited_papers, citations)
    for _, text, keys in citations.paragraphs:
        if here := {papers[key].id: papers[key].citation_key for key in keys if key in papers}:
            hidden = random.Random(text).choice(sorted(here))
            links = "".join(f" [[{key}]]" for each, key in here.items() if each != hidden)
            yield text, links, {paper.id for paper in papers.values()} - {hidden}, hidden


def missed(session, text, links, cited):
    return [paper.id for paper in session.missed([text + links], cited, LISTED)[0]]


def searched(session, text, _links, cited):
    query = " ".join(re.findall(r"\w+", text.lower()))[: limits.QUERY_CHARACTERS]
    ids = [*session.search(query), *session.related(query).ids.tolist()]
    return [each for each in ids if each not in cited][:LISTED]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("documents", type=Path, nargs="+")
    options = parser.parse_args()
    results = {missed: [], searched: []}
    with Session.open(options.library) as session:
        every = [trial for document in options.documents for trial in trials(session, document)]
        session.missed(["Loading the model"], [])
        for number, (*given, hidden) in enumerate(every):
            # The second finds the paragraph's words cached, so they take turns at being first.
            for ask in list(results)[:: 1 if number % 2 else -1]:
                start = time.perf_counter()
                is_found = hidden in ask(session, *given)
                results[ask].append((is_found, time.perf_counter() - start))
    for ask, rows in results.items():
        found, seconds = zip(*rows, strict=True)
        first = seconds[ask is missed :: 2]
        print(
            f"{ask.__name__}: {mean(found):.0%} of {len(found)} among the first {LISTED},"
            f" median {median(first) * 1000:.0f} ms"
        )


if __name__ == "__main__":
    main()
