"""What travels, and what two computers make of each other's changes."""

import json
from dataclasses import replace

import pytest

from reader import Highlight, Library
from reader.records.paper import Record
from reader.store import follows, pdfs, views
from reader.store.kinds import FLAGS, TABLES
from reader.sync.facts import SAME
from reader.sync.shapes import OF_LIBRARY, OF_PAPERS
from reader.sync.writers import writer_of
from tests import pdfs as sample_pdfs
from tests import samples
from tests.sync.computers import files_in, in_step, write_batch


def test_every_column_of_every_mark_has_a_shape(store):
    shapes = OF_PAPERS | OF_LIBRARY
    assert shapes.keys() == TABLES.keys() - {"papers", "flags"}
    assert len(store.db.table("flags").columns) == 2  # as they travel among the identifiers
    for table, shape in shapes.items():
        columns = set(store.db.table(table).columns_dict) - {"paper_id"}
        assert {*shape.key, *shape.columns()} == columns


def test_syncing_leaves_the_schema_as_the_migrations_made_it(computer):
    laptop = computer("laptop")
    before = laptop.store.db.schema
    laptop.sync()
    assert laptop.store.db.schema == before


def test_conflicts_are_counted_by_their_indexes(store):
    plan = str(store.db.execute(f"EXPLAIN QUERY PLAN {FLAGS['has:conflict']}").fetchall())
    assert "notes_in_conflict" in plan
    assert "comments_in_conflict" in plan


@pytest.mark.slow
def test_everything_travels_and_so_does_its_removal(pair, tmp_path):
    laptop, desktop = pair
    untouched = laptop.contents()
    laptop.set_stage([3, 1], "reading")
    laptop.move_before([1], 3)
    laptop.set_status([2], "dismissed")
    laptop.set_tagged([1], True, ["Deep 深度"])
    laptop.colour_tag("deep 深度", "red")
    laptop.pin_tag("deep 深度", 2)
    laptop.set_tag_note("deep 深度", "What they add up to")
    laptop.set_note(1, "A note\r\nwith \0 and 🙂")
    laptop.put_highlight(1, Highlight("graph", colour="pink", comment="Why?"))
    laptop.edit(2, {"title": "Retitled", "authors": ["Ada Quill"], "year": None})
    laptop.merge(4, 5)
    laptop.save_search("Mine", "graph")
    laptop.set_watch_words(["tide"])
    laptop.set_terms(["tidal sorting = 潮汐排序"])
    laptop.follow("cs.LG")
    laptop.attach(6, sample_pdfs.write(tmp_path / "a.pdf"))
    operations = laptop.history()[:-1]
    (pdf,) = laptop.paper(6).pdfs
    laptop.save_reading(6, pdfs.Reading(pdf.sha256, 2, 1.25))
    expected = laptop.contents()
    assert (laptop.sync().pdfs_sent, desktop.sync().pdfs_received) == (1, 1)
    assert desktop.contents() == expected
    assert desktop.search("pdf:Quill") == [6]
    assert "intact" in desktop.check()

    for operation in operations:
        laptop.undo(operation.id)
    in_step(laptop, desktop)
    assert desktop.contents() | {"readings": []} == untouched
    assert not list(laptop.shared.rglob("*.pdf"))


@pytest.mark.slow
def test_how_far_a_follow_was_read_travels_and_cleared_papers_stay_away(pair):
    laptop, desktop = pair
    laptop.follow("cs.LG")
    (follow,) = follows.listed(laptop.store)
    moved = follow._replace(position=follow.position._replace(reached=123, floor=4, tried=5))
    laptop.store.write(lambda write: follows.save_positions(write, [moved]))
    new = [Record(title=f"New {n}", arxiv_id=f"2601.0000{n}", brought_by=["cs.LG"]) for n in (1, 2)]
    laptop.add(*new)
    in_step(laptop, desktop)
    assert (follows.listed(desktop.store), desktop.search("is:new")) == ([moved], [7, 8])
    laptop.clear_new()
    desktop.set_starred([8], True)
    in_step(laptop, desktop)
    assert "arxiv:2601.00001" in follows.seen(desktop.store)
    assert laptop.ids[6:] == laptop.search("is:starred") == [8]


def test_a_first_sync_is_a_union_after_a_backup(computer):
    laptop, desktop, papers = computer("laptop"), computer("desktop"), samples.records(5)
    laptop.add(*papers[:4], Record(title=papers[4].title, url=papers[4].url))
    desktop.add(*papers[::-1], Record(title="Only here"))
    laptop.set_stage([1, 2], "finished")
    laptop.set_tagged([1], True, ["a"])
    laptop.colour_tag("a", "red")
    laptop.set_trashed([3, 4], True)
    laptop.put_highlight(1, Highlight("graph", comment="one"))
    laptop.sync()
    laptop.set_starred([2], False)
    laptop.sync()
    desktop.set_starred([5, 4], True)
    desktop.set_tagged([5], True, ["a", "b"])
    desktop.set_note(3, "Not for the Trash")
    desktop.put_highlight(5, Highlight("graph", comment="two"))
    in_step(desktop, laptop)
    first, second, third, fourth, fifth, _ = laptop.papers
    assert (first.stage, first.tags, second.starred) == ("finished", ["a", "b"], True)
    assert [sorted(each.comment.split()) for each in first.highlights] == [["one", "two"]]
    assert (third.trashed, fourth.trashed, fifth.abstract) == (False, True, papers[4].abstract)
    assert views.tags(desktop.store)[0].colour == "red"
    assert len(list(desktop.folder.glob("backups/*-before-sync.db"))) == 1


def test_two_downloads_of_icml_become_one(computer, real_data):
    computers = [computer(name) for name in "abc"]
    for each in computers[:2]:
        each.import_file(real_data / "corpus" / "icml2025.jsonl")
    computers[0].sync()
    assert computers[1].sync().added == 0
    in_step(*computers)
    assert len(computers[2].ids) == 3330


@pytest.mark.slow
def test_a_third_computer_joins_two_that_have_not_met(computer, tmp_path):
    first, second, third = map(computer, "abc")
    for each in (first, second):
        each.add(*samples.records(3))
        each.send()
    assert third.sync().added == 3
    in_step(first, second, third)


def test_undoing_an_arrival_does_not_part_two_papers_that_it_united(pair):
    laptop, desktop = pair
    desktop.add(Record(title="Tides"), Record(title="Tides, again"))
    desktop.set_note(8, "Mine")
    in_step(desktop, laptop)
    same = [desktop.paper(7).uid, SAME, desktop.paper(8).uid, "", 1, True]
    write_batch(desktop.shared, same)
    desktop.sync()
    desktop.undo(desktop.history()[0].id)
    in_step(desktop, laptop)
    assert [paper.note for paper in laptop.papers[6:]] == ["Mine"]


def test_papers_that_one_library_keeps_apart_stay_apart(pair):
    laptop, desktop = pair
    first = laptop.paper(1)
    laptop.add(Record(title="Another"))
    laptop.edit(7, {"title": first.title, "authors": first.authors, "url": first.url})
    in_step(laptop, desktop)
    assert len(laptop.ids) == 7


def test_an_import_elsewhere_never_overwrites_an_edit(computer):
    laptop, desktop, (whole,) = computer("laptop"), computer("desktop"), samples.records(1)
    laptop.add(replace(whole, venue="", abstract=""))
    in_step(laptop, desktop)
    laptop.edit(1, {"venue": "Mine"})
    desktop.add(whole)
    in_step(laptop, desktop)
    assert (desktop.paper(1).venue, laptop.paper(1).abstract) == ("Mine", whole.abstract)


def test_the_latest_change_wins_and_not_the_latest_sync(pair):
    laptop, desktop = pair
    laptop.set_status([1], "read")
    desktop.set_status([1], "dismissed")
    in_step(desktop, laptop)
    assert laptop.paper(1).status == "dismissed"


@pytest.mark.slow
def test_lines_merge_and_a_conflict_is_flagged_until_it_is_settled(pair):
    laptop, desktop = pair
    laptop.set_note(1, "title\nlr 0.1\nend")
    in_step(laptop, desktop)
    laptop.set_note(1, "Title\nlr 0.1\nend")
    desktop.set_note(1, "title\nlr 0.1\nend\nmore")
    in_step(laptop, desktop)
    assert laptop.paper(1).note == "Title\nlr 0.1\nend\nmore"
    laptop.set_note(1, "Title\nlr 0.01\nend\nmore")
    desktop.set_note(1, "Title\nlr 0.3\nend")
    in_step(laptop, desktop)
    assert laptop.paper(1).note == "Title\n▼▼ laptop\nlr 0.01\n▼▼ desktop\nlr 0.3\n▲▲\nend"
    assert (desktop.search("has:conflict"), desktop.sync().conflicts) == ([1], 1)
    desktop.settle(1, "laptop")
    in_step(desktop, laptop)
    assert (laptop.paper(1).note, laptop.search("has:conflict")) == ("Title\nlr 0.01\nend", [])
    assert "Title\nlr 0.3\nend" in samples.earlier_notes(desktop.store, 1)


@pytest.mark.slow
def test_edits_that_keep_crossing_never_conflict(pair):
    laptop, desktop = pair
    laptop.set_note(1, "a0\nb0")
    in_step(laptop, desktop)
    for number in range(30):
        for each, letter in ((laptop, "a"), (desktop, "b")):
            note = each.paper(1).note
            each.set_note(1, note.replace(f"{letter}{number}", f"{letter}{number + 1}"))
            each.send()
        in_step(laptop, desktop)
    assert laptop.paper(1).note == "a30\nb30"


@pytest.mark.slow
def test_a_tags_note_and_a_comment_keep_both_wordings(pair):
    def write(computer, text):
        computer.set_tag_note("t", text)
        computer.put_highlight(1, Highlight("graph", comment=text))

    laptop, desktop = pair
    write(laptop, "old")
    in_step(laptop, desktop)
    write(laptop, "one")
    write(desktop, "two")
    laptop.sync()
    assert "“t” was changed on two computers" in desktop.sync().notices[0]
    assert desktop.search("has:conflict") == [1]
    desktop.settle(1, None)
    desktop.settle("t", "desktop")
    in_step(desktop, laptop)
    assert laptop.paper(1).highlights[0].comment == "one\ntwo"
    assert views.tag_note(laptop.store, "t") == "two"


@pytest.mark.slow
@pytest.mark.parametrize("writes_first", [True, False])
def test_a_note_outlives_the_papers_deletion(pair, writes_first):
    laptop, desktop = pair
    laptop.set_note(1, "Old")
    laptop.set_note(2, "Meant to go")
    laptop.set_tagged([1], True, ["kept"])
    in_step(laptop, desktop)
    if writes_first:
        desktop.set_note(1, "Old\nNew")
    laptop.set_trashed([1, 2], True)
    laptop.empty_trash([1, 2])
    desktop.set_note(1, "Old\nNew")
    in_step(laptop, desktop)
    paper = laptop.paper(1)
    assert (paper.note, paper.tags, paper.trashed) == ("Old\nNew", ["kept"], False)
    assert 2 not in desktop.ids
    laptop.set_trashed([1], True)
    laptop.empty_trash([1])
    in_step(laptop, desktop)
    assert 1 not in desktop.ids


@pytest.mark.parametrize("merges", [True, False])
def test_the_trash_hides_no_mark_that_was_made_elsewhere_meanwhile(pair, merges):
    laptop, desktop = pair
    laptop.set_starred([3], True)
    laptop.set_trashed([3], True)
    _ = laptop.merge(1, 2) if merges else laptop.set_trashed([2], True)
    desktop.set_starred([2], True)
    desktop.sync()
    for each in pair:
        assert "marked on another, so it stays" in each.sync().notices[0]
        assert views.trashed(each.store) == [3]
    laptop.set_trashed([2], True)
    laptop.set_note(3, "Written in the Trash")
    in_step(laptop, desktop)
    assert sorted(views.trashed(desktop.store)) == [2, 3]


@pytest.mark.slow
def test_libraries_that_were_carried_over_by_export_unite_too(computer, tmp_path):
    laptop, desktop = computer("laptop"), computer("desktop")
    laptop.add(*samples.records(3))
    laptop.set_note(3, "Early")
    samples.run(laptop.folder, "export", tmp_path / "all.jsonl", check=True)
    desktop.import_file(tmp_path / "all.jsonl")
    laptop.set_trashed([1, 2], True)
    laptop.set_note(3, "Late")
    for text in ("Mine", "A slip", "Mine"):
        desktop.set_note(1, text)
    laptop.set_note(1, "Theirs")
    in_step(laptop, desktop)
    assert desktop.paper(3).note == "Late"
    assert {"Mine", "Theirs"} < set(desktop.paper(1).note.split("\n"))
    assert (desktop.ids, views.trashed(desktop.store)) == ([1, 2, 3], [2])


def test_imports_on_two_computers_combine_as_they_would_on_one(computer):
    laptop, desktop, (whole,) = computer("laptop"), computer("desktop"), samples.records(1)
    laptop.add(Record(title=whole.title, authors=whole.authors))
    in_step(laptop, desktop)
    desktop.add(whole)
    laptop.add(replace(whole, venue="arXiv", arxiv_id="2501.00001", url=""))
    in_step(laptop, desktop)
    assert (laptop.paper(1).venue, desktop.paper(1).arxiv_id) == (whole.venue, "2501.00001")


def test_a_key_from_the_users_file_beats_one_that_was_made_up(computer):
    laptop, desktop, (record,) = computer("laptop"), computer("desktop"), samples.records(1)
    laptop.add(record)
    desktop.add(replace(record, citation_key="MyKey"))
    desktop.sync()
    assert "now has the citation key “MyKey”" in laptop.sync().notices[0]
    in_step(laptop, desktop)


@pytest.mark.slow
def test_keys_that_were_given_in_another_order_swap_once_and_back_again(computer):
    first, second, third = map(computer, "abc")
    twins = [Record(title=f"Tides {word}", authors=["Ada Quill"]) for word in ("rise", "fall")]
    first.add(*twins)
    second.add(*twins[::-1])
    second.set_note(2, f"[[{second.paper(1).citation_key}]]")
    second.sync()
    third.sync()
    first.send()
    before = second.contents()
    second.sync()
    late = next(
        iter(files_in(first.shared / "abstract-reader-sync" / writer_of(first.store.paths).id))
    )
    held = late.rename(first.folder / "held")
    third.sync()
    held.rename(late)
    in_step(third, first, second)
    assert third.titled("Tides rise").note == f"[[{third.titled('Tides fall').citation_key}]]"
    for operation in second.history():
        if operation.label.startswith("Changes"):
            second.undo(operation.id)
    assert second.contents() == before


@pytest.mark.slow
@pytest.mark.parametrize("cross", [True, False])
def test_a_shared_citation_key_is_settled_alike_and_links_follow(pair, cross):
    laptop, desktop = pair
    for number, each in enumerate(pair, 1):
        each.add(Record(title=f"Paper of the {each.name}", citation_key="Quill2025"))
        each.set_note(number, "See [[Quill2025]]")
    if cross:
        desktop.send()
    told = [laptop.sync().notices, desktop.sync().notices]
    told[0] += laptop.sync().notices
    said = (
        "Two papers had the citation key “Quill2025”. “Paper of the desktop” now has “Quill2025-2”."
    )
    assert told == [[said], [said]]
    in_step(laptop, desktop)
    assert [laptop.paper(n).note for n in (1, 2)] == ["See [[Quill2025]]", "See [[Quill2025-2]]"]


def test_papers_merged_into_each_other_do_not_both_vanish(pair):
    laptop, desktop = pair
    laptop.merge(1, 2)
    desktop.merge(2, 1)
    in_step(laptop, desktop)
    assert len(views.trashed(laptop.store)) == 1


def test_what_arrives_is_in_the_history_and_its_undoing_travels(pair):
    laptop, desktop = pair
    before = laptop.contents()
    laptop.add(Record(title="New"))
    laptop.set_starred([1], True)
    laptop.set_note(2, "Hello")
    laptop.set_trashed([3], True)
    laptop.empty_trash([3])
    laptop.sync()
    report = desktop.sync()
    assert (report.added, report.updated, report.removed) == (1, 2, 1)
    assert report.computers == ["laptop"]
    assert report.notices[0].startswith("1 paper was deleted on another computer")
    undone = desktop.undo(desktop.history()[0].id)
    assert undone.label == "Changes from laptop"
    assert undone.notices == [
        "1 paper was kept, as another computer has added it.",
        "The next sync does the same on your other computers.",
    ]
    in_step(desktop, laptop)
    after = laptop.contents()
    assert after["papers"].pop(laptop.titled("New").citation_key)
    assert after | {"seen": []} == before


def test_an_arrival_is_known_through_undo_and_redo_whatever_its_label(pair):
    laptop, desktop = pair
    laptop.set_starred([1], True)
    laptop.sync()
    desktop.sync()
    with desktop.store.writing():
        desktop.store.db.execute("""UPDATE operations SET label = '"Reworded"'""")
    assert desktop.undo(desktop.history()[0].id).notices
    desktop.redo()
    assert desktop.undo(desktop.history()[0].id).notices
    assert not laptop.undo().notices


@pytest.mark.slow
def test_a_sync_with_nothing_new_writes_nothing_and_the_folder_stays_small(pair, shared):
    laptop, desktop = pair
    for number in range(60):
        laptop.set_note(1, f"Thought {number}")
        laptop.sync()
    in_step(laptop, desktop)
    before = files_in(shared), desktop.store.db.conn.total_changes
    assert len(before[0]) < 20
    assert desktop.sync().sent == laptop.sync().sent == 0
    assert (files_in(shared), desktop.store.db.conn.total_changes) == before
    desktop.set_starred([1], True)
    desktop.sync()
    (new,) = files_in(shared).keys() - before[0].keys()
    assert new.stat().st_size < 2000


@pytest.mark.slow
def test_the_command_and_the_library_remember_the_folder(pair, shared, tmp_path):
    other = tmp_path / "other"
    report = json.loads(samples.run(other, "sync", shared, "--json").stdout)
    assert (report["added"], report["computers"]) == (6, ["desktop", "laptop"])
    with Library.open(other) as library:
        library.set_starred([2], True)
        assert library.sync().folder == str(shared)
        assert samples.run(other, "sync").stdout.startswith("Synced with desktop, laptop")
        library.stop_syncing()
    assert samples.run(other, "sync", "--off").returncode == 0
    assert "Sync is off" in samples.run(other, "sync").stderr
    pair[0].sync()
    assert pair[0].paper(2).starred


@pytest.mark.slow
@pytest.mark.parametrize(
    "place",
    ["Dropbox (Lab)", "OneDrive - Uni", "我的坚果云", "Mobile Documents", "Sync/.stfolder/.."],
)
def test_a_library_in_a_synced_folder_is_warned_of(tmp_path, place):
    (tmp_path / "Sync" / ".stfolder").mkdir(parents=True)
    (tmp_path / ".dropbox").mkdir()  # as in a home folder
    assert "reader sync" in samples.run(tmp_path / place / "papers", "follow", "cs.LG").stderr
    assert "reader sync" not in samples.run(tmp_path / "Dropboxes", "follow", "cs.LG").stderr


@pytest.mark.slow
def test_a_backup_is_made_before_marked_papers_are_deleted(pair):
    laptop, desktop = pair
    laptop.set_note(2, "Words")
    counts = []
    for paper_id in (1, 2):
        in_step(laptop, desktop)
        laptop.set_trashed([paper_id], True)
        laptop.empty_trash([paper_id])
        in_step(laptop, desktop)
        counts.append(len(list(desktop.folder.glob("backups/*-before-sync.db"))))
    assert counts == [1, 2]


@pytest.mark.slow
def test_a_folder_inside_the_sync_folder_stands_for_it(pair, computer, shared):
    third = computer("third")
    third.shared = next((shared / "abstract-reader-sync").iterdir())
    assert (third.sync().folder, len(third.ids)) == (str(shared), 6)
    assert samples.run(third.folder, "sync", "").returncode == 2


def test_a_note_that_was_changed_back_does_not_pass_for_an_old_copy(pair):
    laptop, desktop = pair
    laptop.set_note(1, "Mine")
    laptop.sync()
    for text in ("A slip", "Mine"):
        laptop.set_note(1, text)
    desktop.set_note(1, "Theirs")
    in_step(laptop, desktop)
    assert {"Mine", "Theirs"} < set(desktop.paper(1).note.split("\n"))
