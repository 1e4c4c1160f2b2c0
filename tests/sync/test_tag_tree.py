"""Moving a tree of tags while another computer works in it."""

import pytest

from reader.session import earlier_wordings
from reader.store import views
from reader.store.tags import Tag
from tests.sync.computers import in_step


@pytest.mark.slow
def test_a_move_travels_and_loses_nothing_done_elsewhere_meanwhile(pair):
    laptop, desktop = pair
    laptop.set_tagged([1], True, ["ml/text", "ml/vision"])
    laptop.pin_tag("ml/text", 2)
    laptop.colour_tag("ml", "teal")
    laptop.set_tag_note("ml/vision", "Pixels")
    in_step(laptop, desktop)
    laptop.rename_tag("ml", "ai")
    desktop.set_tagged([2], True, ["ml/text"])
    desktop.set_tag_note("ml/vision", "Pixels\nand depth")
    in_step(laptop, desktop)
    assert [paper.tags for paper in desktop.papers[:2]] == [["ai/text", "ai/vision"], ["ml/text"]]
    assert views.tags(desktop.store)[:2] == [Tag("ai", "teal", 0), Tag("ai/text", "", 2)]
    assert desktop.tag_note("ai/vision") == "Pixels"
    assert "and depth" in desktop.tag_note("ml/vision")


@pytest.mark.slow
def test_a_notes_versions_keep_what_sync_removed_and_follow_a_rename(pair):
    laptop, desktop = pair
    laptop.set_tag_note("vision", "Pixels\nDepth")
    in_step(laptop, desktop)
    laptop.set_tag_note("vision", "Pixels")
    in_step(laptop, desktop)
    laptop.rename_tag("vision", "sight")
    in_step(laptop, desktop)
    assert list(earlier_wordings(desktop.note_versions("sight"))) == ["Pixels\nDepth"]
    assert desktop.heir_of_tag("vision") == "sight"
