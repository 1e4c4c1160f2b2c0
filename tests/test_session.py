"""The rules that the window, the commands and programs share, without a window."""

import ast
from dataclasses import replace
from pathlib import Path

import pytest

import reader
from reader import Library
from reader.cli import main
from reader.session import Session, views
from reader.session.drafts import Surveyor
from reader.session.overview import Watcher
from reader.session.pending_marks import PendingMark, toggle_star, toggle_tag
from reader.session.views import Request
from reader.system.errors import ReaderError, StorageError
from tests import samples


@pytest.fixture
def session(store):
    samples.add(store, *samples.records(6))
    return Session(store)


def test_no_front_takes_the_store_or_an_index_out_of_a_session():
    """The import contract cannot see this, as it needs no import."""
    package = Path(reader.__file__).parent
    files = [package / "library.py", *package.glob("cli/*.py"), *package.glob("gui/**/*.py")]
    reaches = [
        f"{file.name}:{node.lineno}"
        for file in files
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("store", "searcher", "discovery")
    ]
    assert len(files) > 100
    assert reaches == []


@pytest.mark.parametrize("front", ["window", "command", "program"])
def test_a_finished_paper_is_read_whoever_finishes_it(session, front):
    folder = session.paths.folder
    if front == "window":
        PendingMark("stage", [2], "finished")(session)
    elif front == "command":
        assert main(["--library", str(folder), "stage", "finished", "2"]) == 0
    else:
        with Library.open(folder) as library:
            library.set_stage(iter([2]), "finished")
    paper = session.paper(2)
    assert (paper.starred, paper.stage, paper.status) == (True, "finished", "read")
    session.undo()
    assert (session.paper(2).starred, session.paper(2).status) == (False, "unread")


def test_the_queue_is_in_the_users_order_and_folds_what_is_finished(session):
    session.set_starred([5, 2, 4], True)
    session.move_before([4], 5)
    session.set_stage([5], "finished")
    queue = Request(views.STARRED)
    found = session.finder.find(queue)
    assert (found.ids.tolist(), found.folded.tolist(), found.progress) == ([4, 2], [5], (1, 3))
    assert session.finder.find(replace(queue, unfolded=True)).ids.tolist() == [4, 2, 5]


def test_no_write_overtakes_a_mark_that_the_disk_refused(session):
    session.store.db.execute("PRAGMA busy_timeout = 0")
    with Session.open(session.paths.folder) as other, other.store.writing():
        for mark in (toggle_star([1]), toggle_tag([1], "later"), toggle_star([1, 2])):
            with pytest.raises(StorageError):
                mark(session)
    assert [(each.starred, each.tags) for each in session.found([1, 2])] == [
        (True, ["later"]),
        (True, []),
    ]
    assert session.undo_last() == PendingMark("starred", [1, 2], True)
    session.set_note(1, "After the marks")
    assert [each.label for each in session.history(3)] == ["Edit the note", "Tag “later”", "Star"]
    assert (session.pending_marks, session.search("is:starred")) == ([], [1])


def test_typing_does_not_wait_for_a_mark_that_may_find_no_room(session):
    session.pending_marks.append(PendingMark("starred", [1], True))
    assert session.save_typing(session.paper(2), "Kept", "", None) == "Kept"
    assert (session.paper(2).note, len(session.pending_marks)) == ("Kept", 1)


def test_a_pending_mark_that_can_never_be_saved_blocks_no_other(session):
    session.pending_marks += [PendingMark("stage", [1], "lost"), PendingMark("starred", [2], True)]
    with pytest.raises(ReaderError, match="not a stage"):
        session.save_pending_marks()
    assert session.save_pending_marks().ids == [2]


def test_a_watcher_tells_each_change_once_whoever_made_it(session):
    watcher = Watcher(session)
    assert watcher.news(session).ids == frozenset()
    with Library.open(session.paths.folder) as other:
        other.add_tags([3], "seen")
    news = watcher.news(session)
    assert (news.ids, [tag.name for tag in news.overview.tags]) == ({3}, ["seen"])
    assert watcher.news(session) is None


def test_a_tag_toggles_off_however_it_is_spelt(session):
    session.set_tagged([1], True, ["ab c"])
    toggle_tag([1], "ＡＢ  c")(session)
    assert session.paper(1).tags == []


def test_a_drafts_survey_names_a_bare_key_of_no_paper(session):
    draft = f"See @{session.paper(1).citation_key} and @lin2017featur, or ask ilo@tide2020.example."
    assert Surveyor().survey(session, draft).undefined == {"lin2017featur"}
