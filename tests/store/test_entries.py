"""An imported entry keeps what it said, for as long as that holds."""

from dataclasses import replace

import pytest

from reader.formats.fields import entry_form
from reader.formats.fields.source_entry import source_of
from reader.formats.identifiers import edition_of
from reader.formats.input_files import read_bytes
from reader.records.bylines import byline
from reader.records.paper import Record
from reader.system import ReaderError
from tests import samples
from tests.sync.computers import Computer

BOOK = """@book{edited, editor={Vell, Ona and Tarsk, Ilo}, title={Handbook of {Deal} Marshes},
  publisher={Fen Press}, edition={Second}, address={Oslo}, month=jan, year=2019}"""
PREPRINT = """@online{early, author={Dolvik, Ana and others}, year={2024a}, month=mar,
  title={Sorting Tides with Slow Priors in {Deal}}, eprint={2401.01234}, primaryclass={cs.LG},
  note={Under review}, langid={english}}"""
PUBLISHED = """@inproceedings{late, author={Dolvik, Ana and Fen, Ari}, year=2024, pages={1--9},
  title={Sorting Tides with Slow Priors in Deal}, booktitle={ICML}, editor={Orm, Eda},
  series={Marsh Proceedings}, volume=7, isbn={978-0-306-40615-7}}"""


@pytest.fixture
def here(tmp_path):
    computer = Computer(tmp_path, "here", tmp_path / "shared")
    yield computer
    computer.close()


def read(text):
    return read_bytes(text.encode(), "in.bib").records


def said(computer):
    return source_of(computer.paper(1)).fields


def edit_form(computer, **parts):
    paper = computer.paper(1)
    computer.edit(1, entry_form.changes(paper, entry_form.form_of(paper)._replace(**parts)))


def test_an_edited_book_goes_by_its_editors_and_a_volumes_editors_are_not_found(library, tmp_path):
    (path := tmp_path / "in.bib").write_text(BOOK.replace("edited", "") + PUBLISHED)
    library.import_file(path)
    (book,) = library.papers([1])
    assert (byline(book), book.citation_key) == ("Ona Vell, Ilo Tarsk (eds.)", "vell2019handbook")
    assert (library.search("author:tarsk"), library.search("Orm")) == ([1], [])


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl-json", "csv", "jsonl"])
def test_our_own_export_changes_nothing(library, tmp_path, format):
    (path := tmp_path / "in.bib").write_text(BOOK + PREPRINT + PUBLISHED.replace("Sorting", "On"))
    library.import_file(path)
    samples.add(library._session.store, Record(title="BERT in Deal", venue="ICML"))
    typed = {"note": "a typed note", "extra": "not a remark"}
    library._session.edit(3, {"bibtex": next(library.papers([3])).bibtex | typed})
    before = list(library.papers([1, 2, 3, 4]))
    library.export(tmp_path / "out", [1, 2, 3, 4], format=format)
    assert library.import_file(tmp_path / "out").unchanged == 4
    assert list(library.papers([1, 2, 3, 4])) == before


def test_an_import_mends_what_release_2_stored(here):
    book, preprint = read(BOOK.replace("@book", "@collection") + PREPRINT)
    here.add(replace(book, authors=book.editors, editors=[], bibtex={}, kind="misc"))
    here.add(replace(preprint, authors=["Ana Dolvik"], bibtex={}))
    assert here.add(book, preprint).updated == 2
    for paper, record in zip(here.papers, (book, preprint), strict=True):
        assert (paper.authors, paper.editors) == (record.authors, record.editors)
        assert source_of(paper) == source_of(record)
    assert here.add(replace(book, authors=book.editors, editors=[], bibtex={})).unchanged == 1


@pytest.mark.parametrize("order", [(PREPRINT, PUBLISHED), (PUBLISHED, PREPRINT)])
def test_a_published_version_leaves_nothing_of_the_preprints_venue(here, order):
    for text in order:
        here.add(*read(text))
    (paper,) = here.papers
    assert (paper.kind, source_of(paper).entry_type) == ("inproceedings", "")
    assert (paper.authors, paper.editors) == (["Ana Dolvik", "Ari Fen"], ["Eda Orm"])
    assert said(here).keys() == {"title", "primaryclass", "langid", "series", "isbn"}


def test_in_press_ends_when_the_pages_come(here):
    waiting = "@article{a, title={Counting Reeds in Winter}, author={Vell, Ona}, journal={Fens},"
    here.add(*read(waiting + "year={in press}, note={To appear}, issn={1234-5678}}"))
    here.add(*read(waiting + "year=2021, pages={3--9}}"))
    here.add(*read(waiting + "year={in press}, note={To appear}}"))
    assert said(here) == {"issn": "1234-5678"}


def test_a_new_title_keeps_the_braces_of_its_words_and_undo_brings_back_the_old(here):
    here.add(*read(BOOK))
    here.edit(1, {"title": "Atlas of Deal fens & DNA"})
    assert said(here)["title"] == r"Atlas of {Deal} fens \& {DNA}"
    here.undo()
    assert said(here)["title"] == "Handbook of {Deal} Marshes"
    assert "title" not in source_of(replace(here.paper(1), title="Changed by release 2")).fields


def test_another_venue_takes_the_old_ones_details_for_good_and_a_mended_name_does_not(here):
    marsh = PUBLISHED.replace("ICML", "Internatonal Marsh Meeting")
    here.add(*read(marsh))
    here.edit(1, {"venue": "International Marsh Meeting"})
    assert (here.paper(1).volume, said(here)["series"]) == ("7", "Marsh Proceedings")
    here.edit(1, {"venue": "NeurIPS"})
    here.add(*read(marsh))
    (paper,) = here.papers
    assert (paper.volume, paper.pages, paper.editors, said(here)) == ("", "", [], {})


def test_a_new_address_replaces_the_one_in_a_field(here):
    here.add(*read(r"@misc{k, title={Reeds}, howpublished={\url{https://example.org/a\_b}}}"))
    here.edit(1, {"url": "https://example.org/c"})
    assert said(here) == {"howpublished": r"\url{https://example.org/c}"}


def test_the_form_changes_everything_and_no_import_overrules_it(here):
    here.add(*read(PUBLISHED))
    assert entry_form.form_of(here.paper(1)).fields.splitlines()[:3] == [
        *("booktitle = {ICML}", "volume = {7}", "pages = {1--9}")
    ]
    fields = 'journal = {Fens},\nPages = 2--5\nmonth = feb, note = "In press"\n\norganization = Fen'
    edit_form(here, entry_type="@Article", title="Sorting {Tides}", fields=fields)
    here.add(*read(PUBLISHED))
    (paper,) = here.papers
    assert (paper.title, paper.kind, paper.venue) == ("Sorting Tides", "article", "Fens")
    assert (paper.volume, paper.pages, paper.publisher) == ("", "2-5", "Fen")
    assert said(here) == {
        "title": "Sorting {Tides}",
        "month": "#feb#",
        "note": "In press",
        "organization": "Fen",
    }


def test_a_removed_edition_is_gone(here):
    here.add(*read(BOOK))
    edit_form(here, fields="")
    assert edition_of(here.paper(1))["edition"] == ""


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"title": "Marshes of {Deal"}, "The braces in “title” do not pair up"),
        ({"fields": "note = {open\nseries = {Fens}"}, "The braces in “note” do not pair up"),
        ({"fields": "In press"}, "“In press” is no field"),
        ({"fields": "two words = {x}"}, "“two words” cannot be a field’s name"),
        ({"fields": "doi = {10.1234/a}"}, "“doi” has a box of its own"),
        ({"fields": "note = a\nNote = b"}, "“note” is there twice"),
        ({"fields": "annote = {dull}"}, "“annote” looks private"),
        ({"entry_type": "my type"}, "cannot be the type"),
    ],
)
def test_a_mistake_in_the_form_is_named(here, parts, message):
    here.add(*read(BOOK))
    with pytest.raises(ReaderError, match=message):
        edit_form(here, **parts)


def test_two_versions_of_a_program_are_two_works(here):
    entry = (
        "@software{{v{0}, title={{Reed Counter for Marshes}}, author={{Vell, Ona}}, version={0}}}"
    )
    assert here.add(*read(entry.format(1) + entry.format(2))).added == 2


def test_a_merged_duplicate_fills_the_gaps(here):
    here.add(*read(BOOK + "@book{b, title={Marsh Handbook}, series={Fens}, address={Bergen}}"))
    here.merge(1, 2)
    assert (said(here)["series"], said(here)["address"]) == ("Fens", "Oslo")


def test_it_all_syncs_and_comes_back_from_removal(here, tmp_path):
    there = Computer(tmp_path, "there", tmp_path / "shared")
    here.add(*read(BOOK + PREPRINT))
    here.undo()
    here.redo()
    for computer in (here, there):
        computer.sync()
    edit_form(there, fields="address = {Bergen}")
    here.add(*read(PUBLISHED))
    for computer in (there, here, there):
        computer.sync()
    assert here.contents() == there.contents()
    assert (said(here)["address"], here.paper(1).editors) == ("Bergen", ["Ona Vell", "Ilo Tarsk"])
    assert "month" not in there.paper(2).bibtex
    assert (here.sync().sent, there.sync().sent) == (0, 0)
    there.close()


def test_a_second_key_of_the_users_is_exported_though_it_looks_made_up(library, tmp_path):
    entry = "@article{%s, title={Layered Tides}, author={Ona Vell}, year=2016}\n"
    (tmp_path / "a.bib").write_text(entry % "Vell.2016" + entry % "vell2016layered")
    library.import_file(tmp_path / "a.bib")
    library.export(tmp_path / "b.bib")
    lines = (tmp_path / "b.bib").read_text().splitlines()
    assert [line for line in lines if line.startswith("@")] == [
        "@article{Vell.2016,",
        "@article{vell2016layered,",
    ]
