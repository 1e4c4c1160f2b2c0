"""Who syncs with whom, and what is asked before anything moves."""

import json
import shutil

import pytest

from reader import Library, ReaderError
from reader.records.paper import Record
from reader.store import Store
from reader.sync.consent import NO_ANSWER, Answer
from reader.system import mounts
from reader.tasks import imports
from tests import pdfs, samples
from tests.sync.computers import YES, files_in, in_step


def with_note(computer, seed):
    computer.add(*samples.records(2, seed))
    computer.set_note(1, f"Secret of {computer.name}")
    return computer


def notes_of(computer):
    return {paper.note for paper in computer.papers} - {""}


@pytest.fixture
def strangers(computer, tmp_path, shared):
    """Two that were set up before their folders met."""
    ana, ben = with_note(computer("ana"), 1), with_note(computer("ben"), 2)
    ben.shared = tmp_path / "not yet shared"
    ben.shared.mkdir()
    ana.sync(), ben.sync()
    shutil.copytree(ben.shared, shared, dirs_exist_ok=True)
    ben.shared = shared
    return ana, ben


@pytest.fixture
def starter(computer):
    def make(name, place):
        Store.open(place / name, imports.add_starter_papers).close()
        return computer(name)

    return make


@pytest.mark.slow
def test_a_library_with_papers_sees_who_is_there_and_what_it_would_send(computer, tmp_path):
    ana, ben = with_note(computer("ana"), 1), with_note(computer("ben"), 2)
    ben.attach(1, pdfs.write(tmp_path / "a.pdf"))
    ana.sync()
    before = ben.contents()
    who, _, what = ben.asked().lines
    assert ("on ana," in who, what) == (True, "It would send 2 papers, 1 note, 1 PDF.")
    assert (ben.contents(), ben.store.paths.sync_setting.exists()) == (before, False)
    assert ana.sync().strangers == []
    in_step(ben, ana)
    assert notes_of(ana) == {"Secret of ana", "Secret of ben"}


@pytest.mark.slow
def test_the_command_and_the_library_ask_and_take_a_yes(pair, computer, shared):
    ben = with_note(computer("ben"), 2)
    refused = samples.run(ben.folder, "sync", shared)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "on desktop, laptop" in refused.stderr
    assert f'reader sync "{shared}" --join' in refused.stderr
    with Library.open(ben.folder) as library, pytest.raises(ReaderError, match="join=True"):
        library.sync(shared)
    assert json.loads(samples.run(ben.folder, "sync", shared, "--join", "--json").stdout)["added"]


def test_marks_of_the_library_alone_are_something_to_send(pair, computer):
    ben = computer("ben")
    ben.set_tag_note("diary", "Private")
    assert ben.asked().topic == "join"


def test_an_empty_library_joins_unasked(pair, computer):
    assert computer("new").sync(NO_ANSWER).added == 6


@pytest.mark.slow
def test_two_groups_share_a_folder_until_one_of_them_agrees(strangers, shared):
    ana, ben = strangers
    for each, other in ((ana, ben), (ben, ana), (ana, ben)):
        synced = each.synced(NO_ANSWER)
        assert (synced.report.strangers, synced.report.computers) == ([other.name], [])
        assert list(synced.offer.groups.values()) == [other.name]
        assert notes_of(each) == {f"Secret of {each.name}"}
    ben.sync()
    assert ana.synced(NO_ANSWER).offer is None
    assert notes_of(ana) == notes_of(ben) == {"Secret of ana", "Secret of ben"}


@pytest.mark.slow
def test_two_that_agree_at_the_same_time_become_one(strangers, tmp_path, shared):
    ana, ben = strangers
    ben.shared = shutil.copytree(shared, tmp_path / "late")
    ana.sync(), ben.sync()
    shutil.copytree(ben.shared, shared, dirs_exist_ok=True)
    ben.shared = shared
    assert [each.sync(NO_ANSWER).strangers for each in strangers] == [[], []]


@pytest.mark.slow
def test_a_newcomer_must_choose_between_two_groups_and_does_not_unite_them(strangers, computer):
    ana, ben = strangers
    new = computer("new")
    assert sorted(new.synced(YES).groups.values()) == ["ana", "ben"]
    new.sync(Answer(joins=True, group="ben"))
    for each in (ana, ben):
        each.sync(NO_ANSWER)
    assert [notes_of(each) for each in (new, ana)] == [{"Secret of ben"}, {"Secret of ana"}]


@pytest.mark.slow
def test_what_was_deleted_in_one_group_is_not_sent_to_the_next(pair, computer, tmp_path):
    laptop, _ = pair
    laptop.set_note(1, "Regretted")
    laptop.sync()
    laptop.set_trashed([1], True)
    laptop.empty_trash([1])
    ben = with_note(computer("ben"), 2)
    laptop.shared = ben.shared = tmp_path / "lab"
    ben.shared.mkdir()
    in_step(ben, laptop)
    assert not ben.store.db.execute("SELECT 1 FROM sync_facts WHERE value LIKE '%Regr%'").fetchall()


@pytest.mark.slow
def test_what_a_lone_library_deleted_is_not_sent_when_the_folders_meet(strangers):
    ana, ben = strangers
    ben.set_note(1, "")
    ben.sync(NO_ANSWER)
    in_step(ben, ana)
    assert not ana.store.db.execute(
        "SELECT 1 FROM sync_facts WHERE value LIKE '%of ben%'"
    ).fetchall()


def test_the_question_names_the_computers_that_would_be_left(pair, computer, tmp_path):
    ben = with_note(computer("ben"), 2)
    pair[0].shared = ben.shared = tmp_path / "lab"
    ben.shared.mkdir()
    ben.sync()
    assert pair[0].asked().lines[-1] == "It would stop syncing with desktop."
    with pytest.raises(ReaderError, match="is called “bne”"):
        pair[0].synced(Answer(joins=True, group="bne"))


def test_a_yes_to_going_on_joins_nobody_who_has_come_since(pair, computer, shared):
    shutil.rmtree(shared / "abstract-reader-sync")
    with_note(computer("ben"), 2).sync()
    assert pair[0].sync(Answer(goes_on=True)).strangers == ["ben"]


# Undo


@pytest.mark.slow
def test_undoing_what_a_join_brought_undoes_the_join(pair, computer):
    laptop, new = pair[0], computer("new")
    laptop.set_note(1, "Hers")
    laptop.sync()
    new.add(*samples.records(6))
    new.sync()
    arrival = new.history()[0]
    assert (arrival.label[:7], new.undo(arrival.id).label[:4]) == ("Changes", "Join")
    assert (new.paper(1).note, new.asked().topic) == ("", "join")


@pytest.mark.slow
def test_undoing_a_join_leaves_the_group_and_takes_nothing_from_it(computer, tmp_path, shared):
    ana, ben = with_note(computer("ana"), 1), with_note(computer("ben"), 1)
    ana.add(*samples.records(3, 5))
    ana.attach(3, pdfs.write(tmp_path / "a.pdf"))
    ana.set_tagged([1, 3], True, ["hers"])
    ana.sync()
    before = ben.contents()
    in_step(ben, ana)
    ana.set_trashed([2, 4], True)
    ana.empty_trash([2, 4])
    in_step(ana, ben)
    hers, files = ana.contents(), files_in(shared)

    report = ben.undo()
    assert (report.label, ben.contents() | {"seen": []}) == ("Join ana", before)
    with pytest.raises(ReaderError, match="Sync is off"):
        ben.session.sync(None)
    assert (ben.asked().topic, files_in(shared)) == ("join", files)
    ana.sync()
    assert ana.contents() == hers

    ben.redo()
    assert ben.session.sync(None).topic == "join"
    in_step(ben, ana)
    assert [(paper.title, paper.note) for paper in ana.papers] == [
        (paper["title"], paper["note"]) for paper in hers["papers"].values()
    ]


@pytest.mark.slow
def test_joining_again_takes_back_nothing_that_the_group_did_meanwhile(pair, computer):
    laptop, new = pair[0], computer("new")
    new.add(*samples.records(6))
    new.set_status([1], "read")
    in_step(new, laptop)
    laptop.set_status([1], "dismissed")
    in_step(laptop, new)
    assert (new.undo().label, new.paper(1).status) == ("Join desktop, laptop", "read")
    in_step(new, laptop)
    assert laptop.paper(1).status == "dismissed"


def test_undoing_a_join_keeps_what_was_marked_or_imported_since(pair, computer):
    new = computer("new")
    new.sync()
    (join,) = (each.id for each in new.history() if each.label.startswith("Join"))
    new.set_starred([1], True)
    new.add(samples.records(6)[1])
    new.undo(join)
    assert new.ids == [1, 2]


@pytest.mark.slow
def test_one_that_left_a_group_does_not_carry_it_into_another(strangers, computer):
    new = computer("new")
    for name in ("ana", "ben"):
        new.sync(Answer(joins=True, group=name))
        new.sync(NO_ANSWER)
        assert notes_of(new) == {f"Secret of {name}"}
        new.undo()
    assert [len(each.sync(NO_ANSWER).strangers) for each in strangers] == [2, 2]


def test_a_bare_undo_passes_over_what_has_arrived(pair):
    laptop, desktop = pair
    desktop.set_starred([1], True)
    laptop.set_note(2, "Hers")
    in_step(laptop, desktop)
    assert (desktop.undo().label, desktop.paper(2).note) == ("Star", "Hers")


# Starter papers


@pytest.mark.slow
def test_an_untouched_starter_library_joins_unasked_and_sends_nothing(pair, starter, tmp_path):
    new = starter("new", tmp_path)
    assert new.sync(NO_ANSWER).added == 6
    assert pair[0].sync().added == 0


@pytest.mark.slow
@pytest.mark.parametrize("is_synced_first", [False, True])
def test_deleted_starter_papers_stay_away(starter, tmp_path, is_synced_first):
    old = starter("old", tmp_path)
    old.set_starred([3], True)
    old.set_trashed(rest := [each for each in old.ids if each != 3], True)
    if is_synced_first:
        old.sync()
    old.empty_trash(rest)
    old.sync()
    new = starter("new", tmp_path)
    new.sync(NO_ANSWER)
    in_step(old, new)
    assert old.ids == new.ids == new.search("is:starred") == [3]


@pytest.mark.slow
def test_a_starter_paper_travels_once_it_is_marked_or_linked_to(starter, computer, tmp_path):
    old, new, empty = starter("old", tmp_path), starter("new", tmp_path), computer("empty")
    in_step(old, new)
    old.set_note(5, f"See [[{old.paper(9).citation_key}]]")
    new.set_starred([5], True)
    in_step(old, new)
    assert (len(new.ids), old.paper(5).starred, empty.sync().added) == (38, True, 2)


@pytest.mark.slow
def test_trashed_starter_papers_hide_none_that_was_imported(starter, computer, tmp_path):
    old, new = computer("old"), starter("new", tmp_path)
    paper = new.paper(1)
    old.add(Record(title=paper.title, authors=paper.authors, url=paper.url, abstract="Real."))
    new.set_trashed(new.ids, True)
    in_step(old, new)
    assert (old.paper(1).trashed, new.paper(1).abstract) == (False, "Real.")


def test_a_starter_paper_yields_its_key_and_still_does_not_travel(starter, computer, tmp_path):
    old, new = computer("old"), starter("new", tmp_path)
    old.add(Record(title="Mine", citation_key=(key := new.paper(1).citation_key)))
    for each in (old, new, old):
        each.sync()
    assert (old.ids, new.titled("Mine").citation_key) == ([1], key)


# Copies


@pytest.mark.slow
def test_a_copy_asks_before_it_syncs(pair, computer, tmp_path):
    laptop, _ = pair
    shutil.copytree(laptop.folder, tmp_path / "copy")
    copy = computer("copy")
    copy.set_trashed(copy.ids, True)
    copy.empty_trash(copy.ids)
    assert copy.asked().topic == copy.session.sync(None, only_sends=True).topic == "copied"
    assert laptop.sync(NO_ANSWER).removed == 0
    copy.sync(YES)
    assert laptop.sync(NO_ANSWER).removed == 6


@pytest.mark.slow
def test_a_copy_that_was_restored_is_still_said_to_be_a_copy(pair, computer, tmp_path):
    shutil.copytree(pair[0].folder, tmp_path / "copy")
    copy = computer("copy")
    copy.restore(copy.back_up())
    question = copy.asked()
    assert ("copied or moved" in question.lines[0], question.may_keep_restored) == (True, False)


def test_a_copy_that_syncs_elsewhere_is_a_stranger_when_the_folders_meet(pair, computer, tmp_path):
    laptop, _ = pair
    shutil.copytree(laptop.folder, tmp_path / "copy")
    copy = computer("copy")
    copy.shared = tmp_path / "elsewhere"
    copy.shared.mkdir()
    copy.sync(NO_ANSWER)
    shutil.copytree(copy.shared, laptop.shared, dirs_exist_ok=True)
    assert laptop.sync(NO_ANSWER).strangers == ["copy"]


# The folder


def test_a_mistyped_folder_is_not_made(pair, tmp_path):
    with pytest.raises(ReaderError, match="shard: there is no such folder"):
        pair[0].session.sync(tmp_path / "shard", YES)
    assert pair[0].session.sync(None).report.computers == ["desktop"]


def test_a_wrong_folder_does_not_end_the_sync_with_the_others(pair, tmp_path):
    laptop, _ = pair
    laptop.shared = tmp_path / "Downloads"
    laptop.shared.mkdir()
    assert "syncs with desktop, and nothing from there" in laptop.asked().lines[0]
    assert laptop.sync(YES).sent


def test_nothing_is_written_into_the_mount_point_of_an_absent_disk(pair, shared, tmp_path):
    laptop, desktop = pair
    shared.rename(tmp_path / "disk")
    shared.mkdir()
    laptop.set_starred([1], True)
    assert "may not be mounted" in laptop.asked().lines[0]
    assert laptop.session.sync(None, only_sends=True).topic == "absent"
    shared.rmdir()
    (tmp_path / "disk").rename(shared)
    laptop.sync(NO_ANSWER)
    assert desktop.sync(NO_ANSWER).updated == 1


def test_a_folder_that_was_emptied_is_not_filled_again_unasked(pair, shared):
    shutil.rmtree(shared / "abstract-reader-sync")
    assert (pair[0].session.sync(None).topic, list(shared.iterdir())) == ("absent", [])


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_bare_mount_point_is_known_at_first_sight(computer, monkeypatch, tmp_path, is_listed):
    laptop = computer("laptop")
    laptop.shared = tmp_path.resolve() / "media" / "my stick"
    laptop.shared.mkdir(parents=True)
    if is_listed:
        place = str(laptop.shared).replace(" ", "\\040")
        (tmp_path / "fstab").write_text(f"# table\n/dev/sdb1 {place} auto\n", "utf-8")
        monkeypatch.setattr(mounts, "_TABLE", tmp_path / "fstab")
    else:
        monkeypatch.setattr(mounts, "_PLACES_FOR_DISKS", [laptop.shared.parent])
    assert "not mounted" in laptop.asked().lines[0]


def hold_back(shared):
    for path in files_in(shared):
        path.rename(path.with_name(f".{path.name}.icloud"))


def test_placeholders_are_named_and_not_taken_for_an_unused_folder(pair, computer, shared):
    hold_back(shared)
    assert "it has not been downloaded yet" in computer("new").asked().lines[1]


@pytest.mark.slow
def test_files_that_became_placeholders_are_not_sent_again(pair, shared, tmp_path):
    laptop, desktop = pair
    laptop.attach(1, pdfs.write(tmp_path / "a.pdf"))
    laptop.sync()
    hold_back(shared)
    before = files_in(shared)
    assert (laptop.sync().problems, files_in(shared)) == ([], before)
    assert "it has not been downloaded yet" in desktop.sync().problems[0]


@pytest.mark.slow
@pytest.mark.parametrize("slip", ["..", "inner"])
def test_the_folder_above_or_below_the_right_one_is_asked_about(pair, computer, shared, slip):
    (shared / "inner").mkdir()
    third = computer("third")
    third.shared = (shared / slip).resolve()
    assert f"one does through {shared}." in third.synced(NO_ANSWER).lines[0]
    assert third.sync(Answer(goes_on=True)).computers == []
