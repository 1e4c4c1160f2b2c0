"""Every title and abstract of ICML 2025, and the two listing pages."""

import re
import unicodedata
from collections import Counter

import pytest

from reader.markup import parse, plain_text
from tests.markup.sources import corpus

PMLR = "https://proceedings.mlr.press/v267/"
BROKEN_SOURCES = {
    PMLR + "chen25i.html": "a formula is never closed",
    PMLR + "li25n.html": "half of the asterisks were stripped",
    PMLR + "zhang25bu.html": "half of the asterisks were stripped",
}
LEFTOVER = re.compile(
    r"""
    \\ | ` | '' | -- | \]\( | &\#?\w+;
    | \*\* | (?<!\S)[*_]\w | [a-z]{2}[*_](?!\S)  # emphasis, unlike "A*" and "snake_case"
    | \^\{ | _\{ | \{[^,]*\}                     # braces, unlike a set's
    | (?<!\d)\$(?!\d)                            # a dollar sign with no amount
    """,
    re.VERBOSE,
)
COMMAND = re.compile(r"\\(?:begin|end|href|color|textcolor)\{.*?\}|\\[a-zA-Z]+|\]\(http\S+")


@pytest.fixture(scope="module")
def texts(real_data):
    return corpus(real_data)


def letters(text):
    return Counter(re.findall("[a-zA-Z0-9]", unicodedata.normalize("NFKD", text)))


def test_the_corpus_is_whole(texts):
    assert len(texts) == 2 * 3_330 + 2 * 20


@pytest.mark.slow
def test_no_markup_is_left_showing(texts):
    showing = {}
    for place, source in texts:
        spans = parse(source)
        assert "".join(span.text for span in spans) == plain_text(source)
        prose = "".join("x" if span.formula or span.link else span.text for span in spans)
        readings = " ".join(span.text for span in spans if span.formula)
        if found := LEFTOVER.search(prose) or re.search(r"[\\$]|[_^]\{", readings):
            showing[place] = found.string[max(0, found.start() - 30) : found.end() + 30]
    assert showing.keys() == BROKEN_SOURCES.keys(), showing


@pytest.mark.slow
def test_no_letter_or_digit_vanishes(texts):
    lost = {
        place: missing
        for place, source in texts
        if (missing := letters(COMMAND.sub("", source)) - letters(plain_text(source)))
    }
    assert lost == {}


def test_no_formula_vanishes(texts):
    """Where dollar signs pair up and no money is near, each pair reads as something."""
    formulas = 0
    for place, source in texts:
        if source.count("$") % 2 == 0 and place not in BROKEN_SOURCES:
            shown = plain_text(source)
            for formula in re.findall(r"\$[^$]+\$", source) if "$" not in shown else ():
                alone = plain_text(formula)
                assert alone and alone in shown, (place, formula)
                formulas += 1
    assert formulas > 2_000
