"""Undo and redo, one case at a time. test_history_model.py tries them at random."""

from dataclasses import replace

import pytest

from reader import Highlight, ReaderError
from reader.session import Session
from reader.store import Store, clocks, history, journal, views
from reader.store.kinds import TABLES
from reader.system import limits
from tests.samples import add, earlier_notes, records, user_tables, write_jsonl


@pytest.fixture
def session(store):
    add(store, *(replace(record, note=f"note {record.year}") for record in records(2)))
    with Session(store, does_chores=False) as opened:
        yield opened


@pytest.fixture
def bring(session):
    """Import some records as one operation, and return its id."""

    def bring_in(*papers):
        add(session.store, *papers, label="Import")
        return session.history(1)[0].id

    return bring_in


def ids(session):
    return session.search("is:trashed OR -is:trashed")


def paper(session, paper_id):
    return session.store.papers([paper_id])[0]


def test_labels_follow_the_steps_and_a_new_step_ends_redo(session, store):
    session.set_starred([1], True)
    session.set_starred([1], True)  # changes nothing, so it is no step
    assert history.labels(store) == ("Star", "")
    assert session.undo().ids == [1]
    assert history.labels(store) == ("", "Star")
    session.set_trashed([2], True)
    assert history.labels(store) == ("Move to the Trash", "")
    assert [(each.id, each.label, each.undone) for each in session.history()] == [
        (3, "Move to the Trash", False),
        (2, "Undo Star", False),
        (1, "Star", True),
    ]


def test_an_earlier_step_is_undone_alone_and_its_undo_can_be_undone(session):
    session.set_starred([1], True)
    session.set_status([1], "read")
    assert session.undo(1).undone
    assert (paper(session, 1).starred, paper(session, 1).status) == (False, "read")
    with pytest.raises(ReaderError, match="“Star” is undone already"):
        session.undo(1)
    assert not session.undo(3).undone
    assert (paper(session, 1).starred, session.history()[-1].undone) == (True, False)
    session.undo()
    assert (paper(session, 1).starred, session.history()[-1].undone) == (False, True)
    with pytest.raises(ReaderError, match="no operation 99"):
        session.undo(99)


def test_undoing_a_merge_keeps_what_was_written_since(session):
    session.merge(1, 2)
    merged = paper(session, 1).note
    assert merged == "note 2025\n\n---\n\nnote 2024"
    session.set_note(1, merged + " and more")
    assert session.undo(1).notices == ["1 thing has changed again since, and was left alone."]
    assert (paper(session, 1).note, paper(session, 2).trashed) == (merged + " and more", False)


def test_undo_leaves_a_tag_that_was_used_since(session):
    session.set_tagged([1], True, ["Shared"])
    session.set_tagged([2], True, ["shared"])
    session.undo(1)
    assert [paper(session, i).tags for i in (1, 2)] == [[], ["Shared"]]
    session.set_tagged([2], False, ["shared"])
    session.redo(1)
    assert paper(session, 1).tags == ["shared"]


def test_undo_never_highlights_a_passage_twice(session):
    session.put_highlight(1, Highlight("We"))
    session.remove_highlight(1, Highlight("We"))
    session.put_highlight(1, Highlight("We", colour="pink"))
    session.undo(2)
    assert paper(session, 1).highlights == [Highlight("We", colour="pink")]


def test_an_undone_note_stays_among_the_versions(session, store):
    session.set_note(1, "second thoughts")
    session.undo()
    assert paper(session, 1).note == "note 2025"
    assert earlier_notes(store, 1)[-1] == "second thoughts"


def test_the_saves_of_a_sitting_are_one_step(session):
    def type_on(sitting, *endings):
        for ending in endings:
            before = paper(session, 1)
            session.save_typing(before, before.note + ending, before.note, sitting)

    type_on("first", " a" * 200, " b", " c")
    after_first = paper(session, 1).note
    type_on("second", " d", " e")
    session.set_starred([2], True)
    type_on("second", " f")
    assert len(session.history()) == 4
    for _ in range(3):
        session.undo()
    assert paper(session, 1).note == after_first
    session.undo()
    assert paper(session, 1).note == "note 2025"


def test_a_sitting_that_comes_to_nothing_is_no_step(session):
    session.save_typing(paper(session, 1), "note 2025 oops", "note 2025", "sitting")
    session.save_typing(paper(session, 1), "note 2025", "note 2025 oops", "sitting")
    assert session.history() == []


def test_a_failed_step_changes_nothing(session, store):
    before = user_tables(store)
    with pytest.raises(ReaderError, match="needs a name"):
        session.set_tagged([1], True, ["a", " "])
    assert (user_tables(store), session.history()) == (before, [])


def test_an_import_is_taken_back_whole_and_can_come_again(session, store, bring):
    known = replace(records(1)[0], doi="10.5555/a", starred=True, note="theirs", tags=["New"])
    new = [replace(record, tags=["New"], note="x" * 500) for record in records(3, seed=1)]
    before = user_tables(store)
    bring(known, *new)
    after, key = user_tables(store), paper(session, 3).citation_key
    assert session.undo().notices == ["3 papers were removed."]
    assert user_tables(store) == before
    session.redo()
    assert user_tables(store) == after
    session.undo()
    report = add(store, known, *new)
    assert (report.added, report.updated, ids(session)) == (3, 1, [1, 2, 6, 7, 8])
    assert (paper(session, 1).starred, paper(session, 1).note[-6:]) == (True, "theirs")
    assert paper(session, 6).citation_key == key


@pytest.mark.parametrize(
    "mark",
    [
        lambda session: session.set_starred([4], True),
        lambda session: session.set_status([4], "dismissed"),
        lambda session: session.set_tagged([4], True, ["mine"]),
        lambda session: session.set_tagged([4], False, ["theirs"]),
        lambda session: session.set_note(4, "imported, and mine"),
        lambda session: session.put_highlight(4, Highlight("We")),
        lambda session: session.set_trashed([4], True),
        lambda session: session.edit(4, {"year": 1999}),
        lambda session: session.merge(4, 1),
    ],
)
def test_undoing_an_import_keeps_a_paper_that_was_marked_since(session, bring, mark):
    operation = bring(*(replace(r, note="imported", tags=["theirs"]) for r in records(3, seed=1)))
    mark(session)
    marked = paper(session, 4)
    assert session.undo(operation).notices == [
        "2 papers were removed.",
        "1 paper was kept, as you have marked it since.",
    ]
    assert (ids(session), paper(session, 4)) == ([1, 2, 4], marked)


def test_a_paper_that_two_imports_have_goes_with_the_last_of_them(session, bring):
    papers = records(3, seed=1)
    first, second = bring(*papers[:2]), bring(*papers[1:])
    assert "1 paper was kept, as another import has it too." in session.undo(first).notices
    assert ids(session) == [1, 2, 4, 5]
    session.undo(second)
    assert ids(session) == [1, 2]


def test_undoing_an_import_leaves_a_field_that_was_edited_since(session, store, bring):
    add(store, replace(records(1, seed=1)[0], title="Guessed", provisional_title=True, year=None))
    operation = bring(*records(1, seed=1))
    session.edit(3, {"title": "Mine"})
    session.undo(operation)
    edited = paper(session, 3)
    assert (edited.title, edited.provisional_title, edited.year) == ("Mine", False, None)


def test_an_import_that_changes_nothing_is_no_step(session, store):
    add(store, *records(2), label="Import")
    assert session.history() == []


def test_a_redo_never_doubles_papers(session, store, bring):
    operation = bring(*(replace(record, tags=["theirs"]) for record in records(3, seed=1)))
    session.undo()
    bring(*(replace(record, url="") for record in records(2, seed=1)))
    (notice,) = session.redo(operation).notices
    assert notice == "2 papers were added again since, and are not added twice."
    assert (ids(session), paper(session, 5).tags) == ([1, 2, 5, 6, 7], ["theirs"])


def test_an_emptied_paper_returns_to_the_trash_beside_its_new_copy(session, bring):
    session.set_note(1, "mine")
    session.set_trashed([1], True)
    session.empty_trash([1])
    bring(*records(2))
    session.set_starred([3], True)
    session.undo(3)
    old, new = paper(session, 1), paper(session, 3)
    assert (old.trashed, old.note, new.trashed, new.starred) == (True, "mine", False, True)
    assert "intact" in session.check()


def test_a_paper_that_comes_back_finds_its_citation_key_free(session, bring):
    operation = bring(replace(records(1, seed=1)[0], citation_key="same"))
    session.undo()
    bring(replace(records(1, seed=2)[0], citation_key="same"))
    session.redo(operation)
    assert [paper(session, i).citation_key for i in (3, 4)] == ["same", "same-2"]


def test_emptying_the_trash_follows_a_backup_and_can_be_undone(session, store, tmp_path):
    session.set_note(2, "reworded")
    session.set_tagged([2], True, ["only here"])
    session.put_highlight(2, Highlight("We", comment="so?"))
    session.set_trashed([2], True)
    before, uid = user_tables(store), paper(session, 2).uid
    count, backup = session.empty_trash([1, 2])
    assert (count, ids(session), views.tags(store)) == (1, [1], [])
    (tmp_path / "copy").mkdir()
    with Store(backup.rename(tmp_path / "copy/library.db").parent) as copy:
        assert user_tables(copy) == before
    session.undo()
    assert (user_tables(store), paper(session, 2).uid) == (before, uid)
    assert earlier_notes(store, 2) == ["note 2024"]


def test_an_emptied_duplicate_does_not_come_again_and_no_id_is_reused(session, store):
    session.merge(1, 2)
    session.empty_trash([2])
    assert add(store, *records(2)).added == 0
    add(store, *records(1, seed=1))
    assert ids(session) == [1, 3]


def test_steps_on_a_paper_that_is_gone_are_passed_over(session):
    session.set_note(2, "")
    session.merge(2, 1)
    session.set_trashed([1], False)
    session.set_trashed([2], True)
    session.empty_trash([2])
    assert session.undo(1).notices == ["1 paper is no longer in the library."]
    session.undo(3)
    assert (ids(session), paper(session, 1).trashed) == ([1], True)
    assert "intact" in session.check()


def test_merges_undone_out_of_order_do_not_hang_an_import(session, store):
    session.merge(1, 2)
    session.set_trashed([2], False)
    session.merge(2, 1)
    session.undo(2)
    assert add(store, *records(2)).added == 0


def test_removed_papers_leave_search_and_suggestions(library, tmp_path):
    for seed in (0, 1):
        library.import_file(write_jsonl(tmp_path / "papers.jsonl", records(30, seed)))
    library.update_index()
    library.set_starred([1], True)
    assert (len(library.search("graph")), len(library.recommend())) == (20, 59)
    library.undo(2)
    for _ in range(2):
        assert (len(library.search("graph")), len(library.recommend())) == (10, 29)
        assert max(library.similar(1, 50)) <= 30
        library.update_index()
    library.undo(4)
    assert len(library.search("graph")) == 20


def test_each_field_has_a_clock_that_outlives_it_and_never_runs_back(session, store, monkeypatch):
    star, title, year = (
        TABLES["stars"].field((1,)),
        *(TABLES["papers"].field((1,), name) for name in ("title", "year")),
    )
    session.set_starred([1], True)
    starred = clocks.of(store.db, star)
    monkeypatch.setattr(clocks.time, "time_ns", lambda: 0)
    session.edit(1, {"title": "Mine"})
    session.undo(1)
    assert 0 == clocks.of(store.db, year) < starred
    assert starred < clocks.of(store.db, title) < clocks.of(store.db, star)


def test_old_steps_are_pruned_and_their_clocks_stay(session, store, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_OPERATIONS", 5)
    monkeypatch.setattr(journal, "_PRUNED_EVERY", 10)
    session.set_status([2], "read")
    for number in range(19):
        session.set_starred([1], number % 2 == 0)
    assert [each.id for each in session.history()] == [20, 19, 18, 17, 16]
    assert clocks.of(store.db, TABLES["statuses"].field((2,))) > 0


def test_large_steps_are_pruned_but_never_the_last(session, store, bring, monkeypatch):
    bring(*records(50, seed=1))
    monkeypatch.setattr(limits, "HISTORY_BYTES", 1000)
    session.undo()
    assert [each.label for each in session.history()] == ["Undo Import"]
    session.redo()
    assert len(ids(session)) == 52


def test_a_damaged_step_is_refused_in_words(session, store):
    session.set_starred([1], True)
    store.db.execute("UPDATE operations SET steps = x'00', label = '[broken'")
    with pytest.raises(ReaderError, match="is damaged, so it cannot be undone"):
        session.undo()


@pytest.mark.slow
def test_a_step_over_thousands_of_papers_is_undone_and_redone_whole(store):
    add(store, *records(2500))
    with Session(store, does_chores=False) as session:
        everything = session.search("")
        session.set_starred(everything, True)
        session.undo()
        assert not session.search("is:starred")
        session.redo()
        assert len(session.search("is:starred")) == len(everything) == 2500
