"""Preprints, works that share a title, and what a list says of a paper."""

from dataclasses import replace

import pytest

from reader import Library
from reader.formats.identifiers import edition_keys
from reader.records.paper import Record
from reader.system.errors import ReaderError
from tests.samples import LONG_ABSTRACT, add, papers_of, read_all

TITLE = "TIDE: Sorting Sparse Gradients of Large Language Models in Shallow Pools"
PAPER = Record(
    title=TITLE,
    authors=["Ilo Tarsk", "Brunna Oake", "Oda Vell"],
    abstract=LONG_ABSTRACT,
    venue="ICML",
    year=2025,
    url="https://papers.example/tide",
    presentation="poster",
    keywords=["tides"],
)


def entry(title=TITLE, **fields):
    return Record(title=title, second_hand=True, **fields)


def bring(library, tmp_path, text, **options):
    (tmp_path / "list.txt").write_text(text, "utf-8")
    return library.import_file(tmp_path / "list.txt", **options)


JOINS = {
    "the preprint's year": entry(venue="arXiv", year=2023, arxiv_id="2301.00001"),
    "a few authors": entry(authors=["Tarsk"], year=2024),
    "an earlier venue": entry(venue="ICLR", year=2025, presentation="oral"),
    "no method name": entry(TITLE.removeprefix("TIDE: ")),
    "an abbreviation": entry("TIDE: Sorting Sparse Gradients of LLMs in Shallow Pools"),
    "a plural and a slip": entry(TITLE.replace("Pools", "Pool").replace("Language", "Langauge")),
    "a remark": entry(f"{TITLE} (extended version)"),
    "its authors' earlier words": entry(
        "TIDE: Sorting Dense Gradients in Deep Pools at 8k", authors=PAPER.authors
    ),
    "its authors' earlier name": entry(
        "Sorting Rare Updates of Large Language Models in Shallow Pools",
        authors=PAPER.authors,
        venue="ICML",
        year=2025,
    ),
    "its authors' earlier ending": entry(
        "TIDE: Sorting Sparse Gradients of Large Language Models in o1-Like Rivers",
        authors=PAPER.authors,
        year=2024,
    ),
    "an earlier title": entry(TITLE.replace("Sparse", "Rare"), authors=["I. Tarsk"], year=2024),
}
STAYS_APART = {
    "other authors": entry(authors=["Corvin Mell"]),
    "long ago": entry(year=2015),
    "another method": entry(TITLE.replace("TIDE", "SURF")),
    "a sequel": entry(TITLE.replace("TIDE", "TIDE++"), authors=PAPER.authors),
    "a second part": entry(f"{TITLE}, Part II", authors=PAPER.authors),
    "a namesake's ending": entry(
        "Sorting Sparse Gradients of Large Language Models in Deep Rivers",
        authors=["Ana Tarsk", "Corvin Oake"],
        venue="ICML",
        year=2025,
    ),
    "its authors' other paper": entry(
        "Quiet Bandits for Large Language Models", authors=PAPER.authors, venue="ICML", year=2025
    ),
    "another word": entry(TITLE.removeprefix("TIDE: ").replace("Sparse", "Dense")),
    "a near title elsewhere": entry(TITLE.replace("Pools", "Pool"), venue="CVPR", year=2024),
    "one name for two methods": entry("TIDE: Teaching Images to Draw Edges", year=2025),
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("case", [*JOINS, *STAYS_APART])
def test_an_entry_joins_its_paper_and_never_degrades_it(store, case, order):
    pair = [PAPER, (JOINS | STAYS_APART)[case]][::order]
    for record in pair:
        add(store, record)
    assert store.db.table("papers").count == (1 if case in JOINS else 2)
    (paper,) = store.papers([1 if case in JOINS else pair.index(PAPER) + 1])
    for name in ("title", "authors", "abstract", "published", "url", "presentation"):
        assert getattr(paper, name) == getattr(PAPER, name)
    assert add(store, *pair).unchanged == 2


def test_an_entry_adds_its_id_its_code_and_its_section(store):
    add(store, PAPER)
    add(store, entry(arxiv_id="2401.00001", code_url="https://git.example", keywords=["Pools"]))
    (paper,) = store.papers([1])
    assert (paper.arxiv_id, paper.code_url) == ("2401.00001", "https://git.example")
    assert paper.keywords == ["tides", "Pools"]


def test_a_link_copied_from_the_entry_above_loses_no_paper(store):
    other = "Quiet Bandits Learn Without Their Critics"
    assert add(store, *(entry(each, arxiv_id="2401.00001") for each in (TITLE, other))).added == 2


def test_an_entry_does_not_give_a_paper_the_id_of_another(store):
    add(store, PAPER, replace(PAPER, title="Quiet Bandits", url="", arxiv_id="2401.00001"))
    add(store, entry(arxiv_id="2401.00001"))
    assert [paper.arxiv_id for paper in store.papers([1, 2])] == ["", "2401.00001"]


LINK = "2401.00001"
OTHER = "Bag of Quiet Tricks for Bandits Without Critics"
LINKED = {
    "other authors": (OTHER, ["Corvin Mell"], 2),
    "no authors": (OTHER, [], 2),
    "a namesake": (OTHER, ["Ana Tarsk", "Corvin Oake"], 2),
    "a short title": ("Quiet Bandits", [], 2),
    "the same subject": ("Pruning Large Language Models", ["Corvin Mell"], 2),
    "retitled": (OTHER, ["I. Tarsk", "Oda Vell"], 1),
    "a nickname": ("Sparse Sorting", [], 1),
    "its method": ("TIDE: Bandits Learn Without Their Critics", [], 1),
    "a translation": ("浅池中的稀疏梯度排序", ["林知远"], 1),
}


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("is_entry", [True, False])
@pytest.mark.parametrize("case", LINKED)
def test_a_link_from_a_list_joins_only_what_may_be_the_paper(store, case, is_entry, together):
    title, authors, count = LINKED[case]
    other = Record(title=title, authors=authors, arxiv_id=LINK, second_hand=is_entry)
    records = [PAPER, entry(arxiv_id=LINK), other]
    for batch in [records] if together else [[record] for record in records]:
        add(store, *batch)
    assert store.db.table("papers").count == count
    assert store.papers([1])[0].title == TITLE
    assert add(store, *records).unchanged == 3


def test_a_link_copied_in_a_chinese_list_loses_no_paper(store):
    titles = ("浅池中的稀疏梯度排序", "没有评论家的安静学习")
    assert add(store, *(entry(each, arxiv_id=LINK) for each in titles)).added == 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_papers_own_id_replaces_the_one_from_a_list(store, order):
    listed = entry(arxiv_id=LINK, pdf_url=f"https://arxiv.org/pdf/{LINK}")
    own = replace(
        PAPER,
        venue="arXiv",
        url="",
        arxiv_id="2401.00002",
        pdf_url="https://arxiv.org/pdf/2401.00002",
    )
    for record in [*[PAPER, listed][::order], own, listed]:
        add(store, record)
    (paper,) = read_all(store.paths.folder)
    assert (paper.arxiv_id, paper.pdf_url, paper.url) == (own.arxiv_id, own.pdf_url, PAPER.url)


@pytest.mark.parametrize("name", ["all.bib", "all.ris", "all.json", "all.csv"])
def test_an_export_of_entries_leaves_them_second_hand(store, library, tmp_path, name):
    earlier = TITLE.replace("Sparse", "Rare")
    add(
        store,
        entry(earlier, authors=["Ilo Tarsk"], venue="ICML", year=2025, keywords=["Pools; tides"]),
        entry(OTHER, arxiv_id=LINK, url="https://papers.example/bag"),
    )
    before = papers_of(library)
    library.export(tmp_path / name)
    assert library.import_file(tmp_path / name).unchanged == 2
    assert papers_of(library) == before
    assert add(store, PAPER).added == 0


def test_a_record_that_adds_only_keywords_is_not_taken_for_an_export(store):
    add(store, entry(keywords=["Pools"]), Record(title=TITLE, keywords=["tides"]))
    assert store.papers([1])[0].keywords == ["Pools", "tides"]


def test_an_export_with_a_lists_wrong_link_loses_no_paper_elsewhere(store):
    other = Record(title=OTHER, authors=["Corvin Mell"], arxiv_id=LINK)
    assert add(store, replace(PAPER, arxiv_id=LINK), other).added == 2


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("booktitle={Slow Maps}, pages={1--9}", "booktitle={Fast Rivers}, pages={3--20}", 2),
        ("booktitle={Slow Maps}", "booktitle={Fast Rivers}", 2),
        ("journal={Moss}, volume=3", "journal={Moss}, volume=4", 2),
        ("journal={Moss}, volume=3, number=1", "journal={Moss}, volume=3, number=2", 2),
        ("publisher={Fen Press}", "publisher={Tidal Books}", 2),
        ("booktitle={Slow Maps}, pages={1--9}", "booktitle={Fast Rivers}, pages={1--9}", 2),
        ("booktitle={Slow Maps}, pages={5--9}", "booktitle={Fast Rivers}, pages={5--9}", 2),
        ("booktitle={Slow Maps}, pages={ix--xii}", "booktitle={Slow Maps}, pages={1--9}", 2),
        ("booktitle={Slow Maps}, volume={I}", "booktitle={Slow Maps}, volume={II}", 2),
        ("booktitle={Slow Maps II}", "booktitle={Slow Maps III}", 2),
        (
            "booktitle={Slow Maps}, url={https://fen.example/1}",
            "booktitle={Fast Rivers}, url={https://fen.example/2}",
            2,
        ),
        ("institution={Fen}, number={TR-2020-3}", "institution={Fen}, number={TR-2020-4}", 2),
        ("journal={Moss}, number={3}", "journal={Moss}, number={3-4}", 1),
        ("journal={Moss}, volume={XII}", "journal={Moss}, volume=12", 1),
        ("publisher={Fen}", "publisher={Fen Press, Oxford}", 1),
        ("journal={Journal of Moss Research}", "journal={J. Moss Res.}", 1),
        ("booktitle={Slow Maps}, pages={1--9}", "booktitle={Slow Maps}", 1),
    ],
)
def test_any_bibliographic_fact_tells_works_apart(library, tmp_path, first, second, count):
    text = "".join(
        f"@incollection{{{key}, author={{Tarsk, Ilo}}, title={{Introduction}},"
        f" year=2020, {each}}}\n"
        for key, each in (("a", first), ("b", second))
    )
    assert bring(library, tmp_path, text).added == count


TWO_VENUES = [
    ("Moss", "Moss Physics"),
    ("The Fen", "Fen Oncol"),
    ("Moss", "Moss: Ecology"),
    ("BMR", "BMR Open"),
    ("Moss Review", "Moss Review Letters"),
    ("Moss Review A", "Moss Review B"),
    ("Journal of Moss", "International Journal of Moss"),
    ("Proceedings of the IEEE", "Moss Letters"),
    ("Conference on Moss", "Conference on Moss and Ferns"),
    ("Conference on Moss", "Workshop on Moss"),
    ("Conference on Moss, Oslo, Norway", "Conference on Ferns, Oslo, Norway"),
    ("北山大学学报", "北山师范大学学报"),
]
ONE_VENUE = [
    ("Fen (London, England)", "The Fen"),
    ("The Fen. Oncology", "FEN ONCOL"),
    ("BMR", "British Moss Review"),
    ("JAMS", "JAMS : the journal of the American Moss Society"),
    ("JAMS", "JAMS-JOURNAL OF THE AMERICAN MOSS SOCIETY"),
    ("Proc Natl Acad Moss U S A", "Proceedings of the National Academy of Moss"),
    ("COMPUT MOSS URBAN", "Computers, Moss and Urban Systems"),
    ("Z Mooskd", "Zeitschrift für Mooskunde"),
    ("Moss & Fern Care", "Moss and Ferncare"),
    ("Moss Research. Part B, Methods", "Moss Res B"),
    ("Slow Maps", "Slow Maps: Essays on Rivers"),
    ("IEEE Trans. Moss Anal.", "IEEE Transactions on Moss Analysis"),
    ("Proc. ICMA", "Proceedings of the Third International Conference on Moss Analysis"),
    ("Moss Analysis, 2020. MA 2020. First Symposium on", "Proc. 1st Int. Symp. Moss Anal."),
    ("MOSS 2020", "Conference on Small Plants (MOSS), Oslo"),
    ("Lecture Notes in Botany", "Conference on Moss"),
    ("苔藓学报", "Acta Bryologica"),
]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", TWO_VENUES + ONE_VENUE, ids=" / ".join)
def test_a_venue_may_be_abbreviated_but_not_extended(store, names, order):
    report = add(store, *(replace(PAPER, abstract="", url="", venue=n) for n in names[::order]))
    assert report.added == (1 if names in ONE_VENUE else 2)


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({"kind": "book"}, {"kind": "article"}, 2),
        (
            {"kind": "book", "publisher": "Fen"},
            {"kind": "article", "venue": "Moss", "publisher": "Fen"},
            2,
        ),
        ({"kind": "book"}, {"venue": "ICML"}, 2),
        ({"kind": "phdthesis", "venue": "Fen College"}, {"kind": "article", "venue": "Moss"}, 2),
        ({"kind": "phdthesis"}, {"kind": "book"}, 2),
        ({"kind": "techreport"}, {"kind": "inproceedings", "venue": "ICML"}, 2),
        (
            {"identifiers": edition_keys(edition="2nd")},
            {"identifiers": edition_keys(edition="Third")},
            2,
        ),
        ({"identifiers": edition_keys(chapter="1")}, {"identifiers": edition_keys(chapter="7")}, 2),
        (
            {"identifiers": edition_keys(isbn="1-111-11111-1")},
            {"identifiers": edition_keys(isbn="2-222-22222-2")},
            2,
        ),
        (
            {"identifiers": edition_keys(isbn="1-111-11111-1")},
            {"identifiers": edition_keys(isbn="9782222222224; 978-1-111-11111-3")},
            1,
        ),
        (
            {"identifiers": edition_keys(edition="2")},
            {"identifiers": edition_keys(edition="第二版")},
            1,
        ),
        ({"kind": "book"}, {"kind": "misc"}, 1),
        ({"kind": "phdthesis"}, {"venue": "arXiv"}, 1),
        (
            {"kind": "phdthesis", "venue": "Fen College"},
            {"kind": "article", "publisher": "Fen College"},
            1,
        ),
        ({"kind": "book", "doi": "10.5555/a"}, {"kind": "article", "doi": "10.5555/a"}, 1),
        ({"kind": "incollection"}, {"kind": "inproceedings", "venue": "ICML"}, 1),
        (
            {"venue": "Moss", "pages": "51-59", "abstract": ""},
            {"venue": "Bryology", "pages": "51-59"},
            1,
        ),
    ],
)
@pytest.mark.parametrize("together", [True, False])
def test_a_kind_or_an_edition_tells_works_apart(store, first, second, count, together):
    pair = [replace(PAPER, **{"venue": "", "url": "", **each}) for each in (first, second)]
    for batch in [pair] if together else [pair[:1], pair[1:]]:
        add(store, *batch)
    assert store.db.table("papers").count == count
    assert add(store, *pair).unchanged == 2


@pytest.mark.parametrize("name", ["all.bib", "all.ris", "all.json", "all.csv"])
def test_the_kinds_that_an_export_guesses_make_no_doubles(store, library, tmp_path, name):
    add(
        store,
        *(
            Record(title=TITLE, authors=["Ilo Tarsk"], kind=kind)
            for kind in ("book", "article", "mastersthesis")
        ),
    )
    add(store, Record(title=OTHER, venue="Fen College"), Record(title="Quiet Bandits Learn"))
    library.export(tmp_path / name)
    add(store, Record(title=OTHER, venue="Fen College", kind="phdthesis", year=2020))
    add(store, Record(title="Quiet Bandits Learn", kind="book", year=2020))
    assert library.import_file(tmp_path / name).unchanged == len(papers_of(library)) == 5


@pytest.mark.parametrize("order", [1, -1])
def test_a_preprint_is_cited_as_its_published_version(library, tmp_path, order):
    common = "author={Tarsk, Ilo}, title={Patient Critics for Slow Bandits}"
    versions = [
        f"@misc{{a, {common}, year=2023, doi={{10.48550/arXiv.2301.01234}}, publisher={{arXiv}}}}",
        f"@inproceedings{{b, {common}, year=2024, doi={{10.5555/x.12}}, booktitle={{Proc. Moss}}}}",
    ]
    for text in versions[::order] * 2:
        bring(library, tmp_path, text)
    (paper,) = papers_of(library)
    assert (paper.year, paper.doi, paper.arxiv_id) == (2024, "10.5555/x.12", "2301.01234")
    library.export(tmp_path / "out.bib")
    exported = (tmp_path / "out.bib").read_text("utf-8")
    assert "@inproceedings{" in exported and "publisher" not in exported


def test_reversed_names_are_mended_by_their_file(store, tmp_path):
    add(store, Record(title="稀疏图上的路由", authors=["知远 林", "竹 欧阳"], year=2024))
    text = "@article{a, author={林, 知远 and 欧阳, 竹}, title={稀疏图上的路由}, year={2024}}"
    with Library(store.paths.folder) as library:
        assert bring(library, tmp_path, text).updated == 1
        assert [paper.authors for paper in library.papers(library.search("author:林知远"))] == [
            ["林知远", "欧阳竹"]
        ]


def test_a_tag_goes_on_new_and_known_papers_in_one_step(library, tmp_path):
    known = "- [Patient Critics for Slow Bandits](https://arxiv.org/abs/2301.01234)\n"
    bring(library, tmp_path, known)
    both = f"{known}- [{TITLE}](https://arxiv.org/abs/2401.00001)\n"
    report = bring(library, tmp_path, both, tag="Moss  list")
    assert (report.added, report.updated) == (1, 1)
    assert [paper.tags for paper in papers_of(library)] == [["Moss list"]] * 2
    library.undo()
    assert [paper.tags for paper in papers_of(library)] == [[]]
    with pytest.raises(ReaderError, match="A tag needs a name"):
        bring(library, tmp_path, both, tag=" ")
    assert len(papers_of(library)) == 1


EDITIONS = {
    "a.bib": "@book{{k{0}, title={{Slow Maps}}, author={{Tarsk, Ilo}}, edition={{{0}}}}}\n",
    "a.ris": "TY  - BOOK\nTI  - Slow Maps\nAU  - Tarsk, Ilo\nET  - {0}\nER  - \n",
    "a.enw": "%0 Book\n%T Slow Maps\n%A Tarsk, Ilo\n%@ {0}-111-11111-1\n\n",
    "a.jsonl": '{{"title": "Slow Maps", "authors": ["Ilo Tarsk"], "edition": {0}}}\n',
}


@pytest.mark.parametrize("export", ["out.bib", "out.ris", "out.json"])
@pytest.mark.parametrize("name", EDITIONS)
def test_editions_stay_apart_through_an_export(library, tmp_path, name, export):
    (tmp_path / name).write_text("".join(map(EDITIONS[name].format, (2, 3))), "utf-8")
    assert library.import_file(tmp_path / name).added == 2
    library.export(tmp_path / export)
    assert library.import_file(tmp_path / export).added == 0
    with Library(tmp_path / "other") as other:
        assert other.import_file(tmp_path / export).added == 2
