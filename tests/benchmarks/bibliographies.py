"""Score how PDFs' bibliographies are parted, and how their entries are found in a library.

python -m tests.benchmarks.bibliographies FOLDER [--library FOLDER] [--misses]

An entry is parted rightly if it has the letters from its `cite.` destination to the next. A file
cites a paper if `pdftotext` shows the paper's whole title between stops, after its first author.
Without `--library`, one of 98,699 papers is built from READER_TEST_DATA.
"""

import argparse
import re
import sqlite3
import subprocess
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from pypdf import PdfReader, PdfWriter
from rapidfuzz.distance import Prefix
from sqlite_utils import Database

from reader import Library
from reader.formats.identifiers import letters
from reader.formats.references.entry import record_in
from reader.pdf import typography
from reader.pdf.engine import documents, layout, structure
from reader.pdf.facts import Source
from reader.store import rows
from reader.store.cited import papers_cited
from tests.benchmarks.corpus import corpus_files

OPENING = 8  # letters, by which titles are looked up
BYLINE = 900  # letters before a title, in which its first author must stand


def source_of(file):
    return Source(file, file.name, file.with_name("no cached text"))


def without_links(file, folder):
    writer = PdfWriter()
    for page in PdfReader(file).pages:
        writer.add_page(page, excluded_keys=["/Annots"])
    writer.write(copy := folder / "unlinked.pdf")
    return copy


def compared(text):
    """A text's letters, less those of ligatures, which the reader's layout may lack."""
    return re.sub("[fhilqtu]", "", letters(text))


def destinations(file):
    reader = PdfReader(file)
    return {
        (reader.get_destination_page_number(place) + 1, float(place.left), float(place.top))
        for name, place in reader.named_destinations.items()
        if name.startswith("cite.")
        and all(isinstance(each, float | int) for each in (place.left, place.top))
    }


def printed_entries(file):
    """The lines from each destination to the next, as the reader's own layout has them."""
    if not (places := destinations(file)):
        return []
    # The layout would take an entry's line that starts with a digit for a footnote.
    no_footnotes = patch("reader.pdf.engine.asides._footnotes", return_value=set())
    with closing(documents.opened(source_of(file))[0]) as document, no_footnotes:
        numbers = range(min(places)[0], min(max(places)[0] + 1, len(document)) + 1)
        pages = [layout.read(document[number - 1], number) for number in numbers]
    lines = [
        (page.number, line, compared(page.words(line.start, line.end)))
        for page in pages
        for line in page.lines
        if line.end <= page.body_end
    ]
    starts = sorted({line_at(lines, *place) for place in places} - {len(lines)})
    return [lines[start:end] for start, end in pairwise([*starts, None])]


def line_at(lines, page, x, y):
    """The line below a destination. One at a column's foot means the next column's first."""
    column = [
        ((line.top + line.bottom) / 2 - y, at)
        for at, (number, line, _) in enumerate(lines)
        if number == page and -30 < line.left - x < 50
    ]
    if below := [(-rise, at) for rise, at in column if -35 < rise < -1]:
        highest = min(below)[0]
        return min(at for drop, at in below if drop < highest + 3)
    return min(column)[1] + 1 if column else len(lines)


def goes_on(above, below):
    (page, first, _), (other_page, second, _) = above, below
    is_alike = page == other_page and abs(first.size - second.size) < 0.5
    return is_alike and 0 < first.bottom - second.bottom < 1.45 * first.size


def is_whole(text, printed, following):
    """Whether an entry has these lines' letters, less any that stand apart from it as a float."""
    kept = [0]
    while len(kept) < len(printed) and goes_on(printed[kept[-1]], printed[len(kept)]):
        kept.append(len(kept))
    head = "".join(printed[at][2] for at in kept)
    whole = "".join(line[2] for line in printed)
    if text == whole or not text.startswith(head):
        return text == whole
    if text == head:
        return not (following and goes_on(printed[-1], following[0]))
    rest = text[Prefix.similarity(text, whole) :]
    return whole.endswith(rest) if following else rest in whole


def score_parting(references, printed, misses):
    texts = [compared(reference.text) for reference in references]
    unclaimed, score = set(range(len(texts))), Counter(entries=len(printed))
    for entry, following in pairwise([*printed, None]):
        begun = [at for at in unclaimed if texts[at].startswith(entry[0][2][:18])]
        whole = [at for at in begun if is_whole(texts[at], entry, following)]
        unclaimed -= set((whole or begun)[:1])
        score["parted rightly"] += bool(whole)
        if not whole:
            found = references[begun[0]].text if begun else "nothing"
            misses.append(f"parted {found}\n    for {' '.join(line[2] for line in entry[:9])}")
    misses += [f"spurious {references[at].text}" for at in unclaimed]
    return score + Counter(spurious=len(unclaimed))


def titles_of(db):
    titles = defaultdict(list)
    for paper_id, title in db.execute("SELECT id, title FROM papers"):
        if len(plain := letters(title)) >= OPENING:
            titles[plain[:OPENING]].append((plain, paper_id))
    return titles


def titles_cited(text, db, titles):
    """The letters of each title of the library that a text cites."""
    clauses = list(map(letters, re.split(r"[.,?!“”\"()\[\]，．]|:\s", typography.clean(text))))
    whole, stops = "".join(clauses), {0}
    end = 0
    for clause in clauses:
        stops.add(end := end + len(clause))
    found = {}
    for start in sorted(stops):
        for plain, paper_id in titles.get(whole[start : start + OPENING], ()):
            if whole.startswith(plain, start) and start + len(plain) in stops:
                names = rows.load(db, [paper_id])[paper_id].people[:1]
                before = whole[max(start - BYLINE, 0) : start]
                if any(letters(name.split()[-1]) in before for name in names):
                    found[start] = max(found.get(start, ""), plain, key=len)
    return set(found.values())


def score_finding(references, cited, db, misses):
    ids = papers_cited(db, [reference.text for reference in references])
    score = Counter(cited=len(cited))
    papers = rows.load(db, sorted(set(filter(None, ids))))
    found = {
        letters(papers[paper_id].title): (papers[paper_id].title, reference.text)
        for paper_id, reference in zip(ids, references, strict=True)
        if paper_id
    }
    misses += [f"not found {title}" for title in cited - set(found)]
    misses += ["unconfirmed {}\n    for {}".format(*found[each]) for each in set(found) - cited]
    return score + Counter(found=len(cited & set(found)), unconfirmed=len(set(found) - cited))


def score_reading(references, has_destinations, misses):
    score = Counter({"files": 1, "files with no list": not references, "read": len(references)})
    score["with a sentence"] = sum(bool(each.sentences) for each in references)
    score["with a title"] = sum(bool(record_in(each.text).title) for each in references)
    last = references and re.match(r"\W?(\d{1,3})\b", references[-1].text)
    if last and not has_destinations:
        score["numbered, with no destinations"] = 1
        score["as long as their last number"] = int(last[1]) == len(references)
        if int(last[1]) != len(references):
            misses.append(f"{len(references)} entries up to number {last[1]}")
    return score


def score_folder(folder, db, scratch, shows_misses):
    titles, scores = titles_of(db), defaultdict(Counter)
    for file in sorted(folder.rglob("*.pdf")):
        printed = printed_entries(file)
        text = subprocess.run(["pdftotext", "-raw", file, "-"], capture_output=True, check=True)
        cited = titles_cited(text.stdout.decode(errors="replace"), db, titles)
        for form, path in (("with links", file), ("without", without_links(file, scratch))):
            references, misses = structure.read(source_of(path)).references, []
            scores[form] += score_reading(references, bool(printed), misses)
            scores[form] += score_finding(references, cited, db, misses)
            if printed:
                scores[form] += score_parting(references, printed, misses)
            for miss in misses if shows_misses and form == "without" else ():
                print(f"{file.relative_to(folder)}: {miss}")
    return scores


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--library", type=Path)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.library or Path(scratch, "library")
        if not options.library:
            with Library(folder) as library:
                for file in corpus_files(98699):
                    library.import_file(file)
        with closing(sqlite3.connect(folder / "library.db")) as connection:
            db = Database(connection)
            scores = score_folder(options.folder, db, Path(scratch), options.misses)
    print(f"{'':32}", *(f"{form:>10}" for form in scores))
    for name in dict.fromkeys(name for score in scores.values() for name in score):
        print(f"{name:32}", *(f"{round(score[name], 2):10}" for score in scores.values()))


if __name__ == "__main__":
    main()
