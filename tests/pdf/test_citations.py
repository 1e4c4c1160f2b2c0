"""From a citation to its entry, and from an entry to the sentences that cite it."""

import textwrap

import pytest

from reader.pdf import work
from reader.pdf.citations import Mention, citation_at, citations_in, reference_for
from reader.pdf.engine import structure
from reader.pdf.facts import Destination
from tests import pdfs
from tests.pdfs import LEFT, TOP, WIDTH, Page

NUMBERED = [f"[{number}] A. Quill. Tides, part {number}. Moss, 2019." for number in range(1, 9)]
NAMED = [
    "Ada Quill. Alone. Moss, 2019.",
    "Ada Quill and Ben Marsh. Other. Moss, 2019.",
    "Ada Quill and Cy Reed. Paired. Moss, 2019.",
    "Teo van der Fenn. Dutch. Moss, 2020.",
    "Vell, O., Tarsk, I., and Reed, C. First. Moss, 2020a.",
    "Vell, O., Tarsk, I., and Wren, U. Second. Moss, 2020b.",
    "Vell, O., Wren, U., and Reed, C. Third. Moss, 2021.",
]


@pytest.fixture
def paper(process, source):
    """The first page's text and the references, of some pages and a list."""

    def read(entries, *pages):
        pages = [
            Page().column(textwrap.wrap(it, 80)) if isinstance(it, str) else it for it in pages
        ]
        file = source([*pages, Page().text(LEFT, TOP + 24, "References", 12).column(entries)])
        return process.call(work.contents, file, 1).text, structure.read(file).references

    return read


def stepped_through(text, references):
    cited = (Mention(1, "", None, citation) for citation in citations_in(text))
    return [reference_for(references, mention) for mention in cited]


def with_sentences(references):
    return [at for at, reference in enumerate(references) if reference.sentences]


@pytest.mark.parametrize(
    ("cited", "meant"),
    [
        ("Quill (2019)", [0]),
        ("Quill and Reed, 2019", [2]),
        ("(Quill & Marsh 2019)", [1]),
        ("van der Fenn (2020)", [3]),
        ("Vell et al. (2020a,b; 2021)", [4, 5, 6]),
        ("[Vell et al., 2021, Quill, 2019]", [6, 0]),
        ("(Vell, Wren, and Reed 2021)", [6]),
        ("However, Quill and Reed (2019)", [2]),
    ],
)
def test_a_citation_is_told_from_its_namesakes(paper, cited, meant):
    sentence = f"The tide turns, as {cited} saw in the bay."
    text, references = paper(NAMED, f"Barges wait. {sentence} Pilots do not.")
    assert stepped_through(text, references) == meant
    assert with_sentences(references) == sorted(meant)
    assert references[meant[0]].sentences == [(1, sentence)]


def test_a_citation_that_fits_several_entries_or_none_leads_nowhere(paper):
    text, references = paper(NAMED, "Both Vell et al. (2020) and Quill (2018) saw the tide.")
    assert stepped_through(text, references) == [None, None]
    assert with_sentences(references) == []


@pytest.mark.parametrize(
    ("cited", "meant"),
    [
        ("[1, 2]", [0, 1]),
        ("[3-6]", [2, 3, 4, 5]),
        ("[3]–[5], [8]", [2, 3, 4, 7]),
        ("[2, Lemma 4]", [1]),
        ("[0, 1]", []),
        ("x = [1, 2]", []),
        ("the interval [1, 2]", []),
        ("a[3]", []),
        ("[2, 500]", []),
    ],
)
def test_numbers_in_brackets_cite_unless_they_are_a_formula(paper, cited, meant):
    assert with_sentences(paper(NUMBERED, f"The tide is as in {cited} for all.")[1]) == meant


def test_each_number_of_a_citation_has_its_own_entry(paper):
    text, references = paper(NUMBERED, "As was shown [1, 2] before, and [4-6] since.")
    for number in "12":
        citation = citation_at(text, text.text.index(number))
        found = reference_for(references, Mention(1, "", None, citation))
        assert references[found].text.startswith(f"[{number}]")
    assert citation_at(text, text.text.index("before")) is None
    assert stepped_through(text, references) == [0, 1, 3, 5]


def test_keys_cite(paper):
    entries = [f"[{key}] A. Quill. Tides. Moss, 2019." for key in ("QM19", "QMR+19a", "Ree21")]
    text, references = paper(entries, "The tide is known [Ree21, QMR+19a] to turn.")
    assert stepped_through(text, references) == [2, 1]
    assert with_sentences(references) == [1, 2]


def raised(*lines):
    page = Page()
    for at, (words, numbers) in enumerate(lines):
        y = TOP - at * pdfs.PITCH
        page.text(LEFT, y, words).text(LEFT + len(words) * WIDTH * 10, y + 4, numbers, 7)
    return page


def test_raised_numbers_cite_where_the_paper_cites_so(paper):
    page = raised(
        ("The tide is slow.", "1,2"), ("It turns in the bay.", "4-6"), ("It is 9 km", "3")
    )
    text, references = paper(NUMBERED, page)
    assert with_sentences(references) == [0, 1, 3, 4, 5]
    assert references[0].sentences == [(1, "The tide is slow.¹,²")]
    assert stepped_through(text, references) == [0, 1, 3, 5]


def test_the_mark_of_a_footnote_cites_nothing(paper):
    text, references = paper(NUMBERED, raised(("The tide [1-5] is slow.", "1"), ("So it is.", "7")))
    assert with_sentences(references) == [0, 1, 2, 3, 4]
    assert stepped_through(text, references) == [0, 4, None, None]


def test_numbers_in_parentheses_cite_where_the_paper_cites_so(paper):
    prose = "The tide is slow (1, 2). It turns in the bay (4-6), by Eq. (8)."
    assert with_sentences(paper(NUMBERED, prose)[1]) == [0, 1, 3, 4, 5]
    assert with_sentences(paper(NUMBERED, "The tide [1-5] obeys (8) in the bay.")[1]) == [*range(5)]


def test_a_sentence_is_whole_across_abbreviations_and_pages(paper):
    first = Page().column(["2 Tides", "As Fig. 2 shows, e.g. in the bay of J. Reed [1], the algo-"])
    second = Page().column(["rithm is slow [2]. It ends."])
    references = paper(NUMBERED, first.text(300, 30, "1"), second)[1]
    whole = "As Fig. 2 shows, e.g. in the bay of J. Reed [1], the algorithm is slow [2]."
    assert [each.sentences for each in references[:2]] == [[(1, whole)], [(2, whole)]]


def test_sentences_are_few_and_short(paper):
    many = " ".join(f"The tide of day {day} is slow [1]." for day in range(30))
    endless = "and the tide turns " * 40
    references = paper(NUMBERED, many, f"Then {endless}as in [2] {endless}again.")[1]
    assert len(references[0].sentences) == 10
    ((_, shortened),) = references[1].sentences
    assert "[2]" in shortened
    assert shortened[0] == shortened[-1] == "…"
    assert len(shortened) < 410


def test_a_table_cites_only_what_no_sentence_does(paper):
    rows = ["Dredge [1] 71.5 80.2", "Barge [2] 70.1 79.9", "The first is best [1]."]
    references = paper(NUMBERED, Page().column(rows))[1]
    assert [each.sentences for each in references[:2]] == [[(1, rows[2])], [(1, rows[1])]]


@pytest.mark.parametrize("target", [None, Destination(3, LEFT, 652), Destination(3, 0, 700)])
def test_a_citation_leads_to_its_entry_with_no_link_or_a_wrong_one(process, source, target):
    file = source()
    text, references = process.call(work.contents, file, 2).text, structure.read(file).references
    citation = citation_at(text, text.text.index("Marsh"))
    found = references[reference_for(references, Mention(2, "", target, citation))]
    assert found.place.page == 3
    assert found.text == (
        "Ada Quill and Ben Marsh. Sounding shallow estuaries with patient critics."
        " Moss Letters, 2019."
    )


def test_a_link_needs_no_citation_but_must_name_its_entry(paper):
    references = paper(NAMED, "The tide turns.")[1]
    place = references[5].place
    for words, meant in (("Vell et al.", 5), ("b", 5), ("Figure 2", None), ("2", None)):
        assert reference_for(references, Mention(1, words, place, None)) == meant


def test_a_link_to_a_section_is_no_citation(paper):
    references = paper(NUMBERED, "See Section 2.")[1]
    assert reference_for(references, Mention(1, "2", Destination(1, LEFT, 212), None)) is None
