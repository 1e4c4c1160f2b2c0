"""A tag's note keeps its earlier versions, whatever happens to the tag."""

import pytest

from reader.records.losses import largest_loss, place_for
from reader.records.paper import NotedTag
from reader.session import Session, earlier_wordings
from tests.samples import add, records

FIRST, SECOND, THIRD = "Tides sort pebbles.", "Tides also sort barges.", "Nothing sorts gulls."
WHOLE, SHORTER = f"{FIRST}\n\n{SECOND}\n\n{THIRD}", f"{FIRST}\n\n{THIRD}"


def earlier(session, name):
    return list(earlier_wordings(session.note_versions(name)))


@pytest.fixture
def written(store):
    """The tag "tides", from whose note a paragraph was deleted in the sitting that wrote it."""
    add(store, *records(2))
    session = Session(store)
    session.set_tagged([1], True, ["tides"])
    before, sitting = "", object()
    for text in (FIRST, WHOLE, SHORTER):
        before = session.save_typing(NotedTag("tides"), text, before, sitting)
    return session


def test_words_that_were_typed_and_deleted_in_one_sitting_are_kept(written):
    assert earlier(written, "Tides") == [WHOLE]


@pytest.mark.parametrize(
    "lose",
    [
        lambda session: session.undo_last(),
        lambda session: session.set_tag_note("tides", "By a script"),
        lambda session: session.delete_tag("tides"),
    ],
)
def test_any_other_loss_is_kept_too(written, lose):
    lose(written)
    assert earlier(written, "tides") == [SHORTER, WHOLE]


def test_versions_follow_a_rename_and_its_undo(written):
    written.rename_tag("tides", "sea/tides")
    assert (earlier(written, "sea/tides"), earlier(written, "tides")) == ([WHOLE], [])
    written.undo_last()
    assert (earlier(written, "tides"), written.heir_of_tag("tides")) == ([WHOLE], "")


def test_a_merge_keeps_the_versions_of_both(written):
    for text in ("Ebb and flood", "Ebb and more", "Ebb"):
        written.set_tag_note("sea", text)
    written.rename_tag("tides", "sea")
    assert earlier(written, "sea") == ["Ebb and more", "Ebb and flood", WHOLE]


def test_typing_follows_its_note_through_renames(written):
    written.rename_tag("tides", "ebb")
    written.rename_tag("ebb", "flood")
    written.save_typing(NotedTag("tides"), f"{SHORTER} Yet.", SHORTER, object())
    assert (written.tag_note("flood"), written.tag_called("tides")) == (f"{SHORTER} Yet.", "")


def test_a_new_tag_with_an_old_name_has_no_heir(written):
    written.rename_tag("tides", "ebb")
    written.set_tagged([2], True, ["tides"])
    written.delete_tag("tides")
    assert written.heir_of_tag("tides") == ""


def test_typing_for_a_deleted_tag_lands_in_no_other_with_the_same_note(written):
    written.delete_tag("tides")
    written.set_tag_note("other", SHORTER)
    written.save_typing(NotedTag("tides"), f"{SHORTER} Yet.", SHORTER, object())
    assert (written.tag_note("tides"), written.tag_note("other")) == (f"{SHORTER} Yet.", SHORTER)


@pytest.mark.parametrize(
    ("old", "new", "present", "mended"),
    [
        (WHOLE, SHORTER, f"# Sea\n\n{SHORTER} Yet.", f"# Sea\n\n{WHOLE} Yet."),
        (WHOLE, f"Why?\n{SHORTER}\nEnd", f"Why?\n{SHORTER}\nEnd", f"Why?\n{WHOLE}\nEnd"),
        (f"{FIRST} {SECOND} {THIRD}", *[f"{FIRST} {THIRD}"] * 2, f"{FIRST} {SECOND} {THIRD}"),
        (
            WHOLE,
            *[f"{FIRST}\n\nGulls sort too\n\n{THIRD}"] * 2,
            WHOLE.replace(SECOND, f"Gulls sort too{SECOND}"),
        ),
        ("潮汐排序。船也排序。完。", *["潮汐排序。完。"] * 2, "潮汐排序。船也排序。完。"),
    ],
)
def test_lost_words_go_back_where_they_stood(old, new, present, mended):
    loss = largest_loss(old, new)
    place = place_for(old, loss, present)
    assert present[:place] + old[slice(*loss)] + present[place:] == mended
