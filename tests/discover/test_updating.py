import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from reader.discover import is_stale, update_model
from reader.records.paper import Record
from reader.system.errors import ReaderError, StorageError
from reader.system.processes import Child
from tests.discover.shelves import BREAD, CORAL, STEAM, made_up, open_shelf, papers


def test_without_a_model_answers_are_empty_until_one_is_built(shelve):
    shelf = shelve(papers(5), built=False)
    shelf.star([1])
    discovery = shelf.discovery
    assert is_stale(shelf.store) and not discovery.ready
    answers = discovery.similar(1, 5), discovery.recommend(), discovery.more_like([1])
    assert not any(map(len, (*answers, discovery.topics(), *discovery.points())))
    assert discovery.reasons([2]) == [None]
    assert discovery.topics() is discovery.topics()
    assert not shelf.cached()

    reports = []
    shelf.update(progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(reports) and (reports[0], reports[-1]) == (0, 1)
    assert discovery.ready and not is_stale(shelf.store)
    assert len(discovery.recommend()) == 24


def test_the_map_may_come_later(shelve):
    shelf = shelve(papers(5), built=False)
    shelf.update(with_map=False)
    assert is_stale(shelf.store) and not is_stale(shelf.store, with_map=False)
    version, topics = shelf.discovery.version, shelf.discovery.topics()
    assert len(shelf.discovery.points().ids) == 0
    shelf.update()
    assert len(shelf.discovery.points().ids) == 25
    assert shelf.discovery.version != version
    assert shelf.discovery.topics() is topics


def test_suggestions_come_before_topics_and_the_earlier_topics_stand_in(shelve):
    shelf = shelve(papers(5), built=False)
    shelf.update(with_topics=False)
    assert is_stale(shelf.store, with_map=False) and not is_stale(shelf.store, with_topics=False)
    assert shelf.subjects(shelf.discovery.similar(1, 4)) == [CORAL] * 4
    assert not shelf.discovery.topics()
    shelf.add([made_up(STEAM, 100)])
    shelf.update(with_map=False)
    topics = shelf.titles_by_topic()
    assert 26 in shelf.discovery.topics()[STEAM]

    shelf.add([Record(title=f"Glacier retreat in {1900 + number}") for number in range(8)])
    shelf.update(with_topics=False)
    assert shelf.titles_by_topic() == topics
    shelf.update(with_map=False)
    assert len(shelf.discovery.topics()["Glacier retreat"]) == 8


def answers_of(discovery):
    found = discovery.similar(1, 5), discovery.recommend(), discovery.more_like([1])
    return [len(each) > 0 for each in (*found, discovery.topics(), discovery.points().ids)]


def test_a_model_of_a_small_part_of_the_library_gives_no_answers(shelve):
    shelf = shelve(papers(5))
    shelf.star([1])
    assert all(answers_of(shelf.discovery))
    shelf.add([made_up(CORAL, number) for number in range(100, 130)])
    assert not any(answers_of(shelf.discovery))
    assert not shelf.discovery.ready and shelf.discovery.version is None
    shelf.trash(range(26, 56))
    assert all(answers_of(shelf.discovery))
    shelf.update()
    shelf.trash(range(26, 56), False)  # folded in, but by the few papers' terms and themes
    assert not any(answers_of(shelf.discovery))
    shelf.update(with_topics=False)
    assert answers_of(shelf.discovery) == [True, True, True, False, False]
    shelf.update()
    assert all(answers_of(shelf.discovery))


def test_marks_leave_the_model_alone(shelf):
    version = shelf.discovery.version
    shelf.star([1])
    shelf.trash([2])
    assert not is_stale(shelf.store)
    shelf.update()
    assert shelf.discovery.version == version


def test_an_outdated_model_answers_for_the_papers_it_knows(shelf):
    shelf.add([made_up(CORAL, 100)])
    shelf.star([1, 141])
    assert is_stale(shelf.store)
    assert sorted(shelf.discovery.recommend()) == list(range(2, 141))
    assert len(shelf.discovery.similar(141, 5)) == 0


def test_a_model_of_another_epoch_is_not_used(shelf):
    assert shelf.discovery.ready
    with shelf.store.writing():
        shelf.store.db.execute("UPDATE state SET epoch = 'restored'")
    assert is_stale(shelf.store) and not shelf.discovery.ready
    assert shelf.discovery.topics() == {}
    shelf.update()
    assert shelf.discovery.ready and not is_stale(shelf.store)


def test_a_few_changes_move_nothing_else(shelf):
    before = shelf.discovery.points()
    names = list(shelf.discovery.topics())
    retitled, rewritten = shelf.on(CORAL)[:2]
    shelf.edit(retitled, title=shelf.store.papers([retitled])[0].title + " (revised)")
    bread = made_up(BREAD, 200)
    shelf.edit(rewritten, title=bread.title, abstract=bread.abstract)
    shelf.add([made_up(STEAM, 100)])
    shelf.update()

    after, topics = shelf.discovery.points(), shelf.discovery.topics()
    assert sorted(topics) == sorted(names)
    assert retitled in topics[CORAL] and rewritten in topics[BREAD] and 141 in topics[STEAM]
    assert before.ids[(before.xy != after.xy[:140]).any(axis=1)].tolist() == [rewritten]
    nearest = np.linalg.norm(after.xy[:140] - after.xy[140], axis=1).argmin()
    assert shelf.subjects([after.ids[nearest]]) == [STEAM]
    assert shelf.subjects(shelf.discovery.similar(rewritten, 5)) == [BREAD] * 5
    assert shelf.subjects(shelf.discovery.more_like([141])[:28]) == [STEAM] * 28
    assert [path.suffix for path in shelf.cached()] == [".model", ".changes", ".map"]


def test_folding_in_leaves_the_learnt_file_alone_and_ends_the_same_in_any_steps(shelf, shelve):
    def change(shelf, then):
        shelf.add([Record(title="Zebra yeast on glacier dough")])
        then()
        shelf.edit(3, title="Aardvark piston", abstract="A glacier boiler and a zebra valve.")
        then()
        shelf.add([made_up(CORAL, 100), Record(title="Aardvark and walrus")])
        then()
        shelf.edit(141, title="Zebra yeast on a walrus")
        shelf.update()
        return [shelf.discovery.similar(each, 9).tolist() for each in (1, 3, 141, 142, 143)]

    (learnt,) = shelf.cached(".model")
    written = learnt.stat().st_mtime_ns
    in_steps = change(shelf, shelf.update)
    assert in_steps == change(shelve(papers(28)), lambda: None)
    assert 143 in in_steps[1] and sorted(in_steps[-1]) == [3, 141]
    assert learnt.stat().st_mtime_ns == written
    assert shelf.discovery.reasons([143, 1, 141], [2, 3]) == [
        (3, ["Aardvark"]),
        shelf.discovery.reasons([1], [2])[0],
        (3, ["Zebra"]),
    ]


def test_a_copy_of_the_database_that_went_its_own_way_is_noticed(shelf, tmp_path):
    with open_shelf(shutil.copytree(shelf.folder, tmp_path / "copy"), []) as copy:
        shelf.add([made_up(CORAL, 100)])
        shelf.update()
        copy.add([made_up(STEAM, 100)])
        copy.add([made_up(BREAD, 100)])
        shutil.copytree(shelf.store.paths.cache, copy.store.paths.cache, dirs_exist_ok=True)
        copy.update()
        assert copy.subjects(copy.discovery.similar(141, 5)) == [STEAM] * 5


@pytest.mark.parametrize("edited_here", [1, 2])
def test_so_is_one_in_which_an_older_paper_was_edited(shelf, tmp_path, edited_here):
    with open_shelf(shutil.copytree(shelf.folder, tmp_path / "copy"), []) as copy:
        shelf.edit(edited_here, title="Reefs")
        shelf.update()
        other = made_up(STEAM, 100)
        copy.edit(1, title=other.title, abstract=other.abstract)
        shutil.copytree(shelf.store.paths.cache, copy.store.paths.cache, dirs_exist_ok=True)
        copy.update()
        assert copy.subjects(copy.discovery.similar(1, 5)) == [STEAM] * 5


def test_papers_added_one_by_one_on_a_new_subject_find_each_other(shelf):
    for title in ("Glacier crevasses", "Mapping glacier retreat"):
        shelf.add([Record(title=title)])
        shelf.update()
    assert shelf.discovery.similar(141, 5).tolist() == [142]
    assert shelf.discovery.more_like([142])[0] == 141
    assert shelf.discovery.points().topic[-2:].tolist() == [-1, -1]


def test_a_paper_that_is_gone_leaves_the_model(shelf):
    with shelf.store.writing():
        shelf.store.db.execute("DELETE FROM papers WHERE id = 2")
    shelf.edit(1, year=1999)
    shelf.update()
    assert shelf.discovery.points().ids.tolist() == [1, *range(3, 141)]
    assert shelf.subjects(shelf.discovery.more_like([1])[:26]) == [CORAL] * 26


def test_many_small_changes_add_up_to_learning_afresh(shelf):
    for number in range(8):
        assert "Glacier retreat" not in shelf.discovery.topics()
        shelf.add([Record(title=f"Glacier retreat in {1900 + number}")])
        shelf.update(with_map=False)
    assert len(shelf.discovery.topics()["Glacier retreat"]) == 8


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 0x40]) + data[place + 1 :]


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".model", ".changes", ".map"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data + b"more",
        lambda data: flipped(data, 20),
        lambda data: flipped(data, len(data) // 2),
    ],
    ids=["empty", "cut short", "zeros", "longer", "header", "body"],
)
def test_a_damaged_file_is_ignored_and_rebuilt(shelf, suffix, damage):
    expected = shelf.discovery.similar(1, 5).tolist()
    if os.name == "nt":
        shelf.discovery.close()  # Windows lets nothing overwrite a mapped file
    (path,) = shelf.cached(suffix)
    path.write_bytes(damage(path.read_bytes()))
    assert is_stale(shelf.store)
    assert len(shelf.discovery.points().ids) == 0
    assert shelf.discovery.similar(1, 5).tolist() == (expected if suffix == ".map" else [])
    shelf.update()
    assert not is_stale(shelf.store)
    assert shelf.discovery.similar(1, 5).tolist() == expected
    assert len(shelf.discovery.points().ids) == 140


@pytest.mark.slow
def test_a_cache_of_another_format_is_rebuilt(shelf, monkeypatch):
    monkeypatch.setattr("reader.discover.array_file.FORMAT", 0)
    assert is_stale(shelf.store)
    shelf.update()
    assert not is_stale(shelf.store)


@pytest.mark.slow
def test_a_deleted_cache_is_rebuilt_the_same(shelf):
    topics, xy = shelf.titles_by_topic(), shelf.discovery.points().xy
    shelf.discovery.close()
    shutil.rmtree(shelf.store.paths.cache)
    assert not shelf.discovery.ready
    shelf.update()
    assert shelf.titles_by_topic() == topics
    assert (shelf.discovery.points().xy == xy).all()


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only")])
def test_a_disk_that_refuses_is_explained_and_the_old_model_stays(shelf, monkeypatch, code, cause):
    def refuse(descriptor):
        raise OSError(code, os.strerror(code))

    shelf.add([made_up(CORAL, 100)])
    before = shelf.cached()
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(StorageError, match=f"discover.*{cause}"):
        shelf.update()
    assert shelf.cached() == before
    assert len(shelf.discovery.similar(1, 5)) == 5


def test_files_that_cannot_be_removed_yet_go_with_a_later_update(shelf, monkeypatch):
    mapped, unlink = shelf.cached(), Path.unlink

    def as_on_windows(path, missing_ok=False):
        if path in mapped:
            raise PermissionError(errno.EACCES, "in use")
        unlink(path, missing_ok)

    shelf.add([made_up(CORAL, 100)])
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", as_on_windows)
        shelf.update()
    assert len(shelf.cached()) == 5
    shelf.edit(1, year=1999)
    shelf.update()
    assert len(shelf.discovery.similar(141, 5)) == 5
    assert len(shelf.cached()) == 3


@pytest.mark.slow
def test_a_killed_update_blocks_nothing_and_concurrent_ones_build_once(shelve):
    shelf = shelve(papers(28), built=False)
    killed = Child(update_model, shelf.folder)
    with suppress(ReaderError):
        killed.result(lambda done, total: done and killed.stop())
    assert is_stale(shelf.store)
    (shelf.store.paths.cache / "discover" / ".0123.partial").write_bytes(b"half")
    for child in [Child(update_model, shelf.folder) for _ in range(2)]:
        child.result()
    assert not is_stale(shelf.store)
    assert [path.name[:9] for path in shelf.cached()] == ["000000001", "000000002", "000000002"]
