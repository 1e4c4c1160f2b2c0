"""The reading queue: stages, order, and their way through undo and exports."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader import Library, ReaderError
from reader.session import Session
from reader.store import stars
from tests import samples


@pytest.fixture
def session(store):
    samples.add(store, *samples.records(8))
    return Session(store)


def queue(session):
    return [paper_id for paper_id, _ in stars.in_order(session.store.db)]


def test_stars_queue_in_the_order_given_and_finished_papers_go_last(session):
    for paper_id in (5, 2, 7):
        session.set_starred([paper_id], True)
    session.set_stage([5], "finished")
    session.set_stage([1], "reading")
    assert queue(session) == [2, 7, 1, 5]
    assert [session.search(f"is:{stage}") for stage in ("to-read", "reading", "finished")] == [
        [2, 7],
        [1],
        [5],
    ]
    assert session.search("is:read") == [5]  # as in the window, and only at the last stage
    with pytest.raises(ReaderError, match="“done” is not a stage"):
        session.set_stage([1], "done")


def test_undoing_an_unstar_brings_back_stage_and_place(session):
    session.set_starred([3, 1, 2], True)
    session.set_stage([1], "reading")
    session.set_starred([1], False)
    assert session.search("is:reading") == []
    session.undo()
    assert (queue(session), session.search("is:reading")) == ([3, 1, 2], [1])


def test_a_step_passes_over_papers_that_are_not_listed(session):
    session.set_starred([1, 2, 3, 4], True)
    session.set_stage([2], "finished")
    session.set_trashed([3], True)
    session.move_by([4], -1)
    assert queue(session) == [4, 1, 2]
    assert not session.move_by([4], -1)
    assert not session.move_by([1], 1)
    session.undo()
    assert queue(session) == [1, 4, 2]


def test_places_never_run_out(session):
    session.set_starred([1, 2, 3], True)
    for turn in range(70):
        session.move_by([3 - turn % 2], -1)
        assert queue(session) == [1, 3 - turn % 2, 2 + turn % 2]


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sets(st.integers(1, 8)), st.none() | st.integers(1, 8)), max_size=6))
def test_moves_agree_with_a_list(session, moves):
    session.set_starred(range(1, 9), True)
    expected = queue(session)
    for ids, follower in moves:
        session.move_before(ids, follower)
        if follower not in ids:
            others = [each for each in expected if each not in ids]
            at = others.index(follower) if follower else len(others)
            expected = others[:at] + [each for each in expected if each in ids] + others[at:]
        assert queue(session) == expected


def test_stage_and_order_travel_in_json_lines(session, library, tmp_path):
    session.set_starred([4, 2, 6], True)
    session.set_stage([2], "reading")
    library.export(file := tmp_path / "all.jsonl")
    with Session.open(tmp_path / "other") as other:
        other.import_file(file)
        assert (queue(other), other.search("is:reading")) == ([4, 2, 6], [2])
        other.move_by([6], -2)
        library.set_stage([4], "finished")
        library.export(file)
        other.import_file(file)
        assert queue(other) == [6, 2, 4]
    with Library.open(tmp_path / "other") as other:
        assert other.paper(4).stage == "finished"
