"""Which papers are the user's own, and which still show as unread."""

import json
import time
from dataclasses import replace

import pytest

from reader import Highlight
from reader.records.paper import Pdf, Record
from reader.session import Reading, Session, views
from reader.session.pending_marks import begin_reading
from reader.session.views import Request
from reader.store import Store, pdfs, steps
from tests import pdfs as pdf_files
from tests import samples
from tests.releases.test_mine import as_before_mine
from tests.zotero import ZoteroFolder

FILE = Pdf("a" * 64, "a.pdf", 9, 9)
BY_HAND = {
    "star": lambda session: session.set_starred([2], True),
    "stage": lambda session: session.set_stage([2], "reading"),
    "tag": lambda session: session.set_tagged([2], True, ["tides"]),
    "note": lambda session: session.set_note(2, "Read twice."),
    "typing": lambda session: session.save_typing(session.paper(2), "Hm", "", "sitting"),
    "highlight": lambda session: session.put_highlight(2, Highlight("We study")),
}


@pytest.fixture
def session(store):
    samples.add(store, *samples.records(4), label="Download")
    with Session(Store(store.paths.folder)) as session:
        yield session


def listed(session, view=views.MINE, text=""):
    return session.finder.find(Request(view, text)).ids.tolist()


@pytest.mark.parametrize("mark", BY_HAND)
def test_a_mark_by_hand_sets_it_and_one_undo_takes_back_both(session, mark):
    before = session.paper(2)
    BY_HAND[mark](session)
    assert session.search("is:mine") == [2]
    session.undo()
    assert (session.paper(2), session.search("is:mine")) == (before, [])


def test_a_status_and_a_tagged_list_do_not_set_it(session, tmp_path):
    session.set_status([1], "read")
    path = tmp_path / "list.md"
    path.write_text("- [Lamps on Every Cliff](https://arxiv.org/abs/2501.00001)\n")
    imported = session.import_file(path, tag="list")
    assert (listed(session), imported.are_mine, imported.switchable) == ([], False, [5])
    imported = session.import_file(path, mine=True)
    assert (listed(session), imported.are_mine, imported.switchable) == ([5], True, [5])


def test_taken_off_it_leaves_the_marks_and_only_new_work_puts_it_back(session):
    session.set_starred([2], True)
    session.set_mine([2], False)
    session.set_stage([2], "reading")
    assert (session.paper(2).starred, session.paper(2).mine_since, listed(session)) == (
        True,
        "",
        [],
    )
    session.set_note(2, "After all.")
    assert listed(session) == [2]


def test_the_view_is_latest_first_unless_words_are_searched(session):
    for paper_id in (3, 1, 4):
        session.set_tagged([paper_id], True, ["a"])
        time.sleep(0.002)  # the mark has its time in milliseconds
    session.set_starred([3], True)
    assert listed(session) == listed(session, text="tag:a") == [4, 1, 3]
    session.edit(3, {"title": "Harbours and harbours"})
    session.edit(4, {"abstract": "It mentions harbours once, among a good many other words."})
    assert listed(session, text="harbours") == [3, 4]
    session.set_trashed([4], True)
    assert listed(session) == [1, 3]
    session.empty_trash([4])
    session.undo()
    session.set_trashed([4], False)
    assert listed(session) == [4, 1, 3]


def test_a_paper_typed_in_is_mine_and_a_merge_passes_that_on(session):
    typed, _ = session.add({"title": "Lamps on Every Cliff"})
    since = session.paper(typed).mine_since
    session.merge(1, typed)
    assert (listed(session), session.paper(1).mine_since) == ([1], since)


def test_undoing_the_first_mark_leaves_it_to_a_later_one(session):
    session.set_starred([2], True)
    session.set_note(2, "Read twice.")
    session.undo(session.history()[1].id)
    assert (session.paper(2).starred, listed(session)) == (False, [2])


@pytest.mark.parametrize(
    ("first", "second"), [("star", "note"), ("typing", "star"), ("star", "tag")]
)
def test_undoing_both_marks_out_of_order_takes_it_off(session, first, second):
    BY_HAND[first](session)
    if first == "typing":
        session.save_typing(session.paper(2), "Hm, yes", "Hm", "sitting")
    BY_HAND[second](session)
    later, earlier, _ = session.history()
    session.undo(earlier.id)
    session.undo(later.id)
    assert listed(session) == []
    session.redo(earlier.id if first == "star" else None)
    assert listed(session) == [2]


def test_undoing_a_note_leaves_it_to_a_star_that_was_only_removed(session):
    session.set_starred([2], True)
    session.set_starred([2], False)
    session.set_note(2, "Read twice.")
    session.undo()
    assert listed(session) == [2]


def test_undoing_an_import_keeps_a_paper_made_mine_but_not_one_taken_off(session):
    session.set_mine([1, 2], True)
    session.set_mine([2], False)
    session.undo(session.history()[-1].id)
    assert session.search("") == [1]


def test_json_lines_carry_it_and_bring_back_none_that_was_taken_off(session, tmp_path):
    rows = [
        replace(each, mine=True, mine_since=f"2025-07-1{n}T09:30:00Z") if n < 2 else each
        for n, each in enumerate(session.papers([1, 2, 3]))
    ]
    rows[2].starred = True
    path = tmp_path / "in.jsonl"
    path.write_text("".join(json.dumps(each.as_json()) + "\n" for each in rows))
    session.import_file(path)
    assert [(p.mine, p.mine_since) for p in session.papers([1, 2, 3])] == [
        (p.mine, p.mine_since) for p in rows
    ]
    session.set_mine([1], False)
    session.import_file(path)
    assert listed(session) == [2]


@pytest.mark.parametrize("since", ["2025-13-45T99:00:00Z", "9999-01-01T00:00:00Z", 5, None])
def test_an_impossible_time_counts_as_now(session, tmp_path, since):
    path = tmp_path / "in.jsonl"
    path.write_text(json.dumps(session.paper(1).as_json() | {"mine": True, "mine_since": since}))
    session.import_file(path)
    session.set_mine([2], True)
    assert listed(session) == [2, 1]


def test_no_export_without_marks_tells_of_it(library, tmp_path):
    library.import_file(samples.write_jsonl(tmp_path / "in.jsonl", samples.records(2)))
    names = ("a.bib", "a.json", "a.ris", "a.csv", "a.md", "a.jsonl")

    def exported():
        for name in names:
            library.export(tmp_path / name, marks=False)
        return [(tmp_path / name).read_bytes() for name in names]

    before = exported()
    library.set_mine([1], True)
    assert exported() == before


@pytest.mark.slow
@pytest.mark.parametrize("source", ["zotero", "pdfs"])
def test_a_folder_sets_it_and_a_second_import_leaves_it_off(session, tmp_path, source):
    if source == "zotero":
        folder = ZoteroFolder(tmp_path / "Zotero")
        folder.item(pdf_files.TITLE, authors=[("Ilo", "Tarsk")])
        path = folder.path
    else:
        path = pdf_files.write(tmp_path / "pdfs" / "a.pdf").parent
    imported = session.import_file(path)
    assert (listed(session), imported.are_mine, imported.switchable) == ([5], True, [5])
    session.set_mine([5], False)
    assert (session.import_file(path).operation, listed(session)) == (None, [])
    assert session.undo(imported.operation).notices == ["1 paper was removed."]


@pytest.mark.slow
def test_an_attached_pdf_sets_it(session, tmp_path):
    session.attach(1, pdf_files.write(tmp_path / "a.pdf"))
    assert listed(session) == [1]
    session.undo()
    assert listed(session) == []


def open_pdf(session):
    session.store.write(lambda write: pdfs.attach(write, 2, FILE))
    begin_reading(2)(session)
    session.save_reading(2, Reading(FILE.sha256, 1, 0))


BEGINNINGS = {name: BY_HAND[name] for name in ("stage", "note", "typing", "highlight")}


@pytest.mark.parametrize("begin", [*BEGINNINGS.values(), open_pdf], ids=[*BEGINNINGS, "pdf"])
def test_a_begun_paper_is_not_unread_until_it_is_marked_so(session, begin):
    def is_unread():
        answers = {
            session.paper(2).is_unread,
            2 in listed(session, views.UNREAD),
            2 in listed(session, views.NEW),
            2 not in session.search("is:begun"),
        }
        (answer,) = answers
        return answer

    session.store.write(lambda write: write.put("arrivals", (2, "cs.LG"), {}))
    assert is_unread()
    begin(session)
    assert (is_unread(), session.paper(2).status) == (False, "unread")
    assert session.set_status([1, 2], "unread").ids == [2]
    assert is_unread()
    session.undo()
    assert not is_unread()
    session.set_status([2], "unread")
    session.set_tagged([2], True, ["later"])
    assert is_unread()
    open_pdf(session)
    assert not is_unread()


def test_a_pdf_opened_in_another_program_is_begun_and_keeps_its_place(session):
    session.store.write(lambda write: pdfs.attach(write, 2, FILE))
    history = session.history()
    session.resume_reading(2, FILE)
    assert (session.search("is:begun"), session.history()) == ([2], history)
    session.save_reading(2, Reading(FILE.sha256, 7, 6.5))
    session.resume_reading(2, FILE)
    assert session.paper(2).pdfs[0].page == 7


def test_marked_unread_it_stays_so_through_json_lines_until_it_is_annotated(library, tmp_path):
    with Session.open(tmp_path / "first") as first:
        samples.add(first.store, Record(title="Tides", note="Once."))
        first.set_status([1], "unread")
        (tmp_path / "a.jsonl").write_text(json.dumps(first.paper(1).as_json()))
    library.import_file(tmp_path / "a.jsonl")
    assert library.search("is:unread") == [1]
    library.set_note(1, "Twice.")
    assert library.search("is:unread") == []


def test_undoing_a_star_from_before_the_upgrade_takes_it_off(tmp_path):
    with Session.open(tmp_path / "library") as session:
        samples.add(session.store, *samples.records(3), label="Download")
        typed, _ = session.add({"title": "Lamps on Every Cliff"})
        session.set_starred([1], True)
        time.sleep(0.002)  # the mark has its time in milliseconds
        session.set_starred([2, 3, typed], True)
        session.set_tagged([3], True, ["tides"])
        star = session.history()[1]
    as_before_mine(tmp_path / "library")
    with Session(Store(tmp_path / "library")) as session:
        with session.store.writing() as transaction:  # as release 2 recorded them
            for number, data in session.store.select("SELECT id, steps FROM operations"):
                old = steps.packed([it for it in steps.as_stored(data) if it.table != "mine"])
                transaction.db.execute(
                    "UPDATE operations SET steps = ? WHERE id = ?", [old, number]
                )
        session.set_starred([1], False)
        session.set_note(1, "Read twice.")
        session.undo()
        session.undo(star.id)
        assert sorted(listed(session)) == [1, 3, typed]
