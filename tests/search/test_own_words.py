"""The user's own words and papers come before the same match elsewhere."""

import json

import pytest

from reader.records.paper import Highlight, Record, Rect
from reader.store import highlights, mine, notes, stars, tags
from tests import samples

FILLER = "Nothing else of note happens here. "
LONG = FILLER * 150
IN_PDF = {"page": 2, "pdf": "0" * 64, "rects": (Rect(2, 1.0, 1.0, 9.0, 9.0),)}
WAYS = {
    "note": lambda text: {"note": text},
    "highlight": lambda text: {"highlights": [Highlight(text)]},
    "comment": lambda text: {"highlights": [Highlight("elsewhere", comment=text)]},
    "PDF": lambda text: {"highlights": [Highlight(text, **IN_PDF)]},
}


def add(shelf, *abstracts):
    return shelf.add_all(
        [Record(title=f"Study {n}", abstract=f"{text} {n}") for n, text in enumerate(abstracts)]
    )


def note_tag(shelf, name, text, ids):
    shelf.write(tags.add, ids, [name])
    shelf.write(tags.save_note, name, text)


def noted(shelf, text, **options):
    return [tag.id for tag in shelf.searcher.search(text, **options).tag_notes]


@pytest.mark.parametrize("way", WAYS)
def test_own_words_come_first_whatever_the_lengths(shelf, find, way):
    words = "tidal sorting of pebbles, federated learning, 显存不够. "
    others = [
        shelf.add("Repeats", abstract=words * 9),
        shelf.add(f"On {words}", abstract=words),
        shelf.add("Keywords", keywords=[words], highlights=[Highlight("elsewhere")]),
    ]
    own = shelf.add("Unrelated", abstract=FILLER, **WAYS[way](LONG + words))
    for text in (
        *("pebble", "pebb", "pebbles tidal", '"tidal sorting"', "sorting of pebbles", "sort*"),
        *("显存", "联邦学习", "pebbles OR repeats", "tidal -absent", "the OR tidal"),
    ):
        found = find(text, typing=True)
        assert (found[0], sorted(found[1:])) == (own, others), text


def test_a_whole_title_stays_first_and_no_note_buries_my_own_paper(shelf, find):
    untouched = shelf.add("Pebble Nets Revisited", abstract="Pebble nets again.")
    titled = shelf.add("Pebble Nets", abstract=FILLER)
    starred = shelf.add("Pebble Nets: A Survey", abstract="On pebble nets.")
    mention = shelf.add("Unrelated", note="Weaker than pebble nets. " + LONG)
    shelf.write(stars.set_starred, [starred], True)
    shelf.write(mine.set_mine, [starred], True)
    assert find("pebble nets") == [titled, starred, mention, untouched]


def test_one_word_in_a_note_lifts_a_paper_only_by_that_word(shelf, find):
    add(shelf, *["Learning happens."] * 20)
    subject = shelf.add("On Tidal Learning", abstract="Tidal learning works.")
    same, own = (shelf.add(name, abstract=f"Learning. {FILLER * 20} Tidal {name}") for name in "AB")
    shelf.write(notes.save, own, LONG + "I am still learning.")
    assert find("tidal learning") == [subject, own, same]


def test_joining_words_need_not_be_in_the_note(shelf, find):
    other = shelf.add("On Mixture of Experts", abstract="A mixture of experts.")
    own = shelf.add("Unrelated", abstract="Out of scope.", note="The experts' mixture")
    assert find("mixture of experts") == [own, other]


def test_my_papers_come_first_among_equal_matches_only(shelf, find):
    titled = shelf.add("Sorting the pebbles of a harbour by size without any plan", abstract=LONG)
    twice, shorter, own = add(
        shelf,
        "Pebbles, pebbles. " + FILLER * 30,
        "Pebbles. " + FILLER * 24,
        "Pebbles. " + FILLER * 34,
    )
    assert find("pebbles") == [titled, twice, shorter, own]
    shelf.write(mine.set_mine, [own], True)
    assert find("pebbles") == [titled, twice, own, shorter]
    assert find("pebbles", order="year") == [titled, twice, shorter, own]  # or a star would move it
    shelf.write(mine.set_mine, [own], False)
    assert find("pebbles") == [titled, twice, shorter, own]


def test_the_rank_follows_a_highlight_at_once(shelf):
    first, second = add(shelf, "Pebbles, pebbles, pebbles.", "Pebbles settle. " + LONG)
    shelf.index()
    assert shelf.find("pebbles") == [first, second]
    shelf.write(highlights.put, second, Highlight("Pebbles settle"))
    assert shelf.find("pebbles") == [second, first]
    assert shelf.find("note:pebbles") == []


def test_a_tags_note_is_found_in_place_of_its_papers(shelf):
    note_tag(shelf, "Meeting", "Pebbles settle slowly. 显存不够", add(shelf, "One", "Two"))
    for text in (
        *("pebble", "note:pebble", "显存", '"settle slowly"', "meeting pebbles", "pebbles -tides"),
        *("tag:meeting pebbles", "pebbles OR tides", "pebbles in settle", "is:mine pebbles"),
        *("which pebbles did we settle?", "what did we say about pebbles that settle?"),
    ):
        assert (shelf.find(text), noted(shelf, text)) == ([], ["Meeting"]), text
    for text in (
        *("", "meeting", "title:pebble", "pebbles tides", "pebbles -slowly", '"slowly settle"'),
        *("tag:other pebbles", "year:2020 pebbles", "-tides", "is:trashed pebbles"),
    ):
        assert noted(shelf, text) == [], text
    assert noted(shelf, "p", typing=True) == []
    assert noted(shelf, "peb", typing=True) == noted(shelf, "pebbles s", typing=True) == ["Meeting"]
    assert noted(shelf, "pebbles", scope="tag:other") == []


def test_notes_with_the_words_in_a_row_come_first(shelf):
    ids = add(shelf, "One")
    note_tag(shelf, "a", "Sorting is tidal.", ids)
    note_tag(shelf, "b", "Tidal sorting it is.", ids)
    assert noted(shelf, "tidal sorting") == ["b", "a"]


def test_a_word_of_a_tags_note_is_no_typo(shelf):
    note_tag(shelf, "meeting", "Ask about corvinet.", add(shelf, *["The corvines."] * 9))
    assert not shelf.searcher.search("corvinet", correct=True).corrected
    shelf.write(tags.save_note, "meeting", "Ask about breakwater.")
    assert noted(shelf, "brekwater", correct=True) == ["meeting"]


def test_a_tags_note_lifts_those_of_its_papers_that_match(shelf, find):
    best, tagged, silent, own = add(shelf, "Pebbles " * 9, "Pebbles " + LONG, "Other", "More")
    shelf.write(notes.save, own, "Pebbles " + LONG)
    note_tag(shelf, "meeting", "All about pebbles.", [tagged, silent])
    assert find("pebbles") == [own, tagged, best]


@pytest.mark.slow
def test_the_command_tells_of_a_tags_note_apart_from_its_output(shelf):
    tagged, matching = add(shelf, "One", "Pebbles")
    note_tag(shelf, "Meeting", "# Plan\n\n- Start. Then **pebbles** settle. Stop.", [tagged])
    done = samples.run(shelf.folder, "search", "pebble", "--json")
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == [matching]
    assert done.stderr == "In the note of the tag “Meeting”: Then pebbles settle.\n"
