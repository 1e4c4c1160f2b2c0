import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.markup.anchors import anchor, locate
from reader.records.paper import Highlight

TEXT = (
    "Slow bandits wait before they act. We prove that patience lowers the regret on every "
    "instance we tried. A second bound shows that the regret cannot fall further."
)


def found(updated, quote, text=TEXT):
    start = text.rindex(quote)
    place = locate(updated, anchor(text, start, start + len(quote)))
    return place and updated[place[0] : place[1]]


@pytest.mark.slow
@given(st.text("ab 😀", min_size=1, max_size=300), st.data())
def test_an_unchanged_text_gives_the_same_range(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    expected = (start, end) if text[start:end].strip() else None
    assert locate(text, anchor(text, start, end)) == expected


def test_a_repeated_quote_is_told_apart_by_what_remains_of_its_context():
    start = TEXT.rindex("the regret")
    updated = "On the regret. " + TEXT.replace("A second bound shows", "We also see")
    place = updated.rindex("the regret")
    assert locate(updated, anchor(TEXT, start, start + 10)) == (place, place + 10)


@pytest.mark.parametrize(
    ("updated", "quote", "expected"),
    [
        ("New: patience lowers the regret!", "patience lowers the regret", None),
        (TEXT.replace("lowers the", "lowers\n\n the"), "lowers the", "lowers\n\n the"),
        (TEXT.replace("Slow bandits", "Here slow Bandits"), "Slow bandits", "slow Bandits"),
        (
            TEXT.replace("lowers the", "greatly lowers"),
            "patience lowers the regret on every instance",
            "patience greatly lowers regret on every instance",
        ),
        (TEXT.replace("instance", "instances"), "every instance we", "every instances we"),
        (TEXT.replace("patience", "patiense"), "patience", "patiense"),
    ],
)
def test_survives_an_update(updated, quote, expected):
    assert found(updated, quote) == (expected or quote)


@pytest.mark.parametrize(
    ("updated", "quote"),
    [
        ("", "patience"),
        ("the", "patience lowers the regret on every instance"),
        ("Graph networks are exact on trees.", "act"),
        (TEXT.replace("patience", "a warm-up"), "patience"),
        (TEXT[:34] + TEXT[103:], "patience lowers the regret on every instance"),
    ],
)
def test_a_passage_that_is_gone_is_not_placed(updated, quote):
    assert found(updated, quote) is None


def test_a_quote_without_context_is_found():
    assert locate(TEXT, Highlight("bandits")) == (5, 12)
