"""Each PDF comes to its own paper, with its marks, once."""

import json
import shutil

import pytest

from reader import Library, ReaderError
from reader.attachments import pdf_folder
from reader.pdf import work
from reader.pdf.facts import Source
from reader.system import limits
from reader.system.errors import FormatError, PasswordError
from tests import pdfs, samples, viewer
from tests.pdfs import TITLE, record

OTHER_ABSTRACT = (
    "Lighthouses are costly, so we ask how few of them a coast can do with, and give a greedy rule"
    " that places lamps on cliffs within a constant factor of the best arrangement known so far."
)
STAMP = "arXiv:2501.01234v2 [cs.LG] 3 Jan 2025"
DOI = "10.5555/tide.7"
OTHERS = ["Una Brack", "Teo Fenn"]


def stamped():
    return [pdfs.front().text(30, 250, STAMP, 20, turns=1)]


def with_doi(repeated):
    return [pdfs.front().text(60, 60, f"DOI {DOI}."), pdfs.Page().text(60, 60, DOI * repeated)]


def with_subtitle(subtitle):
    page = pdfs.front()
    page.texts.insert(2, (pdfs.LEFT, 650, 12, subtitle, 0))
    return [page]


def by_a_critic(title):
    abstract = f"Ilo Tarsk and Oda Vell (doi:{DOI}) are wrong. {OTHER_ABSTRACT}"
    return [pdfs.front(title, OTHERS, abstract)]


def holders(library):
    return sorted(library.search("has:pdf"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pages", "known"),
    [
        (pdfs.pages(), record()),
        (pdfs.pages(), record(title=TITLE.upper(), authors=[], abstract="")),
        (pdfs.pages(), record(authors=["I. Tarsk", "O. Vell"], abstract="")),
        (pdfs.pages(), record(title=TITLE.replace("Harbours", "Harbors"), abstract="")),
        (
            pdfs.pages(),
            record(title="Tidal Sorting of $\\alpha$-Slow Gradients in Sparse Harbours"),
        ),
        (pdfs.pages(), record(title="We sort", provisional_title=True, authors=[])),
        ([pdfs.front(authors=["Anonymous Authors"])], record(abstract="")),
        (stamped(), record(title="What It Was Called Before", abstract="", arxiv_id="2501.01234")),
        (with_doi(True), record(title="Its Title in Another Tongue", abstract="", doi=DOI)),
        ([pdfs.front().text(60, 745, "Moss Letters", 24)], record()),
        ([pdfs.front(authors=[])], record(abstract="")),
        ([pdfs.front(authors=["Lukasz Oster"])], record(authors=["Łukasz Øster"], abstract="")),
        ([pdfs.front("Tidal Sorting")], record(title="Tidal Sorting", authors=[], abstract="")),
        (pdfs.pages(), record(abstract=OTHER_ABSTRACT)),
        (stamped(), record(title="Lamps", abstract=OTHER_ABSTRACT, arxiv_id="2501.01234")),
        (with_doi(False), record(title="Tidal sorting", abstract="", doi=DOI)),
        (with_doi(False), record(title=DOI, authors=[], abstract="", doi=DOI)),
    ],
)
def test_a_file_finds_its_paper(library, add, tmp_path, pages, known):
    add(*samples.records(3), known)
    report = library.import_file(pdfs.write(tmp_path / "a.pdf", pages))
    assert (report.added, report.updated, holders(library)) == (0, 1, [4])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pages", "known"),
    [
        (pdfs.pages(), record(authors=OTHERS, abstract="")),
        (pdfs.pages(), record(authors=[], abstract=OTHER_ABSTRACT)),
        (pdfs.pages(), record(title=TITLE.replace("Slow", "Fast"), abstract="")),
        (pdfs.pages(), record(title=f"{TITLE} II", abstract="")),
        (pdfs.pages(), record(title="Tidal Sorting of Slow Gradients in Sparse", abstract="")),
        (pdfs.pages(), record(title="Introduction", abstract="")),
        (pdfs.pages(), record(title="A ledger for every berth", authors=["Cy Reed"], abstract="")),
        (stamped(), record(arxiv_id="2401.09999")),
        (with_subtitle("Part II: Lower Bounds"), record(abstract="")),
        (with_subtitle("A Second Look"), record(abstract=OTHER_ABSTRACT)),
        (by_a_critic(TITLE), record(abstract="")),
        (by_a_critic(f"On {TITLE}"), record(abstract="", doi=DOI)),
        (
            with_doi(True),
            record(title="Lamps", authors=["Oda Vell", "Teo Fenn"], abstract="", doi=DOI),
        ),
        (stamped(), record(title="Lamps", authors=OTHERS, abstract="", arxiv_id="2501.01234")),
        (with_doi(False), record(title="Our Earlier Work on Lamps", abstract="", doi=DOI)),
        (with_doi(True), record(title="Lamps on Cliffs", abstract=OTHER_ABSTRACT, doi=DOI)),
        (
            [pdfs.front().text(60, 300, "See arXiv:2501.01234v1 too.")],
            record(title="Our Earlier Work on Lamps", abstract="", arxiv_id="2501.01234"),
        ),
    ],
)
def test_a_file_never_goes_to_another_paper(library, add, tmp_path, pages, known):
    add(known)
    report = library.import_file(pdfs.write(tmp_path / "a.pdf", pages))
    assert (report.added, holders(library)) == (1, [2])


@pytest.mark.slow
def test_a_volumes_doi_leaves_the_choice_to_the_title(library, add, tmp_path):
    add(record(title="Lamps on Cliffs", abstract="", doi=DOI), record(doi=DOI))
    library.import_file(pdfs.write(tmp_path / "a.pdf", with_doi(True)))
    assert holders(library) == [2]


@pytest.mark.slow
def test_a_file_that_fits_two_papers_is_left_out_and_named(library, add, tmp_path):
    add(
        *(
            record(abstract="", venue=venue, year=year)
            for venue, year in (("ICML", 2019), ("JMLR", 2024))
        )
    )
    (problem,) = library.import_file(pdfs.write(tmp_path / "a.pdf")).problems
    assert "a.pdf was left out, as it fits 2 papers" in problem
    assert holders(library) == list((tmp_path / "library/files").iterdir()) == []


@pytest.mark.slow
def test_a_new_paper_has_its_first_page_until_a_real_record_comes(library, tmp_path):
    library.import_file(pdfs.write(tmp_path / "a.pdf", stamped()), tag="found")
    paper = library.paper(1)
    assert (paper.title, paper.abstract, paper.tags) == (TITLE, pdfs.ABSTRACT, ["found"])
    assert (paper.arxiv_id, paper.published) == ("2501.01234", "arXiv 2025")
    assert not (paper.provisional_title or paper.provisional_abstract)
    library.import_file(samples.write_jsonl(tmp_path / "b", [record(venue="ICML", year=2025)]))
    assert library.search() == [1]
    assert (library.paper(1).authors, len(library.paper(1).pdfs)) == (pdfs.AUTHORS, 1)


def test_what_is_unsure_is_marked_so_and_never_called_a_summary(library, tmp_path):
    library.import_file(pdfs.write(tmp_path / "a.pdf", [pdfs.front(heading="")]))
    paper = library.paper(1)
    assert (paper.provisional_title, paper.provisional_abstract) == (True, True)
    assert paper.abstract == pdfs.ABSTRACT
    for name in ("list.md", "list.ris"):
        library.export(tmp_path / name)
        text = (tmp_path / name).read_text("utf-8")
        assert "perhaps not the abstract" in text
        assert "Model-written" not in text


@pytest.mark.slow
def test_scans_with_one_name_are_papers_of_their_own(library, tmp_path):
    for count in (1, 2):
        pdfs.write(tmp_path / f"in/{count}/scan.PDF", [pdfs.Page()] * count)
    (tmp_path / "in/._scan.pdf").write_bytes(b"junk")
    report = library.import_file(tmp_path / "in")
    assert (report.added, report.problems) == (2, [])
    assert "scan.PDF has no text" in report.notices[0]
    assert library.import_file(tmp_path / "in").unchanged == 2


@pytest.mark.slow
def test_two_files_of_one_new_paper_make_one_and_one_step_to_undo(library, tmp_path):
    pdfs.write(tmp_path / "in/a.pdf")
    pdfs.write(tmp_path / "in/b.pdf", pdfs.pages()[:2])
    assert library.import_file(tmp_path / "in").added == 1
    assert [(pdf.name, pdf.pages) for pdf in library.paper(1).pdfs] == [("a.pdf", 3), ("b.pdf", 2)]
    undone = library.undo()
    assert library.search() == []
    library.undo(library.history(1)[0].id)
    assert (undone.label, library.search("pdf:zebrafish")) == ("Import in", [1])


def marked_pages(*more):
    page = pdfs.body().mark("deepest channel", "why?", colour=(0.3, 0.6, 1))
    page.mark("deepest channel", "because", "Text", IRT=0).mark("Each berth", kind="Underline")
    page.mark("A pilot", "a sticky note", "Text")
    for words in more:
        page.mark(words)
    return [pdfs.front(), page]


@pytest.mark.slow
def test_marks_from_other_programs_come_in_once(library, add, tmp_path):
    add(record())
    library.import_file(pdfs.write(tmp_path / "a.pdf", marked_pages()))
    paper = library.paper(1)
    assert [(h.page, h.quote, h.colour, h.comment) for h in paper.highlights] == [
        (2, "Each berth", "yellow", ""),
        (2, "deepest channel", "blue", "why?\nbecause"),
    ]
    assert paper.note.startswith("a sticky note ([p. 2](pdf:")
    library._session.remove_highlight(1, paper.highlights[0])
    library.set_note(1, "mine")
    assert library.import_file(tmp_path / "a.pdf").unchanged == 1
    # Saved again by the other program, with one more.
    library.import_file(pdfs.write(tmp_path / "b.pdf", marked_pages("Nothing else")))
    paper = library.paper(1)
    assert [each.quote for each in paper.highlights] == ["deepest channel", "Nothing else"]
    assert (paper.note, len(paper.pdfs), len(list(tmp_path.glob("library/files/*")))) == (
        "mine",
        1,
        1,
    )
    assert library.search("because") == [1]


@pytest.mark.slow
def test_marks_side_by_side_on_a_scan_all_come_in(library, tmp_path):
    page = pdfs.Page().text(60, 700, "ebb and flood").mark("ebb").mark("flood")
    page.texts.clear()
    library.import_file(pdfs.write(tmp_path / "a.pdf", [page]))
    assert len(library.paper(1).highlights) == 2


@pytest.mark.slow
def test_a_copy_with_drawings_is_kept_too(library, tmp_path):
    library.import_file(pdfs.write(tmp_path / "a.pdf", marked_pages()))
    drawn = marked_pages()
    drawn[1].mark("ledger", kind="Ink")
    library.import_file(pdfs.write(tmp_path / "b.pdf", drawn))
    assert (len(library.paper(1).pdfs), len(library.paper(1).highlights)) == (2, 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a PDF"),
        (b"<html>Log in</html>", "is not a PDF"),
        (pdfs.data()[:-300], "is cut off"),
        (b"%PDF-1.7\nnothing more\n%%EOF", "is damaged"),
        (pdfs.data(password="tide"), "is protected by a password"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_named_and_stops_no_other(library, tmp_path, content, cause):
    pdfs.write(tmp_path / "in/good.pdf")
    (tmp_path / "in/bad.pdf").write_bytes(content)
    with pytest.raises(ReaderError, match=f"bad.pdf .*{cause}"):
        library.import_file(tmp_path / "in/bad.pdf")
    report = library.import_file(tmp_path / "in")
    assert (report.added, len(report.problems)) == (1, 1)
    assert len(list(tmp_path.glob("library/files/*"))) == 1


@pytest.mark.slow
def test_a_protected_files_text_is_never_stored(library, tmp_path):
    file = pdfs.write(tmp_path / "a.pdf", password="tide")
    with pytest.raises(PasswordError, match="not the password"):
        library.import_file(file, password="ebb")
    assert library.import_file(file, password="tide").added == 1
    library.update_index(rebuild=True)
    assert library.paper(1).title == TITLE
    stored = (path for path in (tmp_path / "library").rglob("*") if path.is_file())
    assert not any(b"zebrafish" in path.read_bytes() for path in stored)


@pytest.mark.slow
def test_the_limits(library, tmp_path, monkeypatch):
    long = pdfs.write(tmp_path / "in/long.pdf", [pdfs.Page()] * (limits.PDF_PAGES + 1))
    with pytest.raises(ReaderError, match="5,001 pages, and the limit is 5,000"):
        library.import_file(long)
    monkeypatch.setattr(limits, "PDF_BYTES", 100)
    with pytest.raises(ReaderError, match="the limit for a PDF"):
        library.import_file(long)
    monkeypatch.setattr(limits, "PDFS_IN_FOLDER", 0)
    with pytest.raises(ReaderError, match="holds more than"):
        library.import_file(tmp_path / "in")


@pytest.mark.slow
def test_a_crash_or_a_hang_of_the_process_is_a_message_and_it_goes_on(process, source):
    file = source()
    hang = "import reader.system.processes as p, time; p.allow_seconds(0.05); time.sleep(60)"
    for deed in ("import os; os.abort()", hang):

        class Deed(str):
            name = "bad.pdf"

            def __reduce__(self):
                return str, (str(self),)

        with pytest.raises(FormatError, match=r"bad\.pdf cannot be read"):
            process.call(exec, Deed(deed))
        assert len(process.call(work.shapes_and_labels, file)[0]) == 3


@pytest.mark.slow
def test_a_missing_or_changed_file_is_reported_and_loses_no_highlight(library, tmp_path):
    file = pdfs.write(tmp_path / "a.pdf", marked_pages())
    library.import_file(file)
    session, before = library._session, library.paper(1)
    stored = session.store.paths.pdf(before.pdfs[0].sha256)
    assert "1 PDF" in session.check()
    for harm, cause in ((stored.unlink, "missing"), (lambda: stored.write_bytes(b"x"), "changed")):
        harm()
        with pytest.raises(ReaderError, match=f"a.pdf, of paper 1, .*{cause}"):
            session.check()
        assert library.paper(1) == before
        library.import_file(file)
        assert stored.read_bytes() == file.read_bytes()
    assert library.search() == [1]


@pytest.mark.slow
def test_removing_keeps_the_highlights_and_only_purging_the_file(library, tmp_path):
    file = pdfs.write(tmp_path / "a.pdf", marked_pages())
    library.import_file(file)
    session, before = library._session, library.paper(1)
    assert (library.detach([1]), library.search("pdf:berth")) == ([1], [])
    assert pdf_folder.space(session.store)[2:] == (0, file.stat().st_size)
    library.undo()
    assert (session.purge_pdfs(), library.search("pdf:berth")) == (0, [1])
    library.detach([1])
    assert session.purge_pdfs() == file.stat().st_size
    assert library.paper(1).highlights == before.highlights
    library.import_file(file)
    assert library.paper(1) == before


@pytest.mark.slow
def test_files_and_highlights_go_through_a_merge_and_the_trash(library, add, tmp_path):
    add(*samples.records(2))
    library.attach(2, pdfs.write(tmp_path / "a.pdf", marked_pages()))
    before, session = library.paper(2), library._session
    session.merge(1, 2)
    assert (library.paper(1).pdfs, library.paper(1).highlights) == (before.pdfs, before.highlights)
    assert (library.import_file(tmp_path / "a.pdf").unchanged, holders(library)) == (1, [1])
    session.empty_trash([2])
    session.undo()
    assert library.paper(2).highlights == before.highlights


@pytest.mark.slow
@pytest.mark.parametrize(("name", "format"), [("all.jsonl", None), ("all.ris", "zotero")])
def test_highlights_travel_in_an_export_and_wait_for_their_file(library, tmp_path, name, format):
    library.import_file(pdfs.write(tmp_path / "a.pdf", marked_pages()))
    library.export(tmp_path / name, format=format)
    with Library.open(tmp_path / "other") as other:
        other.import_file(tmp_path / name)
        assert other.paper(1).highlights == library.paper(1).highlights
        assert other.paper(1).pdfs == ([] if format else library.paper(1).pdfs)
        other.import_file(tmp_path / "a.pdf")
        assert (other.paper(1).highlights, other.search()) == (library.paper(1).highlights, [1])
        assert other.paper(1).note.count("a sticky note") == 1


@pytest.mark.parametrize("rects", [[[0, 1, 2, 3, 4]], [[1, 2]], "x", [[1, 2, 3, 4, 1e999]], 7])
def test_a_highlight_of_the_wrong_shape_is_refused(library, tmp_path, rects):
    rows = [{"title": "Sound"}, {"title": "Odd", "highlights": [{"quote": "a", "rects": rects}]}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    library.import_file(tmp_path / "a.jsonl")
    assert library.search("has:highlight") == []


def test_real_files_do_what_is_expected_of_them(library, process, real_data, tmp_path):
    expected = json.loads((real_data / "pdfs/expected.json").read_text("utf-8"))
    library.import_file(real_data / "corpus/more-to-33300.jsonl.gz")
    shutil.copytree(real_data / "pdfs", tmp_path / "in")
    report = library.import_file(tmp_path / "in", password=expected["password.pdf"]["password"])
    found = {pdf.name: (p, pdf) for p in library.papers(holders(library)) for pdf in p.pdfs}
    assert (found.keys(), report.problems) == (expected.keys(), [])
    for name, facts in expected.items():
        paper, pdf = found[name]
        assert (pdf.pages, paper.url) == (facts["pages"], facts.get("corpus_url", ""))
        assert paper.title == facts.get("title", paper.title)
        assert (paper.arxiv_id, paper.doi) == (facts.get("arxiv", "")[:-2], facts.get("doi", ""))
        assert {(h.page, *h.quote.split(), h.comment) for h in paper.highlights} == {
            (h["page"], *h["text"].split(), h["comment"]) for h in facts.get("highlights", [])
        }
    whole, turned = (
        Source(tmp_path / "in" / name, name, tmp_path / "none")
        for name in ("v286-song25a.pdf", "cropped-rotated.pdf")
    )
    for page in range(1, 5):
        assert len({process.call(work.contents, f, page).text.text for f in (whole, turned)}) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "known"),
    [
        (pdfs.front(f"{TITLE} in C#"), record(title=f"{TITLE} in C", abstract="")),
        (pdfs.front(f"{TITLE} for p > 2"), record(title=f"{TITLE} for $p<2$")),
        (pdfs.front(authors=["Yu Wang"]), record(authors=["Yi Wang"], abstract="")),
    ],
)
def test_a_symbol_or_a_given_name_keeps_a_file_off_a_paper(library, add, tmp_path, page, known):
    add(known)
    assert library.import_file(pdfs.write(tmp_path / "a.pdf", [page])).added == 1


@pytest.mark.slow
def test_a_copy_with_ink_in_its_pages_is_stored_when_it_is_imported(library, tmp_path):
    library.import_file(pdfs.write(tmp_path / "a.pdf"))
    library.export(copy := tmp_path / "out.pdf")
    viewer.save(copy, viewer.flatten(300), viewer.highlight("barge"))
    library.import_file(copy)
    assert [each.name for each in library.paper(1).pdfs] == ["a.pdf", "out.pdf"]
