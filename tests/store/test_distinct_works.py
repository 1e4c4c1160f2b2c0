"""Two works never become one for want of a symbol or a given name, and one never becomes two."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from reader.records.paper import Record
from reader.session import Session
from reader.store import note_links
from reader.store.cited import papers_cited
from reader.store.importing.persons import is_one_person
from tests.samples import LONG_ABSTRACT, add
from tests.sync.computers import Computer, in_step

WORK = Record(title="A Study of Tidal Pools", authors=["Ilo Tarsk"], year=2024)
TWO_TITLES = [
    ("Programming in C", r"Programming in C\#"),
    ("Programming in C#", "Programming in C++"),
    ("From C# to F", "From C to F#"),
    ("Bounds for $p<2$", "Bounds for $p>2$"),
    ("Bounds for $p<2$", r"Bounds for $p\le 2$"),
    ("Bounds for p ≤ 2", "Bounds for p ≥ 2"),
    ("A proof that P = NP", "A proof that P ≠ NP"),
    ("Planning with RRT", "Planning with RRT*"),
    ("Ideals of C-algebras", "Ideals of $C^*$-algebras"),
    ("Hard instances of SAT", "Hard instances of #SAT"),
    ("Storing cells at 20 degrees", "Storing cells at −20 degrees"),
    ("The Tarsk 1.5 technical report", "The Tarsk 15 technical report"),
    ("Learning in $n$ steps", "Learning in √n steps"),
    ("The folding of α sheets in cold tidal pools", "The folding of β sheets in cold tidal pools"),
    ("The $L^2$ theory", "The $L_2$ theory"),
    ("The $2^n$ barrier", "The $2n$ barrier"),
    ("Decay of $B^0$", r"Decay of $\bar{B}^0$"),
    (r"The $\Delta$ method", r"The $\delta$ method"),
    ("On $n!$ orderings", "On $n$ orderings"),
    ("CD4- cells of crabs", "CD4 cells of crabs"),
    ("Stress in ♀ crabs", "Stress in ♂ crabs"),
    ("Programming with .NET", "Programming with NET"),
]
ONE_TITLE = [
    (r"Programming in C\#", "PROGRAMMING IN C♯"),
    ("Bounds for $p<2$", "Bounds for p &lt; 2."),
    (r"Bounds for $p\leq 2$", "Bounds for p ≤ 2"),
    (r"Bounds for $p\le 2$", "Bounds for p <= 2"),
    (r"Bounds for $p\leqslant 2$", r"Bounds for $p \le 2$"),
    ("Planning with A$^*$", "Planning with A*"),
    (r"On $\alpha$-divergences", "On α-Divergences"),
    ("Signals of TNF-α in fens", "Signals of TNFalpha in fens"),
    (r"Sparse $\ell_1$ recovery", "Sparse ℓ₁ recovery"),
    ("“Tides” — a *short* survey", '"Tides": A <i>Short</i> Survey'),
    ("A survey of tides*", "🌊 A survey of tides"),
    ("Tides of 2019–2020, report #3", "Tides of 2019-2020 (Report 3)"),
]
PATHS = {
    "by title": {},
    "with one abstract": {"abstract": LONG_ABSTRACT},
    "at one address": {"doi": "10.5555/volume"},
    "from lists": {"second_hand": True},
    "from lists, at one address": {"second_hand": True, "url": "https://papers.example/volume"},
}


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("titles", TWO_TITLES)
def test_a_symbol_tells_two_works_apart(store, titles, path):
    pair = [replace(WORK, title=title, **PATHS[path]) for title in titles]
    assert add(store, *pair).added == 2
    assert add(store, *(replace(each, pages="3-4") for each in pair[::-1])).added == 0
    assert [paper.pages for paper in store.papers([1, 2])] == ["3-4", "3-4"]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("titles", ONE_TITLE)
def test_typography_does_not(store, titles, order):
    assert [add(store, replace(WORK, title=title)).added for title in titles[::order]] == [1, 0]


def test_a_doi_and_an_abstract_show_that_a_database_dropped_a_symbol(store):
    whole = replace(WORK, title="Bounds for p ≤ 2", doi="10.5555/a", abstract=LONG_ABSTRACT)
    assert add(store, whole, replace(whole, title="Bounds for p 2")).added == 1


@pytest.mark.parametrize(
    "names",
    [
        *("Yi Wang/Y. Wang", "Yi Wang/WANG Yi", "Yixin Wang/WANG YX", "Yi-Xin Wang/Yixin Wang"),
        *("John A. Tarsk/Tarsk JA", "J. Robert Tarsk/Robert Tarsk", "Ben Oake/Benjamin Oake"),
        *("Jörg Müller/Joerg Mueller", "Sergey Vell/Sergei Vell", "Yuri Vell/Iurii Vell"),
        *("Aleksandr Mell/Alexander Mell", "Mohammed Quill/Muhammad Quill", "Tarsk/Ilo Tarsk"),
        *("Ana García Vell/A. García", "Ilo Tarsk Jr./I. Tarsk", "林知远/知远 林"),
        *("Łukasz Oake/Lukasz Oake", "The Tidal Group/Tidal Group", "Y.-X. Wang/Yixin Wang"),
    ],
)
def test_one_person(names):
    first, second = names.split("/")
    assert is_one_person(first, second) and is_one_person(second, first)


@pytest.mark.parametrize(
    "names",
    [
        *("Yi Wang/Yu Wang", "YI WANG/YU WANG", "Yi Wang/B. Wang", "Jing Li/Jingwen Li"),
        *("Wei Zhang/Wei Li", "Wei-Ming Chen/Wei-Hua Chen", "John Smith/Jane Smith"),
        *("Lin Yang/Ling Yan", "Tidal Research Group/Fen Research Group", "林知远/林远"),
        *("Y. Wang/J. Wang", "Ana van Vell/Oda van Vell", "Maria Rossi/Mario Rossi"),
    ],
)
def test_two_people(names):
    first, second = names.split("/")
    assert not (is_one_person(first, second) or is_one_person(second, first))


@pytest.mark.parametrize("path", list(PATHS)[:-1])  # a list's link and title outweigh its authors
def test_a_family_name_is_not_enough(store, path):
    teams = (["Yi Wang", "Bo Chen"], ["Yu Wang", "Al Smith"])
    assert add(store, *(replace(WORK, authors=each, **PATHS[path]) for each in teams)).added == 2


@pytest.mark.parametrize("author", ["", "author={{Tidal Group}},"])
@pytest.mark.parametrize("title", ["Documentation", "Getting Started with the Command Line Tools"])
@pytest.mark.parametrize(
    "field",
    ["url={URL}", r"howpublished={Available at \url{URL}}", r"note={\url{URL}, seen in May}"],
)
def test_web_pages_with_different_addresses_stay_apart(library, tmp_path, field, title, author):
    sites = ("https://a.example/docs", "https://b.example/docs", "http://www.a.example/docs/")
    entries = (
        f"@misc{{k{n}, {author} title={{{title}}}, {field.replace('URL', site)}}}"
        for n, site in enumerate(sites)
    )
    (file := tmp_path / "pages.bib").write_text("\n".join(entries))
    report = library.import_file(file)
    assert (report.added, report.joined) == (2, 1)
    assert "1 joined within the file" in report.summary
    assert library.import_file(file).added == 0


def test_links_and_references_lead_to_the_title_with_their_symbol(store):
    titles = TWO_TITLES[3]
    add(store, *(replace(WORK, title=title) for title in titles))
    for paper_id, title in enumerate(("Bounds for p < 2", "Bounds for p > 2"), 1):
        assert note_links.resolve(store.db, [f"[[{title}]]"]) == {title: paper_id}
        assert papers_cited(store.db, [f"I. Tarsk. {title}. 2024."]) == [paper_id]


@pytest.mark.parametrize(
    "pair",
    [
        [replace(WORK, title=title) for title in TWO_TITLES[0]],
        [replace(WORK, authors=[name]) for name in ("Yi Wang", "Yu Wang")],
    ],
)
def test_neither_a_redo_nor_a_sync_takes_one_for_the_other(tmp_path, pair):
    (shared := tmp_path / "shared").mkdir()
    laptop, desktop = (Computer(tmp_path, name, shared) for name in ("laptop", "desktop"))
    with closing(laptop), closing(desktop):
        desktop.add(pair[1])
        laptop.add(pair[0])
        in_step(laptop, desktop)
        assert len(desktop.papers) == 2
    with Session.open(tmp_path / "alone") as session:
        add(session.store, pair[0], label="Import")
        session.undo()
        add(session.store, pair[1], label="Import")
        session.redo(1)
        assert session.store.present([1, 2]) == [1, 2]


def test_an_old_arxiv_id_is_one_with_and_without_its_subject_class(library, tmp_path):
    (file := tmp_path / "old.bib").write_text(
        "@misc{a, title={Knots}, eprint={math.GT/0611999v2}}\n"
        "@misc{b, title={Knots, Revised}, url={https://arxiv.org/abs/math/0611999v1}}"
    )
    assert library.import_file(file).added == 1
    assert library.paper(1).arxiv_id == "math/0611999"
    assert library.search("math.GT/0611999") == library.search("arXiv:math/0611999v3") == [1]


def test_the_migration_respells_an_old_arxiv_id(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "releases/2/library", tmp_path / "library")
    with closing(sqlite3.connect(folder / "library.db")) as db, db:
        db.execute("UPDATE papers SET arxiv_id = 'math.GT/0611999' WHERE id = 3")
        db.execute("INSERT INTO identifiers VALUES (3, 'arxiv:math.gt/0611999')")
    with Session.open(folder) as session:
        authors = session.store.papers([3])[0].authors
        again = Record(title="Retitled", authors=authors, arxiv_id="math/0611999")
        assert add(session.store, again).added == 0


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ("World Tide Organization", "World Fen Organization", False),
        ("University of Tarsk", "University of Vell", False),
        ("Anna van der Tarsk", "Anna van der Vell", False),
        ("Ji-hoon Kim", "Ji-woo Kim", False),
        ("J. A. Tarsk", "J. B. Tarsk", False),
        ("Tarsk JA", "Tarsk JB", False),
        ("Paul Vell", "Paula Vell", False),
        ("Christian Vell", "Christina Vell", False),
        ("Ilo LeTarsk", "I. Le Tarsk", True),
        ("Mike Tarsk", "Michael I. Tarsk", True),
        ("J. Ilo Tarsk", "I. Tarsk", True),
        ("Ana Oda Vell Tarsk", "Ana Vell Tarsk", True),
    ],
)
def test_every_name_that_both_give_must_agree(first, second, is_one):
    assert is_one_person(first, second) == is_one_person(second, first) == is_one
