"""Time previews, and measure what tabs and a thousand stored PDFs cost.

READER_TEST_DATA=<folder with corpus/> xvfb-run -as "-screen 0 1920x1080x24" \\
    python -m tests.benchmarks.close_reading FOLDER_OF_PDFS
"""

import hashlib
import os
import random
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from reader.pdf.facts import Source
from reader.session import Session
from reader.store import pdfs
from tests.benchmarks import timing
from tests.benchmarks.corpus import corpus_file
from tests.benchmarks.pdfs import probe, seconds

FILES = 25
STORED = 1000
ROUNDS = 3


def previews(theme, folder, files, scratch):
    def drawing(paper_id, page, width):
        which = ("-f", str(page), "-l", str(page), "-scale-to-x", str(width), "-scale-to-y", "-1")
        command = ("pdftoppm", *which, files[paper_id - 1], scratch / "page")
        return median(seconds(*command) for _ in range(ROUNDS))

    timed = probe(copy_of(folder), theme, len(files), script="previews")["previews"]
    ours, poppler = [each[-1] for each in timed], [drawing(*each[:-1]) for each in timed]
    ratios = [a / b for a, b in zip(ours, poppler, strict=True)]
    print(f"{len(timed)} previews in the {theme} theme: {1000 * median(ours):.0f} ms", end="")
    print(f", pdftoppm {1000 * median(poppler):.0f} ms, ratio {median(ratios):.2f}", end="")
    print(f" (90th percentile {quantiles(ratios, n=10)[-1]:.2f}, worst {max(ratios):.2f})")


def copy_of(folder):
    """A library with no open tabs or reading places, whose files are the same on the disk."""
    copy = Path(tempfile.mkdtemp(dir=folder.parent), "library")
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("files"))
    if (folder / "files").exists():
        shutil.copytree(folder / "files", copy / "files", copy_function=os.link)
    return copy


def store_many(session, count):
    """Give the first papers the first few's files again, under other names."""
    paths, originals = (
        session.paths,
        [paper.pdfs[0] for paper in session.papers(range(1, count + 1))],
    )
    read = [session.structure(Source.of(paths, pdf)) for pdf in originals]
    with session.store.writing("Attach") as transaction:
        for number in range(count, STORED):
            pdf, sha256 = originals[number % count], hashlib.sha256(b"%d" % number).hexdigest()
            os.link(paths.pdf(pdf.sha256), paths.pdf(sha256))
            for text in paths.pdf_text(pdf.sha256).parent.glob(f"{pdf.sha256}.*"):
                shutil.copy(text, text.with_stem(sha256))
            session._structures.keep(sha256, read[number % count])
            pdfs.attach(transaction, number + 1, replace(pdf, sha256=sha256))


def main(source):
    files = random.Random(0).sample(sorted(Path(source).rglob("*.pdf")), FILES)
    timing.compile_source()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["READER_HOME"], folder = str(scratch / "home"), scratch / "library"
        with Session.open(folder) as session:
            session.import_file(corpus_file(3330))
            session.update_model()
        without = copy_of(folder)
        with Session.open(folder) as session:
            for paper_id, file in enumerate(files, 1):
                session.attach(paper_id, file)
            session.update_structures()
        for theme in ("light", "dark"):
            previews(theme, folder, files, scratch)
        memory = probe(copy_of(folder), "light", script="tabs")
        one, ten = (memory[f"{count} tabs"] / 1e6 for count in (1, 10))
        print(f"Memory: {one:.0f} MB with one tab, {ten:.0f} MB with ten, ratio {ten / one:.2f}")
        with Session.open(folder) as session:
            store_many(session, FILES)
        runs = [[probe(it, "light", script="cited") for it in (folder, without)] for _ in range(2)]
        many, none = (median(t for run in runs for t in run[at]["next"]) for at in (0, 1))
        print(
            f"`j`: {1000 * many:.1f} ms with {STORED:,} PDFs, {1000 * none:.1f} ms with none",
            end="",
        )
        print(f", ratio {many / none:.2f}. Cited by my papers: {runs[-1][0]['cited']:.2f} s")


if __name__ == "__main__":
    main(sys.argv[1])
