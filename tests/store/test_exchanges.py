"""Two libraries that pass JSON Lines back and forth."""

import json

import pytest

from reader import Library
from reader.store import Store
from reader.system import limits
from tests import samples


@pytest.fixture
def send(tmp_path):
    def send(source, target):
        source.export(tmp_path / "sent.jsonl")
        return target.import_file(tmp_path / "sent.jsonl")

    return send


@pytest.fixture
def home(library, tmp_path):
    library.import_file(samples.write_jsonl(tmp_path / "papers.jsonl", samples.records(3)))
    return library


@pytest.fixture
def work(tmp_path):
    with Library.open(tmp_path / "work") as opened:
        yield opened


def test_a_note_that_is_reworded_does_not_pile_up(home, work, send):
    send(home, work)
    for number in range(6):
        wording = f"The {number}th thought on tides, which replaces the last."
        home.set_note(1, wording)
        send(work, home)
        send(home, work)
        assert (home.paper(1).note, work.paper(1).note) == (wording, wording)


def test_an_earlier_wording_is_not_added_again_and_the_report_says_so(home, work, send):
    home.set_note(1, "Weak ablation.")
    send(home, work)
    home.set_note(1, "")
    total, named = send(work, home).notices
    assert "not added again, and is among the earlier versions" in total
    assert home.paper(1).title in named
    assert home.paper(1).note == ""


def test_an_outdated_text_that_never_was_here_goes_among_the_versions(home, work, send, tmp_path):
    work.import_file(tmp_path / "papers.jsonl")
    work.set_note(1, "Early days.")
    work.export(tmp_path / "old.jsonl")
    work.set_note(1, "Later.")
    send(work, home)
    home.import_file(tmp_path / "old.jsonl")
    with Store(home.backup().parents[1]) as store:
        assert (home.paper(1).note, samples.earlier_notes(store, 1)) == ("Later.", ["Early days."])


@pytest.mark.parametrize(
    "wordings",
    [
        ["Good idea. Weak proof. Ask Ilo.", "Good idea. Weak proof.", "Good idea."],
        ["Pros\n\n---\n\nCons", "Merits\n\n---\n\nCons", "Cons"],
        ["Cons", "Pros\n\n---\n\nCons", "Pros\n\n---\n\nCons, many"],
        ["Nov", "Novel", "No"],
    ],
)
def test_any_kind_of_rewording_arrives_as_written(home, work, send, wordings):
    send(home, work)
    for wording in wordings:
        home.set_note(1, wording)
        for _ in range(2):
            send(work, home)
            send(home, work)
        assert (home.paper(1).note, work.paper(1).note) == (wording, wording)


@pytest.mark.parametrize(("short", "long"), [("No", "Novel idea"), ("好", "好像不行")])
def test_a_note_that_only_starts_like_the_other_is_kept(home, work, send, short, long):
    send(home, work)
    home.set_note(1, long)
    work.set_note(1, short)
    send(work, home)
    assert home.paper(1).note.split("\n\n---\n\n") == [long, short]


def test_two_rewordings_of_one_note_are_both_kept(home, work, send):
    home.set_note(1, "First.")
    send(home, work)
    home.set_note(1, "Written at home.")
    work.set_note(1, "Written at work.")
    for _ in range(3):
        send(home, work)
        send(work, home)
    for library in (home, work):
        note = library.paper(1).note
        assert [note.count(word) for word in ("at home", "at work", "First")] == [1, 1, 0]


def test_the_report_names_the_marks_that_came_back(home, work, send):
    home.set_starred([1], True)
    home.add_tags([1], ["tides"])
    send(home, work)
    home.set_starred([1], False)
    home.remove_tags([1], ["tides"])
    work.add_tags([1, 2], ["fresh"])
    total, named = send(work, home).notices
    assert "came back on 1 paper" in total
    assert named == f"Back on “{home.paper(1).title}”: the star, the tag “tides”."
    home.undo()
    assert (home.paper(1).starred, home.paper(1).tags) == (False, [])


def test_notes_too_long_to_join_are_named_and_the_rest_comes_in(home, work, send):
    send(home, work)
    half = limits.FIELD_CHARACTERS // 2 + 1
    home.set_note(1, "h" * half)
    work.set_note(1, "w" * half)
    work.set_starred([2], True)
    (problem,) = send(work, home).problems
    assert home.paper(1).title in problem
    assert (home.paper(1).note, home.paper(2).starred) == ("h" * half, True)


def test_a_paper_keeps_its_uid_and_date_in_another_library(home, work, send):
    send(home, work)
    ours, theirs = (list(library.papers([1, 2, 3])) for library in (home, work))
    assert [(p.uid, p.added_at) for p in ours] == [(p.uid, p.added_at) for p in theirs]
    assert len({paper.uid for paper in ours}) == 3


def test_another_librarys_uid_goes_on_naming_the_paper_that_it_matched(home, work, send, tmp_path):
    work.import_file(tmp_path / "papers.jsonl")
    uid = home.paper(1).uid
    send(work, home)
    renamed = json.loads((tmp_path / "sent.jsonl").read_text("utf-8").splitlines()[0])
    renamed |= {"title": "Quite Another Name", "abstract": "", "url": "", "starred": True}
    renamed |= {"identifiers": [], "edited": ["title"]}
    (tmp_path / "later.jsonl").write_text(json.dumps(renamed))
    assert home.import_file(tmp_path / "later.jsonl").added == 0
    assert (home.paper(1).starred, home.paper(1).uid) == (True, uid)
