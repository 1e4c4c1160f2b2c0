"""Citation keys last for good on every computer."""

import gzip
from dataclasses import replace

import pytest

from tests.store.test_citation_keys import FENS, MADE_UP, MAPS, MAPS_TOO, delete, keys, named
from tests.sync.computers import in_step


@pytest.fixture
def two(computer):
    laptop, desktop = computer("laptop"), computer("desktop")
    laptop.add(FENS)
    in_step(laptop, desktop)
    return laptop, desktop


@pytest.mark.slow
def test_one_paper_keeps_the_key_that_each_computer_gave_it(two, computer):
    laptop, desktop = two
    laptop.add(MAPS)
    desktop.add(replace(MAPS, citation_key="mine"))
    in_step(laptop, desktop, computer("third"))
    assert keys(laptop, 2) == ["mine", MADE_UP]


def test_keys_that_were_given_apart_are_all_kept(two):
    laptop, desktop = two
    laptop.edit(1, {"citation_key": "first"})
    desktop.add(replace(FENS, citation_key="second"))
    in_step(laptop, desktop)
    assert keys(desktop, 1) == ["first", "quill2024fens", "second"]


def test_an_undone_key_leaves_the_other_computer_and_stays_reserved_there(two):
    laptop, desktop = two
    laptop.edit(1, {"citation_key": "typo"})
    in_step(laptop, desktop)
    laptop.undo()
    in_step(laptop, desktop)
    desktop.add(replace(MAPS, citation_key="typo"))
    assert (keys(desktop, 1), keys(desktop, 2)) == (["quill2024fens"], ["typo-2"])


@pytest.mark.parametrize("heard_of_it", ["both", "the folder", "nobody"])
def test_a_deleted_papers_key_is_reserved_on_the_other_computer(computer, shared, heard_of_it):
    laptop, desktop = two = computer("laptop"), computer("desktop")
    laptop.add(FENS, MAPS)
    for each in {"both": two, "the folder": [laptop], "nobody": []}[heard_of_it]:
        each.sync()
    delete(laptop, 2)
    in_step(laptop, desktop)
    sent = b"".join(gzip.decompress(path.read_bytes()) for path in shared.rglob("*.batch"))
    assert (MAPS.title.encode() in sent) == (heard_of_it != "nobody")
    (notice,) = desktop.add(MAPS_TOO).notices
    desktop.add(MAPS)
    assert f"{MADE_UP}-2" in notice
    assert desktop.titled(MAPS.title).citation_key == MADE_UP
    desktop.sync()
    assert laptop.sync().notices == []
    in_step(laptop, desktop)


def test_a_link_to_a_deleted_paper_never_leads_to_one_that_got_its_key_elsewhere(two):
    laptop, desktop = two
    laptop.add(MAPS)
    laptop.set_note(1, f"[[{MADE_UP}]]")
    delete(laptop, 2)
    desktop.add(MAPS_TOO)
    desktop.sync()
    (notice,) = laptop.sync().notices
    assert MAPS.title in notice and MAPS_TOO.title in notice
    in_step(laptop, desktop)
    assert desktop.paper(1).note == f"[[{MAPS.title}]]"


def test_an_earlier_key_stays_with_the_paper_that_had_it_first(two):
    laptop, desktop = two
    laptop.add(MAPS)
    laptop.edit(2, {"citation_key": "maps"})
    desktop.add(MAPS_TOO)
    in_step(laptop, desktop)
    assert desktop.paper(named(desktop, MADE_UP)).title == MAPS.title


@pytest.mark.slow
def test_a_merge_and_its_emptying_travel_without_a_clash(two):
    laptop, desktop = two
    laptop.add(replace(MAPS, citation_key="mine"))
    desktop.set_note(1, "[[mine]] [[quill2024fens]]")
    in_step(laptop, desktop)
    for step in (lambda: laptop.merge(1, 2), lambda: laptop.empty_trash([2])):
        step()
        laptop.sync()
        assert not any("Two papers" in n or "once named" in n for n in desktop.sync().notices)
        in_step(laptop, desktop)
        assert keys(desktop, 1) == ["mine", "quill2024fens"]
    assert desktop.paper(1).note == "[[mine]] [[quill2024fens]]"


def test_a_duplicate_that_a_note_from_elsewhere_saves_has_its_own_key(two):
    laptop, desktop = two
    laptop.add(replace(MAPS, citation_key="mine"))
    in_step(laptop, desktop)
    laptop.merge(1, 2)
    desktop.set_note(2, "No duplicate")
    in_step(laptop, desktop)
    assert (keys(desktop, 1), keys(desktop, 2)) == (["quill2024fens"], ["mine"])
