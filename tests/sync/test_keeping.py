"""No computer loses a paper that its user wanted because of what was done on another."""

from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

import pytest

from reader import Highlight, ReaderError
from reader.records.paper import Record
from reader.store import restore, views
from reader.sync.capture import Capture
from reader.sync.consent import Answer
from reader.sync.paper_facts import PaperFacts
from tests import pdfs, samples
from tests.sync.computers import KEEP_RESTORED, YES, in_step

PAPERS = [
    Record(title=f"Tides {n}", arxiv_id=f"2601.0000{n}", citation_key=f"t{n}") for n in (1, 2)
]
NEW = [replace(each, brought_by=["cs.LG"]) for each in PAPERS]
WISHES = {
    "import": lambda each: each.add(PAPERS[0]),
    "import all": lambda each: each.add(*PAPERS),
    "edit": lambda each: each.edit(7, {"venue": "Mine"}),
    "read": lambda each: each.set_status([7], "read"),
    "link": lambda each: each.set_note(1, "See [[T1]]."),
    "link by title": lambda each: each.set_tag_note("survey", "As in [[Tides 1|this]]"),
}


def delete(computer, paper_id):
    computer.set_trashed([paper_id], True)
    computer.empty_trash([paper_id])


def undo_import(computer):
    computer.undo(next(each.id for each in computer.history() if each.label == "Import"))


@pytest.mark.parametrize("is_known", [False, True], ids=["at the same time", "known"])
@pytest.mark.parametrize("clears", [False, True], ids=["undo", "clear"])
@pytest.mark.parametrize("wish", WISHES)
def test_a_removal_that_aims_at_no_paper_takes_back_only_its_claim(pair, wish, clears, is_known):
    laptop, desktop = pair
    laptop.add(*(NEW if clears else PAPERS))
    in_step(laptop, desktop)
    WISHES[wish](desktop)
    if is_known:
        in_step(desktop, laptop)
    _ = laptop.clear_new() if clears else undo_import(laptop)
    in_step(laptop, desktop)
    assert desktop.ids[6:] == ([7, 8] if wish == "import all" else [7])


@pytest.mark.slow
@pytest.mark.parametrize("is_emptied", [False, True])
@pytest.mark.parametrize("wish", WISHES)
def test_a_deletion_takes_only_what_its_computer_knew_of(pair, wish, is_emptied):
    def remove():
        _ = delete(laptop, 7) if is_emptied else laptop.set_trashed([7], True)
        in_step(laptop, desktop)

    laptop, desktop = pair
    laptop.add(*PAPERS)
    in_step(laptop, desktop)
    WISHES[wish](desktop)
    remove()
    assert not desktop.paper(7).trashed
    remove()
    assert views.trashed(desktop.store) == ([] if is_emptied else [7])
    assert (7 in desktop.ids) != is_emptied


@contextmanager
def as_release_2(computer):
    """Its removals list only the stars, tags, texts, highlights and PDFs that it knew of."""
    with mock.patch.object(Capture, "_known_work", lambda _, facts: sorted(facts._marks())):
        yield
        computer.send()


@pytest.mark.parametrize("is_aimed", [False, True], ids=["undo", "delete"])
@pytest.mark.parametrize("wish", WISHES)
def test_a_removal_by_release_2_takes_nothing_that_was_done_since_updating(pair, wish, is_aimed):
    laptop, desktop = pair
    laptop.add(*PAPERS)
    in_step(laptop, desktop)
    WISHES[wish](desktop)
    with as_release_2(laptop):
        _ = [delete(laptop, 7), delete(laptop, 8)] if is_aimed else undo_import(laptop)
    in_step(desktop, laptop)
    assert desktop.ids[6:] == ([7, 8] if wish == "import all" else [7])


def test_a_removal_by_release_2_takes_what_was_done_in_release_2(pair):
    laptop, desktop = pair
    desktop.add(*PAPERS)
    in_step(desktop, laptop)
    with mock.patch.object(PaperFacts, "keep_for"):
        WISHES["read"](desktop)
        WISHES["edit"](desktop)
        WISHES["link"](desktop)
        in_step(desktop, laptop)
    for remove in (lambda: laptop.set_trashed([7], True), lambda: laptop.empty_trash([7])):
        with as_release_2(laptop):
            remove()
        in_step(desktop, laptop)
    assert desktop.ids[6:] == [8]


@pytest.mark.slow
@pytest.mark.parametrize("wish", ["read", "edit"])
def test_a_change_that_a_later_one_overrules_still_keeps_its_paper(pair, wish):
    laptop, desktop = pair
    laptop.add(*PAPERS)
    in_step(laptop, desktop)
    WISHES[wish](desktop)
    laptop.set_status([7], "dismissed")
    laptop.edit(7, {"venue": "Later"})
    laptop.sync()
    delete(laptop, 7)
    in_step(laptop, desktop)
    assert desktop.paper(7).venue == "Later"


@pytest.mark.slow
def test_what_two_computers_imported_goes_with_the_last_undo(pair):
    laptop, desktop = pair
    for each in pair:
        each.add(*(replace(paper, note="From the file") for paper in PAPERS))
    in_step(laptop, desktop)
    undo_import(laptop)
    in_step(laptop, desktop)
    assert [paper.note for paper in desktop.papers[6:]] == ["From the file"] * 2
    undo_import(desktop)
    in_step(desktop, laptop)
    assert len(laptop.ids) == 6


@pytest.mark.slow
@pytest.mark.parametrize("restores", [False, True])
def test_going_back_on_one_computer_withdraws_no_claim_of_another(pair, restores):
    laptop, desktop = pair
    laptop.add(*NEW)
    in_step(laptop, desktop)
    backup = laptop.back_up()
    desktop.add(PAPERS[0])
    desktop.set_starred([1], True)
    in_step(desktop, laptop)
    if restores:
        restore.restore(laptop.store.paths, backup)
        laptop.sync(KEEP_RESTORED)
    else:
        laptop.undo(laptop.history()[0].id)
    laptop.clear_new()
    in_step(laptop, desktop)
    assert (desktop.ids[6:], desktop.paper(1).starred) == ([7], False)


@pytest.mark.slow
def test_a_link_keeps_a_paper_whose_first_reason_to_stay_is_gone(pair, computer):
    laptop, desktop, third = *pair, computer("third")
    laptop.add(*NEW)
    in_step(laptop, desktop, third)
    laptop.clear_new()
    desktop.set_starred([7], True)
    for each in (desktop, laptop, third):
        each.sync()
    third.set_note(1, "See [[t1]]")
    desktop.set_starred([7], False)
    in_step(desktop, third, laptop)
    assert laptop.ids[6:] == [7]


@pytest.mark.slow
def test_what_follows_brought_to_two_computers_is_cleared_at_once(pair):
    laptop, desktop = pair
    laptop.add(*NEW)
    desktop.add(NEW[0], PAPERS[1])
    in_step(laptop, desktop)
    laptop.clear_new()
    in_step(laptop, desktop)
    assert [paper.title for paper in desktop.papers[6:]] == ["Tides 2"]


def test_an_import_that_changes_nothing_keeps_its_papers_on_one_computer_too(computer):
    laptop = computer("laptop")
    for papers in (PAPERS, PAPERS, PAPERS[:1]):
        laptop.add(*papers)
    assert len(laptop.history()) == 1
    laptop.undo()
    assert laptop.ids == [1]


def test_links_among_the_papers_of_an_import_keep_none(computer):
    laptop = computer("laptop")
    laptop.add(replace(PAPERS[0], note="[[t2]]", tag_notes={"a": "[[t1]]"}), PAPERS[1])
    assert laptop.undo().notices == ["2 papers were removed."]


@pytest.mark.slow
def test_a_paper_that_is_put_back_while_the_trash_is_emptied_stays(pair):
    laptop, desktop = pair
    laptop.set_note(1, "Words")
    laptop.set_trashed([1, 2], True)
    in_step(laptop, desktop)
    desktop.set_trashed([1], False)
    laptop.empty_trash([1, 2])
    in_step(laptop, desktop)
    assert (laptop.paper(1).note, laptop.paper(1).trashed, 2 in laptop.ids) == (
        "Words",
        False,
        False,
    )


@pytest.mark.slow
def test_a_paper_that_is_put_back_between_leaving_and_joining_again_stays(pair, computer):
    laptop, new = pair[0], computer("new")
    new.add(*samples.records(6))
    new.set_trashed([1], True)
    in_step(new, laptop)
    laptop.set_trashed([2], True)
    in_step(laptop, new)
    assert (new.undo().label, views.trashed(new.store)) == ("Join desktop, laptop", [1])
    new.set_trashed([1], False)
    laptop.empty_trash([1])
    in_step(laptop, new)
    # Leaving took the second out of the Trash too, but no user did.
    assert (1 in laptop.ids, views.trashed(laptop.store)) == (True, [2])


@pytest.mark.slow
@pytest.mark.parametrize("has_history", [True, False])
def test_a_paper_that_is_typed_on_after_its_deletion_returns_whole(pair, tmp_path, has_history):
    laptop, desktop = pair
    laptop.set_stage([1], "reading")
    laptop.set_tagged([1], True, ["Only Here"])
    laptop.put_highlight(1, Highlight("graph", comment="Why?"))
    laptop.attach(1, pdfs.write(tmp_path / "a.pdf"))
    for text in ("First thoughts", "one\ntwo"):
        laptop.set_note(1, text)
        in_step(laptop, desktop)
    held = desktop.paper(1)
    laptop.set_trashed([1], True)
    in_step(laptop, desktop)
    laptop.empty_trash([1])
    in_step(laptop, desktop)
    if not has_history:
        desktop.store.write(lambda write: write.db.execute("DELETE FROM operations"))
    desktop.save_typing(held, "one\ntwo!", held.note, "sitting")
    in_step(desktop, laptop)
    assert replace(laptop.paper(1), identifiers=[]) == replace(
        held, note="one\ntwo!", identifiers=[]
    )
    assert ("First thoughts" in samples.earlier_notes(desktop.store, 1)) == has_history


# Restoring


@pytest.fixture(params=["once", "twice"])
def restored(computer, request):
    """The laptop has gone back to a note that it had ruined, and has added a line."""
    laptop, desktop = computer("laptop"), computer("desktop")
    laptop.add(*samples.records(3))
    laptop.set_note(1, "Good")
    laptop.sync()
    backup = laptop.back_up()
    laptop.set_note(1, "Ruined")
    laptop.add(PAPERS[0])
    delete(laptop, 3)
    in_step(laptop, desktop)
    desktop.add(PAPERS[1])
    in_step(desktop, laptop)
    desktop.set_note(desktop.titled(laptop.paper(2).title).id, "Not seen by the laptop")
    desktop.sync()
    for _ in range(2 if request.param == "twice" else 1):
        restore.restore(laptop.store.paths, backup)
    laptop.set_note(1, "Good\nMore")
    return laptop, desktop


@pytest.mark.slow
def test_sync_waits_after_a_restore(restored):
    laptop, _ = restored
    assert "whichever made them: 1 note." in laptop.asked().lines[-1]
    assert laptop.session.sync(None, only_sends=True).topic == "restored"
    assert laptop.paper(1).note == "Good\nMore"


@pytest.mark.slow
def test_the_restored_state_is_kept_everywhere_but_for_work_done_elsewhere(restored):
    laptop, desktop = restored
    laptop.sync(KEEP_RESTORED)
    before = len(list(desktop.folder.glob("backups/*-before-sync.db")))
    assert "restored on laptop" in desktop.sync().notices[0]
    assert len(list(desktop.folder.glob("backups/*-before-sync.db"))) == before + 1
    in_step(laptop, desktop)
    assert [paper.note for paper in laptop.papers] == [
        "Good\nMore",
        "Not seen by the laptop",
        "",
        "",
    ]
    assert laptop.papers[-1].title == "Tides 2"


@pytest.mark.slow
def test_catching_up_rolls_no_other_computer_back(restored):
    laptop, desktop = restored
    titles = {paper.title for paper in desktop.papers}
    assert laptop.sync(YES).computers == ["desktop"]
    in_step(laptop, desktop)
    assert {"Ruined", "More"} <= set(laptop.paper(1).note.split("\n"))
    assert {paper.title for paper in desktop.papers} == titles


@pytest.mark.slow
@pytest.mark.parametrize("has_synced", [False, True])
def test_another_librarys_backup_moves_nothing(pair, computer, tmp_path, has_synced):
    laptop, desktop = pair
    other = computer("other")
    other.add(Record(title="Private"))
    if has_synced:
        other.shared = tmp_path / "theirs"
        other.shared.mkdir()
        other.sync()
    restore.restore(laptop.store.paths, other.back_up())
    assert laptop.asked().topic == laptop.synced(Answer(goes_on=True)).topic == "join"
    with pytest.raises(ReaderError, match="no restored state"):
        laptop.synced(KEEP_RESTORED)
    assert (laptop.ids, desktop.sync().added) == ([1], 0)


@pytest.mark.slow
def test_a_backup_from_before_the_join_cannot_be_kept_everywhere(pair, computer):
    new = computer("new")
    new.add(*samples.records(6))
    new.sync()
    new.restore(next(new.folder.glob("backups/*-before-sync.db")))
    assert new.asked().topic == "join"


# Edits that began before something arrived


@pytest.mark.slow
def test_a_comment_that_was_open_meanwhile_keeps_both_edits(pair):
    laptop, desktop = pair
    laptop.put_highlight(1, opened := Highlight("graph", comment="Old"))
    in_step(laptop, desktop)
    desktop.put_highlight(1, replace(opened, comment="Theirs", colour="pink"))
    in_step(desktop, laptop)
    laptop.put_highlight(1, replace(opened, colour="yellow"), opened)
    assert laptop.paper(1).highlights == [Highlight("graph", colour="pink", comment="Theirs")]
    laptop.put_highlight(1, replace(opened, comment="Mine"), opened)
    assert {"Mine", "Theirs"} < set(laptop.paper(1).highlights[0].comment.split("\n"))
