from array import array

import pytest

from reader.pdf.cross_references import (
    cross_reference_at,
    cross_references_in,
    part_at,
    part_named,
)
from reader.pdf.facts import Destination
from reader.pdf.labels import kind_of
from reader.pdf.page_text import PageText
from reader.pdf.structure import Part
from reader.records.paper import Rect


def page(text):
    return PageText(1, text, [], array("f"), len(text))


def part(label, number=1, top=700, left=60, caption=""):
    rect = Rect(number, left, top - 100, left + 220, top)
    return Part(kind_of(label), label, caption, rect, rect)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("as Figure 1(b) shows", {"Figure 1(b)": "Figure 1"}),
        ("(Fig. 1b)", {"Fig. 1b": "Figure 1"}),
        ("see ﬁgure A.1.", {"ﬁgure A.1": "Figure A.1"}),
        ("in Fig\xadure 12", {"Fig\xadure 12": "Figure 12"}),
        ("Supplementary Fig. 2", {"Supplementary Fig. 2": "Figure S2"}),
        ("Figs. 2, 3 and 5", {"Figs. 2": "Figure 2", "3": "Figure 3", "5": "Figure 5"}),
        ("In Table 2, 15 barges sank", {"Table 2": "Table 2"}),
        ("Tab. II and TABLE IV", {"Tab. II": "Table II", "TABLE IV": "Table IV"}),
        ("Eq. (7) or Equation 8a", {"Eq. (7)": "Equation 7", "Equation 8a": "Equation 8a"}),
        ("Eqs. (3)-(5)", {"Eqs. (3)": "Equation 3", "(5)": "Equation 5"}),
        ("By (7) and (8) we sail", {"(7)": "Equation 7", "(8)": "Equation 8"}),
        ("Combining (2.1) gives it", {"(2.1)": "Equation 2.1"}),
        ("the problem (4) is hard", {"problem (4)": "Equation 4"}),
        ("Lemma 13, Thm. 2.1", {"Lemma 13": "Lemma 13", "Thm. 2.1": "Theorem 2.1"}),
        ("Assumption (A3)", {"Assumption (A3)": "Assumption A3"}),
        ("Algorithm 1", {"Algorithm 1": "Algorithm 1"}),
        ("Appendix C and App. C.2", {"Appendix C": "Appendix C", "App. C.2": "Appendix C.2"}),
        ("Sec. IV-B or §3.", {"Sec. IV-B": "Section IV-B", "§3": "Section 3"}),
        ("如图1和表 2，由式（7）", {"图1": "Figure 1", "表 2": "Table 2", "式（7）": "Equation 7"}),
        ("如图3-2和式（3-1）", {"图3-2": "Figure 3-2", "式（3-1）": "Equation 3-1"}),
        ("Tables 3-5", {"Tables 3": "Table 3", "5": "Table 5"}),
        ("见第3.2节", {"第3.2节": "Section 3.2"}),
    ],
)
def test_words_name_parts(text, expected):
    found = cross_references_in(page(text))
    assert {text[start:end]: label for start, end, label in found} == expected
    for offset in range(len(text)):
        under = [each for each in found if each.start <= offset < each.end]
        assert [cross_reference_at(page(text), offset)] == (under or [None])


@pytest.mark.parametrize(
    "text",
    [
        "Theorem 2 of [5]",
        "Lemmas 1 and 2 in Quill et al. (2019)",
        "see [5, Theorem 2]",
        "(Quill, 2019, Section 3)",
        "their Figure 2",
        "We show that (1) tides turn, and that (2) pilots wait.",
        "f(2) is small, as Quill (2019) found",
        "an open problem. 3 Methods",
        "the table I made, in CoRR, of ALGORITHMS",
        "this hypothesis3 fails",
        "x = 1\n(7)\nwhere",
    ],
)
def test_other_words_name_nothing(text):
    assert cross_references_in(page(text)) == []


@pytest.mark.parametrize(
    ("label", "printed", "is_meant"),
    [
        ("Table 2", "Table II", True),
        ("Section 4.2", "Section 4.2", True),
        ("Section C", "Appendix C", True),
        ("Section 2", "Chapter 2", True),
        ("Section IV-C1", "Section IV-C", True),
        ("Figure A1", "Figure A.1", True),
        ("Figure 3-5", "Figure 3", True),
        ("Equation 7", "Equation 7a", True),
        ("Equation 7b", "Equation 7", True),
        ("Equation A1", "Assumption A1", True),
        ("Equation 7b", "Equation 7a", False),
        ("Figure 2", "Table 2", False),
        ("Figure 2", "Figure S2", False),
        ("Appendix I", "Section 1", False),
        ("Appendix 1", "Section 1", False),
        ("Section 3.2", "Section 3", False),
        ("Theorem 2", "Lemma 2", False),
    ],
)
def test_a_slip_is_forgiven_where_it_cannot_mislead(label, printed, is_meant):
    assert part_named([part(printed)], label, 1) == (part(printed) if is_meant else None)


def test_an_appendix_may_be_numbered_as_a_section():
    parts = [part("Section 7", caption="Appendix"), part("Section 7.1")]
    assert part_named(parts, "Appendix 7.1", 1) == parts[1]


def test_a_theorem_is_a_lemma_only_if_they_share_a_counter():
    parts = [part("Definition 1"), part("Lemma 2"), part("Theorem 3")]
    assert part_named(parts, "Theorem 2", 1) == parts[1]
    assert part_named([*parts, part("Theorem 1")], "Theorem 2", 1) is None


def test_a_statement_is_preferred_to_its_restatement_unless_a_link_leads_there():
    parts = [part("Theorem 1", 2), part("Theorem 2", 3), part("Theorem 1", 12)]
    assert part_named(parts, "Theorem 1", 13) == parts[0]
    assert part_named(parts, "Theorem 1", 13, Destination(12, 60, 710)) == parts[2]
    assert part_named(parts, "Theorem 1", 13, Destination(7, 60, 710)) is None


def test_numbers_that_begin_again_are_those_of_the_nearest_run():
    pages = [(1, 2), (2, 4), (3, 8), (1, 13), (2, 15)]
    parts = [part(f"Figure {number}", at) for number, at in pages]
    assert [part_named(parts, "Figure 2", at) for at in (9, 12)] == [parts[1], parts[4]]
    assert part_named(parts, "Figure 3", 14) == parts[2]


def test_a_continued_table_is_shown_from_its_start():
    parts = [part("Table 1", 5), part("Table 1", 6)]
    assert part_named(parts, "Table 1", 7) == parts[0]


def test_a_link_leads_to_the_part_that_begins_at_its_target():
    parts = [part("Section 2"), part("Lemma 1", top=640), part("Lemma 2", top=640, left=320)]
    targets = [(55, 720), (55, 648), (315, 648), (55, 300), (None, None)]
    assert [part_at(parts, Destination(1, *at)) for at in targets] == [*parts, None, None]
    assert part_at(parts, Destination(2, 55, 720)) is None
