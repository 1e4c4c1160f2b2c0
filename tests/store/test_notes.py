import pytest

from reader import ReaderError
from reader.records.wordings import joined
from reader.store import notes
from reader.system import limits
from tests.samples import add, earlier_notes, records


@pytest.fixture
def type_texts(store):
    """Save each text as the editor would, and return the versions kept, oldest first."""
    add(store, *records(1))

    def save_all(*texts):
        for text in texts:
            with store.writing() as write:
                notes.save(write, 1, text, based_on=notes.current(write, 1))
        return earlier_notes(store, 1)

    return save_all


def test_adding_words_keeps_no_version(type_texts):
    assert type_texts("ask", "ask Brunna", "first ask Brunna") == []


def test_select_all_and_a_stray_key_lose_nothing(type_texts):
    assert type_texts("call Bo", "x", "xy", "") == ["call Bo", "xy"]


def test_a_held_backspace_keeps_the_whole_text_once(type_texts):
    text = "rerun table two with five seeds"
    assert type_texts(*(text[:end] for end in range(len(text), -1, -1))) == [text]


def test_corrected_typos_do_not_pile_up(type_texts):
    texts = ("rerun table twi", "rerun table two", "rerun table two agian", "rerun table two again")
    assert type_texts(*texts) == ["rerun table two agian"]


@pytest.mark.slow
@pytest.mark.parametrize("slip", ["xy", "a wrong word"])
def test_versions_take_room_in_step_with_the_note(store, type_texts, slip):
    text = ""
    for number in range(200):
        text += f"Sentence {number} says a little more about how the tides sort their pebbles. "
        type_texts(text + slip, text)
    (stored,) = store.db.execute("SELECT sum(length(text)) FROM note_versions").fetchone()
    assert stored < 2 * len(text)


@pytest.mark.parametrize(("text", "cause"), [("caf\udce9", "character 4"), (b"caf\xe9", "bytes")])
def test_what_is_not_text_is_refused(store, library, text, cause):
    add(store, *records(1))
    with pytest.raises(ReaderError, match=cause):
        library.set_note(1, text)
    assert library.paper(1).note == ""


def test_a_note_changed_in_two_places_keeps_both(store, type_texts):
    type_texts("start")
    store.write(lambda write: notes.save(write, 1, "from the terminal"))
    store.write(lambda write: notes.save(write, 1, "start, typed on", based_on="start"))
    assert store.papers([1])[0].note == "▼▼ 1\nstart, typed on\n▼▼ 2\nfrom the terminal\n▲▲"


@pytest.mark.parametrize("text", ["- a\n\n- b\n", "  ", "a\r\nb", "{x : x > 0", "a\0b", "🙂'\";--"])
def test_a_note_is_stored_as_typed(store, type_texts, text):
    type_texts(text)
    assert store.papers([1])[0].note == text


def test_a_note_past_the_limit_is_refused_and_the_old_one_stays(store, type_texts):
    with pytest.raises(ReaderError, match="the limit is"):
        type_texts("short", "x" * (limits.FIELD_CHARACTERS + 1))
    assert store.papers([1])[0].note == "short"


def test_a_few_chinese_characters_are_not_taken_for_a_typo(type_texts):
    text = "这篇论文的主要定理证明有错误需要再看一遍，实验部分也缺少对照，明天组会上讨论"
    slipped = text.replace("证明有错误", "s")
    assert text in type_texts(text, slipped, slipped[:-1])


def test_joining_drops_only_what_the_other_text_really_says():
    assert joined("relevant", "irrelevant") == "relevant\n\n---\n\nirrelevant"
    assert joined("good idea", "good idea, weak proof") == "good idea, weak proof"


def test_a_note_passed_back_and_forth_does_not_double():
    ours = theirs = "start"
    for number in range(8):
        ours, theirs = f"{ours} a{number}", f"{theirs} b{number}"
        ours, theirs = joined(ours, theirs), joined(theirs, ours)
    assert all(f"{side}{number}" in ours for side in "ab" for number in range(8))
    assert len(ours) < 400
