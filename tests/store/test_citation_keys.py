"""A citation key names its paper for good, and the user's own beats a made-up one."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from reader import ReaderError
from reader.formats.fields.citation_keys import disown_key
from reader.formats.input_files import read_file
from reader.records.export_options import ExportOptions
from reader.records.paper import Record
from reader.session import Session
from reader.store import citation_keys, note_links
from tests import samples

MAPS = Record(title="Maps of Tidal Pools", authors=["Ilo Tarsk"], venue="ICML", year=2025)
MAPS_TOO = Record(title="Maps Without Borders", authors=["Ona Tarsk"], venue="ICML", year=2025)
FENS = Record(title="Fens and Their Keepers", authors=["Ada Quill"], year=2024)
MADE_UP = "tarsk2025maps"


@pytest.fixture
def session(store):
    return Session(store)


def bring(session, *records, **fields):
    return samples.add(session.store, *(replace(r, **fields) for r in records), label="Import")


def keys(session, paper_id):
    (paper,) = session.store.papers([paper_id])
    return [paper.citation_key, *paper.other_keys]


def named(session, key):
    return note_links.resolve(session.store.db, [f"[[{key}]]"]).get(key)


def delete(session, paper_id):
    session.set_trashed([paper_id], True)
    session.empty_trash([paper_id])


def test_the_users_key_beats_a_made_up_one_and_a_second_is_added(session):
    bring(session, MAPS)
    report = bring(session, MAPS, citation_key="Tarsk:maps")
    assert (report.updated, keys(session, 1)) == (1, ["Tarsk:maps", MADE_UP])
    assert "your citation key" in report.notices[0]
    assert bring(session, MAPS, citation_key="T25").updated == 1
    assert keys(session, 1) == ["Tarsk:maps", "T25", MADE_UP]
    assert {named(session, key) for key in ("tarsk:MAPS", "T25", MADE_UP)} == {1}
    again = bring(session, MAPS, citation_key="T25")
    assert (again.unchanged, again.notices) == (1, [])


def test_undo_takes_a_key_back_but_gives_it_to_no_other(session):
    bring(session, MAPS)
    bring(session, MAPS, citation_key="mine")
    session.undo()
    assert (keys(session, 1), named(session, "mine")) == ([MADE_UP], 1)
    (notice,) = bring(session, FENS, citation_key="mine").notices
    assert (keys(session, 2), MAPS.title in notice) == (["mine-2"], True)
    bring(session, MAPS, citation_key="mine")
    assert keys(session, 1) == ["mine", MADE_UP]


def test_an_own_key_that_looks_made_up_stays_the_main_one(session):
    bring(session, MAPS, citation_key=MADE_UP)
    bring(session, MAPS, citation_key="later")
    assert keys(session, 1) == [MADE_UP, "later"]


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_made_up_key_yields_after_its_makings_have_changed(session, by_hand):
    bring(session, MAPS, year=None)
    session.edit(1, {"year": 2025}) if by_hand else bring(session, MAPS)
    bring(session, MAPS, citation_key="mine")
    assert keys(session, 1) == ["mine", "tarskmaps"]


def test_a_downloads_key_is_not_the_users_own(session):
    downloaded = [replace(r, citation_key=r.title[:4], identifiers=[]) for r in (MAPS, FENS)]
    for record in downloaded:
        disown_key(record)
    bring(session, FENS)
    bring(session, *downloaded)
    assert (keys(session, 1), keys(session, 2)) == (["quill2024fens"], ["Maps"])
    bring(session, MAPS, citation_key="mine")
    assert keys(session, 2) == ["mine", "Maps"]


def test_pmlrs_key_in_a_file_beats_a_made_up_one_and_yields_to_the_users(session):
    bring(session, MAPS)
    bring(session, MAPS, citation_key="pmlr-v267-tarsk25a")
    assert keys(session, 1) == ["pmlr-v267-tarsk25a", MADE_UP]
    bring(session, MAPS, citation_key="Tarsk:maps")
    assert bring(session, MAPS, citation_key="pmlr-v267-tarsk25a").updated == 0
    assert keys(session, 1)[0] == "Tarsk:maps"


def test_a_clash_names_both_papers_and_the_key_that_was_given(session):
    bring(session, MAPS, citation_key="wang2024")
    (notice,) = bring(session, FENS, citation_key="Wang2024", note="[[Wang2024]]").notices
    assert all(each in notice for each in (MAPS.title, FENS.title, "“Wang2024-2”"))
    assert session.store.papers([2])[0].note == "[[Wang2024-2]]"
    bring(session, FENS, citation_key="quill")
    assert keys(session, 2) == ["quill", "Wang2024-2"]


def test_a_made_up_key_leaves_room_for_one_that_the_file_brings_later(session):
    assert bring(session, MAPS, replace(FENS, citation_key=MADE_UP)).notices == []
    assert (keys(session, 1), keys(session, 2)) == ([f"{MADE_UP}-2"], [MADE_UP])


def test_a_key_that_latex_cannot_cite_is_reported(session):
    (notice,) = bring(session, MAPS, citation_key="a#b").notices
    assert "“a#b”" in notice and MADE_UP in notice


@pytest.mark.parametrize(
    "remove", [lambda s: s.set_trashed([1], True), lambda s: delete(s, 1), Session.undo]
)
def test_no_key_is_reused_and_the_same_paper_gets_its_own_back(session, remove):
    bring(session, MAPS)
    remove(session)
    (notice,) = bring(session, MAPS_TOO).notices
    assert all(each in notice for each in (MAPS.title, MAPS_TOO.title, f"{MADE_UP}-2"))
    assert named(session, MADE_UP) != 2
    bring(session, MAPS, authors=["I. Tarsk"], url="https://elsewhere.example/maps")
    assert session.store.papers([named(session, MADE_UP)])[0].title == MAPS.title


def test_papers_that_come_again_in_another_order_get_the_same_keys(session):
    bring(session, MAPS, MAPS_TOO, replace(FENS, citation_key="mine", other_keys=["too"]))
    session.undo()
    assert bring(session, FENS, MAPS_TOO, MAPS).notices == []
    assert [keys(session, i) for i in (4, 5, 6)] == [["mine", "too"], [f"{MADE_UP}-2"], [MADE_UP]]


def test_an_edited_key_stays_until_it_is_removed_and_even_then_is_reserved(session):
    bring(session, MAPS, FENS)
    session.edit(1, {"citation_key": "maps"})
    assert keys(session, 1) == ["maps", MADE_UP]
    with pytest.raises(ReaderError, match="belongs to"):
        session.edit(2, {"other_keys": [MADE_UP.upper()]})
    session.edit(1, {"other_keys": ["atlas"]})
    bring(session, MAPS_TOO)
    assert (keys(session, 1), keys(session, 3)) == (["maps", "atlas"], [f"{MADE_UP}-2"])
    assert named(session, MADE_UP) == 1


def test_undoing_an_earlier_edit_loses_no_key_that_came_before_it(session):
    bring(session, MAPS)
    session.edit(1, {"citation_key": "first"})
    first = session.history()[0].id
    session.edit(1, {"citation_key": "second"})
    session.undo(first)
    assert keys(session, 1) == ["second", MADE_UP]


def test_a_key_that_was_given_anew_by_hand_stays_when_its_old_paper_returns(session):
    bring(session, FENS)
    bring(session, MAPS, citation_key="k")
    session.undo()
    session.edit(1, {"citation_key": "k"})
    report = session.redo(2)
    assert (keys(session, 1)[0], keys(session, 2)) == ("k", ["k-2"])
    assert "“k-2”" in report.notices[0]


@pytest.mark.parametrize("part", [Session.undo, lambda s: s.set_trashed([2], False)])
def test_a_merge_keeps_all_keys_and_parting_gives_them_back(session, part):
    bring(session, MAPS, replace(FENS, citation_key="mine", other_keys=["too"]))
    session.merge(1, 2)
    assert keys(session, 1) == ["mine", MADE_UP, "too"]
    assert {named(session, key) for key in ("mine", MADE_UP, "too")} == {1}
    assert bring(session, FENS, citation_key="mine").notices == []
    part(session)
    assert (keys(session, 1), keys(session, 2)) == ([MADE_UP], ["mine", "too"])


def test_the_keys_of_merged_papers_outlast_the_trash(session):
    bring(session, MAPS, MAPS_TOO, FENS)
    session.merge(2, 3)
    session.merge(1, 2)
    before = keys(session, 1)
    session.empty_trash([2, 3])
    assert keys(session, 1) == before == [MADE_UP, "quill2024fens", f"{MADE_UP}-2"]
    session.undo()
    assert (keys(session, 1), citation_keys.shared(session.store.db)) == (before, {})


@pytest.mark.parametrize("name", ["all.jsonl", "all.bib"])
def test_exports_carry_every_key(session, library, tmp_path, name):
    bring(session, MAPS, MAPS_TOO, FENS)
    session.edit(1, {"citation_key": "mine"})
    session.merge(1, 2)
    library.export(tmp_path / name)
    with Session.open(tmp_path / "other") as other:
        assert other.import_file(tmp_path / name).report.notices == []
        assert keys(other, 1) == ["mine", MADE_UP, f"{MADE_UP}-2"]
        assert other.import_file(tmp_path / name).report.updated == 0
    assert session.import_file(tmp_path / name).report.notices == []


@pytest.mark.parametrize("name", ["refs.bib", "refs.json"])
def test_a_bibliography_that_is_exported_again_keeps_its_keys(session, library, tmp_path, name):
    def entries(path):
        library.export(path)
        return [record.citation_key for record in read_file(path).records]

    bring(session, MAPS, FENS)
    assert entries(tmp_path / name) == [MADE_UP, "quill2024fens"]
    bring(session, MAPS, citation_key="mine")
    bring(session, FENS, citation_key="Quill2024Fens")
    for _ in range(2):
        assert entries(tmp_path / name) == ["mine", MADE_UP, "Quill2024Fens"]
    assert entries(tmp_path / f"new-{name}") == ["mine", "Quill2024Fens"]


def test_another_librarys_made_up_key_beats_none_here(session, library, tmp_path):
    bring(session, MAPS_TOO, MAPS)
    library.export(file := tmp_path / "one.jsonl", [2])
    with Session.open(tmp_path / "other") as other:
        bring(other, MAPS)
        other.import_file(file)
        assert keys(other, 1) == [MADE_UP, f"{MADE_UP}-2"]


def test_the_migration_reserves_the_keys_of_papers_that_are_gone(tmp_path):
    release = Path(__file__).parents[1] / "releases/2/library"
    with Session.open(shutil.copytree(release, tmp_path / "library")) as session:
        (key,) = session.store.db.execute("SELECT key FROM reserved_keys WHERE role = 0").fetchone()
        (notice,) = bring(session, FENS, citation_key=key).notices
        assert "Gone for Good" in notice


def test_the_migration_reserves_a_key_that_was_edited_away(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "releases/2/library", tmp_path / "library")
    edit = [["papers", [3], {"citation_key": "Earlier"}, {"citation_key": "later"}]]
    with closing(sqlite3.connect(folder / "library.db")) as db, db:
        for number, steps in ((1, b"damaged"), (2, zlib.compress(json.dumps(edit).encode()))):
            db.execute("UPDATE operations SET steps = ? WHERE id = ?", [steps, number])
    with Session.open(folder) as session:
        assert named(session, "earlier") == 3


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"year": 2019}, "mine"),
        ({"title": "Maps of Tidl Pools"}, "mine"),
        ({"title": "Maps of Tidal Pools at Scale"}, "mine"),
        ({"title": "Maps of Frozen Lakes"}, "mine-2"),
        ({"title": "Maps of Tidal Pools II"}, "mine-2"),
        ({"authors": ["Ona Vell"]}, "mine-2"),
    ],
)
def test_an_entry_that_was_corrected_after_an_undo_keeps_its_key(session, change, key):
    bring(session, MAPS, citation_key="mine")
    session.undo()
    bring(session, MAPS, citation_key="mine", **change)
    assert keys(session, 2) == [key]


def test_a_new_bibliography_has_an_entry_for_each_key_of_the_users_own(session, tmp_path):
    for key in ("", "mine", "also:mine"):
        bring(session, MAPS, citation_key=key)
    session.export(None, tmp_path / "new.bib", "bibtex", ExportOptions())
    written = read_file(tmp_path / "new.bib").records
    assert [each.citation_key for each in written] == ["mine", "also:mine"]
