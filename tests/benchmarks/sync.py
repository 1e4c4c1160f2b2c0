"""What sync costs, against an import of the same papers.

READER_TEST_DATA=<folder with corpus/> python -m tests.benchmarks.sync \\
    [--papers 3330] [--operations 100]
"""

import argparse
import os
import random
import statistics
import tempfile
from pathlib import Path

from reader import Library
from tests.benchmarks.corpus import CORPUS, corpus_files
from tests.benchmarks.timing import seconds
from tests.sync.computers import files_in


def size_of(folder):
    return sum(size for size, _ in files_in(folder).values())


def import_all(library, papers):
    for file in corpus_files(papers):
        library.import_file(file)


def first_syncs(place, papers):
    shared, laptop = place / "shared", Library(place / "laptop")
    import_all(laptop, papers)
    sending = seconds(lambda: laptop.sync(shared))
    imports, arrivals = [], []
    for number in range(3):
        with Library(place / f"imported-{number}") as library:
            imports.append(seconds(import_all, library, papers))
        with Library(place / f"synced-{number}") as library:
            arrivals.append(seconds(library.sync, shared))
    importing, arriving = statistics.median(imports), statistics.median(arrivals)
    print(f"Import: {importing:.1f} s")
    print(f"First sync into an empty library: {arriving:.1f} s, {arriving / importing:.2f} x")
    print(f"First sync out of a full one: {sending:.1f} s, {sending / importing:.2f} x")
    sizes = [(place / f"{name}-0" / "library.db").stat().st_size for name in ("imported", "synced")]
    print(f"Folder: {size_of(shared) / 1e6:.0f} MB")
    print(f"Database: {sizes[0] / 1e6:.0f} MB without sync, {sizes[1] / 1e6:.0f} MB with it")
    with Library(place / "imported-0") as library:
        uniting = seconds(lambda: library.sync(shared, join=True))
        count = len(library.search())
    print(f"First sync of two full ones: {uniting:.1f} s, {uniting / importing:.2f} x, {count:,}")
    with Library(place / "synced-0") as library:
        laptop.sync()
        library.sync()
        laptop.set_starred([1], True)
        sending, arriving = seconds(laptop.sync), seconds(library.sync)
    print(f"One star is sent in {sending * 1000:.0f} ms, and applied in {arriving * 1000:.0f} ms")
    laptop.close()


def work(library, count, chance):
    """A sync after each operation, which leaves the most files."""
    ids = chance.sample(library.search(), 2000)
    for number in range(count):
        paper_id = chance.choice(ids)
        if number % 3 == 0:
            library.set_note(paper_id, f"{library.paper(paper_id).note}\nThought {number}")
        elif number % 3 == 1:
            library.add_tags([paper_id], [f"tag {number % 50}"])
        else:
            library.set_starred([paper_id], not library.paper(paper_id).starred)
        library.sync()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--papers", type=int, choices=CORPUS, default=33300)
    parser.add_argument("--operations", type=int, default=10_000)
    options = parser.parse_args()
    count, chance = options.operations, random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        place = Path(scratch)
        os.environ["READER_HOME"] = scratch
        for name in ("shared", "few", "many"):
            (place / name).mkdir()
        first_syncs(place, options.papers)
        with Library(place / "imported-1") as few, Library(place / "imported-2") as many:
            few.sync(place / "few")
            many.sync(shared := place / "many")
            work(few, 10, chance)
            each = seconds(lambda: work(many, count, chance)) / count
            print(f"{count:,} operations: {len(files_in(shared))} files, {each * 1000:.0f} ms each")
            before = files_in(shared), many._session.store.db.conn.total_changes
            idle = [[seconds(library.sync) for library in (few, many)] for _ in range(200)]
            assert (files_in(shared), many._session.store.db.conn.total_changes) == before
            early, late = (statistics.median(times) * 1000 for times in zip(*idle, strict=True))
            print(f"Nothing new: {early:.2f} ms after 10, {late:.2f} ms after {count:,}")
            old = files_in(place / "few")
            few.set_starred(few.search("-is:starred")[:1], True)
            few.sync()
            new = files_in(place / "few")
            print(f"One star: {sum(new[path][0] for path in new.keys() - old.keys())} bytes")


if __name__ == "__main__":
    main()
