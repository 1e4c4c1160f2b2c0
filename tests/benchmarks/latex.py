"""How many of a library's BibTeX entries stop LaTeX, in each style.

READER_TEST_DATA=<folder with corpus/> python -m tests.benchmarks.latex [--papers 98699]
python -m tests.benchmarks.latex --bib exported.bib --style biber --passed passed.txt
"""

import hashlib
import os
import re
import sys
import tempfile
from argparse import ArgumentParser
from collections import Counter
from math import ceil
from pathlib import Path

from reader import Library
from reader.store.lists import in_parts
from tests.benchmarks.corpus import corpus_files
from tests.latex import STYLES, errors, is_east_asian

# TeX's memory holds the labels of this many, and biber slows down with more.
ENTRIES_PER_DOCUMENT = {"biber": 1000}
ENTRIES_FOR_BIBTEX = 3000


def exported(size, scratch):
    os.environ["READER_HOME"] = str(scratch / "home")
    with Library.open(scratch / "library") as library:
        for file in corpus_files(size):
            library.import_file(file)
        library.export(scratch / "all.bib")
    return scratch / "all.bib"


def failures(entries, preamble, style, scratch, **options):
    """Each failing entry's key and error. A fault of the whole file is found by halving."""
    found = errors("\n".join([*entries, preamble]), style, scratch, **options)
    if "" not in found and len(found) < 50:  # TeX gives up after a hundred errors
        return found
    if len(entries) == 1:
        return {key_of(entries[0]): next(iter(found.values()))}
    halves = entries[: len(entries) // 2], entries[len(entries) // 2 :]
    first, second = (failures(half, preamble, style, scratch, **options) for half in halves)
    return first | second or found


def documents(entries, size):
    """Dealt out so that "Wang et al. (2025)" does not run out of its 26 letters."""

    def label(entry):
        return tuple(re.findall(r"(?m)^  (?:author|year) = \{([^,]*)", entry))

    most = max(Counter(map(label, entries)).values(), default=0)
    count, ordered = max(ceil(len(entries) / size), ceil(most / 20)), sorted(entries, key=label)
    return [ordered[start::count] for start in range(count)]


def key_of(entry):
    return re.match(r"@\w+\{([^,]*)", entry)[1]


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=3330, choices=(3330, 33300, 98699))
    parser.add_argument("--bib", type=Path, help="an export to compile instead")
    parser.add_argument("--style", action="append", choices=STYLES)
    parser.add_argument("--t1", action="store_true", help="in the encoding T1 as well as OT1")
    parser.add_argument("--passed", type=Path, help="remembers sound entries, to skip them later")
    options = parser.parse_args()
    passed = set(
        options.passed.read_text().split() if options.passed and options.passed.exists() else ()
    )
    packages = ("", r"\usepackage[T1]{fontenc}")[: 1 + options.t1]
    total = 0
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        text = (options.bib or exported(options.papers, scratch)).read_text("utf-8")
        text, at, rest = text.partition("\n@preamble")
        entries = re.split(r"(?<=\n\}\n)\n(?=@)", text)
        by_engine = {"pdflatex": [], "xelatex": []}
        for entry in entries:
            by_engine["xelatex" if is_east_asian(entry) else "pdflatex"].append(entry)
        print(f"{len(entries):,} entries, of which {len(by_engine['xelatex'])} need XeLaTeX")
        for style in options.style or STYLES:

            def digest(entry, style=style):
                return hashlib.sha256(f"{style}{packages}{entry}".encode()).hexdigest()[:16]

            failed, size = {}, ENTRIES_PER_DOCUMENT.get(style, ENTRIES_FOR_BIBTEX)
            for engine, its in by_engine.items():
                waiting = [entry for entry in its if digest(entry) not in passed]
                how = {"packages": packages} if engine == "pdflatex" else {"engine": engine}
                for some in (in_parts if style == "biber" else documents)(waiting, size):
                    found = failures(some, at + rest, style, scratch, **how)
                    for key, error in found.items():
                        print(f"  {style}, {key}: {' '.join(error.split())[:200]}", flush=True)
                    failed |= found
                    if options.passed and "" not in found:
                        with options.passed.open("a") as file:
                            file.writelines(
                                f"{digest(e)}\n" for e in some if key_of(e) not in found
                            )
            print(f"{style}: {len(failed)} fail", flush=True)
            total += len(failed)
    sys.exit(bool(total))


if __name__ == "__main__":
    main()
