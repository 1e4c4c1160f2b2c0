"""The record of a bibliography's entry, and its paper in the library."""

import pytest

from reader.formats.references.entry import record_in
from reader.records.paper import Record
from reader.store import marks, paper_edits
from reader.store.cited import keys_in, papers_cited
from reader.system.messages import Message
from tests.samples import add

TITLE = "Sounding shallow estuaries with patient critics"
ENTRY = f"[3] A. Quill and B. Marsh. {TITLE}. In ICML, 2019."
STYLES = [
    ENTRY,
    f"12 Quill A, Marsh B. {TITLE}. Moss Lett. 2019;4(2):11–20.",
    f"[Quill and Marsh, the first of their many works] Quill, A.; and Marsh, B. 2019. {TITLE}.",
    f"[7] A. Quill,B. Marsh, and C. Reed, “{TITLE},” Moss Letters, 2019.",
    f"Ada Quill, Md. Ben Marsh, Prabhu, and Cy de la reed. 2019. {TITLE}. In ICML.",
    f"[4] A. Quill, Ben Marsh, and C. Reed. {TITLE}. In ICML, 2019. 2, 5",
    f"Quill, A., Marsh, B.: {TITLE}, Moss Letters, 45:5-32, 2019.",
    f"Quill A., and Marsh B. 2019. {TITLE}, Proc. 1st Conf. on Silt, 11-20.",
    f"Quill, A. and Marsh, B. [2019], {TITLE}, in ‘Proceedings of Silt’, pp. 11–20.",
    f"Quill, A.; Marsh, B. {TITLE}; Moss Press: Leeds, 2019.",
    f"[8] QUILL A,MARSH B,REED C,et al.{TITLE}[C]//Proceedings of Silt,2019:11-20.",
    f"［5］ QUILL A，MARSH B. {TITLE}［C］∥ Proceedings of Silt. Leeds：Moss，2019.",
]


def paper(**changes):
    facts = {"title": TITLE, "authors": ["Ada Quill", "Ben Marsh"], "venue": "ICML", "year": 2019}
    return Record(**facts | changes)


@pytest.mark.parametrize("entry", STYLES)
def test_an_entry_of_any_style_is_read_and_found(store, entry):
    record = record_in(entry)
    assert (record.title, record.year, record.second_hand) == (TITLE, 2019, True)
    assert record.authors[0].endswith("Quill")
    add(store, paper(title="Another work"), paper())
    assert papers_cited(store.db, [entry]) == [2]
    assert keys_in(entry) & set(held_keys(store, 2))


def held_keys(store, paper_id):
    query = "SELECT key FROM identifiers WHERE paper_id = ?"
    return [key for (key,) in store.db.execute(query, [paper_id])]


@pytest.mark.parametrize(
    "entry",
    [
        "",
        "[1] ,,, \0 \ud800",
        "[2] A. Quill and B. Marsh, Phys. Rev. B 12, 345 (2019).",
        "(3) Quill, A.; Marsh, B. J. Am. Chem. Soc. 2019, 141, 11–20.",
        "4. A. Quill, B. Marsh, Angew. Chem. Int. Ed. 2019, 58, 11–20.",
        "5 A. Quill and B. Marsh, Chem. Commun., 2019, 55, 11–20.",
        "Quill, A., & Marsh, B. 2019, ApJ, 870, 11",
        "Quill A., Marsh B., 2019, MNRAS, 482, 11",
        "Quill, A. & Marsh, B. (2019). In: Proceedings of the Harbour Workshop pp. 11–20.",
        "Quill, A. & Marsh, B. (2019). J. Mol. Biol. 12, 11–20.",
        "[2] A. Quill et al. (MOSS Collaboration), Phys. Lett. B 716, 1 (2012).",
        "(3) Quill, A.; Marsh, B. Nano Lett. 2019, 141, 11–20.",
        "5 A. Quill and B. Marsh, Soft Matter, 2019, 55, 11–20.",
        "[1] Quill A and Marsh B 2019 Phys. Rev. B 12 345",
        "[1] A. Quill and B. Marsh, in preparation.",
        "[6] https://moss.org/berths",
    ],
)
def test_an_entry_that_prints_no_title_gets_none(entry):
    assert record_in(entry).title == ""


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        ("Quill, A. (2001). Dredging. Mach. Learn. 45, 5–32.", "Dredging"),
        ("A. Quill and B. Marsh. Slow Maps. Nature, 521:436–444, 2015.", "Slow Maps"),
        (
            "A. Quill and B. Marsh, Tides, Harbour Sedimentation and Dredging. Leeds: Moss, 2018.",
            "Tides, Harbour Sedimentation and Dredging",
        ),
        ("[1] “Lanterns for channels,” Moss Inst., Tech. Rep. 1, 1994.", "Lanterns for channels"),
    ],
)
def test_a_title_may_look_like_a_journal_or_have_no_authors(entry, title):
    assert record_in(entry).title == title


def test_a_chinese_entry_is_read_without_its_translation():
    record = record_in(
        "[2] 林小舟, 何岸. 浅海航道的疏浚方法[J]. 港口学报, 2019, 4(2): 11-20."
        " LIN Xiaozhou, HE An. Dredging shallow channels[J]. Journal of Ports, 2020."
    )
    assert (record.title, record.venue, record.year) == ("浅海航道的疏浚方法", "港口学报", 2019)


def test_an_id_finds_a_paper_whose_title_is_not_printed(store):
    add(store, paper(doi="10.1234/moss.7"), paper(title="Berths", arxiv_id="1901.01234"))
    entries = [
        "[1] A. Quill, Phys. Rev. B 12, 345 (2019), doi:10.1234/moss.7.",
        "[2] A. Quill, arXiv:1901.01234.",
    ]
    assert papers_cited(store.db, entries) == [1, 2]


@pytest.mark.parametrize("other", [{"authors": ["Una Wren"]}, {"year": 2005}])
def test_a_namesake_is_not_the_paper(store, other):
    add(store, paper(**other))
    assert papers_cited(store.db, [ENTRY]) == [None]


def test_the_version_that_fits_is_found(store):
    add(store, paper(venue="Journal of Silt", year=2021), paper())
    journals = f"A. Quill and B. Marsh. {TITLE}. Journal of Silt, 2021."
    assert papers_cited(store.db, [ENTRY, journals]) == [2, 1]


def test_a_duplicate_leads_to_its_survivor_and_the_trash_to_nothing(store):
    add(store, paper(), paper(title="An earlier name for it"))
    with store.writing(Message("Merge")) as transaction:
        paper_edits.merge(transaction, 2, 1)
    assert papers_cited(store.db, [ENTRY]) == [2]
    with store.writing(Message("Merge")) as transaction:
        marks.set_trashed(transaction, [2], True)
    assert papers_cited(store.db, [ENTRY]) == [None]


@pytest.mark.parametrize("entry", [*STYLES, "[9] Moss Team. Tides. 2020."])
def test_an_entry_that_was_added_is_found(store, entry):
    add(store, record_in(entry))
    assert papers_cited(store.db, [entry]) == [1]


@pytest.mark.parametrize("venue", ["ICML", "Proceedings of the Harbour Workshop"])
def test_the_letter_after_a_year_is_no_part_of_the_venue(venue):
    entry = f"Ada Quill and Ben Marsh. Counting buoys in thick fog. In {venue}, 2020"
    assert record_in(f"{entry}b.") == record_in(f"{entry}.")
