"""The papers that the benchmarks run on."""

import gzip
import os
import sys
from pathlib import Path

# Each file, with those before it, makes a library of this size.
CORPUS = {3330: "icml2025.jsonl", 33300: "more-to-33300.jsonl.gz", 98699: "more-to-98699.jsonl.gz"}


def corpus_file(size):
    if not (data := os.environ.get("READER_TEST_DATA")):
        sys.exit("Set READER_TEST_DATA to the folder that holds corpus/.")
    return Path(data, "corpus", CORPUS[size]).resolve()


def corpus_files(size):
    """All the files that make a library of this size."""
    return [corpus_file(each) for each in CORPUS if each <= size]


def opened(path):
    return (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8")
