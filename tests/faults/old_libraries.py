"""Run by an earlier release, in its own checkout, to make a large library and list what it reads.

It may use only what releases 1 and 2 had. Run as: python old_libraries.py PLACE SOURCES
"""

import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path

from reader import Highlight, Library, __version__


@contextmanager
def opened(name):
    os.environ["READER_COMPUTER"] = name
    with Library.open(place / name) as library:
        yield library


def write_listing(library, name):
    with (sources / f"{name}.jsonl").open("w") as listing:
        for paper in library.papers(sorted(library.search("") + library.search("is:trashed"))):
            print(json.dumps(paper.as_json()), file=listing)


def fill(library):
    library.import_file(sources / "marked.jsonl")
    for paper_id in range(1, 2000, 10):
        library.set_note(paper_id, f"rewritten {paper_id}")


def read_pdfs(library):
    """Each has highlights from another program, and gets one of the window's."""
    from reader.paper import Rect  # where release 2 had it

    from reader.store.pdfs import Reading

    for paper_id, file in enumerate(sorted(sources.glob("*.pdf")), 1):
        library.attach(paper_id, file)
        (pdf,) = library.paper(paper_id).pdfs
        rects = (Rect(2, 60, 197, 120, 208),)
        mark = Highlight("Each berth", comment=file.stem, page=2, pdf=pdf.sha256, rects=rects)
        library._session.put_highlight(paper_id, mark)
        library._session.save_reading(paper_id, Reading(pdf.sha256, 2, 0.5))
        library.set_stage([paper_id], ("reading", "finished")[paper_id % 2])
    library.set_tag_note("survey", "What the surveys agree on")


def release_1():
    with opened("laptop") as laptop:
        fill(laptop)
        write_listing(laptop, "laptop")


def release_2():
    """Each computer ends with work that the other lacks. The laptop has not even sent its own."""
    (shared := place / "shared").mkdir(parents=True)
    with opened("laptop") as laptop:
        fill(laptop)
        read_pdfs(laptop)
        laptop.sync(shared)
        laptop.add_tags(laptop.search("is:finished"), ["from the laptop"])
        write_listing(laptop, "laptop")
    with opened("desktop") as desktop:
        desktop.sync(shared)
        for paper_id in desktop.search("is:reading"):
            desktop.set_note(paper_id, "From the desktop")
        desktop.sync()
        write_listing(desktop, "desktop")


if __name__ == "__main__":
    place, sources = map(Path, sys.argv[1:])
    {"1.0.0": release_1, "2.0.0": release_2}[__version__]()
