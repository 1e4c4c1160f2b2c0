"""Damaged and absurd lists and tagged files are read or refused, in time that fits their size."""

import random
from contextlib import suppress

import pytest

from reader.formats.files.ris import checksum
from reader.formats.input_files import read_bytes
from reader.formats.lists.lines import lines_of
from reader.formats.lists.papers import survey
from reader.markup.inline import markdown
from reader.system import limits
from reader.system.errors import ReaderError
from tests.formats.samples import only, parsed, records

PAPER = "- [Slow maps of tidal rivers](https://arxiv.org/abs/2401.00001)\n"
RIS = "TY  - JOUR\nTI  - Slow maps\nAU  - Tarsk, Ilo\nPY  - 2024\n{}ER  - \n"
HIGHLIGHT = f"N1  - Tides\nU1  - highlight: of={checksum('Tides')}&quote=Tides&rects={{}}\n"
SOUND_FILES = {
    "items": f"# ICML 2024\n\n{PAPER}  Ilo Tarsk, Oda Vell\n  > **Abstract:** We map rivers.\n",
    "table": f"|Title|Venue|\n|-|-|\n|{PAPER[2:-1]}|ICML'24|\n|<b>Fast rivers</b><br>Oda Vell||\n",
    "citations": "1. Tarsk, I., & Vell, O. (2024). Slow maps of tidal rivers. *Moss Letters*, 4.\n",
    "ris": RIS.format(HIGHLIGHT.format("[[1,2,3,4,5]]")),
    "wos": "FN Clarivate\nPT J\nAU Tarsk, I\n   Vell, O\nTI Slow maps\nPY 2024\nER\nEF\n",
    "endnote": "%0 Journal Article\n%A 林知远\n%T 潮汐地图\n%D 2024\n%K 潮汐;地图\n",
    "noteexpress": "{Reference Type}: Thesis\n{Title}: 潮汐地图\n{Author}: 林知远;\n{Year}: 2024\n",
}
SIGNS = [*"[]()*|<>#:;,.&\\\n\0²林", "</tr>", "<table>", "<ul>", "&#0;", " et al.", "9" * 30]


@pytest.mark.parametrize("name", SOUND_FILES)
def test_a_file_with_random_damage_is_read_or_refused(name):
    assert records(SOUND_FILES[name])
    chance = random.Random(name)
    for _ in range(100):
        text = SOUND_FILES[name]
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(SIGNS) + text[at + chance.randrange(4) :]
        with suppress(ReaderError):
            read_bytes(text.encode(), "papers.txt", "utf-8")


@pytest.mark.parametrize("rects", ["[[1,2", "[[1]]", "7", "[[0,1,2,3,4]]"])
def test_a_damaged_highlight_in_ris_costs_only_its_record(rects):
    result = parsed(RIS.format(HIGHLIGHT.format(rects)) + RIS.format(""))
    assert len(result.records) == 1
    assert result.problems == [
        "papers.txt, line 1: The field “highlights” has a value of the wrong kind."
    ]


# Each step takes a second or two, and runs into the time-out if its time is quadratic.
SLOW_LISTS = {
    "quotes": (lines_of, "> # a\nb\n" * 6_000),
    "row ends": (lines_of, "<table>" + "a</tr>" * 30_000),
    "titles": (survey, "- " + "**Slow maps of rivers** ; " * 5_000 + "\n  Slow maps" * 2_000),
    "address": (survey, f"- Slow maps of rivers http://example.org/{'a' * 3_900}\n" * 400),
    "reference": (survey, "[a]: http://example.org/" + "xiv" * 40_000 + "\n\n" + "- [a]\n" * 1_000),
}


@pytest.mark.parametrize("name", SLOW_LISTS)
@pytest.mark.slow
@pytest.mark.timeout(40)
def test_a_repetitive_list_does_not_hang(name):
    step, text = SLOW_LISTS[name]
    assert step(text)


@pytest.mark.slow
@pytest.mark.timeout(40)
def test_a_repetitive_address_does_not_hang():
    assert only(RIS.format(f"UR  - https://{'openreview.net/pdf?' * 50_000}\n")).title


@pytest.mark.slow
def test_empty_cells_do_not_multiply_a_text():
    table = "|a" * 150 + "\n" + "|-" * 150 + "\n" + "|b\n" * 150 + "\n"
    assert len(markdown(html=False).parse(table * 10)) < 200_000


def test_a_paper_inherits_only_so_much_from_the_headings_above_it():
    nested = "".join(f"<ul><li>Topic t{number}\n" for number in range(300))
    assert len(only(f"# Papers\n\n{nested}\n{PAPER}").keywords) <= limits.NESTING_DEPTH
    assert only(f"## {'a' * 1000}\n\n{PAPER}").keywords == []


def test_a_row_that_never_began_takes_no_lines_from_above_its_table():
    assert [line.text for line in lines_of("Slow maps\n\n<table></tr></table>")] == ["Slow maps"]
