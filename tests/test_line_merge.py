import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.records import conflicts, line_merge


def merged(*texts):
    lines = (text.replace(" ", "\n") for text in texts)
    return line_merge.merged(*lines, ("A", "B")).replace("\n", " ")


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "result"),
    [
        ("a b c", "A b c", "a B c", "A B c"),
        ("a b", "a b x", "a b y", "a b x y"),
        ("a b", "a B x", "a B", "a B x"),
        ("a b c", "a c", "a b c d", "a c d"),
        ("a b c", "", "a B c", "B"),
        ("a ", "a x", "a y", "a x y"),
        ("a 0.1 c", "a 0.01 c", "a 0.3 C", "a ▼▼ A 0.01 ▼▼ B 0.3 ▲▲ C"),
        ("a b c", "x y", "a B c", "▼▼ A x y ▼▼ B a B c ▲▲"),
    ],
)
def test_edits_merge_by_line(base, ours, theirs, result):
    assert merged(base, ours, theirs) == result


def test_a_conflict_is_settled_for_either_side_or_both():
    text = line_merge.merged("a\nb\nc", "a\nx\nc", "a\ny\nc", ("pc", "pc"))
    assert conflicts.names(text) == ["pc", "pc (2)"]
    settled = [conflicts.settled(text, name) for name in ("pc", "pc (2)", None)]
    assert settled == ["a\nx\nc", "a\ny\nc", "a\nx\ny\nc"]


def test_choosing_drops_nothing_from_a_passage_whose_end_was_deleted():
    text = "▼▼ a\nx\n▼▼ b\ny\nthe rest of the note"
    assert conflicts.settled(text, "a") == text


def test_texts_with_no_base_share_their_common_lines():
    assert line_merge.united("a\nb", "a\nb\nc", ("A", "B")) == "a\nb\nc"
    assert line_merge.united("a\n\nb", "x\n\ny", None) == "a\n\nb\nx\n\ny"


def test_notes_of_many_equal_lines_merge():
    base = "a\nb\n" * 200_000
    result = line_merge.merged(base, f"x\n{base}y", f"{base[:1000]}z\n{base[1000:]}")
    assert {"x", "y", "z"} < set(result.split("\n"))


def test_the_caret_stays_in_its_line():
    assert line_merge.same_place("a\nmine\nb", "new\nA\nmine\nB", 4) == 8
    assert line_merge.same_place("a\nmine", "a\nother", 4) is None


texts = st.lists(st.sampled_from(["a", "b", "c", "d", "e", ""]), max_size=8).map("\n".join)


@given(texts, texts, texts)
def test_no_line_is_lost_that_neither_side_deleted(base, ours, theirs):
    old, first, second = (set(text.split()) for text in (base, ours, theirs))
    result = set(line_merge.merged(base, ours, theirs).split("\n"))
    assert (first | second) - old <= result
    unchanged = {x for x in old if base.count(x) == ours.count(x) == theirs.count(x) == 1}
    assert unchanged <= result


@pytest.mark.parametrize(
    ("ours", "theirs", "result"),
    [
        ("A", "B", "a\n▼▼ 1\nx\n▼▼ 2\ny\n▲▲\nb"),
        ("A", "A", "a\nx\nb"),
        (None, "B", "a\nx\ny\nb"),
    ],
)
def test_two_who_settle_a_conflict_differently_lose_neither_wording(ours, theirs, result):
    base = "a\n▼▼ A\nx\n▼▼ B\ny\n▲▲\nb"
    assert line_merge.merged(base, *(conflicts.settled(base, n) for n in (ours, theirs))) == result
    assert line_merge.merged(base, conflicts.settled(base, "A"), f"{base}\nc") == "a\nx\nb\nc"


def test_words_typed_after_the_closing_line_are_kept():
    assert conflicts.settled("▼▼ a\nx\n▼▼ b\ny\n▲▲ more", "a") == "x\nmore"
