from functools import partial

import pytest

from reader import ReaderError
from reader.store import tags, views
from reader.store.tags import Tag
from tests.samples import add, records


@pytest.fixture
def do(store):
    add(store, *records(3))
    return lambda function, *arguments: store.write(lambda write: function(write, *arguments))


def test_case_width_and_spacing_make_no_duplicates(store, do):
    do(tags.add, [1], ["To  Read"])
    do(tags.add, [2], [" to read", "ＴＯ ＲＥＡＤ"])
    assert [paper.tags for paper in store.papers([1, 2])] == [["To Read"], ["To Read"]]


def test_renaming_keeps_colour_and_key_and_can_change_case(store, do):
    do(tags.add, [1], ["rl"])
    do(tags.set_colour, "rl", "pink")
    do(tags.set_pin, "rl", 3)
    do(tags.rename, "rl", "control")
    assert do(tags.rename, "control", "Control").ids == [1]
    assert views.tags(store) == [Tag("Control", "pink", 3)]


def test_renaming_onto_another_tag_merges_them(store, do):
    do(tags.add, [1, 2], ["a"])
    do(tags.add, [2, 3], ["B"])
    do(tags.rename, "a", "b")
    assert [paper.tags for paper in store.papers([1, 2, 3])] == [["B"]] * 3


def test_a_key_has_one_tag_and_only_unpinned_tags_go_with_their_last_paper(store, do):
    do(tags.add, [1], ["a", "b"])
    do(tags.set_pin, "a", 1)
    do(tags.set_pin, "b", 1)
    do(tags.remove, [1], ["a", "b"])
    assert views.tags(store) == [Tag("b", "", 1)]


def test_tagging_queues_nothing_for_the_index(store, do):
    store.dequeue([1, 2, 3], store.state().revision)
    revision = store.state().revision
    do(tags.add, [1, 3], ["a"])
    assert (sorted(store.changed_since(revision)), store.db.table("index_queue").count) == (
        [1, 3],
        0,
    )


def test_a_blank_name_is_refused(store, do):
    with pytest.raises(ReaderError, match="needs a name"):
        store.write(partial(tags.add, ids=[1], names=["ok", " "]))
    assert views.tags(store) == []
