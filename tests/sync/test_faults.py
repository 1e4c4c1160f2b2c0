"""The folder, the clock and the library misbehave."""

import errno
import gzip
import io
import os
import shutil
import threading
import time
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader import ReaderError
from reader.store import restore
from reader.sync import batches, ledger, writers
from reader.sync.facts import RECORD, Fact, as_json, is_sound
from reader.sync.shapes import OF_LIBRARY, OF_PAPERS
from reader.system import disk, limits
from reader.system.errors import FormatError
from tests import pdfs, samples
from tests.sync.computers import YES, files_in, in_step, write_batch
from tests.sync.simulation import YEAR, Simulation


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_strangers_join_converge_and_lose_nothing(tmp_path, seed):
    done = Simulation(tmp_path, seed).run()
    assert min(done["lines kept"], done["papers kept"], done["agreed: join"])


def sent(computer, note):
    """The file that one edit travels in."""
    before = files_in(computer.shared)
    computer.set_note(1, note)
    computer.sync()
    (new,) = files_in(computer.shared).keys() - before.keys()
    return new


@pytest.mark.parametrize("size", [0, 1, 40, -3])
def test_a_cut_off_file_waits_until_it_is_whole(pair, size):
    laptop, desktop = pair
    file = sent(laptop, "Hello")
    whole = file.read_bytes()
    file.write_bytes(whole[:size])
    assert desktop.sync().notices == [f"{file} is incomplete, and is read once it is whole."]
    assert desktop.paper(1).note == ""
    file.write_bytes(whole)
    assert (desktop.sync().notices, desktop.paper(1).note) == ([], "Hello")


def test_a_late_file_leaves_no_trace(pair, tmp_path):
    laptop, desktop = pair
    sent(laptop, "a\nb")
    desktop.sync()
    late, _ = sent(laptop, "a\nc"), sent(laptop, "a\nd")
    late.rename(tmp_path / "held")
    assert desktop.sync().conflicts == 0
    (tmp_path / "held").rename(late.with_name("X (conflicted copy).BATCH.1"))
    desktop.sync()
    assert desktop.paper(1).note == "a\nd"


@pytest.mark.slow
def test_an_emptied_folder_deletes_nothing_and_is_filled_by_whoever_comes(pair, computer, shared):
    laptop, desktop = pair
    sent(laptop, "From a laptop that is never seen again")
    desktop.sync()
    shutil.rmtree(shared / "abstract-reader-sync")
    desktop.sync()
    third = computer("third")
    third.sync()
    assert third.contents() == laptop.contents()


def test_an_unmounted_folder_is_not_made_again(pair, shared, tmp_path):
    laptop, desktop = pair
    shared.rename(tmp_path / "away")
    laptop.set_starred([1], True)
    with pytest.raises(ReaderError, match="shared: there is no such folder"):
        laptop.sync()
    (tmp_path / "away").rename(shared)
    in_step(laptop, desktop)
    assert desktop.paper(1).starred


def test_a_full_folder_is_still_read(pair, shared, monkeypatch):
    def full(temporary, path, settle=disk.settle):
        if path.is_relative_to(shared):
            raise OSError(errno.ENOSPC, "")
        settle(temporary, path)

    laptop, desktop = pair
    sent(laptop, "Hello")
    desktop.set_starred([1], True)
    before = files_in(shared)
    with monkeypatch.context() as patch:
        patch.setattr(disk, "settle", full)
        assert "the disk is full" in str(desktop.synced().failure)
    assert (desktop.paper(1).note, files_in(shared)) == ("Hello", before)
    in_step(desktop, laptop)
    assert laptop.paper(1).starred


@pytest.mark.slow
def test_a_placeholder_that_blocks_holds_nothing_else_up(pair, monkeypatch):
    def blocking(path, *arguments, real=Path.open, **options):
        if path == stuck:
            released.wait()
            return io.BytesIO()
        return real(path, *arguments, **options)

    laptop, desktop = pair
    stuck, released = sent(laptop, "Hello"), threading.Event()
    laptop.set_starred([2], True)
    laptop.sync()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SYNC_SECONDS", 2)
        patch.setattr(Path, "open", blocking)
        patch.setattr("reader.sync.folder._SECONDS_AFTER_A_WAIT", 2)
        problems = desktop.sync().problems
        released.set()
    assert problems == [f"{stuck} was left out: it has not been downloaded yet."]
    assert desktop.paper(2).starred
    in_step(desktop, laptop)


@pytest.mark.slow
def test_a_damaged_pdf_is_never_stored_and_is_sent_again(pair, shared, tmp_path):
    laptop, desktop = pair
    laptop.attach(1, pdfs.write(tmp_path / "a.pdf"))
    laptop.sync()
    (copy,) = shared.rglob("*.pdf")
    copy.write_bytes(b"x" * copy.stat().st_size)
    os.utime(copy, (1, 1))
    assert desktop.sync().notices == ["1 PDF has not arrived."]
    assert not list(desktop.store.paths.files.iterdir())
    assert (laptop.sync().pdfs_sent, desktop.sync().pdfs_received) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("added", [b"", b"% written by another program"])
def test_a_damaged_pdf_here_is_repaired_from_the_folder(pair, tmp_path, added):
    laptop, desktop = pair
    original = pdfs.write(tmp_path / "a.pdf").read_bytes()
    laptop.attach(1, tmp_path / "a.pdf")
    in_step(laptop, desktop)
    (file,) = desktop.store.paths.files.iterdir()
    file.write_bytes(changed := original.replace(b"Harbours", b"Harbourz") + added)
    os.utime(file, (1, 1))
    report = desktop.sync()
    (aside,) = desktop.folder.glob("damaged-*.pdf")
    assert (file.read_bytes(), aside.read_bytes()) == (original, changed)
    assert (report.pdfs_received, str(aside) in report.notices[0]) == (1, True)
    assert desktop.sync().notices == []


@pytest.mark.slow
@pytest.mark.parametrize("years", [-30, 30])
def test_a_change_made_later_wins_over_a_wrong_clock(pair, monkeypatch, years):
    laptop, desktop = pair
    with monkeypatch.context() as patch:
        patch.setattr(time, "time_ns", lambda now=time.time_ns: now() + years * YEAR)
        laptop.set_status([1], "read")
        laptop.sync()
    for status, each in (("dismissed", desktop), ("unread", laptop)):
        in_step(desktop, laptop)
        each.set_status([1], status)
        in_step(desktop, laptop)
        assert laptop.paper(1).status == status


@pytest.mark.slow
@pytest.mark.parametrize("has_same_id", [False, True])
def test_a_copy_of_a_library_becomes_a_computer_of_its_own(pair, computer, tmp_path, has_same_id):
    laptop, desktop = pair
    shutil.copytree(laptop.folder, tmp_path / "copy")
    copy = computer("copy")
    if has_same_id:
        shutil.copy(*(writers._file(each.store.paths) for each in (laptop, copy)))
    laptop.set_note(1, "Here")
    copy.set_note(2, "There")
    copy.sync(YES)
    in_step(laptop, copy, desktop)
    assert [desktop.paper(n).note for n in (1, 2)] == ["Here", "There"]
    assert len({writers.writer_of(each.store.paths).id for each in (laptop, copy)}) == 2


def test_a_newer_releases_batch_waits_and_its_unknown_facts_are_passed_on(pair, shared):
    laptop, _ = pair
    uid = laptop.paper(1).uid
    newer = write_batch(shared, ["?"], format=3)
    record = {"origin": "o", "rank": 1, "added_at": "2030-01-01 00:00:00", "keys": [], "fields": {}}
    write_batch(shared, ["a" * 32, "record", "x", "a later field", 1, record])
    write_batch(shared, [uid, "moods", "", "", 1, {"glad": 1}], [uid, "stars", "[]", "", 1, []])
    assert laptop.sync().problems == [
        f"{newer} was left out: it is from a newer Abstract Reader, so update this one."
    ]
    assert laptop.paper(1).starred
    shutil.rmtree(newer.parent)
    laptop.sync()
    assert any(b'{"glad": 1}' in gzip.decompress(file.read_bytes()) for file in files_in(shared))


@pytest.mark.parametrize(
    "fact",
    [
        ["pdfs", '["../../library.db"]', "", 1, ["a.pdf", 1, 1, 1]],
        ["highlights", f'["{"a" * 32}"]', "anchor", 1, ["q", "", "", 1, "/x", "[[1,0,0,1,1]]", 0]],
        ["highlights", f'["{"a" * 32}"]', "anchor", 1, ["q", "", "", 1, "", "[]", 0]],
        ["stars", "[]", "stage", 1, ["'; DROP TABLE papers"]],
        ["stars", "[]", "place", 1, [float("nan")]],
        ["stars", "[]", "", 2**63, []],
        ["notes", "[]", "wording:a", 1, "\ud800"],
        ["edit", "", "authors", 1, ["not a list"]],
        ["record", "a", "", 1, {"fields": {"title": 5}}],
        ["stars"],
    ],
)
def test_a_batch_with_a_bad_line_is_left_out_whole(pair, shared, fact):
    laptop, _ = pair
    before, uid = laptop.contents(), laptop.paper(1).uid
    file = write_batch(shared, [uid, "statuses", "[]", "", 1, ["read"]], [uid, *fact])
    assert laptop.sync().problems == [f"{file} was left out: line 3 is not a valid change."]
    assert laptop.contents() == before


@pytest.mark.parametrize("name", ["\ud800", "a\nb", "", None, "x" * 65], ids=ascii)
def test_a_batch_with_a_bad_heading_is_left_out(pair, shared, name):
    file = write_batch(shared, computer=name)
    problem = f"{file} was left out: it was not written by Abstract Reader."
    assert pair[0].sync().problems == [problem]


def test_a_batch_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "SYNC_BATCH_BYTES", 1_000_000)
    data = batches.encode(
        batches.Heading("w", "c", {"g"}), [Fact("", "x", "", "", 1, f'"{"a" * 1_000_000}"')]
    )
    with pytest.raises(FormatError, match=r"over 1\.0 MB"):
        batches.decode(data)


@pytest.mark.slow
def test_other_files_in_the_folder_are_left_alone(pair, shared):
    laptop, _ = pair
    own = sent(laptop, "Hello").parent
    for path in (shared / "thesis.batch", own / "desktop.ini", own / ".DS_Store"):
        path.write_text("Not ours")
    before = files_in(shared)
    report = laptop.sync()
    assert (report.problems, report.notices, files_in(shared)) == ([], [], before)


UIDS = ["a" * 32, "b" * 32]
SHA = "c" * 64
atoms = st.sampled_from([None, True, 0, 1, -1, 2.5, "", "read", "[]", "yellow", SHA, *UIDS])
values = (
    atoms
    | st.lists(atoms, max_size=4)
    | st.sampled_from(
        [
            {"by": "x", "parents": {"1": [9, 9, "z"], "2": [0, 0, ""]}},
            {"by": "x", "parents": {}},
            {"origin": "o", "rank": 1, "added_at": "9999-99-99 00:00:00", "keys": [], "fields": {}},
        ]
    )
)
odd_facts = st.tuples(
    st.sampled_from([*OF_PAPERS, *OF_LIBRARY, "record", "same", "removed", "edit", "clash"]),
    st.sampled_from(["", "[]", '["read"]', f'["{SHA}"]', f'["{UIDS[0]}"]', *UIDS]),
    st.sampled_from(["", "", "pin", "citation_key", "version:1", "version:2", "wording:1"]),
    st.sampled_from([0, 2**62]),
    values,
)


@pytest.mark.slow
@given(facts=st.lists(st.tuples(st.integers(0, 3), odd_facts), min_size=40, max_size=60))
def test_no_facts_that_pass_the_checks_break_a_library(pair, shared, facts):
    laptop, untouched = pair
    subjects = ["", untouched.paper(1).uid, *UIDS]
    facts = [[subjects[number], *rest] for number, rest in facts]
    write_batch(shared, *(f for f in facts if is_sound(Fact(*f[:5], as_json(f[5])))))
    assert laptop.sync().problems == []
    assert laptop.contents()["papers"]


@pytest.mark.slow
@pytest.mark.parametrize("predates_sync", [False, True])
def test_a_restored_note_that_was_never_sent_is_no_rival_of_its_later_self(computer, predates_sync):
    laptop, desktop = computer("laptop"), computer("desktop")
    laptop.add(*samples.records(1))
    if not predates_sync:
        laptop.set_note(1, "First")
        laptop.sync()
    laptop.set_note(1, "Second")
    backup = laptop.back_up()
    laptop.set_note(1, "Third")
    in_step(laptop, desktop)
    restore.restore(laptop.store.paths, backup)
    laptop.sync(YES)
    in_step(laptop, desktop)
    assert desktop.paper(1).note == "Third"


def test_of_two_records_with_one_clock_the_greater_json_holds(store):
    """Not the greater compressed value, which would depend on each computer's zlib."""
    values = [as_json({"origin": "ab" * size, "rank": size}) for size in range(1, 40)]
    with store.writing():
        for number, pair in enumerate(permutations(values[::4], 2)):
            for value in pair:
                fact = Fact("uid", RECORD, str(number), "", 0, value)
                ledger.learn(store.db, [fact], "batch", ledger.News(set(), set(), [], []))
            ledger.register(store.db, ["uid"])
            (facts,) = ledger.of_papers(store.db, "uid", ["uid"])
            assert facts.winner(RECORD, str(number), "").value == max(pair)


@pytest.mark.slow
def test_an_annotation_far_off_its_page_spoils_no_batch(pair, tmp_path):
    laptop, desktop = pair
    page = pdfs.front().mark("Harbours", "Far away")
    page.annotations[0] |= {"Rect": (0, 0, 2e9, 2e9), "QuadPoints": (0, 2e9, 2e9, 2e9, 0, 0, 9, 0)}
    laptop.attach(1, pdfs.write(tmp_path / "a.pdf", [page]))
    laptop.sync()
    assert desktop.sync().problems == []
    assert "Far away" in desktop.paper(1).own_words
