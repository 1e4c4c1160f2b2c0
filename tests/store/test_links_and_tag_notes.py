"""Links between papers, citation keys, and the notes of tags."""

import pytest

from reader import ReaderError
from reader.records.paper import NotedTag, Record
from reader.session import Session
from reader.store import note_links, views
from tests import samples


@pytest.fixture
def session(store):
    samples.add(store, *samples.records(4))
    return Session(store)


def paper(session, paper_id):
    return session.store.papers([paper_id])[0]


def backlinks(session):
    return note_links.backlinks(session.store.db)


def test_links_by_key_and_by_title_outlive_a_new_title(session):
    target = paper(session, 2)
    session.set_note(1, f"See [[{target.citation_key.upper()}]] and [[no such paper]].")
    session.set_note(3, f"[[{target.title}|that one]]")
    session.set_note(4, f"`[[{target.citation_key}]]`")
    session.set_tag_note("meeting", f"[[{target.citation_key}]]")
    session.edit(2, {"title": "Another name"})
    assert backlinks(session) == {2: [1, 3, "meeting"]}


def test_links_outlive_a_new_citation_key(session):
    old = paper(session, 2).citation_key
    session.set_note(1, f"[[{old}|it]]")
    session.edit(2, {"citation_key": "tides"})
    session.set_tag_note("meeting", "[[tides]]")
    assert backlinks(session) == {2: [1, "meeting"]}


def test_no_two_papers_get_one_key(session):
    first = paper(session, 1).citation_key
    for key, cause in ((first.upper(), "belongs to"), ("a b}", "cannot be"), ("", "cannot be")):
        with pytest.raises(ReaderError, match=cause):
            session.edit(2, {"citation_key": key})


def test_links_follow_a_merge(session):
    session.set_note(1, f"[[{paper(session, 3).citation_key}]]")
    session.merge(2, 3)
    session.empty_trash([3])
    assert backlinks(session) == {2: [1]}


def test_links_keep_their_paper_where_its_key_is_taken(session, library, tmp_path):
    key = paper(session, 2).citation_key
    session.set_note(1, f"[[{key}]]")
    library.export(file := tmp_path / "all.jsonl")
    with Session.open(tmp_path / "other") as other:
        samples.add(other.store, Record(title="A stranger", citation_key=key))
        other.import_file(file)
        assert backlinks(other) == {3: [2]}
        assert other.import_file(file).report.unchanged == 4


def test_a_tag_keeps_its_note_without_papers_and_through_a_merge(session):
    session.set_tagged([1], True, ["a", "b"])
    session.set_tag_note("a", "First")
    session.set_tag_note("b", "Second")
    session.set_tagged([1], False, ["a"])
    session.rename_tag("a", "b")
    assert views.tag_notes(session.store) == {"b": "Second\n\n---\n\nFirst"}
    session.delete_tag("b")
    session.undo()
    session.undo()
    assert views.tag_notes(session.store) == {"a": "First", "b": "Second"}


def test_typing_is_one_step_and_joins_a_change_from_elsewhere(session, library):
    tag = NotedTag("meeting")
    for before, text in (("", "Mi"), ("Mi", "Mine")):
        session.save_typing(tag, text, before, 1)
    assert [step.label for step in session.history()] == ["Edit the note of “meeting”"]
    library.set_tag_note("meeting", "Theirs")
    assert session.save_typing(tag, "Mine too", "Mine", 1) == "▼▼ 1\nMine too\n▼▼ 2\nTheirs\n▲▲"


def test_tag_notes_travel_in_json_lines_and_come_in_once(session, library, tmp_path):
    session.set_tagged([3], True, ["meeting"])
    notes = {"alone": "No paper has this tag", "meeting": "Summary"}
    for name, text in notes.items():
        session.set_tag_note(name, text)
    library.export(file := tmp_path / "all.jsonl")
    library.export(part := tmp_path / "part.jsonl", [1])
    assert "Summary" not in part.read_text("utf-8")
    with Session.open(tmp_path / "other") as other:
        other.import_file(file)
        assert views.tag_notes(other.store) == notes
        other.set_tag_note("meeting", "Rewritten")
        other.import_file(file)
        assert views.tag_note(other.store, "meeting") == "Rewritten"
