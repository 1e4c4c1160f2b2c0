import pytest


@pytest.fixture
def papers(shelf):
    bylines = {
        "ilo": ["Bo Lund", "Ilo Tarsk"],
        "ilo j": ["Ilo J. Tarsk"],
        "ivy": ["Ivy K. Tarsk"],
        "two people": ["Ilo Lund", "Bo Tarsk", "Ida Moss"],
        "berg": ["Jean-Pierre van der Berg"],
    }
    return {
        shelf.add(f"Moss {n}", authors=names): key for n, (key, names) in enumerate(bylines.items())
    }


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *((name, "ilo, ilo j") for name in ('"Tarsk, Ilo"', '"tarsk,ilo"', '"Tarsk，Ilo"')),
        *((name, "ilo, ilo j") for name in ('"Tarsk, I. J."', '"Tarsk IJ"', "I.J. Tarsk")),
        *((name, "ilo, ilo j") for name in ('"Ilo J. Tarsk"', "Ilo J. Tarsk", "Tarsk, Ilo J.")),
        *(
            (name, "ilo, ilo j, ivy")
            for name in (
                *('"Tarsk, I."', '"I. Tarsk"', '"Tarsk I"', "Tarsk, I.", "tarsk,i", "Tarsk I"),
                *(
                    "I. Tarsk",
                    "i tarsk",
                    "I.Tarsk",
                    " I. Tarsk",
                    "Tarsk I. moss",
                    "I. Tarsk et al.",
                ),
            )
        ),
        ("Tarsk et al.", "ilo, ilo j, ivy, two people"),
        ('"Ilo Tarsk et al."', "ilo"),
        ("Tarsk, Ilo", "ilo, ilo j, two people"),
        ('"van der Berg, J.-P."', "berg"),
        ("J.-P. Berg OR author:Ivy", "ivy, berg"),
        ('Tarsk -author:"Tarsk, I."', "two people"),
        ('"Tarsk, Z."', ""),
    ],
)
def test_a_name_as_references_write_it(papers, find, typed, found):
    for typing in (False, True):
        ids = sorted(find(f"author:{typed}", typing=typing))
        assert ", ".join(papers[each] for each in ids) == found


@pytest.mark.parametrize("typed", ['"Tarsk, Iv', "Ivy K. Tar", '"Ivy K'])
def test_a_half_typed_name(papers, find, typed):
    assert [papers[each] for each in find(f"author:{typed}", typing=True)] == ["ivy"]


def test_a_misspelt_family_name_is_corrected(papers, shelf):
    results = shelf.searcher.search('author:"Tarks, Ivy"', correct=True)
    assert [papers[each] for each in results.ids] == ["ivy"]


def test_a_surname_in_capitals_is_no_initials(shelf):
    paper = shelf.add("Tides", authors=["Yang Li"])
    shelf.add("Mills", authors=["Lin Yang"])
    assert shelf.find('author:"Yang LI"') == [paper]
