"""Parting a PDF's bibliography into its entries."""

import textwrap

import pytest

from reader.pdf.engine import structure
from reader.pdf.engine.bibliography.wording import Speller
from reader.system import limits
from tests import pdfs
from tests.pdfs import LEFT, PITCH, RIGHT, TOP, Page

ENTRIES = [
    "Ada Quill and Ben Marsh. Sounding shallow estuaries with patient critics. Moss Letters, 2019.",
    "Cy Reed. A ledger for every berth. In Proceedings of the Harbour Workshop, 2021.",
    "Ilo Tarsk. Tides. Moss, 2018.",
    "Oda Vell, Ilo Tarsk, and Cy Reed. Dredging by night and by day. Journal of Silt, 2020.",
    "Teo van der Fenn. Barges that wait for the flood to turn. Marsh Press, 2017.",
    "Una Wren. Lanterns for narrow channels in thick fog. Journal of Silt, 2022.",
]
PROSE = "We show that the bound is tight, which is what Reed (2021) has claimed. This is our proof."
LABELS = {
    "square": lambda number: f"[{number}] ",
    "stopped": lambda number: f"{number}. ",
    "bare": lambda number: f"{number} ",
    "keys": lambda number: f"[QM{number + 10}] ",
    "none": lambda number: "",
}


def labelled(style, entries=ENTRIES):
    return [LABELS[style](number) + entry for number, entry in enumerate(entries, 1)]


def set_in_lines(entries, width=38, first="", later="  ", is_spaced=False):
    wrap = textwrap.TextWrapper(width, initial_indent=first, subsequent_indent=later).wrap
    return [line for entry in entries for line in wrap(entry) + [""] * is_spaced]


def listed(lines, heading="References"):
    return Page().text(LEFT, TOP + 24, heading, 12).column(lines)


@pytest.fixture
def read(source):
    return lambda *pages: structure.read(source(list(pages))).references


@pytest.fixture
def texts(read):
    return lambda *pages: [reference.text for reference in read(*pages)]


@pytest.mark.parametrize("heading", ["References", "7. BIBLIOGRAPHY", ""])
@pytest.mark.parametrize("style", LABELS)
def test_each_style_is_parted_with_or_without_a_heading(texts, style, heading):
    entries = labelled(style)
    assert texts(pdfs.front(), listed(set_in_lines(entries), heading)) == entries


@pytest.mark.parametrize(
    "layout", [{"later": "", "is_spaced": True}, {"later": "", "first": "  "}, {"later": ""}]
)
def test_entries_need_not_hang(texts, layout):
    assert texts(listed(set_in_lines(ENTRIES, **layout))) == ENTRIES


@pytest.mark.parametrize("style", LABELS)
@pytest.mark.parametrize("cut", range(3, 16, 2))
def test_an_entry_goes_on_past_a_footnote_a_running_head_and_a_float(texts, style, cut):
    entries = labelled(style)
    lines = set_in_lines(entries)
    first = listed(lines[:1]).text(LEFT, 100, "1 Barges were flat in 1990, as all know.", 8)
    first.column(lines[1:cut], RIGHT)
    second = Page().text(LEFT, 690, "Depth 1.5", 7).text(LEFT, 660, "Figure 3: The tide of 2019.")
    second.column(lines[cut:], top=600)
    for number, page in enumerate((first, second), 1):
        page.text(LEFT, 765, "Journal of Silt 12 (2024)").text(300, 30, str(number))
    assert texts(first, second) == entries


def test_an_entry_knows_its_place(read):
    lines = set_in_lines(ENTRIES)
    place = read(pdfs.front(), listed(lines))[1].place
    baseline = TOP - PITCH * next(at for at, line in enumerate(lines) if line.startswith("Cy R"))
    assert (place.page, place.x) == (2, LEFT)
    assert baseline < place.y < baseline + PITCH


@pytest.mark.parametrize("style", LABELS)
def test_what_follows_the_list_is_left_out(texts, style):
    entries = labelled(style)
    page = listed(set_in_lines(entries)).text(LEFT, 440, "A Proofs", 12)
    page.column(textwrap.wrap(PROSE * 3, 38), top=420)
    life = "Oda Vell (M, 2010) received her degree in 2015. She is a pilot, and was a diver."
    assert texts(page.column(textwrap.wrap(life, 38), RIGHT)) == entries


@pytest.mark.parametrize("style", ["square", "none"])
def test_an_appendix_may_have_a_list_of_its_own(texts, style):
    first, second = labelled(style, ENTRIES[:4]), labelled(style, ENTRIES[4:])
    appendix = Page().column(textwrap.wrap(PROSE * 3, 80))
    last = listed(set_in_lines(second), "Supplementary References")
    assert texts(listed(set_in_lines(first)), appendix, last) == first + second


def test_a_line_that_begins_with_the_next_number_is_no_entry(texts):
    lines = ["1. A. Quill. Estuaries. Part", "   2. Moss Press, 2019.", "2. C. Reed. Berths. 2021."]
    assert texts(listed(lines)) == ["1. A. Quill. Estuaries. Part 2. Moss Press, 2019.", lines[2]]


def test_a_page_with_no_text_does_not_lose_the_rest(texts):
    entries = labelled("square", ENTRIES * 3)
    pages = listed(set_in_lines(entries[:6])), Page(), Page().column(set_in_lines(entries[12:]))
    assert texts(*pages) == entries[:6] + entries[12:]


def test_numbered_steps_and_prose_are_no_bibliography(texts):
    steps = [f"{number}. Wait for the tide of {2010 + number}." for number in range(1, 9)]
    assert texts(Page().column(steps).column(textwrap.wrap(PROSE * 9, 80), top=500)) == []


@pytest.mark.parametrize("style", ["square", "none"])
@pytest.mark.parametrize("is_apart", [False, True])
def test_the_numbers_of_lines_are_left_out(texts, style, is_apart):
    entries = labelled(style)
    page = Page().text(LEFT, TOP + 24, "References", 12)
    numbers = []
    for at, line in enumerate(set_in_lines(entries)):
        numbers.append((30, TOP - at * PITCH, str(301 + at), 6))
        if not is_apart:
            page.text(*numbers.pop())
        page.column([line], top=TOP - at * PITCH)
    for number in numbers:
        page.text(*number)
    assert texts(page) == entries


def test_each_column_may_be_numbered_on_its_outer_side(texts):
    entries = labelled("square", ENTRIES * 2)
    left, right = set_in_lines(entries[:6]), set_in_lines(entries[6:])
    page = Page().text(LEFT, TOP + 24, "References", 12)
    for at, line in enumerate(left):
        page.text(30, TOP - at * PITCH, str(301 + at), 6).column([line], top=TOP - at * PITCH)
    for at, line in enumerate(right):
        page.column([line], RIGHT, TOP - at * PITCH).text(570, TOP - at * PITCH, str(401 + at), 6)
    assert texts(page) == entries


def test_doubled_quotation_marks_are_one(texts):
    entry = "[1] A. Quill, {}Tides,{} Moss, 2019."
    assert texts(listed([entry.format("‘‘", "’’")])) == [entry.format("“", "”")]


def test_a_papers_history_is_no_entry(texts):
    history = "Received July 2021; accepted May 2022"
    assert texts(listed([*set_in_lines(ENTRIES), "", history])) == ENTRIES


def test_a_chinese_list_is_read(texts):
    lines = [
        "[1] 林小舟, 何岸. 浅海航道的",
        "   疏浚方法[J]. 港口学报, 2019.",
        "[2] 江帆. 潮汐[M]. 海港出版社, 2021.",
    ]
    assert texts(listed(lines, "参考文献")) == [lines[0] + lines[1].lstrip(), lines[2]]


def test_words_and_addresses_are_whole_again(texts):
    lines = [
        "J. M¨uller. A score-based algo-",
        "  rithm for berths, and a score-",
        "  based rule. Moss, 2019. doi: 10.1234/",
        "  moss.2019.7. URL https://moss.",
        "  org/berths.",
    ]
    assert texts(listed(lines)) == [
        "J. Müller. A score-based algorithm for berths, and a score-based rule. Moss, 2019."
        " doi: 10.1234/moss.2019.7. URL https://moss.org/berths."
    ]


def test_an_accent_that_is_drawn_later_returns_to_its_letter(texts):
    page = listed(["Ada Moller and Ben Marsh. Tides. 2019."])
    page.text(page.box("oller")[0], TOP, "¨")
    assert texts(page) == ["Ada Möller and Ben Marsh. Tides. 2019."]


@pytest.mark.parametrize("rule", ["———", ""])
def test_a_rule_stands_for_the_authors_before(texts, rule):
    lines = ["[1] A. Quill and B. Marsh, Tides, Moss, 2019.", f"[2] {rule}, Berths, Moss, 2021."]
    assert texts(listed(lines))[1] == "[2] A. Quill and B. Marsh, Berths, Moss, 2021."


def test_a_sideways_page_is_read(read):
    page = Page().text(80, 60, "References", 12, turns=1)
    for at, line in enumerate(set_in_lines(ENTRIES)):
        page.text(100 + at * PITCH, 60 + 12 * line.startswith(" "), line.strip(), turns=1)
    references = read(page)
    assert [reference.text for reference in references] == ENTRIES
    assert references[0].place[1:] == pytest.approx((100, 60), abs=PITCH)


def test_a_list_ends_at_the_limit(texts, monkeypatch):
    monkeypatch.setattr(limits, "PDF_REFERENCES", 4)
    assert texts(listed(set_in_lines(ENTRIES))) == ENTRIES[:4]


def test_a_ligature_that_its_font_does_not_name_is_known_by_common_words():
    speller = Speller("the \x80rst ledger is di\x82erent, and be\x8aer")
    assert speller.clean("Ba\x8aery \x80gures o\x82shore") == "Battery figures offshore"
