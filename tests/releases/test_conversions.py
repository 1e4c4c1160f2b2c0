"""Highlights that quote HTML tags, and flags among identifiers, at each way into a library.

`2/tagged/library` began in release 1, with Moss, Sedge and Lichen. Each has two highlights, and
`from-release-1.jsonl` is its export. Release 2 then imported Heather and Fern from another such
export, highlighted one of Moss's passages again, removed Fern's long highlight, edited notes,
imported a list, deleted Lichen and a listed paper, and synced through `2/tagged/shared`.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from reader import Highlight, Library
from reader.markup import plain_text
from reader.markup.anchors import locate_exactly
from reader.records.flags import is_flag
from reader.store import Store, steps
from reader.store.transaction import Step
from tests.sync.computers import Computer, in_step, write_batch

TAGGED = Path(__file__).parent / "2/tagged"
LONG = "We weigh reeds " + "at dawn, at noon and at dusk, " * 8 + "and find them light."
QUOTES = {
    "Moss": ["dry moss", LONG],
    "Sedge": ["dry sedge", LONG],
    "Heather": ["dry heather", LONG],
    "Fern": ["dry fern"],
}


@pytest.fixture
def computer(tmp_path):
    shared, made = shutil.copytree(TAGGED / "shared", tmp_path / "shared"), []

    def make(name, *, is_old=True):
        if is_old:
            shutil.copytree(TAGGED / "library", tmp_path / name)
            (tmp_path / name / "sync-folder.txt").write_bytes(bytes(shared))
        made.append(Computer(tmp_path, name, shared))
        return made[-1]

    yield make
    for each in made:
        each.close()


def quotes(computer):
    marked = [paper for paper in computer.papers if paper.highlights]
    assert all(locate_exactly(plain_text(p.abstract), h) for p in marked for h in p.highlights)
    return {p.title.split()[0]: [each.quote for each in p.highlights] for p in marked}


def flags(computer):
    """The kinds of flag that there are, none of which may be among the identifiers."""
    db = computer.store.db
    assert not any(is_flag(key) for (key,) in db.execute("SELECT key FROM identifiers"))
    return {flag.partition(":")[0] for (flag,) in db.execute("SELECT flag FROM flags")}


def undo(computer, number):
    with Library.open(computer.folder) as library:
        return library.undo(number).notices


def test_the_migration_converts_both(computer):
    laptop = computer("laptop")
    assert quotes(laptop) == QUOTES
    assert sorted(laptop.paper(1).highlights[0].comment.split("\n")) == ["from 1", "from 2"]
    assert flags(laptop) == {"listed", "marks", "note", "personal-keywords"}
    assert laptop.paper(6).flags == ["listed:arxiv:2401.00001"]
    assert "listed:arxiv:2401.00001" in laptop.paper(6).as_json()["identifiers"]


def test_an_undo_brings_them_back_converted(computer):
    laptop = computer("laptop")
    assert undo(laptop, 10) == undo(laptop, 3) == []
    assert quotes(laptop) == QUOTES | {"Lichen": ["dry lichen", LONG], "Fern": ["dry fern", LONG]}
    assert (laptop.paper(8).flags, len(flags(laptop))) == (["listed:arxiv:2401.00003"], 4)
    assert undo(laptop, 1) == ["2 papers were removed."]


def test_an_undo_brings_back_the_comments_of_both_highlights_of_a_passage(computer, tmp_path):
    shutil.copytree(TAGGED / "library", tmp_path / "laptop")
    with closing(sqlite3.connect(tmp_path / "laptop/library.db")) as db, db:
        db.row_factory = sqlite3.Row
        rows = [dict(row) for row in db.execute("SELECT * FROM highlights WHERE paper_id = 1")]
        removals = [Step("highlights", (r.pop("paper_id"), r.pop("uid")), r, None) for r in rows]
        db.execute("DELETE FROM highlights WHERE paper_id = 1")
        db.execute("UPDATE operations SET steps = ? WHERE id = 3", [steps.encode(removals)])
    laptop = computer("laptop", is_old=False)
    assert (undo(laptop, 3), quotes(laptop)) == ([], QUOTES)
    assert sorted(laptop.paper(1).highlights[0].comment.split("\n")) == ["from 1", "from 2"]


def test_an_undo_takes_back_a_flag_of_release_2(computer):
    laptop = computer("laptop")
    assert undo(laptop, 5) == []
    assert "note" not in flags(laptop)


def test_an_old_export_adds_no_second_highlight(computer):
    laptop = computer("laptop")
    laptop.edit(2, {"abstract": plain_text(laptop.paper(2).abstract)})
    with Library.open(laptop.folder) as library:
        library.import_file(TAGGED / "from-release-1.jsonl")
    assert quotes(laptop) == QUOTES | {"Lichen": ["dry lichen", LONG]}


def test_old_facts_give_what_the_migration_gave(computer):
    laptop, new = computer("laptop"), computer("new", is_old=False)
    new.sync()
    assert (quotes(new), flags(new)) == (QUOTES, {"listed", "marks", "note"})
    in_step(laptop, new)
    assert quotes(laptop) == QUOTES


def test_computers_that_migrate_apart_agree_and_send_no_highlight(computer):
    laptop, desktop = computer("laptop"), computer("desktop")
    said = "SELECT item, field, clock, value FROM sync_facts WHERE kind = 'highlights'"
    before = set(laptop.store.db.execute(said))
    in_step(laptop, desktop)
    assert (quotes(laptop), set(laptop.store.db.execute(said))) == (QUOTES, before)
    for each, colour in ((laptop, "green"), (desktop, "blue")):
        each.put_highlight(1, replace(each.paper(1).highlights[0], colour=colour))
    desktop.remove_highlight(2, desktop.paper(2).highlights[0])
    in_step(laptop, desktop)
    assert quotes(laptop) == QUOTES | {"Sedge": [LONG]}


def test_a_highlights_kind_is_stored_and_exported_and_one_unknown_is_refused(computer, tmp_path):
    laptop, exported = computer("laptop"), tmp_path / "all.jsonl"
    laptop.sync()
    laptop.put_highlight(6, Highlight("Peat"))
    with Library.open(laptop.folder) as library, Store.open(laptop.folder) as store:
        library.export(exported, [6])
        assert set(store.db.execute("SELECT kind FROM highlights")) == {("text",)}
    (written,) = json.loads(exported.read_bytes())["highlights"]
    assert written["kind"] == "text"
    fact = [laptop.paper(6).uid, "highlights", f'["{written["uid"]}"]', "kind", 1, ["smell"]]
    write_batch(laptop.shared, fact)
    assert "not a valid change" in laptop.sync().problems[0]
