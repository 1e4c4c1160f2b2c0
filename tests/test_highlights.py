"""Which highlights a query lists, through `Library` and the command."""

import json

import pytest

from reader import Highlight, Library, ReaderError
from reader.cli import main
from reader.records.paper import Record, Rect
from reader.session import Session
from tests import samples

TIDES = "Tides sort pebbles by size. Waves then move the sand."


@pytest.fixture
def library(store):
    papers = [("Tidal Sorting", TIDES), ("Dunes of Sand", "Wind builds them."), ("Reeds", "None.")]
    samples.add(store, *(Record(title=title, abstract=text) for title, text in papers))
    in_pdf = Highlight("Gravel stays", page=3, rects=(Rect(3, 1, 1, 9, 9),), comment="潮汐很大")
    with Session.open(store.paths.folder) as session:
        session.set_tagged([1], True, ["sea/shore"])
        session.put_highlight(1, in_pdf)
        session.put_highlight(1, Highlight("Waves then move the sand", colour="blue"))
        session.put_highlight(1, Highlight("Tides sort pebbles", comment="Compare\nwith rivers"))
        session.put_highlight(2, Highlight("Wind builds", colour="blue"))
    with Library.open(store.paths.folder) as opened:
        yield opened


@pytest.mark.parametrize(
    ("query", "colour", "listed"),
    [
        ("", "", "Wind Tides Waves Gravel"),  # the paper last changed, and then in reading order
        ("", "blue", "Wind Waves"),
        ("tag:sea", "", "Tides Waves Gravel"),
        ("tag:sea pebble", "", "Tides"),
        ("river pebbles", "", "Tides"),  # in the comment and the quote
        ("gravel OR waves", "", "Waves Gravel"),
        ("潮汐", "", "Gravel"),
        ("sand", "", "Waves Wind"),  # the dunes match by their title, and so come later
        ("size", "", "Tides Waves Gravel"),
        ("title:tidal -wind", "", "Tides Waves Gravel"),
        ("pebbles", "blue", ""),
        ("reeds", "", ""),
        ("which paper said that waves move sand?", "", "Waves"),
        ("which paper said that waves move sand? tag:none", "", ""),
        ("which paper said that storms make waves?", "", ""),
    ],
)
def test_a_query_lists_the_highlights_with_its_words_or_else_all(library, query, colour, listed):
    found = library.highlights(query, colour=colour)
    assert [each.quote.split()[0] for _, each in found] == listed.split()


def test_the_list_follows_changes_and_leaves_out_the_trash(library):
    assert len(library.highlights("wind")) == 1
    library.undo()
    library.set_trashed([1], True)
    assert library.highlights("wind") == library.highlights() == []
    assert len(library.highlights("is:trashed")) == 3


def test_an_unknown_colour_is_refused(library):
    with pytest.raises(ReaderError, match="yellow, green, blue, pink"):
        library.highlights(colour="red")


def test_the_command_prints_the_same(library, store, capsys):
    start = ["--library", str(store.paths.folder), "highlights"]
    assert main([*start, "-wind", "--json"]) == 0
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    listed = [{"id": paper_id, **each.as_json()} for paper_id, each in library.highlights("-wind")]
    assert rows == json.loads(json.dumps(listed))
    assert main([*start, "tag:sea", "--colour", "yellow"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "     1  Tidal Sorting",
        "        yellow “Tides sort pebbles” Compare with rivers",
        "        yellow “Gravel stays” (p. 3) 潮汐很大",
    ]
