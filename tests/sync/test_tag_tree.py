"""Moving a tree of tags while another computer works in it."""

from itertools import pairwise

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
    assert [desktop.tag_note(f"{top}/vision") for top in ("ai", "ml")] == ["Pixels\nand depth", ""]


@pytest.mark.slow
@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("names", [["New"], ["Between", "New"], ["Other"]])
def test_the_edits_of_a_draft_follow_its_rename(pair, first, names):
    laptop, desktop = pair
    laptop.set_tagged([1], True, ["Old"])
    laptop.set_tag_note("Old", "Tides\nMoss\nFerns")
    laptop.set_tag_note("Other", "Pebbles")
    in_step(laptop, desktop)
    for old, new in pairwise(["Old", *names]):
        laptop.rename_tag(old, new)
        laptop.send()
    laptop.set_tag_note(new, laptop.tag_note(new).replace("Tides", "Neap tides"))
    desktop.set_tag_note("Old", "Tides\nMoss\nFerns grow")
    desktop.set_tagged([2], True, ["Old"])
    for each in pair:
        each.send()
    (notice,) = pair[first].sync().notices
    assert "“Old” was renamed" in notice and f"now in “{new}”" in notice
    in_step(laptop, desktop)
    assert laptop.tag_note(new).removeprefix("Pebbles\n\n---\n\n") == "Neap tides\nMoss\nFerns grow"
    assert [paper.tags for paper in laptop.papers[:2]] == [[new], [new]]
    assert (laptop.tag_note("Old"), desktop.heir_of_tag("Old")) == ("", new)


@pytest.mark.slow
def test_typing_that_goes_on_before_the_rename_arrives_follows_too(pair):
    laptop, desktop = pair
    laptop.set_tag_note("old", "Tides\nMoss")
    in_step(laptop, desktop)
    laptop.rename_tag("old", "new")
    for text in ("Tides\nMoss grows", "Tides\nMoss grows slowly"):
        desktop.set_tag_note("old", text)
        desktop.send()
        laptop.sync()
    in_step(laptop, desktop)
    assert (desktop.tag_note("old"), desktop.tag_note("new")) == ("", text)


@pytest.mark.slow
@pytest.mark.parametrize("last_name", ["draft", "renamed"])
def test_a_draft_that_was_edited_outlives_its_tags_deletion_whole(pair, last_name):
    laptop, desktop = pair
    laptop.set_tag_note("draft", "Tides\nMoss")
    in_step(laptop, desktop)
    laptop.rename_tag("draft", last_name)
    laptop.send()
    laptop.delete_tag(last_name)
    laptop.send()
    desktop.set_tag_note("draft", "Tides\nMoss grows")
    assert "the note stays" in desktop.sync().notices[0]
    in_step(laptop, desktop)
    assert laptop.tag_note("draft") == "Tides\nMoss grows"
    desktop.delete_tag("draft")
    in_step(laptop, desktop)
    assert views.tags(laptop.store) == []


@pytest.mark.slow
def test_a_new_tag_under_the_old_name_stays_apart(pair):
    laptop, desktop = pair
    laptop.set_tag_note("old", "Tides")
    in_step(laptop, desktop)
    laptop.rename_tag("old", "new")
    in_step(laptop, desktop)
    desktop.set_tag_note("old", "Moss")
    in_step(laptop, desktop)
    assert (laptop.tag_note("old"), laptop.tag_note("new")) == ("Moss", "Tides")


@pytest.mark.slow
def test_a_conflict_names_the_tag_as_it_is_spelt(pair):
    laptop, desktop = pair
    laptop.set_tag_note("Sea/Tides", "Ours")
    desktop.set_tag_note("Sea/Tides", "Theirs")
    laptop.sync()
    assert "“Sea/Tides”" in desktop.sync().notices[0]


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
