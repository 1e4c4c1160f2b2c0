"""Tags inside tags: searching, moving, deleting and exporting them."""

import pytest

from reader import Library, ReaderError
from reader.records.tag_paths import abridged
from reader.search.parser import with_tags_renamed
from reader.session import Session, Tag
from reader.session.tag_tree import colours_of, tree_of
from reader.session.tally import Tally
from reader.session.views import ALL, Request
from reader.store import views
from tests import samples


@pytest.fixture
def session(store):
    samples.add(store, *samples.records(6))
    with Session.open(store.paths.folder) as opened:
        for paper_id, name in enumerate(["ml/Vision", "ML/vision/3D", "ml/text", "mlops"], 1):
            opened.set_tagged([paper_id], True, [name])
        yield opened


def tags_of(session):
    return [paper.tags for paper in session.papers([1, 2, 3, 4])]


def outline(branches):
    return [
        (each.label, outline(each.children)) if each.children else each.label for each in branches
    ]


def tree(*names):
    return outline(tree_of(Tag(name, "", 0) for name in names))


def test_the_tree_has_parents_first_and_numbers_in_order():
    assert tree("part 10", "part 2", "Z / b", "z//aa/x", "/z/c/", "/") == [
        ("Z", [("aa", ["x"]), "b", "c"]),
        *("/", "part 2", "part 10"),
    ]


def test_a_slash_within_a_word_makes_no_level_until_it_has_a_sibling():
    names = ["A/B testing", "https://a.example/b", "I/O", "papers w/ code", "TCP/IP"]
    assert tree(*names) == names
    assert tree("systems/I/O", "NLP/LLM", "NLP/MT") == [
        ("NLP", ["LLM", "MT"]),
        ("systems", ["I/O"]),
    ]


def test_a_child_without_a_colour_has_its_parents():
    tags = [Tag("a", "pink", 0), Tag("a/bb/cc", "", 0), Tag("a/dd", "teal", 0)]
    assert dict(colours_of(tree_of(tags))) == {
        **dict.fromkeys(("a", "a/bb", "a/bb/cc"), "pink"),
        "a/dd": "teal",
    }


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("ml/text", "ml/text"),
        ("Causal Discovery/Methods/PC", "…/Methods/PC"),
        ("Operating systems/I/O", "…/I/O"),
        ("A long name without a slash", "A long name without a slash"),
    ],
)
def test_a_long_path_keeps_its_end(name, shown):
    assert abridged(name, 16) == shown


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("tag:ml", [1, 2, 3]),
        ("tag:ml/", [1, 2, 3]),
        ('tag:"ML / Vision"', [1, 2]),
        ("tag:ml -tag:ml/vision", [3]),
        ("tag:ml/vis", []),
        ("tag:vision", []),
        ("tag:ml*", [1, 2, 3, 4]),
    ],
)
def test_a_parent_finds_its_children_and_no_longer_name(session, query, ids):
    assert session.search(query) == ids


def test_a_paper_counts_once_in_a_parent_and_not_in_the_trash(session):
    session.set_tagged([1], True, ["ml", "ml/text"])
    session.set_trashed([2], True)
    for text, counts in (("", [2, 1, 2]), ("graph", [1, 1, 1])):
        tally = Tally(session, Request(ALL, text), relates=False)
        assert list(tally.of_tags(["ml", "ml/vision", "ml/text"]).values()) == counts


def test_a_loose_spelling_means_the_tag_that_exists(session):
    session.set_tagged([4], True, ["ml / text"])
    assert tags_of(session)[3] == ["ml/text", "mlops"]
    session.set_tagged([3, 4], False, ["/ml//text", "ml"])
    assert tags_of(session) == [["ml/Vision"], ["ML/vision/3D"], [], ["mlops"]]


def test_a_parent_moves_with_all_that_its_children_have_in_one_step(session):
    session.colour_tag("ml", "teal")
    session.pin_tag("ml/text", 2)
    session.set_tag_note("ml/text", "Words")
    session.save_search("kept", "tag:ml/text OR tag:mlops")
    before = (tags_of(session), views.tags(session.store), views.saved_searches(session.store))
    session.rename_tag("ml", "Old work/AI")
    assert views.tags(session.store)[1:] == [
        Tag("Old work/AI", "teal", 0),
        Tag("Old work/AI/text", "", 2),
        Tag("Old work/AI/Vision", "", 0),
        Tag("Old work/AI/vision/3D", "", 0),
    ]
    assert session.tag_note("old work/ai/text") == "Words"
    assert session.search(views.saved_searches(session.store)["kept"]) == [3, 4]
    session.undo(None)
    assert (
        tags_of(session),
        views.tags(session.store),
        views.saved_searches(session.store),
    ) == before


def test_children_of_one_name_merge_with_both_notes(session):
    session.set_tagged([4], True, ["ai/text"])
    session.set_tag_note("ai/text", "Ours")
    session.set_tag_note("ml/text", "Theirs")
    assert session.rename_tag("ml", "ai").label == "Merge tags"
    assert session.search("tag:ai/text") == [3, 4]
    assert session.tag_note("ai/text").split() == ["Ours", "---", "Theirs"]


def test_a_child_merges_into_its_parent_although_it_has_its_own_name_inside(session):
    session.set_tagged([4], True, ["ml/vision/vision"])
    session.rename_tag("ml/vision", "ml")
    assert tags_of(session) == [["ml"], ["ml/3D"], ["ml/text"], ["ml/vision", "mlops"]]


@pytest.mark.parametrize(("name", "cause"), [("ml/vision", "inside it"), ("x" * 195, "longer")])
def test_a_move_that_cannot_be_made_changes_nothing(session, name, cause):
    before = tags_of(session)
    with pytest.raises(ReaderError, match=cause):
        session.rename_tag("ml", name)
    assert tags_of(session) == before


def test_deleting_a_parent_takes_its_children_until_it_is_undone(session):
    session.delete_tag("ML")
    assert tags_of(session) == [[], [], [], ["mlops"]]
    session.undo(None)
    assert session.search("tag:ml") == [1, 2, 3]


@pytest.mark.parametrize(
    ("query", "renamed"),
    [
        ("old tag:old -TAG:old venue:old", 'old tag:"a b" -TAG:"a b" venue:old'),
        ('tag:(x OR "old") old tag: “old”', 'tag:(x OR "a b") old tag: "a b"'),
        ("tag:old* tag:older", "tag:old* tag:older"),
    ],
)
def test_a_query_gets_a_tags_new_name_and_is_otherwise_as_typed(query, renamed):
    assert with_tags_renamed(query, lambda name: "a b" if name == "old" else name) == renamed


def test_a_parent_is_exported_with_its_children_and_its_note(session, tmp_path):
    assert session.required_tag("tag:ML graph") == "ml"
    with Library.open(session.paths.folder) as library:
        library.export(tmp_path / "list.md", library.search("tag:ml"), tag="ml")
        library.set_tag_note("ml", "All of it")
        library.export(tmp_path / "one.jsonl", [3])
    assert (tmp_path / "list.md").read_text("utf-8").startswith("# ml\n")
    with Library.open(tmp_path / "other") as other:
        other.import_file(tmp_path / "one.jsonl")
        assert other.tag_note("ml") == "All of it"
