"""Whatever words a page has, and wherever they stand, it can be surveyed and parted."""

import math
from random import Random

import pytest

from reader.formats.references.entry import record_in
from reader.pdf import work
from reader.pdf.facts import Source
from reader.records.paper import CHINESE
from tests import citing_papers, garbled, pdfs

LINES = [
    *("References", "Abstract", "Algorithm 1 Sorting", "Table 2: Depths.", "Theorem 1. It holds."),
    *("A.1 Proofs", "(2a)", "[3] [4]", "1", "Fig. 3.", "et al.", "doi:10.5555/moss.17", "†"),
    *("arXiv:2401.01234v2 [cs.LG] 3 Jan 2024", "Moss Letters 12 (2024) 101–109", "参考文献"),
    *("© 2024 Moss Press", "{ilo,oda}@tide.example", "Keywords: tides", "摘要：潮汐", "图 1 水深"),
]
PLACES = (0, -700, 612, 792, 30_000)


def spoil(random, page):
    at = random.randrange(len(page.texts))
    x, y, size, words, turns = page.texts[at]
    match random.randrange(9):
        case 0:
            words = garbled.text(random, words)
        case 1:
            words = random.choice(LINES)
        case 2:
            x, y = x + random.gauss(0, 100), y + random.gauss(0, 30)
        case 3:
            x, y = random.choice([(random.choice(PLACES), y), (x, random.choice(PLACES))])
        case 4:
            size, turns = random.choice((0, 0.01, 5, 24, -10, 3000)), random.choice((0, 0, 1, 2, 3))
        case 5:
            page.text(x, y + random.choice((0, 3, 12)), random.choice([words, *LINES]), size)
        case 6:
            del page.texts[at + 1 : at + random.choice((2, 99))]
        case 7:
            page.draw(f"{x} {y} {random.choice(PLACES)} {random.choice(PLACES)} re B")
        case 8:
            page.rotation = random.choice((0, 90, 180, 270))
            page.crop = random.choice([None, (x, y, x, y), (x, y, x + 1, y + 1), (0, y, 612, 0)])
    if not any(map(CHINESE.match, words)):
        words = words.encode("cp1252", "ignore").decode("cp1252")
    page.texts[at] = (round(x, 2), round(y, 2), size, words, turns)


@pytest.mark.slow
def test_no_page_is_a_fault(process, tmp_path, seeds=range(60)):
    for random in map(Random, seeds):
        pages = random.choice((citing_papers.pages, pdfs.pages))()
        for _ in range(random.choice((3, 10, 60))):
            spoil(random, random.choice(pages))
        source = Source(pdfs.write(tmp_path / "a.pdf", pages), "a.pdf", tmp_path / "no text")
        assert len(process.call(work.survey, source).texts) == len(pages)
        structure = process.call(work.structure, source)
        assert all(math.isfinite(edge) for part in structure.parts for edge in part.rect)
        for reference in structure.references:
            record_in(reference.text)
