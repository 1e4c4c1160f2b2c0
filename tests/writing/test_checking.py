"""The verdicts of a check, with no network."""

from datetime import date

import pytest

from reader import ReaderError
from reader.formats.fields.venue_titles import FULL_NAMES
from reader.records.paper import Record
from reader.store.importing.cited_venues import at_one_venue, venue_of
from reader.store.importing.likeness import same_wording
from tests.writing.bibliographies import (
    AUTHORS,
    INVENTED,
    PAPER,
    PREPRINT,
    TITLE,
    answer,
    check,
    edition,
    entry,
    hold,
    saved,
)

NEIGHBOUR = PAPER | {
    "title": "Lanterns: Seeing Through Fog with Slow Shutters",
    "authors": ["Ari Fen", "Mei Lund"],
    "abstract": "We wait for gaps in the fog.",
    "venue": "CVPR",
    "year": 2023,
    "url": "https://papers.example/fen",
    "doi": "10.1109/CVPR52729.2023.00042",
    "arxiv_id": "2211.04321",
}
LANTERNS = {"title": NEIGHBOUR["title"], "author": "Fen, A. and Lund, M.", "year": 2023}
LANTERNS |= {"booktitle": "CVPR"}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    """One library for all the cases that only read it."""
    from reader import Library

    folder = tmp_path_factory.mktemp("shelf")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("READER_HOME", str(folder / "home"))
        with Library.open(folder / "library") as library:
            hold(library, PAPER, NEIGHBOUR)
            yield library


def authors(*names):
    return {"author": " and ".join(names)}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "ok"),
        ({"title": "{S}orting pebbles by the {Tide}: on northern-shores."}, "ok"),
        (authors("Tarsk, I.", r"Dr{\'a}bkov{\'a}, Z.", "Wang, X.", "Vell, K. B."), "ok"),
        (authors("Ilo J. Tarsk", "Zoe Drabkova", "Wang Xiaoming", "Katie Vell"), "ok"),
        (authors(*AUTHORS[:2], "Jerry Wang", "B. Vell"), "ok"),
        (authors("Ilo Tarsk", "Xiaoming Wang", "others"), "ok"),
        (authors("{The Pebble Team}"), "ok"),
        ({"pages": "1021--9", "volume": "235"}, "ok"),
        ({"pages": "1--9", "doi": "10.5555/3692070.3692111"}, "ok"),
        ({"doi": "10.48550/arXiv.2301.01234"}, "ok"),
        ({"title": "Sorting Pebbles with the Tide on Northern Shores"}, "differs title"),
        ({"title": "Sorting Pebbles by the Tide on Shores"}, "differs title"),
        ({"title": "Sorting Stones by the Tide on Northern Shores"}, "differs title"),
        (authors(*AUTHORS[:3]), "differs authors"),
        (authors(*AUTHORS, "Noor Quill"), "differs authors"),
        (authors(*AUTHORS[:2], "Xiaohui Wang", AUTHORS[3]), "differs authors"),
        (authors(*AUTHORS[:3], "Karen Vell"), "differs authors"),
        (authors(AUTHORS[0], AUTHORS[2], AUTHORS[1], AUTHORS[3]), "differs authors"),
        (authors(AUTHORS[1], "others"), "differs authors"),
        (authors("Noor Quill", "Una Brel"), "differs authors"),
        ({"year": 2023}, "differs year"),
        ({"year": 2099}, "differs year"),
        ({"booktitle": "Adv. Neural Inf. Process. Syst."}, "differs venue"),
        ({"booktitle": "International Conference on Advanced Machine Learning"}, "differs venue"),
        ({"pages": "1201--1209"}, "differs pages"),
        ({"volume": "202"}, "differs volume"),
        ({"doi": "10.1234/icml.2024.17"}, "differs doi"),
        ({"doi": "see the paper"}, "differs doi"),
        ({"doi": NEIGHBOUR["doi"]}, "differs doi"),
        ({"eprint": "2211.04321"}, "differs arxiv_id"),
        ({"eprint": "2313.01234"}, "differs arxiv_id"),
        (LANTERNS | {"pages": "7--16", "doi": NEIGHBOUR["doi"].lower()}, "ok"),
        (LANTERNS | {"doi": "10.1109/CVPR52729.2023.00043"}, "differs doi"),
        (LANTERNS | {"title": "Seeing Through Fog with Slow Shutters"}, "differs title"),
        (PREPRINT | {"year": 2023}, "published venue"),
        ({"kind": "misc", "booktitle": "", "year": 2023}, "published venue"),
        (PREPRINT | {"journal": "CoRR", "volume": "abs/2301.01234"}, "published venue"),
        (PREPRINT | authors(*AUTHORS[:3]), "published venue authors"),
        (PREPRINT | authors("Noor Quill"), "differs authors"),
        (
            LANTERNS
            | PREPRINT
            | {"title": "What a Camera Can Wait For", "journal": "arXiv:2211.04321"},
            "published venue title",
        ),
        # Other works, which the library merely lacks.
        (INVENTED, "unknown"),
        ({"title": f"{TITLE} II"}, "unknown"),
        ({"title": "Sorting Letters at Night by Hand"}, "unknown"),
        ({"booktitle": "NeurIPS 2023 Workshop on Tides", "year": 2023}, "unknown"),
        ({"kind": "article", "booktitle": "", "journal": "Moss Letters", "year": 2025}, "unknown"),
        ({"kind": "phdthesis", "booktitle": "", "school": "Fen College"}, "unknown"),
        ({"title": ""}, "unknown"),
        # What is wrong whatever the paper.
        (INVENTED | {"year": date.today().year + 1}, "unknown"),
        (INVENTED | {"year": date.today().year + 2}, "differs year"),
        (INVENTED | PREPRINT | {"journal": "arXiv preprint arXiv:2401.XXXXX"}, "differs arxiv_id"),
        (INVENTED | PREPRINT | {"journal": "arXiv preprint arXiv:2401.1234"}, "differs arxiv_id"),
        (INVENTED | PREPRINT | {"year": 2021}, "differs year"),
        (INVENTED | PREPRINT | {"year": 2022}, "unknown"),
        (INVENTED | {"booktitle": "AAAI", "doi": "10.1609/aaai.v38i1.7"}, "unknown"),
        (INVENTED | {"booktitle": "AAAI", "doi": "10.1609/aaai.v36i1.7"}, "differs year"),
        (INVENTED | {"booktitle": "EMNLP", "doi": "10.18653/v1/2024.acl-long.7"}, "differs doi"),
        (INVENTED | {"booktitle": "CVPR", "year": 2023, "doi": NEIGHBOUR["doi"]}, "differs doi"),
    ],
)
def test_an_entry_gets_its_verdict(shelf, changes, expected):
    assert answer(shelf, **changes) == expected


def test_a_row_says_what_differs_and_which_paper_is_meant(shelf):
    report = check(shelf, entry(year=2023, **authors(*AUTHORS[1:])), entry("other", **INVENTED))
    problems = ["The authors lack Ilo Tarsk.", "The year is 2024, not 2023."]
    assert [row.as_json() for row in report.rows] == [
        {"key": "cited", "verdict": "differs", "id": 1, "problems": problems},
        {"key": "other", "verdict": "unknown", "id": None, "problems": []},
    ]


def test_an_entry_with_only_its_title_right_is_not_sure_to_mean_that_paper(shelf):
    (row,) = check(shelf, entry(author="Noor Quill", booktitle="ICLR", year=2021)).rows
    assert (row.verdict, row.is_sure) == ("differs", False)


def test_a_repeated_work_gets_a_remark_and_a_repeated_key_differs(shelf):
    rows = check(shelf, entry("a"), entry("b", **PREPRINT), entry("A", **INVENTED)).rows
    assert [row.verdict for row in rows] == ["ok", "published", "differs"]
    assert rows[1].remarks == ("It is the same work as a, on line 1.",)
    assert "taken by the entry on line 1" in rows[2].problems[0]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (
            "Modelling the Behaviour of Colour Centres",
            "Modeling the Behavior of Color Centers",
            True,
        ),
        (
            "Analysing Optimised Defences & Catalogues",
            "Analyzing Optimized Defenses and Catalogs",
            True,
        ),
        (
            r"Stones under $\ell_\infty$ Pressure at Sea",
            "Stones under L-infinity Pressure at Sea",
            True,
        ),
        ("Sorting Pebbles (Extended Abstract)", "Sorting Pebbles", True),
        ("Sorting a Pebble", "Sorting Pebbles", False),
        ("Four Tides", "For Tides", False),
        ("PebbleNet++: Sorting", "PebbleNet: Sorting", False),
    ],
)
def test_titles_have_the_same_wording_or_not(first, second, expected):
    assert same_wording(first, second) == expected


@pytest.mark.parametrize(
    ("venue", "spelling"),
    [
        ("ICML", "Proc. 41st Int. Conf. Mach. Learn."),
        (
            "ICML",
            "Machine Learning, Proceedings of the Forty-First International Conference (ICML)",
        ),
        ("ICML", "Proceedings of Machine Learning Research"),
        ("ICML", "Int'l Conf. on Machine Learning"),
        ("NeurIPS", "Adv. Neural Inform. Process. Syst."),
        ("NeurIPS", "Neural Info. Proc. Systems"),
        ("ICLR", "Int. Conf. Learn. Represent."),
        ("ICLR", "International Conference for Learning Representations"),
        ("CVPR", "Proc. IEEE Comput. Soc. Conf. Comput. Vis. Pattern Recognit."),
        ("CVPR", "Computer Vision and Pattern Recognition (CVPR), 2016 IEEE Conference on"),
        ("ECCV", "Computer Vision–ECCV 2020: 16th European Conference, Glasgow, Part I 16"),
        ("ECCV", "Lecture Notes in Computer Science"),
        ("AAAI", "Association for the Advancement of Artificial Intelligence"),
        ("AAAI", "National Conference on Artificial Intelligence"),
        ("ACL", "Association for Computational Linguistics"),
        ("AISTATS", "Conference on AI and Statistics"),
        ("UAI", "Uncertainty in AI"),
        ("COLT", "Annual Conference Computational Learning Theory"),
        ("JMLR", "J Mach Learn Res"),
        ("TMLR", "Transactions of Machine Learning Research"),
    ],
)
def test_a_venue_is_known_in_any_spelling(venue, spelling):
    assert at_one_venue(Record(venue=spelling), Record(venue=venue))


@pytest.mark.parametrize(
    ("venue", "other"),
    [
        ("ICML", "Mach. Learn."),
        ("ICML", "ICML Workshop on Tides"),
        ("ICML", "International Conference on Machine Learning and Applications"),
        ("ICCV", "Int. J. Comput. Vis."),
        ("CVPR", "CVPRW"),
        ("ACL", "Computational Linguistics"),
        ("NeurIPS", "International Conference on Neural Information Processing"),
    ],
)
def test_a_venue_of_a_like_name_is_another(venue, other):
    assert not at_one_venue(Record(venue=other), Record(venue=venue))
    assert venue_of(Record(venue=other)) != venue


def test_no_full_name_is_read_as_another_venues():
    read = {short: venue_of(Record(venue=name)) for short, name in FULL_NAMES.items()}
    assert {short: found for short, found in read.items() if found not in (short, "")} == {}
    assert all(read[short] for short in ("ICML", "NeurIPS", "CVPR", "ICCV", "ECCV", "WACV"))


def test_a_conference_and_a_journal_version_are_each_right(library):
    later = {"venue": "JMLR", "year": 2026, "url": "https://jmlr.org/papers/v27/1.html"}
    hold(library, PAPER, PAPER | later | {"pages": "1-40", "abstract": "A longer account."})
    journal = {"kind": "article", "booktitle": "", "journal": "J. Mach. Learn. Res.", "year": 2026}
    entries = entry("a"), entry("b", **journal), entry("c", **PREPRINT, year=2023)
    found = [(row.verdict, row.id) for row in check(library, *entries).rows]
    assert found == [("ok", 1), ("ok", 2), ("published", 1)]


def test_a_preprint_in_the_library_confirms_only_a_preprint(library):
    hold(library, PAPER | {"venue": "arXiv", "year": 2023, "arxiv_id": "2301.01234", "pages": ""})
    assert (answer(library, **PREPRINT), answer(library)) == ("ok", "unknown")


def test_a_doi_that_a_whole_volume_shares_contradicts_nothing(library):
    shared = {"venue": "ECCV", "doi": "10.1007/978-3-031-00000-4"}
    hold(library, PAPER | shared, NEIGHBOUR | shared)
    for doi in (shared["doi"], f"{shared['doi']}_7"):
        assert answer(library, booktitle="ECCV", doi=doi) == "ok"


def test_a_year_with_rejected_papers_publishes_nothing(library):
    hold(library, PAPER | {"venue": "ICLR", "year": 2020})
    assert answer(library, **PREPRINT | {"journal": "arXiv:1909.01234", "year": 2019}) == "ok"
    assert answer(library, year=2021) == "unknown"


def test_a_paper_that_left_an_early_iclr_may_have_appeared_elsewhere(library):
    hold(library, PAPER | {"venue": "ICLR", "year": 2018})
    assert answer(library, booktitle="NAACL", year=2018) == "unknown"


def test_a_record_with_only_the_first_author_takes_no_author_away(library):
    hold(library, PAPER | {"authors": AUTHORS[:1]})
    assert answer(library) == "ok"


def test_the_order_of_early_neurips_records_is_not_trusted(library):
    hold(library, PAPER | {"venue": "NeurIPS", "year": 2005, "authors": AUTHORS[::-1]})
    assert answer(library, booktitle="NIPS", year=2006, volume=18) == "ok"


AT_ALT = INVENTED | {"booktitle": "Algorithmic Learning Theory"}


def test_only_a_whole_edition_shows_that_a_paper_is_not_there(library):
    *most, last = edition()
    hold(library, *most)
    # Neither a list nor a bibliography makes up the number.
    listed = "\n".join(
        f"- [Cairns of Type {n} on Hills](https://x.example/{n}) (ALT 2024)" for n in "ABC"
    )
    library.import_file(saved(library, "list.md", listed))
    library.import_file(saved(library, "old.bib", entry(booktitle="ALT", url="https://x.example")))
    report = check(library, entry(**AT_ALT))
    assert [each.command for each in report.downloads] == ["reader download alt 2024"]
    assert report.rows[0].verdict == "unknown"
    hold(library, last)
    report = check(library, entry(**AT_ALT))
    assert report.rows[0].problems == [
        "The library holds all of ALT 2024, and this paper is not there."
    ]
    assert (report.rows[0].verdict, report.downloads) == ("differs", [])


def test_a_whole_edition_says_nothing_of_what_it_would_not_hold(library):
    papers = edition()
    papers[3]["pages"] = "31-33"  # the source lacks pages 34 to 40, between Bosk and Busk
    hold(library, *papers)
    for changes in (
        {"year": 2023},
        {"booktitle": "ALT 2024 Workshop on Tides"},
        {"booktitle": "Algorithmic Learning Theory, Open Problems Track"},
        {"note": "Under review"},
        {"pages": "34--40"},
        {"author": "Noor Brel"},
    ):
        assert answer(library, **AT_ALT | changes) == "unknown", changes


@pytest.mark.parametrize(
    ("held", "expected"),
    [
        ({"venue": "JMLR", "year": 2025}, "unknown"),
        ({"venue": "JMLR", "year": 2021}, "differs entry"),
        ({"venue": "TMLR"}, "differs venue"),
        ({"venue": "ICLR"}, "differs venue"),
        ({"venue": "arXiv"}, "differs entry"),
    ],
)
def test_only_a_later_journal_version_may_stand_in_for_an_absent_paper(library, held, expected):
    hold(library, *edition(), PAPER | held)
    assert answer(library, booktitle="ALT", pages="900--910") == expected


WRONG = authors(*AUTHORS[:3]) | {"doi": "10.52202/079017-0001", "booktitle": "NeurIPS"}


@pytest.mark.parametrize("name", ["refs.bib", "older.bib"])
def test_a_paper_that_a_bibliography_brought_is_no_evidence(library, name):
    library.import_file(saved(library, name, entry(**WRONG)))
    for changes in (WRONG, WRONG | authors(*AUTHORS)):
        (row,) = check(library, entry(**changes)).rows
        assert (row.verdict, row.id) == ("unknown", 1)
        assert "proves nothing" in row.problems[0]


def test_a_paper_that_a_list_brought_is_no_evidence(library):
    listed = f"# Papers\n\n- [{TITLE}](https://x.example/1) (ICML 2024)\n" + "".join(
        f"- [Cairns of Type {n} on Hills](https://x.example/{n}) (ICML 2024)\n" for n in "ABC"
    )
    library.import_file(saved(library, "list.md", listed))
    assert library.search("pebbles")
    assert (answer(library), answer(library, year=2023)) == ("unknown", "unknown")


def test_an_import_of_the_entry_does_not_vouch_for_what_it_filled_in(library):
    hold(library, PAPER)
    library.import_file(saved(library, "refs.bib", entry(doi="10.1234/icml.17")))
    assert library.paper(1).doi
    (row,) = check(library, entry(doi="10.1234/icml.17")).rows
    assert (row.verdict, row.id, row.record.doi) == ("differs", 1, "")


def test_an_invented_entry_still_differs_once_it_is_imported(library):
    hold(library, *edition())
    library.import_file(saved(library, "refs.bib", entry(**AT_ALT)))
    assert answer(library, **AT_ALT) == "differs entry"


def test_a_source_that_came_after_the_entry_vouches_only_for_what_it_said(library):
    right, short, preprint = papers = edition()[:3]
    cited = [
        {"title": paper["title"], "author": paper["authors"][0], "booktitle": "ALT"}
        for paper in papers
    ]
    cited[2] |= PREPRINT | {"title": preprint["title"].lower(), "year": 2023}
    entries = [entry(f"key{at}", **each) for at, each in enumerate(cited)]
    library.import_file(saved(library, "refs.bib", "".join(entries)))
    hold(library, right, short | {"authors": [*short["authors"], "Oda Vell"]}, *edition()[2:])
    found = [(row.verdict, row.id) for row in check(library, *entries).rows]
    assert found == [("ok", 1), ("unknown", 2), ("published", 3)]


def test_the_librarys_own_export_is_right(shelf, tmp_path):
    shelf.export(tmp_path / "all.bib")
    assert [row.verdict for row in shelf.check_bib(tmp_path / "all.bib").rows] == ["ok", "ok"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"howpublished": r"\url{https://github.com/tarsk/pebbles}"}, "unknown"),
        ({"howpublished": "YouTube video"}, "unknown"),
        ({"note": "Project website", "url": "https://pebbles.example"}, "unknown"),
        ({"journal": "GitHub repository", "publisher": "GitHub"}, "unknown"),
        ({"eprint": "2301.01234", "note": "Code: https://github.com/tarsk/a"}, "published venue"),
        ({"kind": "techreport", "institution": "Fen Institute"}, "published venue"),
    ],
)
def test_a_papers_code_or_video_is_another_work_and_its_report_is_not(shelf, changes, expected):
    assert answer(shelf, **{"kind": "misc", "booktitle": ""} | changes) == expected


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"author": "Tarsk, Ilo et al."}, "Write “and others”"),
        ({"author": ", ".join(AUTHORS)}, "Put “and” between"),
        (authors("Ilo Tarks", *AUTHORS[1:]), "Tarks"),
        ({"author": ""}, "no authors"),
        ({"year": ""}, "no year"),
    ],
)
def test_a_slip_in_the_typing_is_named(shelf, changes, words):
    (row,) = check(shelf, entry(**changes)).rows
    assert any(words in each for each in row.problems)
    assert check(shelf, entry()).rows[0].problems == []


def test_a_mended_copy_replaces_no_document(shelf):
    document = saved(shelf, "main.tex", "My words")
    with pytest.raises(ReaderError, match=r"Name a \.bib file"):
        check(shelf, entry(), fix=document, force=True)
    assert document.read_text() == "My words"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"author": ", ".join(AUTHORS)}, "authors"),
        ({"author": ""}, "authors"),
        ({"year": ""}, "year"),
    ],
)
def test_an_entry_that_would_print_wrongly_is_not_right_until_it_is_mended(
    shelf, tmp_path, changes, field
):
    assert answer(shelf, **changes) == f"differs {field}"
    check(shelf, entry(**changes), fix=tmp_path / "new.bib")
    (row,) = shelf.check_bib(tmp_path / "new.bib").rows
    assert (row.verdict, row.problems) == ("ok", [])
