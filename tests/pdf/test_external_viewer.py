"""Whatever is saved into a lent copy comes back."""

import shutil

import pytest
from pypdf import PdfReader

from reader import Library
from reader.attachments import loans
from reader.records.paper import Record
from reader.session import Session
from reader.system import receipts
from tests import pdfs, samples, viewer
from tests.pdf.test_exporting import highlight


def lend(session, paper_id=1):
    return session.lend_pdf(paper_id, session.store.papers([paper_id])[0].pdfs[0])


def save(session, copy, *edits, **options):
    viewer.save(copy, *edits, **options)
    assert loans.are_waiting(session.store.paths)
    returns = session.take_pdfs_back()
    assert (returns.problems, loans.are_waiting(session.store.paths)) == ([], False)
    return returns


def comments(library, paper_id=1):
    return {each.quote: each.comment for each in library.paper(paper_id).highlights}


def stored(library):
    """The paper's files, which must be all that there are."""
    paths = library._session.store.paths
    files = [paths.pdf(each.sha256) for each in library.paper(1).pdfs]
    assert set(files) == set(paths.files.iterdir())
    return files


def test_a_comment_that_is_only_rich_text_comes_in(library, tmp_path):
    rich = '<?xml version="1.0"?><body xmlns="x"><p>Is <b>a</b> &lt; b?</p></body>'
    page = pdfs.front().mark("Harbours", RC=rich)
    library.import_file(pdfs.write(tmp_path / "a.pdf", [page]))
    assert comments(library) == {"Harbours": "Is a < b?"}


@pytest.mark.slow
def test_a_highlight_at_the_same_place_of_another_page_is_another(library, session, tmp_path):
    library.attach(
        1, pdfs.write(tmp_path / "b.pdf", [pdfs.body().mark("barge", "old"), pdfs.body()])
    )
    copy = session.lend_pdf(1, library.paper(1).pdfs[-1])
    save(session, copy, viewer.highlight("barge", "new"))
    assert [(h.page, h.comment) for h in library.paper(1).highlights] == [(1, "old"), (2, "new")]


def test_an_export_takes_in_what_was_saved_while_no_window_was_open(library, session, tmp_path):
    viewer.save(lend(session), viewer.highlight("barge", "while away"))
    library.export(tmp_path / "all.md")
    assert "while away" in (tmp_path / "all.md").read_text("utf-8")


def test_marks_alone_store_no_file(library, session):
    copy = lend(session)
    assert not loans.are_waiting(session.store.paths)
    assert not save(session, copy).has_changed
    viewer.save(copy, viewer.highlight("barge", "theirs"), viewer.sticky("ledger", "hm"))
    assert (session.purge_pdfs(), copy.exists()) == (0, True)
    assert lend(session) == copy
    assert (comments(library), len(stored(library))) == ({"barge": "theirs"}, 1)
    assert library.paper(1).note.startswith("hm ([p. 2]")
    assert b"theirs" in copy.read_bytes()
    assert loans.spare_copies(session.store.paths) == [copy]


@pytest.mark.parametrize(
    "edit",
    [
        viewer.add_page,
        viewer.flatten(300),
        viewer.ink(300),
        viewer.highlight("barge", kind="StrikeOut"),
        lambda writer: writer.pages[0].rotate(90),
        lambda writer: writer.remove_page(2),
        lambda writer: writer.add_outline_item(title="Mine", page_number=1),
        lambda writer: writer.add_attachment("data.csv", b"1,2"),
    ],
)
def test_any_other_edit_is_kept_as_a_version(library, session, tmp_path, edit):
    copy = lend(session)
    viewer.save(copy, edit)
    saved = copy.read_bytes()
    assert lend(session) == copy
    assert [each.read_bytes() for each in stored(library)] == [pdfs.data(), saved]
    assert [each.name for each in library.paper(1).pdfs] == ["a.pdf", "a (edited).pdf"]
    assert library.paper(1).pdfs[1].sha256 in PdfReader(copy).metadata["/AbstractReaderOriginal"]


@pytest.mark.slow
@pytest.mark.parametrize("habit", [(), (viewer.forget_us,)])
def test_saves_do_not_pile_up_and_the_next_copy_has_the_drawings(library, session, habit):
    highlight(library, "deepest channel", comment="first")
    copy = lend(session)
    save(session, copy, viewer.change(Contents="corrected"), *habit)
    save(session, copy, viewer.ink(300))
    save(session, copy, viewer.ink(320))
    save(session, lend(session), viewer.ink(340), viewer.flatten(280), *habit)
    assert (comments(library), len(stored(library))) == ({"deepest channel": "corrected"}, 2)
    assert library.paper(1).highlights[0].pdf == library.paper(1).pdfs[1].sha256
    copy = lend(session)
    assert [len(viewer.annotations(copy, kind)) for kind in ("Ink", "Highlight")] == [3, 1]
    library.undo()
    (original,) = library.paper(1).pdfs
    assert (original.name, library.paper(1).highlights[0].pdf) == ("a.pdf", original.sha256)


@pytest.mark.slow
def test_a_version_that_a_backup_has_stays_on_disk(library, session):
    save(session, copy := lend(session), viewer.ink(300))
    backup = library.backup()
    save(session, copy, viewer.ink(320))
    assert library.restore(backup) == []
    assert len(viewer.annotations(lend(session), "Ink")) == 1


def test_erasing_can_be_undone(library, session):
    save(session, copy := lend(session), viewer.ink(300), viewer.ink(320))
    save(session, copy, viewer.erase)
    assert len(library.paper(1).pdfs) == 2
    assert len(viewer.annotations(lend(session), "Ink")) == 1
    library.undo()
    assert len(viewer.annotations(lend(session), "Ink")) == 2


def test_an_edited_version_is_a_mark(library, session, tmp_path):
    save(session, lend(session), viewer.add_page)
    for marks, counts in ((True, [4, 3, 4]), (False, [3, 3])):
        library.export(tmp_path / "one.pdf", marks=marks)
        library.export(folder := tmp_path / str(marks), format="pdf", marks=marks)
        found = [len(PdfReader(each).pages) for each in (tmp_path / "one.pdf", *folder.iterdir())]
        assert [found[0], *sorted(found[1:])] == counts
    (notice,) = library.export(tmp_path / "True", format="pdf", marks=False)
    assert "(2).pdf still holds marks" in notice


@pytest.mark.slow
def test_comments_are_reworded_back_and_forth(library, session):
    copy = lend(session)
    save(session, copy, viewer.highlight("barge", "a"), viewer.sticky("ledger", "one"))
    for comment, sticky in (("b", "two"), ("a", "one")):
        edits = viewer.change(Contents=comment, C=(0, 1, 0)), viewer.change("Text", Contents=sticky)
        save(session, copy, *edits)
        assert comments(library) == {"barge": comment}
        assert library.paper(1).note.partition(" (")[0] == sticky
        assert library.paper(1).note.count("[p. 2]") == 1
    assert library.paper(1).highlights[0].colour == "green"
    save(session, lend(session), viewer.change(Contents=""))
    assert comments(library) == {"barge": ""}


@pytest.mark.parametrize("habit", [(), (viewer.forget_us,)])
def test_a_program_that_shows_an_old_copy_takes_nothing_back(library, session, habit):
    for words in ("deepest channel", "barge", "A pilot"):
        highlight(library, words, comment="old")
    shown = viewer.opened(copy := lend(session))
    highlight(library, "deepest channel", comment="new")
    session.remove_highlight(1, next(h for h in library.paper(1).highlights if h.quote == "barge"))
    lend(session)
    save(session, copy, viewer.highlight("estimate", "more"), *habit, shown=shown)
    assert comments(library) == {"deepest channel": "new", "A pilot": "old", "estimate": "more"}


def test_a_comment_that_was_edited_on_both_sides_keeps_both(library, session):
    highlight(library, "barge", comment="old")
    copy = lend(session)
    highlight(library, "barge", comment="ours")
    save(session, copy, viewer.change(Contents="theirs"))
    assert {"ours", "theirs"} <= set(comments(library)["barge"].split())


@pytest.mark.slow
def test_a_highlight_that_was_removed_here_can_be_made_again_there(library, session):
    save(session, lend(session), viewer.highlight("barge"))
    session.remove_highlight(1, library.paper(1).highlights[0])
    save(session, lend(session), viewer.highlight("barge"))
    assert comments(library) == {"barge": ""}


def test_highlights_follow_their_page(library, session):
    highlight(library, "barge", comment="mine")

    def insert(writer):
        for _ in range(4):
            writer.insert_blank_page(612, 792)

    save(session, lend(session), insert, viewer.forget_us)
    assert [(each.page, each.comment) for each in library.paper(1).highlights] == [(6, "mine")]


@pytest.mark.slow
def test_a_file_that_is_saved_beside_the_copy_comes_in_and_stays(library, session):
    copy = lend(session)
    beside = copy.with_name("Mine.PDF")
    save(session, copy, viewer.highlight("barge", "a"), viewer.ink(300), to=beside)
    save(session, beside, viewer.change(Contents="b"), viewer.ink(320))
    save(session, copy, viewer.highlight("estimate"))
    saved = beside.read_bytes()
    assert lend(session) == copy
    session.purge_pdfs()
    assert (comments(library), beside.read_bytes()) == ({"barge": "b", "estimate": ""}, saved)
    assert [each.name for each in library.paper(1).pdfs] == ["a.pdf", "Mine.PDF"]


@pytest.mark.parametrize("is_emptied", [False, True])
def test_after_a_merge_it_goes_to_the_paper_that_was_kept(library, session, add, is_emptied):
    highlight(library, "barge", comment="first")
    copy = lend(session)
    add(Record(title="Kept"), Record(title="Kept in the end"))
    session.merge(2, 1)
    session.merge(3, 2)
    if is_emptied:
        session.empty_trash([1, 2])
    save(session, copy, viewer.change(Contents="second"), viewer.highlight("estimate"))
    assert comments(library, 3) == {"barge": "second", "estimate": ""}
    assert library.search("") == [3]


@pytest.mark.slow
@pytest.mark.parametrize("is_emptied", [False, True])
def test_a_deleted_paper_returns_only_with_something_new(library, session, is_emptied):
    copy = lend(session)
    library.set_trashed([1], True)
    if is_emptied:
        session.empty_trash([1])
    save(session, copy)
    assert library.search("") == []
    (notice,) = save(session, copy, viewer.highlight("barge", "a")).notices
    save(session, copy, viewer.change(Contents="b"))
    (paper,) = library.papers(library.search(""))
    assert (paper.title, comments(library, paper.id)) == (pdfs.TITLE, {"barge": "b"})
    assert (pdfs.TITLE in notice, len(paper.pdfs)) == (True, 1)


def test_it_comes_back_after_its_pdf_and_the_copy_were_deleted(library, session):
    shown = viewer.opened(copy := lend(session))
    library.detach([1])
    copy.unlink()
    shutil.rmtree(session.store.paths.files)
    save(session, copy, viewer.highlight("barge"), shown=shown)
    assert (comments(library), len(stored(library))) == ({"barge": ""}, 1)


@pytest.mark.slow
def test_it_finds_its_paper_in_a_library_with_other_ids(session, tmp_path):
    viewer.save(lend(session), viewer.highlight("barge"))
    with Library.open(tmp_path / "other") as other:
        samples.add(other._session.store, *samples.records(2))
        other.import_file(tmp_path / "a.pdf")
        shutil.copytree(session.store.paths.lent, tmp_path / "other/opened", dirs_exist_ok=True)
        other._session.take_pdfs_back()
        assert other.search("has:highlight") == [3]


@pytest.mark.slow
def test_a_save_after_a_restore_brings_all_that_the_copy_holds(library, session):
    backup, copy = library.backup(), lend(session)
    save(session, copy, viewer.highlight("barge", "a"), viewer.ink(300))
    library.restore(backup)
    assert comments(library) == {}
    save(session, copy, viewer.highlight("estimate"))
    assert comments(library) == {"barge": "a", "estimate": ""}
    assert len(viewer.annotations(lend(session), "Ink")) == 1


def test_a_copy_that_cannot_be_read_is_reported_and_never_replaced(library, session):
    copy = lend(session)
    copy.write_bytes(half := copy.read_bytes()[:900])
    (problem,) = session.take_pdfs_back().problems
    assert (copy.name in problem, lend(session) != copy) == (True, True)
    session.purge_pdfs()
    assert copy.read_bytes() == half


def test_a_protected_copy_waits_for_its_password(library, session):
    copy = lend(session)
    viewer.save(copy, viewer.highlight("barge"), lambda writer: writer.encrypt("tide"))
    saved = copy.read_bytes()
    assert (session.take_pdfs_back().locked, lend(session)) == ([copy], copy)
    assert copy.read_bytes() == saved
    session.take_pdfs_back("other", "tide")
    assert comments(library) == {"barge": ""}


@pytest.mark.slow
def test_a_kill_before_the_record_is_written_takes_nothing_twice(library, session, monkeypatch):
    highlight(library, "barge", comment="first")
    save(session, copy := lend(session), viewer.ink(300))
    edits = viewer.change(Contents="second"), viewer.ink(320), viewer.sticky("ledger", "hm")
    viewer.save(copy, *edits)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(loans.Loan, "save", lambda loan: 1 / 0)
        session.take_pdfs_back()
    before = library.paper(1)
    assert not session.take_pdfs_back().has_changed
    assert (library.paper(1), comments(library)) == (before, {"barge": "second"})


def lent_by_release_2(session: Session):
    pdf, new = session.store.papers([1])[0].pdfs[0], lend(session)
    (folder := session.store.paths.lent / f"1-{pdf.sha256[:8]}").mkdir()
    viewer.save(new, lambda writer: writer._info.pop("/AbstractReaderLoan"), to=folder / new.name)
    shutil.rmtree(new.parent)
    return signed_by_release_2(folder / new.name)


def signed_by_release_2(copy):
    copy.with_suffix(".sha256").write_text(receipts.digest(copy))
    return copy


def test_release_2s_copy_comes_back(library, session):
    highlight(library, "barge", comment="first")
    copy = lent_by_release_2(session)
    save(session, copy, viewer.change(Contents="second"), viewer.highlight("estimate"))
    assert (comments(library), lend(session)) == ({"barge": "second", "estimate": ""}, copy)


def test_release_2s_untouched_copy_changes_nothing(library, session):
    highlight(library, "barge", comment="first")
    lent_by_release_2(session)
    session.remove_highlight(1, library.paper(1).highlights[0])
    assert (session.take_pdfs_back().has_changed, len(stored(library))) == (False, 1)


def test_a_page_that_release_2_passed_over_is_kept(library, session):
    viewer.save(copy := lent_by_release_2(session), viewer.add_page)
    signed_by_release_2(copy)
    assert loans.spare_copies(session.store.paths) == []
    session.take_pdfs_back()
    assert [each.pages for each in library.paper(1).pdfs] == [3, 4]
