"""Time the reader and the import of PDFs, beside poppler's programs on the same files.

READER_TEST_DATA=<folder with corpus/ and pdfs/> xvfb-run -as "-screen 0 1920x1080x24" \\
    python -m tests.benchmarks.pdfs
"""

import os
import shutil
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from pypdf import PdfReader, PdfWriter

from reader import Library
from tests.benchmarks import timing
from tests.benchmarks.corpus import corpus_file

ROUNDS = 5
LONG_FILE_PAGES = 500
SCROLLED_PAGES = 30


def seconds(*command):
    return timing.seconds(lambda: subprocess.run(command, capture_output=True, check=True))


def importing(files, library, scratch):
    """As a user would: one command, into a library that has a conference already."""
    folder = scratch / "folder"
    folder.mkdir()
    for file in files:
        shutil.copyfile(file, folder / file.name)
    ours, poppler = [], []
    for _ in range(ROUNDS):
        copy = shutil.copytree(library, scratch / "copy")
        command = (sys.executable, "-m", "reader", "--library", copy)
        seconds(*command, "check")  # a copied index is built anew
        ours.append(seconds(*command, "import", folder))
        poppler.append(sum(seconds("pdftotext", file, scratch / "text") for file in files))
        shutil.rmtree(copy)
    return median(ours), median(poppler)


def long_file(files, path):
    """Read anew for each round of pages, so that no two rounds share a font or an image."""
    writer = PdfWriter()
    pages = (page for file in cycle(files) for page in PdfReader(file).pages)
    for page in islice(pages, LONG_FILE_PAGES):
        writer.add_page(page, excluded_keys=["/Annots"])
    writer.write(path)
    return path


def probe(library, theme, *arguments, script="pdfs"):
    Path(os.environ["READER_HOME"], "settings.ini").write_text(f'theme="\\"{theme}\\""\n')
    return timing.probe(script, library, *arguments)


def main():
    everything = sorted(Path(os.environ["READER_TEST_DATA"], "pdfs").glob("*.pdf"))
    readable = [file for file in everything if not PdfReader(file).is_encrypted]
    papers = [file for file in readable if len(PdfReader(file).pages) > 5]
    timing.compile_source()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["READER_HOME"], folder = str(scratch / "home"), scratch / "library"
        with Library.open(folder) as library:
            library.import_file(corpus_file(3330))
            library.update_index()
        ours, poppler = importing(readable, folder, scratch)
        print(f"Importing and indexing {len(readable)} files: {ours:.2f} s", end="")
        print(f", pdftotext {poppler:.2f} s, ratio {ours / poppler:.2f}")
        with Library.open(folder) as library:
            for paper_id, file in enumerate([long_file(papers, scratch / "long.pdf"), *papers], 1):
                library.attach(paper_id, file)
            library.update_index()
        longest = 2 + max(range(len(papers)), key=lambda n: len(PdfReader(papers[n]).pages))
        for theme in ("light", "dark"):
            shutil.rmtree(scratch / "copy", ignore_errors=True)
            copy = shutil.copytree(folder, scratch / "copy")
            report(theme, probe(copy, theme, len(papers), longest, SCROLLED_PAGES), papers, scratch)


def report(theme, figures, papers, scratch):
    def drawing(file, width):
        size = ("-scale-to-x", str(width), "-scale-to-y", "-1")
        command = ("pdftoppm", "-f", "1", "-l", "1", *size, file, scratch / "page")
        return median(seconds(*command) for _ in range(ROUNDS))

    ours = [median(times) for times in figures["opening"]]
    poppler = list(map(drawing, papers, figures["widths"]))
    ratios = [a / b for a, b in zip(ours, poppler, strict=True)]
    stall, key = quantiles(figures["scrolling"], n=100)[-1], median(figures["next"])
    print(f"In the {theme} theme:")
    print(f"  The first `p` of all: {1000 * figures['first']:.0f} ms")
    print(f"  `p` to a painted page: {1000 * median(ours):.0f} ms", end="")
    print(f", pdftoppm {1000 * median(poppler):.0f} ms", end="")
    print(f", ratio {median(ratios):.2f} (worst file {max(ratios):.2f})")
    print(f"  Scrolling, 99th percentile of stalls: {1000 * stall:.1f} ms", end="")
    print(f", `j` {1000 * key:.1f} ms, ratio {stall / key:.2f}")
    print(f"  Frames with a page still blank: {figures['blank']:.1%}")
    print(f"  Memory added by {LONG_FILE_PAGES} pages, at its peak: {figures['long'] / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
