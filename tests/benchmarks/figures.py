"""Score the figures and tables that are found in PDFs, and the time that it takes.

python -m tests.benchmarks.figures FOLDER [--misses] [--pictures FOLDER]

The PDFs are in subfolders by publisher. The truth owes nothing to the finder: it is the captions in
`pdftotext`'s output, and the destinations that hyperref names `figure.N` and `table.N`.
`--pictures` draws 100 of the figures and tables at random, each on its page, to be judged by eye.
"""

import argparse
import logging
import random
import re
import resource
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

from PIL import ImageDraw
from pypdf import PdfReader, PdfWriter
from pypdfium2 import PdfDocument

from reader.pdf.cross_references import cross_references_in, part_named
from reader.pdf.engine import layout, structure
from reader.pdf.facts import Source

CAPTION = re.compile(
    r"^ *(?:(?P<Figure>Fig(?:ure|\.)?|F ?IG(?:URE|\.)?|图)|T ?ABLE|Table|Tab\.|表) *"
    r"(?P<number>(?:[A-Z]\.?)?\d+(?:\.\d+)?|[IVX]+)"
    r"(?: *[:：|]|\.(?: |$)| *$| +[–—-] | +[A-Z]| +[\u3400-\u9fff][^，。]*$)",
    re.MULTILINE,
)
DESTINATION = re.compile(r"(figure|table)\.(\d+)")
SAMPLE, SCALE, CONTEXT = 100, 1.2, 45


def pdftotext(path):
    """The text of each page, and the processor time that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return text.decode(errors="replace").split("\f"), sum(after[:2]) - sum(before[:2])


def captions(pages):
    """For each label, the pages on which a line begins as its caption would."""
    found = defaultdict(set)
    for number, text in enumerate(pages, 1):
        for each in CAPTION.finditer(text):
            found[f"{'Figure' if each['Figure'] else 'Table'} {each['number']}"].add(number)
    return found


def destinations(path):
    """How many figures and tables each page has, by their destinations."""
    reader = PdfReader(path)
    return Counter(
        (named[1], reader.get_destination_page_number(target) + 1)
        for name, target in reader.named_destinations.items()
        if (named := DESTINATION.match(str(name).replace(".caption", "")))
        and reader.get_destination_page_number(target) is not None
    )


def without_links(path, folder):
    writer = PdfWriter()
    for page in PdfReader(path).pages:
        writer.add_page(page, excluded_keys=["/Annots"])
    writer.write(folder / path.name)
    return folder / path.name


def read(path):
    start = time.process_time()
    parts = structure.read(Source(path, path.name, path.with_suffix(".none"))).parts
    return parts, time.process_time() - start


def floats(parts):
    return [part for part in parts if part.kind in ("figure", "table")]


def verdicts(parts, truth, targets):
    """Each caption, destination and found part, with whether it is right."""
    found = {(part.label, part.rect.page) for part in floats(parts)}
    for label, pages in truth.items():
        yield "captions found", any((label, page) in found for page in pages), (label, pages)
    counts = Counter((part.kind, part.rect.page) for part in floats(parts))
    for place, count in targets.items():
        for at in range(count):
            yield "destinations found", at < counts[place], place
    seen = set()
    for part in floats(parts):
        page, is_new = part.rect.page, part.label not in seen
        is_known = page in truth.get(part.label, ()) or (part.kind, page) in targets
        seen.add(part.label)
        yield "found ones borne out", is_known and is_new, (part.label, page, part.caption[:40])


def resolved(path, parts):
    with closing(PdfDocument(path)) as document:
        for number, page in enumerate(document, 1):
            text = layout.read(page, number)
            for start, end, label in cross_references_in(text):
                around = (label, number, text.words(max(start - 25, 0), end + 20))
                yield "cross-references resolved", bool(part_named(parts, label, number)), around


def draw(path, part, target):
    """The part in a red frame, with some of the page around it."""
    with closing(PdfDocument(path)) as document:
        page = document[part.rect.page - 1]
        page.set_rotation(0)
        left, _, _, top = page.get_bbox()
        image = page.render(SCALE, may_draw_forms=False).to_pil()

    def pixels(rect, margin=0):
        xs, ys = (rect.left - left, rect.right - left), (top - rect.top, top - rect.bottom)
        edges = xs[0] - margin, ys[0] - margin, xs[1] + margin, ys[1] + margin
        return [SCALE * edge for edge in edges]

    ImageDraw.Draw(image).rectangle(pixels(part.whole, 1), outline="blue")
    ImageDraw.Draw(image).rectangle(pixels(part.rect), outline="red", width=2)
    image.crop(pixels(part.whole, CONTEXT)).save(target)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--pictures", type=Path)
    options = parser.parse_args()
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    scores, publishers, times, everything = defaultdict(list), defaultdict(list), [], []
    for path in sorted(options.folder.glob("*/*.pdf")):
        (pages, baseline), (parts, seconds) = pdftotext(path), read(path)
        times.append((seconds, baseline))
        everything += [(path, part) for part in floats(parts)]
        truth = captions(pages), destinations(path)
        for measure, is_right, what in (*verdicts(parts, *truth), *resolved(path, parts)):
            scores[measure].append(is_right)
            if measure == "captions found":
                publishers[f"  {path.parent.name}"].append(is_right)
            if options.misses and not is_right:
                print(f"not {measure}: {path.name} {what}")
        with tempfile.TemporaryDirectory() as folder:
            bare = read(without_links(path, Path(folder)))[0]
        for measure, is_right, _ in verdicts(bare, *truth):
            scores[f"{measure}, without links"].append(is_right)
    for measure, rights in (*sorted(scores.items()), *publishers.items()):
        print(f"{measure}: {sum(rights)} of {len(rights)} ({sum(rights) / len(rights):.1%})")
    ours, theirs = map(sum, zip(*times, strict=True))
    print(
        f"{len(times)} files in {ours:.1f} s: {ours / theirs:.2f} x pdftotext in all,"
        f" {median(a / b for a, b in times):.2f} x for the median file"
    )
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)
        sample = random.Random(0).sample(everything, min(SAMPLE, len(everything)))
        for number, (path, part) in enumerate(sample):
            draw(path, part, options.pictures / f"{number:02} {path.stem} {part.label}.png")


if __name__ == "__main__":
    main()
