import pytest

from reader.search import marker_for


def marked(query, text, field="abstract"):
    return [text[start:end] for start, end in marker_for(query).spans(text, field)]


@pytest.mark.parametrize(
    ("query", "text", "expected"),
    [
        ("model", "Models, modelling and a mode", ["Models", "modelling"]),
        ("diffus*", "Diffusion differs", ["Diffusion"]),
        ('"value estimation"', "A value, and value estimates", ["value estimates"]),
        ('"a b" "b c"', "a b c", ["a b c"]),
        ("graph -survey is:read tag:graph", "A survey of read graphs", ["graphs"]),
        ("drabkova", "Straße, ﬁne, 😀 Drábkova\u0301!", ["Drábkova\u0301"]),
        ("C++ GPT-2", "C, C++, GPT2 and 2", ["C++", "GPT2"]),
        ("网络", "图神经网络很好", ["网络"]),
        ("", "Anything", []),
        ("die colour", "…Dying colors, undying_colour", ["Dying", "colors", "colour"]),
        ("gpt d", "GPT2, 3d and d", ["GPT", "d"]),
        ("GPs", "GPS, a GP and GPs", ["GP", "GPs"]),
        ("s ann", "Ann’s and Anna", ["Ann"]),
        ("herd of the goats", "Of the hills, a herd-of goats, of old", ["herd", "of", "goats"]),
        ("in context", "In short, in-context", ["in", "context"]),
        ("to and", "To and fro, to", ["To", "and", "to"]),
    ],
)
def test_spans(query, text, expected):
    assert marked(query, text) == expected


def test_a_field_marks_only_itself():
    assert marked("title:graph tree", "graph tree", "title") == ["graph", "tree"]
    assert marked("title:graph tree", "graph tree", "abstract") == ["tree"]


def test_the_word_being_typed_is_marked_and_the_scope_is_not(shelf):
    shelf.add("Convex Optimization")
    marker = shelf.searcher.search("optimizat", scope="convex", typing=True).marker
    assert marker.spans("Convex Optimization", "title") == [(7, 19)]


def test_the_passage_is_where_most_of_the_query_matches():
    filler = "Nothing to see in these words. " * 5
    text = f"Graphs, graphs, graphs. {filler}We rewire each graph twice. {filler}"
    assert (
        marker_for("graph rewiring").passage(text, 40) == "…We rewire each graph twice. Nothing to "
    )
    assert marker_for("graph").passage(text, 14) == "Graphs, graphs"
    assert marker_for("zebra").passage(text, 14) == "Graphs, graphs"


def test_a_passage_in_text_without_spaces():
    assert marker_for("网络").passage("字" * 50 + "网络" + "字" * 50, 8) == "…字字网络字字字"


def test_a_condensed_passage_has_a_match_of_each_phrase():
    text = "Here is one long opening. Tides sort what lies in a harbour, and so pebbles sink."
    marker = marker_for("pebbles of tides")
    assert marker.condensed(text, "note", 60, 0) == "…Tides … pebbles sink."
    assert marker.condensed(text, "note", 60, 12) == "…Tides sort what … pebbles sink."


def test_no_phrase_runs_from_one_text_into_the_next():
    marker = marker_for('"tidal pools" sand')
    assert marker.held_by(["tidal", "pools", "", "sand in tidal pools"], "note") == {3: {0, 1}}
